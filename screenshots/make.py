"""Remakes every picture here from the real window: `python3 screenshots/make.py`.

It builds the program first, unless the environment variable TILESCOPE names one.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests/desktop"))
from desktop import PROGRAM, ROOT, Desktop, Window, save_like_tiled

View = tuple[float, float, float]
Size = tuple[int, int]

FULL: Size = (1280, 800)
PLANK_ROW, PLANK_COLUMNS = 15, range(32, 38)
ENEMIES = {"beetle", "moth", "slime"}
FRAME_SECS = 0.12
SEARCH_SECS = 8
GAME_SEARCH_SECS = 25
# Places in a window of the full size.
MORE_MEANINGS = (1237, 190)
SPRING_IN_MENU = (1225, 298)
CANVAS_MIDDLE = (604, 387)


@contextmanager
def showing(level: str, view: View | None, size: Size = FULL) -> Iterator[tuple[Window, Path]]:
    """The window on a fresh copy of the demo, looking at a point with a zoom, or at the whole."""
    with Desktop() as desktop:
        data = desktop.folder / "XDG_DATA_HOME/tilescope"
        path = data / "demo" / level
        shutil.copytree(ROOT / "assets/demo", data / "demo")
        (data / "settings.json").write_text(json.dumps({"welcomed": True, "maps": [{"path": str(path), "view": view}]}))
        desktop.start(PROGRAM, path)
        window = desktop.window("tilescope", (0, 24, *size))
        window.focus()
        window.hover(size[0] + 20, 0)
        time.sleep(2)
        yield window, path


def without_enemies(path: Path) -> str:
    """With enemies, proving that there is no route takes about as long as the search may."""
    level = json.loads(path.read_text())
    for layer in level["layers"]:
        if "objects" in layer:
            layer["objects"] = [thing for thing in layer["objects"] if thing["name"] not in ENEMIES]
    return json.dumps(level, indent=1)


def without_plank(path: Path) -> str:
    """The meadow, less the platform that leads up to the floating island."""
    level = json.loads(path.read_text())
    main = next(layer for layer in level["layers"] if layer["name"] == "main")
    for column in PLANK_COLUMNS:
        main["data"][PLANK_ROW * level["width"] + column] = 0
    return json.dumps(level, indent=1)


def keep(window: Window, name: str) -> None:
    window.hover(window.box()[2] + 20, 0)
    window.picture().save(HERE / name, optimize=True)


def enter(window: Window, shortcut: str, words: str) -> None:
    """Types into the palette or the search, so that no picture depends on where a control lies."""
    window.keys(shortcut)
    window.desktop.xdotool("type", words)
    window.keys("Return", "Escape")


def first_level() -> None:
    with showing("meadow.tmj", (576, 208, 1)) as (window, _):
        enter(window, "ctrl+p", "tilesets")
        keep(window, "window.png")


def overview() -> None:
    with showing("", None, (1280, 440)) as (window, _):
        time.sleep(GAME_SEARCH_SECS)
        keep(window, "overview.png")


def setup() -> None:
    """The ruins, at the moment of saying what a spring is."""
    level = json.loads((ROOT / "assets/demo/ruins/ruins.tmj").read_text())
    things = (thing for layer in level["layers"] for thing in layer.get("objects", []))
    spring = next(thing for thing in things if thing["name"] == "spring")
    middle = (spring["x"] + spring["width"] / 2, spring["y"] - spring["height"] / 2)
    above, zoom = 70, 2
    with showing("ruins/ruins.tmj", (middle[0], middle[1] - above, zoom)) as (window, path):
        rules = path.with_name("tilescope.toml")
        tables = rules.read_text().split("\n\n")
        save_like_tiled(rules, "\n\n".join(table for table in tables if "spring" not in table))
        enter(window, "ctrl+p", "set-up")
        time.sleep(SEARCH_SECS)
        window.click(*MORE_MEANINGS)
        window.click(*SPRING_IN_MENU)
        window.hover(CANVAS_MIDDLE[0], CANVAS_MIDDLE[1] + above * zoom)
        time.sleep(1)
        window.picture().save(HERE / "setup.png", optimize=True)


def changes() -> None:
    with showing("meadow.tmj", (520, 230, 1)) as (window, path):
        save_like_tiled(path, without_enemies(path))
        window.keys("ctrl+shift+d")
        time.sleep(SEARCH_SECS)
        save_like_tiled(path, without_plank(path))
        time.sleep(SEARCH_SECS)
        keep(window, "changes.png")


def inspector_and_animation() -> None:
    with showing("cavern.tmj", (200, 210, 2)) as (window, _):
        enter(window, "ctrl+f", "player")
        keep(window, "inspector.png")
    with showing("meadow.tmj", (200, 270, 2)) as (window, _):
        enter(window, "ctrl+f", "player")
        window.keys("period", "period")
        keep(window, "animation.png")


def reach() -> None:
    with showing("meadow.tmj", (576, 208, 0.88)) as (window, path):
        save_like_tiled(path, without_enemies(path))
        window.keys("F8")
        save_like_tiled(path, without_plank(path))
        time.sleep(SEARCH_SECS)
        keep(window, "reach.png")


def saves() -> None:
    with showing("meadow.tmj", (480, 236, 1), (860, 430)) as (window, path):
        whole = without_enemies(path)
        save_like_tiled(path, whole)
        frames = []
        window.keys("F8")
        save_like_tiled(path, without_plank(path))
        time.sleep(SEARCH_SECS)
        for index in range(40):
            if index == 14:
                save_like_tiled(path, whole)
            due = time.monotonic() + FRAME_SECS
            frames.append(window.picture())
            time.sleep(max(0, due - time.monotonic()))
    # One palette for all, so that a frame stores only what moved.
    both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    both.paste(frames[0])
    both.paste(frames[-1], (0, frames[0].height))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "save.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECS, loop=0, optimize=True)


if __name__ == "__main__":
    if "TILESCOPE" not in os.environ:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    for make in (first_level, overview, setup, changes, inspector_and_animation, reach, saves):
        make()
