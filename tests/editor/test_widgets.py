"""Making widgets, and using them in the game's view."""

from tests.support.editor import Started
from tests.support.programs import copy_sample
from tests.support.served import wait_until


def create(editor, name):
    editor.keys("ctrl+shift+n")
    editor.type_in("Create", f"interface {name}")
    wait_until(lambda: editor.selection() == [name])
    editor.settle()


def test_widgets_are_made_inside_each_other_and_picked_where_they_show(editor):
    for name in ("Panel", "Button", "Slider"):
        create(editor, name)
    rows = {row["name"]: row for row in editor("ui.tree")["widgets"]}
    assert rows["Slider"]["parent"] == rows["Button"]["parent"] == rows["Panel"]["widget"]
    assert "Transform" not in editor.components("Button")

    place = editor.place("Viewport", "Button")
    editor.display.xdotool("mousemove", *place, "click", 1)
    wait_until(lambda: editor.selection() == ["Button"])
    editor.do("view.interface")
    editor.settle()
    editor.display.xdotool("mousemove", place[0] + 8, place[1], "click", 1)
    wait_until(lambda: editor.selection() != ["Button"])


def test_a_field_takes_text_and_the_clipboard_in_the_games_view(display, config, tmp_path):
    with Started(display, copy_sample("widgets", tmp_path), config) as editor:

        def text():
            return editor.game("entity.get", entity="Name")["components"]["UiTextField"]["value"]

        editor.do("play.start")
        editor.game_is("playing")
        editor.settle()
        editor.focused("Game view")
        wait_until(lambda: text() == "Lamp")
        editor.keys("Tab")
        wait_until(lambda: editor.game("ui.wants")["focus"])
        editor.keys("ctrl+a", "H", "o", "ctrl+a", "ctrl+c", "End", "minus")
        wait_until(lambda: text() == "Ho-")
        editor.settle()
        editor.keys("ctrl+v")
        wait_until(lambda: text() == "Ho-Ho")
