"""check, discover and explain, and every step of SKILL.md and of the worked examples."""

import json
import re
import shlex

import pytest

from tests.support.languages import installed
from tests.support.programs import ROOT, Batch, copy_sample, orrery, orrery_json

EXAMPLES = ["skill", *sorted(path.stem for path in (ROOT / "docs/examples").glob("*.md"))]


def has(actual, expected):
    """Objects may have more keys than are expected."""
    if isinstance(expected, dict):
        return all(key in actual and has(actual[key], part) for key, part in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(has, actual, expected))
    return actual == expected


def send(batch, line):
    text, _, comment = line.partition(" // ")
    request = json.loads(text)
    expected = json.loads(comment) if comment.startswith("{") else {}
    reply = batch.reply(request["method"], **request.get("params", {}))
    assert reply["ok"] == ("error" not in expected), (line, reply)
    assert has(reply.get("result", reply), expected), (line, reply)
    assert not reply.get("result", {}).get("warnings"), reply


@pytest.mark.parametrize("topic", [*EXAMPLES, "minds"])
def test_every_step_of_an_example_runs(topic, tmp_path):
    orrery("new", tmp_path)
    page = orrery("explain", topic).stdout
    blocks = re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", page, re.M | re.S)
    assert len(blocks) >= 3
    with Batch(tmp_path) as batch:
        for language, path, body in blocks:
            if path:
                written = batch("file.write", path=path, text=body)
                assert written["problems"] == [], written
                continue
            for line in body.splitlines():
                if language in ("", "text"):
                    continue
                if language == "sh":
                    orrery(*shlex.split(line)[1:], cwd=tmp_path)
                else:
                    send(batch, line)


def test_a_new_project_has_the_skill(tmp_path):
    orrery("new", tmp_path)
    skill = (tmp_path / "SKILL.md").read_text()
    assert skill.startswith("---\nname: orrery\ndescription: ")
    assert skill == orrery("explain", "skill").stdout
    assert [topic["name"] for topic in orrery_json("explain")["examples"]] == EXAMPLES


def test_explain_knows_names_and_suggests():
    assert "`half_extents` (3 of number" in orrery("explain", "Collider").stdout
    assert "required" in orrery("explain", "entity.get").stdout
    assert "own ancestor" in orrery("explain", "hierarchy_cycle").stdout
    assert orrery("explain", "physics").stdout == (ROOT / "docs/physics.md").read_text()
    assert "'scripting'" in orrery_json("explain", "scriptng", status=1)["error"]["hint"]


def test_discover_gives_everything_whole_with_no_project(tmp_path):
    everything = json.loads(orrery("discover", "--json", cwd=tmp_path).stdout)
    commands = {command["name"]: command for command in everything["commands"]}
    assert commands["entity.get"]["parameters"]["required"] == ["entity"]
    assert "RigidBody" in [component["name"] for component in everything["components"]]
    assert "truncated" not in everything
    group = orrery_json("discover", "camera")
    assert [command["name"] for command in group["commands"]] == [
        name for name in commands if name.startswith("camera.")
    ]
    assert "entity.spawn" in orrery("discover").stdout
    assert "'entity'" in orrery("discover", "entiy", status=1).stderr


def test_check_reports_every_fault_with_its_place(project):
    (project / ".vscode/settings.json").write_text("// This editor allows comments.\n{}")
    assert orrery("check", project).stdout == "7 files checked: 0 errors, 0 warnings\n"
    scene = project / "scenes/main.scene"
    scene.write_text(scene.read_text().replace("half_extents", "half_extent"))
    (project / "project.engine").write_text('{"kind": "project", "version": 1,\n"tick_rate": 0}')
    (project / "scripts/other.lua").write_text("\n\nreturn {")
    report = orrery_json("check", project, status=1)
    assert not report["valid"]
    assert [(problem["file"], problem["line"]) for problem in report["problems"]] == [
        ("project.engine", 2),
        ("scenes/main.scene", 2),
        ("scenes/main.scene", 3),
        ("scripts/other.lua", 3),
    ]
    assert "error: scenes/main.scene:3: entity 'Crate'" in orrery("check", project, status=1).stdout
    assert "not a project" in orrery("check", project / "scripts", status=1).stderr


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "samples").iterdir()))
def test_nothing_is_found_in_a_sample(name, tmp_path):
    sample = copy_sample(name, tmp_path)
    orrery("trust", sample)
    # Luau is a build option.
    lacking = (sample / "scenes/luau.scene").exists() and "luau" not in installed()
    expected = {("missing_toolchain", True)} if lacking else set()

    def kinds(problems):
        return {(problem["code"], "luau" in problem.get("file", "")) for problem in problems}

    assert kinds(orrery_json("check", sample, status=int(lacking))["problems"]) == expected
    with Batch(sample) as batch:
        for _ in range(3):
            assert kinds(batch("diagnose")["findings"]) <= expected
            batch("sim.step", ticks=40)
