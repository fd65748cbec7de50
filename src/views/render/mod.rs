//! The picture: sky, table, beams, bloom and pieces, drawn into any texture.

mod bloom;
mod board_layer;
mod canvas;
mod damage;
mod icon;
mod layers;
mod offscreen;
mod orb;
mod orientation;
mod overlay;
mod palette;
mod pipelines;
mod regions;
mod renderer;
mod scene;
mod sky;
mod sky_layer;
mod sprite;
mod ui_layer;

#[cfg(test)]
mod tests;

pub use canvas::target_usage;
pub use icon::Icon;
pub use offscreen::{Offscreen, Picture, PictureMaker};
pub use orb::Orb;
pub use orientation::Orientation;
pub use overlay::Overlay;
pub use palette::screen_color;
pub use renderer::Renderer;
pub use scene::Scene;
pub use sky::Tint;
