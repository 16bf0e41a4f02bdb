"""What sprites look like, to the pixel."""

import pytest
from PIL import Image, ImageOps

from tests.render.conftest import gl
from tests.support.flat import (
    BLACK,
    MAGENTA,
    WHITE,
    atlas,
    cell_of,
    color_of,
    colors_in,
    pixel_of,
    playing,
    same,
    tile_image,
    write_scene,
    write_sheet,
)
from tests.support.programs import orrery, orrery_json

__all__ = ["gl"]


def tile(frame, **more):
    return {"source": "tiles.sheet", "frame": frame, "pivot": [0, 0], **more}


@pytest.mark.parametrize("quality", ["compatibility", "low", "balanced", "high"])
def test_an_image_reaches_the_picture_unchanged(game, quality):
    game.spawn("All", Sprite={"source": "tiles.png"})
    assert same(game.shoot(quality=quality).crop((32, 32, 96, 96)), atlas())


def test_opengl_draws_the_same(project, gl):
    stack = {}
    for frame in range(12):
        tile_image(frame).save(project / f"{frame}.png")
        stack[f"S{frame}"] = {"Sprite": tile(0, source=f"{frame}.png")}
    write_scene(project, All={"Sprite": {"source": "tiles.png"}}, **stack)
    path = project / "gl.png"
    flags = ["--ticks", 1, "--size", "128x128", "--screenshot", path, "--backend", "gl"]
    orrery("run", project, "--headless", *flags)
    expected = atlas()
    expected.paste(tile_image(11), (32, 16))
    assert same(Image.open(path).convert("RGB").crop((32, 32, 96, 96)), expected)


def test_frames_come_from_cells_regions_and_images_of_their_own(project, game):
    atlas(margin=3, spacing=2).save(project / "loose.png")
    tile_image(9).save(project / "one.png")
    frames = [{"frame": 20, "region": [21, 3, 16, 16]}, {"frame": 21, "image": "one.png"}]
    write_sheet(project, "loose.sheet", image="loose.png", margin=3, spacing=2, frames=frames)
    for x, frame in enumerate((14, 20, 21)):
        game.spawn(f"S{x}", (x, 0), Sprite=tile(frame, source="loose.sheet"))
    game.spawn("Part", (3, 0), Sprite=tile(0, source="tiles.png", region=[48, 16, 16, 16]))
    picture = game.shoot()
    for x, frame in enumerate((14, 1, 9, 7)):
        assert same(cell_of(picture, x, 0), tile_image(frame))


def test_flips_mirror_about_the_pivot(game):
    game.spawn("X", Sprite=tile(1, flip_x=True))
    game.spawn("Y", Sprite=tile(2, flip_y=True))
    game.spawn("Top right", Sprite=tile(3, pivot=[1, 1]))
    picture = game.shoot()
    assert same(cell_of(picture, -1, 0), ImageOps.mirror(tile_image(1)))
    assert same(cell_of(picture, 0, -1), ImageOps.flip(tile_image(2)))
    assert same(cell_of(picture, -1, -1), tile_image(3))


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("size", [0.13, 0.4, 0.77, 5.3])
def test_no_cell_bleeds_into_its_neighbour(project, game, smooth, size):
    image = Image.new("RGB", (45, 45), (255, 0, 0))
    image.paste((0, 255, 0), (15, 15, 30, 30))
    image.save(project / "odd.png")
    write_sheet(project, "odd.sheet", image="odd.png", cell=[15, 15])
    look = {"source": "odd.sheet", "frame": 4, "size": [size, size], "smooth": smooth}
    game.spawn("S", (0.013, 0.021), Transform={"rotation": [0, 0, 0.2, 0.98]}, Sprite=look)
    assert colors_in(game.shoot()) == {BLACK, (0, 255, 0)}


def test_smooth_edges_take_no_colour_from_clear_pixels(project, game):
    image = Image.new("RGBA", (4, 4), (255, 0, 0, 0))
    image.paste((0, 0, 255, 255), (1, 1, 3, 3))
    image.save(project / "dot.png")
    game.spawn("S", Sprite={"source": "dot.png", "size": [6, 6], "smooth": True})
    colors = colors_in(game.shoot())
    assert len(colors) > 20
    assert {red for red, _, _ in colors} == {0}


def test_sprites_blend_as_in_a_paint_program_until_there_is_a_mesh(game):
    game.set("Backdrop", Environment={"flat_color": [0.2158605, 0, 1, 1]})
    game.spawn("Shade", Sprite={"color": [0, 0, 0, 0.25]})
    picture = game.shoot()
    assert (picture.getpixel((0, 0)), picture.getpixel((64, 64))) == ((128, 0, 255), (96, 0, 191))
    game.spawn("Box", (3, 3), MeshRenderer={})
    assert game.shoot().getpixel((64, 64)) == (112, 0, 225)


