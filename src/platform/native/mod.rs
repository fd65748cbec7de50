//! The platform of a desktop system.

mod atomic;
mod crash_log;
mod dialogs;
mod disk;
#[cfg_attr(target_os = "linux", path = "pulse_output.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal_output.rs")]
mod output;
mod retry;
mod site_folders;
mod sound;
mod temporary;
mod terminal;

pub use crash_log::CrashLog;
pub use dialogs::SystemDialogs;
pub use disk::{Disk, home_folder};
pub use site_folders::site_folders;
pub use sound::SystemSound;
pub use terminal::{alert_if_unread, close_own_console};
