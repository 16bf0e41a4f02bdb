"""What an export holds, and what it does when something is wrong."""

import hashlib
import json
import os
import shutil

import pytest
from PIL import Image

from tests.support.exports import (
    content_of,
    digests,
    export,
    game,
    play,
    project_hash,
    quick_export,
    write_json,
)
from tests.support.programs import Batch, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, edit_json, write_scene

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def with_model(source):
    return [*ENTITIES, {"name": "Rock", "components": {"Model": {"source": source}}}]


def settings(project, **members):
    write_json(project / "config/export.json", "export", **members)


def test_only_what_is_in_use_is_shipped_and_only_cooked(project, out):
    for name in ("rock", "spare", "listed", "gems/red", "gems/blue", "commented"):
        (project / f"assets/{name}.obj").parent.mkdir(exist_ok=True)
        (project / f"assets/{name}.obj").write_text(f"# the source of {name}\n{TRIANGLE}")
    (project / "scripts/broken_and_unused.lua").write_text("return return")
    (project / "scripts/units.lua").write_text('return { gem = "assets/gems/%s.obj" }')
    head = 'local units = require("./units.lua") -- "assets/commented.obj"\n'
    (project / "scripts/counter.lua").write_text(head + COUNTER)
    write_scene(project, with_model("assets/rock.obj"))
    settings(project, targets={"desktop": {"include": ["assets/l*.obj"]}})

    report = export(project, out)
    assert {path for path in content_of(report) if not path.startswith("config/")} == {
        "scenes/main.scene",
        "scripts/counter.lua",
        "scripts/units.lua",
        *(f"assets/{name}.obj" for name in ("rock", "listed", "gems/red", "gems/blue")),
    }
    assert report["unused"] == [
        "assets/commented.obj",
        "assets/spare.obj",
        "scripts/broken_and_unused.lua",
    ]
    assert b"the source of" not in (out / "content.pack").read_bytes()
    assert report["trial"]["hash"] == project_hash(project, 60)


def test_the_manifest_lists_every_file_and_whose_work_it_is(project, out):
    (project / "notes.txt").write_text("Have fun.")
    settings(project, targets={"desktop": {"beside": {"README.txt": "notes.txt"}}})
    report = export(project, out)
    manifest = json.loads((out / "manifest.json").read_text())
    on_disk = digests(out)
    del on_disk["manifest.json"]
    assert {file["path"]: file["sha256"] for file in manifest["files"]} == on_disk
    assert manifest["size"] == sum((out / path).stat().st_size for path in on_disk)
    assert (out / "README.txt").read_text() == "Have fun."
    licences = {row["name"]: row["licence"] for row in manifest["licences"]}
    assert licences["jolt-physics"] == "MIT"
    assert "unknown" not in licences.values()
    assert manifest["toolchains"]["lua"].startswith("5.4")
    assert manifest["capabilities"]["scripts"] == ["lua"]
    assert all(report[key] == manifest[key] for key in ("files", "content", "capabilities"))
    archive = out.with_name(out.name + ".tar.gz").read_bytes()
    assert hashlib.sha256(archive).hexdigest() == report["archive"]["sha256"]
    printed = orrery("export", project, "--out", out, "--profile", "quick").stdout
    assert "jolt-physics" in printed
    assert "still the archive of an earlier export" in printed


def test_two_copies_of_a_project_export_to_the_same_bytes(project, tmp_path):
    (project / "assets/rock.obj").write_text(TRIANGLE)
    write_scene(project, with_model("assets/rock.obj"))
    copy = shutil.copytree(project, tmp_path / "elsewhere")
    first = export(project, tmp_path / "a")
    again = export(project, tmp_path / "a")
    other = export(copy, tmp_path / "b")
    assert digests(tmp_path / "a") == digests(tmp_path / "b")
    assert first["archive"]["sha256"] == again["archive"]["sha256"] == other["archive"]["sha256"]


