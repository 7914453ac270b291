"""Gathers the distinct tiles of all levels into the one terrain sheet."""

import tiled
from canvas import Canvas, sheet
from ground import TILE
from sprite import Properties

COLUMNS = 24


class Terrain:
    def __init__(self) -> None:
        self.pictures: list[Canvas] = []
        self.entries: list[tiled.Json] = []
        self.known: dict[tuple[bytes, str], int] = {}

    def gid(self, frames: list[Canvas], properties: Properties, duration: int = 140) -> int:
        """The tile's id in a map, adding the tile if it is new. Several frames make an animation."""
        key = (b"".join(frame.pixels.tobytes() for frame in frames), repr(properties))
        if key not in self.known:
            first = self.known[key] = len(self.pictures)
            self.pictures += frames
            entry = tiled.properties(properties)
            if len(frames) > 1:
                entry["animation"] = [{"tileid": first + i, "duration": duration} for i in range(len(frames))]
            if entry:
                self.entries.append({"id": first} | entry)
        return self.known[key] + 1

    def image(self) -> Canvas:
        return sheet([self.pictures[start : start + COLUMNS] for start in range(0, len(self.pictures), COLUMNS)])

    def count(self) -> int:
        """Tiled counts every cell of the sheet, the blank ones at the end too."""
        return -(-len(self.pictures) // COLUMNS) * COLUMNS

    def tileset(self) -> tiled.Json:
        fields = {"columns": COLUMNS, "tiles": self.entries} | tiled.image("terrain", self.image())
        return tiled.tileset("terrain", self.count(), (TILE, TILE), fields)
