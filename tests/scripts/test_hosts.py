"""Trust, toolchains, builds, and hosts that fail."""

import json
import shutil

import pytest

from tests.support.languages import LANGUAGES, conformance_project, write_scene, write_settings
from tests.support.programs import Batch, copy_sample, orrery, orrery_json

C = LANGUAGES[3]

# It crashes in tick 3, for as long as a file has lives left in it.
FRAGILE = r"""#include <orrery.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int count; const char* lives; const char* home; } Fragile;

static void fixed_update(Fragile* state, double dt) {
  state->count += 1;
  state->home = getenv("HOME") ? "known" : "unknown";
  FILE* file = fopen(state->lives, "r+");
  const int lives = fgetc(file);
  if (or_world_tick() == 3 && lives > '0') {
    rewind(file);
    fputc(lives - 1, file);
    fclose(file);
    *(volatile int*)0 = 1;
  }
  fclose(file);
}

OR_SCRIPT(Fragile, .state = {OR_FIELD(count), OR_FIELD(lives), OR_FIELD(home)},
          .fixed_update = fixed_update)
"""


@pytest.fixture
def project(tmp_path):
    project = conformance_project(tmp_path, C)
    (project / "scripts/fragile.c").write_text(FRAGILE)
    (project / "scripts/before.lua").write_text(
        "return { state = { n = 0 },"
        " fixed_update = function(self) self.state.n = self.state.n + 1 end }"
    )
    (tmp_path / "lives").write_text("0")
    fragile = {"source": "scripts/fragile.c", "state": {"lives": str(tmp_path / "lives")}}
    write_scene(
        project,
        [
            {"name": "Fragile", "components": {"Script": fragile}},
            {"name": "Before", "components": {"Script": {"source": "scripts/before.lua"}}},
        ],
    )
    return project


def state(game, name):
    return game("entity.get", entity=name)["components"]["Script"]["state"]


def test_a_host_that_crashes_is_restarted_and_the_timeline_stays_truthful(project, tmp_path):
    untroubled = orrery_json("run", project, "--headless", "--ticks", 6)
    (tmp_path / "lives").write_text("1")
    with Batch(project) as game:
        assert game("sim.step", ticks=6)["hash"] == untroubled["hash"]
        assert (tmp_path / "lives").read_text() == "0"
        assert (state(game, "Before")["n"], state(game, "Fragile")["home"]) == (6, "unknown")
        assert "restarting the host" in str(game("log.read", whole=True))


@pytest.mark.parametrize(
    ("policy", "left", "words"),
    [("stop", "8", "as on_crash"), ("restart", "7", "a new host failed too")],
)
def test_play_stops_at_the_last_whole_tick(project, tmp_path, policy, left, words):
    write_settings(project, C, on_crash=policy)
    (tmp_path / "lives").write_text("9")
    with Batch(project) as game:
        before = game("sim.step", ticks=3)
        error = game.reply("sim.step", ticks=1)["error"]
        assert (error["code"], error["file"], error["line"]) == (
            "host_crashed",
            "scripts/fragile.c",
            16,
        )
        assert "Segmentation fault" in error["message"]
        assert "'Fragile'" in error["message"]
        assert game("sim.hash") == before
        assert (tmp_path / "lives").read_text() == left
        assert words in str(game("log.read", whole=True))


def test_nothing_is_built_or_run_without_trust(project):
    orrery("trust", project, "--revoke")
    error = orrery_json("run", project, "--headless", "--ticks", 1, status=1)["error"]
    assert error["code"] == "untrusted_project"
    assert "orrery trust" in error["hint"]
    assert "untrusted_project" in orrery("check", project, "--json", status=1).stdout
    assert not list(project.glob("cache/scripts/*"))


def test_a_missing_toolchain_says_how_to_install_it_and_an_optional_script_is_left_out(
    project, tmp_path
):
    bare = {"ORRERY_TOOLCHAIN_PATH": str(tmp_path)}
    rows = json.loads(orrery("doctor", "--json", **bare).stdout)["toolchains"]
    assert [row["language"] for row in rows] == [one.name for one in LANGUAGES]
    assert all(
        row["sandboxed"] or (not row["installed"] and "nstall" in row["hint"]) for row in rows
    )
    assert all(
        row["version"] for row in orrery_json("doctor")["toolchains"] if row["language"] != "luau"
    )
    done = orrery("run", project, "--headless", "--ticks", 1, "--json", status=1, **bare)
    error = json.loads(done.stdout)["error"]
    assert (error["code"], error["file"]) == ("missing_toolchain", "scripts/fragile.c")
    assert "apt install gcc" in error["hint"]

    done = orrery(
        "run", copy_sample("polyglot", tmp_path / "all"), "--headless", "--ticks", 60, **bare
    )
    assert done.stderr.count("an optional script is left out") >= 12


def test_a_build_is_kept_until_what_it_was_made_from_changes(project):
    def builds():
        orrery("run", project, "--headless", "--ticks", 1)
        return {
            path.name: (path / "scripts.so").stat().st_mtime_ns
            for path in project.glob("cache/scripts/c-*")
        }

    first = builds()
    (project / "scripts/before.lua").write_text("return {}")
    assert builds() == first
    (project / "scripts/helper.h").write_text((project / "scripts/helper.h").read_text() + "\n")
    assert len(builds()) == 2
    components = project / "config/components.json"
    components.write_text(components.read_text().replace("Frozen", "Chilled"))
    assert len(builds()) == 3


def test_a_running_game_survives_losing_its_cache_and_its_host(project, tmp_path):
    (tmp_path / "lives").write_text("1")
    with Batch(project) as game:
        game("sim.step", ticks=2)
        shutil.rmtree(project / "cache/scripts")
        game("sim.step", ticks=4)
        assert state(game, "Fragile")["count"] == 6


def test_a_fault_in_the_settings_has_its_place(project):
    (project / "config/scripts.json").write_text(
        '{"kind": "scripts", "version": 1,\n"on_crash": "restrat"}'
    )
    error = orrery_json("run", project, "--headless", "--ticks", 1, status=1)["error"]
    assert (error["file"], error["line"], error["hint"]) == (
        "config/scripts.json",
        2,
        "Did you mean 'restart'?",
    )
    assert "config/scripts.json" in orrery("check", project, "--json", status=1).stdout


@pytest.mark.parametrize("name", ["breakout", "playground", "vaults"])
def test_a_sample_plays_the_same_with_its_lua_in_a_host(name, tmp_path):
    project = copy_sample(name, tmp_path)

    def play():
        with Batch(project) as game:
            game("input.set", action="move", value=[-0.7, 0.7] if name != "breakout" else 1)
            return game("sim.step", ticks=240)

    in_process = play()
    (project / "config/scripts.json").write_text(
        '{"kind": "scripts", "version": 1, "hosted": ["lua"]}'
    )
    assert play() == in_process
