"""A small level in colours that are easy to find on the screen."""

import json
from pathlib import Path

from desktop import Box
from PIL import Image

GREY, MAGENTA, CYAN, GREEN = (90, 90, 110), (255, 0, 255), (0, 255, 255), (0, 200, 60)
SELECTED, STAND_IN = (255, 224, 102), (255, 150, 70)
WIDTH, HEIGHT, TILE = 20, 12, 16
LEFT, RIGHT = (0, 24, 900, 800), (920, 24, 660, 800)


def level(block_gid: int = 2) -> str:
    """A floor, a 2x2 block at cell 4,4, and a green tile at cell 2,2."""
    gids = [1 if y == HEIGHT - 1 else block_gid if x in (4, 5) and y in (4, 5) else 0 for y in range(HEIGHT) for x in range(WIDTH)]
    gids[2 * WIDTH + 2] = 4
    shown = {"visible": True, "opacity": 1, "x": 0, "y": 0}
    sign = {"id": 7, "name": "sign", "x": 240, "y": 32, "width": 48, "height": 32, "rotation": 0, "visible": True}
    layers = [
        shown | {"id": 1, "name": "things", "type": "objectgroup", "objects": [sign]},
        shown | {"id": 2, "name": "ground", "type": "tilelayer", "width": WIDTH, "height": HEIGHT, "data": gids},
    ]
    size = {"width": WIDTH, "height": HEIGHT, "tilewidth": TILE, "tileheight": TILE}
    tilesets = [{"firstgid": 1, "source": "tiles.tsj"}]
    return json.dumps(size | {"type": "map", "version": "1.8", "orientation": "orthogonal", "nextlayerid": 3, "nextobjectid": 8, "tilesets": tilesets, "layers": layers})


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
