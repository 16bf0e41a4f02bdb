"""The MOBA: whole matches of bots, a player in a real window, and an agent in the fog."""

import json

import pytest
from PIL import Image

from tests.control.test_agents import sign_in
from tests.sdk.test_exporting import play
from tests.support.display import Display, Game
from tests.support.programs import ROOT, Batch, copy_sample, orrery, orrery_json
from tests.support.served import Client, Served, wait_until

RATE = 30
OVER = {"entity": "Match", "field": "MatchState.over", "equals": True}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = copy_sample("moba", tmp_path_factory.mktemp("moba"))
    orrery("trust", folder)
    assert orrery_json("check", folder)["warnings"] == 0
    return folder


def ask(call, formula, entity="Player"):
    return call("formula.eval", formula=formula, entity=entity)["value"]


def place(call, entity, x, z):
    components = {"Transform": {"position": [x, 0, z]}, "Behavior": {"enabled": False}}
    call("entity.set", entity=entity, components=components)


def test_the_sample_has_the_kits_bindings():
    bindings = [ROOT / "kits/moba/input.json", ROOT / "samples/moba/config/input.json"]
    assert json.loads(bindings[0].read_text()) == json.loads(bindings[1].read_text())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_ten_bots_finish_a_match(project, seed):
    with Batch(project, "--seed", seed) as call:
        call("entity.set", entity="Player", components={"Behavior": {"enabled": True}})
        call("sim.step", ticks=12 * 60 * RATE, until=OVER)
        winner = ask(call, "self.MatchState.winner", "Match")
        assert {team: ask(call, "living(self)", f"{team} core") for team in ("Blue", "Red")} == {
            "Blue": winner == "blue",
            "Red": winner == "red",
        }
        assert winner in ("blue", "red")
        assert ask(call, "score('blue') > 0 and score('red') > 0")
        played = "level_of(it) >= 3 and it.Hero.last_hits > 0 and it.BuildPlan.bought > 0"
        assert ask(call, f"count(filter(all('Hero'), {played}))") == 10


def test_a_match_goes_on_alike_from_a_fork_a_saved_game_and_a_rewind(project):
    with Batch(project) as call:
        call("sim.step", ticks=20 * RATE)
        call("world.fork", name="other")
        call("world.save", path="temp/fight.save")
        hashes = []
        for world, before in [
            ("main", None),
            ("other", None),
            ("main", ("sim.rewind", {"tick": 20 * RATE})),
            ("main", ("world.load", {"path": "temp/fight.save"})),
        ]:
            if before:
                call(before[0], **before[1])
            call("sim.step", ticks=8 * RATE, world=world)
            hashes.append(call("sim.hash", world=world)["hash"])
        assert hashes == hashes[:1] * 4


def test_an_agent_observes_and_attacks_only_what_its_team_sees(project):
    with Served(project) as admin:
        agent = sign_in(admin, "ada", "player")
        admin("entity.set", entity="Player", components={"Owner": {"agent": "ada"}})
        place(admin, "Player", -4, 4)
        place(admin, "Red rogue", 14, -8)
        rogue = admin("entity.get", entity="Red rogue")["entity"]
        attack = {"entity": "Player", "order": "attack", "target": rogue}

        def is_observed():
            admin("sim.step", ticks=6)
            seen = json.dumps(agent("observe", components=["Health"], limit=200, whole=True))
            assert "Red middle outer tower" in seen
            return "Red rogue" in seen

        assert not is_observed()
        assert agent.refusal("unit.inspect", entity="Red rogue")[1] == "unknown_entity"
        assert agent.refusal("moba.order", **attack)[1] == "stale_entity"
        assert agent.refusal("moba.order", entity="Blue knight", order="stop")[1] == "not_owner"

        place(admin, "Red rogue", -10, -2.5)  # In a bush, 9 m away.
        assert not is_observed()
        place(admin, "Red rogue", 2, -2)
        assert is_observed()
        agent("moba.order", **attack)
        agent("sim.step", ticks=2 * RATE)
        assert agent("unit.inspect", entity=rogue)["health"]["points"] < ask(
            admin, "self.Health.max", rogue
        )


