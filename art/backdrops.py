"""Parallax layers. Each repeats sideways without a seam.

Each is also a little wider than a level, since Tiled 1.8 forgets that a layer of a JSON map repeats.
"""

from math import tau
from random import Random

import numpy as np

from canvas import Canvas, Mask, rim
from palette import CYAN, DEEP, DUSK, FOREST, MOSS, PEAKS, PINK, WHITE, Ramp, mix

WIDTH, HEIGHT = 1216, 416


def wave(canvas: Canvas, seed: int, *parts: tuple[int, float], jagged: bool = False) -> np.ndarray:
    """A sum of (cycles, height) waves. Whole cycles are what keeps the seam invisible."""
    random, total = Random(seed), np.zeros(canvas.x.shape)
    for cycles, height in parts:
        value = np.sin((canvas.x / canvas.width * cycles + random.random()) * tau)
        total += height * (np.arcsin(value) * 4 / tau if jagged else value)
    return total


def across(canvas: Canvas, x: float) -> np.ndarray:
    """The signed distance from a column, the short way round the seam."""
    return (canvas.x - x + canvas.width / 2) % canvas.width - canvas.width / 2


def gradient(canvas: Canvas, mask: Mask, colours: Ramp, amount: np.ndarray) -> None:
    """Flat bands with a little dither where two meet."""
    steps = [mix(a, b, part / 3) for a, b in zip(colours, colours[1:]) for part in range(3)] + colours[-1:]
    canvas.tones(mask, steps, amount * len(steps) + canvas.dither() * 0.45)


def specks(canvas: Canvas, count: int, rows: range, colours: Ramp) -> None:
    random = Random(count)
    for index in range(count):
        x, y = random.randrange(2, canvas.width - 2), random.choice(rows)
        if index % 9 == 0:
            canvas.stamp(x - 1, y - 1, ".d. dld .d.", {"d": colours[0], "l": colours[-1]})
        else:
            canvas.pixels[y, x] = random.choice(colours)


