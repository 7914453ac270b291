"""The levels: their grids, their looks and what each letter of a grid means.

    #  ground       / \\  steep slopes    a b  gentle slope up    c d  gentle slope down
    =  platform     H  ladder            ^  spikes               ~  water    !  waterfall
    :  back wall    |  post              t  torch                *  sparkle  .  air

The letters in OBJECTS place an object on the floor of their cell. The lift runs to the + on its right.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

import fixtures
from canvas import Canvas
from palette import BLOSSOM, CYAN, GOLD, GRASS, MOSS, PINK, ROCK, RUIN, SOIL, VAULT, Colour, Ramp
from sprite import Properties

OBJECTS = {
    "P": "player", "B": "beetle", "M": "moth", "S": "slime", "g": "gem", "f": "fruit",
    "X": "crate", "x": "bramble", "T": "oak", "Y": "cherry", "u": "bush", "o": "boulder",
    "n": "fence", ">": "sign", "L": "lantern", "v": "crystal", "w": "amethyst", "V": "geode",
    "m": "mushrooms", "D": "doorway", "F": "flag",
    "-": "lift", "J": "spring", "K": "key", "G": "gate", "C": "shrine",
}  # fmt: skip
EXIT_LETTERS = "DF"


@dataclass
class Level:
    name: str
    exit_name: str
    exit_properties: Properties
    backdrop: str
    soil: Ramp
    turf: Ramp
    bricks: Ramp
    petals: list[Ramp]
    ore: Ramp
    sparkle: Colour
    hanging: list[Canvas]

    def cells(self) -> np.ndarray:
        text = (Path(__file__).parent / "levels" / f"{self.name}.txt").read_text()
        return np.array([list(row) for row in text.split()])


LEVELS = [
    Level(
        name="meadow",
        exit_name="cavern",
        exit_properties={"tag": "next_level"},
        backdrop="meadow",
        soil=SOIL,
        turf=GRASS,
        bricks=RUIN,
        petals=[BLOSSOM, GOLD],
        ore=SOIL[2:5],
        sparkle=GOLD[3],
        hanging=[fixtures.vines(seed, GRASS) for seed in range(3)],
    ),
    Level(
        name="cavern",
        exit_name="ruins/ruins",
        exit_properties={"tag": "next_level"},
        backdrop="cavern",
        soil=ROCK,
        turf=MOSS,
        bricks=VAULT,
        petals=[PINK, CYAN],
        ore=PINK[:3],
        sparkle=CYAN[3],
        hanging=[fixtures.vines(1, MOSS), *(fixtures.stalactites(seed, ROCK) for seed in range(3))],
    ),
]

# It has rules of its own, and so a folder of its own.
RUINS = Level(
    name="ruins",
    exit_name="win",
    exit_properties={},
    backdrop="meadow",
    soil=SOIL,
    turf=BLOSSOM,
    bricks=RUIN,
    petals=[GOLD, CYAN],
    ore=GOLD[:3],
    sparkle=GOLD[3],
    hanging=[fixtures.vines(seed, BLOSSOM) for seed in range(3)],
)
