//! The columns of the table of kinds.

/// What the reader, the solver, the editor, the verifier and the guide know of a kind. What it does with light is in
/// `rules.rs`, and a test holds each row against that.
pub struct Facts {
    /// As level files spell it. In capitals it is the kind's constant in every shader.
    pub name: &'static str,
    pub role: Role,
    pub shape: Shape,
    pub symmetry: Symmetry,
    /// The inputs that its output follows, one round later.
    pub ports: u8,
    /// Whether taking light from a port can make it shine.
    pub negates: bool,
    pub has_color: bool,
    /// The editor's key for it.
    pub key: &'static str,
    pub family: Family,
    /// The angle at which a panel shows it.
    pub icon_degrees: i32,
    /// Its line in the field guide.
    pub guide: &'static str,
}

/// In the order of the editor's palette. A briefcase can hold a `Tool` or a `Gate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Sun,
    Target,
    Terrain,
    Tool,
    /// It shines in its own colour.
    Gate,
    /// It needs format 2, and the solver does not search a board that has one.
    MachinePart,
}

/// The outline that light meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Block,
    Plate,
    Disc,
    Hole,
}

/// The turns that change nothing about it. The value is how many of the 24 angles differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Any = 1,
    HalfTurn = 12,
    None = 24,
}

/// Kinds that are drawn by one pipeline. One for all is slow on a software adapter, and one for each slow to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Stone,
    Targets,
    Plates,
    Glass,
    Lights,
    Logic,
    Machines,
}

impl Family {
    pub const COUNT: usize = Self::Machines as usize + 1;
}

/// Rows to start from.
impl Facts {
    pub const DISC: Self = Self {
        name: "",
        role: Role::Tool,
        shape: Shape::Disc,
        symmetry: Symmetry::None,
        ports: 0,
        negates: false,
        has_color: false,
        key: "",
        family: Family::Glass,
        icon_degrees: 0,
        guide: "",
    };
    pub const PLATE: Self = Self {
        shape: Shape::Plate,
        symmetry: Symmetry::HalfTurn,
        family: Family::Plates,
        icon_degrees: 45,
        ..Self::DISC
    };
    pub const GATE: Self = Self { role: Role::Gate, ports: 2, has_color: true, family: Family::Logic, ..Self::DISC };
    pub const MACHINE_PART: Self = Self { role: Role::MachinePart, ports: 1, family: Family::Machines, ..Self::DISC };
    pub const TARGET: Self =
        Self { role: Role::Target, symmetry: Symmetry::Any, has_color: true, family: Family::Targets, ..Self::DISC };
    pub const TERRAIN: Self =
        Self { role: Role::Terrain, symmetry: Symmetry::Any, family: Family::Stone, ..Self::DISC };
}
