"""10,000 ticks of the arena in each mode, at once, as ticks take their real time."""

import contextlib
import math
import random
import time

from tests.support.hosting import Table
from tests.support.programs import Batch, copy_sample, orrery_json

TICKS = 10_000
BAD_LINK = "delay=150,jitter=10,loss=10,duplication=1,reordering=1"


class Match:
    """A host and two guests on bad links, of which one is killed and comes back."""

    def __init__(self, table, folder, mode):
        self.table, self.mode = table, mode
        self.copies = [copy_sample("arena", folder / f"{mode}-{i}") for i in range(4)]
        flags = ["--mode", mode, "--players", 3, "--ticks", TICKS, "--record", folder / mode]
        self.host = table.host(self.copies[0], *flags, *self.common(0))
        self.guests = [self.join(1, 2), self.join(2, 3)]
        self.clients = [side.control() for side in [self.host, *self.guests]]
        self.rejoined = False

    def common(self, copy):
        return ["--serve", "--threads", 1, "--save", self.copies[copy] / "end.save"]

    def join(self, copy, seat):
        flags = ["--seat", seat, "--link", f"{BAD_LINK},seed={copy}", *self.common(copy)]
        return self.table.join(self.copies[copy], self.host, *flags)

    def play(self, chance):
        """Gives the host's tick."""
        for client in self.clients:
            angle = chance.uniform(0, math.tau)
            client("input.set", action="move", value=[math.cos(angle), math.sin(angle)])
            client(
                "input.set",
                action=chance.choice(["dash", "zap", "cheer"]),
                value=chance.random() < 0.5,
            )
        tick = self.clients[0]("sim.hash")["tick"]
        if tick > TICKS / 2 and not self.rejoined:
            self.guests[1].process.kill()
            self.guests[1] = self.join(3, 3)
            self.clients[2] = self.guests[1].control()
            self.rejoined = True
        return tick


def places(project):
    with Batch(project) as call:
        call("world.load", path="end.save")
        found = call("entity.query", **{"with": ["RigidBody"], "limit": 100})["entities"]
    return {one["name"]: one["components"]["Transform"]["position"] for one in found}


def test_ten_thousand_ticks_at_150_ms_and_10_percent_loss(tmp_path):
    chance = random.Random(1)
    with contextlib.ExitStack() as stack:
        table = stack.enter_context(Table(tmp_path))
        matches = [Match(table, tmp_path, mode) for mode in ("rollback", "server")]
        playing = list(matches)
        while playing := [match for match in playing if match.play(chance) < TICKS - 600]:
            time.sleep(0.25)
        results = {m.mode: [side.result() for side in [m.host, *m.guests]] for m in matches}

    for mode, (host, *guests) in results.items():
        assert [one["tick"] for one in (host, *guests)] == [TICKS] * 3
        assert [one["net"]["player"] for one in guests] == [2, 3]
        for guest in guests:
            assert guest["net"]["host"]["round_trip_ms"] > 140
            assert guest["net"]["host"]["loss_percent"] > 2
        assert host["net"]["dropped"]["replayed"] > 0
        assert orrery_json("replay", matches[0].copies[0], tmp_path / mode)["hash"] == host["hash"]

    assert len({one["hash"] for one in results["rollback"]}) == 1
    assert all(one["net"]["rollback"]["rollbacks"] > 100 for one in results["rollback"])

    server, *clients = results["server"]
    expected = places(matches[1].copies[0])
    assert {"Player 1", "Player 2", "Player 3", "Crate 1"} < set(expected)
    for client, copy in zip(clients, (1, 3), strict=True):
        assert client["net"]["converged"]
        assert (
            server["net"]["view_hashes"][f"player {client['net']['player']}"]
            == client["net"]["view_hash"]
        )
        seen = places(matches[1].copies[copy])
        assert set(seen) == set(expected)
        assert all(math.dist(seen[name], expected[name]) < 0.002 for name in expected)
