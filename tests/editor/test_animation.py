"""The Animation panel, with the real pointer."""

import json
import shutil

import pytest

from tests.support.editor import Started
from tests.support.flat import write_resource
from tests.support.programs import ROOT
from tests.support.served import wait_until


@pytest.fixture
def editor(display, config, project, tmp_path):
    figures = ROOT / "samples/valley/figures"
    for name in ("ranger.glb", "ranger.animator"):
        shutil.copy(figures / name, project)
    write_resource(project / "glow.clip", "clip", seconds=1)
    ranger = {"Model": {"source": "ranger.glb"}, "Animator": {"controller": "ranger.animator"}}
    lamp = {"PointLight": {"intensity": 3}, "Animator": {"source": "glow.clip"}}
    entities = [{"name": "Ranger", "components": ranger}, {"name": "Lamp", "components": lamp}]
    write_resource(project / "scenes/main.scene", "scene", entities=entities)
    with Started(display, project, config) as started:
        started.do("panel.animation")
        yield started
        display.picture().save(tmp_path / "end.png")


def select(editor, name):
    editor("editor.select", entities=[name])
    editor.settle()


def test_scrubbing_poses_a_preview_and_play_shows_the_state(editor, display):
    def preview():
        editor.settle()
        x, y = editor.place("Animation preview")
        return display.picture().crop((x - 60, y - 50, x + 60, y + 50)).tobytes()

    select(editor, "Ranger")
    editor.click("State machine", "state:move")
    start = preview()
    editor.click("Animation timeline", "time:0.3")
    assert preview() != start
    assert editor.steps() == []

    editor.do("play.start")
    editor.game_is("playing")
    editor.do("panel.animation")
    wait_until(lambda: editor.text("Animation status").startswith("idle"))
    editor.game("animation.set", entity="Ranger", parameter="speed", value=4)
    wait_until(lambda: editor.text("Animation status").startswith("move     speed = 4"))


def test_keys_and_events_are_made_moved_and_deleted(editor, project):
    def keys():
        tracks = json.loads((project / "glow.clip").read_text()).get("tracks", [])
        return [(key.get("time", 0), key["value"]) for track in tracks for key in track["keys"]]

    def shown():
        editor("asset.reload")
        editor.settle()

    select(editor, "Lamp")
    editor.enter("Field or event", "PointLight.intensity")
    editor.do("animation.key")
    shown()
    editor("entity.set", entity="Lamp", components={"PointLight": {"intensity": 9}})
    editor.click("Animation timeline", "time:0.5")
    editor.settle()
    editor.do("animation.key")
    assert keys() == [(0, 3), (0.5, 9)]
    shown()
    editor.drag(*(editor.place("Animation timeline", f"key:1:{time}") for time in (0.5, 1)))
    wait_until(lambda: keys() == [(0, 3), (1, 9)])
    shown()
    editor.enter("Field or event", "pop")
    editor.do("animation.event")
    assert json.loads((project / "glow.clip").read_text())["events"] == [
        {"time": 0.5, "name": "pop"}
    ]
    shown()
    editor.click("Animation timeline", "key:1:0")
    editor.settle()
    editor.do("animation.delete_key")
    assert keys() == [(1, 9)]
