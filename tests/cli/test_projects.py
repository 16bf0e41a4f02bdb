"""Settings, mounts, migrations, the lock and trust."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support.programs import ORRERY, ROOT, Batch, environment, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, crate, edit_json, files_of, write_scene
from tests.support.served import Client, Served

VERSION_1 = """{"kind": "project", "version": 1, "id": "old", // By hand.
  "name": "Old", "tick_rate": 30, "studio": {"city": "Lyon"}}"""


def run_hash(project, *flags):
    return orrery_json("run", project, "--headless", "--ticks", 30, *flags)["hash"]


def refusal(reply):
    assert not reply["ok"], reply
    return reply["error"]


def test_settings_are_merged_and_unknown_members_survive(project):
    edit_json(project / "project.engine", studio="Lyon", metadata={"a": 1, "b": 2})
    before = run_hash(project)
    with Batch(project) as batch:
        assert batch("project.get")["template"] == "empty-3d"
        changed = batch("project.set", name="Moon", tick_rate=30, metadata={"a": None, "c": 3})
        assert changed["written"] == ["config/simulation.json", "project.engine"]
        assert (changed["metadata"], changed["tick_rate"]) == ({"b": 2, "c": 3}, 30)
        assert batch("project.set", name="Moon")["written"] == []
        files = files_of(project)
        for bad in ({"folders": {"tests": ".."}}, {"start_scene": "no.scene"}, {"metadata": 1}):
            assert refusal(batch.reply("project.set", tick_rate=20, **bad))["hint"]
        assert files_of(project) == files
    assert json.loads((project / "project.engine").read_text())["studio"] == "Lyon"
    assert run_hash(project) != before


def test_the_engine_goes_by_the_configured_folders(project):
    before = run_hash(project)
    (project / "scenes").rename(project / "levels")
    (project / "checks").mkdir()
    scenario = {"kind": "scenario", "version": 1, "ticks": 2}
    scenario["assertions"] = [{"always": {"entity": "Crate", "exists": True}}]
    (project / "checks/stays.json").write_text(json.dumps(scenario))
    folders = {"scenes": "levels", "tests": "checks", "assets": "art"}
    edit_json(project / "project.engine", folders=folders, start_scene="")
    assert (
        run_hash(project) == before == run_hash(project, "--scene", "project://scenes/main.scene")
    )
    assert orrery_json("test", project)["passed"] == 1
    with Batch(project) as batch:
        assert batch("file.write", path="project://assets/a.txt", text="x")["path"] == "art/a.txt"


@pytest.mark.parametrize("place", ["packages/props", "../shared props"])
def test_a_package_gives_scripts_and_models_and_takes_no_write(project, place):
    package = project / place
    package.mkdir(parents=True)
    (package / "counter.lua").write_text(COUNTER)
    shutil.copy(ROOT / "samples/courtyard/assets/key.glb", package)
    if place.startswith(".."):
        edit_json(project / "project.engine", packages={"props": place})
        problem = orrery_json("check", project, status=1)["problems"][0]
        assert (problem["code"], problem["file"]) == ("unknown_package", "project.engine")
        (package / "package.engine").write_text('{"kind": "package", "version": 1}')
    script = {"Script": {"source": "package://props/counter.lua"}, "RigidBody": {}, "Collider": {}}
    model = {"Model": {"source": "package://props/key.glb"}}
    write_scene(project, [{"name": "Crate", "components": script}, {"components": model}])
    files = files_of(package)
    assert orrery_json("check", project)["valid"]
    with Batch(project) as batch:
        batch("sim.step", ticks=3)
        assert crate(batch)["Script"]["state"]["count"] == 3
        assert batch("entity.query", **{"with": ["MeshRenderer"]})["total"] > 0
        listed = batch("file.list", folder="package://props", pattern="*.lua")["files"]
        assert [row["path"] for row in listed] == ["package://props/counter.lua"]
        for method, params in [
            ("file.write", {"path": "package://props/a.txt", "text": ""}),
            ("file.delete", {"path": "package://props/counter.lua"}),
            ("file.move", {"from": "SKILL.md", "to": "package://props/SKILL.md"}),
            ("scene.save", {"path": "package://props/a.scene"}),
        ]:
            assert refusal(batch.reply(method, **params))["code"] == "read_only"
        outside = batch.reply("file.read", path="package://props/../x")
        assert refusal(outside)["code"] == "outside_project"
    assert files_of(package) == files


def test_an_old_project_opens_as_it_is_and_means_the_same_once_migrated(project):
    edit_json(project / "config/simulation.json", tick_rate=30)
    expected = run_hash(project)
    (project / "project.engine").write_text(VERSION_1)
    (project / "config/simulation.json").unlink()
    (project / "engine.lock").unlink()
    files = files_of(project)
    assert run_hash(project) == expected
    preview = orrery_json("migrate", project, "--preview")
    paths = [change["path"] for change in preview["changes"]]
    assert paths == ["config/simulation.json", "project.engine", "engine.lock"]
    assert (
        '+ {"kind": "simulation", "version": 1, "tick_rate": 30}'
        in orrery("migrate", project, "--preview").stdout
    )
    assert files_of(project) == files

    done = orrery_json("migrate", project)
    assert done["changes"] == preview["changes"]
    assert (project / done["kept"] / "project.engine").read_text() == VERSION_1
    settings = json.loads((project / "project.engine").read_text())
    assert (settings["version"], settings["studio"]) == (2, {"city": "Lyon"})
    assert run_hash(project) == expected
    assert orrery_json("migrate", project) == {"changes": [], "applied": False}


def test_a_migration_that_cannot_keep_the_old_files_changes_nothing(project):
    (project / "project.engine").write_text(VERSION_1)
    shutil.rmtree(project / ".orrery", ignore_errors=True)
    (project / ".orrery").write_text("a file in the folder's place")
    files = files_of(project)
    assert orrery_json("migrate", project, status=1)["error"]["code"] == "write_failed"
    assert files_of(project) == files


def test_changing_a_setting_of_an_old_project_keeps_the_others(project):
    (project / "project.engine").write_text(VERSION_1)
    with Batch(project) as batch:
        settings = batch("project.set", name="New")
    assert (settings["version"], settings["tick_rate"], settings["id"]) == (2, 30, "old")


@pytest.mark.parametrize(
    ("path", "members"),
    [
        ("project.engine", {"version": 99, "name": {"en": "Later"}}),
        ("engine.lock", {"engine": "99.0.0"}),
        ("engine.lock", {"formats": {"scene": 99}}),
        ("config/simulation.json", {"version": 99}),
    ],
)
def test_a_newer_project_plays_and_nothing_in_it_is_written(project, path, members):
    shutil.copy(ROOT / "samples/courtyard/assets/key.glb", project)
    write_scene(project, [*ENTITIES, {"components": {"Model": {"source": "key.glb"}}}])
    edit_json(project / path, **members)
    everything = sorted(project.rglob("*")), files_of(project)
    assert "newer Orrery" in orrery("run", project, "--headless", "--ticks", 5).stderr
    with Batch(project) as batch:
        assert batch("project.get")["read_only"]
        batch("sim.step", ticks=5)
        for method in ("scene.save", "world.save"):
            assert "newer" in refusal(batch.reply(method, path="temp/a"))["message"]
    assert orrery_json("migrate", project, status=1)["error"]["code"] == "newer_version"
    assert orrery_json("check", project)["warnings"] >= 1
    assert (sorted(project.rglob("*")), files_of(project)) == everything


def test_without_the_lock_sources_are_refused_and_output_is_not(project):
    served = Served(project)
    with served as client, Batch(project) as batch:
        files = files_of(project)
        for method, params in [
            ("scene.save", {}),
            ("file.write", {"path": "a.txt", "text": ""}),
            ("file.delete", {"path": "SKILL.md"}),
            ("project.set", {"name": "x"}),
        ]:
            error = refusal(batch.reply(method, **params))
            assert error["code"] == "read_only"
            assert f"'orrery serve' (process {served.process.pid})" in error["message"]
        assert files_of(project) == files
        batch("world.save", path="saves/a.save")
        batch("view.screenshot", path="a.png", size=[32, 32])
        batch("file.write", path="temp/a.txt", text="")
        assert not client("project.get")["read_only"]


def test_batch_locks_at_its_first_write_and_a_killed_holder_leaves_no_lock(project):
    with Batch(project) as first, Batch(project) as second:
        assert not first("project.get")["read_only"]
        assert not second("project.get")["read_only"]
        second("scene.save")
        assert refusal(first.reply("scene.save"))["code"] == "read_only"
        with Served(project) as client:
            assert str(second.process.pid) in client("project.get")["reason"]
            assert client.refusal("scene.save")[1] == "read_only"
        second.process.kill()
        second.process.wait()
        first("file.write", path="a.txt", text="")


def test_read_only_can_be_asked_for(project):
    with Batch(project, "--read-only") as batch:
        assert "--read-only" in refusal(batch.reply("scene.save"))["hint"]


def test_a_session_opens_when_none_of_its_own_folders_can_be_written(project):
    shutil.rmtree(project / ".orrery")
    for name in ("logs", "cache", "temp", ".orrery"):
        (project / name).write_text("a file in the folder's place")
    shutil.copy(ROOT / "samples/courtyard/assets/key.glb", project)
    write_scene(project, [*ENTITIES, {"components": {"Model": {"source": "key.glb"}}}])
    command = [ORRERY, "serve", project, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as process:
        try:
            client = Client(**json.loads(process.stdout.readline()))
            client("scene.save")
            assert client("sim.step", ticks=5)["tick"] == 5
        finally:
            process.terminate()
    assert process.returncode == 0


def test_trust_goes_by_path_and_id_and_no_command_grants_it(project, tmp_path):
    def trusted(folder):
        with Batch(folder) as batch:
            return batch("project.get")["trusted"]

    os.symlink(project, tmp_path / "link")
    copy = shutil.copytree(project, tmp_path / "copy")
    assert [trusted(path) for path in (project, tmp_path / "link", copy)] == [True, True, False]
    orrery("trust", copy)
    assert trusted(copy)
    assert str(copy) in [row["path"] for row in orrery_json("trust", "--list")["trusted"]]
    assert not trusted(copy.rename(tmp_path / "moved"))
    assert orrery_json("trust", copy, "--revoke")["was_trusted"]
    assert str(copy) not in orrery("trust", "--list").stdout
    edit_json(project / "project.engine", id="another")
    assert not trusted(project)
    orrery("trust", status=2)
    assert not [row for row in orrery_json("discover")["commands"] if "trust" in row["name"]]


def test_a_new_project_is_made_even_if_trust_cannot_be_stored(tmp_path):
    (tmp_path / "config").write_text("a file in the folder's place")
    done = orrery("new", tmp_path / "game", "--json", XDG_CONFIG_HOME=str(tmp_path / "config"))
    assert not json.loads(done.stdout)["trusted"]
    assert "not trusted" in done.stderr
