"""The gallery is what its commands build, and asks for every effect."""

import json
import re

import pytest

from samples.gallery.art.rooms import build_gallery
from tests.support.programs import ROOT, Batch, copy_sample, orrery

SAMPLE = ROOT / "samples/gallery"


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return copy_sample("gallery", tmp_path_factory.mktemp("gallery"))


def built_files(project):
    paths = [project / "scenes/main.scene", *project.glob("materials/*.material")]
    return {path.name: path.read_text() for path in paths}


def test_the_commands_build_the_files_that_are_checked_in(tmp_path):
    project = copy_sample("gallery", tmp_path)
    (project / "scenes/main.scene").write_text('{"kind": "scene", "version": 1, "entities": []}')
    commands = list(build_gallery())
    assert sum(command["method"].startswith("shape.") for command in commands) > 50
    orrery("batch", project, text="".join(json.dumps(command) + "\n" for command in commands))
    assert built_files(project) == built_files(SAMPLE)


def test_the_manual_lists_the_effects_that_it_asks_for_with_their_tiers(gallery):
    manual = (ROOT / "docs/effects.md").read_text()
    tiers = dict(re.findall(r"^\| \[`(\w+)`\].*\| (\w+) \|[^|]*\|$", manual, re.MULTILINE))
    with Batch(gallery) as batch:
        shot = batch(
            "view.screenshot",
            path="plain.png",
            size=[32, 18],
            quality="compatibility",
            scale=0.5,
            without=["cuts", "coatings"],
        )
    assert shot["effects_off"] == {
        effect: "it is switched off"
        if tier == "Compatibility"
        else f"it starts at the quality '{tier.lower()}'"
        for effect, tier in tiers.items()
    }
