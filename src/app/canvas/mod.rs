//! The map, and all that lies over it: the marks of every mode, and the one mode that has the pointer.

mod aim;
mod changed_maps;
mod comparing;
mod guide;
mod legend;
mod marks;
mod navigation;
mod notes;
mod off_screen;
mod overview;
mod pointing;
mod ruler;
mod runs;
mod scoreboard;
mod treating;

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Painter, Rect, Response, Sense, Ui};

use self::comparing::Comparing;
use self::legend::Legend;
use self::navigation::Navigation;
use self::off_screen::OffScreen;
use self::overview::OverviewCanvas;
use super::context::{AppContext, Shared};
use super::staging::Staging;
use super::surface::{Placed, Surface, color};
use super::widgets::{command_item, named, repaint_in};
use super::{Command, State, lettering, setup, theme};
use crate::draw::{Scene, labels};

/// What the pointer does on the canvas. Each has a [`Mode`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Ruler,
    JumpGuide,
    /// The set-up says what a click is for.
    Treat,
}

impl Tool {
    fn new_mode(self) -> Box<dyn Mode> {
        match self {
            Self::Select => Box::new(pointing::Pointing),
            Self::Treat => Box::new(treating::Treating),
            Self::Ruler => Box::<ruler::Ruler>::default(),
            Self::JumpGuide => Box::<guide::Guide>::default(),
        }
    }
}

/// Painted over the map in every mode, in this order.
const MARKS: &[fn(&DrawnMap, &AppContext)] = &[
    marks::edge,
    runs::trail,
    runs::stand_in,
    marks::game_frame,
    marks::changes,
    marks::selection,
    treating::lit_proposal,
    comparing::which_version,
];

/// The right-click menu.
const MENU: &[Command] = &[
    Command::PlayHere,
    Command::ReachFromHere,
    Command::ReachFromSpawn,
    Command::JumpGuide,
    Command::Ruler,
    Command::Fit,
    Command::ShowInTiled,
];

/// A mode is made when its tool is taken up, and dropped when that is put down.
trait Mode {
    /// Paints over the map, and answers the pointer.
    fn show(&mut self, _map: &DrawnMap, _app: &AppContext) {}

    /// Whether a drag with the first button is its own, rather than a pan.
    fn takes_drags(&self) -> bool {
        false
    }
}

/// The map as this frame shows it.
struct DrawnMap<'a> {
    ui: &'a Ui,
    response: &'a Response,
    painter: &'a Painter,
    placed: &'a Placed,
    scene: &'a Scene<'a>,
}

pub struct Canvas {
    pub surface: Surface,
    /// Where the map lay in the last frame.
    pub placed: Option<Placed>,
    /// The window, and where the map lay in it, in the last frame in which nobody played.
    outside_play: Option<(Rect, Placed)>,
    /// What the kept picture shows.
    drawn: Option<(Staging, Look)>,
    pub overview: OverviewCanvas,
    navigation: Navigation,
    off_screen: OffScreen,
    comparing: Comparing,
    legend: Legend,
    tool: Tool,
    mode: Box<dyn Mode>,
}

/// What decides the picture beside its staging.
#[derive(PartialEq, Clone, Copy)]
struct Look {
    background: u32,
    line_scale: f64,
    /// The tick, its blend with the one before, and the player's position.
    moment: Option<(usize, f32, glam::DVec2)>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            surface: Surface::default(),
            placed: None,
            outside_play: None,
            drawn: None,
            overview: OverviewCanvas::default(),
            navigation: Navigation::default(),
            off_screen: OffScreen::default(),
            comparing: Comparing::default(),
            legend: Legend::default(),
            tool: Tool::Select,
            mode: Tool::Select.new_mode(),
        }
    }
}

impl Canvas {
    /// The camera moves first, so that a pan shows in the same frame. The rest only reads the state.
    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut State, shared: &Shared) {
        if self.tool != state.view.tool {
            self.tool = state.view.tool;
            self.mode = self.tool.new_mode();
        }
        let rect = ui.available_rect_before_wrap();
        if rect.size().min_elem() < 1.0 {
            self.placed = None;
            return;
        }
        if state.game.is_on_show {
            self.placed = None;
            self.overview.show(ui, state, shared);
            return notes::over_overview(ui, &shared.context(state), rect);
        }
        self.show_map(ui, rect, state, shared);
        self.legend.show(ui, &shared.context(state), rect);
        notes::show(ui, &shared.context(state), rect);
    }

    fn show_map(&mut self, ui: &mut Ui, rect: Rect, state: &mut State, shared: &Shared) {
        let response = named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Map");
        if state.part().is_none() {
            ui.painter().rect_filled(rect, 0.0, color(theme::canvas(ui.visuals())));
            self.drawn = None;
            self.placed = None;
            return;
        }
        let window = ui.ctx().content_rect();
        if let Some((earlier_window, earlier)) = &self.outside_play
            && *earlier_window == window
        {
            aim::hold_steady(state, earlier, rect);
        }
        let before = aim::place(state, rect, ui.pixels_per_point());
        self.navigation.steer(&response, state, &before, self.mode.takes_drags());
        let placed = aim::place(state, rect, ui.pixels_per_point());
        self.placed = Some(placed);
        if state.play.current().is_none() {
            self.outside_play = Some((window, placed));
        }

        let app = shared.context(state);
        self.draw(ui, &response, &placed, &app);
        response.context_menu(|ui| {
            setup::treat_as(ui, &app);
            ui.separator();
            for &command in MENU {
                command_item(ui, &app, command);
            }
        });
    }

    fn draw(&mut self, ui: &Ui, response: &Response, placed: &Placed, app: &AppContext) {
        let state = app.state;
        let (Some(staging), Some(part)) = (Staging::of(state), state.part()) else { return };
        let play = state.play.current().filter(|play| Arc::ptr_eq(&play.run.level, &part.level));
        let playing = play.map(|play| play.moment());
        let time_ms = play.map_or(state.view.time_ms as u64, |play| play.time_ms());
        let backdrop = theme::canvas(ui.visuals());
        let look = Look {
            background: part.level.map.background.map_or(backdrop, |own| own.over(backdrop)).premultiplied(),
            line_scale: aim::density(placed.pixels_per_point),
            moment: playing.map(|playing| (playing.now.tick, playing.blend, playing.player_position())),
        };
        let mut scene = staging.scene(time_ms);
        scene.background = look.background;
        scene.line_scale = look.line_scale;
        scene.eye = Some(aim::eye(state, part));
        scene.stages[0].playing = playing;

        let painter = ui.painter_at(response.rect);
        let is_kept = |(drawn, drawn_look): &(Staging, Look)| drawn.looks_like(&staging) && *drawn_look == look;
        self.surface.show(&painter, placed, &scene, self.drawn.as_ref().is_some_and(is_kept));
        if !state.view.frozen
            && play.is_none()
            && let Some(due_at_ms) = self.surface.picture.due_at_ms(&scene)
        {
            repaint_in(ui.ctx(), Duration::from_millis(due_at_ms.saturating_sub(time_ms)));
        }
        for label in &labels(&scene, &placed.view) {
            lettering::paint(&painter, placed, label);
        }
        let map = DrawnMap { ui, response, painter: &painter, placed, scene: &scene };
        let points_at_old_version = self.comparing.show(&map, app);
        for paint in MARKS {
            paint(&map, app);
        }
        if !points_at_old_version || self.tool != Tool::Select {
            self.mode.show(&map, app);
        }
        self.off_screen.show(&map, app);
        drop(scene);
        self.drawn = Some((staging, look));
    }
}
