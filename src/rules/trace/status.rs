//! How a trace ends: its status, the limits that can cut it short, and the verdict on a board's cases.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Status {
    /// A round changed no output.
    Stable,
    /// The outputs go round a cycle, and will never rest.
    Unstable,
    /// The trace passed one of its [`Limits`].
    Overloaded,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Stable, Self::Unstable, Self::Overloaded];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Stable => "stable",
            Self::Unstable => "unstable",
            Self::Overloaded => "overloaded",
        }
    }
}

/// Where a trace gives up and calls the board overloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// The most rays in one round, counting those inside every use of a chip.
    pub rays_in_a_round: u32,
    /// The most rays in all rounds together, or [`Self::UNLIMITED`].
    pub rays_in_all: u32,
    pub rounds: u32,
    /// The status when the rounds run out. Any but overloaded keeps the light of that round.
    pub out_of_rounds: Status,
}

impl Limits {
    /// As `rays_in_all`, this means that the rays of the rounds are not added up.
    pub const UNLIMITED: u32 = u32::MAX;

    /// For a case of a board that has no chip and no phosphor.
    pub const OF_THE_RULES: Self =
        Self { rays_in_a_round: 4_194_304, rays_in_all: 33_554_432, rounds: 4096, out_of_rounds: Status::Overloaded };

    /// For every step of a machine, and for a case of a board that has a chip or a phosphor. A computer keeps most of
    /// its rays lit through thousands of rounds at no cost, so their sum says nothing of the work.
    pub const OF_A_MACHINE: Self = Self { rays_in_all: Self::UNLIMITED, rounds: 65_536, ..Self::OF_THE_RULES };
}

/// How one case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CaseOutcome {
    pub status: Status,
    pub rounds: u32,
    /// The number of rays in the last round, without those inside chips.
    pub ray_count: u32,
    pub passed: bool,
}

/// How every case of a board ended, and whether that wins it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Verdict {
    pub won: bool,
    pub cases: Vec<CaseOutcome>,
}
