"""A small level in colours that are easy to find on the screen."""

import json
from pathlib import Path
from typing import Any

from desktop import Box
from PIL import Image

GREY, MAGENTA, CYAN, GREEN = (90, 90, 110), (255, 0, 255), (0, 255, 255), (0, 200, 60)
SELECTED, STAND_IN = (255, 224, 102), (255, 150, 70)
WIDTH, HEIGHT, TILE = 20, 12, 16
LEFT, RIGHT = (0, 24, 900, 800), (920, 24, 660, 800)


def level(block_gid: int = 2, padding: int = 0) -> str:
    """A floor, a 2x2 block at cell 4,4, and a green tile at cell 2,2. `padding` adds as many columns and rows."""
    return json.dumps(level_data(block_gid, WIDTH + padding, HEIGHT + padding))


def long_level() -> str:
    """The same, 300 cells wide, with a cyan block near its far end."""
    data = level_data(2, 300, HEIGHT)
    for cell in (4 * 300 + 290, 4 * 300 + 291, 5 * 300 + 290, 5 * 300 + 291):
        data["layers"][1]["data"][cell] = 3
    return json.dumps(data)


def level_data(block_gid: int, width: int, height: int) -> dict[str, Any]:
    gids = [1 if y == height - 1 else block_gid if x in (4, 5) and y in (4, 5) else 0 for y in range(height) for x in range(width)]
    gids[2 * width + 2] = 4
    shown = {"visible": True, "opacity": 1, "x": 0, "y": 0}
    sign = {"id": 7, "name": "sign", "x": 240, "y": 32, "width": 48, "height": 32, "rotation": 0, "visible": True}
    layers = [
        shown | {"id": 1, "name": "things", "type": "objectgroup", "objects": [sign]},
        shown | {"id": 2, "name": "ground", "type": "tilelayer", "width": width, "height": height, "data": gids},
    ]
    size = {"width": width, "height": height, "tilewidth": TILE, "tileheight": TILE}
    tilesets = [{"firstgid": 1, "source": "tiles.tsj"}]
    return size | {"type": "map", "version": "1.8", "orientation": "orthogonal", "nextlayerid": 3, "nextobjectid": 8, "tilesets": tilesets, "layers": layers}


def write_project(folder: Path) -> Path:
    folder.mkdir()
    sheet = Image.new("RGB", (4 * TILE, TILE))
    for index, colour in enumerate((GREY, MAGENTA, CYAN, GREEN)):
        sheet.paste(colour, (index * TILE, 0, (index + 1) * TILE, TILE))
    sheet.save(folder / "tiles.png")
    floor = {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": True}]}
    size = {"tilewidth": TILE, "tileheight": TILE, "imagewidth": 4 * TILE, "imageheight": TILE, "columns": 4, "tilecount": 4}
    (folder / "tiles.tsj").write_text(json.dumps(size | {"type": "tileset", "name": "tiles", "image": "tiles.png", "tiles": [floor]}))
    (folder / "level.tmj").write_text(level())
    return folder / "level.tmj"


def cell_centre(block: Box, x: float, y: float) -> tuple[float, float]:
    """Where a cell shows, given where the 2x2 block does."""
    side = block[2] / 2
    return block[0] + (x - 3.5) * side, block[1] + (y - 3.5) * side
