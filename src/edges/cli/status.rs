//! How a command ends.

/// The value of each is the program's exit status. Where two apply, the greater one is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    /// This is the status of any Rust program that panics.
    Crashed = 101,
}
