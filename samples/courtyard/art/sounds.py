"""The sounds: struck things, which are sums of dying tones, and air, which is filtered noise."""

import cmath
import io
import math
import random
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

RATE = 24_000

# The modes of something struck: a multiple of its pitch, a level, and the seconds that it rings.
type Modes = list[tuple[float, float, float]]

MUSIC_BOX: Modes = [(1, 1, 2.4), (2, 0.18, 1.2), (4.02, 0.1, 0.5), (6.27, 0.04, 0.15)]
HARP: Modes = [(1, 1, 3.5), (2, 0.45, 2.2), (3, 0.16, 1.2), (4, 0.06, 0.6)]
BELL: Modes = [(1, 1, 1.5), (2.01, 0.4, 0.9), (3.02, 0.15, 0.5), (4.2, 0.08, 0.3)]
WOOD: Modes = [(1, 1, 0.2), (1.73, 0.7, 0.13), (2.9, 0.45, 0.08), (4.6, 0.3, 0.04)]
BRASS: Modes = [(1, 1, 0.07), (1.47, 0.7, 0.05), (2.56, 0.4, 0.03)]


class Sound:
    """A ring of samples: what runs past the end comes round to the start, so any sound can loop."""

    def __init__(self, seconds: float) -> None:
        self.samples = [0.0] * round(seconds * RATE)

    def strike(self, when: float, modes: Modes, pitch: float, force: float = 1) -> "Sound":
        first, size = round(when * RATE), len(self.samples)
        for multiple, level, seconds in modes:
            # It falls by 60 decibels in its seconds.
            turn = cmath.exp(complex(-6.9 / seconds, math.tau * pitch * multiple) / RATE)
            point = complex(level * force)
            for i in range(round(seconds * RATE)):
                self.samples[(first + i) % size] += point.imag * min(1, i / 24)
                point *= turn
        return self

    def breathe(self, when: float, seconds: float, pitch: float, force: float) -> "Sound":
        """Noise around a pitch, which swells and dies."""
        chance, count = random.Random(f"{when} {pitch}"), round(seconds * RATE)
        turn, point = cmath.exp(complex(-2.5, math.tau) * pitch / RATE), 0j
        for i in range(count):
            point = point * turn + chance.gauss() * math.sqrt(pitch / RATE)
            level = force * point.imag * math.sin(math.pi * i / count) ** 2
            self.samples[(round(when * RATE) + i) % len(self.samples)] += level
        return self

    def whistle(
        self, when: float, seconds: float, low: float, high: float, force: float
    ) -> "Sound":
        count = round(seconds * RATE)
        for i in range(count):
            turns = (low + (high - low) * i / count / 2) * i / RATE
            level = force * math.sin(math.tau * turns) * math.sin(math.pi * i / count) ** 2
            self.samples[(round(when * RATE) + i) % len(self.samples)] += level
        return self

    def levelled(self) -> list[float]:
        gain = 0.6 / max(abs(sample) for sample in self.samples)
        return [gain * sample for sample in self.samples]

    def wav(self) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(
                b"".join(struct.pack("<h", round(32_767 * x)) for x in self.levelled())
            )
        return data.getvalue()

    def ogg(self) -> bytes:
        # An AU file of floats, which sndfile-convert leaves as loud as it is.
        count = len(self.samples)
        floats = struct.pack(f">4s5I{count}f", b".snd", 24, 4 * count, 6, RATE, 1, *self.levelled())
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "sound.au"), Path(folder, "sound.ogg")
            source.write_bytes(floats)
            subprocess.run(["sndfile-convert", "-vorbis", source, target], check=True)
            return target.read_bytes()


def note(degree: int) -> float:
    """The pitch of a step of D major, with 0 for the D above middle C."""
    octave, step = divmod(degree, 7)
    return 293.66 * math.pow(2, octave + (0, 2, 4, 5, 7, 9, 11)[step] / 12)


