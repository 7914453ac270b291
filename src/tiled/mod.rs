//! Working with the Tiled editor: its extension, what the two tell each other, and opening files there.

mod extension;
mod inbox;
mod messages;
mod places;

use std::io;
use std::path::Path;

pub use extension::{Installation, edition, has_outdated_script, install, is_installed};
pub use inbox::Inbox;
pub use messages::{ShowRequest, TiledState};

use crate::system;

pub fn open_in_tiled(file: &Path) -> io::Result<()> {
    // An absolute path can never be taken for an option.
    let file = std::path::absolute(file)?;
    let program = places::program().unwrap_or_else(|| "tiled".into());
    system::start_detached(system::command(program).arg(file))
}
