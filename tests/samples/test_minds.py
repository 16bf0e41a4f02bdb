"""The heist and the village: what their scenarios show is the work of one faculty each."""

import json

import pytest

from tests.support.display import Display, Game
from tests.support.programs import ROOT, Batch, copy_sample, orrery_json
from tests.support.served import Client, wait_until


@pytest.mark.parametrize(
    ("sample", "scenario", "who", "faculty", "at", "assertion"),
    [
        ("heist", "search", "Otto", "memory", 260, "it goes to where it lost sight"),
        ("heist", "coin", "Otto", "hearing", 0, "investigate"),
        ("heist", "uniform", "Otto", "inference", 0, "MatchState.winner"),
        ("village", "rumour", "Dov", "hearsay", 0, "he now trusts Finn more than Bram"),
        ("village", "rumour", "Dov", "affect", 0, "he now trusts Finn more than Bram"),
    ],
)
def test_a_scenario_fails_without_its_faculty(
    sample, scenario, who, faculty, at, assertion, tmp_path
):
    project = copy_sample(sample, tmp_path)
    path = project / f"tests/{scenario}.json"
    lines = [line for line in path.read_text().splitlines() if not line.strip().startswith("//")]
    body = json.loads("".join(lines))
    params = {"entity": who, "components": {"Mind": {"off": [faculty]}}}
    body["commands"] = [
        {"at": at, "method": "entity.set", "params": params},
        *body.get("commands", []),
    ]
    path.write_text(json.dumps(body))
    (result,) = orrery_json("test", project, scenario, status=1)["scenarios"]
    assert result["error"]["code"] == "assertion_failed"
    assert assertion in result["error"]["message"]


def test_the_heist_is_a_whole_game_with_no_script():
    files = [path for path in (ROOT / "samples/heist").rglob("*") if path.is_file()]
    assert not any(
        '"Script"' in path.read_text() for path in files if path.suffix in (".scene", ".prefab")
    )
    assert not any(path.suffix in (".lua", ".js", ".cpp") for path in files)


def test_a_rumour_is_explained_back_to_its_witness_also_after_a_rewind(tmp_path):
    with Batch(copy_sample("village", tmp_path)) as session:
        session("sim.step", ticks=1000)
        chain = session("mind.explain", entity="Dov", about="Bram")["chain"]
        steps = [(link["mind"], link["kind"]) for link in chain]
        assert steps[:3] == [("Cora", "witnessed"), ("Cora", "said"), ("Dov", "told")]
        assert any(link.get("emotion") == "anger" for link in chain)
        end = session("sim.hash")
        session("sim.rewind", tick=500)
        beliefs = session("mind.inspect", entity="Dov")["beliefs"]
        assert "stole" not in [belief["fact"] for belief in beliefs]
        assert session("sim.step", ticks=500) == end


def test_a_thief_is_caught_and_starts_again_in_a_window(tmp_path):
    project = copy_sample("heist", tmp_path)
    flags = ("--size", "320x180", "--quality", "low", "--serve")
    with Display(tmp_path, "320x180") as display, Game(display, project, *flags):
        wait_until((project / ".orrery/local/session.json").exists)
        session = Client.of(project)

        def holds(formula):
            return session("formula.eval", formula=formula)["holds"]

        display.focus("Heist")
        display.xdotool("keydown", "w")
        wait_until(lambda: holds("entity('Museum').MatchState.winner == 'guards'"))
        display.xdotool("keyup", "w")
        assert (
            session("formula.eval", formula="entity('Verdict').UiLabel.text")["value"] == "Caught!"
        )
        display.xdotool("key", "r")
        wait_until(
            lambda: holds(
                "not entity('Museum').MatchState.over and entity('Thief').position.z > 11"
            )
        )
