"""The player, who faces right; the enemies, who face left; and the items."""

from dataclasses import dataclass
from math import cos, sin, tau

from canvas import Canvas, Point, rim
from palette import CYAN, GOLD, GRASS, INK, PINK, RED, SKIN, STONE, WHITE, WOOD
from sprite import Clip, Sprite, animated

LEGEND = {
    "1": GOLD[0], "2": GOLD[1], "3": GOLD[2], "4": GOLD[3], "s": SKIN[1], "t": SKIN[0],
    "h": WOOD[1], "H": WOOD[0], "k": INK, "w": WHITE, "r": RED[2], "R": RED[1], "p": RED[3],
}  # fmt: skip

HOOD = """
    ....344443...
    ..3444444433.
    .344433333333
    33433321HhhH2
    3333321hhhhhh
    233321hhshssh
    233321hsssss.
    .23321tsssss.
    .22221tpssss.
    ..12221tsst..
"""
HOOD_FROM_BEHIND = """
    ...344443...
    .3444444433.
    .3444333333.
    334433333332
    333333233332
    333333233332
    233333233322
    223332233222
    .2222222222.
    ..12222221..
"""
COAT = """
    .RrrrrrrR.
    .2RRRRrr2.
    .23333433.
    .23333313.
    2233333333
    2233333313
    1222222222
"""


@dataclass(frozen=True)
class Pose:
    """Hands and feet are in frame pixels, the far one first."""

    feet: tuple[Point, Point]
    hands: tuple[Point, Point]
    bob: int = 0
    scarf: float = 4
    eyes: str = "k..k k..k"


def leg(frame: Canvas, hip: Point, foot: Point, near: bool) -> None:
    frame.fill(frame.line(hip, (foot[0], foot[1] - 1), width=3), CYAN[0] if near else STONE[0])
    frame.bevel(frame.rect(round(foot[0]) - 1, round(foot[1]) - 1, 4, 2), RED[1:] if near else RED[:3])


def arm(frame: Canvas, shoulder: Point, hand: Point) -> None:
    frame.fill(frame.line(shoulder, hand, width=2), GOLD[1])
    frame.fill(frame.rect(round(hand[0]), round(hand[1]), 2, 2), SKIN[1])


def explorer(pose: Pose) -> Canvas:
    frame, top = Canvas(32, 32), 8 + pose.bob
    arm(frame, (18, top + 12), pose.hands[0])
    leg(frame, (17, top + 16), pose.feet[0], near=False)
    leg(frame, (14, top + 16), pose.feet[1], near=True)
    tail = [(12, top + 10), (9, top + 10 + pose.scarf / 3), (5 + abs(pose.scarf) / 2, top + 10 + pose.scarf)]
    frame.fill(frame.line(*tail, width=2), RED[2])
    frame.stamp(11, top + 10, COAT, LEGEND)
    frame.stamp(9, top, HOOD, LEGEND)
    frame.stamp(17, top + 6, pose.eyes, LEGEND)
    arm(frame, (14, top + 12), pose.hands[1])
    return frame.outline()


def stride(phase: float) -> Pose:
    reach, lift = cos(phase * tau), sin(phase * tau)
    far = (16 - 4.5 * reach, 30 - 3 * max(0, lift))
    near = (15 + 4.5 * reach, 30 - 3 * max(0, -lift))
    hands = ((18 + 4 * reach, 22), (14 - 4 * reach, 23 - abs(reach)))
    return Pose((far, near), hands, bob=-round(abs(lift)), scarf=1.5 * sin(phase * 2 * tau))


def climber(phase: float) -> Canvas:
    frame, reach = Canvas(32, 32), round(2 * cos(phase * tau))
    for side in (-1, 1):
        leg(frame, (15.5 + 2.5 * side, 24), (15 + 3 * side, 28 + reach * side), near=True)
        arm(frame, (15 + 4 * side, 20), (15 + 7 * side, 15 - reach * side))
    frame.stamp(11, 18, COAT, LEGEND)
    frame.stamp(10, 8, HOOD_FROM_BEHIND, LEGEND)
    frame.fill(frame.line((15, 19), (15 + reach / 2, 23), width=2), RED[2])
    return frame.outline()


def player() -> Sprite:
    stand = ((18, 30), (13, 30))
    idle = [Pose(stand, ((19, 22 + bob), (13, 23 + bob)), bob, 4 + bob) for bob in (0, 0, 1, 1)]
    blink = Pose(stand, idle[0].hands, eyes="s..s k..k")
    hurt = [Pose(((22, 27 + i), (17, 29)), ((23, 17 + i), (8, 16 + i)), i, -3, "s..s kk.k .sH.") for i in (0, 1)]
    clips = {
        "idle": Clip(180, [explorer(pose) for pose in [*idle, *idle[:3], blink]]),
        "walk": Clip(70, [explorer(stride(i / 8)) for i in range(8)]),
        "jump": Clip(100, [explorer(Pose(((20, 27), (11, 30)), ((23, 16), (10, 22)), -1, 5))]),
        "fall": Clip(110, [explorer(Pose(((19, 30), (13, 28)), ((23, 17), (8, 19)), -1, scarf)) for scarf in (-5, -3)]),
        "climb": Clip(120, [climber(i / 4) for i in range(4)]),
        "hurt": Clip(90, [explorer(pose) for pose in hurt]),
    }
    facts = {"tag": "player", "gravity": True, "health": 3}
    return animated("player", clips, (10, 10, 12, 22), facts, sounds=("jump", "hurt", "dead"))


