//! Reads a level from TOML, and refuses what the rest of the program could not rely on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::bounded::{MAX_FILE_BYTES, TOO_LARGE};
use super::chip_table::{CHIP_KEYS, read_chips};
use super::format::{MACHINE_FORMAT, read_format, require_machine_format};
use super::packed_file::is_packed;
use super::read_pieces::{PieceReader, size};
use super::value::{Fault, Table, Value, document};
use super::{Hour, Level, LevelError};
use crate::rules::board::{Board, Briefcase, Case, Chips, Label, Piece, Snap, Tool, count_unfolded, tools_used};
use crate::rules::board::{MAX_CASES, MAX_OF_ONE_TOOL};
use crate::rules::optics::{Color, Kind};
use crate::rules::text::quoted;

pub const LEVEL_KEYS: &[&str] = &[
    "format",
    "title",
    "story",
    "author",
    "hour",
    "hints",
    "size",
    "snap",
    "tools",
    "teaches",
    "planned_word",
    "pieces",
    "cases",
    "solution",
    "chips",
];

impl Level {
    /// Reads the text of a level file. `file` is what messages call it.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(LevelError::of_the_whole(file, TOO_LARGE));
        }
        if is_packed(text) {
            return Err(LevelError::of_the_whole(file, "this is a pack, not a level; play it, or unpack it first"));
        }
        level(text).map_err(|fault| fault.in_file(text, file))
    }
}

fn level(text: &str) -> Result<Level, Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a level");
    // A newer format comes first: it would explain any unknown key.
    root.optional("format", |value| read_format(value, MACHINE_FORMAT))?;
    root.allow_only(LEVEL_KEYS)?;
    refuse_strays(root, text)?;
    let format = root.require("format")?.whole()?;

    let mut chips = Chips::new();
    if let Some(table) = root.get("chips") {
        require_machine_format(format, table, "`chips`")?;
        chips = read_chips(table)?;
    }
    let size = size(root.require("size")?)?;
    let pieces_in_chips = chips.values().map(|chip| chip.pieces.len()).sum();
    let mut reader = PieceReader::new(size, format, &chips, pieces_in_chips);
    let list = root.require("pieces")?;
    let mut board = Board::new(size, reader.read(list, |_| Ok(()))?);
    count_unfolded(board.pieces()).map_err(|error| list.fault(format!("this machine {error}")))?;
    board.snap = root.optional("snap", snap)?.unwrap_or(board.snap);
    board.tools = root.optional("tools", briefcase)?.unwrap_or_default();
    if let Some(cases) = root.optional("cases", |list| cases(list, &board.fixed))?.filter(|cases| !cases.is_empty()) {
        board.cases = Arc::new(cases);
    }
    Ok(Level {
        title: root.require("title")?.owned()?,
        story: root.optional("story", Value::owned)?,
        author: root.optional("author", Value::owned)?,
        hour: root.optional("hour", hour)?,
        hints: root.each("hints", Value::owned)?,
        planned_word: root.optional("planned_word", Value::owned)?,
        teaches: root.each("teaches", taught_kind)?,
        solution: root.optional("solution", |list| solution(list, &board, &mut reader))?,
        board,
        chips,
    })
}

/// Refuses a key of the level that was written below a heading, where TOML gives it to that heading's table.
fn refuse_strays(root: Table, text: &str) -> Result<(), Fault> {
    for value in root.values() {
        if value.key != "chips" {
            value.refuse_strays(LEVEL_KEYS, text)?;
            continue;
        }
        // A chip may have any name, and has two keys that a level has too.
        let only_of_a_level: Vec<&str> = LEVEL_KEYS.iter().copied().filter(|key| !CHIP_KEYS.contains(key)).collect();
        for chip in value.table("chips by their names")?.values() {
            chip.refuse_strays(&only_of_a_level, text)?;
        }
    }
    Ok(())
}