def cloud(canvas: Canvas, x: int, y: int, length: int) -> None:
    random, shape = Random(x), np.zeros(canvas.x.shape, bool)
    for offset in range(-length, length, 11):
        puff = 3 + (1 - abs(offset) / length) * random.uniform(4, length / 4)
        shape |= canvas.oval(x + offset, y, puff * 1.7, puff) & (canvas.y < y + 2)
    shape |= canvas.oval(x + 8, y + 2, length * 1.35, 3)
    band = min(y * len(DUSK) // 290, len(DUSK) - 3)
    canvas.fill(shape, mix(DUSK[band + 1], DUSK[band + 2], 0.3))
    canvas.fill(rim(shape, 0, 3), mix(DUSK[band + 2], DUSK[-2], 0.35))
    canvas.fill(rim(shape, 0, -2), DUSK[band + 1])


def dusk_sky() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    sun = canvas.radius(770, 178, 1, 1)
    gradient(canvas, canvas.y >= 0, DUSK, canvas.y / 290 + 0.2 * np.maximum(0, 1 - sun / 150) ** 2)
    specks(canvas, 130, range(2, 95), [DUSK[3], DUSK[4], WHITE])
    canvas.fill(sun < 31, DUSK[-1])
    canvas.fill(sun < 28, WHITE)
    for x, y, length in ((130, 140, 66), (380, 82, 50), (620, 120, 56), (820, 186, 38), (900, 92, 44), (1100, 128, 60)):
        cloud(canvas, x, y, length)
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    haze = mix(PEAKS[2], DUSK[6], 0.4)
    distant = canvas.y > 222 + wave(canvas, 3, (6, 16), (13, 7), (35, 2), jagged=True)
    gradient(canvas, distant, [PEAKS[2], haze], (canvas.y - 205) / 60)
    rough = wave(canvas, 1, (29, 4), (70, 1.6), jagged=True)
    for x, top in ((470, 178), (680, 196), (980, 160), (870, 204), (1110, 186), (60, 172), (570, 150), (370, 204), (160, 212)):
        dx = across(canvas, x)
        peak = canvas.y > top + abs(dx) * 0.8 + rough
        lit = dx < (canvas.y - top) * 0.12 + abs((canvas.y - top) % 22 - 11) * 0.7 - 7
        snow = peak & (canvas.y < 190 + rough * 2)
        for side, rock, cap in ((lit, mix(PEAKS[1], PEAKS[2], 0.45), PEAKS[3]), (~lit, PEAKS[0], PEAKS[2])):
            gradient(canvas, peak & side, [rock, mix(PEAKS[1], PEAKS[2], 0.7)], (canvas.y - 205) / 70)
            canvas.fill(snow & side, cap)
    return canvas


def forest() -> Canvas:
    canvas, random = Canvas(WIDTH, HEIGHT), Random(7)
    for index, (floor, size) in enumerate(((268, 20), (292, 32), (326, 46))):
        hill = floor + wave(canvas, index, (4, 9), (9, 4))
        shape, x = canvas.y > hill, 0
        while x < canvas.width:
            below_tip = canvas.y - hill[0, x] + size * random.uniform(0.55, 1.15)
            shape |= (below_tip > 0) & (abs(across(canvas, x)) < below_tip * 0.24 + below_tip % (4 + index) * 0.45)
            x += random.randint(size // 4, size * 3 // 4)
        gradient(canvas, shape, [FOREST[index], mix(FOREST[index], PEAKS[1], 0.25)], (canvas.y - floor + 8) / 40)
    return canvas


def cavern_depths() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    light = 1 - abs(canvas.y - 250 + wave(canvas, 2, (2, 18), (6, 6))) / 250
    gradient(canvas, canvas.y >= 0, DEEP, light * 0.92)
    specks(canvas, 180, range(60, 340), [DEEP[5], DEEP[6], MOSS[3]])
    return canvas


def grotto(seed: int, colours: Ramp, gap: int, pillars: int, girth: int) -> Canvas:
    """A roof and a floor that grow towards each other, and meet here and there."""
    canvas, random = Canvas(WIDTH, HEIGHT), Random(seed)
    from_middle = abs(canvas.y - 215 + wave(canvas, seed, (3, 14)))
    shape = from_middle > gap + wave(canvas, seed, (5, 10), (18, 5), (47, 2), jagged=True)
    ripple = np.round(np.sin(canvas.y / 9) * 1.3 + np.sin(canvas.y / 23) * 2)
    for index in range(pillars):
        x = (index + random.uniform(0.2, 0.8)) * WIDTH / pillars
        shape |= abs(across(canvas, x) + ripple) < girth * random.uniform(0.6, 1.2) + (from_middle / gap) ** 3 * 22
    for index in range(WIDTH // 11):
        side = canvas.y < 215 if index % 3 else canvas.y > 215
        reach = from_middle - gap * random.uniform(0.4, 0.95)
        shape |= side & (abs(across(canvas, random.randrange(WIDTH)) + ripple / 3) < reach * 0.17)
    gradient(canvas, shape, colours, 1 - abs(canvas.y - 255) / 210)
    canvas.fill(rim(shape, -2, 0) & (canvas.y > 110), mix(colours[-1], DEEP[6], 0.16))
    for index in range(WIDTH // 10):
        x, y = random.randrange(2, WIDTH - 2), random.randrange(60, 380)
        if shape[y - 2 : y + 4, x - 2 : x + 3].all():
            glint = (CYAN, PINK)[index % 2]
            canvas.stamp(x - 1, y - 1, ".d. dld dld .d.", {"d": mix(colours[-1], glint[2], 0.25), "l": mix(colours[-1], glint[3], 0.55)})
    return canvas


def meadow_layers() -> dict[str, Canvas]:
    return {"sky": dusk_sky(), "far": mountains(), "near": forest()}


def cavern_layers() -> dict[str, Canvas]:
    return {
        "sky": cavern_depths(),
        "far": grotto(5, DEEP[1:5], gap=85, pillars=9, girth=7),
        "near": grotto(8, [DEEP[0], DEEP[1], mix(DEEP[2], DEEP[3], 0.3)], gap=125, pillars=5, girth=13),
    }
