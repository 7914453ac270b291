// @ts-check
// Tilescope's extension for Tiled. It only reads the document, and writes only into INBOX.
// PROGRAM and INBOX are defined above this text when it is installed.

/**
 * What the window is told. Times serve only to tell one request from the next.
 * @type {{map: string, unsaved: ?string, object: ?number, play: ?{x: number, y: number, clicked: number}, summoned: number, edited: number}}
 */
const state = { map: "", unsaved: null, object: null, play: null, summoned: 0, edited: 0 };

/** The map whose signals are connected; null until Preview is first chosen. @type {?TileMap} */
let followed = null;
let following = false;
/** Tiled ends a process when its object is collected. @type {?Process} */
let launcher = null;

/** @returns {?TileMap} */
function activeMap() {
    const asset = tiled.activeAsset;
    return asset && asset.isTileMap ? /** @type {TileMap} */ (asset) : null;
}

/** A window has just been started, or is there. @returns {boolean} */
function isHeard() {
    return following && (Date.now() - state.summoned < 5000 || File.exists(INBOX + "/listening"));
}

/** @returns {void} */
function send() {
    const file = new TextFile(INBOX + "/state.json", TextFile.WriteOnly);
    file.write(JSON.stringify(state));
    file.commit();
}

/**
 * Writes the map aside, in its own format, under a name of its own.
 * @param {TileMap} map
 * @returns {string}
 */
function writeAside(map) {
    const hash = map.fileName.split("").reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 7);
    const isXml = /\.(tmx|xml)$/i.test(map.fileName);
    const path = INBOX + "/unsaved-" + hash + (isXml ? ".tmx" : ".tmj");
    tiled.mapFormat(isXml ? "tmx" : "json").write(map, path);
    return path;
}

/** Sends the followed map as it stands. @returns {void} */
function sendMap() {
    if (!followed || !isHeard()) return;
    const aside = followed.modified || !followed.fileName ? writeAside(followed) : null;
    state.map = followed.fileName || aside || "";
    state.unsaved = followed.fileName ? aside : null;
    state.edited += 1;
    state.object = followed.selectedObjects.length > 0 ? followed.selectedObjects[0].id : null;
    send();
}

/** @param {?TileMap} map @returns {void} */
function follow(map) {
    if (map === followed) return;
    for (const signal of ["regionEdited", "modifiedChanged", "selectedObjectsChanged"]) {
        if (followed) followed[signal].disconnect(sendMap);
        if (map) map[signal].connect(sendMap);
    }
    followed = map;
    state.play = null;
}

/** @param {?{x: number, y: number}} playFrom @returns {void} */
function summon(playFrom) {
    const map = activeMap();
    if (!map) return tiled.alert("Open a map first.", "Tilescope");
    File.makePath(INBOX);
    following = true;
    follow(map);
    state.summoned = Date.now();
    state.play = playFrom && { x: playFrom.x, y: playFrom.y, clicked: state.summoned };
    sendMap();
    launcher = new Process();
    if (!launcher.start(PROGRAM, ["summon"])) {
        tiled.alert("Could not start " + PROGRAM + ". Run `tilescope install-extension` again.", "Tilescope");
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
    /** @param {number} button @param {number} x @param {number} y */
    mousePressed(button, x, y) {
        if (button === 1) summon({ x, y });
    },
});

addAction("TilescopePreview", "Preview in Tilescope", "Ctrl+Alt+P", () => summon(null));
// Tiled has no signal for undo, moved objects or changed properties.
addAction("TilescopeSendEdits", "Send Edits to Tilescope", "Ctrl+Alt+U", () => (isHeard() ? sendMap() : summon(null)));
// A tool's own shortcut does nothing.
addAction("TilescopePlayFromHere", "Play from Here in Tilescope", "Ctrl+Alt+H", () => tiled.trigger("TilescopePlayTool"));

tiled.extendMenu("Map", [
    { separator: true },
    { action: "TilescopePreview" },
    { action: "TilescopeSendEdits" },
    { action: "TilescopePlayFromHere" },
]);

tiled.activeAssetChanged.connect(() => {
    // While a tileset is being edited, the window stays on the map that uses it.
    if (!following || !activeMap()) return;
    follow(activeMap());
    sendMap();
});

tiled.assetSaved.connect((/** @type {Asset} */ asset) => {
    if (asset === followed) sendMap();
});

tiled.assetAboutToBeClosed.connect((/** @type {Asset} */ asset) => {
    if (asset !== followed) return;
    follow(null);
    state.unsaved = null;
    if (isHeard()) send();
});
