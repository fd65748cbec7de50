//! The picture: sky, table, beams, bloom and pieces, drawn into any texture.
//!
//! A screen describes a frame as a [`Scene`], and the [`Renderer`] draws that from the tracer's buffers. `layers.rs` has
//! the passes in their order, and `docs/drawing.md` says why they are as they are.

mod animation;
mod bloom;
mod board_layer;
mod damage;
mod dark_beams;
mod frame;
mod icon;
mod layers;
mod offscreen;
mod orb;
mod orientation;
mod overlay;
mod palette;
mod pipelines;
mod region;
mod regions;
mod render_texture;
mod renderer;
mod scene;
mod sky;
mod sky_layer;
mod sprite;
mod ui_layer;
mod view;

#[cfg(test)]
mod tests;

pub use animation::Animation;
pub use icon::Icon;
pub use offscreen::{Offscreen, Picture, PictureMaker};
pub use orb::Orb;
pub use orientation::Orientation;
pub use overlay::Overlay;
pub use palette::screen_color;
pub use render_texture::target_usage;
pub use renderer::Renderer;
pub use scene::Scene;
pub use sky::Tint;
