"""Exporting from the editor."""

from tests.support.exports import play, project_hash
from tests.support.served import wait_until


def test_the_dialog_saves_exports_and_shows_a_fault(editor):
    editor("entity.spawn", name="Unsaved")
    editor.command("export")
    editor.dialog("Export")
    editor.click("Export Game")
    wait_until(lambda: "The game is in" in editor.text("Outcome of the export"))
    assert "Unsaved" in (editor.project / "scenes/main.scene").read_text()
    assert play(editor.project / "export/desktop", 9)["hash"] == project_hash(editor.project, 9)

    (editor.project / "scripts/counter.lua").write_text("return return")
    editor.click("Export Game")
    wait_until(lambda: "scripts/counter.lua" in editor.text("Outcome of the export"))
