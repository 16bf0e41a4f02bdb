"""The MOBA with a server: real processes, on this machine's loopback."""

import json
import re

import pytest

from tests.samples.test_moba import RATE, ask, place
from tests.support.display import Display, Game
from tests.support.programs import Batch, copy_sample, orrery, orrery_json
from tests.support.served import PATIENCE, Client, wait_until

RED = "Red mage"


def trusted_copy(tmp_path_factory):
    folder = copy_sample("moba", tmp_path_factory.mktemp("moba"))
    orrery("trust", folder)
    return folder


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return trusted_copy(tmp_path_factory)


@pytest.fixture(scope="module")
def away(tmp_path_factory):
    """A project has one served session, so the client has a copy of its own."""
    return trusted_copy(tmp_path_factory)


@pytest.fixture
def display(tmp_path):
    with Display(tmp_path, "640x360") as started:
        yield started


def host(display, project, *flags):
    return Game(display, project, "--host", "--bind", "127.0.0.1:0", "--headless", *flags)


def address_of(server):
    server.wait_for("hosting")
    return re.search(r'hosting address="([\d.:]+)"', "".join(server.log))[1]


def seated(guest, project):
    """A client for the guest's own process, once that has its HUD."""
    guest.wait_for("joined")
    call = Client.of(project)
    wait_until(lambda: has(call, "HUD"))
    return call


def has(call, name):
    return call.request("/v1/entity.get", {"entity": name})[1]["ok"]


def test_ten_players_alternate_between_the_teams_and_give_their_heroes_back(home):
    with Batch(home) as call:

        def heroes(condition):
            call("sim.step", ticks=2)
            return ask(call, f"count(filter(all('Hero'), {condition}))")

        for player in range(1, 11):
            call("net.join", player=player)
        assert heroes("not it.Behavior.enabled and player_of(it) == it.HeroControl.player") == 10
        assert heroes("team(it) == if(player_of(it) % 2 == 1, 'blue', 'red')") == 10
        assert heroes("it.HeroControl.camera.TopDownCamera.target == it") == 10
        for player in range(1, 11):
            call("net.leave", player=player)
        assert heroes("it.Behavior.enabled and not it.HeroControl and player_of(it) == 0") == 10
        assert ask(call, "count(all('UiWidget'))") == 0


def test_a_client_of_a_dedicated_server_has_only_what_its_team_sees(display, home, away):
    with host(display, home, "--spectate", "--serve") as server:
        flags = ("--join", address_of(server), "--seat", 2, "--headless", "--serve")
        admin = Client.of(home)
        assert admin("net.players")["players"] == []
        with Game(display, away, *flags) as guest:
            red = seated(guest, away)
            assert not ask(admin, "self.Behavior.enabled", RED)
            assert ask(admin, "self.Behavior.enabled", "Player")
            assert ask(red, "all('HeroView')[0].HeroView.hero.name", RED) == RED

            place(admin, RED, 20, 20)
            place(admin, "Blue rogue", -45, 45)
            wait_until(lambda: ask(red, "self.position.z", RED) == 20)
            assert has(red, "Blue core")
            assert not has(red, "Blue rogue")
            place(admin, "Blue rogue", 14, 14)
            wait_until(lambda: has(red, "Blue rogue"))
            admin("moba.order", entity="Blue rogue", order="move", point=[26, 0, 26])
            wait_until(lambda: ask(red, "self.position.x > 15", "Blue rogue"))
            intent = (
                "self.HeroOrder.order == 'move' or self.NavAgent.order == 'go' or self.Behavior"
            )
            assert not ask(red, intent, "Blue rogue")
            assert red.refusal("moba.order", entity="Red knight", order="stop")[1] == "not_owner"
            red("moba.order", entity=RED, order="attack", target="Blue rogue")
            wait_until(lambda: ask(admin, "self.HeroOrder.target.name", RED) == "Blue rogue")
            place(admin, "Blue rogue", -45, 45)
            wait_until(lambda: not has(red, "Blue rogue"))
            guest.stop()
        wait_until(lambda: ask(admin, "self.Behavior.enabled and not self.HeroControl", RED))
        server.stop()


def test_a_client_shops_casts_and_walks_with_real_keys_over_a_bad_link(display, home, away):
    with host(display, home, "--players", 2, "--serve") as server:
        flags = ("--join", address_of(server), "--link", "delay=150,loss=10", "--serve")
        admin = Client.of(home)
        seen = ("--size", "640x360", "--quality", "compatibility")
        with Game(display, away, *flags, *seen) as guest:
            red = seated(guest, away)
            display.focus("Three Lanes")

            def until(formula):
                for call in (admin, red):
                    wait_until(lambda call=call: ask(call, formula, RED))

            display.xdotool("mousemove", 320, 150, "key", "ctrl+q", "p")
            until("self.Abilities.slots[0].level == 1 and self.HeroControl.shop.UiWidget.visible")
            assert not ask(admin, "self.HeroControl.shop.UiWidget.visible", "Player")
            wait_until(lambda: red.request("/v1/ui.click", {"widget": "Buy Potion"})[1]["ok"])
            until("items(self, 'potion') == 1")
            display.xdotool("key", "p", "1")
            until("has_effect(self, 'mending') and not self.HeroControl.shop.UiWidget.visible")
            assert ask(admin, "self.Abilities.points == 1 and not has_effect(self, 'mending')")

            display.xdotool("mousemove", 90, 170, "click", 3)
            until("self.position.x < 35 and self.HeroOrder.order == 'stop'")
            display.xdotool("key", "q")
            until("self.Abilities.slots[0].cooldown > 0")
            prediction = guest.stop()["net"]["prediction"]
            assert prediction["entities"] > 0
            assert prediction["ahead"] > 0
            assert "could not be predicted" not in "".join(guest.log)
        server.stop()


def test_clients_of_both_teams_end_a_fight_with_what_the_server_meant(display, home, tmp_path):
    fight, replay, start = tmp_path / "fight.save", tmp_path / "match.replay", 25 * RATE
    orrery("run", home, "--headless", "--ticks", start, "--save", fight)
    flags = ("--load", fight, "--players", 3, "--ticks", start + 4 * RATE, "--record", replay)
    with host(display, home, *flags) as server:
        join = ("--join", address_of(server), "--headless")
        with (
            Game(display, home, *join, "--seat", 2, "--link", "delay=150,loss=10") as red,
            Game(display, home, *join, "--seat", 3) as blue,
        ):
            games = (server, red, blue)
            assert [game.process.wait(PATIENCE) for game in games] == [0, 0, 0]
            ended, *clients = (json.load(game.process.stdout) for game in games)
    assert [client["net"]["converged"] for client in clients] == [True, True]
    assert clients[0]["net"]["host"]["loss_percent"] > 0
    assert orrery_json("replay", home, replay)["hash"] == ended["hash"]
