//! The page of whatever is selected.

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Shape, Sides, Stroke, Ui, Vec2, vec2};
use glam::IVec2;
use lucide_icons::Icon;
use serde::Serialize;

use super::fact_table::{Clicked, FactTable};
use super::problems::{route_to, show_me};
use super::{Panel, map_or_hint, terrain};
use crate::app::State;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::surface::color;
use crate::app::widgets::{command_button, hint, named, one_line, prose, section, sprite_in, with_icon};
use crate::app::{Command, Subject, Tab};
use crate::draw::Overlay;
use crate::inspect::{
    Explanation, Facts, Number, gid_facts, layer_cell_facts, layer_facts, map_summary, object_facts, pair,
    tileset_facts,
};
use crate::map::{Gid, TileRef};
use crate::problem::file_name;
use crate::snapshot::Part;

const TWO_COLUMNS: f32 = 540.0;

#[derive(Default)]
pub struct Inspector {
    table: FactTable,
}

/// How an object's body stands in the run under way.
#[derive(Serialize)]
struct Live {
    state: &'static str,
    feet: [Number; 2],
    velocity: [Number; 2],
    contacts: String,
    health: Option<i32>,
}

/// One frame's drawing of a page.
struct Page<'a> {
    table: &'a mut FactTable,
    app: &'a AppContext<'a>,
    state: &'a State,
    part: &'a Part,
}

impl Panel for Inspector {
    fn has_something_to_say(&self, state: &State) -> bool {
        state.view.selection.is_some() || state.part().is_some_and(|part| part.level.map.shows_tileset)
    }

    fn show(&mut self, ui: &mut Ui, app: &AppContext) {
        let Some(part) = map_or_hint(ui, app) else { return };
        let mut page = Page { table: &mut self.table, app, state: app.state, part };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| page.show(ui, app.state.subject()));
    }
}

