"""Handles to the things in a world."""

from typing import Final, cast

from orrery import _bridge, _wire
from orrery._bridge import ask
from orrery._errors import EngineError
from orrery._records import Component
from orrery._vectors import Vec3


class Entity(_wire.Encodable):
    """A handle, which is safe to keep in state. Only `NO_ENTITY` is false."""

    __slots__ = ("_handle", "_world")

    def __init__(self) -> None:
        self._handle = self._world = 0

    @property
    def alive(self) -> bool:
        return cast(bool, ask("entity.alive", self))

    @property
    def name(self) -> str:
        return cast(str, ask("entity.name", self))

    @property
    def parent(self) -> "Entity | None":
        return cast("Entity | None", ask("entity.parent", self))

    @property
    def children(self) -> "list[Entity]":
        return cast("list[Entity]", ask("entity.children", self))

    @property
    def world_position(self) -> Vec3:
        return cast(Vec3, ask("entity.world_position", self))

    def despawn(self) -> None:
        """Removes it and its children, once this callback has returned."""
        ask("entity.despawn", self)

    def teleport(self, position: Vec3) -> None:
        """Moves it, and the view does not blend from where it was."""
        ask("entity.teleport", self, position)

    def __getitem__[Kind: Component](self, component: type[Kind]) -> Kind:
        """The component. If the entity lacks it, using a field is an error."""
        _name_of(component)
        view = object.__new__(component)
        view._entity = self
        return view

    def __contains__(self, component: type[Component]) -> bool:
        return cast(bool, ask("component.has", self, _name_of(component)))

    def get[Kind: Component](self, component: type[Kind]) -> Kind | None:
        """The component, or None if the entity lacks it."""
        present = component in self
        return self[component] if present else None

    def add[Kind: Component](self, component: Kind) -> Kind:
        """Adds one, as in `add(Mover(speed=2))`, or merges the fields into the one that it has."""
        if isinstance(component, type):
            raise EngineError("add takes a component's fields", f"Write {component.__name__}().")
        ask("component.add", self, _name_of(type(component)), component)
        return self[type(component)]

    def remove(self, component: type[Component]) -> None:
        ask("component.remove", self, _name_of(component))

    def __bool__(self) -> bool:
        return self._handle != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self._handle == other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        return f"Entity({self._handle & 0xFFFFFFFF}v{self._handle >> 32})" if self else "NO_ENTITY"

    def _write(self, out: bytearray, depth: int) -> None:
        if self._world != _bridge.world and self._handle != 0:
            ask("entity.foreign", entity_of(self._handle))
        out += _wire.TAGGED_UNSIGNED.pack(_wire.ENTITY, self._handle)


NO_ENTITY: Final = Entity()
"""The default for an entity in state. It is never alive."""


def entity_of(handle: int) -> Entity:
    made = object.__new__(Entity)
    made._handle, made._world = handle, _bridge.world
    return made


def _name_of(component: type[Component]) -> str:
    if isinstance(component, type) and issubclass(component, Component):
        return component._name
    raise EngineError(f"{component!r} is no component", "Give a class from orrery.components.")


def _read_entity(data: bytes, at: int) -> tuple[Entity, int]:
    return entity_of(_wire.TAGGED_UNSIGNED.unpack_from(data, at)[1]), at + 9


_wire.READERS[_wire.ENTITY] = _read_entity
