"""Points, directions and colours, all as triples."""

import math

type Vec = tuple[float, float, float]

ORIGIN: Vec = (0, 0, 0)
WHITE: Vec = (1, 1, 1)


def add(a: Vec, b: Vec) -> Vec:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def subtract(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def times(a: Vec, factor: float) -> Vec:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def stretch(a: Vec, b: Vec) -> Vec:
    return (a[0] * b[0], a[1] * b[1], a[2] * b[2])


def mix(a: Vec, b: Vec, share: float) -> Vec:
    return add(a, times(subtract(b, a), min(max(share, 0), 1)))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    return times(a, 1 / (math.hypot(*a) or 1))


def around(angle: float, radius: float, height: float = 0) -> Vec:
    """A point on a level circle, anticlockwise from +X as seen from above."""
    return (radius * math.cos(angle), height, -radius * math.sin(angle))


def rotate(point: Vec, turn: Vec) -> Vec:
    """`turn` is yaw, pitch and roll. Roll is applied first."""
    x, y, z = point
    (cy, sy), (cp, sp), (cr, sr) = ((math.cos(angle), math.sin(angle)) for angle in turn)
    x, y = x * cr - y * sr, x * sr + y * cr
    y, z = y * cp - z * sp, y * sp + z * cp
    return (x * cy + z * sy, y, z * cy - x * sy)


def srgb(code: int) -> Vec:
    """0xRRGGBB, as a paint program shows it."""
    return times((code >> 16, code >> 8 & 255, code & 255), 1 / 255)


def linear(code: int) -> Vec:
    """0xRRGGBB in linear light, which glTF uses for all but textures."""
    red, green, blue = srgb(code)
    return (red**2.2, green**2.2, blue**2.2)
