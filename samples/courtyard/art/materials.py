"""What the models are made of."""

from dataclasses import dataclass

from .textures import Pattern, masonry, mottled, planks
from .vectors import ORIGIN, WHITE, Vec, linear


@dataclass(frozen=True)
class Material:
    name: str
    color: Vec = WHITE
    roughness: float = 0.9
    metallic: float = 0
    glow: Vec = ORIGIN
    opacity: float = 1
    pattern: Pattern | None = None
    pixels: int = 128
    tile: float = 1  # The metres that one copy of the pattern covers.
    bumpy: bool = False  # It has a normal map.
    faceted: bool = False  # It has no normals, so each triangle is flat.
    seamless: bool = False  # The pattern is projected along Z only, as suits a globe.


PAVING = Material(
    "paving", pattern=masonry(4, 6, 0xB5A48E, 0xDDCDB0, 0x756D52, 0.004), pixels=512, tile=3.6
)
BRICK = Material(
    "brick",
    pattern=masonry(4, 10, 0xB0603F, 0xD8946A, 0xC9B499, 0.006),
    pixels=256,
    tile=2,
    bumpy=True,
)
ASHLAR = Material("ashlar", pattern=masonry(2, 4, 0xCDB998, 0xE6D6B8, 0x8F8068, 0.008), tile=1.5)
STONE = Material("stone", pattern=mottled(0xCFBFA0, 0xF0E4CA, 20), pixels=64)
GRASS = Material("grass", pattern=mottled(0x587C3A, 0x94AE54, 56), pixels=256, tile=4)
WOOD = Material("wood", roughness=0.7, pattern=planks, bumpy=True)
LEAVES = Material("leaves", faceted=True)
PAINT = Material("paint", roughness=0.4)
BRASS = Material("brass", linear(0xFFBE62), roughness=0.33, metallic=0.7, glow=(0.1, 0.04, 0.005))
COPPER = Material("weathered copper", linear(0x58AC9C), roughness=0.5, metallic=0.2)
IRON = Material("iron", linear(0x2C4543), roughness=0.5, metallic=0.3)
FLAME = Material("flame", linear(0xFFB040), glow=linear(0xFFD070))
HALO = Material("halo", ORIGIN, roughness=1, glow=linear(0xFFF0C0), opacity=0.11)
