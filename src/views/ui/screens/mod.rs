//! A screen for each page. Each reads the state of its page, and emits commands.

pub mod archive;
pub mod bombe;
pub mod build_page;
pub mod editor;
pub mod field_guide;
pub mod level_screen;
pub mod map;
pub mod menus;
pub mod play;
pub mod replay_screen;
pub mod story_screen;
pub mod title;
pub mod workshop;
pub mod year;
