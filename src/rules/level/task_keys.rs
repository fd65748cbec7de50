//! Reads and writes the keys that only a build level has.

use std::collections::BTreeMap;

use super::read_pieces::{PieceReader, built_in_tool, chip_in_key, chip_named};
use super::scores::{Measure, Scores};
use super::signals::{Names, numbers_table};
use super::task::{Finish, Kit, KitItem, Speech, Task};
use super::toml_text::{Assignments, key, lines, string, unsigned};
use super::value::{Fault, Table, Value};
use super::write_pieces::piece_line;
use crate::rules::board::{Board, Chips, Label, Numbers, Piece, count_unfolded};
use crate::rules::optics::Color;
use crate::rules::text::{printable, quoted};

/// These mean something only beside `task`.
const TASK_KEYS: [&str; 9] = ["kit", "gives", "records", "start", "rivals", "ranges", "never", "warm_up", "finish"];

const MOST_RIVALS: usize = 8;
const MOST_ROWS_THAT_NEVER_OCCUR: usize = 64;
const MOST_STEPS_TO_FINISH: u32 = 1_000_000;
const MOST_TRIES: u32 = 1024;
const USUAL_TRIES: u32 = 16;

/// Reads the task of a level whose `board` has been read, if it has one. `reader` has read the board's pieces.
pub fn read_task(root: Table, board: &Board, chips: &Chips, reader: &mut PieceReader) -> Result<Option<Task>, Fault> {
    let Some(text) = root.get("task") else {
        return match TASK_KEYS.into_iter().find_map(|key| root.get(key)) {
            Some(value) => Err(value.fault(format!("`{}` belongs to a build level, which needs a `task`", value.key))),
            None => Ok(None),
        };
    };
    if let Some(value) = ["tools", "cases", "teaches"].into_iter().find_map(|key| root.get(key)) {
        return Err(value.fault(format!("a level with a `task` has a `kit` and `steps`, and no `{}`", value.key)));
    }
    if root.get("solution").is_none() {
        return Err(text.fault("a level with a `task` needs a `solution`, which a player's machine is held against"));
    }
    let names = Names::of(&board.fixed);
    if !names.has_a_target() {
        return Err(text.fault("a level with a `task` needs an output; give one of its targets a `name`"));
    }
    let kit = read_kit(root, chips)?;
    let finish = root.optional("finish", |table| read_finish(table, &names))?;
    let measures: &[Measure] = if finish.is_some() { &Measure::OF_A_PROGRAM } else { &Measure::OF_A_CIRCUIT };
    let mut read_machine = |list: Value| read_placed(list, board, &kit, reader);
    let task = Task {
        text: text.owned()?,
        gives: root.optional("gives", chip_name)?,
        records: root.optional("records", |table| read_records(table, measures))?.unwrap_or_default(),
        start: root.optional("start", &mut read_machine)?.unwrap_or_default(),
        rivals: each_of_at_most(root, "rivals", MOST_RIVALS, &mut read_machine)?,
        ranges: root.optional("ranges", |table| read_ranges(table, &names))?.unwrap_or_default(),
        never: each_of_at_most(root, "never", MOST_ROWS_THAT_NEVER_OCCUR, |row| read_inputs(row, &names))?,
        warm_up: root.optional("warm_up", |value| within(value, 0, board.steps.len() as u32))?.unwrap_or(0) as usize,
        finish,
        kit,
    };
    if task.finish.is_some() && board.steps.is_empty() {
        return Err(root.require("finish")?.fault("a level with a `finish` needs `steps`, each of which is one run"));
    }
    let domain = task.domain(&board.steps);
    if let Some(index) = board.steps.iter().position(|step| !domain.admits(&step.inputs)) {
        let cause = format!("step {} has inputs that `ranges` or `never` rules out", index + 1);
        return Err(root.require("steps")?.fault(cause));
    }
    Ok(Some(task))
}

/// Reads one machine that is made from the kit. It stands on the board in place of any other that `reader` has read.
pub fn read_placed(list: Value, board: &Board, kit: &Kit, reader: &mut PieceReader) -> Result<Vec<Piece>, Fault> {
    let pieces = reader.read_instead(list, |piece| {
        if piece.kind.is_gate() && piece.color != Color::WHITE {
            Err(format!("a placed gate is white, but the {piece} in `{}` is {}", list.key, piece.color))
        } else if kit.allows(piece) {
            Ok(())
        } else if let Some(item) = KitItem::of(piece) {
            Err(format!("`{}` holds the {piece}, but `kit` has no {}", list.key, quoted(&item.key())))
        } else {
            Err(format!("`{}` holds the {piece}, which a player cannot place; move it to `pieces`", list.key))
        }
    })?;
    let unfolded = count_unfolded(board.fixed.iter().chain(&pieces));
    unfolded.map_err(|error| list.fault(format!("with its `{}` this machine {error}", list.key)))?;
    Ok(pieces)
}

fn read_kit(root: Table, chips: &Chips) -> Result<Kit, Fault> {
    let mut items = Vec::new();
    for value in root.each("kit", Ok)? {
        let name = value.text()?;
        let item = match chip_in_key(name) {
            Some(chip) => KitItem::Chip(chip_named(chips, chip, value)?.name.clone()),
            None if name.eq_ignore_ascii_case(&KitItem::Program.key()) => KitItem::Program,
            None => KitItem::Tool(built_in_tool(name, value)?),
        };
        if items.contains(&item) {
            return Err(value.fault(format!("`kit` lists {} twice", quoted(name))));
        }
        items.push(item);
    }
    Ok(Kit(items))
}

