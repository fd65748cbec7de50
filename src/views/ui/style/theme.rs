//! The one look of every panel: night glass, brass, and Inter.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Stroke, TextStyle};

use super::system_fonts;
use crate::views::ui::input::touch::Fingers;

/// The backing of a panel. It is nearly opaque, so that text reads the same against every sky.
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(9, 11, 26, 240);
/// A button at rest, or a hollow in a panel.
pub const WELL: Color32 = Color32::from_rgb(22, 26, 50);
/// A button that is under the pointer or chosen.
pub const RAISED: Color32 = Color32::from_rgb(40, 45, 78);
pub const EDGE: Color32 = Color32::from_rgb(86, 70, 48);
pub const GOLD: Color32 = Color32::from_rgb(244, 196, 108);
/// Text on gold.
pub const INK: Color32 = Color32::from_rgb(20, 14, 12);
pub const TEXT: Color32 = Color32::from_rgb(238, 234, 224);
pub const DIM: Color32 = Color32::from_rgb(160, 166, 196);
pub const FAINT: Color32 = Color32::from_rgb(76, 82, 116);
pub const GOOD: Color32 = Color32::from_rgb(122, 228, 164);
pub const BAD: Color32 = Color32::from_rgb(255, 142, 96);

/// The space between the window's edge and a panel, and between panels, in points.
pub const MARGIN: f32 = 12.0;
/// The space that takes the place of [`MARGIN`] where room is short, in points.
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

/// The bold font. Some sizes follow the board and may reach zero, on which egui panics, so the least is one point.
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
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.corner_radius = CornerRadius::same(4);
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke.color = TEXT;
    }
}
