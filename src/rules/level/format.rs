//! The version numbers of the files of levels and packs.

use super::value::{Fault, Value};

/// The format of `pack.toml` and of a packed file.
pub const PACK_FORMAT: i64 = 1;
/// A level that is no machine is written in this format, so that every release can read it.
pub const PUZZLE_FORMAT: i64 = 1;
/// The newest format of a level. It adds phosphors, numbers and chips.
pub const MACHINE_FORMAT: i64 = 2;

pub const LEVEL_KEYS: &[&str] = &[
    "format",
    "title",
    "story",
    "author",
    "hour",
    "hints",
    "uses",
    "size",
    "snap",
    "tools",
    "teaches",
    "planned_word",
    "task",
    "kit",
    "gives",
    "records",
    "ranges",
    "never",
    "warm_up",
    "finish",
    "pieces",
    "cases",
    "steps",
    "solution",
    "start",
    "rivals",
    "panel",
    "chips",
];

/// The value of a file's `format`, unless it is past the `newest` that this program knows for such a file.
pub fn read_format(value: Value, newest: i64) -> Result<i64, Fault> {
    let format = value.whole()?;
    if format < 1 {
        Err(value.fault("there is no such format; write `format = 1`"))
    } else if format > newest {
        Err(value.fault(format!("format {format} is newer than this program's {newest}; update Solstice")))
    } else {
        Ok(format)
    }
}

/// Refuses `value`, which only a machine may have, in a file of an older format. The message calls it `what`.
pub fn require_machine_format(format: i64, value: Value, what: &str) -> Result<(), Fault> {
    if format < MACHINE_FORMAT {
        return Err(value.fault(format!("{what} needs `format = {MACHINE_FORMAT}` at the top of the file")));
    }
    Ok(())
}
