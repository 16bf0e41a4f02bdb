"""The ground's tiling textures, and the sky."""

import math
from collections.abc import Iterator

from .grids import Rgb, fractal, jpeg, mix, noise, sample, step, times

TILE = 256
TO_SUN = (-0.8, 0.47, 0.373)


def turf() -> Iterator[Rgb]:
    for wide, fine in zip(fractal(TILE, 5, 4, 21, 0.7), fractal(TILE, 48, 2, 22, 0.7), strict=True):
        yield times(mix((0.5, 0.62, 0.5), (0.72, 0.66, 0.5), step(-0.6, 0.6, wide)), 1 + 0.4 * fine)


def gravel() -> Iterator[Rgb]:
    for wide, stones in zip(fractal(TILE, 4, 3, 23), noise(TILE, 70, 70, 24), strict=True):
        color = mix((0.6, 0.56, 0.5), (0.62, 0.62, 0.62), step(-0.4, 0.4, wide))
        yield times(color, 0.6 + 0.7 * step(-0.5, 0.6, stones))


def rock() -> Iterator[Rgb]:
    side = 2 * TILE
    beds, bends = noise(side, 5, 46, 25), fractal(side, 4, 4, 26)
    grain = zip(fractal(side, 6, 6, 27, 0.75), fractal(side, 7, 4, 28, 0.6), bends, strict=True)
    for at, (fine, cracks, bend) in enumerate(grain):
        bed = sample(beds, side, at % side, at // side + 30 * bend)
        color = mix((0.56, 0.56, 0.6), (0.68, 0.61, 0.54), step(-0.5, 0.5, bend))
        yield times(color, (1 + 0.6 * fine + 0.22 * bed) * (0.6 + 0.4 * step(0, 0.07, abs(cracks))))


def sky(width: int) -> Iterator[Rgb]:
    """Equirectangular, with one flat layer of cloud."""
    side = 1024
    puffs = fractal(side, 9, 6, 31, 0.56)
    horizon, zenith = (0.56, 0.69, 0.86), (0.075, 0.21, 0.6)
    angles = [((column + 0.5) / width - 0.5) * math.tau for column in range(width)]
    for row in range(width // 2):
        polar = (row + 0.5) / width * math.tau
        up, out = math.cos(polar), math.sin(polar)
        if up <= 0:
            yield from [mix(horizon, (0.2, 0.27, 0.28), step(0, -0.6, up))] * width
            continue
        clear = mix(zenith, horizon, (1 - up) ** 3.2)
        reach, hazy = 130 / (up + 0.22), step(0.02, 0.25, up)
        for angle in angles:
            x, z = out * math.sin(angle), -out * math.cos(angle)
            facing = x * TO_SUN[0] + up * TO_SUN[1] + z * TO_SUN[2]
            color = mix(clear, (1, 0.96, 0.88), 0.9 / (1 + 70 * (1 - facing)))
            thick = sample(puffs, side, x * reach, z * reach)
            if thick > 0.1:
                sunward = sample(puffs, side, x * reach * 0.97 - 4, z * reach * 0.97 + 2)
                shade = step(-0.25, 0.4, sunward - thick + 0.55 * (thick - 0.3))
                cloud = mix((1, 0.98, 0.95), (0.5, 0.56, 0.68), shade)
                color = mix(color, cloud, step(0.1, 0.36, thick) * hazy)
            yield mix(color, (1, 1, 1), step(0.9994, 0.9998, facing))


def files() -> dict[str, bytes]:
    return {
        "assets/turf.jpg": jpeg(turf(), TILE, TILE),
        "assets/gravel.jpg": jpeg(gravel(), TILE, TILE),
        "assets/rock.jpg": jpeg(rock(), 2 * TILE, 2 * TILE),
        "assets/sky.jpg": jpeg(sky(3072), 3072, 1536),
    }
