"""The sound of whole runs, as --audio-out renders it and as audio.status tells it."""

import json
import os
import random
import shutil
import subprocess
import wave

import pytest

from tests.support.programs import (
    ORRERY,
    ROOT,
    Batch,
    copy_sample,
    environment,
    orrery,
    orrery_json,
)
from tests.support.projects import write_scene
from tests.support.sounds import RATE, level, read_sides, strength, write_tone

CLICKER = """return { fixed_update = function(self)
  if world.tick() == 30 then world.call("audio.play", { sound = "assets/click.wav" }) end
end }"""


def entity(name, position=(0, 0, 0), **components):
    return {"name": name, "components": {"Transform": {"position": position}, **components}}


def hum(position=(0, 0, -3), **fields):
    return entity("Hum", position, AudioSource={"sound": "assets/hum.wav", "loop": True, **fields})


def clicker(project):
    (project / "scripts/clicker.lua").write_text(CLICKER)
    return entity("Clicker", Script={"source": "scripts/clicker.lua"})


def render(project, *flags, ticks=30):
    path = project.parent / "out" / "run.wav"
    result = orrery_json(
        "run", project, "--headless", "--ticks", ticks, "--audio-out", path, *flags
    )
    assert result["audio"] == str(path)
    return path


def tones(project, *entities):
    write_scene(project, entities)
    left, _ = read_sides(render(project), 0.25)
    return strength(left, 480), strength(left, 9600)


def test_a_file_has_each_ticks_sound_at_its_time_however_it_is_run(project):
    write_tone(project / "assets/click.wav", 1200, seconds=0.1)
    write_scene(project, [clicker(project), hum((-6, 0, 0), occlusion=1)])
    path = render(project, ticks=60)
    left, right = read_sides(path)
    assert len(left) == RATE
    assert strength(left, 480) > 8 * strength(right, 480)
    assert strength(read_sides(path, 0.4, 0.5)[1], 1200) < 0.001
    assert strength(read_sides(path, 0.5, 0.6)[1], 1200) == pytest.approx(0.25, abs=0.005)
    first = path.read_bytes()
    for flags in ("--threads 1", "--fps 25", "--sync-test", "--safe-mode"):
        same = render(project, *flags.split(), ticks=60).read_bytes() == first
        assert same == (flags != "--safe-mode"), flags
    assert strength(read_sides(path)[0], 480) == pytest.approx(strength(left, 480), rel=0.01)


def test_a_wall_muffles_and_a_trigger_or_the_sources_own_body_does_not(project):
    source = hum(occlusion=1)
    low, high = tones(project, source)
    wall = {"shape": "box", "half_extents": [2, 2, 0.1]}
    behind = tones(project, source, entity("Wall", (0, 0, -1), Collider=wall))
    assert behind[0] / low == pytest.approx(0.5, abs=0.03)
    assert behind[1] / high < 0.08
    source["components"]["Collider"] = {"offset": [0, 0, 1]}
    assert tones(
        project,
        source,
        entity("Beside", (3, 0, -1), Collider=wall),
        entity("Trigger", (0, 0, -1), Collider={**wall, "trigger": True}),
    ) == pytest.approx((low, high), rel=0.01)


def test_in_2d_a_flat_wall_muffles(project):
    scene = [
        entity("Eye", (0, 0, 20), Camera={"projection": "orthographic"}),
        hum((-4, 0, 0), occlusion=1),
    ]
    low, _ = tones(project, *scene)
    behind, _ = tones(project, *scene, entity("Wall", (-2, 0, 0), Collider2D={}))
    assert behind / low == pytest.approx(0.5, abs=0.03)


def test_a_script_changes_the_music_and_halves_the_players_volume(project):
    write_tone(project / "assets/battle.wav", 1200)
    (project / "scripts/mood.lua").write_text("""return { on_create = function()
      world.find("Hum").AudioSource.sound = "assets/battle.wav"
      local volume = world.call("audio.volume", { bus = "music" }).volume
      world.call("audio.set_volume", { bus = "music", volume = volume / 2 })
      world.find("Mute").AudioSource.sound = "assets/none.wav"
    end }""")
    mood = entity("Mute", Script={"source": "scripts/mood.lua"}, AudioSource={"volume": 0})
    write_scene(project, [hum(bus="music", spatial=False), mood])
    left, _ = read_sides(render(project))
    assert strength(left, 1200) == pytest.approx(0.125, abs=0.002)
    assert strength(left, 480) < 0.001


