"""Runs clang-tidy on each source file, unless it has passed with the very same inputs."""

import hashlib
import json
import os
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def fingerprint(entry: dict[str, str]) -> str:
    """Covers the checks, the command (which names the toolchain), and each of our files read."""
    words = shlex.split(entry["command"])
    del words[words.index("-o") : words.index("-o") + 2]
    rule = subprocess.run([*words, "-MM"], capture_output=True, text=True, cwd=entry["directory"])
    digest = hashlib.sha256(Path(".clang-tidy").read_bytes())
    digest.update(os.environ.get("ORRERY_TOOLS", "").encode())
    digest.update(shlex.join(words).replace(str(Path.cwd()), "").encode())
    for name in [entry["file"], *shlex.split(rule.stdout.replace("\\\n", " "))[1:]]:
        digest.update(Path(entry["directory"], name).read_bytes())
    return digest.hexdigest()


def check(files: list[Path], build: Path, cache: Path) -> list[str]:
    subprocess.run(["cmake", str(build)], check=True, capture_output=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    by_file = {Path(entry["file"]): entry for entry in entries}
    cache.mkdir(parents=True, exist_ok=True)

    def check_one(path: Path) -> str:
        entry = by_file.get(Path.cwd() / path)
        if entry is None:
            return f"{path}: no target builds this file"
        passed = cache / fingerprint(entry)
        if not passed.exists():
            command = ["clang-tidy", "--quiet", "-p", str(build), str(path)]
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                return done.stdout or done.stderr
            passed.touch()
        return ""

    with ThreadPoolExecutor(int(os.environ.get("ORRERY_JOBS", os.cpu_count() or 1))) as pool:
        outputs = pool.map(check_one, [path for path in files if path.suffix == ".cpp"])
    return [output for output in outputs if output]
