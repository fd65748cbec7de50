//! The buttons and menus that the screens are made of.

pub mod menu;
pub mod picker;
pub mod widgets;
