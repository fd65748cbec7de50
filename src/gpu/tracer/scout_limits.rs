//! Which boards are scouted before they are cast, and for how long.

use crate::gpu::Gpu;
use crate::rules::optics::DirSet;

/// A row is one element that is no source, and one direction that light can take. A cast of fewer rows is too short to
/// repay the scouts' dispatches.
const MIN_ROWS: u32 = 1 << 17;
/// The scouts may find one ray for so many rows. By then they have taken nearly as long as the cast would.
const ROWS_PER_RAY: u32 = 3;
/// Light that takes only the axes and the diagonals is a circuit's, and uses a large share of its rows.
const CIRCUIT_DIRECTIONS: u32 = 8;
/// A sparse board of 32,768 random pieces seldom needs over 100 waves. Each costs two dispatches, even when it is empty.
const WAVES: u32 = 160;

/// When the scouts give up, and leave the board to the cast.
#[derive(Clone, Copy, Debug)]
pub struct ScoutLimits {
    pub rays: u32,
    pub waves: u32,
}

impl ScoutLimits {
    /// The limits for a board with so many elements, of which so many are sources, unless it is not worth scouting.
    pub fn suited_to(gpu: &Gpu, elements: u32, sources: u32, directions: DirSet) -> Option<Self> {
        // A real GPU has threads enough to cast every row at once, and would only wait for one wave after another.
        if !gpu.is_software() {
            return None;
        }
        let rows = (elements - sources) * directions.len();
        let is_worth_it = rows >= MIN_ROWS && directions.len() > CIRCUIT_DIRECTIONS;
        is_worth_it.then_some(Self { rays: rows / ROWS_PER_RAY, waves: WAVES })
    }
}
