"""The court, its materials, and the rooms on both its sides."""

import math
from collections.abc import Callable

from . import open_rooms as north
from . import roofed_rooms as south
from .builder import ON_ITS_SIDE, Builder, Json, aim, paint, turn

Furnish = Callable[[Builder], None]

# In the order of the tour.
ROOMS: list[Furnish] = [
    north.soft_shadows,
    south.reflections,
    south.reflection_probes,
    north.glass,
    north.caustics,
    south.volumetric_fog,
    south.global_illumination,
    north.coatings,
    north.cuts,
    south.decals,
    south.deferred_shading,
    north.meshlets,
    north.modelling,
    south.upscaling,
]
PITCH = 7.6

CLEAR = {"roughness": 0, "transmission": 1}
MATERIALS: dict[str, Json] = {
    "plaster": {"color": [0.7, 0.67, 0.62, 1], "roughness": 0.9},
    "stone": {"color": [0.45, 0.43, 0.4, 1], "roughness": 0.8},
    "paving": {
        "color": [0.42, 0.38, 0.33, 1],
        "roughness": 0.8,
        "color_texture": "assets/paving.png",
    },
    "chequer": {"roughness": 0.7, "color_texture": "assets/chequer.png", "tiling": [1.5, 1.5]},
    "polished": {
        "color": [0.3, 0.3, 0.32, 1],
        "metallic": 1,
        "roughness": 0.05,
        "color_texture": "assets/paving.png",
    },
    "chrome": {"color": [0.95, 0.95, 0.95, 1], "metallic": 1, "roughness": 0},
    "gold": {"color": [1, 0.72, 0.28, 1], "metallic": 1, "roughness": 0.3},
    "glass": {**CLEAR, "thickness": 0.95},
    "green_glass": {
        **CLEAR,
        "thickness": 0.6,
        "attenuation_color": [0.25, 0.85, 0.5, 1],
        "attenuation_distance": 0.6,
    },
    "amber": {
        **CLEAR,
        "thickness": 0.3,
        "attenuation_color": [1, 0.6, 0.15, 1],
        "attenuation_distance": 0.3,
    },
    "pane": CLEAR,
    "lacquer": {"color": [0.55, 0.02, 0.02, 1], "roughness": 0.8, "clearcoat": 1},
    "enamel": {
        "color": [0.05, 0.15, 0.6, 1],
        "metallic": 1,
        "roughness": 0.55,
        "normal_texture": "assets/ripples.png",
        "tiling": [3, 3],
        "clearcoat": 1,
    },
    "velvet": {
        "color": [0.05, 0.005, 0.08, 1],
        "roughness": 1,
        "sheen_color": [0.9, 0.35, 1, 1],
        "sheen_roughness": 0.45,
    },
}


def add_room(commands: list[Json], furnish: Furnish, number: int) -> None:
    room = Builder(commands, furnish.__name__.replace("_", " ").capitalize())
    is_open = furnish.__module__ == north.__name__
    place = {
        "position": [round(PITCH * (number // 2 - 3), 3), 0, -7.3 if is_open else 7.3],
        "rotation": turn(0 if is_open else math.pi),
    }
    room.call("entity.spawn", name=room.room, parent="Rooms", components={"Transform": place})
    room.shape(
        "floor", "box", [PITCH, 0.3, PITCH], [0, -0.15, 0], paint("paving", casts_shadow=False)
    )
    walls = room.shape(
        "walls",
        "box",
        [PITCH, 4.3, PITCH],
        [0, 2.15, 0],
        paint("plaster", 0.8, 0.72, 0.62) if is_open else paint("plaster"),
    )
    height = 4.3 if is_open else 4
    room.carve(
        walls,
        room.shape(
            "hollow", "box", [7, height, 7], [0, round(height / 2 - 2.15, 3), 0], parent=walls
        ),
        room.shape("door", "box", [2.4, 2, 1], [0, -1.15, 3.65], parent=walls),
        room.shape(
            "lintel",
            "cylinder",
            [2.4, 1, 2.4],
            [0, -0.15, 3.65],
            None,
            ON_ITS_SIDE,
            walls,
            segments=32,
        ),
    )
    room.spawn("light", [0, 2, 0], IrradianceVolume={"size": [7, 4, 7]})
    room.spawn("view", [0, 1.7, 3.1], aim([0, 1.7, 3.1], [0, 1.1, -1]), Camera={})
    furnish(room)


def build_gallery() -> list[Json]:
    commands: list[Json] = []
    court = Builder(commands, "Court")
    empty = '{"kind": "scene", "version": 1, "id": "e7b2905c41d8a6f3", "entities": []}'
    court.call("file.write", path="scenes/main.scene", text=empty)
    court.call("scene.load", path="scenes/main.scene")
    for name, fields in MATERIALS.items():
        court.call("material.set", path=f"materials/{name}.material", fields=fields)
    top_level: dict[str, Json] = {
        "Settings": {
            "Environment": {"exposure": 1.2},
            "PostProcess": {"occlusion": 0.6, "occlusion_radius": 0.5},
            "ScreenReflections": {},
            "Rendering": {"path": "deferred"},
            "Script": {"source": "scripts/keys.lua"},
        },
        "Sun": {
            "Transform": {"rotation": aim([0, 0, 0], [0.42, -0.84, -0.2])},
            "Sun": {
                "intensity": 3.2,
                "shadow_distance": 50,
                "angular_radius": 0.03,
                "caustics": True,
            },
        },
        "Eye": {"Camera": {}, "ActiveCamera": {}, "Script": {"source": "scripts/tour.lua"}},
        "Caption": {
            "Text": {
                "anchor": [0.5, 1],
                "offset": [0, -24],
                "size": 30,
                "align": "center",
                "vertical_align": "bottom",
            }
        },
        "Court": {"Transform": {}},
        "Rooms": {"Transform": {}},
    }
    for name, components in top_level.items():
        court.call("entity.spawn", name=name, components=components)
    length = round(PITCH * len(ROOMS) / 2, 3)
    court.shape(
        "floor", "box", [length, 0.3, 7], [0, -0.15, 0], paint("paving", casts_shadow=False)
    )
    court.shape(
        "ends",
        "box",
        [0.3, 4.3, 7],
        [round(length / 2 - 0.15, 3), 2.15, 0],
        paint("plaster"),
        modifiers=[{"kind": "mirror", "axis": "x", "offset": [round(0.15 - length / 2, 3), 0, 0]}],
    )
    court.spawn(
        "light", [0, 2.15, 0], IrradianceVolume={"size": [length, 4.3, 7.6], "spacing": 1.5}
    )
    for number, furnish in enumerate(ROOMS):
        add_room(commands, furnish, number)
    court.call("scene.save")
    return commands
