"""The widgets sample in a real window, with a real mouse and keyboard."""

import json

from tests.support.display import Display, Game
from tests.support.programs import Batch, orrery_json
from tests.support.projects import write_scene

SIZE = "320x180"
PLAYER = ".orrery/local/player.json"

WATCHER = """\
local Watcher = { state = {} }
function Watcher:on_create()
  log.info("runs " .. (storage.get("runs") or 0))
  storage.set("runs", (storage.get("runs") or 0) + 1)
end
function Watcher:fixed_update()
  if input.pressed("jump") then log.info("jumped, keyboard " .. tostring(ui.wants_keyboard())) end
end
function Watcher:on_events(events)
  for _, event in ipairs(events) do
    if event.type ~= "UiEvent" then return end
    log.info(event.action .. " " .. event.name)
    if event.action == "click" and event.name == "Small" then
      settings.set("resolution", vec2(200, 100))
      settings.set("vsync", false)
      audio.set_volume("music", 0.25)
    elseif event.action == "click" then
      world.quit()
    end
  end
end
return Watcher
"""


def test_a_player_types_copies_and_clicks_and_the_replay_needs_no_screen(gallery, tmp_path):
    with Batch(gallery) as batch:
        rows = batch("ui.tree", size=SIZE)["widgets"]
    boxes = {row["name"]: row["box"] for row in rows}
    recording = tmp_path / "run.replay"
    flags = ("--size", SIZE, "--quality", "compatibility", "--record", recording)
    with Display(tmp_path, SIZE) as display, Game(display, gallery, *flags) as game:

        def click(name):
            x, y, width, height = boxes[name]
            display.xdotool("mousemove", x + width // 2, y + height // 2, "click", 1)

        game.wait_for("ready")
        display.focus("Widgets")
        click("Name the lamp")
        game.wait_for("focus Name")
        display.xdotool("key", "ctrl+a", "A", "d", "a", "ctrl+a", "ctrl+c", "End", "minus")
        game.wait_for("Ada-")
        display.xdotool("key", "ctrl+v", "Return")
        game.wait_for("submit Name Ada-Ada")
        click("Reset…")
        game.wait_for("focus Keep")
        display.xdotool("key", "Escape")
        game.wait_for("cancel Confirm")
        result = game.stop()
    assert orrery_json("replay", gallery, recording)["hash"] == result["hash"]


def write_menu(project):
    (project / "scripts/watcher.lua").write_text(WATCHER)
    root = {"UiFlex": {}, "Script": {"source": "scripts/watcher.lua"}}
    buttons = [
        {"name": name, "parent": "Menu", "components": {"UiButton": {"text": name}}}
        for name in ("Small", "Quit")
    ]
    eye = {"name": "Eye", "components": {"Camera": {}}}
    write_scene(project, [eye, {"name": "Menu", "components": root}, *buttons])


def test_settings_and_storage_outlast_the_run_and_keys_go_one_way(project, tmp_path):
    write_menu(project)
    flags = ("--size", SIZE, "--quality", "compatibility")
    with Display(tmp_path, SIZE) as display:
        with Game(display, project, *flags) as game:
            game.wait_for("runs 0")
            display.focus("game")
            display.xdotool("key", "space")
            game.wait_for("jumped, keyboard false")
            display.xdotool("key", "Tab", "space")
            game.wait_for("click Small")
            display.xdotool("key", "Down", "space")
            assert game.process.wait(60) == 0, "".join(game.log)
        assert sum("jumped" in line for line in game.log) == 1
        kept = json.loads((project / PLAYER).read_text())
        assert kept["settings"]["resolution"] == [200, 100]
        assert not kept["settings"]["vsync"]
        assert (kept["volumes"], kept["storage"]) == ({"music": 0.25}, {"runs": 1})

        with Game(display, project, *flags, "--record", tmp_path / "run.replay") as game:
            game.wait_for("runs 1")
            geometry = display.xdotool("search", "--sync", "--name", "game", "getwindowgeometry")
            result = game.stop()
    assert "200x100" in geometry
    (project / PLAYER).unlink()
    assert orrery_json("replay", project, tmp_path / "run.replay")["hash"] == result["hash"]


def test_a_damaged_player_file_is_reported_and_left_alone(project, tmp_path):
    write_menu(project)
    (project / PLAYER).parent.mkdir(parents=True, exist_ok=True)
    (project / PLAYER).write_text('{"kind": "player", "version": 1, "storage": {"runs": 4')
    damaged = (project / PLAYER).read_text()
    with Display(tmp_path, SIZE) as display, Game(display, project, "--size", SIZE) as game:
        game.wait_for("player.json")
        game.wait_for("runs 0")
        game.stop()
    assert (project / PLAYER).read_text() == damaged
