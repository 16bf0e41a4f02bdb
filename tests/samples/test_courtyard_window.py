"""Plays the courtyard in a real window, with real key presses."""

from PIL import ImageChops, ImageStat

from tests.support.display import Display, Game
from tests.support.programs import Batch, copy_sample, orrery_json

SIZE = "480x270"


def play(display, game):
    """Each key is held until something stops the player, so the machine's speed does not matter."""
    game.wait_for("Touched Ground")
    display.focus("Courtyard")
    display.xdotool("mousemove", 240, 135, "click", 1)  # This captures the mouse.
    display.xdotool("key", "space")
    game.wait_for("Jumped")
    game.wait_for("Touched Ground")
    first = display.picture()

    display.xdotool("keydown", "w")
    game.wait_for("Venus is home: 1 of 5")
    game.wait_for("Touched Planter")
    display.xdotool("keyup", "w", "keydown", "d")
    game.wait_for("Touched Plate crate")
    game.wait_for("The gate opens while")  # This hint begins beyond where the crate stood.
    display.xdotool("keyup", "d")

    # The jump shows that the game has seen the movement before it.
    display.xdotool("mousemove_relative", 100, 0, "key", "space")
    game.wait_for("Jumped")
    return first, display.picture()


def test_a_player_walks_collects_jumps_pushes_and_looks(tmp_path):
    project = copy_sample("courtyard", tmp_path)
    recording, save = tmp_path / "run.replay", project / "run.save"
    flags = ("--size", SIZE, "--record", recording, "--save", save)
    with Display(tmp_path, SIZE) as display, Game(display, project, *flags) as game:
        first, last = play(display, game)
        result = game.stop()

    for picture in (first, last):
        assert len(picture.getcolors(1 << 24)) > 5000
        red, _, blue = ImageStat.Stat(picture).mean
        assert red > max(blue, 60), "the light is warm"
    assert min(ImageStat.Stat(ImageChops.difference(first, last)).mean) > 10

    with Batch(project) as batch:
        batch("world.load", path=save.name)

        def get(entity, component):
            return batch("entity.get", entity=entity)["components"][component]

        assert batch("sim.hash")["hash"] == result["hash"]
        assert get("Count", "UiLabel")["values"] == {"value": 1}
        assert get("Player", "Transform")["position"][0] > 6
        assert get("Plate crate", "Transform")["position"][0] > 6.5
        assert get("Camera", "Script")["state"]["yaw"] < -0.1

    replayed = orrery_json("replay", project, recording)
    assert (replayed["tick"], replayed["hash"]) == (result["tick"], result["hash"])
