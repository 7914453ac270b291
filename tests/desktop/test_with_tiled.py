"""The real Tiled, with the extension, beside the real window."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

from desktop import PROGRAM, TILED_OFFLINE, Desktop, wait_for
from project import CYAN, GREEN, LEFT, MAGENTA, RIGHT, SELECTED, STAND_IN, cell_centre, level, long_level, write_project

# Another extension, which uses the same names as ours and tells whether the map is modified and what is selected.
WITNESS = """
function send() {}
function activeMap() {}
var timer = Qt.createQmlObject("import QtQml 2.0; Timer { interval: 100; repeat: true; running: true }", tiled);
timer.triggered.connect(function () {
    var map = tiled.activeAsset;
    if (!map || !map.isTileMap) return;
    var file = new TextFile(REPORT, TextFile.WriteOnly);
    var layer = map.currentLayer && map.currentLayer.name;
    var objects = map.selectedObjects.map(function (object) { return object.id; });
    var centre = tiled.mapEditor.currentMapView.center;
    file.write(JSON.stringify({ modified: map.modified, layer: layer, objects: objects, x: centre.x }));
    file.commit();
});
var rename = tiled.registerAction("WitnessProperty", function () { tiled.activeAsset.layerAt(0).objectAt(0).setProperty("note", "changed"); });
rename.shortcut = "Ctrl+Alt+Y";
tiled.extendMenu("Map", [{ action: "WitnessProperty" }]);
"""


class WithTiled(unittest.TestCase):
    def setUp(self):
        self.desktop = self.enterContext(Desktop())
        self.map = write_project(self.desktop.folder / "my 关卡")
        self.inbox = self.desktop.folder / "XDG_DATA_HOME/tilescope/tiled"
        self.report = self.desktop.folder / "report.json"

    def install(self, extensions):
        subprocess.run([PROGRAM, "install-extension"], env=self.desktop.env, check=True, capture_output=True)
        (extensions / "witness.js").write_text(WITNESS.replace("REPORT", json.dumps(str(self.report))))

    def start_tiled(self, program="tiled", settings="XDG_CONFIG_HOME/tiled"):
        self.install(self.desktop.folder / settings / "extensions")
        self.desktop.start(program, "--new-instance", self.map)
        tiled = self.desktop.window("tiled", LEFT)
        wait_for("Tiled's map", self.in_tiled)
        tiled.focus()
        tiled.keys("Tab", "ctrl+0")
        return tiled

    def preview(self, tiled):
        tiled.keys("ctrl+alt+p")
        preview = self.desktop.window("tilescope", RIGHT)
        self.addCleanup(self.desktop.xdotool, "windowkill", preview.id)
        tiled.focus()
        return preview

    def in_tiled(self):
        return json.loads(self.report.read_text()) if self.report.exists() else {}

    def sent(self):
        return json.loads((self.inbox / "state.json").read_text())

    def paint_undo_and_redo(self, tiled, preview):
        """Two strokes, so that the undo leaves the map modified and Tiled gives no signal."""
        block = wait_for("the map in Tiled", lambda: tiled.find(MAGENTA))
        green_cells = lambda: (found := preview.find(GREEN)) and (both := preview.find(MAGENTA)) and round(2 * found[2] / both[2])
        wait_for("the green tile", lambda: green_cells() == 1)
        tiled.keys("ctrl+Prior", "b")
        tiled.click(*cell_centre(block, 2, 2), button=3)
        tiled.click(*cell_centre(block, 7, 2))
        tiled.click(*cell_centre(block, 9, 2))
        wait_for("the painted tiles", lambda: green_cells() == 8)
        tiled.keys("ctrl+z")
        wait_for("the undo", lambda: green_cells() == 6)
        tiled.keys("ctrl+shift+z")
        wait_for("the redo", lambda: green_cells() == 8)
        self.assertTrue(tiled.has_focus())

    def test_painting_undo_and_redo_show_with_no_key_and_a_save_takes_over(self):
        tiled = self.start_tiled()
        preview = self.preview(tiled)
        files = {path: path.read_bytes() for path in self.map.parent.iterdir()}
        self.paint_undo_and_redo(tiled, preview)
        self.assertEqual({path: path.read_bytes() for path in self.map.parent.iterdir()}, files)
        painted = preview.find(GREEN)
        tiled.keys("ctrl+s")
        wait_for("the save", lambda: self.map.read_bytes() != files[self.map])
        wait_for("the saved map to take over", lambda: not self.sent()["unsaved"] and not self.sent()["painted"])
        wait_for("the saved tiles", lambda: preview.find(GREEN) == painted)

    def test_on_a_large_map_they_show_without_a_copy_being_written(self):
        self.map.write_text(level(padding=700))
        tiled = self.start_tiled()
        preview = self.preview(tiled)
        self.show_cell_4_4(preview)
        tiled.focus()
        self.paint_undo_and_redo(tiled, preview)
        self.assertEqual(list(self.inbox.glob("unsaved-*")), [])

    def show_cell_4_4(self, preview):
        preview.focus()
        preview.keys("ctrl+f", "ctrl+a")
        self.desktop.xdotool("type", "4,4")
        preview.keys("Return", "ctrl+t")
        wait_for("Tiled to scroll", lambda: abs(self.in_tiled()["x"] - 72) < 3)
        preview.keys("Escape", "Escape")

    def test_a_moved_object_a_property_and_their_undo_show_with_no_key(self):
        tiled = self.start_tiled()
        preview = self.preview(tiled)
        block = wait_for("the map in Tiled", lambda: tiled.find(MAGENTA))
        tiled.keys("s")
        tiled.click(*cell_centre(block, 16, 2.5))
        before = wait_for("the selection", lambda: preview.find(SELECTED))
        tiled.keys("shift+Down")
        once = wait_for("the move", lambda: (box := preview.find(SELECTED)) and box[1] > before[1] and box)
        tiled.keys("ctrl+alt+y")
        wait_for("the property", lambda: (copy := self.sent()["unsaved"]) and '"changed"' in Path(copy).read_text())
        tiled.keys("shift+Down")
        wait_for("the second move", lambda: (box := preview.find(SELECTED)) and box[1] > once[1])
        tiled.keys("ctrl+z")
        wait_for("the undo", lambda: preview.find(SELECTED) == once)

    def test_the_view_follows_tileds_until_that_is_switched_off(self):
        self.map.write_text(long_level())
        tiled = self.start_tiled()
        preview = self.preview(tiled)
        for pixels, near, far in ((400, MAGENTA, CYAN), (-400, CYAN, MAGENTA)):
            wait_for("Tiled to scroll", lambda: tiled.find(near) or tiled.pan(pixels))
            wait_for("the window to follow", lambda: preview.find(near) and not preview.find(far))
        preview.focus()
        preview.keys("ctrl+l")
        tiled.focus()
        wait_for("Tiled to scroll back", lambda: tiled.find(MAGENTA) or tiled.pan(400))
        wait_for("its view to be sent", lambda: self.sent()["view"][0] < 1000)
        preview.focus()
        self.assertIsNotNone(preview.find(CYAN))

    def test_show_in_tiled_scrolls_there_and_selects_without_editing(self):
        self.map.write_text(long_level())
        tiled = self.start_tiled()
        self.desktop.start(PROGRAM, self.map)
        preview = self.desktop.window("tilescope", RIGHT)
        preview.focus()
        preview.keys("ctrl+f")
        self.desktop.xdotool("type", "sign")
        preview.keys("Return", "ctrl+t")
        wait_for("the object", lambda: self.in_tiled()["objects"] == [7] and abs(self.in_tiled()["x"] - 264) < 3)
        self.show_cell_4_4(preview)
        self.assertEqual(self.in_tiled() | {"x": 72}, {"modified": False, "layer": "ground", "objects": [], "x": 72})
        self.assertEqual(self.desktop.windows_of("tiled"), [tiled.id])

    def test_play_starts_where_a_click_is_inside_or_outside_the_map(self):
        tiled = self.start_tiled()
        preview = self.preview(tiled)
        in_tiled = wait_for("the map in Tiled", lambda: tiled.find(MAGENTA))

        def column_of_player():
            block, player = preview.find(MAGENTA), preview.find(STAND_IN)
            return block and player and round(3.5 + 2 * (player[0] + player[2] / 2 - block[0]) / block[2])

        tiled.keys("ctrl+alt+h")
        # The second click is below the map, and the third above it.
        for column, row in ((12, 8), (9, 20), (7, -9)):
            tiled.focus()
            tiled.click(*cell_centre(in_tiled, column, row))
            wait_for(f"play at column {column}", lambda: column_of_player() == column)
        self.assertEqual(len(self.desktop.windows_of("tilescope")), 1)

    def test_a_portable_tiled_gets_the_extension(self):
        portable = self.desktop.folder / "portable"
        portable.mkdir()
        (portable / "tiled.ini").write_text(TILED_OFFLINE)
        self.desktop.env["TILED"] = shutil.copy(shutil.which("tiled"), portable)
        self.map = self.map.with_suffix(".tmx")
        self.map.write_text('<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" backgroundcolor="#ff00ff"/>')
        preview = self.preview(self.start_tiled(portable / "tiled", "portable"))
        wait_for("the map", lambda: preview.find(MAGENTA))
