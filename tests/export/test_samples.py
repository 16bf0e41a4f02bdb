"""The samples, exported, moved, and run with an empty environment."""

import json
import shutil
import tarfile

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.exports import (
    assert_stands_alone,
    content_of,
    digests,
    export,
    game,
    play,
    project_hash,
)
from tests.support.programs import ORRERY, copy_sample, orrery, orrery_json


@pytest.mark.parametrize("name", ["courtyard", "platformer"])
def test_a_sample_plays_from_its_archive_as_the_project_does(name, tmp_path):
    project = copy_sample(name, tmp_path)
    report = export(project, tmp_path / "out")
    wanted = project_hash(project, 600)
    picture = ["--ticks", 30, "--headless", "--size", "320x180", "--screenshot"]
    orrery("run", project, *picture, tmp_path / "project.png")
    orrery("run", project, "--headless", "--ticks", 120, "--audio-out", tmp_path / "project.wav")
    shutil.rmtree(project)

    with tarfile.open(report["archive"]["path"]) as archive:
        archive.extractall(tmp_path / "À jouer ici", filter="data")
    (folder,) = (tmp_path / "À jouer ici").iterdir()
    assert digests(folder) == digests(tmp_path / "out")
    assert sum(path.stat().st_size for path in folder.rglob("*")) < 40_000_000
    assert play(folder, 600, "--sync-test")["hash"] == wanted
    assert_stands_alone(folder, tmp_path)
    assert not [path for path in folder.glob("lib/*") if "sqlite" in path.name or "Qt" in path.name]

    play(folder, 120, "--audio-out", tmp_path / "game.wav")
    assert (tmp_path / "game.wav").read_bytes() == (tmp_path / "project.wav").read_bytes()
    # The game has the machine's driver, and the project has that of the build environment.
    game(folder, *picture, tmp_path / "game.png")
    pictures = [Image.open(tmp_path / f"{it}.png").convert("RGB") for it in ("project", "game")]
    assert max(ImageStat.Stat(ImageChops.difference(*pictures)).mean) < 6
    assert min(ImageStat.Stat(pictures[1]).stddev) > 10


def test_every_language_ships_and_what_is_not_bundled_is_named(tmp_path):
    project = copy_sample("polyglot", tmp_path)
    orrery("trust", project)
    report = export(project, tmp_path / "out", "--profile", "quick")
    wanted = project_hash(project, 200)
    assert {"c", "cpp", "csharp", "java", "js", "lua", "php", "python"} <= set(report["toolchains"])
    needs = " ".join(report["requirements"])
    assert "Java 25 or later" in needs
    assert "PHP 8." in needs
    assert "Python" not in needs
    assert not [row for row in report["licences"] if row["licence"] in ("unknown", "GPL-3.0-only")]

    toolchains = (ORRERY.parent / "toolchains.txt").read_text().split("\n")
    assert play(tmp_path / "out", 200, PATH=toolchains[1])["hash"] == wanted
    alone = play(tmp_path / "out", 50, "--scene", "scenes/csharp.scene")
    assert alone["hash"] == project_hash(project, 50, "--scene", "scenes/csharp.scene")
    refusal = play(tmp_path / "out", 5, "--scene", "scenes/java.scene", status=1)
    assert refusal["code"] == "missing_toolchain"
    assert "needs Java" in refusal["message"]


def test_cpp_and_python_need_nothing_and_export_alike_from_cold_caches(tmp_path):
    reports = []
    for place in ("one", "two"):
        project = copy_sample("polyglot", tmp_path / place)
        scene = json.loads((project / "scenes/main.scene").read_text())
        scene["entities"] = [
            entity
            for entity in scene["entities"]
            if entity["name"].partition(" ")[2] in ("", "cpp", "python")
        ]
        shutil.rmtree(project / "scenes")
        (project / "scenes").mkdir()
        (project / "scenes/main.scene").write_text(json.dumps(scene))
        refusal = export(project, tmp_path / place / "out", status=1)
        assert refusal["code"] == "untrusted_project"
        orrery("trust", project)
        cache = str(tmp_path / place / "cache")
        flags = ["--out", tmp_path / place / "out", "--json"]
        reports.append(json.loads(orrery("export", project, *flags, XDG_CACHE_HOME=cache).stdout))
    assert digests(tmp_path / "one/out") == digests(tmp_path / "two/out")
    assert reports[0]["archive"]["sha256"] == reports[1]["archive"]["sha256"]
    assert {"cpp", "python"} <= set(reports[0]["capabilities"]["scripts"])
    assert "scripts/java/Sky.java" not in content_of(reports[0])

    folder = (tmp_path / "one/out").rename(tmp_path / "à part")
    wanted = orrery_json("run", project, "--headless", "--ticks", 300)["hash"]
    assert play(folder, 300)["hash"] == wanted
    assert_stands_alone(folder, tmp_path)
    source = (project / "scripts/cpp/sky.cpp").read_bytes()[-60:]
    assert not [
        path for path in folder.rglob("*") if path.is_file() and source in path.read_bytes()
    ]