def test_the_courtyard_is_heard_from_its_first_second_and_is_never_too_loud(tmp_path):
    project = copy_sample("courtyard", tmp_path)
    path = project / "run.wav"
    done = orrery("run", project, "--headless", "--ticks", 300, "--audio-out", path)
    assert "[audio]" not in done.stderr
    for second in range(5):
        left, right = read_sides(path, second, second + 1)
        assert 0.01 < level(left) < 0.2
        assert max(map(abs, left + right)) < 0.9


def test_a_saved_game_goes_on_from_the_same_place_in_its_music(project, tmp_path):
    write_tone(project / "assets/short.wav", 480, seconds=0.75)
    write_scene(project, [hum(sound="assets/short.wav", loop=False, spatial=False)])
    render(project, "--save", tmp_path / "a.save")
    path = render(project, "--load", tmp_path / "a.save")
    assert strength(read_sides(path, 0, 0.2)[0], 480) == pytest.approx(0.25, abs=0.005)
    assert level(read_sides(path, 0.27)[0]) == 0


@pytest.mark.parametrize(("damage", "code"), [(None, "missing_file"), (b"RIFF", "invalid_sound")])
def test_a_bad_sound_beeps_is_named_everywhere_and_changes_no_hash(project, damage, code):
    write_scene(project, [entity("Eye", Camera={}), hum(spatial=False)])
    flags = ("run", project, "--headless", "--ticks", 30)
    good = orrery_json(*flags)["hash"]
    (project / "assets/hum.wav").unlink()
    if damage:
        (project / "assets/hum.wav").write_bytes(damage)
    done = orrery(*flags, "--json", "--audio-out", project / "out.wav")
    assert json.loads(done.stdout)["hash"] == good
    assert done.stderr.count("a beep stands in") == 1
    assert "assets/hum.wav" in done.stderr
    assert strength(read_sides(project / "out.wav", 0, 0.1)[0], 880) > 0.1

    problems = orrery_json("check", project, status=1)["problems"]
    place = ("assets/hum.wav", None) if damage else ("scenes/main.scene", 3)
    assert [(p["code"], p["file"], p.get("line")) for p in problems] == [(code, *place)]
    with Batch(project) as batch:
        assert [finding["code"] for finding in batch("diagnose")["findings"]] == [code]
        assert batch("audio.status")["sounds"][0]["error"]["code"] == code


def test_a_sound_that_only_a_script_names_is_missed_too(project):
    write_scene(project, [entity("Eye", Camera={}), clicker(project)])
    [problem] = orrery_json("check", project)["problems"]
    assert (problem["code"], problem["line"]) == ("missing_file", 2)
    with Batch(project) as batch:
        finding = batch("diagnose")["findings"][-1]
        assert "a beep stands in" in finding["message"]
        assert "assets/click.wav" in finding["message"]


def test_broken_settings_are_named_and_the_game_is_still_heard(project):
    write_scene(project, [hum(bus="talk", spatial=False)])
    (project / "config/audio.json").write_text(
        '{"kind": "audio", "version": 1,\n"buses": [{"name": "talk", "volum": 0}]}'
    )
    [problem] = orrery_json("check", project, status=1)["problems"]
    assert (problem["file"], problem["line"]) == ("config/audio.json", 2)
    assert "volume" in problem["hint"]
    done = orrery("run", project, "--headless", "--ticks", 6, "--audio-out", project / "out.wav")
    assert "config/audio.json:2" in done.stderr
    assert strength(read_sides(project / "out.wav")[0], 480) > 0.24


def test_a_moved_sound_is_followed(project):
    write_scene(project, [hum(spatial=False)])
    with Batch(project) as batch:
        batch("scene.save")
        assert batch("asset.get", path="assets/hum.wav")["dependants"] == ["scenes/main.scene"]
    for name in ("hum.wav", "hum.wav.meta"):
        (project / "assets" / name).rename(project / name)
    assert orrery_json("check", project)["errors"] == 0
    assert strength(read_sides(render(project))[0], 480) > 0.24


