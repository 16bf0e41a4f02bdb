"""What is particular to Luau scripts."""

import json

import pytest

from tests.support.languages import LANGUAGES, installed, require, write_scene, write_settings
from tests.support.one_script import AWKWARD_COMPONENTS, make_project, run_script
from tests.support.programs import Batch, orrery, orrery_json

LUAU = LANGUAGES[1]
ABSENT = "os coroutine debug getfenv setfenv gcinfo loadstring newproxy rawset vector math.noise"

# The body of a callback, and what it returns.
RESULTS = {
    "order": (
        """local seen = ""
        for key in { z = 1, [true] = 1, a = 1, [7] = 1, [-1] = 1, m = 1 } do seen ..= `{key} ` end
        for key, item in It.constants do seen ..= `{key}={item} ` end
        for key, item in It.list do seen ..= `{key}={item} ` end
        return seen""",
        "-1 7 a m z true x=1 y=2 1=a 2=b ",
    ),
    "entity_order": (
        """local set, seen = {}, ""
        for i = 1, 20 do set[world.spawn {}] = i end
        for _, i in set do seen ..= string.char(96 + i) end
        return seen""",
        "abcdefghijklmnopqrst",
    ),
    "iterators": (
        """local seen = ""
        for word in ("a b"):gmatch("%a") do seen ..= word end
        for _, item in setmetatable({}, { __iter = function() return ipairs(It.list) end }) do
          seen ..= item
        end
        return seen""",
        "abab",
    ),
    "frozen": (
        """local copy = table.clone(It.list)
        table.insert(copy, "c")
        local list = It.list
        return { table.concat(list), table.find(list, "b"), table.isfrozen(list), copy }""",
        ["ab", 2, True, ["a", "b", "c"]],
    ),
    "libraries": (
        """local data: buffer = buffer.create(2)
        buffer.writeu16(data, 0, bit32.bxor(0xff00, 0x0ff0))
        return { bytes(buffer.tostring(data)), `{data} {It} {print}`, typeof(self.entity) }""",
        [{"$bytes": "f0f0"}, "buffer table function", "entity"],
    ),
    "absent": (f"return ({' or '.join(ABSENT.split())}) == nil", True),
    "integers": (
        """local low = int64("-9007199254740993")
        local exact, high = int64("9007199254740992"), uint64("9007199254740993")
        return { low, tostring(low), type(exact), high }""",
        [-(2**53) - 1, "-9007199254740993", "number", 2**53 + 1],
    ),
    "raw_self": ("table.insert(self, true); return #self", 1),
}
# The body of a callback that fails, and what is said.
MISTAKES = {
    "global": ("total = 1", "Keep what changes in self.state"),
    "insert": ("table.insert(It.list, 1)", "Keep what changes in self.state"),
    "library": ("math.pi = 3", "Keep what changes in self.state"),
    "unordered": ("for _ in { [{}] = 1, [{}] = 2 } do end", "has no order"),
    "syntax": ("local x: = 1", "Expected type"),
    "loop": ("while true do pcall(function() while true do end end) end", "ran for too long"),
    "pattern": ('("a"):rep(99):find(("a*"):rep(30) .. "b")', "ran for too long"),
    "memory": ("local all = buffer.create(2 ^ 29)", "used more than 32 MB"),
}
BODY_LINE = 4


def script(body):
    head = "local It = { state = { count = 0 }, constants = { y = 2, x = 1 }, list = { 'a', 'b' } }"
    return f"""--!optimize 2
{head}
local function body(self: any): any
{body}
end
function It:fixed_update()
  local result = body(self)
  if not table.isfrozen(self.state) then self.state.result = result end
end
return It"""


NUMBERS = [f"{0.37 + i * 1.913:.3f}" for i in range(40)]
# Each is a constant, which the compiler would gladly work out with the C library.
SUMS = [f"math.{name}({x})" for x in NUMBERS for name in ("sin", "tan", "exp", "log")]
SUMS += [f"{x} ^ {y}" for x in NUMBERS for y in ("3", "0.5", "-1.3 ^ 2")]
POWERS = """local results = {}
for _, x in { NUMBERS } do
  local held = { x }
  held[1] ^= 1 + 0.25
  table.insert(results, { held[1], tonumber(`{x ^ 1.25}`), math.pow(x, 1.25), x })
end
return results"""

