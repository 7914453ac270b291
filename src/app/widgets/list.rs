//! A list of any length, of which only the rows in view are laid out. It works by keyboard too.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Context, EventFilter, FocusDirection, Id, InputState, Key, Layout, Modifiers, Response, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo,
};
use egui_extras::{Column, TableBuilder, TableRow};

const ROW_HEIGHT: f32 = 22.0;
const ROWS_A_PAGE: usize = 10;

pub struct List<'a> {
    name: &'a str,
    rows: usize,
    columns: &'a [Column],
    selected: Option<usize>,
    heights: Option<&'a dyn Fn(usize) -> f32>,
}

pub struct ListResponse {
    /// The row that was clicked, or that the keys went to.
    pub chosen: Option<usize>,
    pub has_focus: bool,
}

/// What a list remembers between frames.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Where the keys go on from.
    cursor: Option<usize>,
    selected: Option<usize>,
}

/// A list has no use for Enter or Escape, so they stay commands while it has the keyboard.
pub fn is_list(context: &Context, id: Id) -> bool {
    context.data(|data| data.get_temp::<Place>(id).is_some())
}

/// Stops the arrows from moving the keyboard on from a control that has it and uses them itself.
pub fn keep_arrows(control: &Response) {
    let arrows = EventFilter { vertical_arrows: true, horizontal_arrows: true, ..EventFilter::default() };
    let is_tabbing = control.ctx.input(|input| input.key_pressed(Key::Tab));
    control.ctx.memory_mut(|memory| {
        memory.set_focus_lock_filter(control.id, arrows);
        // The filter only holds from the second frame.
        if !is_tabbing {
            memory.move_focus(FocusDirection::None);
        }
    });
}

impl<'a> List<'a> {
    pub fn new(name: &'a str, rows: usize, columns: &'a [Column]) -> Self {
        Self { name, rows, columns, selected: None, heights: None }
    }

    /// Marks a row, and scrolls to it when it changes.
    pub fn selected(self, selected: Option<usize>) -> Self {
        Self { selected, ..self }
    }

    /// For rows of several lines.
    pub fn heights(self, heights: &'a dyn Fn(usize) -> f32) -> Self {
        Self { heights: Some(heights), ..self }
    }

    pub fn show(self, ui: &mut Ui, mut add: impl FnMut(&mut TableRow)) -> ListResponse {
        let id = ui.make_persistent_id(self.name);
        let whole = ui.interact(ui.available_rect_before_wrap(), id, Sense::focusable_noninteractive());
        whole.widget_info(|| WidgetInfo::labeled(Role::List, true, format!("List of {}", self.name)));
        let before: Place = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let is_newly_selected = self.selected.is_some() && self.selected != before.selected;
        let cursor = if is_newly_selected { self.selected } else { before.cursor };
        let mut chosen = self.row_by_keys(&whole, cursor);

        let mut table = self.table(ui);
        if let Some(row) = if is_newly_selected { self.selected } else { chosen } {
            table = table.scroll_to_row(row, None);
        }
        let marked = self.selected.or(if whole.has_focus() { cursor } else { None });
        let add_row = |mut row: TableRow| {
            row.set_selected(marked == Some(row.index()));
            add(&mut row);
            if row.response().clicked() {
                chosen = Some(row.index());
            }
        };
        table.body(|body| match self.heights {
            Some(height_of) => body.heterogeneous_rows((0..self.rows).map(height_of), add_row),
            None => body.rows(ROW_HEIGHT, self.rows, add_row),
        });

        if chosen.is_some() && !whole.has_focus() {
            whole.request_focus();
        }
        if whole.has_focus() && marked.is_none() {
            ui.painter().rect_stroke(
                whole.rect,
                3.0,
                Stroke::new(1.0, ui.visuals().hyperlink_color),
                StrokeKind::Inside,
            );
        }
        ui.data_mut(|data| data.insert_temp(id, Place { cursor: chosen.or(cursor), selected: self.selected }));
        ListResponse { chosen, has_focus: whole.has_focus() }
    }

    fn table<'ui>(&self, ui: &'ui mut Ui) -> TableBuilder<'ui> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let has_tall_rows = self.heights.is_some();
        let mut table = TableBuilder::new(ui)
            .id_salt((self.name, "rows"))
            .sense(Sense::CLICK)
            .striped(has_tall_rows)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(if has_tall_rows {
                Layout::top_down(Align::Min)
            } else {
                Layout::left_to_right(Align::Center)
            });
        for column in self.columns {
            table = table.column(column.clip(true));
        }
        table
    }

    fn row_by_keys(&self, whole: &Response, cursor: Option<usize>) -> Option<usize> {
        if !whole.has_focus() {
            return None;
        }
        keep_arrows(whole);
        let last = self.rows.checked_sub(1)?;
        let wanted = whole.ctx.input_mut(|input| wanted_row(input, cursor))?;
        Some(wanted.min(last))
    }
}

/// It may lie beyond the last row.
fn wanted_row(input: &mut InputState, cursor: Option<usize>) -> Option<usize> {
    let down = |rows: usize| cursor.map_or(0, |cursor| cursor + rows);
    let up = |rows: usize| cursor.map_or(0, |cursor| cursor.saturating_sub(rows));
    let moves = [
        (Key::ArrowDown, down(1)),
        (Key::ArrowUp, up(1)),
        (Key::PageDown, down(ROWS_A_PAGE)),
        (Key::PageUp, up(ROWS_A_PAGE)),
        (Key::Home, 0),
        (Key::End, usize::MAX),
    ];
    moves.into_iter().find(|(key, _)| input.consume_key(Modifiers::NONE, *key)).map(|(_, row)| row)
}