def test_packages_named_folders_and_ids_work_as_in_the_project(project, out, tmp_path):
    for folder in (tmp_path / "woods", project / "packages/props", project / "art"):
        folder.mkdir(parents=True)
        (folder / "thing.obj").write_text(TRIANGLE)
    write_json(tmp_path / "woods/package.engine", "package")
    write_json(project / "art/thing.obj.meta", "meta", id="feedc0de")
    edit_json(
        project / "project.engine", folders={"assets": "art"}, packages={"woods": "../../woods"}
    )
    sources = [
        "package://woods/thing.obj",
        "packages/props/thing.obj",
        "project://assets/thing.obj",
        {"id": "feedc0de", "path": "art/old name.obj"},
    ]
    models = [{"components": {"Model": {"source": source}}} for source in sources]
    write_scene(project, [*ENTITIES, *models])
    quick_export(project, out)
    wanted = project_hash(project, 20)
    shutil.rmtree(tmp_path / "woods")
    assert play(out, 20)["hash"] == wanted


def break_script(project):
    (project / "scripts/counter.lua").write_text("local Counter = {\nreturn Counter")
    return "script_error", "scripts/counter.lua"


def fail_in_a_tick(project):
    (project / "scripts/counter.lua").write_text(COUNTER.replace("math.random", "math.randum"))
    return "script_error", "scripts/counter.lua"


def lose_model(project):
    write_scene(project, with_model("assets/gone.glb"))
    return "missing_file", "assets/gone.glb"


def lose_sound(project):
    (project / "scripts/counter.lua").write_text('local s = "assets/gone.wav"\n' + COUNTER)
    return "missing_file", "assets/gone.wav"


def lose_sprite_in_another_scene(project):
    sprite = {"components": {"Sprite": {"source": "assets/gone.png"}}}
    write_json(project / "scenes/later.scene", "scene", entities=[sprite])
    return "missing_file", "assets/gone.png"


def lose_what_a_script_may_name(project):
    write_json(project / "assets/coin.wav.meta", "meta", id="c0")
    (project / "scripts/counter.lua").write_text('local s = "assets/%s.wav"\n' + COUNTER)
    return "missing_file", "assets/coin.wav"


def damage_image(project):
    (project / "assets/bad.png").write_text("not a picture")
    write_scene(project, [{"components": {"Sprite": {"source": "assets/bad.png"}}}])
    return "invalid_image", "assets/bad.png"


def exclude_what_is_needed(project):
    settings(project, targets={"desktop": {"exclude": ["scripts"]}})
    return "missing_file", "scripts/counter.lua"


def misspell_a_setting(project):
    settings(project, targets={"desktop": {"headles": True}})
    return "unknown_field", "Did you mean 'headless'?"


def hide_a_path(project):
    (project / "assets/rock.obj").write_text(TRIANGLE)
    spawn = 'world.spawn({ components = { Model = { source = ("jbo.kcor/stessa"):reverse() } } })'
    (project / "scripts/counter.lua").write_text(f"return {{ on_create = function() {spawn} end }}")
    return "script_error", "config/export.json"


def test_a_fault_is_named_and_the_last_export_stays_whole(project, out, tmp_path):
    export(project, out)
    before = digests(out.parent)
    faults = [
        *(break_script, fail_in_a_tick, lose_model, lose_sound, lose_sprite_in_another_scene),
        *(damage_image, exclude_what_is_needed, misspell_a_setting, hide_a_path),
        lose_what_a_script_may_name,
    ]
    for fault in faults:
        broken = shutil.copytree(project, tmp_path / fault.__name__)
        code, words = fault(broken)
        error = export(broken, out, status=1)
        assert error["code"] == code, (fault.__name__, error)
        assert words in json.dumps(error), (fault.__name__, error)
        assert digests(out.parent) == before, fault.__name__
        assert sorted(os.listdir(out.parent)) == [out.name, out.name + ".tar.gz"]


