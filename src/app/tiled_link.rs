//! Doing what Tiled's extension asks.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Context, ViewportCommand};
use glam::Vec2;

use super::news::News;
use super::selection::Selection;
use super::{PlayFrom, State, Subject};
use crate::tiled::TiledState;

pub fn listen(state: &State, summoned: bool) {
    let (inbox, waker) = (state.services.inbox.clone(), state.services.waker.clone());
    std::thread::spawn(move || {
        if let Err(error) =
            inbox.listen(summoned, |now, before| waker.send(News::Tiled((now.clone(), before.clone()).into())))
        {
            waker.send(News::Notice(format!("Tiled's extension cannot reach this window: {error}")));
        }
    });
}

pub fn follow(state: &mut State, now: &TiledState, before: &TiledState, context: &Context) {
    let real = |path: &Path| Arc::<Path>::from(dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
    let (map, summoned) = (real(&now.map), now.summoned != before.summoned);
    if before.map != now.map {
        state.document.watcher.substitute(real(&before.map), None);
    }
    if now.edited != before.edited || now.unsaved != before.unsaved || summoned {
        state.document.watcher.substitute(map.clone(), now.unsaved.as_deref().map(Arc::from));
    }
    // A world that holds the map shows its edits as it is.
    let is_shown = state.document.parts().iter().any(|part| *part.level.map.path() == map);
    let plays = now.play.filter(|_| now.play != before.play);
    if (summoned || before.map != now.map) && !is_shown || plays.is_some() && *state.document.request.path != *map {
        state.open(map.to_path_buf());
    }
    if let Some(id) = now.object.filter(|_| now.object != before.object || summoned) {
        state.view.selection = Some(Selection { map, subject: Subject::Object(id) });
    }
    if let Some(click) = plays {
        // A fresh request, so that play waits for the unsaved edits to be read.
        state.document.ask_again();
        state.play_from(PlayFrom::Point(Vec2::new(click.x, click.y).as_dvec2()));
        context.send_viewport_cmd(ViewportCommand::Focus);
    }
}
