//! The one way in which files are written: whole or not at all, and never over a designer's own.

mod atomic;
mod destination;

pub use atomic::write_atomically;
pub use destination::{Destination, MADE_BY, OutputKind, Refusal};
