"""What the loader does to a C++ game, and in which order."""

import json
import signal
import subprocess

import pytest
from PIL import Image

from tests.support.probe import HOME, ROUTE, make_probe, said
from tests.support.programs import ORRERY, Batch, environment, orrery, orrery_json
from tests.support.served import Client, wait_until

FRAMES = ("--headless", "--fps", 60, "--threads", 2)


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    return make_probe(tmp_path_factory.mktemp("loader"))


def play(probe, mode, *flags, status=0):
    (probe / "mode.txt").write_text(mode)
    return orrery("run", probe, "--json", *flags, status=status)


def test_the_callbacks_come_in_order_and_tasks_end_before_them(probe):
    assert said(play(probe, "slow", *FRAMES, "--ticks", 10)) == [
        "configure é b",
        "start at 0",
        "update",
        "create_world",
        "slow task ended",
        "destroy_world at 10",
        "shut_down at 10",
        "last task ended",
        "callbacks gone",
    ]


def test_gpu_tasks_are_joined_and_a_render_pass_draws_and_goes_before_the_callbacks(
    probe, tmp_path
):
    flags = ("--size", "64x32", "--screenshot")
    play(probe, "", *flags, tmp_path / "plain.png")
    lines = said(play(probe, "gpu pass", *flags, tmp_path / "inverted.png"))
    assert lines.index("gpu gave abcd") < lines.index("shut_down at 0")
    assert lines[-2:] == ["pass gone", "callbacks gone"]
    plain, inverted = (
        Image.open(tmp_path / name).convert("RGB") for name in ("plain.png", "inverted.png")
    )
    assert inverted.getpixel((5, 5)) == tuple(255 - part for part in plain.getpixel((5, 5)))
    assert inverted.getpixel((60, 5)) == plain.getpixel((60, 5))


def test_a_render_pass_is_prepared_again_when_the_device_is_lost(probe, tmp_path):
    (probe / "mode.txt").write_text("pass")
    command = [ORRERY, "run", probe, "--headless", "--serve"]
    variables = environment(XDG_CACHE_HOME=str(tmp_path))
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=variables) as game:
        try:
            wait_until((probe / ".orrery/local/session.json").exists)
            client = Client.of(probe)
            client("view.screenshot", path="temp/before.png", size="32x32")
            client("view.lose_gpu")
            client("view.screenshot", path="temp/after.png", size="32x32")
        finally:
            game.terminate()
        lines = [line for line in game.stderr.read().splitlines() if "probe: pass" in line]
    assert lines == ["probe: pass prepared", "probe: pass gone"] * 2


def test_a_render_pass_that_does_not_compile_is_named(probe, tmp_path):
    done = play(probe, "broken pass", "--screenshot", tmp_path / "none.png", status=1)
    assert "render pass 'invert'" in json.loads(done.stdout)["error"]["message"]


def test_a_start_that_fails_ends_the_run_with_its_tasks_joined(probe):
    done = play(probe, "slow refuse", *FRAMES, "--ticks", 10, status=1)
    assert json.loads(done.stdout)["error"]["message"] == "game.start: not today"
    assert said(done)[1:] == ["start at 0", "slow task ended", "callbacks gone"]


def test_the_game_can_quit_and_its_zones_are_profiled(probe):
    result = json.loads(play(probe, "quit", *FRAMES, "--ticks", 1000, "--profile").stdout)
    assert result["tick"] == 4
    assert "probe.think" in json.dumps(result["profile"])


