//! Letters that Inter lacks come from the system's fonts.

#[cfg(desktop)]
pub fn install(context: &egui::Context) {
    use std::sync::{Arc, LazyLock};

    use egui::FontProvider as _;
    use egui::epaint::text::FallbackRequest;
    use egui_system_font_provider::SystemFontProvider;

    // Listing the fonts takes time and memory that most games never need.
    static FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    context.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| FONTS.font_for(request)));
}

/// A page cannot read a font, so the browser draws each letter.
#[cfg(web)]
pub fn install(context: &egui::Context) {
    use egui::{Color32, ColorImage, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph, vec2};

    let draw = |request: &GlyphRasterizerRequest<'_>| {
        let drawn = crate::platform::browser::host::draw_letter(request.cluster, request.font_size_px);
        let (&[advance_px, left, top, width, height], coverage) = drawn.split_first_chunk()?;
        let pixels = coverage.iter().map(|&alpha| Color32::from_white_alpha(alpha as u8)).collect();
        let image = ColorImage::new([width as usize, height as usize], pixels);
        Some(RasterizedGlyph { bitmap: GlyphBitmap { image, offset_px: vec2(left, top), is_color: false }, advance_px })
    };
    context.add_glyph_rasterizer(GlyphRasterizer::new("the browser's fonts", draw));
}
