"""A 2D project with art that a test can tell apart, and a session on it."""

import json
from contextlib import contextmanager

from PIL import Image

from tests.support.programs import Batch, orrery

BLACK, WHITE, MAGENTA = (0, 0, 0), (255, 255, 255), (255, 0, 255)
SIZE = 128  # Of pictures, which show 8 m: 16 pixels a metre, as the art has.
EYE = {
    "Transform": {"position": [0, 0, 10]},
    "Camera": {"projection": "orthographic", "height": 8},
}
BACKDROP = {"Environment": {"background": "flat", "flat_color": [0, 0, 0, 1]}}


def color_of(frame):
    return (20 + frame * 14, 230 - frame * 11, 40 + frame % 4 * 60)


def tile_image(frame):
    """Its colour, with a white mark near its top left corner that shows each flip."""
    image = Image.new("RGB", (16, 16), color_of(frame))
    image.paste(WHITE, (1, 1, 5, 3))
    return image


def atlas(margin=0, spacing=0):
    """Sixteen tiles, in four rows."""
    side = 2 * margin + 64 + 3 * spacing
    image = Image.new("RGB", (side, side), (255, 0, 0))
    for frame in range(16):
        corner = (margin + step * (16 + spacing) for step in (frame % 4, frame // 4))
        image.paste(tile_image(frame), tuple(corner))
    return image


def write_resource(path, kind, **body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"kind": kind, "version": 1, **body}, indent=1))


def write_sheet(project, name="tiles.sheet", **body):
    write_resource(project / name, "sheet", **{"image": "tiles.png", "cell": [16, 16], **body})


def write_scene(project, **entities):
    named = {"Eye": EYE, "Backdrop": BACKDROP, **entities}
    listed = [{"name": name, "components": components} for name, components in named.items()]
    write_resource(project / "scenes/main.scene", "scene", entities=listed)


def make_project(folder):
    project = folder / "Mes jeux" / "é b"
    orrery("new", project, "--template", "empty-2d")
    atlas().save(project / "tiles.png")
    write_sheet(project)
    write_scene(project)
    return project


def pixel_of(x, y):
    """The pixel whose bottom left corner is at that point of the world."""
    return round(SIZE / 2 + 16 * x), round(SIZE / 2 - 16 * y) - 1


def cell_of(picture, x, y):
    left, bottom = pixel_of(x, y)
    return picture.crop((left, bottom - 15, left + 16, bottom + 1))


def colors_in(picture):
    return {color for _, color in picture.getcolors(1 << 20)}


def same(a, b):
    return a.size == b.size and a.tobytes() == b.tobytes()


class Game(Batch):
    def spawn(self, name, at=(0, 0), parent=None, **components):
        place = {"position": [*at, 0][:3], **components.pop("Transform", {})}
        self(
            "entity.spawn", name=name, parent=parent, components={"Transform": place, **components}
        )

    def set(self, entity, **components):
        return self("entity.set", entity=entity, components=components)

    def get(self, entity, component, **more):
        return self("entity.get", entity=entity, **more)["components"][component]

    def place(self, entity):
        return self("entity.get", entity=entity)["world_position"][:2]

    def all_with(self, component):
        return self("entity.query", limit=10_000, **{"with": [component]})["entities"]

    def shoot(self, size=(SIZE, SIZE), **more):
        reply = self("view.screenshot", path="shot.png", size=size, **more)
        return Image.open(reply["path"]).convert("RGB")

    def error(self, method, **params):
        return self.reply(method, **params)["error"]


@contextmanager
def playing(project, *flags, **entities):
    write_scene(project, **entities)
    with Game(project, *flags) as game:
        yield game
