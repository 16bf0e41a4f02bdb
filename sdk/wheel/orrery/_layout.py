"""How one agent's observations, actions and masks look in Python. It needs no Gymnasium.

An agent with one observation gets that array, and with several a dict. One action is itself,
several discrete ones are a row of choices, several continuous ones a row of numbers, and a mixture
is a dict.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from orrery._errors import BadValueError

Array = NDArray[Any]


@dataclass(frozen=True)
class Control:
    name: str
    columns: slice  # In a row of the engine's actions.
    flags: slice  # In a row of its masks.
    choices: int  # 0 for a continuous one.
    low: float
    high: float

    @property
    def shape(self) -> tuple[int, ...]:
        return () if self.choices else (self.columns.stop - self.columns.start,)


def _numbers(what: str, given: object, shape: tuple[int, ...]) -> Array:
    try:
        array = np.asarray(given)
    except (TypeError, ValueError, RuntimeError):
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        message = f"{what} must be numbers in the shape {shape}, not {given!r:.80}"
    elif array.shape != shape:
        message = f"{what} has the shape {array.shape}, and must have {shape}"
    else:
        return array
    raise BadValueError("invalid_action", message, "action_space.sample() gives an example.")


class Layout:
    def __init__(self, spaces: Mapping[str, Any], agent: str) -> None:
        self.observations = {
            number: seen
            for number, seen in enumerate(spaces["observations"])
            if agent in seen["agents"]
        }
        self.controls: list[Control] = []
        self.width = self.mask_width = 0
        self.masked = False
        for action in spaces["actions"]:
            choices = len(action.get("choices", ()))
            columns = slice(self.width, self.width + action.get("size", 1))
            flags = slice(self.mask_width, self.mask_width + choices)
            self.width, self.mask_width = columns.stop, flags.stop
            if agent in action["agents"]:
                bounds = action.get("low", 0), action.get("high", 0)
                self.controls.append(Control(action["name"], columns, flags, choices, *bounds))
                self.masked |= action.get("masked", False)
        self.discrete = all(control.choices for control in self.controls)
        self.mixed = not self.discrete and any(control.choices for control in self.controls)
        self._columns = np.r_[tuple(control.columns for control in self.controls)]
        alone = len(self.controls) == 1
        self.shape = self.controls[0].shape if alone else (len(self._columns),)
        self._what = f"the action {', '.join(repr(control.name) for control in self.controls)}"

    def pack(self, action: object, rows: Array) -> None:
        """Writes an action, or one for each world, into the engine's row or rows."""
        lead = rows.shape[:-1]
        with np.errstate(over="ignore"):  # The engine refuses what has become infinite.
            if not self.mixed:
                numbers = _numbers(self._what, action, lead + self.shape)
                rows[..., self._columns] = numbers.reshape(*lead, -1)
                return
            names = [control.name for control in self.controls]
            if not isinstance(action, Mapping) or set(action) != set(names):
                given = list(action) if isinstance(action, Mapping) else type(action).__name__
                message = f"the action must be a dict with the keys {names}, not {given}"
                raise BadValueError("invalid_action", message, "Give each of those.")
            for control in self.controls:
                what = f"the action {control.name!r}"
                numbers = _numbers(what, action[control.name], lead + control.shape)
                rows[..., control.columns] = numbers.reshape(*lead, -1)

    def observation(self, arrays: Mapping[int, Array] | Sequence[Array], where: Any) -> Any:
        """Copies, from the arrays of all the file's observations."""
        own = {seen["name"]: arrays[n][where].copy() for n, seen in self.observations.items()}
        return own if len(own) > 1 else own.popitem()[1]

    def mask(self, flags: Array) -> Any:
        """As the action space's `sample` takes it."""
        own = {c.name: flags[..., c.flags].copy() if c.choices else None for c in self.controls}
        if self.mixed:
            return own
        return tuple(own.values()) if len(own) > 1 else own.popitem()[1]

    def flat_mask(self, flags: Array) -> Array:
        return flags[..., np.r_[tuple(control.flags for control in self.controls)]].astype(bool)
