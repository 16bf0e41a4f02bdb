import base64
import io
import json
import subprocess
from contextlib import contextmanager

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, McpError, StdioServerParameters
from mcp.client.stdio import stdio_client
from PIL import Image

from tests.support import breakout
from tests.support.programs import ORRERY, environment, orrery, orrery_json
from tests.support.served import PATIENCE, Client, Served, wait_until

META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


@contextmanager
def official_client(project):
    """Gives a function that runs a method of the official client, and waits for it."""
    server = StdioServerParameters(
        command=str(ORRERY), args=["mcp", str(project)], env=environment()
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(stdio_client(server)) as streams,
        portal.wrap_async_context_manager(ClientSession(*streams)) as client,
    ):
        assert portal.call(client.initialize).serverInfo.name == "orrery"
        yield lambda method, *arguments: portal.call(getattr(client, method), *arguments)


class Wire:
    """`orrery mcp` in the revision that has no handshake, a line at a time."""

    def __init__(self, project):
        self.process = subprocess.Popen(
            [ORRERY, "mcp", project],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=environment(),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            assert self.process.communicate(timeout=PATIENCE)[0] == ""
            assert self.process.returncode == 0
        finally:
            self.process.kill()

    def write(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def send(self, method, params, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": {"_meta": META, **params}, **more}
        self.write(json.dumps(message))

    def read(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, method, **params):
        self.send(method, params, id="one")
        reply = self.read()
        assert reply["id"] == "one"
        return reply

    def call(self, method, **params):
        arguments = {"method": method, "params": params}
        return self.ask("tools/call", name="call", arguments=arguments)["result"]


def test_the_official_client_builds_plays_sees_and_proves_a_game(tmp_path):
    project = tmp_path / "game"
    orrery("new", project)
    with official_client(project) as client:
        tools = {"act": "act", "observe": "observe", "file.write": "write_file"}

        def call(method, params):
            arguments = params if method in tools else {"method": method, "params": params}
            result = client("call_tool", tools.get(method, "call"), arguments)
            assert not result.isError, result.content
            assert json.loads(result.content[0].text) == result.structuredContent
            return result.structuredContent

        breakout.build(call)
        assert client("call_tool", "diagnose", {}).structuredContent["findings"] == []
        end = breakout.play(call)
        assert (end["phase"], end["score"]) == ("won", 1500)
        for extra in ({}, {"path": "won.png"}):
            shot = client("call_tool", "screenshot", {"size": [320, 180], **extra}).content[1]
            picture = Image.open(io.BytesIO(base64.b64decode(shot.data)))
            assert (shot.mimeType, picture.size) == ("image/png", (320, 180))
            assert len(picture.getcolors(100_000)) > 100
        assert any("won" in line["message"] for line in call("log.read", {})["lines"])
        call("replay.save", {"path": "won.replay"})
        won = call("sim.hash", {})
        call("scene.save", {})
        assert client("call_tool", "test", {}).structuredContent["passed"] == 3
    assert orrery_json("replay", project, project / "won.replay")["hash"] == won["hash"]
    assert (project / "scenes/main.scene").read_text().count('"name": "Brick ') == 50


def test_curl_builds_and_wins_the_same_game(tmp_path):
    project = tmp_path / "game"
    orrery("new", project)
    with Served(project) as session:

        def call(method, params):
            command = ["curl", "--silent", "--fail-with-body", "--noproxy", "*", "--data-binary"]
            command += ["@-", "--oauth2-bearer", session.token, f"{session.url}/v1/{method}"]
            done = subprocess.run(command, input=json.dumps(params), capture_output=True, text=True)
            assert done.returncode == 0, done.stdout
            return json.loads(done.stdout)["result"]

        breakout.build(call)
        assert breakout.play(call)["phase"] == "won"


def test_the_tools_are_few_and_the_docs_are_resources(project):
    with official_client(project) as client:
        tools = client("list_tools").tools
        assert len(tools) == 11
        for tool in tools:
            jsonschema.Draft202012Validator.check_schema(tool.inputSchema)
        assert len(json.dumps([tool.model_dump(exclude_none=True) for tool in tools])) < 16_000
        pages = {page.name: page.uri for page in client("list_resources").resources}
        skill = client("read_resource", pages["skill"]).contents[0].text
        assert skill == (project / "SKILL.md").read_text()
        assert "entity.spawn" in client("read_resource", pages["reference"]).contents[0].text

        misspelt = client("call_tool", "observe", {"with": ["Transfrom"]})
        assert misspelt.isError
        assert "Did you mean 'Transform'?" in misspelt.content[0].text
        with pytest.raises(McpError, match="screenshot"):
            client("call_tool", "screenshoot", {})


def test_it_joins_the_running_session_and_says_when_that_ends(project):
    served = Served(project)
    with served as session:
        session("sim.step", ticks=9)
        wire = Wire(project)
        assert wire.call("sim.step")["structuredContent"] == session("sim.hash")
        assert session("sim.hash")["tick"] == 10
    with wire:
        assert wire.call("sim.step")["structuredContent"]["error"]["code"] == "no_session"
        assert wire.call("sim.step")["structuredContent"]["tick"] == 1
        assert Client.of(project)("sim.hash")["tick"] == 1
    assert not (project / ".orrery/local/session.json").exists()


def test_the_current_revision_needs_no_handshake(project):
    with Wire(project) as wire:
        assert wire.call("sim.step", ticks=3)["resultType"] == "complete"
        found = wire.ask("server/discover")["result"]
        assert found["supportedVersions"][0] == "2026-07-28"
        assert found["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "orrery"
        for method in ("tools/list", "resources/list", "resources/templates/list"):
            assert {"ttlMs", "cacheScope", "resultType"} < wire.ask(method)["result"].keys()
        assert wire.ask("resources/read", uri="file:///etc/passwd")["error"]["code"] == -32602
        assert wire.ask("ping")["error"]["code"] == -32601
        future = {**META, "io.modelcontextprotocol/protocolVersion": "2099-01-01"}
        error = wire.ask("tools/list", _meta=future)["error"]
        assert (error["code"], error["data"]["supported"]) == (-32022, found["supportedVersions"])
        for line, code in (("{", -32700), ("[]", -32600), ('{"id": 1}', -32600)):
            wire.write(line)
            assert wire.read()["error"]["code"] == code


@pytest.mark.parametrize("joined", [False, True])
def test_a_long_call_delays_no_other_world_and_can_be_cancelled(project, joined, request):
    if joined:
        request.getfixturevalue("session")
    with Wire(project) as wire:
        before = wire.call("world.fork", name="other")["structuredContent"]
        wire.send("tools/call", {"name": "act", "arguments": {"ticks": 4_000_000_000}}, id=7)
        wait_until(Client.of(project).is_busy)
        assert wire.call("sim.step", world="other")["structuredContent"]["tick"] == 1
        wire.send("notifications/cancelled", {"requestId": 7})
        assert wire.call("sim.hash")["structuredContent"]["hash"] == before["hash"]
