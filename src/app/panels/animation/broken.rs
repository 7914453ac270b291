//! An `animation` property that does not parse, with the character at fault marked.

use eframe::egui::text::{CCursor, LayoutJob};
use eframe::egui::{Align, Label, RichText, ScrollArea, TextFormat, TextStyle, Ui};
use lucide_icons::Icon;

use super::reel::BrokenJson;
use crate::app::widgets::{prose, with_icon};

/// How many bytes are shown on each side of the fault.
const CONTEXT: usize = 600;

pub fn show(ui: &mut Ui, broken: &BrokenJson) {
    let BrokenJson { text, at, cause } = broken;
    let (before, rest) = text.split_at(*at);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|character| *character != '\n').count() + 1;
    let heading = format!("The animation property cannot be read at line {line}, column {column}: {}", prose(cause));
    ui.add(Label::new(RichText::new(with_icon(Icon::CircleAlert, heading)).color(ui.visuals().error_fg_color)).wrap());

    let (culprit, after) = rest.split_at(rest.chars().next().filter(|first| *first != '\n').map_or(0, char::len_utf8));
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color());
    let marked =
        TextFormat { background: ui.visuals().error_fg_color, color: ui.visuals().extreme_bg_color, ..plain.clone() };
    let mut job = LayoutJob::default();
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
    job.append(before, 0.0, plain.clone());
    job.append(if culprit.is_empty() { " " } else { culprit }, 0.0, marked);
    job.append(&after[..after.floor_char_boundary(CONTEXT)], 0.0, plain);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let fault = galley.pos_from_cursor(CCursor::new(before.chars().count()));

    let seen_id = ui.scope_id().with("fault seen");
    let is_new = ui.data(|data| data.get_temp(seen_id)) != Some(*at);
    ui.data_mut(|data| data.insert_temp(seen_id, *at));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let corner = ui.label(galley).rect.min;
        if is_new {
            ui.scroll_to_rect(fault.translate(corner.to_vec2()), Some(Align::Center));
        }
    });
}