def test_a_screenshot_says_why_it_has_a_stand_in(game):
    game.spawn("Hero", Sprite={"source": "Tiles.png"})
    (warning,) = game("view.screenshot", path="shot.png", size=[16, 16])["warnings"]
    assert "Hero" in warning["message"]
    assert "tiles.png" in warning["message"] + warning["hint"]


def test_a_nine_slice_keeps_its_border_and_stretches_or_repeats_the_rest(game):
    game.spawn("S", (-4, -4), Sprite=tile(0, source="tiles.png", size=[8, 6], border=[16] * 4))
    picture = game.shoot()
    for x, y, frame in ((-4, 1, 0), (3, 1, 3), (-4, -4, 12), (3, -4, 15)):
        assert same(cell_of(picture, x, y), tile_image(frame))
    assert same(
        picture.crop((16, 48, 112, 112)), atlas().crop((16, 16, 48, 48)).resize((96, 64), 0)
    )
    game.set("S", Sprite={"fill": "tile"})
    picture = game.shoot()
    for x, frame in enumerate((5, 6, 5, 6, 5, 6)):
        assert same(cell_of(picture, x - 3, 0), tile_image(frame))


def test_the_order_is_layer_then_depth_then_order_then_y(game):
    def front():
        shown = game.shoot().getpixel(pixel_of(0.5, 0.6))
        picked = game("view.pick", pixel=pixel_of(0.5, 0.6), size=[128, 128])["entity"]
        name = {color_of(1): "A", color_of(2): "B"}[shown]
        assert game("entity.get", entity=picked)["name"] == name
        return name

    game.spawn("A", Sprite=tile(1))
    game.spawn("B", (0, 0.25), Sprite=tile(2))
    assert front() == "B"
    game.set("A", Sprite={"y_sort": True})
    game.set("B", Sprite={"y_sort": True})
    assert front() == "A"
    game.set("B", Sprite={"order": 1})
    assert front() == "B"
    game.set("A", Transform={"position": [0, 0, 0.5]})
    assert front() == "A"
    game.set("A", Sprite={"layer": -1})
    assert front() == "B"


def test_thousands_of_sprites_are_sorted_by_y(project):
    """Each row of pixels shows the lowest of the strips that cover it."""
    heights = [(index * 7919) % 9000 for index in range(9000)]
    strips = {}
    for height in heights:
        look = {"size": [1, 1], "pivot": [0, 0], "y_sort": True, "color": [height % 2, 1, 0, 1]}
        strips[f"S{height}"] = {
            "Transform": {"position": [0, height / 16 - 280, 0]},
            "Sprite": look,
        }
    with playing(project, **strips) as game:
        game.set("Eye", Camera={"height": 512})
        picture = game.shoot((2, 8192))
    assert [picture.getpixel((1, y))[0] for y in range(8192)] == [0, 255] * 4096


def test_meshes_hide_the_sprites_behind_them(game):
    game.spawn("Box", Transform={"scale": [4, 4, 1]}, MeshRenderer={})
    game.spawn("Behind", (-2.5, 0, -2), Sprite=tile(1, layer=9))
    game.spawn("Before", (0, 0, 2), Sprite=tile(2))
    picture = game.shoot()
    assert picture.getpixel(pixel_of(-2.3, 0.3)) == color_of(1)
    assert picture.getpixel(pixel_of(-1.8, 0.3)) not in (color_of(1), BLACK)
    assert same(cell_of(picture, 0, 0), tile_image(2))
    picked = game("view.pick", pixel=pixel_of(-1.8, 0.3), size=[128, 128])["entity"]
    assert game("entity.get", entity=picked)["name"] == "Box"


def test_a_billboard_faces_the_camera(game):
    game.spawn("S", Sprite=tile(4, pivot=[0.5, 0.5]))
    side = {"position": [10, 0, 0], "look_at": [0, 0, 0], "height": 8}
    assert colors_in(game.shoot(**side)) == {BLACK}
    game.set("S", Sprite={"billboard": True})
    assert same(cell_of(game.shoot(**side), -0.5, -0.5), tile_image(4))


