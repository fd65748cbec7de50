//! The menus that lie over a page.

pub mod daily_result;
pub mod own_levels;
pub mod pack_menu;
pub mod pause;
pub mod replaced_menu;
pub mod settings_menu;
pub mod site_menu;
pub mod solutions_menu;
pub mod statistics_menu;
