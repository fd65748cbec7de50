//! What a trace yields, the same from either engine.

use std::fmt;
use std::sync::Arc;

use super::{CaseOutcome, Element, Glow, Layout, Verdict};
use crate::rules::board::Cell;
use crate::rules::optics::{Color, Dir};

/// A ray that is lit. Rays are ordered by `y`, `x`, direction and lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Ray {
    pub from: Cell,
    pub dir: Dir,
    pub lane: i8,
    pub color: Color,
    /// The cell of the piece that it ends on. A ray that leaves the board has none.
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

/// The whole light of one board, in one case or one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Light {
    pub outcome: CaseOutcome,
    /// There is one glow for each element of the layout. Others must ask by cell, or take each glow with its element,
    /// so that none can be paired with a board's piece of the same index.
    pub(super) glows: Vec<Glow>,
    /// The rays are sorted.
    pub rays: Vec<Ray>,
}

impl Light {
    /// `glows` has one for each element of the layout that was traced, and `rays` is sorted.
    pub const fn new(outcome: CaseOutcome, glows: Vec<Glow>, rays: Vec<Ray>) -> Self {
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
        let lit = self.elements(layout).filter(|(_, glow)| glow.lit);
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
    glows: Vec<Glow>,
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

    #[cfg(test)]
    pub fn glow_at(&self, cell: Cell) -> Option<Glow> {
        self.layout.index_at(cell).map(|index| self.glows[index])
    }

    /// The whole light of the case on show, given its sorted rays.
    pub fn light_with(&self, rays: Vec<Ray>) -> Light {
        Light::new(self.outcome(), self.glows.clone(), rays)
    }

    pub fn outcome(&self) -> CaseOutcome {
        self.verdict.cases[self.case]
    }
}
