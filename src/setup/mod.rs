//! Rules made by clicking: what a click could mean, the rules that are not saved yet, and saving them.

mod census;
mod click;
mod destinations;
mod draft;
mod field;
mod file;
mod guesses;
mod hints;
mod merge;
mod place;
mod propose;
mod rule;

pub use census::{Amount, Census, Finding};
pub use click::Click;
pub use draft::Draft;
pub use field::{Answer, Field};
pub use file::{folders_for, save};
pub use propose::{Proposal, propose};
pub use rule::DraftRule;
