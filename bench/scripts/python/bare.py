"""The loop of movers.py with no engine in it, over Python's own arrays of 32-bit floats."""

from array import array
from dataclasses import dataclass
from time import perf_counter_ns

from orrery import Script

COUNT = 10_000
POSITION = array("f", [0.0] * 3 * COUNT)
VELOCITY = array("f", [1.0, 2.0, 3.0] * COUNT)


@dataclass
class State:
    nanoseconds: int = 0


class Bare(Script):
    state = State()

    def fixed_update(self, dt: float) -> None:
        position, velocity = POSITION, VELOCITY
        start = perf_counter_ns()
        for i in range(3 * COUNT):
            position[i] += velocity[i] * dt
        self.state.nanoseconds = perf_counter_ns() - start
