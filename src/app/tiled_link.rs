//! The window's side of the link with Tiled: doing what the extension asks, and asking it to show things.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, ViewportCommand};
use glam::DVec2;

use super::document::real_path;
use super::news::{News, Waker};
use super::selection::Selection;
use super::{PlayFrom, State, Subject};
use crate::map::{Map, Rect};
use crate::tiled::{self, Inbox, ShowRequest, TiledState};
use crate::watch::Unsaved;

const OUTDATED: &str = "The extension in Tiled is from another release. Choose File > Install Tiled extension.";
/// A running Tiled looks for requests ten times a second, unless it is writing a large map.
const PATIENCE_WITH_TILED: Duration = Duration::from_millis(1500);

/// What Tiled shows of the map that it is editing.
pub struct TiledView {
    map: Arc<Path>,
    area: Rect,
    /// The camera has not gone there yet.
    is_awaited: bool,
}

pub fn listen(state: &State, summoned: bool) {
    let inbox = state.services.inbox.clone();
    let waker = state.services.waker.clone();
    std::thread::spawn(move || {
        if tiled::has_outdated_script(&inbox) {
            waker.send(News::Notice(OUTDATED.to_owned()));
        }
        let hear =
            |now: &TiledState, before: &TiledState| waker.send(News::Tiled((now.clone(), before.clone()).into()));
        if let Err(error) = inbox.listen(summoned, hear) {
            waker.send(News::Notice(format!("Tiled's extension cannot reach this window: {error}")));
        }
    });
}

pub fn follow(state: &mut State, now: &TiledState, before: &TiledState, context: &Context) {
    let map: Arc<Path> = real_path(&now.map).into();
    let is_summoned = now.summoned != before.summoned;
    let is_another_map = now.map != before.map;
    let is_edited = !now.has_the_edits_of(before);
    let click = if now.play == before.play { None } else { now.play };
    if is_summoned {
        tell_of_shortcomings(state, now);
    }

    if is_another_map {
        state.document.watcher.show_unsaved(real_path(&before.map).into(), Unsaved::default());
    }
    if is_edited || is_summoned {
        state.document.watcher.show_unsaved(map.clone(), now.unsaved());
    }

    // A world that holds the map shows its edits as it is, but play needs the map alone.
    let is_shown = match click {
        Some(_) => real_path(&state.document.request.path) == *map,
        None => state.document.parts().iter().any(|part| *part.level.map.path() == map),
    };
    if !is_shown && (is_summoned || is_another_map || click.is_some()) {
        state.open(now.map.clone());
    }
    if let Some(id) = now.object
        && (now.object != before.object || is_summoned)
    {
        state.view.selection = Some(Selection { map: map.clone(), subject: Subject::Object(id) });
    }
    if is_summoned || is_another_map || is_edited || now.view() != before.view() {
        state.view.in_tiled = now.view().map(|area| TiledView { map, area, is_awaited: true });
    }
    if let Some(click) = click {
        // A fresh request, so that play waits for the unsaved edits to be read.
        state.document.ask_again();
        state.play_from(PlayFrom::Point(DVec2::new(click.x, click.y)));
        context.send_viewport_cmd(ViewportCommand::Focus);
    }
}

fn tell_of_shortcomings(state: &mut State, script: &TiledState) {
    if script.script != tiled::edition() {
        state.tell(OUTDATED);
    } else if !script.has_timer {
        state.tell("This Tiled cannot report undo or its view. Choose Map > Send Edits to Tilescope there instead.");
    }
}

impl State {
    /// Where the camera should go to keep up with Tiled, if it has yet to.
    pub(super) fn take_area_in_tiled(&mut self) -> Option<Rect> {
        if !self.settings.follows_tiled {
            return None;
        }
        let view = self.view.in_tiled.as_mut().filter(|view| view.is_awaited)?;
        let part = self.document.parts().iter().find(|part| *part.level.map.path() == view.map)?;
        view.is_awaited = false;
        Some(view.area.moved(part.position))
    }

    pub(super) fn toggle_following_tiled(&mut self) {
        self.settings.follows_tiled.toggle();
        if let Some(view) = &mut self.view.in_tiled {
            view.is_awaited = true;
        }
    }

    pub(super) fn install_extension(&mut self) {
        match tiled::install(None, &self.services.inbox) {
            Ok(installation) => self.tell(installation.0.join("\n")),
            Err(error) => self.tell(format!("The extension is not installed: {error}")),
        }
    }

    pub(super) fn show_in_tiled(&mut self) {
        let Some(snapshot) = &self.document.snapshot else { return };
        let mut request = ShowRequest { file: snapshot.path.to_path_buf(), ..ShowRequest::default() };
        if let Some(part) = self.part() {
            let camera = &self.view.camera;
            let centre = (!camera.fitted).then_some(camera.centre - part.position);
            request = request_for(&part.level.map, self.subject(), centre);
        }
        let inbox = self.services.inbox.clone();
        request.is_untitled = inbox.holds(&request.file);
        let waker = self.services.waker.clone();
        std::thread::spawn(move || send_to_tiled(&request, &inbox, &waker));
    }
}

/// What has no place of its own is shown at `view_centre`.
fn request_for(map: &Map, subject: Subject, view_centre: Option<DVec2>) -> ShowRequest {
    if let Some((file, tile)) = in_tileset_file(map, subject) {
        return ShowRequest { file, tile, ..ShowRequest::default() };
    }
    let centre = subject.area(map).map(|area| area.centre()).or(view_centre);
    ShowRequest {
        file: map.path().to_path_buf(),
        centre: centre.map(Into::into),
        object: subject.object(map).map(|index| map.objects[index].id),
        layer: subject.layer(map).map(|index| map.layers[index].id),
        ..ShowRequest::default()
    }
}

/// The file of a tileset that has one, and the id of the tile there.
fn in_tileset_file(map: &Map, subject: Subject) -> Option<(PathBuf, Option<u32>)> {
    let (index, gid) = match subject {
        Subject::Tileset(index) => (index, None),
        Subject::Tile(gid) => (map.tileset_index(gid)?, Some(gid)),
        _ if map.shows_tileset => (0, subject.gid(map)),
        _ => return None,
    };
    let set = map.tilesets.get(index).filter(|set| !set.tileset.embedded)?;
    Some((set.tileset.source.path.to_path_buf(), gid.and_then(|gid| gid.id().checked_sub(set.first_gid))))
}

/// A Tiled that is running takes the request at once. One that has to be started finds it waiting.
fn send_to_tiled(request: &ShowRequest, inbox: &Inbox, waker: &Waker) {
    let tell = |notice: String| _ = waker.send(News::Notice(notice));
    if let Err(error) = inbox.ask_to_show(request) {
        return tell(format!("Tiled cannot be reached: {error}"));
    }
    let is_installed = tiled::is_installed(inbox);
    // A script that was installed by hand is known only by what it has sent.
    let may_answer = is_installed || inbox.state().is_some_and(|state| state.script == tiled::edition());
    if may_answer && inbox.is_request_taken_within(PATIENCE_WITH_TILED) {
        return;
    }
    if let Err(error) = tiled::open_in_tiled(&request.file) {
        tell(format!("Tiled could not be started: {error}. Put it on the PATH, or set TILED to its program."));
    } else if !may_answer && (request.centre.is_some() || request.tile.is_some()) {
        tell("Tiled opens the file. To have it go to the very spot, choose File > Install Tiled extension.".to_owned());
    }
}
