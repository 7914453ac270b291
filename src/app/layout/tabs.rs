//! A dock's tabs. Each has its name, and its size and place never depend on which is open.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::accesskit::Role;
use eframe::egui::epaint::TextShape;
use eframe::egui::{Align, Button, Color32, Layout, Response, Sense, Stroke, TextStyle, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::app::Tab;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::docks::{Dock, Group};
use crate::app::widgets::icon_button;

const THICKNESS: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Shut,
    Open,
    /// Shut, and written downwards.
    Turned,
}

pub fn bar(ui: &mut Ui, app: &AppContext, dock: Dock) {
    let open = app.state.tab_on_show(dock);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x =
            if dock == Dock::Narrow && ui.available_width() > 540.0 { 9.0 } else { 5.0 };
        if dock == Dock::Narrow {
            group_tabs(ui, app, open);
        } else {
            for tab in dock.tabs() {
                panel_tab(ui, app, tab, if open == Some(tab) { Look::Open } else { Look::Shut });
            }
        }
        let Some(open) = open else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            shut_button(ui, app, dock);
            if dock == Dock::Narrow {
                group_pages(ui, app, open);
            }
        });
    });
    if open.is_some() {
        let line = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().hline(ui.max_rect().x_range(), row.response.rect.bottom() + 0.5, line);
        ui.add_space(2.0);
    }
}

/// The tabs of a side dock that is shut.
pub fn rail(ui: &mut Ui, app: &AppContext, dock: Dock) {
    for tab in dock.tabs() {
        panel_tab(ui, app, tab, Look::Turned);
    }
}

fn panel_tab(ui: &mut Ui, app: &AppContext, tab: Tab, look: Look) {
    let about = tab.about();
    if tab_button(ui, about.name, look).on_hover_text(about.tooltip).clicked() {
        app.send(Action::ShowPanel(tab));
    }
}

fn group_tabs(ui: &mut Ui, app: &AppContext, open: Option<Tab>) {
    for group in Group::iter() {
        let is_open = open.is_some_and(|tab| tab.about().group == group);
        let holds: Vec<_> = group.tabs().map(|tab| tab.about().name).collect();
        let button = tab_button(ui, group.into(), if is_open { Look::Open } else { Look::Shut });
        if button.on_hover_text(holds.join(", ")).clicked()
            && !is_open
            && let Some(tab) = app.state.arrangement.tab_of(group)
        {
            app.send(Action::ShowPanel(tab));
        }
    }
}

/// The panels of the open group, as a switch. They are laid out from the right.
fn group_pages(ui: &mut Ui, app: &AppContext, open: Tab) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding = vec2(5.0, 2.0);
    let pages: Vec<_> = open.about().group.tabs().collect();
    for tab in pages.into_iter().rev() {
        let about = tab.about();
        let button = ui.add(Button::new(about.name).selected(tab == open));
        if button.accessible_name(format!("{} tab", about.name)).on_hover_text(about.tooltip).clicked() {
            app.send(Action::ShowPanel(tab));
        }
    }
}

fn shut_button(ui: &mut Ui, app: &AppContext, dock: Dock) {
    let (icon, name) = match dock {
        Dock::Left => (Icon::ChevronLeft, "Close the left dock"),
        Dock::Right => (Icon::ChevronRight, "Close the right dock"),
        Dock::Bottom | Dock::Narrow => (Icon::ChevronDown, "Close the bottom dock"),
    };
    if icon_button(ui, icon, name, false).clicked() {
        app.send(Action::ShutDock(dock));
    }
}

fn tab_button(ui: &mut Ui, name: &str, look: Look) -> Response {
    let text =
        ui.painter().layout_no_wrap(name.to_owned(), TextStyle::Button.resolve(ui.style()), Color32::PLACEHOLDER);
    let along = vec2(text.size().x + 2.0 * ui.spacing().button_padding.x, THICKNESS);
    let (rect, response) =
        ui.allocate_exact_size(if look == Look::Turned { along.yx() } else { along }, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, look == Look::Open, format!("{name} tab")));

    let visuals = ui.visuals();
    let is_aimed_at = response.hovered() || response.has_focus();
    if is_aimed_at {
        ui.painter().rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
    }
    let color = if look == Look::Open || is_aimed_at { visuals.strong_text_color() } else { visuals.weak_text_color() };
    let half = text.size() / 2.0;
    if look == Look::Turned {
        let corner = (rect.center() + vec2(half.y, -half.x)).round();
        ui.painter().add(TextShape::new(corner, text, color).with_angle(FRAC_PI_2));
    } else {
        ui.painter().galley(rect.center() - half, text, color);
    }
    if look == Look::Open {
        ui.painter().hline(rect.x_range().shrink(3.0), rect.bottom() - 1.0, Stroke::new(2.0, visuals.hyperlink_color));
    }
    response
}
