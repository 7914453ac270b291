"""Saves the demo in every style: `python3 benches/soak.py [SAVES]`.

Meanwhile the window plays, compares with a commit and shows the overview, in turn, with Tiled linked to it.
Prints what the window holds as it goes, and fails unless the picture ends on what is on disk.
"""

import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests/desktop"))
from desktop import PROGRAM, ROOT, Colour, Desktop, save_like_tiled, wait_for

MARKER_GID = 5000
# The keys to press at these saves of every 500: compare, show the overview, and play again.
CHANGES_OF_VIEW = {250: ["Escape", "ctrl+d"], 400: ["o"], 0: ["o", "Escape", "F5"]}


class Designer:
    """Paints a patch of sky in one of two tiles, whose colours change too."""

    def __init__(self, folder: Path) -> None:
        shutil.copytree(ROOT / "assets/demo", folder)
        self.folder, self.path, self.random = folder, folder / "meadow.tmj", random.Random(5)
        self.map = json.loads(self.path.read_text())
        size = {"tilewidth": 16, "tileheight": 16, "imagewidth": 32, "imageheight": 16}
        (folder / "marker.tsj").write_text(json.dumps(size | {"type": "tileset", "name": "marker", "image": "images/marker.png"}))
        self.map["tilesets"].append({"firstgid": MARKER_GID, "source": "marker.tsj"})
        self.tile, self.shade = 0, 0
        self.replace_image()
        self.rename_over()

    def colour(self, tile: int) -> Colour:
        return 255, self.shade, 255 * tile

    def edited(self) -> str:
        self.tile ^= 1
        front, width = self.map["layers"][-1]["data"], self.map["width"]
        front[15 * width : 16 * width] = [MARKER_GID + self.tile] * width
        return json.dumps(self.map)

    def rename_over(self) -> None:
        save_like_tiled(self.path, self.edited())

    def write_in_pieces(self) -> None:
        text = self.edited()
        with self.path.open("w") as file:
            for start in range(0, len(text), 9000):
                file.write(text[start : start + 9000])
                file.flush()
                time.sleep(0.001)

    def delete_and_write(self) -> None:
        self.path.unlink()
        time.sleep(0.005)
        self.path.write_text(self.edited())

    def break_map(self) -> None:
        text = self.edited()
        save_like_tiled(self.path, text[: self.random.randrange(len(text))])

    def replace_image(self) -> None:
        self.shade = (self.shade + 1) % 100
        sheet, path = Image.new("RGB", (32, 16), self.colour(0)), self.folder / "images/marker.png"
        sheet.paste(self.colour(1), (16, 0, 32, 16))
        path.unlink(missing_ok=True)
        sheet.save(path)

    def break_and_mend_another(self) -> None:
        path = self.folder / self.random.choice(["terrain.tsj", "player.tsj", "tilescope.toml"])
        text = path.read_text()
        path.write_text(text[: len(text) // 2] + "[")
        time.sleep(0.005)
        save_like_tiled(path, text + " ")

    def replace_folder(self) -> None:
        folder = self.random.choice([self.folder, self.folder / "images"])
        aside = folder.rename(folder.with_name("aside"))
        shutil.copytree(aside, folder)
        shutil.rmtree(aside)

    def save_somehow(self) -> None:
        styles = {self.rename_over: 40, self.write_in_pieces: 15, self.delete_and_write: 10, self.break_map: 15}
        styles |= {self.replace_image: 10, self.break_and_mend_another: 8, self.replace_folder: 2}
        self.random.choices(list(styles), list(styles.values()))[0]()
        time.sleep(self.random.choice([0, 0.002, 0.01, 0.03, 0.08]))


def holdings(pid: int) -> str:
    process = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    files = [file.read_text() for file in (process / "fdinfo").iterdir()]
    watches = sum(text.count("inotify wd:") for text in files)
    return f"{int(status['VmRSS'].split()[0]) >> 10} MB, {int(status['Threads'])} threads, {watches} watches, {len(files)} open files"


def commit_all(folder: Path) -> None:
    git = ["git", "-C", str(folder), "-c", "user.name=Soak", "-c", "user.email=soak@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--message", "Start"]):
        subprocess.run([*git, *words], check=True, capture_output=True)


def start_tiled(desktop: Desktop, path: Path) -> None:
    subprocess.run([PROGRAM, "install-extension"], env=desktop.env, check=True, capture_output=True)
    desktop.start("tiled", "--new-instance", path)
    wait_for("Tiled", lambda: desktop.windows_of("tiled"))


def main(saves: int) -> None:
    with Desktop() as desktop:
        designer = Designer(desktop.folder / "game")
        commit_all(designer.folder)
        start_tiled(desktop, designer.path)
        pid = desktop.start(PROGRAM, designer.path, "--play").pid
        window = desktop.window("tilescope", (0, 24, 1280, 800))
        window.focus()
        for done in range(saves + 1):
            if done > 0 and done % 500 in CHANGES_OF_VIEW:
                desktop.xdotool("keyup", "Left", "keyup", "Right")
                designer.rename_over()
                time.sleep(1)
                window.focus()
                for key in CHANGES_OF_VIEW[done % 500]:
                    window.keys(key)
                    time.sleep(0.5)
            if done % 10 == 0 and done % 500 < min(filter(None, CHANGES_OF_VIEW)):
                # To and fro near the spawn, so that the run goes on.
                key = ["Right", "Left"][done // 10 % 2]
                desktop.xdotool("keyup", "Left", "keyup", "Right", "keydown", key, "key", "space")
            if done % 500 == 0:
                desktop.xdotool("keyup", "Left", "keyup", "Right", "key", "r")
                designer.rename_over()
                wait_for("what is on disk", lambda: window.find(designer.colour(designer.tile), least=2000))
                time.sleep(2)
                print(f"{done:5} saves: the picture is right; {holdings(pid)}", flush=True)
            designer.save_somehow()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