fn snap(value: Value) -> Result<Snap, Fault> {
    let degrees = value.whole()?;
    let snap = Snap::ALL.into_iter().find(|snap| snap.degrees() == degrees);
    snap.ok_or_else(|| value.fault(format!("`snap` must be 15, 45 or 90, not {degrees}")))
}

pub fn hour(value: Value) -> Result<Hour, Fault> {
    let text = value.time()?;
    Hour::parse(&text)
        .ok_or_else(|| value.fault(format!("`hour` needs a time such as \"18:30\", not {}", quoted(&text))))
}

fn taught_kind(value: Value) -> Result<Kind, Fault> {
    let text = value.text()?;
    let tools = Kind::ALL.into_iter().filter(|kind| kind.is_tool()).map(Kind::name);
    Kind::from_name(text).filter(|kind| kind.is_tool()).ok_or_else(|| value.unknown("kind to teach", text, tools))
}

fn briefcase(value: Value) -> Result<Briefcase, Fault> {
    let mut counts = HashMap::new();
    for entry in value.table("counts of tools")?.values() {
        let tool = Tool::all().find(|tool| tool.key().eq_ignore_ascii_case(entry.key));
        let tool = tool.ok_or_else(|| entry.unknown("tool", entry.key, Tool::all().map(Tool::key)))?;
        let (key, count) = (tool.key(), entry.whole()?);
        if count < 0 {
            return Err(entry.fault(format!("`{key} = {count}`: a count cannot be negative")));
        } else if count > MAX_OF_ONE_TOOL as i64 {
            return Err(entry.fault(format!("`{key} = {count}` is past the limit of 99 of one tool")));
        } else if counts.insert(tool, count as usize).is_some() {
            return Err(entry.fault(format!("`tools` lists `{key}` twice")));
        }
    }
    Ok(counts.into_iter().collect())
}

fn cases(list: Value, pieces: &[Piece]) -> Result<Vec<Case>, Fault> {
    let count = list.list()?.len();
    if count > MAX_CASES {
        return Err(list.fault(format!("{count} cases are past the limit of 64 cases")));
    }
    let named: HashSet<(bool, &str)> =
        pieces.iter().filter_map(|piece| Some((piece.kind == Kind::Sun, piece.name.as_deref()?))).collect();
    let name = |value: Value, is_sun: bool| {
        let (name, what) = (value.text()?, if is_sun { "sun" } else { "target" });
        if !named.contains(&(is_sun, name)) {
            return Err(value.fault(format!("`{}` names {}, but no {what} has that name", value.key, quoted(name))));
        }
        Ok(Label::from(name))
    };
    let case = |value: Value| {
        let table = value.table("a case")?;
        table.allow_only(&["off", "dark"])?;
        Ok(Case { off: table.each("off", |off| name(off, true))?, dark: table.each("dark", |dark| name(dark, false))? })
    };
    list.list()?.map(case).collect()
}

fn solution(list: Value, board: &Board, reader: &mut PieceReader) -> Result<Vec<Piece>, Fault> {
    let mut by_tool: HashMap<Tool, Vec<Piece>> = HashMap::new();
    reader.read(list, |piece| {
        let (tool, held) = (piece.tool(), board.tools.count(piece.tool()));
        let used = by_tool.entry(tool).or_default();
        used.push(piece.clone());
        if !piece.kind.is_tool() {
            Err(format!("the solution holds the {piece}, which is not a tool"))
        } else if piece.kind.is_gate() && piece.color != Color::WHITE {
            Err(format!("a placed gate is white, but the solution's {piece} is {}", piece.color))
        } else if tools_used(used.iter()) > held {
            Err(format!("the solution's {piece} does not fit the briefcase: `tools` has {held} of `{}`", tool.key()))
        } else if !board.snap.allows(piece.angle) {
            let (angle, snap) = (piece.angle.degrees(), board.snap.degrees());
            Err(format!("the solution's {piece} has angle {angle}, which is off the level's snap of {snap}°"))
        } else {
            Ok(())
        }
    })
}
