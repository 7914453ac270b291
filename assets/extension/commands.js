// The commands in Tiled's Map menu.

/** Tiled ends a process when its object is collected. @type {?Process} */
let launcher = null;
/** Where the pointer last was, in the map's pixels. @type {?{x: number, y: number}} */
let pointer = null;

/** @param {?{x: number, y: number}} playFrom @returns {void} */
function summon(playFrom) {
    if (!activeMap()) return tiled.alert("Open a map first.", "Tilescope");
    File.makePath(INBOX);
    isLinked = true;
    state.summoned = Date.now();
    state.play = playFrom && { x: playFrom.x, y: playFrom.y, clicked: state.summoned };
    mustSend = true;
    tick(true);
    launcher = new Process();
    // A Tiled in a sandbox cannot start a window, but it can talk to one that is open.
    if (!launcher.start(PROGRAM, ["summon"]) && !File.exists(INBOX + "/listening")) {
        const advice = "Start Tilescope yourself and choose this again. If it has moved, install its extension again.";
        tiled.alert(`Could not start ${PROGRAM}. ${advice}`, "Tilescope");
    }
}

/** @param {string} id @param {string} text @param {string} shortcut @param {() => void} run @returns {void} */
function addAction(id, text, shortcut, run) {
    const action = tiled.registerAction(id, run);
    action.text = text;
    action.shortcut = shortcut;
}

tiled.registerTool("TilescopePlayTool", {
    name: "Play from here",
    deactivated() {
        pointer = null;
    },
    /** @param {number} x @param {number} y */
    mouseMoved(x, y) {
        pointer = { x, y };
    },
    /**
     * Where a press is depends on what lies under it; where a move is does not.
     * @param {number} button @param {number} x @param {number} y
     */
    mousePressed(button, x, y) {
        if (button === 1) summon(pointer || { x, y });
    },
});

addAction("TilescopePreview", "Preview in Tilescope", "Ctrl+Alt+P", () => summon(null));
addAction("TilescopeSendEdits", "Send Edits to Tilescope", "Ctrl+Alt+U", () => (isLinked && listener ? tick(true) : summon(null)));
// A tool's own shortcut does nothing. On macOS, Ctrl+Alt+H is the system's Hide Others.
const PLAY_SHORTCUT = tiled.platform === "macos" ? "Ctrl+Alt+J" : "Ctrl+Alt+H";
addAction("TilescopePlayFromHere", "Play from Here in Tilescope", PLAY_SHORTCUT, () => tiled.trigger("TilescopePlayTool"));

tiled.extendMenu("Map", [
    { separator: true },
    { action: "TilescopePreview" },
    { action: "TilescopeSendEdits" },
    { action: "TilescopePlayFromHere" },
]);
