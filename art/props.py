"""Scenery, the crate and the bramble. Each stands on the bottom edge of its picture."""

from math import cos, sin, tau
from random import Random

import numpy as np

from canvas import Canvas, grow, rim
from palette import BLOSSOM, CYAN, FIRE, GOLD, GRASS, INK, LEAF, MOSS, PINK, RED, ROCK, STONE, WHITE, WOOD, Ramp
from sprite import Sprite


def foliage(canvas: Canvas, clumps: list[tuple[int, int, int]], colours: Ramp, seed: int) -> None:
    """Heaps of small leaves, each in one tone taken from its place on its heap."""
    random = Random(seed)
    for x, y, radius in clumps:
        canvas.fill(canvas.oval(x, y + 1, radius, radius * 0.8), colours[0])
        for _ in range(radius * radius):
            angle, reach = random.uniform(0, tau), random.random() ** 0.5
            dx, dy = cos(angle) * reach, sin(angle) * reach
            tone = round(2.1 - 0.7 * dx - 1.6 * dy + random.uniform(-0.35, 0.35))
            leaf = canvas.oval(x + dx * radius, y + dy * radius * 0.75, 2.4, 1.6)
            canvas.fill(leaf, colours[min(4, max(0, tone))])


def tree(colours: Ramp, seed: int) -> Canvas:
    canvas = Canvas(80, 96)
    trunk = canvas.polygon((30, 95), (35, 89), (37, 72), (35, 48), (43, 48), (44, 72), (45, 88), (51, 95))
    trunk |= canvas.line((38, 72), (27, 62), (22, 50), width=4) | canvas.line((42, 66), (53, 58), (58, 46), width=3)
    canvas.fill(trunk, WOOD[1])
    canvas.fill(rim(trunk, -2, 0) & (canvas.y > 62), WOOD[2])
    canvas.fill(rim(trunk, 2, 0) | canvas.line((40, 76), (39, 84), (37, 93)) | canvas.line((42, 86), (43, 94)), WOOD[0])
    clumps = [(40, 19, 16), (23, 29, 14), (57, 29, 14), (16, 46, 12), (64, 44, 12), (40, 38, 15), (52, 51, 9), (29, 51, 8)]
    foliage(canvas, clumps, colours, seed)
    return canvas.outline()


def bush() -> Canvas:
    canvas = Canvas(40, 20)
    foliage(canvas, [(19, 11, 10), (10, 16, 7), (29, 15, 7)], LEAF, 5)
    for x, y in ((12, 13), (21, 7), (28, 13)):
        canvas.bevel(canvas.rect(x, y, 2, 2), BLOSSOM[2:])
    return canvas.outline()


def boulder() -> Canvas:
    canvas = Canvas(26, 14)
    canvas.ball(10, 11, 8.5, 9, STONE[:4])
    canvas.ball(19, 13, 5.5, 5, STONE[:4])
    canvas.fill(canvas.line((10, 5), (12, 8), (11, 11)), STONE[1])
    return canvas.outline()


def fence() -> Canvas:
    canvas = Canvas(36, 16)
    for y in (5, 10):
        canvas.bevel(canvas.rect(1, y, 34, 2), WOOD[1:4])
    for x in (4, 16, 28):
        canvas.bevel(canvas.rect(x, 2, 4, 14), WOOD[1:4])
    return canvas.outline()


def sign() -> Canvas:
    canvas = Canvas(22, 22)
    canvas.bevel(canvas.rect(9, 1, 3, 21), WOOD[:3])
    canvas.bevel(canvas.polygon((1, 3), (16, 3), (20, 8), (16, 13), (1, 13)), WOOD[2:])
    canvas.fill(canvas.rect(4, 7, 7, 3) | canvas.polygon((11, 5), (14, 8), (11, 11)), WOOD[0])
    return canvas.outline()


def lantern() -> Canvas:
    canvas = Canvas(48, 60)
    canvas.bevel(canvas.rect(14, 12, 3, 48) | canvas.rect(12, 13, 15, 2), WOOD[:3])
    canvas.bevel(canvas.rect(21, 18, 7, 2) | canvas.rect(24, 15, 1, 3) | canvas.rect(22, 26, 5, 1), STONE[:3])
    canvas.tones(canvas.rect(22, 20, 5, 6), FIRE, 4.6 - canvas.radius(24.5, 23, 1, 1))
    return canvas.outline().glow(24.5, 23, 22, FIRE[2])


def crate() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.bevel(canvas.rect(1, 1, 14, 14), WOOD[2:])
    panel = canvas.rect(3, 3, 10, 10)
    canvas.tones(panel, WOOD, 1 + (canvas.x % 3 > 0) - rim(panel, 0, -1))
    canvas.fill(panel & canvas.line((3, 12), (12, 3), width=3), WOOD[3])
    return canvas.outline()


def bramble() -> Canvas:
    canvas = Canvas(24, 18)
    for x, y, radius in ((7, 13, 4.5), (17, 13, 4.5), (12, 10, 5.5)):
        for index in range(7):
            dx, dy = cos(index * tau / 7 + x), sin(index * tau / 7 + x)
            canvas.fill(canvas.line((x + dx * radius, y + dy * radius), (x + dx * (radius + 1.6), y + dy * (radius + 1.6))), WHITE)
        canvas.bevel(canvas.oval(x, y, radius, radius) & ~canvas.oval(x, y, radius - 2.4, radius - 2.4), RED[:3])
    return canvas.outline()


