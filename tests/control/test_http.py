import json
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import jsonschema
import openapi_spec_validator
import pytest

from tests.support.display import Display, Game
from tests.support.programs import orrery, orrery_json
from tests.support.served import Client, Served, wait_until

FOREVER = 4_000_000_000


def test_a_served_run_has_the_hash_of_a_headless_one(project, session):
    assert session("sim.hash")["tick"] == 0
    expected = orrery_json("run", project, "--headless", "--ticks", 90)
    assert session("sim.step", ticks=90) == expected


def test_the_session_file_is_private_and_goes_with_the_session(project):
    file = project / ".orrery/local/session.json"
    with Served(project) as session:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert session.url.startswith("http://127.0.0.1:")
        second = orrery_json("serve", project, status=1)
        assert second["error"]["code"] == "already_serving"
        assert Client.of(project).token == session.token
    assert not file.exists()


def test_a_session_that_was_killed_does_not_stop_the_next(project):
    first = Served(project)
    token = first.__enter__().token
    first.process.kill()
    first.process.wait()
    assert "has ended" in orrery("sim", "hash", "--project", project, status=1).stderr
    with Served(project) as session:
        assert session.token != token


@pytest.mark.parametrize("token", [None, "", "0" * 64, "x"])
@pytest.mark.parametrize("route", ["POST /v1/entity.spawn", "POST /step", "GET /v1/events"])
def test_no_token_gets_401(session, token, route):
    verb, path = route.split()
    before = session("sim.hash")
    status, reply = Client(session.url, token).request(path, verb=verb)
    assert (status, reply["error"]["code"]) == (401, "unauthorized")
    assert session("sim.hash") == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
    ],
)
def test_a_foreign_origin_or_host_gets_403_even_with_the_token(session, headers):
    assert session.request("/step", headers=headers)[0] == 403
    assert session("sim.hash")["tick"] == 0
    own = {"Origin": "http://localhost:9", "Host": "localhost:9"}
    assert session.request("/step", headers=own)[0] == 200


def test_paths_stay_inside_the_project(project, session):
    (project / "door").symlink_to(project.parent)
    for path in ("../x", str(project.parent / "x"), "door/x"):
        for method, ending in (("scene.save", ".scene"), ("world.save", ""), ("file.read", "")):
            assert session.refusal(method, path=path + ending)[1] == "outside_project"
    assert [file.name for file in project.parent.iterdir()] == [project.name]


def test_bad_requests_get_a_status_and_an_error(session):
    cases = [
        (("/v1/entity.spwan", {}), 404, "unknown_command"),
        (("/nothing/here/at/all", {}), 404, "unknown_route"),
        (("/v1/sim.step", None, "GET"), 405, "wrong_method"),
        (("/v1/sim.step?ticks=5", {}), 400, "invalid_request"),
        (("/v1/sim.step", "{"), 400, "invalid_json"),
        (("/v1/sim.step", "[1]"), 400, "wrong_type"),
        (("/v1/sim.step", {"tick": 5}), 400, "unknown_field"),
        (("/v1/sim.step", "[" * 2_000_000), 400, "too_deep"),
        (("/v1/sim.step", iter([b" " * 2**20] * 17)), 413, "too_large"),
    ]
    for request, status, code in cases:
        got, reply = session.request(*request)
        assert (got, reply["error"]["code"]) == (status, code)
        assert reply["error"]["hint"]
    assert session("sim.hash")["tick"] == 0


def test_a_huge_body_is_refused_before_it_is_sent(session):
    status, reply = session.request("/step", headers={"Content-Length": str(2**40)})
    assert (status, reply["error"]["code"]) == (413, "too_large")


def test_worlds_and_rate_are_limited(project):
    with Served(project, "--worlds", 2, "--rate", 5) as session:
        session("world.fork", name="second")
        assert session.refusal("world.take") == (429, "too_many_worlds")
        wait_until(lambda: session.request("/v1/sim.hash")[0] == 429)
        wait_until(lambda: session.request("/v1/sim.hash")[0] == 200)


