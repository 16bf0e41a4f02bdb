"""Catches stars. It chases the lowest one until the player takes over."""

from dataclasses import dataclass

import rules
from orrery.components import Star, Transform

from orrery import Quat, Script, Vec3, input, math, world


@dataclass
class State:
    speed: float = 3.0
    steered: bool = False


class Basket(Script):
    state = State()

    def fixed_update(self, dt: float) -> None:
        transform = self.entity[Transform]
        position = transform.position
        goal = self.catch_stars(position)
        push = input.vector("move").x
        self.state.steered = self.state.steered or push != 0
        if not self.state.steered:
            push = math.clamp((goal - position.x) * 4, -1, 1)
        transform.position = Vec3(rules.inside(position.x + push * self.state.speed * dt), 0, 0)
        transform.rotation = transform.rotation.lerp(Quat.euler(0, 0, push * -0.3), 0.2)

    def catch_stars(self, position: Vec3) -> float:
        """Gives the x of the lowest star that is still to catch."""
        goal, lowest = position.x, rules.TOP
        sky = self.entity.parent
        for star in sky.children if sky else []:
            if Star not in star:
                continue
            at = star[Transform].position
            if (at - position).length() < rules.REACH:
                world.send("caught", star[Star].board)
                star.despawn()
            elif at.y < -0.5:
                star.despawn()
            elif 0 < at.y < lowest:
                goal, lowest = at.x, at.y
        return goal
