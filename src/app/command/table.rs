//! The one list of commands. Menus, toolbar, palette and shortcut sheet all come from it.
//!
//! A row is a name, a label, an icon, a key, a tooltip and a behaviour. Brackets make a menu's sections.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use super::behaviour::{Behaviour, does, for_panels, overlay, overlays, tool};
use super::{About, Menu};
use crate::app::canvas::Tool;
use crate::app::dialogs::Dialog;
use crate::app::state::State;
use crate::app::{Baseline, PlayFrom, Tab};
use crate::diff::Side;
use crate::draw::{Overlay, Overlays};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
/// Cmd on macOS.
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! shortcut {
    () => {
        None
    };
    ($modifiers:ident $key:ident) => {
        Some(KeyboardShortcut::new($modifiers, Key::$key))
    };
}

macro_rules! commands {
    ($($menu:literal { $([
        $($name:ident $label:literal $icon:ident [$($keys:ident)*] $tooltip:literal => $behaviour:expr;)*
    ])* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
        pub enum Command { $($($($name,)*)*)* }

        impl Command {
            pub const MENUS: &[Menu] = &[$(Menu { name: $menu, sections: &[$(&[$(Self::$name),*]),*] }),*];

            pub fn about(self) -> About {
                match self {$($($(Self::$name => {
                    About { label: $label, tooltip: $tooltip, icon: Icon::$icon, shortcut: shortcut!($($keys)*) }
                })*)*)*}
            }

            pub(super) fn behaviour(self) -> Behaviour {
                match self {$($($(Self::$name => $behaviour,)*)*)*}
            }
        }
    };
}

// Play uses the arrows, W, A, S, D, J and Space, so no command may.
commands! {
    "File" {
        [
            Open "Open…" File [CTRL O] "Open a map, tileset, world or project"
                => does(|state| state.ask_to_open(false));
            OpenFolder "Open folder…" FolderOpen [CTRL_SHIFT O] "List every map in a folder"
                => does(|state| state.ask_to_open(true));
            OpenDemo "Open the demo" Gamepad2 [] "A small game that you can edit in Tiled"
                => does(State::open_demo);
        ] [
            Reload "Reload" RefreshCw [CTRL R] "Read every file again"
                => does(State::reload).when(has_file);
            ShowInTiled "Show in Tiled" ExternalLink [CTRL T] "Have Tiled open this map, scroll to the selection and select it"
                => does(State::show_in_tiled).when(has_file);
            ExportImage "Export image…" FileImage [CTRL E] "Save the whole map as a PNG, with the overlays that are on"
                => does(|state| state.export_image(None)).when(can_export);
            ExportMapGif "Export GIF of the map…" Film [] "Save one loop of the whole map's animations"
                => does(|state| state.export_map_gif(None)).when(can_export);
            ExportViewGif "Export GIF of the view…" Crop [] "Save one loop of the animations in the part that is in view"
                => does(|state| state.export_view_gif(None)).when(can_export);
            InstallExtension "Install Tiled extension" Puzzle [] "Add Preview and Play from here to Tiled's Map menu"
                => does(State::install_extension);
        ] [
            Quit "Quit" LogOut [CTRL Q] "Close Tilescope"
                => does(State::quit);
        ]
    }
    "View" {
        [
            Overview "Overview" LayoutGrid [PLAIN O] "Every map of the game, and the doors between them"
                => does(State::toggle_overview).on(|state| state.game.is_on_show).when(has_file);
            Fit "Fit map" Maximize [CTRL Slash] "Show the whole map"
                => does(|state| state.camera_mut().fitted = true);
            ActualSize "Zoom to 100%" Scan [CTRL Num0] "One map pixel to a screen pixel"
                => does(|state| state.camera_mut().zoom_to(1.0));
            ZoomIn "Zoom in" ZoomIn [CTRL Equals] "One step closer"
                => does(|state| state.camera_mut().step_zoom(true)).repeating();
            ZoomOut "Zoom out" ZoomOut [CTRL Minus] "One step further away"
                => does(|state| state.camera_mut().step_zoom(false)).repeating();
            FollowTiled "Follow Tiled's view" Link [CTRL L] "Scroll and zoom with Tiled, once Preview has been chosen there"
                => does(State::toggle_following_tiled).on(|state| state.settings.follows_tiled);
        ] [
            Find "Search" Search [CTRL F] "Find by name, class, gid, id, cell or property=value"
                => does(|state| state.enter_panel(Tab::Search));
            CameraFrame "Camera" Video [PLAIN C] "The game's view; drag it to see parallax from there"
                => does(State::toggle_camera_frame).on(|state| state.view.frame.is_some()).when(has_map);
            Ruler "Ruler" Ruler [PLAIN M] "Drag to measure in pixels and tiles"
                => tool(Tool::Ruler);
            Freeze "Pause animations" Snowflake [PLAIN Z] "Hold every animation on the map still"
                => does(|state| state.view.frozen.toggle()).on(|state| state.view.frozen);
        ] [
            CompareWithCommit "Changes since the last commit" GitCompare [CTRL D] "List and mark all that differs from git's version"
                => does(|state| state.compare_with(Baseline::LastCommit)).when(has_map);
            CompareWithSave "Changes since the previous save" History [CTRL_SHIFT D] "List and mark what each save changes"
                => does(|state| state.compare_with(Baseline::LastSave)).when(has_map);
            CompareWithFile "Compare with a file…" FileDiff [] "List and mark all that differs from another map"
                => does(|state| state.ask_to_compare()).when(has_map);
            NextChange "Next change" ChevronDown [PLAIN N] "Go to the next change"
                => does(|state| state.step_through_changes(true)).when(is_compared).repeating();
            PreviousChange "Previous change" ChevronUp [SHIFT N] "Go to the change before"
                => does(|state| state.step_through_changes(false)).when(is_compared).repeating();
            ShowOld "Old version" ArrowLeftRight [PLAIN X] "Flip to the version compared with, to inspect or play it"
                => does(State::flip).on(|state| state.document.shown_side() == Side::Old).when(is_compared);
            StopComparing "Stop comparing" X [] "Take the marks of changes off the map"
                => does(State::stop_comparing).when(|state| state.changes.baseline.is_some());
        ] [
            HidePanels "Hide panels" PanelsTopLeft [PLAIN Tab] "Give the map the whole window"
                => does(|state| state.settings.docks.panels_hidden.toggle()).on(|state| state.settings.docks.panels_hidden);
            AlwaysOnTop "Always on top" Pin [] "Keep this window above Tiled"
                => does(State::toggle_always_on_top).on(|state| state.settings.always_on_top);
            LightTheme "Light theme" SunMoon [] "Switch between dark and light"
                => does(State::toggle_theme).on(|state| state.settings.light);
        ]
    }
    "Overlays" {
        [
            Collision "Collision" BrickWall [PLAIN F6] "Solids, platforms, ladders, hazards, boxes and tile shapes together"
                => overlays(Overlays::COLLISION);
            Triggers "Triggers" Zap [PLAIN F7] "Exits, other shapes and patrol ranges together"
                => overlays(Overlays::TRIGGERS);
        ] [
            Solid "Solid" BrickWall [PLAIN Num1] "Blocks movement" => overlay(Overlay::Solid);
            OneWay "One-way platforms" BrickWall [PLAIN Num2] "Solid only from above" => overlay(Overlay::OneWay);
            Ladders "Ladders" BrickWall [PLAIN Num3] "Can be climbed" => overlay(Overlay::Ladder);
            Hazards "Hazards" BrickWall [PLAIN Num4] "Hurt the player" => overlay(Overlay::Hazard);
            Slopes "Slopes" TriangleRight [PLAIN Num5] "Each slope's true surface" => overlay(Overlay::Slope);
            Bodies "Object boxes" Square [PLAIN Num6] "What each object collides by" => overlay(Overlay::Body);
            TileShapes "Tile shapes" Shapes [PLAIN Num7] "Drawn in Tiled's collision editor" => overlay(Overlay::TileShape);
            Exits "Exits and triggers" Zap [PLAIN Num8] "Labelled with what they do" => overlay(Overlay::Trigger);
            OtherShapes "Other shapes" Shapes [PLAIN Num9] "Points, outlines and text that do nothing in play"
                => overlay(Overlay::Shape);
            Patrols "Patrol ranges" Footprints [PLAIN Num0] "How far each enemy goes before it turns"
                => overlay(Overlay::Patrol);
        ] [
            Reach "Reach" Route [PLAIN F8] "Where the player can get to" => overlay(Overlay::Reach);
            Grid "Grid" Grid3x3 [CTRL G] "The map's cells" => overlay(Overlay::Grid);
        ] [
            Legend "Legend" List [PLAIN L] "What each overlay's colour and pattern mean"
                => does(|state| state.view.shows_legend.toggle()).on(|state| state.view.shows_legend);
        ]
    }
    "Run" {
        [
            Play "Play" Play [PLAIN F5] "Play from the spawn: arrows or WASD move, Space or J jumps"
                => does(|state| state.play_from(PlayFrom::Spawn)).when(has_map);
            PlayHere "Play from here" Crosshair [PLAIN P] "Play from the pointer"
                => does(State::play_here).when(has_map);
            Stop "Stop" CircleStop [PLAIN Escape] "Go back to the view that you left, or drop the tool or selection"
                => does(State::back_out);
            Retry "Retry" RotateCcw [PLAIN R] "Start the run again"
                => does(State::retry).when(has_run);
        ] [
            Pause "Pause or resume" Pause [PLAIN Enter] "The run, or else the selected animation"
                => does(State::pause_or_resume);
            StepBack "Step back" StepBack [PLAIN Comma] "One tick of the run, or one frame of the selected animation"
                => does(State::step_back).repeating();
            StepForward "Step forward" StepForward [PLAIN Period] "One tick of the run, or one frame of the selected animation"
                => does(State::step_forward).repeating();
            SlowMotion "Slow motion" Snail [PLAIN T] "Play at a quarter of the speed"
                => does(State::toggle_slow_motion).on(is_slow).when(|state| state.play.current().is_some());
            OnionSkin "Onion skin" Ghost [PLAIN F3] "Show the frames before and after in the Animation panel"
                => for_panels();
        ] [
            SetUp "Set up this game" WandSparkles [] "Say by clicking what is solid, where the player starts and how it moves"
                => does(State::begin_setup).when(has_map);
        ] [
            JumpGuide "Jump guide" Spline [PLAIN G] "The standing and running jumps from the pointer"
                => tool(Tool::JumpGuide).when(has_one_map);
            ReachFromHere "Reach from here" MapPin [PLAIN H] "Search for routes from the pointer"
                => does(|state| state.reach_from(Some(state.view.here()))).when(has_one_map);
            ReachFromSpawn "Reach from the spawn" Flag [] "Search for routes from the player's start again"
                => does(|state| state.reach_from(None)).when(|state| state.analysis.reach_from.is_some());
        ] [
            ClearTrail "Clear trail" Eraser [] "Forget the last run"
                => does(|state| state.play.clear_trail()).when(|state| state.play.trail().is_some());
            SaveReplay "Save replay…" Save [] "Keep the last run as a file"
                => does(|state| state.save_replay(None)).when(has_run);
            ExportRunGif "Export GIF of the run…" Clapperboard [] "Save the last run as the game's camera saw it"
                => does(|state| state.export_run_gif(None)).when(|state| has_run(state) && can_export(state));
            LoadReplay "Load replay…" FileUp [] "Watch a saved run"
                => does(|state| state.ask_for_replay()).when(has_map);
        ] [
            Mute "Mute" VolumeX [CTRL M] "Silence all sounds"
                => does(State::toggle_mute).on(|state| state.settings.muted);
        ]
    }
    "Help" {
        [
            Manual "Manual" BookOpen [] "How to use Tilescope"
                => does(|state| state.toggle_dialog(Dialog::Manual));
            Shortcuts "Shortcuts" Keyboard [PLAIN F1] "Every key on one sheet"
                => does(|state| state.toggle_dialog(Dialog::Shortcuts));
        ] [
            Palette "Command palette" Search [CTRL P] "Find any command, panel or map by name"
                => does(|state| state.toggle_dialog(Dialog::Palette));
            Menus "Go to the menus" Menu [PLAIN F10] "Work the menus with the arrows and Enter"
                => does(|state| state.arrangement.entering_menus = true);
        ] [
            About "About Tilescope" Info [] "Its version, its licence and where its files are"
                => does(|state| state.toggle_dialog(Dialog::About));
        ]
    }
}

fn has_file(state: &State) -> bool {
    state.document.snapshot.is_some()
}

fn has_map(state: &State) -> bool {
    state.part().is_some()
}

fn can_export(state: &State) -> bool {
    has_map(state) && state.export.is_none()
}

fn has_one_map(state: &State) -> bool {
    state.document.single().is_some()
}

fn is_compared(state: &State) -> bool {
    state.changes.compared().is_some()
}

fn has_run(state: &State) -> bool {
    state.play.run().is_some()
}

fn is_slow(state: &State) -> bool {
    state.play.current().is_some_and(|play| play.slow)
}
