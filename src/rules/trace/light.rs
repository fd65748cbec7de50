//! What a trace yields, the same from either engine.

use std::fmt;
use std::sync::Arc;

use super::{Element, Layout};
use crate::rules::board::Cell;
use crate::rules::optics::{Color, ColorSet, Dir};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Status {
    Stable,
    Unstable,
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

/// How one case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub rounds: u32,
    pub ray_count: u32,
    pub passed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Verdict {
    pub won: bool,
    pub cases: Vec<Outcome>,
}

/// The state of one piece in the last round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Glow {
    /// The colours of the rays that end on it.
    pub arrivals: ColorSet,
    pub left: Color,
    pub right: Color,
    /// What a sun, gate or combiner emits.
    pub output: Color,
    /// A gate or combiner whose output keeps changing.
    pub flickers: bool,
    /// A target that has the light it needs.
    pub lit: bool,
}

/// Ordered by `y`, `x`, direction and lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Ray {
    pub from: Cell,
    pub dir: Dir,
    pub lane: i8,
    pub color: Color,
    pub to: Option<Cell>,
}

impl Ray {
    /// Whether one of the sorted `rays` has another colour, and runs back along this one's line from where it ends.
    pub fn is_opposed_among(&self, rays: &[Self]) -> bool {
        self.to.is_some_and(|to| {
            let [dx, dy] = [0, 1].map(|axis| i32::from(to.xy()[axis]) - i32::from(self.from.xy()[axis]));
            let back = (to, self.dir.turned(12), -(i32::from(self.lane) + self.dir.sideways(dx, dy)));
            let found = rays.binary_search_by_key(&back, |ray| (ray.from, ray.dir, ray.lane.into()));
            found.is_ok_and(|index| rays[index].color != self.color)
        })
    }
}

impl fmt::Display for Ray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} ray from {} at {}° in lane {} ", self.color, self.from, self.dir.degrees(), self.lane)?;
        match self.to {
            Some(cell) => write!(f, "to {cell}"),
            None => f.write_str("off the board"),
        }
    }
}

/// The whole light of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Light {
    pub outcome: Outcome,
    /// One for each element of the layout.
    pub glows: Vec<Glow>,
    /// Sorted.
    pub rays: Vec<Ray>,
}

impl Light {
    /// `glows` has one for each element of the layout that was traced, and `rays` is sorted.
    pub const fn new(outcome: Outcome, glows: Vec<Glow>, rays: Vec<Ray>) -> Self {
        Self { outcome, glows, rays }
    }

    /// Each element of the layout that was traced, with its glow.
    pub fn elements<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (&'a Element, Glow)> + Clone {
        debug_assert_eq!(layout.elements.len(), self.glows.len(), "this is the light of another layout");
        layout.elements.iter().zip(self.glows.iter().copied())
    }

    /// The glow of what stands in `cell` of the layout that was traced.
    pub fn glow_at(&self, layout: &Layout, cell: Cell) -> Option<Glow> {
        layout.index_at(cell).map(|index| self.glows[index])
    }

    /// The cells of the lit targets, sorted.
    pub fn lit(&self, layout: &Layout) -> Vec<Cell> {
        let lit = layout.elements.iter().zip(&self.glows).filter(|(_, glow)| glow.lit);
        let mut cells: Vec<Cell> = lit.map(|(element, _)| element.at).collect();
        cells.sort_unstable();
        cells
    }
}

/// What a screen needs of a trace: the verdict, and the pieces in the case on show. The rays stay with the tracer.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Reading {
    pub layout: Arc<Layout>,
    pub case: usize,
    pub verdict: Verdict,
    pub glows: Vec<Glow>,
}

impl Reading {
    /// `glows` has one for each element of `layout`.
    pub fn new(layout: Arc<Layout>, case: usize, verdict: Verdict, glows: Vec<Glow>) -> Self {
        debug_assert_eq!(layout.elements.len(), glows.len());
        Self { layout, case, verdict, glows }
    }

    /// Each element of the board, with its glow.
    pub fn elements(&self) -> impl Iterator<Item = (&Element, Glow)> + Clone {
        self.layout.elements.iter().zip(self.glows.iter().copied())
    }

    /// What stands in `cell`, with its glow.
    pub fn element_at(&self, cell: Cell) -> Option<(&Element, Glow)> {
        self.layout.index_at(cell).map(|index| (&self.layout.elements[index], self.glows[index]))
    }

    pub fn glow_at(&self, cell: Cell) -> Option<Glow> {
        self.layout.index_at(cell).map(|index| self.glows[index])
    }

    pub fn outcome(&self) -> Outcome {
        self.verdict.cases[self.case]
    }
}
