"""An outside CMake project that uses the engine's libraries, with no loader."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import ORRERY, ROOT, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, write_scene

BUILD = ORRERY.parents[1]


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The component `sdk`, moved after it was installed, over the environment's libraries."""
    folder = tmp_path_factory.mktemp("sdk")
    run("cmake", "--install", BUILD, "--component", "sdk", "--prefix", folder / "first")
    moved = (folder / "first").rename(folder / "é b")
    (moved / "lib/orrery").symlink_to(Path(os.environ["ORRERY_ENV"], "lib"))
    return moved


@pytest.fixture(scope="module")
def programs(prefix):
    """Built by GCC and its usual linker, which is strict about the order of libraries."""
    source = shutil.copytree(ROOT / "tests/sdk/projects/embedding", prefix.parent / "mine")
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=g++"]
    run("cmake", "-GNinja", "-S", source, "-B", source / "build", *options)
    run("cmake", "--build", source / "build")
    return source / "build"


def test_the_package_has_no_path_of_this_machine_and_every_header_that_it_needs(prefix):
    package = "".join(file.read_text() for file in (prefix / "lib/cmake/Orrery").iterdir())
    assert str(ROOT) not in package
    assert os.environ["ORRERY_ENV"] not in package
    headers = list((prefix / "include").rglob("*.hpp"))
    assert prefix / "include/orrery/host/loader/game.hpp" in headers
    for header in headers:
        for line in header.read_text().splitlines():
            if line.startswith("#include <orrery/"):
                assert (prefix / "include" / line[10:-1]).exists(), f"{header}: {line}"


def test_a_world_is_stepped_forked_and_hashed(programs):
    world, same, other = (line.split() for line in run(programs / "worlds").splitlines())
    assert world == same
    assert world[1] == "94.92"
    assert other[0] != world[0]
    assert float(other[1]) < float(world[1])


def test_a_session_has_the_hash_of_orrery_run(programs, tmp_path):
    orrery("new", tmp_path)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/counter.lua").write_text(COUNTER)
    write_scene(tmp_path, ENTITIES)
    embedded = json.loads(run(programs / "sessions", tmp_path))
    assert embedded["hash"] == orrery_json("run", tmp_path, "--headless", "--ticks", 90)["hash"]


def test_neither_links_a_window_or_a_gpu(programs):
    worlds, sessions = (run("ldd", programs / name) for name in ("worlds", "sessions"))
    assert "libJolt" in sessions
    assert "libJolt" not in worlds
    for library in ("SDL", "wgpu", "openal", "Qt"):
        assert library not in worlds + sessions