def waltz() -> Sound:
    """Sixteen slow bars, each the root of a chord and the melody's three beats."""
    bars: list[tuple[int, list[int | None]]] = [
        (0, [9, None, 11]), (4, [8, None, 6]), (5, [7, 9, 12]), (2, [11, None, None]),
        (3, [12, 10, 7]), (0, [11, 9, 7]), (1, [8, 10, 12]), (4, [11, None, None]),
        (0, [9, None, 11]), (4, [13, None, 11]), (5, [14, 12, 9]), (2, [11, None, 9]),
        (3, [10, 12, 14]), (4, [13, 11, 8]), (0, [7, None, None]), (4, [None, 6, 8]),
    ]  # fmt: skip
    beat = 0.65
    music = Sound(3 * beat * len(bars))
    for bar, (root, melody) in enumerate(bars):
        for step, degree in enumerate(melody):
            when = (3 * bar + step) * beat
            music.strike(when, HARP, note(root - 7 + (0, 4, 9)[step]), (0.6, 0.3, 0.25)[step])
            if degree is not None:
                music.strike(when, MUSIC_BOX, note(degree), 0.7 if step == 0 else 0.55)
    return music


def garden() -> Sound:
    """Wind in leaves, and birds."""
    air, chance = Sound(19), random.Random(3)
    for gust in range(8):
        air.breathe(gust * 19 / 8, 7, chance.uniform(250, 700), chance.uniform(0.1, 0.22))
    for start in (1.2, 4.9, 6.1, 10.4, 14.0, 16.3):
        pitch, rise = chance.uniform(2300, 3400), chance.choice((0.75, 1.2, 1.35))
        force, gap = chance.uniform(0.12, 0.3), chance.uniform(0.11, 0.17)
        for chirp in range(chance.randint(2, 5)):
            low = pitch * (1 - 0.03 * chirp)
            air.whistle(start + chirp * gap, 0.08, low, low * rise, force)
    return air


def chimes(degrees: list[int], gap: float) -> Sound:
    sound = Sound(gap * len(degrees) + 1.5)
    for index, degree in enumerate(degrees):
        sound.strike(index * gap, BELL, note(degree))
    return sound


def shimmer() -> Sound:
    sound = Sound(3)
    for index, degree in enumerate((14, 18, 16, 21, 18, 16)):
        sound.whistle(index / 2, 1.2, note(degree), note(degree), 1)
    return sound


def clockwork() -> Sound:
    sound = Sound(2)
    for tooth in range(16):
        sound.strike(tooth / 8, BRASS, 2100, 0.12)
    for swing in range(4):
        sound.strike(swing / 2, BRASS, (1250, 950)[swing % 2]).strike(swing / 2, WOOD, 310, 0.4)
    return sound


def chain() -> Sound:
    sound, chance = Sound(1), random.Random(5)
    for link in range(14):
        sound.strike(link / 14, BRASS, chance.uniform(600, 900), chance.uniform(0.5, 1))
    return sound.breathe(0, 1, 110, 0.7).breathe(0.5, 1, 110, 0.7)


def files() -> dict[str, bytes]:
    return {
        "waltz.ogg": waltz().ogg(),
        "garden.ogg": garden().ogg(),
        "shimmer.ogg": shimmer().ogg(),
        "clockwork.ogg": clockwork().ogg(),
        "chain.ogg": chain().ogg(),
        "collect.ogg": chimes([7, 9, 11, 14], 0.07).ogg(),
        "ending.ogg": chimes([0, 4, 7, 9, 11, 9, 11, 14, 16, 18, 21], 0.14).ogg(),
        "step.wav": Sound(0.2).strike(0, WOOD, 120, 0.5).breathe(0, 0.06, 1500, 0.6).wav(),
        "jump.wav": Sound(0.2).whistle(0, 0.18, 260, 620, 1).breathe(0, 0.2, 900, 0.4).wav(),
        "knock.wav": Sound(0.2).strike(0, WOOD, 170).breathe(0, 0.02, 2000, 0.8).wav(),
    }
