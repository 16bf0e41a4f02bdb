"""Records the input of the scenarios that win the samples, by having a bot play each.

A win that is played blind lasts only while the simulation stays the same to the bit. After a change
that moves the hashes, run `./dev exec python -m tests.samples.record_wins`.
"""

import heapq
import itertools
import json
import math
import re
import tempfile
from pathlib import Path

from tests.samples import test_courtyard
from tests.support.programs import ROOT, Batch, copy_sample

TICKS_TO_SPARE = 30


class Recording:
    """Stands in for a Batch, and keeps each change of input."""

    def __init__(self, batch):
        self.batch = batch
        self.tick = 0
        self.values = {}
        self.input = []

    def __call__(self, method, **params):
        if method == "input.set":
            action, value = params["action"], params["value"]
            if isinstance(value, list):
                params["value"] = value = [round(part * 8) / 8 + 0.0 for part in value]
            if self.values.get(action, 0) != value:
                self.input.append({"at": self.tick, "action": action, "value": value})
            self.values[action] = value
        result = self.batch(method, **params)
        self.tick = result["tick"] if method == "sim.step" else self.tick
        return result


def win_courtyard(batch):
    batch("sim.step", ticks=5)
    test_courtyard.collect_all(test_courtyard.Bot(batch))


def fold(x, half_width=9.72):
    """Where a ball that would reach x ends up, between two walls."""
    x = (x + half_width) % (4 * half_width)
    return min(x, 4 * half_width - x) - half_width


def win_breakout(batch):
    """With the keys alone: meets the ball off centre, to send it at the lowest brick."""

    def get(name):
        return batch("entity.get", entity=name)["components"]

    batch("input.set", action="serve", value=1)
    batch("sim.step", ticks=1)
    batch("input.set", action="serve", value=0)
    while (phase := get("Game")["Script"]["state"]["phase"]) != "won":
        assert phase == "play", f"the bot missed the ball at tick {batch.tick}"
        assert batch.tick < 30_000, "the bot cannot reach the last bricks"
        ball, goal = get("Ball"), 0
        (x, y, _), (dx, dy, _) = ball["Transform"]["position"], ball["RigidBody"]["velocity"]
        if dy < 0:
            found = batch(
                "entity.query", **{"with": ["Script", "Collider"]}, without=["RigidBody"], limit=99
            )
            bricks = [brick["world_position"] for brick in found["entities"]] or [[0, 9, 0]]
            landing = fold(x + dx * (1 - y) / dy)
            target = min(bricks, key=lambda brick: (brick[1], abs(brick[0] - landing)))
            offset = math.atan2(target[0] - landing, target[1] - 1) / 1.05 * 1.5
            goal = max(-8.5, min(8.5, landing - max(-1.2, min(1.2, offset))))
        gap = goal - get("Paddle")["Transform"]["position"][0]
        batch("input.set", action="move", value=(gap > 0.2) - (gap < -0.2))
        batch("sim.step", ticks=1)


def win_platformer(batch):
    """Searches, by forks, for a way to each door on which the hero is never hurt."""
    moves = [{"right": right, "jump": jump, "left": 0} for right in (1, 0) for jump in (0, 1)]
    look = """local level, hero = world.find('Level').Script.state, world.find('Hero')
        local at, body = hero.world_position, hero.Character2D
        return {at.x, at.y, body.velocity.y, body.move, level.hearts, level.coins, level.phase}"""

    def play(call, move, **world):
        for action, value in move.items():
            call("input.set", action=action, value=value, **world)
        call("sim.step", ticks=8, **world)

    def search(call):
        call("world.fork", name="0")
        frontier, seen, count = [(0, "0", [])], set(), itertools.count(1)
        while True:
            _, parent, path = heapq.heappop(frontier)
            for move in moves:
                name = str(next(count))
                call("world.fork", world=parent, name=name)
                play(call, move, world=name)
                x, y, rise, run, hearts, coins, phase = call("script.eval", world=name, code=look)[
                    "value"
                ]
                if phase in ("leaving", "won") and hearts == 3:
                    for other in ("0", *(entry[1] for entry in frontier), name):
                        call.reply("world.drop", name=other)
                    call.reply("world.drop", name=parent)
                    return [*path, move]
                # Waiting, as for a lift, makes a new state only now and then.
                key = (round(x * 2), round(y * 2), round(rise / 4), run > 3, move["jump"])
                key += (len(path) // 4 if rise == 0 else len(path) // 12,)
                if hearts < 3 or y < 1.5 or key in seen:
                    call("world.drop", name=name)
                else:
                    seen.add(key)
                    heapq.heappush(frontier, (len(path) * 0.3 - x - coins / 2, name, [*path, move]))
            call("world.drop", name=parent)

    batch("sim.step", ticks=10)
    batch("ui.click", widget="New game")
    for wait in (30, 80):
        batch("sim.step", ticks=wait)
        for move in search(batch.batch):
            play(batch, move)
        play(batch, moves[2])


def record(sample, play):
    """Replaces the input and the length of tests/win.json, and leaves its assertions."""
    with tempfile.TemporaryDirectory() as folder, Batch(copy_sample(sample, Path(folder))) as batch:
        recording = Recording(batch)
        play(recording)
    path = ROOT / "samples" / sample / "tests/win.json"
    lines = ",\n".join("    " + json.dumps(entry) for entry in recording.input)
    text = path.read_text().partition('  "input": [')[0] + f'  "input": [\n{lines}\n  ]\n}}\n'
    text = re.sub(r'"ticks": \d+', f'"ticks": {recording.tick + TICKS_TO_SPARE}', text, count=1)
    path.write_text(text)
    return text


def main():
    record("courtyard", win_courtyard)
    record("platformer", win_platformer)
    text = record("breakout", win_breakout)
    build = ROOT / "samples/breakout/build.jsonl"
    requests = [json.loads(line) for line in build.read_text().splitlines()]
    for request in requests:
        if request["params"].get("path") == "tests/win.json":
            request["params"]["text"] = text
    build.write_text("".join(json.dumps(request) + "\n" for request in requests))


if __name__ == "__main__":
    main()
