"""Play with a host in the viewport, and guests in windows of their own."""

import json
import os
import signal

import pytest

from tests.support.editor import Started, is_running, write_preferences
from tests.support.programs import orrery_json
from tests.support.projects import edit_json
from tests.support.served import wait_until

GREETER = """\
local Greeter = {}
function Greeter:update(dt)
  if net.player() > 0 then print("I am " .. net.player()) end
end
return Greeter
"""


def give_seats(project, count):
    edit_json(project / "config/input.json", players=count)


def refusal(editor, method, /, **params):
    return editor.client.request(f"/v1/{method}", params)[1]["error"]["code"]


def as_player(editor, player, method, /, **params):
    return editor("editor.game", method=method, params=params, player=player)


def guests_playing(editor, count):
    def playing():
        guests = editor.game_is("playing")["guests"]
        return [guest["state"] for guest in guests] == ["playing"] * count and guests

    return wait_until(playing)


def stand_aside(editor, player):
    """With no window manager, a guest's window covers the editor's."""
    search = ("search", "--sync", "--onlyvisible", "--name", f" - Player {player}$")
    window = editor.display.xdotool(*search).split()[0]
    editor.display.xdotool("windowsize", window, 240, 135, "windowmove", window, 8, 140 * player)


@pytest.mark.parametrize("mode", ["rollback", "server"])
def test_two_players_share_the_unsaved_scene_over_a_bad_link(editor, mode):
    give_seats(editor.project, 2)
    editor("entity.spawn", name="Unsaved")
    editor("entity.set", entity="Crate", components={"Transform": {"position": [0, 0.5, 0]}})
    editor("editor.players", players=2, mode=mode, link={"delay": 150, "loss": 5})
    editor.do("play.figures")
    editor.do("play.start")
    [guest] = guests_playing(editor, 1)
    stand_aside(editor, 2)
    status = as_player(editor, 2, "net.status")
    assert (status["role"], status["mode"], status["player"]) == ("guest", mode, 2)
    assert as_player(editor, 2, "entity.get", entity="Unsaved")["name"] == "Unsaved"

    def link():
        return editor.game("net.status")["peers"][0]

    wait_until(lambda: link()["round_trip_ms"] > 140 and link()["loss_percent"] > 0)
    editor("editor.players", link={"delay": 600})
    wait_until(lambda: link()["round_trip_ms"] > 500)
    editor("editor.players", link={})

    editor("editor.select", entities=["Crate"])
    editor.enter("Rigid Body mass", "3")
    wait_until(
        lambda: (
            as_player(editor, 2, "entity.get", entity="Crate")["components"]["RigidBody"]["mass"]
            == 3
        )
    )
    enabled = {each["action"] for each in editor("editor.do")["actions"] if each["enabled"]}
    assert {"play.stop", "play.pause", "play.step", "play.back"} & enabled == {"play.stop"}
    assert "no pausing" in editor.text("Tick")
    assert not editor.find("Timeline")["enabled"]
    assert refusal(editor, "editor.game", method="sim.pause") == "networked"

    editor.click("Save as Replay")
    editor.type_in("Path in the project", "run")
    wait_until((editor.project / "replays/run.replay").exists)
    host = editor.state()["game"]["process"]
    editor.do("play.stop")
    wait_until(lambda: not is_running(host) and not is_running(guest["process"]))
    assert editor.state()["notices"] == []
    assert orrery_json("replay", editor.project, editor.project / "replays/run.replay")["tick"] > 0


def test_a_host_does_not_wait_for_a_guest_that_has_ended(editor):
    give_seats(editor.project, 2)
    editor("editor.players", players=2, link={"loss": 100})
    editor.do("panel.console")
    editor.do("play.start")
    wait_until(lambda: editor.text("Tick") == "Waiting for players: 1 of 2")
    guest = wait_until(lambda: editor.state()["game"]["guests"][0]["process"])
    os.kill(guest, signal.SIGKILL)
    host = editor.game_is("ended")["process"]
    wait_until(lambda: "before all had joined" in editor.text("Messages"))
    wait_until(lambda: not is_running(host))


def test_guests_speak_by_name_and_one_that_is_killed_harms_nobody(display, project, config):
    give_seats(project, 3)
    (project / "scripts/counter.lua").write_text(GREETER)
    write_preferences(config, several_players={"players": 3})
    with Started(display, project, config) as editor:
        editor("entity.set", entity="Crate", components={"Script": {"state": {}}})
        editor.do("panel.console")
        editor.do("play.start")
        second, third = guests_playing(editor, 2)
        for player in (2, 3):
            stand_aside(editor, player)
            assert f"player {player} · script" in editor.text("Messages", f"I am {player}")

        os.kill(third["process"], signal.SIGKILL)
        wait_until(lambda: "player 3: " in editor.text("Messages"))
        assert editor.state()["game"]["guests"][1]["error"]["code"] == "game_crashed"
        assert refusal(editor, "editor.game", method="net.status", player=3) == "unknown_player"
        wait_until(lambda: editor.game("net.players")["players"] == [1, 2])

        os.kill(editor.game_is("playing")["process"], signal.SIGKILL)
        assert editor.game_is("ended")["error"]["code"] == "game_crashed"
        wait_until(lambda: not is_running(second["process"]))


def test_the_form_is_kept_and_more_players_than_seats_are_refused(editor, config):
    editor.do("panel.console")
    editor.click("Where to play")
    editor.keys("Up", "Return")
    editor.dialog("Several Players")
    for field, text in [("players", "2"), ("link delay", "80")]:
        editor.click(f"Several players {field}")
        editor.focused(f"Several players {field}")
        editor.keys("ctrl+a", *text, "Tab")
    editor.click("OK")
    editor.dialog(None)
    kept = json.loads((config / "orrery/editor.json").read_text())["several_players"]
    assert (kept["players"], kept["link"]["delay"]) == (2, 80)
    assert refusal(editor, "editor.players", mode="peer") == "unknown_value"
    assert editor("editor.players") == kept

    editor.do("play.start")
    wait_until(lambda: "2 players, in a game for 1" in editor.text("Messages"))
    assert editor.state()["game"] is None