def test_the_shortcuts_make_an_agents_loop(session):
    def post(path, **params):
        status, reply = session.request(path, params)
        assert status == 200, reply
        return reply["result"]

    start = post("/reset")
    landed = post("/step", ticks=120)
    post("/save")
    assert post("/act", actions={"jump": True})["tick"] == 120
    post("/step", ticks=10)
    seen = post("/observe", components=["RigidBody"], near="Eye", radius=10)
    assert [entity["name"] for entity in seen["entities"]] == ["Crate"]
    assert list(seen["entities"][0]["components"]) == ["RigidBody"]
    assert seen["entities"][0]["components"]["RigidBody"]["velocity"][1] > 3
    assert post("/observe", components=["RigidBody"], near="Eye", radius=1)["total"] == 0
    assert post("/load") == landed
    assert post("/reset") == start
    assert post("/reset", seed=5) != start


def test_the_openapi_document_is_valid_and_takes_each_example(session):
    status, document = session.request("/v1/openapi.json", verb="GET")
    assert status == 200
    openapi_spec_validator.validate(document)
    for command in orrery_json("discover")["commands"]:
        body = document["paths"][f"/v1/{command['name']}"]["post"]["requestBody"]
        body = body["content"]["application/json"]
        jsonschema.validate(body["example"], body["schema"])
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"misspelt": 1}, body["schema"])


def read_event(stream):
    fields = {}
    while (line := stream.readline().decode()) != "\n" or not fields:
        assert line, "the stream ended"
        if line.strip() and not line.startswith(":"):
            key, value = line.rstrip("\n").split(": ", 1)
            fields[key] = value
    return fields["event"], json.loads(fields["data"]), fields.get("id")


def test_events_and_logs_are_streamed_but_not_those_of_a_step_that_failed(project, session):
    (project / "scripts/counter.lua").write_text(
        "return { fixed_update = function() print('tick ' .. world.tick())"
        " world.send('beat', world.tick()) end }"
    )
    games = session.send("/v1/events?only=game&world=main", verb="GET").getresponse()
    logs = session.send("/v1/events?only=log", verb="GET").getresponse()
    assert games.headers["Content-Type"] == "text/event-stream"
    session("event.send", name="first")
    assert session.refusal("sim.step", ticks=5, until="false")[1] == "not_reached"
    session("sim.step", world=session("world.take")["name"])
    session("sim.step", ticks=2)

    events = [read_event(games) for _ in range(3)]
    assert [(data["name"], data["tick"]) for _, data, _ in events] == [
        ("first", 1),
        ("beat", 1),
        ("beat", 2),
    ]
    kind, line, _ = read_event(logs)
    if line["subsystem"] == "assets":  # The script was written while the session had it open.
        kind, line, _ = read_event(logs)
    assert (kind, line["subsystem"], line["message"]) == ("log", "script", "tick 0")
    resumed = session.send(
        "/v1/events?only=game", verb="GET", headers={"Last-Event-ID": events[1][2]}
    )
    assert read_event(resumed.getresponse()) == events[2]


def test_a_long_step_blocks_no_other_world_and_can_be_cancelled(session):
    before = session("sim.step", ticks=3)
    session("world.fork", name="other")
    long_step = session.send("/step", {"ticks": FOREVER})
    wait_until(session.is_busy)
    assert session("sim.step", world="other", ticks=10)["tick"] == 13
    assert session("file.list")["total"] > 0
    assert session("sim.cancel")["asked"] == ["sim.step"]
    response = long_step.getresponse()
    assert (response.status, json.load(response)["error"]["code"]) == (409, "cancelled")
    assert session("sim.hash") == before


