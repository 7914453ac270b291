//! The page of whatever is selected.

use eframe::egui::{Label, RichText, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, vec2};
use glam::IVec2;
use lucide_icons::Icon;
use serde_json::{Value as Json, json};

use super::fact_table::{Clicked, FactTable};
use super::problems::{route_to, show_me};
use super::{Panel, map_or_hint};
use crate::app::State;
use crate::app::action::Action;
use crate::app::context::AppContext;
use crate::app::selection::LayerKey;
use crate::app::surface::color;
use crate::app::widgets::{command_button, hint, named, one_line, sprite_in, with_icon};
use crate::app::{Command, Subject, Tab};
use crate::draw::Overlay;
use crate::inspect::{gid_facts, layer_cell_facts, layer_facts, map_summary, object_facts, pair, tileset_facts};
use crate::map::{Gid, TileRef};
use crate::problem::file_name;
use crate::snapshot::Part;

#[derive(Default)]
pub struct Inspector {
    table: FactTable,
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
        let state = app.state;
        let (subject, level, map) = (state.subject(), &*part.level, &*part.level.map);
        let mut page = Page { table: &mut self.table, app, state, part };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match (subject, subject.object(map), subject.layer(map)) {
                (Subject::Map, ..) => page.map(ui),
                (Subject::Cell { cell, .. }, _, layer) => page.cell(ui, cell, layer),
                (_, Some(index), _) => page.object(ui, index),
                (Subject::Layer(_), _, Some(index)) => {
                    page.whole(ui, &map.layers[index].name, None, &layer_facts(level, index))
                }
                (Subject::Tileset(index), ..) if index < map.tilesets.len() => {
                    page.whole(ui, &map.tilesets[index].tileset.name, None, &tileset_facts(map, index));
                    command_button(ui, page.app, Command::OpenInTiled, true);
                }
                (Subject::Tile(gid), ..) if let Some(facts) = gid_facts(level, gid) => {
                    page.whole(ui, &format!("gid {}", gid.id()), Some(gid), &facts)
                }
                _ => hint(ui, "What was selected is no longer in the map. Click anything to inspect it."),
            }
        });
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).strong());
}

impl Page<'_> {
    fn react(&mut self, clicked: Option<Clicked>) {
        match clicked {
            Some(Clicked::Object(id)) => self.app.reveal(self.part, Subject::Object(id)),
            Some(Clicked::Copied(name)) => self.app.tell(format!("Copied the value of {}.", one_line(&name))),
            None => {}
        }
    }

    /// The sprite, the title, and the meaning in words.
    fn heading(&mut self, ui: &mut Ui, title: &str, gid: Option<Gid>, facts: &Json) {
        ui.horizontal_top(|ui| {
            if let Some((gid, tile)) = gid.and_then(|gid| Some((gid, self.part.level.map.tile(gid)?))) {
                self.portrait(ui, gid, tile);
            }
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(one_line(title)).heading().strong()).truncate());
                facts["meaning"]
                    .as_str()
                    .or(facts["role"].as_str())
                    .inspect(|meaning| _ = ui.add(Label::new(*meaning).wrap()));
                facts["because"].as_str().inspect(|rule| {
                    _ = ui.add(Label::new(RichText::new(format!("Why: {}", one_line(rule))).weak().small()).wrap())
                });
            });
        });
    }

    fn portrait(&mut self, ui: &mut Ui, gid: Gid, tile: TileRef) {
        let Some(sprite) = tile.sprite() else { return };
        let (room, response) = ui.allocate_exact_size(Vec2::splat(80.0), Sense::click());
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

    fn tables(&mut self, ui: &mut Ui, id: &str, facts: &Json) {
        if facts["properties"].as_object().is_some_and(|properties| !properties.is_empty()) {
            section(ui, "Properties");
            let clicked = self.table.properties(ui, id, &facts["properties"]);
            self.react(clicked);
        }
        section(ui, "Facts");
        let clicked = self.table.facts(ui, id, facts, &["properties", "meaning", "because", "role", "sounds"]);
        self.react(clicked);
    }

    fn whole(&mut self, ui: &mut Ui, title: &str, gid: Option<Gid>, facts: &Json) {
        self.heading(ui, title, gid, facts);
        self.tables(ui, title, facts);
    }

    fn map(&mut self, ui: &mut Ui) {
        let map = &self.part.level.map;
        self.heading(ui, &file_name(map.path()), None, &Json::Null);
        ui.add(
            Label::new(
                RichText::new("Click anything on the map to inspect it; click again for what lies beneath.").weak(),
            )
            .wrap(),
        );
        self.tables(ui, "map", &map_summary(&self.part.level));
        section(ui, "Tilesets");
        for (index, set) in map.tilesets.iter().enumerate() {
            if ui.link(one_line(&set.tileset.name)).on_hover_text("Inspect this tileset").clicked() {
                self.app.select(self.part, Subject::Tileset(index));
            }
        }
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
        self.heading(ui, &object.title(), Some(object.gid), &facts);
        if let Some(target) = self.state.analysis.routes.as_ref().and_then(|routes| routes.to_object(object.id)) {
            ui.horizontal(|ui| {
                ui.label(with_icon(Icon::Route, target.verdict.name()))
                    .on_hover_text("Whether the player can get here, with enemies not counted");
                if let Some(route) = route_to(self.state, object.id) {
                    show_me(ui, self.app, route);
                }
            });
        }
        if let Some(live) = self.live(index) {
            section(ui, "Now");
            self.table.facts(ui, "live", &live, &[]);
        }
        self.sounds(ui, index);
        self.tables(ui, "object", &facts);
    }

    /// How an object's body stands in the run under way.
    fn live(&self, index: usize) -> Option<Json> {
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

        Some(
            json!({"state": state, "feet": rounded(actor.bounds_at(body.position).feet()), "velocity": rounded(body.velocity), "contacts": body.contacts.words(), "health": health}),
        )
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
