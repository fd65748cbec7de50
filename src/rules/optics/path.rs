//! The cells that a ray can touch, nearest first.
//!
//! The rules ask for the nearest of all pieces within reach. Testing every piece would be quadratic, but the
//! cells worth testing are the same for every ray of a direction, so each direction has one list of them.

use std::sync::OnceLock;

use super::{Dir, MAX_LANE, block_reach};

/// The most cells on a side of a board.
pub const MAX_SIDE: u16 = 1024;

/// A slanted path zigzags over the board's edge. Once a step is more than this far out, no later one is inside.
pub const PATH_MARGIN: i32 = 2;

/// One cell of a path, as seen from the cell that the ray leaves.
#[derive(Clone, Copy, Debug)]
pub struct PathStep {
    pub dx: i16,
    pub dy: i16,
    /// The offset at which the centre lane passes this cell.
    pub sideways: i8,
}

/// Every cell that some lane of `dir` can touch, in order of distance. It runs past the edge of any board.
pub fn path(dir: Dir) -> &'static [PathStep] {
    static PATHS: [OnceLock<Vec<PathStep>>; Dir::COUNT] = [const { OnceLock::new() }; Dir::COUNT];
    PATHS[dir.index()].get_or_init(|| list_steps(dir))
}

fn list_steps(dir: Dir) -> Vec<PathStep> {
    // No piece has a wider reach than a block, so the outermost lane touches nothing further aside than this.
    let widest = MAX_LANE + block_reach(dir);
    let major = dir.cos().abs().max(dir.sin().abs());
    let mut steps = Vec::new();
    // Go cell by cell along the axis that the ray is nearest to, and try the five cells across it each time. `widest` is
    // little more than one cell, so those five include all that can be touched.
    for along in 0..=i32::from(MAX_SIDE) + PATH_MARGIN {
        let (x, y) = (along * dir.cos() / major, along * dir.sin() / major);
        for across in -2..=2 {
            let (dx, dy) = if dir.cos().abs() == major { (x, y + across) } else { (x + across, y) };
            let sideways = dir.sideways(dx, dy);
            if dir.ahead(dx, dy) > 0 && sideways.abs() <= widest {
                steps.push(PathStep { dx: dx as i16, dy: dy as i16, sideways: sideways as i8 });
            }
        }
    }
    steps.sort_by_key(|step| dir.ahead(step.dx.into(), step.dy.into()));
    steps
}
