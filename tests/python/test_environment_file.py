"""What an .environment file declares."""

import json

import numpy as np
import pytest
from gymnasium import spaces

import orrery
from tests.support.programs import orrery_json
from tests.support.training import entity, make_project, write

FIRE = {"name": "fire", "input": "fire", "tap": True}


def started(folder, *arguments, **members):
    env = orrery.Env(make_project(folder, *arguments, **members))
    return env, *env.reset(seed=0)


def test_values_are_joined_and_kept_in_bounds(tmp_path):
    values = ["self.position", "self.Transform.rotation", "self.position.x > 0"]
    values.append("self.Script.state.shots + 7")
    env, seen, _ = started(tmp_path, observations=[{"name": "all", "values": values, "high": 2}])
    assert seen.tolist() == [0, 0, 0, 0, 0, 0, 1, 0, 2]
    assert env.step([0.5, -9])[0].tolist() == [0.5, 0, -1, 0, 0, 0, 1, 1, 2]


def test_the_nearest_entities_have_a_row_each(tmp_path):
    lamps = [entity("Lamp", (x, 0, 0), PointLight={"range": abs(x)}) for x in (5, -2)]
    near = {"name": "n", "of": "all('PointLight')", "count": 3, "values": ["it.PointLight.range"]}
    env, seen, _ = started(tmp_path, lamps, observations=[near], repeat=3)
    assert seen.tolist() == [[1, 2], [1, 5], [0, 0]]
    assert env.step([1, 0])[0].tolist() == [[1, 5], [1, 2], [0, 0]]


@pytest.mark.parametrize("flat", [False, True])
def test_rays_measure_and_tell_what_they_hit(tmp_path, flat):
    body = {"Collider2D" if flat else "Collider": {}}
    ahead, left = ((3, 0, 0), (0, 5, 0)) if flat else ((0, 0, -3), (-5, 0, 0))
    walls = [entity("Ahead", ahead, **body), entity("Left", left, **body)]
    rays = {"count": 3, "spread": 1.5 * np.pi, "flat": flat, "tags": ["it.name == 'Left'"]}
    env, seen, _ = started(tmp_path, walls, observations=[{"name": "r", "rays": rays}])
    np.testing.assert_allclose(seen, [[1, 0], [0.25, 0], [0.45, 1]], atol=1e-4)
    assert env.observation_space == spaces.Box(0, 1, (3, 2))


@pytest.mark.parametrize("flat", [False, True])
def test_a_grid_is_a_map_that_can_turn(tmp_path, flat):
    def at(right, up):
        return (right, up, 0) if flat else (right, 0, -up)

    things = [entity("Wall", at(1, 1), **{"Collider2D" if flat else "Collider": {}})]
    things += [entity("Lamp", at(-1, 0), PointLight={"range": size}) for size in (2, 3)]
    channels = [{"solid": True}, {"of": "all('PointLight')", "value": "it.PointLight.range"}]
    grid = {"width": 3, "height": 3, "flat": flat, "channels": channels}
    both = [{"name": "a", "grid": grid}, {"name": "b", "grid": {**grid, "toward": at(1, 0)}}]
    _, seen, _ = started(tmp_path, things, observations=both)
    assert seen["a"].tolist() == [
        [[0, 0, 1], [0, 0, 0], [0, 0, 0]],
        [[0, 0, 0], [5, 0, 0], [0, 0, 0]],
    ]
    assert (seen["b"] == np.rot90(seen["a"], axes=(1, 2))).all()


def test_a_grid_sees_inside_solid_tiles(tmp_path):
    rows = [[1, 1, 2]] * 3
    tiles = {"tile_sets": ["tiles.sheet"], "chunks": [{"rows": [[]] * 13 + rows}]}
    channels = [{"solid": True}, {"solid": True, "mask": ["!default"]}]
    grid = {"width": 4, "height": 2, "flat": True, "channels": channels}
    ground = entity("Ground", (-2, -3, 0), TileMap=tiles)
    project = make_project(tmp_path, [ground], observations=[{"name": "a", "grid": grid}])
    write(project, "tiles.sheet", "sheet", cell=[16, 16], frames=[{"frame": 0, "solid": True}])
    seen, _ = orrery.Env(project).reset(seed=0)
    assert seen.tolist() == [[[0, 0, 0, 0], [1, 1, 0, 0]], [[0, 0, 0, 0], [0, 0, 0, 0]]]


