"""Writes the images and the skinned model, and prints the commands that build the scene.

python -m samples.gallery.art | orrery batch samples/gallery
"""

import json
from pathlib import Path

from .images import write_images
from .rooms import build_gallery
from .serpent import write_serpent

assets = Path(__file__).parent.parent / "assets"
assets.mkdir(exist_ok=True)
write_images(assets)
write_serpent(assets / "serpent.glb")
for command in build_gallery():
    print(json.dumps(command))
