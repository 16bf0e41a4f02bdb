"""`orrery test` and scenario.run."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.programs import NO_DRIVERS, ORRERY, Batch, environment, orrery, orrery_json

COUNT = {"entity": "Crate", "field": "Script.state.count"}
TRUE = [{"always": "true"}]

SPY = """\
local Spy = { state = { seen = "" } }
function Spy:fixed_update()
  local mark = input.pressed("jump") and "P" or input.held("jump") and "h" or "."
  self.state.seen = self.state.seen .. mark
end
return Spy
"""


def write(project, path="a.json", **fields):
    """Each field has a line, from line 2, in the order given."""
    fields.setdefault("ticks", 20)
    lines = ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in fields.items())
    file = project / "tests" / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text('{"kind": "scenario", "version": 1,\n' + lines + "}\n")


def failure(project, *flags):
    result = orrery_json("test", project, *flags, status=1)
    assert (result["ok"], result["error"]["code"]) == (False, "scenarios_failed")
    (scenario,) = result["scenarios"]
    return scenario


def rewrite_script(project, body):
    text = f"local S = {{}} local hidden = 0\n{body}\nreturn S"
    (project / "scripts/counter.lua").write_text(text)


def test_each_kind_of_assertion_passes_up_to_its_edge(project):
    write(
        project,
        assertions=[
            {"at": 0, "that": COUNT | {"equals": 7}},
            {"at": 20, "that": COUNT | {"equals": 27}},
            {"always": COUNT | {"at_least": 10, "at_most": 12}, "from": 3, "to": 5},
            {"eventually": COUNT | {"equals": 12}, "from": 5, "by": 5},
        ],
    )
    assert orrery("test", project).stdout == "pass  tests/a.json (20 ticks)\n1 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("assertion", "tick", "words"),
    [
        ({"at": 4, "that": COUNT | {"equals": 12}}, 4, "count is 11, not 12"),
        ({"always": COUNT | {"below": 27}, "name": "low"}, 20, "'low' failed at tick 20"),
        ({"eventually": COUNT | {"equals": 12}, "by": 4}, 4, "never held from tick 1 to 4"),
        ({"eventually": COUNT | {"equals": 12}, "from": 6}, 20, "count is 27, not 12"),
    ],
)
def test_a_failure_leaves_a_replay_and_a_screenshot_of_its_tick(project, assertion, tick, words):
    write(project, assertions=[assertion], seed=9, input=[{"at": 1, "action": "jump", "hold": 1}])
    failed = failure(project)
    error = failed["error"]
    assert (error["code"], error["file"], error["line"]) == ("assertion_failed", "tests/a.json", 2)
    assert words in error["message"]
    replayed = orrery_json("replay", project, failed["replay"])
    assert (replayed["tick"], replayed["hash"]) == (tick, failed["hash"])
    assert Path(failed["screenshot"]).read_bytes().startswith(b"\x89PNG")

    write(project, assertions=TRUE)
    orrery("test", project)
    assert list((project / "temp/tests").iterdir()) == []


def test_a_failure_is_reported_though_its_evidence_cannot_be_kept(project):
    write(project, assertions=[{"always": "false"}])
    (project / "temp").write_text("in the way")
    failed = failure(project)
    assert failed["error"]["code"] == "assertion_failed"
    assert [note.split(":")[0] for note in failed["notes"]] == [
        "there is no replay",
        "there is no screenshot",
    ]


def test_with_no_gpu_it_says_so_and_carries_on(project):
    write(project, assertions=[{"always": "false"}])
    done = subprocess.run(
        [ORRERY, "test", project],
        env=environment(**NO_DRIVERS),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 1
    assert "there is no screenshot" in done.stdout
    assert (project / "temp/tests/a.replay").exists()


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"assertions": []}, "no_assertions", "asserts nothing"),
        ({"asertions": TRUE}, "unknown_field", "'assertions'?"),
        ({"assertions": [{"allways": "true"}]}, "unknown_field", "'always'?"),
        ({"assertions": [{"at": 3}]}, "invalid_assertion", "three forms"),
        ({"assertions": [{"that": "true"}]}, "invalid_assertion", "three forms"),
        ({"assertions": [{"always": "true", "by": 3}]}, "invalid_assertion", "three forms"),
        ({"assertions": [{"at": 21, "that": "true"}]}, "out_of_range", "ends at 20"),
        ({"assertions": [{"always": "true", "from": 21}]}, "out_of_range", "ends at 20"),
        ({"assertions": [{"always": "true", "from": 5, "to": 4}]}, "out_of_range", "after its end"),
        (
            {"assertions": [{"always": {"entity": "Crat", "exists": False}}]},
            "unknown_entity",
            "'Crate'?",
        ),
        (
            {"assertions": [{"eventually": {"entity": "Crat", "exists": True}}]},
            "unknown_entity",
            "'Crate'?",
        ),
        (
            {"assertions": [{"always": "not world.find('Crate').Script.state.cuont"}]},
            "unknown_field",
            "'count'?",
        ),
        (
            {"assertions": [{"always": {"not": {"event": "Colision"}}}]},
            "unknown_event",
            "'Collision'?",
        ),
        ({"input": [{"at": 1, "action": "jmup"}]}, "unknown_action", "'jump'?"),
        ({"input": [{"at": 1, "action": "move"}]}, "wrong_type", "[x, y]"),
        ({"input": [{"at": 20, "action": "jump"}]}, "out_of_range", "no step follows"),
        ({"commands": [{"at": 1, "method": "entity.sett"}]}, "unknown_command", "'entity.set'?"),
        ({"commands": [{"at": 1, "method": "scene.save"}]}, "needs_session", "scene.save"),
        (
            {"commands": [{"at": 1, "method": "entity.despawn", "params": {"entity": "Crat"}}]},
            "unknown_entity",
            "'Crate'?",
        ),
        ({"scene": "scenes/mian.scene"}, "missing_file", "main.scene"),
        ({"ticks": 0}, "out_of_range", "ticks"),
    ],
)
def test_a_faulty_scenario_fails_with_its_line(project, fields, code, words):
    write(project, **fields, **({} if "assertions" in fields else {"assertions": TRUE}))
    error = failure(project)["error"]
    assert (error["code"], error["file"], error["line"]) == (code, "tests/a.json", 2)
    assert words in error["message"] + error["hint"]


def test_input_is_held_and_a_later_entry_takes_over(project):
    (project / "scripts/counter.lua").write_text(SPY)
    jumps = [{"at": 9}, {"at": 1, "hold": 2}, {"at": 4, "hold": 2}, {"at": 5, "hold": 3}]
    seen = {"entity": "Crate", "field": "Script.state.seen", "equals": ".Ph.Phhh.Phh"}
    write(
        project,
        ticks=12,
        input=[jump | {"action": "jump"} for jump in jumps],
        assertions=[{"at": 12, "that": seen}],
    )
    orrery("test", project)


def test_commands_and_names_may_come_late_and_nulls_are_kept(project):
    spawn = {"name": "Ghost", "components": {"Transform": {}}}
    strip = {"entity": "Crate", "components": {"RigidBody": None}}
    write(
        project,
        commands=[
            {"at": 10, "method": "entity.spawn", "params": spawn},
            {"at": 10, "method": "entity.set", "params": strip},
        ],
        assertions=[
            {"at": 10, "that": {"entity": "Ghost", "exists": False}},
            {"at": 11, "that": {"entity": "Ghost", "field": "parent", "equals": None}},
            {"at": 11, "that": {"entity": "Crate", "field": "RigidBody", "exists": False}},
        ],
    )
    orrery("test", project)


def test_a_script_error_fails_it_and_the_replay_meets_it_again(project):
    rewrite_script(
        project,
        "function S:fixed_update() print('at', world.tick()) assert(world.tick() < 3, 'oops') end",
    )
    write(project, assertions=TRUE)
    failed = failure(project)
    assert (failed["tick"], failed["error"]["file"], failed["error"]["line"]) == (
        3,
        "scripts/counter.lua",
        2,
    )
    assert "at 3" in failed["log"][-1]
    assert "oops" in orrery("replay", project, failed["replay"], status=1).stderr


def test_an_error_in_update_fails_it(project):
    rewrite_script(project, "function S:update() error('oops') end")
    write(project, assertions=TRUE)
    failed = failure(project)
    assert "oops" in failed["error"]["message"]
    assert Path(failed["screenshot"]).exists()


def test_the_sync_test_finds_hidden_state(project):
    rewrite_script(
        project, "function S:fixed_update() hidden = hidden + 1 self.state.count = hidden end"
    )
    write(project, assertions=TRUE)
    orrery("test", project)
    error = failure(project, "--sync-test")["error"]
    assert error["code"] == "hidden_state"
    assert "local 'hidden'" in error["message"]


def test_the_order_and_the_hashes_are_the_same_on_any_threads(project):
    paths = ["a.json", "b/c.scenario", "b/d/e.JSON", "f.json"]
    for number, path in enumerate(paths):
        write(project, path, ticks=400 - 100 * number, seed=number, assertions=TRUE)
    (project / "tests/b/loop").symlink_to(project / "tests")
    result = orrery_json("test", project, "--threads", 1)
    assert result == orrery_json("test", project, "--threads", 4)
    assert [each["path"] for each in result["scenarios"]] == [f"tests/{path}" for path in paths]
    played = orrery_json("run", project, "--headless", "--ticks", 100, "--seed", 3)
    assert result["scenarios"][3]["hash"] == played["hash"]
    assert orrery_json("test", project, "b/")["total"] == 2


def test_a_folder_that_is_linked_from_outside_is_not_skipped_in_silence(project, tmp_path):
    (project / "tests").mkdir()
    (project / "tests/shared").symlink_to(tmp_path)
    assert failure(project)["error"]["code"] == "outside_project"


def test_having_nothing_to_run_is_a_failure(project, tmp_path):
    report = tmp_path / "report.xml"
    assert "no_scenarios" in orrery("test", project, "--junit", report, status=1).stderr
    assert ElementTree.parse(report).getroot().get("failures") == "1"
    write(project, assertions=TRUE)
    assert "tests/a.json" in orrery("test", project, "zebra", status=1).stderr


def test_the_junit_report_holds_any_text(project, tmp_path):
    name = '<a> & "b" ]]> é \x01\x1b\ufffe'
    write(project, "a&b.json", name=name, assertions=TRUE)
    write(project, "c.json", assertions=[{"name": name, "always": "false"}])
    (project / "tests/d.json").write_bytes(b"\xff<")
    report = tmp_path / "out/report.xml"
    assert "\x1b" not in orrery("test", project, "--junit", report, status=1).stdout
    suite = ElementTree.parse(report).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "2")
    assert suite[0].get("name") == name[:-3] + "\ufffd" * 3
    assert [case.find("failure") is None for case in suite] == [True, False, False]
    assert name[:-3] in suite[1].find("failure").get("message")

    scene = project / "scenes/main.scene"
    before = scene.read_text()
    assert "wrong_kind" in orrery("test", project, "--junit", scene, status=1).stderr
    assert scene.read_text() == before


def test_the_command_pages_warns_of_unsaved_edits_and_fails_with_a_failure(project):
    for path in ("a.json", "b.json"):
        write(project, path, assertions=[{"always": {"entity": "Eye", "exists": True}}])
    with Batch(project) as batch:
        first = batch("scenario.run", limit=1)
        assert (first["passed"], first["truncated"], "note" in first) == (2, True, False)
        assert (
            batch("scenario.run", cursor=first["cursor"])["scenarios"][0]["path"] == "tests/b.json"
        )
        batch("entity.despawn", entity="Eye")
        assert "scene.save" in batch("scenario.run")["note"]
        batch("scene.save")
        reply = batch.reply("scenario.run", filter="b.")
    assert (reply["ok"], reply["error"]["code"]) == (False, "scenarios_failed")
    assert "tests/b.json:2" in reply["error"]["message"]
    assert "temp/tests/b.png" in reply["error"]["message"]


def test_many_failures_fit_in_a_reply(project):
    for number in range(100):
        write(project, f"{number}.json", assertions=[])
    with Batch(project) as batch:
        reply = batch.reply("scenario.run")
    assert len(json.dumps(reply)) < 16_000
    assert reply["error"]["message"].startswith("100 of 100")
    assert reply["error"]["message"].endswith(" more")
