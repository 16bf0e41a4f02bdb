"""One world and one agent, as a Gymnasium environment."""

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium

from orrery import _spaces
from orrery._batch import Batch, OneWorld, check_render_mode, one_agent
from orrery._places import StrPath


class Env(OneWorld, gymnasium.Env[Any, Any]):
    """A project's .environment file. A tick that fails raises EngineError, and ends the episode."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        project: StrPath,
        environment: str = "",
        *,
        agent: str | None = None,
        options: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
        render_size: tuple[int, int] = (640, 360),
        threads: int = 1,
    ) -> None:
        """`environment` is a path in the project, or a name in environments/. With one file there,
        or one agent in it, neither needs naming. The other agents give no input."""
        self.render_mode, self.render_size = check_render_mode(render_mode), render_size
        self._batch = Batch(project, environment, 1, [agent] if agent else [], threads, options)
        self._layout = one_agent(self._batch)
        self.observation_space = _spaces.observation_space(self._layout)
        self.action_space = _spaces.action_space(self._layout)
        rate = self._batch.spaces["tick_rate"] / self._batch.spaces["repeat"]
        self.metadata = {**self.metadata, "render_fps": rate}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        gymnasium.Env.reset(self, seed=seed)
        with self._batch as live:
            for error in live.reset([(0, seed, options)]).values():
                raise error
            seen = self._layout.observation(live.observations, (0, 0))
            return seen, live.info(self._layout, (0, 0))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        with self._batch as live:
            self._layout.pack(action, live.actions[0, 0])
            for error in live.step(False).values():
                raise error
            return (
                self._layout.observation(live.observations, (0, 0)),
                float(live.rewards[0, 0]),
                bool(live.terminated[0, 0]),
                bool(live.truncated[0, 0]),
                live.info(self._layout, (0, 0)),
            )

    def action_masks(self) -> Any:
        """A flag for each choice of each discrete action, in one row."""
        with self._batch as live:
            return self._layout.flat_mask(live.masks[0, 0])

    def fork(self) -> "Env":
        """A copy that goes on in the same way. Its world shares pages with this one's."""
        return copy.deepcopy(self)
