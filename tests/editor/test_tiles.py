"""Painting tiles, and picking sprites, with the real pointer."""

import pytest

from tests.sprites.test_tiles import MAP, SHEET
from tests.support.editor import Started
from tests.support.flat import color_of, make_project, write_scene, write_sheet
from tests.support.served import wait_until


@pytest.fixture
def editor(display, config, tmp_path):
    project = make_project(tmp_path)
    write_sheet(project, **SHEET)
    hero = {"Transform": {"position": [-3, 2, 0]}, "Sprite": {"source": "tiles.sheet", "frame": 15}}
    write_scene(project, Level=MAP, Hero=hero)
    with Started(display, project, config) as started:
        yield started
        display.picture().save(tmp_path / "end.png")


def row(editor, y, xs=range(-2, 4)):
    return [editor("tiles.get", entity="Level", cell=[x, y])["tile"] for x in xs]


def stroke(editor, start, end):
    editor.drag(*(editor.place("Viewport", f"cell:{x},{y}") for x, y in (start, end)))


def test_a_sprite_is_picked_where_it_is_drawn(editor):
    editor.click("Viewport", "Hero")
    wait_until(lambda: editor.selection() == ["Hero"])


def test_each_tool_paints_as_one_step_of_undo(editor):
    editor("editor.select", entities=["Level"])
    editor.settle()
    editor.click("Paint in Tiles")
    editor.settle()
    editor.click("Palette", "tile:14")
    stroke(editor, (-2, -3), (3, -3))
    wait_until(lambda: row(editor, -3) == [14] * 6)
    editor.settle()
    place = editor.place("Viewport", "cell:0,-3")
    wait_until(lambda: editor.display.picture().convert("RGB").getpixel(place) == color_of(14))

    editor.click("Erase Tiles")
    stroke(editor, (0, -3), (1, -3))
    wait_until(lambda: row(editor, -3) == [14, 14, None, None, 14, 14])

    editor.click("Palette", "tile:13")
    editor.click("Fill Tiles")
    editor.click("Viewport", "cell:3,-3")
    wait_until(lambda: row(editor, -3) == [14, 14, None, None, 13, 13])

    editor.click("Terrain")
    editor.click("Choices", "rock")
    editor.click("Rectangle of Tiles")
    stroke(editor, (1, 1), (3, -1))
    wait_until(lambda: row(editor, 1, (1, 2, 3)) + row(editor, -1, (1, 2, 3)) == [0, 1, 2, 6, 7, 8])
    assert editor.steps() == ["Paint Tiles", "Fill Tiles", "Erase Tiles", "Paint Tiles"]
    editor.settle()
    editor.display.picture().save(editor.project.parent / "painted.png")

    editor.keys("ctrl+z", "ctrl+z", "ctrl+z")
    wait_until(lambda: row(editor, -3) == [14] * 6)
    assert row(editor, 0) == [None] * 6

    editor.keys("Escape")
    editor.click("Viewport", "Hero")
    wait_until(lambda: editor.selection() == ["Hero"])
