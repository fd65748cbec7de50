//! Reads the pieces of one board, which is a level's own or a chip's.

use std::collections::HashMap;
use std::sync::Arc;

use super::format::require_machine_format;
use super::value::{Fault, Table, Value};
use crate::rules::board::{CHIP_KEY_PREFIX, Cell, Chip, Chips, Label, MAX_PIECES, Piece, Size, Snap, Tool};
use crate::rules::optics::{Color, Dir, Kind, MAX_SIDE};
use crate::rules::text::quoted;

const PIECE_KEYS: &[&str] =
    &["kind", "at", "angle", "color", "colour", "letter", "link", "name", "bits", "place", "chip"];

pub fn size(value: Value) -> Result<Size, Fault> {
    let [width, height] = value.pair("[width, height]")?;
    if width.max(height) > MAX_SIDE.into() {
        Err(value.fault(format!("size {width}×{height} is past the limit of 1,024 cells a side")))
    } else if width.min(height) < 1 {
        Err(value.fault(format!("size {width}×{height} is too small: a board has at least one cell a side")))
    } else {
        Ok(Size::new(width as u16, height as u16))
    }
}

/// Reads lists of pieces for one board, and remembers which cells and portal links they have taken.
pub struct PieceReader<'a> {
    size: Size,
    format: i64,
    /// The chips that a piece may name.
    chips: &'a Chips,
    /// How many pieces of the file have been read, on this board and on others.
    count: usize,
    taken: HashMap<Cell, Kind>,
    /// How many portals have each link.
    links: HashMap<Label, usize>,
}

impl<'a> PieceReader<'a> {
    /// The file's other boards hold `pieces_elsewhere`, which count towards the same limit.
    pub fn new(size: Size, format: i64, chips: &'a Chips, pieces_elsewhere: usize) -> Self {
        Self { size, format, chips, count: pieces_elsewhere, taken: HashMap::new(), links: HashMap::new() }
    }

    /// `check` may refuse a piece for a reason of the caller's own.
    pub fn read(
        &mut self,
        list: Value,
        mut check: impl FnMut(&Piece) -> Result<(), String>,
    ) -> Result<Vec<Piece>, Fault> {
        self.count += list.list()?.len();
        if self.count > MAX_PIECES {
            return Err(list.fault(format!("{} pieces are past the limit of 65,536 pieces", self.count)));
        }
        let mut pieces = Vec::new();
        for value in list.list()? {
            let piece = self.piece(value.table("a piece")?)?;
            self.claim(&piece).and_then(|()| check(&piece)).map_err(|cause| value.fault(cause))?;
            pieces.push(piece);
        }
        for (piece, value) in pieces.iter().zip(list.list()?) {
            if let Some(link) = &piece.link
                && self.links[link] == 1
            {
                let cause = format!("lone portal: no other portal in `{}` has the link {}", list.key, quoted(link));
                return Err(value.fault(cause));
            }
        }
        Ok(pieces)
    }

    /// Like [`Self::read`], but the pieces' cells and links stay free for another list that takes their place.
    pub fn read_instead(
        &mut self,
        list: Value,
        check: impl FnMut(&Piece) -> Result<(), String>,
    ) -> Result<Vec<Piece>, Fault> {
        let before = (self.taken.clone(), self.links.clone());
        let pieces = self.read(list, check);
        (self.taken, self.links) = before;
        pieces
    }

