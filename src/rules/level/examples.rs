//! The machines of `examples/` that the program carries. They name the Engine's chips, and so hold little but a program.

use super::{Level, LevelError};

/// The name of each in an address, and its text.
const EXAMPLES: [(&str, &str); 3] = [
    ("clock", include_str!("../../../examples/clock.toml")),
    ("calculator", include_str!("../../../examples/calculator.toml")),
    ("catch", include_str!("../../../examples/catch.toml")),
];

/// The example of this name, if there is one.
pub fn example(name: &str) -> Option<Result<Level, LevelError>> {
    let (_, text) = EXAMPLES.into_iter().find(|&(own, _)| own == name)?;
    Some(Level::parse(text, name))
}
