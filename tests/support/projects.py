"""A small project for the tests of the command line."""

import json

COUNTER = """\
local Counter = { state = { count = 0, luck = 0 } }
function Counter:fixed_update(dt)
  self.state.count = self.state.count + 1
  self.state.luck = math.random(1000000)
  if input.pressed("jump") then self.entity.RigidBody.velocity = vec3(0, 5, 0) end
end
return Counter
"""

ENTITIES = [
    {
        "name": "Ground",
        "components": {
            "Transform": {"position": [0, -0.5, 0]},
            "Collider": {"shape": "box", "half_extents": [20, 0.5, 20]},
        },
    },
    {
        "name": "Crate",
        "components": {
            "Transform": {"position": [0, 5, 0]},
            "MeshRenderer": {"mesh": "builtin:cube", "color": [0.8, 0.05, 0.05, 1]},
            "RigidBody": {"motion": "dynamic", "mass": 1},
            "Collider": {"shape": "box", "half_extents": [0.5, 0.5, 0.5]},
            "Script": {"source": "scripts/counter.lua", "state": {"count": 7}},
        },
    },
    {"name": "Eye", "components": {"Transform": {"position": [0, 0.5, 4]}, "Camera": {}}},
]


def write_scene(project, entities):
    """One entity a line, from line 2."""
    lines = ",\n".join(map(json.dumps, entities))
    text = '{"kind": "scene", "version": 1, "entities": [\n' + lines + "]}\n"
    (project / "scenes/main.scene").write_text(text)


def crate(batch, **params):
    return batch("entity.get", entity="Crate", **params)["components"]


def edit_json(path, **members):
    path.write_text(json.dumps({**json.loads(path.read_text()), **members}, indent=2))


def files_of(folder):
    """The bytes of each file, apart from those in the engine's own folders."""
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    own = ("cache", "temp", "logs", ".orrery")
    return {path: (folder / path).read_bytes() for path in paths if path.parts[0] not in own}
