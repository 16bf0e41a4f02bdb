"""A NavGrid over a tile map."""

from tests.support.flat import atlas, write_resource
from tests.support.programs import Batch, orrery


def test_solid_tiles_block_just_their_own_cells(tmp_path):
    project = tmp_path / "maze"
    orrery("new", project, "--template", "empty-2d")
    atlas().save(project / "tiles.png")
    write_resource(
        project / "tiles.sheet",
        "sheet",
        image="tiles.png",
        cell=[16, 16],
        frames=[{"frame": 0, "solid": True}],
    )
    write_resource(project / "scenes/main.scene", "scene", entities=[])
    grid = {"plane": "xy", "size": [6, 4], "colliders": True, "diagonals": False}
    with Batch(project) as game:
        game("entity.spawn", name="Level", components={"TileMap": {"tile_sets": ["tiles.sheet"]}})
        rows = [".#....", ".#.##.", ".#.#..", "...#.."]
        game("tiles.draw", entity="Level", legend={"#": 0}, rows=rows)
        game("entity.spawn", components={"Transform": {"position": [0, 4, 0]}, "NavGrid": grid})
        assert game("nav.bake")["surfaces"][0]["cells"] == "".join(rows).count(".")
        ends = {"from": [0.5, 3.5, 0], "to": [4.5, 0.5, 0]}
        assert game("nav.path", smooth=False, **ends)["length"] == 15
