//! The device and its plumbing. Nothing here knows of boards or light.

mod adapters;
mod error;
mod gpu;
mod owned;
mod readback;
mod timer;

pub use adapters::Need;
pub use error::GpuError;
pub use gpu::Gpu;
pub use owned::{Buffer, Texture};
#[cfg(web)]
pub(super) use owned::{Destroy, Owned};
pub use readback::{Readback, read_all};
pub use timer::{Pass, PassTimer};
