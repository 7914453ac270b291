//! The facts from `inspect`, as a table whose nested values unfold.

use eframe::egui::{Align, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use crate::app::surface::color;
use crate::app::widgets::{one_line, swatch};
use crate::inspect::{PropertyFact, PropertyFacts};
use crate::map::Color;

#[derive(Default)]
pub struct FactTable {
    /// The paths of the rows that are unfolded.
    unfolded: FxHashSet<String>,
}

#[derive(Default, Clone)]
struct Row {
    path: String,
    depth: usize,
    name: String,
    /// In full, as it is copied.
    value: String,
    /// What to show instead, if that differs.
    shown: Option<String>,
    kind: String,
    origin: String,
    overridden: bool,
    has_children: bool,
}

pub enum Clicked {
    Object(u32),
    Copied(String),
}

fn text_of(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if !items.iter().any(|item| item.is_object() || item.is_array()) => {
            items.iter().map(text_of).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

/// A fact's key, as a person would write it.
fn in_words(key: &str) -> String {
    match key {
        "tilewidth" => "tile width".to_owned(),
        "tileheight" => "tile height".to_owned(),
        "tilecount" => "tile count".to_owned(),
        "firstgid" => "first gid".to_owned(),
        _ => key.replace('_', " "),
    }
}

impl FactTable {
    fn add_value(&self, rows: &mut Vec<Row>, mut row: Row, value: &Json) {
        // JSON in a string is shown parsed.
        let parsed = value
            .as_str()
            .filter(|text| text.trim_start().starts_with(['{', '[']))
            .and_then(|text| serde_json::from_str::<Json>(text).ok());
        let children: Vec<(String, &Json)> = match parsed.as_ref().unwrap_or(value) {
            Json::Object(fields) => fields.iter().map(|(name, child)| (name.clone(), child)).collect(),
            Json::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
                items.iter().zip(0..).map(|(child, index)| (format!("{index}"), child)).collect()
            }
            _ => Vec::new(),
        };
        (row.value, row.has_children) = (text_of(value), !children.is_empty());
        if row.has_children {
            row.shown = Some(children.iter().map(|(name, _)| &**name).take(20).collect::<Vec<_>>().join(", "));
        }
        rows.push(row.clone());
        if !self.unfolded.contains(&row.path) {
            return;
        }
        for (name, child) in children {
            self.add_value(rows, row.child(&name), child);
        }
    }

    fn add_property(&self, rows: &mut Vec<Row>, mut row: Row, fact: &PropertyFact) {
        row.kind.clone_from(&fact.kind);
        row.origin = fact.from.unwrap_or_default().to_owned();
        row.shown.clone_from(&fact.label);
        match &fact.members {
            Some(members) => self.add_members(rows, &row, fact, members),
            None => self.add_value(rows, row.clone(), &fact.value),
        }
        for (index, loser) in fact.overrides.iter().enumerate() {
            let child = row.child(&format!("overrides {index}"));
            self.add_property(rows, Row { name: "overrides".to_owned(), overridden: true, ..child }, loser);
        }
    }

    fn add_members(&self, rows: &mut Vec<Row>, row: &Row, fact: &PropertyFact, members: &PropertyFacts) {
        let members = &members.0;
        let shown =
            if fact.custom_type.is_empty() { format!("{} values", members.len()) } else { fact.custom_type.clone() };
        rows.push(Row {
            value: fact.value.to_string(),
            shown: Some(shown),
            has_children: !members.is_empty(),
            ..row.clone()
        });
        if self.unfolded.contains(&row.path) {
            for (name, member) in members {
                self.add_property(rows, row.child(name), member);
            }
        }
    }

    /// The plain facts: all but those named in `skip`, and those that are empty.
    pub fn facts(&mut self, ui: &mut Ui, id: &str, facts: &impl serde::Serialize, skip: &[&str]) -> Option<Clicked> {
        let facts = serde_json::to_value(facts).ok()?;
        let is_empty = |value: &Json| {
            value.is_null()
                || value == ""
                || value.as_array().is_some_and(Vec::is_empty)
                || value.as_object().is_some_and(|fields| fields.is_empty())
        };
        let mut rows = Vec::new();
        for (name, value) in
            facts.as_object()?.iter().filter(|(name, value)| !skip.contains(&name.as_str()) && !is_empty(value))
        {
            let kind = if matches!(name.as_str(), "tint" | "background") { "color" } else { "" }.to_owned();
            // A file's name says more than the start of its path.
            let path = if matches!(name.as_str(), "image" | "file" | "template") { value.as_str() } else { None };
            let shown = path.map(|path| crate::problem::file_name(path.as_ref()));
            self.add_value(
                &mut rows,
                Row { path: name.clone(), name: in_words(name), kind, shown, ..Row::default() },
                value,
            );
        }
        self.table(ui, id, &rows, false)
    }

    pub fn properties(&mut self, ui: &mut Ui, id: &str, properties: &PropertyFacts) -> Option<Clicked> {
        let mut rows = Vec::new();
        for (name, fact) in &properties.0 {
            self.add_property(
                &mut rows,
                Row { path: format!("property {name}"), name: name.clone(), ..Row::default() },
                fact,
            );
        }
        self.table(ui, id, &rows, true)
    }

    fn table(&mut self, ui: &mut Ui, id: &str, rows: &[Row], with_origin: bool) -> Option<Clicked> {
        let (mut clicked, width) = (None, ui.available_width());
        let table = TableBuilder::new(ui)
            .id_salt((id, with_origin))
            .striped(true)
            .vscroll(false)
            .cell_layout(Layout::left_to_right(Align::Center));
        let origin_width = if with_origin { 50.0 } else { 0.0 };
        let name_width = (width * 0.36).min(170.0);
        let table = table
            .column(Column::exact(name_width).clip(true))
            .column(Column::exact((width - name_width - origin_width - 20.0).max(20.0)).clip(true));
        table.columns(Column::exact(origin_width).clip(true), usize::from(with_origin)).body(|mut body| {
            for row in rows.iter().take(2000) {
                body.row(16.0, |mut cells| {
                    cells.col(|ui| self.name_cell(ui, row));
                    cells.col(|ui| clicked = value_cell(ui, row).or(clicked.take()));
                    if with_origin {
                        cells.col(|ui| {
                            _ = ui
                                .label(RichText::new(&row.origin).weak().small())
                                .on_hover_text("Where this value is written")
                        });
                    }
                });
            }
        });
        clicked
    }

    fn name_cell(&mut self, ui: &mut Ui, row: &Row) {
        ui.add_space(2.0 + 10.0 * row.depth as f32);
        let arrow = if self.unfolded.contains(&row.path) { Icon::ChevronDown } else { Icon::ChevronRight };
        let name = one_line(&row.name);
        let text = RichText::new(if row.has_children { format!("{}{name}", arrow.unicode()) } else { name }).weak();
        let label =
            ui.add(Label::new(text).truncate().sense(if row.has_children { Sense::click() } else { Sense::hover() }));
        if label.clicked() && !self.unfolded.remove(&row.path) {
            self.unfolded.insert(row.path.clone());
        }
    }
}

impl Row {
    fn child(&self, name: &str) -> Self {
        Self {
            path: format!("{}/{name}", self.path),
            depth: self.depth + 1,
            name: name.to_owned(),
            overridden: self.overridden,
            ..Self::default()
        }
    }
}

fn value_cell(ui: &mut Ui, row: &Row) -> Option<Clicked> {
    if let Some(id) = row.value.parse().ok().filter(|id| row.kind == "object" && *id != 0) {
        return ui.link(format!("object {id}")).on_hover_text("Go to it").clicked().then_some(Clicked::Object(id));
    }
    if let Some(tint) = Color::parse(&row.value)
        && row.kind == "color"
    {
        swatch(ui, color(tint));
    }
    let text = RichText::new(one_line(row.shown.as_ref().unwrap_or(&row.value)));
    let label = Label::new(if row.overridden { text.weak().strikethrough() } else { text })
        .truncate()
        .show_tooltip_when_elided(false)
        .sense(Sense::click());
    let label = ui.add(label).on_hover_ui(|ui| {
        ui.label(row.value.chars().take(1200).collect::<String>());
        ui.weak(if row.kind.is_empty() {
            "Click to copy".to_owned()
        } else {
            format!("{} · click to copy", one_line(&row.kind))
        });
    });
    label.clicked().then(|| {
        ui.ctx().copy_text(row.value.clone());
        Clicked::Copied(row.name.clone())
    })
}
