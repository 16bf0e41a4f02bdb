"""Makes tones, and measures them."""

import cmath
import math
import wave
from array import array

RATE = 48_000


def write_tone(path, *frequencies, seconds=1):
    """Each has a peak of a quarter."""
    second = array("h")
    for i in range(RATE):
        second.append(round(sum(8192 * math.sin(math.tau * f * i / RATE) for f in frequencies)))
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((second * math.ceil(seconds))[: round(seconds * RATE)].tobytes())


def read_sides(path, start=0, end=None):
    """The left and the right of a rendered file, between two times."""
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (2, 2, RATE)
        samples = array("h", file.readframes(file.getnframes()))
    part = samples[2 * round(start * RATE) : end and 2 * round(end * RATE)]
    return [x / 32_768 for x in part[::2]], [x / 32_768 for x in part[1::2]]


def level(samples):
    return math.sqrt(sum(x * x for x in samples) / len(samples))


def strength(samples, frequency):
    """The peak of the tone of that frequency."""
    turn = -1j * math.tau * frequency / RATE
    return 2 * abs(sum(x * cmath.exp(turn * i) for i, x in enumerate(samples))) / len(samples)
