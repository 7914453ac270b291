//! The set-up's three steps on one page: a column in a side dock, and two in a bottom one.

use eframe::egui::{self, Align, Align2, FontId, Frame, Layout, Margin, ScrollArea, Sense, Ui, Vec2};

use super::rule_list::RuleList;
use super::saving::Saving;
use super::{SetupAction, brushes, movement};
use crate::app::context::AppContext;
use crate::app::panels::{Panel, map_or_hint};
use crate::app::widgets::hint;
use crate::app::{State, Tab};
use crate::level::Level;

const TWO_COLUMNS: f32 = 520.0;

#[derive(Default)]
pub struct SetupPanel {
    list: RuleList,
    /// The revision and the map that the list is about.
    listed: Option<(u64, usize)>,
    saving: Saving,
}

impl Panel for SetupPanel {
    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let level = &part.level;
        if level.map.shows_tileset {
            return hint(ui, "The set-up needs a map; this is a tileset.");
        }
        let version = Some((app.state.document.revision, app.state.focus()));
        if self.listed != version {
            self.listed = version;
            self.list = RuleList::of(level);
        }
        let foot = Frame::new().inner_margin(Margin { top: 6, bottom: 3, ..Margin::ZERO });
        egui::Panel::bottom("set-up foot").frame(foot).show(ui, |ui| self.saving.show(ui, app, part));
        let height = ui.available_height();
        if ui.available_width() < TWO_COLUMNS {
            return column(ui, "steps", height, |ui| {
                self.first_steps(ui, app, level);
                self.list.show_unsaved(ui, app, level);
                last_step(ui, app, level);
                self.list.show_the_rest(ui, level);
            });
        }
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.columns_const(|[left, right]| {
            column(left, "steps", height, |ui| {
                self.first_steps(ui, app, level);
                last_step(ui, app, level);
            });
            column(right, "rules", height, |ui| {
                self.list.show_unsaved(ui, app, level);
                self.list.show_the_rest(ui, level);
            });
        });
    }

    /// A game that has its rules opens on the map alone.
    fn has_something_to_say(&self, state: &State) -> bool {
        state.has_unsaved_rules()
    }

    fn begin_frame(&mut self, app: &AppContext) {
        if app.state.setup_purpose().is_some() && !app.state.is_on_show(Tab::Setup) {
            app.send(SetupAction::PutDown);
        }
    }
}

impl SetupPanel {
    fn first_steps(&self, ui: &mut Ui, app: &AppContext, level: &Level) {
        step(ui, 1, "View", |ui| {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| movement::view(ui, app, level));
        });
        step(ui, 2, "What is what", |_| {});
        brushes::show(ui, app, level.rules.top_down, &self.list.census);
    }
}

fn last_step(ui: &mut Ui, app: &AppContext, level: &Level) {
    step(ui, 3, "Movement", |ui| movement::try_it(ui, app));
    movement::numbers(ui, app, level);
}

fn column(ui: &mut Ui, name: &str, height: f32, add: impl FnOnce(&mut Ui)) {
    // The bar would lie over the counts.
    ui.spacing_mut().scroll.floating_allocated_width = 7.0;
    ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(0.0).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.with_layout(Layout::top_down(Align::Min), add);
        },
    );
}

/// A numbered heading, with controls at its right.
fn step(ui: &mut Ui, number: u8, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::new(18.0, 22.0), Sense::hover());
        let selection = ui.visuals().selection;
        ui.painter().circle_filled(rect.center(), 9.0, selection.bg_fill);
        let font = FontId::proportional(11.0);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, number, font, selection.stroke.color);
        ui.strong(title);
        ui.add_space(4.0);
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}
