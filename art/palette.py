"""Every colour of the demo. A ramp runs from dark to light, with cool shadows and warm lights."""

Colour = tuple[int, int, int, int]
Ramp = list[Colour]


def ramp(hexes: str) -> Ramp:
    return [(*bytes.fromhex(code), 255) for code in hexes.split()]


def fade(colour: Colour, alpha: int) -> Colour:
    return (*colour[:3], alpha)


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    return tuple(round(a + (b - a) * amount) for a, b in zip(start, end))


CLEAR: Colour = (0, 0, 0, 0)
INK, WHITE = ramp("1f1630 fff8e7")

GRASS = ramp("25504f 37794f 62a84f a5d05a e2ee8a")
LEAF = ramp("1f3f4a 2b5f52 43854f 79b253 c3d96b")
BLOSSOM = ramp("5e2f5c 96406b d0627a f2938b ffcba6")
SOIL = ramp("2b1c34 35223a 422a40 64394a 8c5350 b8775a dba06f")
RUIN = ramp("3b3156 4a3f66 564a73 6b5c84 9a7f9b")

MOSS = ramp("15455c 1a7078 27a592 5fdcb0 c4ffdc")
ROCK = ramp("110f26 181633 211f42 33335f 4a4f82 6974a6 95a5cc")
VAULT = ramp("1a1b3a 24284c 2b3258 36426a 4a6088")

WOOD = ramp("44283c 70413f a3654a d1955f f2c887")
STONE = ramp("3d3654 5c5575 847c9b b3aac0 e6dfe6")
GOLD = ramp("9c4f38 dd8a36 f9bf45 ffe580")
RED = ramp("72234a b5304d ea5455 ff9a7e")
SKIN = ramp("d98a72 ffd0a6")
CYAN = ramp("23488c 2a83c0 3fc4e0 94f2f0 f0fffa")
PINK = ramp("4d2a7c 8a3aa6 cf58c2 ff9adb ffe6f4")
FIRE = ramp("e0483e ff9a3c ffdf6e fff8e7")

DUSK = ramp("2e2d62 463a7a 6a488c 9a5894 cc6e90 ef8f88 fdb587 ffd89a ffe9b4")
PEAKS = ramp("8d6399 a06f9f d58fa0 f9c5b0")
FOREST = ramp("6c5a92 544f84 41446f 333a5e")
DEEP = ramp("12122e 161c40 1a2a54 1c3d68 1f567c 27748e 3a97a0")
