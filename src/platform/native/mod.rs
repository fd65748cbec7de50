//! The platform of a desktop system.

mod atomic;
mod dialogs;
mod disk;
#[cfg_attr(target_os = "linux", path = "pulse_output.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal_output.rs")]
mod output;
mod sound;

pub use dialogs::SystemDialogs;
pub use disk::{Disk, home_folder};
pub use sound::SystemSound;
