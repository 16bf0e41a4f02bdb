"""Writes every model and sound into assets/."""

from pathlib import Path

from . import buildings, clockwork, garden, sounds
from .glb import encode_glb


def main() -> None:
    folder = Path(__file__).resolve().parents[1] / "assets"
    folder.mkdir(exist_ok=True)
    for name, mesh in (buildings.models() | garden.models() | clockwork.models()).items():
        data = encode_glb(mesh)
        (folder / f"{name}.glb").write_bytes(data)
        print(f"{name}.glb: {mesh.triangle_count()} triangles, {len(data)} bytes")
    (folder / "sounds").mkdir(exist_ok=True)
    for name, data in sounds.files().items():
        (folder / "sounds" / name).write_bytes(data)
        print(f"sounds/{name}: {len(data)} bytes")


if __name__ == "__main__":
    main()