def crystals(colours: Ramp, scale: float) -> Canvas:
    canvas = Canvas(round(64 * scale), round(48 * scale))
    middle, floor = canvas.width / 2, canvas.height
    for base, lean, tall, half in ((-5, -8, 19, 3.4), (5, 7, 22, 3.6), (0, -1, 31, 4.6), (-6, -5, 9, 2.4), (6, 4, 10, 2.6)):
        x, tip, top, width = middle + base * scale, middle + (base + lean) * scale, floor - tall * scale, half * scale
        neck, shoulder = x + (tip - x) * 0.8, top + width * 1.4
        shard = canvas.polygon((x - width * 0.7, floor), (neck - width, shoulder), (tip, top), (neck + width, shoulder), (x + width * 0.7, floor))
        ridge = x + (tip - x) * (floor - canvas.y) / (floor - top)
        canvas.fill(grow(shard), colours[0])
        canvas.tones(shard, colours, np.where(canvas.x < ridge, 2, 1) + (canvas.y < top + (floor - top) * 0.55))
        canvas.fill(canvas.line((tip, top), (neck, shoulder + width)), colours[4])
    return canvas.glow(middle, floor - 16 * scale, 31 * scale, colours[2])


def mushrooms() -> Canvas:
    canvas = Canvas(56, 48)
    for x, top, radius in ((25, 24, 12), (37, 38, 6)):
        canvas.bevel(canvas.line((x, top), (x - 2, top + 9), (x, 48), width=radius // 3 + 1), STONE[2:])
        canvas.fill(canvas.oval(x, top, radius - 1, 2.2), GOLD[3])
        canvas.ball(x, top, radius, radius * 0.8, [RED[1], RED[2], GOLD[1], GOLD[2]], clip=canvas.y < top)
        for dx, dy in ((-0.5, 0.3), (0.05, 0.55), (0.5, 0.25)):
            canvas.fill(canvas.oval(x + dx * radius, top - dy * radius, radius / 7, radius / 9), WHITE)
    return canvas.outline().glow(27, 25, 25, GOLD[2])


def doorway() -> Canvas:
    """The way down to the cavern, whose light shows inside."""
    canvas = Canvas(80, 64)
    for x, y, rx, ry in ((42, 36, 27, 28), (19, 52, 16, 22), (63, 52, 15, 24), (9, 62, 8, 9), (70, 63, 9, 9)):
        canvas.ball(x, y, rx, ry, STONE[:4])
    foliage(canvas, [(38, 12, 11), (53, 17, 8), (24, 20, 7), (66, 32, 6)], GRASS, 9)
    opening = canvas.oval(40, 42, 12, 12) | canvas.rect(28, 42, 24, 22)
    arch = grow(grow(grow(grow(opening))))
    canvas.fill(grow(arch), INK)
    canvas.bevel(arch & (canvas.y % 7 != 3) & (abs(canvas.x - 39.5) != 3.5), STONE[2:])
    canvas.tones(opening, [ROCK[0], ROCK[2], *MOSS[:4]], 6 - canvas.radius(40, 66, 4, 6) + canvas.dither())
    return canvas.outline()


def flag() -> Canvas:
    canvas = Canvas(48, 56)
    wave = np.round(1.5 * np.sin((canvas.x - 24) / 3))
    notch = 45 - np.maximum(0, 5 - abs(canvas.y - wave - 15))
    cloth = (canvas.x > 24) & (canvas.x < notch) & (abs(canvas.y - wave - 15) < 8)
    canvas.tones(cloth, RED, 2 - (np.cos((canvas.x - 24) / 3) < -0.4))
    canvas.fill(canvas.polygon((32, 12), (35, 16), (32, 20), (29, 16)), GOLD[3])
    canvas.bevel(canvas.rect(23, 6, 2, 48), STONE[2:])
    canvas.ball(24, 4, 3, 3, GOLD)
    canvas.bevel(canvas.rect(17, 52, 14, 4) | canvas.rect(20, 49, 8, 3), STONE[1:4])
    return canvas.outline()


def all_props() -> list[Sprite]:
    return [
        Sprite("crate", crate(), {"solid": True}),
        Sprite("bramble", bramble(), {"hazard": True}, collider=(4, 7, 16, 11)),
        Sprite("oak", tree(LEAF, 1)),
        Sprite("cherry", tree(BLOSSOM, 2)),
        Sprite("bush", bush()),
        Sprite("boulder", boulder()),
        Sprite("fence", fence()),
        Sprite("sign", sign()),
        Sprite("lantern", lantern()),
        Sprite("crystal", crystals(CYAN, 1)),
        Sprite("amethyst", crystals(PINK, 0.75)),
        Sprite("geode", crystals(PINK, 1.75)),
        Sprite("mushrooms", mushrooms()),
        Sprite("doorway", doorway()),
        Sprite("flag", flag()),
    ]
