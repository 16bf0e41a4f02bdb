"""The player: a ranger with a hat and a pack."""

from .gait import Gait, bend_leg, swell, wave
from .rig import Posture, Rig, Ring

COAT = (0.42, 0.07, 0.035)
SKIN = (0.72, 0.42, 0.28)
CLOTH = (0.07, 0.08, 0.1)
LEATHER = (0.13, 0.065, 0.03)
CANVAS = (0.36, 0.28, 0.14)
WOOL = (0.62, 0.55, 0.4)
SIDES = {"L": 1, "R": -1}


def add_limbs(rig: Rig, side: str, sign: int) -> None:
    thigh, shin, foot, arm, forearm, hand = (
        f"{name}{side}" for name in ("Thigh", "Shin", "Foot", "Arm", "Forearm", "Hand")
    )
    x = 0.1 * sign
    rig.joint(thigh, "Hips", (x, 0.93, 0))
    rig.joint(shin, thigh, (x, 0.5, 0))
    rig.joint(foot, shin, (x, 0.09, 0))
    rig.tube(
        [
            Ring((x, 0.96, 0), 0.09, 0.1, f"Hips {thigh}", CLOTH),
            Ring((x, 0.74, 0), 0.085, 0.092, thigh, CLOTH),
            Ring((x, 0.5, 0.005), 0.064, 0.068, f"{thigh} {shin}", CLOTH),
            Ring((x, 0.37, 0), 0.06, 0.066, shin, CLOTH),
            Ring((x, 0.365, 0), 0.07, 0.076, shin, LEATHER),
            Ring((x, 0.08, 0), 0.052, 0.058, f"{shin} {foot}", LEATHER),
        ]
    )
    sole = [(-0.07, 0.05, 0.04), (-0.03, 0.06, 0.06), (0.1, 0.045, 0.045), (0.18, 0.03, 0.028)]
    rig.tube([Ring((x, y, z), r * 0.5 + 0.03, r, foot, LEATHER) for z, y, r in sole], 8)
    x = 0.235 * sign
    rig.joint(arm, "Chest", (0.22 * sign, 1.43, 0))
    rig.joint(forearm, arm, (x, 1.15, 0))
    rig.joint(hand, forearm, (x, 0.9, 0))
    rig.tube(
        [
            Ring((0.17 * sign, 1.49, 0), 0.04, 0.05, "Chest", COAT),
            Ring((0.22 * sign, 1.42, 0), 0.068, 0.072, arm, COAT),
            Ring((x, 1.15, 0), 0.052, 0.055, f"{arm} {forearm}", COAT),
            Ring((x, 0.95, 0), 0.044, 0.046, forearm, COAT),
            Ring((x, 0.945, 0), 0.05, 0.052, forearm, WOOL),
            Ring((x, 0.91, 0), 0.048, 0.05, forearm, WOOL),
        ]
    )
    rig.ball((x, 0.865, 0.005), 0.052, hand, SKIN)
    rig.ball((0.042 * sign, 1.685, 0.094), 0.012, "Head", (0.01, 0.01, 0.01))


def add_body(rig: Rig) -> None:
    rig.tube(
        [
            Ring((0, 0.8, 0), 0.215, 0.155, "Hips", COAT),
            Ring((0, 1.0, 0), 0.18, 0.13, "Hips", COAT),
            Ring((0, 1.005, 0), 0.182, 0.132, "Hips", LEATHER),
            Ring((0, 1.06, 0), 0.175, 0.128, "Hips Spine", LEATHER),
            Ring((0, 1.065, 0), 0.172, 0.125, "Hips Spine", COAT),
            Ring((0, 1.2, 0), 0.18, 0.13, "Spine", COAT),
            Ring((0, 1.38, 0), 0.2, 0.135, "Chest", COAT),
            Ring((0, 1.49, 0), 0.15, 0.1, "Chest", COAT),
            Ring((0, 1.495, 0), 0.1, 0.095, "Chest", WOOL),
            Ring((0, 1.57, 0.005), 0.08, 0.08, "Neck", WOOL),
        ],
        12,
    )
    face = [(1.56, 0.05), (1.61, 0.088), (1.69, 0.1), (1.75, 0.095)]
    rig.tube([Ring((0, y, 0.005), r * 0.92, r, "Head", SKIN) for y, r in face], 12)
    rig.ball((0, 1.655, 0.105), 0.018, "Head", SKIN)
    hat = [(1.72, 0.09), (1.725, 0.21), (1.74, 0.205), (1.75, 0.11), (1.83, 0.095), (1.85, 0.05)]
    rig.tube([Ring((0, y, 0), r, r * 1.08, "Head", CANVAS) for y, r in hat], 14)
    pack = [(1.06, 0.11), (1.1, 0.15), (1.38, 0.15), (1.43, 0.11)]
    rig.tube([Ring((0, y, -0.2), r, r * 0.62, "Chest", CANVAS) for y, r in pack])
    rig.tube([Ring((x, 1.48, -0.2), 0.062, 0.062, "Chest", (0.05, 0.13, 0.1)) for x in (-0.2, 0.2)])


