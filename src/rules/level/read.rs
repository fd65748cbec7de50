//! Reads a level from TOML, and refuses what the rest of the program could not rely on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::value::{Fault, Table, Value, document};
use super::{FORMAT, Hour, Level};
use crate::rules::board::{Board, Briefcase, Case, Cell, Label, Piece, Size, Snap, Tool, tools_used};
use crate::rules::board::{MAX_CASES, MAX_OF_ONE_TOOL, MAX_PIECES};
use crate::rules::optics::{Color, Dir, Kind, MAX_SIDE};
use crate::rules::text::{listed, quoted};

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
];
const PIECE_KEYS: &[&str] = &["kind", "at", "angle", "color", "colour", "letter", "link", "name"];

pub fn level(text: &str) -> Result<Level, Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a level");
    // A newer format comes first: it would explain any unknown key.
    root.optional("format", format)?;
    root.allow_only(LEVEL_KEYS)?;
    root.refuse_strays(LEVEL_KEYS, text)?;
    root.require("format")?;

    let mut cells = Cells { size: size(root.require("size")?)?, taken: HashMap::new(), links: HashMap::new() };
    let fixed = cells.pieces(root.require("pieces")?, |_| Ok(()))?;
    let mut board = Board::new(cells.size, fixed);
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
        solution: root.optional("solution", |list| solution(list, &board, &mut cells))?,
        board,
    })
}

pub fn format(value: Value) -> Result<(), Fault> {
    match value.whole()? {
        1..=FORMAT => Ok(()),
        ..=0 => Err(value.fault(format!("there is no such format; write `format = {FORMAT}`"))),
        newer => Err(value.fault(format!("format {newer} is newer than this program's {FORMAT}; update Solstice"))),
    }
}

