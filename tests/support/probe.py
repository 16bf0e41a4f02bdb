"""The C++ game in tests/sdk/projects/probe, as a project."""

import json
import shutil

from tests.support.programs import ROOT, orrery

HOME = {"place": [1, 2], "label": "gate", "mood": "calm"}
ROUTE = [{"place": [3, 4], "label": "tower", "mood": "angry"}, HOME]


def make_probe(folder):
    """Trusted, and not yet built."""
    project = folder / "Mes jeux" / "é b"
    orrery("new", project)
    shutil.copytree(ROOT / "tests/sdk/projects/probe", project, dirs_exist_ok=True)
    scene = json.loads((project / "scenes/main.scene").read_text())
    guard = {"speed": 3, "home": HOME, "route": ROUTE, "friend_of": "Sun"}
    scene["entities"].append({"name": "Ann", "components": {"Guard": guard, "MeshRenderer": {}}})
    (project / "scenes/main.scene").write_text(json.dumps(scene))
    return project


def said(done):
    """What the probe printed, in order."""
    lines = done.stderr.splitlines()
    return [line.removeprefix("probe: ") for line in lines if line.startswith("probe: ")]
