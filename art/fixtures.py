"""Single tiles that are drawn on their own: platforms, ladders, spikes, water and plants."""

from math import sin, tau
from random import Random

import numpy as np

from canvas import Canvas, rim
from ground import TILE
from palette import CYAN, FIRE, INK, STONE, WHITE, WOOD, Colour, Ramp, fade

FRAMES = 4


def blank() -> Canvas:
    return Canvas(TILE, TILE)


def plank(left_end: bool, right_end: bool) -> Canvas:
    tile = blank()
    tile.fill(tile.rect(0, 0, 16, 7), INK)
    for x in (0, 8):
        tile.tones(tile.rect(x, 0, 8, 6), WOOD, np.array([4, 3, 3, 2, 2, 1] + [0] * 10)[tile.y])
        tile.fill(tile.rect(x + 7, 1, 1, 5), WOOD[1])
        tile.fill(tile.rect(x + 3, 3, 1, 1), WOOD[0])
    for x, present in ((0, left_end), (12, right_end)):
        if present:
            tile.fill(tile.rect(x, 0, 4, 9), INK)
            tile.bevel(tile.rect(x + (x == 0), 0, 3, 8), STONE[1:4])
    return tile


def post() -> Canvas:
    tile = blank()
    tile.fill(tile.rect(6, 0, 5, 16), WOOD[0])
    tile.fill(tile.rect(7, 0, 2, 16) & ~tile.rect(8, 5, 1, 4), WOOD[1])
    return tile


def ladder() -> Canvas:
    tile = blank()
    for y in (1, 9):
        tile.bevel(tile.rect(2, y, 12, 3), WOOD[2:])
    for x in (1, 12):
        tile.fill(tile.rect(x, 0, 3, 16), WOOD[2])
        tile.fill(tile.rect(x, 0, 1, 16), WOOD[3])
    return tile.outline()


def spikes() -> Canvas:
    tile = blank()
    for x, top in ((3, 5), (8, 2), (13, 5)):
        spike = tile.polygon((x - 2, 15), (x, top), (x + 2, 15))
        tile.tones(spike, STONE, np.select([tile.x < x, tile.x == x], [3, 4], 1))
    return tile.outline()


def water(frame: int, surface: bool) -> Canvas:
    tile = blank()
    top = np.round(3 + np.sin((tile.x / TILE + frame / FRAMES) * tau)) if surface else -9
    tile.fill(tile.y >= top, fade(CYAN[1], 170))
    tile.fill((tile.y > top) & (tile.y < top + 3), fade(CYAN[2], 200))
    tile.fill(tile.y == top, CYAN[4])
    tile.fill(tile.rect(2 + frame, 9, 4, 1) | tile.rect(12 - frame, 13, 3, 1), fade(CYAN[2], 190))
    return tile


def waterfall(frame: int) -> Canvas:
    tile = blank()
    starts = np.array([0, 3, 9, 9, 1, 14, 14, 6, 11, 11, 2, 2, 8, 13, 5, 0])
    streak = (tile.y - frame * 4 + starts[tile.x]) % TILE
    colours = [fade(CYAN[1], 170), fade(CYAN[2], 180), fade(CYAN[3], 210)]
    tile.tones(tile.rect(1, 0, 14, 16), colours, np.select([streak > 12, streak > 3], [2, 1], 0))
    tile.fill(tile.rect(1, 0, 1, 16) | tile.rect(14, 0, 1, 16), colours[2])
    return tile


def torch(frame: int) -> Canvas:
    tile = blank()
    sway = sin(frame / FRAMES * tau)
    tile.bevel(tile.rect(7, 10, 2, 5), WOOD[1:4])
    tile.bevel(tile.rect(5, 9, 6, 2), STONE[1:4])
    tile.outline()
    flame = tile.oval(8, 6.5, 3, 2.8) | tile.polygon((5, 6), (7.5 + sway * 1.5, frame % 2), (10, 6))
    tile.tones(flame, FIRE, 4 - tile.radius(8 + sway / 2, 7.5, 1, 1.6))
    return tile.glow(8, 8, 8, FIRE[1])


def sparkle(frame: int, colour: Colour) -> Canvas:
    tile = blank()
    for x, y, phase in ((4, 5, 0), (11, 12, 2)):
        arm = (0, 1, 2, 1)[(frame + phase) % FRAMES]
        tile.fill(tile.line((x - arm, y), (x + arm, y)) | tile.line((x, y - arm), (x, y + arm)), fade(colour, 170))
        tile.fill(tile.rect(x, y, 1, 1), WHITE)
    return tile


def tuft(seed: int, leaves: Ramp, petals: Ramp | None) -> Canvas:
    tile, random = blank(), Random(seed)
    for x in random.sample(range(1, 15), 6):
        tip = (x + random.choice((-1, 0, 1)), random.randint(11, 14))
        tile.fill(tile.line((x, 15), tip), random.choice(leaves[2:4]))
    if petals:
        for x, y in ((4, random.randint(7, 9)), (11, random.randint(9, 11))):
            tile.fill(tile.line((x, y), (x, 15)), leaves[2])
            tile.stamp(x - 1, y - 1, ".p. pwp .q.", {"p": petals[-2], "q": petals[-3], "w": WHITE})
    return tile


def vines(seed: int, leaves: Ramp) -> Canvas:
    tile, random = blank(), Random(seed)
    for x in (3, 8, 12):
        length = random.randint(4, 15)
        tile.fill(tile.rect(x, 0, 1, length), leaves[1])
        for y in range(1, length, 3):
            tile.fill(tile.rect(x - y % 2 * 2 + 1, y, 1, 2), leaves[2])
        tile.fill(tile.rect(x, length, 1, 1), leaves[3])
    return tile


def stalactites(seed: int, rock: Ramp) -> Canvas:
    tile, random = blank(), Random(seed)
    for x, length in ((4, random.randint(4, 14)), (11, random.randint(3, 10))):
        cone = tile.polygon((x - 3, 0), (x, length), (x + 3, 0))
        tile.fill(cone, rock[3])
        tile.fill(rim(cone, -2, 0), rock[4])
    return tile.outline()


def ore(seed: int, colours: Ramp) -> Canvas:
    """Flecks that break up the repeat deep in the ground."""
    tile, random = blank(), Random(seed)
    for x, y in ((4, 5), (11, 8), (6, 12))[: 1 + seed % 3]:
        tile.ball(x + random.randint(0, 1), y, random.uniform(1.8, 3), random.uniform(1.5, 2.2), colours)
    return tile.outline()
