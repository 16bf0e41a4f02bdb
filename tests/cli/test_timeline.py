"""Forks, rewinding, saved games, replays and the sync test, with physics and a script."""

from pathlib import Path

import pytest

from tests.support.programs import Batch, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, crate, write_scene


def run(project, *flags, ticks=100, status=0):
    return orrery_json("run", project, "--headless", "--ticks", ticks, *flags, status=status)


@pytest.mark.parametrize("history", [0, 64])
def test_a_rewind_reaches_every_tick(project, history):
    with Batch(project, "--history", history) as batch:
        moments = [batch("sim.hash")]
        for tick in range(150):
            batch("input.set", action="jump", value=tick % 40 == 0)
            if tick == 65:
                batch("entity.spawn", name="Ball", components={"RigidBody": {}, "Collider": {}})
            if tick == 130:
                batch("entity.despawn", entity="Crate")
            moments.append(batch("sim.step"))
        for tick in [149, 0, 150, *range(131, 0, -13), 150]:
            assert batch("sim.rewind", tick=tick) == moments[tick]
        assert batch.reply("sim.rewind", tick=151)["error"]["code"] == "tick_out_of_range"
        assert batch("sim.hash") == moments[150]


def test_forks_step_together_and_a_diff_says_where_they_parted(project):
    with Batch(project) as batch:
        batch("sim.step", ticks=58)
        batch("world.fork", name="same")
        batch("world.fork", name="other")
        batch("sim.step", ticks=3, worlds=["main", "same", "other"])
        batch("entity.set", world="other", entity="Crate", components={"RigidBody": {"mass": 2}})
        worlds = batch("sim.step", ticks=200, worlds=["main", "same", "other"])["worlds"]
        assert worlds["main"] == worlds["same"] != worlds["other"]
        assert batch("world.diff", a="main", b="same")["differences"] == []
        assert batch("world.diff", a="main", b="other")["first"] == {
            "tick": 61, "entity": "1v1", "name": "Crate", "component": "RigidBody",
            "field": "mass", "a": 1, "b": 2,
        }  # fmt: skip
        assert batch("sim.rewind", world="other", tick=10) == batch("sim.rewind", tick=10)
        batch("world.drop", name="other")
        assert batch.reply("sim.step", world="other")["error"]["code"] == "unknown_world"
        assert batch.reply("world.drop", name="main")["error"]["code"] == "main_world"
        assert batch.reply("world.fork", name="same")["error"]["code"] == "duplicate_name"


def test_if_one_of_several_worlds_fails_none_has_stepped(project):
    with Batch(project) as batch:
        batch("world.fork", name="bad")
        broken = {"Script": {"state": {"count": "x"}}}
        batch("entity.set", world="bad", entity="Crate", components=broken)
        assert "'bad'" in batch.reply("sim.step", worlds=["main", "bad"])["error"]["message"]
        assert batch("sim.hash")["tick"] == 0


def test_a_saved_game_goes_on_with_the_same_hashes(project):
    save = project / "mid.save"
    run(project, "--seed", 5, "--save", save, ticks=58)
    assert run(project, "--load", save, ticks=42) == run(project, "--seed", 5)
    (project / "cut.save").write_bytes(save.read_bytes()[:-1])
    with Batch(project) as batch:
        assert batch("world.load", path="mid.save")["tick"] == 58
        now = batch("sim.step")
        assert batch.reply("world.load", path="cut.save")["error"]["code"] == "truncated_file"
        assert batch.reply("sim.rewind", tick=57)["error"]["code"] == "tick_out_of_range"
        assert batch("sim.hash") == now
        assert crate(batch)["Script"]["state"]["count"] == 7 + 59


def test_a_replay_checks_out_also_from_a_saved_game(project, tmp_path):
    replay = tmp_path / "run.replay"
    for flags in (
        ["--seed", 9, "--save", tmp_path / "end.save"],
        ["--load", tmp_path / "end.save"],
    ):
        played = run(project, "--record", replay, *flags)
        assert orrery_json("replay", project, replay) == {**played, "changed_files": []}