fn size(value: Value) -> Result<Size, Fault> {
    let [width, height] = value.pair("[width, height]")?;
    if width.max(height) > MAX_SIDE.into() {
        Err(value.fault(format!("size {width}×{height} is past the limit of 1,024 cells a side")))
    } else if width.min(height) < 1 {
        Err(value.fault(format!("size {width}×{height} is too small: a board has at least one cell a side")))
    } else {
        Ok(Size::new(width as u16, height as u16))
    }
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

fn unknown(value: Value, what: &str, text: &str, valid: impl IntoIterator<Item = impl std::fmt::Display>) -> Fault {
    value.fault(format!("unknown {what} {}; use {}", quoted(text), listed(valid, "or")))
}

fn taught_kind(value: Value) -> Result<Kind, Fault> {
    let text = value.text()?;
    let tools = Kind::ALL.into_iter().filter(|kind| kind.is_tool()).map(Kind::name);
    Kind::from_name(text).filter(|kind| kind.is_tool()).ok_or_else(|| unknown(value, "kind to teach", text, tools))
}

fn briefcase(value: Value) -> Result<Briefcase, Fault> {
    let mut counts = HashMap::new();
    for entry in value.table("counts of tools")?.values() {
        let tool = Tool::all().find(|tool| tool.key().eq_ignore_ascii_case(entry.key));
        let tool = tool.ok_or_else(|| unknown(entry, "tool", entry.key, Tool::all().map(Tool::key)))?;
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
        let fault = || value.fault(format!("`{}` names {}, but no {what} has that name", value.key, quoted(name)));
        named.contains(&(is_sun, name)).then(|| Label::from(name)).ok_or_else(fault)
    };
    let case = |value: Value| {
        let table = value.table("a case")?;
        table.allow_only(&["off", "dark"])?;
        Ok(Case { off: table.each("off", |off| name(off, true))?, dark: table.each("dark", |dark| name(dark, false))? })
    };
    list.list()?.map(case).collect()
}

fn solution(list: Value, board: &Board, cells: &mut Cells) -> Result<Vec<Piece>, Fault> {
    let mut by_tool: HashMap<Tool, Vec<Piece>> = HashMap::new();
    cells.pieces(list, |piece| {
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

/// What the pieces read so far have claimed.
struct Cells {
    size: Size,
    taken: HashMap<Cell, Kind>,
    links: HashMap<Label, usize>,
}

impl Cells {
    fn pieces(&mut self, list: Value, mut vet: impl FnMut(&Piece) -> Result<(), String>) -> Result<Vec<Piece>, Fault> {
        let count = self.taken.len() + list.list()?.len();
        if count > MAX_PIECES {
            return Err(list.fault(format!("{count} pieces are past the limit of 65,536 pieces")));
        }
        let mut pieces = Vec::new();
        for value in list.list()? {
            let piece = piece(value.table("a piece")?, self.size)?;
            self.claim(&piece).and_then(|()| vet(&piece)).map_err(|cause| value.fault(cause))?;
            pieces.push(piece);
        }
        for (piece, value) in pieces.iter().zip(list.list()?) {
            if let Some(link) = piece.link.as_ref().filter(|&link| self.links[link] == 1) {
                let cause = format!("lone portal: no other portal in `{}` has the link {}", list.key, quoted(link));
                return Err(value.fault(cause));
            }
        }
        Ok(pieces)
    }

    fn claim(&mut self, piece: &Piece) -> Result<(), String> {
        if let Some(other) = self.taken.insert(piece.at, piece.kind) {
            return Err(format!("two pieces in cell {}: this {} and an earlier {other}", piece.at, piece.kind));
        }
        if let Some(link) = &piece.link {
            let ends = self.links.entry(link.clone()).or_default();
            *ends += 1;
            if *ends > 2 {
                return Err(format!("a third portal has the link {}; exactly two share each", quoted(link)));
            }
        }
        Ok(())
    }
}

fn piece(table: Table, size: Size) -> Result<Piece, Fault> {
    table.allow_only(PIECE_KEYS)?;
    let value = table.require("kind")?;
    let name = value.text()?;
    let kind = Kind::from_name(name).ok_or_else(|| unknown(value, "kind", name, Kind::ALL.map(Kind::name)))?;

    let value = table.require("at")?;
    let [x, y] = value.pair("[x, y]")?;
    let at = i32::try_from(x).ok().zip(i32::try_from(y).ok()).and_then(|(x, y)| size.cell(x, y)).ok_or_else(|| {
        let last = Cell::new(size.width - 1, size.height - 1);
        value.fault(format!("the {kind} at [{x}, {y}] is off the board, whose cells run from [0, 0] to {last}"))
    })?;

    // The value under `key`, which only some kinds may have, and of those some must.
    let attribute = |key, allowed: bool, required: bool| match table.get(key) {
        Some(value) if !allowed => Err(value.fault(format!("the {kind} at {at} cannot have a `{key}`"))),
        None if allowed && required => Err(table.fault(format!("the {kind} at {at} needs a `{key}`"))),
        value => Ok(value),
    };
    let label = |value: Value| value.text().map(Label::from);
    let mut piece = Piece::new(kind, at).facing(table.optional("angle", angle)?.unwrap_or_default());
    piece.color = match (attribute("color", kind.has_color(), false)?, attribute("colour", kind.has_color(), false)?) {
        (Some(_), Some(second)) => return Err(second.fault("a piece takes `color` or `colour`, not both")),
        (first, second) => first.or(second).map_or(Ok(piece.color), color)?,
    };
    piece.letter = attribute("letter", kind == Kind::Glyph, true)?.map(letter).transpose()?;
    piece.link = attribute("link", kind == Kind::Portal, true)?.map(label).transpose()?;
    piece.name = attribute("name", kind.takes_name(), false)?.map(label).transpose()?;
    Ok(piece)
}

fn angle(value: Value) -> Result<Dir, Fault> {
    let degrees =
        value.whole().map_err(|fault| Fault { cause: fault.cause + "; angles are multiples of 15", ..fault })?;
    Dir::from_degrees(degrees).ok_or_else(|| value.fault(format!("angle {degrees} is not a multiple of 15")))
}

fn color(value: Value) -> Result<Color, Fault> {
    let name = value.text()?;
    Color::from_name(name).ok_or_else(|| unknown(value, "color", name, Color::ALL))
}

fn letter(value: Value) -> Result<Label, Fault> {
    let text = value.text()?;
    if Piece::is_letter(text) {
        Ok(text.into())
    } else {
        Err(value.fault(format!("a glyph's `letter` must be exactly one letter, not {}", quoted(text))))
    }
}
