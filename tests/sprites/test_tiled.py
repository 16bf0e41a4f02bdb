"""Maps as Tiled saves them."""

import base64
import gzip
import json
import os
import shutil
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from tests.sprites.test_tiles import outlines, wait_for
from tests.support.flat import (
    MAGENTA,
    cell_of,
    colors_in,
    playing,
    same,
    tile_image,
    write_resource,
    write_scene,
)
from tests.support.programs import orrery, orrery_json

X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
IDS = [1, 2 | X, 3 | Y, 0, 4 | X | DIAGONAL, 16]
RAW = struct.pack("<6I", *IDS)
# A Zstandard frame with one block that is stored as it is.
ZSTD = b"\x28\xb5\x2f\xfd\x20" + bytes([len(RAW)]) + (len(RAW) << 3 | 1).to_bytes(3, "little") + RAW
PACKED = {"": RAW, "zlib": zlib.compress(RAW), "gzip": gzip.compress(RAW), "zstd": ZSTD}
TILES = """<tileset name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="../tiles.png" width="64" height="64"/>
 <tile id="0" type="ice">
  <properties><property name="slip" type="float" value="0.5"/></properties>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="1"><objectgroup>
  <object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
 <tile id="15"><animation>
  <frame tileid="15" duration="500"/><frame tileid="7" duration="250"/></animation></tile>
 <wangsets><wangset name="Paths" type="edge" tile="-1">
  <wangcolor name="road" color="#ff0000" tile="-1" probability="1"/>
  <wangtile tileid="8" wangid="0,0,1,0,0,0,0,0"/><wangtile tileid="9" wangid="0,0,1,0,0,0,1,0"/>
  <wangtile tileid="10" wangid="0,0,0,0,0,0,1,0"/>
 </wangset></wangsets>
</tileset>"""
JSON_TILES = {
    "type": "tileset",
    "image": "../tiles.png",
    "tilewidth": 16,
    "tileheight": 16,
    "columns": 4,
}
GRID = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
CSV = f'<data encoding="csv">\n{",".join(map(str, IDS))}\n</data>'


def layer(data=CSV, more=""):
    return f'<layer id="1" name="Ground" width="3" height="2" {more}>{data}</layer>'


def write_map(project, body, sets='<tileset firstgid="1" source="t.tsx"/>', **more):
    (project / "maps").mkdir(exist_ok=True)
    (project / "maps/t.tsx").write_text(TILES)
    attributes = " ".join(f'{key}="{value}"' for key, value in {**GRID, **more}.items())
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n{sets}\n{body}\n</map>'
    (project / "maps/a.tmx").write_text(text)


def opened(project, source="maps/a.tmx", **settings):
    return playing(project, Level={"TiledMap": {"source": source, **settings}})


def assert_shows_the_six(picture):
    assert same(cell_of(picture, 0, -1), tile_image(0))
    assert same(cell_of(picture, 1, -1), ImageOps.mirror(tile_image(1)))
    assert same(cell_of(picture, 2, -1), ImageOps.flip(tile_image(2)))
    assert cell_of(picture, 0, -2).getbbox() is None
    assert same(cell_of(picture, 1, -2), tile_image(3).transpose(Image.Transpose.ROTATE_270))
    assert same(cell_of(picture, 2, -2), tile_image(15))


@pytest.mark.parametrize("encoding", ["csv", "xml", *PACKED])
def test_each_encoding_of_xml(project, encoding):
    data = CSV
    if encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in IDS) + "</data>"
    elif encoding != "csv":
        text = base64.b64encode(PACKED[encoding]).decode()
        data = f'<data encoding="base64" compression="{encoding}">\n   {text}\n  </data>'
    write_map(project, layer(data))
    with opened(project) as game:
        assert_shows_the_six(game.shoot())


@pytest.mark.parametrize(("name", "packing"), [("a.tmj", None), ("a.json", "zlib"), ("a.tmj", "")])
def test_json_with_its_tile_set_inside_or_outside(project, name, packing):
    ground = {"type": "tilelayer", "id": 1, "name": "Ground", "width": 3, "height": 2, "data": IDS}
    tile_set = {"firstgid": 1, **JSON_TILES}
    (project / "maps").mkdir()
    if packing is not None:
        text = base64.b64encode(PACKED[packing]).decode()
        ground |= {"encoding": "base64", "compression": packing, "data": text}
        (project / "maps/t.tsj").write_text(json.dumps(JSON_TILES))
        tile_set = {"firstgid": 1, "source": "t.tsj"}
    body = {"type": "map", **GRID, "tilesets": [tile_set], "layers": [ground]}
    (project / "maps" / name).write_text(json.dumps(body))
    with opened(project, f"maps/{name}") as game:
        assert_shows_the_six(game.shoot())
    orrery("check", project)


