"""Controllers and clips as a project's files: made by command, checked, reloaded and saved."""

import json
import shutil

import pytest

from tests.support.flat import Game, write_resource
from tests.support.programs import ROOT, orrery

WALK = {"layers": [{"states": [{"name": "go", "clip": "Walk"}]}]}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Mes jeux" / "é b"
    orrery("new", folder)
    for name in ("ranger.glb", "hind.glb"):
        shutil.copy(ROOT / "samples/valley/figures" / name, folder)
    write_resource(folder / "a.animator", "animator", **WALK)
    return folder


def ranger(game, **animator):
    game.spawn("Ranger", Model={"source": "ranger.glb"}, Animator=animator)


def playing(game):
    return [it["name"] for it in game("animation.state", entity="Ranger")["playing"]]


def test_a_controller_reloads_in_play_and_a_broken_one_leaves_the_last(project):
    with Game(project) as game:
        ranger(game, controller="a.animator")
        game("sim.step", ticks=10)
        layers = [{"states": [{"name": "go", "clip": "Run"}]}]
        game("resource.set", path="a.animator", fields={"layers": layers})
        game("asset.reload")
        game("sim.step")
        assert playing(game) == ["Run"]
        write_resource(project / "a.animator", "animator", layers=[{"staets": []}])
        assert "staets" in str(game.reply("asset.reload"))
        game("sim.step")
        assert playing(game) == ["Run"]
        layers = [{"states": [{"name": "go", "clip": "Rnu"}]}]
        write_resource(project / "a.animator", "animator", layers=layers)
        assert "Rnu" in str(game.reply("asset.reload"))
        game("sim.step")
        assert playing(game) == ["Run"]
        game("sim.rewind", tick=5)
        assert playing(game) == ["Walk"]


def test_clips_come_from_another_binary_model(project):
    shutil.copy(project / "ranger.glb", project / "moves.glb")
    with Game(project) as game:
        ranger(game, source="moves.glb", clip="Run")
        game("sim.step")
        assert playing(game) == ["Run"]
        wrong = {"Animator": {"source": "a.animator"}}
        reply = game.reply("entity.set", entity="Ranger", components=wrong)
        assert "Animator.controller" in reply["error"]["hint"]


def test_diagnose_lists_what_has_no_effect(project):
    late = [{"name": "Walk", "events": [{"time": 99, "name": "step"}]}]
    write_resource(project / "a.animator", "animator", clips=late, **WALK)
    track = {"field": "Transform.positon", "keys": [{"time": 0, "value": [0, 0, 0]}]}
    write_resource(project / "a.clip", "clip", tracks=[track])
    write_resource(project / "a.cells", "cells", size=10)
    with Game(project) as game:
        before = game("diagnose")["findings"]
        ranger(game, controller="a.animator", clip="Run")
        game("entity.set", entity="Ranger", components={"LookAt": {}})
        game.spawn("Hat", Attachment={"joint": "Head"})
        game.spawn("Lamp", Animator={"source": "a.clip"})
        game.spawn("Grass", Foliage={})
        game.spawn("Cells", CellGrid={"source": "a.cells"})
        said = [it["message"] for it in game("diagnose")["findings"] if it not in before]
    words = ["Animator.clip", "LookAt", "99 s", "Attachment", "positon", "Grass", "CellAnchor"]
    assert len(said) == len(words)
    assert all(word in message for word, message in zip(words, said, strict=True)), said


def test_a_saved_game_goes_on_in_mid_fade(project):
    with Game(project) as game:
        ranger(game, clip="Walk", root_joint="Root")
        game("sim.step", ticks=10)
        game("animation.play", entity="Ranger", name="Run", fade=2)
        game("animation.montage", entity="Ranger", name="Wave")
        game("sim.step", ticks=10)
        game("world.save", path="saves/a.save")
        expected = game("sim.step", ticks=50)["hash"]
    with Game(project) as game:
        game("world.load", path="saves/a.save")
        assert playing(game) == ["Walk", "Run", "Wave"]
        assert game("sim.step", ticks=50)["hash"] == expected


def test_a_refused_change_leaves_the_file_and_check_names_a_wrong_skeleton(project):
    before = (project / "a.animator").read_bytes()
    with Game(project) as game:
        error = game.error("resource.set", path="a.animator", fields={"layer": []})
        assert "layers" in error["hint"]
        assert (project / "a.animator").read_bytes() == before
        ranger(game, controller="a.animator")
        game("scene.save")
    orrery("check", project)
    clips = [{"name": "Walk", "source": "hind.glb"}]
    write_resource(project / "a.animator", "animator", clips=clips, **WALK)
    done = orrery("check", project, status=1)
    assert all(word in done.stdout + done.stderr for word in ("hind.glb", "'Body'", "ranger.glb"))


def test_a_clip_that_moves_is_followed_by_its_id(project):
    with Game(project) as game:
        game("resource.set", path="a.clip", fields={"clip": "Run"})
        game(
            "resource.set",
            path="a.animator",
            fields={"clips": [{"name": "Walk", "source": "a.clip"}]},
        )
    assert json.loads((project / "a.animator").read_text())["clips"][0]["source"]["id"]
    (project / "a.clip").rename(project / "b.clip")
    with Game(project) as game:
        ranger(game, controller="a.animator")
        assert game("animation.inspect", entity="Ranger")["clips"]["Walk"] == pytest.approx(0.6)


def test_the_viewer_shows_a_moment_of_a_clip(project, tmp_path):
    def shot(*flags, status=0):
        picture = tmp_path / "view.png"
        size = ("--size", "64x64", "--screenshot", picture)
        done = orrery("view", project / "ranger.glb", *size, *flags, status=status)
        return done.stderr if status else picture.read_bytes()

    assert shot("--clip", "Raise", "--ticks", 20) != shot("--clip", "Raise")
    assert "'Raise'" in shot("--clip", "Rase", status=1)
