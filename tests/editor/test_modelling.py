"""Modelling with the real pointer: each gesture is a command, and one step of undo."""

import math

import pytest

from tests.support.editor import PAUSE, Started
from tests.support.flat import write_resource
from tests.support.programs import orrery
from tests.support.served import wait_until


@pytest.fixture
def editor(display, config, tmp_path):
    orrery("new", tmp_path / "shop")
    write_resource(tmp_path / "shop/scenes/main.scene", "scene", entities=[])
    with Started(display, tmp_path / "shop", config) as started:
        started.do("panel.modelling")
        yield started
        display.picture().save(tmp_path / "end.png")


def volume(editor, entity="Box"):
    return editor("shape.inspect", entity=entity)["volume"]


def step(editor, label, act):
    before = editor.steps()
    act()
    wait_until(lambda: editor.steps() == [label, *before])
    editor.settle()


def run(editor, operation, **fields):
    editor.click(operation)
    for field, text in fields.items():
        editor.enter(f"{operation} {field}", text)
    step(editor, operation, lambda: editor.click("Run the operation"))


def choose(editor, point):
    editor.settle()
    editor.click("Viewport", f"point:{point}")
    wait_until(lambda: editor.look_for("Viewport", "grip:y"))
    editor.settle()


def test_elements_are_chosen_moved_and_worked_on(editor):
    step(editor, "Create Box", lambda: editor.click("Add Box"))
    editor("entity.set", entity="Box", components={"Shape": {"size": [4, 2, 4]}})
    editor.click("Choose Faces")
    editor.click("Inset")
    wait_until(lambda: not editor.find("Run the operation")["enabled"])
    choose(editor, "1,1,1")
    run(editor, "Inset", width="1")
    run(editor, "Extrude", distance="1")
    assert volume(editor) == 36
    assert "36 m³, closed" in editor.text("Shape summary")

    def lift():
        grip = editor.place("Viewport", "grip:y")
        editor.drag(grip, (grip[0], grip[1] - 30))

    step(editor, "Move", lift)
    top = editor("shape.inspect", entity="Box")["bounds"][1][1]
    assert top > 2.2
    assert volume(editor) == pytest.approx(32 + 4 * (top - 1))
    assert editor.components("Box")["Transform"]["position"][1] == 0.5
    editor.display.picture().save(editor.project.parent / "face.png")

    step(editor, "Delete Faces", lambda: editor.keys("Delete"))
    assert "the mesh is open at" in editor.text("Shape summary")
    run(editor, "Repair")

    editor.click("Viewport", "point:-5,0,3")
    editor.keys("b")
    choose(editor, "2,0,2")
    before = volume(editor)
    run(editor, "Bevel", width="0.5")
    assert before - volume(editor) == pytest.approx(0.25, abs=0.05)

    editor.click("Choose Vertices")
    editor.settle()
    left, right = (editor.place("Viewport", f"point:{x},{top},{x * -1}") for x in (-1, 1))
    editor.drag((left[0] - 40, left[1] - 45), (right[0] + 40, left[1] + 22))
    editor.settle()
    editor.display.picture().save(editor.project.parent / "vertices.png")
    vertices = editor("shape.inspect", entity="Box")["vertices"]
    run(editor, "Merge Vertices")
    assert editor("shape.inspect", entity="Box")["vertices"] == vertices - 3

    editor.click("Viewport", "point:-5,0,3")
    editor.keys(*["ctrl+z"] * 7)
    wait_until(lambda: editor.components("Box")["Shape"]["kind"] == "box")
    assert volume(editor) == 32


