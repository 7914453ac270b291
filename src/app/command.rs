//! The one list of commands. Menus, toolbar, palette and shortcut sheet all come from it.

use eframe::egui::{Context, Event, FocusDirection, Id, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use crate::draw::Overlay;

pub struct About {
    pub label: &'static str,
    pub tooltip: &'static str,
    pub icon: Icon,
    pub shortcut: Option<KeyboardShortcut>,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! commands {
    ($($menu:literal { $($name:ident $(($overlay:ident))? $label:literal $icon:ident [$($modifiers:ident $key:ident)?] $tooltip:literal;)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Command { $($($name,)*)* }

        impl Command {
            pub const MENUS: &[(&str, &[Self])] = &[$(($menu, &[$(Self::$name),*]),)*];

            pub fn about(self) -> About {
                match self {$($(Self::$name => {
                    let shortcut = [$(KeyboardShortcut::new($modifiers, Key::$key))?].first().copied();
                    About { label: $label, tooltip: $tooltip, icon: Icon::$icon, shortcut }
                })*)*}
            }

            /// The one overlay that it switches, if that is what it does.
            pub fn overlay(self) -> Option<Overlay> {
                match self {$($(Self::$name => [$(Overlay::$overlay)?].first().copied(),)*)*}
            }
        }
    };
}

// Play uses the arrows, W, A, S, D, J and Space, so no command may.
commands! {
    "File" {
        Open "Open…" File [CTRL O] "Open a map, tileset, world or project";
        OpenFolder "Open folder…" FolderOpen [CTRL_SHIFT O] "List every map in a folder";
        OpenDemo "Open the demo" Gamepad2 [] "A two-level game that you can edit in Tiled";
        Reload "Reload" RefreshCw [CTRL R] "Read every file again";
        OpenInTiled "Open in Tiled" ExternalLink [CTRL T] "Edit this map, or the selected tileset, in Tiled";
        ExportImage "Export image…" FileImage [CTRL E] "Save the whole map as a PNG, with the overlays that are on";
        InstallExtension "Install Tiled extension" Puzzle [] "Add Preview and Play from here to Tiled's Map menu";
        Quit "Quit" LogOut [CTRL Q] "Close Tilescope";
    }
    "View" {
        Fit "Fit map" Maximize [CTRL Slash] "Show the whole map";
        ActualSize "Zoom to 100%" Scan [CTRL Num0] "One map pixel to a screen pixel";
        ZoomIn "Zoom in" ZoomIn [CTRL Equals] "Or hold Ctrl and turn the wheel";
        ZoomOut "Zoom out" ZoomOut [CTRL Minus] "Or hold Ctrl and turn the wheel";
        Find "Search" Search [CTRL F] "Find by name, class, gid, id, cell or property=value";
        CameraFrame "Camera" Video [PLAIN C] "The game's view; drag it to see parallax from there";
        Ruler "Ruler" Ruler [PLAIN M] "Drag to measure in pixels and tiles";
        Freeze "Pause animations" Snowflake [PLAIN Z] "Hold every animation on the map still";
        HidePanels "Hide panels" PanelsTopLeft [PLAIN Tab] "Give the map the whole window";
        AlwaysOnTop "Always on top" Pin [] "Keep this window above Tiled";
        LightTheme "Light theme" SunMoon [] "Switch between dark and light";
    }
    "Overlays" {
        Collision "Collision" BrickWall [PLAIN F6] "Solids, platforms, ladders, hazards, boxes and tile shapes together";
        Triggers "Triggers" Zap [PLAIN F7] "Exits, other shapes and patrol ranges together";
        Solid(Solid) "Solid" BrickWall [PLAIN Num1] "Blocks movement";
        OneWay(OneWay) "One-way platforms" BrickWall [PLAIN Num2] "Solid only from above";
        Ladders(Ladder) "Ladders" BrickWall [PLAIN Num3] "Can be climbed";
        Hazards(Hazard) "Hazards" BrickWall [PLAIN Num4] "Hurt the player";
        Slopes(Slope) "Slopes" TriangleRight [PLAIN Num5] "Each slope's true surface";
        Bodies(Body) "Object boxes" Square [PLAIN Num6] "What each object collides by";
        TileShapes(TileShape) "Tile shapes" Shapes [PLAIN Num7] "Drawn in Tiled's collision editor";
        Exits(Trigger) "Exits and triggers" Zap [PLAIN Num8] "Labelled with what they do";
        OtherShapes(Shape) "Other shapes" Shapes [PLAIN Num9] "Points, outlines and text that do nothing in play";
        Patrols(Patrol) "Patrol ranges" Footprints [PLAIN Num0] "How far each enemy goes before it turns";
        Reach(Reach) "Reach" Route [PLAIN F8] "Where the player can get to unhurt, with enemies not counted";
        Grid(Grid) "Grid" Grid3x3 [CTRL G] "The map's cells";
    }
    "Play" {
        Play "Play" Play [PLAIN F5] "Play from the spawn: arrows or WASD move, Space or J jumps";
        PlayHere "Play from here" Crosshair [PLAIN P] "Play from the pointer";
        Stop "Stop" Square [PLAIN Escape] "Go back to the view that you left, or drop the tool or selection";
        Retry "Retry" RotateCcw [PLAIN R] "Start the run again";
        Pause "Pause or resume" Pause [PLAIN Enter] "The run, or else the selected animation";
        StepBack "Step back" StepBack [PLAIN Comma] "One tick of the run, or one frame of the selected animation";
        StepForward "Step forward" StepForward [PLAIN Period] "One tick of the run, or one frame of the selected animation";
        SlowMotion "Slow motion" Snail [PLAIN T] "Play at a quarter of the speed";
        OnionSkin "Onion skin" Ghost [PLAIN F3] "Show the frames before and after in the Animation panel";
        JumpGuide "Jump guide" Spline [PLAIN G] "The standing and running jumps from the pointer";
        ReachFromHere "Reach from here" MapPin [PLAIN H] "Search for routes from the pointer";
        ReachFromSpawn "Reach from the spawn" Flag [] "Search for routes from the player's start again";
        ClearTrail "Clear trail" Eraser [] "Forget the last run";
        SaveReplay "Save replay…" Save [] "Keep the last run as a file, which `tilescope sim` also plays";
        LoadReplay "Load replay…" FileUp [] "Watch a saved run";
        Mute "Mute" VolumeX [CTRL M] "Silence all sounds";
    }
    "Help" {
        Palette "Command palette" Command [CTRL P] "Run any command by name";
        Shortcuts "Shortcuts" Keyboard [PLAIN F1] "Every key on one sheet";
        Legend "Legend" List [PLAIN L] "What each overlay's colour and pattern mean";
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::MENUS.iter().flat_map(|(_, commands)| commands.iter().copied())
    }

    /// Its shortcut as text; empty if it has none.
    pub fn keys(self, context: &Context) -> String {
        let Some(shortcut) = self.about().shortcut else { return String::new() };
        let (key, text) = (shortcut.logical_key, context.format_shortcut(&shortcut));
        text.strip_suffix(key.name()).map_or(text.clone(), |modifiers| {
            format!("{modifiers}{}", if key == Key::Escape { "Esc" } else { key.symbol_or_name() })
        })
    }

    fn fits(self, key: Key, held: Modifiers, repeat: bool) -> bool {
        let Some(KeyboardShortcut { modifiers, logical_key }) = self.about().shortcut else { return false };
        // Many layouts need Shift for digits and punctuation.
        let is_letter = matches!(key.name().as_bytes(), [b'A'..=b'Z']) || key == Key::Tab;
        let same_key = logical_key == key || (logical_key, key) == (Key::Equals, Key::Plus);
        let may_repeat = matches!(self, Self::StepBack | Self::StepForward | Self::ZoomIn | Self::ZoomOut);
        same_key
            && held.command == modifiers.command
            && !held.alt
            && (!is_letter || held.shift == modifiers.shift)
            && (may_repeat || !repeat)
    }

    /// Takes the commands whose keys were just pressed. Typing, menus and dialogs keep the plain keys.
    pub(super) fn pressed(context: &Context, in_dialog: bool) -> Vec<Self> {
        // By now Escape has taken the focus from a text field, and no menu is drawn yet, so the last frame decides.
        let was_busy = context.data_mut(|data| *data.get_temp_mut_or_default::<bool>(Id::unique("was busy")));
        let busy = was_busy || in_dialog || context.text_edit_focused();
        let mut commands = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else { return true };
                let is_free = !busy
                    || modifiers.command
                    || !in_dialog && matches!(key.name().as_bytes(), [b'F', b'0'..=b'9', ..]);
                let command = Self::all().find(|command| is_free && command.fits(key, modifiers, repeat));
                commands.extend(command);
                command.is_none()
            });
        });
        if commands.contains(&Self::HidePanels) {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        commands
    }

    /// Call at the end of each frame.
    pub(super) fn note_who_has_the_keys(context: &Context) {
        let busy = context.text_edit_focused() || context.any_popup_open();
        context.data_mut(|data| data.insert_temp(Id::unique("was busy"), busy));
    }
}
