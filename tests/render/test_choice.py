"""How a GPU is chosen, and what happens when it fails."""

import json
import subprocess
import time

import pytest

from tests.support import programs
from tests.support.display import Display, Game
from tests.support.programs import NO_DRIVERS, Batch, orrery, orrery_json


@pytest.fixture(autouse=True)
def own_records(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "CONFIG", str(tmp_path / "config"))


def reasons_of(gpu):
    return {reason["name"]: reason["points"] for reason in gpu["reasons"]}


def find(gpus, wanted):
    return next(
        gpu for gpu in gpus if (gpu["name"], gpu["backend"]) == (wanted["name"], wanted["backend"])
    )


def test_doctor_shows_each_score_with_its_reasons():
    gpus = [gpu for gpu in orrery_json("doctor")["gpus"] if "rejected" not in gpu]
    assert gpus
    for gpu in gpus:
        assert gpu["score"] == sum(reasons_of(gpu).values())
        assert gpu["capability"] == sum(reason["points"] for reason in gpu["capability_reasons"])
        assert all(reason["why"] for reason in gpu["reasons"])


def test_with_no_driver_the_message_says_what_to_do(gallery, tmp_path):
    said = orrery("run", gallery, "--screenshot", tmp_path / "a.png", status=1, **NO_DRIVERS).stderr
    assert "no_gpu" in said
    assert "Install" in said
    orrery("run", gallery, "--headless", "--ticks", 1, **NO_DRIVERS)


def test_without_vulkan_it_draws_with_gl(gallery, gl, tmp_path):
    flags = ["--screenshot", tmp_path / "a.png", "--size", "32x32"]
    said = orrery("run", gallery, *flags, VK_DRIVER_FILES="/none.json", ORRERY_LOG="debug").stderr
    assert "backend=gl" in said.replace('"', "")


def test_the_probe_rejects_a_driver_that_draws_wrong(gl, tmp_path):
    # wgpu mishandles textures on a context this old.
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    report = json.loads(orrery("doctor", "--json", XDG_CACHE_HOME=str(tmp_path), **old).stdout)
    assert any("known frame wrong" in gpu.get("rejected", "") for gpu in report["gpus"])


def test_a_lost_device_comes_back_and_then_gives_way_to_the_next(gallery, gl):
    files = {path: path.read_bytes() for path in gallery.rglob("*") if path.is_file()}
    shot = {"size": [64, 36], "quality": "low", "whole": True}
    with Batch(gallery) as session:
        state = session("sim.step", ticks=5)
        first = session("view.quality")
        picture = session("view.screenshot", **shot)["png"]
        again = session("view.lose_gpu")
        assert (again["name"], again["backend"]) == (first["name"], first["backend"])
        assert session("view.screenshot", **shot)["png"] == picture
        other = session("view.lose_gpu")
        assert (other["name"], other["backend"]) != (first["name"], first["backend"])
        assert session("view.stats", size=[64, 36])["visible_instances"] == 6
        assert session("sim.hash")["hash"] == state["hash"]
    assert reasons_of(find(orrery_json("doctor")["gpus"], first))["device loss"] == -15
    assert all(path.read_bytes() == content for path, content in files.items())


def test_a_crash_while_drawing_counts_at_the_next_start_and_a_clean_end_does_not(gallery, tmp_path):
    flags = ["--headless", "--draw", "--size", "32x32"]
    first = orrery_json("doctor")["gpus"][0]
    orrery("run", gallery, *flags, "--ticks", 2)
    assert reasons_of(find(orrery_json("doctor")["gpus"], first))["stability"] == 30

    backend = ["--backend", first["backend"]]
    command = [programs.ORRERY, "run", gallery, *flags, *backend]
    with subprocess.Popen(command, env=programs.environment()) as game:
        deadline = time.monotonic() + 60
        # The first marker is for opening the device, and the third stays while frames are drawn.
        while not list(tmp_path.glob("config/**/drawing-*-3-*")) and time.monotonic() < deadline:
            time.sleep(0.05)
        game.kill()
    assert reasons_of(find(orrery_json("doctor")["gpus"], first))["stability"] == 0


@pytest.mark.parametrize("backend", ["vulkan", "gl"])
def test_a_window_shows_the_scene_again_after_a_loss(gallery, gl, tmp_path, backend):
    flags = ["--serve", "--size", "192x108", "--backend", backend]
    with Display(tmp_path, "192x108") as display, Game(display, gallery, *flags) as game:

        def wait_until_sky_is(channel):
            deadline = time.monotonic() + 60
            while max(sky := display.picture().getpixel((180, 6))) != sky[channel] or max(sky) < 60:
                assert time.monotonic() < deadline, sky
                time.sleep(0.05)

        game.wait_for("listening")
        wait_until_sky_is(2)
        orrery("view", "lose_gpu", cwd=gallery)
        red = {"Environment": {"background": "flat", "flat_color": [1, 0, 0, 1]}}
        orrery("entity", "set", "--entity", "Air", "--components", json.dumps(red), cwd=gallery)
        wait_until_sky_is(0)
        assert game.stop()["frames"] > 0
