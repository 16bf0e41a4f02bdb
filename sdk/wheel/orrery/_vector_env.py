"""Many worlds, stepped in one call, as a Gymnasium vector environment."""

import copy
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from orrery import _spaces
from orrery._batch import Batch, Failures, Open, Options, check_render_mode, one_agent
from orrery._columns import Columns
from orrery._errors import BadValueError
from orrery._layout import Array
from orrery._places import StrPath
from orrery._world import World

_ALL = (slice(None), 0)


class VectorEnv(vector.VectorEnv[Any, Any, Array]):
    """Each world plays as an Env does. One whose tick fails is truncated, with infos["error"]."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        project: StrPath,
        environment: str = "",
        *,
        num_envs: int,
        agent: str | None = None,
        options: Options = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        render_size: tuple[int, int] = (640, 360),
        threads: int = 0,
    ) -> None:
        """As Env's. `options` may be a list, with a dict for each world. `threads` is by default
        one for each core."""
        self.render_mode, self.render_size = check_render_mode(render_mode), render_size
        self.autoreset_mode = AutoresetMode(
            AutoresetMode.__members__.get(str(autoreset_mode), autoreset_mode)
        )
        agents = [agent] if agent else []
        self._batch = Batch(project, environment, num_envs, agents, threads, options)
        self._layout = one_agent(self._batch)
        self._warned = self._begun = False
        self.num_envs = self._batch.size
        self.single_observation_space = _spaces.observation_space(self._layout)
        self.single_action_space = _spaces.action_space(self._layout)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        rate = self._batch.spaces["tick_rate"] / self._batch.spaces["repeat"]
        self.metadata = {**self.metadata, "render_fps": rate, "autoreset_mode": self.autoreset_mode}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Options = None
    ) -> tuple[Any, dict[str, Any]]:
        """World i gets `seed + i`. With options["reset_mask"], only those worlds are reset."""
        chosen = np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            chosen = np.asarray(options.pop("reset_mask"))
            if chosen.dtype != bool or chosen.shape != (self.num_envs,):
                hint = f"Give an array of {self.num_envs} flags."
                raise BadValueError("wrong_type", f"reset_mask cannot be {chosen!r:.80}", hint)
            if not self._begun and not chosen.all():
                hint = "Reset all the worlds first."
                raise BadValueError("reset_needed", "the first reset cannot have a mask", hint)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = [int(seed) + index for index in range(self.num_envs)]
        seeds = self._batch.for_each_world("the seed", seed)
        each = self._batch.for_each_world("options", options)
        resets = [(i, seeds[i], each[i]) for i in np.flatnonzero(chosen).tolist()]
        with self._batch as live:
            failures = live.reset(resets)
            if failures and len(failures) == len(resets):
                raise next(iter(failures.values()))
            self._begun = True
            seen = self._layout.observation(live.observations, _ALL)
            return seen, self._infos(live, chosen, failures)

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        everyone = np.ones(self.num_envs, bool)
        with self._batch as live:
            self._layout.pack(actions, live.actions[_ALL])
            failures = live.step(self.autoreset_mode is AutoresetMode.NEXT_STEP)
            rewards = live.rewards[_ALL].copy()
            terminated, truncated = live.terminated[_ALL].copy(), live.truncated[_ALL].copy()
            finals = {}
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                finals = self._restart(live, terminated | truncated, failures)
            seen = self._layout.observation(live.observations, _ALL)
            infos = self._infos(live, everyone, failures)
            return seen, rewards, terminated, truncated, {**infos, **finals}

    def _restart(self, live: Open, ended: Array, failures: Failures) -> dict[str, Any]:
        indices = np.flatnonzero(ended).tolist()
        if not indices:
            return {}
        last = np.full(self.num_envs, None)
        for index in indices:
            last[index] = self._layout.observation(live.observations, (index, 0))
        finals = {"final_obs": last, "final_info": self._infos(live, ended, failures)}
        for index, error in live.reset([(index, None, None) for index in indices]).items():
            failures.setdefault(index, error)
        return {**finals, "_final_obs": ended, "_final_info": ended.copy()}

    def _infos(self, live: Open, present: Array, failures: Failures) -> dict[str, Any]:
        infos = live.info(self._layout, _ALL)
        infos.update({f"_{key}": present.copy() for key in infos})
        if failures:
            infos["error"], infos["_error"] = np.full(self.num_envs, None), np.zeros_like(present)
            for index, error in failures.items():
                infos["error"][index], infos["_error"][index] = error, True
                if not self._warned:
                    self._warned = True
                    words = f"world {index} failed, and infos['error'] has any others: {error}"
                    warnings.warn(words, RuntimeWarning, stacklevel=3)
        return infos

    def action_masks(self) -> Array:
        """For each world, a flag for each choice of each discrete action."""
        with self._batch as live:
            return self._layout.flat_mask(live.masks[_ALL])

    def set_options(self, options: Options) -> None:
        """For every episode from the next on. Those given to `reset` last for one."""
        self._batch.set_options(options)

    def episode_seed(self, index: int) -> int:
        """A reset with it, here or in an Env, starts that world's episode again."""
        return int(self._batch.state(index)["seed"])

    def hash(self, index: int) -> str:
        return str(self._batch.state(index)["hash"])

    def columns(
        self,
        index: int,
        *fields: str,
        with_: str | Sequence[str] = (),
        without: str | Sequence[str] = (),
    ) -> Columns:
        """As World.columns."""
        return self._batch.columns(index, fields, with_, without)

    def episode(self, index: int, *, previous: bool = False) -> World:
        """That world's episode so far, or the one before, as a world that can be rewound."""
        return self._batch.episode(index, previous)

    def save_replay(self, index: int, path: StrPath, *, previous: bool = False) -> None:
        """Likewise as a file, for `orrery replay` and `orrery edit --replay`."""
        self._batch.save_replay(path, index, previous)

    def fork(self) -> "VectorEnv":
        """A copy that goes on in the same way. Its worlds share pages with these."""
        return copy.deepcopy(self)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._batch.picture(i, self.render_size) for i in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):
            self._batch.close()
