"""script.eval and replay.save."""

import pytest

from tests.support.programs import Batch, orrery_json

HIDING = """\
local S = {} local hidden = 0
function S:fixed_update() hidden = hidden + 1 self.state.count = hidden print("tick", hidden) end
return S
"""


@pytest.fixture
def batch(project):
    with Batch(project) as opened:
        yield opened


def test_eval_changes_and_steps_a_fork_and_keeps_nothing(batch):
    before = batch("sim.step", ticks=3)
    result = batch(
        "script.eval",
        code="local c = world.find('Crate') c.RigidBody = nil print('ok') return c.world_position",
        ticks=10,
        after="local c = world.find('Crate') return c.world_position, c.Script.state.count",
    )
    assert result["after"] == [result["value"], 20]
    assert (result["tick"], result["printed"], result["kept"]) == (13, ["ok"], False)
    assert batch("sim.hash")["hash"] == before["hash"]


def test_eval_shares_no_script_machine_with_the_world(project):
    (project / "scripts/counter.lua").write_text(HIDING)
    with Batch(project) as batch:
        assert batch("script.eval", code="nil", ticks=2)["printed"] == ["tick 1", "tick 2"]
        batch("sim.step")
        assert batch("script.eval", code="world.find('Crate').Script.state.count")["value"] == 1


def test_an_error_in_eval_has_its_line_and_what_was_printed(batch):
    error = batch.reply("script.eval", code="print('so far')", after="\nerror('no')")["error"]
    assert (error["code"], error["file"], error["line"]) == ("script_error", "after", 2)
    assert "so far" in error["hint"]
    reply = batch.reply("script.eval", code="world.call('scene.save')")
    assert "acts on a session" in reply["error"]["message"]


def play(batch, **world):
    batch("input.set", action="jump", value=1, **world)
    batch("sim.step", ticks=10, **world)
    batch("entity.spawn", name="Late", components={"RigidBody": {}}, **world)
    batch("input.set", action="jump", value=0, **world)
    batch("sim.step", ticks=10, **world)


def check_replay(project, batch, **world):
    saved = batch("replay.save", path="temp/run.replay", **world)
    replayed = orrery_json("replay", project, saved["path"])
    now = batch("sim.hash", **world)
    assert (replayed["tick"], replayed["hash"]) == (now["tick"], now["hash"])
    assert "note" not in saved
    return saved


def test_a_saved_replay_ends_as_the_world_is(project, batch):
    check_replay(project, batch)
    play(batch)
    assert check_replay(project, batch)["tick"] == 20


@pytest.mark.parametrize("saves", [False, True])
def test_after_edits_to_the_scene(project, batch, saves):
    batch("entity.despawn", entity="Ground")
    batch("entity.spawn", name="Early", components={"RigidBody": {}})
    if saves:
        batch("scene.save")
    play(batch)
    check_replay(project, batch)


def test_after_a_rewind_and_in_a_fork(project, batch):
    play(batch)
    batch("sim.rewind", tick=10)
    assert check_replay(project, batch)["tick"] == 10
    batch("world.fork", name="other")
    play(batch, world="other")
    assert check_replay(project, batch, world="other")["tick"] == 30


def test_after_loading_a_saved_game(project, batch):
    play(batch)
    batch("world.save")
    batch("world.load")
    play(batch)
    assert check_replay(project, batch)["first_tick"] == 20


def test_it_says_what_the_replay_will_lack(project, batch):
    play(batch)
    batch("entity.despawn", entity="Late")
    (project / "scripts/counter.lua").write_text("return {}")
    assert "since the last step" in batch("replay.save", path="run.replay")["note"]
    batch("world.fork", name="old")
    batch("sim.step")
    assert "were reloaded" in batch("replay.save", path="run.replay")["note"]
    (project / "scripts/counter.lua").write_text("return { }")
    note = batch("replay.save", world="old", path="run.replay")["note"]
    assert "scripts/counter.lua has changed" in note


def test_it_refuses_to_replace_another_file_or_to_leave_the_project(batch):
    assert batch.reply("replay.save", path="scenes/main.scene")["error"]["code"] == "wrong_kind"
    assert batch.reply("replay.save", path="../run.replay")["error"]["code"] == "outside_project"


def test_a_past_that_does_not_repeat_is_not_saved(project):
    (project / "scripts/counter.lua").write_text(HIDING)
    with Batch(project) as batch:
        batch("sim.step", ticks=5)
        batch("sim.rewind", tick=0)
        batch("sim.step", ticks=5)
        assert batch.reply("replay.save", path="run.replay")["error"]["code"] == "hidden_state"
    assert not (project / "run.replay").exists()
