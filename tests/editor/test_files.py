"""Scenes, assets and settings, and what keeps work from being lost."""

import json
import shutil

from PIL import Image

from tests.support.editor import Started, write_preferences
from tests.support.programs import ROOT, orrery, orrery_json
from tests.support.projects import ENTITIES, write_scene
from tests.support.served import PATIENCE, wait_until


def read_json(path):
    return json.loads(path.read_text())


def names_in(path):
    return [entity["name"] for entity in read_json(path)["entities"]]


def test_several_scenes_keep_their_edits_and_closing_asks(editor):
    editor("entity.spawn", name="In main")
    editor.keys("ctrl+n")
    editor.type_in("Path in the project", "cave")
    editor.find("Open scenes", "cave.scene")
    editor("entity.spawn", name="In cave")
    editor.command("set as start")
    wait_until(lambda: editor("project.get")["start_scene"] == "scenes/cave.scene")
    editor.click("Open scenes", "main.scene")
    editor.find("Entities", "In main")

    editor.keys("ctrl+q")
    editor.dialog("Save before closing?")
    editor.click("Cancel")
    editor.dialog(None)
    wait_until(lambda: editor.state()["focus"])
    editor.keys("ctrl+q")
    editor.click("Save")
    assert editor.process.wait(PATIENCE) == 0
    assert "In main" in names_in(editor.project / "scenes/main.scene")
    assert "In cave" in names_in(editor.project / "scenes/cave.scene")


def test_a_file_that_changed_on_disk_gives_a_choice(editor):
    scene = editor.project / "scenes/main.scene"
    editor("entity.spawn", name="Mine")
    write_scene(editor.project, [*ENTITIES, {"name": "Theirs"}])
    editor.notice("has changed on disk")
    editor.keys("ctrl+s")
    editor.dialog("The file has changed on disk")
    editor.click("Cancel")
    editor.dialog(None)
    assert "Mine" not in names_in(scene)

    editor.click("Reload")
    editor.find("Entities", "Theirs")
    editor.do("edit.undo")
    editor.find("Entities", "Mine")
    write_scene(editor.project, [{"name": "Again"}])
    editor.click("Keep Mine")
    wait_until(lambda: "Mine" in names_in(scene))
    wait_until(lambda: editor.state()["notices"] == [])


def test_a_scene_that_does_not_parse_is_named_and_opens_once_it_is_mended(display, project, config):
    (project / "scenes/main.scene").write_text('{"kind": "scene",\n "version": 1 "entities": []}')
    with Started(display, project, config) as editor:
        editor.notice("scenes/main.scene:2")
        assert editor.client.refusal("editor.do", action="scene.save")[1] == "nothing_to_do"
        write_scene(project, ENTITIES)
        editor.find("Entities", "Crate")
        wait_until(lambda: editor.state()["notices"] == [])


def test_a_request_to_stop_keeps_the_unsaved_work(display, project, config):
    write_preferences(config, autosave_after=3600)
    with Started(display, project, config) as editor:
        editor("entity.spawn", name="Unsaved")
        editor.process.terminate()
        assert editor.process.wait(PATIENCE) == 0
    with Started(display, project, config) as editor:
        editor.notice("kept unsaved work")
        editor.click("Discard")
        wait_until(lambda: editor.state()["notices"] == [])
        assert editor("file.backups", path="scenes/main.scene")["backups"]


def test_an_asset_has_import_settings_and_moves_with_its_references(editor):
    (editor.project / "assets/props").mkdir(parents=True)
    (editor.project / "assets/props/notes.txt").write_text("")
    shutil.copy(ROOT / "samples/courtyard/assets/crate.glb", editor.project / "assets")
    editor("entity.spawn", name="Box", components={"Model": {"source": "assets/crate.glb"}})
    editor("scene.save")

    editor.click("Files", "crate.glb")
    editor.enter("Import scale", "2")
    wait_until(lambda: editor("asset.get", path="assets/crate.glb")["settings"]["scale"] == 2)
    assert "Used by scenes/main.scene" in editor.text("Asset facts")

    editor.drag(editor.place("Files", "crate.glb"), editor.place("Folders", "scripts"))
    wait_until(lambda: editor.components("Box")["Model"]["source"] == "scripts/crate.glb")
    assert "scripts/crate.glb" in (editor.project / "scenes/main.scene").read_text()


def test_the_panels_of_materials_input_and_the_project_write_their_files(editor):
    editor.command("new material")
    editor.type_in("Path in the project", "brass")
    editor.enter("Material metallic", "1")
    brass = editor.project / "materials/brass.material"
    wait_until(lambda: read_json(brass).get("metallic") == 1)

    editor.do("panel.input")
    editor.click("Add Action")
    editor.type_in("The name that scripts read it by", "dash")
    editor.click("Actions", "dash")
    editor.click("Bind")
    editor.type_in("Search controls", "key:left_shift")
    dash = {"name": "dash", "bindings": [{"control": "key:left_shift"}]}
    wait_until(lambda: dash in read_json(editor.project / "config/input.json")["actions"])

    editor.do("panel.project")
    editor.enter("Project name", "Moon Base")
    editor.click("Add to Project physics layers")
    editor.enter("Project physics layers 1", "ghosts")
    wait_until(lambda: read_json(editor.project / "config/physics.json")["layers"] == ["ghosts"])
    assert editor("project.get")["name"] == "Moon Base"


def test_shortcuts_the_theme_and_the_layout_are_kept_for_the_user(display, project, config):
    with Started(display, project, config) as editor:
        editor.keys("ctrl+comma")
        editor.enter("Search shortcuts", "duplicate")
        editor.click("Shortcuts", "Duplicate", times=2)
        editor.focused("Keys")
        editor.keys("ctrl+s")
        editor.click("OK")
        assert "the shortcut of Save" in editor.text("Fault")
        editor.click("Keys")
        editor.keys("ctrl+j")
        editor.click("OK")
        editor.dialog(None)
        editor.click("Preferences theme")
        editor.click("Choices", "Light")
        wait_until(lambda: read_json(config / "orrery/editor.json").get("theme") == "light")
        editor.do("panel.console")
        editor.keys("ctrl+q")
        assert editor.process.wait(PATIENCE) == 0

    with Started(display, project, config) as editor:
        assert editor.look_for("Messages")
        assert min(display.picture().getpixel(editor.place("Entities"))) > 200
        editor("editor.select", entities=["Crate"])
        editor.keys("ctrl+j")
        editor.find("Entities", "Crate 2")


def test_it_draws_itself_with_no_display_and_at_twice_the_scale(project, config, tmp_path):
    write_preferences(config, interface_scale=2)
    shot = tmp_path / "editor.png"
    flags = ["--screenshot", shot, "--size", "800x600", "--read-only"]
    assert not orrery("edit", project, *flags, XDG_CONFIG_HOME=str(config)).stdout
    with Image.open(shot) as image:
        assert image.size == (1600, 1200)
        assert len(image.getcolors(1 << 24)) > 1000
    assert orrery_json("edit", project, status=1)["error"]["code"] == "no_display"
    missing = orrery_json("edit", tmp_path / "none", "--screenshot", shot, status=1)
    assert "none" in missing["error"]["message"] + missing["error"].get("file", "")