FILES = {
    **{f"scripts/{name}.luau": script(body) for name, (body, _) in (RESULTS | MISTAKES).items()},
    "scripts/sums.luau": script(f"return {{ {', '.join(SUMS)} }}"),
    "scripts/sums.lua": "return { fixed_update = function(self) self.state.result = "
    f"{{ {', '.join(SUMS)} }} end }}",
    "scripts/powers.luau": script(POWERS.replace("NUMBERS", ", ".join(NUMBERS))),
    "scripts/wholes.luau": script("return { 4 / 2, 0.5, -0, 2 ^ 60 }"),
    "scripts/frozen_state.luau": script("self.state.count += 1; table.freeze(self.state)"),
    "scripts/kept_buffer.luau": script("return buffer.create(1)"),
    "scripts/shared_buffer.luau": "return { scratch = buffer.create(1) }",
    "scripts/columns.luau": """
        local It = { state = { count = 0 }, query = { write = { "Transform.position" } } }
        function It:system(_, columns)
          local position = columns["Transform.position"]
          position[1] += 1
          self.state.count = position[1]
          if self.state.spoil then position[2] = nil else table.freeze(position) end
        end
        return It""",
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    require(LUAU)
    project = make_project(tmp_path_factory.mktemp("luau"), FILES, AWKWARD_COMPONENTS)
    write_settings(project, LUAU, callback_ms=1000, memory_mb=32)
    with Batch(project) as batch:
        yield batch


@pytest.mark.parametrize("name", RESULTS)
def test_the_language_works_in_the_sandbox(game, name):
    ticks = 1 if name == "entity_order" else 3
    assert run_script(game, f"scripts/{name}.luau", ticks) == {
        "count": 0,
        "result": RESULTS[name][1],
    }


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_has_its_line_and_its_fix(game, name):
    error = run_script(game, f"scripts/{name}.luau")
    assert MISTAKES[name][1] in error["message"] + error["hint"]
    assert (error["file"], error["line"]) == (f"scripts/{name}.luau", BODY_LINE)


def test_constants_are_worked_out_by_the_engine_as_luas_are(game):
    found = run_script(game, "scripts/sums.luau")["result"]
    assert found == run_script(game, "scripts/sums.lua")["result"]


def test_each_way_to_write_a_power_reaches_the_engines(game):
    rows = run_script(game, "scripts/powers.luau")["result"]
    assert all(assigned == in_text == called for assigned, in_text, called, _ in rows)
    # Python's power is the C library's, as Luau's own is.
    assert any(called != x**1.25 for _, _, called, x in rows)


def test_a_whole_number_is_stored_as_an_integer_where_that_loses_nothing(game):
    found = run_script(game, "scripts/wholes.luau")["result"]
    assert list(map(repr, found)) == ["2", "0.5", "-0.0", repr(2.0**60)]


def test_a_table_that_a_script_froze_is_not_given_to_it_again(game):
    assert run_script(game, "scripts/frozen_state.luau", ticks=3) == {"count": 3}
    assert run_script(game, "scripts/columns.luau", ticks=3) == {"count": 3}


def test_a_gap_in_a_column_is_refused(game):
    error = run_script(game, "scripts/columns.luau", spoil=True)
    assert "item 2 of the column Transform.position" in error["message"]


def test_a_buffer_cannot_be_kept(game):
    assert "state.result is a buffer" in run_script(game, "scripts/kept_buffer.luau")["message"]
    assert "cannot be made read-only" in run_script(game, "scripts/shared_buffer.luau")["message"]


def project_with(folder, text):
    project = make_project(folder, {"scripts/it.luau": text}, {})
    write_scene(project, [{"name": "It", "components": {"Script": {"source": "scripts/it.luau"}}}])
    return project


def test_the_sync_test_names_a_buffer_that_hides_state(tmp_path):
    require(LUAU)
    hider = """local tally = buffer.create(1)
    return { fixed_update = function(self)
      buffer.writeu8(tally, 0, buffer.readu8(tally, 0) + 1)
      self.state.count = buffer.readu8(tally, 0)
    end }"""
    project = project_with(tmp_path, hider)
    error = orrery_json("run", project, "--headless", "--ticks", 20, "--sync-test", status=1)[
        "error"
    ]
    assert "local 'tally' in scripts/it.luau" in error["message"]


def test_a_misspelt_callback_is_noticed(tmp_path):
    require(LUAU)
    project = project_with(tmp_path, "local It = {}\nfunction It:fixed_updat() end\nreturn It")
    said = orrery("check", project, "--json").stdout
    assert "Did you mean 'fixed_update'?" in said


def test_a_build_without_luau_says_how_to_get_it(tmp_path):
    if "luau" in installed():
        pytest.skip("this build has Luau")
    project = project_with(tmp_path, "return {}")
    error = orrery_json("run", project, "--headless", "--ticks", 1, status=1)["error"]
    assert (error["code"], error["file"]) == ("missing_toolchain", "scripts/it.luau")
    assert "built without Luau" in error["message"]
    assert "ORRERY_LUAU_DIR" in error["hint"]


def test_any_build_writes_the_definitions_that_the_editors_settings_name(tmp_path):
    project = make_project(tmp_path, {}, {"Event": {"fields": {"until": "list<vec3>"}}})
    orrery("sdk", project)
    settings = json.loads((project / ".vscode/settings.json").read_text())
    text = (project / settings["luau-lsp.types.definitionFiles"]["@orrery"]).read_text()
    for part in ("  Event: Event_\n", '["until"]: { vec3 },', "declare extern type vec3 with"):
        assert part in text
