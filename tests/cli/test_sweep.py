"""`orrery sweep`, on this machine."""

import csv
import json
import os
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.programs import ORRERY, Batch, copy_sample, environment, orrery, orrery_json
from tests.support.served import wait_until
from tests.support.training import entity, write

DICE = """
local Dice = {}
Dice.state = { sides = 6, word = "plain", total = 0, first = 0, breaks = false, spins = 0 }
function Dice:fixed_update()
  local roll = random.integer(1, self.state.sides)
  self.state.first = self.state.first > 0 and self.state.first or roll
  self.state.total = self.state.total + roll
  if self.state.breaks and world.tick() == 2 then error("broken on purpose") end
  for _ = 1, self.state.spins do end
end
return Dice
"""
STATE = "entity('Dice').Script.state"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Mes jeux/é b"
    entities = [entity("Dice", Script={"source": "dice.lua"}), entity("Eye", (0, 0, 5), Camera={})]
    entities.append(entity("Lamp", Prefab={"source": "lamp.prefab"}))
    write(folder, "scenes/main.scene", "scene", entities=entities)
    write(folder, "lamp.prefab", "prefab", entities=[entity("Bulb", PointLight={})])
    (folder / "dice.lua").write_text(DICE)
    no_six = {"always": {"entity": "Dice", "field": "Script.state.first", "not_equals": 6}}
    write(folder, "tests/dice.json", "scenario", ticks=10, assertions=[no_six])
    return folder


def plan(project, **members):
    write(project, "dice.sweep", "sweep", scenario="tests/dice.json", **members)


def varying(key, **how):
    return {"name": key, "entity": "Dice", "field": f"Script.state.{key}", **how}


def sweep(project, *flags, file="dice.sweep", status=0):
    return orrery_json("sweep", project, file, "--evidence", 0, *flags, status=status)


