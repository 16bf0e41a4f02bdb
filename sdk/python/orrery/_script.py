"""The class that every script extends."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, overload

from orrery._bridge import ask
from orrery._columns import Columns, Query
from orrery._entity import Entity
from orrery._errors import EngineError
from orrery._names import engine_name
from orrery._records import Event


class Script:
    """A file has one class that extends this, and overrides the callbacks that it needs.

    A new instance serves each callback, so only `state` lasts.
    """

    state: Any = None
    """The defaults, as an instance of a dataclass or as a dict; in a callback, the entity's own."""
    version: ClassVar[int] = 1
    """Raise it when state changes its form, and `migrate` is called."""
    query: ClassVar[Query | None] = None
    """What `system` gets."""
    entity: Entity
    """The entity that has this script."""

    def on_create(self) -> None:
        """Before the entity's first tick."""

    def fixed_update(self, dt: float) -> None:
        """On every tick."""

    def system(self, dt: float, columns: Columns) -> None:
        """On every tick, with all that matches `query`."""

    def on_events(self, events: list[Event]) -> None:
        """With the events that concern this entity."""

    def on_destroy(self) -> None:
        """Before the entity goes."""

    def update(self, dt: float) -> None:
        """On every frame. It may draw, and cannot change the simulation."""

    def migrate(self, version: int, old: dict[str, Any]) -> None:
        """With the state that an earlier version left."""

    @overload
    def after(self, seconds: float, method: Callable[[], object], /) -> None: ...
    @overload
    def after[T](self, seconds: float, method: Callable[[T], object], argument: T, /) -> None: ...
    def after(self, seconds: float, method: Any, argument: object = None, /) -> None:
        """Calls a method of this script later: `self.after(0.5, self.vanish)`."""
        if getattr(method, "__self__", None) is not self:
            raise EngineError(
                "after takes a method of this script",
                "Write it like self.after(0.5, self.vanish). A function cannot be saved.",
            )
        ask("script.after", seconds, engine_name(method.__name__), argument)

    # A type checker that saw this would allow any attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            if name != "state":
                raise EngineError(
                    f"self.{name} cannot be set, since a new instance serves each callback",
                    f"Declare {name} in the script's state, and set self.state.{name}.",
                )
            object.__setattr__(self, name, value)
