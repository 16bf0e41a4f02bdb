"""A bot plays the courtyard with a player's controls, and only looks at the rest."""

import math

import pytest

from tests.support.programs import Batch, copy_sample, orrery_json

PLANETS = ("Venus", "Earth", "Mars", "Saturn", "Neptune")
NORTH, EAST, WEST = (0, -1), (1, 0), (-1, 0)


class Bot:
    """Places are (x, z). The camera looks north, along -Z, unless a test turns it."""

    def __init__(self, batch):
        self.batch = batch

    def get(self, entity, component):
        return self.batch("entity.get", entity=entity)["components"][component]

    def position(self, entity="Player"):
        return self.get(entity, "Transform")["position"]

    def place(self, entity="Player"):
        return self.position(entity)[::2]

    def text(self, entity):
        """What a label shows; nothing if it is hidden."""
        shown = self.batch("ui.tree", widget=entity)["widgets"]
        return shown[0]["name"] if shown else ""

    def collected(self):
        return {name for name in PLANETS if self.get(name, "Script")["state"]["collected"]}

    def hold(self, action, value, ticks):
        self.batch("input.set", action=action, value=value)
        self.batch("sim.step", ticks=ticks)

    def press(self, action):
        self.hold(action, 1, 1)
        self.hold(action, 0, 1)

    def move(self, x, z, ticks=3):
        scale = max(math.hypot(x, z), 1)
        self.hold("move", [x / scale, -z / scale], ticks)

    def wait(self, ticks):
        self.move(0, 0, ticks)

    def head_for(self, goal, steps=200):
        for _ in range(steps):
            x, z = self.place()
            if math.dist((x, z), goal) < 0.1:
                return True
            self.move(1.5 * (goal[0] - x), 1.5 * (goal[1] - z))
        return False

    def walk(self, *goals):
        for goal in goals:
            assert self.head_for(goal), f"stuck at {self.position()} on the way to {goal}"

    def leap(self, goal):
        self.press("jump")
        self.head_for(goal, steps=20)
        self.wait(20)

    def push(self, crate, direction, goal):
        """Gets behind a crate, and pushes it until it is level with the goal."""
        dx, dz = direction
        x, z = self.place(crate)
        self.walk((x - 1.3 * dx, z - 1.3 * dz))
        for _ in range(400):
            (x, z), (own_x, own_z) = self.place(crate), self.place()
            if (goal[0] - x) * dx + (goal[1] - z) * dz < 0.1:
                return self.wait(20)
            self.move(0.4 * dx + 2 * (x - own_x) * abs(dz), 0.4 * dz + 2 * (z - own_z) * abs(dx))
        pytest.fail(f"{crate} is stuck at {self.position(crate)}")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_sample("courtyard", tmp_path_factory.mktemp("courtyard"))


@pytest.fixture
def bot(project):
    with Batch(project) as batch:
        batch("sim.step", ticks=5)
        yield Bot(batch)


def fetch_from_pedestal(bot):
    pedestal = bot.place("Pedestal")
    bot.push("Pedestal crate", WEST, pedestal)
    bot.walk((-5.7, 7.6))
    bot.push("Pedestal crate", NORTH, (pedestal[0], pedestal[1] + 1.4))
    bot.leap(bot.place("Pedestal crate"))
    bot.leap(pedestal)


def fetch_from_gate(bot):
    plate = bot.place("Plate")
    bot.push("Plate crate", EAST, plate)
    bot.walk((6.2, 3.4))
    bot.push("Plate crate", NORTH, plate)
    bot.walk((11, -3), bot.place("Saturn"))


def collect_all(bot):
    bot.walk(bot.place("Venus"))
    assert bot.collected() == {"Venus"}
    assert bot.text("Count") == "Planets  1 / 5"

    bot.walk((0, 6.2))
    fetch_from_pedestal(bot)
    assert bot.collected() == {"Venus", "Mars"}

    bot.walk((-9.5, -3), (-9.5, -8), bot.place("Earth"))
    assert bot.collected() == {"Venus", "Mars", "Earth"}

    bot.walk((-9.5, -8), (-9.5, -2), (-3, -2.5), (0, -3), (0, -7))
    bot.head_for(bot.place("Neptune"))
    assert bot.collected() == {"Venus", "Mars", "Earth", "Neptune"}
    assert bot.text("Ending") == ""

    bot.walk((0, -3), (3, -2.5))
    fetch_from_gate(bot)
    assert bot.text("Count") == "Planets  5 / 5"


def test_the_game_can_be_won_and_played_again(bot):
    starts = {name: bot.place(name) for name in ("Player", "Plate crate", "Pile crate 6", *PLANETS)}
    collect_all(bot)
    seconds = bot.batch("sim.hash")["tick"] // 60
    times = [f"You took {s // 60}:{s % 60:02}." for s in range(seconds - 2, seconds + 1)]
    assert any(time in bot.text("Ending") for time in times)

    bot.wait(120)
    before = {name: bot.place(name) for name in PLANETS}
    bot.wait(60)
    for name in PLANETS:
        orbit = bot.get(name, "Script")["state"]["orbit"]
        assert math.hypot(*bot.place(name)) == pytest.approx(orbit, abs=0.01)
        assert math.dist(bot.place(name), before[name]) > 0.5

    bot.press("restart")
    bot.wait(90)
    assert (bot.text("Count"), bot.text("Ending"), bot.collected()) == ("Planets  0 / 5", "", set())
    assert bot.position("Gate")[1] == pytest.approx(0)
    for name, start in starts.items():
        assert bot.place(name) == pytest.approx(start, abs=0.05), name
    bot.walk(bot.place("Venus"))
    assert bot.text("Count") == "Planets  1 / 5"


def test_the_pedestal_is_too_high_without_a_crate(bot):
    x, z = bot.place("Pedestal")
    bot.walk((0, z))
    for run_up in (1.2, 2, 2.5, 3):
        bot.walk((x + 4.5, z))
        while bot.place()[0] > x + run_up:
            bot.move(-1, 0, 1)
        bot.press("jump")
        bot.move(-1, 0, 20)
        assert bot.position()[1] > 1
        bot.move(-1, 0, 40)
        assert bot.position()[1] < 0.1
    assert "Mars" not in bot.collected()
    assert "Too high" in bot.text("Hint")


def test_the_gate_stays_shut_without_a_crate(bot):
    bot.walk((0, 3), (3, 3), (3, -2), bot.place("Plate"))
    bot.wait(90)
    assert bot.position("Gate")[1] == 0
    bot.walk((11, -7))
    for _ in range(3):
        bot.leap(bot.place("Saturn"))
    assert bot.place()[1] > bot.place("Gate")[1]
    assert "Saturn" not in bot.collected()


def test_the_camera_stays_inside_the_walls_and_steers_the_player(bot):
    bot.walk((0, 13))
    for _ in range(12):
        bot.hold("turn", 1, 15)
        assert max(map(abs, bot.place("Camera"))) < 13.5
    bot.hold("turn", 1, 35)
    bot.hold("turn", 0, 1)
    bot.hold("move", [0, 1], 30)
    x, z = bot.place()
    assert x > 1.5, "after a turn and a quarter to the right, forward is east"
    assert z == pytest.approx(13, abs=0.3)


def test_the_scripts_hide_no_state(project):
    result = orrery_json("run", project, "--headless", "--ticks", 600, "--sync-test")
    assert (result["tick"], result["sync_test"]) == (600, "passed")
