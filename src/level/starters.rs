//! The levels that are built into the program.

use super::{Level, LevelError};

macro_rules! embedded {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/", $name)))),+]
    };
}

const STARTERS: [(&str, &str); 5] = embedded![
    "01-first-light.toml",
    "02-low-sun.toml",
    "03-high-noon.toml",
    "04-afterglow.toml",
    "05-night-watch.toml"
];

/// In the order of play.
pub fn starters() -> Result<Vec<Level>, LevelError> {
    STARTERS.into_iter().map(|(name, text)| Level::parse(text, name)).collect()
}
