//! The buttons that say what the next click on the map is.

use eframe::egui::accesskit::Role;
use eframe::egui::{Align2, FontId, Label, Popup, Response, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::look::KINDS;
use super::menu::kind_item;
use super::{KindLook, Purpose, SetupAction};
use crate::app::context::AppContext;
use crate::app::widgets::with_icon;
use crate::rules::Kind;
use crate::setup::{Census, Field};

const FROM_THE_SIDE: [Kind; 7] =
    [Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Hazard, Kind::Spawn, Kind::Exit, Kind::Nothing];
const FROM_ABOVE: [Kind; 7] =
    [Kind::Solid, Kind::Hazard, Kind::Item, Kind::Enemy, Kind::Spawn, Kind::Exit, Kind::Nothing];
const IN_A_ROW: usize = 4;
const GAP: f32 = 4.0;
const HEIGHT: f32 = 44.0;

pub fn show(ui: &mut Ui, app: &AppContext, top_down: bool, census: &Census) {
    let kinds = if top_down { FROM_ABOVE } else { FROM_THE_SIDE };
    let held = match app.state.setup_purpose() {
        Some(Purpose::Treat(kind)) => Some(kind),
        _ => None,
    };
    let width = ((ui.available_width() + GAP) / IN_A_ROW as f32 - GAP).floor();
    for row in kinds.chunks(IN_A_ROW) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for &kind in row {
                let is_held = held == Some(kind);
                let button = brush(ui, width, Some(kind), is_held, census.total(kind));
                if button.on_hover_text(format!("Then click {}", KindLook::of(kind).wanted)).clicked() {
                    app.send(if is_held { SetupAction::PutDown } else { SetupAction::TakeUp(Purpose::Treat(kind)) });
                }
            }
            if row.len() < IN_A_ROW {
                let other = held.filter(|kind| !kinds.contains(kind));
                let button = brush(ui, width, other, other.is_some(), other.map_or(0, |kind| census.total(kind)));
                Popup::menu(&button.accessible_name("More")).show(|ui| others(ui, app, &kinds));
            }
        });
    }
    prompt(ui, app);
}

fn others(ui: &mut Ui, app: &AppContext, on_show: &[Kind]) {
    for kind in KINDS.concat().into_iter().filter(|kind| !on_show.contains(kind)) {
        if kind_item(ui, kind).clicked() {
            app.send(SetupAction::TakeUp(Purpose::Treat(kind)));
        }
    }
}

/// With no kind it stands for all the others. `count` is how many things have the meaning.
fn brush(ui: &mut Ui, width: f32, kind: Option<Kind>, is_held: bool, count: usize) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    let visuals = ui.visuals();
    let (name, icon, color) = match kind.map(KindLook::of) {
        Some(look) => (look.name, look.icon, look.on_panel(visuals)),
        None => ("More", Icon::Ellipsis, visuals.text_color()),
    };
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, name));

    let painter = ui.painter_at(rect);
    let fill = ui.style().interact(&response).weak_bg_fill;
    if is_held {
        painter.rect(rect, 5.0, fill.lerp_to_gamma(color, 0.2), Stroke::new(1.5, color), StrokeKind::Inside);
    } else {
        painter.rect_filled(rect, 5.0, fill);
    }
    let top = rect.center_top();
    painter.text(top + vec2(0.0, 14.0), Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(17.0), color);
    painter.text(top + vec2(0.0, 34.0), Align2::CENTER_CENTER, name, FontId::proportional(12.0), visuals.text_color());
    if count > 0 {
        let corner = rect.right_top() + vec2(-4.0, 3.0);
        painter.text(corner, Align2::RIGHT_TOP, abridged(count), FontId::proportional(10.0), visuals.weak_text_color());
    }
    response
}

fn abridged(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        1000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

fn prompt(ui: &mut Ui, app: &AppContext) {
    let wanted = match app.state.setup_purpose() {
        Some(Purpose::Treat(kind)) => KindLook::of(kind).wanted,
        Some(Purpose::Answer(Field::Path)) => "the line or point that it follows",
        Some(Purpose::Answer(_)) => "where the player arrives",
        None => {
            ui.add(Label::new(RichText::new("Pick one, then click the map.").weak()).truncate());
            return;
        }
    };
    let words = with_icon(Icon::MousePointerClick, format_args!("Click {wanted}"));
    ui.add(Label::new(RichText::new(words).color(ui.visuals().hyperlink_color)).truncate());
}