fn chip_name(value: Value) -> Result<Label, Fault> {
    match value.text()? {
        name if name.trim().is_empty() => Err(value.fault("`gives` needs the name of a chip")),
        name => Ok(name.into()),
    }
}

fn read_records(value: Value, measures: &[Measure]) -> Result<Scores, Fault> {
    let table = value.table("`records`")?;
    table.allow_only(&measures.iter().map(|measure| measure.name()).collect::<Vec<_>>())?;
    let mut records = Scores::default();
    for &measure in measures {
        if let Some(score) = table.optional(measure.name(), Value::unsigned)? {
            records.0.insert(measure, score);
        }
    }
    Ok(records)
}

fn read_ranges(value: Value, names: &Names) -> Result<BTreeMap<Label, [u64; 2]>, Fault> {
    let mut ranges = BTreeMap::new();
    for entry in value.table("inputs with their ranges")?.values() {
        let name = names.sun(value, entry.key)?;
        let ends: Vec<u64> = entry.list()?.map(Value::unsigned).collect::<Result<_, _>>()?;
        match ends[..] {
            [least, greatest] if least <= greatest => {
                names.check_input(entry, &name, least)?;
                ranges.insert(name, [least, greatest]);
            }
            _ => return Err(entry.fault(format!("`{}` needs two numbers, [least, greatest]", printable(entry.key)))),
        }
    }
    Ok(ranges)
}

fn read_inputs(row: Value, names: &Names) -> Result<Numbers, Fault> {
    let mut numbers = Numbers::new();
    for entry in row.table("inputs with their numbers")?.values() {
        let (name, number) = (names.sun(row, entry.key)?, entry.unsigned()?);
        names.check_input(entry, &name, number)?;
        numbers.insert(name, number);
    }
    if numbers.is_empty() {
        return Err(row.fault("an empty row in `never` would rule out every input"));
    }
    Ok(numbers)
}

fn read_finish(value: Value, names: &Names) -> Result<Finish, Fault> {
    let table = value.table("`finish`")?;
    table.allow_only(&["when", "within", "tries", "strobe", "says"])?;
    let output = |key| table.require(key).and_then(|value| names.target(value, value.text()?));
    let speaks = table.get("strobe").is_some() || table.get("says").is_some();
    Ok(Finish {
        when: output("when")?,
        within: within(table.require("within")?, 1, MOST_STEPS_TO_FINISH)?,
        tries: table.optional("tries", |value| within(value, 0, MOST_TRIES))?.unwrap_or(USUAL_TRIES),
        speech: if speaks { Some(Speech { strobe: output("strobe")?, says: output("says")? }) } else { None },
    })
}

fn within(value: Value, least: u32, greatest: u32) -> Result<u32, Fault> {
    let number = value.whole()?;
    match u32::try_from(number) {
        Ok(number) if (least..=greatest).contains(&number) => Ok(number),
        _ => Err(value.fault(format!("`{}` must be from {least} to {greatest}, not {number}", value.key))),
    }
}

fn each_of_at_most<'a, T>(
    root: Table<'a>,
    key: &'a str,
    most: usize,
    read: impl FnMut(Value<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    if let Some(list) = root.get(key)
        && list.list()?.len() > most
    {
        return Err(list.fault(format!("`{key}` is past the limit of {most} entries")));
    }
    root.each(key, read)
}

/// Adds the keys of `task` that fit on a line each.
pub fn write_task(header: &mut Assignments, task: &Task) {
    header.set("task", string(&task.text));
    header.set_texts("kit", task.kit.0.iter().map(KitItem::key));
    header.set_text("gives", task.gives.as_deref());
    if !task.records.0.is_empty() {
        header.set("records", task.records.inline_table());
    }
    if !task.ranges.is_empty() {
        let mut ranges = Assignments::default();
        for (name, &[least, greatest]) in &task.ranges {
            ranges.set(&key(name), format!("[{}, {}]", unsigned(least), unsigned(greatest)));
        }
        header.set("ranges", ranges.inline_table());
    }
    if !task.never.is_empty() {
        header.set("never", format!("[{}]", task.never.iter().map(numbers_table).collect::<Vec<_>>().join(", ")));
    }
    if task.warm_up > 0 {
        header.set("warm_up", task.warm_up);
    }
    if let Some(finish) = &task.finish {
        let mut keys = Assignments::default();
        keys.set("when", string(&finish.when));
        keys.set("within", finish.within);
        if finish.tries != USUAL_TRIES {
            keys.set("tries", finish.tries);
        }
        if let Some(speech) = &finish.speech {
            keys.set("strobe", string(&speech.strobe));
            keys.set("says", string(&speech.says));
        }
        header.set("finish", keys.inline_table());
    }
}

/// Adds the lists of pieces that `task` has beside the solution.
pub fn write_other_machines(lists: &mut Assignments, task: &Task) {
    if !task.start.is_empty() {
        lists.set("start", lines(task.start.iter().map(piece_line)));
    }
    if !task.rivals.is_empty() {
        let indented = |rival: &Vec<Piece>| lines(rival.iter().map(piece_line)).replace('\n', "\n  ");
        lists.set("rivals", lines(task.rivals.iter().map(indented)));
    }
}
