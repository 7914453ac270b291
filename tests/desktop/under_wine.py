"""The Windows build's real window, under Wine: `.ci/other-systems wine-window`."""

import json
import subprocess
import unittest
from pathlib import Path

from desktop import PROGRAM, Desktop, save_like_tiled, wait_for
from project import CYAN, MAGENTA, RIGHT, SELECTED, STAND_IN, level, write_project

WINDOW_CLASS = "tilescope.exe"


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class UnderWine(unittest.TestCase):
    def setUp(self) -> None:
        self.desktop = self.enterContext(Desktop())
        self.data = self.desktop.folder / "data"
        self.desktop.env["TILESCOPE_DATA"] = on_windows(self.data)
        self.map = write_project(self.desktop.folder / "my 关卡")
        self.stop_wine()
        self.addCleanup(self.stop_wine)

    def stop_wine(self) -> None:
        """Wine's server belongs to this prefix alone. It outlives a program, and keeps to that program's screen."""
        subprocess.run(["wineserver", "--kill"], env=self.desktop.env)
        subprocess.run(["wineserver", "--wait"], env=self.desktop.env)

    def run_program(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["wine", PROGRAM, *arguments], env=self.desktop.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)

    def tell(self, **state: object) -> None:
        save_like_tiled(self.data / "tiled/state.json", json.dumps({"map": on_windows(self.map)} | state))

    def test_a_map_opens_shows_a_save_plays_and_is_remembered(self) -> None:
        program = self.desktop.start("wine", PROGRAM, on_windows(self.map))
        window = self.desktop.window(WINDOW_CLASS, RIGHT)
        wait_for("the map", lambda: window.find(MAGENTA))
        save_like_tiled(self.map, level(3))
        wait_for("the save", lambda: window.find(CYAN))
        window.focus()
        window.keys("F5")
        wait_for("the player", lambda: window.find(STAND_IN))
        window.keys("Escape", "ctrl+q")
        self.assertEqual(program.wait(), 0)
        self.assertEqual(json.loads((self.data / "settings.json").read_text())["maps"][0]["path"], on_windows(self.map))

    def test_the_inbox_starts_one_window_and_brings_it_unsaved_work_and_play(self) -> None:
        (self.data / "tiled").mkdir(parents=True)
        self.tell(summoned=1)
        self.desktop.start("wine", PROGRAM, "summon")
        window = self.desktop.window(WINDOW_CLASS, RIGHT)
        wait_for("the map", lambda: window.find(MAGENTA))
        self.assertEqual(self.run_program("summon").returncode, 0)

        copy = self.data / "tiled/unsaved-1.tmj"
        copy.write_text(level(3).replace("tiles.tsj", "../../my 关卡/tiles.tsj"))
        unsaved = {"summoned": 1, "edited": 1, "unsaved": on_windows(copy)}
        self.tell(**unsaved, object=7)
        wait_for("the unsaved work", lambda: window.find(CYAN))
        wait_for("the selection", lambda: window.find(SELECTED))
        self.tell(**unsaved, play={"x": 200, "y": 150, "clicked": 1})
        wait_for("the player", lambda: window.find(STAND_IN))
        self.assertEqual(len(self.desktop.windows_of(WINDOW_CLASS)), 1)

    def test_a_double_click_leaves_no_console_and_the_command_line_prints(self) -> None:
        self.desktop.start("wine", "start", "/unix", PROGRAM, on_windows(self.map))
        window = self.desktop.window(WINDOW_CLASS, RIGHT)
        wait_for("the map", lambda: window.find(MAGENTA))
        wait_for("the console to close", lambda: not self.desktop.windows_of("conhost.exe"))
        self.assertEqual(json.loads(self.run_program("inspect", on_windows(self.map)).stdout)["width"], 20)
        self.assertEqual(self.run_program("check", "missing.tmj").returncode, 1)
