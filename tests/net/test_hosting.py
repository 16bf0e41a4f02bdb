import json
import socket
from pathlib import Path

import pytest

from tests.support.display import Display
from tests.support.hosting import Table
from tests.support.programs import copy_sample, orrery, orrery_json
from tests.support.served import wait_until

MODES = ["rollback", "server"]
LEAK = """import orrery

CALLS = []

class Leak(orrery.Script):
    state = {"calls": 0}

    def fixed_update(self, dt):
        CALLS.append(dt)
        self.state["calls"] = len(CALLS)
"""


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as made:
        yield made


@pytest.fixture
def arena(tmp_path):
    return copy_sample("arena", tmp_path)


def has_ipv6():
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind(("::1", 0))
    except OSError:
        return False
    return True


@pytest.mark.parametrize("mode", MODES)
def test_eight_play_the_arena_and_a_ninth_is_told_why_not(table, arena, mode):
    host = table.host(arena, "--mode", mode, "--players", 8, "--ticks", 300, "--threads", 1)
    guests = [table.join(arena, host, "--threads", 1) for _ in range(7)]
    for guest in guests:
        guest.logged("joined")
    assert table.join(arena, host).result(status=1)["error"]["code"] == "game_full"
    results = [side.result() for side in (host, *guests)]
    assert sorted(one["net"]["player"] for one in results) == list(range(1, 9))
    if mode == "rollback":
        assert len({one["hash"] for one in results}) == 1
    else:
        assert all(one["net"]["converged"] for one in results[1:])


@pytest.mark.skipif(not has_ipv6(), reason="needs IPv6 on the loopback")
def test_a_game_is_played_over_ipv6(table, arena):
    host = table.host(arena, "--players", 2, "--ticks", 30, bind="[::1]:0")
    assert host.address.startswith("[::1]:")
    assert table.join(arena, host).result()["hash"] == host.result()["hash"]


def test_an_exported_server_admits_tokens_from_the_project_and_from_the_export(
    table, arena, tmp_path
):
    orrery("export", arena, "--out", tmp_path / "out", "--profile", "quick")
    game = [tmp_path / "out/game", "--user-folder", tmp_path / "user"]
    key = tmp_path / "server.key"
    tokens = [orrery_json("token", key, "--seat", seat)["token"] for seat in (5, 6)]
    assert key.stat().st_mode & 0o077 == 0
    flags = ["--spectate", "--mode", "server", "--key", key, "--players", 2, "--ticks", 60]
    server = table.host(game, *flags)
    assert table.join(game, server).result(status=1)["error"]["code"] == "invalid_token"
    clients = [
        table.join(one, server, "--token", token)
        for one, token in zip((game, arena), tokens, strict=True)
    ]
    assert [
        (net["player"], net["converged"]) for net in (one.result()["net"] for one in clients)
    ] == [(5, True), (6, True)]
    assert server.result()["net"]["player"] == 0


def test_a_game_that_was_made_for_one_machine_plays_unchanged(table, tmp_path):
    project = copy_sample("breakout", tmp_path)
    host = table.host(project, "--spectate", "--players", 1, "--serve")
    guest = table.join(
        copy_sample("breakout", tmp_path / "guest"), host, "--serve", "--link", "delay=100"
    )
    guest.control()("input.set", action="move", value=1)
    control = host.control()
    wait_until(lambda: control("entity.get", entity="Paddle")["world_position"][0] > 3)
    host.process.terminate()
    assert "desyncs" not in host.result()["net"]
    assert guest.result()["net"]["why"] == "the host has left"


