"""Writes the effects and the two tunes into assets/sounds/. Ogg needs sndfile-convert."""

import math
import random
import struct
import subprocess
import tempfile
import wave
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

RATE = 32_000

type Samples = list[float]
# From a phase and its step for a sample, each in turns, to a level.
type Shape = Callable[[float, float], float]


def rounded_edge(phase: float, step: float) -> float:
    """What to add near a jump in a wave, so that it has no overtones above the rate."""
    if phase < step:
        return -((1 - phase / step) ** 2)
    if phase > 1 - step:
        return (1 + (phase - 1) / step) ** 2
    return 0.0


def pulse(duty: float) -> Shape:
    def shape(phase: float, step: float) -> float:
        level = (1.0 if phase < duty else -1.0) - (2 * duty - 1)
        return level + rounded_edge(phase, step) - rounded_edge((phase - duty) % 1, step)

    return shape


def triangle(phase: float, _step: float) -> float:
    return 4 * abs((phase + 0.75) % 1 - 0.5) - 1


def hertz(name: str) -> float:
    """Of a note such as C4 or F#5."""
    semitone = "C D EF G A B".index(name[0]) + name.count("#") + 12 * int(name[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def shaped(samples: Samples, decay: float) -> Samples:
    """Dies away by `decay` a second, and starts and ends without a click."""
    count = len(samples)
    return [
        level * math.exp(-decay * i / RATE) * min(1, i / 64, (count - 1 - i) / 320)
        for i, level in enumerate(samples)
    ]


def tone(
    shape: Shape, pitch: float, seconds: float, decay: float, glide: float = 1, wobble: float = 0
) -> Samples:
    """Its pitch ends at `glide` times what it was, and wobbles more as it goes on."""
    samples, phase, count = [], 0.0, round(seconds * RATE)
    for i in range(count):
        vibrato = 1 + wobble * min(1, 4 * i / RATE) * math.sin(math.tau * 6 * i / RATE)
        step = pitch * math.pow(glide, i / count) * vibrato / RATE
        samples.append(shape(phase, step))
        phase = (phase + step) % 1
    return shaped(samples, decay)


def softened(samples: Samples, cutoff: float) -> Samples:
    share, level, result = 1 - math.exp(-math.tau * cutoff / RATE), 0.0, []
    for sample in samples:
        level += share * (sample - level)
        result.append(level)
    return result


def noise(seconds: float, decay: float, low: float, high: float) -> Samples:
    chance = random.Random(1)
    hiss = softened([chance.uniform(-2, 2) for _ in range(round(seconds * RATE))], high)
    return shaped([a - b for a, b in zip(hiss, softened(hiss, low), strict=True)], decay)


def add(track: Samples, seconds: float, samples: Samples, gain: float) -> None:
    """What runs over the end comes round to the start, so that a tune loops."""
    start, length = round(seconds * RATE), len(track)
    for i, level in enumerate(samples, start):
        track[i % length] += gain * level


def layers(*parts: tuple[float, Samples, float]) -> Samples:
    track = [0.0] * max(round(start * RATE) + len(samples) for start, samples, _ in parts)
    for part in parts:
        add(track, *part)
    return track


def run(notes: str, gap: float, ring: float, shape: Shape) -> Samples:
    """Notes in a row, of which the last rings on."""
    *first, last = map(hertz, notes.split())
    return layers(
        *((i * gap, tone(shape, pitch, gap * 1.2, 5), 1) for i, pitch in enumerate(first)),
        (len(first) * gap, tone(shape, last, ring, 4.5 / ring, wobble=0.004), 1),
    )


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with the level of its peak."""
    square, reed = pulse(0.5), pulse(0.25)
    thud = tone(triangle, 150, 0.11, 25, glide=0.4)
    squash = tone(square, 520, 0.13, 14, glide=0.25)
    cry = tone(reed, 620, 0.36, 6, glide=0.22, wobble=0.12)
    coil = tone(triangle, 170, 0.42, 5, glide=5, wobble=0.2)
    fanfare = layers(
        (0, run("G4 C5 E5 G5 E5 G5 C6", 0.11, 1.0, reed), 1),
        (0, run("E4 G4 C5 E5 C5 E5 G5", 0.11, 1.0, square), 0.5),
        (0, run("C3 G3 C3", 0.33, 1.0, triangle), 1.2),
    )
    return {
        "jump": (tone(reed, 280, 0.17, 11, glide=2.7), 0.35),
        "land": (layers((0, thud, 1), (0, noise(0.07, 50, 100, 900), 0.7)), 0.4),
        "coin": (run("B5 E6", 0.065, 0.32, square), 0.3),
        "stomp": (layers((0, squash, 0.6), (0, thud, 1), (0, noise(0.1, 35, 300, 2500), 0.5)), 0.5),
        "hurt": (layers((0, cry, 1), (0, noise(0.15, 20, 400, 3000), 0.7)), 0.45),
        "spring": (layers((0, coil, 1), (0, tone(reed, 340, 0.3, 12, glide=3), 0.2)), 0.5),
        "checkpoint": (run("C5 E5 G5 C6", 0.075, 0.5, reed), 0.35),
        "win": (fanfare, 0.5),
        "click": (run("E5 B5", 0.035, 0.08, square), 0.25),
        "move": (tone(triangle, hertz("A5"), 0.05, 45), 0.25),
    }


@dataclass(frozen=True)
class Tune:
    """A line has a word for each eighth of a bar: a note, - to hold it, or . for a rest."""

    beats_a_minute: int
    chords: str  # One for each bar.
    melody: str
    bass: str  # One bar, in notes of the chord: 0 is its root, and 3 the root an octave up.
    drums: str  # One bar, of k for the kick, s for the snare and h for the hat.
    lead: Shape


CHORDS = {
    "C": "C3 E3 G3 C4",
    "Dm": "D3 F3 A3 D4",
    "Em": "E3 G3 B3 E4",
    "F": "F2 A2 C3 F3",
    "G": "G2 B2 D3 G3",
    "Am": "A2 C3 E3 A3",
}

TUNES = {
    "title": Tune(
        100,
        "C G Am Em F C Dm G F G C C",
        """E5 - - G5 C6 - G5 -   D5 - - G5 B5 - G5 -   C5 - - E5 A5 - G5 E5  G5 - - - E5 - . .
           A4 - C5 F5 A5 - G5 F5 E5 - - G5 E5 - C5 -   D5 - F5 - A5 - G5 F5  D5 - - - G4 A4 B4 -
           C5 - F5 - A5 - C6 -   B5 - G5 - D5 - F5 -   E5 - - D5 C5 - - -    - - . . G4 - C5 D5""",
        "0 - - 2 3 - 2 -",
        "k . h . s . h h",
        pulse(0.5),
    ),
    "level": Tune(
        144,
        "C C F G C Am Dm G F G Em Am F G C G",
        """C5 . E5 G5 . E5 G5 A5 G5 - E5 C5 . D5 E5 .  F5 . A5 C6 . A5 F5 A5 G5 - D5 B4 . C5 D5 .
           C5 . E5 G5 . E5 G5 C6 A5 - E5 C5 . E5 A5 .  F5 E5 D5 F5 A5 - F5 D5 G5 - - - . G4 A4 B4
           A5 - - F5 C5 - F5 A5  B5 - - G5 D5 - G5 B5  G5 - E5 G5 B5 - G5 E5 A5 - - - E5 - C5 E5
           F5 . F5 A5 C6 - A5 F5 G5 . G5 B5 D6 - B5 G5 C6 - G5 E5 C5 - . E5  D5 - B4 - G4 . A4 B4
        """,
        "0 . 3 0 . 2 3 2",
        "k h s h k k s h",
        pulse(0.25),
    ),
}


def notes_of(line: str) -> list[tuple[int, int, str]]:
    """The eighth at which each starts, how many it lasts, and its word."""
    notes: list[tuple[int, int, str]] = []
    for at, word in enumerate(line.split()):
        if word == "-":
            notes[-1] = (notes[-1][0], notes[-1][1] + 1, notes[-1][2])
        elif word != ".":
            notes.append((at, 1, word))
    return notes


def play(tune: Tune) -> Samples:
    eighth, chords = 30 / tune.beats_a_minute, tune.chords.split()
    if len(tune.melody.split()) != 8 * len(chords):
        raise ValueError("the melody needs eight words for each chord")
    track = [0.0] * round(8 * len(chords) * eighth * RATE)
    for at, length, name in notes_of(tune.melody):
        note = tone(tune.lead, hertz(name), (length - 0.1) * eighth, 2.2, wobble=0.006)
        add(track, at * eighth, softened(note, 3500), 0.3)
        add(track, (at + 1.5) * eighth, softened(note, 1500), 0.07)
    kit = {
        "k": (tone(triangle, 170, 0.13, 18, glide=0.25), 0.55),
        "s": (noise(0.13, 26, 700, 5000), 0.33),
        "h": (noise(0.04, 80, 6000, 12_000), 0.3),
    }
    for bar, chord in enumerate(chords):
        pitches = [hertz(name) for name in CHORDS[chord].split()]
        for at, length, degree in notes_of(tune.bass):
            note = tone(triangle, pitches[int(degree)], (length - 0.1) * eighth, 1.5)
            add(track, (8 * bar + at) * eighth, note, 0.42)
        for at, _, drum in notes_of(tune.drums):
            add(track, (8 * bar + at) * eighth, *kit[drum])
        for at in range(16):
            note = tone(pulse(0.125), 2 * pitches[(1, 2, 3, 2)[at % 4]], eighth / 2, 14)
            add(track, (8 * bar + at / 2) * eighth, softened(note, 2200), 0.11)
    return track


def write_wav(path: Path, samples: Samples, peak: float) -> None:
    scale = 32_767 * peak / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(scale * level) for level in samples)).tobytes())


def write_ogg(path: Path, samples: Samples, peak: float) -> None:
    """By way of an AU file of floats, since the converter makes whole numbers as loud as it can."""
    scale = peak / max(map(abs, samples))
    with tempfile.NamedTemporaryFile(suffix=".au") as plain:
        plain.write(struct.pack(">4s5I", b".snd", 24, 4 * len(samples), 6, RATE, 1))
        plain.write(struct.pack(f">{len(samples)}f", *(scale * level for level in samples)))
        plain.flush()
        subprocess.run(["sndfile-convert", "-vorbis", plain.name, path], check=True)


def main() -> None:
    folder = Path(__file__).resolve().parents[1] / "assets" / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    for name, (samples, peak) in effects().items():
        write_wav(folder / f"{name}.wav", softened(samples, 6000), peak)
    for name, tune in TUNES.items():
        write_ogg(folder / f"{name}.ogg", play(tune), 0.5)


if __name__ == "__main__":
    main()
