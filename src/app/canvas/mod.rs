//! The map, and all that lies over it.

mod input;
mod marks;
mod notes;
mod runs;

use std::time::Duration;

use eframe::egui::{Sense, Ui};
use glam::{DVec2, IVec2};

use super::staging::Staging;
use super::surface::{Placed, Surface};
use super::widgets::{named, repaint_in};
use super::{State, lettering, theme};
use crate::draw::{Playing, Scene, labels, steady_bounds};
use crate::level::Level;
use crate::map::Rect;
use crate::rules::Preset;

#[derive(Default)]
pub struct Canvas {
    pub surface: Surface,
    /// Where the map lay in the last frame.
    pub placed: Option<Placed>,
    /// What the picture shows, with the tick and blend of play.
    drawn: Option<(Staging, Look)>,
    input: input::Input,
    guide: runs::Guide,
}

#[derive(PartialEq, Clone, Copy)]
struct Look {
    background: u32,
    line_scale: f64,
    moment: Option<(usize, f32, glam::Vec2)>,
}

impl Canvas {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut State) {
        let response = named(ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG), "Map");
        let (painter, pixels_per_point) = (ui.painter_at(response.rect), ui.pixels_per_point());
        let Some(staging) = Staging::of(state).filter(|staging| !staging.snapshot.parts.is_empty()) else {
            painter.rect_filled(response.rect, 0.0, super::surface::color(theme::canvas(ui.visuals())));
            (self.drawn, self.placed) = (None, None);
            return notes::show(ui, state, response.rect);
        };
        // A fractional density would make the pixels of pixel art uneven at 100%.
        let density = f64::from(pixels_per_point).round().max(1.0);
        let place = |state: &mut State| {
            Placed::new(response.rect, pixels_per_point, |size| {
                aim(state, size, density);
                state.view.camera.view(size, density)
            })
        };
        let before = place(state);
        self.input.navigate(ui, &response, state, &before);
        let placed = place(state);

        let part = &staging.snapshot.parts[state.focus()];
        let play = state.play.current().filter(|play| std::sync::Arc::ptr_eq(&play.run.level, &part.level));
        let playing = play.map(|play| play.moment());
        let frame = game_frame(state, &part.level, part.position, playing);
        let time_ms = play.map_or(state.view.time_ms as u64, |play| play.time_ms());
        let backdrop = theme::canvas(ui.visuals());
        let background = part.level.map.background.map_or(backdrop, |own| own.over(backdrop)).premultiplied();
        let eye = frame.map_or(state.view.camera.centre, |frame| eye_of(frame, &part.level));
        let mut scene = Scene { background, eye: Some(eye), line_scale: density, ..staging.scene(time_ms) };
        scene.stages[0].playing = playing;

        let moment = playing.map(|playing| (playing.now.tick, playing.blend, playing.now.player.body.position));
        let look = Look { background, line_scale: density, moment };
        let same_scene =
            self.drawn.as_ref().is_some_and(|(drawn, drawn_look)| drawn.looks_like(&staging) && *drawn_look == look);
        self.surface.show(&painter, &placed, &scene, same_scene);
        if let Some(stale_at_ms) = self.surface.picture.stale_at_ms.filter(|_| !state.view.frozen && playing.is_none())
        {
            repaint_in(ui.ctx(), Duration::from_millis(stale_at_ms.saturating_sub(time_ms)));
        }

        if let Some(part) = state.document.single() {
            marks::edge(&painter, &placed, &part.level.map, ui.visuals().widgets.active.bg_fill);
        }
        labels(&scene, &placed.view).iter().for_each(|label| lettering::paint(&painter, &placed, label));
        runs::trail(&painter, &placed, state);
        runs::stand_in(&painter, &placed, &part.level, playing);
        self.guide.show(&painter, &placed, state);
        marks::frame(&painter, &placed, frame, playing.is_some());
        marks::changes(&painter, &placed, state, &scene);
        marks::selection(&painter, &placed, state, &scene);
        let chosen = self.input.point(ui, &response, &painter, state, &placed, &scene);
        drop(scene);
        if let Some((index, subject)) = chosen {
            state.select(&staging.snapshot.parts[index], subject);
            state.settings.tabs[1] = super::Tab::Inspector;
            state.settings.narrow_tab = state.settings.narrow_tab.after_picking();
        }
        input::context_menu(&response, state);
        notes::show(ui, state, response.rect);
        (self.drawn, self.placed) = (Some((staging, look)), Some(placed));
    }
}

/// Moves the camera by itself: to follow play, or to keep the map fitted.
fn aim(state: &mut State, size: IVec2, density: f64) {
    if let Some(area) = state.view.camera.within.take() {
        state.view.camera.look_within(state.view.camera.centre, area, size, density);
    }
    if let Some(play) = state.play.current_mut() {
        let (level, playing) = (&play.run.level, play.moment());
        let view = level.view_size().as_dvec2().min(level.terrain.bounds.size.as_dvec2());
        let (frame, player) = (
            Rect::at(playing.camera(), view),
            playing.player_position() + (level.player.offset + level.player.size / 2.0).as_dvec2(),
        );
        if play.needs_zoom || state.view.camera.fitted {
            let most = (size.as_dvec2() / view).min_element();
            // Rather than shrink small tiles to fit the whole view, show a part of it.
            let least = (16.0 * density / f64::from(level.map.grid.tile.y)).min(density);
            state.view.camera.zoom =
                if most >= 1.0 { most.floor().min(6.0 * density) } else { most }.max(least) / density;
        }
        if play.follows {
            state.view.camera.look_within(player, frame, size, density);
        }
        (play.needs_zoom, state.view.camera.fitted) = (false, false);
    } else if state.view.camera.fitted {
        let areas = state.document.parts().iter().map(|part| steady_bounds(&part.level.map).moved(part.position));
        state.view.camera.fit(areas.reduce(Rect::union).unwrap_or_default(), size, density);
    }
}

/// The game's view, if one is on show.
fn game_frame(state: &State, level: &Level, position: DVec2, playing: Option<Playing>) -> Option<Rect> {
    let (size, world) = (level.view_size().as_dvec2(), level.map.screen_bounds().moved(position));
    let dragged = state.view.frame.map(|corner| corner.round().min(world.max - size).max(world.min));
    playing.map(|playing| playing.camera()).or(dragged).map(|corner| Rect::at(corner, size))
}

/// Where the viewer must be taken to look for Tiled's parallax to be the game's.
fn eye_of(frame: Rect, level: &Level) -> DVec2 {
    if level.rules.preset == Preset::Sunnyland { frame.min - level.map.parallax_origin } else { frame.centre() }
}
