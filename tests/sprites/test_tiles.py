"""Tile maps: painting, drawing, collision and the timeline."""

import json
import time

import pytest
from PIL import Image, ImageOps

from tests.support.flat import (
    BLACK,
    cell_of,
    colors_in,
    playing,
    same,
    tile_image,
    write_sheet,
)
from tests.support.programs import orrery, orrery_json

SLOPE, PLANK, HALF, WATER = 9, 10, 11, 12
BLOCK = ["?.? .## ?#?", "?.? ### ?#?", "?.? ##. ?#?", "?#? .## ?#?", "?#? ### ?#?"]
BLOCK += ["?#? ##. ?#?", "?#? .## ?.?", "?#? ### ?.?", "?#? ##. ?.?"]
SHEET = {
    "frames": [
        {"frame": 0, "count": 9, "solid": True},
        {"frame": SLOPE, "shapes": [[[0, 16], [16, 16], [16, 0]]]},
        {"frame": PLANK, "one_way": True},
        {"frame": HALF, "shapes": [[[0, 8], [16, 8], [16, 16], [0, 16]]]},
        {"frame": WATER, "animation": "water", "type": "water", "properties": {"drag": 3}},
    ],
    "animations": [{"name": "water", "frames": [12, 13], "fps": 2}],
    "terrains": [
        {"name": "rock", "tiles": [{"frame": n, "pattern": p} for n, p in enumerate(BLOCK)]}
    ],
}
LEGEND = {"#": 4, "/": SLOPE, "=": PLANK, "_": HALF, "~": WATER, "r": "rock"}
MAP = {"TileMap": {"tile_sets": ["tiles.sheet"]}}
DIGGER = """
local Digger = { state = { drag = 0 } }
function Digger:fixed_update(dt)
  local level = world.find("Level")
  local x = world.tick() // 4
  if world.tick() % 4 == 0 then world.call("tiles.set", { entity = level, cell = vec2(x, 1) }) end
  local pool = world.call("tiles.get", { entity = level, point = vec2(-0.5, 0.5) })
  self.state.drag = pool.properties.drag
end
return Digger
"""


@pytest.fixture
def level(project):
    write_sheet(project, **SHEET)
    with playing(project, Level=MAP) as game:
        yield game


def draw(game, *rows, cell=(0, 0)):
    return game("tiles.draw", entity="Level", rows=rows, legend=LEGEND, cell=cell)


def tiles(game, width, height, **more):
    return [
        [game("tiles.get", entity="Level", cell=[x, y], **more)["tile"] for x in range(width)]
        for y in reversed(range(height))
    ]


def outlines(game):
    colliders = (each["components"]["Collider2D"] for each in game.all_with("Collider2D"))
    return sorted(each["points"] for each in colliders if each["shape"] == "chain")


def test_cells_are_set_read_and_erased_across_chunks(level):
    assert (
        level("tiles.set", entity="Level", cell=[-17, -1], to=[16, 0], tile=WATER)["changed"] == 68
    )
    level.set("Level", Transform={"position": [100, 0, 0]}, TileMap={"cell_size": [2, 2]})
    found = level("tiles.get", entity="Level", point=[66.5, -0.1])
    assert (found["cell"], found["center"], found["tile"]) == ([-17, -1], [67, -1], WATER)
    assert (found["type"], found["properties"], found["solid"]) == ("water", {"drag": 3}, False)
    assert level("tiles.get", entity="Level", cell=[17, 0])["tile"] is None
    assert level("tiles.set", entity="Level", cell=[-99, -9], to=[99, 9])["changed"] == 68
    assert level.get("Level", "TileMap")["chunks"] == []


@pytest.mark.parametrize(
    ("method", "params", "code", "words"),
    [
        ("tiles.set", {"cell": [0, 0], "terrain": "rok"}, "unknown_value", "'rock'"),
        ("tiles.set", {"cell": [0, 0], "tile": 1, "tile_set": 1}, "out_of_range", "tile set 1"),
        ("tiles.set", {"cell": [0, 0], "to": [9999, 9999], "tile": 1}, "too_large", "cells"),
        ("tiles.set", {"tile": 1}, "missing_field", "'cell'"),
        ("tiles.get", {"point": [1e9, 0]}, "out_of_range", "outside"),
        ("tiles.get", {"entity": "Eye", "cell": [0, 0]}, "wrong_kind", "TileMap"),
        ("tiles.draw", {"rows": ["#", ".é"], "legend": LEGEND}, "unknown_value", "row 2, column 2"),
    ],
)
def test_a_bad_request_changes_nothing(level, method, params, code, words):
    before = level("sim.hash")
    wrong = level.error(method, **{"entity": "Level", **params})
    assert wrong["code"] == code
    assert words in wrong["message"] + wrong["hint"]
    assert level("sim.hash") == before


