"""Remakes assets/demo and assets/icon.png: `python3 art/make_demo.py`. Needs numpy and Pillow."""

from pathlib import Path

import tiled
from actors import all_actors
from icon import icon
from level import LEVELS
from maps import Catalogue, build_map
from props import all_props
from sounds import write_sounds
from terrain import Terrain
from tile_layers import tile_layers

ASSETS = Path(__file__).resolve().parent.parent / "assets"
DEMO = ASSETS / "demo"
IMAGES = DEMO / "images"
SOUNDS = DEMO / "sounds"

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


def write_tilesets(terrain: Terrain) -> tuple[Catalogue, dict[str, int]]:
    """Returns each sprite with its gid, and each tileset's first gid."""
    terrain.image().save(IMAGES / "terrain.png")
    tiled.write(DEMO / "terrain.tsj", terrain.tileset())
    catalogue: Catalogue = {}
    first_gids = {"terrain": 1}
    props = all_props()
    tilesets = [(tiled.collection("props", props), props)] + [(tiled.sheet(actor), [actor]) for actor in all_actors()]
    first_gid = terrain.count() + 1
    for tileset, sprites in tilesets:
        first_gids[tileset["name"]] = first_gid
        tiled.write(DEMO / f"{tileset['name']}.tsj", tileset)
        for gid, sprite in enumerate(sprites, first_gid):
            sprite.image.save(IMAGES / f"{sprite.name}.png")
            catalogue[sprite.name] = (gid, sprite)
        first_gid += tileset["tilecount"]
    return catalogue, first_gids


def main() -> None:
    for folder in (IMAGES, SOUNDS):
        folder.mkdir(parents=True, exist_ok=True)
    # The sheet's size sets the other tilesets' gids, so every level is cut before any is written.
    terrain = Terrain()
    tiles = [tile_layers(level, terrain) for level in LEVELS]
    catalogue, first_gids = write_tilesets(terrain)
    for level, layers in zip(LEVELS, tiles):
        backdrops = level.backdrops()
        for name, picture in backdrops.items():
            picture.save(IMAGES / f"{level.name}-{name}.png")
        tiled.write(DEMO / f"{level.name}.tmj", build_map(level, backdrops, layers, catalogue, first_gids))
    write_sounds(SOUNDS)
    tiled.write(DEMO / "demo.tiled-project", PROJECT)
    (DEMO / "tilescope.toml").write_text(RULES, newline="\n")
    icon().save(ASSETS / "icon.png")


if __name__ == "__main__":
    main()
