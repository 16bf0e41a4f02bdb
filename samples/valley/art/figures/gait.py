"""Legs that bend so that a foot on the ground stays where it is while the body travels."""

import math
from dataclasses import dataclass

from .rig import Posture, Rig


@dataclass
class Gait:
    stride: float  # How far the body goes in one cycle.
    duty: float  # The part of it for which a foot is down.
    lift: float

    def foot(self, phase: float) -> tuple[float, float]:
        """How far ahead of its place at rest it is, and how high."""
        phase %= 1
        reach = self.stride * self.duty
        if phase < self.duty:
            return reach * (0.5 - phase / self.duty), 0
        swing = (phase - self.duty) / (1 - self.duty)
        return -reach / 2 * math.cos(math.pi * swing), self.lift * math.sin(math.pi * swing)


def bend_leg(
    rig: Rig, joints: list[str], foot: tuple[float, float], sink: float, knee: int = 1
) -> Posture:
    """For a leg that is straight at rest. With `knee` at -1 it bends backwards."""
    hip, middle, ankle = (rig.joints[name][1][1] for name in joints)
    upper, lower = hip - middle, middle - ankle
    down = hip - ankle - sink - foot[1]
    reach = min(math.hypot(foot[0], down), upper + lower - 1e-4)
    thigh = math.atan2(-foot[0], down)
    thigh -= knee * math.acos((upper**2 + reach**2 - lower**2) / (2 * upper * reach))
    shin = knee * (math.pi - math.acos((upper**2 + lower**2 - reach**2) / (2 * upper * lower)))
    angles = (thigh, shin, 2.5 * foot[1] - thigh - shin)
    return {name: (angle, 0, 0) for name, angle in zip(joints, angles, strict=True)}


def wave(phase: float, times: int = 1, lag: float = 0) -> float:
    return math.sin(math.tau * (times * phase - lag))


def swell(phase: float, rise: float) -> float:
    """From 0 up to 1 and back, taking `rise` of the cycle each way."""
    part = min(phase / rise, (1 - phase) / rise, 1)
    return part * part * (3 - 2 * part)