impl Page<'_> {
    fn show(&mut self, ui: &mut Ui, subject: Subject) {
        let level = &*self.part.level;
        let map = &*level.map;
        match subject {
            // A tileset that is opened alone is laid out as a map, which is none of its own facts.
            Subject::Map | Subject::Layer(_) if map.shows_tileset => self.tileset(ui, 0),
            Subject::Cell { .. } if map.shows_tileset => match subject.gid(map) {
                Some(gid) => self.show(ui, Subject::Tile(gid)),
                None => self.tileset(ui, 0),
            },
            Subject::Map => self.map(ui),
            Subject::Cell { cell, .. } => self.cell(ui, cell, subject.layer(map)),
            Subject::Object(_) if let Some(index) = subject.object(map) => self.object(ui, index),
            Subject::Layer(_) if let Some(index) = subject.layer(map) => {
                self.whole(ui, &map.layers[index].name, None, &layer_facts(level, index));
            }
            Subject::Tileset(index) if index < map.tilesets.len() => self.tileset(ui, index),
            Subject::Tile(gid) if let Some(facts) = gid_facts(level, gid) => {
                let title = match map.tile(gid) {
                    Some(tile) if map.shows_tileset => format!("tile {}", tile.id),
                    _ => format!("gid {}", gid.id()),
                };
                self.whole(ui, &title, Some(gid), &facts);
            }
            _ => hint(ui, "What was selected is no longer in the map. Click anything to inspect it."),
        }
    }

    fn react(&mut self, clicked: Option<Clicked>) {
        match clicked {
            Some(Clicked::Object(id)) => self.app.reveal(self.part, Subject::Object(id)),
            Some(Clicked::Copied(name)) => self.app.tell(format!("Copied the value of {}.", one_line(&name))),
            None => {}
        }
    }

    /// The sprite, the title, and the meaning in words.
    fn heading(&mut self, ui: &mut Ui, title: &str, gid: Option<Gid>, explanation: Option<&Explanation>) {
        ui.horizontal_top(|ui| {
            if let Some((gid, tile)) = gid.and_then(|gid| Some((gid, self.part.level.map.tile(gid)?))) {
                self.portrait(ui, gid, tile);
            }
            ui.vertical(|ui| {
                self.title(ui, title);
                let Some(explanation) = explanation else { return };
                ui.add(Label::new(prose(&explanation.meaning)).wrap());
                if let Some(rule) = &explanation.because {
                    ui.add(Label::new(RichText::new(format!("Why: {}", prose(rule))).weak()).wrap());
                }
            });
        });
        for sentence in explanation.into_iter().flat_map(|explanation| &explanation.does) {
            ui.add(Label::new(prose(sentence)).wrap());
        }
    }

    fn title(&self, ui: &mut Ui, title: &str) {
        let text = Label::new(RichText::new(one_line(title)).heading().strong()).truncate();
        Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(text),
            |ui| command_button(ui, self.app, Command::ShowInTiled, false),
        );
    }

    fn portrait(&mut self, ui: &mut Ui, gid: Gid, tile: TileRef) {
        let Some(sprite) = tile.sprite() else { return };
        let (room, response) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::click());
        let rect = sprite_in(ui, self.app.textures, room, sprite);
        let scale = rect.width() / tile.size().x as f32;
        for shape in tile.shapes() {
            let points = shape
                .flat_outline()
                .into_iter()
                .map(|point| rect.min + vec2(point.x as f32, point.y as f32) * scale)
                .collect();
            let stroke = Stroke::new(1.0, color(Overlay::TileShape.color()));
            ui.painter_at(room).add(if shape.shape.is_closed() {
                Shape::closed_line(points, stroke)
            } else {
                Shape::line(points, stroke)
            });
        }
        if named(response, "Show this tile in its tileset").on_hover_text("Show this tile in its tileset").clicked() {
            self.app.select(self.part, Subject::Tile(Gid(gid.id())));
            self.app.send(Action::ShowPanel(Tab::Tilesets));
        }
    }

    /// What `lead` adds, the properties, and then the facts: beside those, if there is the width.
    fn sheet(&mut self, ui: &mut Ui, id: &str, facts: &Facts<impl Serialize>, lead: impl FnOnce(&mut Self, &mut Ui)) {
        if ui.available_width() < TWO_COLUMNS {
            lead(self, ui);
            self.properties(ui, id, facts);
            section(ui, "Facts");
            self.facts(ui, id, facts);
            return;
        }
        ui.columns_const(|[left, right]| {
            left.with_layout(Layout::top_down(Align::Min), |ui| {
                lead(self, ui);
                self.properties(ui, id, facts);
            });
            right.with_layout(Layout::top_down(Align::Min), |ui| self.facts(ui, id, facts));
        });
    }

    fn properties(&mut self, ui: &mut Ui, id: &str, facts: &Facts<impl Serialize>) {
        if !facts.properties.0.is_empty() {
            section(ui, "Properties");
            let clicked = self.table.properties(ui, id, &facts.properties);
            self.react(clicked);
        }
    }

    fn facts(&mut self, ui: &mut Ui, id: &str, facts: &Facts<impl Serialize>) {
        let mut skipped = vec!["role", "sounds"];
        if self.part.level.map.shows_tileset {
            // Only a map gives tiles their gids.
            skipped.extend(["gid", "firstgid"]);
        }
        let clicked = self.table.facts(ui, id, &facts.details, &skipped);
        self.react(clicked);
    }

    fn whole(&mut self, ui: &mut Ui, title: &str, gid: Option<Gid>, facts: &Facts<impl Serialize>) {
        self.sheet(ui, title, facts, |page, ui| {
            page.heading(ui, title, gid, facts.explanation.as_ref());
            if let Some(tile) = gid.and_then(|gid| page.part.level.map.tile(gid)) {
                terrain::of_tile(ui, tile);
            }
        });
    }

    fn tileset(&mut self, ui: &mut Ui, index: usize) {
        let map = &self.part.level.map;
        let tileset = &map.tilesets[index].tileset;
        self.sheet(ui, "tileset", &tileset_facts(map, index), |page, ui| {
            page.title(ui, &tileset.name);
            ui.label(if tileset.sheet.is_some() { "tileset" } else { "collection of images" });
            terrain::of_tileset(ui, tileset);
        });
    }

    fn map(&mut self, ui: &mut Ui) {
        let map = &self.part.level.map;
        self.sheet(ui, "map", &map_summary(&self.part.level), |page, ui| {
            page.title(ui, &file_name(map.path()));
            ui.weak("Click anything on the map to inspect it; click again for what lies beneath.");
            section(ui, "Tilesets");
            for (index, set) in map.tilesets.iter().enumerate() {
                if ui.link(one_line(&set.tileset.name)).on_hover_text("Inspect this tileset").clicked() {
                    page.app.select(page.part, Subject::Tileset(index));
                }
            }
        });
    }

    fn cell(&mut self, ui: &mut Ui, cell: IVec2, chosen: Option<usize>) {
        let (level, map) = (&*self.part.level, &*self.part.level.map);
        let others = (0..map.layers.len()).rev().filter(|layer| Some(*layer) != chosen);
        let stack: Vec<_> = chosen
            .into_iter()
            .chain(others)
            .filter_map(|layer| Some((layer, layer_cell_facts(level, layer, cell)?)))
            .collect();
        ui.weak(format!("Cell {}, {}", cell.x, cell.y));
        if stack.is_empty() {
            hint(ui, "No layer has a tile here.");
        }
        for (position, (layer, facts)) in stack.iter().enumerate() {
            if position > 0 {
                ui.separator();
            }
            let gid = Subject::Cell { layer: Some(LayerKey::of(map, *layer)), cell }.gid(map);
            ui.push_id(layer, |ui| {
                self.whole(
                    ui,
                    &format!("gid {} on {}", gid.unwrap_or_default().id(), map.layers[*layer].name),
                    gid,
                    facts,
                )
            });
        }
    }

    fn object(&mut self, ui: &mut Ui, index: usize) {
        let (level, object) = (&*self.part.level, &self.part.level.map.objects[index]);
        let facts = object_facts(level, index);
        self.sheet(ui, "object", &facts, |page, ui| {
            page.heading(ui, &object.title(), Some(object.gid), facts.explanation.as_ref());
            page.in_play(ui, index);
            page.sounds(ui, index);
        });
    }

    /// Whether the player can get to an object, and what it is doing in the run under way.
    fn in_play(&mut self, ui: &mut Ui, index: usize) {
        let object = &self.part.level.map.objects[index];
        if let Some(target) = self.state.analysis.routes.as_ref().and_then(|routes| routes.to_object(object.id)) {
            ui.horizontal(|ui| {
                ui.label(with_icon(Icon::Route, target.verdict.words()))
                    .on_hover_text("Whether the player can get here");
                if let Some(route) = route_to(self.state, object.id) {
                    show_me(ui, self.app, route);
                }
            });
        }
        if let Some(live) = self.live(index) {
            section(ui, "Now");
            self.table.facts(ui, "live", &live, &[]);
        }
    }

    fn live(&self, index: usize) -> Option<Live> {
        let run = self
            .state
            .play
            .current()
            .map(|play| &play.run)
            .filter(|run| std::sync::Arc::ptr_eq(&run.level, &self.part.level))?;
        let (level, player) = (&run.level, &run.world.player);
        let (actor, body, state, health) = match run.world.crowd.member_of(index) {
            _ if level.spawn == Some(index) => (&level.player, player.body, player.action.name(), Some(player.health)),
            Some(mover) => {
                let state = if run.world.is_gone(level, index) { "gone" } else { mover.clip_name(level) };
                let hits = player.changes.wear_of(mover.actor).map_or(0, |wear| wear.hits);
                (mover.of(level), mover.body, state, mover.of(level).health.map(|health| health - hits))
            }
            None => return None,
        };
        let rounded = |vector: glam::Vec2| pair((vector.as_dvec2() * 10.0).round() / 10.0);

        let feet = rounded(actor.bounds_at(body.position).feet());
        Some(Live { state, feet, velocity: rounded(body.velocity), contacts: body.contacts.words(), health })
    }

    fn sounds(&mut self, ui: &mut Ui, index: usize) {
        let sounds = &self.part.level.actors[index].sounds;
        if sounds.is_empty() {
            return;
        }
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            ui.strong("Sounds");
            for sound in sounds.iter().take(100) {
                let name = one_line(&sound.name);
                if ui
                    .button(with_icon(Icon::Play, &name))
                    .accessible_name(format!("Play {name}"))
                    .on_hover_text(one_line(&sound.path))
                    .clicked()
                {
                    match self.part.sounds.get(&sound.path) {
                        None => self.app.tell(format!("{} does not exist.", one_line(&sound.path))),
                        Some(_) if self.state.settings.muted => self.app.tell("Sound is muted."),
                        Some(file) => self.app.send(Action::PlaySound(file.clone())),
                    }
                }
            }
            command_button(ui, self.app, Command::Mute, false);
        });
    }
}
