//! The whole game in place of the map.

use std::sync::Arc;

use eframe::egui::{Align2, Color32, CursorIcon, Frame, Label, Margin, Panel, Response, RichText, Sense, Ui};

use super::aim::density;
use super::changed_maps;
use super::marks::caption;
use super::navigation::Navigation;
use crate::app::camera::Camera;
use crate::app::command::map_has_the_keys;
use crate::app::context::{AppContext, Shared};
use crate::app::game::{GameAction, MapFilter};
use crate::app::selection::Selection;
use crate::app::surface::{Placed, Surface, color};
use crate::app::widgets::{named, one_line, prose};
use crate::app::{State, Subject, lettering, theme};
use crate::draw::{Overview, OverviewColors, View};
use crate::game::{DoorEnd, MapId};
use crate::problem::{count, file_name};
use crate::watch::Survey;

/// Zooming in until a map takes this share of the canvas goes into it.
const ENTERING_SHARE: f64 = 0.9;
const PROBLEMS_TOLD: usize = 3;

#[derive(Default)]
pub struct OverviewCanvas {
    /// Where the game lay in the last frame.
    pub placed: Option<Placed>,
    navigation: Navigation,
    surface: Surface,
    drawn: Option<(Arc<Survey>, Look)>,
}

/// What decides the picture beside the survey.
#[derive(PartialEq)]
struct Look {
    view: View,
    filter: MapFilter,
    pointed: Option<MapId>,
    current: Option<MapId>,
    is_dark: bool,
}

impl OverviewCanvas {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut State, shared: &Shared) {
        let frame = Frame::new().inner_margin(Margin::symmetric(8, 4));
        Panel::top("overview").frame(frame).show(ui, |ui| bar(ui, &shared.context(state)));
        let rect = ui.available_rect_before_wrap();
        let response = named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Overview");
        let Some(survey) = state.game.survey.clone() else {
            ui.painter().rect_filled(rect, 0.0, color(theme::canvas(ui.visuals())));
            let words = "Reading the maps…".to_owned();
            caption(&ui.painter_at(rect), rect.center(), Align2::CENTER_CENTER, words, Color32::WHITE);
            return;
        };
        let has_the_keys = map_has_the_keys(ui.ctx(), state);
        let camera = &mut state.game.camera;
        let before = place(camera, &survey, &response);
        let unzoomed = *camera;
        self.navigation.steer_camera(&response, camera, &before, has_the_keys);
        let placed = place(camera, &survey, &response);
        self.placed = Some(placed);

        let under_pointer = response.hover_pos().and_then(|point| survey.layout.map_at(placed.screen_at(point)));
        let pointed = if response.dragged() { None } else { under_pointer };
        let is_zoomed_into = |id: MapId| placed.view.zoom > before.view.zoom && fills(&survey, id, &placed.view);
        let entered = pointed.filter(|id| response.clicked() || is_zoomed_into(*id));
        if entered.is_some() {
            // Coming back shows what was left.
            *camera = unzoomed;
        }
        let app = shared.context(state);
        self.draw(ui, &app, &survey, &placed, pointed);
        if let Some(id) = entered {
            enter(&app, &survey, id);
        } else if let Some(id) = pointed {
            // At the pointer it would cover the very doors that it is about.
            let is_low = response.hover_pos().is_some_and(|point| point.y > rect.center().y);
            let corner = if is_low { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            super::notes::card(ui, "pointed map", rect, corner, ui.visuals().window_stroke.color, |ui| {
                describe(ui, &survey, id);
                changed_maps::describe(ui, app.state, &survey, id);
            });
        }
    }

