//! One piece of a board, in the words of a level file.

use toml_writer::{ToTomlKey as _, ToTomlValue as _, TomlStringBuilder};

use crate::rules::board;
use crate::rules::optics::Kind;

/// A piece in the words of a level file. [`Board::new`](crate::Board::new) takes these and checks them, and
/// [`Board::pieces`](crate::Board::pieces) gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    kind: String,
    at: [u16; 2],
    degrees: i32,
    /// The other keys whose values are text, each with its value.
    texts: Vec<(String, String)>,
    bits: u8,
    place: u8,
}

impl Piece {
    /// A piece of a kind such as `"mirror"`, in the cell `[x, y]`, turned so many degrees clockwise from east.
    pub fn new(kind: &str, at: [u16; 2], degrees: i32) -> Self {
        Self { kind: kind.to_owned(), at, degrees, texts: Vec::new(), bits: 1, place: 0 }
    }

    /// This piece with a `color`, `letter`, `link` or `name`.
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.texts.push((key.to_owned(), value.to_owned()));
        self
    }

    /// This sun or target as part of a machine's number: it carries 1 or 3 `bits`, of which the lowest is at `place`.
    pub fn carrying(self, bits: u8, place: u8) -> Self {
        Self { bits, place, ..self }
    }

    pub(super) fn of(piece: &board::Piece) -> Self {
        let has_own_color = piece.color != board::Piece::default_color(piece.kind);
        let texts = [
            ("color", if has_own_color { Some(piece.color.name()) } else { None }),
            ("letter", piece.letter.as_deref()),
            ("link", piece.link.as_deref()),
            ("name", piece.name.as_deref()),
            ("chip", piece.chip.as_ref().map(|chip| &*chip.name)),
        ];
        Self {
            texts: texts.into_iter().filter_map(|(key, text)| Some((key.to_owned(), text?.to_owned()))).collect(),
            ..Self::new(piece.kind.name(), piece.at.xy(), piece.angle.steps() * 15).carrying(piece.bits, piece.place)
        }
    }

    /// Its kind, such as `"mirror"`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The `[x, y]` of its cell.
    pub fn at(&self) -> [u16; 2] {
        self.at
    }

    /// Its angle, clockwise from east. For a board's piece that is a multiple of 15, from 0 to 345.
    pub fn degrees(&self) -> i32 {
        self.degrees
    }

    /// Its colour, which is white unless stated. A kind without colour has none, and nor has a crystal that takes any.
    pub fn color(&self) -> Option<&str> {
        self.text("color").or(self.text("colour")).or_else(|| {
            let default = board::Piece::default_color(Kind::from_name(&self.kind)?);
            if default.is_dark() { None } else { Some(default.name()) }
        })
    }

    /// A glyph's letter.
    pub fn letter(&self) -> Option<&str> {
        self.text("letter")
    }

    /// The label that a portal shares with its partner.
    pub fn link(&self) -> Option<&str> {
        self.text("link")
    }

    /// The name by which cases and a machine's numbers refer to a sun or a target.
    pub fn name(&self) -> Option<&str> {
        self.text("name")
    }

    /// The name of what a chip holds, for [`Board::chip`](crate::Board::chip).
    pub fn chip(&self) -> Option<&str> {
        self.text("chip")
    }

    /// How many bits of its name's number a sun or a target carries: 1, or 3 as a colour.
    pub fn bits(&self) -> u8 {
        self.bits
    }

    /// The position in that number of the lowest bit that it carries.
    pub fn place(&self) -> u8 {
        self.place
    }

    fn text(&self, wanted: &str) -> Option<&str> {
        self.texts.iter().find(|(key, _)| key == wanted).map(|(_, text)| text.as_str())
    }

    /// The inside of this piece's inline table, on one line.
    pub(super) fn keys_as_toml(&self) -> String {
        let string = |text: &str| TomlStringBuilder::new(text).as_basic().to_toml_value();
        let mut keys = format!("kind = {}, at = {:?}, angle = {}", string(&self.kind), self.at, self.degrees);
        for (key, text) in &self.texts {
            keys += &format!(", {} = {}", key.to_toml_key(), string(text));
        }
        if (self.bits, self.place) != (1, 0) {
            keys += &format!(", bits = {}, place = {}", self.bits, self.place);
        }
        keys
    }
}
