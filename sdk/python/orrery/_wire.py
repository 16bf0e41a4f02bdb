"""Values as the bridge takes and gives them. The format is in sdk/README.md."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from struct import Struct
from typing import Any

from orrery._errors import NestedError, kind_of

NULL, FALSE, TRUE, INTEGER, UNSIGNED, FLOAT, STRING, BYTES = range(8)
VEC2, VEC3, VEC4, QUAT, COLOR, MATRIX, ENTITY, ASSET, LIST, MAP = range(8, 18)
DEEPEST = 100  # More than the engine takes, so this only stops a value that holds itself.

COUNTED = Struct("<BI")
TAGGED_INTEGER = Struct("<Bq")
TAGGED_UNSIGNED = Struct("<BQ")
TAGGED_FLOAT = Struct("<Bd")

type Reader = Callable[[bytes, int], tuple[Any, int]]
# Each takes the place of a value's first byte, and gives the value and the place after it. The
# package's own kinds of value add theirs.
READERS: dict[int, Reader] = {}


class Encodable:
    __slots__ = ()

    def _write(self, out: bytearray, depth: int) -> None:
        raise NotImplementedError


def encode(value: object, name: str) -> bytes:
    """An error calls the value `name`."""
    out = bytearray()
    write_named(out, value, name)
    return bytes(out)


def write_named(out: bytearray, value: object, name: str) -> None:
    try:
        write(out, value, 0)
    except NestedError as error:
        error.within(name)
        raise


def write(out: bytearray, value: object, depth: int) -> None:
    if isinstance(value, Encodable):
        value._write(out, depth)
    elif isinstance(value, float):
        out += TAGGED_FLOAT.pack(FLOAT, value)
    elif isinstance(value, str):
        # The engine refuses a lone surrogate, and names its place.
        write_sized(out, STRING, value.encode(errors="surrogatepass"))
    elif value is None or isinstance(value, bool):
        out.append(TRUE if value else NULL if value is None else FALSE)
    elif isinstance(value, int):
        _write_integer(out, value)
    elif depth == DEEPEST:
        raise NestedError(" is nested too deep", "Look for a list or a dict that holds itself.")
    elif isinstance(value, (list, tuple)):
        out += COUNTED.pack(LIST, len(value))
        _write_items(out, enumerate(value), depth, with_keys=False)
    elif isinstance(value, (dict, Mapping)):
        out += COUNTED.pack(MAP, len(value))
        _write_items(out, value.items(), depth, with_keys=True)
    elif isinstance(value, (bytes, bytearray)):
        write_sized(out, BYTES, bytes(value))
    elif isinstance(value, Enum):
        write(out, value.value, depth + 1)
    elif not isinstance(value, type) and hasattr(value, "__dataclass_fields__"):
        from orrery._kinds import fields_of

        write(out, fields_of(value), depth)
    else:
        raise NestedError(
            f" is {kind_of(value)}, which the engine cannot hold",
            "Use numbers, strings, bytes, vectors, entities, enums, lists, dicts and dataclasses.",
        )


def write_sized(out: bytearray, tag: int, data: bytes) -> None:
    out += COUNTED.pack(tag, len(data))
    out += data


def _write_integer(out: bytearray, value: int) -> None:
    if -(2**63) <= value < 2**63:
        out += TAGGED_INTEGER.pack(INTEGER, value)
    elif 0 < value < 2**64:
        out += TAGGED_UNSIGNED.pack(UNSIGNED, value)
    else:
        raise NestedError(" does not fit in 64 bits", "Keep it from -2**63 up to 2**64 - 1.")


def _write_items(
    out: bytearray, items: Iterable[tuple[object, object]], depth: int, with_keys: bool
) -> None:
    for key, item in items:
        try:
            if with_keys:
                write(out, key, depth + 1)
            write(out, item, depth + 1)
        except NestedError as error:
            error.below(key)
            raise


def decode(data: bytes, at: int = 0) -> Any:
    return READERS[data[at]](data, at)[0]


def read_bytes(data: bytes, at: int) -> tuple[bytes, int]:
    end = at + 5 + COUNTED.unpack_from(data, at)[1]
    return data[at + 5 : end], end


def _read_string(data: bytes, at: int) -> tuple[str, int]:
    end = at + 5 + COUNTED.unpack_from(data, at)[1]
    return data[at + 5 : end].decode(), end


def _read_list(data: bytes, at: int) -> tuple[list[Any], int]:
    count = COUNTED.unpack_from(data, at)[1]
    at += 5
    items = []
    for _ in range(count):
        item, at = READERS[data[at]](data, at)
        items.append(item)
    return items, at


def _read_map(data: bytes, at: int) -> tuple[dict[Any, Any], int]:
    count = COUNTED.unpack_from(data, at)[1]
    at += 5
    entries = {}
    for _ in range(count):
        key, at = READERS[data[at]](data, at)
        entries[key], at = READERS[data[at]](data, at)
    return entries, at


READERS |= {
    NULL: lambda _, at: (None, at + 1),
    FALSE: lambda _, at: (False, at + 1),
    TRUE: lambda _, at: (True, at + 1),
    INTEGER: lambda data, at: (TAGGED_INTEGER.unpack_from(data, at)[1], at + 9),
    UNSIGNED: lambda data, at: (TAGGED_UNSIGNED.unpack_from(data, at)[1], at + 9),
    FLOAT: lambda data, at: (TAGGED_FLOAT.unpack_from(data, at)[1], at + 9),
    STRING: _read_string,
    BYTES: read_bytes,
    LIST: _read_list,
    MAP: _read_map,
}