def test_a_map_without_end_in_a_group_with_an_offset(project):
    chunk = f'<chunk x="-2" y="-1" width="3" height="2">{",".join(map(str, IDS))}</chunk>'
    inner = layer(f'<data encoding="csv">{chunk}</data>', 'offsety="16"')
    write_map(project, f'<group id="2" name="G" offsetx="32">{inner}</group>', infinite=1)
    with opened(project) as game:
        assert_shows_the_six(game.shoot())


def test_tiles_bring_their_shapes_properties_animations_and_terrains(project):
    write_map(project, layer())
    with opened(project) as game:
        assert outlines(game) == [[[0, -1], [2, -1], [1, 0], [0, 0], [0, -1]]]
        found = game("tiles.get", entity="Ground", point=[0.5, -0.5])
        assert (found["type"], found["properties"], found["solid"]) == ("ice", {"slip": 0.5}, True)
        game("tiles.set", entity="Ground", cell=[0, 1], to=[2, 1], terrain="road")
        road = [game("tiles.get", entity="Ground", cell=[x, 1])["tile"] for x in range(3)]
        assert road == [8, 9, 10]
        game("sim.step", ticks=31)
        assert same(cell_of(game.shoot(), 2, -2), tile_image(7))


def test_a_collection_s_large_tile_stands_on_its_cell(project):
    tree = Image.new("RGB", (16, 32))
    tree.paste(tile_image(5), (0, 0))
    tree.paste(tile_image(6), (0, 16))
    tree.save(project / "tree.png")
    sets = """<tileset firstgid="1" source="t.tsx"/>
      <tileset firstgid="17" name="c" tilewidth="16" tileheight="32" columns="0">
       <tile id="3"><image source="../tree.png" width="16" height="32"/></tile></tileset>"""
    image = '<imagelayer id="2" offsetx="-64"><image source="../tiles.png"/></imagelayer>'
    write_map(project, layer('<data encoding="csv">0,0,0,20,2,0</data>') + image, sets)
    with opened(project) as game:
        picture = game.shoot()
    for x, y, frame in ((0, -1, 5), (0, -2, 6), (1, -2, 1), (-4, -1, 0), (-1, -4, 15)):
        assert same(cell_of(picture, x, y), tile_image(frame))


OBJECTS = """<objectgroup id="3" name="Things">
 <object id="1" name="Door" type="door" x="16" y="16" width="32" height="16">
  <properties>
   <property name="collider" value="trigger"/>
   <property name="to" type="object" value="2"/>
   <property name="locked" type="bool" value="true"/>
   <property name="keys" type="int" value="3"/>
   <property name="next" type="file" value="b.tmx"/>
   <property name="tint" type="color" value="#ffff0000"/>
   <property name="sign">One&#10;Two &amp; é</property>
   <property name="loot" type="class" propertytype="Loot">
    <properties><property name="gold" type="int" value="5"/></properties></property>
  </properties></object>
 <object id="2" name="Mark" x="-16" y="8"><point/></object>
 <object id="3" name="Ramp" x="0" y="64"><polygon points="0,0 32,0 32,-16"/>
  <properties><property name="collider" value="solid"/></properties></object>
 <object id="4" name="Turned" gid="6" x="-32" y="-32" width="16" height="16" rotation="90"/>
 <object id="5" name="Upended" gid="1073741831" x="-48" y="0" width="16" height="16"/>
 <object id="6" name="Made" template="t.tx" x="32" y="-16">
  <properties><property name="b" value="own"/></properties></object>
 <object id="7" name="Gem" type="gem" gid="2" x="-32" y="48" width="16" height="16">
  <properties><property name="RigidBody2D.mass" type="float" value="7"/></properties></object>
</objectgroup>"""
TEMPLATE = """<template><tileset firstgid="1" source="t.tsx"/>
 <object gid="1" width="16" height="16"><properties>
  <property name="a" value="base"/><property name="b" value="base"/></properties>
 </object></template>"""


