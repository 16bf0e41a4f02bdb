"""The ground, and what grows on it."""

import math

from .materials import GRASS, LEAVES, PAVING, STONE
from .mesh import Mesh
from .vectors import ORIGIN, Vec, add, around, linear, mix, rotate, times

SHADE, LEAF = linear(0x2F5C2C), linear(0x8DB548)
PETALS = [linear(code) for code in (0xF2668B, 0xFFD24D, 0xFFF4E6, 0xA684F0, 0xFF8A4C)]


def flower(mesh: Mesh, at: Vec, size: float, color: Vec) -> None:
    turn = (mesh.random.uniform(0, 6), mesh.random.uniform(0, 0.7), 0)
    mesh.lathe(LEAVES, at, [(0, -size * 0.7), (size, 0), (0, size * 0.5)], 4, turn, color)


def ivy(mesh: Mesh, top: Vec) -> None:
    """Leaves and wisteria that hang from `top`, facing +Z."""
    uniform = mesh.random.uniform
    mesh.clump(LEAVES, add(top, (0, 0, -0.3)), (1.4, 0.35, 0.6), SHADE, LEAF)
    for _ in range(130):
        drop = uniform(0, 1) ** 2
        at = add(top, (uniform(-1.4, 1.4) * (1 - drop * 0.7), -drop * 2.2, uniform(0, 0.12)))
        turn = (uniform(-0.5, 0.5), uniform(-0.7, 0), uniform(-0.6, 0.6))
        outline = ((0, -0.2, 0), (0.14, 0.08, 0), (-0.14, 0.08, 0))
        color = mix(SHADE, LEAF, uniform(0, 0.8))
        mesh.face(LEAVES, [add(at, rotate(point, turn)) for point in outline], color)
    for _ in range(10):
        at = add(top, (uniform(-1.3, 1.3), uniform(-0.7, -0.1), 0.22))
        mesh.lathe(LEAVES, at, [(0, -0.5), (0.11, 0), (0, 0.1)], 4, color=PETALS[3])


def ground() -> Mesh:
    """Paving, with four lawns round a circle."""
    mesh = Mesh()
    mesh.face(PAVING, [(-14, 0, 14), (14, 0, 14), (14, 0, -14), (-14, 0, -14)])
    path, circle, edge = 1.9, 4.8, 11
    start = math.asin(path / circle)
    arc = [around(start + (math.pi / 2 - 2 * start) * i / 8, circle, 0.01) for i in range(9)]
    lawn = [(edge, 0.01, -edge), (path, 0.01, -edge), *reversed(arc), (edge, 0.01, -path)]
    for quarter in range(4):
        points = [rotate(point, (quarter * math.pi / 2, 0, 0)) for point in lawn]
        mesh.face(GRASS, points)
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            yaw = math.atan2(a[2] - b[2], b[0] - a[0])
            size = (math.dist(a, b) + 0.05, mesh.random.uniform(0.04, 0.06), 0.18)
            mesh.box(STONE, mix(a, b, 0.5), size, (yaw, 0, 0))
    mesh.lathe(STONE, (0, 0.008, 0), [(3.5, 0), (3.2, 0)], 40, color=linear(0xD08A66))
    for _ in range(420):
        x, z = (mesh.random.uniform(-10.7, 10.7) for _ in range(2))
        if min(abs(x), abs(z)) > path + 0.2 and math.hypot(x, z) > circle + 0.2:
            flower(mesh, (x, 0.06, z), 0.05, mesh.random.choice(PETALS[1:3]))
    return mesh


def hills() -> Mesh:
    mesh = Mesh()
    mesh.lathe(LEAVES, (0, -0.1, 0), [(150, 0), (14, 0)], 12, color=SHADE)
    for i in range(14):
        radii = (42, mesh.random.uniform(15, 27), 42)
        mesh.clump(LEAVES, around(math.tau * i / 14, 130), radii, SHADE, linear(0x7C9C68))
    return mesh


def bush(mesh: Mesh, at: Vec, radius: float, color: Vec) -> None:
    mesh.clump(LEAVES, at, (radius, radius * 0.8, radius), SHADE, LEAF)
    for _ in range(14):
        slope = mesh.random.uniform(0.2, 1.5)
        out = around(mesh.random.uniform(0, math.tau), math.cos(slope), math.sin(slope) * 0.8)
        flower(mesh, add(at, times(out, radius * 1.05)), 0.085, color)


def flower_bed() -> Mesh:
    """6 m long, with a clipped hedge along its back."""
    mesh = Mesh()
    mesh.box(STONE, (0, 0.18, 0), (6, 0.36, 1.4))
    mesh.box(LEAVES, (0, 0.2, 0), (5.8, 0.36, 1.2), color=linear(0x4A3626))
    for i in range(5):
        mesh.clump(LEAVES, (i * 1.1 - 2.2, 0.8, -0.35), (0.85, 0.7, 0.4), SHADE, times(LEAF, 0.6))
    for i in range(7):
        bush(mesh, (i * 0.8 - 2.4, 0.5, 0.22), mesh.random.uniform(0.38, 0.5), PETALS[i % 5])
    return mesh


def planter() -> Mesh:
    """The square bed in which the orrery stands."""
    mesh = Mesh()
    mesh.box(STONE, (0, 0.2, 0), (3.1, 0.4, 3.1), color=(0.85, 0.85, 0.85))
    mesh.box(LEAVES, (0, 0.22, 0), (2.8, 0.4, 2.8), color=SHADE)
    for quarter in range(4):
        turn = (quarter * math.pi / 2, 0, 0)
        mesh.box(STONE, rotate((0.1, 0.45, 1.5), turn), (3, 0.1, 0.2), turn)
        for i in range(3):
            bush(mesh, rotate((i * 0.7 - 0.35, 0.52, 1.05), turn), 0.36, PETALS[i * 2])
    return mesh


def tree(dark: Vec, light: Vec) -> Mesh:
    mesh = Mesh()
    bark = linear(0x74543C)
    mesh.lathe(LEAVES, ORIGIN, [(0.34, 0), (0.2, 0.5), (0.15, 3.8)], 6, color=bark)
    mesh.clump(LEAVES, (0, 5, 0), (1.5, 1.25, 1.5), dark, light)
    for i in range(6):
        angle, size = math.tau * i / 6, mesh.random.uniform(0.85, 1.2)
        at = around(angle, 1.35, mesh.random.uniform(3.8, 4.6))
        mesh.clump(LEAVES, at, (size, size * 0.8, size), dark, light)
        mesh.lathe(LEAVES, (0, 2.5, 0), [(0.1, 0), (0.05, 1.9)], 4, (angle, 0, -0.7), bark)
    return mesh


def cypress() -> Mesh:
    mesh = Mesh()
    for height, radius in ((2.4, 1.1), (4.4, 0.95), (6.2, 0.55)):
        mesh.clump(LEAVES, (0, height, 0), (radius, 2.4, radius), SHADE, linear(0x548040))
    return mesh


def models() -> dict[str, Mesh]:
    return {make.__name__: make() for make in (ground, hills, flower_bed, planter, cypress)} | {
        "oak": tree(SHADE, linear(0xA3C24E)),
        "cherry": tree(linear(0xD9708F), linear(0xFFD0D8)),
    }
