"""Breakout is what its list of commands builds. Its scenarios say how it plays."""

import json
import re

from tests.support.display import Display, Game
from tests.support.programs import ROOT, Batch, copy_sample, orrery, orrery_json

SAMPLE = ROOT / "samples/breakout"


def game_files(project):
    found = [project / "project.engine"]
    for folder in ("config", "scenes", "scripts", "tests"):
        found += (project / folder).rglob("*")
    texts = {str(path.relative_to(project)): path.read_text() for path in found}
    # Each build draws new ids for its assets, so each id is replaced by the name of its file.
    for name in [name for name in texts if name.endswith(".meta")]:
        drawn = json.loads(texts.pop(name))["id"]
        texts = {path: text.replace(drawn, name) for path, text in texts.items()}
    return texts


def examples(heading):
    """The JSON blocks of one section of the manual."""
    manual = (ROOT / "docs/testing.md").read_text()
    section = manual.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    blocks = re.findall(r"```json\n(.*?)```", section, re.DOTALL)
    assert blocks
    return "".join(blocks)


def test_the_commands_build_the_files_that_are_checked_in(tmp_path):
    project = tmp_path / "new game"
    orrery("new", project)
    replies = orrery("batch", project, text=(SAMPLE / "build.jsonl").read_text()).stdout
    assert game_files(project) == game_files(SAMPLE)
    assert json.loads(replies.splitlines()[-1])["result"]["passed"] == 3


def test_winning_and_losing_take_input_alone():
    for name in ("win", "lose"):
        assert "commands" not in json.loads((SAMPLE / f"tests/{name}.json").read_text())


def test_the_scenarios_notice_a_broken_rule(tmp_path):
    project = copy_sample("breakout", tmp_path)
    rules = project / "scripts/game.lua"
    rules.write_text(rules.read_text().replace("== 0", "== -1"))
    result = orrery_json("test", project, status=1)
    failed = [scenario["path"] for scenario in result["scenarios"] if not scenario["passed"]]
    assert failed == ["tests/lose.json", "tests/win.json"]


def test_a_player_serves_steers_misses_and_restarts_in_a_window(tmp_path):
    project = copy_sample("breakout", tmp_path)
    flags = ("--size", "480x270", "--save", project / "run.save")
    with Display(tmp_path, "480x270") as display, Game(display, project, *flags) as game:
        game.wait_for("Space serves")
        display.focus("Breakout")
        display.xdotool("key", "space", "keydown", "Left")
        game.wait_for("next_ball: score 10, lives 2")
        display.xdotool("key", "r")
        game.wait_for("restarted: score 0, lives 3")
        display.xdotool("key", "space")
        game.wait_for("next_ball")
        game.stop()
    with Batch(project) as batch:
        batch("world.load", path="run.save")
        assert batch("entity.get", entity="Paddle")["world_position"][0] == -8.5


def test_the_examples_in_the_manual_hold(tmp_path):
    project = copy_sample("breakout", tmp_path)
    (project / "tests/manual_1.json").write_text(examples("Scenarios"))
    conditions = [json.loads(line) for line in examples("Conditions").splitlines()]
    scenario = {
        "kind": "scenario",
        "version": 1,
        "ticks": 60,
        "input": [{"at": 0, "action": "serve"}],
        "assertions": [{"at": 60, "that": condition} for condition in conditions],
    }
    (project / "tests/manual_2.json").write_text(json.dumps(scenario))
    assert orrery_json("test", project, "manual")["passed"] == 2

    requests = (examples("Running them") + examples("Trying something out")).splitlines()
    with Batch(project) as batch:
        results = [batch(each["method"], **each["params"]) for each in map(json.loads, requests)]
    assert (results[0]["passed"], results[1]["value"], results[2]["after"]["score"]) == (1, 55, 10)
    assert orrery_json("replay", project, results[3]["path"])["tick"] == 0
