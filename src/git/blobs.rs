//! Files' contents by their hash, from one running git.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{ObjectId, Repository};

pub(super) struct Blobs {
    git: Child,
    answers: BufReader<ChildStdout>,
}

impl Blobs {
    pub fn start(repository: &Repository) -> io::Result<Self> {
        let mut command = repository.command();
        command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = command.spawn()?;
        let answers = BufReader::new(git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { git, answers })
    }

    pub fn read(&mut self, id: &ObjectId) -> io::Result<Vec<u8>> {
        let questions = self.git.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{}\n", id.as_str()).as_bytes())?;
        // Either `HASH blob LENGTH` or `HASH missing`.
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let Some(length) = header.split_whitespace().nth(2).and_then(|length| length.parse::<usize>().ok()) else {
            return Err(io::Error::other("this clone does not hold that version: fetch it first"));
        };
        let mut bytes = vec![0; length];
        self.answers.read_exact(&mut bytes)?;
        self.answers.skip_until(b'\n')?;
        Ok(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.git.wait();
    }
}
