"""orrery new, run and batch."""

import json
import resource
import signal
import subprocess

import pytest
from PIL import Image

from tests.support.programs import ORRERY, Batch, environment, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, crate, write_scene


def run(project, *flags, status=0):
    return orrery_json("run", project, "--headless", "--ticks", 60, *flags, status=status)


@pytest.mark.parametrize("template", ["empty-3d", "empty-2d"])
def test_a_new_project_plays_and_is_never_overwritten(tmp_path, template):
    orrery("new", tmp_path / "game", "--template", template)
    assert run(tmp_path / "game")["tick"] == 60
    assert orrery_json("new", tmp_path / "game", status=1)["error"]["code"] == "folder_not_empty"


@pytest.mark.parametrize(
    "words",
    [[], ["fly"], ["run"], ["run", ".", "--ticks", "-1"], ["run", ".", "--size", "0x9"], ["asset"]],
)
def test_wrong_usage_exits_with_2(words):
    assert orrery(*words, status=2).stdout == ""


def test_run_and_batch_agree_and_the_seed_matters(project):
    with Batch(project, "--seed", 2**64 - 1) as batch:
        assert batch("sim.step", ticks=60) == run(project, "--seed", 2**64 - 1)
        assert batch("sim.hash") != run(project, "--seed", 2**64 - 2)
        assert crate(batch)["Script"]["state"]["count"] == 67


def test_a_screenshot_needs_no_display(project, tmp_path):
    picture = tmp_path / "shot.png"
    orrery("run", project, "--ticks", 120, "--screenshot", picture, "--size", "96x64")
    with Image.open(picture) as image:
        red, green, blue = image.convert("RGB").getpixel((48, 32))
        assert image.size == (96, 64)
    assert red > 1.5 * max(green, blue)
    with Batch(project) as batch:
        batch("sim.step", ticks=120)
        reply = batch("view.screenshot", path="shot.png", size=[96, 64])
    assert (project / "shot.png").read_bytes() == picture.read_bytes()
    assert reply["path"] == str(project / "shot.png")


@pytest.mark.parametrize(
    ("components", "code", "words"),
    [
        ({"Transfrom": {}}, "unknown_component", ["main.scene:5", "'Bad'", "'Transform'"]),
        ({"Transform": {"positon": []}}, "unknown_field", ["main.scene:5", "'position'"]),
        ({"RigidBody": {"mass": -1}}, "out_of_range", ["main.scene:5", "RigidBody.mass"]),
        ({"Script": {"source": "scripts/count.lua"}}, "missing_file", ["scripts/counter.lua"]),
        ({"Model": {"source": "../ship.glb"}}, "outside_project", ["main.scene:5"]),
        ({"Model": {"source": "cut.glb"}}, "invalid_model", ["cut.glb", "'Bad'"]),
        ({"Script": {"source": "bad.lua"}}, "script_error", ["bad.lua:2", "'Bad'"]),
    ],
)
def test_bad_content_names_its_place(project, components, code, words):
    (project / "cut.glb").write_bytes(b"glTF\x02\0\0\0\xff\0\0\0")
    (project / "bad.lua").write_text("local Bad = {}\nfunction Bad:oops( end\n")
    write_scene(project, [*ENTITIES, {"name": "Bad", "components": components}])
    error = run(project, status=1)["error"]
    assert error["code"] == code
    assert error["hint"]
    assert all(word in error["message"] + error["hint"] for word in words), error


def test_broken_or_missing_files_are_named(project):
    assert run(project, "--scene", "scenes/none.scene", status=1)["error"]["code"] == "missing_file"
    assert run(project / "scripts", status=1)["error"]["code"] == "missing_project"
    (project / "scenes/main.scene").write_text('{"kind": "scene",\n"version": 1\n"entities": []}')
    assert "scenes/main.scene:3" in orrery("batch", project, status=1).stderr


def test_files_with_a_byte_order_mark_read_alike(project):
    plain = run(project)
    for name in ("project.engine", "scenes/main.scene", "scripts/counter.lua", "config/input.json"):
        text = (project / name).read_text().replace("\n", "\r\n")
        (project / name).write_bytes(text.encode("utf-8-sig"))
    assert run(project) == plain


