"""The Mind, Rules and Data panels, with the real pointer."""

import json

from tests.support.editor import Started
from tests.support.programs import copy_sample
from tests.support.served import wait_until


def test_a_mind_explains_itself_in_play(display, config, tmp_path):
    with Started(display, copy_sample("village", tmp_path), config) as editor:

        def says(name, words):
            wait_until(lambda: words in editor.text(name))

        editor.do("panel.mind")
        says("Mind summary", "Select an entity")
        editor.do("play.start")
        editor.game_is("playing")
        editor.do("play.pause")
        editor.game_is("paused")
        trusts_less = {"formula": "belief(entity('Dov'), 'thief', entity('Bram')) > 0"}
        editor.game("sim.step", until=trusts_less)
        editor("editor.select", entities=["Dov"], frame=True)
        says("Mind summary", "anger")
        says("Explanation", "Dov began")
        editor.click("Beliefs", "Bram stole from the bakery")
        says("Explanation", "Dov was told by Cora")
        assert "Cora saw that Bram stole" in editor.text("Explanation")
        editor.do("panel.scene")
        editor.settle()
        display.picture().save(tmp_path / "mind.png")

        editor.do("panel.rules")
        editor("editor.select", entities=["Cora"])
        says("Rules summary", "of 6 rules have fired")
        assert "Cora: 0 of" not in editor.text("Rules summary")


def test_a_rule_is_edited_in_a_form_and_a_fault_is_kept_from_the_file(display, config, tmp_path):
    project = copy_sample("heist", tmp_path)
    path = project / "rules/guard.rules"
    with Started(display, project, config) as editor:
        editor.do("panel.rules")
        editor("editor.select", entities=["Otto"])
        wait_until(lambda: "0 of 1 rules" in editor.text("Rules summary"))
        editor.click("Edit Rules")
        wait_until(lambda: "rules/guard.rules" in editor.text("Data file"))
        before = path.read_text()
        editor.enter("Data rules 1 of", "entty")
        wait_until(lambda: "Did you mean 'entity'" in editor.text("Data fault"))
        display.picture().save(tmp_path / "data.png")
        assert path.read_text() == before
        editor.enter("Data rules 1 of", "target")
        wait_until(lambda: json.loads(path.read_text())["rules"][0]["of"] == "target")