def test_the_gizmo_turns_and_scales_elements_and_escape_gives_up_a_drag(editor):
    quarter = [0, 0.7071068, 0, 0.7071068]
    editor("shape.create", name="Box", rotation=quarter, shape={"size": [4, 2, 4]})
    editor("editor.select", entities=["Box"])
    editor.click("Choose Faces")
    choose(editor, "1,1,1")

    def drag(tool, grip, dx, dy):
        editor.do(f"tool.{tool}")
        editor.settle()
        x, y = editor.place("Viewport", f"grip:{grip}")
        step(editor, tool.title(), lambda: editor.drag((x, y), (x + dx, y + dy)))
        return [each for each in editor.components("Box")["Shape"]["vertices"] if each[1] == 1]

    x, y = editor.place("Viewport", "grip:y")
    editor.display.xdotool("mousemove", x, y, "mousedown", 1, *PAUSE, "mousemove", x, y - 30)
    wait_until(lambda: volume(editor) > 32)
    editor.keys("Escape")
    editor.display.xdotool("mouseup", 1)
    wait_until(lambda: editor.components("Box")["Shape"]["kind"] == "box")

    top = drag("scale", "x", 0, 25)
    assert [abs(z) for _, _, z in top] == [2] * 4
    assert all(abs(x) < 1.9 for x, _, _ in top)
    turned = drag("rotate", "y", 25, 0)
    assert turned != top
    assert [math.hypot(x, z) for x, _, z in turned] == pytest.approx(
        [math.hypot(x, z) for x, _, z in top], abs=1e-3
    )

    editor("shape.create", name="Pin", position=[0, -1, 0], shape={"size": [1, 1, 1]})
    editor("editor.select", entities=["Pin", "Box"])
    before = volume(editor)
    run(editor, "Boolean")
    assert volume(editor) == pytest.approx(before - 0.5)
    assert not editor.components("Pin")


def test_booleans_and_the_stack_follow_the_selection_and_reach_the_game(editor):
    editor("shape.create", name="Wall", shape={"size": [6, 3, 1]})
    editor("shape.create", name="Door", position=[0, -0.5, 0], shape={"size": [1, 2, 1]})
    editor("editor.select", entities=["Door", "Wall"])
    editor.settle()

    def add(kind):
        editor.click("Add Modifier")
        editor.click("Menu", kind)

    step(editor, "Add Boolean Modifier", lambda: add("Boolean"))
    assert volume(editor, "Wall") == 16
    assert not editor.components("Door")["MeshRenderer"]["visible"]

    editor("editor.select", entities=["Door"])
    editor.settle()
    grip = editor.place("Viewport", "grip:y")
    step(editor, "Move", lambda: editor.drag(grip, (grip[0], grip[1] + 25)))
    sunk = -0.5 - editor.components("Door")["Transform"]["position"][1]
    assert sunk > 0.2
    assert volume(editor, "Wall") == pytest.approx(16 + sunk)
    editor.display.picture().save(editor.project.parent / "operand.png")

    editor("editor.select", entities=["Wall"])
    editor.click("Operations")
    step(editor, "Add Array Modifier", lambda: add("Array"))
    step(editor, "Change Modifier", lambda: editor.enter("Modifier 2 count", "3"))
    assert volume(editor, "Wall") == pytest.approx(3 * (16 + sunk))
    editor.display.picture().save(editor.project.parent / "stack.png")
    step(editor, "Move Modifier", lambda: editor.click("Move up Modifier 2"))
    assert volume(editor, "Wall") == pytest.approx(52 + sunk)
    step(editor, "Apply Modifiers", lambda: editor.click("Apply through Modifier 1"))
    assert [each["kind"] for each in editor.components("Wall")["Shape"]["modifiers"]] == ["boolean"]

    editor.click("Export Shapes as glTF")
    editor.dialog("Export the Selected Shapes")
    editor.keys("Return")
    wait_until((editor.project / "assets/Wall.glb").exists)

    editor.do("play.start")
    editor.game_is("playing")

    def hits(x):
        return editor.game("physics.raycast", origin=[x, -1.4, 5], direction=[0, 0, -1])["hits"]

    assert not hits(0)
    assert hits(9)[0]["name"] == "Wall"
