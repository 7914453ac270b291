use std::fmt;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::IRect;

/// Premultiplied pixels, row by row, with red in the lowest byte and alpha in the highest.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    pub size: IVec2,
    pub pixels: Vec<u32>,
    pub opaque: bool,
}

impl Bitmap {
    pub fn new(size: IVec2, pixels: Vec<u32>) -> Self {
        assert_eq!(size.as_usizevec2().element_product(), pixels.len());
        Self { size, opaque: pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255, pixels }
    }

    pub fn bounds(&self) -> IRect {
        IRect::at(IVec2::ZERO, self.size)
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[u32] {
        &self.pixels[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    /// Transparent outside the bitmap.
    #[inline]
    pub fn pixel(&self, at: IVec2) -> u32 {
        if self.bounds().contains(at) { self.row(at.y)[at.x as usize] } else { 0 }
    }

    fn cut(&self, rect: IRect) -> Self {
        Self::new(rect.size(), rect.points().map(|point| self.pixel(point)).collect())
    }

    fn halved(&self) -> Self {
        let (size, last) = ((self.size + 1) / 2, self.size - 1);
        let mean = |at: IVec2| {
            let corners =
                [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| self.pixel((at * 2 + step).min(last)));
            let lanes =
                |shift: u32| (corners.iter().map(|pixel| pixel >> shift & 0xff_00ff).sum::<u32>() + 0x2_0002) >> 2;
            lanes(0) & 0xff_00ff | (lanes(8) & 0xff_00ff) << 8
        };
        Self::new(size, IRect::at(IVec2::ZERO, size).points().map(mean).collect())
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Bitmap({})", self.size)
    }
}

/// A decoded image file, with the pieces that have been cut from it.
#[derive(Debug)]
pub struct Image {
    /// Of an Aseprite file, the first frame, as in Tiled.
    pub bitmap: Arc<Bitmap>,
    pub flipbook: Option<Flipbook>,
    pieces: RwLock<FxHashMap<(IRect, u32), Arc<Bitmap>>>,
}

/// The frames and tags of an Aseprite file.
#[derive(Debug)]
pub struct Flipbook {
    /// There is at least one.
    pub pages: Vec<Page>,
    pub tags: Vec<Tag>,
}

/// One frame of an Aseprite file.
#[derive(Debug)]
pub struct Page {
    pub image: Arc<Image>,
    pub ms: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    /// Indices of pages, in the order of one loop.
    pub frames: Vec<u16>,
}

impl Image {
    pub fn new(bitmap: Bitmap) -> Self {
        Self { bitmap: Arc::new(bitmap), flipbook: None, pieces: RwLock::default() }
    }

    /// Tags that name a page which it lacks are dropped.
    pub fn of_flipbook(mut flipbook: Flipbook) -> Self {
        let count = flipbook.pages.len();
        flipbook.tags.retain(|tag| tag.frames.iter().all(|&page| usize::from(page) < count));
        Self { bitmap: flipbook.pages[0].image.bitmap.clone(), flipbook: Some(flipbook), pieces: RwLock::default() }
    }

    /// A rectangle of the image, halved `level` times. Cutting first keeps neighbouring tiles from bleeding in.
    pub fn piece(&self, rect: IRect, level: u32) -> Arc<Bitmap> {
        let level = level.min((rect.size().max_element().max(1) as u32).next_power_of_two().ilog2());
        if level == 0 && rect == self.bitmap.bounds() {
            return self.bitmap.clone();
        }
        if let Some(piece) = self.pieces.read().unwrap_or_else(PoisonError::into_inner).get(&(rect, level)) {
            return piece.clone();
        }
        let piece = Arc::new(if level == 0 { self.bitmap.cut(rect) } else { self.piece(rect, level - 1).halved() });
        self.pieces.write().unwrap_or_else(PoisonError::into_inner).insert((rect, level), piece.clone());
        piece
    }
}

/// A file's mention of an image.
#[derive(Debug, Clone)]
pub struct ImageRef {
    /// None for an embedded image.
    pub path: Option<Arc<Path>>,
    /// None if it could not be read, or only its size was wanted.
    pub image: Option<Arc<Image>>,
    /// The real size, or else the one that the file states.
    pub size: IVec2,
    pub stated_size: Option<IVec2>,
    pub at: usize,
}
