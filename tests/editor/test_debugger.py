"""The Debugger panel."""

from tests.support.editor import Started, write_preferences
from tests.support.served import wait_until

FILE = "scripts/counter.lua"
DOUBLER = """\
local Counter = { state = { count = 0 } }

local function twice(number)
  return 2 * number
end

function Counter:on_create()
  local doubled = twice(self.state.count)
  self.state.count = doubled
end

function Counter:fixed_update()
  self.state.count = self.state.count + 1
end

return Counter
"""


def rows(editor, name):
    return editor.text(name).splitlines()


def stopped_at(editor, *frames):
    stack = [f"{function}\tcounter.lua:{line}" for function, line in frames]
    wait_until(lambda: rows(editor, "Call stack") == stack)


def test_a_breakpoint_stops_the_first_tick_and_the_panel_steps_and_evaluates(editor):
    (editor.project / FILE).write_text(DOUBLER)
    editor("editor.select", entities=["Crate"])
    editor.settle()
    editor.click("Script menu")
    editor.click("Menu", "Debug")
    editor.click("Source", "8")
    editor.click("Source", "2")
    wait_until(lambda: len(rows(editor, "Breakpoints")) == 2)
    editor.do("play.start")
    stopped_at(editor, ("on_create", 8))
    assert editor.state()["game"]["tick"] == 0
    assert editor.text("Debugger status") == "Stopped in on_create of Crate"
    assert "Refused: there is no code" in editor.text("Breakpoints", "counter.lua:2")

    editor.keys("F11")
    stopped_at(editor, ("twice", 4), ("on_create", 8))
    assert rows(editor, "Variables") == ["Locals\t", "number\t7"]
    editor.click("Call stack", "on_create")
    assert "state = {count = 7}" in editor.text("Variables", "self")
    editor.enter("Expression", "self.state.count * 3")
    assert editor.text("Variables", "self.state.count * 3").endswith("\t21")
    editor.enter("Expression", "number")
    assert "no variable 'number'" in editor.text("Expression fault")

    editor.click("Step Out")
    stopped_at(editor, ("on_create", 9))
    assert editor.text("Variables", "doubled") == "doubled\t14"
    editor.keys("shift+F6")
    stopped_at(editor, ("twice", 4), ("on_create", 8))
    editor.keys("F6")
    stopped_at(editor, ("on_create", 9))

    editor.click("Source", "13")
    editor.keys("F4")
    stopped_at(editor, ("fixed_update", 13))
    editor.settle()
    editor.click("Source", "13")
    editor.keys("F4")
    editor.focused("Game view")
    assert editor.game_is("playing")["tick"] > 0


def test_breakpoints_outlast_the_editor_follow_their_code_and_stop_a_standalone_game(
    display, project, config
):
    (project / FILE).write_text(DOUBLER)
    with Started(display, project, config) as editor:
        editor.command("debug a lua script")
        editor.type_in("Search Lua scripts", "counter")
        editor.click("Source", "13")
        editor.find("Breakpoints", "counter.lua:13")
        assert editor.look_for("Source", "19") is None
        (project / FILE).write_text("-- Two more\n-- lines.\n" + DOUBLER)
        editor.find("Breakpoints", "counter.lua:15")
        editor.find("Source", "19")

    write_preferences(config, play_mode="standalone")
    with Started(display, project, config) as editor:
        editor.do("play.start")
        stopped_at(editor, ("fixed_update", 15))
        game = editor.state()["game"]
        assert (game["mode"], game["tick"]) == ("standalone", 0)
        editor.do("debug.clear")
        editor.do("debug.continue")
        wait_until(lambda: editor.game_is("playing")["tick"] > 1)
