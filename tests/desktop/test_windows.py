"""The build's editor, and a game that it exports, under X11 and under Wayland."""

import json
import os
from pathlib import Path

import pytest

from tests.support.desktops import SYSTEMS, add_red_cube, open_desktop, red_pixels, showing_red_cube
from tests.support.editor import write_preferences
from tests.support.programs import NO_DRIVERS, ORRERY, orrery
from tests.support.served import Client, wait_until

LAVAPIPE = os.environ.get("ORRERY_TEST_LAVAPIPE", "/usr/lib/x86_64-linux-gnu/libvulkan_lvp.so")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    orrery("new", folder)
    add_red_cube(folder)
    return folder


@pytest.fixture(scope="module")
def game(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "game"
    orrery("export", project, "--out", folder)
    return folder / "game"


def only_driver(backend, folder):
    if backend == "gl":
        return {"VK_DRIVER_FILES": NO_DRIVERS["VK_DRIVER_FILES"]}
    if not Path(LAVAPIPE).exists():
        pytest.skip("needs Debian's lavapipe, which can draw on Wayland")
    driver = {"library_path": LAVAPIPE, "api_version": "1.3.0"}
    (folder / "driver.json").write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
    return NO_DRIVERS | {"VK_DRIVER_FILES": folder / "driver.json"}


@pytest.mark.parametrize("backend", ["vulkan", "gl"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_draws_with_whichever_driver_there_is(game, tmp_path, system, backend):
    driver = only_driver(backend, tmp_path)
    with (
        open_desktop(system, tmp_path) as desktop,
        showing_red_cube(desktop, [game, "--size", "480x270"], tmp_path, **driver),
    ):
        assert f'backend="{backend}"' in (tmp_path / "log").read_text()


def test_a_vulkan_driver_without_wayland_is_passed_over(project, tmp_path):
    """The toolchain's lavapipe is one."""
    [driver] = Path(os.environ["ORRERY_ENV"]).glob("share/vulkan/icd.d/lvp_*.json")
    command = [ORRERY, "run", project, "--size", "480x270"]
    with open_desktop("wayland", tmp_path) as desktop:
        with showing_red_cube(desktop, command, tmp_path, VK_DRIVER_FILES=driver):
            assert 'backend="gl"' in (tmp_path / "log").read_text()
        variables = desktop.variables | {"VK_DRIVER_FILES": driver}
        refused = orrery(*command[1:], "--backend", "vulkan", "--ticks", 1, status=1, **variables)
        assert "can draw to this window" in refused.stderr


def test_a_game_keeps_to_x11_beside_a_compositor_that_it_was_not_told_of(project, tmp_path):
    command = [ORRERY, "run", project, "--size", "480x270", "--backend", "gl"]
    with open_desktop("wayland", tmp_path) as compositor, open_desktop("x11", tmp_path) as desktop:
        (compositor.folder / "wayland-0").symlink_to("socket")
        with showing_red_cube(desktop, command, tmp_path, XDG_RUNTIME_DIR=compositor.folder):
            assert red_pixels(compositor.picture()) == 0


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_editor_shows_its_scene_and_plays_it(project, tmp_path, system):
    write_preferences(tmp_path / ".config")
    with (
        open_desktop(system, tmp_path) as desktop,
        showing_red_cube(desktop, [ORRERY, "edit", project], tmp_path),
    ):
        editor = Client.of(project)
        editor("editor.do", action="play.start")
        wait_until(lambda: (editor("editor.state")["game"] or {}).get("tick", 0) > 2)
        desktop.picture().save(tmp_path / "playing.png")
