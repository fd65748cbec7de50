//! Reads a level from TOML, and refuses what the rest of the program could not rely on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::bounded::{MAX_FILE_BYTES, TOO_LARGE};
use super::chip_table::{CHIP_KEYS, read_chips};
use super::engine::stored_chips;
use super::format::{LEVEL_KEYS, MACHINE_FORMAT, read_format, require_machine_format};
use super::hour::hour;
use super::packed_file::is_packed;
use super::read_pieces::{PieceReader, built_in_tool, chip_in_key, chip_named, size};
use super::signals::{Names, read_panel, read_steps};
use super::task_keys::{read_placed, read_task};
use super::value::{Fault, Table, Value, document};
use super::{Level, LevelError};
use crate::rules::board::{
    Board, Briefcase, Case, Chips, Piece, Snap, Tool, count_unfolded, tools_used, with_inner_chips,
};
use crate::rules::board::{MAX_CASES, MAX_OF_ONE_TOOL};
use crate::rules::optics::{Color, Kind};
use crate::rules::text::printable;

impl Level {
    /// Reads the text of a level file. `file` is what messages call it.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        Self::parse_with(text, file, &Chips::new())
    }

    /// Reads a file that may name the `known` chips without defining them. The level keeps those that it uses.
    pub fn parse_with(text: &str, file: &str, known: &Chips) -> Result<Self, LevelError> {
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(LevelError::of_the_whole(file, TOO_LARGE));
        }
        if is_packed(text) {
            return Err(LevelError::of_the_whole(file, "this is a pack, not a level; play it, or unpack it first"));
        }
        level(text, known).map_err(|fault| fault.in_file(text, file))
    }
}

fn level(text: &str, known: &Chips) -> Result<Level, Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a level");
    // A newer format comes first: it would explain any unknown key.
    root.optional("format", |value| read_format(value, MACHINE_FORMAT))?;
    root.allow_only(LEVEL_KEYS)?;
    refuse_strays(root, text)?;
    let format = root.require("format")?.whole()?;

    for value in ["chips", "steps", "panel", "task", "uses"].into_iter().filter_map(|key| root.get(key)) {
        require_machine_format(format, value, &format!("`{}`", value.key))?;
    }
    // A file that is given chips already lies in an Engine, and keeps to those.
    let known = match root.get("uses") {
        Some(value) if known.is_empty() => chips_of_the_engine(value)?,
        _ => known,
    };
    let chips = root.optional("chips", |table| read_chips(table, known))?.unwrap_or_else(|| known.clone());
    let size = size(root.require("size")?)?;
    let pieces_in_chips =
        chips.values().filter(|chip| !known.contains_key(&chip.name)).map(|chip| chip.pieces.len()).sum();
    let mut reader = PieceReader::new(size, format, &chips, pieces_in_chips);
    let list = root.require("pieces")?;
    let mut board = Board::new(size, reader.read(list, |_| Ok(()))?);
    count_unfolded(board.pieces()).map_err(|error| list.fault(format!("this machine {error}")))?;
    board.snap = root.optional("snap", snap)?.unwrap_or(board.snap);
    board.tools = root.optional("tools", |table| briefcase(table, format, &chips))?.unwrap_or_default();
    let names = Names::of(&board.fixed);
    let cases = root.optional("cases", |list| cases(list, &names))?.unwrap_or_default();
    let steps = root.optional("steps", |list| read_steps(list, &names))?.unwrap_or_default();
    if !cases.is_empty() && !steps.is_empty() {
        return Err(root.require("steps")?.fault("a level has `cases` or `steps`, not both"));
    }
    if !cases.is_empty() {
        board.cases = Arc::new(cases);
    }
    board.steps = Arc::new(steps);
    let task = read_task(root, &board, &chips, &mut reader)?;
    let solution = root.optional("solution", |list| match &task {
        Some(task) => read_placed(list, &board, &task.kit, &mut reader),
        None => solution(list, &board, &mut reader),
    })?;
    let mut level = Level {
        title: root.require("title")?.owned()?,
        story: root.optional("story", Value::owned)?,
        author: root.optional("author", Value::owned)?,
        hour: root.optional("hour", hour)?,
        hints: root.each("hints", Value::owned)?,
        planned_word: root.optional("planned_word", Value::owned)?,
        teaches: root.each("teaches", taught_kind)?,
        solution,
        task,
        board,
        panel: root.optional("panel", read_panel)?,
        chips,
    };
    if !known.is_empty() {
        let own = level.chips.values().filter(|chip| !known.contains_key(&chip.name));
        let in_the_kit = level.task.iter().flat_map(|task| task.kit.chips(&level.chips));
        let on_the_board = level.board.pieces().chain(level.stored_machines()).filter_map(|piece| piece.chip.as_ref());
        level.chips = with_inner_chips(own.chain(in_the_kit).chain(on_the_board).chain(level.board.tools.chips()));
    }
    Ok(level)
}

