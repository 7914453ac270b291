//! Native file dialogs, and the writing that follows them. Each runs on its own thread.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::FileDialog;

use super::changes::{Baseline, ChangesNews};
use super::news::{News, Waker};
use super::staging::Staging;
use super::{State, Typesetter};
use crate::draw::Export;
use crate::play::Replay;
use crate::read::DocumentKind;
use crate::snapshot::new_loader;
use crate::write::{Destination, OutputKind};

/// rfd answers a missing dialog as it does Cancel, only sooner than any person could.
fn ask(waker: &Waker, dialog: impl FnOnce() -> Option<PathBuf>) -> Option<PathBuf> {
    let opened = Instant::now();
    let path = dialog();
    if path.is_none() && opened.elapsed() < Duration::from_millis(250) {
        waker.send(News::Notice(
            "No file dialog could be opened. On Linux, install xdg-desktop-portal or zenity.".to_owned(),
        ));
    }
    path
}

/// Linux's dialogs leave a name as it was typed. A file that the dialog did not ask about is not replaced.
fn with_extension_added(typed: PathBuf, extension: &str) -> PathBuf {
    let whole = typed.with_extension(extension);
    if typed.extension().is_none() && !whole.exists() { whole } else { typed }
}

/// Tells the window of each new percent of an export, and answers whether the window is still there.
pub(super) fn progress_teller(waker: &Waker) -> impl FnMut(f64) -> bool {
    let mut told = 0;
    move |share| {
        let percent = (share * 100.0) as u32;
        std::mem::replace(&mut told, percent) == percent || waker.send(News::Export(Some(share as f32)))
    }
}

impl State {
    fn dialog_here(&self) -> FileDialog {
        let folder = self.document.snapshot.as_ref().and_then(|snapshot| snapshot.path.parent());
        folder.map_or_else(FileDialog::new, |folder| FileDialog::new().set_directory(folder))
    }

    fn in_background(&self, work: impl FnOnce(&Waker) -> Option<News> + Send + 'static) {
        let waker = self.services.waker.clone();
        std::thread::spawn(move || work(&waker).map(|news| waker.send(news)));
    }

    pub(super) fn ask_to_open(&self, folder: bool) {
        let dialog = self.dialog_here();
        let kinds = ["tmj", "tmx", "json", "xml", "tsj", "tsx", "world", "tiled-project"];
        let pick = move || match folder {
            true => dialog.pick_folder(),
            false => dialog.add_filter("Tiled files", &kinds).add_filter("All files", &["*"]).pick_file(),
        };
        self.in_background(|waker| ask(waker, pick).map(News::Open));
    }

    pub(super) fn ask_to_compare(&self) {
        let dialog = self.dialog_here().set_title("Compare with");
        self.in_background(|waker| {
            let path = ask(waker, || dialog.pick_file())?;
            Some(News::Changes(ChangesNews::Chosen(Baseline::File(path))))
        });
    }

    pub(super) fn ask_for_replay(&self) {
        let dialog = self.dialog_here().add_filter("Replay", &["json"]);
        self.in_background(|waker| {
            let replay = Replay::read(&new_loader(), &ask(waker, || dialog.pick_file())?);
            Some(replay.map_or_else(|problem| News::Notice(problem.to_string()), News::Watch))
        });
    }

    pub(super) fn named_after_map(&self, suffix: &str) -> String {
        let stem = self.document.snapshot.as_ref().and_then(|snapshot| snapshot.path.file_stem());
        format!("{}{suffix}", stem.unwrap_or_default().display())
    }

    /// Writes to `path`, or else to one that it asks for. A file of the map's own is never written over.
    pub(super) fn save(
        &self,
        path: Option<PathBuf>,
        suggested_stem: String,
        kind: OutputKind,
        write: impl FnOnce(&mut File, &Waker) -> io::Result<()> + Send + 'static,
    ) {
        let Some(snapshot) = self.document.snapshot.clone() else { return };
        let extension = kind.extension();
        let name = format!("{suggested_stem}.{extension}");
        let dialog = self.dialog_here().add_filter(extension.to_uppercase(), &[extension]).set_file_name(name);
        self.in_background(move |waker| {
            let path = path.or_else(|| ask(waker, || dialog.save_file()))?;
            let path = with_extension_added(path, extension);
            let written = match Destination::new(&path, kind, &snapshot) {
                Ok(destination) => destination.write(|file| write(file, waker)).map_err(|error| error.to_string()),
                Err(refusal) => Err(refusal.to_string()),
            };
            waker.send(News::Export(None));
            Some(News::Notice(written.map_or_else(
                |why| format!("{} was not saved: {why}.", path.display()),
                |()| format!("Saved {}", path.display()),
            )))
        });
    }

    pub fn export_image(&self, path: Option<PathBuf>) {
        let (Some(staging), time_ms) = (Staging::of(self), self.view.time_ms as u64) else { return };
        self.save(path, self.named_after_map("-preview"), OutputKind::Png, move |file, waker| {
            let (scene, typesetter) = (staging.scene(time_ms), Typesetter::default());
            let export = Export::new(&scene, staging.snapshot.kind == Some(DocumentKind::World), None, 1.0)
                .map_err(io::Error::other)?;
            export.write_png(file, &|label| typesetter.set(label), progress_teller(waker))
        });
    }

    pub fn save_replay(&self, path: Option<PathBuf>) {
        if let Some(replay) = self.replay() {
            self.save(path, self.named_after_map(".replay"), OutputKind::Replay, move |file, _| {
                file.write_all(&serde_json::to_vec(&replay)?)
            });
        }
    }
}
