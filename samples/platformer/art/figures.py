"""The hero, the enemies, and the things that they meet."""

from .pixels import Picture, cell, drawn, sheet

BODY = """
    .....krk....
    ......k.....
    ..kkkkkkkk..
    .kyyyyyyyok.
    .kyokkkkkkk.
    .kyokctctck.
    .kyokcwcwck.
    .kookkkkkkk.
    ..kbooooobk.
    ...kkkkkkk..
    ..kyoorook..
    ..kooooobk..
    ...kkkkkk...
"""
KEYS = ("kk. sk. sik sk. kk.", "... kk. sik kk. ...")
LEGS = {
    "stand": "...ki..ki... ...ki..ki... ...kkk.kkk..",
    "bent": "............ ...ki..ki... ...kkk.kkk..",
    "stride": "..kik..kik.. .kik....kikk .kk......kk.",
    "pass": "....kiik.... ....kikkk... ....kkk.....",
    "tuck": "..kik..kikk. ..kk....kk.. ............",
}


def hero(legs: str, key: int, drop: int = 0, hurt: bool = False) -> Picture:
    body = BODY.replace("c", "r").replace("t", "m") if hurt else BODY
    return cell(LEGS[legs]).paste(drawn(body), 2, drop).paste(drawn(KEYS[key]), 1, 8 + drop)


def heroes() -> Picture:
    idle = [hero("stand", 0), hero("bent", 1, 1)]
    run = [hero("stride", 0, 1), hero("pass", 1), hero("stride", 1, 1), hero("pass", 0)]
    return sheet([*idle, *run, hero("tuck", 0), hero("stride", 1), hero("tuck", 1, hurt=True)], 9)


COINS = (
    "..dddddd.. .dyywyyod. dyyyyyyyod dywyooyyod dywyooyyod dyyyooyyod dyyyooyyod dyyyyyyood"
    " .dooooood. ..dddddd..",
    "..dddd.. .dywyod. .dyyyod. dywoyyod dywoyyod dyyoyyod dyyoyyod .dyyyod. .dooood. ..dddd..",
    ".dd. dwod dwod dyod dyod dyod dyod dyod dood .dd.",
)
SHELL = """
    .....kkkkkk...
    ...kkrrwrrrk..
    ..kkrrrrrkrrk.
    .knkrkkrrkrrmk
    kwknkrkrrrrmmk
    kknnkrrrrmkmmk
    .knnkmmmmmmmk.
    ..kkkkkkkkkk..
"""
BATS = (
    "k............k kvk..k..k..kvk kpvkkvkkvkkvpk kppvvvvvvvvppk .kppvyvvyvppk. ..kkvvvvvvkk.."
    " ....kvwwvk.... .....kkkk..... ..............",
    ".............. .....k..k..... ....kvkkvk.... ..kkvvvvvvkk.. .kvvvyvvyvvvk. kvppvvvvvvppvk"
    " kppkkvwwvkkppk kpk..kkkk..kpk .k..........k.",
)
PLATE = ".kkkkkkkkkkkk. krwrrrrrrrrrmk .kkkkkkkkkkkk."
COIL = " ...kssssiik... ....kknnkk...."
FOOT = " .kkkkkkkkkkkk. kiiiiiiiiiiink"
POLE = "ky " + "ki " * 13 + "kkkk"
FLAGS = (
    "kkkkk.... gggggkkk. gwggggggk ggggeeek. eeeekkk.. kkkk.....",
    "kkk..kkk. gggkkgggk gwggggek. gggggeeek eeekeekk. kkk.kk...",
)
HEART = ".kkk.kkk. krwrkrrmk kwrrrrrmk krrrrrrmk .krrrrmk. ..krrmk.. ...kmk... ....k...."


def flag(cloth: str, top: int) -> Picture:
    return Picture(16, 16).paste(drawn(POLE), 4, 1).paste(drawn(cloth), 6, top)


def puff(star: str, *places: tuple[int, int]) -> Picture:
    picture = Picture(16, 16)
    for place in places:
        picture.paste(drawn(star), *place)
    return picture


def things() -> Picture:
    cells = [
        *(cell(coin, 3) for coin in COINS),
        cell(SHELL + "...k..k..k.... ..k..k..k....."),
        cell(SHELL + "...k..k..k.... ....k..k..k..."),
        cell("...kkkkkkkk... .kkrrwrrkrrmk. knnkmmmmmmmmmk kkkkkkkkkkkkkk"),
        *(cell(bat, 3) for bat in BATS),
        cell(PLATE + COIL + FOOT),
        cell(PLATE + COIL * 4 + FOOT),
        flag(FLAGS[0].replace("g", "s").replace("e", "i"), 8),
        *(flag(cloth, 2) for cloth in FLAGS),
        puff("...w... ...w... ..ywy.. wwwwwww ..ywy.. ...w... ...w...", (4, 4)),
        puff(".y. ywy .y.", (3, 3), (10, 3), (3, 10), (10, 10)),
        puff("y", (1, 1), (14, 1), (1, 14), (14, 14)),
        cell(HEART, 4),
        cell(HEART.translate(str.maketrans("rwm", "nnn")), 4),
    ]
    return sheet(cells, 8)


def door() -> Picture:
    def pixel(x: int, y: int) -> str | None:
        inside = 12 - ((x - 11.5) ** 2 + max(12 - y, 0) ** 2) ** 0.5
        if inside < 4:
            joint = y % 6 == 5 or inside >= 3 or inside < 1
            return None if inside < 0 else "454a66" if joint else "c7d0dc"
        return "fff8e8" if inside > 9 and y > 10 else "ffd75e" if inside > 6 else "e79a35"

    return Picture(24, 32, pixel)
