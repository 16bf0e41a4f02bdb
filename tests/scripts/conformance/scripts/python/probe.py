"""Does what `test` names, and leaves what it saw in `result`."""

from dataclasses import dataclass
from math import inf
from typing import Any

import helper
from orrery.components import Kinds, Mover, Transform
from orrery.enums import KindsMood

from orrery import (
    NO_ENTITY,
    Asset,
    Color,
    EngineError,
    Entity,
    Matrix,
    Quat,
    Script,
    Vec2,
    Vec3,
    Vec4,
    assets,
    commands,
    input,
    log,
    math,
    physics,
    random,
    world,
)


@dataclass
class State:
    test: str = ""
    given: Any = 0
    target: Entity = NO_ENTITY
    result: Any = 0


class Probe(Script):
    state = State()

    def fixed_update(self):
        self.state.result = getattr(self, f"try_{self.state.test}")()

    def try_echo(self):
        given, self.state.given = self.state.given, 0
        return given

    def try_values(self):
        return [
            *(True, -7, 2**64 - 1, 0.1, inf, "né", b"\0\xff"),
            *(Vec2(1, 2), Vec3(1, 2, 3), Vec4(1, 2, 3, 4), Quat(0, 0, 0, 1), Color(1, 0.5, 0)),
            Matrix.from_parts(Vec3(1, 2, 3), Quat(), Vec3(2, 2, 2)),
            *(self.entity, Asset("assets/notes.txt"), {"b": [1, 2], "a": "x"}, helper.twice(21)),
        ]

    def try_fields(self):
        kinds = self.entity[Kinds]
        before = [kinds.ratio, kinds.label, kinds.place]
        before += [kinds.mood is KindsMood.CALM, kinds.other is None]
        kinds.flag = True
        kinds.count += 5
        kinds.wide = -1234567890123
        kinds.mask = 2**63 + 1
        kinds.ratio = 0.25
        kinds.exact = 0.1
        kinds.label += "e"
        kinds.data = b"\1\2"
        kinds.flat = Vec2(4, 5)
        kinds.place *= 2
        kinds.turn = Quat(0, 2, 0, 0)
        kinds.tint = Color(0, 1, 0, 0.5)
        kinds.frame = Matrix(origin=Vec3(7, 8, 9))
        kinds.other = self.entity
        kinds.file = Asset("assets/notes.txt")
        kinds.mood = KindsMood.VERY_CROSS
        kinds.path = [Vec3(1, 0, 0), Vec3(0, 1, 0)]
        kinds.extra = {"deep": 3}
        after = [
            *(kinds.flag, kinds.count, kinds.wide, kinds.mask, kinds.ratio, kinds.exact),
            *(kinds.label, kinds.data, kinds.flat, kinds.place, kinds.turn, kinds.tint),
            *(kinds.frame, kinds.other, kinds.file, kinds.mood is KindsMood.VERY_CROSS),
            *(kinds.path, kinds.extra),
        ]
        return [before, after]

    def try_entities(self):
        self.entity[Transform].position = Vec3(10, 0, 0)
        child = world.spawn(
            name="Child", parent=self.entity, components=[Transform(position=Vec3(0, 1, 0))]
        )
        seen = [child.name, child.parent == self.entity, len(self.entity.children)]
        seen.append(child.world_position)
        self.entity[Transform].position = Vec3(20, 0, 0)
        seen += [child.world_position, Mover in child]
        seen.append(child.add(Mover(velocity=Vec3(0, 0, 3))).velocity)
        seen.append(len(world.with_(Mover, Transform)))
        child.remove(Mover)
        seen.append(child.get(Mover) is not None)
        child.teleport(Vec3(0, 5, 0))
        seen.append(child[Transform].position)
        seen += [world.find("Child") == child, world.find("Nobody") is None]
        self.state.target.despawn()
        return [*seen, self.state.target.alive]

    def try_services(self):
        hit = physics.raycast(Vec3(0, 9, 0), Vec3(0, -1, 0))
        log.info("from the probe")
        return [
            *(input.vector("move"), input.pressed("jump"), hit.name, hit.point, hit.distance),
            *(physics.raycast(Vec3(0, 9, 0), Vec3(0, 1, 0)) is None, world.tick(), world.time()),
            *(random.number("dice"), random.integer(1, 1000, "dice")),
            *(assets.text("assets/notes.txt"), commands.entity.get(entity=self.entity)["name"]),
        ]

    def try_maths(self):
        a, b = Vec3(0.1, 0.2, 0.3), Vec3(-1.7, 2.9, 0.6)
        p, q = Quat.euler(0.3, 0.5, 0.7), Quat.axis_angle(b, 1.1)
        m = Matrix.from_parts(a, p, Vec3(1, 2, 3))
        return [
            *(math.sin(0.7), math.cos(0.7), math.tan(0.7), math.asin(0.7), math.acos(0.7)),
            *(math.exp(0.7), math.log(0.7), math.atan2(0.7, -0.2), math.pow(0.7, 1.3)),
            *(a + b, a - b, a * b, a * 0.7, a / 0.7, -a, a.dot(b), a.cross(b), b.length()),
            *(b.normalized(), a.lerp(b, 0.3), Vec2(0.1, 0.7).normalized()),
            *(p * q, p * b, p.inverse(), p.lerp(q, 0.3), Quat.look_along(b)),
            *(m * b, m * m, m.inverse()),
        ]

    def try_turns(self):
        """Each of many adds to one counter, and sees what those before it wrote."""
        kinds = self.state.target[Kinds]
        kinds.count += 1
        return kinds.count

    def try_caught(self):
        try:
            self.entity[Kinds].count = 1001
        except EngineError as error:
            return [False, "at most 1000" in error.message, self.entity[Kinds].count]
        return [True]

    def try_raise(self):
        helper.fail()  # the caller

    def try_stale(self):
        return self.state.target[Transform].position  # the stale read

    def try_not_a_number(self):
        return math.log(-1)

    def try_spin(self):
        while True:
            pass

    def try_hog(self):
        kept = []
        while True:
            kept.append("x" * 1_000_000 + str(len(kept)))
