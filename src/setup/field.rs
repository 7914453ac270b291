//! The questions that a rule leaves open, such as where a door leads, and the answers that a thing suggests.

use super::{Click, destinations, hints};
use crate::map::{Object, Property, Shape, Value};
use crate::rules::{Detail, Given, Kind, Reading, SLOPES, Subject, TICKS_PER_SEC, TextSource};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr)]
pub enum Field {
    Shape,
    Surface,
    #[strum(serialize = "A touch")]
    Harm,
    #[strum(serialize = "Leads to")]
    To,
    #[strum(serialize = "Arrives at")]
    Arrival,
    Acts,
    Path,
    Speed,
    Starts,
    Radius,
    #[strum(serialize = "From angle")]
    FromAngle,
    #[strum(serialize = "To angle")]
    ToAngle,
    Strength,
    #[strum(serialize = "Paired by")]
    Channel,
    Breaks,
    Heals,
    Moves,
    Stomps,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    pub words: String,
    /// Empty to leave the field unstated.
    pub details: Vec<(Detail, Given)>,
    /// The thing that was clicked speaks for it.
    pub(super) is_likely: bool,
}

impl Answer {
    pub(super) fn unstated(words: &str) -> Self {
        Self { words: words.to_owned(), details: Vec::new(), is_likely: false }
    }

    pub fn new(words: impl Into<String>, detail: Detail, given: impl Into<Given>) -> Self {
        Self { words: words.into(), details: vec![(detail, given.into())], is_likely: false }
    }

    pub(super) fn from_property(detail: Detail, property: &Property) -> Self {
        Self::new(format!("its `{}`", property.name), detail, TextSource::Property(property.name.clone()))
    }

    pub(super) fn likely_if(self, is_likely: bool) -> Self {
        Self { is_likely, ..self }
    }
}

/// What answers are drawn from.
pub(super) struct Clues<'a> {
    pub click: &'a Click,
    pub kind: Kind,
    /// None for a thing that the rule itself makes.
    pub subject: Option<Subject<'a>>,
}

impl<'a> Clues<'a> {
    pub fn properties(&self) -> impl Iterator<Item = &'a Property> {
        self.subject.into_iter().flat_map(|subject| subject.properties.effective()).map(|(_, property)| property)
    }

    pub fn numbers(&self) -> impl Iterator<Item = &'a Property> {
        self.properties().filter(|property| property.value.as_number().is_some())
    }

    fn has_number(&self, stems: &[&str]) -> bool {
        self.numbers().any(|property| hints::has_word(&property.name, stems))
    }

    /// The other object of this map that a property refers to or names.
    pub fn object_named_by(&self, property: &Property) -> Option<&'a Object> {
        let subject = self.subject?;
        let mut others = subject.map.objects.iter().filter(|other| subject.object.is_none_or(|own| own.id != other.id));
        match &property.value {
            Value::Object(id) => others.find(|other| other.id == *id),
            Value::String(name) if !name.is_empty() => others.find(|other| other.name == *name),
            _ => None,
        }
    }
}

impl Field {
    /// In the order in which they are asked. Some depend on the answers before them.
    pub(super) fn all_for(kind: Kind) -> &'static [Self] {
        use Field::*;
        match kind {
            Kind::Solid => &[Shape],
            Kind::Slope => &[Surface],
            Kind::Hazard => &[Harm, Path, Speed, Starts, Radius, FromAngle, ToAngle],
            Kind::Exit | Kind::Door => &[To, Arrival, Acts],
            Kind::Teleporter => &[Arrival, Acts],
            Kind::Lift => &[Path, Speed, Starts, Radius, FromAngle, ToAngle],
            Kind::Spring => &[Strength],
            Kind::Key | Kind::Lock => &[Channel],
            Kind::Switch => &[Channel, Acts],
            Kind::Breakable => &[Breaks],
            Kind::Item => &[Heals],
            Kind::Enemy => &[Path, Moves, Speed, Starts, Radius, FromAngle, ToAngle, Stomps],
            Kind::Nothing | Kind::OneWay | Kind::Ladder | Kind::Spawn | Kind::Checkpoint => &[],
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a click on the map can answer it.
    pub fn is_a_place(self) -> bool {
        matches!(self, Self::Path | Self::Arrival)
    }

    /// The first of its answers is taken unless another is likely.
    pub(super) fn answers(self, clues: &Clues) -> Vec<Answer> {
        let tile = f64::from(clues.click.level.terrain.tile.y);
        let number = |detail, unstated, stems: &[&str], usual| numbers(clues, detail, unstated, stems, usual);
        match self {
            Self::Shape => {
                words(Detail::Shape, "as drawn", &[("the whole tile", "whole"), ("its picture's outline", "picture")])
            }
            Self::Surface => surfaces(),
            Self::Harm => vec![Answer::unstated("hurts"), Answer::new("kills", Detail::Kills, true)],
            Self::To => destinations::maps(clues),
            Self::Arrival => destinations::arrivals(clues),
            Self::Acts => vec![Answer::unstated("on a touch"), Answer::new("on Up", Detail::OnKey, true)],
            Self::Path => paths(clues),
            Self::Speed => number(Detail::Speed, "the usual", &["speed", "vel"], 3.0 * tile),
            Self::Starts => starts(clues),
            Self::Radius => number(Detail::Radius, "two tiles", &["radius", "length"], 2.0 * tile),
            Self::FromAngle => number(Detail::FromAngle, "the right", &["start", "from", "min"], 0.0),
            Self::ToAngle => number(Detail::ToAngle, "goes round", &["end", "to", "max"], 180.0),
            Self::Strength => {
                number(Detail::Strength, "the usual", &["strength", "power", "force", "boun"], 32.0 * tile)
            }
            Self::Channel => channels(clues),
            Self::Breaks => words(Detail::BreaksFrom, "from below", &[("when stood on", "top")]),
            Self::Heals => number(Detail::Heals, "nothing", &["heal"], 1.0),
            Self::Moves => {
                let gaits = [("patrols", "patrol"), ("hovers", "hover"), ("hops", "hop")];
                words(Detail::Behaviour, "stays put", &gaits)
            }
            Self::Stomps => number(Detail::Health, "cannot be stomped", &["health", "hp"], 1.0),
        }
    }

    /// The answer that a click on the map gives, if it gives one.
    pub(super) fn answer_at(self, click: &Click, clues: &Clues) -> Option<Answer> {
        let detail = if self == Self::Path { Detail::Path } else { Detail::Arrive };
        let Some(object) = click.object().filter(|object| self == Self::Path || !object.name.is_empty()) else {
            let cell = click.cell();
            let words = format!("cell {}, {}", cell.x, cell.y);
            return (self == Self::Arrival).then(|| Answer::new(words, Detail::ArriveCell, cell.as_dvec2().to_array()));
        };
        // A property that points there lets each thing of the rule have a place of its own.
        let points_there = |property: &&Property| clues.object_named_by(property).is_some_and(|to| to.id == object.id);
        if let Some(property) = clues.properties().find(points_there) {
            return Some(Answer::from_property(detail, property));
        }
        let namesakes = click.level.map.objects.iter().filter(|other| other.name == object.name).count();
        let name =
            if object.name.is_empty() || namesakes > 1 { object.id.to_string() } else { object.name.to_string() };
        Some(Answer::new(object.title(), detail, name.as_str()))
    }
}

fn words(detail: Detail, unstated: &str, choices: &[(&str, &str)]) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated(unstated)];
    answers.extend(choices.iter().map(|(words, value)| Answer::new(*words, detail, *value)));
    answers
}

