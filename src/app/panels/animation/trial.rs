//! Another duration and order, to try without touching the file.

use eframe::egui::{DragValue, TextEdit, Ui};
use lucide_icons::Icon;

use super::reel::{Reel, ReelKind};
use crate::app::widgets::icon_button;

const MOST_FRAMES: usize = 1000;

pub struct Trial {
    /// The file's frames when the trial began: each one's number and milliseconds.
    saved: Vec<(u32, u32)>,
    saved_kind: ReelKind,
    /// For every frame. None leaves each its own.
    ms: Option<u32>,
    /// As typed.
    order: String,
}

fn numbers_and_ms(reel: &Reel) -> impl Iterator<Item = (u32, u32)> {
    reel.frames.iter().map(|still| (still.number, still.ms))
}

impl Trial {
    /// One that changes nothing yet.
    pub fn of(reel: &Reel) -> Self {
        let order: Vec<_> = reel.frames.iter().map(|still| still.number.to_string()).collect();
        Self { saved: numbers_and_ms(reel).collect(), saved_kind: reel.kind, ms: None, order: order.join(", ") }
    }

    /// Whether the file still has the frames that this began from.
    pub fn began_from(&self, reel: &Reel) -> bool {
        self.saved_kind == reel.kind && numbers_and_ms(reel).eq(self.saved.iter().copied())
    }

    /// Each frame's number and milliseconds.
    pub fn frames(&self) -> impl Iterator<Item = (u32, u32)> {
        let words = self.order.split(|character: char| !character.is_ascii_digit());
        let numbers = words.filter_map(|word| word.parse::<u16>().ok()).take(MOST_FRAMES).map(u32::from);
        numbers.enumerate().map(|(place, number)| (number, self.ms.unwrap_or_else(|| self.saved_ms(place, number))))
    }

    fn saved_ms(&self, place: usize, number: u32) -> u32 {
        let candidates = self.saved.get(place).into_iter().chain(&self.saved);
        candidates.into_iter().find(|(saved, _)| *saved == number).unwrap_or(&self.saved[0]).1
    }
}

/// The fields under Try. `trial` is made by the first edit, from the reel on show.
pub fn fields(ui: &mut Ui, trial: &mut Option<Trial>, reel: &Reel, order_width: f32) {
    let was_begun = trial.is_some();
    let edited = trial.get_or_insert_with(|| Trial::of(reel));
    ui.weak("Try");
    let mut ms = edited.ms.unwrap_or(reel.frames[0].ms);
    let duration = ui
        .add(DragValue::new(&mut ms).range(1..=60_000).clamp_existing_to_range(false).suffix(" ms"))
        .on_hover_text("Another duration for every frame; the file is not changed");
    if duration.changed() {
        edited.ms = Some(ms);
    }
    let order = ui
        .add(TextEdit::singleline(&mut edited.order).desired_width(order_width))
        .accessible_name("Frame order")
        .on_hover_text(format!("Another order, by {} number; the file is not changed", reel.kind.unit()));
    let is_begun = was_begun || duration.changed() || order.changed();
    if !is_begun || icon_button(ui, Icon::RotateCcw, "Back to the file's values", false).clicked() {
        *trial = None;
    }
}
