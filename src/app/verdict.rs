//! Whether the level can be finished, as the status bar and the Problems panel say it.

use eframe::egui::{RichText, Visuals};
use lucide_icons::Icon;

use super::routes::Routes;
use super::widgets::{prose, with_icon};
use super::{State, theme};
use crate::play::reach::Verdict;

pub struct Headline {
    tone: Tone,
    /// Two or three words.
    pub short: String,
    pub sentence: String,
}

#[derive(Clone, Copy)]
enum Tone {
    Good,
    Doubtful,
    Bad,
    Neutral,
}

impl Headline {
    /// None where there is no one level to judge: in a world, or a tileset.
    pub fn of(state: &State) -> Option<Self> {
        let level = &state.document.single()?.level;
        if level.map.shows_tileset {
            return None;
        }
        let headline = match &state.analysis.routes {
            Some(routes) => Self::of_routes(routes),
            None if !state.analysis.searched => Self::new(Tone::Neutral, "Searching…", "Searching for routes…"),
            None => {
                let why = match level.unplayable() {
                    Some(why) => why,
                    None if level.spawn.is_none() => "The map has no spawn to search for routes from.".to_owned(),
                    None => "Nothing in the map is solid, so there are no routes to search for.".to_owned(),
                };
                return Some(Self::new(Tone::Neutral, "No verdict", &why));
            }
        };
        if state.analysis.reach_from.is_none() {
            return Some(headline);
        }
        Some(Self {
            tone: headline.tone,
            short: format!("From here: {}", headline.short.to_lowercase()),
            sentence: format!("From the marked spot: {}", headline.sentence),
        })
    }

    fn of_routes(routes: &Routes) -> Self {
        let (tone, short) = match routes.to_exit().map(|exit| exit.verdict) {
            Some(Verdict::Safe) => (Tone::Good, "Can be finished"),
            _ if !routes.is_final() => (Tone::Neutral, "Searching…"),
            Some(Verdict::CostsHealth) => (Tone::Doubtful, "Finishing hurts"),
            Some(Verdict::NoRoute) => (Tone::Bad, "No route found"),
            Some(Verdict::Unknown) => (Tone::Neutral, "Verdict unknown"),
            None => (Tone::Neutral, "No exit"),
        };
        Self::new(tone, short, routes.reach.summary(&routes.level))
    }

    fn new(tone: Tone, short: &str, sentence: &str) -> Self {
        Self { tone, short: short.to_owned(), sentence: prose(sentence) }
    }

    /// Some words in its colour, after its icon.
    pub fn styled(&self, words: &str, visuals: &Visuals) -> RichText {
        let (icon, color) = match self.tone {
            Tone::Good => (Icon::CircleCheck, theme::good(visuals)),
            Tone::Doubtful => (Icon::HeartCrack, visuals.warn_fg_color),
            Tone::Bad => (Icon::RouteOff, visuals.error_fg_color),
            Tone::Neutral => (Icon::Route, visuals.weak_text_color()),
        };
        RichText::new(with_icon(icon, words)).color(color)
    }
}
