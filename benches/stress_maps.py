"""Writes seeded maps that each stress one thing: `python3 benches/stress_maps.py FOLDER [SHARE]`.

SHARE scales every count, to see that a tenth of the input costs about a tenth. They use the demo's tilesets.
`objects` and `parallax` also come with the marker that window_bench.py looks for, as NAME-marked.tmj.
"""

import json
import random
import shutil
import sys
from pathlib import Path

from PIL import Image

DEMO = Path(__file__).resolve().parent.parent / "assets/demo"
SHOWN = {"visible": True, "opacity": 1, "x": 0, "y": 0}

Json = dict[str, object]


class Maker:
    def __init__(self, folder: Path, share: float) -> None:
        shutil.copytree(DEMO, folder, dirs_exist_ok=True)
        self.folder, self.share, self.random = folder, share, random.Random(11)
        self.meadow = json.loads((folder / "meadow.tmj").read_text())
        self.terrain = json.loads((folder / "terrain.tsj").read_text())
        self.solid = [tile["id"] + 1 for tile in self.terrain["tiles"] if any(p["name"] == "solid" for p in tile.get("properties", []))]
        self.kinds = {item["name"]: item for layer in self.meadow["layers"] for item in layer.get("objects", [])}

    def count(self, full: int) -> int:
        return max(1, round(full * self.share))

    def platforms(self, width: int, height: int) -> list[int]:
        """Floors every five rows, with gaps."""
        return [self.random.choice(self.solid) if y % 5 == 4 and (x // 3 * 7 + y) % 9 or y == height - 1 else 0 for y in range(height) for x in range(width)]

    def tiles(self, name: str, width: int, height: int) -> Json:
        return SHOWN | {"name": name, "type": "tilelayer", "width": width, "height": height, "data": self.platforms(width, height)}

    def crowd(self, count: int, width: int, height: int) -> Json:
        names = ["player"] + self.random.choices(["gem", "beetle", "moth", "slime", "crate"], k=count - 1)
        places = [(8, height * 16 - 16)] + [(self.random.randrange(32, width * 16 - 32), self.random.randrange(height // 5) * 80 + 64) for _ in names[1:]]
        objects = [self.kinds[name] | {"id": index + 1, "x": x, "y": y} for index, (name, (x, y)) in enumerate(zip(names, places))]
        return SHOWN | {"name": "objects", "type": "objectgroup", "objects": objects}

    def write(self, name: str, width: int, height: int, layers: list[Json], **more: object) -> None:
        numbered = [layer | {"id": index + 1} for index, layer in enumerate(layers)]
        (self.folder / name).write_text(json.dumps(self.meadow | {"width": width, "height": height, "layers": numbered} | more))

    def write_marked(self, name: str) -> None:
        """A copy with two tile objects over its middle, and a version in which they are cyan rather than magenta."""
        image = Image.new("RGB", (32, 16), "magenta")
        image.paste("cyan", (16, 0, 32, 16))
        image.save(self.folder / "marker.png")
        first_gid = 10_000
        tileset = {"firstgid": first_gid, "name": "marker", "image": "marker.png", "imagewidth": 32, "imageheight": 16}
        tileset |= {"tilewidth": 16, "tileheight": 16, "columns": 2, "tilecount": 2}
        level = json.loads((self.folder / f"{name}.tmj").read_text())
        middle_x, middle_y, side = level["width"] * 8, level["height"] * 8, level["width"]
        # A floor is seen between them, so that a pan shows.
        places = [(middle_x - side // 2, middle_y + side - 48), (middle_x - side // 2, middle_y - 128)]
        for suffix, gid in ((".tmj", first_gid), (".edited.json", first_gid + 1)):
            block = {"gid": gid, "width": side, "height": side, "visible": True}
            objects = [block | {"id": 1_000_000 + n, "x": x, "y": y} for n, (x, y) in enumerate(places)]
            marker = SHOWN | {"id": 1000, "name": "marker", "type": "objectgroup", "objects": objects}
            marked = level | {"tilesets": [*level["tilesets"], tileset], "layers": [*level["layers"], marker]}
            (self.folder / f"{name}-marked{suffix}").write_text(json.dumps(marked))

    def write_tmx(self, width: int, height: int) -> None:
        data = ",".join(map(str, self.platforms(width, height)))
        layer = f'<layer id="1" name="main" width="{width}" height="{height}"><data encoding="csv">{data}</data></layer>'
        head = f'<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">'
        (self.folder / "xml.tmx").write_text(f'{head}<tileset firstgid="1" source="terrain.tsj"/>{layer}</map>')

    def write_all(self) -> None:
        wide = self.count(2000)
        self.write_tmx(wide, 1000)
        self.write("isometric.tmj", wide, 500, [self.tiles("main", wide, 500)], orientation="isometric", tileheight=8)
        self.write("objects.tmj", wide, 500, [self.tiles("main", wide, 500), self.crowd(self.count(50_000), wide, 500)])
        self.write("bodies.tmj", self.count(500), 100, [self.tiles("main", self.count(500), 100), self.crowd(self.count(5000), self.count(500), 100)])
        chunks = [{"x": n % 100 * 16 - 800, "y": n // 100 * 16, "width": 16, "height": 16, "data": self.platforms(16, 16)} for n in range(self.count(8000))]
        self.write("infinite.tmj", 16, 16, [SHOWN | {"name": "main", "type": "tilelayer", "chunks": chunks}], infinite=True)
        layers = [self.tiles(f"layer {n}", 300, 100) | {"parallaxx": 0.5 + n / 100} for n in range(self.count(50))]
        self.write("parallax.tmj", 300, 100, layers)
        self.write_marked("objects")
        self.write_marked("parallax")

        tilesets = [{"firstgid": 1 + n * self.terrain["tilecount"], "source": f"set{n}.tsj"} for n in range(self.count(200))]
        for n in range(len(tilesets)):
            shutil.copy(self.folder / "images/terrain.png", self.folder / f"images/set{n}.png")
            (self.folder / f"set{n}.tsj").write_text(json.dumps(self.terrain | {"name": f"set {n}", "image": f"images/set{n}.png"}))
        mixed = [self.random.randint(1, len(tilesets) * self.terrain["tilecount"]) for _ in range(300 * 100)]
        self.write("tilesets.tmj", 300, 100, [self.tiles("main", 300, 100) | {"data": mixed}], tilesets=tilesets)

        rooms = [{"fileName": f"room{n}.tmj", "x": n % 20 * 1600, "y": n // 20 * 480} for n in range(self.count(200))]
        for room in rooms:
            self.write(str(room["fileName"]), 100, 30, [self.tiles("main", 100, 30), self.crowd(30, 100, 30)])
        (self.folder / "rooms.world").write_text(json.dumps({"type": "world", "maps": rooms}))


if __name__ == "__main__":
    Maker(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 1).write_all()
