"""Paints a level's ground and back walls as whole pictures, to be cut into tiles.

Shading follows the distance to open air, so edges, corners and slopes join by construction.
Textures repeat every two tiles, so the cuts come out as a small set of distinct tiles.
"""

from random import Random

import numpy as np

from canvas import Canvas, Mask, grow, rim, shift
from palette import INK, Ramp

TILE = 16
PERIOD = 2 * TILE

SLOPES = {"/": "0_1", "\\": "1_0", "a": "0_2", "b": "2_1", "c": "1_2", "d": "2_0"}
EDGE_HEIGHTS = {"0": 0, "1": TILE, "2": TILE // 2}

# How far the turf hangs down, in each column of a tile.
TURF = np.array([5, 6, 7, 7, 6, 4, 5, 6, 6, 5, 4, 6, 8, 7, 5, 4])
STONE_CENTRES = [(4, 3), (15, 5), (26, 2), (8, 12), (21, 12), (31, 10), (2, 20), (14, 19), (25, 21), (8, 27), (19, 28), (30, 28)]


def cell_pixels(cells: Mask) -> Mask:
    return cells.repeat(TILE, 0).repeat(TILE, 1)


def silhouette(cells: np.ndarray) -> Mask:
    mask = cell_pixels(cells == "#")
    y, x = np.indices(mask.shape) % TILE + 0.5
    for letter, slope in SLOPES.items():
        left, right = (EDGE_HEIGHTS[edge] for edge in slope.split("_"))
        mask |= cell_pixels(cells == letter) & (TILE - y <= left + (right - left) * x / TILE)
    return mask


def steps_inside(mask: Mask, limit: int, from_above: bool = False) -> np.ndarray:
    """How many pixels lie between each pixel and the air, up to a limit."""
    steps, air = np.zeros(mask.shape, int), ~mask
    for _ in range(limit):
        air = air | shift(air, 0, 1) if from_above else grow(air)
        steps += ~air
    return steps


def stones(canvas: Canvas) -> tuple[Mask, np.ndarray, np.ndarray]:
    """A repeating bed of stones: where they are, and the centre of each pixel's own stone."""
    y, x = np.mgrid[:PERIOD, :PERIOD]
    half = PERIOD // 2
    dx = np.array([(cx - x + half) % PERIOD - half for cx, _ in STONE_CENTRES])
    dy = np.array([(cy - y + half) % PERIOD - half for _, cy in STONE_CENTRES])
    distance = np.hypot(dx, dy * 1.25)
    nearest, second = np.sort(distance, axis=0)[:2]
    owner = distance.argmin(axis=0)
    at = (canvas.y % PERIOD, canvas.x % PERIOD)
    body = (second - nearest > 1.3) & (nearest < 6.4)
    centre_y = np.clip(canvas.y + dy[owner, y, x][at], 0, canvas.height - 1)
    centre_x = np.clip(canvas.x + dx[owner, y, x][at], 0, canvas.width - 1)
    return body[at], centre_y, centre_x


def paint_ground(cells: np.ndarray, soil: Ramp, turf: Ramp) -> Canvas:
    mask = silhouette(cells)
    canvas = Canvas(mask.shape[1], mask.shape[0])
    # Overhangs lose their corners; floors keep theirs, since the player stands on them.
    for dx, dy in ((3, 1), (1, 3)):
        mask &= ~((rim(mask, dx, 0) | rim(mask, -dx, 0)) & rim(mask, 0, dy))
    depth = steps_inside(mask, 20)
    body, centre_y, centre_x = stones(canvas)

    # A stone takes one tone from the depth of its centre, which keeps the fade from looking banded.
    stone_depth = depth[centre_y, centre_x]
    tone = np.select([stone_depth < 10, stone_depth < 19], [4, 3], 1)
    lit = rim(body, 0, -1) | rim(body, -1, 0)
    shaded = rim(body, 0, 1) & ~lit & (tone > 1)
    level = np.where(body, tone + lit - shaded, np.select([depth < 9, depth < 16], [2, 1], 0))
    canvas.tones(mask, soil, level)
    canvas.fill(mask & (depth == 0), INK)

    below_top = steps_inside(mask, 12, from_above=True)
    hang = TURF[canvas.x % TILE]
    canvas.fill(mask & (below_top <= hang + 1) & (depth > 0), soil[1])
    blades = (canvas.x % TILE * 5 % 7 < 3).astype(int)
    shade = np.select([below_top == 0, below_top == hang - 1, below_top < 2 + blades, below_top < hang - 2], [4, 0, 3, 2], 1)
    canvas.tones(mask & (below_top < hang), turf, shade)
    return canvas


def paint_walls(cells: Mask, bricks: Ramp) -> Canvas:
    """Masonry in low contrast, with no bright top that would pass for a floor."""
    mask = cell_pixels(cells)
    canvas = Canvas(mask.shape[1], mask.shape[0])
    course = canvas.y // 8
    along = canvas.x + course % 2 * 8
    brick = (canvas.y % 8 < 7) & (along % TILE < 15)
    random = Random(4)
    tones = np.array([[random.choice((1, 2, 2)) for _ in range(2)] for _ in range(4)])
    level = np.where(brick, tones[course % 4, along // TILE % 2] + rim(brick, 0, -1), 0)
    # Half bricks are knocked off the free ends, so that walls look broken rather than cut.
    mask &= ~((rim(mask, 8, 0) | rim(mask, -8, 0)) & rim(mask, 0, -8))
    canvas.tones(mask, bricks, level)
    canvas.fill(rim(mask, -1, 0) | rim(mask, 0, -1), bricks[3])
    canvas.fill(rim(mask, 1, 0) | rim(mask, 0, 1), bricks[0])
    return canvas
