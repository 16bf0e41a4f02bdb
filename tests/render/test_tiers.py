"""Golden images. ORRERY_UPDATE_GOLDEN=1 writes them again; look at them before you commit."""

import os
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.programs import orrery

TIERS = ["compatibility", "low", "balanced", "high", "ultra"]
GOLDEN = Path(__file__).with_name("golden")
NO_COMPUTE = {
    "MESA_GL_VERSION_OVERRIDE": "4.2",
    "MESA_GLSL_VERSION_OVERRIDE": "420",
    "MESA_EXTENSION_OVERRIDE": "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object",
}


def shoot(project, *flags, **variables):
    path = project.parent / "shot.png"
    orrery("run", project, "--screenshot", path, "--size", "192x108", *flags, **variables)
    return Image.open(path).convert("RGB")


def distance(image, tier):
    with Image.open(GOLDEN / f"{tier}.png") as golden:
        return max(ImageStat.Stat(ImageChops.difference(image, golden.convert("RGB"))).rms)


def assert_is(image, tier):
    """The limit allows for another driver's rounding, and is less than any two tiers differ by."""
    assert [other for other in TIERS if distance(image, other) < 1.5] == [tier]


@pytest.mark.parametrize("tier", TIERS)
def test_each_tier_draws_its_golden_image(gallery, tier):
    image = shoot(gallery, "--quality", tier, "--backend", "vulkan")
    if os.environ.get("ORRERY_UPDATE_GOLDEN"):
        image.save(GOLDEN / f"{tier}.png", optimize=True)
    else:
        assert_is(image, tier)


@pytest.mark.parametrize("tier", TIERS[:-1])
def test_gl_draws_the_same(gallery, gl, tier):
    assert_is(shoot(gallery, "--quality", tier, "--backend", "gl"), tier)


def test_gl_without_compute_draws_compatibility_and_refuses_more(gallery, gl, tmp_path):
    variables = {**NO_COMPUTE, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert_is(shoot(gallery, "--backend", "gl", **variables), "compatibility")
    flags = ["--screenshot", tmp_path / "no.png", "--backend", "gl", "--quality", "low"]
    said = orrery("run", gallery, *flags, status=1, **variables).stderr
    assert "needs compute shaders" in said
    assert "--quality compatibility" in said


def test_safe_mode_forces_compatibility(gallery):
    assert_is(shoot(gallery, "--safe-mode", "--quality", "ultra"), "compatibility")


@pytest.mark.parametrize(
    ("flag", "wrong", "right"), [("--quality", "hihg", "high"), ("--backend", "dx", "vulkan")]
)
def test_a_wrong_name_is_a_usage_error(gallery, flag, wrong, right):
    assert right in orrery("run", gallery, flag, wrong, status=2).stderr
