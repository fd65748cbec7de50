//! What the user does, and with what: keys, fingers and the wheel, and the shape of the window.

pub mod actions;
pub mod attention;
pub mod bound_keys;
pub mod focus;
pub mod keys;
pub mod posture;
#[cfg(test)]
mod tests;
pub mod touch;
pub mod wheel;
