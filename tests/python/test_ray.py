"""Sweeps and episodes on a Ray cluster of two nodes, which keeps to the loopback address."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import orrery
from tests.support.programs import ORRERY, copy_sample, orrery_json
from tests.support.served import wait_until
from tests.support.training import python_variables

HOME = tempfile.TemporaryDirectory(prefix="ray-", ignore_cleanup_errors=True)
# Without this file, Ray's head asks each cloud's metadata address which cloud it is on.
Path(HOME.name, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
VARIABLES = python_variables(
    HOME=HOME.name,
    XDG_CACHE_HOME=HOME.name,
    RAY_TMPDIR=HOME.name,
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # Nodes are then at 127.0.0.1, on Linux too.
    RES_OPTIONS="attempts:0",  # Its head looks up a name, which must not reach a DNS server.
    RAY_USAGE_STATS_ENABLED="0",
    RAY_health_check_initial_delay_ms="0",
    RAY_health_check_period_ms="1000",
    ORRERY_PYTHON=sys.executable,
)


@pytest.fixture(scope="module")
def cluster():
    os.environ.clear()
    os.environ.update(VARIABLES)
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    small = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 80 << 20}
    try:
        cluster.add_node(include_dashboard=False, **small)
        cluster.add_node(**small)
        assert cluster.address.startswith("127.0.0.1:")
        yield cluster
    finally:
        cluster.shutdown()


def test_a_seed_gives_one_episode_alone_in_a_batch_and_on_ray(cluster, tmp_path):
    import ray

    def play(env):
        rewards = [env.step([1, step % 3 - 1])[1] for step in range(20)]
        return rewards, env.hash

    project = copy_sample("reach", tmp_path)
    alone, batch = orrery.Env(project, "reach"), orrery.VectorEnv(project, "reach", num_envs=8)
    alone.reset(seed=45)
    batch.reset(seed=40)
    with ray.init(cluster.address):
        on_ray = ray.get(ray.remote(play).remote(alone), timeout=120)
    in_batch = [batch.step([[1, step % 3 - 1]] * 8)[1][5] for step in range(20)], batch.hash(5)
    assert play(alone) == in_batch == on_ray


def test_a_sweep_gives_the_same_rows_though_a_node_is_killed(cluster, tmp_path):
    project = copy_sample("reach", tmp_path)
    words = ["sweep", project, "sweeps/motors.sweep", "--seeds", "4", "--evidence", "0"]
    out = tmp_path / "on ray"
    command = [ORRERY, *words, "--ray", cluster.address, "--out", out, "--json"]
    with subprocess.Popen(command, env=VARIABLES, stdout=subprocess.PIPE) as sweep:
        try:
            log = out / "ray.log"
            wait_until(lambda: log.exists() and log.read_text().count("unpacked") == 2)
            cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=False)
            done_by_then = (out / "rows.jsonl").read_text().count("\n") - 1
            summary = json.loads(sweep.communicate(timeout=300)[0])
        finally:
            sweep.kill()
    assert done_by_then < summary["rows"] == 80
    assert (log.read_text().count("shipped"), log.read_text().count("unpacked")) == (1, 2)
    local = Path(orrery_json(*words)["folder"])
    assert (out / "results.csv").read_text() == (local / "results.csv").read_text()


def test_a_python_without_the_package_is_explained(tmp_path):
    project = copy_sample("reach", tmp_path)
    command = [ORRERY, "sweep", project, "tests/by_hand.json", "--ray", "127.0.0.1:1"]
    variables = {**VARIABLES, "PYTHONPATH": ""}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "No module named 'orrery'" in done.stderr
    assert "needs the packages orrery and ray" in done.stderr
