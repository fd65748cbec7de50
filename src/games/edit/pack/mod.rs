//! A pack in the editor: its list of levels, and the check of each.

pub mod checks;
pub mod open_pack;
#[cfg(test)]
mod tests;
