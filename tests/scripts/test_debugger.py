"""Breakpoints, stepping and locals in Lua, by command."""

import subprocess

import pytest

from tests.support.languages import LUA, conformance_project, write_scene
from tests.support.programs import ORRERY, Batch, environment, orrery_json
from tests.support.served import Client, wait_until

WALKER = """\
local helper = require("./helper.lua")
local Walker = { state = { steps = 0 } }

function Walker:fixed_update(dt)
  local before = self.state.steps
  print("walking", self.entity.name)
  self.entity.Transform.position = vec3(before + 1, 0, 0)
  local ok, doubled = pcall(helper.twice, before)
  self.state.steps = doubled + 1
end

return Walker
"""
FILE = "scripts/walker.lua"


@pytest.fixture
def project(tmp_path):
    project = conformance_project(tmp_path, LUA)
    (project / FILE).write_text(WALKER)
    walker = {"Transform": {}, "Script": {"source": FILE}}
    write_scene(project, [{"name": name, "components": walker} for name in ("Ada", "Bo")])
    return project


def place(reply):
    stop = reply["stopped"]
    return reply["tick"], stop["entity"], stop["file"].removeprefix("scripts/"), stop["line"]


def test_a_breakpoint_shows_the_locals_and_changes_no_hash_and_no_log(project):
    with Batch(project) as game:
        whole = game("sim.step", ticks=2)
        game("debug.break", file=FILE, line=9, entity="Bo")
        reply = game("sim.step", ticks=50)
        assert place(reply) == (2, "1v1", "walker.lua", 9)
        assert reply["hash"] == whole["hash"]
        frame = reply["stopped"]["frames"][0]
        assert frame["locals"] == {
            **{"self": {"entity": "1v1", "state": {"steps": 3}}, "dt": 1 / 60},
            **{"before": 3, "ok": True, "doubled": 6},
        }
        assert frame["upvalues"] == {"helper": {"fail": "function", "twice": "function"}}
        assert game("debug.state")["stopped"] == reply["stopped"]

        assert place(game("sim.step", ticks=50)) == (3, "1v1", "walker.lua", 9)
        assert game("debug.clear")["removed"] == 1
        end = game("sim.step", ticks=2)
        assert end == orrery_json("run", project, "--headless", "--ticks", 5)
        assert str(game("log.read", whole=True)).count("walking Bo") == 5


def test_stepping_goes_over_into_out_and_back_and_on_to_the_next_tick(project):
    with Batch(project) as game:
        assert game.reply("debug.step", how="back")["error"]["code"] == "not_stopped"
        trail = [
            place(game("debug.step", how=how))
            for how in ["over", "over", "over", "over", "into", "back", "into", "out", "out", "out"]
        ]
        assert trail == [
            *[(0, "0v1", "walker.lua", line) for line in (5, 6, 7, 8)],
            *[
                (0, "0v1", "helper.lua", 4),
                (0, "0v1", "walker.lua", 8),
                (0, "0v1", "helper.lua", 4),
            ],
            *[
                (0, "0v1", "walker.lua", 9),
                (0, "1v1", "walker.lua", 5),
                (1, "0v1", "walker.lua", 5),
            ],
        ]


def test_an_expression_sees_a_frame_and_the_world_in_mid_tick_and_changes_nothing(project):
    with Batch(project) as game:
        game("sim.step", ticks=1)
        game("debug.break", file="scripts/helper.lua", line=4)
        stopped = game("sim.step", ticks=1)
        assert [frame["line"] for frame in stopped["stopped"]["frames"]] == [4, 8]
        assert game("debug.eval", expression="number + 1")["value"] == 2
        assert game("debug.eval", expression="self.entity.Transform.position", frame=1)[
            "value"
        ] == [2, 0, 0]
        game("debug.eval", expression="world.spawn { name = 'Ghost' }")
        error = game.reply("debug.eval", expression="numbr")["error"]
        assert "no variable 'numbr'" in error["message"]
        assert game("sim.hash")["hash"] == stopped["hash"]
        assert game("debug.state")["stopped"] == stopped["stopped"]

        game("world.fork", name="free")
        assert game("sim.step", ticks=3, world="free")["tick"] == 4
        game("entity.set", entity="Ada", components={"Script": {"state": {"steps": 20}}})
        assert game("debug.state")["stopped"] is None
        assert game("sim.step", ticks=1)["stopped"]["frames"][0]["locals"] == {"number": 20}


def test_a_breakpoint_where_none_can_be_is_refused(project):
    with Batch(project) as game:
        for file, line, code in [
            (FILE, 3, "invalid_request"),
            (FILE, 99, "invalid_request"),
            ("scripts/waker.lua", 1, "missing_file"),
            ("a.js", 1, "unsupported_format"),
        ]:
            assert game.reply("debug.break", file=file, line=line)["error"]["code"] == code


def test_real_time_play_pauses_at_a_breakpoint_and_goes_on_from_it(project):
    process = subprocess.Popen([ORRERY, "run", project, "--headless", "--serve"], env=environment())
    try:
        wait_until((project / ".orrery/local/session.json").exists)
        game = Client.of(project)
        game("debug.break", file=FILE, line=5, entity="Ada")
        first = wait_until(lambda: (state := game("debug.state"))["stopped"] and state)
        game("sim.play")
        second = wait_until(
            lambda: (
                (state := game("debug.state"))["tick"] > first["tick"]
                and state["stopped"]
                and state
            )
        )
        assert place(second) == (first["tick"] + 1, "0v1", "walker.lua", 5)
    finally:
        process.kill()
        process.wait()
