"""The C++ sample in a real window."""

from tests.support.display import Display, Game
from tests.support.programs import copy_sample, orrery, orrery_json


def test_it_draws_copies_sends_and_quits(tmp_path):
    project = copy_sample("orbits", tmp_path)
    orrery("trust", project)
    orrery("check", project)
    replay = tmp_path / "run.replay"
    with (
        Display(tmp_path, "960x540") as display,
        Game(display, project, "--quality", "compatibility", "--record", replay) as game,
    ):
        game.wait_for("512 stars")
        display.focus("Orbits: catch the comets")
        display.xdotool("key", "--delay", 100, "n", "c", "v")
        game.wait_for("the pilot is '0 comets caught'")
        display.picture().save(tmp_path / "orbits.png")
        display.xdotool("key", "Escape")
        game.wait_for("the hunt is over")
        result = game.stop()
    assert orrery_json("replay", project, replay)["hash"] == result["hash"]
    untouched = orrery_json("run", project, "--headless", "--ticks", result["tick"])
    assert untouched["hash"] != result["hash"]
