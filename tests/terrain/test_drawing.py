"""What is drawn of terrain and foliage, at each tier."""

import math
import shutil

import pytest
from PIL import ImageChops

from tests.support.flat import colors_in, playing
from tests.support.programs import ROOT

SIZE = (160, 120)
SKY = (255, 0, 255)
TIERS = ["compatibility", "low", "balanced", "high", "ultra"]
RED, GREEN, BLUE = [0.6, 0, 0, 1], [0, 0.6, 0, 1], [0, 0, 0.6, 1]
LIGHT = {"Transform": {"rotation": [-0.7071, 0, 0, 0.7071]}, "Sun": {"shadows": False}}
STAGE = {
    "Eye": {"Transform": {"position": [0, 30, 40]}, "Camera": {"far": 5000}},
    "Backdrop": {"Environment": {"background": "flat", "flat_color": [1, 0, 1, 1]}},
    "Sun": LIGHT,
}
RUGGED = {"size": 512, "resolution": 512, "noise": {"height": 30, "wavelength": 60, "octaves": 7}}
LAWN = {"size": 64, "resolution": 64, "layers": [{"color": GREEN}]}
CONES = {"color": RED, "density": 0.15, "lift": 0.5, "scales": [2, 2], "distance": 400, "fade": 0}
# Looks straight down at the lawn, with 2 pixels a metre.
MAP = {"position": [0, 80, 0.001], "look_at": [0, 0, 0], "orthographic": True, "height": 64}


def from_above(game, **more):
    return game.shoot((128, 128), **MAP, **more)


def same(a, b):
    """But for a few pixels, where two plants are at one depth and either may win."""
    return sum(ImageChops.difference(a, b).convert("L").histogram()[1:]) <= 10


def channel_at(picture, x, z):
    color = picture.getpixel((64 + 2 * x, 64 + 2 * z))
    return color.index(max(color))


def red_share(picture, left=-32, right=32):
    red, green, _ = picture.crop((64 + 2 * left, 0, 64 + 2 * right, 128)).split()
    counts = ImageChops.subtract(red, green).histogram()
    return sum(counts[20:]) / sum(counts)


def test_what_is_drawn_is_what_collides_and_what_is_picked(project):
    # This pass writes each pixel's depth, in centimetres.
    (project / "depth.wgsl").write_text("""
        fn post(in: Pixel) -> vec3f {
          let depth = round(distance_to(in.uv) * 100);
          return vec3f(floor(depth / 256), depth % 256, 0) / 255;
        }""")
    depth = {"PostProcess": {"passes": [{"shader": "depth.wgsl"}]}}
    with playing(project, **STAGE, Land={"Terrain": RUGGED}, Depth=depth) as game:
        game("terrain.brush", at=[0, 0], radius=3, strength=4, hardness=0.5)
        ground = game("terrain.sample", at=[0, 0])["height"]
        view = {"position": [1, ground + 14, 5], "look_at": [0, ground, 0], "size": SIZE}
        picture = game.shoot(**view, quality="low")
        forward = [part / math.hypot(1, 14, 5) for part in (-1, -14, -5)]
        for pixel in ((x, y) for x in range(5, 160, 21) for y in range(5, 120, 18)):
            pick = game("view.pick", pixel=pixel, **view)
            way = [to - start for to, start in zip(pick["point"], view["position"], strict=True)]
            hit = game("physics.raycast", origin=view["position"], direction=way)["hits"][0]
            assert hit["point"] == pytest.approx(pick["point"], abs=0.002)
            high, low, _ = picture.getpixel(pixel)
            assert (high * 256 + low) / 100 == pytest.approx(math.sumprod(way, forward), abs=0.02)


def test_no_sky_shows_between_levels_of_detail(project):
    wide = RUGGED | {"size": 2048, "resolution": 1024}
    with playing(project, **STAGE, Land={"Terrain": wide}) as game:
        for x, y, z in [(-900, 45, 0), (-700.3, 150, 31.7), (-500, 330, -90)]:
            # The horizon is just out of the picture, which is all ground from near to far.
            reach = y / math.tan(0.35 + math.atan((y + 30) / 900))
            view = {"position": [x, y, z], "look_at": [x + reach, 0, z], "fov": 0.7}
            for tier in ("compatibility", "ultra"):
                colors = colors_in(game.shoot((240, 320), **view, quality=tier))
                assert not [(r, g, b) for r, g, b in colors if min(r, b) > g + 10]
        assert SKY in colors_in(game.shoot(SIZE, frame="Land"))


def test_each_tier_shows_layers_paint_and_plants(project):
    layers = [{"color": GREEN}, {"color": BLUE, "heights": [3, 99], "height_blend": 0.1}]
    with playing(project, **STAGE, Land={"Terrain": LAWN | {"layers": layers}}) as game:
        game("terrain.brush", at=[-16, -16], radius=8, strength=6)
        game("terrain.brush", mode="paint", layer=1, at=[-16, 16], hardness=0.5)
        game.spawn("Cones", parent="Land", Foliage=CONES | {"automatic": False})
        game("foliage.paint", entity="Cones", at=[20, -40], to=[20, 40], radius=10, hardness=1)
        shares = []
        for tier in TIERS:
            picture = from_above(game, quality=tier)
            seen = [channel_at(picture, -16, z) for z in (-16, 0, 16)]
            assert (seen, red_share(picture, -32, 8)) == ([2, 1, 2], 0), tier
            shares.append(red_share(picture, 12, 28))
        # 0.15 cones of 3 square metres each, which overlap. Each tier has the same ones.
        assert 0.28 < min(shares) <= max(shares) < min(shares) + 0.04 < 0.45


