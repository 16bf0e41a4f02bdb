"""Panoramas, compressed textures and shaders, from their files to the picture."""

import json
import math
import time

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.programs import Batch

FLAT = {"tone_mapping": "none", "bloom": 0, "occlusion": 0}


def write_panorama(path, color_at):
    data = bytearray(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n")
    for y in range(32):
        for x in range(64):
            color = color_at(x, y)
            exponent = math.frexp(max(color))[1]
            data += bytes([*(int(part * 256 / 2**exponent) for part in color), exponent + 128])
    path.write_bytes(data)


@pytest.fixture
def session(gallery):
    (gallery / "scenes/main.scene").write_text('{"kind": "scene", "version": 1, "entities": []}')
    with Batch(gallery) as batch:

        def spawn(name, **components):
            batch("entity.spawn", name=name, components=components)

        def shoot(**more):
            reply = batch("view.screenshot", path="shot.png", size=[96, 96], **more)
            batch.warnings = reply.get("warnings", [])
            return Image.open(reply["path"]).convert("RGB")

        spawn("Eye", Transform={"position": [0, 0, 5]}, Camera={"fov": 0.761})
        batch.spawn, batch.shoot = spawn, shoot
        yield batch


@pytest.mark.parametrize("quality", ["compatibility", "high"])
def test_a_white_furnace_conserves_energy(gallery, session, quality):
    write_panorama(gallery / "white.hdr", lambda x, y: (0.5, 0.5, 0.5))
    session.spawn("Air", Environment={"sky_texture": "white.hdr"}, PostProcess=FLAT)
    for column in range(5):
        for row in range(3):
            look = {"mesh": "builtin:sphere", "roughness": column / 4, "metallic": row / 2}
            place = {"position": [(column - 2) * 0.75, row - 1, 0], "scale": [0.7] * 3}
            session.spawn(f"{column} {row}", Transform=place, MeshRenderer=look)
    for low, high in session.shoot(quality=quality).getextrema():
        assert 186 <= low <= high <= 189
    session("entity.set", entity="2 1", components={"MeshRenderer": {"color": [0.9, 0.9, 0.9, 1]}})
    assert session.shoot(quality=quality).getpixel((48, 48))[0] < 183


def test_a_panorama_lights_from_where_it_shows(gallery, session):
    """Its left half is red, and its right half blue."""
    write_panorama(gallery / "sky.hdr", lambda x, y: (0.8, 0, 0) if x < 32 else (0, 0, 0.8))
    session.spawn("Air", Environment={"sky_texture": "sky.hdr"}, PostProcess=FLAT)
    session.spawn("Ball", Transform={"scale": [2.5] * 3}, MeshRenderer={"mesh": "builtin:sphere"})

    def reds():
        image = session.shoot()
        return [
            red > 1.2 * blue for red, _, blue in (image.getpixel((x, 48)) for x in (4, 26, 70, 92))
        ]

    for look in ({"roughness": 1}, {"metallic": 1, "roughness": 0.5}, {"roughness": 0}):
        session("entity.set", entity="Ball", components={"MeshRenderer": look})
        assert reds() == [True, True, False, False]
    session("entity.set", entity="Air", components={"Environment": {"sky_rotation": math.pi}})
    assert reds() == [False, False, True, True]
    wrong = session.reply(
        "entity.set", entity="Air", components={"Environment": {"sky_texture": "no.hdr"}}
    )
    assert "no.hdr" in wrong["error"]["message"]


def test_the_gpu_decodes_a_compressed_texture_to_nearly_the_same(gallery, session):
    ramps = [
        Image.linear_gradient("L"),
        Image.radial_gradient("L"),
        Image.linear_gradient("L").rotate(90),
    ]
    for name, compress in (("plain", False), ("packed", True)):
        Image.merge("RGB", ramps).save(gallery / f"{name}.png")
        meta = {"kind": "meta", "version": 1, "settings": {"compress": compress}}
        (gallery / f"{name}.png.meta").write_text(json.dumps(meta))
        session(
            "material.set",
            path=f"{name}.material",
            fields={"color_texture": f"{name}.png", "unlit": True},
        )
    session.spawn("Cube", Transform={"scale": [3] * 3}, MeshRenderer={"material": "plain.material"})
    plain = session.shoot()
    whole = session("view.stats", size=[8, 8])["texture_bytes"]
    session(
        "entity.set", entity="Cube", components={"MeshRenderer": {"material": "packed.material"}}
    )
    assert 0 < max(ImageStat.Stat(ImageChops.difference(session.shoot(), plain)).rms) < 2
    assert session("view.stats", size=[8, 8])["texture_bytes"] - whole < whole * 0.26


def test_a_shader_and_what_it_includes_reload_and_a_broken_one_is_reported(gallery, session):
    included = gallery / "color.wgsl"
    included.write_text("const color = vec3f(0, 1, 0);")
    (gallery / "fill.wgsl").write_text(
        '#include "color.wgsl"\nfn post(in: Pixel) -> vec3f { return color; }'
    )
    session.spawn("Air", MeshRenderer={}, PostProcess={"passes": [{"shader": "fill.wgsl"}]})

    def after_writing(text, done):
        included.write_text(text)
        deadline = time.monotonic() + 30
        while not done(pixel := session.shoot().getpixel((0, 0))):
            assert time.monotonic() < deadline
        return pixel

    assert session.shoot().getpixel((0, 0)) == (0, 255, 0)
    assert after_writing("\nconst color = vec3f(0, 1, O);", lambda _: session.warnings) == (
        0,
        255,
        0,
    )
    assert (session.warnings[0]["file"], session.warnings[0]["line"]) == ("color.wgsl", 2)
    after_writing("const color = vec3f(1, 0, 0);", lambda pixel: pixel == (255, 0, 0))
    assert not session.warnings