def beetle(phase: float) -> Canvas:
    frame, bob = Canvas(32, 24), round(abs(sin(phase * tau)))
    for index, x in enumerate((12, 17, 23)):
        step = (phase + index / 2) * tau
        foot = (x + 2.4 * cos(step), 22 - 1.6 * max(0, sin(step)))
        frame.fill(frame.line((x, 17), (x + 1, 19), foot), STONE[2])
    frame.ball(18.5, 16 - bob, 10, 10, RED, clip=frame.y < 18 - bob)
    frame.fill(frame.rect(9, 17 - bob, 19, 1), GOLD[1])
    for x, y in ((19, 10), (23, 14), (16, 14)):
        frame.fill(frame.oval(x, y - bob, 1.7, 1.7), RED[0])
    frame.fill(frame.line((13, 10 - bob), (15, 8 - bob)), WHITE)
    frame.fill(frame.line((5, 14), (2, 11), (3, 7), width=2), STONE[4])
    frame.ball(8, 15.5, 4.5, 4, STONE[:3])
    frame.stamp(5, 13, ".ww kww kww", LEGEND)
    return frame.outline()


def moth(phase: float) -> Canvas:
    frame, beat = Canvas(32, 28), cos(phase * tau)
    y = 15 + round(beat)
    for x, span, colours in ((13, 7, PINK[:3]), (23, 4, PINK[1:4]), (18, 8, PINK[1:])):
        height = 2.5 + span * 0.45 * abs(beat)
        centre = y - span * 0.75 * beat - 1
        frame.ball(x, centre, 4.8, height, colours)
        frame.fill(frame.oval(x + 1, centre - beat, 1.6, 1.6), GOLD[3])
    frame.ball(16, y + 2, 7, 3, STONE[2:])
    frame.fill((frame.line((17, y), (17, y + 4)) | frame.line((20, y), (20, y + 3))), PINK[0])
    frame.fill(frame.line((8, y - 2), (6, y - 6), (3, y - 7)), GOLD[2])
    frame.ball(9, y + 1, 4, 4, [STONE[3], STONE[4], WHITE])
    frame.stamp(6, y - 1, "wk kk Rk", LEGEND)
    return frame.outline()


def slime(stretch: float) -> Canvas:
    frame, rx, ry = Canvas(24, 24), 9 - stretch, 8 + stretch
    y = 25 - ry
    frame.ball(12, y, rx, ry, CYAN[:4], clip=frame.y < 23)
    frame.fill(rim(frame.opaque(), 0, 1), CYAN[0])
    frame.fill(frame.oval(10, y - ry * 0.62, 2.2, 1), WHITE)
    frame.stamp(6, round(y) - 2, "wk...wk kk...kk kk...kk ...k...", LEGEND)
    return frame.outline()


def gem(step: int) -> Canvas:
    frame, top = Canvas(16, 16), 3 - (step in (2, 3, 4))
    facets = """
        ..3444443..
        .344w44332.
        3444w443322
        23334333221
        .233433221.
        ..2343221..
        ...23421...
        ....231....
        .....2.....
    """
    frame.stamp(2, top, facets, LEGEND)
    frame.fill(frame.opaque() & (abs(frame.x + frame.y - step * 5 - 1) < 1.5), WHITE)
    return frame.outline()


def fruit(step: int) -> Canvas:
    frame, y = Canvas(16, 16), 9 + step // 2
    for x in (6.5, 9.5):
        frame.ball(x, y, 4, 4.8, RED[:3])
    frame.stamp(4, y - 3, ".wp wp. p..", LEGEND)
    frame.fill(frame.line((8, y - 4), (7, y - 7)), WOOD[2])
    frame.ball(11, y - 6, 2.6, 1.4, GRASS[1:4])
    return frame.outline()


def all_actors() -> list[Sprite]:
    enemy = {"tag": "enemy", "gravity": True, "health": 1}
    item = {"tag": "item", "gravity": False}
    hops = {
        "idle": Clip(160, [slime(stretch) for stretch in (0, -0.7, -1.3, -0.7)]),
        "jump": Clip(100, [slime(2.5)]),
        "fall": Clip(100, [slime(1)]),
    }
    return [
        player(),
        animated("beetle", {"walk": Clip(90, [beetle(i / 6) for i in range(6)])}, (5, 9, 22, 15), enemy),
        animated("moth", {"fly": Clip(70, [moth(i / 6) for i in range(6)])}, (6, 9, 18, 12), enemy | {"gravity": False}),
        animated("slime", hops, (4, 11, 16, 13), enemy, sounds=("cry",)),
        animated("gem", {"idle": Clip(120, [gem(i) for i in range(8)])}, (2, 2, 12, 12), item),
        animated("fruit", {"idle": Clip(200, [fruit(i) for i in range(4)])}, (2, 3, 12, 12), item),
    ]
