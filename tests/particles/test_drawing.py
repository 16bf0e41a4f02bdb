"""Pictures are 8 m a side, at 16 pixels a metre, on black."""

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.render.conftest import gl
from tests.render.test_tiers import NO_COMPUTE, TIERS
from tests.support.flat import (
    BLACK,
    color_of,
    colors_in,
    make_project,
    pixel_of,
    playing,
    same,
    write_resource,
    write_scene,
)
from tests.support.programs import orrery, orrery_json

__all__ = ["gl"]

# One particle, which stands still for 10 s.
ONE = {
    "rate": 0,
    "bursts": [{"count": 1}],
    "loop": False,
    "life": [10, 10],
    "speed": [0, 0],
    "size": [1, 1],
}
RICH = {
    "rate": 150,
    "life": [1, 2],
    "bursts": [{"time": 0.2, "count": 40}],
    "spread": 1,
    "speed": [1, 3],
    "outward": 0.5,
    "gravity": [0, -1, 0],
    "drag": 0.5,
    "wind": [1, 0, 0],
    "turbulence": 0.2,
    "orbit": 1,
    "inherit": 0.3,
    "size": [0.2, 0.5],
    "size_curve": [[0, 0.5], [0.5, 1.5], [1, 0.2]],
    "alpha_curve": [[0.2, 1], [1, 0]],
    "other_color": [1, 0.3, 0, 0.6],
    "color_curve": [{"at": 0, "color": [1, 1, 0.2]}, {"at": 0.7, "color": [0.2, 0.5, 1]}],
    "angle": [-1, 1],
    "spin": [-3, 3],
}
ATLAS = {"texture": "tiles.png", "columns": 4, "rows": 4}
KINDS = {
    "sorted": {"shape": "sphere", "hollow": 0.5, "sort": True, "rate": 1500, **ATLAS},
    "trails": {"shape": "disc", "trail": 0.4, "blend": "add", "sort": True},
    "streaks": {"shape": "box", "facing": "velocity", "stretch": 0.2, "lit": True, "softness": 1},
    "planar": {"shape": "disc", "planar": True, "frames": "loop", "facing": "upright", **ATLAS},
    "weather": {"shape": "box", "half_extents": [4, 4, 4], "space": "camera", "facing": "flat"},
}
EMITTER = {"Emitter": {"source": "a.particles"}}
PLAIN = {"PostProcess": {"tone_mapping": "none", "bloom": 0, "occlusion": 0}}


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path)


def write_particles(project, name="a", **fields):
    write_resource(project / f"{name}.particles", "particles", **fields)


def brightness(picture):
    return sum(ImageStat.Stat(picture).mean) / 3


def distance(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).rms)


def middle(picture):
    """In metres."""
    left, top, right, bottom = picture.getbbox()
    return pytest.approx(((left + right) / 32 - 4, 4 - (top + bottom) / 32), abs=0.1)


def at(picture, x, y):
    return picture.getpixel(pixel_of(x, y))


def test_the_processor_and_the_gpu_draw_alike(project):
    for name, fields in KINDS.items():
        write_particles(project, name, **{**RICH, **fields})
    with playing(project, Source={"Emitter": {}}, Eye={"Camera": {}}) as game:
        game("camera.look_at", position=[1, 3, 7], target=[0, 1, 0])
        for name in KINDS:
            game("sim.stop")
            game.set("Source", Emitter={"source": f"{name}.particles"})
            game("tween.start", entity="Source", field="Transform.position.x", to=2, seconds=1)
            game("sim.step", ticks=70)
            cpu, gpu = (game.shoot(quality=tier) for tier in ("compatibility", "low"))
            assert brightness(gpu) > 1, name
            assert distance(cpu, gpu) < 1.5, name


def test_each_tier_draws_soft_sorted_particles(project):
    write_particles(project, **RICH, sort=True, softness=0.5)
    with playing(project, Source=EMITTER) as game:
        pictures = [game.shoot(quality=tier) for tier in TIERS]
    assert brightness(pictures[0]) > 3
    assert max(distance(pictures[0], other) for other in pictures) < 5


def test_gl_without_compute_draws_the_same(project, gl):
    write_particles(project, **RICH, trail=0.2, softness=0.5)
    write_scene(project, Source=EMITTER)

    def shoot(*flags, **variables):
        path = project / "shot.png"
        more = ("--ticks", 50, "--size", "128x128", "--quality", "compatibility")
        orrery("run", project, "--screenshot", path, *more, *flags, **variables)
        return Image.open(path).convert("RGB")

    picture = shoot("--backend", "gl", **NO_COMPUTE)
    assert brightness(picture) > 3
    assert distance(picture, shoot("--backend", "vulkan")) < 1.5


