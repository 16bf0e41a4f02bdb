"""Runs every check over the files that git knows or would add, and lists what is wrong."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from lint import layers, licences, names, tidy

# Scripts need the generated bindings, so tests/scripts/test_python.py runs mypy on them.
NOT_FOR_MYPY = ["tests", "sdk/python", "samples/polyglot/scripts/python", "bench/scripts/python"]
# Likewise, tests/scripts/test_project.py compiles C and C++ scripts with warnings as errors.
NOT_FOR_TIDY = ["sdk", "samples", "tests/scripts", "bench/scripts"]
# What can end up in one program.
LINKED = ("orrery", "kits")


def tracked_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return sorted(path for path in map(Path, names.split("\0")) if path.is_file())


def tool(command: list[str], files: list[Path]) -> list[str]:
    """What a program says about the files, if it objects."""
    if not files:
        return []
    done = subprocess.run([*command, *map(str, files)], capture_output=True, text=True)
    return [done.stdout + done.stderr] if done.returncode else []


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("paths", nargs="*", help="files or folders; by default, everything")
    parser.add_argument("--fix", action="store_true", help="format files in place")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--cache", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()

    files = tracked_files(options.paths)
    native = [path for path in files if path.suffix in (".c", ".h", ".cpp", ".hpp")]
    cpp = [path for path in native if not any(map(path.is_relative_to, NOT_FOR_TIDY))]
    python = [path for path in files if path.suffix == ".py"]
    typed = [path for path in python if not any(map(path.is_relative_to, NOT_FOR_MYPY))]
    shell = [path for path in files if path.suffix == ".sh" or str(path) in ("dev", ".ci/run")]
    mypy = ["mypy", "--explicit-package-bases"]
    fix: bool = options.fix
    environments = {
        "environment.yml": Path(os.environ["ORRERY_ENV"]),
        "environment-wayland.yml": Path(os.environ["ORRERY_WAYLAND_ENV"]),
    }
    checks: dict[str, Callable[[], list[str]]] = {
        "clang-format": lambda: tool(["clang-format", "--Werror", "-i" if fix else "-n"], native),
        "ruff format": lambda: tool(["ruff", "format", *([] if fix else ["--diff"])], python),
        "ruff check": lambda: tool(["ruff", "check", "--fix" if fix else "--no-fix"], python),
        "mypy": lambda: tool([*mypy, f"--cache-dir={options.build}/mypy"], typed),
        "shellcheck": lambda: tool(["shellcheck", "--external-sources"], shell),
        "layers": lambda: [fault for path in cpp for fault in layers.check(path, path.read_text())],
        "names": lambda: names.check({f: f.read_text() for f in cpp if f.parts[0] in LINKED}),
        "licences": lambda: licences.check(Path.cwd(), environments),
        "clang-tidy": lambda: tidy.check(cpp, options.build, options.cache),
    }
    failed = False
    for name, check in checks.items():
        faults = check()
        print(*faults, f"{name}: {'FAILED' if faults else 'clean'}", sep="\n", flush=True)
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