    fn draw(&mut self, ui: &Ui, app: &AppContext, survey: &Arc<Survey>, placed: &Placed, pointed: Option<MapId>) {
        let look = Look {
            view: placed.view,
            filter: app.state.game.filter.clone(),
            pointed,
            current: if app.state.document.single().is_some() { app.state.current_map() } else { None },
            is_dark: ui.visuals().dark_mode,
        };
        let matches = look.filter.matches(survey);
        let overview = Overview {
            game: &survey.game,
            layout: &survey.layout,
            cards: &survey.cards,
            matches: matches.as_deref(),
            pointed,
            current: look.current,
            colors: if look.is_dark { &OverviewColors::DARK } else { &OverviewColors::LIGHT },
            line_scale: density(placed.pixels_per_point),
        };
        let is_kept = self.drawn.as_ref().is_some_and(|(drawn, kept)| Arc::ptr_eq(drawn, survey) && *kept == look);
        if !is_kept {
            let pixels = &mut self.surface.picture.pixels;
            pixels.resize(placed.view.area().area() as usize, 0);
            overview.draw(&placed.view, placed.view.area(), pixels);
        }
        let painter = ui.painter_at(placed.rect);
        self.surface.present(&painter, placed, !is_kept);
        for label in &overview.captions(&placed.view) {
            lettering::paint(&painter, placed, label);
        }
        changed_maps::mark(&painter, placed, app.state, survey);
        self.drawn = Some((survey.clone(), look));
    }
}

fn place(camera: &mut Camera, survey: &Survey, canvas: &Response) -> Placed {
    let pixels_per_point = canvas.ctx.pixels_per_point();
    let density = density(pixels_per_point);
    Placed::new(canvas.rect, pixels_per_point, |size| {
        if camera.fitted {
            camera.fit(survey.layout.bounds(), size, density);
        }
        camera.view(size, density)
    })
}

fn fills(survey: &Survey, id: MapId, view: &View) -> bool {
    let share = |room: crate::map::Rect| (room.size() * view.zoom / view.size.as_dvec2()).max_element();
    survey.layout.room_of(id).is_some_and(|room| share(room) >= ENTERING_SHARE)
}

fn enter(app: &AppContext, survey: &Survey, id: MapId) {
    app.send(GameAction::Visit(Selection { map: survey.game[id].path.clone(), subject: Subject::Map }));
}

fn bar(ui: &mut Ui, app: &AppContext) {
    ui.horizontal(|ui| {
        let filter = &app.state.game.filter;
        let is_entered = filter.edit(ui, app, "Filter the overview", 140.0);
        let Some(survey) = &app.state.game.survey else { return };
        let game = &survey.game;
        let shown = || game.ids().filter(|id| survey.layout.room_of(*id).is_some());
        let matches = filter.matches(survey);
        let mut matching = shown().filter(|id| matches.as_ref().is_none_or(|matches| matches[id.0])).peekable();
        if is_entered && let Some(first) = matching.peek() {
            enter(app, survey, *first);
        }
        let of = if matches.is_some() { format!("{} of ", matching.count()) } else { String::new() };
        let doors = || shown().flat_map(|id| game.doors_of(id)).filter(|door| door.end != DoorEnd::Win);
        ui.weak(format!("{of}{} · {}", count(shown().count(), "map"), count(doors().count(), "door")));
        let broken = doors().filter(|door| door.is_broken()).count();
        if broken > 0 {
            ui.label(RichText::new(count(broken, "broken door")).color(ui.visuals().error_fg_color));
        }
        changed_maps::count(ui, app.state);
        ui.add(Label::new(RichText::new("· Click a map to open it; O comes back").weak()).truncate());
    });
}

fn describe(ui: &mut Ui, survey: &Survey, id: MapId) {
    let (game, card) = (&survey.game, &survey.cards[id.0]);
    ui.strong(one_line(&file_name(&game[id].path)));
    let ways_out = game.doors_of(id).iter().filter(|door| door.end != DoorEnd::Win).count();
    let ways_in = game.doors.iter().filter(|door| door.target() == Some(id) && door.from != id).count();
    let verdict = card.verdict.map_or_default(|verdict| format!(" · {}", verdict.words()));
    ui.weak(format!("{} out, {ways_in} in{verdict}", count(ways_out, "door")));
    let path = &game[id].path;
    let own = survey.problems.iter().filter(|problem| problem.file == *path || problem.map.as_ref() == Some(path));
    for problem in own.take(PROBLEMS_TOLD) {
        let color = if problem.is_error() { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color };
        ui.label(RichText::new(prose(&problem.message)).color(color));
    }
}