def stepping(rig: Rig, gait: Gait, phase: float, vigour: float) -> Posture:
    """`vigour` goes from 0, for standing, to 1, for a run."""
    sink = (
        0.01 + min(vigour * 0.25, 0.09) + vigour**0.5 * 0.03 * wave(phase, 2, -0.25 + vigour * 0.5)
    )
    twist = vigour**0.5 * 0.16 * wave(phase, lag=-0.25)
    breath = 0.015 * wave(phase)
    posture: Posture = {
        "Root.move": (0, 0, gait.stride * phase),
        "Hips.move": (0, -sink, 0),
        "Spine": (0.22 * vigour + breath, twist * 0.5, 0),
        "Chest": (breath, twist * 0.5, 0),
        "Head": (-0.15 * vigour - breath, -twist, 0),
    }
    for side, sign in SIDES.items():
        foot = gait.foot(phase + (0 if sign > 0 else 0.5))
        posture |= bend_leg(rig, [f"Thigh{side}", f"Shin{side}", f"Foot{side}"], foot, sink)
        posture[f"Arm{side}"] = (sign * twist * 4.5, 0, 0.09 * sign)
        posture[f"Forearm{side}"] = (-0.2 - 1.2 * vigour + sign * twist, 0, 0)
    return posture


def leaping(rig: Rig, phase: float) -> Posture:
    posture: Posture = {"Spine": (0.15, 0, 0), "Hips.move": (0, 0, 0)}
    for side, sign in SIDES.items():
        foot = (0.22 * sign + 0.04 * wave(phase), 0.2 + 0.06 * sign)
        posture |= bend_leg(rig, [f"Thigh{side}", f"Shin{side}", f"Foot{side}"], foot, 0)
        posture[f"Arm{side}"] = (0.4 * sign, 0, (0.7 + 0.1 * wave(phase)) * sign)
        posture[f"Forearm{side}"] = (-0.7, 0, 0)
    return posture


def ranger() -> Rig:
    rig = Rig("Figure")
    spine = {"Root": 0, "Hips": 0.95, "Spine": 1.1, "Chest": 1.3, "Neck": 1.52, "Head": 1.6}
    for parent, (name, height) in zip(["", *spine], spine.items(), strict=False):
        rig.joint(name, parent, (0, height, 0))
    for side, sign in SIDES.items():
        add_limbs(rig, side, sign)
    add_body(rig)
    rig.clip("Idle", 3, lambda phase: stepping(rig, Gait(0, 0.5, 0), phase, 0))
    rig.clip("Walk", 0.9, lambda phase: stepping(rig, Gait(1.35, 0.55, 0.09), phase, 0.2))
    rig.clip("Run", 0.6, lambda phase: stepping(rig, Gait(3, 0.28, 0.3), phase, 1))
    rig.clip("Leap", 1, lambda phase: leaping(rig, phase))
    rig.clip("Raise", 0.4, lambda t: {"ArmL": (0, 0, 0.1 + 1.5 * t), "ForearmL": (0, 0, 1.2 * t)})
    rig.clip("Wave", 0.5, lambda t: {"ArmL": (0, 0, 1.6), "ForearmL": (0, 0, 1.2 + 0.45 * wave(t))})
    rig.clip("Pant", 0.8, lambda t: {"Chest": (0.07 * swell(t, 0.5), 0, 0)})
    return rig