fn numbers(clues: &Clues, detail: Detail, unstated: &str, stems: &[&str], usual: f64) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated(unstated), Answer::new("a number", detail, usual)];
    for property in clues.numbers() {
        let is_named = hints::has_word(&property.name, stems);
        let is_speed = matches!(detail, Detail::Speed | Detail::Strength);
        let is_by_frame =
            is_speed && property.value.as_number().is_some_and(|speed| speed != 0.0 && speed.abs() < usual / 10.0);
        answers.push(Answer::from_property(detail, property).likely_if(is_named && !is_by_frame));
        if is_by_frame {
            answers.push(by_the_frame(detail, property).likely_if(is_named));
        }
    }
    answers
}

/// Many engines count a speed in pixels a frame, which would be a crawl in pixels a second.
fn by_the_frame(detail: Detail, property: &Property) -> Answer {
    let source = TextSource::Property(property.name.clone());
    let reading = Reading { source, pattern: None, times: Some(TICKS_PER_SEC.into()), default: None };
    Answer::new(format!("its `{}`, a frame", property.name), detail, Given::Read(Box::new(reading)))
}

fn surfaces() -> Vec<Answer> {
    let mut answers = vec![Answer::new("its picture's outline", Detail::Shape, "picture")];
    for (_, [left, right]) in SLOPES {
        let words = format!("from {}% to {}% high", left * 100.0, right * 100.0);
        answers.push(Answer::new(words, Detail::Heights, [left, right]));
    }
    answers
}

fn paths(clues: &Clues) -> Vec<Answer> {
    let mut answers = Vec::new();
    // A lift must have a path.
    if clues.kind != Kind::Lift {
        answers.push(Answer::unstated("none"));
    }
    for property in clues.properties() {
        if let Some(target) = clues.object_named_by(property) {
            let is_line = matches!(target.shape, Shape::Polyline(_) | Shape::Polygon(_) | Shape::Point);
            answers.push(Answer::from_property(Detail::Path, property).likely_if(is_line));
        }
    }
    let object = clues.subject.and_then(|subject| subject.object);
    let rectangle = object.filter(|object| !object.is_tile() && object.shape == Shape::Rectangle);
    let is_long = rectangle.is_some_and(|object| object.size.max_element() > 2.0 * object.size.min_element());
    // A long hazard may be no more than a row of spikes.
    let moves = clues.kind != Kind::Hazard || clues.has_number(&["speed"]);
    answers.push(Answer::new("its long side", Detail::Path, "long-side").likely_if(is_long && moves));
    answers
        .push(Answer::new("a swing about its place", Detail::Path, "swing").likely_if(clues.has_number(&["radius"])));
    answers
}

fn starts(clues: &Clues) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated("at the near end"), Answer::new("at the far end", Detail::Reverse, true)];
    for property in clues.properties().filter(|property| matches!(property.value, Value::Bool(_))) {
        let words = format!("far end if `{}`", property.name);
        let answer = Answer { words, ..Answer::from_property(Detail::Reverse, property) };
        answers.push(answer.likely_if(hints::has_word(&property.name, &["reverse", "flip"])));
    }
    answers
}

fn channels(clues: &Clues) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated("nothing: any key fits")];
    for property in clues.properties().filter(|property| !matches!(property.value, Value::Bool(_))) {
        let is_likely = hints::has_word(&property.name, &["channel", "colo", "key", "lock", "opens", "id"]);
        answers.push(Answer::from_property(Detail::Channel, property).likely_if(is_likely));
    }
    answers.push(Answer::new("its name", Detail::Channel, TextSource::Name));
    answers
}
