"""The application's icon: a grass tile under a lens."""

import numpy as np

from canvas import Canvas, grow
from ground import paint_ground
from palette import DUSK, GOLD, GRASS, INK, SOIL, WHITE, WOOD


def icon() -> Canvas:
    canvas = Canvas(64, 64)
    canvas.bevel(canvas.line((44, 44), (57, 57), width=9) | canvas.oval(57, 57, 4.6, 4.6), WOOD[1:4])
    canvas.ball(28, 28, 26, 26, GOLD)
    glass = canvas.oval(28, 28, 21, 21)
    canvas.fill(grow(glass), INK)
    canvas.tones(glass, DUSK, (canvas.y - 4) / 5)
    tile = paint_ground(np.pad([["#"]], 1, constant_values="."), SOIL, GRASS).crop(15, 15, 18, 18)
    view = Canvas(64, 64)
    view.paste(tile.outline().enlarged(2), 10, 13)
    canvas.pixels[glass & view.opaque()] = view.pixels[glass & view.opaque()]
    canvas.fill(canvas.oval(28, 28, 19.5, 19.5) & ~canvas.oval(28, 28, 17.5, 17.5) & (canvas.x + canvas.y < 33), WHITE)
    return canvas.outline().enlarged(2)
