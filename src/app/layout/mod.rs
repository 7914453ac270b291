//! Where everything goes. A narrow window has one dock in place of three, so that the map keeps the room.

mod menus;
mod status;
mod tabs;
mod toolbar;
mod welcome;

use eframe::egui::{CentralPanel, FocusDirection, Frame, Margin, Panel, Rect, Ui, UiBuilder, Vec2, vec2};

use super::docks::Dock;
use super::setup::offer;
use super::{App, Tab};

const NARROW: f32 = 900.0;
/// With less room a panel is cut off rather than squeezed, so none has to reckon with a size of nothing.
const SMALLEST_PANEL: Vec2 = vec2(150.0, 60.0);
const LEAST_DOCK: Vec2 = vec2(190.0, 110.0);
const RAIL_WIDTH: f32 = 28.0;

/// It has no fill: the window is cleared to the panels' colour, and on software GL every filled pixel costs.
fn margins(x: i8, y: i8) -> Frame {
    Frame::new().inner_margin(Margin::symmetric(x, y))
}

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let window = ui.available_size();
        self.state.arrangement.is_narrow = window.x < NARROW;
        self.state.arrange(|tab, state| self.panels.get(tab).has_something_to_say(state));
        let enters_menus = std::mem::take(&mut self.state.arrangement.entering_menus);

        let app = self.shared.context(&self.state);
        Panel::top("toolbar").frame(margins(6, 4)).show(ui, |ui| toolbar::show(ui, &app, enters_menus));
        Panel::bottom("status").frame(margins(4, 2)).show(ui, |ui| status::show(ui, &app));
        if welcome::is_due(app.state) {
            let frame = margins(10, 5).fill(ui.visuals().widgets.inactive.weak_bg_fill);
            Panel::top("welcome").frame(frame).show(ui, |ui| welcome::show(ui, &app));
        }
        if offer::is_due(app.state) {
            let frame = margins(8, 4).fill(ui.visuals().widgets.inactive.weak_bg_fill);
            Panel::top("offer").frame(frame).show(ui, |ui| offer::show(ui, &app));
        }
        for &dock in self.docks() {
            self.dock(ui, dock, window);
        }
        if ui.ctx().cumulative_pass_nr() == 0 {
            // Otherwise the map would be drawn twice, and jump.
            ui.ctx().request_discard("the bars have only now been measured");
            return;
        }
        CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, &mut self.state, &self.shared));
        self.dialogs.show(ui.ctx(), &self.shared.context(&self.state));
    }

    /// Outermost first. The side docks have the window's whole height, which lists and facts need.
    fn docks(&self) -> &'static [Dock] {
        if self.state.settings.docks.panels_hidden {
            &[]
        } else if self.state.arrangement.is_narrow {
            &[Dock::Narrow]
        } else {
            &[Dock::Left, Dock::Right, Dock::Bottom]
        }
    }

    fn dock(&mut self, ui: &mut Ui, dock: Dock, window: Vec2) {
        let Some(tab) = self.state.tab_on_show(dock) else { return self.shut_dock(ui, dock) };
        let name: &str = dock.into();
        let widths = LEAST_DOCK.x..=(window.x * 0.35).max(LEAST_DOCK.x);
        let heights = LEAST_DOCK.y..=(window.y - 240.0).max(LEAST_DOCK.y);
        let panel = match dock {
            Dock::Left => Panel::left(name).default_size(212.0).size_range(widths),
            Dock::Right => Panel::right(name).default_size(284.0).size_range(widths),
            Dock::Bottom => Panel::bottom(name).default_size(220.0).size_range(heights),
            Dock::Narrow => Panel::bottom(name).default_size(310.0).size_range(heights),
        };
        panel.frame(margins(8, 2)).resizable(true).show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            // A child that is not measured, so that no content can push the dock wider or taller.
            let mut inside = ui.new_child(UiBuilder::new().max_rect(room));
            inside.shrink_clip_rect(room.expand(3.0));
            tabs::bar(&mut inside, &self.shared.context(&self.state), dock);
            self.panel(&mut inside, tab);
            ui.advance_cursor_after_rect(room);
        });
    }

    /// Only the names of its panels show.
    fn shut_dock(&self, ui: &mut Ui, dock: Dock) {
        let app = self.shared.context(&self.state);
        let rail = |panel: Panel| panel.frame(margins(2, 4)).resizable(false).exact_size(RAIL_WIDTH);
        match dock {
            Dock::Left => rail(Panel::left("left rail")).show(ui, |ui| tabs::rail(ui, &app, dock)),
            Dock::Right => rail(Panel::right("right rail")).show(ui, |ui| tabs::rail(ui, &app, dock)),
            Dock::Bottom | Dock::Narrow => {
                Panel::bottom("bottom bar").frame(margins(8, 2)).show(ui, |ui| tabs::bar(ui, &app, dock))
            }
        };
    }

    fn panel(&mut self, ui: &mut Ui, tab: Tab) {
        let room = ui.available_rect_before_wrap();
        let laid_out = Rect::from_min_size(room.min, room.size().max(SMALLEST_PANEL));
        let mut body = ui.new_child(UiBuilder::new().max_rect(laid_out).id_salt(tab.about().name));
        if self.state.arrangement.entering == Some(tab) && focus_next_control(ui) {
            self.state.arrangement.entering = None;
        }
        self.scroll_to_focus(&body);
        self.panels.get(tab).show(&mut body, &self.shared.context(&self.state));
    }

    /// Has a panel scroll to the control that the keyboard has just gone to, which egui leaves out of sight.
    fn scroll_to_focus(&mut self, panel: &Ui) {
        let focused = panel.memory(|memory| memory.focused());
        if focused == self.scrolled_to {
            return;
        }
        let Some(control) = focused.and_then(|id| panel.ctx().read_response(id)) else { return };
        let is_here = control.layer_id == panel.layer_id() && panel.max_rect().x_range().contains(control.rect.left());
        let is_cut_off = control.interact_rect.height() < control.rect.height() - 1.0;
        if !is_here {
            return;
        }
        self.scrolled_to = focused;
        if is_cut_off && control.rect.height() < panel.max_rect().height() {
            panel.scroll_with_delta(vec2(0.0, panel.max_rect().center().y - control.rect.center().y));
            panel.request_repaint();
        }
    }
}

/// Gives the keyboard to the next control that is drawn, and tells whether it could.
fn focus_next_control(ui: &Ui) -> bool {
    ui.request_repaint();
    ui.memory_mut(|memory| {
        // A dialog keeps the keyboard for a frame after it closes.
        if memory.top_modal_layer().is_some() {
            return false;
        }
        if let Some(focused) = memory.focused() {
            memory.surrender_focus(focused);
        }
        memory.move_focus(FocusDirection::Next);
        true
    })
}
