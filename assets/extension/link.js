// Telling the window what goes on in Tiled, and showing what it asks for.

const TICK_MS = 100;
/** A window that was summoned counts as listening for this long, while it starts. */
const START_MS = 5000;
/** Long enough for Tiled to be started for a request. An older one was left behind. */
const REQUEST_LIFE_MS = 60000;

/**
 * What the window is told. Times and counts serve only to tell one request from the next.
 * @type {{script: string, has_timer: boolean, map: string, unsaved: ?string, painted: number[][], edited: number,
 *     object: ?number, view: ?number[], play: ?{x: number, y: number, clicked: number}, summoned: number}}
 */
const state = {
    script: EDITION, has_timer: false, map: "", unsaved: null, painted: [], edited: 0,
    object: null, view: null, play: null, summoned: 0,
};

/** @type {Map<TileMap, UnsavedWork>} */
const openMaps = new Map();
/** Nothing is sent until one of the commands is used, here or in the window. */
let isLinked = false;
/** @type {?UnsavedWork} */
let followed = null;
/** Tells one listening window from the next; empty while there is none. */
let listener = "";
let mustSend = false;
let wasInFront = false;
let lastSignOfLife = 0;
let lastFault = "";
/** What the window has asked to be shown, while its file is being opened. @type {?ShowRequest} */
let opening = null;

/** @typedef {{file: string, asked: number, centre: ?number[], object: ?number, layer: ?number, tile: ?number}} ShowRequest */

/** @returns {?TileMap} */
function activeMap() {
    const asset = tiled.activeAsset;
    return asset && asset.isTileMap ? /** @type {TileMap} */ (asset) : null;
}

/**
 * Painting is noted from the start, so that undoing it is seen once the link is made.
 * @param {Asset} asset @returns {void}
 */
function keepTrackOf(asset) {
    const map = /** @type {TileMap} */ (asset);
    if (!asset.isTileMap || openMaps.has(map)) return;
    const work = new UnsavedWork(map);
    openMaps.set(map, work);
    map.regionEdited.connect((region, layer) => work.painted.add(region, layer));
    if (state.has_timer) return;
    map.regionEdited.connect(() => tick(false));
    map.modifiedChanged.connect(() => tick(false));
    map.selectedObjectsChanged.connect(() => tick(false));
}

/** @param {Asset} asset @returns {void} */
function forget(asset) {
    openMaps.delete(/** @type {TileMap} */ (asset));
    if (!followed || followed.map !== asset) return;
    followed = null;
    state.unsaved = null;
    state.painted = [];
    state.edited += 1;
    // At once, since Tiled may be quitting.
    if (listener) attempt(send);
}

/** @returns {void} */
function send() {
    mustSend = true;
    const file = new TextFile(INBOX + "/state.json", TextFile.WriteOnly);
    file.write(JSON.stringify(state));
    file.commit();
    mustSend = false;
}

/** On Windows a file cannot be replaced while another program has it open. @param {() => void} work @returns {void} */
function attempt(work) {
    let fault = "";
    for (let tries = 0; tries < 3; tries++) {
        try {
            return work();
        } catch (error) {
            fault = String(error);
        }
    }
    // Whatever is still to be done stays marked, for the next tick.
    if (fault !== lastFault) tiled.log("Tilescope: " + fault);
    lastFault = fault;
}

/** @param {boolean} atOnce Send every edit now, however long that takes. @returns {void} */
function tick(atOnce) {
    attempt(takeRequest);
    if (isLinked) attempt(() => report(atOnce));
}

