"""Writes the images in assets/."""

from pathlib import Path

from . import figures, scenery
from .pixels import Picture, drawn

PICTURES = {
    "hero": figures.heroes(),
    "things": figures.things(),
    "door": figures.door(),
    "lift": Picture(16, 5).paste(drawn(scenery.PLANK.translate(str.maketrans("yobd", "wsin")))),
    "meadow": scenery.tiles(scenery.MEADOW),
    "cavern": scenery.tiles(scenery.CAVERN),
    "clouds": scenery.clouds(),
    "mountains": scenery.hills(4, 4, "c4e0f4", "93bfe3"),
    "hills": scenery.hills(7, 2, "8fd6a8", "68b995"),
    "far_pillars": scenery.pillars(2, "272048", "211b3f"),
    "near_pillars": scenery.pillars(5, "332b5c", "2a234d"),
    "panel": scenery.frame("5a5f8c", "343757", "272942"),
    "button": scenery.frame("7d86b8", "535a88", "3c4168"),
    "button_lit": scenery.frame("fff3c0", "ffd75e", "e79a35"),
}

if __name__ == "__main__":
    for name, picture in PICTURES.items():
        picture.save(Path(__file__).parents[1] / f"assets/{name}.png")
