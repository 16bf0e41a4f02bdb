"""The project manager, by keyboard."""

import json
import subprocess

import pytest

from tests.support.editor import Editor, is_running
from tests.support.programs import ORRERY, environment, orrery
from tests.support.projects import edit_json
from tests.support.served import wait_until


def listed(config):
    return list(json.loads((config / "orrery/projects.json").read_text())["opened"])


@pytest.fixture
def launcher(display, project, config, tmp_path):
    """It lists `project`, and before it one that is gone. Gives a way to press keys in a window."""
    opened = {str(project): "", str(tmp_path / "gone"): "2026-01-01T00:00:00.000Z"}
    catalogue = {"kind": "projects", "version": 1, "opened": opened}
    (config / "orrery/projects.json").write_text(json.dumps(catalogue))
    process = subprocess.Popen(
        [ORRERY.with_name("orrery-launcher")],
        env=environment(DISPLAY=display.name, XDG_CONFIG_HOME=str(config)),
    )

    def press(title, *keys):
        display.focus(title)
        display.xdotool("key", "--delay", 30, *keys)

    yield press
    display.picture().save(tmp_path / "end.png")
    process.kill()
    process.wait()


def open_and_close(display, project):
    editor = Editor(display, project)
    facts = editor("project.get")
    editor.keys("ctrl+q")
    wait_until(lambda: not is_running(editor.pid))
    return facts


def test_trust_is_asked_for_and_safe_mode_needs_none(launcher, display, project):
    launcher("Orrery projects", "Down", "ctrl+m")
    facts = open_and_close(display, project)
    assert (facts["safe_mode"], facts["trusted"]) == (True, False)

    launcher("Orrery projects", "Return")
    launcher("Do you trust", "Return")
    assert not open_and_close(display, project)["trusted"]

    launcher("Orrery projects", "Return")
    launcher("Do you trust", "Tab", "Return")
    assert open_and_close(display, project)["trusted"]


def test_a_project_is_found_removed_and_imported(launcher, display, project, config):
    launcher("Orrery projects", "ctrl+f", *"jeux", "Tab", "Tab", "ctrl+Delete")
    launcher("Remove it", "Return")
    wait_until(lambda: str(project) not in listed(config))
    assert len(listed(config)) == 1

    other = project.parents[1] / "other"
    orrery("new", other)
    launcher("Orrery projects", "ctrl+i")
    display.focus("Import a project")
    display.xdotool("type", other)
    display.xdotool("key", "Return")
    wait_until(lambda: str(other) in listed(config))
    assert (project / "project.engine").exists()


def test_an_upgrade_changes_nothing_until_it_is_confirmed(launcher, display, project):
    lock = project / "engine.lock"
    edit_json(lock, engine="0.0.1")
    launcher("Orrery projects", "Down", "ctrl+u")
    display.focus("Upgrade the project")
    assert json.loads(lock.read_text())["engine"] == "0.0.1"
    launcher("Upgrade the project", "Return")
    wait_until(lambda: json.loads(lock.read_text())["engine"] != "0.0.1")
