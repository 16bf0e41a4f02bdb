"""Each language's page has the same examples, and they do the same."""

import json
import re

import pytest

from tests.support.languages import LANGUAGES, LUA, each, require, write_scene
from tests.support.programs import ROOT, Batch, orrery

EXAMPLE = re.compile(r"^`(scripts/[\w.]+)`\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMPONENTS = {"Mover": {"needs": ["Transform"], "fields": {"velocity": "vec3"}}}


@each(LANGUAGES)
def language(request):
    return request.param


def page(language):
    return (ROOT / f"docs/languages/{language.name}.md").read_text()


def play_examples(language, folder):
    project = folder / language.name
    orrery("new", project)
    (project / "scripts").mkdir()
    declared = {"kind": "components", "version": 1, "components": COMPONENTS}
    (project / "config/components.json").write_text(json.dumps(declared))
    for path, code in EXAMPLE.findall(page(language)):
        (project / path).write_text(code)

    def entity(name, position, stem=None, **components):
        script = {"Script": {"source": f"scripts/{language.file(stem)}"}} if stem else {}
        return {
            "name": name,
            "components": {"Transform": {"position": position}, **script, **components},
        }

    write_scene(
        project,
        [
            entity("Floor", [0, -0.5, 0], Collider={"shape": "box", "half_extents": [9, 0.5, 9]}),
            entity("Fan", [5, 0, 0], "spinner"),
            entity("Coin", [0, 2, 0], "coin", Collider={"shape": "sphere", "trigger": True}),
            entity(
                "Player", [0, 0.5, 0], "hopper", Collider={"shape": "sphere"}, RigidBody={"mass": 1}
            ),
            entity("Wind", [0, 0, 0], "drift"),
            entity("Leaf", [0, 9, 0], Mover={"velocity": [1, 0, 0]}),
            entity("Purse", [0, 0, 0], "purse"),
        ],
    )
    orrery("check", project)
    with Batch(project) as game:
        game("sim.step", ticks=5)
        game("input.set", action="jump", value=True)
        game("sim.step", ticks=55)
        assert "hopped off Floor" in str(game("log.read", whole=True))
        found = game("entity.query", limit=100)["entities"]
    return {
        one["name"]: (
            one["components"]["Transform"],
            one["components"].get("Script", {}).get("state"),
        )
        for one in found
    }


@pytest.fixture(scope="module")
def in_lua(tmp_path_factory):
    return play_examples(LUA, tmp_path_factory.mktemp("lua"))


def test_the_page_has_each_example(language):
    def headings(text):
        return re.findall(
            r"^### .*", text.split("\n## Examples\n")[1].split("\n## ")[0], re.MULTILINE
        )

    assert headings(page(language)) == headings(page(LUA))


def test_the_examples_play_as_luas_do(language, in_lua, tmp_path):
    require(language)
    found = play_examples(language, tmp_path)
    assert "Coin" not in found
    assert found["Leaf"][0]["position"][0] == pytest.approx(1, abs=1e-4)
    assert found["Purse"][1] == {"cents": 300}
    assert found == in_lua
