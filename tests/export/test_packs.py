"""Content packs, from a modder's folder to a player's game."""

import json
import os
import shutil

import pytest
from PIL import Image

from tests.support.exports import client_of, game, play, quick_export, running, write_json
from tests.support.programs import ORRERY, copy_sample, orrery_json
from tests.support.projects import ENTITIES, edit_json

PROFILE = {"add": ["mods"], "replace": ["scripts/*.lua", "assets"], "scripts": True}


@pytest.fixture
def shipped(project, out):
    write_json(project / "config/packs.json", "packs", **PROFILE, max_megabytes=1)
    quick_export(project, out)
    return out


def greeting(words):
    return f'return {{ on_create = function() log.info("{words}") end }}'


def pack(folder, shipped, files, status=0):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    flags = ["--game", shipped, "--out", folder.with_suffix(".pack")]
    reply = orrery_json("pack", folder, *flags, status=status)
    return reply["error"] if status else reply


def test_packs_are_mounted_in_the_order_that_is_declared(shipped, tmp_path):
    player = shipped.parent / "player/packs"
    for name in ("red", "blue"):
        report = pack(tmp_path / name, shipped, {"scripts/counter.lua": greeting(f"from {name}")})
        assert report["content"][0]["does"] == "replace"
        assert os.stat(report["path"]).st_mode & 0o222 == 0
        player.mkdir(parents=True, exist_ok=True)
        shutil.copy(report["path"], player)
    assert pack(tmp_path / "blue", shipped, {})["sha256"] == report["sha256"]
    log = play(shipped, 1)["log"]
    assert "unlisted_pack" in log
    assert "[script]" not in log

    for order in (["red.pack", "blue.pack"], ["blue.pack", "red.pack"]):
        write_json(player / "order.json", "pack_order", packs=order)
        assert f"from {order[1][:-5]}" in play(shipped, 1)["log"]
    assert "from blue" in play(shipped, 1, "--pack", tmp_path / "blue.pack")["log"]
    both = ["--no-packs", "--pack", tmp_path / "red.pack", "--pack", tmp_path / "blue.pack"]
    assert play(shipped, 1, *both)["log"].count("] mounted") == 2
    assert "from red" not in play(shipped, 1, "--no-packs")["log"]

    write_json(player / "order.json", "pack_order", packs=["blu.pack"])
    assert "Did you mean 'blue.pack'?" in play(shipped, 1, status=1)["hint"]


def test_a_pack_adds_a_scene_with_assets_of_its_own_and_the_games(shipped, tmp_path):
    (tmp_path / "green/mods").mkdir(parents=True)
    Image.new("RGB", (8, 8), (0, 255, 0)).save(tmp_path / "green/mods/green.png")
    wall = {"Transform": {"position": [0, 0.5, 2]}, "Sprite": {"source": "mods/green.png"}}
    wall["Sprite"]["size"] = [9, 9]
    rock = {"Model": {"source": "mods/rock.obj"}}
    entities = [*ENTITIES, {"components": wall}, {"components": rock}]
    files = {
        "mods/level.scene": json.dumps({"kind": "scene", "version": 1, "entities": entities}),
        "mods/rock.obj": "mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "mods/rock.mtl": "newmtl grey\n",
    }
    report = pack(tmp_path / "green", shipped, files)
    assert [entry["path"][5:] for entry in report["content"]] == [
        "green.png",
        "level.scene",
        "rock.obj",
    ]
    assert not list((tmp_path / "green").rglob("*.meta"))
    flags = ["--pack", report["path"], "--scene", "mods/level.scene", "--size", "64x36"]
    game(shipped, *flags, "--screenshot", tmp_path / "level.png")
    red, green, _ = Image.open(tmp_path / "level.png").convert("RGB").getpixel((32, 18))
    assert green > red + 60