def rows_in(folder):
    with open(f"{folder}/results.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_grid_has_each_seed_for_each_set_of_values(project):
    lamp = {"name": "range", "file": "lamp.prefab", "values": [2, 4.5]}
    lamp["field"] = "entities.Bulb.components.PointLight.range"
    measures = [
        {"name": over, "value": "tick()", "over": over} for over in ("least", "most", "mean", "sum")
    ]
    measures += [
        {"name": "when", "value": "tick() > 3", "over": "when"},
        {"name": "total", "value": f"{STATE}.total"},
        {"name": "lit", "value": "all('PointLight')[0].PointLight.range"},
    ]
    sides = varying("sides", **{"from": 1, "to": 5, "steps": 3, "whole": True})
    plan(
        project,
        seeds=2,
        first_seed=7,
        parameters=[sides, lamp],
        measures=measures,
        until="tick() == 8",
    )
    before = (project / "lamp.prefab").read_text()
    summary = sweep(project)
    rows = rows_in(summary["folder"])
    assert [(row["sides"], row["range"], row["seed"]) for row in rows] == [
        (sides, lit, seed) for sides in "135" for lit in ("2", "4.5") for seed in "78"
    ]
    assert all(row["lit"] == row["range"] for row in rows)
    names = ["tick", "least", "most", "mean", "sum", "when", "total"]
    assert [rows[0][name] for name in names] == ["8", "1", "8", "4.5", "36", "4", "8"]
    totals = [group["means"]["total"] for group in summary["parameters"][0]["groups"]]
    assert totals == [sum(int(row["total"]) for row in rows[at : at + 4]) / 4 for at in (0, 4, 8)]
    assert (project / "lamp.prefab").read_text() == before
    plots = list((project / "temp/sweeps/dice/plots").glob("*total*.svg"))
    assert len([ElementTree.parse(plot) for plot in plots]) == 4
    assert orrery_json("check", project)["valid"]


def test_samples_are_in_range_and_repeat(project):
    height = {
        "name": "y",
        "entity": "Dice",
        "field": "Transform.position.y",
        "from": 0.1,
        "to": 10,
        "log": True,
    }
    measures = [{"name": "high", "value": "entity('Dice').position.y"}]
    plan(
        project, samples=30, parameters=[height, varying("sides", values=[2, 3])], measures=measures
    )
    rows = rows_in(sweep(project)["folder"])
    heights = sorted(float(row["y"]) for row in rows)
    assert 0.1 <= heights[0] < heights[8] < 1 < heights[-8] < heights[-1] <= 10
    assert all(float(row["high"]) == pytest.approx(float(row["y"])) for row in rows)
    assert (len({row["seed"] for row in rows}), {row["sides"] for row in rows}) == (30, {"2", "3"})
    assert rows_in(sweep(project, "--fresh", "--threads", 3)["folder"]) == rows


def test_a_hunt_finds_a_seed_and_leaves_its_replay(project):
    flags = ["--seeds", 10_000, "--stop-at-failure", "--evidence", 1]
    summary = sweep(project, *flags, file="tests/dice.json", status=1)
    found = summary["failures"][0]
    assert summary["rows"] < 1000
    assert "Script.state.first is 6" in found["error"]
    run = orrery_json("run", project, "--headless", "--ticks", 1, "--seed", found["seed"])
    assert orrery_json("replay", project, found["replay"])["hash"] == found["hash"] == run["hash"]
    assert os.path.getsize(found["screenshot"]) > 0


def test_flags_stand_in_for_a_file_and_a_command_gives_the_same(project):
    flags = [
        "--vary",
        "Dice:Script.state.sides=1..3",
        "--vary",
        "Eye:Transform.position=[1,2,3],[4,5,6]",
    ]
    done = orrery("sweep", project, "tests/dice.json", *flags, "--measure", f"t={STATE}.total")
    assert "6 rows: 6 passed" in done.stdout
    assert "6 of 6 rows" in done.stderr
    with Batch(project) as batch:
        summary = batch("sweep.run", path="temp/sweeps/dice/plan.sweep")
    assert rows_in(summary["folder"]) == rows_in(project / "temp/sweeps/dice")


def test_the_file_may_be_named_from_outside_the_project(project):
    assert sweep(project, "--seeds", 2, file=project / "tests/dice.json")["rows"] == 2


def test_a_row_that_breaks_or_hangs_is_only_a_row(project):
    troubles = [varying("breaks", values=[False, True]), varying("spins", values=[0, 10**12])]
    plan(project, parameters=[varying("sides", values=[2]), *troubles], timeout=2)
    summary = sweep(project, status=1)
    errors = [row["error"] for row in rows_in(summary["folder"])]
    assert (errors[0], errors[1], summary["errors"]) == ("", "it ran for more than 2 s", 3)
    assert "dice.lua:8" in errors[2]


def test_text_never_becomes_a_formula(project):
    words = ["=1+1", "+1", "-1", "@SUM(A1)", "\t1", "  =1", 'a,"b"\n=1', "a;=1", "<b>plain"]
    measures = [{"name": "=word", "value": f"{STATE}.word"}, {"name": "debt", "value": -3}]
    plan(
        project,
        parameters=[varying("sides", values=[2]), varying("word", values=words)],
        measures=measures,
    )
    folder = sweep(project)["folder"]
    rows = rows_in(folder)
    guarded = [f"'{word}" for word in words[:6]] + ['a,"b"\n=1', "a;'=1", "<b>plain"]
    assert [row["word"] for row in rows] == [row["'=word"] for row in rows] == guarded
    assert rows[0]["debt"] == "-3"
    assert "<b>" not in (project / "temp/sweeps/dice/report.html").read_text()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_goes_on_after_an_interruption(project, how):
    plan(project, seeds=40, parameters=[varying("spins", values=[500_000])])
    ledger = project / "temp/sweeps/dice/rows.jsonl"
    command = [ORRERY, "sweep", project, "dice.sweep", "--threads", "1"]
    with subprocess.Popen(command, env=environment(), start_new_session=True) as process:
        wait_until(lambda: ledger.exists() and ledger.read_text().count("\n") > 3)
        process.send_signal(signal.SIGSTOP)
        assert "another sweep" in sweep(project, status=1)["error"]["message"]
        os.killpg(process.pid, how)
        process.send_signal(signal.SIGCONT)
    with ledger.open("a") as file:
        file.write('{"row":39,"status":"fail')
    resumed = sweep(project)
    assert 3 <= resumed["resumed"] < resumed["rows"] == 40
    assert rows_in(resumed["folder"]) == rows_in(
        sweep(project, "--out", project.parent / "whole")["folder"]
    )


def test_a_changed_project_starts_again_and_keeps_the_last_results(project):
    plan(project, seeds=3)
    first = rows_in(sweep(project)["folder"])
    assert sweep(project)["resumed"] == 3
    (project / "dice.lua").write_text(DICE.replace("sides = 6", "sides = 2"))
    assert sweep(project)["resumed"] == 0
    assert rows_in(project / "temp/sweeps/dice/previous") == first
    (project / "results.csv").write_text("mine")
    assert "is no sweep's" in sweep(project, "--out", project, status=1)["error"]["message"]
    assert (project / "results.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"parameters": [varying("sieds", values=[1])]}, "Did you mean 'sides'"),
        ({"parameters": [{"entity": "Dcie", "field": "Transform.scale", "values": [1]}]}, "'Dice'"),
        ({"parameters": [{"entity": "Eye", "field": "Camera.fvo", "values": [1]}]}, "'fov'"),
        (
            {"parameters": [{"file": "lamp.prefab", "field": "entities.Blub.name", "values": [1]}]},
            "'Bulb'",
        ),
        ({"parameters": [varying("sides")]}, "either 'values'"),
        ({"parameters": [varying("sides", values=[1] * 2 + [2])], "seeds": 10**6}, "limit is"),
        ({"measures": [{"name": "m", "value": "entity('Eye').Camera.fvo"}]}, "'fov'"),
        ({"measures": [{"name": "m", "value": f"{STATE}.totl"}]}, "no value in any row"),
        ({"measures": [{"name": "seed", "value": 1}]}, "two columns"),
    ],
)
def test_a_slip_is_one_error(project, members, words):
    plan(project, **members)
    assert words in json.dumps(sweep(project, status=1)["error"])


def test_the_samples_sweep_shows_that_a_weak_motor_reaches_fewer(tmp_path):
    summary = sweep(copy_sample("reach", tmp_path), "--seeds", 1, file="sweeps/motors.sweep")
    torques = summary["parameters"][1]["groups"]
    assert torques[0]["means"]["reached"] < torques[-1]["means"]["reached"]
