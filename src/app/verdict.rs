//! Whether the level can be finished, as the status bar and the Problems panel say it.

use eframe::egui::{RichText, Visuals};
use lucide_icons::Icon;

use super::routes::Routes;
use super::widgets::{prose, with_icon};
use super::{State, theme};
use crate::game::Ending;
use crate::play::reach::Finish;
use crate::watch::Survey;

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
        if state.game.is_on_show {
            return state.game.survey.as_deref().map(Self::of_game);
        }
        let level = &state.document.single()?.level;
        if level.map.shows_tileset {
            return None;
        }
        let headline = match &state.analysis.routes {
            Some(routes) => Self::of_dead_exit(state, routes).unwrap_or_else(|| Self::of_routes(routes)),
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

    fn of_game(survey: &Survey) -> Self {
        let Some(reach) = survey.reach.as_ref().filter(|reach| reach.is_complete || reach.win.is_some()) else {
            return Self::new(Tone::Neutral, "Searching…", "Searching every map for routes…");
        };
        let (tone, short) = match reach.ending {
            Ending::Safe => (Tone::Good, "Can be won"),
            Ending::CostsHealth => (Tone::Doubtful, "Winning hurts"),
            Ending::NoRoute => (Tone::Bad, "No way to win"),
            Ending::OpenWorld => (Tone::Neutral, "Open world"),
            Ending::Unknown => (Tone::Neutral, "Verdict unknown"),
        };
        Self::new(tone, short, &reach.summary(&survey.game))
    }

    /// Every exit that has a route names a map which does not exist.
    fn of_dead_exit(state: &State, routes: &Routes) -> Option<Self> {
        let part = state.document.single()?;
        let reached = routes.reach.exits().filter(|exit| exit.route.is_some() && !exit.is_entrance);
        let exits: Vec<_> = reached.map(|exit| &routes.level.actors[exit.actor]).collect();
        if !exits.iter().all(|exit| part.leads_nowhere(exit)) {
            return None;
        }
        let name = exits.first()?.next_map()?;
        let sentence = format!("The exit can be reached, but it leads to `{name}`, and there is no such map.");
        Some(Self::new(Tone::Bad, "Exit leads nowhere", &sentence))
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
