//! The window, and the only place that knows egui.
//!
//! Each frame is derived from [`State`]. Panels read it, and send actions that change it afterwards.

mod action;
mod analysis;
mod camera;
mod canvas;
mod changes;
mod command;
mod context;
mod dialogs;
mod docks;
mod document;
mod files;
mod game;
mod gif_export;
mod layout;
mod lettering;
mod news;
mod panels;
mod play;
mod release;
mod routes;
mod selection;
mod settings;
mod settings_file;
mod setup;
mod sound;
mod staging;
mod state;
mod surface;
mod theme;
mod tiled_link;
mod verdict;
mod view;
mod visibility;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

pub use changes::Baseline;
pub use command::Command;
pub use docks::Dock;
use eframe::egui::{self, Context, Ui, ViewportBuilder};
pub use gif_export::ClipFrames;
pub use lettering::Typesetter;
pub use panels::Tab;
pub use play::PlayFrom;
pub use selection::Subject;
pub use settings::{Remembered, Settings};
pub use settings_file::SettingsFile;
pub use state::State;

use self::action::Action;
use self::canvas::Canvas;
use self::command::Keyboard;
use self::context::Shared;
use self::dialogs::Dialogs;
use self::panels::Panels;
use crate::rules::Choices;

/// What the command line asks of the window.
#[derive(Default)]
pub struct Launch {
    /// The demo if None.
    pub path: Option<PathBuf>,
    pub choices: Choices,
    pub play: Option<PlayFrom>,
    pub poll: bool,
    /// Started by Tiled's extension.
    pub summoned: bool,
    /// Holds the settings, the demo and Tiled's messages.
    pub data_folder: PathBuf,
}

pub struct App {
    pub state: State,
    pub canvas: Canvas,
    panels: Panels,
    dialogs: Dialogs,
    keyboard: Keyboard,
    shared: Shared,
    /// The control that a panel last brought into view.
    scrolled_to: Option<egui::Id>,
    last_frame_secs: f64,
}

pub fn run(launch: Launch) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
        .map_err(|error| error.to_string())?;
    let viewport =
        ViewportBuilder::default().with_title("Tilescope").with_app_id("tilescope").with_icon(Arc::new(icon));
    let options = eframe::NativeOptions {
        viewport: viewport
            .with_inner_size([1200.0, 720.0])
            .with_min_inner_size([480.0, 360.0])
            .with_drag_and_drop(true),
        persistence_path: Some(launch.data_folder.join("layout.ron")),
        // Dithering would change the map's pixels.
        dithering: false,
        ..Default::default()
    };
    // Made first, so that the map is read while the window opens.
    let app = App::new(launch);
    eframe::run_native("tilescope", options, Box::new(|creation| Ok(Box::new(app.attached_to(&creation.egui_ctx)))))
        .map_err(|error| error.to_string())
}

impl App {
    pub fn new(launch: Launch) -> Self {
        Self {
            state: State::new(launch),
            canvas: Canvas::default(),
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            keyboard: Keyboard::default(),
            shared: Shared::default(),
            scrolled_to: None,
            last_frame_secs: 0.0,
        }
    }

    pub fn attached_to(self, context: &Context) -> Self {
        theme::install(context);
        self.state.services.waker.attach(context);
        self.state.settings.apply(context);
        self
    }

    /// Applies what was sent, and whatever that leads to. Tells whether there was anything.
    fn apply_actions(&mut self) -> bool {
        let actions = self.shared.sender.take();
        if actions.is_empty() {
            return false;
        }
        for action in actions {
            if let Action::Run(command) = action {
                self.panels.hear(command, &self.shared.context(&self.state));
            }
            action.apply(&mut self.state);
        }
        self.apply_actions();
        true
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that snapshots never pile up.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.state.receive(context);
        self.state.guard_unsaved_rules(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.state.receive(&context);
        if let Some(dropped) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.state.open(dropped);
        }
        for command in self.keyboard.take_commands(&context, &self.state) {
            self.shared.sender.send(command);
        }
        self.apply_actions();
        let now = context.input(|input| input.time);
        self.state.advance(&context, now - self.last_frame_secs);
        self.last_frame_secs = now;
        self.panels.begin_frame(&self.shared.context(&self.state));
        self.apply_actions();

        self.lay_out(ui);
        self.shared.textures.end_frame();
        self.keyboard.end_frame(&context);
        if self.apply_actions() {
            context.request_repaint();
        }
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.state.save_settings();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.state.services.inbox.stop_listening();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
