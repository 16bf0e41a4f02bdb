"""Pause, time scale and tweens."""

import json

import pytest

from tests.support.programs import Batch, orrery_json
from tests.support.projects import write_scene

CLOCK = """\
local Clock = { state = { calls = 0, seconds = 0, rang = -1, ended = {} } }
function Clock:on_create() self:after(1, "ring") end
function Clock:ring() self.state.rang = world.tick() end
function Clock:fixed_update(dt)
  self.state.calls, self.state.seconds = self.state.calls + 1, self.state.seconds + dt
end
function Clock:on_events(events)
  for _, event in ipairs(events) do table.insert(self.state.ended, event.name) end
end
return Clock
"""
SCRIPT = {"Script": {"source": "scripts/clock.lua"}, "Transform": {}, "PointLight": {}}
BALL = {"Collider": {"shape": "sphere"}, "RigidBody": {}, "Transform": {"position": [0, 3, 0]}}
FLOOR = {"Collider": {"half_extents": [9, 0.5, 9]}}


@pytest.fixture
def batch(project):
    (project / "scripts/clock.lua").write_text(CLOCK)
    named = {"Game": SCRIPT, "Menu": SCRIPT | {"RealTime": {}}, "Ball": BALL, "Floor": FLOOR}
    write_scene(project, [{"name": name, "components": it} for name, it in named.items()])
    with Batch(project) as opened:
        yield opened


def parts(batch, entity, **params):
    return batch("entity.get", entity=entity, **params)["components"]


def state(batch, entity):
    return parts(batch, entity)["Script"]["state"]


def height(batch, entity="Game"):
    return parts(batch, entity)["Transform"]["position"][1]


def test_a_pause_stops_all_but_real_time_and_changes_no_outcome(batch):
    batch("sim.step", ticks=30)
    batch("world.fork", name="unpaused")
    batch("time.set", paused=True)
    batch("sim.step", ticks=45)
    assert (state(batch, "Game")["calls"], state(batch, "Menu")["calls"]) == (30, 75)
    assert batch("time.get")["seconds"] == 0.5
    batch("time.set", paused=False)
    batch("sim.step", worlds=["main", "unpaused"], ticks=60)
    assert parts(batch, "Ball") == parts(batch, "Ball", world="unpaused")
    assert (state(batch, "Game")["rang"], state(batch, "Menu")["rang"]) == (105, 60)


@pytest.mark.parametrize(("scale", "ticks"), [(0.5, 120), (2, 30), (0.75, 80)])
def test_the_scale_stretches_steps_and_timers(batch, scale, ticks):
    batch("time.set", scale=scale)
    batch("sim.step", ticks=ticks // 2)
    assert state(batch, "Game")["seconds"] == pytest.approx(0.5)
    assert parts(batch, "Ball")["RigidBody"]["velocity"][1] == pytest.approx(-4.9, abs=0.1)
    batch("sim.step", ticks=ticks)
    assert state(batch, "Game")["rang"] == pytest.approx(ticks, abs=1)


def test_edits_during_a_pause_hide_no_state(batch, project):
    crate = {"components": BALL | {"Transform": {"position": [0.2, 5, 0]}}}
    commands = [
        {"at": 50, "method": "time.set", "params": {"paused": True}},
        {"at": 55, "method": "entity.spawn", "params": crate},
        {"at": 60, "method": "physics.impulse", "params": {"entity": "Ball", "impulse": [1, 0, 0]}},
        {"at": 70, "method": "time.set", "params": {"paused": False, "scale": 0.3}},
    ]
    moved = {"at": 200, "that": {"entity": "Ball", "field": "world_position.x", "above": 0.01}}
    scenario = {"kind": "scenario", "version": 1, "ticks": 200, "commands": commands}
    (project / "tests").mkdir(exist_ok=True)
    (project / "tests/pause.json").write_text(json.dumps(scenario | {"assertions": [moved]}))
    assert orrery_json("test", project, "--sync-test")["passed"] == 1


@pytest.mark.parametrize(
    ("ease", "quarter"),
    [("linear", 2), ("in", 0.125), ("out", 4.625), ("in_out", 1.1716), ("bounce", 3.78125)],
)
def test_a_tween_follows_its_ease_and_ends_exactly(batch, ease, quarter):
    options = {"ease": ease, "name": "rise"}
    batch("tween.start", entity="Game", field="Transform.position.y", to=8, options=options)
    batch("sim.step", ticks=15)
    assert height(batch) == pytest.approx(quarter, abs=1e-3)
    batch("sim.step", ticks=45)
    assert height(batch) == 8
    assert state(batch, "Game")["ended"] == ["rise"]
    assert "Tweens" not in parts(batch, "Game")


def test_tweens_wait_return_repeat_and_replace_each_other(batch):
    def start(to, **options):
        options["ease"] = "linear"
        batch("tween.start", entity="Game", field="Transform.position.y", to=to, options=options)

    start(100)
    start(6)
    start(0, delay=1, returns=True, times=2)
    seen = []
    for _ in range(11):
        batch("sim.step", ticks=30)
        seen.append(height(batch))
    assert seen == pytest.approx([3, 6, 3, 0, 3, 6, 3, 0, 3, 6, 6], abs=1e-4)


def test_tweens_turn_rotations_and_keep_within_a_range(batch):
    batch("tween.start", entity="Game", field="Transform.rotation", to=[0, 1, 0, 0])
    batch(
        "tween.start", entity="Game", field="PointLight.intensity", to=0, options={"ease": "back"}
    )
    batch("sim.step", ticks=30)
    now = parts(batch, "Game")
    assert now["Transform"]["rotation"] == pytest.approx([0, 0.5**0.5, 0, 0.5**0.5], abs=1e-4)
    assert now["PointLight"]["intensity"] == 0


def test_tweens_pause_rewind_and_save(batch):
    batch("sim.step", ticks=1)
    for entity in ("Game", "Menu"):
        batch("tween.start", entity=entity, field="Transform.position", to=[0, 2, 0])
    batch("sim.step", ticks=30)
    batch("time.set", paused=True)
    batch("world.save")
    end = batch("sim.step", ticks=40)["hash"]
    assert (height(batch), height(batch, "Menu")) == pytest.approx((1, 2))
    batch("sim.rewind", tick=10)
    assert batch("sim.step", ticks=61)["hash"] == end
    batch("world.load")
    assert batch("sim.step", ticks=40)["hash"] == end


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"field": "Transform.positon", "to": 1}, "unknown_field"),
        ({"field": "Transform.position.q", "to": 1}, "unknown_field"),
        ({"field": "Transform.position", "to": 1}, "wrong_type"),
        ({"field": "Camera.fov", "to": 1}, "unknown_component"),
        ({"field": "PointLight.intensity", "to": -1}, "out_of_range"),
        ({"field": "WorldTransform.teleports", "to": 1}, "derived_component"),
        ({"field": "Transform.position.x", "to": 1, "options": {"eas": "in"}}, "unknown_field"),
    ],
)
def test_a_wrong_tween_is_refused_at_once(batch, params, code):
    assert batch.reply("tween.start", entity="Game", **params)["error"]["code"] == code
    assert "Tweens" not in parts(batch, "Game")
