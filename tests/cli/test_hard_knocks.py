"""Kills, full disks and odd files lose nothing."""

import json
import random
import resource
import shutil
import subprocess
import threading
import time

import pytest

from tests.support.programs import ORRERY, ROOT, Batch, environment, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, edit_json, files_of, write_scene

SETTINGS = ["project.engine", "engine.lock", "config/simulation.json"]


def request(method, **params):
    return json.dumps({"method": method, "params": params}) + "\n"


def litter(project):
    return list(project.rglob(".orrery-*"))


def test_two_hundred_kills_in_the_middle_of_saves_lose_nothing(project, tmp_path):
    notes = [letter * 50_000 for letter in "ab"]
    rounds = [
        request("entity.set", entity="Eye", components={"Transform": {"position": [x, 0, 0]}})
        + request("scene.save")
        + request("file.write", path="notes.txt", text=note)
        for x, note in enumerate(notes)
    ]
    scenes = []
    for text in rounds:
        orrery("batch", project, text=text)
        scenes.append((project / "scenes/main.scene").read_text())
    (tmp_path / "requests").write_text("".join(rounds) * 100)

    moments = random.Random(1)
    seen, interrupted = set(), 0
    for _ in range(200):
        with (
            (tmp_path / "requests").open() as requests,
            subprocess.Popen(
                [ORRERY, "batch", project],
                stdin=requests,
                stdout=subprocess.PIPE,
                env=environment(),
            ) as process,
        ):
            assert json.loads(process.stdout.readline())["ok"]
            time.sleep(moments.uniform(0, 0.02))
            process.kill()
        scene = scenes.index((project / "scenes/main.scene").read_text())
        seen.add((scene, notes.index((project / "notes.txt").read_text())))
        interrupted += bool(litter(project))
    assert len(seen) > 1
    assert interrupted > 0, "the kills must fall among the writes"

    orrery("batch", project)
    assert not litter(project)
    for backup in (project / ".orrery/local/backups/notes.txt").iterdir():
        assert backup.read_text() in notes


@pytest.mark.parametrize("limit", [0, 100])
def test_saves_under_a_limit_on_file_size_keep_the_old_bytes(project, limit):
    orrery("batch", project, text=request("scene.save", path="temp/gives-assets-ids.scene"))
    files = files_of(project)
    done = subprocess.run(
        [ORRERY, "batch", project],
        input=request("scene.save")
        + request("file.write", path="scripts/counter.lua", text=COUNTER + "-- More.")
        + request("project.set", name="Another")
        + request("sim.step", ticks=1),
        capture_output=True,
        encoding="utf-8",
        env=environment(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    *saves, step = map(json.loads, done.stdout.splitlines())
    assert [(save["error"]["code"], save["error"]["file"]) for save in saves] == [
        ("write_failed", path)
        for path in ("scenes/main.scene", "scripts/counter.lua", "project.engine")
    ]
    assert step["ok"]
    assert done.returncode == 1
    assert files_of(project) == files
    assert not litter(project)


@pytest.mark.parametrize("path", ["scenes/main.scene", "project.engine"])
def test_a_file_that_is_ruined_points_to_its_backup(project, path):
    good = (project / path).read_text()
    with Batch(project) as batch:
        batch("file.write", path=path, text="{", force=True)
        assert [row["size"] for row in batch("file.backups")["backups"]] == [len(good.encode())]
        assert batch.reply("file.restore", path=path, backup=2)["error"]["code"] == "no_backup"
    assert f"orrery restore DIR {path}" in orrery("check", project, status=1).stdout
    assert "file.restore" in orrery("run", project, "--headless", "--ticks", 1, status=1).stderr
    assert path in orrery("restore", project).stdout
    orrery("restore", project, path)
    assert (project / path).read_text() == good
    with Batch(project) as batch:
        batch("file.restore", path=path)
    assert (project / path).read_text() == "{"


def test_cache_temp_and_logs_can_be_deleted_under_a_running_session(project):
    shutil.copy(ROOT / "samples/courtyard/assets/key.glb", project)
    write_scene(project, [*ENTITIES, {"components": {"Model": {"source": "key.glb"}}}])
    with Batch(project) as batch:
        expected = batch("sim.step", ticks=20)["hash"]
    stop = threading.Event()

    def delete():
        while not stop.wait(0.001):
            for name in ("cache", "temp", "logs"):
                shutil.rmtree(project / name, ignore_errors=True)

    deleter = threading.Thread(target=delete)
    deleter.start()
    try:
        with Batch(project) as batch:
            for _ in range(30):
                batch("scene.load", path="scenes/main.scene")
                batch("sim.step", ticks=40)
                assert batch("sim.rewind", tick=20)["hash"] == expected
    finally:
        stop.set()
        deleter.join()


@pytest.mark.parametrize(
    "path",
    [*SETTINGS, "config/input.json", "scenes/main.scene", "tests/a.json", "a.gltf", "a.lua"],
)
def test_two_million_nested_brackets_are_refused_by_name(project, path):
    (project / path).parent.mkdir(exist_ok=True)
    nested = "return " + "{" * 2_000_000 if path.endswith(".lua") else '{"a":' + "[" * 2_000_000
    (project / path).write_text(nested)
    problem = orrery_json("check", project, status=1)["problems"][0]
    assert problem["file"] == path
    assert problem["code"] == ("script_error" if path.endswith(".lua") else "too_deep")


SPELLINGS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "comments": lambda text: ("// Mine.\n" + text.replace(",\n", ", /* So. */\n")).encode(),
    "trailing comma": lambda text: (text.rstrip().removesuffix("}").rstrip() + ",}").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "1.0 for 1": lambda text: text.replace(": 1,", ": 1.0,").replace(": 30", ": 30.0").encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_settings_as_people_save_them_read_alike(project, spelling):
    edit_json(project / "config/simulation.json", tick_rate=30)
    expected = orrery("batch", project, text=request("project.get") + request("sim.step")).stdout
    for path in [*SETTINGS, "config/input.json"]:
        (project / path).write_bytes(SPELLINGS[spelling]((project / path).read_text()))
    done = orrery("batch", project, text=request("project.get") + request("sim.step"))
    assert (done.stdout, done.stderr) == (expected, "")
    assert orrery_json("check", project)["problems"] == []
    assert orrery_json("migrate", project)["changes"] == []


@pytest.mark.parametrize("path", SETTINGS)
def test_a_key_that_appears_twice_is_reported_with_its_line(project, path):
    text = json.dumps(json.loads((project / path).read_text()))
    (project / path).write_text(text.removesuffix("}") + ',\n\n"version": 1}')
    problem = orrery_json("check", project, status=1)["problems"][0]
    assert (problem["code"], problem["file"], problem["line"]) == ("duplicate_key", path, 3)
