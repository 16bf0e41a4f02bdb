"""Logs, crash records, reports, safe mode and the doctor."""

import ctypes
import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from tests.support.programs import NO_DRIVERS, ROOT, Batch, orrery, orrery_json
from tests.support.projects import ENTITIES, crate, edit_json, files_of, write_scene
from tests.support.served import Served, wait_until

TALKER = """return { on_create = function(self) print("%s") end }"""


@pytest.fixture(scope="module")
def records_crashes():
    if not orrery_json("doctor")["crash_records"]:
        pytest.skip("the sanitizer reports crashes")


def log_of(project):
    return [json.loads(line) for line in (project / "logs/orrery.log").read_text().splitlines()]


def records(project):
    return [json.loads(path.read_text()) for path in project.glob("logs/crashes/crash-*.json")]


def add_model(project):
    shutil.copy(ROOT / "samples/courtyard/assets/key.glb", project)
    write_scene(project, [*ENTITIES, {"components": {"Model": {"source": "key.glb"}}}])


def test_processes_share_the_log_and_a_failed_run_is_in_it(project):
    (project / "scripts/counter.lua").write_text(TALKER % "hello")
    with Batch(project) as first, Batch(project) as second:
        first("sim.step")
        second("sim.step")
    greeters = {line["process"] for line in log_of(project) if line["message"] == "hello"}
    assert greeters == {first.process.pid, second.process.pid}
    (project / "scripts/counter.lua").write_text("return {")
    orrery("run", project, "--headless", "--ticks", 1, status=1)
    assert (log_of(project)[-1]["severity"], log_of(project)[-1]["code"]) == (
        "error",
        "script_error",
    )


@pytest.mark.parametrize("cause", [signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS])
def test_a_crash_leaves_a_record_and_the_next_start_suggests_safe_mode(
    project, cause, records_crashes
):
    (project / "scripts/counter.lua").write_text(TALKER % "last words")
    with Batch(project) as batch:
        batch("sim.step")
        # To the main thread: a signal for the process may go to any.
        assert ctypes.CDLL(None).tgkill(batch.process.pid, batch.process.pid, cause) == 0
        assert batch.process.wait(60) == -cause
    (record,) = records(project)
    assert record["command_line"][1:] == ["batch", str(project)]
    assert any("orrery::run_cli" in frame["function"] for frame in record["stack"])
    assert "last words" in record["log"][-1]
    assert "--safe-mode" in orrery("batch", project).stderr
    assert orrery("batch", project).stderr == ""


def test_a_worker_that_crashes_leaves_its_record_in_the_project(project, records_crashes):
    add_model(project)
    with Batch(project) as batch:
        batch("sim.step")
        tasks = Path(f"/proc/{batch.process.pid}/task").iterdir()
        worker = next(word for task in tasks for word in (task / "children").read_text().split())
        os.kill(int(worker), signal.SIGSEGV)
        (record,) = wait_until(lambda: records(project))
        assert record["program"].endswith("orrery-asset-worker")
        batch("sim.step")
    assert "--safe-mode" not in orrery("batch", project).stderr


def test_safe_mode_runs_no_script_and_leaves_the_cache_alone(project):
    add_model(project)
    (project / "scripts/counter.lua").write_text('error("it ran")')
    with Batch(project, "--safe-mode") as batch:
        assert batch("project.get")["safe_mode"]
        batch("sim.step", ticks=30)
        assert crate(batch)["Transform"]["position"][1] < 5
        assert "it ran" not in json.dumps([batch("project.check"), batch("diagnose")])
        batch("file.write", path="scripts/counter.lua", text='error("it ran again")')
        batch("sim.step")
        assert "it ran" not in json.dumps(batch("log.read"))
        batch("scene.save", live=True)
    assert not (project / "cache").exists()
    saved = json.loads((project / "scenes/main.scene").read_text())["entities"][1]
    assert saved["components"]["Script"]["state"] == {"count": 7}
    orrery("run", project, "--headless", "--ticks", 5, "--safe-mode")
    assert "it ran" in orrery("run", project, "--headless", "--ticks", 5, status=1).stderr


def test_a_report_has_logs_and_settings_and_no_secret(project, tmp_path):
    edit_json(project / "project.engine", metadata={"store_api_key": "hunter2"})
    with Served(project) as client:
        client("file.write", path="scripts/counter.lua", text=TALKER % f"psst {client.token}")
        client("sim.step")
        wait_until(lambda: "psst" in (project / "logs/orrery.log").read_text())
        made = json.loads(orrery("report", project, "--json", HOME=str(tmp_path)).stdout)
    text = Path(made["path"]).read_text()
    for secret in (client.token, "hunter2", str(tmp_path)):
        assert secret not in text
    bundle = json.loads(text)
    assert "psst [hidden]" in [line["message"] for line in bundle["log"]]
    assert bundle["doctor"]["project"]["path"] == "~/Mes jeux/é b"
    assert "orrery serve" in bundle["doctor"]["project"]["lock"]
    assert "key:space" in json.dumps(bundle["settings"]["config/input.json"])
    orrery("report", project, "--out", project / "scenes/main.scene", status=1)


def test_the_doctor_needs_no_gpu_and_changes_nothing(project, tmp_path):
    before = sorted(project.rglob("*")), files_of(project)
    bare = {**NO_DRIVERS, "ALSOFT_DRIVERS": "wave"}  # Which has no file, and so does not open.
    found = json.loads(orrery("doctor", project, "--json", **bare).stdout)
    assert (found["gpus"], found["audio"]) == ([], None)
    codes = [problem["code"] for problem in found["problems"]]
    assert codes == ["no_gpu", "no_display", "no_audio"]
    assert all(program["found"] for program in found["programs"])
    assert (found["project"]["trusted"], found["project"]["locked"]) == (True, False)
    assert (sorted(project.rglob("*")), files_of(project)) == before

    (project / "cache").write_text("a file in the folder's place")
    found = orrery_json("doctor", project)
    assert found["gpus"]
    assert [row["name"] for row in found["folders"] if not row["writable"]] == ["cache"]
    assert "missing_project" in orrery("doctor", tmp_path, status=1).stdout
