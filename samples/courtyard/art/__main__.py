"""Writes every model into assets/."""

from pathlib import Path

from . import buildings, clockwork, garden
from .glb import encode_glb


def main() -> None:
    folder = Path(__file__).resolve().parents[1] / "assets"
    folder.mkdir(exist_ok=True)
    for name, mesh in (buildings.models() | garden.models() | clockwork.models()).items():
        data = encode_glb(mesh)
        (folder / f"{name}.glb").write_bytes(data)
        print(f"{name}.glb: {mesh.triangle_count()} triangles, {len(data)} bytes")


if __name__ == "__main__":
    main()
