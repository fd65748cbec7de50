//! The one look of every panel: night glass, brass, and Inter.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Stroke, TextStyle};

use super::system_fonts;
use crate::views::ui::input::touch::Fingers;

/// Nearly opaque, so that text reads the same against every sky.
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(9, 11, 26, 240);
pub const WELL: Color32 = Color32::from_rgb(22, 26, 50);
pub const RAISED: Color32 = Color32::from_rgb(40, 45, 78);
pub const EDGE: Color32 = Color32::from_rgb(86, 70, 48);
pub const GOLD: Color32 = Color32::from_rgb(244, 196, 108);
pub const INK: Color32 = Color32::from_rgb(20, 14, 12);
pub const TEXT: Color32 = Color32::from_rgb(238, 234, 224);
pub const DIM: Color32 = Color32::from_rgb(160, 166, 196);
pub const FAINT: Color32 = Color32::from_rgb(76, 82, 116);
pub const GOOD: Color32 = Color32::from_rgb(122, 228, 164);
pub const BAD: Color32 = Color32::from_rgb(255, 142, 96);

/// Between the window's edge and a panel, and between panels.
pub const MARGIN: f32 = 12.0;
/// The same where room is short.
pub const GAP: f32 = 6.0;
pub const ROUNDING: u8 = 12;

const STRONG: &str = "strong";

#[cfg(desktop)]
const INTER: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
/// The same letters in only the weights that the game uses, at half the size. `web/toolchain` makes it.
#[cfg(web)]
const INTER: &[u8] = include_bytes!(env!("SOLSTICE_TRIMMED_FONT"));

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Some sizes follow the board, and egui panics on one of zero.
pub fn strong(size: f32) -> FontId {
    FontId::new(size.max(1.0), FontFamily::Name(STRONG.into()))
}

pub fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, weight) in
        [("Inter", FontFamily::Proportional, 430.0), ("Inter strong", strong(1.0).family, 660.0)]
    {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(INTER).tweak(tweak)));
        fonts.families.insert(family, std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect());
    }
    // The site leaves egui's own fonts out, for their size.
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".into());
    context.set_fonts(fonts);
    system_fonts::install(context);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A drag on the board, and not only a click, must take the keyboard back from a text field.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(style);
    context.add_plugin(Fingers::default());
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, plain(14.0)),
        (TextStyle::Button, plain(14.0)),
        (TextStyle::Small, plain(12.0)),
        (TextStyle::Heading, strong(18.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.spacing.icon_width = 17.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.spacing.menu_margin = egui::Margin::same(8);
    style.spacing.tooltip_width = 300.0;

    let visuals = &mut style.visuals;
    visuals.window_fill = GLASS.to_opaque();
    visuals.panel_fill = GLASS;
    visuals.extreme_bg_color = Color32::from_rgb(4, 5, 14);
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.window_corner_radius = CornerRadius::same(ROUNDING);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.weak_text_color = Some(DIM);
    visuals.selection.bg_fill = Color32::from_rgb(104, 76, 32);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, WELL, RAISED),
        (&mut widgets.inactive, RAISED, Color32::TRANSPARENT),
        (&mut widgets.hovered, FAINT, EDGE),
        (&mut widgets.active, FAINT, GOLD),
        (&mut widgets.open, RAISED, EDGE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
        (state.bg_stroke, state.fg_stroke.color) = (Stroke::new(1.0, edge), TEXT);
    }
}
