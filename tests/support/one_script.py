"""Small projects, for the tests of what is particular to one language."""

import json
from textwrap import dedent

from tests.support.languages import write_scene
from tests.support.programs import orrery

# Names that are keywords, or that an SDK uses itself, and docs that would end a comment.
AWKWARD_COMPONENTS = {
    "Columns": {
        "doc": 'Ends early: */ ?> """ \\',
        "fields": {
            "class": {"type": "enum", "values": ["class", "none", "a_1", "a1"], "doc": '*/ "'},
            **dict.fromkeys(["from", "self", "this", "name", "a_1", "a1", "super"], "int32"),
            **{"float": "float", "list": "list<float>", "bytes": "bytes", "entity": "entity"},
        },
    },
    **{name: {"fields": {"any": "value"}} for name in ("None", "List", "LIST", "Component")},
    "Mover": {"needs": ["Transform"], "fields": {"velocity": "vec3"}},
}


def make_project(folder, files, components):
    project = folder / "é b"
    orrery("new", project)
    declared = {"kind": "components", "version": 1, "components": components}
    (project / "config/components.json").write_text(json.dumps(declared))
    for path, text in files.items():
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).write_text(dedent(text).lstrip("\n"))
    write_scene(project, [])
    return project


def run_script(game, source, ticks=1, **state):
    """In an empty scene. Gives its state afterwards, or the error."""
    game("scene.load", path="scenes/main.scene")
    script = {"Transform": {}, "Mover": {}, "Script": {"source": source, "state": state}}
    reply = game.reply("entity.spawn", name="It", components=script)
    reply = game.reply("sim.step", ticks=ticks) if reply["ok"] else reply
    if not reply["ok"]:
        return reply["error"]
    return game("entity.get", entity="It", whole=True)["components"]["Script"]["state"]
