//! Panning and zooming, with Tiled's own controls, and dragging the game's frame.

use eframe::egui::{Context, CursorIcon, Event, InputState, Key, MouseWheelUnit, PointerButton, Response, Vec2};
use glam::DVec2;

use super::aim::game_frame;
use crate::app::State;
use crate::app::camera::Camera;
use crate::app::command::map_has_the_keys;
use crate::app::surface::Placed;

/// How far one press of an arrow pans, in points.
const ARROW_STEP: f32 = 40.0;

#[derive(Default)]
pub struct Navigation {
    drags_frame: bool,
    /// A wheel's notch has zoomed, and egui is still easing it out.
    notched: bool,
}

/// Space turns any drag into a pan, unless it is the jump key just now.
pub fn is_panning_by_space(context: &Context, state: &State) -> bool {
    state.play.current().is_none() && context.input(|input| input.key_down(Key::Space))
}

impl Navigation {
    pub fn steer(&mut self, response: &Response, state: &mut State, placed: &Placed, mode_takes_drags: bool) {
        let mut pan = self.drag(response, state, placed, mode_takes_drags);
        if state.play.current().is_none() && map_has_the_keys(&response.ctx, state) {
            pan += response.ctx.input(pan_by_arrows);
        }
        if let Some(point) = response.hover_pos() {
            pan += response.ctx.input(|input| input.smooth_scroll_delta());
            self.zoom(&response.ctx, &mut state.view.camera, placed.screen_at(point));
        }
        if pan != Vec2::ZERO {
            let camera = &mut state.view.camera;
            camera.look_at(camera.centre - placed.span_of(pan));
            if let Some(play) = state.play.current_mut() {
                play.follows = play.is_running();
            }
        }
        if !response.context_menu_opened() {
            state.view.pointer = response.hover_pos().map(|point| placed.screen_at(point));
        }
    }

    /// The same where there is nothing to drag but the view.
    pub fn steer_camera(&mut self, response: &Response, camera: &mut Camera, placed: &Placed, has_the_keys: bool) {
        let mut pan = response.drag_delta();
        if response.dragged() {
            response.ctx.set_cursor_icon(CursorIcon::Grabbing);
        }
        if has_the_keys {
            pan += response.ctx.input(pan_by_arrows);
        }
        if let Some(point) = response.hover_pos() {
            pan += response.ctx.input(|input| input.smooth_scroll_delta());
            self.zoom(&response.ctx, camera, placed.screen_at(point));
        }
        if pan != Vec2::ZERO {
            camera.look_at(camera.centre - placed.span_of(pan));
        }
    }

    /// Returns how far the drag pans, in points.
    fn drag(&mut self, response: &Response, state: &mut State, placed: &Placed, mode_takes_drags: bool) -> Vec2 {
        let context = &response.ctx;
        let by_space = is_panning_by_space(context, state);
        if response.drag_started_by(PointerButton::Primary) {
            self.drags_frame = !by_space && grab_frame(context, state, placed);
        }
        let by_first = response.dragged_by(PointerButton::Primary);
        if by_first && mode_takes_drags && !by_space {
            return Vec2::ZERO;
        }
        if by_first
            && self.drags_frame
            && let Some(corner) = &mut state.view.frame
        {
            *corner += placed.span_of(response.drag_delta());
            return Vec2::ZERO;
        }
        // Not `dragged`, which would wait to see whether this is a click.
        let by_middle = response.is_pointer_button_down_on() && context.input(|input| input.pointer.middle_down());
        if !by_first && !by_middle {
            return Vec2::ZERO;
        }
        context.set_cursor_icon(CursorIcon::Grabbing);
        context.input(|input| if input.pointer.any_pressed() { Vec2::ZERO } else { input.pointer.delta() })
    }

    /// A wheel goes by Tiled's steps, which keep pixels whole; a pinch or a touchpad is smooth.
    fn zoom(&mut self, context: &Context, camera: &mut Camera, pivot: DVec2) {
        let factor = f64::from(context.input(InputState::zoom_delta));
        if factor == 1.0 {
            self.notched = false;
        }
        for inwards in context.input(zoom_notches) {
            camera.zoom_about(pivot, camera.next_zoom(inwards));
            self.notched = true;
        }
        if factor != 1.0 && !self.notched {
            camera.zoom_about(pivot, camera.zoom * factor);
        }
    }
}

/// Tells whether a drag began inside the game's frame.
fn grab_frame(context: &Context, state: &mut State, placed: &Placed) -> bool {
    if state.play.current().is_some() {
        return false;
    }
    let Some(frame) = state.part().and_then(|part| game_frame(state, part)) else { return false };
    // The last drag may have gone on beyond the map's edge, where the frame stopped.
    state.view.frame = Some(frame.min);
    let origin = context.input(|input| input.pointer.press_origin());
    origin.is_some_and(|origin| frame.contains(placed.screen_at(origin)))
}

fn pan_by_arrows(input: &InputState) -> Vec2 {
    let presses = |key: Key| input.num_presses(key) as f32;
    let steps =
        Vec2::new(presses(Key::ArrowLeft) - presses(Key::ArrowRight), presses(Key::ArrowUp) - presses(Key::ArrowDown));
    steps * ARROW_STEP * if input.modifiers.shift { 5.0 } else { 1.0 }
}

/// For each notch of the wheel that zooms, whether it zooms in.
fn zoom_notches(input: &InputState) -> Vec<bool> {
    let notch = |event: &Event| match event {
        Event::MouseWheel { unit: MouseWheelUnit::Line, delta, modifiers, .. } => {
            (modifiers.command && delta.y.abs() >= 1.0).then_some(delta.y > 0.0)
        }
        _ => None,
    };
    input.events.iter().filter_map(notch).collect()
}