def test_batch_answers_every_line_and_a_failure_changes_nothing(project):
    half_good = {"Transform": {"position": [1, 1, 1]}, "RigidBody": {"mas": 2}}
    requests = [
        {"method": "sim.step", "params": {"ticks": 5}, "id": 1},
        {"method": "entity.set", "params": {"entity": "Crate", "components": half_good}},
        {"method": "entity.spawn", "params": {"components": half_good}},
        {"method": "entity.get", "params": {"entity": "9v9"}},
        {"method": "sim.step", "params": {"tick": 5}},
        {"method": "sim.stpe"},
        {"method": "scene.load", "params": {"path": "project.engine"}},
        {"method": "scene.save", "params": {"path": "scripts/counter.lua"}},
        {"method": "view.screenshot", "params": {"path": "../out.png"}},
        [],
    ]
    text = "\n".join(map(json.dumps, requests)) + '\n\n{oops\n{"method": "sim.hash"}'
    first, *failures, last = map(
        json.loads, orrery("batch", project, text=text, status=1).stdout.splitlines()
    )
    assert [reply["error"]["code"] for reply in failures] == [
        "unknown_field", "unknown_field", "stale_entity", "unknown_field", "unknown_command",
        "wrong_kind", "wrong_kind", "outside_project", "invalid_request", "invalid_json",
    ]  # fmt: skip
    assert first["id"] == 1
    assert first["result"] == last["result"]


def test_edits_at_tick_0_are_the_scene_and_later_ones_are_not(project):
    with Batch(project) as batch:
        batch("input.set", action="jump", value=True)
        assert batch("entity.spawn", name="Kept", parent="Crate")["scope"] == "scene"
        batch("sim.step")
        assert crate(batch)["RigidBody"]["velocity"][1] > 4
        assert batch("entity.spawn", name="Wreckage")["scope"] == "world"
        batch("scene.save")
        batch("scene.save", path="scenes/live.scene", live=True)
        batch("sim.stop")
        assert batch("sim.step", ticks=60) == run(project)
        saved = (project / "scenes/main.scene").read_text()
        batch("scene.load")
        batch("scene.save")
        batch("scene.load", path="scenes/live.scene")
        assert crate(batch)["Script"]["state"]["count"] == 8
        assert batch("entity.get", entity="Wreckage")["name"] == "Wreckage"
    assert "Kept" in saved
    assert "Wreckage" not in saved
    assert (project / "scenes/main.scene").read_text() == saved


def test_a_broken_script_loses_no_value_and_is_mended_by_a_stop(project):
    (project / "scripts/counter.lua").write_text(COUNTER.replace("math.random", "math.radnom"))
    with Batch(project) as batch:
        start = batch("sim.hash")
        error = batch.reply("sim.step", ticks=10)["error"]
        assert (error["file"], error["line"]) == ("scripts/counter.lua", 4)
        assert batch("sim.hash") == start
        batch("scene.save")
        (project / "scripts/counter.lua").write_text(COUNTER)
        batch("sim.stop")
        batch("sim.step")
        assert crate(batch)["Script"]["state"]["count"] == 8


def test_a_failed_save_keeps_the_old_bytes(project):
    before = (project / "scenes/main.scene").read_bytes()
    done = subprocess.run(
        [ORRERY, "batch", project],
        input=b'{"method": "scene.save"}\n',
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 1
    assert json.loads(done.stdout)["error"]["code"] == "write_failed"
    assert [path.read_bytes() for path in (project / "scenes").iterdir()] == [before]


def test_a_stall_is_capped_and_reported_and_changes_no_hash(project):
    slow = "function Counter:on_create() print('up') end\nreturn Counter"
    (project / "scripts/counter.lua").write_text(COUNTER.replace("return Counter", slow))
    command = [ORRERY, "run", project, "--headless", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as game:
        try:
            while "[script] up" not in game.stderr.readline():
                assert game.poll() is None
            game.send_signal(signal.SIGSTOP)
            with pytest.raises(subprocess.TimeoutExpired):
                game.wait(0.6)
            game.send_signal(signal.SIGCONT)
            assert "dropped_seconds" in game.stderr.readline()
            game.terminate()
            result = json.loads(game.communicate(timeout=60)[0])
        finally:
            game.kill()
    assert result["dropped_seconds"] > 0
    assert result["hash"] == run(project, "--ticks", result["tick"])["hash"]


def test_a_handle_in_a_scripts_state_follows_its_entity_through_a_save(project):
    (project / "aim.lua").write_text("return { state = { target = no_entity } }")
    with Batch(project) as batch:
        eye = batch("entity.get", entity="Eye")["entity"]
        script = {"source": "aim.lua", "state": {"target": eye}}
        batch("entity.spawn", name="Aim", components={"Script": script})
        batch("entity.despawn", entity="Ground")
        batch("scene.save")
        batch("scene.load")
        batch("sim.step")
        state = batch("entity.get", entity="Aim")["components"]["Script"]["state"]
        assert batch("entity.get", entity=state["target"]["$entity"])["name"] == "Eye"


def test_a_callback_in_another_spelling_is_refused(project):
    (project / "scripts/counter.lua").write_text(COUNTER.replace("fixed_update", "fixedUpdate"))
    assert run(project, status=1)["error"]["hint"] == "Name it 'fixed_update'."
