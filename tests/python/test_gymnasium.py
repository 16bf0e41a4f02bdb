"""The environments, against the rules of Gymnasium and PettingZoo."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.classic_control import CartPoleEnv
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import orrery
from tests.support.programs import ROOT, copy_sample, orrery_json
from tests.support.served import Served
from tests.support.training import entity, make_project


@pytest.fixture(scope="module")
def reach(tmp_path_factory):
    return copy_sample("reach", tmp_path_factory.mktemp("reach"))


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    return copy_sample("arena", tmp_path_factory.mktemp("arena"))


def steer(seen):
    """Turns each joint by how much that would bring the tip towards the target."""
    way, tip, elbow = seen[0:3], seen[3:6], seen[6:9]
    return np.clip([8 * np.cross(arm, way)[1] for arm in (tip, tip - elbow)], -1, 1)


@pytest.mark.filterwarnings("error", "ignore:.*(Box observation space|RGB|shape)")
def test_check_env_passes(reach, arena):
    for project, more in [
        (reach, {"environment": "reach", "render_size": (32, 18)}),
        (reach, {"environment": "pixels", "render_size": (32, 18)}),
        (arena, {"agent": "second", "render_size": (32, 18)}),
    ]:
        check_env(gymnasium.make("orrery.gym:Orrery-v0", project=project, **more).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_batch_is_what_gymnasium_makes_of_single_worlds(reach, mode):
    ours = orrery.VectorEnv(reach, "reach", num_envs=4, autoreset_mode=mode, threads=3)
    theirs = SyncVectorEnv([lambda: orrery.Env(reach, "reach")] * 4, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    step = ours.reset(seed=11, options={"radius": 0.2})
    assert data_equivalence(step, theirs.reset(seed=11, options={"radius": 0.2}), exact=True)
    endings = np.zeros(2, int)
    for _ in range(150):
        actions = np.array([steer(seen) * (world > 0) for world, seen in enumerate(step[0])])
        step, expected = ours.step(actions), theirs.step(actions)
        for infos in (step[4], expected[4]):
            if "final_info" in infos:  # What is under a false mask means nothing.
                infos["final_info"]["is_success"] &= infos["_final_info"]
        assert data_equivalence(step, expected, exact=True)
        endings += step[2].sum(), step[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
            with pytest.raises(orrery.EngineError, match="has ended"):
                ours.step(actions)
            step = ours.reset(options={"reset_mask": ended})
            assert (step[0] == theirs.reset(options={"reset_mask": ended})[0]).all()
    assert endings.min() >= 2
    assert ours.hash(3) == theirs.envs[3].hash


def test_make_vec_gives_the_native_batch_and_wrappers_take_it(reach):
    env = gymnasium.make_vec("orrery.gym:Orrery-v0", 3, project=reach, environment="reach")
    assert isinstance(env, orrery.VectorEnv)
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    env.reset(seed=[4, None, 9], options=[{"radius": 0.01}] * 3)
    infos = [env.step(np.zeros((3, 2)))[4] for _ in range(60)][-1]
    assert infos["episode"]["l"].tolist() == [60] * 3
    assert env.unwrapped.episode_seed(2) == 9


def test_the_benchmark_has_the_equations_of_gymnasiums_cart_pole():
    ours, theirs = orrery.Env(ROOT / "bench/cartpole"), CartPoleEnv()
    for seed in range(5):
        ours.reset(seed=seed)
        theirs.reset()
        names = [f"CartPole.{name}" for name in ("place", "speed", "angle", "spin")]
        theirs.state = np.concatenate([ours.columns(name)[name] for name in names])
        ours.action_space.seed(seed)
        done = False
        while not done:
            action = ours.action_space.sample()
            (seen, reward, done, *_), expected = ours.step(action), theirs.step(action)
            np.testing.assert_allclose(seen, expected[0], rtol=1e-5, atol=1e-7)
            assert (reward, done) == expected[1:3]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (np.zeros((2, 2)), r"'shoulder', 'elbow' has the shape \(2, 2\), and must have \(3, 2\)"),
        ([[0, 0], [0, 0], [0, np.nan]], "world 2: the action 'elbow' is NaN"),
        ([[0, 0], [1e300, 0], [0, 0]], "world 1: the action 'shoulder' is infinite"),
        ([[0, 0], [0], [0, 0]], "must be numbers"),
        (None, "must be numbers"),
        ([["1", "1"]] * 3, "must be numbers"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(reach, action, words):
    env = orrery.VectorEnv(reach, "reach", num_envs=3)
    with pytest.raises(orrery.EngineError, match="not begun"):
        env.step(np.zeros((3, 2)))
    env.reset(seed=0)
    before = env.hash(0)
    with pytest.raises(ValueError, match=words):
        env.step(action)
    assert env.hash(0) == before


def test_bad_settings_are_named(reach, arena):
    for make, words in [
        (lambda: orrery.Env(reach), "has 2 environments"),
        (lambda: orrery.Env(reach, "raech"), "Did you mean 'reach'"),
        (lambda: orrery.Env(arena), r"has the agents \['first', 'second'\]"),
        (lambda: orrery.VectorEnv(reach, "reach", num_envs=0), "cannot have 0 worlds"),
        (lambda: orrery.VectorEnv(reach, "reach", num_envs=10**9), "1 to 65536"),
        (
            lambda: orrery.VectorEnv(reach, "reach", num_envs=2).reset(seed=[1, -1]),
            "seed cannot be",
        ),
        (lambda: orrery.VectorEnv(reach, "reach", num_envs=2).hash(2), "no world 2"),
        (lambda: orrery.Env(reach, "reach").reset(options={"radius": np.nan}), "^options.radius"),
        (
            lambda: orrery.VectorEnv(reach, "reach", num_envs=2, autoreset_mode="DISABLED").reset(
                options={"reset_mask": np.array([True, False])}
            ),
            "first reset",
        ),
    ]:
        with pytest.raises(orrery.EngineError, match=words):
            make()


def test_one_failing_world_does_not_stop_its_batch(tmp_path):
    reset = {"set": "self.Script.state.breaks", "to": "=breaks"}
    project = make_project(tmp_path, reset=reset, options=[{"name": "breaks", "default": -1}])
    env = orrery.VectorEnv(project, num_envs=3, options=[None, {"breaks": 2}, None])
    env.reset(seed=0)
    env.step(np.ones((3, 2)))
    with pytest.warns(
        RuntimeWarning, match=r"world 1 failed.*walker.lua:\d+: .*seed 1.*on purpose"
    ):
        seen, _, _, truncated, infos = env.step(np.ones((3, 2)))
    assert truncated.tolist() == infos["_error"].tolist() == [False, True, False]
    assert (seen[:, 0].tolist(), infos["error"][1].code) == ([2, 1, 2], "script_error")
    assert env.episode(1).tick == 2
    assert env.step(np.ones((3, 2)))[0][:, 0].tolist() == [3, 0, 3]
    alone = orrery.Env(project, options={"breaks": 1})
    alone.reset()
    with pytest.raises(orrery.EngineError, match="on purpose"):
        alone.step([0, 0])


def test_what_a_step_gave_stays_as_it_was(reach):
    env = orrery.VectorEnv(reach, "reach", num_envs=2)
    held, _ = env.reset(seed=0)
    before = held.copy()
    assert (env.step(np.ones((2, 2)))[0] != before).any()
    env.close()
    assert (held == before).all()
    with pytest.raises(orrery.EngineError, match="closed"):
        env.step(np.ones((2, 2)))


def test_threads_take_turns_and_closing_pulls_nothing_away(reach):
    env = orrery.VectorEnv(reach, "reach", num_envs=16)
    env.reset(seed=0)
    stepped = threading.Event()

    def step():
        while True:
            env.step(np.ones((16, 2)))
            stepped.set()

    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(step) for _ in range(3)]
        stepped.wait()
        env.close()
        assert [run.exception().code for run in runs] == ["closed"] * 3


def test_an_environment_forks_and_pickles_in_mid_episode(reach):
    env = orrery.Env(reach, "reach", options={"radius": 0.01})
    env.reset(seed=3)
    env.reset()
    env.step([1, -1])
    envs = [env, env.fork(), pickle.loads(pickle.dumps(env))]
    assert len({(each.step([0.3, 1])[1], each.hash) for each in envs}) == 1
    assert len({(each.reset()[0].tobytes(), each.hash) for each in envs}) == 1


def test_an_episode_is_a_replay_that_needs_no_environment(tmp_path):
    project = copy_sample("reach", tmp_path)
    env = orrery.VectorEnv(project, "reach", num_envs=2)
    seen, _ = env.reset(seed=5)
    done = np.zeros(2, bool)
    while not done[1]:
        seen, _, done, *_ = env.step([steer(each) for each in seen])
    ending = env.hash(1)
    env.step(np.zeros((2, 2)))
    env.save_replay(1, tmp_path / "won.replay", previous=True)
    (project / "environments/reach.environment").unlink()
    assert orrery_json("replay", project, tmp_path / "won.replay")["hash"] == ending
    world = env.episode(1, previous=True)
    world.rewind(5)
    assert world.entity.get(entity="Game")["components"]["Script"]["state"]["reached"] == 0


def test_a_policy_plays_a_running_game_as_it_played_the_environment(reach):
    with Served(reach):
        game = orrery.connect(reach)
        game.env.reset(environment="reach", seed=8)
        player, env = orrery.Player(game), orrery.Env(reach, "reach")
        expected, _ = env.reset(seed=8)
        for _ in range(5):
            seen, _ = player.observe()
            assert (seen == expected).all()
            player.act(steer(seen))
            game.step(4)
            expected = env.step(steer(expected))[0]
        assert game.hash == env.hash
    with orrery.Session(reach) as session:
        orrery.Player(session, "reach").play(steer, steps=150)
        assert session.entity.get(entity="Game")["components"]["Script"]["state"]["reached"] >= 3
        orrery.Player(session, "reach").play(lambda _: [1, 1], steps=1)
        session.step()
        assert session.columns("Joint.motor_speed")["Joint.motor_speed"].tolist() == [0, 0]


def test_agents_share_a_world_and_leave_it_one_by_one(arena):
    env = orrery.ParallelEnv(arena)
    seen, infos = env.reset(seed=0)
    assert env.agents == list(seen) == ["first", "second"]
    assert seen["first"]["rival"][0, 3] == pytest.approx(-12, abs=0.1)
    assert infos["first"]["action_mask"]["dash"].tolist() == [1, 1]
    moves = {"first": {"move": [1, 0], "dash": 1}, "second": {"move": [0, 0], "dash": 0}}
    with pytest.raises(ValueError, match="'second' has no action"):
        env.step({"first": moves["first"]})
    while "first" in env.agents:
        seen, rewards, terminated, _, _ = env.step(moves)
        assert all(env.observation_space(agent).contains(seen[agent]) for agent in seen)
    assert (rewards, terminated) == ({"first": -1, "second": 0}, {"first": True, "second": False})
    assert list(env.step({"second": moves["second"]})[0]) == env.agents == ["second"]
    assert env.episode().hash == env.hash


def test_agents_can_differ(tmp_path):
    project = make_project(
        tmp_path,
        [entity("Flag", (0, 7, 0))],
        players=2,
        agents=[
            {"name": "a", "entity": "entity('Walker')"},
            {"name": "b", "entity": "entity('Flag')"},
        ],
        observations=[
            {"name": "own", "values": ["self.position.y"]},
            {"name": "more", "values": ["tick()"], "for": ["b"]},
        ],
        actions=[{"input": "lift", "for": ["a"]}, {"input": "guard", "for": ["b"]}],
        rewards=[{"value": "held('guard', 2)", "for": ["b"]}],
    )
    env = orrery.ParallelEnv(project)
    env.reset()
    seen, rewards, *_ = env.step({"a": [0.5], "b": 1})
    assert (seen["a"], seen["b"], rewards) == ([0.5], {"own": [7], "more": [2]}, {"a": 0, "b": 1})


def test_pettingzoos_own_tests_pass(arena):
    tests = pytest.importorskip("pettingzoo.test")
    tests.parallel_api_test(orrery.ParallelEnv(arena), num_cycles=400)
    tests.parallel_seed_test(lambda: orrery.ParallelEnv(arena), num_cycles=20)


def test_stable_baselines_takes_the_batch(reach):
    baselines = pytest.importorskip("stable_baselines3")
    from orrery.sb3 import VecEnv

    worlds = baselines.common.vec_env.VecMonitor(VecEnv(reach, "reach", num_envs=4))
    model = baselines.PPO("MlpPolicy", worlds, n_steps=64, seed=0).learn(256)
    assert max(episode["l"] for episode in model.ep_info_buffer) == 60
    assert len(model.ep_success_buffer) >= 4
