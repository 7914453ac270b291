//! Whether the level can be finished, as the status bar and the Problems panel say it.

use eframe::egui::{RichText, Visuals};
use lucide_icons::Icon;

use super::routes::Routes;
use super::widgets::{prose, with_icon};
use super::{State, theme};
use crate::play::reach::Finish;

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
        let reach = &routes.reach;
        let (tone, short) = match reach.finish(&routes.level) {
            Finish::Unhurt if !reach.traps.is_empty() => (Tone::Doubtful, "Has a trap"),
            Finish::Unhurt => (Tone::Good, "Can be finished"),
            Finish::Hurt => (Tone::Doubtful, "Finishing hurts"),
            Finish::TooTight => (Tone::Doubtful, "A jump is too tight"),
            Finish::SomeExits => (Tone::Doubtful, "An exit is cut off"),
            Finish::NoRoute => (Tone::Bad, "No route found"),
            Finish::Searching => (Tone::Neutral, "Searching…"),
            Finish::Unknown => (Tone::Neutral, "Verdict unknown"),
            Finish::NoExit => (Tone::Neutral, "No exit"),
        };
        Self::new(tone, short, &reach.summary(&routes.level))
    }

    fn new(tone: Tone, short: &str, sentence: &str) -> Self {
        Self { tone, short: short.to_owned(), sentence: prose(sentence) }
    }

    /// Some words in its colour, after its icon.
    pub fn styled(&self, words: &str, visuals: &Visuals) -> RichText {
        let (icon, color) = match self.tone {
            Tone::Good => (Icon::CircleCheck, theme::good(visuals)),
            Tone::Doubtful => (Icon::TriangleAlert, visuals.warn_fg_color),
            Tone::Bad => (Icon::RouteOff, visuals.error_fg_color),
            Tone::Neutral => (Icon::Route, visuals.weak_text_color()),
        };
        RichText::new(with_icon(icon, words)).color(color)
    }
}
