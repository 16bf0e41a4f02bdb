import base64
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.served import Client, wait_until


def answer(session, name, key):
    challenge = Client(session.url, None)("auth/challenge", agent=name)["challenge"]
    return {"challenge": challenge, "signature": key.sign(challenge.encode()).hex()}


def admit(session, name, role):
    key = Ed25519PrivateKey.generate()
    session("agent.add", name=name, role=role, key=key.public_key().public_bytes_raw().hex())
    return key


def sign_in(session, name, role):
    signed = answer(session, name, admit(session, name, role))
    return Client(session.url, Client(session.url, None)("auth/sign-in", **signed)["token"])


def test_a_key_is_taken_in_each_common_form(session):
    key = Ed25519PrivateKey.generate().public_key()
    raw = key.public_bytes_raw()
    for text in (
        base64.b64encode(raw),
        key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        key.public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH) + b" a comment\n",
    ):
        assert session("agent.add", name="ada", key=text.decode())["key"] == raw.hex()
    for text in ("", "00" * 32, raw.hex()[2:], "hello"):
        assert session.refusal("agent.add", name="ada", key=text)[1] == "invalid_key"


def test_a_challenge_allows_one_try_with_the_right_key(session):
    stranger = Client(session.url, None)
    key = admit(session, "ada", "player")
    signed = answer(session, "ada", key)
    assert stranger("auth/sign-in", **signed)["role"] == "player"
    assert stranger.refusal("auth/sign-in", **signed) == (401, "unauthorized")

    wrong = answer(session, "ada", Ed25519PrivateKey.generate())
    assert stranger.refusal("auth/sign-in", **wrong)[0] == 401
    wrong["signature"] = key.sign(wrong["challenge"].encode()).hex()
    assert stranger.refusal("auth/sign-in", **wrong)[0] == 401
    assert stranger.refusal("auth/sign-in", **answer(session, "nobody", key))[0] == 401
    own = "orrery-sign-in:" + "0" * 64
    signature = key.sign(own.encode()).hex()
    assert stranger.refusal("auth/sign-in", challenge=own, signature=signature)[0] == 401


def test_removing_an_agent_signs_it_out(session):
    ada = sign_in(session, "ada", "admin")
    stream = ada.send("/v1/events", verb="GET").getresponse()
    assert [agent["name"] for agent in ada("agent.list")["agents"]] == ["ada"]
    session("agent.remove", name="ada")
    assert ada.refusal("sim.hash")[0] == 401
    assert b"data" not in stream.read()


def test_a_list_of_agents_that_came_with_the_project_lets_nobody_in(project, session):
    key = admit(session, "ada", "admin")
    (project / ".orrery/local/agents.json").chmod(0o644)
    signed = answer(session, "ada", key)
    assert Client(session.url, None).refusal("auth/sign-in", **signed)[0] == 401


@pytest.mark.parametrize("role", ["observer", "player"])
def test_each_command_refuses_a_lower_role(project, session, role):
    agent = sign_in(session, "ada", role)
    before = session("sim.hash"), sorted(project.rglob("*"))
    allowed = ["observer"] if role == "observer" else ["observer", "player"]
    refused = 0
    for path, item in session.request("/openapi.json", verb="GET")[1]["paths"].items():
        if item.get("post", {}).get("x-role", role) not in allowed:
            example = item["post"]["requestBody"]["content"]["application/json"]["example"]
            assert agent.request(path, example)[0] == 403, path
            nested = [{"method": path.removeprefix("/v1/"), "params": example}]
            assert agent.request("/v1/transaction", {"commands": nested})[0] != 200, path
            refused += 1
    assert refused > 15
    assert agent.refusal("view.screenshot", path="mine.png")[0] == 403
    assert agent("entity.get", entity="Crate")["name"] == "Crate"
    assert (session("sim.hash"), sorted(project.rglob("*"))) == before


def test_a_player_edits_only_what_it_owns(session):
    ada, bob = sign_in(session, "ada", "player"), sign_in(session, "bob", "player")
    pawn = ada("entity.spawn", name="Pawn")
    assert (pawn["components"]["Owner"], pawn["scope"]) == ({"agent": "ada"}, "world")
    moved = {"Transform": {"position": [1, 2, 3]}}
    ada("entity.set", entity="Pawn", components=moved)
    bob("entity.spawn", name="Rook")
    before = session("sim.hash")
    for method, params in [
        ("entity.set", {"entity": "Pawn", "components": {"Transform": {"position": [0, 0, 0]}}}),
        ("entity.set", {"entity": "Pawn", "components": {"Owner": {"agent": "bob"}}}),
        ("entity.set", {"entity": "Crate", "name": "Mine"}),
        ("entity.despawn", {"entity": "Pawn"}),
        ("entity.spawn", {"parent": "Pawn"}),
        ("entity.spawn", {"components": {"Owner": {"agent": "ada"}}}),
        ("entity.reparent", {"entity": "Pawn", "parent": "Rook"}),
        ("entity.reparent", {"entity": "Rook", "parent": "Crate"}),
        ("physics.impulse", {"entity": "Crate", "impulse": [0, 9, 0]}),
    ]:
        assert bob.refusal(method, **params) == (403, "not_owner"), (method, params)
    assert session("sim.hash") == before
    session("sim.step")
    session("entity.set", entity="Crate", components={"Owner": {"agent": "bob"}})
    bob("physics.impulse", entity="Crate", impulse=[0, 9, 0])
    assert {entity["name"] for entity in ada("observe", owner="bob")["entities"]} == {
        "Crate",
        "Rook",
    }
    session("sim.stop")
    assert session("entity.query", name="Pawn")["total"] == 0


def test_each_agent_takes_a_world_of_its_own(session):
    ada, bob = sign_in(session, "ada", "player"), sign_in(session, "bob", "player")
    start = ada("world.take", seed=3)
    world = start.pop("name")
    played = ada("act", world=world, actions={"jump": True}, ticks=20)
    for method in ("sim.step", "sim.stop", "entity.spawn"):
        assert bob.refusal(method, world=world)[0] == 403
    assert bob.refusal("sim.step", worlds=["main", world])[0] == 403
    assert bob.refusal("world.drop", name=world)[0] == 403
    assert bob("sim.hash", world=world)["hash"] == played["hash"]
    assert ada.refusal("sim.stop")[0] == 403
    assert ada("sim.stop", world=world) == start

    long_step = ada.send("/step", {"world": world, "ticks": 4_000_000_000})
    wait_until(lambda: session.is_busy(world))
    assert bob("sim.cancel", world=world)["asked"] == []
    ada("sim.cancel", world=world)
    assert json.load(long_step.getresponse())["error"]["code"] == "cancelled"

    for _ in range(7):
        ada("world.take")
    assert ada.refusal("world.take") == (429, "too_many_worlds")
    ada("world.drop", name=world)
    assert ada("world.take")["name"] == world
