"""The hierarchy, the viewport and the inspector."""

import json
import math

import pytest

from tests.support.served import wait_until


def transform(editor, name):
    return editor.components(name)["Transform"]


def select(editor, *names, frame=False):
    editor("editor.select", entities=list(names), frame=frame)
    editor.settle()


def parent_of(editor, name):
    return editor("entity.get", entity=name).get("parent")


def test_the_hierarchy_creates_renames_reparents_copies_and_searches(editor):
    editor.click("Create")
    editor.click("Menu", "Physics")
    editor.click("Physics", "Ball")
    wait_until(lambda: editor.selection() == ["Ball"])

    editor.keys("F2")
    wait_until(lambda: editor.state()["focus"] != "Viewport")
    editor.display.xdotool("type", "<b>A & B")
    editor.keys("Return")
    editor.find("Entities", "<b>A & B")

    place = editor("entity.get", entity="<b>A & B")["world_position"]
    editor.drag(editor.place("Entities", "<b>A & B"), editor.place("Entities", "Crate"))
    wait_until(lambda: parent_of(editor, "<b>A & B"))
    assert editor("entity.get", entity="<b>A & B")["world_position"] == pytest.approx(place)

    editor.click("Entities", "Crate")
    wait_until(lambda: editor.selection() == ["Crate"])
    editor.keys("ctrl+d")
    wait_until(lambda: editor.selection() == ["Crate 2"])
    editor.keys("ctrl+x")
    wait_until(lambda: not editor.components("Crate 2"))
    editor.keys("ctrl+v")
    editor.find("Entities", "Crate 2")
    assert editor.steps() == ["Paste", "Delete", "Duplicate", "Reparent", "Rename", "Create Ball"]

    editor.keys("ctrl+f")
    editor.type_in("Search entities", "camera")
    wait_until(lambda: editor.selection() == ["Eye"])
    assert editor.text("Entities") == "Eye"


def test_the_viewport_selects_by_click_and_by_box(editor):
    for name, x in [("Left", -2), ("Right", 2)]:
        components = {"Transform": {"position": [x, 5, 0]}, "MeshRenderer": {}}
        editor("entity.spawn", name=name, components=components)
    editor.do("view.front")
    select(editor, "Left", "Right", frame=True)
    editor.do("tool.select")
    select(editor)

    editor.click("Viewport", "Right")
    wait_until(lambda: editor.selection() == ["Right"])
    editor.settle()
    wait_until(
        lambda: (255, 168, 48) in {c for _, c in editor.display.picture().getcolors(1 << 24)}
    )

    left, middle = editor.place("Viewport", "Left"), editor.place("Viewport", "Crate")
    reach = (middle[0] - left[0]) // 2
    editor.drag((left[0] - reach, left[1] - reach), (middle[0] + reach, middle[1] + reach))
    wait_until(lambda: sorted(editor.selection()) == ["Crate", "Left"])


def test_the_camera_orbits_pans_zooms_and_flies(editor):
    select(editor, "Crate", frame=True)
    middle = editor.place("Viewport")
    moved = (middle[0] + 40, middle[1])

    def changes(entity, *words):
        before = editor.place("Viewport", entity)
        editor.display.xdotool("mousemove", *moved, *words)
        wait_until(lambda: math.dist(editor.place("Viewport", entity), before) > 4)

    grip = editor.place("Viewport", "grip:x")
    editor.drag(middle, moved, button=2)
    wait_until(lambda: editor.place("Viewport", "grip:x") != grip)
    assert math.dist(editor.place("Viewport", "Crate"), middle) < 3
    changes("Crate", "click", "--repeat", 3, 5)
    changes("Crate", "key", "shift+Left")
    changes("Crate", "mousedown", 3, "keydown", "a")
    editor.display.xdotool("keyup", "a", "mouseup", 3)
    assert editor.steps() == []


