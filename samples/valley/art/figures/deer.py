"""Red deer, for the herds."""

from .gait import Gait, bend_leg, swell, wave
from .rig import Posture, Rig, Ring, Vec

FUR = (0.3, 0.13, 0.05)
DARK = (0.13, 0.065, 0.035)
PALE = (0.62, 0.5, 0.36)
BLACK = (0.015, 0.012, 0.01)
BONE = (0.5, 0.42, 0.3)
# Where each stands, and how far behind the first it steps in a walk and in a gallop.
LEGS = {
    "FrontL": ((0.11, 0.4), 0.25, 0.5),
    "FrontR": ((-0.11, 0.4), 0.75, 0.62),
    "BackL": ((0.12, -0.45), 0, 0),
    "BackR": ((-0.12, -0.45), 0.5, 0.1),
}


def add_leg(rig: Rig, name: str, x: float, z: float) -> None:
    upper, lower, hoof = (f"{part}{name}" for part in ("Leg", "Shin", "Hoof"))
    rig.joint(upper, "Body", (x, 0.95, z))
    rig.joint(lower, upper, (x, 0.48, z))
    rig.joint(hoof, lower, (x, 0.08, z))
    haunch = 0.12 if z > 0 else 0.18
    rig.tube(
        [
            Ring((x * 0.7, 1.08, z), 0.05, haunch * 0.8, "Body", FUR),
            Ring((x, 0.88, z), 0.078, haunch, f"Body {upper}", FUR),
            Ring((x, 0.68, z), 0.05, haunch * 0.52, upper, FUR),
            Ring((x, 0.48, z), 0.031, 0.036, f"{upper} {lower}", DARK),
            Ring((x, 0.3, z), 0.021, 0.025, lower, DARK),
            Ring((x, 0.08, z), 0.025, 0.028, f"{lower} {hoof}", DARK),
            Ring((x, 0, z + 0.015), 0.033, 0.042, hoof, BLACK),
        ],
        7,
    )


def add_head(rig: Rig, sign: int, antlers: bool) -> None:
    def branch(points: list[Vec], radius: float) -> None:
        sizes = [radius * (1 - 0.85 * at / (len(points) - 1)) for at in range(len(points))]
        rings = zip(points, sizes, strict=True)
        rig.tube([Ring((x * sign, y, z), r, r, "Head", BONE) for (x, y, z), r in rings], 5)

    ear = [((0.05, 1.58, 0.78), 0.015), ((0.12, 1.65, 0.76), 0.04), ((0.18, 1.73, 0.74), 0.006)]
    rig.tube([Ring((x * sign, y, z), r, r * 0.4, "Head", FUR) for (x, y, z), r in ear], 6)
    rig.ball((0.066 * sign, 1.56, 0.9), 0.015, "Head", BLACK)
    if antlers:
        beam = [(0.04, 1.6, 0.82), (0.14, 1.8, 0.74), (0.26, 1.98, 0.68), (0.24, 2.24, 0.7)]
        branch(beam, 0.025)
        branch([(0.07, 1.67, 0.8), (0.1, 1.73, 0.93), (0.1, 1.82, 0.99)], 0.015)
        branch([beam[1], (0.2, 1.88, 0.87), (0.2, 1.98, 0.92)], 0.014)
        branch([beam[2], (0.35, 2.08, 0.72), (0.37, 2.2, 0.77)], 0.012)


def add_body(rig: Rig) -> None:
    rig.tube(
        [
            Ring((0, 1.02, -0.67), 0.07, 0.09, "Body", PALE),
            Ring((0, 1.0, -0.58), 0.15, 0.18, "Body", PALE),
            Ring((0, 0.99, -0.45), 0.185, 0.205, "Body", FUR, PALE),
            Ring((0, 0.96, -0.15), 0.195, 0.205, "Body", FUR, PALE, 0.07),
            Ring((0, 0.95, 0.15), 0.2, 0.235, "Body", FUR, PALE, 0.07),
            Ring((0, 0.98, 0.4), 0.17, 0.235, "Body", FUR, PALE),
            Ring((0, 1.1, 0.56), 0.115, 0.17, "Body Neck", FUR, DARK),
            Ring((0, 1.3, 0.68), 0.082, 0.11, "Neck", FUR, DARK),
            Ring((0, 1.47, 0.76), 0.068, 0.085, "Neck Head", FUR, PALE),
            Ring((0, 1.54, 0.85), 0.078, 0.088, "Head", FUR, PALE),
            Ring((0, 1.51, 0.97), 0.05, 0.06, "Head", FUR, PALE),
            Ring((0, 1.47, 1.08), 0.034, 0.038, "Head", DARK, PALE),
            Ring((0, 1.465, 1.11), 0.022, 0.024, "Head", BLACK),
        ],
        12,
    )
    tail = [((0, 1.1, -0.64), 0.02), ((0, 1.03, -0.72), 0.042), ((0, 0.9, -0.74), 0.008)]
    rig.tube([Ring(at, r, r * 0.6, "Tail", FUR, PALE) for at, r in tail], 6)


def moving(rig: Rig, gait: Gait, phase: float, gallop: bool) -> Posture:
    rock = wave(phase) if gallop else 0
    sink = 0.09 + 0.05 * rock if gallop else 0.01 + gait.stride * 0.04
    nod = 0.3 + 0.12 * rock if gallop else gait.stride * (0.2 + 0.04 * wave(phase, 2))
    posture: Posture = {
        "Root.move": (0, 0, gait.stride * phase),
        "Body.move": (0, -sink, 0),
        "Neck": (nod, 0, 0),
        "Head": (-nod * 0.8, 0, 0),
        "Tail": (1.6 if gallop else 0.1, 0, 0.25 * wave(phase, 3) * swell(phase, 0.5) ** 4),
        "morph": (0.5 + 0.5 * wave(phase), 0, 0),
    }
    for name, ((_, z), walking, running) in LEGS.items():
        foot = gait.foot(phase - (running if gallop else walking))
        joints = [f"{part}{name}" for part in ("Leg", "Shin", "Hoof")]
        posture |= bend_leg(rig, joints, foot, sink, 1 if z > 0 else -1)
    return posture


def grazing(rig: Rig, phase: float) -> Posture:
    sway = 0.14 * wave(phase)
    nibble = {"Neck": (1.85, sway, 0.0), "Head": (-0.75 + 0.06 * wave(phase, 6), 0.0, 0.0)}
    return moving(rig, Gait(0, 0.5, 0), phase, False) | nibble


def deer(antlers: bool) -> Rig:
    rig = Rig("Deer", morph="Breath")
    rig.joint("Root", "", (0, 0, 0))
    rig.joint("Body", "Root", (0, 0.97, 0))
    rig.joint("Neck", "Body", (0, 0.98, 0.48))
    rig.joint("Head", "Neck", (0, 1.5, 0.78))
    rig.joint("Tail", "Body", (0, 1.1, -0.64))
    for name, ((x, z), _, _) in LEGS.items():
        add_leg(rig, name, x, z)
    add_body(rig)
    for sign in (1, -1):
        add_head(rig, sign, antlers)
    rig.clip("Stand", 3, lambda phase: moving(rig, Gait(0, 0.5, 0), phase, False))
    rig.clip("Graze", 3, lambda phase: grazing(rig, phase))
    rig.clip("Walk", 1.1, lambda phase: moving(rig, Gait(0.9, 0.65, 0.1), phase, False))
    rig.clip("Gallop", 0.5, lambda phase: moving(rig, Gait(3.5, 0.22, 0.3), phase, True))
    return rig
