from dataclasses import dataclass

from orrery.components import Frozen, Mover, Transform

from orrery import NO_ENTITY, Entity, Query, Script


@dataclass
class State:
    seen: int = 0
    last: Entity = NO_ENTITY


class Movers(Script):
    state = State()
    query = Query(write=[Transform.position, Mover.steps], read=[Mover.velocity], without=[Frozen])

    def system(self, dt, columns):
        position, velocity = columns[Transform.position], columns[Mover.velocity]
        steps = columns[Mover.steps]
        for i in range(3 * columns.count):
            position[i] += velocity[i] * dt
        for i in range(columns.count):
            steps[i] += 1
        self.state.seen = columns.count
        if columns.count > 0:
            self.state.last = columns.entity(columns.count - 1)
