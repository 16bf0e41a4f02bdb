"""The platformer as a template, in a real window, and to the ear."""

import json
import wave
from array import array

from tests.support.display import Display, Game
from tests.support.programs import copy_sample, orrery, orrery_json

SIZE = "320x180"


def test_it_is_a_template_whose_scenarios_pass(tmp_path):
    orrery("new", tmp_path / "mine", "--template", "platformer")
    orrery("check", tmp_path / "mine")
    assert orrery_json("test", tmp_path / "mine", "menus")["passed"] == 1
    assert not (tmp_path / "mine/art").exists()


def test_there_is_music_in_its_first_second(tmp_path):
    project, sound = copy_sample("platformer", tmp_path), tmp_path / "title.wav"
    orrery("run", project, "--headless", "--ticks", 60, "--audio-out", sound)
    with wave.open(str(sound)) as file:
        assert max(array("h", file.readframes(file.getnframes()))) > 1000


def test_a_player_rebinds_jumping_and_plays_with_the_keys_alone(tmp_path):
    project, recording = copy_sample("platformer", tmp_path), tmp_path / "run.replay"
    flags = ("--size", SIZE, "--record", recording)
    with Display(tmp_path, SIZE) as display, Game(display, project, *flags) as game:

        def press(keys, until):
            display.xdotool("key", *keys.split())
            game.wait_for(until)

        game.wait_for("focus New game")
        display.focus("Tock")
        press("Down Return", "focus Music volume")
        press("Left", "change Music volume")
        press("Tab Tab Tab Tab Tab Tab Tab Return", "click Bind jump")
        # The menu would use this key, but it goes to the binding.
        press("Down", "jump: Down")
        press("Tab", "focus Reset controls")
        press("Escape", "focus Open settings")
        press("Up Return", "Level 1")
        press("Escape", "focus Resume")
        press("Escape", "cancel Pause")
        result = game.stop()
    local = project / ".orrery/local"
    (kept,) = json.loads((local / "bindings.json").read_text())["rebound"]
    assert (kept["action"], kept["bindings"][0]["control"]) == ("jump", "key:down")
    player = json.loads((local / "player.json").read_text())
    assert player["volumes"] == {"music": 0.95}
    assert player["storage"]["game"]["level"] == 1
    assert orrery_json("replay", project, recording)["hash"] == result["hash"]
