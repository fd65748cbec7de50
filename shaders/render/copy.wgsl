// Passes that put one finished picture on the target.

@group(0) @binding(2) var picture: texture_2d<f32>;

// A scene that was drawn small.
@fragment
fn stretch_fragment(sheet: Sheet) -> @location(0) vec4f {
    return sampled(picture, sheet.fraction);
}

// The bare sky over the finished frame: one screen fades into it, and the next out of it.
@fragment
fn veil_fragment(sheet: Sheet) -> @location(0) vec4f {
    return sampled(picture, sheet.fraction) * view.veil;
}
