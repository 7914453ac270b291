//! How the open document is being looked at.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::camera::Camera;
use super::canvas::Tool;
use super::selection::{Selection, Subject};
use super::tiled_link::TiledView;
use super::visibility::Visibility;
use crate::draw::{Highlight, Pin};
use crate::map::Rect;
use crate::snapshot::Part;

/// Colours over the things of one map.
#[derive(Clone)]
pub struct MapHighlight {
    pub map: Arc<Path>,
    pub colors: Arc<Highlight>,
}

#[derive(Default)]
pub struct MapView {
    pub camera: Camera,
    /// The part of the screen that the canvas last showed.
    pub shown: Rect,
    /// The corner of the game's camera frame, while that is on.
    pub frame: Option<DVec2>,
    pub selection: Option<Selection>,
    pub visibility: Visibility,
    pub highlight: Option<MapHighlight>,
    /// The frame that the selected sprite is held at.
    pub pin: Option<Pin>,
    pub tool: Tool,
    /// The screen point that the pointer is over, or that a menu was opened at.
    pub pointer: Option<DVec2>,
    /// The animations' clock.
    pub time_ms: f64,
    pub frozen: bool,
    pub(super) in_tiled: Option<TiledView>,
    pub shows_legend: bool,
}

impl MapView {
    /// The pointer, or else the middle of the view.
    pub fn here(&self) -> DVec2 {
        self.pointer.unwrap_or(self.camera.centre)
    }

    /// Lets go of all that was about the file before.
    pub(super) fn turn_to(&mut self, path: &Path, camera: Camera) {
        self.camera = camera;
        self.frame = None;
        self.pin = None;
        self.selection.take_if(|selection| *selection.map != *path);
    }

    /// Brings something into view, if it has a place.
    pub(super) fn look_at(&mut self, part: &Part, subject: Subject) {
        let map = &part.level.map;
        let Some(area) = subject.area(map) else { return };
        let tile_size = f64::from(map.grid.tile.max_element());
        // A layer with parallax is centred from somewhere else than where it lies.
        let parallax = subject.layer(map).map_or(DVec2::ONE, |layer| map.layers[layer].total.parallax);
        let shifted = (area.centre() + (DVec2::ONE - parallax) * map.added_parallax_origin()) / parallax;
        let centre = if shifted.is_finite() { shifted } else { area.centre() };
        self.camera.look_at(part.position + centre);
        if parallax == DVec2::ONE {
            let whole = map.screen_bounds().union(area).grown(tile_size);
            self.camera.within = Some(whole.moved(part.position));
        }
        let legible_zoom = (16.0 / tile_size).min(1.0);
        self.camera.zoom = self.camera.zoom.max(legible_zoom);
    }
}
