//! Finding where a door says that it leads.

use fancy_regex::{Regex, escape};

use super::field::{Answer, Clues};
use super::hints::has_word;
use crate::map::Property;
use crate::rules::{Detail, Given, Kind, Pattern, Reading, TextSource};

/// What stands between a map's name and the rest of a longer text.
const SEPARATORS: [char; 6] = [' ', ',', '#', ':', ';', '|'];
const NAME_PATTERN: &str = "([^ ,#:;|]+)";
/// A place whose x and y are both less than this is taken to be a cell.
const FEW_FOR_PIXELS: f64 = 300.0;

/// A text of the thing's that holds a map's name.
struct Mention {
    source: TextSource,
    /// Where the text is, in a designer's words.
    home: String,
    before: String,
    after: String,
}

impl Mention {
    fn of(clues: &Clues, source: TextSource, home: String, text: &str) -> Option<Self> {
        let names_map = |word: &&str| {
            let path = std::path::Path::new(word);
            let mut spellings = [path.file_name(), path.file_stem()].into_iter().flatten();
            spellings.any(|name| clues.click.map_names.iter().any(|map| name == map.as_str()))
        };
        // A map's own name may hold spaces.
        let whole = text.split('#').take(1).filter(|whole| !whole.contains(','));
        let word = whole.chain(text.split(SEPARATORS)).find(names_map)?;
        let place = text.substr_range(word)?;
        Some(Self { source, home, before: text[..place.start].to_owned(), after: text[place.end..].to_owned() })
    }

    /// Reads the first group of a pattern, which goes on from the text before the map's name.
    fn reading(&self, pattern: &str) -> Option<Given> {
        let regex = Regex::new(&format!("^{}{pattern}", escape(&self.before))).ok()?;
        // Scripts are often numbered properties, of which any may be the one.
        let source = match &self.source {
            TextSource::Property(name) if name.ends_with(|letter: char| letter.is_ascii_digit()) => {
                TextSource::Property(format!("{}*", name.trim_end_matches(|letter: char| letter.is_ascii_digit())))
            }
            other => other.clone(),
        };
        Some(Given::Read(Box::new(Reading { source, pattern: Some(Pattern(regex)), times: None, default: None })))
    }

    fn map(&self) -> Option<Answer> {
        if self.before.is_empty() && self.after.is_empty() {
            return Some(Answer::new(&self.home, Detail::To, self.source.clone()));
        }
        Some(Answer::new(format!("the map within {}", self.home), Detail::To, self.reading(NAME_PATTERN)?))
    }

    /// As in `town#gate` and `town,12,7`.
    fn arrival(&self) -> Option<Answer> {
        let words = format!("the place within {}", self.home);
        if self.after.starts_with('#') {
            return Some(Answer::new(words, Detail::Arrive, self.reading("[^#]+#(.+)")?));
        }
        let numbers = self.after.split(SEPARATORS).skip(1).take(2).filter(|part| part.parse::<u32>().is_ok());
        if numbers.count() < 2 {
            return None;
        }
        let x = self.reading(r"[^ ,]+[ ,](\d+)")?;
        let y = self.reading(r"[^ ,]+[ ,]\d+[ ,](\d+)")?;
        Some(Answer::new(words, Detail::ArriveCell, Given::List(vec![x, y])))
    }
}

fn mentions(clues: &Clues) -> Vec<Mention> {
    let mut found = Vec::new();
    for property in clues.properties() {
        let Some(text) = property.value.as_str() else { continue };
        let source = TextSource::Property(property.name.clone());
        found.extend(Mention::of(clues, source, format!("its `{}`", property.name), text));
    }
    if let Some(subject) = clues.subject {
        found.extend(Mention::of(clues, TextSource::Name, "its name".to_owned(), subject.name()));
    }
    found
}

pub(super) fn maps(clues: &Clues) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated("the end of the level")];
    answers.extend(mentions(clues).iter().filter_map(Mention::map).map(|answer| answer.likely_if(true)));
    // The map that this one names may be in another folder, or not made yet.
    for property in clues.properties().filter(|property| property.value.as_str().is_some()) {
        let answer = Answer::from_property(Detail::To, property);
        if answers.iter().all(|known| known.details != answer.details) {
            answers.push(answer.likely_if(has_word(&property.name, &["map", "level", "scene"])));
        }
    }
    let own = clues.click.map_name();
    for name in clues.click.map_names.iter().filter(|name| **name != own) {
        answers.push(Answer::new(format!("the map `{name}`"), Detail::To, name.as_str()));
    }
    answers
}

pub(super) fn arrivals(clues: &Clues) -> Vec<Answer> {
    let mut answers = vec![Answer::unstated(if clues.kind == Kind::Teleporter { "nowhere yet" } else { "its spawn" })];
    let mentions = mentions(clues);
    answers.extend(mentions.iter().filter_map(Mention::arrival).map(|answer| answer.likely_if(true)));
    for x in clues.numbers() {
        if let Some(y) = clues.numbers().find(|y| is_pair(&x.name, &y.name)) {
            answers.extend(coordinates(x, y));
        }
    }
    for property in clues.properties() {
        let source = TextSource::Property(property.name.clone());
        let is_in_this_map = clues.object_named_by(property).is_some();
        if mentions.iter().any(|mention| mention.source == source)
            || !is_in_this_map && property.value.as_str().is_none()
        {
            continue;
        }
        let is_named = has_word(&property.name, &["to", "arriv", "entr", "spawn", "target", "dest"]);
        let is_likely = if clues.kind == Kind::Teleporter { is_in_this_map } else { is_named };
        answers.push(Answer::from_property(Detail::Arrive, property).likely_if(is_likely));
    }
    answers
}

/// Such as `dest_x` and `dest_y`.
fn is_pair(x: &str, y: &str) -> bool {
    let stem = x.strip_suffix(['x', 'X']);
    stem.is_some() && stem == y.strip_suffix(['y', 'Y'])
}

fn coordinates(x: &Property, y: &Property) -> [Answer; 2] {
    let is_cell = [x, y].iter().all(|axis| axis.value.as_number().is_some_and(|number| number < FEW_FOR_PIXELS));
    let both = Given::List([x, y].map(|axis| TextSource::Property(axis.name.clone()).into()).into());
    let names = format!("`{}`, `{}`", x.name, y.name);
    [
        Answer::new(format!("cell {names}"), Detail::ArriveCell, both.clone()).likely_if(is_cell),
        Answer::new(format!("pixel {names}"), Detail::ArriveAt, both).likely_if(!is_cell),
    ]
}
