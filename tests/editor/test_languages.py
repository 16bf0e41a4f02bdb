"""Scripts that are not Lua: making one, trusting it, and waiting for its build."""

import shlex
import sys
import time

from tests.support.editor import Started, write_preferences
from tests.support.served import wait_until

HANG_TIME = 5


def slow_python(folder, held):
    """A folder of toolchains with only Python, whose builds wait while `held` exists."""
    folder.mkdir()
    (folder / "python3").write_text(
        "#!/bin/sh\n"
        f'case "$*" in *check_syntax*) for _ in $(seq 1200); do\n'
        f"  [ -e {shlex.quote(str(held))} ] || break; sleep 0.1\n"
        "done ;; esac\n"
        f'exec {shlex.quote(sys.executable)} "$@"\n'
    )
    (folder / "python3").chmod(0o755)
    return str(folder)


def choose_language(editor, title):
    editor.click("Script language")
    editor.click("Choices", title)


def test_a_python_script_is_made_trusted_and_waited_for(display, project, config, tmp_path):
    held = tmp_path / "held"
    held.touch()
    write_preferences(config, hang_time=HANG_TIME)
    tools = slow_python(tmp_path / "tools", held)
    with Started(display, project, config, ORRERY_TOOLCHAIN_PATH=tools) as editor:
        editor("editor.select", entities=["Ground"])
        editor.do("entity.add_script")
        choose_language(editor, "Java (not installed)")
        wait_until(lambda: editor.text("Path in the project") == "scripts/Ground.java")
        assert "Install" in editor.text("About the language")
        choose_language(editor, "Python")
        editor.type_in("Path in the project", "floor")
        wait_until(lambda: "not trusted" in editor.text("Script note"))
        assert editor.components("Ground")["Script"]["source"] == "scripts/floor.py"

        editor.do("play.start")
        assert "Python script 'scripts/floor.py'" in editor.notice("not trusted")
        editor.click("Trust This Project…")
        editor.dialog("Do you trust this project?")
        assert not editor("project.get")["trusted"]
        editor.click("Trust")
        wait_until(lambda: editor.text("Tick") == "Building scripts…")
        time.sleep(HANG_TIME + 1)
        assert editor.text("Tick") == "Building scripts…"
        assert editor.state()["notices"] == []

        editor.do("play.stop")
        wait_until(lambda: editor.text("Script note") == "Loading the script's defaults…")
        held.unlink()
        assert float(editor.text("Script state age")) == 0

        editor.click("Choose Script source")
        assert editor.text("Choices").split()[::2] == ["counter.lua", "floor.py", "None"]
        editor.keys("Escape")

        editor.do("play.standalone")
        editor.do("play.start")
        wait_until(lambda: editor.game_is("playing")["tick"] > 0)
        assert (
            editor.game("entity.get", entity="Ground")["components"]["Script"]["state"]["age"] > 0
        )
