//! As much of Markdown as the manual uses, laid out to fit the window.

use eframe::egui::{Align, Frame, Label, Layout, RichText, Separator, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    blocks: Vec<Block>,
}

enum Block {
    Heading(HeadingLevel, Vec<Span>),
    Paragraph(Vec<Span>),
    Item(Vec<Span>),
    Code(String),
    /// Rows of cells. The first is the head.
    Table(Vec<Vec<Vec<Span>>>),
}

#[derive(Clone, Default)]
struct Span {
    text: String,
    is_strong: bool,
    is_code: bool,
    /// The file of the page that it leads to.
    link: Option<String>,
}

/// A page while it is being read.
#[derive(Default)]
struct PageBuilder {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    style: Span,
    row: Vec<Vec<Span>>,
    rows: Vec<Vec<Vec<Span>>>,
}

impl PageBuilder {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) => self.add_text(&text),
            Event::SoftBreak => self.add_text(" "),
            Event::Code(text) => {
                self.spans.push(Span { text: text.into_string(), is_code: true, ..self.style.clone() })
            }
            Event::Start(Tag::Strong | Tag::TableHead) => self.style.is_strong = true,
            Event::Start(Tag::Link { dest_url, .. }) => {
                self.style.link = dest_url.split('#').next().filter(|file| file.ends_with(".md")).map(str::to_owned);
            }
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        self.spans.push(Span { text: text.to_owned(), ..self.style.clone() });
    }

    fn end(&mut self, tag: TagEnd) {
        let spans = &mut self.spans;
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Link => self.style.link = None,
            // A picture has a paragraph to itself, and the window is its own picture.
            TagEnd::Image => spans.clear(),
            TagEnd::Heading(level) => self.blocks.push(Block::Heading(level, std::mem::take(spans))),
            TagEnd::Paragraph if !spans.is_empty() => self.blocks.push(Block::Paragraph(std::mem::take(spans))),
            TagEnd::Item if !spans.is_empty() => self.blocks.push(Block::Item(std::mem::take(spans))),
            TagEnd::CodeBlock => self.blocks.push(Block::Code(plain_text(&std::mem::take(spans)))),
            TagEnd::TableCell => self.row.push(std::mem::take(spans)),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.style.is_strong = false;
                self.rows.push(std::mem::take(&mut self.row));
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }
}

fn plain_text(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

impl Page {
    pub fn parse(text: &str) -> Self {
        let mut builder = PageBuilder::default();
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            builder.take(event);
        }
        Self { blocks: builder.blocks }
    }

    pub fn title(&self) -> String {
        match self.blocks.first() {
            Some(Block::Heading(_, spans)) => plain_text(spans),
            _ => String::new(),
        }
    }

    /// Returns the file of the page whose link was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<&str> {
        let mut followed = None;
        ui.set_max_width(ui.available_width() - 14.0);
        for block in &self.blocks {
            ui.add_space(4.0);
            match block {
                Block::Heading(level, spans) => heading(ui, *level, spans),
                Block::Paragraph(spans) => paragraph(ui, spans, &mut followed),
                Block::Item(spans) => {
                    ui.horizontal_top(|ui| {
                        ui.label("•");
                        ui.vertical(|ui| paragraph(ui, spans, &mut followed));
                    });
                }
                Block::Code(text) => code(ui, text),
                Block::Table(rows) => table(ui, rows, &mut followed),
            }
        }
        followed
    }
}

fn heading(ui: &mut Ui, level: HeadingLevel, spans: &[Span]) {
    let size = match level {
        HeadingLevel::H1 => 21.0,
        HeadingLevel::H2 => 17.0,
        _ => 14.0,
    };
    ui.add_space(6.0);
    ui.label(RichText::new(plain_text(spans)).size(size).strong());
}

fn paragraph<'a>(ui: &mut Ui, spans: &'a [Span], followed: &mut Option<&'a str>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for span in spans {
            let mut text = RichText::new(&span.text);
            if span.is_code {
                text = text.code();
            }
            if span.is_strong {
                text = text.strong();
            }
            if span.link.is_none() {
                ui.label(text);
            } else if ui.link(text).clicked() {
                *followed = span.link.as_deref();
            }
        }
    });
}

fn code(ui: &mut Ui, text: &str) {
    Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(text.trim_end()).monospace()).selectable(true).wrap());
    });
}

fn table<'a>(ui: &mut Ui, rows: &'a [Vec<Vec<Span>>], followed: &mut Option<&'a str>) {
    let shares = column_shares(rows);
    let gaps = ui.spacing().item_spacing.x * shares.len() as f32;
    let width = (ui.available_width() - gaps).max(0.0);
    for row in rows {
        ui.horizontal_top(|ui| {
            for (cell, share) in row.iter().zip(&shares) {
                ui.allocate_ui_with_layout(vec2(width * share, 0.0), Layout::top_down(Align::Min), |ui| {
                    ui.set_width(width * share);
                    paragraph(ui, cell, followed);
                });
            }
        });
        ui.add(Separator::default().spacing(1.0));
    }
}

/// Each column's share of the width, by its longest cell.
fn column_shares(rows: &[Vec<Vec<Span>>]) -> Vec<f32> {
    let mut longest = vec![8; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (letters, cell) in longest.iter_mut().zip(row) {
            *letters = plain_text(cell).len().clamp(*letters, 60);
        }
    }
    let total: usize = longest.iter().sum();
    longest.into_iter().map(|letters| letters as f32 / total as f32).collect()
}
