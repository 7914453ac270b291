//! One calm theme, dark and light, and one set of icons.

use std::sync::Arc;

use eframe::egui::style::WidgetVisuals;
use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, TextStyle, Theme,
    Visuals, vec2,
};

use crate::map::Color;

/// For marks on the map, which is the same in both themes.
pub const SELECTED: Color32 = Color32::from_rgb(255, 224, 102);
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(13, 15, 20, 215);

/// Behind the white words of the Play and Stop buttons.
pub const GO: Color32 = Color32::from_rgb(30, 130, 78);
pub const STOP: Color32 = Color32::from_rgb(190, 56, 64);

struct Colors {
    panel: Color32,
    sunken: Color32,
    raised: Color32,
    line: Color32,
    pressed: Color32,
    text: Color32,
    weak_text: Color32,
    strong_text: Color32,
    accent: Color32,
    chosen: Color32,
    chosen_text: Color32,
    good: Color32,
    warning: Color32,
    error: Color32,
}

const DARK: Colors = Colors {
    panel: rgb(0x1d2028),
    sunken: rgb(0x12141a),
    raised: rgb(0x262a35),
    line: rgb(0x323846),
    pressed: rgb(0x3d4556),
    text: rgb(0xd5dae5),
    weak_text: rgb(0x8f939d),
    strong_text: rgb(0xffffff),
    accent: rgb(0x7cb7ff),
    chosen: rgb(0x2d4670),
    chosen_text: rgb(0xffffff),
    good: rgb(0x5cd68c),
    warning: rgb(0xffbe5c),
    error: rgb(0xff7a7e),
};

const LIGHT: Colors = Colors {
    panel: rgb(0xf5f6f9),
    sunken: rgb(0xffffff),
    raised: rgb(0xe8ebf1),
    line: rgb(0xd6dbe5),
    pressed: rgb(0xc4cbd9),
    text: rgb(0x14181f),
    weak_text: rgb(0x505561),
    strong_text: rgb(0x000000),
    accent: rgb(0x1f5fbf),
    chosen: rgb(0xc7dcfb),
    chosen_text: rgb(0x0c2c60),
    good: rgb(0x168048),
    warning: rgb(0x9e5c00),
    error: rgb(0xc2202c),
};

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn good(visuals: &Visuals) -> Color32 {
    if visuals.dark_mode { DARK.good } else { LIGHT.good }
}

/// Behind a map that sets no background.
pub fn canvas(visuals: &Visuals) -> Color {
    Color::rgb(if visuals.dark_mode { 0x14161c } else { 0xdadee6 })
}

pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // The icons stand on the baseline, which is too high beside text.
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)
        .tweak(eframe::egui::FontTweak { y_offset_factor: 0.1, ..Default::default() });
    fonts.font_data.insert("icons".to_owned(), Arc::new(icons));
    let text = fonts.families.entry(FontFamily::Proportional).or_default();
    // Hack has the arrows that the text face lacks.
    text.splice(1..1, ["icons".to_owned(), "Hack".to_owned()]);
    fonts
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    // Ctrl and +, - or 0 zoom the map, as in Tiled.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_visuals_of(Theme::Dark, DARK.over(Visuals::dark()));
    context.set_visuals_of(Theme::Light, LIGHT.over(Visuals::light()));
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 3.0);
        style.spacing.tooltip_width = 360.0;
        // Nothing fades or slides, so an idle window draws nothing.
        style.animation_time = 0.0;
        style.scroll_animation = eframe::egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
    });
}

impl Colors {
    fn over(&self, mut visuals: Visuals) -> Visuals {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.faint_bg_color = self.raised.gamma_multiply(0.6);
        visuals.extreme_bg_color = self.sunken;
        visuals.hyperlink_color = self.accent;
        visuals.selection.bg_fill = self.chosen;
        visuals.selection.stroke = Stroke::new(1.0, self.chosen_text);
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.weak_text_color = Some(self.weak_text);
        visuals.popup_shadow = Shadow { offset: [0, 3], blur: 8, spread: 0, color: Color32::from_black_alpha(60) };
        visuals.text_cursor.blink = false;
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        self.fill(&mut widgets.noninteractive, self.panel);
        self.fill(&mut widgets.inactive, self.raised);
        self.fill(&mut widgets.hovered, self.line);
        self.fill(&mut widgets.active, self.pressed);
        self.fill(&mut widgets.open, self.line);
        widgets.inactive.bg_fill = self.line;
        widgets.noninteractive.bg_stroke.color = self.line;
        widgets.hovered.bg_stroke.color = self.pressed;
        // Also the ring round the control that has the keyboard.
        widgets.active.bg_stroke.color = self.accent;
        widgets.active.fg_stroke.color = self.strong_text;
        visuals
    }

    fn fill(&self, look: &mut WidgetVisuals, fill: Color32) {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.fg_stroke.color = self.text;
        look.corner_radius = CornerRadius::same(4);
        look.expansion = 0.0;
    }
}
