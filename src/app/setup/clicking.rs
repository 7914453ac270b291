//! From a point of the canvas to a click that a rule can be made of, and back from a rule to the canvas.

use eframe::egui::{Context, Id};
use glam::DVec2;

use crate::app::State;
use crate::app::staging::Staging;
use crate::draw::pick;
use crate::rules::Kind;
use crate::setup::{Click, Proposal};

/// How near to a line or a point counts as on it, in points.
const TOLERANCE: f64 = 5.0;

/// Hidden layers count too, after those on show: that is where many games keep their collision and their doors.
pub fn click_at(state: &State, point: DVec2) -> Option<Click> {
    let staging = Staging::of(state)?;
    let mut scene = staging.scene(state.view.time_ms as u64);
    scene.eye = Some(state.view.camera.centre);
    let slack = TOLERANCE / state.view.camera.zoom;
    let mut under = pick(&scene, point, slack);
    for stage in &mut scene.stages {
        stage.shown.fill(true);
    }
    for hidden in pick(&scene, point, slack) {
        if !under.contains(&hidden) {
            under.push(hidden);
        }
    }
    let parts = state.document.parts();
    let holder = parts.iter().rposition(|part| part.level.map.screen_bounds().contains(point - part.position));
    let index = under.first().map(|(index, _)| *index).or(holder).unwrap_or(state.focus());
    let part = parts.get(index)?;
    let stems = state.document.listing().iter().filter_map(|path| path.file_stem());
    Some(Click {
        level: part.level.clone(),
        point: part.level.from_screen(point - part.position),
        under: under.into_iter().filter(|(map, _)| *map == index).map(|(_, picked)| picked).collect(),
        map_names: stems.map(|stem| stem.to_string_lossy().into_owned()).collect(),
    })
}

fn lit_id() -> Id {
    Id::unique("lit proposal")
}

/// Shows what a proposal matches, the next time that the map is painted.
pub fn light(context: &Context, kind: Kind, proposal: &Proposal) {
    context.data_mut(|data| data.insert_temp(lit_id(), Some((kind, proposal.clone()))));
}

pub fn take_lit(context: &Context) -> Option<(Kind, Proposal)> {
    context.data_mut(|data| data.remove_temp::<Option<(Kind, Proposal)>>(lit_id())).flatten()
}
