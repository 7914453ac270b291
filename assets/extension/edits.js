// Noticing the edits of a map. Tiled has a signal for painting, but none for undo, objects or properties,
// so those are found by comparing. Writing a whole copy stops Tiled meanwhile, so painting never waits for one.

/** With more cells than this, over all layers, writing a copy is felt. An object counts as 50. */
const LARGE_MAP = 400000;
/** How many cells and objects one tick compares. Each takes a few milliseconds. */
const CELLS_PER_TICK = 1500;
const OBJECTS_PER_TICK = 600;
/** Of a larger edit, such as a fill, this many samples are watched and a copy is written. */
const LARGEST_PAINTED_EDIT = 2000;
const MOST_WATCHED_CELLS = 20000;
/** A gap this long means that a stroke or a drag has ended. */
const PAUSE_MS = 200;

const MAP_FIELDS = ["className", "width", "height", "tileWidth", "tileHeight", "infinite", "orientation", "renderOrder",
    "hexSideLength", "staggerAxis", "staggerIndex", "parallaxOrigin", "backgroundColor", "layerDataFormat"];
const LAYER_FIELDS = ["id", "name", "className", "visible", "opacity", "tintColor", "blendMode", "offset", "parallaxFactor",
    "parentLayer", "objectCount", "drawOrder", "color", "imageSource", "transparentColor", "repeatX", "repeatY"];
const OBJECT_FIELDS = ["name", "type", "shape", "x", "y", "width", "height", "rotation", "visible", "opacity", "polygon",
    "text", "textColor", "tile", "tileFlippedHorizontally", "tileFlippedVertically"];

/**
 * A text that changes when one of the fields or custom properties does.
 * @param {TiledObject} thing @param {string[]} fields @returns {string}
 */
function describe(thing, fields) {
    // Tiled's own objects lead back to the whole map, so only their ids are taken.
    const shallow = (/** @type {string} */ _, /** @type {any} */ value) => (value && value.setProperty ? value.id : value);
    return JSON.stringify([fields.map((field) => thing[field]), thing.properties()], shallow);
}

/** Bottom first, with a group before what it holds. @param {TileMap | GroupLayer} parent @returns {Layer[]} */
function allLayers(parent) {
    const layers = [];
    for (let index = 0; index < parent.layerCount; index++) {
        const layer = parent.layerAt(index);
        layers.push(layer, ...(layer.isGroupLayer ? allLayers(/** @type {GroupLayer} */ (layer)) : []));
    }
    return layers;
}

/**
 * A cell that has been painted. `tile` is the place of its tileset or -1, its id and its flips. One that `isNew`
 * is not in the file or copy yet. One that `isSample` stands for many, so a change of it calls for a copy.
 * @typedef {{layer: number, x: number, y: number, tile: number[], isNew: boolean, isSample: boolean}} Cell
 */

/** The cells of a map that have been painted, which are the ones that an undo or a redo can change. */
class PaintedCells {
    /** @param {TileMap} map */
    constructor(map) {
        this.map = map;
        /** The latest last. @type {Map<string, Cell>} */
        this.cells = new Map();
        this.nextInTurn = 0;
        /** Where the last change was found, since the next undo or redo is beside it. */
        this.lastChanged = Infinity;
        this.hasNews = false;
        this.needsCopy = false;
    }

    /** @param {TileLayer} layer @param {Tileset[]} tilesets @param {number} x @param {number} y @returns {number[]} */
    static tileAt(layer, tilesets, x, y) {
        const tile = layer.tileAt(x, y);
        return tile ? [tilesets.indexOf(tile.tileset), tile.id, layer.flagsAt(x, y) & 15] : [-1, 0, 0];
    }

    /** @param {region} region @param {TileLayer} layer @returns {void} */
    add(region, layer) {
        const rects = Array.from(region.rects || [region.boundingRect]);
        const area = rects.reduce((sum, rect) => sum + rect.width * rect.height, 0);
        const step = Math.max(1, area / LARGEST_PAINTED_EDIT);
        const tilesets = Array.from(this.map.tilesets);
        let place = 0;
        for (const rect of rects) {
            for (; place < rect.width * rect.height; place += step) {
                const x = rect.x + (Math.floor(place) % rect.width);
                const y = rect.y + Math.floor(place / rect.width);
                const key = [layer.id, x, y].join();
                const earlier = this.cells.get(key);
                const isSample = step > 1 || (earlier !== undefined && earlier.isSample);
                const tile = PaintedCells.tileAt(layer, tilesets, x, y);
                this.cells.delete(key);
                this.cells.set(key, { layer: layer.id, x, y, tile, isNew: true, isSample });
            }
            place -= rect.width * rect.height;
        }
        this.lastChanged = Infinity;
        this.hasNews = true;
        this.needsCopy = this.needsCopy || step > 1 || this.cells.size > MOST_WATCHED_CELLS;
    }

