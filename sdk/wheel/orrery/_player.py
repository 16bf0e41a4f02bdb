"""A policy as the player of a running game."""

import base64
import contextlib
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from orrery._errors import EngineError
from orrery._layout import Array, Layout
from orrery._remote import RemoteWorld
from orrery._world import World


def _array(space: dict[str, Any], sent: str | list[float]) -> Array:
    if isinstance(sent, str):
        return np.frombuffer(base64.b64decode(sent), space["type"]).reshape(space["shape"])
    return np.array(sent, space["type"]).reshape(space["shape"])


class Player:
    """Observes a world as an environment's agent would, and acts in it through input.set.

    Observations and actions have the shapes that Env gives and takes. Nothing is reset.
    """

    def __init__(
        self, world: World | RemoteWorld, environment: str = "", *, agent: str | None = None
    ) -> None:
        self.world = world
        self._spaces = world.call("env.describe", environment=environment)
        name = agent or self._spaces["agents"][0]
        self._who = {"environment": self._spaces["environment"], "agent": name}
        world.call("env.observe", **self._who)
        self._layout = Layout(self._spaces, name)

    def observe(self) -> tuple[Any, dict[str, Any]]:
        """The observation and the info, which also has "tick" and "terminated"."""
        seen, layout = self.world.call("env.observe", **self._who), self._layout
        arrays = {
            number: _array(space, seen["observations"][space["name"]])
            for number, space in layout.observations.items()
        }
        info = {**seen["info"], "tick": seen["tick"], "terminated": seen["terminated"]}
        if layout.masked:
            flags = np.zeros(layout.mask_width, np.int8)
            for control in layout.controls:
                flags[control.flags] = seen["masks"].get(control.name, ())
            info["action_mask"] = layout.mask(flags)
        return layout.observation(arrays, ...), info

    def act(self, action: Any) -> None:
        """It holds until the next."""
        row = np.zeros(self._layout.width)
        self._layout.pack(action, row)
        by_name = {control.name: row[control.columns] for control in self._layout.controls}
        self.world.call("env.act", action=by_name, **self._who)

    def play(self, policy: Callable[[Any], Any], steps: int | None = None) -> None:
        """Observes and acts, for so many steps or until interrupted, and then lets go.

        It steps a world of this process itself, and keeps time with another process's.
        """
        repeat = self._spaces["repeat"]
        pace, taken = repeat / self._spaces["tick_rate"], 0
        try:
            while steps is None or taken < steps:
                due = time.monotonic() + pace
                self.act(policy(self.observe()[0]))
                if isinstance(self.world, World):
                    self.world.step(repeat)
                else:
                    time.sleep(max(due - time.monotonic(), 0))
                taken += 1
        finally:
            with contextlib.suppress(EngineError):  # The game may have ended.
                self.world.call("env.act", **self._who)
