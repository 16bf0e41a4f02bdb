"""Trains the arm with Stable-Baselines3's PPO, and lets the result play.

python train.py learn      writes temp/policy.zip, temp/curve.csv and temp/episode.replay
python train.py play       plays the game that `orrery run . --serve` has open
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from orrery.sb3 import VecEnv
from stable_baselines3 import PPO

import orrery

PROJECT = Path(__file__).resolve().parent
OUT = PROJECT / "temp"
TRIALS = 500
STEPS_A_ROUND = 32_768


def success_rate(model: PPO, trials: orrery.VectorEnv) -> float:
    """Over one episode in each world, with seeds that training does not use."""
    seen, _ = trials.reset(seed=1_000_000)
    won, over = np.zeros(trials.num_envs, bool), np.zeros(trials.num_envs, bool)
    while not over.all():
        seen, _, terminated, truncated, infos = trials.step(
            model.predict(seen, deterministic=True)[0]
        )
        won |= infos["is_success"] & ~over
        over |= terminated | truncated
    return float(won.mean())


def learn(seed: int, goal: float, minutes: float) -> None:
    start = time.monotonic()
    torch.set_num_threads(1)
    worlds = VecEnv(PROJECT, "reach", num_envs=256)
    trials = orrery.VectorEnv(PROJECT, "reach", num_envs=TRIALS)
    model = PPO(
        "MlpPolicy",
        worlds,
        n_steps=32,
        batch_size=512,
        learning_rate=1e-3,
        gamma=0.95,
        policy_kwargs={"log_std_init": -0.5},
        seed=seed,
        device="cpu",
    )
    OUT.mkdir(exist_ok=True)
    with (OUT / "curve.csv").open("w") as curve:
        print("seconds,steps,success", file=curve)
        while True:
            rate, seconds = success_rate(model, trials), time.monotonic() - start
            print(f"{seconds:.1f},{model.num_timesteps},{rate}", file=curve, flush=True)
            print(f"{seconds:4.0f} s  {model.num_timesteps:8} steps  {rate:4.0%} reach the target")
            if rate >= goal or seconds > 60 * minutes:
                break
            model.learn(STEPS_A_ROUND, reset_num_timesteps=model.num_timesteps == 0)
    model.save(OUT / "policy.zip")
    trials.save_replay(0, OUT / "episode.replay", previous=True)
    print(f"To watch an episode: orrery edit {PROJECT} --replay {OUT / 'episode.replay'}")


def play() -> None:
    model = PPO.load(OUT / "policy.zip", device="cpu")
    player = orrery.Player(orrery.connect(PROJECT), "reach")
    player.play(lambda seen: model.predict(seen, deterministic=True)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["learn", "play"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--goal", type=float, default=0.97, help="the rate of success to stop at")
    parser.add_argument("--minutes", type=float, default=10)
    given = parser.parse_args()
    if given.what == "learn":
        learn(given.seed, given.goal, given.minutes)
    else:
        play()
