//! The table of the kinds of piece: one row of [`Facts`] each.

use std::fmt;

use super::facts::{Facts, Family, Role, Shape, Symmetry};

macro_rules! kinds {
    ($($kind:ident $row:tt)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Kind { $($kind),+ }

        const ROWS: &[Facts] = &[$(Facts $row),+];

        impl Kind {
            pub const ALL: [Self; ROWS.len()] = [$(Self::$kind),+];
        }
    };
}

kinds! {
    Sun {
        name: "sun", key: "S", guide: "A sun shines one beam of its colour.",
        role: Role::Sun, has_color: true, family: Family::Lights, ..Facts::DISC
    }
    Wall {
        name: "wall", key: "W", guide: "A wall stops light.",
        shape: Shape::Block, ..Facts::TERRAIN
    }
    Pit {
        name: "pit", key: "O", guide: "Light passes over a pit, but nothing can stand on it.",
        shape: Shape::Hole, ..Facts::TERRAIN
    }
    Glyph {
        name: "glyph", key: "G",
        guide: "A glyph shows its letter in light of exactly its colour, and lets the beam pass.",
        ..Facts::TARGET
    }
    Crystal {
        name: "crystal", key: "C", guide: "A crystal wakes in light of its colour, and ends the beam.",
        ..Facts::TARGET
    }
    Mirror {
        name: "mirror", key: "M", guide: "A mirror reflects on both faces.",
        ..Facts::PLATE
    }
    Splitter {
        name: "splitter", key: "L", guide: "A splitter reflects a beam and also lets it pass.",
        ..Facts::PLATE
    }
    Prism {
        name: "prism", key: "P",
        guide: "A prism lets a beam pass, and sends a copy at a right angle, to the side that it points to.",
        icon_degrees: 270, ..Facts::DISC
    }
    Filter {
        name: "filter", key: "T", guide: "A filter keeps only the part of the light that has its colour.",
        symmetry: Symmetry::Any, has_color: true, ..Facts::DISC
    }
    Combiner {
        name: "combiner", key: "J", guide: "A combiner mixes the light on its two flanks, once both are lit.",
        ports: 2, family: Family::Logic, ..Facts::DISC
    }
    Portal {
        name: "portal", key: "U", guide: "Light that enters one portal's mouth leaves its partner's.",
        shape: Shape::Plate, family: Family::Lights, ..Facts::DISC
    }
    Bender {
        name: "bender", key: "B",
        guide: "A bender catches light from the front, and sends it out 45° from where it faces.",
        ..Facts::DISC
    }
    Shade {
        name: "shade", key: "D", guide: "A shade stops light.",
        ..Facts::PLATE
    }
    And {
        name: "and", key: "1", guide: "The AND gate shines when both flanks are lit.",
        ..Facts::GATE
    }
    Or {
        name: "or", key: "2", guide: "The OR gate shines when either flank is lit.",
        ..Facts::GATE
    }
    Xor {
        name: "xor", key: "3", guide: "The XOR gate shines when exactly one flank is lit.",
        negates: true, ..Facts::GATE
    }
    Not {
        name: "not", key: "4", guide: "The NOT gate shines unless its back is lit.",
        ports: 1, negates: true, ..Facts::GATE
    }
    Nand {
        name: "nand", key: "5", guide: "The NAND gate shines unless both flanks are lit.",
        negates: true, ..Facts::GATE
    }
    Nor {
        name: "nor", key: "6", guide: "The NOR gate shines when neither flank is lit.",
        negates: true, ..Facts::GATE
    }
    Phosphor {
        name: "phosphor", key: "7", guide: "A phosphor shines in the colour that lit its back in the step before.",
        ..Facts::MACHINE_PART
    }
    Chip {
        name: "chip", guide: "A chip is a board inside a piece. Inputs enter its back, and outputs leave its front.",
        shape: Shape::Block, ..Facts::MACHINE_PART
    }
}

const _: () = assert!(ROWS.len() <= 32, "the shaders keep a kind in five bits, and a set of them in one word");

/// Whether a kind's row passes a test. The tracer asks in its inner loops, so this is a bit of a constant and no lookup.
macro_rules! row_of {
    ($kind:expr, |$row:ident| $test:expr) => {{
        const KINDS: u32 = {
            let (mut kinds, mut index) = (0, 0);
            while index < ROWS.len() {
                let $row = &ROWS[index];
                kinds |= ($test as u32) << index;
                index += 1;
            }
            kinds
        };
        KINDS >> $kind as u32 & 1 == 1
    }};
}

