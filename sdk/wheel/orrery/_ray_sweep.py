"""`orrery sweep --ray` runs this, with a file that says what to do.

The project goes into Ray's object store once, and each node unpacks it once. A task runs
`orrery sweep --rows` there, so its rows are made as local ones are. Each is appended to a file,
which the engine follows. Ray gives the tasks of a lost node to another.
"""

import fcntl
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
import zipfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

import orrery
from orrery._places import PROGRAMS

PLAN = "temp/plan.sweep"
SECONDS_A_TASK = 10
TRIES = 5


@dataclass(frozen=True)
class Shipment:
    name: str
    archive: Any  # A reference, which inside this is fetched only when it is asked for.
    trusted: bool
    version: str

    def folder(self) -> Path:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return cache / "orrery/sweeps" / f"{self.name}-{ray.get_runtime_context().get_node_id()}"

    def orrery(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        # The project has the trust that its sender gave it, and none that outlasts the sweep.
        variables = {**os.environ, "XDG_CONFIG_HOME": str(self.folder() / "config")}
        command = [PROGRAMS / "orrery", *words]
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    def unpack(self) -> bool:
        """False if this node has it already."""
        folder = self.folder()
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if (folder / "ready").exists():
                return False
            if orrery.__version__ != self.version:
                raise RuntimeError(f"a node has Orrery {orrery.__version__}, not {self.version}")
            with zipfile.ZipFile(io.BytesIO(ray.get(self.archive))) as archive:
                archive.extractall(folder / "project")
            if self.trusted:
                self.orrery("trust", folder / "project")
            (folder / "ready").touch()
            return True


@dataclass(frozen=True)
class Parcel:
    lines: list[str]
    node: str
    unpacked: bool
    seconds: float


def run_rows(shipment: Shipment, first: int, last: int) -> Parcel:
    unpacked = shipment.unpack()
    start = time.monotonic()
    with tempfile.TemporaryDirectory(dir=shipment.folder()) as out:
        flags = [f"--rows={first}-{last}", "--threads=1", "--evidence=0", f"--out={out}"]
        done = shipment.orrery("sweep", shipment.folder() / "project", PLAN, *flags)
        ledger = Path(out, "rows.jsonl")
        lines = ledger.read_text("utf-8").split("\n")[1:-1] if ledger.exists() else []
    if len(lines) != last - first + 1:
        raise RuntimeError(f"a node could not run rows {first} to {last}: {done.stderr[-1500:]}")
    node = ray.get_runtime_context().get_node_id()
    return Parcel(lines, node, unpacked, time.monotonic() - start)


def clear_away(shipment: Shipment) -> None:
    shutil.rmtree(shipment.folder(), ignore_errors=True)


def ship(order: dict[str, Any]) -> Shipment:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in order["files"]:
            archive.write(Path(order["project"], path), path)
        archive.writestr(PLAN, order["plan"])
    print(f"shipped {packed.tell()} bytes", flush=True)
    stored = ray.put(packed.getvalue())
    return Shipment(uuid.uuid4().hex, stored, order["trusted"], orrery.__version__)


def next_run(rows: deque[int], most: int) -> tuple[int, int]:
    first = last = rows.popleft()
    while rows and rows[0] == last + 1 and last - first + 1 < most:
        last = rows.popleft()
    return first, last


def sweep(order: dict[str, Any], shipment: Shipment, nodes: set[str]) -> None:
    task: Any = ray.remote(num_cpus=1, max_retries=TRIES, retry_exceptions=True)(run_rows)
    rows: deque[int] = deque(order["rows"])
    pending: list[Any] = []
    rows_a_second = 0.0
    with open(order["arrivals"], "a", encoding="utf-8") as arrivals:
        while rows or pending:
            room = 2 * max(int(ray.cluster_resources().get("CPU", 0)), 1)
            while rows and len(pending) < room:
                # Long enough to be worth a start, and short enough that all cores end together.
                most = min(int(rows_a_second * SECONDS_A_TASK), len(rows) // room)
                pending.append(task.remote(shipment, *next_run(rows, most)))
            ray.wait(pending, timeout=1)
            ready, pending = ray.wait(pending, num_returns=len(pending), timeout=0)
            for parcel in ray.get(ready):
                arrivals.write("".join(f"{line}\n" for line in parcel.lines))
                rows_a_second = len(parcel.lines) / parcel.seconds
                nodes.add(parcel.node)
                if parcel.unpacked:
                    print(f"node {parcel.node} unpacked the project", flush=True)
            arrivals.flush()


def main(order: dict[str, Any]) -> None:
    # Ray would start a cluster of its own for this one word.
    address = "127.0.0.1:6379" if order["address"] == "local" else order["address"]
    ray.init(address, log_to_driver=False)
    shipment = ship(order)
    nodes: set[str] = set()
    try:
        sweep(order, shipment, nodes)
    finally:
        clear: Any = ray.remote(num_cpus=0)(clear_away)
        alive = nodes & {node["NodeID"] for node in ray.nodes() if node["Alive"]}
        places = [NodeAffinitySchedulingStrategy(node, soft=False) for node in alive]
        clearing = [clear.options(scheduling_strategy=place).remote(shipment) for place in places]
        ray.wait(clearing, num_returns=len(clearing), timeout=5)


if __name__ == "__main__":
    given = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    try:
        main(given)
    except Exception as error:
        Path(given["error"]).write_text(str(getattr(error, "cause", error))[-2000:], "utf-8")
        raise
