"""Animation and the following camera, which are part of the simulation."""

import pytest

from tests.support.flat import playing, write_sheet
from tests.support.programs import orrery

ANIMATIONS = [
    {"name": "run", "frames": [4, 5, 6], "fps": 10},
    {"name": "hit", "frames": [8, 9], "durations": [0.05, 0.2], "loop": False},
    {"name": "land", "frames": [12], "loop": False, "next": "run"},
]
LISTENER = """
local Listener = { state = { ended = "" } }
function Listener:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "SpriteAnimationEnded" then
      self.state.ended = self.state.ended .. event.clip .. " "
      if event.clip == "hit" then self.entity.SpriteAnimation.clip = "land" end
    end
  end
end
return Listener
"""


@pytest.fixture
def hero(project):
    write_sheet(project, animations=ANIMATIONS)
    with playing(project, Hero={"Sprite": {"source": "tiles.sheet"}}) as game:
        yield game


def frames(game, ticks):
    seen = []
    for _ in range(ticks):
        game("sim.step")
        seen.append(game.get("Hero", "Sprite")["frame"])
    return seen


def test_each_frame_lasts_its_time_and_a_loop_does_not_drift(hero):
    hero.set("Hero", SpriteAnimation={"clip": "run"})
    assert hero.get("Hero", "Sprite")["frame"] == 4
    lap = [4] * 5 + [5] * 6 + [6] * 6 + [4]
    assert frames(hero, 18) == lap
    hero("sim.step", ticks=18 * 100)
    assert frames(hero, 18) == lap
    hero.set("Hero", SpriteAnimation={"speed": 2})
    assert frames(hero, 6) == [4, 4, 5, 5, 5, 6]
    hero.set("Hero", SpriteAnimation={"playing": False})
    assert frames(hero, 9) == [6] * 9


def test_the_same_clip_goes_on_and_another_starts_afresh(hero):
    hero.set("Hero", SpriteAnimation={"clip": "run"})
    hero("sim.step", ticks=8)
    hero.set("Hero", SpriteAnimation={"clip": "run"})
    assert frames(hero, 1) == [5]
    hero.set("Hero", SpriteAnimation={"clip": "hit"})
    assert frames(hero, 20) == [8] * 2 + [9] * 18
    assert hero.get("Hero", "SpriteAnimation")["finished"]
    hero.set("Hero", SpriteAnimation={"time": 0})
    assert frames(hero, 1) == [8]
    assert not hero.get("Hero", "SpriteAnimation")["finished"]


def test_a_misspelt_clip_is_refused(hero):
    wrong = hero.error("entity.set", entity="Hero", components={"SpriteAnimation": {"clip": "rum"}})
    assert (wrong["code"], wrong["hint"]) == ("unknown_value", "Did you mean 'run'?")


def test_a_script_hears_each_end_once(project):
    write_sheet(project, animations=ANIMATIONS)
    (project / "listener.lua").write_text(LISTENER)
    parts = {
        "Sprite": {"source": "tiles.sheet"},
        "SpriteAnimation": {"clip": "hit"},
        "Script": {"source": "listener.lua"},
    }
    with playing(project, Hero=parts) as game:
        game("sim.step", ticks=120)
        assert game.get("Hero", "Script")["state"]["ended"] == "hit land "
        assert game.get("Hero", "SpriteAnimation")["clip"] == "run"
    orrery("run", project, "--headless", "--ticks", 40, "--sync-test")


def test_the_camera_snaps_at_first_and_then_trails_outside_its_dead_zone(game):
    game.spawn("Hero", (20, 3))
    follow = {"target": "Hero", "offset": [0, 1], "dead_zone": [4, 0], "smoothing": 0.5}
    game.set("Eye", CameraFollow=follow)
    game("sim.step")
    assert game.get("Eye", "Transform")["position"] == [20, 4, 10]
    game.set("Hero", Transform={"position": [21.9, 3, 0]})
    game("sim.step", ticks=30)
    assert game.place("Eye") == [20, 4]
    game.set("Hero", Transform={"position": [32, 3, 0]})
    game("sim.step", ticks=30)
    assert game.place("Eye") == pytest.approx([26.321, 4], abs=0.01)
    game("entity.despawn", entity="Hero")
    game("sim.step", ticks=30)
    assert game.place("Eye") == pytest.approx([26.321, 4], abs=0.01)
