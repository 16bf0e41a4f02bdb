"""Images of many worlds, drawn in one batch."""

import numpy as np
import pytest
from PIL import Image

import orrery
from tests.support.programs import copy_sample
from tests.support.training import entity, make_project, write

KINDS = ["color", "depth", "segmentation"]
EYE = {"Camera": {"projection": "orthographic", "height": 8, "far": 50}}
DARK = {
    "name": "Sky",
    "components": {"Environment": {"background": "flat", "flat_color": [0, 0, 0, 1]}},
}


def images(**more):
    return [
        {"name": kind, "image": {"shows": kind, "width": 16, "height": 16, **more}}
        for kind in KINDS
    ]


def picture_of(folder, entities):
    project = make_project(
        folder, [DARK, entity("Eye", (0, 0, 10), **EYE), *entities], observations=images()
    )
    return orrery.Env(project).reset(seed=0)[0]


def test_each_kind_shows_what_geometry_puts_there(tmp_path):
    red = entity("Red", (-2, 2, 0), (2, 2, 2), MeshRenderer={"color": [1, 0, 0, 1]})
    mirrored = entity("Blue", (-1, 2, 3), (-1, 1, 1), MeshRenderer={"color": [0, 0, 1, 1]})
    hidden = entity("Hidden", (2, -2, 0), MeshRenderer={"visible": False})
    seen = picture_of(tmp_path, [red, mirrored, hidden])
    depth = np.full((16, 16), 50.0)
    depth[2:6, 2:6], depth[3:5, 5:7] = 9, 6.5
    np.testing.assert_allclose(seen["depth"], depth, atol=1e-4)
    assert (seen["segmentation"] == np.select([depth == 9, depth == 6.5], [4, 5])).all()
    assert (seen["color"].argmax(axis=2) == np.where(depth == 6.5, 2, 0)).all()
    assert ((seen["color"].max(axis=2) > 60) == (depth < 50)).all()


def test_textures_sprites_and_glass_are_drawn(tmp_path):
    project = make_project(tmp_path)
    quarters = np.array(
        [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [0, 0, 0, 0]]], np.uint8
    )
    Image.fromarray(quarters.repeat(8, 0).repeat(8, 1)).save(project / "quarters.png")
    looks = {"color_texture": "quarters.png", "unlit": True, "nearest": True, "alpha": "mask"}
    write(project, "quarters.material", "material", **looks)
    write(project, "glass.material", "material", color=[1, 1, 1, 0.25], unlit=True, alpha="blend")
    things = [
        entity("Sprite", (-2, 2, 0), Sprite={"source": "quarters.png", "size": [4, 4]}),
        entity("Cube", (2, 2, 0), (4, 4, 4), MeshRenderer={"material": "quarters.material"}),
        entity("Glass", (0, -2, 0), (8, 4, 1), MeshRenderer={"material": "glass.material"}),
    ]
    seen = picture_of(tmp_path, things)
    expected = quarters[..., :3].repeat(4, 0).repeat(4, 1)
    np.testing.assert_allclose(seen["color"][:8], np.hstack([expected, expected]), atol=6)
    np.testing.assert_allclose(seen["color"][8:], 64, atol=2)
    assert seen["segmentation"][1::4, 1::4].tolist() == [
        [4, 4, 5, 5],
        [4, 0, 5, 0],
        [0] * 4,
        [0] * 4,
    ]


def test_terrain_and_a_lamp(tmp_path):
    down = {"Transform": {"rotation": [-0.70710678, 0, 0, 0.70710678]}, "Camera": {"fov": 1.2}}
    sky = {"name": "Sky", "components": {"Environment": {"ambient": 0}}}
    things = [
        sky,
        entity("Eye", (0, 9, 0), **down),
        entity("Land", (0, 2, 0), Terrain={"size": 64, "resolution": 64}),
    ]
    things.append(entity("Lamp", (-3, 3, 0), PointLight={"range": 3}))
    seen, _ = orrery.Env(make_project(tmp_path, things, observations=images())).reset(seed=0)
    np.testing.assert_allclose(seen["depth"], 7, atol=1e-3)
    assert seen["color"][:, :8].max() > 100
    assert seen["color"][:, 9:].max() == 0


@pytest.mark.parametrize("worlds", [5, 70])
def test_a_world_looks_in_a_batch_as_it_does_alone(tmp_path, worlds):
    """The wall is near enough to reach far into the tiles around, were it not cut off."""
    things = [
        entity("Eye", (0, 1, 4), Camera={"far": 30}),
        entity("Floor", (0, -1, 0), (40, 1, 40), MeshRenderer={}),
        entity("Wall", (0, 1, 2), (1, 3, 0.1), MeshRenderer={"color": [0, 1, 0, 1]}),
    ]
    reset = {
        "set": "entity('Wall').Transform.position",
        "to": "=[random(-2, 2), 1, random(0, 3.5)]",
    }
    project = make_project(tmp_path, things, observations=images(width=24), reset=reset)
    batch, _ = orrery.VectorEnv(project, num_envs=worlds).reset(seed=0)
    alone = orrery.Env(project)
    assert len({labels.tobytes() for labels in batch["segmentation"]}) > worlds // 3
    for world in range(worlds):
        seen, _ = alone.reset(seed=world)
        # Rounding differs with a tile's place, so a pixel on an edge may fall to either side.
        same = seen["segmentation"] == batch["segmentation"][world]
        assert same.mean() > 0.94
        np.testing.assert_allclose(seen["color"][same], batch["color"][world][same], atol=2)
        np.testing.assert_allclose(seen["depth"][same], batch["depth"][world][same], rtol=1e-2)


def test_classes_reach_the_parts_of_a_thing_and_images_follow_steps(tmp_path):
    project = copy_sample("reach", tmp_path)
    env = orrery.Env(project, "pixels")
    before, _ = env.reset(seed=1)
    assert np.unique(before["labels"]).tolist() == [0, 1, 2, 3]
    for _ in range(6):
        seen = env.step([2, 1])[0]
    tip = [np.argwhere(each["labels"] == 2).mean(axis=0) for each in (before, seen)]
    assert (tip[0] - tip[1] > 10).all()
    by_command, _ = orrery.Player(env.episode()).observe()
    assert all((by_command[name] == seen[name]).all() for name in seen)
