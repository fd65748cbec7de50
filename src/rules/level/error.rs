//! The error of reading a level or a pack.

use crate::rules::text::printable;

/// What is wrong with a level file. Printed as `file:line: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", printable(file), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct LevelError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl LevelError {
    /// A fault that belongs to no one line.
    pub fn of_the_whole(file: &str, cause: &str) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.to_owned() }
    }

    /// The same fault of a pack's file, named by its path under the pack's `place`.
    pub fn within(&self, place: &std::path::Path) -> Self {
        Self { file: place.join(&self.file).display().to_string(), line: self.line, cause: self.cause.clone() }
    }
}
