//! A scene as the shaders take it: the one uniform that every drawing pipeline binds.

use bytemuck::{Pod, Zeroable};

use super::Scene;
use super::regions::Regions;
use super::sky::{HORIZON_Y, Sky};

/// Every animation's period divides this, so the clock can wrap before an `f32` loses its fine steps.
const CLOCK_PERIOD_SECONDS: f64 = 3072.0;

/// The hour is rounded to this, so that the sky is painted anew only when the sun has moved by nearly a pixel.
const HOUR_STEP: f32 = 1.0 / 1024.0;

/// A beam is never thinner than a pixel or two, which on a board that is zoomed far out is as wide as a piece. It is
/// then dimmed to this, which makes it look thinner, and leaves the gates that are on as the brightest things.
const FAR_BEAM_GAIN: f32 = 0.3;

/// `shaders/render/view.wgsl` has the twin of this, and says what each field is. The order is that which leaves no gap
/// under WGSL's rules of alignment.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    pub size: [f32; 2],
    pub origin: [f32; 2],
    pub board: [f32; 2],
    pub cell: f32,
    pub seconds: f32,
    pub zenith: [f32; 3],
    pub stars: f32,
    pub middle: [f32; 3],
    pub daylight: f32,
    pub horizon: [f32; 3],
    pub celebration: f32,
    pub sunlight: [f32; 3],
    pub beam_gain: f32,
    pub sun: [f32; 2],
    pub moon: [f32; 2],
    pub turn: i32,
    pub horizon_y: f32,
    pub shake: [f32; 2],
    pub bloom: f32,
    pub veil: f32,
    pub has_table: f32,
    pub is_wiped: f32,
    pub lit: [f32; 4],
    pub corner: [f32; 2],
    pub picture: [f32; 2],
    pub haze_reach: f32,
    pub unused: [f32; 3],
}

impl View {
    pub fn new(scene: &Scene, regions: &Regions, pixels_per_point: f32) -> Self {
        let Regions { size, lit, haze_reach, .. } = *regions;
        let Sky { zenith, middle, horizon, sunlight, daylight, stars, sun, moon } =
            Sky::at((scene.hour / HOUR_STEP).round() * HOUR_STEP).tinted(scene.tint);
        let board = scene.shown_size();
        let rect = scene.rect * pixels_per_point;
        // Beams add up, so beyond two rays to every three cells they are dimmed a little faster than they multiply.
        let rays_a_cell = scene.ray_count as f32 / board.area() as f32;
        let mut beam_gain = (1.5 * rays_a_cell).max(1.0).powf(-1.25);
        if scene.is_zoomed_far_out() {
            beam_gain = beam_gain.min(FAR_BEAM_GAIN);
        }
        Self {
            size: size.map(|side| side as f32),
            origin: rect.min.into(),
            board: [board.width.into(), board.height.into()],
            cell: rect.width() / f32::from(board.width),
            seconds: (scene.seconds % CLOCK_PERIOD_SECONDS) as f32,
            zenith,
            stars: scene.stars.unwrap_or(stars),
            middle,
            daylight,
            horizon,
            celebration: scene.celebration,
            sunlight,
            beam_gain,
            sun,
            moon,
            turn: scene.orientation.steps(),
            horizon_y: HORIZON_Y,
            shake: (scene.shake * pixels_per_point).into(),
            bloom: scene.bloom,
            veil: scene.veil,
            has_table: scene.has_table.into(),
            is_wiped: 0.0,
            lit: [lit.left, lit.top, lit.right, lit.bottom].map(|edge| edge as f32),
            corner: [0.0; 2],
            picture: size.map(|side| side as f32),
            haze_reach,
            unused: [0.0; 3],
        }
    }

    /// The view of the part of the picture that starts at `corner` and has `size`.
    pub fn cropped(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let corner = corner.map(|offset| offset as f32);
        Self {
            size: size.map(|side| side as f32),
            origin: std::array::from_fn(|axis| self.origin[axis] - corner[axis]),
            lit: std::array::from_fn(|edge| self.lit[edge] - corner[edge % 2]),
            corner,
            ..self
        }
    }
}
