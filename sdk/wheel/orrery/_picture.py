"""A screenshot."""

from dataclasses import dataclass, field
from pathlib import Path

from orrery._places import StrPath


@dataclass(frozen=True)
class Picture:
    """A notebook shows one that is the value of a cell."""

    png: bytes = field(repr=False)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return int.from_bytes(self.png[16:20], "big"), int.from_bytes(self.png[20:24], "big")

    def save(self, path: StrPath) -> None:
        Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png
