"""Play, the timeline and the console."""

import os
import signal

import pytest

import orrery
from tests.support.editor import Started, is_running, write_preferences
from tests.support.programs import copy_sample, orrery_json
from tests.support.served import wait_until

FAULTY = """\
local function inner() error("out of luck") end
local Script = {}
function Script:on_create()
  for _ = 1, 3 do print("hello") end
  inner()
end
return Script
"""


def crate(editor):
    return editor.game("entity.get", entity="Crate")["components"]


def play_and_pause(editor, ticks=30):
    editor.do("play.start")
    wait_until(lambda: editor.game_is("playing")["tick"] > ticks)
    editor.do("play.pause")
    editor.game_is("paused")
    editor.settle()


def test_the_viewport_shows_the_game_and_gives_it_the_keys(editor):
    editor("entity.set", entity="Crate", components={"Transform": {"position": [0, 0.5, 0]}})
    editor.click("Play")
    editor.game_is("playing")
    editor.focused("Game view")

    def shows_the_crate():
        red, green, _ = editor.display.picture().getpixel(editor.place("Game view"))
        return red > 2 * green + 20

    wait_until(shows_the_crate)
    editor.keys("space")
    wait_until(lambda: crate(editor)["Transform"]["position"][1] > 0.6)
    child = editor.state()["game"]["process"]
    editor.keys("F8")
    editor.focused("Viewport")
    wait_until(lambda: not is_running(child))


@pytest.mark.parametrize("mode", ["window", "standalone"])
def test_a_game_in_its_own_window_has_the_unsaved_scene(display, project, config, mode):
    write_preferences(config, play_mode=mode)
    with Started(display, project, config) as editor:
        editor("entity.spawn", name="Unsaved")
        editor.do("play.start")
        assert editor.game_is("playing")["mode"] == mode
        assert editor.game("entity.get", entity="Unsaved")["name"] == "Unsaved"
        assert (editor.game("project.get")["path"] == str(project)) == (mode == "window")
        editor.do("play.stop")


def test_a_change_in_the_past_plays_on_and_only_what_is_chosen_reaches_the_scene(editor):
    play_and_pause(editor)
    editor.click("Timeline", "10")
    wait_until(lambda: editor.state()["game"]["tick"] <= 11)
    editor("editor.select", entities=["Crate"])
    editor.settle()
    assert int(editor.text("Script state count")) == 7 + editor.state()["game"]["tick"]
    editor.enter("Rigid Body gravity scale", "-1")
    wait_until(lambda: crate(editor)["RigidBody"]["gravity_scale"] == -1)
    editor.keys("F7")
    wait_until(lambda: crate(editor)["Transform"]["position"][1] > 6)
    editor.keys("F8")
    editor.game_is("ended")
    assert editor.steps() == []

    editor.click("Apply Runtime Changes")
    assert "Transform.position\t[0, 5, 0]" in editor.text("Runtime changes")
    editor.click("Apply")
    wait_until(lambda: editor.steps() == ["Apply Runtime Changes"])
    applied = editor.components("Crate")
    assert applied["RigidBody"]["gravity_scale"] == -1
    assert (applied["Transform"]["position"], applied["Script"]["state"]) == (
        [0, 5, 0],
        {"count": 7},
    )


def test_a_run_is_saved_as_a_replay_and_as_a_scenario(editor):
    play_and_pause(editor)
    moment = editor.game("sim.hash")
    for button, path in [("Replay", "replays/run.replay"), ("Scenario", "tests/run.json")]:
        editor.click(f"Save as {button}")
        editor.type_in("Path in the project", "run")
        wait_until((editor.project / path).exists)
    replayed = orrery_json("replay", editor.project, editor.project / "replays/run.replay")
    assert (replayed["tick"], replayed["hash"]) == (moment["tick"], moment["hash"])
    assert orrery_json("test", editor.project)["passed"] == 1


def test_a_game_that_hangs_is_ended_and_reported(display, project, config):
    with Started(display, project, config) as editor:
        editor.do("panel.preferences")
        editor.enter("Preferences hang time", "3")
        wait_until(lambda: editor.text("Preferences hang time") == "3")
        editor.do("play.start")
        wait_until(lambda: editor.game_is("playing")["tick"] > 10)
        child = editor.state()["game"]["process"]
        os.kill(child, signal.SIGSTOP)
        editor("entity.spawn", name="Meanwhile")
        ended = editor.game_is("ended")
        assert ended["error"]["code"] == "game_hung"
        assert os.path.exists(ended["replay"])
        wait_until(lambda: not is_running(child))
        editor.click("Dismiss")
        editor.find("Entities", "Meanwhile")


def test_the_console_collapses_filters_and_opens_a_frame(display, project, config, tmp_path):
    opened = tmp_path / "opened"
    write_preferences(config, script_editor=f"sh -c 'echo \"$0\" > {opened}' {{file}}:{{line}}")
    (project / "scripts/counter.lua").write_text(FAULTY)
    with Started(display, project, config) as editor:
        editor.do("panel.console")
        editor.do("play.start")
        assert editor.text("Messages", "hello").split("\t")[1:3] == ["3", "game · script"]
        editor.click("Messages", "scripts/counter.lua:5")
        wait_until(lambda: opened.exists() and opened.read_text())
        assert opened.read_text() == f"{project}/scripts/counter.lua:5\n"

        editor.click("Severity")
        editor.click("Choices", "Errors")
        wait_until(lambda: "hello" not in editor.text("Messages"))
        assert "out of luck" in editor.text("Messages")


def test_the_profiler_lists_the_games_systems(editor):
    editor.do("panel.profiler")
    editor.do("play.start")
    wait_until(lambda: "physics" in editor.text("Times") and "\nscene\t" in editor.text("Times"))


def test_an_episode_of_an_environment_opens_on_the_timeline(display, config, tmp_path):
    project = copy_sample("reach", tmp_path)
    env = orrery.Env(project, "reach")
    env.reset(seed=4)
    hashes = [env.hash]
    for step in range(10):
        env.step([1, (-1) ** step])
        hashes.append(env.hash)
    env.save_replay(tmp_path / "episode.replay")
    with Started(display, project, config, "--replay", tmp_path / "episode.replay") as editor:
        wait_until(lambda: editor.game_is("paused")["last_tick"] == 41)
        assert editor.game("sim.hash")["hash"] == hashes[0]
        editor.do("play.back")
        editor.do("play.pause")
        wait_until(lambda: editor.game_is("playing")["tick"] > 41)
        editor.do("play.pause")
        assert editor.game("sim.rewind", tick=41)["hash"] == hashes[10]

        editor.do("play.stop")
        editor.do("play.open_replay")
        editor.enter("Path", str(tmp_path / "episode.replay"))
        wait_until(lambda: editor.game_is("paused")["last_tick"] == 41)
        game = orrery.connect(project, editor_game=True)
        game.rewind(9)
        assert game.hash == hashes[2]
        assert orrery.Player(game).observe()[1]["tick"] == 9
