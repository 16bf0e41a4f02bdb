"""Stone, brick, iron and wood."""

import math

from .garden import ivy
from .materials import ASHLAR, BRASS, BRICK, COPPER, FLAME, IRON, PAINT, STONE, WOOD
from .mesh import Mesh
from .vectors import ORIGIN, WHITE, Vec, add, around, times

DOME = [(math.cos(i * math.pi / 12), math.sin(i * math.pi / 12)) for i in range(7)]


def voussoirs(mesh: Mesh, at: Vec, radius: float, depth: float) -> None:
    """The stones of a round arch in the XY plane."""
    for i in range(9):
        angle = math.pi * (i + 0.5) / 9
        center = add(at, (radius * math.cos(angle), radius * math.sin(angle), 0))
        size = (0.5 if i == 4 else 0.32, radius * 0.37, depth + (0.06 if i % 2 == 0 else 0))
        mesh.box(STONE, center, size, (0, 0, angle), times(WHITE, 1 - i % 2 * 0.15))


def column(mesh: Mesh, at: Vec, height: float) -> None:
    foot = [(0.27, 0), (0.27, 0.15), (0.18, 0.26)]
    mesh.lathe(STONE, at, [*foot, (0.15, height - 0.3), (0.26, height - 0.12)], 8)
    mesh.box(STONE, add(at, (0, height - 0.06, 0)), (0.56, 0.12, 0.56))


def wall() -> Mesh:
    """One side of the courtyard, 28 m long. Its inner face is at z = 0, and looks along +Z."""
    mesh = Mesh()
    mesh.box(BRICK, (0, 1.8, -0.3), (28.6, 3.6, 0.6))
    mesh.box(STONE, (0, 0.25, -0.2), (28.6, 0.5, 0.6))
    mesh.box(STONE, (0, 3.7, -0.25), (29, 0.2, 0.9))
    for x in range(-12, 13, 4):
        voussoirs(mesh, (x, 1.7, 0), 1.3, 0.24)
        for side in (-1.3, 1.3):
            mesh.box(ASHLAR, (x + side, 0.85, 0), (0.32, 1.7, 0.26))
        mesh.box(ASHLAR, (x + 2, 2, -0.2), (0.6, 4, 1))
        mesh.box(STONE, (x + 2, 4.06, -0.2), (0.8, 0.14, 1.15))
        mesh.ball(STONE, (x + 2, 4.36, -0.2), (0.25, 0.25, 0.25), 8)
    for along in (-11.5, -4.5, 3.6, 8.5):
        ivy(mesh, (along, 3.85, 0.24))
    return mesh


def arch() -> Mesh:
    """A gateway 3 m wide."""
    mesh = Mesh()
    for side in (-1.75, 1.75):
        column(mesh, (side, 0, 0), 2.5)
    voussoirs(mesh, (0, 2.5, 0), 1.75, 0.42)
    return mesh


def bars(mesh: Mesh, length: float, color: Vec) -> Mesh:
    count = round(length / 0.3)
    for i in range(count):
        spear = [(0.022, 0), (0.022, 2.05)]
        at = ((i + 0.5) * length / count - length / 2, 0, 0)
        mesh.lathe(PAINT, at, spear, 4, color=color)
        mesh.lathe(BRASS, at, [(0, 2.02), (0.055, 2.1), (0, 2.28)], 4)
    for height in (0.2, 1.85):
        mesh.box(PAINT, (0, height, 0), (length, 0.06, 0.06), color=color)
    return mesh


def gate() -> Mesh:
    mesh = bars(Mesh(), 3.2, COPPER.color)
    mesh.ring(BRASS, (0, 1.05, 0), 0.72, 0.05, (0, math.pi / 2, 0))
    return mesh