def test_under_fog_an_agent_does_not_observe_what_is_hidden(tmp_path):
    spy = entity("Spy", (30, 0, 0), Team={"name": "red"})
    project = make_project(tmp_path, [spy, entity("Fog", FogOfWar={"team": "blue"})])
    scene = json.loads((project / "scenes/main.scene").read_text())
    scene["entities"][0]["components"] |= {"Team": {"name": "blue"}, "Vision": {"radius": 10}}
    write(project, "config/game.gameplay", "gameplay", teams=[{"name": "blue"}, {"name": "red"}])
    seen = {}
    for fog in (False, True):
        count = [{"name": "teams", "values": ["count(all('Team'))"]}]
        make_project(tmp_path, fog=fog, observations=count, repeat=25)
        (project / "scenes/main.scene").write_text(json.dumps(scene))
        env = orrery.Env(project)
        seen[fog] = env.reset(seed=0)[0][0], env.step([1, 0])[0][0]
    assert seen == {False: (2, 2), True: (1, 2)}


@pytest.mark.parametrize(
    ("actions", "space", "action", "place"),
    [
        ([{"input": "lift", "low": 0, "high": 3}], spaces.Box(0, 3, (1,)), [9], [0, 3, 0]),
        (
            [{"input": "lift"}, {"input": "move"}],
            spaces.Box(-1, 1, (3,)),
            [1, 0.5, -1],
            [0.5, 1, -1],
        ),
        ([{"input": "move", "values": [[0, 0], [2, 3]]}], spaces.Discrete(2), 1, [2, 0, 3]),
        (
            [FIRE, {"input": "lift", "values": [0, 4, 5]}],
            spaces.MultiDiscrete([2, 3]),
            [0, 2],
            [0, 5, 0],
        ),
        (
            [FIRE, {"input": "lift"}],
            spaces.Dict(fire=spaces.Discrete(2), lift=spaces.Box(-1, 1, (1,))),
            {"fire": 1, "lift": [0.25]},
            [0, 0.25, 0],
        ),
    ],
)
def test_actions_have_the_space_that_suits_them(tmp_path, actions, space, action, place):
    env, _, _ = started(tmp_path, actions=actions)
    assert env.action_space == space
    assert env.step(action)[0].tolist() == place


def test_a_masked_choice_does_nothing_and_a_tap_presses_again(tmp_path):
    shoot = {"input": {"fire": True, "lift": 1}, "if": "self.Script.state.shots < 2"}
    actions = [{"name": "deed", "tap": True, "choices": [{}, shoot]}]
    env, _, info = started(tmp_path, actions=actions, info={"shots": "self.Script.state.shots"})
    assert info["action_mask"].tolist() == [1, 1]
    for _ in range(3):
        seen, *_, info = env.step(1)
    assert (seen[1], info["shots"], env.action_masks().tolist()) == (2, 2, [True, False])
    assert env.action_space.sample(info["action_mask"]) == 0


@pytest.mark.parametrize(
    ("term", "reward"),
    [
        ({"value": "self.position.x"}, 1 + 2 + 3),
        ({"value": 1, "if": "self.position.x > 1", "weight": -2}, -4),
        ({"change": "self.position.x * self.position.x"}, 9),
        ({"event": "paid"}, 2.5),
        ({"event": "Message", "if": "event.name == 'paid'", "value": "event.data * 2"}, 5),
        ({"script": "world.find('Walker').Script.state.shots + 10"}, 11),
    ],
)
def test_each_kind_of_reward(tmp_path, term, reward):
    members = {"actions": [{"input": "move"}, FIRE], "repeat": 3, "messages": ["paid"]}
    env, _, _ = started(tmp_path, rewards=[term], **members)
    assert env.step({"move": [1, 0], "fire": 1})[1] == reward


