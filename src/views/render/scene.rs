//! What a frame shows, and its form in the shaders.

use std::collections::BTreeSet;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::regions::Regions;
use super::sky::{GROUND, Sky, Tint};
use super::{Orb, Orientation};
use crate::rules::board::{Cell, Size};
use crate::rules::trace::Layout;

/// Every animation's period divides this, so the clock can wrap before an `f32` loses its fine steps.
const CLOCK_PERIOD_SECONDS: f64 = 3072.0;

/// The sky is painted anew when the hour moves by this, which shifts the sun by less than a pixel.
const HOUR_STEP: f32 = 1.0 / 1024.0;

#[derive(Clone, Debug)]
pub struct Scene {
    pub layout: Arc<Layout>,
    pub case: usize,
    /// The piece in the player's hand.
    pub lifted: Option<Cell>,
    /// Pieces that are only proposed, and are drawn see-through.
    pub ghosts: BTreeSet<Cell>,
    /// Where the board's cells lie, in points.
    pub rect: egui::Rect,
    pub orientation: Orientation,
    pub hour: f32,
    pub tint: Tint,
    pub seconds: f64,
    /// Rises from 0 to 1 on a win.
    pub glory: f32,
    pub patterns: bool,
    /// About how many rays there are, to set the exposure.
    pub ray_count: u32,
    pub has_table: bool,
    pub orbs: Vec<Orb>,
    /// How bright the stars are, if that is not to follow the hour.
    pub stars: Option<f32>,
    /// How far the sky is jolted, in points.
    pub shake: egui::Vec2,
    /// 1 as a rule.
    pub bloom: f32,
    /// From 0 to 1: how far everything has faded into the sky.
    pub veil: f32,
}

impl Scene {
    /// The board on its table, at rest.
    pub fn new(layout: Arc<Layout>, rect: egui::Rect, hour: f32) -> Self {
        Self {
            layout,
            case: 0,
            lifted: None,
            ghosts: BTreeSet::new(),
            rect,
            orientation: Orientation::AsDrawn,
            hour,
            tint: Tint::default(),
            seconds: 0.0,
            glory: 0.0,
            patterns: false,
            ray_count: 0,
            has_table: true,
            orbs: Vec::new(),
            stars: None,
            shake: egui::Vec2::ZERO,
            bloom: 1.0,
            veil: 0.0,
        }
    }

    /// How many cells wide and high the board is on screen.
    pub(super) fn shown_size(&self) -> Size {
        self.orientation.shown_size(self.layout.size)
    }
}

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
    pub glory: f32,
    pub sunlight: [f32; 3],
    pub beam_gain: f32,
    pub sun: [f32; 2],
    pub moon: [f32; 2],
    pub patterns: f32,
    pub ground: f32,
    pub shake: [f32; 2],
    pub bloom: f32,
    pub veil: f32,
    pub has_table: f32,
    pub is_wiped: f32,
    pub open: [f32; 4],
    pub corner: [f32; 2],
    pub picture: [f32; 2],
    pub haze_reach: f32,
    pub turn: i32,
    pub unused: [f32; 2],
}

impl View {
    pub fn new(scene: &Scene, regions: &Regions, pixels_per_point: f32) -> Self {
        let Regions { size, open, haze_reach, .. } = *regions;
        let Sky { zenith, middle, horizon, sunlight, daylight, stars, sun, moon } =
            Sky::at((scene.hour / HOUR_STEP).round() * HOUR_STEP).tinted(scene.tint);
        let (board, rect) = (scene.shown_size(), scene.rect * pixels_per_point);
        let rays_a_cell = scene.ray_count as f32 / board.area() as f32;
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
            glory: scene.glory,
            sunlight,
            beam_gain: (1.5 * rays_a_cell).max(1.0).powf(-1.25),
            sun,
            moon,
            patterns: scene.patterns.into(),
            ground: GROUND,
            shake: (scene.shake * pixels_per_point).into(),
            bloom: scene.bloom,
            veil: scene.veil,
            has_table: scene.has_table.into(),
            is_wiped: 0.0,
            open: [open.left, open.top, open.right, open.bottom].map(|edge| edge as f32),
            corner: [0.0; 2],
            picture: size.map(|side| side as f32),
            haze_reach,
            turn: scene.orientation.steps(),
            unused: [0.0; 2],
        }
    }

    /// The view of the part of the picture that starts at `corner` and has `size`.
    pub fn cropped(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let corner = corner.map(|offset| offset as f32);
        Self {
            size: size.map(|side| side as f32),
            origin: std::array::from_fn(|axis| self.origin[axis] - corner[axis]),
            open: std::array::from_fn(|edge| self.open[edge] - corner[edge % 2]),
            corner,
            ..self
        }
    }
}
