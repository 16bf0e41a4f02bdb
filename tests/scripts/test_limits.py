"""What each language's scripts may not do."""

import json
import shutil

from tests.support.languages import (
    HOSTED,
    LANGUAGES,
    conformance_project,
    each,
    write_scene,
    write_settings,
)
from tests.support.programs import ROOT, Batch, orrery


@each(LANGUAGES + HOSTED)
def language(request):
    return request.param


def test_an_endless_loop_and_a_runaway_allocation_are_stopped_and_named(language, tmp_path):
    project = conformance_project(tmp_path, language)
    source = f"scripts/{language.file('probe')}"
    for test, words, limits in [
        ("spin", "ran for too long", {"callback_ms": 1000}),
        ("hog", "used more than", {"callback_ms": 60_000, "memory_mb": 32, "host_memory_mb": 256}),
    ]:
        write_settings(project, language, on_crash="stop", **limits)
        probe = {"Script": {"source": source, "state": {"test": test}}}
        write_scene(project, [{"name": "Greedy", "components": probe}])
        with Batch(project) as game:
            error = game.reply("sim.step", ticks=5)["error"]
            assert words in error["message"]
            assert "'Greedy'" in error["message"]
            assert "fixed_update" in error["message"]
            assert (error["file"], error["language"]) == (source, language.name)
            game("entity.set", entity="Greedy", components={"Script": {"state": {"test": "echo"}}})
            assert game("sim.step", ticks=5)["tick"] == 5


def test_hidden_state_is_refused_or_found_and_cannot_reach_another_world(language, tmp_path):
    """`hoarder` counts ticks, and keeps its first entity, where only its language can see."""
    project = conformance_project(tmp_path, language)
    name = language.file("hoarder")
    shutil.copy(
        ROOT / "tests/scripts/conformance/later" / language.name / name, project / "scripts"
    )
    write_scene(
        project, [{"name": "Hoarder", "components": {"Script": {"source": f"scripts/{name}"}}}]
    )
    done = orrery("run", project, "--headless", "--ticks", 20, "--sync-test", "--json", status=1)
    assert json.loads(done.stdout)["error"]["code"] == "hidden_state"
    with Batch(project) as game:
        game("sim.step", ticks=1)
        game("world.fork", name="twin")
        error = game.reply("sim.step", ticks=1, world="twin")["error"]
        assert "is from another world" in error["message"]