def test_a_tick_looks_the_same_however_it_is_reached_and_drawing_changes_nothing(project):
    write_particles(project, **RICH)
    with playing(project, Source=EMITTER) as game:
        game("tween.start", entity="Source", field="Transform.position.x", to=3, seconds=1)
        game("sim.step", ticks=20)
        game("particles.emit", source="a.particles", position=[-2, 0, 0])
        game("particles.burst", entity="Source", count=30)
        before = game("sim.step", ticks=20)["hash"]
        first = game.shoot()
        assert game("sim.hash")["hash"] == before
        game("world.fork", name="copy")
        game("world.save", path="saves/a.save")
        game("sim.step", ticks=30)
        assert not same(game.shoot(), first)
        assert same(game.shoot(world="copy"), first)
        game("sim.rewind", tick=40)
        assert same(game.shoot(), first)
        game("time.set", paused=True)
        game("sim.step", ticks=30)
        assert same(game.shoot(), first)
    with playing(project) as game:
        game("world.load", path="saves/a.save")
        assert same(game.shoot(), first)


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"direction": [1, 0, 0], "speed": [2, 2], "gravity": [0, -4, 0]}, (2, -2)),
        ({"speed": [4, 4], "drag": 2, "wind": [3, 0, 0]}, (1.70, 1.73)),
    ],
)
def test_forces_move_a_particle_as_mechanics_says(project, fields, place):
    write_particles(project, **{**ONE, "spread": 0, **fields})
    with playing(project, Source=EMITTER) as game:
        game("sim.step", ticks=60)
        assert place == middle(game.shoot())


def test_particles_stay_where_they_were_born_unless_they_are_local(project):
    for space in ("world", "local"):
        write_particles(
            project, space, **{**ONE, "bursts": [{"time": 0.5, "count": 1}]}, space=space
        )
    with playing(project, Source={"Emitter": {}}) as game:
        for space, x in (("world", 1.5), ("local", 3)):
            game("sim.stop")
            game.set("Source", Emitter={"source": f"{space}.particles"})
            game("tween.start", entity="Source", field="Transform.position.x", to=3, seconds=1)
            game("sim.step", ticks=120)
            assert middle(game.shoot()) == (x, 0)


def test_weather_is_around_any_camera_and_stays_in_the_world(project):
    box = {"shape": "box", "half_extents": [10, 10, 0], "space": "camera"}
    write_particles(project, **{**ONE, "bursts": [{"count": 300}], "size": [0.5, 0.5]}, **box)
    with playing(project, Source=EMITTER) as game:
        game("sim.step")
        pictures = []
        for x in (1000, 1002):
            game.set("Eye", Transform={"position": [x, 0, 10]})
            pictures.append(game.shoot())
    assert brightness(pictures[0]) > 3
    assert distance(pictures[0].crop((32, 0, 128, 128)), pictures[1].crop((0, 0, 96, 128))) < 1


def test_rates_bursts_and_stopping_are_counted(project):
    write_particles(
        project, rate=100, life=[1, 1], bursts=[{"time": 0.25, "count": 7}], duration=0.5
    )
    with playing(project, Source=EMITTER) as game:

        def after(ticks):
            game("sim.step", ticks=ticks)
            return game("view.stats", size=[32, 32])["particles"]

        assert after(30) == 51 + 7
        assert after(90) == 100 + 14
        game.set("Source", Emitter={"playing": False})
        assert after(30) == 49 + 7
        assert after(60) == 0
        game("particles.burst", entity="Source", count=5)
        assert after(1) == 5


def test_curves_and_frames_follow_a_life(project):
    curves = {"size_curve": [[0, 1], [0.5, 5], [1, 1]], "alpha_curve": [[0.6, 1], [0.7, 0]]}
    write_particles(project, **{**ONE, "life": [1.6, 1.6]}, **ATLAS, **curves, smooth=False)
    with playing(project, Source=EMITTER, Look=PLAIN) as game:
        game("sim.step", ticks=27)
        picture = game.shoot()
        left, _, right, _ = picture.getbbox()
        assert right - left == pytest.approx(16 * 3.25, abs=2)
        assert at(picture, 0, 0) == pytest.approx(color_of(4), abs=2)
        game("sim.step", ticks=45)
        assert colors_in(game.shoot()) == {BLACK}


