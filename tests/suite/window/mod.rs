//! The window, driven by clicks and keys with no display.

mod animating;
mod docks;
mod inspecting;
mod keyboard;
mod playing;
mod random_input;
mod setting_up;
mod viewing;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use glam::DVec2;
use tilescope::app::{App, Launch, State};

use crate::support::*;

pub struct Window {
    pub harness: Harness<'static, App>,
    pub data: Folder,
    pub copied: String,
}

impl Window {
    pub fn launch(launch: Launch, data: Folder, size: [f32; 2]) -> Self {
        let app = App::new(Launch { data_folder: data.path.clone(), ..launch });
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).allow_missing_glyphs();
        let mut window = Self {
            harness: builder.build_eframe(|creation| app.attached_to(&creation.egui_ctx)),
            data,
            copied: String::new(),
        };
        window.until(|state| state.analysis.searched);
        window
    }

    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::launch(Launch { path: Some(path.into()), ..Launch::default() }, Folder::empty(), [1280.0, 800.0])
    }

    pub fn state(&self) -> &State {
        &self.harness.state().state
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.copied.clone_from(text);
                }
            }
        }
        self
    }

    /// Draws frames until other threads have brought something about.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&State) -> bool) -> &mut Self {
        let started = Instant::now();
        while !done(self.frames(1).state()) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(4));
        }
        self.frames(2)
    }

    /// Saves a level, and waits until the window has read and checked all of it.
    pub fn save(&mut self, game: &Game) -> &mut Self {
        let text = format!("{:#}", game.map);
        game.save();
        let has = |state: &State, index: usize, tileset: &serde_json::Value| {
            state.document.parts()[0].level.map.tilesets[index].tileset.source.text == format!("{tileset:#}")
        };
        self.until(|state| {
            state.analysis.searched
                && state.document.parts()[0].level.map.source.text == text
                && has(state, 0, &game.terrain)
                && has(state, 1, &game.actors)
        })
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.input_mut().events.push(event);
        self
    }

    pub fn hold(&mut self, key: Key, pressed: bool) -> &mut Self {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE })
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.hold(key, true).hold(key, false).frames(3)
    }

    pub fn control(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.frames(3)
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.to_owned())).frames(3)
    }

    #[track_caller]
    pub fn rect_of(&self, label: &str) -> eframe::egui::Rect {
        let text_of = |node: &egui_kittest::Node| {
            node.accesskit_node().label().or(node.accesskit_node().value()).unwrap_or_default()
        };
        // An icon before the text does not count.
        let fits = |node: &egui_kittest::Node| {
            text_of(node).trim_start_matches(|character| ('\u{e000}'..='\u{f8ff}').contains(&character)).trim() == label
        };
        self.harness
            .query_all_by_label_contains(label)
            .rfind(fits)
            .unwrap_or_else(|| panic!("nothing is labelled {label}"))
            .rect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.click_at(self.rect_of(label).center(), PointerButton::Primary)
    }

    pub fn hover(&mut self, point: Pos2) -> &mut Self {
        self.send(Event::PointerMoved(point)).frames(2)
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }).frames(1)
    }

    pub fn click_at(&mut self, point: Pos2, button: PointerButton) -> &mut Self {
        self.hover(point).button(point, button, true).button(point, button, false).frames(3)
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2, button: PointerButton) -> &mut Self {
        self.hover(from)
            .button(from, button, true)
            .hover(from.lerp(to, 0.5))
            .hover(to)
            .button(to, button, false)
            .frames(2)
    }

    /// Where a point of the map is in the window.
    pub fn point(&self, x: f64, y: f64) -> Pos2 {
        self.harness.state().canvas.placed.unwrap().point_of(DVec2::new(x, y))
    }

    pub fn click_map(&mut self, x: f64, y: f64) -> &mut Self {
        self.click_at(self.point(x, y), PointerButton::Primary)
    }

    /// The colour that the canvas has at a point of the map.
    pub fn color_at(&self, x: f64, y: f64) -> [u8; 4] {
        let picture = &self.harness.state().canvas.surface.picture;
        let at = picture.view.to_view(DVec2::new(x, y)).as_ivec2();
        picture.pixels[(at.y * picture.view.size.x + at.x) as usize].to_le_bytes()
    }

    pub fn says(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    pub fn wait_for_file(&mut self, path: &Path) -> &mut Self {
        self.until(|state| {
            path.exists() && state.notice.as_ref().is_some_and(|notice| notice.text.starts_with("Saved"))
        })
    }
}
