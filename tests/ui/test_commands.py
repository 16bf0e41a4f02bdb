"""What an agent can do to a menu, and how that survives the timeline."""

import pytest

from tests.support.programs import Batch, orrery, orrery_json
from tests.support.projects import write_scene


def component(batch, entity, name, **params):
    return batch("entity.get", entity=entity, **params)["components"][name]


def names(batch, **params):
    return {row["name"]: row for row in batch("ui.tree", **params)["widgets"]}


def test_the_tree_has_a_role_and_a_name_for_each_widget(gallery):
    with Batch(gallery) as batch:
        batch("sim.step", ticks=1)
        rows = batch("ui.tree", all=True)["widgets"]
        assert all(row["role"] and row["name"] for row in rows)
        listed = names(batch, widget="Controls", size=[640, 360])
    assert listed["Name the lamp"]["role"] == "text_field"
    assert listed["Name the lamp"]["value"] == "Lamp"
    assert listed["Brightness"]["range"] == [0, 60]
    assert listed["Colour"]["menu"] == ["Reverse the list"]
    assert listed["Share"]["disabled"]
    assert listed["Bounce"]["parent"] == listed["Controls"]["widget"]
    assert listed["Controls"]["box"] == [12, 12, 200, 336]
    assert "Cancel" not in listed


@pytest.mark.parametrize(
    ("method", "params", "code", "words"),
    [
        ("ui.click", {"widget": "Bonce"}, "unknown_entity", "'Bounce'"),
        ("ui.click", {"widget": "Share"}, "widget_unavailable", "disabled"),
        ("ui.click", {"widget": "Keep"}, "widget_unavailable", "'Confirm'"),
        ("ui.click", {"widget": "Floor"}, "wrong_kind", "not a widget"),
        ("ui.click", {"widget": "Title"}, "wrong_kind", "'label'"),
        ("ui.click", {"widget": "Colour"}, "missing_field", "'item'"),
        ("ui.click", {"widget": "Colour", "item": "Ambre"}, "unknown_value", "'Amber'"),
        ("ui.click", {"widget": "Colour", "item": 8}, "unknown_value", "8"),
        ("ui.type", {"widget": "Name", "text": "a\nb"}, "invalid_text", "character 2"),
        ("ui.type", {"widget": "Name", "text": "é" * 25}, "too_large", "24"),
        ("ui.type", {"widget": "Bounce", "text": "a"}, "wrong_kind", "'button'"),
        ("ui.set", {"widget": "Spinning", "value": "yes"}, "wrong_type", ""),
        ("ui.cancel", {}, "nothing_to_do", "modal"),
    ],
)
def test_what_a_player_could_not_do_is_refused(gallery, method, params, code, words):
    with Batch(gallery) as batch:
        before = batch("sim.step", ticks=1)["hash"]
        error = batch.reply(method, **params)["error"]
        assert batch("sim.hash")["hash"] == before
    assert error["code"] == code
    assert words in error["message"] + error["hint"]


def test_a_modal_blocks_an_agent_as_it_does_a_player(gallery):
    with Batch(gallery) as batch:
        batch("sim.step", ticks=1)
        assert not batch("ui.wants")["keyboard"]
        batch("ui.click", widget="Reset…")
        batch("sim.step", ticks=1)
        assert batch("ui.wants")["keyboard"]
        assert names(batch)["Bounce"]["behind_modal"]
        assert "behind a modal" in batch.reply("ui.click", widget="Bounce")["error"]["message"]
        # An entity has this name too, but only the modal's button can be used.
        assert batch("ui.click", widget="Reset")["name"] == "Do reset"


def test_a_binding_goes_both_ways(gallery):
    with Batch(gallery) as batch:
        batch("sim.step", ticks=1)
        batch("ui.set", widget="Brightness", value=1000)
        assert component(batch, "Lamp", "PointLight")["intensity"] == 60
        batch("entity.set", entity="Lamp", components={"PointLight": {"intensity": 7}})
        batch("sim.step", ticks=1)
        assert component(batch, "Brightness", "UiSlider")["value"] == 7
        wrong = {"UiBinding": {"field": "PointLight.intensty"}}
        error = batch.reply("entity.set", entity="Brightness", components=wrong)["error"]
        assert "'intensity'" in error["hint"]
        batch("entity.despawn", entity="Lamp")
        batch("sim.step", ticks=1)
        assert component(batch, "Brightness", "UiSlider")["value"] == 7


def test_what_is_done_to_widgets_forks_rewinds_saves_and_replays(gallery):
    with Batch(gallery) as batch:
        batch("sim.step", ticks=5)
        batch("world.fork", name="untouched")
        batch("ui.type", widget="Name", text="Ada")
        batch("ui.click", widget="Bounce")
        batch("ui.click", widget="Language", item="Français")
        batch("sim.step", ticks=20)
        batch("world.save")
        end = batch("sim.step", ticks=60)["hash"]
        assert "1 rebond" in names(batch)
        assert component(batch, "Name", "UiTextField", world="untouched")["value"] == "Lamp"
        batch("replay.save", path="temp/run.replay")
        batch("sim.rewind", tick=5)
        assert "0 bounces" in names(batch)
        assert batch("sim.step", ticks=80)["hash"] == end
        batch("world.load")
        assert batch("sim.step", ticks=60)["hash"] == end
    assert orrery_json("replay", gallery, gallery / "temp/run.replay")["hash"] == end


def test_every_script_around_a_widget_hears_of_it(project):
    (project / "scripts/ear.lua").write_text(
        "return { state = { heard = 0 }, on_events = function(self, events)"
        " self.state.heard = self.state.heard + #events end }"
    )
    ear = {"UiWidget": {}, "Script": {"source": "scripts/ear.lua"}}
    family = {"Root": None, "Menu": "Root", "Other": "Root", "Row": "Menu"}
    entities = [{"name": name, "parent": up, "components": ear} for name, up in family.items()]
    button = {"name": "Play", "parent": "Row", "components": {"UiButton": {}}}
    write_scene(project, [*entities, button])
    with Batch(project) as batch:
        batch("ui.click", widget="Play")
        batch("sim.step", ticks=2)
        heard = [component(batch, name, "Script")["state"]["heard"] for name in family]
    assert heard == [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("before", "after", "status", "words"),
    [
        ("Script.state.bounces", "Script.state.bonces", 0, "Did you mean 'bounces'?"),
        ('"style": "note"', '"style": "nite"', 0, "Did you mean 'note'?"),
        ('"select": "label"', '"select": "lable"', 0, "Did you mean 'label'?"),
        ('"Ember"], "value": 0', '"Ember"], "value": 8', 0, "8 items"),
        ("Script.state.spins", "Script.state.name", 1, "a UiToggle cannot show"),
        ('"anchor": [0, 1, 1, 1]', '"anchor": [1, 1, 0, 1]', 1, "ends before it starts"),
        ('"select": "label"', '"fonts": ["gone.ttf"]', 1, "gone.ttf"),
        ('"select": "label"', '"image": "gone.png"', 1, "gone.png"),
    ],
)
def test_check_finds_slips_in_widgets(gallery, before, after, status, words):
    scene = gallery / "scenes/main.scene"
    scene.write_text(scene.read_text().replace(before, after, 1))
    done = orrery("check", gallery, status=status)
    assert words in done.stdout + done.stderr


def test_check_finds_a_damaged_font(project):
    (project / "title.ttf").write_bytes(b"\0\1\0\0 cut short")
    done = orrery("check", project, status=1)
    assert "title.ttf" in done.stdout + done.stderr