def test_status_follows_forks_rewinds_and_saves(project):
    write_tone(project / "assets/click.wav", 1200, seconds=0.1)
    wall = entity("Wall", (-3, 0, 0), Collider={})
    write_scene(project, [clicker(project), hum((-6, 0, 0), occlusion=1), wall])
    with Batch(project) as batch:

        def states(**params):
            return [row["state"] for row in batch("audio.status", **params)["sounds"]]

        assert states() == ["stopped"]
        moment = batch("sim.step", ticks=33)
        source, cue = then = batch("audio.status")["sounds"]
        assert batch("sim.hash")["hash"] == moment["hash"]
        measures = [source[key] for key in ("seconds", "gain", "distance", "pan", "obstacles")]
        assert measures == [0.55, 0.25, 6, -1, 1]
        assert (cue["sound"], cue["tick"], cue["state"]) == ("assets/click.wav", 31, "playing")

        batch("world.save", path="then.save")
        batch("world.fork", name="far")
        batch("entity.set", world="far", entity="Hum", components={"AudioSource": {"far": 5}})
        batch("sim.step", worlds=["main", "far"], ticks=30)
        assert (states(), states(world="far")) == (["playing", "ended"], ["inaudible", "ended"])
        batch("sim.rewind", tick=20)
        assert states() == ["playing"]
        batch("sim.step", ticks=13)
        assert batch("audio.status")["sounds"] == then
        batch("sim.step", ticks=50)
        batch("world.load", path="then.save")
        assert batch("audio.status")["sounds"] == then


def test_five_minutes_of_music_take_no_more_memory_than_ten_seconds(project):
    write_scene(project, [hum(spatial=False)])
    hiss = random.Random(1).randbytes(4 * RATE)

    def kilobytes(seconds):
        with wave.open(str(project / "assets/hum.wav"), "wb") as file:
            file.setparams((2, 2, RATE, 0, "NONE", ""))
            for _ in range(seconds):
                file.writeframes(hiss)
        orrery("import", project)
        path = project.parent / "out.wav"
        flags = ["--headless", "--ticks", str(60 * seconds), "--audio-out", path]
        run = subprocess.Popen([ORRERY, "run", project, *flags], env=environment())
        peak = 0
        while run.poll() is None:
            with open(f"/proc/{run.pid}/status") as status:
                rows = [line.split() for line in status if line.startswith("VmRSS")]
            peak = max([peak, *(int(row[1]) for row in rows)])
        assert level(read_sides(path, seconds - 0.1)[0]) > 0.5
        return peak

    assert 0 < kilobytes(300) < kilobytes(10) + 10_000


def test_a_damaged_cache_is_cooked_again(project):
    write_scene(project, [hum()])
    good = render(project).read_bytes()
    [entry] = (project / "cache/cooked").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9] + bytes(9))
    assert render(project).read_bytes() == good


def test_the_file_must_be_a_wav_and_a_failed_run_keeps_what_was_heard(project):
    write_scene(project, [hum(), clicker(project)])
    flags = ("run", project, "--headless", "--ticks", 60, "--audio-out")
    scene = (project / "scenes/main.scene").read_bytes()
    assert "wrong_kind" in orrery(*flags, project / "scenes/main.scene", status=1).stderr
    assert (project / "scenes/main.scene").read_bytes() == scene
    (project / "scripts/clicker.lua").write_text(CLICKER.replace("world.call", "error"))
    orrery(*flags, project / "out.wav", status=1)
    assert len(read_sides(project / "out.wav")[0]) == RATE / 2
    assert not list(project.glob(".orrery-*"))


def test_a_public_sound_is_heard_for_as_long_as_it_is(project):
    source = os.path.join(os.environ.get("ORRERY_TEST_DATA", ROOT), "audio/plonk.wav")
    if not os.path.exists(source):
        pytest.skip("needs ORRERY_TEST_DATA")
    shutil.copy(source, project / "assets/hum.wav")
    write_scene(project, [hum(loop=False, spatial=False)])
    seconds = orrery_json("asset", "inspect", source)["seconds"]
    path = render(project, ticks=round(60 * seconds) + 30)
    assert level(read_sides(path, 0, seconds)[0]) > 0.01
    assert level(read_sides(path, seconds + 0.05)[0]) == 0
