"""What a Python script for Orrery is written against.

The rest is made from the engine's schema: `components`, `events`, `records`, `enums`, `commands`,
and a module for each group of functions, such as `world` and `physics`.
"""

from orrery._asset import Asset
from orrery._columns import Columns, Query
from orrery._entity import NO_ENTITY, Entity
from orrery._errors import EngineError
from orrery._records import Component, Event
from orrery._rotations import Matrix, Quat
from orrery._script import Script
from orrery._vectors import Color, Vec2, Vec3, Vec4

__all__ = [
    "NO_ENTITY",
    "Asset",
    "Color",
    "Columns",
    "Component",
    "EngineError",
    "Entity",
    "Event",
    "Matrix",
    "Quat",
    "Query",
    "Script",
    "Vec2",
    "Vec3",
    "Vec4",
]
