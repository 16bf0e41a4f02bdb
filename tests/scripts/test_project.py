"""Scripts of several languages in one project, and what its editors get."""

import json
import subprocess

import pytest

from tests.support.languages import LANGUAGES, LUA, conformance_project, installed, write_scene
from tests.support.programs import ROOT, Batch, orrery, orrery_json


def test_an_event_passes_through_every_language(tmp_path):
    project = conformance_project(tmp_path, LUA)
    orrery("trust", project)
    chain = [one for one in LANGUAGES if one.name in installed()]
    entities = []
    for one, following in zip(chain, [*chain[1:], None], strict=True):
        source = ROOT / "tests/scripts/conformance/scripts" / one.name / one.file("life")
        (project / one.name).mkdir()
        (project / one.name / source.name).write_text(source.read_text())
        script = {
            "source": f"{one.name}/{source.name}",
            "state": {"next": following.name} if following else {},
        }
        entities.append({"name": one.name, "components": {"Script": script}})
    write_scene(project, entities)
    with Batch(project) as game:
        game("sim.step", ticks=4)
        game("event.send", name="ball", data=0, to="lua")
        game("sim.step", ticks=len(chain))
        for passes, one in enumerate(chain):
            trace = game("entity.get", entity=one.name)["components"]["Script"]["state"]["trace"]
            assert trace.endswith(f"ball{passes}@{4 + passes} ")


def test_a_reload_that_state_does_not_fit_is_refused_and_a_saved_game_migrates(tmp_path):
    project = conformance_project(tmp_path, LUA)
    script = project / "scripts/counter.lua"
    write_scene(
        project, [{"name": "Counter", "components": {"Script": {"source": "scripts/counter.lua"}}}]
    )
    with Batch(project) as game:
        game("sim.step", ticks=3)
        script.write_text(script.read_text().replace("count = 0", "count = vec3()"))
        error = game.reply("asset.reload")["error"]
        assert "state.count holds" in error["message"]
        assert "migrate" in error["hint"]
        script.write_text(script.read_text().replace("count = vec3()", "count = 0"))
        game("sim.step", ticks=1)
    orrery("run", project, "--headless", "--ticks", 4, "--save", tmp_path / "a.save")
    script.write_text((ROOT / "tests/scripts/conformance/later/lua/counter.lua").read_text())
    (project / "a.save").write_bytes((tmp_path / "a.save").read_bytes())
    with Batch(project) as game:
        game("world.load", path="a.save")
        game("sim.step", ticks=1)
        found = game("entity.get", entity="Counter")["components"]["Script"]["state"]
        assert found == {"total": 401, "origin": 1}


def test_a_new_project_has_bindings_that_follow_its_components(tmp_path):
    project = tmp_path / "game"
    orrery("new", project)
    sdk = project / ".orrery/sdk"
    assert {path.name for path in sdk.iterdir()} == {
        "schema.json",
        *(one.name for one in LANGUAGES),
    }
    assert orrery_json("sdk", project)["written"] == []
    (project / "jsconfig.json").write_text("{}")
    declared = {
        "kind": "components",
        "version": 1,
        "components": {"Wobble": {"fields": {"wobbliness": "float"}}},
    }
    (project / "config/components.json").write_text(json.dumps(declared))
    written = orrery_json("sdk", project)["written"]
    for one in LANGUAGES:
        texts = [(project / path).read_text() for path in written if f"/{one.name}/" in path]
        assert any("obbliness" in text for text in texts), one.name
    assert (project / "jsconfig.json").read_text() == "{}"
    with Batch(project) as game:
        assert game("script.schema", whole=True) == json.loads((sdk / "schema.json").read_text())


AWKWARD = {
    "Columns": {
        "doc": "*/ ends \\",
        "fields": {"class": "int32", "type_name": "list<entity>", "has": "bool"},
    },
    "Query": {"fields": {"default": {"type": "enum", "values": ["new", "int"]}, "value": "matrix"}},
    "Error": {},
}


@pytest.mark.parametrize(
    ("compiler", "language", "extension", "standard"),
    [("clang", "c", ".c", "c17"), ("gcc", "c", ".c", "c17"), ("g++", "cpp", ".cpp", "c++20")],
)
def test_the_native_sdks_compile_without_a_warning(
    compiler, language, extension, standard, tmp_path
):
    project = tmp_path / "game"
    orrery("new", project)
    components = json.loads((ROOT / "samples/polyglot/config/components.json").read_text())
    components["components"] |= AWKWARD
    (project / "config/components.json").write_text(json.dumps(components))
    orrery("sdk", project)
    sdk = project / ".orrery/sdk" / language
    sources = [
        *sdk.glob(f"*{extension}"),
        *(ROOT / "samples/polyglot/scripts" / language).glob(f"*{extension}"),
    ]
    flags = [
        f"-std={standard}",
        "-Wall",
        "-Wextra",
        "-Wconversion",
        "-Werror",
        "-fsyntax-only",
        f"-I{sdk}",
    ]
    done = subprocess.run([compiler, *flags, *sources], capture_output=True, text=True)
    assert (done.returncode, done.stderr[:3000]) == (0, "")


def test_a_misspelt_callback_and_a_mistyped_state_get_warnings(tmp_path):
    project = conformance_project(tmp_path, LUA)
    orrery("trust", project)
    (project / "scripts/a.js").write_text(
        "export default {\n  state: { wind: 0 },\n  on_event(events) {},\n  updated() {},\n"
        "  fixed_update() { this.updated(); },\n};"
    )
    (project / "scripts/b.py").write_text(
        "from orrery import Script\n\nclass B(Script):\n    def fixed_updat(self, dt): ...\n"
    )
    scripts = [{"source": "scripts/a.js", "state": {"wind": "3"}}, {"source": "scripts/b.py"}]
    write_scene(project, [{"components": {"Script": script}} for script in scripts])
    problems = orrery_json("check", project)["problems"]
    assert [(one["code"], one["file"]) for one in problems] == [
        ("wrong_type", "scenes/main.scene"),
        ("unknown_callback", "scripts/a.js"),
        ("unknown_callback", "scripts/b.py"),
    ]
    assert [(one["line"], one["hint"]) for one in problems[1:]] == [
        (3, "Did you mean 'on_events'?"),
        (4, "Did you mean 'fixed_update'?"),
    ]
    assert "state.wind is" in orrery("run", project, "--headless", "--ticks", 1).stderr


def test_the_log_says_when_a_reload_costs_a_timer(tmp_path):
    project = conformance_project(tmp_path, LUA)
    script = project / "scripts/drum.lua"
    script.write_text(
        "return { on_create = function(self) self:after(0.1, 'beat') end, beat = function() end }"
    )
    write_scene(project, [{"components": {"Script": {"source": "scripts/drum.lua"}}}])
    with Batch(project) as game:
        game("sim.step", ticks=2)
        script.write_text(script.read_text().replace("beat", "pulse"))
        game("asset.reload")
        game("sim.step", ticks=10)
        assert "has lost 'beat'" in json.dumps(game("log.read"))
