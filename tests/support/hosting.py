"""Games over the loopback, each side in a process of its own."""

import json
import subprocess

from tests.support.programs import ORRERY, environment
from tests.support.served import PATIENCE, Client, wait_until


class Side:
    """One process. `command` is a project's folder, or an exported game's program in a list."""

    def __init__(self, command, log, *flags, **variables):
        words = command if isinstance(command, list) else [ORRERY, "run", command]
        self.project, self.log = command, log
        with log.open("w") as errors:
            self.process = subprocess.Popen(
                [*words, "--json", *map(str, flags)],
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment(ORRERY_LOG_FORMAT="json", **variables),
            )

    def logged(self, message):
        """Waits for a line of its log."""

        def find():
            ended = self.process.poll() is not None
            lines = self.log.read_text().split("\n")[:-1]
            records = [json.loads(line) for line in lines if line.startswith("{")]
            found = [record for record in records if record.get("message") == message]
            assert found or not ended, self.log.read_text()
            return found

        return wait_until(find)[0]

    @property
    def address(self):
        return self.logged("hosting")["address"]

    def control(self):
        """For one that has --serve, and a project's folder to itself."""
        self.logged("listening")
        client = Client.of(self.project)
        wait_until(lambda: client("net.status").get("state") == "running")
        return client

    def result(self, status=0, patience=PATIENCE):
        output, _ = self.process.communicate(timeout=patience)
        assert self.process.returncode == status, output.decode() + self.log.read_text()
        return json.loads(output)


class Table:
    """Starts sides, and ends those that are left."""

    def __init__(self, folder):
        self.folder, self.sides = folder, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for side in self.sides:
            side.process.kill()
            side.process.communicate()

    def start(self, command, *flags, **variables):
        log = self.folder / f"side-{len(self.sides)}.log"
        self.sides.append(Side(command, log, *flags, **variables))
        return self.sides[-1]

    def host(self, command, *flags, bind="127.0.0.1:0"):
        return self.start(command, "--headless", "--host", "--bind", bind, *flags)

    def join(self, command, host, *flags):
        return self.start(command, "--headless", "--join", host.address, *flags)
