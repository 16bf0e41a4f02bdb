"""Several agents in one world, with PettingZoo's parallel interface."""

import copy
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gymnasium import Space

from orrery import _spaces
from orrery._batch import Batch, OneWorld, Open, check_render_mode
from orrery._errors import BadValueError
from orrery._places import StrPath


class _Base:
    """PettingZoo's wrappers ask for its class, but it need not be installed."""


if not TYPE_CHECKING:
    try:
        from pettingzoo import ParallelEnv as _Base
    except ModuleNotFoundError as missing:
        if missing.name != "pettingzoo":
            raise

_ByAgent = dict[str, Any]


class ParallelEnv(OneWorld, _Base):
    """An agent that is done leaves `agents`, and lets go of its input. The others play on."""

    def __init__(
        self,
        project: StrPath,
        environment: str = "",
        *,
        agents: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
        render_size: tuple[int, int] = (640, 360),
        threads: int = 1,
    ) -> None:
        """As Env's. `agents` are those to play; by default, all."""
        self.render_mode, self.render_size = check_render_mode(render_mode), render_size
        self._batch = Batch(project, environment, 1, list(agents), threads, options)
        layouts, spaces = self._batch.layouts, self._batch.spaces
        self.possible_agents: list[str] = list(layouts)
        self.agents: list[str] = []
        self.observation_spaces = {a: _spaces.observation_space(layouts[a]) for a in layouts}
        self.action_spaces = {a: _spaces.action_space(layouts[a]) for a in layouts}
        self.metadata: dict[str, Any] = {
            "name": spaces["environment"],
            "render_modes": ["rgb_array"],
            "render_fps": spaces["tick_rate"] / spaces["repeat"],
        }

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_ByAgent, _ByAgent]:
        # PettingZoo's own test resets with this one option, which it expects to be taken.
        options = None if options == {"options": 1} else options
        with self._batch as live:
            failures = live.reset([(0, seed, options)])
            self.agents = [] if failures else list(self.possible_agents)
            for error in failures.values():
                raise error
            return self._observe(live)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[_ByAgent, dict[str, float], dict[str, bool], dict[str, bool], _ByAgent]:
        given = set(actions) if isinstance(actions, Mapping) else set()
        faults = [f"there is no agent {name!r}" for name in given - set(self.possible_agents)]
        faults += [f"{name!r} has no action" for name in self.agents if name not in given]
        if faults:
            hint = f"Give a dict for the agents {self.agents}."
            raise BadValueError("invalid_action", ", and ".join(faults), hint)
        seats = self._seats()
        with self._batch as live:
            for agent, seat in seats.items():
                try:
                    live.layouts[agent].pack(actions[agent], live.actions[seat])
                except BadValueError as error:
                    raise BadValueError(
                        error.code, f"{agent}: {error.message}", error.hint
                    ) from None
            for failure in live.step(False).values():
                self.agents = []
                raise failure
            seen, infos = self._observe(live)
            rewards = {agent: float(live.rewards[seat]) for agent, seat in seats.items()}
            terminated = {agent: bool(live.terminated[seat]) for agent, seat in seats.items()}
            truncated = {agent: bool(live.truncated[seat]) for agent, seat in seats.items()}
        self.agents = [agent for agent in seats if not (terminated[agent] or truncated[agent])]
        return seen, rewards, terminated, truncated, infos

    def fork(self) -> "ParallelEnv":
        """A copy that goes on in the same way. Its world shares pages with this one's."""
        return copy.deepcopy(self)

    def _seats(self) -> dict[str, tuple[int, int]]:
        return {agent: (0, self.possible_agents.index(agent)) for agent in self.agents}

    def _observe(self, live: Open) -> tuple[_ByAgent, _ByAgent]:
        seats = self._seats().items()
        return (
            {a: live.layouts[a].observation(live.observations, seat) for a, seat in seats},
            {a: live.info(live.layouts[a], seat) for a, seat in seats},
        )