def test_a_client_that_hangs_up_harms_nothing(session):
    before = session("sim.hash")
    long_step = session.send("/step", {"ticks": FOREVER})
    wait_until(session.is_busy)
    long_step.close()
    session.send("/v1/events", verb="GET").close()
    session.send("/v1/entity.spawn", "{}", headers={"Content-Length": "500"}).close()
    address = urlsplit(session.url)
    with socket.create_connection((address.hostname, address.port)) as half:
        half.sendall(b"POST /v1/sim.st")
        wait_until(lambda: not session.is_busy())
        assert session("sim.hash") == before


def test_the_session_ends_in_good_order_during_a_long_step(project):
    with Served(project) as session:
        long_step = session.send("/step", {"ticks": FOREVER})
        stream = session.send("/v1/events", verb="GET").getresponse()
        wait_until(session.is_busy)
    assert long_step.getresponse().status == 409
    assert stream.read().startswith(b":")


def test_sixteen_clients_lose_nothing(session):
    def work(number):
        world = session("world.take", seed=1)["name"]
        for step in range(10):
            session("entity.spawn", name=f"{number}-{step}")
            moment = session("sim.step", world=world, ticks=3)
        return moment["tick"]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(work, range(16))) == [30] * 16
    assert session("entity.query", name="*-*", limit=0)["total"] == 160


def test_a_broken_scene_can_be_mended_through_the_session(project):
    scene = project / "scenes/main.scene"
    good = scene.read_text()
    scene.write_text(good[:-9])
    with Served(project) as session:
        for method in ("sim.step", "scene.save", "entity.spawn", "world.take"):
            assert session.refusal(method) == (400, "invalid_json")
        assert scene.read_text() == good[:-9]
        session("file.write", path="scenes/main.scene", text=good)
        assert session("sim.step")["tick"] == 1


def test_a_playing_world_answers_and_pauses_on_an_error(project, session):
    session("sim.play")
    wait_until(lambda: session("sim.hash")["tick"] > 5)
    paused = session("sim.pause")
    assert session("sim.hash")["hash"] == paused["hash"]
    session("sim.stop")
    (project / "scripts/counter.lua").write_text(
        "return { fixed_update = function() assert(world.tick() < 3, 'three') end }"
    )
    session("sim.play")
    lines = wait_until(lambda: session("log.read", severity="error")["lines"])
    assert "three" in lines[0]["message"]
    assert session("sim.hash")["tick"] == 3


def test_a_game_in_a_window_is_served_too(project, tmp_path):
    def is_green(picture):
        red, green, blue = picture.getpixel((80, 45))
        return green > 2 * max(red, blue)

    flags = ("--serve", "--size", "160x90")
    with Display(tmp_path, "160x90") as display, Game(display, project, *flags) as game:
        game.wait_for("listening")
        session = Client.of(project)
        wait_until(lambda: session("sim.hash")["tick"] > 2)
        session("sim.stop")
        assert not is_green(display.picture())
        green = {"Transform": {"position": [0, 0.5, 0]}, "MeshRenderer": {"color": [0, 1, 0, 1]}}
        assert session("entity.set", entity="Crate", components=green)["scope"] == "scene"
        wait_until(lambda: is_green(display.picture()))
        session("view.screenshot", path="both.png", size=[64, 36])
        moment = session("sim.step", ticks=7)
        assert game.stop()["hash"] == moment["hash"]


def test_curl_needs_no_more_than_the_session_file(project, session):
    def curl(*arguments):
        token = f"Authorization: Bearer {session.token}"
        command = ["curl", "--silent", "--noproxy", "*", "-H", token, *arguments]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    assert curl("-X", "POST", f"{session.url}/step")["result"]["tick"] == 1
    long_name = json.dumps({"name": "a&b=" * 3000})
    assert curl("-d", long_name, f"{session.url}/v1/entity.spawn")["result"]["name"][:4] == "a&b="
    assert (project / "project.engine").exists()
