"""The orrery, its planets, and the wind-up gardener."""

import math

from .materials import BRASS, FLAME, HALO, PAINT, STONE, Material
from .mesh import Mesh
from .textures import banded
from .vectors import ORIGIN, WHITE, Vec, add, around, linear, times

CREAM, TEAL, RED, NIGHT = map(linear, (0xFFF1DA, 0x2AA5A8, 0xE5483A, 0x1B2636))
UPRIGHT = (0, math.pi / 2, 0)

# The radius of each planet, and its pattern.
PLANETS = {
    "venus": (0.26, banded(0xF5509A, 0xFFC4D8, 2, 7)),
    "earth": (0.28, banded(0x2F8CFF, 0x7FE68A, 6, 6)),
    "mars": (0.25, banded(0xD8402A, 0xFFB070, 5, 7)),
    "saturn": (0.28, banded(0xF0A238, 0xFFE9B0, 1, 14)),
    "neptune": (0.3, banded(0x6A5CFF, 0x7FDFFF, 2, 9)),
}


def gear(mesh: Mesh, at: Vec, radius: float) -> None:
    mesh.lathe(BRASS, at, [(0, -0.04), (radius, -0.04), (radius, 0.04), (0, 0.04)], 16)
    teeth = round(radius * 24)
    for i in range(teeth):
        angle = math.tau * i / teeth
        mesh.box(BRASS, add(at, around(angle, radius + 0.03)), (0.14, 0.07, 0.11), (angle, 0, 0))


def orrery() -> Mesh:
    mesh = Mesh()
    mesh.lathe(STONE, ORIGIN, [(0.75, 0.4), (0.55, 0.8), (0.5, 1.1), (0.72, 1.25), (0, 1.25)], 16)
    stem = [(0.42, 1.25), (0.14, 1.5), (0.26, 1.75), (0.1, 1.95), (0.09, 2.6), (0.22, 2.8)]
    mesh.lathe(BRASS, ORIGIN, stem)
    gear(mesh, (0, 1.34, 0), 0.8)
    gear(mesh, (0, 1.58, 0), 0.48)
    mesh.ball(FLAME, (0, 3.3, 0), (0.52, 0.52, 0.52), 20)
    for turn in ((0.5, math.pi / 2, 0), (-0.9, math.pi / 2, 0), (0, 0.3, 0.35)):
        mesh.ring(BRASS, (0, 3.3, 0), 0.74, 0.035, turn, sides=32)
    mesh.lathe(BRASS, (0, 4.02, 0), [(0.03, 0), (0.09, 0.1), (0, 0.45)], 8)
    return mesh


def arm(number: int) -> Mesh:
    """Reaches along +X, to a cup under a planet that is 3.3 m above the ground."""
    mesh = Mesh()
    reach, height = 0.65 + 0.6 * number, 2.65 - 0.13 * number
    mesh.lathe(BRASS, (0, height, 0), [(0, -0.05), (0.2, -0.05), (0.2, 0.05), (0, 0.05)])
    mesh.box(BRASS, (reach / 2, height, 0), (reach, 0.06, 0.06))
    mesh.ring(BRASS, (0, height, 0), reach, 0.022, sides=48)
    mesh.ball(BRASS, (reach, height, 0), (0.09, 0.09, 0.09), 8)
    mesh.lathe(BRASS, (reach, 0, 0), [(0.03, height), (0.03, 2.94), (0.17, 3.06), (0, 3.02)], 10)
    return mesh


def planet(name: str) -> Mesh:
    mesh = Mesh()
    radius, pattern = PLANETS[name]
    surface = Material(
        name, (0.3, 0.3, 0.3), 0.5, glow=(0.7, 0.7, 0.7), pattern=pattern, pixels=64, seamless=True
    )
    mesh.ball(surface, ORIGIN, (radius, radius, radius), 18)
    for size in (1.2, 1.45):
        mesh.ball(HALO, ORIGIN, times(WHITE, radius * size), 18)
    if name == "saturn":
        rings = [(0.36, 0), (0.43, -0.012), (0.5, 0), (0.43, 0.012), (0.36, 0)]
        mesh.lathe(surface, ORIGIN, rings, 24, (0, 0, 0.45))
    return mesh


def gardener() -> Mesh:
    """Faces -Z, and is 1.2 m tall. The feet and the key are models of their own."""
    mesh = Mesh()
    mesh.ball(PAINT, (0, 0.42, 0), (0.27, 0.3, 0.25), 16, TEAL)
    mesh.ball(PAINT, (0, 0.9, 0), (0.32, 0.26, 0.28), 24, CREAM)
    mesh.ball(PAINT, (0, 0.89, -0.17), (0.23, 0.15, 0.135), 24, NIGHT)
    mesh.ring(PAINT, (0, 0.67, 0), 0.17, 0.075, color=RED, sides=14)
    mesh.box(PAINT, (0.15, 0.58, 0.22), (0.1, 0.22, 0.03), (0.5, -0.5, 0.3), RED)
    for side in (-1, 1):
        mesh.ball(FLAME, (side * 0.09, 0.9, -0.29), (0.035, 0.055, 0.025), 8)
        mesh.ball(BRASS, (side * 0.31, 0.89, 0), (0.05, 0.09, 0.09), 8)
        mesh.ball(PAINT, (side * 0.31, 0.43, 0), (0.07, 0.15, 0.08), 8, CREAM)
    mesh.lathe(BRASS, (0, 1.14, 0), [(0.07, 0), (0.012, 0.05), (0.012, 0.2)], 6)
    mesh.ball(FLAME, (0, 1.36, 0), (0.05, 0.05, 0.05), 8)
    return mesh


def foot() -> Mesh:
    mesh = Mesh()
    mesh.ball(PAINT, (0, 0.07, -0.03), (0.1, 0.08, 0.15), 10, RED)
    return mesh


def key() -> Mesh:
    mesh = Mesh()
    mesh.lathe(BRASS, ORIGIN, [(0.025, 0), (0.025, 0.18), (0, 0.18)], 6, UPRIGHT)
    for side in (-0.09, 0.09):
        mesh.ring(BRASS, (side, 0, 0.17), 0.07, 0.028, UPRIGHT, sides=12)
    return mesh


def models() -> dict[str, Mesh]:
    return (
        {make.__name__: make() for make in (orrery, gardener, foot, key)}
        | {f"arm_{number}": arm(number) for number in range(1, 6)}
        | {name: planet(name) for name in PLANETS}
    )
