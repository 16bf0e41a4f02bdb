"""A C++ game in the editor, which has only a mirror of it."""

import json
from pathlib import Path

import pytest

from tests.support.editor import Started, is_running
from tests.support.probe import HOME, ROUTE, make_probe
from tests.support.programs import orrery, orrery_json
from tests.support.served import wait_until


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    probe = make_probe(tmp_path_factory.mktemp("editor"))
    orrery("check", probe)
    return probe


@pytest.fixture
def editor(display, project, config, tmp_path):
    orrery("trust", project, XDG_CONFIG_HOME=str(config))
    with Started(display, project, config) as started:
        yield started
        display.picture().save(tmp_path / "end.png")


def refusal(editor, method, **params):
    return editor.client.request(f"/v1/{method}", params)[1]["error"]


def test_its_component_is_inspected_edited_saved_played_and_rewound(editor, project):
    assert "orrery-project" not in Path(f"/proc/{editor.pid}/maps").read_text()
    guard = editor.components("Ann")["Guard"]
    assert (guard["home"], guard["route"], guard["rank"]) == (HOME, ROUTE, None)
    editor("editor.select", entities=["Ann"])
    editor.settle()
    editor.enter("Guard speed", "6")
    wait_until(lambda: editor.components("Ann")["Guard"]["speed"] == 6)
    editor("scene.save")
    scene = json.loads((project / "scenes/main.scene").read_text())
    assert scene["entities"][-1]["components"]["Guard"]["speed"] == 6

    editor.keys("F5")
    wait_until(lambda: editor.game_is("playing")["tick"] > 20)
    editor.keys("F7")
    editor.game_is("paused")
    played = editor.game("sim.rewind", tick=20)["hash"]
    assert played == orrery_json("run", project, "--headless", "--ticks", 20)["hash"]
    wait_until(lambda: editor.text("Guard steps") == "20")
    assert editor.game("guard.promote", entity="Ann", by=3)["rank"] == 3


def test_its_command_edits_the_scene_and_its_crash_does_no_harm(editor):
    assert editor("guard.promote", entity="Ann", by=2)["scope"] == "scene"
    assert editor.components("Ann")["Guard"]["rank"] == 2
    assert refusal(editor, "guard.promote", entity="Sun")["message"] == "it is no guard"
    assert refusal(editor, "guard.promote", entity="Ann", by=13)["code"] == "child_crashed"
    editor("undo")
    assert editor.components("Ann")["Guard"]["rank"] is None
    assert refusal(editor, "sim.step")["code"] == "needs_game"
    assert editor("script.eval", code="world.find('Ann').Guard.home.label")["value"] == "gate"


def test_a_crash_in_play_is_reported(editor, project):
    (project / "mode.txt").write_text("crash")
    editor.do("play.start")
    assert "signal 11" in editor.notice("orrery replay")
    (project / "mode.txt").unlink()
    assert list((project / "temp/crashes").glob("*orrery-project.json"))
    assert is_running(editor.pid)


def test_play_builds_again_and_says_what_stands_in_its_way(editor, project, config):
    orrery("trust", project, "--revoke", XDG_CONFIG_HOME=str(config))
    editor.do("play.start")
    editor.notice("not trusted")
    editor.click("Trust This Project…")
    editor.click("Trust")
    wait_until(lambda: editor("project.get")["trusted"])

    source = project / "probe.cpp"
    text = source.read_text()
    source.write_text('#include "missing.hpp"\n')
    editor.do("play.start")
    assert "probe.cpp:1" in editor.notice("missing.hpp")
    source.write_text(text.replace("float speed = 2;", "float speed = 1;"))
    editor.do("play.start")
    assert "Guard" in editor.notice("start the editor again")
