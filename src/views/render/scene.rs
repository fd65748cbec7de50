//! What a frame shows. A screen returns one of these, and the renderer needs nothing else but the light.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Orb, Orientation, Tint};
use crate::rules::board::{Cell, Piece, Size};
use crate::rules::trace::{Layout, Ray, Revision};

/// Below this side of a cell, in points, the details of the pieces could not be made out.
const SMALLEST_DETAILED_CELL: f32 = 11.0;

/// Every cell in it is the board's own, however the board is turned.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What is traced. Its elements are the pieces that are drawn.
    pub layout: Arc<Layout>,
    /// The case whose light is shown, from 0.
    pub case: usize,
    /// The chips on the board, which say how the layout's cells of that kind join up, and what pins they have.
    pub chips: Arc<[Piece]>,
    /// The rays that there would be if every source shone, which are drawn as faint lines under the beams.
    pub dark_beams: Arc<[Ray]>,
    /// The piece in the player's hand.
    pub lifted: Option<Cell>,
    /// Pieces that are only proposed, and are drawn see-through.
    pub ghosts: BTreeSet<Cell>,
    /// What the board's cells cover on screen, in points.
    pub rect: egui::Rect,
    pub orientation: Orientation,
    /// The time of day that the sky shows, from 0 to 24.
    pub hour: f32,
    pub tint: Tint,
    /// The clock of all animations.
    pub seconds: f64,
    /// Rises from 0 to 1 on a win, and lights the table's rim.
    pub celebration: f32,
    /// Whether each channel of a beam draws a figure of its own, for players who cannot tell hues apart.
    pub patterns: bool,
    /// About how many rays there are. Crowded beams are dimmed.
    pub ray_count: u32,
    pub has_table: bool,
    pub orbs: Vec<Orb>,
    /// How bright the stars are, from 0 to 1, if that is not to follow the hour.
    pub stars: Option<f32>,
    /// How far the sky is jolted, in points.
    pub shake: egui::Vec2,
    /// The strength of the bloom, which is 1 as a rule.
    pub bloom: f32,
    /// How far everything has faded into the sky, from 0 to 1.
    pub veil: f32,
}

impl Scene {
    /// The board on its table, at rest.
    pub fn new(layout: Arc<Layout>, rect: egui::Rect, hour: f32) -> Self {
        Self {
            layout,
            case: 0,
            chips: Arc::default(),
            dark_beams: Arc::default(),
            lifted: None,
            ghosts: BTreeSet::new(),
            rect,
            orientation: Orientation::AsDrawn,
            hour,
            tint: Tint::default(),
            seconds: 0.0,
            celebration: 0.0,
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

    /// A revision that stays the same while a layout's pieces do, even as a machine's light goes from step to step.
    pub fn geometry_of(layout: &Layout) -> Revision {
        layout.held.as_ref().map_or(layout.revision, |held| held.geometry)
    }

    /// Whether the pieces are drawn as tokens. It goes by points, so that the render scale does not change it.
    pub(super) fn is_zoomed_far_out(&self) -> bool {
        self.rect.width() / f32::from(self.shown_size().width) < SMALLEST_DETAILED_CELL
    }

    /// How many cells wide and high the board is on screen.
    pub(super) fn shown_size(&self) -> Size {
        self.orientation.shown_size(self.layout.size)
    }
}
