//! All the frames of a reel in a row, and the image that they are cut from.

use eframe::egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::preview::{AFTER, BEFORE};
use super::reel::{Reel, Still};
use crate::app::surface::Textures;
use crate::app::widgets::{checkerboard, named, sized, sprite_in};
use crate::map::Sprite;

const GAP: f32 = 3.0;
const HEADER: f32 = 15.0;
const FOOTER: f32 = 15.0;

#[derive(Default)]
pub struct Filmstrip {
    /// The frame that was last brought into view.
    scrolled_to: usize,
}

pub struct Marked {
    pub frame: usize,
    pub is_held: bool,
    pub has_onion_skin: bool,
}

impl Filmstrip {
    /// Returns the frame that was clicked or dragged to.
    pub fn show(&mut self, ui: &mut Ui, textures: &Textures, reel: &Reel, marked: &Marked) -> Option<usize> {
        let room = ui.available_size();
        let fitting = room.x / reel.frames.len() as f32 - GAP;
        let side = fitting.min(room.y - HEADER - FOOTER).clamp(40.0, 72.0).floor();
        let card_size = vec2(side, HEADER + side + FOOTER);
        let mut chosen = None;
        ScrollArea::horizontal().id_salt("film").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (index, still) in reel.frames.iter().enumerate() {
                    let (card, response) = ui.allocate_exact_size(card_size, Sense::click_and_drag());
                    if ui.is_rect_visible(card) {
                        paint_card(ui, textures, card, reel, index, marked);
                    }
                    if index == marked.frame && marked.is_held && self.scrolled_to != index {
                        self.scrolled_to = index;
                        ui.scroll_to_rect(card, None);
                    }
                    if let Some(pointer) = response.interact_pointer_pos()
                        && response.dragged()
                    {
                        let steps = ((pointer.x - card.left()) / (side + GAP)).floor() as isize;
                        chosen = Some(index.saturating_add_signed(steps).min(reel.frames.len() - 1));
                    }
                    let name =
                        format!("Frame {}{}", index + 1, if still.is_outside() { ", outside the image" } else { "" });
                    let about = format!("{name}: {} {}. Drag to scrub", reel.kind.unit(), still.number);
                    if named(response, &name).on_hover_text(about).clicked() {
                        chosen = Some(index);
                    }
                }
            });
        });
        chosen
    }
}

fn paint_card(ui: &Ui, textures: &Textures, card: Rect, reel: &Reel, index: usize, marked: &Marked) {
    let (visuals, painter, still) = (ui.visuals(), ui.painter(), &reel.frames[index]);
    let is_neighbour = |steps| marked.has_onion_skin && reel.stepped(marked.frame, steps) == index;
    let (fill, ink) = if index == marked.frame {
        (visuals.selection.bg_fill, visuals.selection.stroke.color)
    } else if is_neighbour(-1) {
        (BEFORE.gamma_multiply(0.4), visuals.text_color())
    } else if is_neighbour(1) {
        (AFTER.gamma_multiply(0.4), visuals.text_color())
    } else {
        (visuals.faint_bg_color, visuals.weak_text_color())
    };
    painter.rect_filled(card, 3.0, fill);
    let picture = Rect::from_min_size(card.min + Vec2::Y * HEADER, Vec2::splat(card.width())).shrink(2.0);
    match still.sprite {
        Some(sprite) => _ = sprite_in(ui, textures, picture, sprite),
        None => checkerboard(ui, picture),
    }
    if let Some(edge) = edge_of(ui, still, index == marked.frame) {
        painter.rect_stroke(card, 3.0, Stroke::new(1.5, edge), StrokeKind::Inside);
    }
    let has_room = card.width() >= 56.0;
    let heading = if has_room { format!("{} {}", reel.kind.unit(), still.number) } else { still.number.to_string() };
    let font = FontId::proportional(11.0);
    painter.text(card.center_top() + Vec2::Y * 2.0, Align2::CENTER_TOP, heading, font.clone(), ink);
    painter.text(card.center_bottom() - Vec2::Y * 2.0, Align2::CENTER_BOTTOM, format!("{} ms", still.ms), font, ink);
}

fn edge_of(ui: &Ui, still: &Still, is_current: bool) -> Option<Color32> {
    if still.is_outside() {
        Some(ui.visuals().error_fg_color)
    } else {
        is_current.then_some(ui.visuals().hyperlink_color)
    }
}

/// The whole image, with the reel's frames marked on it.
pub fn paint_sheet(ui: &Ui, textures: &Textures, room: Rect, reel: &Reel, frame: usize) {
    let Some(current) = reel.frames[frame].sprite else { return };
    let whole = current.image.bitmap.bounds();
    let fitted = sized(whole.size(), (room.size() / sized(whole.size(), 1.0)).min_elem().min(2.0));
    let sheet =
        sprite_in(ui, textures, Rect::from_min_size(room.min, fitted.ceil()), Sprite { rect: whole, ..current });
    let scale = sheet.width() / whole.size().x as f32;
    let outline = |still: &Still, stroke: Stroke| {
        let Some(sprite) = still.sprite else { return };
        let cut = Rect::from_min_size(sheet.min + sized(sprite.rect.min, scale), sized(sprite.rect.size(), scale));
        ui.painter_at(room).rect_stroke(cut, 0.0, stroke, StrokeKind::Inside);
    };
    for still in &reel.frames {
        outline(still, Stroke::new(1.0, ui.visuals().hyperlink_color.gamma_multiply(0.45)));
    }
    let still = &reel.frames[frame];
    outline(still, Stroke::new(2.0, edge_of(ui, still, true).unwrap_or_default()));
}
