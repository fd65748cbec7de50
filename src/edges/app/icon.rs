//! The game's icon: a sun on a night-blue tile, with a beam of each primary colour.

use egui::{Vec2, vec2};

/// sRGB with alpha, row by row.
pub fn pixels(side: u32) -> Vec<u8> {
    let centre =
        |n: u32| (vec2((n % side) as f32, (n / side) as f32) + Vec2::splat(0.5)) * 2.0 / side as f32 - Vec2::ONE;
    (0..side * side).map(centre).flat_map(|p| shade(p, side)).map(|channel| (255.0 * channel.min(1.0)) as u8).collect()
}

/// `p` runs from −1 to 1.
fn shade(p: Vec2, side: u32) -> [f32; 4] {
    let cover = |distance: f32| (0.5 - distance * side as f32 / 2.0).clamp(0.0, 1.0);
    let from_sun = p - vec2(-0.32, -0.32);
    let sun = cover(from_sun.length() - 0.36) + 0.6 * (-4.0 * from_sun.length()).exp();
    let [red, green, blue] = [15f32, 45.0, 75.0].map(|degrees| {
        let way = Vec2::angled(degrees.to_radians());
        cover((from_sun - way * from_sun.dot(way).max(0.36)).length() - 0.075) * (1.0 - sun.min(1.0))
    });
    let tile = cover((p.abs() - Vec2::splat(0.62)).max(Vec2::ZERO).length() - 0.36);
    [
        0.04 + sun + red + 0.2 * blue,
        0.05 + 0.75 * sun + 0.2 * red + 0.85 * green + 0.45 * blue,
        0.16 + 0.2 * sun + blue,
        tile,
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_archives_have_this_icon() {
        let file = std::io::Cursor::new(include_bytes!("../../../release/solstice.png"));
        let (drawn, mut stored) = (super::pixels(256), vec![0; 4 * 256 * 256]);
        png::Decoder::new(file).read_info().unwrap().next_frame(&mut stored).unwrap();
        assert!(drawn.iter().zip(stored).all(|(drawn, stored)| drawn.abs_diff(stored) <= 1));
    }
}
