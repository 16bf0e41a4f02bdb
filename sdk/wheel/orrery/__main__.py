"""The `orrery` program that comes with the package."""

import os
import sys

from orrery._places import PROGRAMS


def main() -> None:
    program = str(PROGRAMS / "orrery")
    # `orrery sweep --ray` comes back to this Python.
    os.execve(program, [program, *sys.argv[1:]], {"ORRERY_PYTHON": sys.executable, **os.environ})


if __name__ == "__main__":
    main()
