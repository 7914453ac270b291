//! Problems for other programs to read.

use serde_json::{Value as Json, json};

use crate::cli::output::{plain, short_path};
use crate::problem::Problem;

pub fn to_json(problem: &Problem) -> Json {
    let (line, column) = problem.line_and_column().unzip();
    let mut fields = json!({
        "code": problem.code,
        "severity": problem.severity.name(),
        "message": problem.message,
        "help": problem.help,
        "file": short_path(&problem.file),
        "line": line,
        "column": column,
        "map": problem.map.as_deref().map(short_path),
        "layer": problem.layer,
        "object": problem.object,
        "cell": problem.cell.map(|cell| [cell.x, cell.y]),
        "gid": problem.gid,
        "count": problem.count,
    });
    fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    fields
}

/// A workflow command, which GitHub Actions shows beside the line that it names.
pub fn to_github(problem: &Problem) -> String {
    let file = short_path(&problem.file).replace(std::path::MAIN_SEPARATOR, "/");
    let mut place = format!("file={}", escaped(&file).replace(':', "%3A").replace(',', "%2C"));
    if let Some((line, column)) = problem.line_and_column() {
        place += &format!(",line={line},col={column}");
    }
    let lines =
        [&problem.message, &problem.whereabouts(), &problem.help.clone().unwrap_or_default()].map(|line| escaped(line));
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.is_empty()).collect();
    format!("::{} {place},title={}::{}", problem.severity.name(), problem.code, lines.join("%0A"))
}

/// Text from a map can start no command of its own.
fn escaped(text: &str) -> String {
    plain(text).replace('%', "%25")
}
