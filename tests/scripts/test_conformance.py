"""One API and one result: each language runs its own copy of conformance/scripts/lua."""

import math
import struct

import pytest

from tests.support.languages import (
    HOSTED,
    LANGUAGES,
    LUA,
    conformance_project,
    each,
    line_with,
)
from tests.support.programs import Batch

EVERY_KIND = [
    True,
    -7,
    2**64 - 1,
    0.1,
    {"$number": "inf"},
    "né",
    {"$bytes": "00ff"},
    {"$vec2": [1, 2]},
    {"$vec3": [1, 2, 3]},
    {"$vec4": [1, 2, 3, 4]},
    {"$quat": [0, 0, 0, 1]},
    {"$color": [1, 0.5, 0, 1]},
    {"$matrix": {"x": [2, 0, 0], "y": [0, 2, 0], "z": [0, 0, 2], "origin": [1, 2, 3]}},
    "ENTITY",
    {"$asset": "assets/notes.txt"},
    {"a": "x", "b": [1, 2]},
    42,
]


def every_kind(entity):
    return [{"$entity": entity} if item == "ENTITY" else item for item in EVERY_KIND]


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def vec3(*parts):
    return {"$vec3": list(parts)}


class Game:
    """A session on the conformance project. Each test starts from its empty scene."""

    def __init__(self, language, project, batch):
        self.language, self.project, self.batch = language, project, batch

    def __call__(self, method, **params):
        return self.batch(method, **params)

    def script(self, stem, name="", state=None, **components):
        script = {"source": f"scripts/{self.language.file(stem)}", "state": state or {}}
        components = {"Transform": {}, "Script": script, **components}
        return self("entity.spawn", name=name, components=components)["entity"]

    def probe(self, test, **state):
        return self.script("probe", "Probe", {"test": test, **state}, Kinds={})

    def get(self, entity, component, **more):
        return self("entity.get", entity=entity, whole=True, **more)["components"][component]

    def state(self, entity, **more):
        return self.get(entity, "Script", **more)["state"]

    def result(self, entity):
        self("sim.step", ticks=1)
        return self.state(entity)["result"]

    def failure(self):
        before = self("sim.hash")
        reply = self.batch.reply("sim.step", ticks=1)
        assert not reply["ok"], reply
        assert self("sim.hash") == before
        assert reply["error"]["language"] == self.language.name
        return reply["error"]

    def place(self, stem, marker):
        files = (self.project / "scripts").iterdir()
        path = next(f for f in files if f.stem.lower() == stem and marker in f.read_text())
        return f"scripts/{path.name}", line_with(path, marker)

    def reset(self):
        self("scene.load", path="scenes/main.scene")
        return self


@each(LANGUAGES + HOSTED)
def session(request, tmp_path_factory):
    project = conformance_project(tmp_path_factory.mktemp("game"), request.param)
    with Batch(project) as batch:
        yield Game(request.param, project, batch)


@pytest.fixture(scope="module")
def lua_session(tmp_path_factory):
    project = conformance_project(tmp_path_factory.mktemp("lua"), LUA)
    with Batch(project) as batch:
        yield Game(LUA, project, batch)


@pytest.fixture
def game(session):
    return session.reset()


@pytest.fixture
def lua(lua_session):
    return lua_session.reset()


def test_every_kind_of_value_is_made_and_comes_back(game):
    maker = game.probe("values")
    assert game.result(maker) == every_kind(maker)
    given = [*every_kind(maker), -(2**63), {"$map": [[2, "two"], [5, "five"]]}]
    assert game.result(game.probe("echo", given=given)) == given


def test_every_kind_of_field_is_read_and_written(game):
    probe = game.probe("fields")
    before, after = game.result(probe)
    assert before == [single(0.1), "né", vec3(1, 2, 3), True, True]
    frame = {"x": [1, 0, 0], "y": [0, 1, 0], "z": [0, 0, 1], "origin": [7, 8, 9]}
    assert after == [
        *(True, 5, -1234567890123, 2**63 + 1, 0.25, 0.1, "née", {"$bytes": "0102"}),
        *({"$vec2": [4, 5]}, vec3(2, 4, 6), {"$quat": [0, 1, 0, 0]}, {"$color": [0, 1, 0, 0.5]}),
        *({"$matrix": frame}, {"$entity": probe}, {"$asset": "assets/notes.txt"}, True),
        *([vec3(1, 0, 0), vec3(0, 1, 0)], {"deep": 3}),
    ]
    stored = game.get(probe, "Kinds")
    assert (stored["mask"], stored["mood"], stored["frame"]) == (
        str(2**63 + 1),
        "very_cross",
        frame,
    )


def test_a_callback_sees_its_own_changes_at_once(game):
    victim = game("entity.spawn", name="Victim")["entity"]
    assert game.result(game.probe("entities", target="Victim")) == [
        *("Child", True, 1, vec3(10, 1, 0), vec3(20, 1, 0), False, vec3(0, 0, 3), 1, False),
        *(vec3(0, 5, 0), True, True, True),
    ]
    assert not game.batch.reply("entity.get", entity=victim)["ok"]


def services(game):
    floor = {"Transform": {"position": [0, 0.5, 0]}, "Collider": {"shape": "box"}}
    game("entity.spawn", name="Floor", components=floor)
    game("sim.step", ticks=3)
    game("input.set", action="move", value=[0.5, -1])
    game("input.set", action="jump", value=True)
    probe = game.probe("services")
    return [game.result(probe), game.result(probe)]


