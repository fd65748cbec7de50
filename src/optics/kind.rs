//! The kinds of piece and the plain facts about each.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Sun,
    Wall,
    Pit,
    Glyph,
    Crystal,
    Mirror,
    Splitter,
    Prism,
    Filter,
    Combiner,
    Portal,
    Bender,
    Shade,
    And,
    Or,
    Xor,
    Not,
    Nand,
    Nor,
}

/// The outline that light meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Block,
    Plate,
    Disc,
    Hole,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Self; 19] = [
        Self::Sun, Self::Wall, Self::Pit, Self::Glyph, Self::Crystal, Self::Mirror, Self::Splitter, Self::Prism,
        Self::Filter, Self::Combiner, Self::Portal, Self::Bender, Self::Shade, Self::And, Self::Or, Self::Xor,
        Self::Not, Self::Nand, Self::Nor,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sun => "sun",
            Self::Wall => "wall",
            Self::Pit => "pit",
            Self::Glyph => "glyph",
            Self::Crystal => "crystal",
            Self::Mirror => "mirror",
            Self::Splitter => "splitter",
            Self::Prism => "prism",
            Self::Filter => "filter",
            Self::Combiner => "combiner",
            Self::Portal => "portal",
            Self::Bender => "bender",
            Self::Shade => "shade",
            Self::And => "and",
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Not => "not",
            Self::Nand => "nand",
            Self::Nor => "nor",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub const fn shape(self) -> Shape {
        match self {
            Self::Wall => Shape::Block,
            Self::Mirror | Self::Splitter | Self::Shade | Self::Portal => Shape::Plate,
            Self::Pit => Shape::Hole,
            _ => Shape::Disc,
        }
    }

    pub const fn is_target(self) -> bool {
        matches!(self, Self::Glyph | Self::Crystal)
    }

    pub const fn is_gate(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Not | Self::Nand | Self::Nor)
    }

    /// Gates and the combiner: their output follows their ports one round later.
    pub const fn has_ports(self) -> bool {
        self.is_gate() || matches!(self, Self::Combiner)
    }

    /// Whether taking light from one of its ports can make it shine.
    pub const fn negates(self) -> bool {
        matches!(self, Self::Xor | Self::Not | Self::Nand | Self::Nor)
    }

    /// Whether a flood can start here.
    pub const fn is_source(self) -> bool {
        self.has_ports() || matches!(self, Self::Sun)
    }

    /// Whether a briefcase can hold it.
    pub const fn is_tool(self) -> bool {
        self as u8 >= Self::Mirror as u8
    }

    pub const fn has_angle(self) -> bool {
        !matches!(self, Self::Wall | Self::Pit | Self::Glyph | Self::Crystal | Self::Filter)
    }

    pub const fn has_color(self) -> bool {
        self.is_gate() || self.is_target() || matches!(self, Self::Sun | Self::Filter)
    }

    /// Whether cases can refer to it.
    pub const fn takes_name(self) -> bool {
        self.is_target() || matches!(self, Self::Sun)
    }
}

/// The kind as a sentence names it: "mirror", but "and gate".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), if self.is_gate() { " gate" } else { "" })
    }
}