def test_the_minimap_shows_an_enemy_only_while_it_is_seen(project):
    with Batch(project) as call:
        call("sim.step")
        [chart] = call("ui.tree", widget="Map", all=True)["widgets"]
        left, top, width, height = chart["box"]

        def shows_red():
            call("sim.step", ticks=6)
            call("view.screenshot", path="temp/map.png", ui="alone")
            with Image.open(project / "temp/map.png") as picture:
                red, green, *_ = picture.getpixel((left + width * 0.7, top + height * 0.7))
            return red > 200 > 100 > green

        place(call, "Red rogue", 20, 20)
        assert not shows_red()
        place(call, "Player", 14, 14)
        assert shows_red()


def test_a_changed_catalogue_reaches_a_running_match(project):
    path = project / "config/game.gameplay"
    text = path.read_text()
    with Batch(project) as call:
        call("sim.step", ticks=2)
        try:
            path.write_text(text.replace('"max": "attribute(self, \'max_mana\')"', '"max": 7'))
            call("sim.step")
            assert ask(call, "currency(self, 'mana')") == 7
        finally:
            path.write_text(text)


def test_a_player_clicks_and_presses_keys(project, tmp_path):
    flags = ("--quality", "compatibility", "--serve")
    with Display(tmp_path, "1280x720") as display, Game(display, project, *flags) as game:
        wait_until((project / ".orrery/local/session.json").exists)
        display.focus("Three Lanes")
        call = Client.of(project)

        def until(formula):
            wait_until(lambda: ask(call, formula))

        def click(x, y, button):
            display.xdotool("mousemove", round(x), round(y), "click", button)

        display.xdotool("mousemove", 640, 300, "key", "ctrl+q")
        until("self.Abilities.slots[0].level == 1")
        assert ask(call, "self.Abilities.slots[0].cooldown") == 0

        display.xdotool("key", "p")
        until("entity('Shop').UiWidget.visible")
        widgets = call("ui.tree", whole=True)["widgets"]
        left, top, width, height = next(w["box"] for w in widgets if w["name"] == "Buy Potion")
        # The window may not have drawn the shop yet.
        wait_until(
            lambda: (
                click(left + width / 2, top + height / 2, 1) or ask(call, "items(self, 'potion')")
            )
        )
        display.xdotool("key", "p", "1")
        until("has_effect(self, 'mending') and not entity('Shop').UiWidget.visible")

        start = ask(call, "self.position")
        click(1100, 330, 3)
        until(f"self.position.x > {start[0] + 9} and self.HeroOrder.order == 'stop'")
        display.xdotool("key", "q")
        until("self.Abilities.slots[0].cooldown > 0")
        display.xdotool("key", "a")
        until("self.HeroOrder.order == 'attack_move'")
        display.xdotool("key", "s", "y")
        until("self.HeroOrder.order == 'stop' and not entity('Camera').TopDownCamera.target")
        display.xdotool("key", "b")
        until("distance(self, entity('Blue fountain')) < 3")
        call("sim.pause")
        call("sim.step")
        call("replay.save", path="temp/run.replay")
        played = call("sim.hash")["hash"]
        game.stop()
    assert orrery_json("replay", project, project / "temp/run.replay")["hash"] == played


def test_an_export_plays_the_same_match(project, tmp_path):
    flags = ("--headless", "--ticks", str(30 * RATE))
    report = orrery_json("export", project, "--out", tmp_path / "out", "--profile", "quick")
    assert {"prefabs/fireball.prefab", "prefabs/brute.prefab", "effects/blast.particles"} <= {
        row["path"] for row in report["content"]
    }
    assert play(tmp_path / "out", *flags)["hash"] == orrery_json("run", project, *flags)["hash"]
