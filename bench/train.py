"""Python's half of `./dev bench train`. It writes its figures to a file."""

import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.classic_control.cartpole import CartPoleEnv
from gymnasium.vector import SyncVectorEnv

import orrery

ROOT = Path(__file__).resolve().parents[1]
WORLDS = 1024


def microseconds_a_world(env: Any, actions: list[Any]) -> float:
    start = time.perf_counter()
    for action in actions:
        env.step(action)
    return (time.perf_counter() - start) * 1e6 / len(actions) / WORLDS


def reach() -> dict[str, Any]:
    """The episodes of train.cpp."""
    env = orrery.VectorEnv(ROOT / "samples/reach", "reach", num_envs=WORLDS)
    env.reset(seed=0)
    places = np.arange(2 * WORLDS).reshape(WORLDS, 2) * 7
    actions = [((places + step % 8 * 3) % 11).astype(np.float32) / 5 - 1 for step in range(6, 68)]
    microseconds_a_world(env, actions[:2])
    return {"microseconds": microseconds_a_world(env, actions[2:]), "hash": env.hash(WORLDS - 1)}


def cartpole() -> dict[str, Any]:
    """All get the same random pushes, and so end an episode about every 22 steps."""
    envs: dict[str, Any] = {
        "ours": orrery.VectorEnv(ROOT / "bench/cartpole", num_envs=WORLDS),
        "baseline": gymnasium.make_vec("CartPole-v1", WORLDS, vectorization_mode="sync"),
        "one_thread": orrery.VectorEnv(ROOT / "bench/cartpole", num_envs=WORLDS, threads=1),
        "baseline_unwrapped": SyncVectorEnv([CartPoleEnv] * WORLDS),
    }
    for env in envs.values():
        env.reset(seed=0)
    random = np.random.default_rng(0)
    times: dict[str, list[float]] = {name: [] for name in envs}
    for _ in range(15):
        actions = list(random.integers(2, size=(20, WORLDS)))
        for name, env in envs.items():
            times[name].append(microseconds_a_world(env, actions))
    medians = {name: round(statistics.median(each), 2) for name, each in times.items()}
    return {"ours": medians.pop("ours"), "baseline": medians.pop("baseline"), "details": medians}


if __name__ == "__main__":
    question, output = sys.argv[1:]
    Path(output).write_text(json.dumps({"reach": reach, "cartpole": cartpole}[question]()))
