//! The picture: sky, table, beams, bloom and pieces, drawn into any texture.

mod icon;
mod offscreen;
mod orb;
mod palette;
mod pipelines;
mod renderer;
mod scene;
mod sky;
mod sprite;
mod targets;
#[cfg(test)]
mod tests;

pub use icon::Icon;
pub use offscreen::{Offscreen, Picture};
pub use orb::Orb;
pub use palette::screen_color;
pub use renderer::{Overlay, Renderer};
pub use scene::Scene;
