//! How everything looks: colours, fonts, drawn signs and motion.

pub mod motion;
pub mod right_to_left;
pub mod signs;
mod system_fonts;
pub mod theme;
