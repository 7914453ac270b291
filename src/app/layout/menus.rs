//! The menus, which the arrows work as in any other program.

use eframe::egui::{Event, FocusDirection, Key, Popup, Response, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::Command;
use crate::app::action::Action;
use crate::app::command::Menu;
use crate::app::context::AppContext;
use crate::app::widgets::{command_item, one_line, with_icon};
use crate::problem::file_name;

const MOST_RECENT: usize = 12;

/// With `is_entered`, the first menu opens and takes the keyboard.
pub fn show(ui: &mut Ui, app: &AppContext, is_entered: bool) {
    let pressed = |ui: &Ui, key: Key| ui.input(|input| input.key_pressed(key));
    let count = Command::MENUS.len();
    let mut to_open = is_entered.then_some(0);
    let mut buttons = Vec::new();
    for (index, Menu { name, sections }) in Command::MENUS.iter().enumerate() {
        let menu = ui.menu_button(*name, |ui| ScrollArea::vertical().show(ui, |ui| items(ui, app, sections)).inner);
        let is_open_and_free = menu.inner == Some(false);
        if is_open_and_free && pressed(ui, Key::ArrowRight) {
            to_open = Some((index + 1) % count);
        } else if is_open_and_free && pressed(ui, Key::ArrowLeft) {
            to_open = Some((index + count - 1) % count);
        }
        buttons.push(menu.response.accessible_name(format!("{name} menu")));
    }
    if let Some(index) = to_open {
        open(ui, &buttons[index]);
    }
}

fn open(ui: &Ui, button: &Response) {
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    button.request_focus();
    Popup::open_id(ui.ctx(), Popup::default_response_id(button));
    ui.request_repaint();
}

/// Tells whether the sideways arrows belong to a submenu.
fn items(ui: &mut Ui, app: &AppContext, sections: &[&[Command]]) -> bool {
    let mut in_submenu = false;
    let mut lines = Vec::new();
    for (index, commands) in sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *commands {
            lines.push(command_item(ui, app, command));
            if command == Command::OpenFolder {
                let submenu = ui.menu_button(with_icon(Icon::History, " Open recent"), |ui| recent(ui, app));
                in_submenu = submenu.inner.is_some() || submenu.response.has_focus();
                lines.push(submenu.response.accessible_name("Open recent"));
            }
        }
    }
    step_through(ui, &lines);
    in_submenu
}

/// egui's own arrows go by distance, and would stray to the controls that the menu covers.
fn step_through(ui: &Ui, lines: &[Response]) {
    let lines: Vec<_> = lines.iter().filter(|line| line.enabled()).collect();
    let Some(last) = lines.len().checked_sub(1) else { return };
    let focused = lines.iter().position(|line| line.has_focus());
    let next = if ui.input(|input| input.key_pressed(Key::ArrowDown)) {
        focused.filter(|focused| *focused < last).map_or(0, |focused| focused + 1)
    } else if ui.input(|input| input.key_pressed(Key::ArrowUp)) {
        focused.and_then(|focused| focused.checked_sub(1)).unwrap_or(last)
    } else {
        return;
    };
    ui.input_mut(|input| {
        input.events.retain(|event| !matches!(event, Event::Key { key: Key::ArrowUp | Key::ArrowDown, .. }))
    });
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    lines[next].request_focus();
    lines[next].scroll_to_me(None);
}

fn recent(ui: &mut Ui, app: &AppContext) {
    let maps = &app.state.settings.maps;
    if maps.is_empty() {
        ui.weak("Maps that you open are listed here.");
    }
    let mut lines = Vec::new();
    for map in maps.iter().take(MOST_RECENT) {
        let line = ui.button(one_line(&file_name(&map.path))).on_hover_text(map.path.display().to_string());
        if line.clicked() {
            app.send(Action::Open(map.path.clone()));
            ui.close();
        }
        lines.push(line);
    }
    if lines.iter().any(Response::has_focus) {
        step_through(ui, &lines);
    }
}
