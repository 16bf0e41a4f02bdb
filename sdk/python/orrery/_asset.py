"""A reference to a file of the project."""

from dataclasses import dataclass

from orrery import _wire


@dataclass(frozen=True, slots=True)
class Asset(_wire.Encodable):
    """A file of the project, by its path from the root, such as "models/crate.glb"."""

    path: str = ""

    def _write(self, out: bytearray, depth: int) -> None:
        _wire.write_sized(out, _wire.ASSET, self.path.encode())


def _read_asset(data: bytes, at: int) -> tuple[Asset, int]:
    path, end = _wire.read_bytes(data, at)
    return Asset(path.decode()), end


_wire.READERS[_wire.ASSET] = _read_asset