@pytest.mark.parametrize("ends", [False, True])
def test_a_reward_from_on_events_is_paid_once_even_in_the_last_tick(tmp_path, ends):
    coin = entity("Coin", Script={"source": "coin.lua"})
    members = {"actions": [FIRE], "messages": ["won"], "rewards": [{"event": "won"}], "repeat": 3}
    project = make_project(
        tmp_path, [coin], terminated="count(all('Script')) < 2" if ends else "false", **members
    )
    (project / "coin.lua").write_text(
        "return { on_events = function(self) world.send('won', 7) self.entity:despawn() end }"
    )
    env = orrery.Env(project)
    env.reset(seed=0)
    assert env.step(1)[1:3] == (7, ends)


def test_an_episode_ends_on_the_very_tick_or_at_its_limit(tmp_path):
    env, _, _ = started(tmp_path, repeat=4, terminated="self.position.x >= 6", time_limit=3)
    assert [env.step([1, 0])[2:4] for _ in range(2)] == [(False, False), (True, False)]
    assert env.columns("Transform.position")["Transform.position"][0, 0] == 6
    with pytest.raises(orrery.EngineError, match="has ended"):
        env.step([1, 0])
    env.reset()
    assert [env.step([0, 0])[3] for _ in range(3)] == [False, False, True]


def test_a_seed_and_options_change_the_start(tmp_path):
    reset = {"set": "self.Transform.position", "to": "=[random(0, 1), height, 0]"}
    options = [{"name": "height", "default": 1, "maximum": 9}]
    env, first, _ = started(tmp_path, reset=reset, options=options)
    assert env.reset(seed=0, options={"height": 4})[0].tolist() == [first[0], 4, 0]
    later = env.reset()[0]
    assert (later[0] != first[0], later[1]) == (True, 1)
    assert (env.reset(seed=env.episode_seed)[0] == later).all()
    env.set_options({"height": 2})
    assert env.reset()[0][1] == 2
    for given, words in [
        ({"hieght": 1}, "Did you mean 'height'"),
        ({"height": 10}, "to 9, not 10"),
    ]:
        with pytest.raises(ValueError, match=words):
            env.reset(options=given)


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"observations": [{"name": "a", "values": ["self.Transform.positon"]}]}, "'position'"),
        ({"observations": [{"name": "a", "values": ["self.name"]}]}, "must be a number"),
        ({"observations": [{"name": "a"}]}, "one of 'values'"),
        ({"observations": []}, "has no observation"),
        ({"actions": [{"input": "mvoe"}]}, "Did you mean 'move'"),
        ({"actions": [{"input": "move"}, {"name": "b", "input": "move"}]}, "sets the input"),
        ({"actions": [{"input": "move", "values": [1]}]}, "takes [x, y]"),
        ({"actions": [{"input": "move", "for": ["waker"]}]}, "Did you mean 'walker'"),
        ({"rewards": [{"event": "Colision"}]}, "Did you mean 'Collision'"),
        ({"rewards": [{"value": 1, "change": 1}]}, "one of 'value'"),
        ({"agents": [{"name": "a"}, {"name": "b"}]}, "player"),
        ({"info": {"error": 1}}, "has a use for"),
        ({"time_limt": 5}, "Did you mean 'time_limit'"),
    ],
)
def test_a_fault_in_the_file_is_named_by_python_and_by_check(tmp_path, members, words):
    project = make_project(tmp_path, **members)
    with pytest.raises(orrery.EngineError) as raised:
        orrery.Env(project)
    assert words in str(raised.value)
    assert raised.value.file == "environments/walk.environment"
    assert orrery_json("check", project, status=1)["problems"][0]["message"] in str(raised.value)


@pytest.mark.parametrize(
    "members",
    [
        {"observations": [{"name": "a", "values": ["self.Script.state.shot"]}]},
        {
            "observations": [
                {"name": "a", "of": "all('Script')", "values": ["it.Script.state.shot"]}
            ]
        },
        {"actions": [{"name": "a", "choices": [{}, {"if": "self.Script.state.shot > 0"}]}]},
        {"rewards": [{"change": "self.Script.state.shot"}]},
        {"terminated": "self.Script.state.shot"},
        {"terminated": "self.Script.state.shot > 3"},
        {"terminated": "entity('Waker').position.x > 3"},
    ],
)
def test_a_name_that_only_a_run_can_judge_fails_at_the_first_reset(tmp_path, members):
    env = orrery.Env(make_project(tmp_path, **members))
    with pytest.raises(orrery.EngineError, match=r"walk.environment:\d+: .*(shot|Waker)"):
        env.reset(seed=0)