def test_eight_images_share_a_draw_in_any_order(project, game):
    def draws():
        return game("view.stats", size=[64, 64])["draw_calls"]

    for frame in range(9):
        tile_image(frame).save(project / f"{frame}.png")
    game.spawn("First", Sprite={})
    one = draws()
    for index in range(64):
        look = tile(0, source=f"{index % 8}.png")
        game.spawn(f"S{index}", (index % 8 - 4, index // 8 - 4), Sprite=look)
    assert draws() == one
    game.spawn("Ninth", Sprite=tile(0, source="8.png"))
    assert draws() == one + 1
    picture = game.shoot()
    assert same(cell_of(picture, 3, 3), tile_image(7))
    assert same(cell_of(picture, 0, 0), tile_image(8))


def test_parallax_shifts_and_repeats_all_below_it(game):
    game.spawn("Far", Parallax={"factor": [0.25, 1]})
    game.spawn("Hill", parent="Far", Sprite=tile(6))
    game.set("Eye", Transform={"position": [8, 1, 10]})
    assert same(cell_of(game.shoot(), -2, -1), tile_image(6))
    game.set("Far", Parallax={"repeat": [3, 0]})
    game.set("Eye", Transform={"position": [1208, 1, 10]})
    picture = game.shoot()
    assert [x for x in range(-4, 4) if same(cell_of(picture, x, -1), tile_image(6))] == [-2, 1]


@pytest.mark.parametrize(("size", "scale"), [((301, 277), 2), ((400, 390), 3)])
def test_a_pixel_perfect_camera_enlarges_by_whole_numbers(game, size, scale):
    game.spawn("S", (0.017, -0.043), Sprite={"source": "tiles.png"})
    game.set("Eye", Transform={"position": [0.31, 0.113, 10]}, PixelPerfect={})
    for picture in (game.shoot(size), game.shoot(size, camera="Eye", quality="high")):
        assert same(picture.crop(picture.getbbox()), atlas().resize((64 * scale,) * 2, 0))


def test_whole_pixels_keeps_sprites_on_the_art_s_grid(game):
    game.set("Eye", PixelPerfect={"whole_pixels": True})
    game.spawn("S", Sprite=tile(1))
    lefts = set()
    for x in (0, 0.02, 0.04, 0.06):
        game.set("S", Transform={"position": [x, 0, 0]})
        lefts.add(game.shoot((512, 512)).getbbox()[0])
    assert lefts == {256, 260}


def test_limits_keep_the_picture_inside(game):
    game.spawn("Corner", Sprite=tile(3))
    game.set("Eye", CameraLimits={"low": [0, 0], "high": [100, 100]})
    assert same(game.shoot((256, 128)).crop((0, 112, 16, 128)), tile_image(3))
    assert game("view.pick", pixel=[8, 120], size=[256, 128])["entity"] is not None


def test_picking_passes_through_holes_and_framing_fills_the_picture(project, game):
    ring = Image.new("RGBA", (16, 16), WHITE)
    ring.paste((0, 0, 0, 0), (4, 4, 12, 12))
    ring.save(project / "ring.png")
    game.spawn("Ring", (2, 2), Sprite={"source": "ring.png"})
    assert game("view.pick", pixel=pixel_of(2, 2), size=[128, 128])["entity"] is None
    assert game("view.pick", pixel=pixel_of(1.6, 2), size=[128, 128])["entity"] is not None
    assert game.shoot(frame="Ring").getbbox() == (8, 8, 120, 120)
    game("camera.frame", aspect=1)
    assert game.shoot().getbbox() == (8, 8, 120, 120)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("gone.png", "missing_file"),
        ("gone.sheet", "missing_file"),
        ("bad.png", "invalid_image"),
        ("bad.sheet", "invalid_json"),
        ("blind.sheet", "missing_file"),
        ("bad.tsx", "invalid_tiled"),
    ],
)
def test_what_does_not_load_has_a_stand_in_and_a_message(project, source, code):
    for name in ("bad.png", "bad.sheet", "bad.tsx"):
        if name == source:
            (project / name).write_text("<broken")
    if source == "blind.sheet":
        write_sheet(project, source, image="gone.png")
    write_scene(project, S={"Sprite": {"source": source}})
    path = project.parent / "shot.png"
    done = orrery("run", project, "--headless", "--ticks", 1, "--screenshot", path)
    assert MAGENTA in colors_in(Image.open(path).convert("RGB"))
    assert ("gone.png" if source == "blind.sheet" else source) in done.stderr
    assert code in {
        problem["code"] for problem in orrery_json("check", project, status=1)["problems"]
    }


def test_a_frame_outside_the_image_is_a_stand_in(project):
    write_scene(project, S={"Sprite": tile(16)})
    path = project / "shot.png"
    done = orrery("run", project, "--headless", "--ticks", 1, "--screenshot", path)
    assert MAGENTA in colors_in(Image.open(path).convert("RGB"))
    assert "tiles.sheet has no frame 16" in done.stderr
