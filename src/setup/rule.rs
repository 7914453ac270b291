//! One rule that is being made by clicking.

use rustc_hash::FxHashMap;

use super::field::Clues;
use super::place::Place;
use super::{Answer, Click, Field, Proposal, propose};
use crate::rules::{Detail, Given, Kind, Thing};

#[derive(Debug, Clone)]
pub struct DraftRule {
    /// An exit that is told which map it leads to becomes a door.
    pub kind: Kind,
    click: Click,
    proposals: Vec<Proposal>,
    chosen: usize,
    answers: FxHashMap<Field, Answer>,
}

impl DraftRule {
    /// The first proposal, with its details guessed. None if there is nothing there to be treated so.
    pub fn new(click: Click, kind: Kind) -> Option<Self> {
        let proposals = propose(&click, kind);
        if proposals.is_empty() {
            return None;
        }
        let mut rule = Self { kind, click, proposals, chosen: 0, answers: FxHashMap::default() };
        rule.guess_answers();
        Some(rule)
    }

    pub fn proposals(&self) -> &[Proposal] {
        &self.proposals
    }

    pub fn proposal(&self) -> &Proposal {
        &self.proposals[self.chosen]
    }

    /// Takes another of its proposals. The answers stay if it is about the same thing.
    pub fn choose(&mut self, index: usize) {
        let target = self.proposal().target;
        self.chosen = index.min(self.proposals.len() - 1);
        if self.proposal().target != target {
            self.guess_answers();
        }
    }

    fn clues(&self) -> Clues<'_> {
        let subject = self.proposal().target.and_then(|picked| self.click.subject(picked));
        Clues { click: &self.click, kind: self.kind, subject }
    }

    fn guess_answers(&mut self) {
        for &field in Field::all_for(self.kind) {
            let mut answers = self.answers_to(field);
            let likely = answers.iter().position(|answer| answer.is_likely).unwrap_or(0);
            self.answers.insert(field, answers.swap_remove(likely));
        }
    }

    pub fn answers_to(&self, field: Field) -> Vec<Answer> {
        field.answers(&self.clues())
    }

    pub fn answer(&mut self, field: Field, answer: Answer) {
        self.answers.insert(field, answer);
    }

    /// Answers by a click on the map, and tells whether there was anything there to answer with.
    pub fn answer_at(&mut self, field: Field, click: &Click) -> bool {
        let Some(answer) = field.answer_at(click, &self.clues()) else { return false };
        self.answer(field, answer);
        true
    }

    /// The fields that count, given the answers to the others.
    pub fn fields(&self) -> impl Iterator<Item = (Field, &Answer)> {
        let counting = Field::all_for(self.kind).iter().filter(|field| self.counts(**field));
        counting.map(|field| (*field, &self.answers[field]))
    }

    fn given(&self, field: Field) -> Option<&Given> {
        self.answers.get(&field)?.details.first().map(|(_, given)| given)
    }

    fn counts(&self, field: Field) -> bool {
        let path = self.given(Field::Path);
        let swings = path == Some(&Given::from("swing"));
        match field {
            Field::Arrival => self.kind == Kind::Teleporter || self.given(Field::To).is_some(),
            Field::Speed => path.is_some() || self.given(Field::Moves).is_some(),
            Field::Starts => path.is_some() && !swings,
            Field::Radius | Field::FromAngle | Field::ToAngle => swings,
            Field::Moves => path.is_none(),
            _ => true,
        }
    }

    /// The field without which it can do nothing.
    pub fn lacks(&self) -> Option<Field> {
        (self.kind == Kind::Teleporter && self.given(Field::Arrival).is_none()).then_some(Field::Arrival)
    }

    /// Whether it speaks of the very same things, so that there is no use in keeping both.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        let (own, other) = (self.proposal(), earlier.proposal());
        let is_same_spawn = self.kind == Kind::Spawn && earlier.kind == Kind::Spawn;
        own.selector == other.selector && (own.place == other.place || is_same_spawn)
    }

    /// None while it lacks something.
    pub fn to_thing(&self) -> Option<Thing> {
        if self.lacks().is_some() {
            return None;
        }
        let proposal = self.proposal();
        let mut thing = Thing::new(proposal.selector.clone(), self.kind);
        thing.details.extend(proposal.place.map(Place::detail));
        thing.details.extend(self.fields().flat_map(|(_, answer)| answer.details.clone()));
        if matches!(self.kind, Kind::Exit | Kind::Door) {
            thing.is = vec![if thing.detail(Detail::To).is_some() { Kind::Door } else { Kind::Exit }];
        }
        // The door that the player starts at is still a door.
        if self.kind == Kind::Spawn && proposal.place.is_none() {
            thing.also = std::mem::take(&mut thing.is);
        }
        Some(thing)
    }
}
