"""Writes the landscape's files: all of them, or the groups that are named."""

import sys
from pathlib import Path

from . import maps, plants, surfaces

GROUPS = {"land": maps.files, "surfaces": surfaces.files, "plants": plants.files}


def main() -> None:
    project = Path(__file__).resolve().parents[1]
    for group in sys.argv[1:] or GROUPS:
        for name, data in GROUPS[group]().items():
            (project / name).write_bytes(data)
            print(f"{name}: {len(data)} bytes")


if __name__ == "__main__":
    main()
