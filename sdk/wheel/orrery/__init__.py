"""Orrery in process: sessions, worlds, and games as training environments.

`Env`, `VectorEnv` and `ParallelEnv` need Gymnasium, and are imported when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from orrery._errors import EngineError
from orrery._picture import Picture
from orrery._player import Player
from orrery._remote import RemoteWorld, connect
from orrery._world import Session, World

_LAZY = {"Env": "_env", "ParallelEnv": "_parallel_env", "VectorEnv": "_vector_env"}

if TYPE_CHECKING:
    from orrery._env import Env
    from orrery._parallel_env import ParallelEnv
    from orrery._vector_env import VectorEnv

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("orrery._native").plain_library().ask("version")
        if name not in _LAZY:
            raise AttributeError(f"module 'orrery' has no attribute {name!r}")
        try:
            return getattr(import_module(f"orrery.{_LAZY[name]}"), name)
        except ModuleNotFoundError as missing:
            if missing.name != "gymnasium":
                raise
            raise ImportError(f"orrery.{name} needs Gymnasium: pip install gymnasium") from None


__all__ = [
    "EngineError",
    "Env",
    "ParallelEnv",
    "Picture",
    "Player",
    "RemoteWorld",
    "Session",
    "VectorEnv",
    "World",
    "connect",
]
