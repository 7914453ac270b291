"""Short synthesised sounds: mono, 16-bit, 22 kHz."""

import wave
from pathlib import Path

import numpy as np

RATE = 22050


def tone(seconds: float, *pitches: float) -> np.ndarray:
    """A soft note that glides through the pitches. It starts and ends at zero, so it never clicks."""
    time = np.linspace(0, 1, round(seconds * RATE))
    pitch = np.interp(time, np.linspace(0, 1, len(pitches)), pitches)
    phase = np.cumsum(pitch) * 2 * np.pi / RATE
    envelope = np.minimum(1, time * seconds / 0.006) * (1 - time) ** 1.5
    return (np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.12 * np.sin(3 * phase)) * envelope


def write_sounds(folder: Path) -> None:
    sounds = {
        "jump": tone(0.17, 294, 523, 740),
        "hurt": np.concatenate([tone(0.08, 466, 349), tone(0.17, 330, 175)]),
        "dead": np.concatenate([tone(0.13, 523), tone(0.13, 440), tone(0.13, 349), tone(0.38, 294, 294, 262)]),
        "cry": tone(0.18, 190, 130, 340, 260) * 0.8,
    }
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples * 9000).astype("<i2").tobytes())