def test_services_answer_as_they_do_in_lua(game, lua):
    first, second = services(game)
    assert first[:8] == [{"$vec2": [0.5, -1]}, True, "Floor", vec3(0, 1, 0), 8, True, 3, 0.05]
    assert first[10:] == ["one, two", "Probe"]
    assert not second[1]
    assert first[8] != second[8]
    assert [first, second] == services(lua)
    assert "from the probe" in str(game("log.read", whole=True))


def test_maths_gives_the_bits_that_it_does_in_lua(game, lua):
    found = game.result(game.probe("maths"))
    assert found[0] == pytest.approx(math.sin(0.7), rel=1e-15)
    assert found == lua.result(lua.probe("maths"))


def test_entities_take_turns_and_see_each_others_writes(game):
    game("entity.spawn", name="Tally", components={"Kinds": {}})
    probes = [game.probe("turns", target="Tally") for _ in range(40)]
    game("sim.step", ticks=3)
    assert [game.state(probe)["result"] for probe in probes] == list(range(81, 121))


def test_the_engines_error_can_be_caught(game):
    assert game.result(game.probe("caught")) == [False, True, 0]


def test_callbacks_timers_and_events_come_in_order(game):
    ring = game.script("life", "Ring", Collider={"shape": "box", "trigger": True})
    first = game.script("life", "First", {"next": "Ring"})
    game("entity.spawn", name="Rock", components={"Collider": {}, "RigidBody": {}})
    game("sim.step", ticks=1)
    game("event.send", name="ball", data=1, to=first)
    game("sim.step", ticks=4)
    assert game.state(first)["trace"] == "create@0 ball1@1 ding@3 "
    assert game.state(ring)["trace"] == "create@0 Rock@0 ball2@2 ding@3 "
    game("entity.despawn", entity=first)
    assert game("entity.get", entity="Grave of First")["name"] == "Grave of First"


def test_update_cannot_change_the_simulation(game):
    life = game.script("life", "Life")
    game("sim.step", ticks=1)
    assert "update cannot" not in str(game("diagnose", whole=True))
    game("entity.set", entity=life, components={"Script": {"state": {"cheat": True}}})
    assert "update cannot change the simulation" in str(game("diagnose", whole=True))


def test_a_system_gets_whole_columns(game):
    system = game.script("movers")
    made = [{"components": {"Mover": {"velocity": [i, 0.1, -2]}}} for i in range(1100)]
    made.append({"name": "Ice", "components": {"Mover": {"velocity": [1, 1, 1]}, "Frozen": {}}})
    spawns = [{"method": "entity.spawn", "params": params} for params in made]
    results = game("transaction", commands=spawns, whole=True)["results"]
    last = results[1099]["entity"]
    game("sim.step", ticks=2)
    game("entity.set", entity=last, components={"Mover": {"velocity": [60, 0, 0]}})
    game("entity.despawn", entity=results[0]["entity"])
    game("sim.step", ticks=1)
    x = single(single(single(1099 * (1 / 60)) + 1099 * (1 / 60)) + 1)
    assert single(game.get(last, "Transform")["position"][0]) == x
    assert game.get(last, "Mover")["steps"] == 3
    assert game.get("Ice", "Transform")["position"] == [0, 0, 0]
    assert game.state(system) == {"seen": 1099, "last": {"$entity": results[1098]["entity"]}}


def test_forks_and_rewinds_take_state_timers_and_chance_with_them(game):
    counter = game.script("counter", state={"count": 7, "kept": "as it is"})
    game.script("life", "Life")
    game.script("movers")
    game("entity.spawn", components={"Mover": {"velocity": [1, 2, 3]}})
    game("entity.spawn", name="Floor", components={"Collider": {}})
    game.probe("services")
    early = game("sim.step", ticks=2)
    game("world.fork", name="twin")
    hashes = [game("sim.step", ticks=5, world=name) for _ in range(2) for name in ("main", "twin")]
    assert hashes[0] == hashes[1] != hashes[2] == hashes[3]
    game("entity.set", world="twin", entity=counter, components={"Script": {"state": {"count": 0}}})
    game("sim.step", ticks=1, world="twin")
    assert game.state(counter, world="twin") == {"count": 1, "kept": "as it is"}
    game("world.drop", name="twin")
    assert game("sim.rewind", tick=2) == early
    assert game.state(counter) == {"count": 9, "kept": "as it is"}
    assert game("sim.step", ticks=10) == hashes[2]


def test_an_error_has_its_file_line_language_and_stack(game):
    game.probe("raise")
    error = game.failure()
    fault, caller = game.place("helper", "the fault"), game.place("probe", "the caller")
    assert "as planned" in error["message"]
    assert "Probe" in error["message"]
    assert (error["code"], error["file"], error["line"]) == ("script_error", *fault)
    places = [frame.split(" in ")[0] for frame in error["stack"]]
    assert places[:2] == ["{}:{}".format(*place) for place in (fault, caller)]


def test_a_stale_entity_fails_safely(game):
    game("entity.spawn", name="Gone", components={"Transform": {}})
    probe = game.probe("echo", target="Gone")
    game("sim.step", ticks=1)
    game("entity.despawn", entity="Gone")
    game("entity.spawn", name="In its slot", components={"Transform": {}})
    game("entity.set", entity=probe, components={"Script": {"state": {"test": "stale"}}})
    error = game.failure()
    assert "does not exist" in error["message"]
    assert (error["file"], error["line"]) == game.place("probe", "the stale read")


def test_a_nan_in_state_is_refused_by_name(game):
    game.probe("not_a_number")
    assert "state.result is NaN" in game.failure()["message"]
