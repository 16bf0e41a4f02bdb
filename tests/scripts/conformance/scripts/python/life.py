"""Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added."""

from dataclasses import dataclass

from orrery.components import Transform
from orrery.events import Message, TriggerEntered

from orrery import NO_ENTITY, Entity, Script, Vec2, Vec3, draw, world


@dataclass
class State:
    trace: str = ""
    next: Entity = NO_ENTITY
    cheat: bool = False


class Life(Script):
    state = State()

    def note(self, word):
        self.state.trace += f"{word}@{world.tick()} "

    def on_create(self):
        self.note("create")
        self.after(0.05, self.ring_bell, "ding")

    def ring_bell(self, word):
        self.note(word)

    def on_events(self, events):
        for event in events:
            match event:
                case Message(name="ball", data=number):
                    self.note(f"ball{number}")
                    if self.state.next.alive:
                        world.send("ball", number + 1, self.state.next)
                case TriggerEntered(other=other):
                    self.note(other.name)

    def on_destroy(self):
        world.spawn(name=f"Grave of {self.entity.name}")

    def update(self):
        draw.text("alive", Vec2(0.5, 0.5))
        if self.state.cheat:
            self.entity[Transform].position = Vec3(1, 1, 1)
