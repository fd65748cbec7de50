//! All the state of the games and the editor, with their scoring and saving. Nothing here knows of wgpu or egui.

pub mod audio;
pub mod bombe;
pub mod edit;
pub mod flow;
pub mod play;
pub mod store;
pub mod workshop;
