"""The interface's layer, as screenshots show it."""

import pytest
from PIL import Image

from tests.support.programs import Batch, orrery
from tests.support.projects import write_scene

CANVAS = {"UiCanvas": {"size": [64, 64]}}
FLAT = {"UiTheme": {"styles": [{"radius": 0, "border": 0, "padding": [0, 0, 0, 0]}]}}
EYE = {"name": "Eye", "components": {"Transform": {"position": [0, 0, 5]}, "Camera": {}}}


def widget(name, parent=None, **components):
    return {"name": name, "components": components} | ({"parent": parent} if parent else {})


def shoot(project, entities, **params):
    write_scene(project, [EYE, *entities])
    with Batch(project) as batch:
        batch("sim.step", ticks=1)
        batch("view.screenshot", path="shot.png", size=[64, 64], **params)
    return Image.open(project / "shot.png").convert("RGBA")


def near(*color):
    return pytest.approx(color, abs=2)


@pytest.mark.parametrize("quality", ["high", "compatibility"])
def test_the_layer_blends_in_linear_light_and_can_be_had_alone(project, quality):
    half = {"UiPanel": {"color": [1, 1, 1, 0.5]}}
    entities = [
        widget("Screen", **CANVAS, **FLAT),
        widget("Back", "Screen", UiPanel={"color": [0, 0, 0, 1]}, UiWidget={"size": [16, 64]}),
        widget("Veil", "Screen", **half, UiWidget={"size": [32, 64]}),
    ]
    over = shoot(project, entities, quality=quality)
    alone = shoot(project, entities, quality=quality, ui="alone")
    off = shoot(project, entities, quality=quality, ui="off")
    assert over.getpixel((8, 8)) == near(188, 188, 188, 255)
    assert over.getpixel((50, 8)) == off.getpixel((50, 8))
    assert over.getpixel((24, 8)) != off.getpixel((24, 8))
    assert alone.getpixel((24, 8)) == near(255, 255, 255, 128)
    assert alone.getpixel((50, 8))[3] == 0


def test_an_image_keeps_its_slices_and_is_clipped(project):
    frame = Image.new("RGB", (6, 6), "red")
    frame.paste("blue", (2, 2, 4, 4))
    frame.save(project / "frame.png")
    image = {"image": "frame.png", "slice": [2, 2, 2, 2], "nearest": True}
    picture = shoot(
        project,
        [
            widget("Screen", **CANVAS),
            widget("Window", "Screen", UiWidget={"size": [40, 30], "clip": True}),
            widget("Frame", "Window", UiImage=image, UiWidget={"size": [60, 60]}),
        ],
        ui="alone",
    )
    assert picture.getpixel((1, 20)) == near(255, 0, 0, 255)
    assert picture.getpixel((2, 20)) == near(0, 0, 255, 255)
    assert picture.getchannel("A").getbbox() == (0, 0, 40, 30)


@pytest.mark.parametrize("quality", ["high", "compatibility"])
def test_a_canvas_in_the_world_is_hidden_by_what_is_in_front(project, quality):
    canvas = {"space": "world", "size": [400, 400], "pixels_per_meter": 100}
    picture = shoot(
        project,
        [
            widget("Sign", UiCanvas=canvas, UiPanel={"color": [0, 1, 0, 1]}, Transform={}),
            widget("Post", Transform={"position": [0, 0, 1]}, MeshRenderer={"color": [1, 0, 0, 1]}),
        ],
        quality=quality,
    )
    red, green, *_ = picture.getpixel((32, 32))
    assert red > 2 * green
    red, green, *_ = picture.getpixel((16, 32))
    assert green > 2 * red


PAINTERS = {
    "lua": """return { update = function(self)
      paint.box(self.entity, vec2(0.5, 0), vec2(1, 0.25), vec4(0, 1, 0, 1))
      paint.circle(self.entity, vec2(0.25, 0.75), 6)
    end }""",
    "js": """export default { update() {
      paint.box(this.entity, vec2(0.5, 0), vec2(1, 0.25), vec4(0, 1, 0, 1));
      paint.circle(this.entity, vec2(0.25, 0.75), 6);
    } };""",
    "py": """from orrery import Color, Script, Vec2, paint
class Painter(Script):
    def update(self, dt):
        paint.box(self.entity, Vec2(0.5, 0), Vec2(1, 0.25), Color(0, 1, 0, 1))
        paint.circle(self.entity, Vec2(0.25, 0.75), 6)
""",
}


@pytest.mark.parametrize("language", PAINTERS)
def test_a_script_paints_into_a_widget(project, language):
    orrery("trust", project)
    (project / f"scripts/painter.{language}").write_text(PAINTERS[language])
    script = {"source": f"scripts/painter.{language}"}
    picture = shoot(project, [widget("Screen", **CANVAS, Script=script)], ui="alone")
    assert picture.getpixel((32, 15)) == near(0, 255, 0, 255)
    assert picture.getpixel((31, 15))[3] == picture.getpixel((32, 16))[3] == 0
    assert picture.getpixel((16, 52)) == near(255, 255, 255, 255)
    assert picture.getpixel((21, 53))[3] == 0
