"""The things that only the ruins' own rules bring to life. Each stands on the bottom edge of its picture."""

from canvas import Canvas
from palette import CYAN, GOLD, INK, RED, STONE, WOOD
from sprite import Sprite


def lift() -> Canvas:
    canvas = Canvas(48, 16)
    canvas.bevel(canvas.polygon((14, 5), (33, 5), (28, 9), (19, 9)), STONE[:3])
    canvas.tones(canvas.polygon((20, 9), (27, 9), (24, 14), (23, 14)), CYAN, 4.5 - (canvas.y - 9) * 0.6)
    canvas.bevel(canvas.rect(1, 1, 46, 5), STONE[2:])
    for x in range(5, 44, 9):
        canvas.fill(canvas.rect(x, 3, 2, 1), CYAN[1])
    return canvas.outline()


def spring() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(canvas.line((4, 7), (11, 8), (4, 10), (11, 11), (4, 12)), STONE[3])
    canvas.bevel(canvas.rect(1, 3, 14, 4), RED[1:])
    canvas.bevel(canvas.rect(2, 13, 12, 3), WOOD[1:4])
    return canvas.outline()


def key() -> Canvas:
    canvas = Canvas(24, 24)
    bow = canvas.oval(7, 12, 4.5, 4.5) & ~canvas.oval(7, 12, 1.8, 1.8)
    blade = canvas.rect(10, 11, 11, 3) | canvas.rect(15, 14, 2, 2) | canvas.rect(19, 14, 2, 3)
    canvas.bevel(bow | blade, GOLD[1:])
    return canvas.outline().glow(12, 12, 12, GOLD[2])


def gate() -> Canvas:
    canvas = Canvas(16, 48)
    for x in (1, 6, 11):
        canvas.bevel(canvas.rect(x, 0, 4, 48), WOOD[1:4])
    for y in (6, 38):
        canvas.bevel(canvas.rect(1, y, 14, 4), STONE[1:4])
    canvas.fill(canvas.rect(2, 17, 12, 14), INK)
    canvas.bevel(canvas.rect(3, 18, 10, 12), GOLD[1:])
    canvas.fill(canvas.oval(8, 22.5, 2, 2) | canvas.rect(7, 23, 2, 5), INK)
    return canvas.outline()


def shrine() -> Canvas:
    canvas = Canvas(24, 32)
    canvas.bevel(canvas.rect(9, 18, 6, 11), STONE[1:4])
    canvas.bevel(canvas.rect(6, 28, 12, 4) | canvas.rect(6, 16, 12, 3), STONE[2:])
    canvas.ball(12, 11, 4, 4, CYAN[1:])
    return canvas.outline().glow(12, 11, 11, CYAN[2])


def all_devices() -> list[Sprite]:
    return [
        Sprite("lift", lift(), {"speed": 64, "path": "rail"}, collider=(0, 0, 48, 6)),
        Sprite("spring", spring(), {"strength": 520}, collider=(1, 3, 14, 13)),
        Sprite("key", key(), {"colour": "gold"}),
        Sprite("gate", gate(), {"colour": "gold"}),
        Sprite("shrine", shrine(), collider=(4, 0, 16, 32)),
    ]
