"""Tiled's JSON formats, with the fields that Tiled itself writes."""

import json
from pathlib import Path
from typing import Any

from canvas import Canvas
from ground import TILE
from sprite import Box, Properties, Sprite

Json = dict[str, Any]

VERSION = {"version": "1.10", "tiledversion": "1.11.2"}
PROPERTY_TYPES = {bool: "bool", int: "int", str: "string"}


def properties(values: Properties) -> Json:
    entries = [{"name": name, "type": PROPERTY_TYPES[type(value)], "value": value} for name, value in sorted(values.items())]
    return {"properties": entries} if entries else {}


def image(name: str, picture: Canvas, folder: str = "") -> Json:
    return {"image": f"{folder}images/{name}.png", "imagewidth": picture.width, "imageheight": picture.height}


def layer(kind: str, name: str, fields: Json) -> Json:
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True} | fields


def map_object(identifier: int, name: str, box: Box) -> Json:
    place = dict(zip(("x", "y", "width", "height"), box))
    return {"id": identifier, "name": name, "type": "", "rotation": 0, "visible": True} | place


def tileset(name: str, count: int, size: tuple[int, int], fields: Json) -> Json:
    header = {"type": "tileset", "name": name, "tilecount": count, "tilewidth": size[0], "tileheight": size[1]}
    return VERSION | header | {"margin": 0, "spacing": 0} | fields


def tile(identifier: int, sprite: Sprite) -> Json:
    fields = {"id": identifier} | properties(sprite.properties)
    if sprite.collider:
        shapes = {"draworder": "index", "objects": [map_object(1, "", sprite.collider)]}
        fields["objectgroup"] = layer("objectgroup", "", shapes)
    return fields


def sheet(sprite: Sprite) -> Json:
    """A tileset of one actor's frames. The game cuts every such image by the map's tile size."""
    if sprite.size != (TILE, TILE):
        return collection(sprite.name, [sprite])
    columns, rows = sprite.image.width // TILE, sprite.image.height // TILE
    fields = image(sprite.name, sprite.image) | {"columns": columns, "tiles": [tile(0, sprite)]}
    return tileset(sprite.name, columns * rows, sprite.size, fields)


def first_frame(sprite: Sprite) -> Json:
    """The part of its image that a tile of a collection shows, which Tiled knows of since 1.9."""
    return {"x": 0, "y": 0, "width": sprite.size[0], "height": sprite.size[1]} if sprite.frame_size else {}


def collection(name: str, sprites: list[Sprite]) -> Json:
    tiles = [tile(index, sprite) | image(sprite.name, sprite.image) | first_frame(sprite) for index, sprite in enumerate(sprites)]
    largest = (max(sprite.size[0] for sprite in sprites), max(sprite.size[1] for sprite in sprites))
    grid = {"orientation": "orthogonal", "width": 1, "height": 1}
    return tileset(name, len(tiles), largest, {"columns": 0, "grid": grid, "tiles": tiles})


def dumps(value: Any, indent: str = "") -> str:
    """JSON with a line for each flat record and for each row of a tile layer, so that diffs read well."""
    inner = indent + "  "
    if isinstance(value, dict) and any(isinstance(item, (dict, list)) for item in value.values()):
        lines = [f'{inner}"{key}": {dumps(item, inner)}' for key, item in sorted(value.items())]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        # A tuple is a row of tile data, which Tiled wants flattened into its list.
        lines = [inner + (",".join(map(str, item)) if isinstance(item, tuple) else dumps(item, inner)) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, sort_keys=True)


def write(path: Path, document: Json) -> None:
    path.write_text(dumps(document) + "\n", newline="\n")
