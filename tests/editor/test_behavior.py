"""The Behavior panel, and navigation in the viewport."""

import math
import re

from tests.support.editor import Started
from tests.support.flat import write_resource
from tests.support.programs import ROOT
from tests.support.served import wait_until


def thing(name, position, **components):
    return {"name": name, "components": {"Transform": {"position": position}, **components}}


def block(name, position, size, roll=0.0, grey=0.12):
    made = thing(name, position, MeshRenderer={"color": [grey, grey, grey, 1]}, Collider={})
    turn = [0, 0, math.sin(roll / 2), math.cos(roll / 2)]
    made["components"]["Transform"] |= {"scale": size, "rotation": turn}
    return made


def write_yard(project):
    """The manual's guard, in a yard with a wall, a ramp up to a deck, and a jump down from it."""
    manual = (ROOT / "docs/behavior-trees.md").read_text()
    (project / "guard.tree").write_text(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])
    eye = thing("Eye", [0, 11, 10.5], Camera={})
    eye["components"]["Transform"]["rotation"] = [-math.sin(0.42), 0, 0, math.cos(0.42)]
    figure = {"MeshRenderer": {"mesh": "builtin:capsule"}}
    guard = thing("Guard", [-5, 0, 3], NavAgent={"speed": 0.3}, Behavior={"tree": "guard.tree"})
    body = {**thing("Body", [0, 0.6, 0], **figure), "parent": "Guard"}
    body["components"]["Transform"]["scale"] = [0.6, 0.6, 0.6]
    entities = [
        thing("Navigation", [0, 0, 0], NavMesh={}),
        block("Floor", [0, -0.25, 0], [14, 0.5, 11], grey=0.04),
        block("Wall", [-3, 0.5, 2], [0.4, 1, 5]),
        block("Deck", [4, 0.75, -2.5], [4, 1.5, 5]),
        block("Ramp", [0.03, 0.66, -3.5], [4.3, 0.2, 2.4], math.atan2(1.5, 4)),
        thing("Mud", [1, 0, 3], NavArea={"half_extents": [1.5, 1, 1], "cost": 5}),
        thing("Drop", [5, 1.5, -0.6], NavLink={"end": [0, -1.5, 2.6], "kind": "jump", "cost": 9}),
        thing("Thief", [4.5, 1.5, -1.5]),
        guard,
        body,
    ]
    write_resource(project / "scenes/main.scene", "scene", entities=[eye, *entities])


def edge_pixels(display):
    colours = display.picture().convert("RGB").getcolors(1 << 24)
    return sum(count for count, (r, g, b) in colours if r < 150 and g > 200 and b > 230)


def test_a_tree_is_watched_in_play_and_its_floors_are_drawn(display, config, project, tmp_path):
    write_yard(project)
    with Started(display, project, config) as editor:

        def says(words):
            wait_until(lambda: words in editor.text("Running branch"))

        editor.do("panel.behavior")
        says("Select an entity")
        editor.settle()
        plain = edge_pixels(display)
        editor("editor.select", entities=["Guard"])
        says("Guard: nothing runs")
        wait_until(lambda: edge_pixels(display) > plain + 300)

        editor.do("play.start")
        says("selector → patrol")
        editor.game("behavior.set", entity="Guard", name="foe", value="Thief")
        says("selector → fight → move_to")
        assert editor.find("Behavior tree", "move_to foe")
        assert editor.find("Blackboard", "foe")

        def last_nodes():
            nodes = editor.game("behavior.inspect", entity="Guard")["nodes"]
            return {node["status"] for node in nodes[-3:]}

        assert "aborted" in last_nodes()
        editor.click("Restart Tree")
        wait_until(lambda: last_nodes() == {"idle"})
        editor.do("panel.scene")
        editor.do("play.pause")
        editor.settle()
        display.picture().save(tmp_path / "behavior.png")
