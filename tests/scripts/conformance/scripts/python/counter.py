from dataclasses import dataclass

from orrery import Script


@dataclass
class State:
    count: int = 0


class Counter(Script):
    state = State()

    def fixed_update(self):
        self.state.count += 1  # the step
