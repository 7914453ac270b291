"""Puts a level's backdrops, tile layers and objects together as a Tiled map."""

import numpy as np

import tiled
from canvas import Canvas
from ground import TILE
from level import EXIT_LETTERS, OBJECTS, Level
from sprite import Sprite

PARALLAX = {"sky": 0.1, "far": 0.3, "near": 0.6}
LAYER_ORDER = ["sky", "far", "near", "back", "scenery", "decor", "main", "objects", "front"]

Catalogue = dict[str, tuple[int, Sprite]]


def object_layers(level: Level, catalogue: Catalogue) -> dict[str, list[tiled.Json]]:
    """What plays goes in `objects` and gets the first ids; what is only looked at goes in `scenery`."""
    cells = level.cells()
    layers: dict[str, list[tiled.Json]] = {"objects": [], "scenery": []}
    identifier = 0
    for letter, name in OBJECTS.items():
        for column, row in np.argwhere(cells.T == letter).tolist():
            gid, sprite = catalogue[name]
            width, height = sprite.size
            middle, floor = column * TILE + TILE // 2, (row + 1) * TILE
            identifier += 1
            placed = tiled.map_object(identifier, name, (middle - width // 2, floor, width, height))
            layers["objects" if sprite.properties or sprite.collider else "scenery"].append(placed | {"gid": gid})
            if letter in EXIT_LETTERS:
                identifier += 1
                trigger = tiled.map_object(identifier, level.exit_name, (middle - 8, floor - 48, 16, 48))
                layers["objects"].append(trigger | tiled.properties(level.exit_properties))
            if name == "lift":
                identifier += 1
                layers["objects"].append(rail(identifier, cells, column, row, sprite))
    return layers


def rail(identifier: int, cells: np.ndarray, column: int, row: int, lift: Sprite) -> tiled.Json:
    """The line that the middle of a lift's collider follows."""
    _, top, _, thickness = lift.collider
    start = (column * TILE + TILE // 2, (row + 1) * TILE - lift.size[1] + top + thickness // 2)
    length = (cells[row].tolist().index("+", column) - column) * TILE
    points = [{"x": 0, "y": 0}, {"x": length, "y": 0}]
    return tiled.map_object(identifier, lift.properties["path"], (*start, 0, 0)) | {"polyline": points}


def build_map(
    level: Level,
    backdrops: dict[str, Canvas],
    tiles: dict[str, np.ndarray],
    catalogue: Catalogue,
    first_gids: dict[str, int],
    to_demo: str = "",
) -> tiled.Json:
    """`to_demo` leads from the map's folder to the demo's, which has the backdrops."""
    height, width = tiles["main"].shape
    size = {"width": width, "height": height}
    objects = object_layers(level, catalogue)
    layers = {}
    for name, picture in backdrops.items():
        # It then lies square on the map when the view is centred there.
        offset = -round((1 - PARALLAX[name]) * width * TILE / 2)
        fields = tiled.image(f"{level.backdrop}-{name}", picture, to_demo)
        fields |= {"parallaxx": PARALLAX[name], "offsetx": offset, "repeatx": True}
        layers[name] = tiled.layer("imagelayer", name, fields)
    for name, data in tiles.items():
        layers[name] = tiled.layer("tilelayer", name, size | {"data": [tuple(row) for row in data.tolist()]})
    for name, placed in objects.items():
        layers[name] = tiled.layer("objectgroup", name, {"draworder": "topdown", "objects": placed})
    return tiled.VERSION | size | {
        "type": "map",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "compressionlevel": -1,
        "infinite": False,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": sum(map(len, objects.values())) + 1,
        "tilesets": [{"firstgid": gid, "source": f"{name}.tsj"} for name, gid in first_gids.items()],
        "layers": [layers[name] | {"id": index} for index, name in enumerate(LAYER_ORDER, 1)],
    }  # fmt: skip
