//! What reaches the terminal. Text from a map never arrives there with its control characters.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::Value as Json;

use crate::problem::Problem;

/// A minified map is one line of megabytes. A fault further along than this is located but not quoted.
const LONGEST_QUOTED: usize = 4000;

/// Why a command exits with status 1.
pub enum Failure {
    Problems(Vec<Problem>),
    Message(String),
    /// The output has said it all.
    Reported,
    /// Whoever read the output has had enough.
    PipeClosed,
}

impl Failure {
    pub fn about(path: &Path, message: impl AsRef<str>) -> Self {
        Self::Message(format!("{}: {}", path.display(), message.as_ref()))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe { Self::PipeClosed } else { Self::Message(error.to_string()) }
    }
}

fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn plain(text: &str) -> String {
    text.chars()
        .map(|character| if is_unsafe(character) { character.escape_default().to_string() } else { character.into() })
        .collect()
}

/// serde escapes the low control characters, but not the high ones.
pub fn json_text(text: String) -> String {
    let needs_escape = |character: char| character > '~' && is_unsafe(character);
    match text.contains(needs_escape) {
        true => text
            .chars()
            .map(
                |character| {
                    if needs_escape(character) { format!("\\u{:04x}", character as u32) } else { character.into() }
                },
            )
            .collect(),
        false => text,
    }
}

pub fn print(text: &str) -> Result<(), Failure> {
    Ok(writeln!(anstream::stdout().lock(), "{text}")?)
}

pub fn print_json(value: &Json) -> Result<(), Failure> {
    print(&json_text(format!("{value:#}")))
}

/// From the working folder, if it is under that.
pub fn short_path(path: &Path) -> String {
    let here = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    path.strip_prefix(here).ok().filter(|short| !short.is_empty()).unwrap_or(path).to_string_lossy().into_owned()
}

/// A problem as a compiler would put it.
pub fn diagnostic(problem: &Problem) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(plain(&problem.message)).id(problem.code.name()));
    let (path, whereabouts) = (plain(&short_path(&problem.file)), plain(&problem.whereabouts()));
    let tame = |text: &str| text.replace(is_unsafe, " ");
    let mut origin = Origin::path(path.clone());
    match problem.spot.as_ref().zip(problem.line_and_column()) {
        Some(((source, offset), (line, column))) if column <= LONGEST_QUOTED => {
            let (text, whole) = (&source.text, source.line_at(*offset).1);
            let end = text.floor_char_boundary(whole.end.min(offset + LONGEST_QUOTED));
            let (before, after) = (tame(&text[whole.start..*offset]), tame(text[*offset..end].trim_end()));
            let marked = AnnotationKind::Primary.span(before.len()..before.len() + after.ceil_char_boundary(1));
            let snippet = Snippet::source(before + &after).path(path).line_start(line);
            group = group.element(snippet.annotation(marked.label(whereabouts)));
        }
        place => {
            if let Some((_, (line, column))) = place {
                origin = origin.line(line).char_column(column);
            }
            group = group.element(origin).elements((!whereabouts.is_empty()).then(|| Level::NOTE.message(whereabouts)));
        }
    }
    let used_by = problem
        .map
        .as_ref()
        .filter(|map| **map != problem.file)
        .map(|map| Level::NOTE.message(format!("used by {}", plain(&short_path(map)))));
    let group = group.elements(used_by).elements(problem.help.as_deref().map(|help| Level::HELP.message(plain(help))));
    Renderer::styled().term_width(120).render(&[group])
}

pub fn warn_of(problems: &[Problem]) {
    problems.iter().for_each(|problem| _ = writeln!(anstream::stderr(), "{}\n", diagnostic(problem)));
}

/// Prints them all. Only an error fails the command.
pub fn fail_on_errors(problems: &[Problem]) -> Result<(), Failure> {
    warn_of(problems);
    if problems.iter().any(Problem::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

pub fn finish(result: Result<(), Failure>) -> ExitCode {
    match result {
        Ok(()) | Err(Failure::PipeClosed) => return ExitCode::SUCCESS,
        Err(Failure::Problems(problems)) => warn_of(&problems),
        Err(Failure::Message(message)) => _ = writeln!(io::stderr(), "error: {}", plain(&message)),
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}
