"""Drops stars, moves them all as one system, and keeps the score."""

from dataclasses import dataclass

import rules
from orrery.components import MeshRenderer, Star, Text, Transform
from orrery.events import Message

from orrery import (
    NO_ENTITY,
    Color,
    Columns,
    Entity,
    Event,
    Query,
    Script,
    Vec3,
    math,
    random,
    world,
)

WHITE = Color(1, 1, 1)


@dataclass
class State:
    board: int = 0
    title: str = ""
    tint: Color = WHITE
    label: Entity = NO_ENTITY
    score: int = 0


class Sky(Script):
    state = State()
    query = Query(write=[Transform.position], read=[Star.speed, Star.board])

    def on_create(self) -> None:
        self.show_score()
        self.after(0.1, self.drop_star)

    def drop_star(self) -> None:
        stream = f"board {self.state.board}"
        x = (random.number(stream) * 2 - 1) * rules.HALF_WIDTH
        speed = 2 + random.number(stream) * 1.5
        world.spawn(
            parent=self.entity,
            components=[
                Transform(position=Vec3(x, rules.TOP, 0), scale=Vec3(0.35, 0.35, 0.35)),
                MeshRenderer(mesh="builtin:sphere", color=self.state.tint),
                Star(speed=speed, board=self.state.board),
            ],
        )
        self.after(0.5, self.drop_star)

    def system(self, dt: float, columns: Columns) -> None:
        position = columns[Transform.position]
        speed, board = columns[Star.speed], columns[Star.board]
        for i in range(columns.count):
            if board[i] == self.state.board:
                x, y = 3 * i, 3 * i + 1
                position[x] = rules.inside(position[x] + math.sin(position[y] * 2) * dt)
                position[y] -= speed[i] * dt

    def on_events(self, events: list[Event]) -> None:
        for event in events:
            match event:
                case Message(name="caught", data=self.state.board):
                    self.state.score += 1
                    self.show_score()

    def show_score(self) -> None:
        self.state.label[Text].text = f"{self.state.title}\n{self.state.score}"