@pytest.fixture
def things(project):
    write_map(project, layer() + OBJECTS)
    (project / "maps/t.tx").write_text(TEMPLATE)
    gem = {"Sprite": {"source": "tiles.sheet", "frame": 9}, "RigidBody2D": {"gravity_scale": 0}}
    write_resource(project / "gem.prefab", "prefab", entities=[{"components": gem}])
    with opened(project, prefabs=[{"type": "gem", "source": "gem.prefab"}]) as game:
        yield game


def test_objects_become_entities_with_their_properties(things):
    door = things.get("Door", "TiledProperties")
    assert (door["type"], door["size"], things.place("Door")) == ("door", [2, 1], [2, -1.5])
    assert door["values"] == {
        "collider": "trigger",
        "to": {"$entity": things("entity.get", entity="Mark")["entity"]},
        "locked": True,
        "keys": 3,
        "next": "maps/b.tmx",
        "tint": [1, 0, 0, 1],
        "sign": "One\nTwo & é",
        "loot": {"gold": 5},
    }
    assert things.get("Door", "Collider2D")["trigger"]
    assert things.place("Mark") == [-1, -0.5]
    assert things.get("Ramp", "Collider2D")["points"] == [[0, 0], [2, 0], [2, 1]]
    made = things.get("Made", "TiledProperties")
    assert (made["type"], made["values"]) == ("ice", {"slip": 0.5, "a": "base", "b": "own"})
    picture = things.shoot()
    assert same(cell_of(picture, -2, 1), tile_image(5).transpose(Image.Transpose.ROTATE_270))
    assert same(cell_of(picture, -3, 0), ImageOps.flip(tile_image(6)))
    assert same(cell_of(picture, 2, 1), tile_image(0))


def test_a_class_names_a_prefab_and_a_property_sets_its_field(things):
    assert things.place("Gem") == [-1.5, -3]
    sprite, body = things.get("Gem", "Sprite"), things.get("Gem", "RigidBody2D")
    assert (sprite["frame"], sprite["layer"], body["mass"], body["gravity_scale"]) == (9, 1, 7, 0)


def test_only_edits_are_saved_and_they_outlast_a_change_to_the_map(project, things):
    things.set("Mark", Transform={"position": [5, 5, 0]})
    things("scene.save")
    saved = json.loads((project / "scenes/main.scene").read_text())["entities"]
    assert [list(each.get("overrides", ())) for each in saved] == [[], [], ["object-2"]]
    things("scene.load", path="scenes/main.scene")
    things("sim.step", ticks=5)
    things("world.save", path="saves/a.save")
    before = things("sim.step", ticks=5)["hash"]
    things("world.load", path="saves/a.save")
    assert things("sim.step", ticks=5)["hash"] == before
    write_map(project, layer() + OBJECTS.replace('x="16" y="16"', 'x="48" y="16"'))
    wait_for(things, lambda: things.place("Door") == [4, -1.5])
    assert things.place("Mark") == [5, 5]


@pytest.mark.parametrize("text", [None, "<tileset", '<tileset tilewidth="x"/>', "<map/>"])
def test_a_bad_tile_set_has_a_stand_in_until_it_is_mended(project, text):
    write_map(project, layer())
    tile_set = project / "maps/t.tsx"
    tile_set.unlink() if text is None else tile_set.write_text(text)
    with opened(project) as game:
        assert MAGENTA in colors_in(cell_of(game.shoot(), 0, -1))
        assert "t.tsx" in orrery("run", project, "--headless", "--ticks", 1).stderr
        assert "t.tsx" in orrery("check", project, status=1).stdout
        game("sim.step")
        tile_set.write_text(TILES)
        wait_for(game, lambda: len(outlines(game)) == 1)
        assert_shows_the_six(game.shoot())


