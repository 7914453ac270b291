//! The pointer on the map: Tiled's own controls, picking, and the tooltip.

use eframe::egui::{CursorIcon, Event, Key, MouseWheelUnit, Painter, PointerButton, Response, Ui};
use glam::DVec2;

use super::marks;
use crate::app::surface::Placed;
use crate::app::view::Tool;
use crate::app::widgets::{command_item, one_line};
use crate::app::{Command, State, Subject};
use crate::draw::{Picked, Scene, pick};
use crate::inspect::meaning_on;

#[derive(Default)]
pub struct Input {
    /// The two ends of the ruler.
    measured: Option<[DVec2; 2]>,
    drags_frame: bool,
    /// A wheel's notch has zoomed, and egui is still easing it out.
    notched: bool,
}

impl Input {
    pub fn navigate(&mut self, ui: &Ui, response: &Response, state: &mut State, placed: &Placed) {
        let to_map = |delta: eframe::egui::Vec2| DVec2::new(delta.x.into(), delta.y.into()) * placed.point_size();
        let space = state.play.current().is_none() && ui.input(|input| input.key_down(Key::Space));
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).map(|point| placed.screen_at(point));
            let frame = super::game_frame(
                state,
                &state.document.parts()[state.focus()].level,
                state.document.parts()[state.focus()].position,
                None,
            )
            .filter(|_| state.play.current().is_none());
            self.drags_frame = !space && frame.zip(origin).is_some_and(|(frame, origin)| frame.contains(origin));
            state.view.frame = frame.map(|frame| frame.min).or(state.view.frame);
            self.measured = origin.map(|origin| [origin; 2]).filter(|_| !space).or(self.measured);
        }
        let (primary, mut pan) = (response.dragged_by(PointerButton::Primary), DVec2::ZERO);
        match (&mut self.measured, &mut state.view.frame, response.interact_pointer_pos()) {
            (Some(ends), _, Some(point)) if primary && !space && state.view.tool == Tool::Ruler => {
                ends[1] = placed.screen_at(point)
            }
            (_, Some(corner), _) if primary && self.drags_frame => *corner += to_map(response.drag_delta()),
            // Not `dragged`, which would wait to see whether this is a click.
            _ if primary || response.is_pointer_button_down_on() && ui.input(|input| input.pointer.middle_down()) => {
                pan = to_map(ui.input(|input| {
                    if input.pointer.any_pressed() { Default::default() } else { input.pointer.delta() }
                }));
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            }
            _ => {}
        }
        if let Some(point) = response.hover_pos() {
            pan += to_map(ui.input(|input| input.smooth_scroll_delta()));
            self.zoom(ui, state, placed.screen_at(point));
        }
        if pan != DVec2::ZERO {
            state.view.camera.look_at(state.view.camera.centre - pan);
            state.play.current_mut().into_iter().for_each(|play| play.follows = play.is_running());
        }
        if !response.context_menu_opened() {
            state.view.pointer = response.hover_pos().map(|point| placed.screen_at(point));
        }
    }

    /// A wheel goes by Tiled's steps, which keep pixels whole; a pinch or a touchpad is smooth.
    fn zoom(&mut self, ui: &Ui, state: &mut State, pivot: DVec2) {
        let (events, factor) = ui.input(|input| (input.events.clone(), f64::from(input.zoom_delta())));
        self.notched &= factor != 1.0;
        for event in events {
            if let Event::MouseWheel { unit: MouseWheelUnit::Line, delta, modifiers, .. } = event
                && modifiers.command
                && delta.y.abs() >= 1.0
            {
                state.view.camera.zoom_about(pivot, state.view.camera.next_zoom(delta.y > 0.0));
                self.notched = true;
            }
        }
        if factor != 1.0 && !self.notched {
            state.view.camera.zoom_about(pivot, state.view.camera.zoom * factor);
        }
    }

    /// Marks what is under the pointer. Returns what a click chose, with the index of its map.
    pub fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        painter: &Painter,
        state: &State,
        placed: &Placed,
        scene: &Scene,
    ) -> Option<(usize, Subject)> {
        if state.view.tool == Tool::Ruler {
            marks::ruler(painter, placed, self.measured, state);
        } else {
            self.measured = None;
        }
        if state.view.tool != Tool::Select && response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let is_free =
            state.view.tool == Tool::Select && response.hovered() && !ui.input(|input| input.pointer.any_down());
        let point = state.view.pointer.filter(|_| is_free || response.clicked() && state.view.tool == Tool::Select)?;
        let under = pick(scene, point, 4.0 * placed.point_size());
        let subjects: Vec<_> =
            under.iter().map(|&(index, picked)| (index, Subject::picked(scene.stages[index].map, picked))).collect();
        if let Some(&(index, picked)) =
            under.first().filter(|_| !state.play.current().is_some_and(|play| play.is_running()))
        {
            marks::hover(painter, placed, scene, subjects[0]);
            response.clone().on_hover_ui_at_pointer(|ui| tooltip(ui, scene, index, picked, under.len()));
        }
        // A click on what is selected goes to what lies beneath it.
        let current = subjects.iter().position(|subject| *subject == (state.focus(), state.subject()));
        let next = subjects.get(current.map_or(0, |current| (current + 1) % subjects.len())).copied();
        response.clicked().then(|| next.unwrap_or((state.focus(), Subject::Map)))
    }
}

fn tooltip(ui: &mut Ui, scene: &Scene, stage: usize, picked: Picked, depth: usize) {
    let Some(level) = scene.stages[stage].level else { return };
    let map = &level.map;
    let (title, detail, layer) = match picked {
        Picked::Object(index) => {
            (map.objects[index].title(), level.actors[index].role.name().to_owned(), map.objects[index].layer)
        }
        Picked::ImageLayer(layer) => ("image layer".to_owned(), String::new(), layer),
        Picked::Cell { layer, cell } => {
            let gid = map.layers[layer].cells().map(|cells| cells.get(cell)).unwrap_or_default();
            (format!("gid {} at {}, {}", gid.id(), cell.x, cell.y), meaning_on(level, layer, gid).0, layer)
        }
    };
    ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
    ui.strong(one_line(&title));
    if !detail.is_empty() {
        ui.label(detail);
    }
    let beneath = if depth > 1 { format!(" · {} more beneath", depth - 1) } else { String::new() };
    ui.weak(format!("{}{beneath}", one_line(&map.layers[layer].name)));
}

pub fn context_menu(response: &Response, state: &mut State) {
    response.context_menu(|ui| {
        for command in [
            Command::PlayHere,
            Command::ReachFromHere,
            Command::ReachFromSpawn,
            Command::JumpGuide,
            Command::Ruler,
            Command::Fit,
            Command::OpenInTiled,
        ] {
            command_item(ui, state, command, false);
        }
    });
}
