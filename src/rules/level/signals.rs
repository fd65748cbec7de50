//! Reads and writes the parts of a level file that speak of a machine's inputs and outputs: `steps` and `panel`.

use std::collections::BTreeMap;

use super::panel::{Display, Panel};
use super::toml_text::{Assignments, key, string, unsigned};
use super::value::{Fault, Table, Value};
use crate::rules::board::{Label, MAX_TABLE_STEPS, Numbers, Piece, TableStep, carried_bits};
use crate::rules::optics::Kind;
use crate::rules::text::quoted;

/// The names of a board's suns and of its targets, each with the bits that they carry. Cases and steps are checked
/// against these.
pub struct Names {
    suns: Numbers,
    targets: Numbers,
}

impl Names {
    pub fn of(pieces: &[Piece]) -> Self {
        let suns = carried_bits(pieces.iter().filter(|piece| piece.kind == Kind::Sun));
        Self { suns, targets: carried_bits(pieces.iter().filter(|piece| piece.kind.is_target())) }
    }

    /// `name`, which stands in `value`, if a sun has it.
    pub fn sun(&self, value: Value, name: &str) -> Result<Label, Fault> {
        known_name(&self.suns, "sun", value, name)
    }

    /// `name`, which stands in `value`, if a target has it.
    pub fn target(&self, value: Value, name: &str) -> Result<Label, Fault> {
        known_name(&self.targets, "target", value, name)
    }

    pub fn has_a_target(&self) -> bool {
        !self.targets.is_empty()
    }

    /// Refuses `value` if the suns called `name` cannot carry `number`.
    pub fn check_input(&self, value: Value, name: &Label, number: u64) -> Result<(), Fault> {
        check_fits(&self.suns, "sun", value, name, number)
    }
}

fn check_fits(known: &Numbers, what: &str, value: Value, name: &Label, number: u64) -> Result<(), Fault> {
    let spare_bits = number & !known[name];
    if spare_bits != 0 {
        let (name, place) = (quoted(name), spare_bits.trailing_zeros());
        return Err(value.fault(format!("{number} does not fit {name}: no {what} has its bit at place {place}")));
    }
    Ok(())
}

fn known_name(known: &Numbers, what: &str, value: Value, name: &str) -> Result<Label, Fault> {
    if !known.contains_key(name) {
        return Err(value.fault(format!("`{}` names {}, but no {what} has that name", value.key, quoted(name))));
    }
    Ok(name.into())
}

pub fn read_steps(list: Value, names: &Names) -> Result<Vec<TableStep>, Fault> {
    let count = list.list()?.len();
    if count > MAX_TABLE_STEPS {
        return Err(list.fault(format!("{count} steps are past the limit of 1,024 steps")));
    }
    let mut steps = Vec::new();
    for value in list.list()? {
        let table = value.table("a step")?;
        table.allow_only(&["in", "out"])?;
        let step = TableStep {
            inputs: by_name(table, "in", Value::unsigned)?,
            outputs: by_name(table, "out", Value::unsigned)?,
        };
        for (key, what, numbers, known) in
            [("in", "sun", &step.inputs, &names.suns), ("out", "target", &step.outputs, &names.targets)]
        {
            for (name, &number) in numbers {
                known_name(known, what, table.require(key)?, name)?;
                check_fits(known, what, value, name, number)?;
            }
        }
        steps.push(step);
    }
    Ok(steps)
}

pub fn read_panel(value: Value) -> Result<Panel, Fault> {
    let table = value.table("a panel")?;
    table.allow_only(&["rate", "inputs", "keys", "displays", "timeline"])?;
    Ok(Panel {
        rate: table.optional("rate", rate)?.unwrap_or(Panel::default().rate),
        inputs: by_name(table, "inputs", Value::unsigned)?,
        keys: by_name(table, "keys", Value::owned)?,
        displays: by_name(table, "displays", display)?,
        timeline: table.each("timeline", |name| name.text().map(Label::from))?,
    })
}

/// The table under `key`, with each of its values read by `read`. It is empty if the key is absent.
fn by_name<'a, T>(
    table: Table<'a>,
    key: &'a str,
    read: impl Fn(Value<'a>) -> Result<T, Fault>,
) -> Result<BTreeMap<Label, T>, Fault> {
    let Some(value) = table.get(key) else { return Ok(BTreeMap::new()) };
    value.table("names with their values")?.values().map(|entry| Ok((entry.key.into(), read(entry)?))).collect()
}

fn rate(value: Value) -> Result<u32, Fault> {
    match u32::try_from(value.whole()?) {
        Ok(rate) if rate > 0 => Ok(rate),
        _ => Err(value.fault(format!("`rate` must be from 1 to {} steps a second", u32::MAX))),
    }
}

fn display(value: Value) -> Result<Display, Fault> {
    let name = value.text()?;
    Display::from_name(name)
        .ok_or_else(|| value.unknown("display", name, ["lamp", "number", "letter", "grid-1 to grid-64"]))
}

pub fn step_line(step: &TableStep) -> String {
    let mut keys = Assignments::default();
    set_numbers(&mut keys, "in", &step.inputs);
    set_numbers(&mut keys, "out", &step.outputs);
    keys.inline_table()
}

/// The section `[panel]`, after an empty line.
pub fn panel_section(panel: &Panel) -> String {
    let mut keys = Assignments::default();
    keys.set("rate", panel.rate);
    set_numbers(&mut keys, "inputs", &panel.inputs);
    set_by_name(&mut keys, "keys", &panel.keys, |name| string(name));
    set_by_name(&mut keys, "displays", &panel.displays, |display| string(&display.to_string()));
    keys.set_texts("timeline", &panel.timeline);
    format!("\n[panel]\n{}\n", keys.0.join("\n"))
}

fn set_numbers(keys: &mut Assignments, key: &str, numbers: &Numbers) {
    set_by_name(keys, key, numbers, |&number| unsigned(number));
}

pub fn numbers_table(numbers: &Numbers) -> String {
    let mut table = Assignments::default();
    for (name, &number) in numbers {
        table.set(&key(name), unsigned(number));
    }
    table.inline_table()
}

/// Leaves the key out if its table would be empty.
fn set_by_name<T>(keys: &mut Assignments, own_key: &str, values: &BTreeMap<Label, T>, write: impl Fn(&T) -> String) {
    let mut table = Assignments::default();
    for (name, value) in values {
        table.set(&key(name), write(value));
    }
    if !values.is_empty() {
        keys.set(own_key, table.inline_table());
    }
}
