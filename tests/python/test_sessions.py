"""Sessions in process."""

import copy
import gc
import inspect
import io
import keyword
import os
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
from PIL import Image

import orrery
from tests.support.programs import NO_DRIVERS, copy_sample, orrery_json
from tests.support.training import python_variables


@pytest.fixture
def project(tmp_path):
    return copy_sample("reach", tmp_path)


@pytest.fixture
def session(project):
    with orrery.Session(project) as opened:
        yield opened


def test_a_session_has_the_hash_of_the_command_line(project):
    with orrery.Session(project, seed=2**63 + 1) as session:
        session.step(40)
        run = orrery_json("run", project, "--headless", "--ticks", 40, "--seed", 2**63 + 1)
        assert (session.tick, session.hash) == (40, run["hash"])
    with pytest.raises(orrery.EngineError, match="closed"):
        session.step()


def test_every_command_is_a_method_with_its_parameters(session):
    for command in session.discover(group="commands", limit=10_000)["commands"]:
        method = session
        for word in command["name"].split("."):
            method = getattr(method, f"{word}_" if keyword.iskeyword(word) else word)
        assert command["description"] in method.__doc__
        names = [name.rstrip("_") for name in inspect.signature(method).parameters]
        assert names == list(command["parameters"].get("properties", ()))
    made = session.entity.spawn(name="Crate", components={"Transform": {"position": np.ones(3)}})
    found = session.entity.query(with_=["Transform"], name="Crate")["entities"]
    assert [each["entity"] for each in found] == [made["entity"]]


def test_what_is_wrong_is_named(session):
    with pytest.raises(AttributeError, match="Did you mean 'spawn'"):
        session.entity.spwan  # noqa: B018
    with pytest.raises(ValueError, match=r"no field 'positon'.*'position'") as raised:
        session.entity.set(entity="Tip", components={"Transform": {"positon": [0, 0, 0]}})
    assert pickle.loads(pickle.dumps(raised.value)).code == "unknown_field"
    with pytest.raises(ValueError, match=r"components.Transform.position\[1\] is NaN"):
        session.entity.set(entity="Tip", components={"Transform": {"position": [0, np.nan, 0]}})
    with pytest.raises(ValueError, match="name: the engine takes no object"):
        session.entity.spawn(name=object())
    with pytest.raises(ValueError, match="no field 'postion'"):
        session.columns("Transform.postion")
    with pytest.raises(ValueError, match=r"'Script\.state' is not a field that an array can hold"):
        session.columns("Script.state")
    with pytest.raises(ValueError, match="only a part of a field"):
        session.columns("Transform.position.y")
    with pytest.raises(ValueError, match="its own argument"):
        session.columns(["Transform.position"])
    masses, before = session.columns("RigidBody.mass"), session.hash
    for columns, words in [
        ({**masses, "Camera.fov": [1, 1]}, "row 0 has gone, or has no Camera.fov"),
        ({**masses, "RigidBody.mass": [1, np.nan]}, "row 1 of 'RigidBody.mass' is nan"),
        ({"RigidBody.mass": [1, 1]}, "no column of entities"),
    ]:
        with pytest.raises(ValueError, match=words):
            session.set_columns(columns)
    assert session.hash == before
    with pytest.raises(orrery.EngineError, match="nowhere"):
        orrery.Session("/nowhere")


def test_columns_have_each_kind_of_field(session):
    fields = ["Transform.position", "RigidBody.mass", "Joint.type", "Joint.limited", "Joint.other"]
    columns = session.columns(*fields, "WorldTransform.matrix")
    assert columns["Transform.position"].dtype == np.float32
    np.testing.assert_allclose(columns["Transform.position"], [[0.5, 0.25, 0], [1.4, 0.25, 0]])
    assert columns["RigidBody.mass"].tolist() == [2, 1]
    assert columns["Joint.type"].tolist() == ["hinge", "hinge"]
    assert columns["Joint.limited"].tolist() == [False, True]
    assert columns["Joint.other"][1] == columns["entity"][0]
    assert (columns["WorldTransform.matrix"][:, 3] == columns["Transform.position"]).all()
    assert session.entity.get(entity=columns["entity"][1])["name"] == "Fore"
    assert (
        session.columns("Transform.scale", with_="Camera", without="Transform")["entity"].size == 0
    )


def test_a_held_array_neither_dangles_nor_changes_a_world(session):
    held = session.columns("Transform.position", with_="RigidBody")
    before, fork, start = held["Transform.position"].copy(), session.fork(), session.hash
    held["Transform.position"] += 1
    assert (session.hash, fork.hash) == (start, start)
    session.set_columns(held)
    assert (
        session.columns("Transform.position", with_="RigidBody")["Transform.position"] == before + 1
    ).all()
    assert fork.hash == start
    session.step(5)
    session.close()
    gc.collect()
    assert (held["Transform.position"] == before + 1).all()


def test_worlds_fork_rewind_and_pickle(session):
    session.input.set(action="autopilot", value=True)
    session.step(30)
    middle = session.hash
    copies = [session.fork(), copy.deepcopy(session), pickle.loads(pickle.dumps(session))]
    copies.append(pickle.loads(pickle.dumps(copies[0])))
    for world in [session, *copies]:
        world.step(60)
    assert {world.hash for world in copies} == {session.hash}
    copies[0].rewind(30)
    assert (copies[0].hash, session.tick) == (middle, 90)
    del copies, world
    assert len(session.world.list()["worlds"]) == 1


def test_a_screenshot_shows_in_a_notebook(session):
    picture = session.screenshot((96, 54))
    image = Image.open(io.BytesIO(picture._repr_png_()))
    assert image.size == picture.size == (96, 54)
    assert any(
        g > 1.5 * max(r, b) for r, g, b in np.asarray(image.convert("RGB"), int).reshape(-1, 3)
    )


def test_other_threads_run_while_it_steps(session):
    """Only this thread can end the step, so it would never end under the GIL."""
    errors = []

    def step():
        try:
            session.step(100_000_000)
        except orrery.EngineError as error:
            errors.append(error.code)

    thread = threading.Thread(target=step, daemon=True)
    thread.start()
    while thread.is_alive():
        session.sim.cancel()
        thread.join(0.05)
    assert (errors, session.tick) == (["cancelled"], 0)


def test_ctrl_c_takes_a_long_step_back(session):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        session.step(100_000_000)
    assert session.step(3) == 3


def test_it_needs_no_gpu_and_survives_a_fork_and_an_untidy_end(project):
    script = """
import orrery, os, sys
session = orrery.Session(sys.argv[1])
env = orrery.VectorEnv(sys.argv[1], "reach", num_envs=4)
env.reset(seed=0)
if (child := os.fork()) == 0:
    try:
        session.step()
    except orrery.EngineError as error:
        print(error.message, orrery.Session(sys.argv[1]).step(2), flush=True)
    sys.exit()
assert os.waitpid(child, 0)[1] == 0
try:
    session.screenshot()
except orrery.EngineError as error:
    print(error.code)
"""
    command = [sys.executable, "-c", script, project]
    variables = python_variables(**NO_DRIVERS, XDG_CACHE_HOME=str(project / "temp"))
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stdout == "this was opened before the process forked 2\nno_gpu\n"
