"""What the tests of C# and Java share."""

import json

from tests.support.languages import write_scene
from tests.support.programs import Batch, orrery, orrery_json

KEYWORDS = ["class", "int", "event", "to_string", "wait", "java", "orrery", "entity", "a1", "a_1"]
AWKWARD = {
    "Table": {
        "doc": "It ends */ here, </summary> <b> & \\u000a {@link\n@deprecated",
        "fields": dict.fromkeys([*KEYWORDS, "table_component"], "int32"),
    },
    "Suppress": {"fields": {"warnings": {"type": "enum", "values": ["a1", "a_1", "null"]}}},
    "Key": {"fields": {"attribute": {"type": "enum", "values": ["class"], "doc": "a < b"}}},
    "Engine": {"fields": {"exception": {"type": "list<enum>", "values": ["one", "two"]}}},
    **{
        name: {}
        for name in ("Name", "Class", "System", "Orrery", "Bridge", "Record", "I", "AB", "Ab")
    },
}


def toolchain(language):
    return next(r for r in orrery_json("doctor")["toolchains"] if r["language"] == language)[
        "paths"
    ]


def awkward_project(folder, scripts):
    """Its components have the names that a generator could trip on, and so has its folder."""
    project = folder / "a=b, é"
    orrery("new", project)
    declared = {"kind": "components", "version": 1, "components": AWKWARD}
    (project / "config/components.json").write_text(json.dumps(declared))
    for path, text in scripts.items():
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).write_text(text)
    write_scene(project, [])
    return project


class Trial(Batch):
    def start(self, source, **state):
        """Runs one tick of a script, alone in the scene, and gives the reply."""
        self("scene.load", path="scenes/main.scene")
        components = {"Script": {"source": source, "state": state}}
        spawned = self.reply("entity.spawn", name="It", components=components)
        return self.reply("sim.step", ticks=1) if spawned["ok"] else spawned

    def components(self):
        return self("entity.get", entity="It", whole=True)["components"]

    def state(self):
        return self.components()["Script"]["state"]
