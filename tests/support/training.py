"""Small projects with an environment, for the Python package."""

import json
import os
from pathlib import Path

from tests.support.programs import CONFIG, ORRERY, ROOT, environment

os.environ["XDG_CONFIG_HOME"] = CONFIG

INPUTS = [
    {"name": "move", "type": "vector"},
    {"name": "lift", "type": "axis"},
    {"name": "fire"},
    {"name": "guard"},
]
WALKER = """
local Walker = { state = { shots = 0, breaks = -1 } }
function Walker:fixed_update()
  local move = input.value("move")
  local place = self.entity.Transform
  place.position = place.position + vec3(move.x, input.value("lift"), move.y)
  if input.pressed("fire") then
    self.state.shots = self.state.shots + 1
    world.send("paid", 2.5)
  end
  if world.tick() == self.state.breaks then error("broken on purpose") end
end
return Walker
"""


def entity(name, position=(0, 0, 0), scale=(1, 1, 1), **components):
    transform = {"position": position, "scale": scale, **components.pop("Transform", {})}
    return {"name": name, "components": {"Transform": transform, **components}}


def write(project, path, kind, **members):
    (project / path).parent.mkdir(parents=True, exist_ok=True)
    (project / path).write_text(json.dumps({"kind": kind, "version": 1, **members}, indent=1))


def make_project(folder, entities=(), players=1, **members):
    """A walker that its input moves by a metre a tick. `members` go over those of the file."""
    project = Path(folder) / "Mes jeux/é b"
    walker = entity("Walker", Script={"source": "walker.lua"})
    write(project, "scenes/main.scene", "scene", entities=[walker, *entities])
    write(project, "config/input.json", "input", players=players, actions=INPUTS)
    (project / "walker.lua").write_text(WALKER)
    usual = {
        "agents": [{"name": "walker", "entity": "entity('Walker')"}],
        "observations": [{"name": "place", "values": ["self.position"]}],
        "actions": [{"input": "move"}],
    }
    write(project, "environments/walk.environment", "environment", **{**usual, **members})
    return project


def python_variables(**extra):
    """For a Python that uses the checkout's package."""
    paths = {"PYTHONPATH": str(ROOT / "sdk/wheel"), "ORRERY_BIN_DIR": str(ORRERY.parent)}
    return environment(**{**paths, "PYTHONDONTWRITEBYTECODE": "1", **extra})
