"""The real window: `python3 -m unittest discover tests/desktop`."""

import subprocess
import unittest

from desktop import PROGRAM, Desktop, save_like_tiled, wait_for
from project import CYAN, MAGENTA, RIGHT, level, write_project


class RealWindows(unittest.TestCase):
    def setUp(self) -> None:
        self.desktop = self.enterContext(Desktop())
        self.map = write_project(self.desktop.folder / "my 关卡")

    def test_a_save_changes_the_pixels_and_a_broken_one_leaves_them(self) -> None:
        self.desktop.start(PROGRAM, self.map)
        window = self.desktop.window("tilescope", RIGHT)
        block = wait_for("the map", lambda: window.find(MAGENTA))
        save_like_tiled(self.map, level(3))
        wait_for("the save", lambda: window.find(CYAN) == block)
        before = window.picture()
        save_like_tiled(self.map, level(2)[:200])
        wait_for("the banner", lambda: window.find((255, 122, 126), least=600))
        self.assertNotEqual(window.picture(), before)
        self.assertIsNotNone(window.find(CYAN))

    def test_the_demo_is_heard_through_a_real_sound_server(self) -> None:
        # Freed memory is overwritten, so that a sound library which still uses some crashes every time.
        self.desktop.env["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"
        self.desktop.start("pulseaudio", "-n", "--exit-idle-time=-1", "-L", "module-native-protocol-unix", "-L", "module-null-sink")
        wait_for("the sound server", lambda: subprocess.run(["pactl", "info"], env=self.desktop.env, capture_output=True).returncode == 0)
        recording = self.desktop.folder / "heard.raw"
        self.desktop.start("parec", "--raw", "--latency-msec=50", "--device=@DEFAULT_MONITOR@", recording)
        program = self.desktop.start(PROGRAM, "--play")
        window = self.desktop.window("tilescope", RIGHT)
        window.focus()
        self.assertFalse(any(recording.read_bytes()))
        wait_for("a jump's sound", lambda: window.keys("space") or program.poll() or any(recording.read_bytes()))
        window.keys("ctrl+m", "ctrl+q")
        self.assertEqual(program.wait(), 0)
