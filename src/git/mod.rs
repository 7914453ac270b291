//! Old versions of files, by asking the git program. Nothing in a repository is written or checked out.

mod blobs;
mod error;
mod history;
mod lfs;
mod repository;
mod revision;
mod stand_in;

pub use error::GitError;
pub use history::Commit;
pub use repository::{ObjectId, Repository};
pub use revision::Revision;
pub use stand_in::StandIn;
