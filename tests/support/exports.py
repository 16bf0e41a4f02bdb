"""Exports a project, and plays the result as a player would."""

import contextlib
import hashlib
import json
import subprocess
from pathlib import Path

from tests.support.programs import orrery_json
from tests.support.served import PATIENCE, Client, wait_until


def write_json(path, kind, **members):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"kind": kind, "version": 1, **members}, indent=1))


def export(project, out, *flags, status=0):
    """The report, or with a status of 1 the error."""
    reply = orrery_json("export", project, "--out", out, *flags, status=status)
    return reply["error"] if status else reply


def quick_export(project, out, *flags, status=0):
    return export(project, out, "--profile", "quick", *flags, status=status)


def game(folder, *flags, status=0, **variables):
    """Runs it from another folder, with no environment but `variables`."""
    own = [] if "HOME" in variables else ["--user-folder", Path(folder).parent / "player"]
    done = subprocess.run(
        [Path(folder) / "game", "--json", *map(str, [*own, *flags])],
        capture_output=True,
        encoding="utf-8",
        env={name: str(value) for name, value in variables.items()},
        cwd="/",
        timeout=600,
    )
    assert done.returncode == status, done.stdout + done.stderr
    reply = json.loads(done.stdout)
    return {**(reply["error"] if status else reply), "log": done.stderr}


def play(folder, ticks, *flags, **more):
    return game(folder, "--headless", "--ticks", ticks, *flags, **more)


@contextlib.contextmanager
def running(folder, *flags):
    """The process, which is then asked to stop, and must do so in good order."""
    player = Path(folder).parent / "player"
    command = [Path(folder) / "game", "--user-folder", player, *flags]
    with subprocess.Popen(command, env={}, stderr=subprocess.PIPE, text=True) as process:
        process.player = player
        try:
            yield process
        finally:
            process.terminate()
        assert process.wait(PATIENCE) == 0


def client_of(process):
    wait_until((process.player / ".orrery/local/session.json").exists)
    return Client.of(process.player)


def project_hash(project, ticks, *flags):
    return orrery_json("run", project, "--headless", "--ticks", ticks, *flags)["hash"]


def digests(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }


def content_of(report):
    return {entry["path"] for entry in report["content"]}


def loaded_files(folder, ticks, scratch):
    """What the dynamic linker loads for the game itself."""
    play(folder, ticks, LD_DEBUG="files", LD_DEBUG_OUTPUT=scratch / "ld")
    lines = (line for log in scratch.glob("ld.*") for line in log.read_text().splitlines())
    marker = "calling init: "
    return {Path(line.split(marker)[1]).resolve() for line in lines if marker in line}


def assert_stands_alone(folder, scratch):
    """It loads only its own libraries and the system's, and no file of it names a toolchain."""
    loaded = loaded_files(folder, 1, scratch)
    assert folder / "lib/libJolt.so" in loaded
    outside = {path for path in loaded if not path.is_relative_to(folder)}
    assert all(str(path).startswith(("/lib", "/usr/lib")) for path in outside), outside
    assert len(outside) < 8, outside
    for path in folder.rglob("*"):
        assert not path.is_symlink(), path
        assert path.is_dir() or b"/orrery/env-" not in path.read_bytes(), path
