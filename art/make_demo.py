"""Remakes assets/demo and assets/icon.png: `python3 art/make_demo.py`. Needs numpy and Pillow."""

import shutil
from pathlib import Path

import backdrops
import tiled
from actors import all_actors
from canvas import Canvas
from devices import all_devices
from icon import icon
from level import LEVELS, RUINS
from maps import Catalogue, build_map
from props import all_props
from sounds import write_sounds
from sprite import Sprite
from terrain import Terrain
from tile_layers import tile_layers

ASSETS = Path(__file__).resolve().parent.parent / "assets"
DEMO = ASSETS / "demo"
IMAGES = DEMO / "images"
SOUNDS = DEMO / "sounds"

# Each tileset with its sprites, by its path from a map, without the extension.
Tilesets = dict[str, tuple[tiled.Json, list[Sprite]]]
Backdrops = dict[str, dict[str, Canvas]]

PROJECT = {"automappingRulesFile": "", "commands": [], "extensionsPath": "extensions", "folders": ["."], "propertyTypes": []}

RULES = """\
# The rules that Tilescope plays this folder's maps by.
preset = "sunnyland"

# Which object, by name, moves in which way.
[behaviours]
beetle = "patrol"
moth = "hover"
slime = "hop"
"""


def write_terrain(folder: Path, terrain: Terrain) -> None:
    (folder / "images").mkdir(parents=True, exist_ok=True)
    terrain.image().save(folder / "images/terrain.png")
    tiled.write(folder / "terrain.tsj", terrain.tileset())


def write_tileset(folder: Path, tileset: tiled.Json, sprites: list[Sprite]) -> None:
    tiled.write(folder / f"{tileset['name']}.tsj", tileset)
    for sprite in sprites:
        sprite.image.save(folder / f"images/{sprite.name}.png")


def number(terrain: Terrain, tilesets: Tilesets) -> tuple[Catalogue, dict[str, int]]:
    """Returns each sprite with its gid, and each tileset's first gid."""
    catalogue: Catalogue = {}
    first_gids = {"terrain": 1}
    first_gid = terrain.count() + 1
    for path, (tileset, sprites) in tilesets.items():
        first_gids[path] = first_gid
        catalogue |= {sprite.name: (gid, sprite) for gid, sprite in enumerate(sprites, first_gid)}
        first_gid += tileset["tilecount"]
    return catalogue, first_gids


def write_first_levels(tilesets: Tilesets, pictures: Backdrops) -> None:
    # The sheet's size sets the other tilesets' gids, so every level is cut before any is written.
    terrain = Terrain()
    tiles = [tile_layers(level, terrain) for level in LEVELS]
    write_terrain(DEMO, terrain)
    for level, layers in zip(LEVELS, tiles):
        tiled.write(DEMO / f"{level.name}.tmj", build_map(level, pictures[level.backdrop], layers, *number(terrain, tilesets)))


def write_ruins(shared: Tilesets, pictures: Backdrops) -> None:
    folder = DEMO / RUINS.name
    terrain = Terrain()
    layers = tile_layers(RUINS, terrain)
    write_terrain(folder, terrain)
    devices = all_devices()
    own = (tiled.collection("devices", devices), devices)
    write_tileset(folder, *own)
    tilesets = {f"../{path}": tileset for path, tileset in shared.items()} | {"devices": own}
    ruins = build_map(RUINS, pictures[RUINS.backdrop], layers, *number(terrain, tilesets), to_demo="../")
    tiled.write(folder / f"{RUINS.name}.tmj", ruins)
    shutil.copyfile(Path(__file__).parent / "levels" / f"{RUINS.name}.toml", folder / "tilescope.toml")


def main() -> None:
    for folder in (IMAGES, SOUNDS):
        folder.mkdir(parents=True, exist_ok=True)
    props = all_props()
    tilesets = {"props": (tiled.collection("props", props), props)}
    tilesets |= {actor.name: (tiled.sheet(actor), [actor]) for actor in all_actors()}
    for tileset, sprites in tilesets.values():
        write_tileset(DEMO, tileset, sprites)
    pictures = {"meadow": backdrops.meadow_layers(), "cavern": backdrops.cavern_layers()}
    for backdrop, layers in pictures.items():
        for name, picture in layers.items():
            picture.save(IMAGES / f"{backdrop}-{name}.png")
    write_first_levels(tilesets, pictures)
    write_ruins(tilesets, pictures)
    write_sounds(SOUNDS)
    tiled.write(DEMO / "demo.tiled-project", PROJECT)
    (DEMO / "tilescope.toml").write_text(RULES, newline="\n")
    icon().save(ASSETS / "icon.png")


if __name__ == "__main__":
    main()
