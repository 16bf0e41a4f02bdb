"""A VectorEnv in the form that Stable-Baselines3 takes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common import vec_env

from orrery._layout import Array
from orrery._places import StrPath
from orrery._vector_env import VectorEnv

__all__ = ["VecEnv"]


class VecEnv(vec_env.VecEnv):  # type: ignore[misc, unused-ignore]
    """It takes VectorEnv's arguments, and has that as `env`. Wrap it in VecMonitor for the
    statistics of episodes."""

    def __init__(self, project: StrPath, environment: str = "", **arguments: Any) -> None:
        env = VectorEnv(project, environment, autoreset_mode=AutoresetMode.SAME_STEP, **arguments)
        self.env = env
        self._actions: Any = None
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Any:
        seen, infos = self.env.reset(seed=self._seeds, options=self._options)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = self._for_each(infos)
        return seen

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Array, Array, list[dict[str, Any]]]:
        seen, rewards, terminated, truncated, infos = self.env.step(self._actions)
        ended, each = terminated | truncated, self._for_each(infos)
        finals = self._for_each(infos["final_info"]) if ended.any() else []
        for index in np.flatnonzero(ended).tolist():
            self.reset_infos[index], each[index] = each[index], finals[index]
            each[index]["terminal_observation"] = infos["final_obs"][index]
            each[index]["TimeLimit.truncated"] = bool(truncated[index] and not terminated[index])
        return seen, rewards.astype(np.float32), ended, each

    def _for_each(self, infos: dict[str, Any]) -> list[dict[str, Any]]:
        each: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for key, values in infos.items():
            if not key.startswith(("_", "final_")) and key != "action_mask":
                for index in np.flatnonzero(infos[f"_{key}"]).tolist():
                    each[index][key] = values[index]
        return each

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> Sequence[Any]:
        return self.env.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *given: Any, indices: Any = None, **named: Any) -> Any:
        """Calls the VectorEnv's method once, and gives each world its row of an array."""
        result = getattr(self.env, method_name)(*given, **named)
        rows = isinstance(result, np.ndarray)
        return [result[index] if rows else result for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
