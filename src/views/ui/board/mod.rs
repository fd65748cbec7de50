//! The board on screen: its camera, its link to the tracer, and what is drawn over it.

pub mod backdrop;
pub mod board_view;
pub mod bubble;
pub mod camera;
mod carrying;
pub mod cell_marks;
mod chip_labels;
mod chip_zoom;
pub mod difference_picture;
pub mod knob;
pub mod lettering;
pub mod level_picture;
pub mod machine_marks;
pub mod names;
pub mod pin_tags;
mod ray_line;
pub mod status;
pub mod still;
pub mod thumbnail;
pub mod traced_board;

#[cfg(test)]
mod tests;
