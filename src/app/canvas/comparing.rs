//! A comparison on the map: its marks, or the old version under a swipe.

use std::sync::{Arc, Weak};

use eframe::egui::{Align2, Color32, CursorIcon, Rect, Sense, Stroke, StrokeKind, pos2, vec2};
use glam::DVec2;

use super::DrawnMap;
use super::marks::{caption, outlined};
use crate::app::changes::{Baseline, ChangeView, Compared, ComparedMap};
use crate::app::context::AppContext;
use crate::app::surface::{Surface, WHOLE_TEXTURE, color};
use crate::app::widgets::{named, one_line};
use crate::app::{Command, lettering};
use crate::diff::{ChangeKind, Side};
use crate::draw::{ChangeMarks, Overlays, Scene, Stage, View, change_color, labels};
use crate::map::{Bitmap, Color};

/// Over all that did not change, so that marks can be told from busy art and from overlays.
const SHADE: Color = Color::rgb(0x0d0f14).with_alpha(96);
const GRIP_WIDTH: f32 = 16.0;

pub struct Comparing {
    /// How far across the canvas the swipe's line is, from 0 to 1.
    swipe: f32,
    marks: Option<(MarksLook, Arc<Bitmap>)>,
    old: Option<(OldLook, Surface)>,
}

/// Tells one comparison from another without keeping it alive.
struct Identity(Weak<[ComparedMap]>);

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// What decides the picture of the marks.
#[derive(PartialEq)]
struct MarksLook {
    maps: Identity,
    shown: Side,
    view: View,
    eye: Option<DVec2>,
}

/// What decides the picture of the old version, beside the view and the time.
#[derive(PartialEq)]
struct OldLook {
    maps: Identity,
    shown_layers: Vec<Vec<bool>>,
    overlays: Overlays,
    background: u32,
}

impl Default for Comparing {
    fn default() -> Self {
        Self { swipe: 0.5, marks: None, old: None }
    }
}

impl Comparing {
    /// Tells whether the pointer is over the old side of a swipe, where the new map's facts would mislead.
    pub fn show(&mut self, drawn: &DrawnMap, app: &AppContext) -> bool {
        let changes = &app.state.changes;
        let Some(compared) = changes.compared() else {
            *self = Self::default();
            return false;
        };
        let shown = app.state.document.shown_side();
        let mut is_over_old = false;
        if app.state.play.current().is_none() {
            match changes.view {
                ChangeView::Highlight => self.highlight(drawn, app, compared, shown),
                ChangeView::Swipe if shown == Side::New => {
                    is_over_old = self.swipe(drawn, compared, &baseline_name(app))
                }
                ChangeView::Swipe | ChangeView::Flip => {}
            }
            let row = changes.cursor.and_then(|row| compared.rows.get(row));
            if let Some(area) = row.and_then(|row| compared.area_of(row, shown)) {
                let rect = drawn.placed.rect_of(area).expand(5.0);
                let corners = vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
                outlined(drawn.painter, corners, true, Stroke::new(1.5, Color32::WHITE));
            }
        }
        is_over_old
    }

    fn highlight(&mut self, drawn: &DrawnMap, app: &AppContext, compared: &Compared, shown: Side) {
        if compared.maps.iter().all(|map| map.marks.spots(&map.comparison).next().is_none()) {
            return;
        }
        let view = drawn.placed.view;
        let look = MarksLook { maps: Identity(Arc::downgrade(&compared.maps)), shown, view, eye: drawn.scene.eye };
        self.marks.take_if(|(kept, _)| *kept != look);
        let (_, bitmap) = self.marks.get_or_insert_with(|| {
            let mut pixels = vec![SHADE.premultiplied(); view.area().area() as usize];
            for map in compared.maps.iter().filter(|map| !map.comparison.is_same()) {
                let ComparedMap { comparison, marks, .. } = map;
                let stage = &Stage::new(&comparison.maps.new, compared.origin_of(map, shown));
                let marks = ChangeMarks { comparison, marks, scene: drawn.scene, stage, view: &view, filled: true };
                marks.cut_out(&mut pixels);
                marks.draw(&mut pixels);
            }
            (look, Bitmap::new(view.size, pixels).into())
        });
        drawn.painter.image(app.textures.of(drawn.ui.ctx(), bitmap), drawn.placed.rect, WHOLE_TEXTURE, Color32::WHITE);
    }

