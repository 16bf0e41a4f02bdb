"""Plays the playground in a real window, with real key presses. A C++ test has the gamepad."""

import json

from tests.support.display import Display, Game
from tests.support.programs import Batch, copy_sample, orrery_json

SIZE = "160x90"
BINDINGS = ".orrery/local/bindings.json"


def test_a_player_opens_the_door_and_rebinds_jumping(tmp_path):
    project = copy_sample("playground", tmp_path)
    recording = tmp_path / "run.replay"
    flags = ("--size", SIZE, "--record", recording)
    with Display(tmp_path, SIZE) as display, Game(display, project, *flags) as game:
        display.focus("Playground")
        display.xdotool("keydown", "w")
        game.wait_for("Done: Open the door")
        display.xdotool("keyup", "w", "key", "Escape")
        game.wait_for("Menu: Jump:  key:space")
        display.xdotool("key", "Return")
        game.wait_for("Menu: Press a key")
        display.xdotool("key", "j")
        game.wait_for("Menu: Jump:  key:j")
        result = game.stop()

    (kept,) = json.loads((project / BINDINGS).read_text())["rebound"]
    assert (kept["action"], kept["bindings"][0]["control"]) == ("jump", "key:j")
    # The replay has what the window reported, and needs no bindings of its own.
    (project / BINDINGS).unlink()
    assert orrery_json("replay", project, recording)["hash"] == result["hash"]


def test_a_damaged_bindings_file_is_reported_and_left_alone(tmp_path):
    project = copy_sample("playground", tmp_path)
    (project / BINDINGS).parent.mkdir(parents=True, exist_ok=True)
    (project / BINDINGS).write_text('{"kind": "bindings", "version": 1, "rebound": [')
    damaged = (project / BINDINGS).read_text()
    with Display(tmp_path, SIZE) as display, Game(display, project, "--size", SIZE) as game:
        game.wait_for("bindings.json")
        display.focus("Playground")
        display.xdotool("key", "Escape")
        game.wait_for("Menu: Jump:  key:space")
        display.xdotool("key", "Return")
        game.wait_for("Menu: Press a key")
        display.xdotool("key", "j")
        game.wait_for("last only for this run")
        game.stop()
    assert (project / BINDINGS).read_text() == damaged

    with Batch(project) as batch:
        batch("input.reset")
        stored = batch("input.bind", action="jump", bindings=[{"control": "key:left_alt+key:j"}])
    assert stored["rebound"] == json.loads((project / BINDINGS).read_text())["rebound"]
