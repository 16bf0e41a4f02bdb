"""Runs clang-tidy on the sources of each target, unless they have passed with the very same inputs.

The sources of a target are checked as one translation unit, which takes a third of the time.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Target:
    """Sources that share one of these are checked together."""

    objects: str
    command: tuple[str, ...]


def target_of(entry: dict[str, str]) -> Target:
    words = shlex.split(entry["command"])
    # The precompiled header is for the compiler's version of Clang, not clang-tidy's.
    for option in ("-o", "-c", "-include-pch"):
        if option in words:
            del words[words.index(option) : words.index(option) + 2]
    # A local may have the name of something that is private to another file.
    words.append("-Wno-shadow")
    return Target(entry["output"].split(".dir/")[0], tuple(words))


def sources_of(entry: dict[str, str]) -> list[Path]:
    """The entry's file, or the sources in it if it is a batch that CMake wrote."""
    file = Path(entry["file"])
    if file.parent.name != "Unity":
        return [file]
    return [Path.cwd() / name for name in re.findall(r'#include "(.+)"', file.read_text())]


def fingerprint(target: Target, unit: Path) -> str:
    """Covers the checks, the command (which names the toolchain), and each of our files read."""
    rule = subprocess.run([*target.command, "-MM", str(unit)], capture_output=True, text=True)
    digest = hashlib.sha256(Path(".clang-tidy").read_bytes())
    digest.update(os.environ.get("ORRERY_TOOLS", "").encode())
    digest.update(shlex.join(target.command).replace(str(Path.cwd()), "").encode())
    digest.update(rule.stderr.encode())
    for name in shlex.split(rule.stdout.replace("\\\n", " "))[2:]:
        digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def check_target(target: Target, sources: list[Path], cache: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        unit = Path(folder, "unit.cpp")
        unit.write_text("".join(f'#include "{source}"\n' for source in sorted(sources)))
        passed = cache / fingerprint(target, unit)
        if not passed.exists():
            entry = {"directory": folder, "file": str(unit), "arguments": [*target.command, unit]}
            Path(folder, "compile_commands.json").write_text(json.dumps([entry], default=str))
            command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", "-p", folder]
            done = subprocess.run([*command, str(unit)], capture_output=True, text=True)
            if done.returncode:
                return done.stdout or done.stderr
            passed.touch()
    return ""


def check(files: list[Path], build: Path, cache: Path) -> list[str]:
    subprocess.run(["cmake", str(build)], check=True, capture_output=True)
    wanted = {Path.cwd() / path for path in files if path.suffix == ".cpp"}
    targets: dict[Target, list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        targets[target_of(entry)].extend(sources_of(entry))
    unbuilt = wanted.difference(*targets.values())
    chosen = [target for target, sources in targets.items() if wanted.intersection(sources)]
    chosen.sort(key=lambda target: -len(targets[target]))

    cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("ORRERY_JOBS", os.cpu_count() or 1))) as pool:
        outputs = list(pool.map(lambda each: check_target(each, targets[each], cache), chosen))
    faults = [f"{path}: no target builds this file" for path in sorted(unbuilt)]
    return faults + [output for output in outputs if output]
