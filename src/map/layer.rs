use std::ops::Range;
use std::sync::Arc;

use glam::{BVec2, DVec2};

use super::{BlendMode, Cells, Color, ImageRef, Properties};

#[derive(Debug, Clone)]
pub struct Layer {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub parent: Option<usize>,
    pub own: Look,
    /// `own` combined with every group round the layer.
    pub total: Look,
    pub mode: BlendMode,
    pub properties: Properties,
    pub content: Content,
    pub at: usize,
}

#[derive(Debug, Clone)]
pub enum Content {
    Tiles {
        cells: Arc<Cells>,
        base64: bool,
    },
    Objects {
        /// Indices into the map's objects.
        range: Range<usize>,
        /// Drawn from the top of the map down, rather than in file order.
        top_down: bool,
        color: Option<Color>,
    },
    Image {
        image: Option<ImageRef>,
        repeat: BVec2,
    },
    Group,
}

impl Layer {
    pub fn cells(&self) -> Option<&Arc<Cells>> {
        match &self.content {
            Content::Tiles { cells, .. } => Some(cells),
            _ => None,
        }
    }

    /// Indices into the map's objects; empty for other kinds of layer.
    pub fn objects(&self) -> Range<usize> {
        match &self.content {
            Content::Objects { range, .. } => range.clone(),
            _ => 0..0,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self.content {
            Content::Tiles { .. } => "tile",
            Content::Objects { .. } => "object",
            Content::Image { .. } => "image",
            Content::Group => "group",
        }
    }
}

/// The values that a group passes down to its layers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Look {
    pub visible: bool,
    pub opacity: f64,
    pub tint: Color,
    pub offset: DVec2,
    pub parallax: DVec2,
}

impl Default for Look {
    fn default() -> Self {
        Self { visible: true, opacity: 1.0, tint: Color::WHITE, offset: DVec2::ZERO, parallax: DVec2::ONE }
    }
}

impl Look {
    pub fn within(self, group: Self) -> Self {
        Self {
            visible: self.visible && group.visible,
            opacity: self.opacity * group.opacity,
            tint: self.tint.times(group.tint),
            offset: self.offset + group.offset,
            parallax: self.parallax * group.parallax,
        }
    }
}