def test_a_terrain_fits_its_neighbours_as_it_grows_and_shrinks(level):
    draw(level, "rrrr", "rrrr", "rrrr")
    assert tiles(level, 4, 3) == [[0, 1, 1, 2], [3, 4, 4, 5], [6, 7, 7, 8]]
    level("tiles.set", entity="Level", cell=[3, 0], to=[3, 2])
    assert tiles(level, 4, 3) == [[0, 1, 2, None], [3, 4, 5, None], [6, 7, 8, None]]
    level("tiles.set", entity="Level", cell=[1, 1], tile=0)
    assert level("tiles.get", entity="Level", cell=[1, 1])["tile"] == 0


def test_a_fill_stops_at_other_tiles_and_at_the_map_s_edge(level):
    draw(level, "===..", "=.=..", "===.=")
    assert level("tiles.fill", entity="Level", cell=[1, 1], tile=WATER)["changed"] == 1
    assert level("tiles.fill", entity="Level", cell=[3, 1], tile=HALF)["changed"] == 5
    assert level("tiles.fill", entity="Level", cell=[0, 0], terrain="rock")["changed"] == 8
    assert tiles(level, 5, 1) in ([[6, bridge, 8, HALF, PLANK]] for bridge in (1, 7))


def test_tiles_are_drawn_flipped_and_animated(level):
    level("tiles.set", entity="Level", cell=[-1, -1], tile=WATER)
    level("tiles.set", entity="Level", cell=[0, 0], tile=14, flip_x=True)
    level("tiles.set", entity="Level", cell=[1, 0], tile=14, flip_y=True)
    level("tiles.set", entity="Level", cell=[2, 0], tile=14, flip_x=True, flip_diagonal=True)
    picture = level.shoot()
    assert same(cell_of(picture, 0, 0), ImageOps.mirror(tile_image(14)))
    assert same(cell_of(picture, 1, 0), ImageOps.flip(tile_image(14)))
    assert same(cell_of(picture, 2, 0), tile_image(14).transpose(Image.Transpose.ROTATE_270))
    assert same(cell_of(picture, -1, -1), tile_image(12))
    level("sim.step", ticks=30)
    assert same(cell_of(level.shoot(), -1, -1), tile_image(13))


def test_no_crack_opens_between_tiles_and_only_chunks_in_view_are_drawn(level):
    level.set("Level", TileMap={"cell_size": [0.37, 0.37]})
    level("tiles.set", entity="Level", cell=[2000, 0], to=[2299, 299], tile=14)
    for step in range(4):
        eye = {"position": [800 + step * 0.0137, 50, 10], "rotation": [0, 0, step / 20, 1]}
        level.set("Eye", Transform=eye)
        assert BLACK not in colors_in(level.shoot((333, 251)))
    assert level("view.stats", size=[64, 64])["visible_instances"] <= 16 * 256


def test_a_sorted_map_stands_among_sprites(level):
    level.set("Level", TileMap={"y_sort": True})
    level("tiles.set", entity="Level", cell=[0, 0], to=[0, 1], tile=14)
    look = {"source": "tiles.sheet", "frame": 2, "pivot": [0, 0], "y_sort": True}
    level.spawn("Hero", (0, 0.5), Sprite=look)
    picture = level.shoot()
    assert same(cell_of(picture, 0, 0), tile_image(14))
    assert same(cell_of(picture, 0, 1).crop((0, 8, 16, 16)), tile_image(2).crop((0, 0, 16, 8)))


def test_touching_tiles_have_one_outline(level):
    draw(level, "../#_", "#####", cell=(-2, 0))
    assert outlines(level) == [
        [[-2, 0], [3, 0], [3, 1.5], [2, 1.5], [2, 2], [1, 2], [0, 1], [-2, 1], [-2, 0]]
    ]
    level("tiles.set", entity="Level", cell=[2, 1], tile=SLOPE, flip_x=True)
    assert outlines(level) == [[[-2, 0], [3, 0], [3, 1], [2, 2], [1, 2], [0, 1], [-2, 1], [-2, 0]]]
    level.set("Level", TileMap={"collision": False})
    assert outlines(level) == []


def test_outlines_cross_chunks_and_go_around_holes(level):
    level("tiles.set", entity="Level", cell=[-20, -20], to=[19, 19], tile=4)
    level("tiles.set", entity="Level", cell=[-16, 0], to=[-1, 15])
    assert outlines(level) == [
        [[-20, -20], [20, -20], [20, 20], [-20, 20], [-20, -20]],
        [[-16, 0], [-16, 16], [0, 16], [0, 0], [-16, 0]],
    ]


def test_a_box_slides_across_tiles_and_chunks_without_catching(level):
    level.set("Level", TileMap={"friction": 0})
    draw(level, "#" * 60, cell=(-20, -1))
    body = {"velocity": [10, 0], "fixed_rotation": True}
    level.spawn("Box", (-18, 0.5), Collider2D={"friction": 0}, RigidBody2D=body)
    level("sim.step", ticks=300)
    assert level.place("Box") == pytest.approx([32, 0.5], abs=0.02)


