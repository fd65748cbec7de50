//! The rules of light for one ray and one piece. `shaders/common/optics.wgsl` is their twin.

mod color;
mod direction;
mod facts;
mod kind;
mod path;
mod rules;
#[cfg(test)]
mod tests;

pub use color::{Color, ColorSet};
pub use direction::{Dir, DirSet};
pub use facts::{Family, Shape};
pub use kind::Kind;
pub use path::{MAX_SIDE, PATH_MARGIN, PathStep, path};
pub use rules::{
    Beam, DISC_REACH, LANES, MAX_LANE, Optic, Port, Scatter, block_reach, gate_output, is_lit, plate_reach,
};