def terrace() -> Mesh:
    """A platform 7 m square and 1.5 m high, with steps towards +Z and a domed pavilion."""
    mesh = Mesh()
    mesh.box(ASHLAR, (0, 0.68, 0), (6.9, 1.36, 6.9))
    mesh.box(STONE, (0, 1.43, 0), (7, 0.14, 7))
    for step in range(1, 6):
        height = 1.5 - step * 0.25
        mesh.box(ASHLAR, (1, height / 2, 3.25 + step * 0.5), (3, height, 0.5))
    for i in range(6):
        column(mesh, around(math.tau * i / 6, 2.1, 1.5), 3.2)
    mesh.lathe(STONE, (0, 4.7, 0), [(0, 0), (2.35, 0), (2.35, 0.3), (2.55, 0.45), (0, 0.45)], 18)
    mesh.lathe(COPPER, (0, 5.15, 0), DOME, 18, scale=(2.25, 1.7, 2.25), smooth=True)
    mesh.lathe(BRASS, (0, 6.8, 0), [(0.25, 0), (0.06, 0.2), (0.18, 0.4), (0, 1)], 8)
    return mesh


def tower() -> Mesh:
    mesh = Mesh()
    mesh.box(ASHLAR, (0, 4.5, 0), (4, 9, 4))
    mesh.box(STONE, (0, 9, 0), (4.6, 0.35, 4.6))
    mesh.lathe(COPPER, (0, 9.15, 0), DOME, 16, scale=(2, 2, 2), smooth=True)
    mesh.lathe(BRASS, (0, 10, 0), [(0.2, 0), (0.32, 3), (0, 3)], 10, (0, 0, 0.95))
    for x in (-0.8, 0.8):
        mesh.box(FLAME, (x, 7.2, 2), (0.5, 1.3, 0.06))
        mesh.box(STONE, (x, 7.2, 1.98), (0.8, 1.6, 0.06))
    return mesh


def pedestal() -> Mesh:
    mesh = Mesh()
    mesh.box(STONE, (0, 0.12, 0), (1.6, 0.24, 1.6))
    mesh.box(ASHLAR, (0, 1, 0), (1.4, 1.6, 1.4))
    mesh.box(STONE, (0, 1.9, 0), (1.6, 0.2, 1.6))
    mesh.ring(BRASS, (0, 1.1, 0.7), 0.3, 0.04, (0, math.pi / 2, 0))
    return mesh


def lantern() -> Mesh:
    mesh = Mesh()
    post = [(0.16, 0), (0.13, 0.25), (0.05, 0.4), (0.035, 1.8), (0.13, 1.92), (0, 1.92)]
    mesh.lathe(IRON, ORIGIN, post, 6)
    mesh.lathe(FLAME, ORIGIN, [(0.11, 1.92), (0.18, 2.26)], 6)
    mesh.lathe(IRON, ORIGIN, [(0, 2.26), (0.25, 2.26), (0.05, 2.44), (0, 2.6)], 6)
    return mesh


def crate() -> Mesh:
    mesh = Mesh()
    mesh.box(WOOD, ORIGIN, (0.92, 0.92, 0.92))
    frame = (0.62, 0.52, 0.45)
    for a in (-0.44, 0.44):
        for b in (-0.44, 0.44):
            mesh.box(WOOD, (a, 0, b), (0.12, 1, 0.12), color=frame)
            mesh.box(WOOD, (0, a, b), (0.76, 0.12, 0.12), color=frame)
            mesh.box(WOOD, (a, b, 0), (0.12, 0.12, 0.76), color=frame)
    for yaw in (0, math.pi / 2):
        mesh.box(WOOD, ORIGIN, (1.1, 0.11, 0.98), (yaw, 0, math.pi / 4), frame)
    return mesh


def plate() -> Mesh:
    mesh = Mesh()
    mesh.box(BRASS, ORIGIN, (1.9, 0.05, 1.9))
    mesh.box(COPPER, ORIGIN, (1.6, 0.06, 1.6))
    mesh.ring(BRASS, (0, 0.02, 0), 0.55, 0.04)
    return mesh


def models() -> dict[str, Mesh]:
    makers = (wall, arch, gate, terrace, tower, pedestal, lantern, crate, plate)
    return {make.__name__: make() for make in makers} | {"railing": bars(Mesh(), 5, IRON.color)}
