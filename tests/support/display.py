"""A private X server, and a game that is played on it with real key presses."""

import json
import os
import queue
import shutil
import struct
import subprocess
import threading
import time

import pytest
from PIL import Image

from tests.support.programs import ORRERY, environment

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.


class Display:
    """Skips the test where Xvfb or xdotool is missing."""

    def __init__(self, folder, size):
        self.programs = {name: shutil.which(name) for name in ("Xvfb", "xdotool")}
        if not all(self.programs.values()):
            pytest.skip("needs Xvfb and xdotool")
        self.framebuffer = folder / "Xvfb_screen0"
        read, write = os.pipe()
        flags = ["-displayfd", str(write), "-nolisten", "tcp", "-noreset", "-fbdir", folder]
        self.server = subprocess.Popen(
            [self.programs["Xvfb"], *flags, "-screen", "0", f"{size}x24"], pass_fds=[write]
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.name = f":{number}"
        self.variables = {"DISPLAY": self.name}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait(PATIENCE)

    def xdotool(self, *arguments):
        return subprocess.check_output(
            [self.programs["xdotool"], *map(str, arguments)],
            env=environment(DISPLAY=self.name),
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def focus(self, title):
        """There is no window manager to do it."""
        self.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")

    def picture(self):
        """What the screen shows. Xvfb keeps it as an XWD file: a header, colours, then pixels."""
        data = self.framebuffer.read_bytes()
        header = struct.unpack_from(">20I", data)
        start, size, stride = header[0] + 12 * header[19], header[4:6], header[12]
        return Image.frombytes("RGB", size, data[start:], "raw", "BGRX", stride)


class Game:
    """`orrery run` in a window. A test keeps in step with it by waiting for lines of its log."""

    def __init__(self, display, project, *flags, **variables):
        self.process = subprocess.Popen(
            [ORRERY, "run", project, "--json", *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=environment(DISPLAY=display.name, ORRERY_LOG="debug", **variables),
        )
        self.log = []
        self.unread = queue.Queue()
        threading.Thread(target=self._read_log, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read_log(self):
        for line in self.process.stderr:
            self.log.append(line)
            self.unread.put(line)
        self.unread.put(None)

    def wait_for(self, words):
        """Reads the log up to the next line that has these words."""
        deadline = time.monotonic() + PATIENCE
        try:
            while line := self.unread.get(timeout=max(deadline - time.monotonic(), 0)):
                if words in line:
                    return
        except queue.Empty:
            pass
        pytest.fail(f"'{words}' never came. The log was:\n{''.join(self.log)}")

    def stop(self):
        """Sends SIGTERM, and returns the run's result."""
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, "".join(self.log)
        return json.load(self.process.stdout)
