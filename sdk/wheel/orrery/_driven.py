"""What a world has in this process and in another alike."""

import base64
from collections.abc import Mapping
from typing import Any

from orrery._commands import Commands
from orrery._picture import Picture


class Driven(Commands):
    @property
    def tick(self) -> int:
        return int(self.call("sim.hash")["tick"])

    @property
    def hash(self) -> str:
        return str(self.call("sim.hash")["hash"])

    def step(
        self, ticks: int | None = None, *, until: str | Mapping[str, Any] | None = None
    ) -> int:
        """As sim.step, by default for one tick. Returns the tick that it is then at."""
        return int(self.call("sim.step", ticks=ticks, until=until)["tick"])

    def rewind(self, tick: int) -> None:
        self.call("sim.rewind", tick=tick)

    def screenshot(self, size: tuple[int, int] = (640, 360), **params: Any) -> Picture:
        """It takes the parameters of view.screenshot, and writes no file."""
        return Picture(base64.b64decode(self.call("view.screenshot", size=size, **params)["png"]))
