"""Each language's scripts, changed while they run."""

import re
import shutil

from tests.support.languages import (
    HOSTED,
    LANGUAGES,
    conformance_project,
    each,
    line_with,
    write_scene,
)
from tests.support.programs import ROOT, Batch


@each(LANGUAGES + HOSTED[:1])
def language(request):
    return request.param


def edit_line(path, marker, old, new):
    lines = path.read_text().splitlines(keepends=True)
    at = line_with(path, marker) - 1
    lines[at], changes = re.subn(old, new, lines[at], count=1)
    assert changes == 1
    path.write_text("".join(lines))


def test_a_reload_keeps_state_survives_mistakes_migrates_and_can_be_rewound(language, tmp_path):
    project = conformance_project(tmp_path, language)
    source = f"scripts/{language.file('counter')}"
    script = project / source
    counter = {"Script": {"source": source, "state": {"count": 7}}}
    write_scene(project, [{"name": "Counter", "components": counter}])
    with Batch(project) as game:

        def state():
            return game("entity.get", entity="Counter")["components"]["Script"]["state"]

        hashes = [game("sim.step", ticks=2), game("sim.step", ticks=1)]
        edit_line(script, "the step", r"\b1\b", "10")
        assert game("asset.reload")["reloaded"] == [source]
        hashes.append(game("sim.step", ticks=2))
        assert state() == {"count": 30}

        good = script.read_text()
        edit_line(script, "the step", r"\b10\b", "10 ) ]")
        error = game.reply("asset.reload")["error"]
        assert "the last good version stays" in error["message"]
        assert (error["file"], error["line"]) == (source, line_with(script, "the step"))
        assert error["language"] == language.name
        script.write_text(good)
        hashes.append(game("sim.step", ticks=1))
        assert state() == {"count": 40}

        later = ROOT / "tests/scripts/conformance/later" / language.name / script.name
        shutil.copyfile(later, script)
        assert game("asset.reload")["reloaded"] == [source]
        hashes.append(game("sim.step", ticks=2))
        assert state() == {"total": 4002, "origin": 1}

        # Each tick is played again by the code that first played it.
        for moment in [hashes[0], hashes[4], hashes[2]]:
            assert game("sim.rewind", tick=moment["tick"]) == moment


def test_a_change_to_an_imported_file_reaches_the_script(language, tmp_path):
    project = conformance_project(tmp_path, language)
    probe = {"source": f"scripts/{language.file('probe')}", "state": {"test": "values"}}
    write_scene(project, [{"name": "Probe", "components": {"Script": probe}}])
    helper = next(f for f in (project / "scripts").iterdir() if "the factor" in f.read_text())
    with Batch(project) as game:
        game("sim.step", ticks=1)
        edit_line(helper, "the factor", r"\b2\b", "3")
        assert game("asset.reload")["reloaded"] == [f"scripts/{helper.name}"]
        game("sim.step", ticks=1)
        found = game("entity.get", entity="Probe")["components"]["Script"]["state"]["result"]
        assert found[-1] == 63
