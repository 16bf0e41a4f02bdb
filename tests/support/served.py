"""`orrery serve`, and a client for it."""

import http.client
import json
import subprocess
import time
from urllib.parse import urlsplit

from tests.support.programs import ORRERY, environment

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


class Client:
    def __init__(self, url, token):
        self.url, self.token = url, token

    @classmethod
    def of(cls, project):
        session = json.loads((project / ".orrery/local/session.json").read_text())
        return cls(session["url"], session["token"])

    def send(self, path, body=None, verb="POST", headers=None):
        """Returns the connection, with the response not yet read."""
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        text = json.dumps(body) if isinstance(body, dict) else body
        connection.request(verb, path, text, {**sent, **(headers or {})})
        return connection

    def request(self, *arguments, **options):
        """The status, and the body as JSON."""
        connection = self.send(*arguments, **options)
        try:
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()

    def __call__(self, method, /, **params):
        status, reply = self.request(f"/v1/{method}", params)
        assert (status, reply["ok"]) == (200, True), reply
        return reply["result"]

    def refusal(self, method, /, **params):
        status, reply = self.request(f"/v1/{method}", params)
        assert not reply["ok"], reply
        return status, reply["error"]["code"]

    def is_busy(self, world="main"):
        return any(row.get("busy") for row in self("world.list")["worlds"] if row["name"] == world)


class Served:
    """Gives an admin's Client, and checks at the end that the session stops in good order."""

    def __init__(self, project, *flags):
        self.project = project
        self.process = subprocess.Popen(
            [ORRERY, "serve", project, "--json", *map(str, flags)],
            stdout=subprocess.PIPE,
            env=environment(),
        )

    def __enter__(self):
        announced = json.loads(self.process.stdout.readline())
        client = Client.of(self.project)
        assert announced == {"url": client.url}
        return client

    def __exit__(self, *_):
        self.process.terminate()
        try:
            assert self.process.wait(PATIENCE) == 0
        finally:
            self.process.kill()
