"""A pixel canvas that paints through boolean masks, so that nothing is ever anti-aliased."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from palette import INK, Colour, Ramp, fade

Mask = np.ndarray
Point = tuple[float, float]

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    """Move a mask, repeating its border: ground carries on past the edge of a picture."""
    height, width = mask.shape
    rows = np.clip(np.arange(height) - dy, 0, height - 1)
    columns = np.clip(np.arange(width) - dx, 0, width - 1)
    return mask[rows][:, columns]


def grow(mask: Mask) -> Mask:
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def rim(mask: Mask, dx: int, dy: int) -> Mask:
    """The edge of a shape that faces (dx, dy)."""
    return mask & ~shift(mask, -dx, -dy)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self.y, self.x = np.mgrid[:height, :width]

    def rect(self, x: float, y: float, width: float, height: float) -> Mask:
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def radius(self, x: float, y: float, rx: float, ry: float) -> np.ndarray:
        """Each pixel's distance from a point, 1 being on the ellipse."""
        return np.hypot((self.x + 0.5 - x) / rx, (self.y + 0.5 - y) / ry)

    def oval(self, x: float, y: float, rx: float, ry: float) -> Mask:
        return self.radius(x, y, rx, ry) <= 1

    def polygon(self, *points: Point) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in points], fill=1)
        return np.array(image)

    def line(self, *points: Point, width: int = 1) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).line([(round(x), round(y)) for x, y in points], fill=1, width=width)
        return np.array(image)

    def opaque(self) -> Mask:
        return self.pixels[..., 3] == 255

    def fill(self, mask: Mask, colour: Colour) -> None:
        self.pixels[mask] = colour

    def tones(self, mask: Mask, colours: Ramp, level: np.ndarray) -> None:
        """Paint each pixel in the colour of the ramp that `level` picks."""
        index = np.clip(np.floor(level), 0, len(colours) - 1).astype(int)
        self.pixels[mask] = np.array(colours, np.uint8)[index[mask]]

    def dither(self) -> np.ndarray:
        return BAYER[self.y % 4, self.x % 4]

    def bevel(self, mask: Mask, colours: Ramp) -> None:
        """A flat shape in three colours, lit from the upper left like everything else."""
        shadow, body, light = colours
        self.fill(mask, body)
        self.fill(rim(mask, 1, 0) | rim(mask, 0, 1), shadow)
        self.fill(rim(mask, 0, -1), light)

    def ball(self, x: float, y: float, rx: float, ry: float, colours: Ramp, clip: Mask | bool = True) -> None:
        light = 1.08 - self.radius(x - rx * 0.3, y - ry * 0.5, rx, ry) / 1.55
        self.tones(self.oval(x, y, rx, ry) & clip, colours, light * len(colours))

    def stamp(self, x: int, y: int, rows: str, legend: dict[str, Colour]) -> None:
        for dy, row in enumerate(rows.split()):
            for dx, letter in enumerate(row):
                if letter != ".":
                    self.pixels[y + dy, x + dx] = legend[letter]

    def outline(self, colour: Colour = INK) -> Canvas:
        self.fill(grow(self.opaque()) & ~self.opaque(), colour)
        return self

    def glow(self, x: float, y: float, radius: float, colour: Colour) -> Canvas:
        """A halo in a few flat rings, behind what is already drawn."""
        rings = [fade(colour, alpha) for alpha in (66, 44, 26, 12)]
        distance = self.radius(x, y, radius, radius)
        self.tones((distance < 1) & (self.pixels[..., 3] == 0), rings, distance * 5 - 1)
        return self

    def paste(self, other: Canvas, x: int, y: int) -> None:
        image = Image.fromarray(self.pixels)
        image.alpha_composite(Image.fromarray(other.pixels), (x, y))
        self.pixels = np.array(image)

    def crop(self, x: int, y: int, width: int, height: int) -> Canvas:
        part = Canvas(width, height)
        part.pixels = self.pixels[y : y + height, x : x + width].copy()
        return part

    def enlarged(self, factor: int) -> Canvas:
        large = Canvas(self.width * factor, self.height * factor)
        large.pixels = self.pixels.repeat(factor, 0).repeat(factor, 1)
        return large

    def save(self, path: Path) -> None:
        Image.fromarray(self.pixels).save(path, optimize=True)


def sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Lay out frames of one size in a grid."""
    width, height = rows[0][0].width, rows[0][0].height
    result = Canvas(width * max(map(len, rows)), height * len(rows))
    for row, frames in enumerate(rows):
        for column, frame in enumerate(frames):
            result.paste(frame, column * width, row * height)
    return result