def test_leaves_have_the_same_gaps_with_their_depth_drawn_first(project):
    shutil.copy(ROOT / "samples/valley/assets/broadleaf.glb", project)
    trees = {"source": "broadleaf.glb#0", "density": 0.004, "scales": [2, 2], "distance": 400}
    land = {"Terrain": LAWN | {"layers": [{"color": RED}]}, "Foliage": trees | {"fade": 0}}
    with playing(project, **STAGE, Land=land) as game:
        plain, with_prepass = (from_above(game, quality=tier) for tier in ("low", "high"))
    assert 0.2 < red_share(plain) < 0.8
    assert red_share(with_prepass) == pytest.approx(red_share(plain), abs=0.03)
    assert SKY not in colors_in(with_prepass)


def test_opengl_draws_the_same(project, gl):
    land = {"Terrain": LAWN | {"noise": {"height": 6}}, "Foliage": CONES}
    pictures = []
    for backend in ("vulkan", "gl"):
        with playing(
            project, "--backend", backend, **STAGE | {"Sun": {"Sun": {}}}, Land=land
        ) as it:
            pictures.append(from_above(it, quality="compatibility"))
    assert red_share(pictures[1]) > 0.3
    assert sum(ImageChops.difference(*pictures).convert("L").histogram()[12:]) < 128 * 128 / 50


def test_the_picture_follows_brushes_undo_and_rewinding(project):
    with playing(project, **STAGE, Land={"Terrain": LAWN, "Foliage": CONES}) as game:
        plain = from_above(game)
        game("terrain.brush", at=[0, 0], radius=12, strength=9)
        game("foliage.paint", entity="Land", mode="clear", at=[-32, 0], radius=40, hardness=1)
        game("scene.save")
        edited = from_above(game)
        assert red_share(edited, -32, -12) == 0 < red_share(edited, 12, 32)
        game("sim.step", ticks=2)
        game("terrain.brush", mode="lower", at=[10, 10], strength=9)
        assert not same(from_above(game), edited)
        game("sim.rewind", tick=1)
        assert same(from_above(game), edited)
        game("sim.stop")
        game("undo")
        game("undo")
        assert same(from_above(game), plain)


def test_foliage_keeps_to_its_rules_and_its_distance(project):
    with playing(project, **STAGE, Land={"Terrain": LAWN, "Foliage": CONES}) as game:
        # A plateau to the east, with a cliff from x = 0 to 8.
        plateau = {"at": [40, -99], "to": [40, 99], "radius": 40, "hardness": 0.8}
        game("terrain.brush", mode="flatten", height=20, **plateau)

        def grows(**fields):
            game.set("Land", Foliage=fields)
            picture = from_above(game)
            return [red_share(picture, *strip) > 0.1 for strip in ((-30, -4), (3, 5), (12, 30))]

        assert grows() == [True, False, True]
        assert grows(heights=[10, 100]) == [False, False, True]
        assert grows(heights=[-100, 100], slopes=[0.8, 1.6]) == [False, True, False]
        assert grows(slopes=[0, 0.5], distance=78) == [False, False, True]
        assert grows(distance=400, layers=[0, 1, 1, 1]) == [False, False, False]


def test_wind_moves_plants_and_they_cast_shadows(project):
    evening = {"Transform": {"rotation": [-0.2588, 0, 0, 0.9659]}, "Sun": {"shadow_distance": 200}}
    land = {"Terrain": LAWN, "Foliage": CONES | {"sway": 1}}
    with playing(project, **STAGE | {"Sun": evening}, Land=land) as game:
        still = from_above(game)
        game("sim.step", ticks=20)
        assert same(from_above(game), still)
        game.spawn("Wind", Wind={"velocity": [10, 0, 0]})
        blown = from_above(game)
        game("sim.step", ticks=20)
        assert not same(blown, still)
        assert not same(from_above(game), blown)

        game.set("Backdrop", Environment={"ambient": 0})
        game.set("Land", Foliage={"scales": [8, 8], "density": 0.005, "sway": 0})

        def sunlit():
            return sum(from_above(game).getchannel("G").histogram()[60:])

        shaded = sunlit()
        game.set("Land", Foliage={"casts_shadow": False})
        assert sunlit() > shaded * 1.08 > 0


def test_a_hill_shades_ground_beyond_the_shadow_maps(project):
    low_sun = {"Transform": {"rotation": [-0.13, 0, 0, 0.9915]}, "Sun": {"shadow_distance": 5}}
    with playing(project, **STAGE | {"Sun": low_sun}, Land={"Terrain": LAWN}) as game:
        game("terrain.brush", at=[-16, 20], radius=10, strength=14)
        picture = from_above(game)
        assert picture.getpixel((32, 60))[1] < picture.getpixel((96, 60))[1] - 15


def test_the_cost_of_a_frame_does_not_grow_with_the_area(project):
    counts = []
    grass = CONES | {"density": 1, "distance": 80}
    land = {"Transform": {"position": [0, 25, 0]}, "Terrain": {}, "Foliage": grass}
    with playing(project, **STAGE, Land=land) as game:
        for size in (256, 16384):
            game.set("Land", Terrain={"size": size})
            counts.append(game("view.stats", size=SIZE))
        assert 500 < counts[0]["foliage"] == pytest.approx(counts[1]["foliage"], rel=0.1)
        assert 0 < counts[0]["terrain_chunks"] < 256
        game.set("Land", Terrain={"visible": False})
        hidden = game("view.stats", size=SIZE)
        assert (hidden["terrain_chunks"], hidden["foliage"]) == (0, 0)
        assert "scatter foliage" not in hidden["pass_ms"]