    /// Takes the cells and the links of pieces that are on the board already.
    pub fn reserve(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            self.taken.extend(piece.cells().map(|cell| (cell, piece.kind)));
            self.links.extend(piece.link.clone().map(|link| (link, 2)));
        }
    }

    /// Takes the piece's cells and its end of a link, or says why it cannot have them.
    fn claim(&mut self, piece: &Piece) -> Result<(), String> {
        for cell in piece.cells() {
            if !self.size.contains(cell) {
                return Err(format!("the {piece} covers {} cells, and runs off the board", piece.cells().len()));
            }
            if let Some(other) = self.taken.insert(cell, piece.kind) {
                return Err(format!("two pieces in cell {cell}: this {} and an earlier {other}", piece.kind));
            }
        }
        if self.taken.len() > MAX_PIECES {
            return Err("with each cell of a chip counted as one, this is past the limit of 65,536 pieces".into());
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

    fn piece(&self, table: Table) -> Result<Piece, Fault> {
        table.allow_only(PIECE_KEYS)?;
        let kind = self.kind(table.require("kind")?)?;
        let at = self.cell(table.require("at")?, kind)?;

        // These two give the value under a key that only some kinds may have, and that some kinds must have.
        let allowed_if = |is_allowed: bool, key| match table.get(key) {
            Some(value) if !is_allowed => Err(value.fault(format!("the {kind} at {at} cannot have a `{key}`"))),
            value => Ok(value),
        };
        let required_if = |is_required: bool, key| match allowed_if(is_required, key)? {
            None if is_required => Err(table.fault(format!("the {kind} at {at} needs a `{key}`"))),
            value => Ok(value),
        };
        let label = |value: Value| value.text().map(Label::from);
        let mut piece = Piece::new(kind, at).facing(table.optional("angle", angle)?.unwrap_or_default());
        piece.color = match (allowed_if(kind.has_color(), "color")?, allowed_if(kind.has_color(), "colour")?) {
            (Some(_), Some(second)) => return Err(second.fault("a piece takes `color` or `colour`, not both")),
            (Some(value), None) | (None, Some(value)) => color(value)?,
            (None, None) => piece.color,
        };
        piece.letter = required_if(kind == Kind::Glyph, "letter")?.map(letter).transpose()?;
        piece.link = required_if(kind == Kind::Portal, "link")?.map(label).transpose()?;
        piece.name = allowed_if(kind.takes_name(), "name")?.map(label).transpose()?;
        if let Some(value) = allowed_if(kind.takes_name(), "bits")? {
            piece.bits = self.bits(value, &piece)?;
        }
        if let Some(value) = allowed_if(kind.takes_name(), "place")? {
            piece.place = self.place(value, &piece)?;
        }
        if let Some(value) = required_if(kind == Kind::Chip, "chip")? {
            piece.chip = Some(self.chip(value, &piece)?);
        }
        Ok(piece)
    }

    fn kind(&self, value: Value) -> Result<Kind, Fault> {
        let name = value.text()?;
        let kind = Kind::from_name(name).ok_or_else(|| value.unknown("kind", name, Kind::ALL.map(Kind::name)))?;
        if kind.is_machine_part() {
            require_machine_format(self.format, value, &format!("a {kind}"))?;
        }
        Ok(kind)
    }

    fn cell(&self, value: Value, kind: Kind) -> Result<Cell, Fault> {
        let [x, y] = value.pair("[x, y]")?;
        if let (Ok(x), Ok(y)) = (i32::try_from(x), i32::try_from(y))
            && let Some(cell) = self.size.cell(x, y)
        {
            return Ok(cell);
        }
        let last = Cell::new(self.size.width - 1, self.size.height - 1);
        Err(value.fault(format!("the {kind} at [{x}, {y}] is off the board, whose cells run from [0, 0] to {last}")))
    }

    fn bits(&self, value: Value, piece: &Piece) -> Result<u8, Fault> {
        require_machine_format(self.format, value, "`bits`")?;
        match value.whole()? {
            1 => Ok(1),
            3 if piece.can_carry_three_bits() => Ok(3),
            3 => {
                Err(value.fault(format!("the {piece} cannot have 3 bits; only a sun or a crystal with no `color` can")))
            }
            other => Err(value.fault(format!("`bits` must be 1 or 3, not {other}"))),
        }
    }

    fn place(&self, value: Value, piece: &Piece) -> Result<u8, Fault> {
        require_machine_format(self.format, value, "`place`")?;
        let place = value.whole()?;
        let highest = u64::BITS as u8 - piece.bits;
        match u8::try_from(place) {
            Ok(place) if place <= highest => Ok(place),
            _ => Err(value.fault(format!("a number has 64 bits, so `place` must be 0 to {highest} here, not {place}"))),
        }
    }

    fn chip(&self, value: Value, piece: &Piece) -> Result<Arc<Chip>, Fault> {
        if !Snap::Square.allows(piece.angle) {
            let degrees = piece.angle.degrees();
            return Err(value.fault(format!("the {piece} has angle {degrees}; a chip's angle is a multiple of 90")));
        }
        chip_named(self.chips, value.text()?, value).cloned()
    }
}

/// The name in a key such as `chip-adder`, whose prefix may be in any case, as the other tools' keys may.
pub fn chip_in_key(key: &str) -> Option<&str> {
    let (prefix, name) = key.split_at_checked(CHIP_KEY_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(CHIP_KEY_PREFIX).then_some(name)
}

/// The chip that `value` asks for by its `name`.
pub fn chip_named<'a>(chips: &'a Chips, name: &str, value: Value) -> Result<&'a Arc<Chip>, Fault> {
    chips.get(name).ok_or_else(|| value.fault(format!("the chip {} is missing from `chips`", quoted(name))))
}

/// The tool, other than a chip, that `value` asks for by its `key`.
pub fn built_in_tool(key: &str, value: Value) -> Result<Tool, Fault> {
    let tools = Tool::all().chain([Tool::new(Kind::Phosphor)]);
    let found = tools.clone().find(|tool| tool.key().eq_ignore_ascii_case(key));
    found.ok_or_else(|| value.unknown("tool", key, tools.map(Tool::key).chain([format!("{CHIP_KEY_PREFIX}NAME")])))
}

fn angle(value: Value) -> Result<Dir, Fault> {
    let degrees =
        value.whole().map_err(|fault| Fault { cause: fault.cause + "; angles are multiples of 15", ..fault })?;
    Dir::from_degrees(degrees).ok_or_else(|| value.fault(format!("angle {degrees} is not a multiple of 15")))
}

fn color(value: Value) -> Result<Color, Fault> {
    let name = value.text()?;
    Color::from_name(name).ok_or_else(|| value.unknown("color", name, Color::ALL))
}

fn letter(value: Value) -> Result<Label, Fault> {
    let text = value.text()?;
    if Piece::is_letter(text) {
        Ok(text.into())
    } else {
        Err(value.fault(format!("a glyph's `letter` must be exactly one letter, not {}", quoted(text))))
    }
}