    fn swipe(&mut self, drawn: &DrawnMap, compared: &Compared, name: &str) -> bool {
        let rect = drawn.placed.rect;
        self.drag_line(drawn);
        let x = rect.lerp_inside(vec2(self.swipe, 0.0)).x.round();
        let old_side = rect.with_max_x(x);
        let painter = drawn.painter.with_clip_rect(old_side);

        let scene = old_scene(compared, drawn.scene);
        let look = OldLook {
            maps: Identity(Arc::downgrade(&compared.maps)),
            shown_layers: scene.stages.iter().map(|stage| stage.shown.clone()).collect(),
            overlays: scene.overlays,
            background: scene.background,
        };
        let (kept, mut surface) =
            self.old.take().map_or_else(Default::default, |(kept, surface)| (Some(kept), surface));
        surface.show(&painter, drawn.placed, &scene, kept.as_ref() == Some(&look));
        self.old = Some((look, surface));
        for label in &labels(&scene, &drawn.placed.view) {
            lettering::paint(&painter, drawn.placed, label);
        }

        outlined(
            drawn.painter,
            vec![pos2(x, rect.top()), pos2(x, rect.bottom())],
            false,
            Stroke::new(2.0, Color32::WHITE),
        );
        let knob = pos2(x, rect.center().y);
        drawn.painter.circle(knob, 7.0, Color32::WHITE, Stroke::new(1.0, Color32::from_black_alpha(160)));
        let top = rect.top() + 8.0;
        caption(drawn.painter, pos2(x - 10.0, top), Align2::RIGHT_TOP, name.to_owned(), Color32::WHITE);
        caption(drawn.painter, pos2(x + 10.0, top), Align2::LEFT_TOP, "now".to_owned(), Color32::WHITE);
        drawn.ui.input(|input| input.pointer.latest_pos()).is_some_and(|pointer| old_side.contains(pointer))
    }

    fn drag_line(&mut self, drawn: &DrawnMap) {
        let rect = drawn.placed.rect;
        let grip = Rect::from_center_size(rect.lerp_inside(vec2(self.swipe, 0.5)), vec2(GRIP_WIDTH, rect.height()));
        let response = named(drawn.ui.interact(grip, drawn.response.id.with("swipe"), Sense::DRAG), "Swipe line");
        if let Some(pointer) = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() {
            self.swipe = ((pointer.x - rect.left()) / rect.width()).clamp(0.02, 0.98);
        }
    }
}

fn baseline_name(app: &AppContext) -> String {
    match &app.state.changes.baseline {
        Some(Baseline::Save(0)) => "as opened".to_owned(),
        Some(baseline) => one_line(&baseline.name()),
        None => String::new(),
    }
}

/// Says which version is on show, where that may be in doubt.
pub fn which_version(drawn: &DrawnMap, app: &AppContext) {
    let changes = &app.state.changes;
    let keys = || Command::ShowOld.keys(drawn.ui.ctx());
    if app.state.document.shown_side() == Side::Old {
        let amber = color(change_color(ChangeKind::Changed));
        drawn.painter.rect_stroke(drawn.placed.rect, 0.0, Stroke::new(2.0, amber), StrokeKind::Inside);
        corner_note(drawn, format!("Old version: {} · {} goes back", baseline_name(app), keys()), amber);
    } else if changes.view == ChangeView::Flip && changes.compared().is_some() {
        corner_note(drawn, format!("Now · {} flips to the old version", keys()), Color32::WHITE);
    }
}

fn corner_note(drawn: &DrawnMap, words: String, color: Color32) {
    caption(drawn.painter, drawn.placed.rect.right_top() + vec2(-12.0, 10.0), Align2::RIGHT_TOP, words, color);
}

/// The old maps where their contents now lie, with the layers that are hidden in the window hidden too.
fn old_scene<'a>(compared: &'a Compared, like: &Scene) -> Scene<'a> {
    let stage_of = |map: &'a ComparedMap| {
        let comparison = &map.comparison;
        let position = compared.origin_of(map, Side::New) + comparison.screen_shift;
        let level = &compared.snapshots.old.parts[map.part.old].level;
        let mut stage = Stage { level: Some(level), ..Stage::new(&comparison.maps.old, position) };
        let new = like.stages.get(map.part.new).filter(|new| std::ptr::eq(new.map, &*comparison.maps.new));
        for (layer, shown) in stage.shown.iter_mut().enumerate() {
            if let Some((new, partner)) = new.zip(comparison.layer_partner(Side::Old, layer))
                && new.shown[partner] != new.map.layers[partner].total.visible
            {
                *shown = new.shown[partner];
            }
        }
        stage
    };
    let Scene { time_ms, background, eye, overlays, line_scale, .. } = *like;
    Scene { stages: compared.maps.iter().map(stage_of).collect(), time_ms, background, eye, overlays, line_scale }
}
