//! A scene over time, as a GIF: its animations going round, a run through it, or one clip.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};

use super::band::Band;
use super::compose::compose;
use super::gif::{GifWriter, SHORTEST_FRAME_MS};
use super::label::draw_labels;
use super::paint::Paint;
use super::{Lettering, Playing, Scene, Stage, View, labels};
use crate::map::{Bitmap, Color, Gid, IRect, Rect};
use crate::play::{Run, TICKS_PER_SEC};

pub const LONGEST_FILM_MS: u64 = 600_000;
const MOST_PIXELS: u64 = 1 << 24;
/// If a map's animations take longer than this to line up again, only the longest of them is shown whole.
const LONGEST_LOOP_MS: u64 = 10_000;
/// A GIF cannot keep the game's pace: its frames last whole hundredths of a second, and at least two.
const TICKS_A_FRAME: usize = 2;
/// A run's last picture stays, so that its ending can be seen.
const ENDING_MS: f64 = 800.0;
/// A small clip is enlarged to about this many pixels.
const CLIP_SIDE: i32 = 128;
const STAND_IN: Color = Color::rgb(0xff9646);
const BEHIND_A_RUN: Color = Color::rgb(0x14161c);

pub struct Film<'a> {
    scene: Scene<'a>,
    view: View,
    /// On the scene's clock, or the run's.
    span_ms: Range<u64>,
    run: Option<Filmed>,
}

struct Filmed {
    run: Run,
    /// The view is the game's own, rather than a fixed region.
    follows: bool,
}

impl<'a> Film<'a> {
    /// From the scene's own time. Without a duration, it lasts for one loop of the animations.
    pub fn of_animations(mut scene: Scene<'a>, view: View, duration_ms: Option<u64>) -> Result<Self, String> {
        if let [stage] = &scene.stages[..] {
            scene.background = stage.map.background.map_or(0, Color::premultiplied);
        }
        let duration_ms = duration_ms.unwrap_or_else(|| loop_ms(&scene));
        Self { span_ms: scene.time_ms..scene.time_ms.saturating_add(duration_ms), scene, view, run: None }.checked()
    }

    /// From the scene's own time to the run's end, or for a duration. The scene's one stage is the run's level.
    pub fn of_run(
        mut scene: Scene<'a>,
        run: Run,
        region: Option<Rect>,
        scale: f64,
        duration_ms: Option<u64>,
    ) -> Result<Self, String> {
        let level = &run.level;
        scene.background = level.map.background.map_or(BEHIND_A_RUN, |own| own.over(BEHIND_A_RUN)).premultiplied();
        let run_ms = ms_of(run.last_tick());
        if scene.time_ms > run_ms {
            return Err(format!("the run ends after {run_ms} ms"));
        }
        let end_ms = duration_ms.map_or(run_ms, |duration| scene.time_ms.saturating_add(duration).min(run_ms));
        let game_view = level.view_size().as_dvec2().min(level.map.screen_bounds().size());
        let shown = region.unwrap_or(Rect::at(DVec2::ZERO, game_view));
        let size = (shown.size() * scale).as_ivec2().max(IVec2::ONE);
        let view = View { zoom: scale, corner: shown.min * scale, size };
        let run = Some(Filmed { run, follows: region.is_none() });
        Self { span_ms: scene.time_ms..end_ms, scene, view, run }.checked()
    }

    fn checked(self) -> Result<Self, String> {
        let size = self.view.size;
        if self.view.area().area() > MOST_PIXELS || size.max_element() > u16::MAX.into() {
            let limit = "the limit is 16 megapixels, and 65,535 a side. Choose a smaller scale or a region";
            return Err(format!("the GIF would be {}x{} pixels; {limit}", size.x, size.y));
        }
        if self.span_ms.end - self.span_ms.start > LONGEST_FILM_MS {
            return Err("the GIF would last over ten minutes. Choose a shorter duration".to_owned());
        }
        Ok(self)
    }

    /// `progress` hears the share that is done, and returns whether to go on.
    pub fn write_gif(
        mut self,
        file: impl Write,
        lettering: Lettering,
        mut progress: impl FnMut(f64) -> bool,
    ) -> io::Result<()> {
        let mut gif = GifWriter::new(BufWriter::new(file), self.view.size)?;
        let span = self.span_ms.clone();
        let mut report =
            |time_ms: u64| match progress((time_ms - span.start) as f64 / (span.end - span.start).max(1) as f64) {
                true => Ok(()),
                false => Err(io::Error::other("it was stopped")),
            };
        match self.run.take() {
            Some(filmed) => self.film_run(filmed, &mut gif, lettering, &mut report)?,
            None => self.film_animations(&mut gif, lettering, &mut report)?,
        }
        gif.finish()
    }

    fn film_animations(
        mut self,
        gif: &mut GifWriter<impl Write>,
        lettering: Lettering,
        report: &mut dyn FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut time_ms = self.span_ms.start;
        loop {
            // Tiled's frames turn a millisecond after their time is up, and clips turn on time.
            self.scene.time_ms = time_ms.saturating_add(1);
            let (pixels, changes_in_ms) = picture(&self.scene, &self.view, lettering);
            let left_ms = self.span_ms.end - time_ms;
            let lasts_ms =
                changes_in_ms.map_or(left_ms, |ms| ms.next_multiple_of(10).max(SHORTEST_FRAME_MS).min(left_ms));
            gif.add(pixels, lasts_ms as f64)?;
            time_ms += lasts_ms;
            report(time_ms)?;
            if time_ms == self.span_ms.end {
                return Ok(());
            }
        }
    }

