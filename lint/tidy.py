"""Runs clang-tidy on each source file, unless it has passed with the very same inputs."""

import hashlib
import json
import os
import shlex
import subprocess
import tempfile
import threading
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


class Headers:
    """The standard headers, precompiled by clang-tidy's own Clang for each set of options."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = threading.Lock()

    def for_entry(self, entry: dict[str, str]) -> Path:
        compiler, *words = shlex.split(entry["command"])
        matters = ("-O", "-f", "-m", "-std", "-pthread", "-DNDEBUG")
        options = [word for word in words if word.startswith(matters)]
        if "-DGTEST_LINKED_AS_SHARED_LIBRARY=1" in words:
            options += ["-DGTEST_LINKED_AS_SHARED_LIBRARY=1", "-include", "gtest/gtest.h"]
        header = self.folder / hashlib.sha256(shlex.join(options).encode()).hexdigest()
        toolchain = Path(compiler).parent.parent
        with self.lock:
            if not header.exists():
                command = [
                    "clang++-22",
                    f"--config={toolchain}/bin/x86_64-conda-linux-gnu-clang++.cfg",
                    f"--gcc-toolchain={toolchain}",
                    "-fpch-instantiate-templates",
                    *("-c", "-x", "c++-header", "cmake/precompiled.hpp"),
                ]
                subprocess.run([*command, *options, "-o", str(header)], check=True)
        return header


def check(files: list[Path], build: Path, cache: Path) -> list[str]:
    subprocess.run(["cmake", str(build)], check=True, capture_output=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    by_file = {Path(entry["file"]): entry for entry in entries}
    cache.mkdir(parents=True, exist_ok=True)

    def check_one(path: Path, headers: Headers) -> str:
        entry = by_file.get(Path.cwd() / path)
        if entry is None:
            return f"{path}: no target builds this file"
        passed = cache / fingerprint(entry)
        if not passed.exists():
            header = ["--extra-arg=-include-pch", f"--extra-arg={headers.for_entry(entry)}"]
            command = ["clang-tidy", "--quiet", "-p", str(build), *header, str(path)]
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                return done.stdout or done.stderr
            passed.touch()
        return ""

    jobs = int(os.environ.get("ORRERY_JOBS", os.cpu_count() or 1))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as pool:
        headers = Headers(Path(folder))
        sources = [path for path in files if path.suffix == ".cpp"]
        outputs = list(pool.map(lambda path: check_one(path, headers), sources))
    return [output for output in outputs if output]