def test_a_replay_against_changed_content_says_what_changed(project, tmp_path):
    replay = tmp_path / "run.replay"
    run(project, "--record", replay)
    script = project / "scripts/counter.lua"
    script.write_text("-- A comment.\n" + COUNTER)
    assert orrery_json("replay", project, replay)["changed_files"] == ["scripts/counter.lua"]

    script.write_text(COUNTER.replace("+ 1", "+ (world.tick() < 40 and 1 or 2)"))
    assert orrery_json("replay", project, replay, status=1)["divergence"] == {
        "tick": 41, "entity": "1v1", "name": "Crate", "component": "Script",
        "field": "state.count", "a": 48, "b": 49,
        "causes": ["scripts/counter.lua has changed since the recording"],
    }  # fmt: skip

    script.write_text(COUNTER)
    write_scene(project, [*ENTITIES, {"name": "Extra"}])
    said = orrery("replay", project, replay, status=1).stderr
    assert all(word in said for word in ("tick 0", "'Extra'", "scenes/main.scene has changed"))


def test_a_damaged_or_newer_replay_is_refused(project, tmp_path):
    replay = tmp_path / "run.replay"
    run(project, "--record", replay)
    good = replay.read_bytes()
    for code, data in {
        "truncated_file": good[: len(good) // 2],
        "corrupt_file": good[:-1] + bytes([good[-1] ^ 1]),
        "newer_version": good[:8] + b"\x02" + good[9:],
        "wrong_kind": b"something else",
    }.items():
        replay.write_bytes(data)
        error = orrery_json("replay", project, replay, status=1)["error"]
        assert (error["code"], error["file"]) == (code, str(replay))


def test_the_sync_test_names_a_script_that_cheats(project):
    assert run(project, "--sync-test") == {**run(project), "sync_test": "passed"}
    cheat = COUNTER.replace("self.state.count + 1", "calls; calls = calls + 1")
    (project / "scripts/counter.lua").write_text("local calls = 0\n" + cheat)
    assert run(project, "--sync-test", status=1)["divergence"] == {
        "tick": 2, "entity": "1v1", "name": "Crate", "component": "Script",
        "field": "state.count", "a": 1, "b": 0,
        "causes": [
            "it began in system 'script.step'",
            "local 'calls' in scripts/counter.lua is hidden state",
        ],
    }  # fmt: skip


def test_memory_is_flat_once_the_history_is_full(project):
    def resident_after_more_play():
        for turn in range(2500):
            batch("input.set", action="jump", value=turn % 4 == 0)
            batch("sim.step", ticks=10)
        return int(Path(f"/proc/{batch.process.pid}/statm").read_text().split()[1])

    with Batch(project, "--history", 1, "--threads", 1) as batch:
        full = resident_after_more_play()
        resident_after_more_play()
        assert resident_after_more_play() < 1.05 * full
        assert batch("sim.history")["log_bytes_on_disk"] > 200_000


def test_the_profiler_counts_ticks_and_systems(project):
    profile = run(project, "--profile")["profile"]
    assert profile["ticks"][0]["count"] == 100
    assert {"physics.step", "script.step"} <= {row["name"] for row in profile["systems"]}


def test_a_replay_of_a_failed_run_fails_alike_until_the_script_is_mended(project, tmp_path):
    replay = tmp_path / "bug.replay"
    script = project / "scripts/counter.lua"
    script.write_text(
        COUNTER.replace(
            "math.random(1000000)", "math.random(1000000 // (20 - world.tick()) * 0 + 1000000)"
        )
    )
    failure = run(project, "--record", replay, status=1)["error"]
    again = orrery_json("replay", project, replay, status=1)["error"]
    assert (again["code"], again["line"]) == (failure["code"], failure["line"])
    assert "tick 21" in again["message"]
    script.write_text(COUNTER)
    (project / "project.engine").write_text('{"kind": "project", "version": 1}')
    mended = orrery_json("replay", project, replay)
    assert mended["changed_files"] == ["scripts/counter.lua", "project.engine"]


@pytest.mark.parametrize("flag", ["--record", "--save"])
def test_a_slip_in_a_name_replaces_no_script(project, flag):
    script = project / "scripts/counter.lua"
    assert run(project, flag, script, status=1)["error"]["code"] == "wrong_kind"
    assert script.read_text() == COUNTER


def test_a_rewind_warns_of_hidden_state(project):
    cheat = COUNTER.replace("self.state.count + 1", "calls; calls = calls + 1")
    (project / "scripts/counter.lua").write_text("local calls = 0\n" + cheat)
    with Batch(project) as batch:
        batch("sim.step", ticks=10)
        assert "local 'calls'" in batch("sim.rewind", tick=5)["warning"]