    /** Compares the likeliest cells and some others in turn, and all of them if any has changed. @returns {void} */
    look() {
        const all = Array.from(this.cells.values());
        const likeliest = Math.max(0, Math.min(this.lastChanged + CELLS_PER_TICK / 2, all.length) - CELLS_PER_TICK);
        this.nextInTurn = this.nextInTurn < all.length ? this.nextInTurn : 0;
        const some = all.slice(likeliest, likeliest + CELLS_PER_TICK);
        if (all.length > some.length) {
            some.push(...all.slice(this.nextInTurn, this.nextInTurn + CELLS_PER_TICK));
            this.nextInTurn += CELLS_PER_TICK;
        }
        const changed = this.refresh(some);
        if (changed.length === 0) return;
        this.refresh(all);
        this.lastChanged = all.indexOf(changed[0]);
    }

    /** @param {Cell[]} cells @returns {Cell[]} Those that had changed. */
    refresh(cells) {
        const layers = new Map(allLayers(this.map).map((layer) => [layer.id, /** @type {TileLayer} */ (layer)]));
        const tilesets = Array.from(this.map.tilesets);
        const changed = [];
        for (const cell of cells) {
            const layer = layers.get(cell.layer);
            const tile = layer ? PaintedCells.tileAt(layer, tilesets, cell.x, cell.y) : cell.tile;
            if (tile.every((part, index) => part === cell.tile[index])) continue;
            cell.tile = tile;
            cell.isNew = true;
            changed.push(cell);
        }
        this.hasNews = this.hasNews || changed.length > 0;
        this.needsCopy = this.needsCopy || changed.some((cell) => cell.isSample);
        return changed;
    }

    /** The map has just been written whole. @returns {void} */
    settle() {
        if (this.cells.size > MOST_WATCHED_CELLS) {
            this.cells = new Map(Array.from(this.cells).slice(-MOST_WATCHED_CELLS / 2));
        }
        this.refresh(Array.from(this.cells.values()));
        this.cells.forEach((cell) => (cell.isNew = false));
        this.needsCopy = false;
    }

    /** The new cells: for each, its layer's place among the tile layers, x, y and its tile. @returns {number[][]} */
    list() {
        const ids = allLayers(this.map).filter((layer) => layer.isTileLayer).map((layer) => layer.id);
        const isListed = (/** @type {Cell} */ cell) => cell.isNew && ids.includes(cell.layer);
        return Array.from(this.cells.values()).filter(isListed).map((cell) => [ids.indexOf(cell.layer), cell.x, cell.y, ...cell.tile]);
    }
}

/** All of a map but its cells, as it was last seen. */
class Structure {
    /** @param {TileMap} map */
    constructor(map) {
        this.map = map;
        this.outline = this.describeOutline();
        /** @type {Map<number, string>} */
        this.objects = new Map(this.objectsFrom(0, Infinity).map((object) => [object.id, describe(object, OBJECT_FIELDS)]));
        this.nextInTurn = 0;
    }

    /** @returns {string} */
    describeOutline() {
        const map = this.map;
        const layers = allLayers(map).map((layer) => describe(layer, LAYER_FIELDS));
        const tilesets = Array.from(map.tilesets).map((tileset) => tileset.fileName + tileset.name + tileset.tileCount);
        // Painted cells go over the file, so it matters if another program writes that.
        return [describe(map, MAP_FIELDS), layers, tilesets, map.fileName && File.lastModified(map.fileName)].join();
    }

    /** @param {number} first @param {number} most @returns {MapObject[]} */
    objectsFrom(first, most) {
        const objects = [];
        for (const layer of /** @type {ObjectGroup[]} */ (allLayers(this.map).filter((layer) => layer.isObjectLayer))) {
            const count = layer.objectCount;
            for (let index = Math.max(first, 0); index < count && objects.length < most; index++) {
                objects.push(layer.objectAt(index));
            }
            first -= count;
        }
        return objects;
    }

    /** Compares the selected objects, and some others in turn. @returns {boolean} Whether anything has changed. */
    look() {
        const outline = this.describeOutline();
        let hasChanged = outline !== this.outline;
        this.outline = outline;
        const inTurn = this.objectsFrom(this.nextInTurn, OBJECTS_PER_TICK);
        this.nextInTurn = inTurn.length < OBJECTS_PER_TICK ? 0 : this.nextInTurn + OBJECTS_PER_TICK;
        for (const object of Array.from(this.map.selectedObjects).slice(0, OBJECTS_PER_TICK).concat(inTurn)) {
            const description = describe(object, OBJECT_FIELDS);
            hasChanged = hasChanged || description !== this.objects.get(object.id);
            this.objects.set(object.id, description);
        }
        return hasChanged;
    }

