//! What the rules, taken in order, say of one thing.

use std::str::FromStr;
use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Author, Detail, Given, Kind, Matcher, Subject, Thing};
use crate::map::Value;

/// A number that a map gives is kept within this, of either sign.
const LARGEST: f64 = 1e7;

#[derive(Debug, Clone)]
pub struct Meaning<'a> {
    pub subject: Subject<'a>,
    pub matcher: Matcher,
    kinds: SmallVec<Kind, 4>,
    /// The rules whose details count, the weakest first.
    rules: SmallVec<&'a Thing, 4>,
    /// The last rule that said what it is.
    pub decider: Option<&'a Arc<Thing>>,
    /// The last rule that makes it a spawn, and how late that rule stands.
    pub spawn_rule: Option<(usize, &'a Arc<Thing>)>,
}

impl<'a> Meaning<'a> {
    pub(super) fn new(subject: Subject<'a>, matcher: Matcher) -> Self {
        Self { subject, matcher, kinds: SmallVec::new(), rules: SmallVec::new(), decider: None, spawn_rule: None }
    }

    pub(super) fn apply(&mut self, thing: &'a Arc<Thing>, rank: usize) {
        if !thing.is.is_empty() {
            self.kinds.clear();
            self.decider = Some(thing);
            self.spawn_rule = None;
            if !thing.is_convention() {
                self.rules.clear();
            }
        }
        for &kind in thing.is.iter().chain(&thing.also) {
            match kind {
                Kind::Nothing => {}
                Kind::Spawn => self.spawn_rule = Some((rank, thing)),
                _ => {
                    if self.kinds.is_empty() {
                        self.decider = Some(thing);
                    }
                    self.kinds.push(kind);
                }
            }
        }
        if !thing.details.is_empty() || !thing.is_convention() {
            self.rules.push(thing);
        }
    }

    /// Without `Nothing` and `Spawn`.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn is_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.is(*kind))
    }

    /// Whether a `[[things]]` table of the designer's own has a say in it.
    pub fn is_stated(&self) -> bool {
        self.rules.iter().any(|thing| !thing.is_convention())
    }

    /// What each rule gives for a detail, the strongest first.
    fn givens(&self, detail: Detail) -> impl Iterator<Item = &'a Given> {
        self.rules.iter().rev().filter_map(move |thing| thing.detail(detail))
    }

    /// Whether a rule has the key, even if this thing lacks what it reads.
    pub fn mentions(&self, detail: Detail) -> bool {
        self.givens(detail).next().is_some()
    }

    pub fn value(&self, detail: Detail) -> Option<Value> {
        self.givens(detail).find_map(|given| given.value(&self.subject, self.matcher))
    }

    pub fn number(&self, detail: Detail) -> Option<f32> {
        self.givens(detail).find_map(|given| self.number_of(given))
    }

    fn number_of(&self, given: &Given) -> Option<f32> {
        let number = given.value(&self.subject, self.matcher)?.as_number()?;
        number.is_finite().then(|| number.clamp(-LARGEST, LARGEST) as f32)
    }

    pub fn pair(&self, detail: Detail) -> Option<Vec2> {
        self.givens(detail).find_map(|given| match given.entries() {
            [x, y] => Some(Vec2::new(self.number_of(x)?, self.number_of(y)?)),
            _ => None,
        })
    }

    pub fn flag(&self, detail: Detail) -> Option<bool> {
        self.value(detail).map(|value| value.is_true())
    }

    pub fn is_set(&self, detail: Detail) -> bool {
        self.flag(detail) == Some(true)
    }

    /// None if it is empty.
    pub fn text(&self, detail: Detail) -> Option<String> {
        self.value(detail).map(|value| value.to_string()).filter(|text| !text.is_empty())
    }

    pub fn word<T: FromStr>(&self, detail: Detail) -> Option<T> {
        self.text(detail)?.parse().ok()
    }

    /// Every word that any rule lists for a detail. None if no rule gives it a value.
    pub fn words<T: FromStr>(&self, detail: Detail) -> Option<Vec<T>> {
        let mut found = None;
        for given in self.givens(detail) {
            if given.entries().is_empty() {
                found.get_or_insert_with(Vec::new);
            }
            for value in given.entries().iter().filter_map(|entry| entry.value(&self.subject, self.matcher)) {
                let text = value.to_string();
                let words = text.split(|letter: char| !letter.is_alphabetic()).filter_map(|word| word.parse().ok());
                found.get_or_insert_with(Vec::new).extend(words);
            }
        }
        found
    }

    /// Why it is what it is, if any rule speaks of it.
    pub fn because(&self) -> Option<String> {
        self.decider.map(|thing| thing.reason(&self.subject, self.matcher))
    }
}

impl Thing {
    /// Why the rule holds for something that it matches.
    pub fn reason(&self, subject: &Subject, matcher: Matcher) -> String {
        let reasons = self.selector.reasons(subject, matcher).join(" and ");
        let rule = match self.author {
            Author::Convention => return reasons,
            Author::Guess if reasons.is_empty() => return "a guess".to_owned(),
            Author::Guess => return format!("a guess from {reasons}"),
            Author::File(line) => format!("the rule at line {line}"),
            Author::Unsaved => "a rule that is not saved yet".to_owned(),
        };
        if reasons.is_empty() { rule } else { format!("{reasons}, by {rule}") }
    }
}
