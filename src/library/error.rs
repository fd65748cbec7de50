//! The library's one error.

/// What went wrong, as a sentence that names the cause.
///
/// ```
/// let error = "format = 1\ntitle = 'Tiny'\nsize = [0, 3]".parse::<solstice::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "level:3: size 0×3 is too small: a board has at least one cell a side");
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(super) fn error(cause: impl ToString) -> Error {
    Error(cause.to_string())
}