impl Kind {
    #[inline]
    pub const fn facts(self) -> &'static Facts {
        &ROWS[self as usize]
    }

    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    #[inline]
    pub const fn shape(self) -> Shape {
        self.facts().shape
    }

    #[inline]
    pub const fn is_target(self) -> bool {
        row_of!(self, |row| matches!(row.role, Role::Target))
    }

    pub const fn is_terrain(self) -> bool {
        matches!(self.facts().role, Role::Terrain)
    }

    pub const fn is_gate(self) -> bool {
        matches!(self.facts().role, Role::Gate)
    }

    #[inline]
    pub const fn has_ports(self) -> bool {
        row_of!(self, |row| row.ports > 0)
    }

    pub const fn negates(self) -> bool {
        self.facts().negates
    }

    /// Whether a flood can start here.
    #[inline]
    pub const fn is_source(self) -> bool {
        row_of!(self, |row| row.ports > 0 || matches!(row.role, Role::Sun))
    }

    pub const fn is_machine_part(self) -> bool {
        matches!(self.facts().role, Role::MachinePart)
    }

    /// Whether a briefcase can hold it.
    pub const fn is_tool(self) -> bool {
        matches!(self.facts().role, Role::Tool | Role::Gate)
    }

    /// The steps of 15° after which it is the same again.
    pub const fn distinct_angles(self) -> usize {
        self.facts().symmetry as usize
    }

    pub const fn has_angle(self) -> bool {
        self.distinct_angles() > 1
    }

    pub const fn has_color(self) -> bool {
        self.facts().has_color
    }

    /// Whether cases can refer to it.
    pub const fn takes_name(self) -> bool {
        matches!(self.facts().role, Role::Sun | Role::Target)
    }
}

/// The kind as a sentence names it: "mirror", but "and gate".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), if self.is_gate() { " gate" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::optics::{Beam, Color, Dir, Optic, Port, Scatter, gate_output};

    fn optic(kind: Kind, angle: Dir) -> Optic {
        Optic { kind, angle, color: Color::YELLOW }
    }

    fn beams(color: Color) -> impl Iterator<Item = Beam> {
        Dir::all().map(move |dir| Beam { dir, lane: 3, color })
    }

    #[test]
    fn each_row_agrees_with_its_rule() {
        for kind in Kind::ALL {
            let east = optic(kind, Dir::EAST);
            let is_fed = |port: &Port| beams(Color::WHITE).any(|beam| east.scatter(beam) == Scatter::Feeds(*port));
            assert_eq!(
                [Port::Left, Port::Right].into_iter().filter(is_fed).count(),
                usize::from(kind.facts().ports),
                "{kind}"
            );

            let shines = |lit: u32| !gate_output(east, Color::from_bits(lit & 1), Color::from_bits(lit & 2)).is_dark();
            let dims = (0..4).any(|lit| shines(lit) && !(shines(lit | 1) && shines(lit | 2)));
            // What a phosphor or a chip emits is decided by the machine, and not by its port alone.
            let is_logic = kind.has_ports() && !kind.is_machine_part();
            assert_eq!((kind.negates(), is_logic), (dims, (0..4).any(shines)), "{kind}");

            let acts = |optic: Optic| beams(Color::WHITE).map(move |beam| (optic.scatter(beam), optic.reach(beam.dir)));
            let period = (1..=24).find(|&steps| acts(optic(kind, Dir::new(steps))).eq(acts(east)));
            let period = if kind.is_source() { Some(24) } else { period };
            assert_eq!(period, Some(kind.distinct_angles() as i32), "{kind}");
        }
    }

    /// Both tracers and the solver work out what white light does, and take that to hold for each channel.
    #[test]
    fn no_kind_adds_a_channel_or_steers_by_colour() {
        for (kind, color) in Kind::ALL.into_iter().flat_map(|kind| Color::ALL.map(|color| (kind, color))) {
            let part = |beam: Beam| Beam { color: beam.color & color, ..beam };
            for white in beams(Color::WHITE) {
                let expected = match optic(kind, Dir::EAST).scatter(white) {
                    Scatter::One(out) if part(out).color.is_dark() => Scatter::Absorbed,
                    Scatter::One(out) => Scatter::One(part(out)),
                    Scatter::Two(first, second) => Scatter::Two(part(first), part(second)),
                    other => other,
                };
                assert_eq!(optic(kind, Dir::EAST).scatter(part(white)), expected, "{kind}");
            }
        }
    }

    #[test]
    fn the_roles_are_those_of_format_1() {
        let names = |test: fn(Kind) -> bool| {
            Kind::ALL.into_iter().take(19).filter(|&kind| test(kind)).map(Kind::name).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names(|kind| !kind.is_tool()), "sun wall pit glyph crystal");
        assert_eq!(names(Kind::is_terrain), "wall pit");
        assert_eq!(names(Kind::takes_name), "sun glyph crystal");
        assert_eq!(names(|kind| !kind.has_angle()), "wall pit glyph crystal filter");
        assert_eq!(names(Kind::has_color), "sun glyph crystal filter and or xor not nand nor");
        assert_eq!([Kind::Combiner, Kind::Nor].map(|kind| kind.to_string()), ["combiner", "nor gate"]);
    }
}
