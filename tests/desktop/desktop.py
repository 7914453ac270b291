"""A private X screen, and real windows on it. Needs Xvfb, openbox, xdotool, numpy and Pillow."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TILESCOPE", str(ROOT / "target/release/tilescope"))
# Tiled otherwise asks its website for news at every start.
TILED_OFFLINE = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
PATIENCE_SECS = 60

T = TypeVar("T")
Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_SECS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


def save_like_tiled(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".aB3xYz")
    draft.write_text(text)
    draft.rename(path)


class Desktop(ExitStack):
    """Everything that it starts has settings of its own, and ends with it."""

    def __init__(self, width: int = 1600, height: int = 900) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.env = dict(os.environ)
        self.env.pop("WAYLAND_DISPLAY", None)
        self.env.pop("TILESCOPE_DATA", None)
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"):
            (self.folder / name).mkdir(mode=0o700)
            self.env[name] = str(self.folder / name)
        (self.folder / "XDG_CONFIG_HOME/mapeditor.org").mkdir()
        (self.folder / "XDG_CONFIG_HOME/mapeditor.org/tiled.conf").write_text(TILED_OFFLINE)
        read, write = os.pipe()
        self.start("Xvfb", "-displayfd", write, "-nolisten", "tcp", "-noreset", "-screen", 0, f"{width}x{height}x24", keep=(write,))
        self.env["DISPLAY"] = ":" + os.read(read, 16).decode().strip()
        self.start("openbox")
        wait_for("the window manager", lambda: self.xdotool("get_num_desktops"))

    def start(self, *command: object, keep: tuple[int, ...] = ()) -> subprocess.Popen[bytes]:
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(list(map(str, command)), env=self.env, pass_fds=keep, stdout=quiet, stderr=quiet)
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def xdotool(self, *words: object) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True).stdout.strip()

    def windows_of(self, program: str) -> list[str]:
        return self.xdotool("search", "--onlyvisible", "--class", f"^{program}$").split()

    def window(self, program: str, box: Box) -> "Window":
        """Waits for a program's window, and gives it a place and a size."""
        window = Window(self, wait_for(f"the window of {program}", lambda: self.windows_of(program))[0])
        self.xdotool("windowsize", window.id, *box[2:], "windowmove", window.id, *box[:2])
        wait_for("the window's new size", lambda: window.box()[2:] == box[2:])
        time.sleep(0.7)
        return window


@dataclass
class Window:
    desktop: Desktop
    id: str

    def box(self) -> Box:
        lines = subprocess.run(["xwininfo", "-id", self.id], env=self.desktop.env, capture_output=True, text=True).stdout
        facts = dict(line.strip().split(":", 1) for line in lines.splitlines() if ":" in line)
        x, y, width, height = (int(facts[key]) for key in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))
        return x, y, width, height

    def picture(self) -> Image.Image:
        x, y, width, height = self.box()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.desktop.env["DISPLAY"]).convert("RGB")

    def find(self, colour: Colour, least: int = 30) -> Box | None:
        """The box round the pixels of a colour, if there are enough of them."""
        ys, xs = np.nonzero((np.asarray(self.picture()) == colour).all(axis=2))
        return (int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1) if len(xs) >= least else None

    def has_focus(self) -> bool:
        return self.desktop.xdotool("getactivewindow") == self.id

    def focus(self) -> None:
        self.desktop.xdotool("windowactivate", self.id)
        wait_for("the focus", self.has_focus)
        time.sleep(0.2)

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.desktop.xdotool("key", "--delay", 40, key)
            time.sleep(0.25)

    def hover(self, x: float, y: float) -> None:
        left, top, _, _ = self.box()
        self.desktop.xdotool("mousemove", int(left + x), int(top + y))
        time.sleep(0.2)

    def click(self, x: float, y: float, button: int = 1) -> None:
        self.hover(x, y)
        self.desktop.xdotool("click", button)
        time.sleep(0.4)

    def pan(self, pixels: int) -> None:
        """Drags sideways through the window's middle, with the middle button."""
        _, _, width, height = self.box()
        self.hover((width - pixels) / 2, height / 2)
        self.desktop.xdotool("mousedown", 2)
        self.hover((width + pixels) / 2, height / 2)
        self.desktop.xdotool("mouseup", 2)
