//! One calm theme, dark and light, and one set of icons.

use std::sync::Arc;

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

pub fn good(visuals: &Visuals) -> Color32 {
    if visuals.dark_mode { Color32::from_rgb(92, 214, 140) } else { Color32::from_rgb(22, 128, 72) }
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
    context.set_visuals_of(
        Theme::Dark,
        visuals(Visuals::dark(), [0x1d2028, 0x262a35, 0x323846, 0x3d4556, 0xd5dae5, 0x7cb7ff, 0x2d4670]),
    );
    context.set_visuals_of(
        Theme::Light,
        visuals(Visuals::light(), [0xf5f6f9, 0xe8ebf1, 0xd6dbe5, 0xc4cbd9, 0x1f2430, 0x1f5fbf, 0xc7dcfb]),
    );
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

fn visuals(mut visuals: Visuals, palette: [u32; 7]) -> Visuals {
    let [panel, raised, line, pressed, text, accent, chosen] =
        palette.map(|hex| super::surface::color(Color::rgb(hex)));
    let dark = visuals.dark_mode;
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) = (panel, panel, Stroke::new(1.0, line));
    (visuals.faint_bg_color, visuals.extreme_bg_color) =
        (raised.gamma_multiply(0.6), if dark { Color32::from_rgb(18, 20, 26) } else { Color32::WHITE });
    (visuals.hyperlink_color, visuals.selection.bg_fill) = (accent, chosen);
    visuals.selection.stroke = Stroke::new(1.0, if dark { Color32::WHITE } else { Color32::from_rgb(12, 44, 96) });
    (visuals.warn_fg_color, visuals.error_fg_color) = match dark {
        true => (Color32::from_rgb(255, 190, 92), Color32::from_rgb(255, 122, 126)),
        false => (Color32::from_rgb(158, 92, 0), Color32::from_rgb(194, 32, 44)),
    };
    visuals.weak_text_color = Some(text.lerp_to_gamma(panel, if dark { 0.38 } else { 0.3 }));
    visuals.popup_shadow = Shadow { offset: [0, 3], blur: 8, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    let fills = [
        (&mut widgets.noninteractive, panel),
        (&mut widgets.inactive, raised),
        (&mut widgets.hovered, line),
        (&mut widgets.active, pressed),
        (&mut widgets.open, line),
    ];
    for (look, fill) in fills {
        (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color, look.corner_radius, look.expansion) =
            (fill, fill, text, CornerRadius::same(4), 0.0);
    }
    (widgets.inactive.bg_fill, widgets.noninteractive.bg_stroke.color, widgets.hovered.bg_stroke.color) =
        (line, line, pressed);
    widgets.active.fg_stroke.color = if dark { Color32::WHITE } else { Color32::BLACK };
    visuals
}
