"""Brushing terrain and foliage with the real pointer."""

import pytest

from tests.support.editor import Started
from tests.support.flat import write_resource
from tests.support.programs import orrery
from tests.support.served import wait_until


@pytest.fixture
def editor(display, config, tmp_path):
    orrery("new", tmp_path / "land")
    write_resource(tmp_path / "land/scenes/main.scene", "scene", entities=[])
    with Started(display, tmp_path / "land", config) as started:
        yield started
        display.picture().save(tmp_path / "end.png")


def test_each_stroke_is_one_step_of_undo(editor):
    def sample(x, z):
        return editor("terrain.sample", at=[x, z])

    def stroke(tool, start, end):
        editor.click(tool)
        editor.settle()
        editor.drag(*(editor.place("Viewport", f"ground:{x},{z}") for x, z in (start, end)))
        wait_until(lambda: editor.steps()[0] == tool)
        editor.settle()

    editor.do("panel.terrain")
    editor.click("Add Terrain")
    wait_until(lambda: editor.selection() == ["Terrain"])
    editor(
        "entity.set",
        entity="Terrain",
        components={"Terrain": {"size": 16, "resolution": 64, "noise": {"height": 0}}},
    )
    editor.enter("Brush radius", "1.5")
    editor.enter("Brush strength", "1")

    stroke("Raise Terrain", (-3, 0), (3, 0))
    assert min(sample(x, 0)["height"] for x in (-2, 0, 2)) > 0.2
    assert sample(0, 4)["height"] == 0
    raised = sample(0, 0)["height"]
    stroke("Flatten Terrain", (0, 3), (0, -3))
    assert sample(0, 0)["height"] < raised / 4

    editor.click("Layer to paint")
    editor.click("Choices", "Layer 2")
    editor.settle()
    editor.drag(*(editor.place("Viewport", f"ground:{x},3") for x in (-2, 2)))
    wait_until(lambda: sample(1, 3)["layer"] == 2)

    editor.click("Add Foliage")
    wait_until(lambda: editor.selection() == ["Foliage"])
    stroke("Plant Foliage", (-3, -3), (3, -3))
    assert editor.components("Foliage")["Foliage"]["painted"]
    assert editor.steps()[:5] == [
        "Plant Foliage",
        "Add Foliage",
        "Paint Terrain",
        "Flatten Terrain",
        "Raise Terrain",
    ]
    editor.display.picture().save(editor.project.parent / "brushed.png")

    editor.keys("Escape", *["ctrl+z"] * 4)
    wait_until(lambda: sample(0, 0)["height"] == raised)
    assert sample(1, 3)["layer"] == 0
    editor("editor.select", entities=[])
    editor.settle()
    editor.click("Viewport", "ground:2,2")
    wait_until(lambda: editor.selection() == ["Terrain"])
