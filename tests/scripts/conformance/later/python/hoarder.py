from dataclasses import dataclass

from orrery import Script

kept = {"ticks": 0}


@dataclass
class State:
    count: int = 0
    name: str = ""


class Hoarder(Script):
    state = State()

    def fixed_update(self):
        kept["ticks"] += 1
        self.state.count = kept["ticks"]
        self.state.name = kept.setdefault("entity", self.entity).name