def test_what_it_sends_is_recorded_and_nothing_else_changes_the_hash(probe, tmp_path):
    def final_hash(mode, *flags):
        return json.loads(play(probe, mode, "--ticks", 20, *flags).stdout)["hash"]

    quiet = final_hash("", "--headless", "--threads", 1)
    assert final_hash("slow", *FRAMES) == quiet
    done = play(probe, "send", *FRAMES, "--ticks", 20, "--record", tmp_path / "sent.replay")
    assert "invalid_request" in said(done)
    assert "guard.promote: " in done.stderr
    assert "Nobody" in done.stderr
    sent = json.loads(done.stdout)["hash"]
    assert sent != quiet
    replayed = orrery("replay", probe, tmp_path / "sent.replay", "--json")
    assert json.loads(replayed.stdout)["hash"] == sent
    assert said(replayed) == ["create_world", "callbacks gone"]
    assert final_hash("send", *FRAMES, "--sync-test") == sent


def test_a_world_is_created_once_in_each_history(probe, tmp_path):
    with Batch(probe) as batch:

        def marked(**where):
            return batch("entity.query", **{"with": ["Marked"]}, **where)["total"]

        assert marked() == 0
        first = batch("sim.step", ticks=5)["hash"]
        batch("world.fork", name="other")
        batch("sim.step", world="other")
        assert (marked(), marked(world="other")) == (1, 1)
        batch("sim.rewind", tick=0)
        assert marked() == 0
        batch("sim.stop")
        assert batch("sim.step", ticks=5)["hash"] == first
        guard = batch("entity.get", entity="Ann")["components"]["Guard"]
        assert (guard["home"], guard["route"], guard["steps"]) == (HOME, ROUTE, 5)
    play(probe, "", "--headless", "--ticks", 5, "--save", tmp_path / "five.save")
    done = play(probe, "", "--headless", "--ticks", 5, "--load", tmp_path / "five.save")
    assert "start at 5" in said(done)
    assert "create_world" not in said(done)
    assert (
        json.loads(done.stdout)["hash"]
        == orrery_json("run", probe, "--headless", "--ticks", 10)["hash"]
    )


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("entity.set", {"entity": "?", "name": "Found"}),
        ("entity.reparent", {"entity": "?", "parent": "Ann"}),
        ("entity.reparent", {"entity": "Ann", "parent": "?"}),
        ("entity.duplicate", {"entities": ["?"]}),
        ("entity.copy", {"entities": ["?"]}),
        ("prefab.save", {"entity": "?", "path": "prefabs/found.prefab"}),
        ("entity.despawn", {"entity": "?"}),
    ],
)
def test_an_entity_with_no_identity_is_edited_and_saved(probe, method, params):
    with Batch(probe) as batch:
        batch("sim.step")
        handle = batch("entity.query", **{"with": ["Marked"]})["entities"][0]["entity"]
        batch(method, **json.loads(json.dumps(params).replace("?", handle)))
        batch("scene.save", path="scenes/live.scene", live=True, force=True)
    assert ("Marked" in (probe / "scenes/live.scene").read_text()) != (method == "entity.despawn")


def test_a_script_calls_its_command(probe):
    code = "world.call('guard.promote', {entity = 'Ann', by = 4}).rank"
    with Batch(probe) as batch:
        assert batch("script.eval", code=code)["value"] == 4


def test_its_command_is_a_verb_of_the_command_line(probe):
    served = subprocess.Popen([ORRERY, "serve", probe], env=environment())
    try:
        wait_until((probe / ".orrery/local/session.json").exists)
        verb = ("guard", "promote", "--entity", "Ann", "--by", 2, "--json")
        assert json.loads(orrery(*verb, "--project", probe).stdout)["rank"] == 2
        assert json.loads(orrery(*verb, cwd=probe).stdout)["rank"] == 4
        assert "Did you mean 'guard'" in orrery("gaurd", cwd=probe, status=2).stderr
    finally:
        served.terminate()
        served.wait(60)


def test_a_crash_leaves_a_record_that_names_the_game(probe):
    play(probe, "crash", *FRAMES, "--ticks", 10, status=-signal.SIGSEGV)
    (file,) = (probe / "logs/crashes").glob("*.json")
    stack = json.dumps(json.loads(file.read_text())["stack"])
    assert "probe::Program::update" in stack or "make_game" in stack