/** @param {boolean} atOnce @returns {void} */
function report(atOnce) {
    const earlier = listener;
    const isStarting = Date.now() - state.summoned < START_MS;
    const marker = INBOX + "/listening";
    listener = File.exists(marker) ? String(File.lastModified(marker).getTime()) : isStarting ? "starting" : "";
    if (!listener) return;
    // A window that closes takes the copies with it.
    if (listener !== earlier && earlier !== "starting") followed = null;

    // While a tileset is being edited, the window stays on the map that uses it.
    const map = activeMap();
    if (map && (!followed || followed.map !== map)) follow(map);
    if (!followed) return;

    const view = map && tiled.mapEditor.currentMapView;
    const isInFront = Boolean(view && view.isActiveWindow);
    // So that the window which is looked at next is surely right. A dialog counts as leaving, so a large map is spared.
    const hasLeft = wasInFront && !isInFront && !followed.structure.isLarge();
    if (isInFront && !wasInFront) lastSignOfLife = Date.now();
    wasInFront = isInFront;

    state.map = followed.map.fileName || copyPath(followed.map, "new");
    if (followed.update(atOnce || hasLeft, isInFront ? Date.now() - lastSignOfLife : null)) {
        state.unsaved = followed.copy;
        state.painted = followed.painted.list();
        state.edited += 1;
        mustSend = true;
    }
    const selected = followed.map.selectedObjects;
    note("object", selected.length > 0 ? selected[0].id : null);
    if (view) note("view", areaIn(view));
    if (mustSend) send();
}

/** @param {TileMap} map @returns {void} */
function follow(map) {
    keepTrackOf(map);
    // A map that has no file yet needs one to be opened by.
    if (!map.fileName) writeMap(map, copyPath(map, "new"));
    followed = openMaps.get(map);
    followed.startAfresh();
    state.unsaved = null;
    state.painted = [];
    state.view = null;
    mustSend = true;
}

/** @param {"object" | "view"} field @param {any} value @returns {void} */
function note(field, value) {
    if (JSON.stringify(value) === JSON.stringify(state[field])) return;
    state[field] = value;
    lastSignOfLife = Date.now();
    mustSend = true;
}

/** The middle and the size of what a view shows, in the map's pixels. @param {MapView} view @returns {number[]} */
function areaIn(view) {
    return [view.center.x, view.center.y, view.width / view.scale, view.height / view.scale].map(Math.round);
}

/** Takes two ticks, since Tiled places a new view only after it has opened the file. @returns {void} */
function takeRequest() {
    const request = opening;
    opening = null;
    if (request) return show(request);
    const path = INBOX + "/show.json";
    if (!File.exists(path)) return;
    const text = readText(path);
    // Removing it tells the window that it was heard.
    File.remove(path);
    const asked = JSON.parse(text);
    if (Date.now() - asked.asked > REQUEST_LIFE_MS) return;
    const isUntitled = followed !== null && !followed.map.fileName && asked.is_untitled;
    const asset = isUntitled ? followed.map : tiled.open(asked.file);
    if (!asset) return;
    tiled.activeAsset = asset;
    opening = asked;
}

/**
 * Selecting cells would be a step to undo, and mark the map as modified, so a cell's layer is selected instead.
 * @param {ShowRequest} request @returns {void}
 */
function show(request) {
    const map = activeMap();
    if (!map) {
        const tileset = /** @type {Tileset} */ (tiled.activeAsset);
        tileset.selectedTiles = Array.from(tileset.tiles).filter((tile) => tile.id === request.tile);
        return;
    }
    isLinked = true;
    const layers = allLayers(map);
    let layer = layers.find((candidate) => candidate.id === request.layer);
    let selected = [];
    for (const group of /** @type {ObjectGroup[]} */ (layers.filter((candidate) => candidate.isObjectLayer))) {
        const object = request.object !== null && Array.from(group.objects).find((candidate) => candidate.id === request.object);
        if (!object) continue;
        layer = group;
        selected = [object];
    }
    if (layer) map.selectedLayers = [layer];
    map.selectedObjects = selected;
    if (request.centre) tiled.mapEditor.currentMapView.centerOn(request.centre[0], request.centre[1]);
}

/** Tiled documents no timer, so there may be none. @returns {?object} */
function startTimer() {
    try {
        const timer = Qt.createQmlObject(`import QtQml 2.0; Timer { interval: ${TICK_MS}; repeat: true; running: true }`, tiled);
        timer.triggered.connect(() => tick(false));
        return timer;
    } catch (error) {
        return null;
    }
}

/** It stops if it is not kept. */
export const timer = startTimer();
state.has_timer = timer !== null;

Array.from(tiled.openAssets).forEach(keepTrackOf);
tiled.assetOpened.connect(keepTrackOf);
tiled.assetAboutToBeClosed.connect(forget);
if (!state.has_timer) {
    tiled.activeAssetChanged.connect(() => tick(false));
    tiled.assetSaved.connect(() => tick(false));
}