/// The chips that `uses = "engine"` lets a file name.
fn chips_of_the_engine(value: Value) -> Result<&'static Chips, Fault> {
    match value.text()? {
        name if name.eq_ignore_ascii_case("engine") => stored_chips().map_err(|error| value.fault(error.to_string())),
        name => Err(value.unknown("source of chips", name, ["engine"])),
    }
}

/// Refuses a key of the level that was written below a heading, where TOML gives it to that heading's table.
fn refuse_strays(root: Table, text: &str) -> Result<(), Fault> {
    for value in root.values() {
        // The keys of these are the names of measures and of inputs, which may be any.
        if matches!(value.key, "records" | "ranges" | "never") {
            continue;
        }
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

fn taught_kind(value: Value) -> Result<Kind, Fault> {
    let text = value.text()?;
    let tools = Kind::ALL.into_iter().filter(|kind| kind.is_tool()).map(Kind::name);
    Kind::from_name(text).filter(|kind| kind.is_tool()).ok_or_else(|| value.unknown("kind to teach", text, tools))
}

fn briefcase(value: Value, format: i64, chips: &Chips) -> Result<Briefcase, Fault> {
    let mut briefcase = Briefcase::default();
    let mut listed = HashSet::new();
    for entry in value.table("counts of tools")?.values() {
        let tool = match chip_in_key(entry.key) {
            Some(name) => {
                let chip = chip_named(chips, name, entry)?;
                briefcase.set_chip(chip, 1);
                Tool::chip(chip)
            }
            None => built_in_tool(entry.key, entry)?,
        };
        if tool.kind == Kind::Phosphor {
            require_machine_format(format, entry, &format!("a {tool}"))?;
        }
        let (key, count) = (printable(&briefcase.key_of(tool)), entry.whole()?);
        if count < 0 {
            return Err(entry.fault(format!("`{key} = {count}`: a count cannot be negative")));
        } else if count > MAX_OF_ONE_TOOL as i64 {
            return Err(entry.fault(format!("`{key} = {count}` is past the limit of 99 of one tool")));
        } else if !listed.insert(tool) {
            return Err(entry.fault(format!("`tools` lists `{key}` twice")));
        }
        briefcase.set(tool, count as usize);
    }
    Ok(briefcase)
}

fn cases(list: Value, names: &Names) -> Result<Vec<Case>, Fault> {
    let count = list.list()?.len();
    if count > MAX_CASES {
        return Err(list.fault(format!("{count} cases are past the limit of 64 cases")));
    }
    let case = |value: Value| {
        let table = value.table("a case")?;
        table.allow_only(&["off", "dark"])?;
        let off = table.each("off", |name| names.sun(name, name.text()?))?;
        let dark = table.each("dark", |name| names.target(name, name.text()?))?;
        Ok(Case { off, dark })
    };
    list.list()?.map(case).collect()
}

fn solution(list: Value, board: &Board, reader: &mut PieceReader) -> Result<Vec<Piece>, Fault> {
    let mut by_tool: HashMap<Tool, Vec<Piece>> = HashMap::new();
    let pieces = reader.read(list, |piece| {
        let (tool, held) = (piece.tool(), board.tools.count(piece.tool()));
        let used = by_tool.entry(tool).or_default();
        used.push(piece.clone());
        if !piece.can_be_a_tool() {
            Err(format!("the solution holds the {piece}, which is not a tool"))
        } else if piece.kind.is_gate() && piece.color != Color::WHITE {
            Err(format!("a placed gate is white, but the solution's {piece} is {}", piece.color))
        } else if tools_used(used.iter()) > held {
            Err(format!(
                "the solution's {piece} does not fit the briefcase: `tools` has {held} of `{}`",
                printable(&board.tools.key_of(tool))
            ))
        } else if !board.snap.allows(piece.angle) {
            let (angle, snap) = (piece.angle.degrees(), board.snap.degrees());
            Err(format!("the solution's {piece} has angle {angle}, which is off the level's snap of {snap}°"))
        } else {
            Ok(())
        }
    })?;
    let unfolded = count_unfolded(board.pieces().chain(&pieces));
    unfolded.map_err(|error| list.fault(format!("with its solution this machine {error}")))?;
    Ok(pieces)
}
