"""Drives the built programs as a user would."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ORRERY = Path(os.environ.get("ORRERY_BIN_DIR", ROOT / "build/release/bin")) / "orrery"
# Stands in for the user's own, which has the list of trusted projects.
CONFIG = tempfile.mkdtemp(prefix="orrery-config-")
atexit.register(shutil.rmtree, CONFIG, ignore_errors=True)

NO_DRIVERS = {"VK_DRIVER_FILES": "/none.json", "__EGL_VENDOR_LIBRARY_FILENAMES": "/none.json"}


def environment(**extra):
    """No display and no toolchain: the programs must need neither."""
    kept = {name: os.environ[name] for name in ("HOME", "XDG_CACHE_HOME") if name in os.environ}
    return {"PATH": "/usr/bin:/bin", "XDG_CONFIG_HOME": CONFIG, **kept, **extra}


def orrery(*arguments, status=0, text="", cwd=None, **variables):
    done = subprocess.run(
        [ORRERY, *map(str, arguments)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        env=environment(**variables),
        cwd=cwd,
        timeout=600,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def orrery_json(*arguments, status=0):
    return json.loads(orrery(*arguments, "--json", status=status).stdout)


def copy_sample(name, folder):
    """A copy with an empty cache, in a folder with a space and an accent in its path."""
    target = folder / "Mes jeux" / "é b"
    ignored = shutil.ignore_patterns("cache", "temp", "logs", ".orrery")
    shutil.copytree(ROOT / "samples" / name, target, ignore=ignored)
    return target


class Batch:
    """`orrery batch`, one request at a time."""

    def __init__(self, project, *flags):
        self.process = subprocess.Popen(
            [ORRERY, "batch", project, *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=environment(),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()

    def reply(self, method, **params):
        self.process.stdin.write(json.dumps({"method": method, "params": params}) + "\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def __call__(self, method, **params):
        reply = self.reply(method, **params)
        assert reply["ok"], reply
        return reply["result"]
