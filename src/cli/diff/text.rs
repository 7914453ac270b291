//! A report in words: for a terminal, or as Markdown. Text from a map stays text in both.

use clap::builder::styling::{AnsiColor, Style};

use super::plan::Plan;
use super::report::{Outcome, Report};
use crate::cli::output::plain;
use crate::diff::{Change, ChangeKind, Tone};

const IN_PLAY: &str = "In play";
/// A comment on a pull request has room for only so much.
const MOST_IN_MARKDOWN: usize = 100;

/// A heading, and the changes under it.
struct Section<'a> {
    heading: String,
    changes: Vec<&'a Change>,
}

fn sections(report: &Report) -> Vec<Section<'_>> {
    match &report.outcome {
        Outcome::Compared(comparison) => {
            let places = comparison.places().into_iter().map(|place| Section {
                heading: place.to_string(),
                changes: place.changes.iter().map(|&index| &comparison.changes[index]).collect(),
            });
            places.collect()
        }
        Outcome::Layout(changes) if !changes.is_empty() => {
            vec![Section { heading: "Layout".to_owned(), changes: changes.iter().collect() }]
        }
        _ => Vec::new(),
    }
}

fn versions(plan: &Plan) -> String {
    format!("{} → {}", plan.sources.old.label, plan.sources.new.label)
}

pub fn human(report: &Report, plan: &Plan) -> String {
    let bold = Style::new().bold();
    let dim = Style::new().dimmed();
    let mut lines = vec![format!("{bold}{}{bold:#}: {}", plain(&report.name), plain(&report.summary()))];
    lines.push(format!("{dim}{}{dim:#}", plain(&versions(plan))));
    if !report.play.is_empty() {
        lines.push(format!("\n  {bold}{IN_PLAY}{bold:#}"));
    }
    for consequence in &report.play {
        let (sign, color) = match consequence.tone {
            Tone::Worse => ('!', AnsiColor::Red.on_default()),
            Tone::Better => ('*', AnsiColor::Green.on_default()),
            Tone::Neutral => ('*', Style::new()),
        };
        lines.push(format!("    {color}{sign} {}{color:#}", plain(&consequence.message)));
    }
    for section in sections(report) {
        lines.push(format!("\n  {bold}{}{bold:#}", section.heading));
        for change in section.changes {
            let color = match change.kind {
                ChangeKind::Added => AnsiColor::Green.on_default(),
                ChangeKind::Removed => AnsiColor::Red.on_default(),
                ChangeKind::Moved | ChangeKind::Changed => AnsiColor::Yellow.on_default(),
            };
            lines.push(format!("    {color}{} {}{color:#}", change.kind.sign(), plain(&change.to_string())));
            lines.extend(change.edits.iter().map(|edit| format!("        {}", plain(&edit.to_string()))));
        }
    }
    lines.join("\n") + "\n"
}

/// Nothing in it can become a link, a mention, an image or HTML.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let text = plain(text);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if "\\`*_[]<>&|~$!#".contains(character) {
            safe.push('\\');
        }
        safe.push(character);
        // GitHub finds these even where they are escaped, so a joiner that does not show parts them.
        let starts_address = character == ':' && characters.peek() == Some(&'/') || safe.ends_with("www");
        if matches!(character, '@' | '#') || starts_address {
            safe.push('\u{2060}');
        }
    }
    safe
}

pub fn markdown(report: &Report, plan: &Plan) -> String {
    let mut lines = vec![format!("### {}\n", escaped(&report.name))];
    lines.push(format!("{} ({})\n", escaped(&report.summary()), escaped(&versions(plan))));
    if !report.play.is_empty() {
        lines.push(format!("- **{IN_PLAY}**"));
    }
    for consequence in &report.play {
        let warning = if consequence.tone == Tone::Worse { "⚠️ " } else { "" };
        lines.push(format!("  - {warning}{}", escaped(&consequence.message)));
    }
    let mut room = MOST_IN_MARKDOWN;
    for section in sections(report) {
        if room == 0 {
            break;
        }
        lines.push(format!("- **{}**", section.heading));
        for change in section.changes.into_iter().take(room) {
            lines.push(format!("  - {}", escaped(&change.to_string())));
            lines.extend(change.edits.iter().map(|edit| format!("    - {}", escaped(&edit.to_string()))));
            room -= 1;
        }
    }
    if report.changes().len() > MOST_IN_MARKDOWN {
        lines.push(format!("- and {} more", report.changes().len() - MOST_IN_MARKDOWN));
    }
    lines.join("\n") + "\n"
}
