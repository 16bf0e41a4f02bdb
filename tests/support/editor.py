"""The editor on a private X server. A test finds things by name, and uses real mouse and keys."""

import json
import subprocess
import time

from tests.support.programs import ORRERY, environment
from tests.support.served import PATIENCE, Client, wait_until

SIZE = "1280x800"
PAUSE = ["sleep", 0.03]  # Qt folds pointer movements that come together into one.


def write_preferences(config, **preferences):
    (config / "orrery").mkdir(parents=True, exist_ok=True)
    quick = {"quality": "compatibility", "game_frame_rate": 10, "hang_time": 0}
    quiet = {"script_editor": "true", "autosave_after": 0}
    (config / "orrery/editor.json").write_text(
        json.dumps({"kind": "editor", "version": 1, **quick, **quiet, **preferences})
    )


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat", encoding="utf-8") as stat:
            return stat.read().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Editor:
    """Joins the editor that has `project` open. Calling it runs a command in its session."""

    def __init__(self, display, project):
        self.display, self.project = display, project
        self.client = wait_until(self._joined)
        self.pid = self.state()["process"]
        self.settle()

    def _joined(self):
        try:
            client = Client.of(self.project)
            return client("editor.state") and client
        except (OSError, ValueError):
            return None

    def __call__(self, method, /, **params):
        return self.client(method, **params)

    def game(self, method, /, **params):
        return self("editor.game", method=method, params=params)

    def do(self, action):
        return self("editor.do", action=action)

    def state(self):
        return self("editor.state")

    def settle(self):
        wait_until(lambda: self.state()["settled"])

    def selection(self):
        return [each["name"] for each in self.state()["selection"]]

    def components(self, entity):
        """Empty if there is no such entity."""
        _, reply = self.client.request("/v1/entity.get", {"entity": entity})
        return reply["result"]["components"] if reply["ok"] else {}

    def steps(self):
        return self("scene.history")["undo"]

    def look_for(self, name, item=""):
        _, reply = self.client.request("/v1/editor.locate", {"name": name, "item": item})
        return reply.get("result")

    def find(self, name, item=""):
        return wait_until(lambda: self.look_for(name, item))

    def text(self, name, item=""):
        return self.find(name, item)["text"]

    def place(self, name, item="", dx=0, dy=0):
        found = self.find(name, item)
        return found["x"] + dx, found["y"] + dy

    def click(self, name, item="", button=1, times=1):
        wait_until(lambda: self.find(name, item)["enabled"])
        self.display.xdotool("mousemove", *self.place(name, item), *PAUSE)
        self.display.xdotool("click", "--repeat", times, "--delay", 30, button)

    def drag(self, start, end, button=1):
        words = ["mousemove", *start, *PAUSE, "mousedown", button, *PAUSE]
        for step in (1, 2, 3, 5, 7, 9, 10, 10):
            point = [a + (b - a) * step // 10 for a, b in zip(start, end, strict=True)]
            words += ["mousemove", *point, *PAUSE]
        self.display.xdotool(*words)
        # A drop needs the editor to have heard of the drag, and to have answered.
        for _ in range(3):
            self.state()
            time.sleep(0.03)
        self.display.xdotool("mousemove", end[0] + 1, end[1], *PAUSE, "mousemove", *end, *PAUSE)
        self.state()
        self.display.xdotool("mouseup", button)

    def keys(self, *keys):
        self.display.xdotool("key", "--delay", 20, *keys)

    def focused(self, name):
        wait_until(lambda: self.state()["focus"] == name)

    def type_in(self, name, text):
        """Into the box of that name, once it has the keyboard. Then it presses Enter."""
        self.focused(name)
        self.display.xdotool("type", "--", text)
        self.keys("Return")

    def enter(self, name, text):
        self.click(name)
        self.focused(name)
        self.keys("ctrl+a")
        self.type_in(name, text)

    def command(self, words):
        self.keys("ctrl+shift+p")
        self.type_in("Search commands", words)

    def dialog(self, title):
        wait_until(lambda: self.state()["dialog"] == title)

    def game_is(self, state):
        return wait_until(
            lambda: (game := self.state()["game"]) and game["state"] == state and game
        )

    def notice(self, words):
        return wait_until(lambda: next((n for n in self.state()["notices"] if words in n), None))


class Started:
    """`orrery edit`, as an Editor. Whatever is left of it at the end is killed."""

    def __init__(self, display, project, config, *flags, **variables):
        self.display, self.project = display, project
        self.process = subprocess.Popen(
            [ORRERY, "edit", project, *flags],
            env=environment(DISPLAY=display.name, XDG_CONFIG_HOME=str(config), **variables),
        )

    def __enter__(self):
        editor = Editor(self.display, self.project)
        editor.process = self.process
        return editor

    def __exit__(self, failure, *_):
        if failure:
            self.display.picture().save(self.project.parent / "failure.png")
        self.process.kill()
        self.process.wait(PATIENCE)
