//! Writes small Aseprite files.

use std::io::Write;

/// Little-endian fields, one after another.
#[derive(Default, Clone)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn words(self, words: &[u16]) -> Self {
        words.iter().fold(self, |bytes, word| bytes.raw(&word.to_le_bytes()))
    }

    fn longs(self, longs: &[u32]) -> Self {
        longs.iter().fold(self, |bytes, long| bytes.raw(&long.to_le_bytes()))
    }

    fn zeros(self, count: usize) -> Self {
        self.raw(&vec![0; count])
    }

    fn text(self, text: &str) -> Self {
        self.words(&[text.len() as u16]).raw(text.as_bytes())
    }

    fn after_length(self) -> Self {
        Self::default().longs(&[self.0.len() as u32 + 4]).raw(&self.0)
    }
}

fn chunk(kind: u16) -> Bytes {
    Bytes::default().words(&[kind])
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub visible: bool,
    /// 0 for pixels, 1 for a group, 2 for a tilemap.
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
}

pub const PLAIN: Layer = Layer { visible: true, kind: 0, depth: 0, mode: 0 };

pub fn layer(layer: Layer) -> Bytes {
    let fields = [layer.visible.into(), layer.kind, layer.depth, 0, 0, layer.mode];
    chunk(0x2004).words(&fields).raw(&[255]).zeros(3).text("layer").longs(&[0])
}

fn cel_of_kind(layer: u16, opacity: u8, kind: u16) -> Bytes {
    chunk(0x2005).words(&[layer, 0, 0]).raw(&[opacity]).words(&[kind]).zeros(7)
}

pub fn cel(layer: u16, opacity: u8, width: u16, pixels: &[[u8; 4]]) -> Bytes {
    cel_of_kind(layer, opacity, 2).words(&[width, pixels.len() as u16 / width]).raw(&deflated(pixels.as_flattened()))
}

pub fn linked_cel(layer: u16, frame: u16) -> Bytes {
    cel_of_kind(layer, 255, 1).words(&[frame])
}

/// One row of cells, whose top three bits flip as in Tiled.
pub fn tilemap_cel(layer: u16, cells: &[u32]) -> Bytes {
    let head = cel_of_kind(layer, 255, 3).words(&[cells.len() as u16, 1, 32]);
    head.longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]).zeros(10).raw(&deflated(&Bytes::default().longs(cells).0))
}

/// Of tiles that are two pixels wide and one high.
pub fn tileset(pixels: &[[u8; 4]]) -> Bytes {
    let packed = deflated(pixels.as_flattened());
    let head = chunk(0x2023).longs(&[0, 2, pixels.len() as u32 / 2]).words(&[2, 1, 1]).zeros(14).text("tiles");
    head.longs(&[packed.len() as u32]).raw(&packed)
}

/// Each is a name, a first and a last frame, and a direction: 0 forward, 1 in reverse, 2 there and back.
pub fn tags(tags: &[(&str, u16, u16, u8)]) -> Bytes {
    let head = chunk(0x2018).words(&[tags.len() as u16]).zeros(8);
    tags.iter().fold(head, |bytes, &(name, from, to, way)| bytes.words(&[from, to]).raw(&[way]).zeros(12).text(name))
}

/// Each frame is its milliseconds and its chunks.
pub fn file(width: u16, height: u16, frames: &[(u16, Vec<Bytes>)]) -> Vec<u8> {
    let header = Bytes::default().words(&[0xa5e0, frames.len() as u16, width, height, 32]).longs(&[1]).zeros(110);
    let frames = frames.iter().map(|(ms, chunks)| {
        let head = Bytes::default().words(&[0xf1fa, chunks.len() as u16, *ms]).zeros(6);
        chunks.iter().fold(head, |frame, chunk| frame.raw(&chunk.clone().after_length().0)).after_length()
    });
    frames.fold(header, |file, frame| file.raw(&frame.0)).after_length().0
}
