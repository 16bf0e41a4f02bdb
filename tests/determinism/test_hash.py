"""One hash, however the courtyard is run. ./dev test repeats this with GCC and a debug build."""

import pytest

from tests.support.programs import Batch, copy_sample, orrery_json

# A change to the sample, a component or the simulation changes these. Nothing else may.
IDLE = "60861cabc6efcb0a"
PLAYED = "d20f5f5878d7180e"


@pytest.fixture(scope="module")
def courtyard(tmp_path_factory):
    return copy_sample("courtyard", tmp_path_factory.mktemp("determinism"))


@pytest.mark.parametrize(
    "flags",
    [
        "--threads 1",
        "--threads 2",
        "--threads 2 --fps 30",
        "--threads 1 --fps 144",
        "--threads 1 --fps 30 --draw --size 32x18",
        "--threads 2 --fps 144 --draw --size 32x18",
        "--threads 2 --sync-test",
    ],
)
def test_600_ticks_have_one_hash(courtyard, flags):
    result = orrery_json("run", courtyard, "--headless", "--ticks", 600, *flags.split())
    assert (result["tick"], result["hash"]) == (600, IDLE)
    if "--fps" in flags:
        assert result["frames"] == 10 * int(flags.split()[3])


@pytest.mark.parametrize("threads", [1, 2])
def test_so_do_600_ticks_of_play(courtyard, threads):
    with Batch(courtyard, "--threads", threads, "--seed", 7) as batch:
        for turn in range(20):
            batch("input.set", action="move", value=[turn % 3 - 1, 1])
            batch("input.set", action="jump", value=turn % 4 == 1)
            batch("input.set", action="turn", value=turn % 5 == 2)
            batch("sim.step", ticks=30)
        assert batch("sim.hash") == {"tick": 600, "hash": PLAYED}
