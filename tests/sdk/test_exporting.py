"""A C++ game as an export."""

import json
import os
import shutil
import subprocess

from tests.support.programs import ROOT, copy_sample, orrery, orrery_json

PLAY = ("--headless", "--ticks", "90")


def play(export, *flags):
    """With an empty environment."""
    words = [export / "game", *flags, "--user-folder", export.parent / "player", "--json"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", env={}, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_the_template_gives_its_hash_and_the_same_bytes_from_any_folder(tmp_path):
    first = tmp_path / "Mes jeux" / "é b"
    orrery("new", first, "--template", "cpp")
    second = shutil.copytree(first, tmp_path / "elsewhere")
    orrery("trust", second)
    report = orrery_json("export", first, "--out", tmp_path / "one", "--profile", "quick")
    orrery("export", second, "--out", tmp_path / "two", "--profile", "quick")

    assert play(tmp_path / "one", *PLAY)["hash"] == orrery_json("run", first, *PLAY)["hash"]
    assert report["toolchains"]["game"].startswith("Clang ")
    one, two = contents(tmp_path / "one"), contents(tmp_path / "two")
    assert [name for name in one.keys() | two.keys() if one.get(name) != two.get(name)] == []
    for path in (tmp_path, ROOT, os.environ["ORRERY_ENV"]):
        assert str(path).encode() not in one["game"]
    assert not any("sqlite" in name for name in one)
    assert sum(map(len, one.values())) < 40_000_000


def test_gcc_alone_ships_the_same_game_with_the_assets_that_its_sources_name(tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("cmake", "ninja", "g++"):
        (tools / name).symlink_to(shutil.which(name))
    project = copy_sample("orbits", tmp_path)
    orrery("trust", project)
    words = ("export", project, "--out", tmp_path / "out", "--profile", "quick", "--json")
    report = json.loads(orrery(*words, ORRERY_TOOLCHAIN_PATH=str(tools)).stdout)
    assert report["toolchains"]["game"].startswith("GCC ")
    assert report["size"] < 40_000_000
    shipped = {row["path"] for row in report["content"]}
    assert {"assets/glow.wgsl", "assets/stars.wgsl"} <= shipped
    assert not any(path.startswith("src/") for path in shipped)
    by_clang = orrery_json("run", project, *PLAY)
    assert play(tmp_path / "out", *PLAY, "--fps", "60")["hash"] == by_clang["hash"]