def test_a_character_climbs_a_slope_and_passes_up_and_down_through_a_plank(level):
    draw(level, ".....===", "........", "..../###", ".../####", "########", cell=(0, -1))
    level.spawn("Hero", (1, 0), Character2D={"height": 0.9, "move": 3, "jump_speed": 7})
    level("sim.step", until={"entity": "Hero", "field": "world_position.x", "above": 6.4})
    level.set("Hero", Character2D={"move": 0})
    level("sim.step", ticks=10)
    assert level.place("Hero")[1] == pytest.approx(2, abs=0.03)
    level.set("Hero", Character2D={"jump": True})
    level("sim.step", ticks=90)
    assert level.place("Hero")[1] == pytest.approx(4, abs=0.03)
    level.set("Hero", Character2D={"drop": True})
    level("sim.step", ticks=90)
    assert level.place("Hero")[1] == pytest.approx(2, abs=0.03)


def test_a_sleeping_body_falls_when_its_tile_goes(level):
    draw(level, "###", "...", "...", "###")
    level.spawn("Box", (1.5, 4.4), Collider2D={"size": [0.8, 0.8]}, RigidBody2D={})
    level("sim.step", ticks=120)
    assert level.get("Box", "RigidBody2D")["sleeping"]
    level("tiles.set", entity="Level", cell=[1, 3])
    (hit,) = level("physics2d.raycast", origin=[1.05, 9], direction=[0, -1])["hits"]
    assert hit["point"] == pytest.approx([1.05, 1], abs=1e-4)
    level("sim.step", ticks=120)
    assert level.place("Box") == pytest.approx([1.5, 1.4], abs=0.03)


def test_painting_is_undone_and_saved_without_its_colliders(project, level):
    draw(level, "==.", "rrr")
    shapes = outlines(level)
    level("tiles.set", entity="Level", cell=[1, 0])
    level("undo")
    assert outlines(level) == shapes
    level("scene.save")
    saved = json.loads((project / "scenes/main.scene").read_text())["entities"]
    assert [(each["name"], "overrides" in each) for each in saved][2:] == [("Level", False)]
    level("scene.load", path="scenes/main.scene")
    assert outlines(level) == shapes
    level("entity.duplicate", entities=["Level"])
    assert outlines(level) == sorted(shapes * 2)


def test_a_script_digs_alike_in_forks_rewinds_and_saved_games(project, level):
    (project / "digger.lua").write_text(DIGGER)
    draw(level, "." + "r" * 30, "~" + "r" * 30, cell=(-1, 0))
    level.spawn("Ball", (9.5, 3), Collider2D={"shape": "circle"}, RigidBody2D={})
    level.spawn("Digger", Script={"source": "digger.lua"})
    level("scene.save")
    level("sim.step", ticks=30)
    level("world.fork", name="twin")
    level("world.save", path="saves/dug.save")
    end = level("sim.step", ticks=70)["hash"]
    assert level.get("Digger", "Script")["state"]["drag"] == 3
    assert level.place("Ball")[1] == pytest.approx(1.5, abs=0.05)
    assert level("sim.step", ticks=70, world="twin")["hash"] == end
    level("sim.rewind", tick=13)
    assert level("tiles.get", entity="Level", cell=[9, 1])["solid"]
    assert level("sim.step", ticks=87)["hash"] == end
    level("world.load", path="saves/dug.save")
    assert level("sim.step", ticks=70)["hash"] == end
    orrery("run", project, "--headless", "--ticks", 60, "--sync-test")


def wait_for(game, done):
    deadline = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline
        game("sim.step")


def test_a_sheet_that_appears_or_changes_reaches_a_running_game(project):
    with playing(project, Level={"TileMap": {"tile_sets": ["late.sheet"]}}) as game:
        game("tiles.set", entity="Level", cell=[0, 0], tile=SLOPE)
        game("sim.step")
        write_sheet(project, "late.sheet", **SHEET)
        wait_for(game, lambda: outlines(game) == [[[0, 0], [1, 0], [1, 1], [0, 0]]])
        assert same(cell_of(game.shoot(), 0, 0), tile_image(SLOPE))
        write_sheet(project, "late.sheet", cell="wide")
        assert "late.sheet" in str(game.reply("asset.reload"))
        assert len(outlines(game)) == 1
        write_sheet(project, "late.sheet")
        wait_for(game, lambda: outlines(game) == [])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"cell": [0, 16]}, "0 by 16"),
        ({"cel": [16, 16]}, "Did you mean 'cell'?"),
        ({"animations": [{"name": "a", "frames": []}]}, "at least one frame"),
        ({"frames": [{"frame": 0, "animation": "a"}]}, "no animation 'a'"),
        ({"terrains": [{"name": "a", "tiles": [{"frame": 0, "pattern": "###"}]}]}, "no pattern"),
        ({"image": "gone.png"}, "gone.png"),
    ],
)
def test_check_reads_sheets(project, body, words):
    write_sheet(project, **body)
    (problem,) = orrery_json("check", project, status=1)["problems"]
    assert words in problem["message"] + problem["hint"]


def test_a_moved_image_is_followed_into_its_sheet(project, level):
    level("asset.move", to="art/moved.png", **{"from": "tiles.png"})
    assert json.loads((project / "tiles.sheet").read_text())["image"] == "art/moved.png"
