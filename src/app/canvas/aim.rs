//! The camera moving by itself, to follow play or to keep the map fitted, and the game's own view.

use std::sync::Arc;

use eframe::egui::Vec2;
use eframe::egui::emath::GuiRounding;
use glam::{DVec2, IVec2};

use crate::app::State;
use crate::app::camera::Camera;
use crate::app::play::Play;
use crate::app::surface::Placed;
use crate::draw::{eye_of_game, steady_bounds};
use crate::map::Rect;
use crate::snapshot::Part;

/// The screen pixels that 100% gives to a map pixel. A fraction would make pixel art uneven.
pub fn density(pixels_per_point: f32) -> f64 {
    f64::from(pixels_per_point).round().max(1.0)
}

/// Aims the camera for a canvas, and lays its view there.
pub fn place(state: &mut State, canvas: eframe::egui::Rect, pixels_per_point: f32) -> Placed {
    let density = density(pixels_per_point);
    Placed::new(canvas, pixels_per_point, |size| {
        aim(state, size, density);
        let view = state.view.camera.view(size, density);
        state.view.shown = view.screen_of(view.area());
        view
    })
}

/// As docks open and shut, keeps the map still under the pointer, and the selection in view.
pub fn hold_steady(state: &mut State, earlier: &Placed, canvas: eframe::egui::Rect) {
    let canvas = canvas.round_to_pixels(earlier.pixels_per_point);
    if canvas == earlier.rect || state.view.camera.fitted || state.play.current().is_some() {
        return;
    }
    let recentring = canvas.center() - earlier.rect.center();
    let mut shift = if state.view.pointer.is_some() { recentring } else { Vec2::ZERO };
    if let Some(part) = state.part()
        && let Some(area) = state.subject().area(&part.level.map)
    {
        let before = earlier.point_of(part.position + area.centre());
        let after = before + recentring - shift;
        if earlier.rect.contains(before) && !canvas.contains(after) {
            let room = canvas.shrink(canvas.size().min_elem() / 5.0);
            shift += after - room.clamp(after);
        }
    }
    state.view.camera.centre += earlier.span_of(shift);
}

fn aim(state: &mut State, size: IVec2, density: f64) {
    if state.play.current().is_none()
        && let Some(area) = state.take_area_in_tiled()
    {
        let whole = whole_document(state);
        let camera = &mut state.view.camera;
        camera.fit(area, size, density);
        camera.fitted = area.contains(whole.min) && area.contains(whole.max);
    }
    let camera = &mut state.view.camera;
    if let Some(area) = camera.to_fit.take() {
        camera.fit(area, size, density);
        camera.fitted = false;
    }
    if let Some(area) = camera.within.take() {
        camera.look_within(camera.centre, area, size, density);
    }
    if let Some(play) = state.play.current_mut() {
        if play.is_on(state.document.single()) {
            follow(camera, play, size, density);
        }
    } else if camera.fitted {
        let whole = whole_document(state);
        state.view.camera.fit(whole, size, density);
    }
}

fn whole_document(state: &State) -> Rect {
    let areas = state.document.parts().iter().map(|part| steady_bounds(&part.level.map).moved(part.position));
    areas.reduce(Rect::union).unwrap_or_default()
}

fn follow(camera: &mut Camera, play: &mut Play, size: IVec2, density: f64) {
    let level = &play.run.level;
    let game_view = level.view_size().as_dvec2().min(level.terrain.bounds.size.as_dvec2());
    if play.needs_zoom || camera.fitted {
        let fitting = (size.as_dvec2() / game_view).min_element();
        // Whole multiples keep pixel art even, and one that nearly fits beats half the size.
        let even = if fitting >= 1.0 { (fitting * 1.15).floor().min(6.0 * density) } else { fitting };
        // Rather than shrink small tiles to fit the whole view, show a part of it.
        let least = (16.0 * density / f64::from(level.map.grid.tile.y)).min(density);
        camera.zoom = even.max(least) / density;
    }
    if play.follows {
        let playing = play.moment();
        let player = level.to_screen(level.player.bounds_at(playing.player_position().as_vec2()).centre());
        camera.look_within(player, Rect::at(playing.camera(), game_view), size, density);
    }
    play.needs_zoom = false;
    camera.fitted = false;
}

/// The game's view, if one is on show.
pub fn game_frame(state: &State, part: &Part) -> Option<Rect> {
    let size = part.level.view_size().as_dvec2();
    if let Some(play) = state.play.current()
        && Arc::ptr_eq(&play.run.level, &part.level)
    {
        return Some(Rect::at(play.moment().camera(), size));
    }
    let world = part.level.map.screen_bounds().moved(part.position);
    let corner = state.view.frame?.round().min(world.max - size).max(world.min);
    Some(Rect::at(corner, size))
}

/// Where the viewer must be taken to look for Tiled's parallax to be the game's.
pub fn eye(state: &State, part: &Part) -> DVec2 {
    game_frame(state, part).map_or(state.view.camera.centre, |frame| eye_of_game(&part.level, frame))
}
