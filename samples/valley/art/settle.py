"""Fills the valley's cells with hamlets, landmarks and herds, through a session of the engine:

python -m samples.valley.art.settle build/release/bin/orrery
"""

import json
import math
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from .buildings import prefabs, rounded
from .figures.rig import quaternion
from .relief import SIZE

PROJECT = Path(__file__).resolve().parents[1]
PLANTS = ("Spruces", "Broadleaves", "Boulders", "Grass", "Daisies", "Buttercups", "Lupins")
# What the player sees first.
START = (160.0, 555.0)
CAMP, FIRST_HERD, FIRST_HAMLET = (156.5, 549.0), (170.0, 537.0), (215.0, 330.0)


class Settler:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.chance = random.Random(12)
        self.roots: list[str] = []
        self.sites = [CAMP, FIRST_HERD, FIRST_HAMLET]

    def call(self, method: str, **params: object) -> dict[str, Any]:
        assert self.process.stdin
        assert self.process.stdout
        print(json.dumps({"method": method, "params": params}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if not reply["ok"]:
            sys.exit(f"{method}: {reply['error']}")
        return dict(reply["result"])

    def ground(self, x: float, z: float) -> dict[str, Any]:
        return self.call("terrain.sample", at=[x, z])

    def place(self, prefab: str, x: float, z: float, yaw: float, **more: object) -> None:
        position = rounded((x, self.ground(x, z)["height"], z))
        transform = {"position": position, "rotation": rounded(quaternion((0, yaw, 0)))}
        components = {"Transform": transform, **more}
        made = self.call("entity.spawn", prefab=f"prefabs/{prefab}.prefab", components=components)
        self.roots.append(made["entity"])

    def clear(self, x: float, z: float, radius: float, plants: tuple[str, ...]) -> None:
        for plant in plants:
            brush = {"mode": "clear", "at": [x, z], "radius": radius, "hardness": 0.8}
            self.call("foliage.paint", entity=plant, strength=1, **brush)

    def open_sites(self) -> Iterator[tuple[float, float]]:
        """Level, dry meadow, and well apart."""
        with Image.open(PROJECT / "assets/conifers.jpg") as file:
            forest = file.convert("L")
        while True:
            x, z = self.chance.uniform(-650, 650), self.chance.uniform(-900, 1750)
            around = [(x + dx, z + dz) for dx in (-24, 0, 24) for dz in (-24, 0, 24)]
            pixel = (int((x / SIZE + 0.5) * forest.width), int((z / SIZE + 0.5) * forest.height))
            if (
                forest.tobytes()[pixel[1] * forest.width + pixel[0]] < 90
                and all(math.dist((x, z), site) > 85 for site in self.sites)
                and all(
                    it["height"] > 21.5 and it["slope"] < 0.2
                    for it in (self.ground(*at) for at in around)
                )
            ):
                self.sites.append((x, z))
                yield x, z

    def hamlet(self, x: float, z: float) -> None:
        self.clear(x, z, 34, PLANTS[:3])
        self.clear(x, z, 3, PLANTS[3:])
        self.place("campfire", x, z, 0)
        count = self.chance.randint(3, 6)
        for index in range(count):
            yaw = math.tau * (index + self.chance.random() * 0.3) / count
            reach = self.chance.uniform(13, 20)
            at = (x - reach * math.sin(yaw), z - reach * math.cos(yaw))
            self.place("cabin", *at, yaw)

    def landmark(self, prefab: str, x: float, z: float) -> None:
        self.clear(x, z, 16, PLANTS[:3])
        self.place(prefab, x, z, self.chance.random() * math.tau)

    def herd(self, x: float, z: float) -> None:
        home = {"$vec3": rounded((x, self.ground(x, z)["height"], z))}
        for index in range(self.chance.randint(9, 14)):
            angle, reach = 2.4 * index, 3 * math.sqrt(index + 0.5)
            heading = round(self.chance.uniform(-2.6, -0.4), 2)
            self.place(
                "hind" if index % 5 else "stag",
                x + reach * math.sin(angle),
                z + reach * math.cos(angle),
                heading,
                Script={"state": {"home": home, "heading": heading, "goal": heading}},
                Animator={"start": round(self.chance.random() * 3, 2)},
            )

    def settle(self) -> None:
        for plant in PLANTS:
            self.call("entity.set", entity=plant, components={"Foliage": {"painted": []}})
        start = {"position": rounded((START[0], self.ground(*START)["height"], START[1]))}
        self.call("entity.set", entity="Player", components={"Transform": start})
        self.clear(*CAMP, 3, PLANTS[2:])
        self.place("campfire", *CAMP, 0.5)
        self.herd(*FIRST_HERD)
        self.hamlet(*FIRST_HAMLET)
        kinds = ["herd", "hamlet", "herd", "lookout", "herd", "hamlet", "stones"] * 4
        for kind, site in zip(kinds, self.open_sites(), strict=False):
            if kind in ("herd", "hamlet"):
                getattr(self, kind)(*site)
            else:
                self.landmark(kind, *site)
        self.call("cells.split", path="world/valley.cells", size=128, entities=self.roots)
        self.call("cells.bake", detail=0.5, triangles=1200)
        self.call("scene.save")


def main() -> None:
    (PROJECT / "prefabs").mkdir(exist_ok=True)
    for name, entities in prefabs().items():
        lines = ",\n  ".join(json.dumps(entity) for entity in entities)
        text = f'{{"kind": "prefab", "version": 1, "entities": [\n  {lines}]}}\n'
        (PROJECT / f"prefabs/{name}.prefab").write_text(text)
    shutil.rmtree(PROJECT / "world", ignore_errors=True)
    (PROJECT / "world").mkdir()
    (PROJECT / "world/valley.cells").write_text('{"kind": "cells", "version": 1}\n')
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.argv[1], "batch", PROJECT], stdin=pipe, stdout=pipe, text=True
    ) as it:
        Settler(it).settle()


if __name__ == "__main__":
    main()
