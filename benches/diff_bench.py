#!/usr/bin/env python3
"""Time `tilescope diff --image` beside two runs of tmxrasterizer and ImageMagick's compare, then on harder edits.

The maps are those of make_maps.py. `medium` is a picture of 4096x4096 pixels.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Document = dict[str, Any]
Command = list[str | Path]


@dataclass
class Cost:
    wall_secs: float
    cpu_secs: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall_secs * 1000:7.0f} ms {self.cpu_secs * 1000:7.0f} ms of CPU {self.peak_mb:5.0f} MB"


def run_once(commands: list[Command], folder: Path) -> Cost:
    """The commands run one after another. `compare` exits with 1 when its pictures differ."""
    cost = Cost(0, 0, 0)
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    for command in commands:
        # A child starts with its parent's peak memory, so a small program measures it rather than this one.
        timed = ["/usr/bin/time", "--quiet", "--format=%U %S %M", "--output=cost.txt", *command]
        started = time.perf_counter()
        done = subprocess.run(timed, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        cost.wall_secs += time.perf_counter() - started
        if done.returncode > (command[0] == "compare"):
            sys.exit(f"{command[0]} failed: {done.stderr.decode()}")
        user, system, peak_kb = map(float, (folder / "cost.txt").read_text().split())
        cost.cpu_secs += user + system
        cost.peak_mb = max(cost.peak_mb, peak_kb / 1024)
    return cost


def median_cost(commands: list[Command], folder: Path, runs: int) -> Cost:
    costs = [run_once(commands, folder) for _ in range(runs)]
    return next(cost for cost in costs if cost.wall_secs == statistics.median_low(c.wall_secs for c in costs))


def tile_layers(document: Document) -> list[Document]:
    return [layer for layer in document["layers"] if "data" in layer]


def repaint_everything(document: Document) -> None:
    for layer in tile_layers(document):
        layer["data"] = [gid % 256 + 1 for gid in layer["data"]]


def renumber(document: Document) -> None:
    document["tilesets"][0]["firstgid"] += 1000
    for layer in tile_layers(document):
        layer["data"] = [gid and gid + 1000 for gid in layer["data"]]


def crop_every_side(document: Document) -> None:
    width, height = document["width"], document["height"]
    for layer in tile_layers(document):
        rows = (layer["data"][y * width + 13 : (y + 1) * width - 7] for y in range(21, height - 9))
        layer.update(data=[gid for row in rows for gid in row], width=width - 20, height=height - 30)
    document.update(width=width - 20, height=height - 30)


def with_objects(document: Document, count: int, x_offset: int) -> Document:
    """All alike and without ids, which is the hardest to pair."""
    objects = [{"type": "wall", "x": n % 256 * 16 + x_offset, "y": n // 256 * 16, "width": 8, "height": 8} for n in range(count)]
    return document | {"layers": [{"type": "objectgroup", "name": "walls", "visible": True, "opacity": 1, "objects": objects}]}


EDITS: dict[str, Callable[[Document], None]] = {
    "every cell repainted": repaint_everything,
    "every gid renumbered": renumber,
    "cropped on every side": crop_every_side,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_maps = Path(__file__).with_name("make_maps.py")
        subprocess.run([sys.executable, make_maps, folder, "--sizes", "medium", "large"], check=True)

        def ours(old: str, new: str) -> Cost:
            return median_cost([[args.program.resolve(), "diff", old, new, "--image", "diff.png"]], folder, args.runs)

        by_pixels: list[Command] = [
            ["tmxrasterizer", "medium.tmj", "old.png"],
            ["tmxrasterizer", "medium.edited.json", "new.png"],
            ["compare", "old.png", "new.png", "compared.png"],
        ]
        theirs = median_cost(by_pixels, folder, min(args.runs, 3))
        small_edit = ours("medium.tmj", "medium.edited.json")
        print(f"{'medium, tmxrasterizer and compare':40}{theirs}")
        print(f"{'medium, a small edit':40}{small_edit}, {theirs.wall_secs / small_edit.wall_secs:.0f} times sooner")
        print(f"{'large, a small edit':40}{ours('large.tmj', 'large.edited.json')}")
        for size in ("medium", "large"):
            for name, edit in EDITS.items():
                document = json.loads((folder / f"{size}.tmj").read_text())
                edit(document)
                (folder / "edited.tmj").write_text(json.dumps(document))
                print(f"{f'{size}, {name}':40}{ours(f'{size}.tmj', 'edited.tmj')}")
        medium = json.loads((folder / "medium.tmj").read_text())
        for count in (10_000, 100_000):
            for name, x_offset in (("old", 0), ("new", 3)):
                (folder / f"{name}.tmj").write_text(json.dumps(with_objects(medium, count, x_offset)))
            print(f"{f'{count:,} objects, all moved':40}{ours('old.tmj', 'new.tmj')}")


if __name__ == "__main__":
    main()
