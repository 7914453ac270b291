"""Turns a level's grid into tile layers."""

from random import Random

import numpy as np

import fixtures
from canvas import Canvas, Mask, grow, shift
from ground import SLOPES, TILE, paint_ground, paint_walls
from level import Level
from terrain import Terrain

FRAMES = range(fixtures.FRAMES)


def cut(picture: Canvas, row: int, column: int) -> list[Canvas]:
    return [picture.crop(column * TILE, row * TILE, TILE, TILE)]


def spread(cells: np.ndarray, letter: str, barriers: str) -> Mask:
    """A letter's cells, and those beside them where something stands in front of it."""
    found, covered = cells == letter, ~np.isin(cells, list(barriers))
    for _ in range(4):
        found |= covered & (shift(found, 1, 0) | shift(found, -1, 0))
    return found


def main_layer(level: Level, terrain: Terrain) -> np.ndarray:
    cells = level.cells()
    data, ground = np.zeros(cells.shape, int), paint_ground(cells, level.soil, level.turf)
    # One kind at a time, so that tiles of a kind sit together in the sheet.
    for row, column in np.argwhere(cells == "="):
        ends = cells[row, column - 1] != "=", cells[row, column + 1] != "="
        data[row, column] = terrain.gid([fixtures.plank(*ends)], {"unisolid": True})
    data[cells == "H"] = terrain.gid([fixtures.ladder()], {"ladder": True})
    data[cells == "^"] = terrain.gid([fixtures.spikes()], {"hazard": True})
    kinds = {letter: {"slope": slope} for letter, slope in SLOPES.items()} | {"#": {"solid": True}}
    for letter, properties in kinds.items():
        for row, column in np.argwhere(cells == letter):
            data[row, column] = terrain.gid(cut(ground, row, column), properties)
    return data


def back_layer(level: Level, terrain: Terrain) -> np.ndarray:
    cells = level.cells()
    walls = spread(cells, ":", "#.")
    # Walls run on behind the ground, or the sky would show at its rounded corners.
    hidden = grow(walls) & (cells == "#")
    data, picture = np.zeros(cells.shape, int), paint_walls(walls | hidden, level.bricks)
    for row, column in np.argwhere(walls | hidden):
        data[row, column] = terrain.gid(cut(picture, row, column), {})
    return data


def decor_layer(level: Level, terrain: Terrain) -> np.ndarray:
    cells, random = level.cells(), Random(level.name)
    data, solid = np.zeros(cells.shape, int), cells == "#"
    free = ~np.isin(cells, [*"#~^HX", *SLOPES])
    tufts = [fixtures.tuft(seed, level.turf, petals) for seed, petals in enumerate([None, None, None, *level.petals])]
    for places, choices, chance in ((shift(solid, 0, -1), tufts, 0.8), (shift(solid, 0, 1), level.hanging, 0.65)):
        for row, column in np.argwhere(places & free):
            if random.random() < chance:
                data[row, column] = terrain.gid([random.choice(choices)], {})
    posts = cells == "|"
    data[posts | shift(posts, 0, -1)] = terrain.gid([fixtures.post()], {})
    data[cells == "t"] = terrain.gid([fixtures.torch(frame) for frame in FRAMES], {})
    data[cells == "*"] = terrain.gid([fixtures.sparkle(frame, level.sparkle) for frame in FRAMES], {}, 220)
    # A fall carries on behind the planks and the pool that it meets.
    falls = cells == "!"
    for _ in range(2):
        falls |= shift(falls, 0, 1) & ~solid
    data[falls] = terrain.gid([fixtures.waterfall(frame) for frame in FRAMES], {}, 90)
    return data


def front_layer(level: Level, terrain: Terrain) -> np.ndarray:
    cells, random = level.cells(), Random(level.name)
    data, water = np.zeros(cells.shape, int), spread(cells, "~", "#.")
    for surface in (True, False):
        frames = [fixtures.water(frame, surface) for frame in FRAMES]
        data[water & (shift(water, 0, 1) != surface)] = terrain.gid(frames, {}, 180)
    for row, column in np.argwhere(~grow(cells != "#")):
        if random.random() < 0.07:
            data[row, column] = terrain.gid([fixtures.ore(random.randrange(3), level.ore)], {})
    return data


def tile_layers(level: Level, terrain: Terrain) -> dict[str, np.ndarray]:
    builders = {"main": main_layer, "back": back_layer, "decor": decor_layer, "front": front_layer}
    return {name: build(level, terrain) for name, build in builders.items()}
