"""The template `cpp`, and how `orrery` builds a C++ game or says why it cannot."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.programs import ORRERY, Batch, environment, orrery, orrery_json

PLAY = ("--headless", "--ticks", 30)
PROGRAM = "cache/game/build/bin/orrery-project"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    project = tmp_path_factory.mktemp("building") / "Mes jeux" / "é b"
    orrery("new", project, "--template", "cpp")
    orrery("run", project, *PLAY)
    return project


@pytest.fixture
def fresh(tmp_path):
    orrery("new", tmp_path / "game", "--template", "cpp")
    return tmp_path / "game"


@contextmanager
def changed(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))
    try:
        yield
    finally:
        file.write_text(text)


def failure(project, **variables):
    return json.loads(orrery("run", project, *PLAY, "--json", status=1, **variables).stdout)[
        "error"
    ]


def test_the_first_game_is_thirty_lines_and_passes_its_scenario(game):
    assert len((game / "src/game.cpp").read_text().splitlines()) <= 30
    assert orrery_json("test", game, "--sync-test")["passed"] == 1
    assert orrery_json("check", game)["problems"] == []


def test_nothing_is_built_again_when_nothing_has_changed(game):
    linked = (game / PROGRAM).stat().st_mtime_ns
    orrery("run", game, *PLAY)
    assert (game / PROGRAM).stat().st_mtime_ns == linked


def test_its_component_is_in_commands_scripts_bindings_and_the_timeline(game):
    assert "Goes where" in orrery("discover", "Walker", "--project", game).stdout
    written = orrery_json("sdk", game)["written"]
    assert any("Walker" in (game / path).read_text() for path in written)
    with Batch(game) as batch:
        refused = batch.reply("entity.set", entity="Player", components={"Walker": {"speed": -1}})
        assert refused["error"]["code"] == "out_of_range"
        assert batch("script.eval", code="world.find('Player').Walker.speed")["value"] == 3
        batch("input.set", action="move", value=[1, 0])
        middle = batch("sim.step", ticks=20)["hash"]
        batch("world.fork", name="other")
        assert (
            batch("sim.step", ticks=9)["hash"] == batch("sim.step", ticks=9, world="other")["hash"]
        )
        assert batch("sim.rewind", tick=20)["hash"] == middle


def test_it_needs_trust_and_safe_mode_does_without_it(fresh):
    orrery("trust", fresh, "--revoke")
    assert failure(fresh)["code"] == "untrusted_project"
    assert orrery_json("run", fresh, *PLAY, "--safe-mode")["tick"] == 30
    assert not (fresh / "cache").exists()


def test_a_missing_or_old_tool_is_named(fresh, tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()

    def problem():
        error = failure(fresh, ORRERY_TOOLCHAIN_PATH=str(tools))
        assert error["code"] == "missing_toolchain"
        assert "GCC 15" in error["hint"]
        return error["message"]

    def add(name, words):
        (tools / name).write_text(f"#!/bin/sh\nprintf '{words}'\n")
        (tools / name).chmod(0o755)

    assert "no cmake" in problem()
    add("cmake", "cmake version 3.16.3\\n")
    assert "no ninja" in problem()
    add("ninja", "")
    assert "no clang++ or g++" in problem()
    add("g++", "#define __GNUC__ 12\\n")
    assert "GCC 12, which is too old" in problem()
    add("clang++", "#define __clang_major__ 21\\n#define _GLIBCXX_RELEASE 12\\n")
    assert "libstdc++ of GCC 15" in problem()
    (tools / "g++").unlink()
    (tools / "g++").symlink_to(shutil.which("g++"))
    assert "CMake 3.16, which is too old" in problem()


def test_a_fault_in_the_cmake_file_has_its_line(fresh):
    with changed(fresh / "CMakeLists.txt", "find_package", "find_pakage"):
        error = failure(fresh)
    assert (error["code"], error["file"], error["line"]) == ("build_failed", "CMakeLists.txt", 4)
    assert "find_pakage" in error["message"]


def test_a_source_that_defines_no_game_is_told_so(fresh):
    (fresh / "src/game.cpp").write_text("int nothing;\n")
    assert "Define 'orrery::Game orrery::make_game()'" in failure(fresh)["hint"]


def test_a_compiler_error_has_its_place_and_an_agent_still_gets_a_session(game):
    with changed(game / "src/game.cpp", "using namespace orrery;", "#error no way"):
        error = failure(game)
        assert (error["code"], error["file"], error["line"]) == ("build_failed", "src/game.cpp", 6)
        assert "no way" in error["message"]
        assert str(game) not in error["hint"]
        request = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        done = orrery("mcp", game, text=json.dumps(request) + "\n")
        assert "src/game.cpp:6" in done.stderr
        assert json.loads(done.stdout)["id"] == 1


def test_a_change_is_built_once_for_two_runs_at_a_time(game):
    with changed(
        game / "src/game.cpp",
        '"game.walk", Stage::rules, walk)',
        '"game.walk", Stage::rules, walk).after("game.wlak")',
    ):
        command = [ORRERY, "run", game, "--headless", "--ticks", "1", "--json"]
        runs = [subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) for _ in "ab"]
        errors = [json.loads(run.communicate(timeout=600)[0])["error"] for run in runs]
    assert [error["code"] for error in errors] == ["unknown_system"] * 2
    assert "game.walk" in errors[0]["hint"]