def test_a_grip_turns_and_scales_in_steps_and_each_drag_is_one_step_of_undo(editor):
    select(editor, "Crate", frame=True)
    editor.keys("y", "r")
    wait_until(lambda: editor.look_for("Viewport", "grip:y"))
    editor.settle()
    x, y = editor.place("Viewport", "grip:y")
    editor.drag((x, y), (x, y - 47))
    wait_until(lambda: editor.steps() == ["Scale"])
    scale = transform(editor, "Crate")["scale"]
    assert (scale[0], scale[1] % 0.25, scale[2]) == (1, 0, 1)
    assert scale[1] > 1

    editor.do("tool.rotate")
    x, y = editor.place("Viewport", "grip:y")
    editor.drag((x, y), (x + 50, y + 10))
    wait_until(lambda: editor.steps() == ["Rotate", "Scale"])
    editor.settle()
    turned = float(editor.text("Transform rotation Y"))
    assert turned != 0
    assert turned % 15 == 0


def test_the_inspector_edits_several_entities_and_refuses_what_is_out_of_range(editor):
    select(editor, "Ground", "Crate")
    assert editor.text("Transform position Y") == ""
    assert not editor.look_for("Rigid Body mass")
    editor.enter("Transform position X", "2,5")
    wait_until(lambda: transform(editor, "Ground")["position"] == [2.5, -0.5, 0])
    assert transform(editor, "Crate")["position"] == [2.5, 5, 0]

    editor.enter("Collider friction", "-1")
    wait_until(lambda: "friction" in editor.text("Status"))
    assert float(editor.text("Collider friction")) >= 0

    x, y = editor.place("Transform position Z")
    editor.drag((x, y), (x - 50, y))
    wait_until(lambda: transform(editor, "Crate")["position"][2] == -0.5)
    assert editor.steps() == ["Set Transform.position"] * 2
    editor.keys("ctrl+z")
    wait_until(lambda: transform(editor, "Crate")["position"] == [2.5, 5, 0])


def test_the_inspector_has_colours_assets_entities_and_script_state(editor):
    editor("entity.set", entity="Crate", components={"Joint": {}})
    select(editor, "Crate")
    editor.enter("Mesh Renderer color", "#ff8000")
    editor.click("Choose Mesh Renderer mesh")
    editor.type_in("Search assets", "sphere")
    assert editor.text("Script state luck") == "0"
    editor.enter("Script state luck", "3")
    wait_until(lambda: editor.components("Crate")["Script"]["state"] == {"count": 7, "luck": 3})
    look = editor.components("Crate")["MeshRenderer"]
    assert (look["color"], look["mesh"]) == ([1, 0.2159, 0, 1], "builtin:sphere")

    editor.click("Joint other")
    editor.type_in("Search entities", "gro")
    wait_until(lambda: editor.text("Joint other") == "Ground")
    editor.click("Joint menu")
    editor.click("Menu", "Remove")
    wait_until(lambda: "Joint" not in editor.components("Crate"))


def test_an_override_is_marked_reverted_and_applied(editor):
    editor("prefab.save", entity="Crate", path="prefabs/crate.prefab")
    editor("entity.spawn", name="Copy", components={"Prefab": {"source": "prefabs/crate.prefab"}})
    select(editor, "Copy")
    assert not editor.look_for("Revert Rigid Body mass")
    editor.enter("Rigid Body mass", "9")
    editor.click("Revert Rigid Body mass")
    wait_until(lambda: editor.text("Rigid Body mass") == "1")

    editor.enter("Rigid Body mass", "4")
    editor.find("Revert Rigid Body mass")
    editor.click("Apply Overrides")
    editor.click("Apply")
    wait_until(lambda: not editor.look_for("Revert Rigid Body mass"))
    prefab = json.loads((editor.project / "prefabs/crate.prefab").read_text())
    assert prefab["entities"][0]["components"]["RigidBody"]["mass"] == 4


def test_it_works_by_keyboard_alone_and_all_that_takes_the_focus_has_a_name(editor):
    editor.keys("ctrl+3")
    editor.focused("Entities")
    editor.keys("Home", "Down")
    wait_until(lambda: editor.selection() == ["Crate"])
    editor.keys("ctrl+4")
    editor.focused("Name")
    seen = ["Name"]
    while seen[-1] != "Add Component":
        editor.keys("Tab")
        wait_until(lambda: editor.state()["focus"] != seen[-1])
        seen.append(editor.state()["focus"])
        assert seen[-1], seen
        assert seen.count(seen[-1]) == 1, seen
        if seen[-1] == "Transform position Y":
            editor.type_in(seen[-1], "7")
    assert seen.index("Transform position X") < seen.index("Mesh Renderer color")
    assert transform(editor, "Crate")["position"] == [0, 7, 0]
