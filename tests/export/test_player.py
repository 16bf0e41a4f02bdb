"""What an exported game keeps for its player, and what it leaves alone."""

import json
import os
from pathlib import Path

from tests.support.display import Display
from tests.support.exports import client_of, digests, game, play, quick_export, running, write_json
from tests.support.programs import orrery_json
from tests.support.projects import ENTITIES, edit_json, write_scene

VISITS = """\
local Visits = { state = {} }
function Visits:on_create()
  local visits = (storage.get("visits") or 0) + 1
  storage.set("visits", visits)
  settings.set("vsync", false)
  log.info("visit " .. visits .. " of VERSION")
end
return Visits
"""


def test_progress_is_in_the_users_folder_and_outlasts_an_update(project, out, tmp_path):
    home = tmp_path / "home"
    with Display(tmp_path, "320x200") as display:
        for visit, version in enumerate(["first", "second"], 1):
            (project / "scripts/counter.lua").write_text(VISITS.replace("VERSION", version))
            edit_json(project / "project.engine", name=f"Crates: {version}")
            quick_export(project, out)
            shipped = digests(out)
            run = game(out, "--ticks", 3, "--size", "160x100", HOME=home, DISPLAY=display.name)
            assert f"visit {visit} of {version}" in run["log"]
            assert digests(out) == shipped
    (folder,) = (home / ".local/share").iterdir()
    assert folder.name.startswith("Crates_ first-")
    player = json.loads((folder / "player.json").read_text())
    assert (player["storage"], player["settings"]["vsync"]) == ({"visits": 2}, False)
    assert "visit 2" in "".join(path.read_text() for path in (folder / "logs").glob("*.*"))

    play(out, 1, HOME=home, XDG_DATA_HOME=tmp_path / "data")
    assert list((tmp_path / "data").glob("*/logs"))


UPDATED = """\
local Counter = { state = { count = 0, bonus = 100 } }
function Counter:fixed_update(dt)
  self.state.count = self.state.count + 1
  log.info("total " .. self.state.count + self.state.bonus)
end
return Counter
"""

MIGRATED = """\
local Counter = { version = 2, state = { tens = 0 } }
function Counter:migrate(version, old) self.state.tens = old.count // 10 end
function Counter:fixed_update(dt) log.info("tens " .. self.state.tens) end
return Counter
"""


def test_a_saved_world_loads_after_scripts_and_scenes_have_changed(project, out, tmp_path):
    (project / "assets/rock.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    (project / "scripts/old.lua").write_text("return { on_destroy = function() end }")
    rock = {"Model": {"source": "assets/rock.obj"}, "Script": {"source": "scripts/old.lua"}}
    write_scene(project, [*ENTITIES, {"name": "Rock", "components": rock}])
    quick_export(project, out)
    save = tmp_path / "level.save"
    play(out, 30, "--save", save)
    assert play(out, 30, "--load", save)["hash"] == play(out, 60)["hash"]

    write_scene(project, [*ENTITIES[1:], {"name": "New"}])
    (project / "scripts/counter.lua").write_text(UPDATED)
    quick_export(project, out)
    run = play(out, 2, "--load", save, "--sync-test")
    assert run["tick"] == 32
    assert "total 139" in run["log"]
    assert "assets/rock.obj" in run["log"]
    assert "scripts/old.lua" in run["log"]

    (project / "scripts/counter.lua").write_text(MIGRATED)
    quick_export(project, out)
    assert "tens 3" in play(out, 1, "--load", save)["log"]


def test_a_players_recording_replays_in_the_project(project, out, tmp_path):
    quick_export(project, out)
    played = play(out, 90, "--record", tmp_path / "bug.replay")
    replayed = orrery_json("replay", project, tmp_path / "bug.replay")
    assert (replayed["hash"], replayed["changed_files"]) == (played["hash"], [])


def sockets_of(process):
    links = [os.readlink(path) for path in Path(f"/proc/{process.pid}/fd").iterdir()]
    tables = "".join(Path(f"/proc/net/{it}").read_text() for it in ("tcp", "udp"))
    inodes = {line.split()[9] for line in tables.splitlines()}
    return [link for link in links if link.removeprefix("socket:[").rstrip("]") in inodes]


def test_it_listens_only_when_asked_and_its_content_cannot_be_changed(project, out):
    (project / "scripts/counter.lua").write_text(VISITS)
    quick_export(project, out, "--target", "server")
    with running(out) as server:
        assert any("visit 1" in line for line in server.stderr)
        assert not sockets_of(server)
    with running(out, "--serve") as server:
        client = client_of(server)
        assert sockets_of(server)
        client("world.save", path="saves/one.save")
        assert (server.player / "saves/one.save").exists()
        assert client.refusal("scene.save")[1] == "read_only"
        client("sim.stop")

    write_json(project / "config/export.json", "export", profiles={"quick": {"control": False}})
    assert quick_export(project, out)["capabilities"]["control_port"] == "never"
    assert "no control port" in play(out, 1, "--serve", status=1)["message"]


def test_a_damaged_game_says_which_file(project, out):
    quick_export(project, out)
    content = out / "content.pack"
    data = content.read_bytes()
    content.write_bytes(data.replace(b"fixed_update", b"fixed_updat3"))
    error = play(out, 1, status=1)
    assert (error["code"], error["file"]) == ("corrupt_file", str(content))
    assert "scripts/counter.lua" in error["message"]
    content.unlink()
    assert "content.pack" in play(out, 1, status=1)["message"]
