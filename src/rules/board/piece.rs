//! One piece on the board. A piece may hold a chip, which holds pieces in turn.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation as _;

use super::{Cell, Size};
use crate::rules::optics::{Color, Dir, Kind, Optic};
use crate::rules::text::quoted;

/// A short text from a level: a letter, a link or a name.
pub type Label = Arc<str>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub at: Cell,
    /// A kind that has no angle always faces east.
    pub angle: Dir,
    /// This is dark for a kind that has no colour, and for a crystal that takes any.
    pub color: Color,
    pub letter: Option<Label>,
    pub link: Option<Label>,
    pub name: Option<Label>,
    /// How many bits of its name's number a sun or a target carries: 1, or 3 as a colour.
    pub bits: u8,
    /// The position in that number of its lowest bit.
    pub place: u8,
    /// What a piece of the kind `chip` holds.
    pub chip: Option<Arc<Chip>>,
}

impl Piece {
    pub fn new(kind: Kind, at: Cell) -> Self {
        Self {
            kind,
            at,
            angle: Dir::EAST,
            color: Self::default_color(kind),
            letter: None,
            link: None,
            name: None,
            bits: 1,
            place: 0,
            chip: None,
        }
    }

    /// The cells that it covers, from `at` on. Only a chip has more than one, in a line to the right of where it faces.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        let length = self.chip.as_ref().map_or(1, |chip| chip.length());
        let (start, along) = (self.at, self.angle.turned(6));
        (0..length as i32).map(move |index| start.stepped(along, index))
    }

    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.at == cell || (self.chip.is_some() && self.cells().any(|own| own == cell))
    }

    /// Whether light can leave this cell of it. A chip with fewer outputs than inputs has cells where none can.
    pub fn has_output_at(&self, cell: Cell) -> bool {
        match &self.chip {
            Some(chip) => self.cells().take(chip.outputs.len()).any(|own| own == cell),
            None => self.kind.is_source(),
        }
    }

    /// Whether this cell of it is a target or has a port. A chip with fewer inputs than outputs has cells with none.
    pub fn has_input_at(&self, cell: Cell) -> bool {
        match &self.chip {
            Some(chip) => self.cells().take(chip.inputs.len()).any(|own| own == cell),
            None => self.kind.has_ports() || self.kind.is_target(),
        }
    }

    /// Whether it has anything that only a machine has, and so needs format 2.
    pub fn is_of_a_machine(&self) -> bool {
        self.kind.is_machine_part() || self.bits != 1 || self.place != 0
    }

    /// The bits of its name's number that a sun or a target carries.
    pub const fn carried_bits(&self) -> u64 {
        ((1 << self.bits) - 1) << self.place
    }

    /// Whether it could carry three bits, which takes a sun or a crystal that has no colour of its own.
    pub fn can_carry_three_bits(&self) -> bool {
        matches!(self.kind, Kind::Sun | Kind::Crystal) && self.color == Self::default_color(self.kind)
    }

    pub const fn default_color(kind: Kind) -> Color {
        if kind.has_color() && !matches!(kind, Kind::Crystal) { Color::WHITE } else { Color::DARK }
    }

    /// One letter may be several code points, as with a combining accent or a Devanagari vowel sign.
    pub fn is_letter(text: &str) -> bool {
        text.graphemes(true).count() == 1 && !text.chars().any(|c| c.is_control() || c.is_whitespace())
    }

    /// This piece turned to `angle`, if its kind turns.
    pub fn facing(self, angle: Dir) -> Self {
        if self.kind.has_angle() { Self { angle, ..self } } else { self }
    }

    /// This piece in `color`, if its kind has one.
    pub fn colored(self, color: Color) -> Self {
        if self.kind.has_color() { Self { color, ..self } } else { self }
    }

    /// Whether `other` is this piece, or the other end of its portal pair.
    pub fn is_same_tool(&self, other: &Self) -> bool {
        self.at == other.at || (self.link.is_some() && self.link == other.link)
    }

    pub const fn optic(&self) -> Optic {
        Optic { kind: self.kind, angle: self.angle, color: self.color }
    }
}

/// The piece as a message names it: `glyph "S" at [3, 1]`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == Kind::Filter {
            write!(f, "{} ", self.color)?;
        }
        write!(f, "{}", self.kind)?;
        if let Some(label) = self.letter.as_ref().or(self.name.as_ref()).or(self.chip.as_ref().map(|chip| &chip.name)) {
            write!(f, " {}", quoted(label))?;
        }
        write!(f, " at {}", self.at)
    }
}

/// One input or output of a chip. It stands for all the chip's suns, or all its targets, of one name and place.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Pin {
    pub name: Label,
    pub place: u8,
    /// The most bits that any of those pieces carries.
    pub bits: u8,
}

/// A chip never changes once it is made, and is made only from chips that exist already, so none can hold itself.
/// All its uses share it. Within one level, no two different chips have the same name.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Chip {
    pub name: Label,
    pub size: Size,
    pub pieces: Vec<Piece>,
    /// Cell `i` of a placed chip takes input `i` at its back.
    pub inputs: Vec<Pin>,
    /// Cell `i` of a placed chip emits output `i` from its front.
    pub outputs: Vec<Pin>,
    /// A *program chip* has the text from which its pieces were laid out.
    pub program: Option<Program>,
    /// This is 1 for a chip that holds no other, and else one more than for the deepest that it holds.
    pub(super) depth: usize,
    pub(super) unfolded_pieces: usize,
    /// A hash of the name, size, pieces and program. Comparing it spares a walk through every chip inside.
    pub(super) fingerprint: u64,
}

impl Chip {
    /// The number of cells that it covers when it is placed.
    pub fn length(&self) -> usize {
        self.inputs.len().max(self.outputs.len())
    }

    /// How many words its program has, if it is a program chip.
    pub fn words(&self) -> Option<usize> {
        self.program.as_ref().map(|program| program.lines.len())
    }
}

/// What a program chip was made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Program {
    pub text: String,
    /// For each word of the chip's memory, the line of the text that it comes from, counted from 1.
    pub lines: Vec<usize>,
    /// A *draft* is a text that still has mistakes. Its chip's memory holds only a halt.
    pub is_draft: bool,
}

impl PartialEq for Chip {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Chip {}

impl Hash for Chip {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

impl fmt::Debug for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chip({:?}, {:016x})", self.name, self.fingerprint)
    }
}
