//! Saving a GIF of the map, of what is in view, of a run or of a clip.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use super::files::progress_teller;
use super::staging::Staging;
use super::{State, Typesetter};
use crate::draw::{Export, Film, LONGEST_FILM_MS, Scene, ms_of, write_clip_gif};
use crate::map::{Bitmap, Rect};
use crate::read::DocumentKind;
use crate::write::OutputKind;

/// A small game's view is enlarged towards this many pixels across, since a GIF is shown as large as it is.
const WANTED_WIDTH: f64 = 800.0;

pub struct ClipFrames {
    /// Such as "player walk".
    pub name: String,
    /// Each with its milliseconds.
    pub frames: Vec<(Arc<Bitmap>, u32)>,
    pub size: IVec2,
}

impl ClipFrames {
    /// Names from a map may hold anything, slashes included.
    pub fn file_stem(&self) -> String {
        let words = self.name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
        if stem.is_empty() { "clip".to_owned() } else { stem }
    }
}

impl State {
    pub fn export_clip_gif(&self, path: Option<PathBuf>, clip: ClipFrames) {
        self.save(path, clip.file_stem(), OutputKind::Gif, move |file, _| {
            write_clip_gif(file, &clip.frames, clip.size)
        });
    }

    pub fn export_map_gif(&self, path: Option<PathBuf>) {
        self.export_animations(path, "", None, 1.0);
    }

    /// Of the part of the map that the canvas shows, at about its zoom.
    pub fn export_view_gif(&self, path: Option<PathBuf>) {
        let maps = self.document.parts().iter().map(|part| part.level.map.screen_bounds().moved(part.position));
        let on_map = self.view.shown.intersection(maps.reduce(Rect::union).unwrap_or_default());
        let region = if on_map.size().min_element() >= 1.0 { on_map } else { self.view.shown };
        let zoom = self.view.camera.zoom;
        // A whole scale keeps pixel art even.
        let scale = if zoom < 1.0 { zoom } else { zoom.floor() };
        self.export_animations(path, "-view", Some(region.rounded_out().as_rect()), scale);
    }

    fn export_animations(&self, path: Option<PathBuf>, suffix: &str, region: Option<Rect>, scale: f64) {
        let Some(staging) = Staging::of(self) else { return };
        let eye = region.map(|_| self.view.camera.centre);
        self.save(path, self.named_after_map(suffix), OutputKind::Gif, move |file, waker| {
            let scene = Scene { eye, ..staging.scene(0) };
            let is_world = staging.snapshot.kind == Some(DocumentKind::World);
            let view = Export::new(&scene, is_world, region, scale).map_err(io::Error::other)?.view;
            let typesetter = Typesetter::default();
            let film = Film::of_animations(scene, view, None).map_err(io::Error::other)?;
            film.write_gif(file, &|label| typesetter.set(label), progress_teller(waker))
        });
    }

    /// Through the game's own camera. Of a very long run, the end.
    pub fn export_run_gif(&self, path: Option<PathBuf>) {
        let (Some(staging), Some(run)) = (Staging::of(self), self.play.run().cloned()) else { return };
        self.save(path, self.named_after_map("-run"), OutputKind::Gif, move |file, waker| {
            if !staging.snapshot.single().is_some_and(|part| Arc::ptr_eq(&part.level, &run.level)) {
                return Err(io::Error::other("the run is being played again on the saved map; try in a moment"));
            }
            let scene = staging.scene(ms_of(run.last_tick()).saturating_sub(LONGEST_FILM_MS));
            let scale = (WANTED_WIDTH / f64::from(run.level.view_size().x)).floor().max(1.0);
            let typesetter = Typesetter::default();
            let film = Film::of_run(scene, run, None, scale, None).map_err(io::Error::other)?;
            film.write_gif(file, &|label| typesetter.set(label), progress_teller(waker))
        });
    }
}
