//! A fault in Tilescope itself, as a problem that a person sees.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crate::problem::{Code, Problem, file_name};

/// What a panic said.
pub struct Panic(String);

/// If `work` panics, whatever it was changing may be left half done.
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        Panic(formatted.or(literal).unwrap_or("no cause was given").to_owned())
    })
}

impl Panic {
    /// As a problem of the file that was being worked on.
    pub fn about(&self, file: &Path) -> Problem {
        Problem::error(Code::InternalError, file, format!("Tilescope itself failed on {}: {}", file_name(file), self.0))
            .with_help("Your files are unharmed, and the next save is tried afresh. Please report this, with the map.")
    }
}
