"""A picture that a map can place as an object, with the properties that make it play."""

import json
from dataclasses import dataclass, field

from canvas import Canvas, sheet

Box = tuple[int, int, int, int]
Properties = dict[str, bool | int | str]


@dataclass
class Clip:
    duration: int
    frames: list[Canvas]


@dataclass
class Sprite:
    name: str
    image: Canvas
    properties: Properties = field(default_factory=dict)
    collider: Box | None = None
    frame_size: tuple[int, int] | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.frame_size or (self.image.width, self.image.height)


def animated(name: str, clips: dict[str, Clip], collider: Box, facts: Properties, sounds: tuple[str, ...] = ()) -> Sprite:
    """One row of the sheet for each clip; the tile shows the first frame."""
    animation = {
        clip_name: {"duration": clip.duration, "row": row, "frames": list(range(len(clip.frames)))}
        for row, (clip_name, clip) in enumerate(clips.items())
    }
    properties = facts | {"animation": json.dumps(animation)}
    if sounds:
        properties["sound"] = json.dumps({sound: f"sounds/{sound}.wav" for sound in sounds})
    rows = [clip.frames for clip in clips.values()]
    return Sprite(name, sheet(rows), properties, collider, (rows[0][0].width, rows[0][0].height))
