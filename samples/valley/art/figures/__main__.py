"""Writes the ranger and the deer: python -m samples.valley.art.figures"""

from pathlib import Path

from .deer import deer
from .ranger import ranger

folder = Path(__file__).parents[2] / "figures"
folder.mkdir(exist_ok=True)
for name, rig in {
    "ranger": ranger(),
    "stag": deer(antlers=True),
    "hind": deer(antlers=False),
}.items():
    (folder / f"{name}.glb").write_bytes(rig.to_glb())