def test_it_never_clears_what_it_did_not_make(project, out):
    out.mkdir(parents=True)
    (out / "thesis.txt").write_text("years of work")
    assert export(project, out, status=1)["code"] == "folder_not_empty"
    assert export(project, out / "thesis.txt", status=1)["code"] == "folder_not_empty"
    assert export(project, project.parent, status=1)["code"] == "invalid_path"
    thesis = (out / "thesis.txt").rename(out.with_name(out.name + ".tar.gz"))
    assert export(project, out, status=1)["code"] == "file_exists"
    assert thesis.read_text() == "years of work"

    quick_export(project, out)
    (out / "mine").mkdir()
    (out / "mine/notes.txt").write_text("mine")
    assert quick_export(project, out, "--target", "server")["kept"] == ["mine/notes.txt"]
    assert (out / "mine/notes.txt").read_text() == "mine"
    assert not (out / "lib/orrery-gpu-probe").exists()


def test_an_export_that_was_killed_between_its_renames_is_put_back(project, out):
    quick_export(project, out)
    (out / "notes.txt").write_text("mine")
    work = out.with_name(f".{out.name}.exporting")
    (work / "new").mkdir(parents=True)
    out.rename(work / "old")
    break_script(project)
    quick_export(project, out, status=1)
    assert (out / "notes.txt").read_text() == "mine"
    assert play(out, 3)["tick"] == 3


def test_a_server_has_its_own_scene_and_opens_no_window(project, out):
    write_json(project / "scenes/arena.scene", "scene", entities=ENTITIES[:2])
    settings(project, targets={"server": {"headless": True, "start_scene": "scenes/arena.scene"}})
    assert export(project, out)["capabilities"]["window"] is False
    wanted = project_hash(project, 40, "--scene", "scenes/arena.scene", "--seed", 5)
    assert game(out, "--ticks", 40, "--seed", 5)["hash"] == wanted
    assert "Did you mean 'server'?" in export(project, out, "--target", "sever", status=1)["hint"]


HOOK = """#!/bin/sh
echo "$1 $2" >> steps.txt
case $2 in
  files) echo signed >> "$3/NOTICES.txt" ;;
  *) [ "$FAIL_AT" != "$2" ] || { echo "no key"; exit 3; }; sha256sum < "$3" > "$3.sig" ;;
esac
"""


def test_the_signing_hook_sees_each_step_and_needs_trust(project, out):
    (project / "sign.sh").write_text(HOOK)
    (project / "sign.sh").chmod(0o755)
    settings(project, profiles={"signed": {"sign": ["./sign.sh", "key-1"]}})
    report = export(project, out)
    assert (project / "steps.txt").read_text() == "key-1 files\nkey-1 manifest\nkey-1 archive\n"
    on_disk = digests(out)
    assert all(on_disk[file["path"]] == file["sha256"] for file in report["files"])
    assert (out / "manifest.json.sig").read_text().startswith(on_disk["manifest.json"])
    signature = out.with_name(out.name + ".tar.gz.sig").read_text()
    assert signature.startswith(report["archive"]["sha256"])

    failed = orrery("export", project, "--out", out, status=1, FAIL_AT="archive")
    assert "signing the archive" in failed.stderr
    assert "no key" in failed.stderr
    orrery("trust", project, "--revoke")
    assert export(project, out, status=1)["code"] == "untrusted_project"
    assert digests(out) == on_disk


def test_a_session_exports_into_the_project_which_ignores_it(project):
    Image.new("RGB", (4, 4)).save(project / "assets/dot.png")
    files = orrery_json("check", project)["files"]
    with Batch(project) as batch:
        (example,) = batch("discover", name="project.export")["commands"]
        report = batch("project.export", **example["example"]["params"])
        assert batch.reply("project.export", path="../out")["error"]["code"] == "outside_project"
        break_script(project)
        assert batch.reply("project.export")["error"]["file"] == "scripts/counter.lua"
    assert report["path"] == str(project / "export/server")
    assert play(project / "export/server", 3, "--user-folder", project.parent / "p")["tick"] == 3
    (project / "scripts/counter.lua").write_text(COUNTER)
    assert orrery_json("check", project)["files"] == files


@pytest.mark.parametrize("file", ["config/export.json", "config/packs.json"])
def test_check_reads_the_settings(project, file):
    write_json(project / file, file[7:-5], surprise=1)
    (problem,) = orrery_json("check", project, status=1)["problems"]
    assert (problem["file"], problem["code"]) == (file, "unknown_field")