def test_what_the_profile_forbids_is_refused_by_name(shipped, tmp_path):
    scene = '{"kind": "scene", "version": 1, "entities": [{"components": %s}]}'
    refused = {
        "scenes/main.scene": (scene % "{}", "not_in_profile"),
        "extra/level.scene": (scene % "{}", "not_in_profile"),
        "config/packs.json": ("{}", "not_in_profile"),
        "mods/cheat.py": ("import os", "native_code"),
        "mods/libcheat.so.1": ("", "native_code"),
        "mods/innocent.txt": ((ORRERY.parent / "orrery-gpu-probe").read_bytes(), "native_code"),
        "mods/blob.dat": (b"\xff\x00\xfe", "unsupported_format"),
        "mods/long.txt": ("x" * (2 << 20), "too_large"),
        "mods/broken.lua": ("return return", "script_error"),
        "mods/typo.scene": (scene % '{"Transform": {"positon": [0, 0, 0]}}', "unknown_field"),
        "mods/lost.scene": (scene % '{"Sprite": {"source": "mods/gone.png"}}', "missing_file"),
    }
    for number, (path, (content, code)) in enumerate(refused.items()):
        error = pack(tmp_path / f"mod{number}", shipped, {path: content}, status=1)
        assert (error["code"], path in json.dumps(error)) == (code, True), error

    typo = pack(tmp_path / "typo", shipped, {"scripts/countr.lua": "return {}"}, status=1)
    assert "Did you mean 'scripts/counter.lua'?" in typo["hint"]
    (tmp_path / "bomb/mods").mkdir(parents=True)
    Image.new("RGB", (2048, 2048)).save(tmp_path / "bomb/mods/black.png")
    assert pack(tmp_path / "bomb", shipped, {}, status=1)["code"] == "too_large"
    (tmp_path / "link/mods").mkdir(parents=True)
    (tmp_path / "link/mods/notes.txt").symlink_to(shipped / "NOTICES.txt")
    assert pack(tmp_path / "link", shipped, {}, status=1)["code"] == "outside_pack"
    assert not list(tmp_path.glob("*.pack")) + list(tmp_path.glob(".*"))

    (tmp_path / "thesis.pack").write_text("years of work")
    error = pack(tmp_path / "thesis", shipped, {"mods/a.txt": "a"}, status=1)
    assert error["code"] == "wrong_kind"


def test_a_game_refuses_a_pack_that_is_damaged_or_not_for_it(project, shipped, tmp_path):
    good = tmp_path / "good.pack"
    pack(tmp_path / "good", shipped, {"mods/a.lua": greeting("hello"), "mods/b.txt": "the end"})

    def refusal(path):
        error = play(shipped, 1, "--pack", path, status=1)
        assert error["file"] == str(path)
        return error["code"]

    bad = tmp_path / "bad.pack"
    bad.write_bytes(good.read_bytes().replace(b"the end", b"the END"))
    assert refusal(bad) == "corrupt_file"
    bad.write_bytes(good.read_bytes()[:-3])
    assert refusal(bad) == "truncated_file"
    assert refusal(shipped / "content.pack") == "wrong_kind"

    changes = [
        ({"revision": 2}, None),
        ({"revision": 3, "oldest": 2}, "incompatible_pack"),
        ({"scripts": False}, "not_in_profile"),
    ]
    for change, code in changes:
        write_json(project / "config/packs.json", "packs", **{**PROFILE, **change})
        quick_export(project, shipped)
        assert refusal(good) == code if code else play(shipped, 1, "--pack", good)["tick"] == 1
    edit_json(project / "project.engine", id="another")
    quick_export(project, shipped)
    assert refusal(good) == "incompatible_pack"
    (project / "config/packs.json").unlink()
    quick_export(project, shipped)
    assert refusal(good) == "no_pack_profile"


def test_the_platformers_own_pack_adds_a_language(tmp_path):
    project = copy_sample("platformer", tmp_path)
    assert quick_export(project, tmp_path / "out")["capabilities"]["content_packs"]
    assert json.loads((tmp_path / "out/packs/profile.json").read_text())["revision"] == 1
    report = pack(project / "mods/deutsch", tmp_path / "out", {})
    assert {entry["path"]: entry["does"] for entry in report["content"]} == {
        "config/translations.json": "replace",
        "locale/de.json": "add",
    }
    with running(tmp_path / "out", "--headless", "--serve", "--pack", report["path"]) as process:
        languages = client_of(process)("settings.get")["languages"]
    assert [language["name"] for language in languages] == ["English", "Français", "Deutsch"]
