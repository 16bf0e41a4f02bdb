"""The components that a project declares, in the inspector."""

import pytest

from tests.cli.test_components import MANUAL, PATH
from tests.support.editor import Started
from tests.support.served import wait_until


@pytest.fixture
def editor(display, project, config, tmp_path):
    (project / PATH).write_text(MANUAL)
    with Started(display, project, config) as started:
        yield started
        display.picture().save(tmp_path / "end.png")


def test_a_declared_component_is_added_edited_and_played(editor):
    editor("entity.spawn", name="Wolf")
    editor("editor.select", entities=["Wolf"])
    editor.settle()
    for name in ("Enemy", "Mover"):
        editor.click("Add Component")
        editor.type_in("Search components", name)
        wait_until(lambda name=name: name in editor.components("Wolf"))
    editor.enter("Mover velocity X", "4")
    wait_until(lambda: editor.components("Wolf")["Mover"]["velocity"] == [4, 0, 1])

    editor.keys("F5")
    editor.game_is("playing")
    assert editor.game("entity.get", entity="Wolf")["components"] == editor.components("Wolf")
