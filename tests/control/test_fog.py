"""Under a fog of war, a player learns only what its team sees, by any door."""

import base64
import io
import json

import pytest
from PIL import Image

from tests.control.test_agents import sign_in
from tests.support.programs import orrery
from tests.support.served import Served


def unit(name, team, position, **more):
    place = {"position": position, "scale": [2, 2, 2]}
    parts = {"Transform": place, "Team": {"name": team}, "Health": {}, "NavAgent": {}, **more}
    return {"name": name, "components": parts}


@pytest.fixture
def game(tmp_path):
    project = tmp_path / "game"
    orrery("new", project)
    red = {"color": [0, 0, 0, 1], "emissive": [1, 0, 0]}
    down = {"position": [0, 50, 0], "rotation": [-0.7071068, 0, 0, 0.7071068]}
    entities = [
        {"name": "Fog", "components": {"FogOfWar": {"darkness": 0.7}}},
        {
            "name": "Eye",
            "components": {
                "Transform": down,
                "Camera": {"projection": "orthographic", "height": 40},
            },
        },
        {
            "name": "Ground",
            "components": {
                "Transform": {"scale": [90, 0.1, 90]},
                "MeshRenderer": {"emissive": [0, 0.5, 0]},
            },
        },
        unit(
            "Hero",
            "blue",
            [0, 0, 0],
            Vision={"range": 10},
            Owner={"agent": "ada"},
            PlayerControl={},
        ),
        unit("Scout", "red", [6, 0, 0], MeshRenderer=red, HealthBar={"size": [150, 40]}),
        unit(
            "Lurker",
            "red",
            [-15, 0, 0],
            MeshRenderer=red,
            PlayerControl={"player": 2},
            Vision={"range": 30},
        ),
    ]
    for path, kind, body in (
        ("scenes/main.scene", "scene", {"entities": entities}),
        (
            "config/game.gameplay",
            "gameplay",
            {"teams": [{"name": "blue"}, {"name": "red", "color": [0, 0, 1]}]},
        ),
        ("config/input.json", "input", {"players": 2, "actions": [{"name": "jump"}]}),
    ):
        (project / path).write_text(json.dumps({"kind": kind, "version": 1, **body}))
    with Served(project) as admin:
        yield admin, sign_in(admin, "ada", "player")


def units(client, **more):
    return [row["name"] for row in client("observe", **{"with": ["Team"]}, **more)["entities"]]


def test_a_player_reads_only_what_its_team_sees(game):
    admin, ada = game
    assert units(admin) == units(sign_in(admin, "eve", "observer")) == ["Hero", "Scout", "Lurker"]
    assert units(sign_in(admin, "bob", "player")) == []
    for _ in range(2):
        assert units(ada) == ["Hero", "Scout"]
        assert ada.refusal("entity.get", entity="Lurker")[1] == "unknown_entity"
        assert ada("formula.eval", formula="count(all('Team'))")["value"] == 2
        ada("sim.step")
    assert ada("formula.eval", formula="entity('Hero').Concealment.seen_by")["value"] == ["blue"]
    ada("world.fork", name="ahead")
    assert units(ada, world="ahead") == ["Hero", "Scout"]
    ada("nav.go", entity="Hero", to=[-6, 0, 0])
    assert [
        row["name"]
        for row in ada("act", ticks=150, observe={"with": ["Team"]})["observation"]["entities"]
    ] == ["Hero", "Lurker"]


def test_a_player_cannot_lift_the_fog_or_order_others_about(game):
    admin, ada = game
    lurker = admin("entity.get", entity="Lurker")["entity"]
    for code, method, params in (
        ("forbidden", "entity.set", {"entity": "Hero", "components": {"Vision": {"range": 99}}}),
        ("forbidden", "entity.spawn", {"components": {"Team": {"name": "red"}}}),
        (
            "forbidden",
            "transaction",
            {"commands": [{"method": "entity.despawn", "params": {"entity": "Hero"}}]},
        ),
        ("forbidden", "sim.step", {"until": {"entity": "Lurker", "exists": True}}),
        ("forbidden", "sim.history", {}),
        ("forbidden", "diagnose", {}),
        ("forbidden", "world.diff", {"a": "main", "b": "main"}),
        ("forbidden", "event.send", {"name": "cheat"}),
        ("not_owner", "nav.go", {"entity": "Scout", "to": [0, 0, 0]}),
        ("not_owner", "input.set", {"action": "jump", "value": 1, "player": 2}),
        ("stale_entity", "nav.follow", {"entity": "Hero", "target": lurker}),
    ):
        assert ada.refusal(method, **params)[1] == code, method
    assert ada("input.set", action="jump", value=1)["value"] == 1


def test_a_player_hears_no_event_from_the_fog(game):
    admin, ada = game
    admin("sim.step")
    stream = ada.send("/v1/events", verb="GET").getresponse()
    stream.readline()
    for victim in ("Lurker", "Scout", "Hero"):
        admin(
            "health.damage",
            entity=victim,
            amount=1,
            **({"source": "Lurker"} if victim == "Hero" else {}),
        )
    events = ada("sim.step", events=True)["events"]
    assert [event["names"] for event in events] == [{"entity": "Scout"}, {"entity": "Hero"}]
    assert events[1]["source"] is None

    admin("entity.despawn", entity="Fog")
    admin("event.send", name="clear skies")
    admin("sim.step")
    heard = ""
    while "clear skies" not in heard:
        heard += stream.readline().decode()
    stream.close()
    assert "Damaged" not in heard


def test_a_picture_shades_the_fog_and_leaves_out_who_is_in_it(game):
    admin, ada = game

    def picture(client):
        png = client("view.screenshot", size=[160, 160], quality="low", whole=True)["png"]
        image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
        return lambda x, z: image.getpixel((int(80 + 4 * x), int(80 + 4 * z)))

    whole, seen = picture(admin), picture(ada)
    assert whole(-15, 0)[0] > 200 > whole(-15, 0)[1]
    assert seen(-15, 0) == seen(-15, 8)
    assert seen(0, 4) == whole(0, 4)
    assert seen(0, 15)[1] < 0.4 * whole(0, 15)[1]
    # The bar over the scout has its team's colour.
    assert seen(9, 0)[2] > 200 > seen(9, 0)[1]
    admin("entity.set", entity="Fog", components={"FogOfWar": {"shown": "blue"}})
    assert picture(admin)(-15, 0) == seen(-15, 0)
