//! Where the panels go. A narrow window has one dock in place of three, so that the map keeps the room.

use eframe::egui::{Align, Button, CentralPanel, Frame, Layout, Margin, Panel, Ui};
use lucide_icons::Icon;

use super::panels::{dialogs, status, toolbar};
use super::widgets::{icon_button, with_icon};
use super::{App, State, Tab};

const NARROW: f32 = 900.0;
/// With less room a panel is cut off rather than squeezed, so none has to reckon with a size of nothing.
const SMALLEST_PANEL: eframe::egui::Vec2 = eframe::egui::vec2(150.0, 60.0);

impl Tab {
    /// Its name, icon and tooltip.
    fn about(self) -> (&'static str, Icon, &'static str) {
        match self {
            Self::Layers => ("Layers", Icon::Layers, "Hide or solo layers"),
            Self::Objects => ("Objects", Icon::Shapes, "Every object of the map"),
            Self::Maps => ("Maps", Icon::Map, "The other maps of this folder, project or world"),
            Self::Search => ("Search", Icon::Search, "Find things, or colour the map by a property"),
            Self::Inspector => ("Inspector", Icon::Info, "The facts about what is selected"),
            Self::Legend => ("Legend", Icon::List, "What each overlay means"),
            Self::Tuning => ("Tuning", Icon::SlidersHorizontal, "Try other physics numbers"),
            Self::Animation => ("Animation", Icon::Clapperboard, "Step through the selection's clips"),
            Self::Tilesets => ("Tilesets", Icon::LayoutGrid, "Every tile, with its collision"),
            Self::Problems => {
                ("Problems", Icon::TriangleAlert, "What is broken, and whether the level can be finished")
            }
            Self::Timeline => ("Timeline", Icon::History, "Rewind the run"),
        }
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let (size, fill) = (ui.available_size(), ui.visuals().panel_fill);
    // The window is cleared to the panels' colour, and on software GL every filled pixel costs.
    let frame = |x: i8, y: i8| Frame::new().inner_margin(Margin::symmetric(x, y));
    let (is_narrow, hidden) = (size.x < NARROW, app.state.settings.panels_hidden);
    Panel::top("toolbar")
        .frame(frame(6, 4).fill(fill))
        .show(ui, |ui| toolbar::show(ui, &app.shared.context(&app.state), size.x));
    Panel::bottom("status").frame(frame(8, 2)).show(ui, |ui| status::show(ui, &app.shared.context(&app.state)));
    if !hidden {
        let all: Vec<_> = Tab::DOCKS.concat();
        let (name, tabs, open) = if is_narrow {
            ("dock", &all[..], app.state.settings.narrow_tab)
        } else {
            ("bottom", Tab::DOCKS[2], app.state.settings.tabs[2])
        };
        if app.state.settings.bottom_open {
            let panel = Panel::bottom(name).frame(frame(8, 4)).resizable(true).default_size(if is_narrow {
                250.0
            } else {
                196.0
            });
            panel
                .size_range(110.0..=(size.y - 240.0).max(110.0))
                .show(ui, |ui| dock(app, ui, tabs, open, is_narrow, true));
        } else {
            Panel::bottom("closed dock")
                .frame(frame(8, 4))
                .show(ui, |ui| tab_bar(ui, &mut app.state, tabs, None, is_narrow, true));
        }
    }
    if !hidden && !is_narrow {
        let [left, right, _] = app.state.settings.tabs;
        let side =
            |panel: Panel, width: f32| panel.frame(frame(8, 4)).default_size(width).size_range(170.0..=size.x * 0.35);
        side(Panel::left("left"), 200.0).show(ui, |ui| dock(app, ui, Tab::DOCKS[0], left, true, false));
        side(Panel::right("right"), 284.0)
            .show(ui, |ui| dock(app, ui, Tab::DOCKS[1], right, ui.available_width() < 262.0, false));
    }
    CentralPanel::no_frame().show(ui, |ui| app.canvas.show(ui, &mut app.state, &app.shared));
    dialogs::show(ui.ctx(), &app.shared.context(&app.state), &mut app.dialogs);
}

fn dock(app: &mut App, ui: &mut Ui, tabs: &[Tab], open: Tab, terse: bool, closable: bool) {
    tab_bar(ui, &mut app.state, tabs, Some(open), terse, closable);
    // A child that is not measured, so that no content can push the dock wider or taller.
    let room = ui.available_rect_before_wrap();
    let laid_out = eframe::egui::Rect::from_min_size(room.min, room.size().max(SMALLEST_PANEL));
    let mut body = ui.new_child(eframe::egui::UiBuilder::new().max_rect(laid_out).id_salt(open.about().0));
    body.shrink_clip_rect(room.expand(3.0));
    app.panels.show(&mut body, &app.shared.context(&app.state), open);
    ui.advance_cursor_after_rect(room);
}

/// A `terse` bar names only its open tab.
fn tab_bar(ui: &mut Ui, state: &mut State, tabs: &[Tab], open: Option<Tab>, terse: bool, closable: bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &tab in tabs {
            let (name, icon, tooltip) = tab.about();
            let problems = Some(state.analysis.problems.len())
                .filter(|count| tab == Tab::Problems && *count > 0)
                .map(|count| format!(" ({count})"))
                .unwrap_or_default();
            let text = if terse && open != Some(tab) {
                format!("{}{problems}", icon.unicode())
            } else {
                with_icon(icon, format_args!("{name}{problems}"))
            };
            let button = ui.add(Button::selectable(open == Some(tab), text)).accessible_name(format!("{name} tab"));
            if button.on_hover_text(format!("{name}: {}", tooltip.to_lowercase())).clicked() {
                state.settings.show(tab);
                state.settings.bottom_open |= closable;
                state.services.waker.wake();
            }
        }
        if closable {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (icon, name) = if open.is_some() {
                    (Icon::ChevronDown, "Close this dock")
                } else {
                    (Icon::ChevronUp, "Open this dock")
                };
                state.settings.bottom_open ^= icon_button(ui, icon, name, false).clicked();
            });
        }
    });
}
