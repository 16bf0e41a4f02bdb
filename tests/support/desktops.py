"""Private X11 and Wayland desktops, and proof that a program's window is on one.

A program is told of one desktop only, and the picture is that desktop's own.
"""

import contextlib
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from PIL import Image

from tests.support.display import PATIENCE, Display

SYSTEMS = ["x11", "wayland"]
WIDTH, HEIGHT = 1280, 800
WESTON_SETTINGS = """
[shell]
panel-position=none
background-color=0xff000000
startup-animation=none
[input-method]
path=
"""


class Compositor:
    """Weston with no screen and no XWayland. Skips the test where it is missing."""

    def __init__(self):
        if not shutil.which("weston"):
            pytest.skip("needs weston")
        # A socket's path has room for 107 bytes, which a test's own folder may pass.
        self.folder = Path(tempfile.mkdtemp(prefix="orrery-wayland-"))
        (self.folder / "weston.ini").write_text(WESTON_SETTINGS)
        self.variables = {"XDG_RUNTIME_DIR": str(self.folder), "WAYLAND_DISPLAY": "socket"}
        # --debug is what allows screenshots.
        flags = "--backend=headless-backend.so --use-pixman --debug --socket=socket --idle-time=0"
        files = [f"--config={self.folder}/weston.ini", f"--log={self.folder}/log"]
        self.server = subprocess.Popen(
            [
                shutil.which("weston"),
                *flags.split(),
                *files,
                f"--width={WIDTH}",
                f"--height={HEIGHT}",
            ],
            env={"XDG_RUNTIME_DIR": self.folder},
        )
        while not (self.folder / "socket").exists():
            assert self.server.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.01)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait(PATIENCE)
        shutil.rmtree(self.folder)

    def picture(self):
        program = shutil.which("weston-screenshooter")
        subprocess.run([program], env=self.variables, cwd=self.folder, timeout=PATIENCE, check=True)
        [path] = self.folder.glob("*.png")
        with Image.open(path) as image:
            picture = image.convert("RGB")
        path.unlink()
        return picture


def open_desktop(system, folder):
    return Display(folder, f"{WIDTH}x{HEIGHT}") if system == "x11" else Compositor()


def add_red_cube(project):
    path = project / "scenes/main.scene"
    scene = json.loads(path.read_text())
    cube = {
        "Transform": {"position": [0, 1, 0], "scale": [2, 2, 2]},
        "MeshRenderer": {"mesh": "builtin:cube", "color": [1, 0, 0, 1]},
    }
    scene["entities"].append({"name": "Cube", "components": cube})
    path.write_text(json.dumps(scene))


def red_pixels(picture):
    colors = picture.getcolors(WIDTH * HEIGHT)
    return sum(count for count, (r, g, b) in colors if r > 90 and r > 3 * max(g, b))


@contextlib.contextmanager
def showing_red_cube(desktop, command, home, **variables):
    """Runs a program until the desktop shows that cube. It must then end well when asked to."""
    assert red_pixels(desktop.picture()) == 0
    home.mkdir(parents=True, exist_ok=True)
    log = home / "log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env={"HOME": home, **desktop.variables, **variables}, stderr=output, cwd=home
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while red_pixels(picture := desktop.picture()) < 1000:
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.3)
        picture.save(home / "shown.png")
        yield process
        process.terminate()
        assert process.wait(PATIENCE) == 0, log.read_text()
    finally:
        process.kill()
        process.wait()