@pytest.mark.parametrize(
    ("body", "more", "code", "line", "words"),
    [
        (layer('<data encoding="csv">1,2</data>'), {}, "invalid_tiled", 4, "layer 'Ground'"),
        (layer('<data encoding="csv">1,2,x,4,5,6</data>'), {}, "invalid_tiled", 4, "tile 3"),
        (
            layer('<data encoding="base64" compression="zlib">AAAA</data>'),
            {},
            "invalid_tiled",
            4,
            "damaged",
        ),
        (layer(more='opacity="half"'), {}, "invalid_tiled", 4, "opacity"),
        ("<layer>", {}, "invalid_tiled", 5, "XML"),
        (layer(), {"orientation": "isometric"}, "unsupported_format", 2, "isometric"),
    ],
)
def test_a_bad_map_is_refused_at_its_line(project, body, more, code, line, words):
    write_map(project, body, **more)
    write_scene(project, Level={"TiledMap": {"source": "maps/a.tmx"}})
    error = orrery_json("run", project, "--headless", "--ticks", 1, status=1)["error"]
    assert (error["code"], error["file"], error["line"]) == (code, "maps/a.tmx", line)
    assert words in error["message"]


def test_a_map_is_not_parted_from_its_tile_set_or_its_image(things):
    for path in ("maps/t.tsx", "tiles.png"):
        wrong = things.error("asset.move", to=f"moved/{path}", **{"from": path})
        assert wrong["code"] == "breaks_reference"


def test_inspect_counts_what_is_in_a_map(project):
    write_map(project, layer() + '<objectgroup id="2"><object id="1"/></objectgroup>')
    counts = orrery_json("asset", "inspect", project / "maps/a.tmx")
    assert [counts[key] for key in ("tile_sets", "layers", "tiles", "objects")] == [1, 2, 5, 1]


def paint_as_tiled_does(path):
    """The map's visible tile objects, with no parallax, over its background."""
    root = ElementTree.parse(path).getroot()
    tiles = ElementTree.parse(path.with_name("objs.tsx")).getroot()
    files = {int(each.get("id")) + 1: each.find("image").get("source") for each in tiles}
    size = (int(root.get("width")) * 32, int(root.get("height")) * 32)
    picture = Image.new("RGBA", size, root.get("backgroundcolor"))
    for group in root.findall("objectgroup[@name]"):
        objects = []
        for each in group.findall("object") if group.get("visible") != "0" else ():
            template = each.get("template")
            base = (
                ElementTree.parse(path.parent / template).find("object").attrib if template else {}
            )
            objects.append({**base, **each.attrib})
        for each in sorted(objects, key=lambda it: float(it["y"])):
            if "gid" not in each or each.get("visible") == "0":
                continue
            number = int(each["gid"])
            x, y, width, height = (round(float(each[key])) for key in ("x", "y", "width", "height"))
            image = Image.open(path.with_name(files[number & 0xFFFFFFF])).convert("RGBA")
            image = image.resize((width, height))
            image = ImageOps.mirror(image) if number & X else image
            image = ImageOps.flip(image) if number & Y else image
            image.putalpha(
                image.getchannel("A").point(lambda a, g=group: a * float(g.get("opacity", 1)))
            )
            reach = max(width, height) * 2
            stamp = Image.new("RGBA", (2 * reach, 2 * reach))
            stamp.paste(image, (reach, reach - height))
            stamp = stamp.rotate(-float(each.get("rotation", 0)))
            picture.paste(stamp, (x - reach, y - reach), stamp)
    return picture.convert("RGB")


@pytest.mark.parametrize("name", ["sandbox.tmx", "sandbox2.tmx"])
def test_the_sticker_knight_kit_looks_as_it_does_in_tiled(project, name):
    kit = Path(os.environ.get("ORRERY_TEST_DATA", "/none")) / "kits/tiled-sticker-knight"
    if not kit.is_dir():
        pytest.skip("needs ORRERY_TEST_DATA")
    shutil.copytree(kit, project / "kit", copy_function=shutil.copyfile)
    (project / "kit").chmod(0o755)
    expected = paint_as_tiled_does(kit / name).reduce(2)
    middle = [expected.width / 32, -expected.height / 32]
    with opened(project, f"kit/{name}", smooth=True) as game:
        objects = len(ElementTree.parse(kit / name).findall(".//object"))
        assert sum("/object-" in each["id"] for each in game.all_with("TiledProperties")) == objects
        game.set("Eye", Transform={"position": [*middle, 10]}, Camera={"height": -2 * middle[1]})
        picture = game.shoot(expected.size)
    assert max(ImageStat.Stat(ImageChops.difference(picture, expected)).mean) < 2
    orrery("check", project)