    /** @returns {boolean} */
    isLarge() {
        const layers = /** @type {TileLayer[]} */ (allLayers(this.map).filter((layer) => layer.isTileLayer));
        return layers.reduce((sum, layer) => sum + layer.width * layer.height, 50 * this.objects.size) > LARGE_MAP;
    }
}

/** How an open map differs from its file: by a copy, and by painted cells over that. */
class UnsavedWork {
    /** @param {TileMap} map */
    constructor(map) {
        this.map = map;
        this.painted = new PaintedCells(map);
        /** Null until the map is followed. @type {?Structure} */
        this.structure = null;
        /** @type {?string} */
        this.copy = null;
        this.copyText = "";
        this.copiedAt = 0;
        this.copyTookMs = 0;
        this.needsCopy = false;
        this.changedAt = 0;
        this.wasModified = false;
    }

    /** Trusts nothing that was sent before. @returns {void} */
    startAfresh() {
        this.structure = new Structure(this.map);
        this.copy = null;
        this.copyText = "";
        this.needsCopy = this.map.modified;
        this.wasModified = this.map.modified;
        this.painted.settle();
        this.painted.hasNews = true;
    }

    /**
     * @param {boolean} atOnce Write a copy now, however long that takes.
     * @param {?number} idleMs Since the last sign of a person; null while Tiled is not in front.
     * @returns {boolean} Whether there is something new to send.
     */
    update(atOnce, idleMs) {
        if (!this.structure || (this.wasModified && !this.map.modified)) this.startAfresh();
        this.wasModified = this.map.modified;
        if (this.map.modified) {
            const now = Date.now();
            const isRearranged = this.structure.look();
            this.painted.look();
            if (isRearranged || this.painted.hasNews) this.changedAt = now;
            this.needsCopy = this.needsCopy || isRearranged || this.painted.needsCopy;
            if (atOnce || this.isCopyDue(now, idleMs)) this.writeCopy();
        }
        // Cells mean nothing over a copy whose layers or tilesets are out of date. They go with the next.
        const hasNews = this.painted.hasNews && !this.needsCopy;
        this.painted.hasNews = false;
        return hasNews;
    }

    /** @param {number} now @param {?number} idleMs @returns {boolean} */
    isCopyDue(now, idleMs) {
        const sinceChange = now - this.changedAt;
        if (this.structure.isLarge()) return this.needsCopy && sinceChange >= PAUSE_MS;
        if (this.needsCopy) return sinceChange >= PAUSE_MS || now - this.copiedAt >= 10 * this.copyTookMs;
        if (idleMs === null) return false;
        // Comparing misses a few edits, such as Offset Map. A copy now and then catches them, less often when idle.
        const rest = Math.max(2 * PAUSE_MS, 20 * this.copyTookMs, Math.min(idleMs, sinceChange) / 10);
        return Math.min(sinceChange, now - this.copiedAt) >= rest;
    }

    /** Two names take turns, so that the one which the window reads is never being replaced. @returns {void} */
    writeCopy() {
        const started = Date.now();
        const isFirst = this.copy === copyPath(this.map, "a");
        const path = copyPath(this.map, isFirst ? "b" : "a");
        writeMap(this.map, path);
        const text = readText(path);
        if (text !== this.copyText) {
            this.copy = path;
            this.copyText = text;
        }
        const hasNews = this.copy === path || this.needsCopy || this.painted.list().length > 0;
        this.structure = new Structure(this.map);
        this.painted.settle();
        this.painted.hasNews = hasNews;
        this.needsCopy = false;
        this.copiedAt = Date.now();
        this.copyTookMs = this.copiedAt - started;
    }
}

/** @param {TileMap} map @param {string} turn @returns {string} */
function copyPath(map, turn) {
    const hash = map.fileName.split("").reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 7);
    return `${INBOX}/unsaved-${hash}-${turn}.${/\.(tmx|xml)$/i.test(map.fileName) ? "tmx" : "tmj"}`;
}

/** @param {TileMap} map @param {string} path @returns {void} */
function writeMap(map, path) {
    // Older versions of Tiled return an error, and newer ones throw it.
    const error = tiled.mapFormat(path.endsWith(".tmx") ? "tmx" : "json").write(map, path);
    if (error) throw new Error(String(error));
}

/** @param {string} path @returns {string} */
function readText(path) {
    const file = new TextFile(path, TextFile.ReadOnly);
    const text = file.readAll();
    file.close();
    return text;
}
