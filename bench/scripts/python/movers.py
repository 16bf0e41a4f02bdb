from orrery.components import Mover, Transform

from orrery import Columns, Query, Script


class Movers(Script):
    query = Query(write=[Transform.position], read=[Mover.velocity])

    def system(self, dt: float, columns: Columns) -> None:
        position, velocity = columns[Transform.position], columns[Mover.velocity]
        for i in range(3 * columns.count):
            position[i] += velocity[i] * dt
