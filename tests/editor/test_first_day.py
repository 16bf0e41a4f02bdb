"""From the project manager to a game that crashes, with real mouse and keys."""

import json
import os
import shutil
import signal
import subprocess

from tests.support.editor import Editor, Started, is_running
from tests.support.programs import ORRERY, ROOT, environment, orrery_json
from tests.support.served import PATIENCE, wait_until


def make_project(display, folder):
    display.focus("Orrery projects")
    display.xdotool("key", "ctrl+n")
    display.focus("New project")
    display.xdotool("type", f"first\t{folder}")
    display.xdotool("key", "Return")
    return Editor(display, folder / "first")


def build_scene(editor):
    (editor.project / "assets").mkdir(exist_ok=True)
    shutil.copy(ROOT / "samples/courtyard/assets/crate.glb", editor.project / "assets")
    editor.drag(editor.place("Files", "crate.glb"), editor.place("Viewport", dy=40))
    wait_until(lambda: editor.selection() == ["crate"])
    x, y, z = editor.components("crate")["Transform"]["position"]

    editor.settle()
    grip = editor.place("Viewport", "grip:y")
    editor.drag(grip, (grip[0], grip[1] - 60))
    wait_until(lambda: editor.steps() == ["Move", "Add crate.glb"])
    moved = editor.components("crate")["Transform"]["position"]
    assert (moved[0], moved[2]) == (x, z)
    assert moved[1] > y + 0.5

    for words, component in [("collider", "Collider"), ("rigid body", "RigidBody")]:
        editor.click("Add Component")
        editor.type_in("Search components", words)
        wait_until(lambda component=component: component in editor.components("crate"))
    editor.command("add new script")
    editor.type_in("Path in the project", "box")
    wait_until(lambda: "Script" in editor.components("crate"))
    assert editor.components("crate")["Script"]["source"] == "scripts/box.lua"

    editor.dialog(None)
    editor.click("Entities", "crate")
    editor.focused("Entities")
    editor.keys("Delete")
    wait_until(lambda: not editor.components("crate"))
    editor.keys("ctrl+z")
    wait_until(lambda: editor.components("crate"))
    editor.keys("ctrl+s")
    wait_until(lambda: not editor.state()["scenes"][0]["unsaved"])


def play_and_crash(editor):
    def height():
        return editor.game("entity.get", entity="crate")["components"]["Transform"]["position"][1]

    editor.keys("F5")
    wait_until(lambda: editor.game_is("playing")["tick"] > 90)
    editor.keys("F7")
    last = editor.game_is("paused")["tick"]
    fallen = height()
    editor.drag(editor.place("Timeline", str(last)), editor.place("Timeline", "20"))
    wait_until(lambda: editor.state()["game"]["tick"] <= 21)
    editor.settle()
    assert height() > fallen + 5

    tick = editor.state()["game"]["tick"]
    editor.keys("F10")
    wait_until(lambda: editor.state()["game"]["tick"] != tick)
    editor.settle()
    assert editor.state()["game"]["tick"] == tick + 1

    os.kill(editor.state()["game"]["process"], signal.SIGKILL)
    ended = editor.game_is("ended")
    assert ended["error"]["code"] == "game_crashed"
    assert ended["replay"] in editor.notice("signal 9")
    assert orrery_json("replay", editor.project, ended["replay"])["tick"] == tick + 1


def test_a_first_day(display, config, tmp_path):
    launcher = subprocess.Popen(
        [ORRERY.with_name("orrery-launcher")],
        env=environment(DISPLAY=display.name, XDG_CONFIG_HOME=str(config)),
    )
    editor = None
    try:
        editor = make_project(display, tmp_path)
        build_scene(editor)
        scene = editor.project / "scenes/main.scene"
        saved, hash_before = scene.read_text(), editor("sim.hash")
        assert "crate" in [entity["name"] for entity in json.loads(saved)["entities"]]

        play_and_crash(editor)
        assert (scene.read_text(), editor("sim.hash")) == (saved, hash_before)
        assert not editor.state()["scenes"][0]["unsaved"]

        editor.keys("ctrl+q")
        wait_until(lambda: not is_running(editor.pid))
        display.focus("Orrery projects")
        display.xdotool("key", "ctrl+q")
        assert launcher.wait(PATIENCE) == 0
        assert (editor.project / ".orrery/local/thumbnail.png").exists()
    finally:
        display.picture().save(tmp_path / "end.png")
        launcher.kill()
        if editor and is_running(editor.pid):
            os.kill(editor.pid, signal.SIGKILL)


def test_a_killed_editor_leaves_no_child_and_offers_the_unsaved_work(display, project, config):
    before = (project / "scenes/main.scene").read_text()
    with Started(display, project, config) as editor:
        editor("entity.spawn", name="Unsaved")
        editor.keys("F5")
        child = editor.game_is("playing")["process"]
        wait_until(lambda: editor.state()["autosaved"])
        editor.process.kill()
        wait_until(lambda: not is_running(child))

    with Started(display, project, config) as editor:
        editor.notice("kept unsaved work on scenes/main.scene")
        assert "Unsaved" not in editor.text("Entities")
        editor.click("Restore")
        editor.find("Entities", "Unsaved")
        assert editor.state()["scenes"][0]["unsaved"]
        assert editor.state()["notices"] == []
    assert (project / "scenes/main.scene").read_text() == before