    fn film_run(
        self,
        Filmed { mut run, follows }: Filmed,
        gif: &mut GifWriter<impl Write>,
        lettering: Lettering,
        report: &mut dyn FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let [first, last] =
            [self.span_ms.start, self.span_ms.end].map(|ms| (ms * u64::from(TICKS_PER_SEC)).div_ceil(1000) as usize);
        for tick in (first..last).step_by(TICKS_A_FRAME).chain([last]) {
            run.seek(tick, |_| {});
            let playing = Playing { before: &run.world, now: &run.world, blend: 1.0 };
            let game_view = Rect::at(playing.camera(), run.level.view_size().as_dvec2());
            let mut scene = Scene { time_ms: ms_of(tick), ..self.scene.clone() };
            scene.eye = Some(super::eye_of_game(&run.level, game_view));
            scene.stages[0] = Stage { playing: Some(playing), ..scene.stages[0].clone() };
            let corner = if follows { (game_view.min * self.view.zoom).round() } else { self.view.corner };
            let view = View { corner, ..self.view };
            let (mut pixels, _) = picture(&scene, &view, lettering);
            if run.level.stand_in && !run.world.player.blinks_off() {
                draw_box(&mut pixels, &view, run.level.player.bounds_at(playing.player_position().as_vec2()).as_rect());
            }
            let frame_ms = 1000.0 * TICKS_A_FRAME as f64 / f64::from(TICKS_PER_SEC);
            gif.add(pixels, if tick == run.last_tick() { ENDING_MS } else { frame_ms })?;
            report(ms_of(tick).clamp(self.span_ms.start, self.span_ms.end))?;
        }
        Ok(())
    }
}

pub fn ms_of(tick: usize) -> u64 {
    tick as u64 * 1000 / u64::from(TICKS_PER_SEC)
}

/// With the milliseconds until it changes.
fn picture(scene: &Scene, view: &View, lettering: Lettering) -> (Vec<u32>, Option<u64>) {
    let mut pixels = vec![0; view.area().area() as usize];
    let changes_in_ms = compose(scene, view, view.area(), &mut pixels);
    draw_labels(&mut Band::new(view.area(), &mut pixels), &labels(scene, view), lettering);
    (pixels, changes_in_ms)
}

/// A player who has no sprite.
fn draw_box(pixels: &mut [u32], view: &View, body: Rect) {
    let mut band = Band::new(view.area(), pixels);
    for (area, color) in [(body, BEHIND_A_RUN), (body.grown(-1.0), STAND_IN)] {
        let view_from_dot = view.view_from(area.min) * DAffine2::from_scale(area.size());
        band.draw(&Bitmap::new(IVec2::ONE, vec![color.premultiplied()]), &view_from_dot, &Paint::PLAIN);
    }
}

/// How long until all the animations in use start together again.
fn loop_ms(scene: &Scene) -> u64 {
    let periods: Vec<_> = scene.stages.iter().flat_map(periods_ms).filter(|period| *period > 0).collect();
    let together = periods.iter().try_fold(1, |all, &period| {
        Some(all / common_divisor(all, period) * period).filter(|all| *all <= LONGEST_LOOP_MS)
    });
    together.or(periods.iter().copied().max()).unwrap_or(1).min(LONGEST_FILM_MS)
}

fn periods_ms(stage: &Stage) -> Vec<u64> {
    let map = stage.map;
    let of_tile =
        |gid: Gid| map.tile(gid).map_or(0, |tile| tile.frames().iter().map(|frame| u64::from(frame.ms)).sum());
    let mut periods = Vec::new();
    for (layer, _) in map.layers.iter().zip(&stage.shown).filter(|(_, shown)| **shown) {
        periods.extend(layer.cells().iter().flat_map(|cells| cells.usage()).map(|used| of_tile(used.gid)));
        for index in layer.objects().filter(|&index| map.objects[index].visible) {
            let clip = stage.level.and_then(|level| level.actors[index].resting_clip());
            periods.push(
                clip.map_or_else(|| of_tile(map.objects[index].gid), |clip| clip.durations().map(u64::from).sum()),
            );
        }
    }
    periods
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Each frame is stretched to `size`, or to a multiple if that is small, and shows for its milliseconds.
pub fn write_clip_gif(file: impl Write, frames: &[(Arc<Bitmap>, u32)], size: IVec2) -> io::Result<()> {
    let area = IRect::at(IVec2::ZERO, size * (CLIP_SIDE / size.max_element()).max(1));
    let mut gif = GifWriter::new(BufWriter::new(file), area.size())?;
    for (bitmap, ms) in frames {
        let mut pixels = vec![0; area.area() as usize];
        let stretch = DAffine2::from_scale(area.size().as_dvec2() / bitmap.size.as_dvec2());
        Band::new(area, &mut pixels).draw(bitmap, &stretch, &Paint::PLAIN);
        gif.add(pixels, f64::from(*ms))?;
    }
    gif.finish()
}