def test_hidden_state_in_a_script_is_reported_as_a_desync(table, arena):
    (arena / "scripts/leak.py").write_text(LEAK)
    scene = json.loads((arena / "scenes/main.scene").read_text())
    scene["entities"].append(
        {"name": "Leak", "components": {"Script": {"source": "scripts/leak.py"}}}
    )
    (arena / "scenes/main.scene").write_text(json.dumps(scene))
    orrery("trust", arena)
    host = table.host(arena, "--serve")
    control = host.control()
    wait_until(lambda: control("sim.hash")["tick"] > 30)
    result = table.join(arena, host).result(status=1)
    assert result["error"]["code"] == "desync"
    [report] = result["net"]["desyncs"]
    assert (report["name"], report["component"], report["field"]) == (
        "Leak",
        "Script",
        "state.calls",
    )
    assert str(report["tick"]) in result["error"]["message"]
    assert all(Path(report["replays"][side]).stat().st_size > 0 for side in ("host", "guest"))
    assert control("net.status")["desyncs"][0]["tick"] == report["tick"]


def test_a_guest_with_another_script_is_told_which(table, arena, tmp_path):
    host = table.host(arena)
    other = copy_sample("arena", tmp_path / "other")
    with (other / "scripts/seats.lua").open("a") as file:
        file.write("-- mine\n")
    error = table.join(other, host).result(status=1)["error"]
    assert error["code"] == "content_mismatch"
    assert "scripts/seats.lua" in error["message"]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["--host", "--join", "127.0.0.1:9"], 1, "either"),
        (["--players", "2"], 1, "--host"),
        (["--link", "delay=5"], 1, "--host or --join"),
        (["--host", "--link", "delay=5ms"], 2, "no units"),
        (["--host", "--mode", "sever"], 2, "server"),
        (["--host", "--bind", "127.0.0.1:99999"], 1, "65535"),
        (["--host", "--bind", "127.0.0.1:0", "--players", "9"], 1, "config/input.json"),
        (["--host", "--bind", "127.0.0.1:0", "--key", "none.key"], 1, "orrery token"),
        (["--join", "127.0.0.1:9", "--token", "ot1abc"], 1, "no join token"),
    ],
)
def test_a_wrong_flag_is_explained(arena, flags, status, words):
    assert words in orrery("run", arena, "--headless", *flags, status=status, cwd=arena).stderr


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"mod": "server"}, "mode"),
        ({"components": {"Figter": {}}}, "Fighter"),
        ({"components": {"Fighter": {"precision": {"score": 1}}}}, "floats"),
        ({"calls": {"go": {"to": "team"}}}, "server"),
        ({"calls": {"go": {"fields": {"x": "flaot"}}}}, "float"),
        ({"calls": {"update": {}}}, "callback"),
        ({"orders": ["entity.set"]}, "not an order"),
    ],
)
def test_check_finds_a_fault_in_the_settings(arena, members, words):
    (arena / "config/network.json").write_text(
        json.dumps({"kind": "network", "version": 1, **members})
    )
    done = orrery("check", arena, status=1)
    assert "config/network.json:1" in done.stdout + done.stderr
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("mode", MODES)
def test_a_guests_keys_steer_its_own_ball_and_make_its_calls(table, arena, tmp_path, mode):
    host = table.host(arena, "--mode", mode, "--serve")
    control = host.control()
    control("entity.set", entity="Referee", components={"Script": {"state": {"fighters": 0}}})
    with Display(tmp_path, "640x360") as display:
        flags = [
            "--join",
            host.address,
            "--size",
            "640x360",
            "--quality",
            "low",
            "--stats",
            "--link",
            "delay=100",
        ]
        table.start(copy_sample("arena", tmp_path / "guest"), *flags, **display.variables)
        host.logged("player 2 has joined")
        display.focus("Arena")
        display.xdotool("keydown", "d", "keydown", "c")
        wait_until(lambda: control("input.get", player=2)["actions"]["move"] == [1, 0])
        display.xdotool("keyup", "d")
        wait_until(
            lambda: control("entity.get", entity="Player 2")["components"]["Fighter"]["cheer"] > 0
        )
        assert control("input.get", player=1)["actions"]["move"] == [0, 0]
        display.picture().save(tmp_path / "guest.png")
