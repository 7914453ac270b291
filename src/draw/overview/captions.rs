//! The overview's words: names, verdicts and counts of problems, as far as there is room for them.

use glam::DVec2;

use super::{Card, Overview, OverviewColors, verdict_color};
use crate::draw::{Label, View};
use crate::game::{MapId, MapVerdict};
use crate::map::{Color, Rect};
use crate::problem::count;

/// These are in thin lines' widths.
const TEXT_HEIGHT: f64 = 11.0;
const LETTER_WIDTH: f64 = 5.6;
const ROOM_FOR_A_COUNT: f64 = 20.0;
const ROOM_FOR_A_SIGN: f64 = 56.0;
const ROOM_FOR_WORDS: f64 = 210.0;
/// A name cut shorter than this would tell nothing.
const FEWEST_LETTERS: usize = 8;

/// Captions stand on dark plates in either theme.
const INK: &OverviewColors = &OverviewColors::DARK;

impl Overview<'_> {
    pub fn captions(&self, view: &View) -> Vec<Label> {
        let is_dimmed = self.dimmed();
        let mut labels = Vec::new();
        for id in self.game.ids().filter(|id| !is_dimmed[id.0]) {
            self.add_captions(&mut labels, view, id);
        }
        labels.retain(|label| view.area().as_rect().contains(label.at));
        labels
    }

    fn add_captions(&self, labels: &mut Vec<Label>, view: &View, id: MapId) {
        let (Some(place), Some(room)) = (self.place_in(view, id), self.layout.room_of(id)) else { return };
        let width = room.size().x * view.zoom / self.line_scale;
        let letters = ((self.layout.name_width(room) * view.zoom / self.line_scale - 10.0) / LETTER_WIDTH) as usize;
        let name = (letters >= FEWEST_LETTERS).then(|| shortened(&self.game[id].name, letters));
        let foot = DVec2::new(place.centre().x, place.max.y);
        let step = DVec2::new(4.0, 2.0) * self.line_scale;
        labels.extend(name.map(|name| match self.layout.is_world {
            true => self.caption(name, Color::WHITE, foot - DVec2::Y * step, DVec2::new(0.5, 1.0)),
            false => self.caption(name, Color::WHITE, foot + DVec2::Y * step * 2.0, DVec2::new(0.5, 0.0)),
        }));

        // A flat map has its badges above it.
        let top = if place.size().y < 40.0 * self.line_scale && width > ROOM_FOR_A_SIGN { 1.0 } else { 0.0 };
        let reach = (ROOM_FOR_WORDS.min(width) * self.line_scale).max(place.size().x);
        let Rect { min, max } = Rect::at(DVec2::new(place.centre().x - reach / 2.0, place.min.y), DVec2::X * reach);
        let card = &self.cards[id.0];
        if let Some(verdict) = card.verdict
            && width > ROOM_FOR_A_SIGN
        {
            let words = if width > ROOM_FOR_WORDS { verdict.words() } else { sign_of(verdict) };
            labels.push(self.caption(words.to_owned(), verdict_color(verdict, INK), min + step, DVec2::new(0.0, top)));
        }
        if let Some((words, color)) = problems(card, width > ROOM_FOR_WORDS)
            && width > ROOM_FOR_A_COUNT
        {
            labels.push(self.caption(words, color, max + step * DVec2::new(-1.0, 1.0), DVec2::new(1.0, top)));
        }
    }

    fn caption(&self, text: String, color: Color, at: DVec2, align: DVec2) -> Label {
        Label::caption(text, color, TEXT_HEIGHT * self.line_scale, at, align)
    }
}

fn sign_of(verdict: MapVerdict) -> &'static str {
    match verdict {
        MapVerdict::Passable => "✔",
        MapVerdict::CostsHealth => "⚡",
        MapVerdict::Partly => "!",
        MapVerdict::DeadEnd => "✖",
        MapVerdict::NoExit | MapVerdict::NoStart => "–",
        MapVerdict::Unknown => "?",
    }
}

fn problems(card: &Card, in_words: bool) -> Option<(String, Color)> {
    let total = card.errors + card.warnings;
    let color = if card.errors > 0 { Color::rgb(0xff7a7e) } else { INK.doubtful };
    (total > 0).then(|| (if in_words { count(total, "problem") } else { total.to_string() }, color))
}

/// Maps' names tend to differ at their ends, so the start is what goes.
fn shortened(name: &str, most: usize) -> String {
    let letters: Vec<_> = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() <= most {
        return letters.into_iter().collect();
    }
    ['…'].iter().chain(&letters[letters.len() - most + 1..]).collect()
}
