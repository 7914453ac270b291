"""The real window, and the real Tiled beside it: `python3 -m unittest discover tests/desktop`."""

import subprocess
import unittest

from desktop import PROGRAM, Desktop, save_like_tiled, wait_for
from project import CYAN, GREEN, LEFT, MAGENTA, RIGHT, SELECTED, STAND_IN, cell_centre, level, write_project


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

    def test_tiled_previews_paints_selects_plays_and_saves(self) -> None:
        subprocess.run([PROGRAM, "install-extension"], env=self.desktop.env, check=True, capture_output=True)
        self.desktop.start("tiled", "--new-instance", self.map)
        tiled = self.desktop.window("tiled", LEFT)
        tiled.focus()
        tiled.keys("Tab", "ctrl+0", "ctrl+alt+p")
        preview = self.desktop.window("tilescope", RIGHT)
        self.addCleanup(self.desktop.xdotool, "windowkill", preview.id)
        block = wait_for("the preview", lambda: preview.find(MAGENTA))
        files = {path: path.read_bytes() for path in self.map.parent.iterdir()}

        tiled.focus()
        in_tiled = wait_for("the map in Tiled", lambda: tiled.find(MAGENTA))
        green_width = wait_for("the green tile", lambda: preview.find(GREEN))[2]
        tiled.keys("ctrl+Prior", "b")
        tiled.click(*cell_centre(in_tiled, 2, 2), button=3)
        tiled.click(*cell_centre(in_tiled, 9, 2))
        wait_for("the painted tile", lambda: (preview.find(GREEN) or block)[2] == 8 * green_width)
        self.assertTrue(tiled.has_focus())
        tiled.keys("ctrl+z")
        wait_for("the undo", lambda: (preview.find(GREEN) or block)[2] == green_width)
        tiled.click(*cell_centre(in_tiled, 7, 2))

        tiled.keys("ctrl+alt+h")
        tiled.click(*cell_centre(in_tiled, 12, 8))
        wait_for("play", lambda: preview.find(STAND_IN))
        block = wait_for("the map in play", lambda: preview.find(MAGENTA))
        player = wait_for("the player", lambda: preview.find(STAND_IN))
        self.assertAlmostEqual(player[0] + player[2] / 2, cell_centre(block, 12, 8)[0], delta=block[2] / 8)
        self.assertEqual(wait_for("the unsaved tile", lambda: preview.find(GREEN))[2], 3 * block[2])
        self.assertEqual(len(self.desktop.windows_of("tilescope")), 1)
        preview.focus()
        preview.keys("Escape")

        tiled.focus()
        self.assertIsNone(preview.find(SELECTED))
        tiled.keys("ctrl+Next", "s")
        tiled.click(*cell_centre(in_tiled, 16, 2.5))
        wait_for("the selection", lambda: preview.find(SELECTED))
        self.assertEqual({path: path.read_bytes() for path in self.map.parent.iterdir()}, files)

        tiled.keys("ctrl+s")
        wait_for("the save", lambda: self.map.read_bytes() != files[self.map])
        wait_for("the saved map to take over", lambda: preview.find((92, 214, 140), least=20))
        self.assertEqual(wait_for("the saved tile", lambda: preview.find(GREEN))[2], 6 * green_width)