@pytest.mark.parametrize("tier", ["compatibility", "ultra"])
def test_a_wall_hides_softens_and_fog_dims(project, tier):
    Image.new("RGB", (4, 4), "white").save(project / "white.png")
    square = {**ONE, "texture": "white.png", "size": [4, 4]}
    write_particles(project, **square)
    write_particles(project, "soft", **square, softness=2)
    wall = {
        "Transform": {"position": [2, 0, -1.5], "scale": [4, 8, 1]},
        "MeshRenderer": {"color": [0, 0, 0], "roughness": 1, "metallic": 1},
    }
    with playing(project, Source=EMITTER, Wall=wall, Look=PLAIN) as game:

        def sides():
            picture = game.shoot(quality=tier)
            return pytest.approx([(at(picture, x, 0)[0] / 255) ** 2.2 for x in (-1, 1)], abs=0.03)

        assert sides() == [1, 1]
        game.set("Source", Emitter={"source": "soft.particles"})
        assert sides() == [1, 0.5]
        game.set("Wall", Transform={"position": [2, 0, 1]})
        assert sides() == [1, 0]
        game.set("Source", **EMITTER)
        assert sides() == [1, 0]
        game.set("Backdrop", Environment={"fog": 0.0693})
        assert sides() == [0.5, 0]


def test_sorting_puts_the_nearest_on_top_and_adding_adds(project):
    # The oldest have come furthest towards the camera, and are red.
    ages = [{"at": 0, "color": [0, 0, 1]}, {"at": 1, "color": [1, 0, 0]}]
    stream = {
        "rate": 3000,
        "direction": [0, 0, 1],
        "spread": 0,
        "size": [2, 2],
        "color_curve": ages,
    }
    write_particles(project, **stream)
    write_particles(project, "sorted", **stream, sort=True)
    write_particles(project, "added", **stream, blend="add")
    with playing(project, Source=EMITTER, Look=PLAIN) as game:
        for name, color in (("a", (0, 0, 255)), ("sorted", (255, 0, 0)), ("added", (255, 0, 255))):
            game.set("Source", Emitter={"source": f"{name}.particles"})
            assert at(game.shoot(), 0, 0) == pytest.approx(color, abs=8)


def test_a_layer_puts_particles_between_sprites(project):
    write_particles(project, **{**ONE, "size": [6, 6]}, texture="tiles.png", color=[0, 0, 0])

    def sprite(x, layer):
        look = {"source": "tiles.sheet", "frame": 5, "layer": layer}
        return {"Transform": {"position": [x, 0, 0]}, "Sprite": look}

    between = {"Emitter": {"source": "a.particles", "layer": 1}}
    with playing(project, Source=between, Under=sprite(-1, 0), Over=sprite(1, 2)) as game:
        picture = game.shoot()
        assert [at(picture, x, 0) for x in (-1, 1)] == [BLACK, color_of(5)]
        game.set("Source", Emitter={"layer": -1})
        assert at(game.shoot(), -1, 0) == color_of(5)


def test_a_script_emits_and_bursts(project):
    write_particles(project, **ONE)
    (project / "boom.lua").write_text("""return { on_create = function(self)
        particles.emit("a.particles", vec3(-2, 1, 0), { color = { 1, 0, 0, 1 } })
        particles.burst(self.entity, 3)
      end }""")
    quiet = {
        "Emitter": {"source": "a.particles", "playing": False},
        "Script": {"source": "boom.lua"},
    }
    with playing(project, Source=quiet, Look=PLAIN) as game:
        assert colors_in(game.shoot()) == {BLACK}
        game("sim.step", ticks=2)
        picture = game.shoot()
        assert at(picture, -2, 1) == pytest.approx((255, 0, 0), abs=12)
        assert min(at(picture, 0, 0)) > 240


def test_a_scene_without_particles_has_no_pass_for_them(project):
    write_particles(project)
    with playing(project) as game:
        assert "particle" not in str(game("view.graph", size=[32, 32], whole=True))
        game.spawn("Source", **EMITTER)
        assert "particle" in str(game("view.graph", size=[32, 32], whole=True))


def test_a_broken_file_is_reported_and_the_game_goes_on(project):
    write_particles(project, life=[2, 1])
    write_scene(project, Source=EMITTER)
    assert "a.particles" in str(orrery_json("check", project, status=1))
    run = orrery("run", project, "--ticks", 5, "--screenshot", project / "a.png", "--size", "32x32")
    assert run.stderr.count("life goes from 2 down to 1") == 1
