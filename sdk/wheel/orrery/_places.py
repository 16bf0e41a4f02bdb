"""Where the engine is: inside the wheel, or in the build of the checkout that this is part of."""

import os
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]

_HERE = Path(__file__).resolve().parent
PROGRAMS = _HERE / "_engine/bin"
if not PROGRAMS.is_dir():
    PROGRAMS = Path(
        os.environ.get("ORRERY_BIN_DIR", _HERE / "../../../build/release/bin")
    ).resolve()
