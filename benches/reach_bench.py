#!/usr/bin/env python3
"""Time the search for routes from outside: on the command line, and by the verdict in the real window's status bar.

    reach_bench.py MAP... --programs target/release/tilescope old/tilescope
    reach_bench.py MAP.tmj --programs target/release/tilescope --window

With --window the map must be one that can be finished unhurt, in plain JSON, and its folder writable.

  first_verdict_ms   from the status bar's first picture until it says that the level can be finished
  after_save_ms      from a save that paints a solid tile in the top row until it says so again
  idle_save_cpu_ms   the processor time used in the two seconds after a save that changes only a layer's opacity
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
from Xlib import X, display

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/desktop"))
from desktop import Desktop, save_like_tiled

RUNS = 5
PATIENCE_SECS = 20
STATUS_BAR = (360, 24)


def on_command_line(program: str, path: Path) -> dict[str, object]:
    seconds, megabytes, report = [], [], {}
    for _ in range(RUNS):
        began = time.perf_counter()
        with subprocess.Popen([program, "reach", path, "--format", "json"], stdout=subprocess.PIPE) as process:
            assert process.stdout
            report = json.load(process.stdout)
            megabytes.append(os.wait4(process.pid, 0)[2].ru_maxrss / 1024)
        seconds.append(time.perf_counter() - began)
    return {"seconds": round(median(seconds), 3), "peak_mb": round(max(megabytes)), "complete": report["complete"]}


def wait_until(holds: Callable[[], bool]) -> float:
    deadline = time.perf_counter() + PATIENCE_SECS
    while not holds():
        if time.perf_counter() > deadline:
            raise TimeoutError("the status bar did not change")
        time.sleep(0.001)
    return time.perf_counter()


def cpu_ms(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def in_window(program: str, path: Path) -> dict[str, float]:
    original = path.read_text()
    level = json.loads(original)
    main = next(layer for layer in level["layers"] if layer["name"] == "main")
    with Desktop(1280, 800) as desktop:
        screen = display.Display(desktop.env["DISPLAY"])
        process = desktop.start(program, path)
        wait_until(lambda: bool(desktop.windows_of("tilescope")))
        window = screen.create_resource_object("window", int(desktop.windows_of("tilescope")[0]))

        def status_bar() -> np.ndarray:
            top = window.get_geometry().height - STATUS_BAR[1]
            pixels = window.get_image(0, top, *STATUS_BAR, X.ZPixmap, 0xFFFFFF).data
            return np.frombuffer(pixels, np.uint8).reshape(-1, 4).astype(int)

        def says_finished() -> bool:
            blue, green, red, _ = status_bar().T
            # More green than the dot of "watching" has.
            return ((green > red + 50) & (green > blue + 20)).sum() > 120

        shown = wait_until(lambda: status_bar().std() > 10)
        first = wait_until(says_finished) - shown
        time.sleep(5)
        main["opacity"] = 0.99
        before = cpu_ms(process.pid)
        save_like_tiled(path, json.dumps(level))
        time.sleep(2)
        idle_save = cpu_ms(process.pid) - before
        main["data"][2] = max(set(main["data"]) - {0}, key=main["data"].count)
        saved = time.perf_counter()
        save_like_tiled(path, json.dumps(level))
        # The verdict may be back before any frame has shown it missing.
        while says_finished() and time.perf_counter() < saved + 0.5:
            time.sleep(0.001)
        after_save = 0.0 if says_finished() else wait_until(says_finished) - saved
    path.write_text(original)
    return {"first_verdict_ms": 1000 * first, "after_save_ms": 1000 * after_save, "idle_save_cpu_ms": idle_save}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("--programs", nargs="+", required=True)
    parser.add_argument("--window", action="store_true")
    args = parser.parse_args()
    for path in args.maps:
        for program in args.programs:
            figures = (in_window if args.window else on_command_line)(program, path.resolve())
            print(json.dumps({"map": str(path), "program": program, **figures}), flush=True)
