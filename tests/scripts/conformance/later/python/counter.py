from dataclasses import dataclass

from orrery import Script


@dataclass
class State:
    total: int = 0
    origin: int = 0


class Counter(Script):
    version = 2
    state = State()

    def migrate(self, version, old):
        self.state.total = old["count"] * 100
        self.state.origin = version

    def fixed_update(self):
        self.state.total += 1
