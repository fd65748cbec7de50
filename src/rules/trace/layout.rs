//! A board as the tracers read it, with links and names resolved to numbers.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::grid::Hit;
use super::{Glow, Status};
use crate::rules::board::{Board, Cell, Size};
use crate::rules::optics::{Beam, Kind, Optic, Scatter};

/// Where a trace gives up and calls the board overloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    pub rays_in_a_round: u32,
    pub rays_in_all: u32,
    pub rounds: u32,
    /// The status when the rounds run out. Any but overloaded keeps the light of that round.
    pub out_of_rounds: Status,
}

impl Limits {
    pub const OF_THE_RULES: Self =
        Self { rays_in_a_round: 4_194_304, rays_in_all: 33_554_432, rounds: 4096, out_of_rounds: Status::Overloaded };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Element {
    pub at: Cell,
    pub optic: Optic,
    /// A portal's partner; for anything else, the element itself.
    pub partner: u32,
    /// Bit `n` is set when case `n` has this sun off, or needs this target dark.
    pub named_by: u64,
}

impl Element {
    pub const fn is_named_by(&self, case: usize) -> bool {
        self.named_by >> case & 1 == 1
    }

    /// Whether this target has what `case` asks of it.
    pub const fn is_satisfied(&self, glow: Glow, case: usize) -> bool {
        if self.is_named_by(case) { glow.arrivals.is_empty() } else { glow.lit }
    }
}

/// Which board a layout is of, and how often that board had changed by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Revision {
    board: u64,
    changes: u64,
}

impl Revision {
    fn of_a_new_board() -> Self {
        static BOARDS: AtomicU64 = AtomicU64::new(0);
        Self { board: BOARDS.fetch_add(1, Ordering::Relaxed), changes: 0 }
    }

    pub const fn next(self) -> Self {
        Self { changes: self.changes + 1, ..self }
    }

    pub const fn is_of_same_board(self, other: Self) -> bool {
        self.board == other.board
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Layout {
    pub revision: Revision,
    pub size: Size,
    /// What stands on the board that is shown: the fixed pieces, then the placed ones. A piece may have several
    /// elements, so find a piece's element by its cell, with [`Self::index_at`].
    pub elements: Vec<Element>,
    pub case_count: usize,
    pub limits: Limits,
    pub fixed_count: usize,
    #[serde(skip)]
    pub cell_index: CellIndex,
}

/// Up to this many fixed elements, looking at each is quicker than making a [`CellIndex`].
const MAX_ELEMENTS_SCANNED: usize = 64;

/// For each cell, one more than the index of the fixed element there, or 0. It is made when it is first needed. It
/// leaves out the placed elements, which the solver changes in place.
#[derive(Clone, Debug, Default)]
pub struct CellIndex(OnceLock<Vec<u32>>);

/// An index follows from the elements, so it never makes two layouts differ.
impl PartialEq for CellIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CellIndex {}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let mut cases_naming: HashMap<(bool, &str), u64> = HashMap::new();
        for (number, case) in board.cases.iter().enumerate() {
            for (of_suns, names) in [(true, &case.off), (false, &case.dark)] {
                for name in names {
                    *cases_naming.entry((of_suns, name)).or_default() |= 1 << number;
                }
            }
        }
        let mut first_ends: HashMap<&str, u32> = HashMap::new();
        let mut elements: Vec<Element> = Vec::with_capacity(board.fixed.len() + board.placed.len());
        for (index, piece) in (0..).zip(board.pieces()) {
            let partner = piece.link.as_deref().map_or(index, |link| *first_ends.entry(link).or_insert(index));
            if partner != index {
                elements[partner as usize].partner = index;
            }
            let named_by = piece.name.as_deref().and_then(|name| cases_naming.get(&(piece.kind == Kind::Sun, name)));
            let named_by = named_by.copied().unwrap_or(0);
            elements.push(Element { at: piece.at, optic: piece.optic(), partner, named_by });
        }
        Self {
            revision: Revision::of_a_new_board(),
            size: board.size,
            elements,
            case_count: board.cases.len(),
            limits: Limits::OF_THE_RULES,
            fixed_count: board.fixed.len(),
            cell_index: CellIndex::default(),
        }
    }

    /// The layout of `board`, as the next revision of this one's board.
    pub fn revised(&self, board: &Board) -> Self {
        Self { revision: self.revision.next(), ..Self::new(board) }
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// How many elements, from the first, belong to fixed pieces.
    pub const fn fixed_count(&self) -> usize {
        self.fixed_count
    }

    /// Whether the element at `index` belongs to a piece that the player placed.
    pub const fn is_placed(&self, index: usize) -> bool {
        index >= self.fixed_count
    }

    /// The index of the element that stands in `cell`.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        let mut first_scanned = 0;
        if self.fixed_count > MAX_ELEMENTS_SCANNED && self.size.contains(cell) {
            let entry = self.cell_index.0.get_or_init(|| self.index_fixed_elements())[self.size.index(cell)];
            if entry != 0 {
                return Some(entry as usize - 1);
            }
            first_scanned = self.fixed_count;
        }
        (first_scanned..self.elements.len()).find(|&index| self.elements[index].at == cell)
    }

    fn index_fixed_elements(&self) -> Vec<u32> {
        let mut entries = vec![0; self.size.area()];
        for (entry, element) in (1..).zip(&self.elements[..self.fixed_count]) {
            entries[self.size.index(element.at)] = entry;
        }
        entries
    }

    pub fn element_at(&self, cell: Cell) -> Option<&Element> {
        self.index_at(cell).map(|index| &self.elements[index])
    }

    /// How many elements a trace has to do with, counting those inside every use of a chip.
    pub fn unfolded_size(&self) -> usize {
        self.elements.len()
    }

    /// The indices of the elements whose kind passes `test`.
    pub fn indices_of(&self, test: impl Fn(Kind) -> bool) -> impl Iterator<Item = u32> {
        (0..).zip(&self.elements).filter(move |(_, element)| test(element.optic.kind)).map(|(index, _)| index)
    }

    /// What becomes of a beam where it ends, and at which element. One that teleports comes out of the partner.
    #[inline(always)]
    pub fn scatter(&self, hit: Hit, beam: Beam) -> (u32, Scatter) {
        let (met, beam) = (&self.elements[hit.element as usize], Beam { lane: hit.offset, ..beam });
        match met.optic.scatter(beam) {
            Scatter::Teleports => {
                let partner_angle = self.elements[met.partner as usize].optic.angle;
                (met.partner, Scatter::One(met.optic.exit_portal(partner_angle, beam)))
            }
            scatter => (hit.element, scatter),
        }
    }

    /// Bit `n` is set when case `n` asks just what `case` does.
    pub fn cases_like(&self, case: usize) -> u64 {
        let agreeing = |element: &Element| if element.is_named_by(case) { element.named_by } else { !element.named_by };
        self.elements.iter().fold(u64::MAX >> (64 - self.case_count), |alike, element| alike & agreeing(element))
    }

    /// The cases in the order in which they are settled, ending on `last`. Each comes with any earlier one that is like
    /// it, whose outcome serves for both. The last has none, since its light is wanted.
    pub fn turns_ending_on(&self, last: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        let mut settled = 0;
        (1..=self.case_count).map(move |turn| {
            let case = (last + turn) % self.case_count;
            let alike = if case == last { 0 } else { settled & self.cases_like(case) };
            settled |= 1 << case;
            (case, (alike != 0).then(|| alike.trailing_zeros() as usize))
        })
    }

    /// Only the first of each set of cases that are alike, and for each case the place of that among them.
    pub fn without_repeated_cases(&self) -> (Self, Vec<usize>) {
        let firsts: Vec<usize> =
            (0..self.case_count).map(|case| self.cases_like(case).trailing_zeros() as usize).collect();
        let kept: Vec<usize> = (0..self.case_count).filter(|&case| firsts[case] == case).collect();
        let renumbered = |element: &Element| {
            let bits = kept.iter().enumerate().map(|(place, &case)| u64::from(element.is_named_by(case)) << place);
            Element { named_by: bits.sum(), ..*element }
        };
        let elements = self.elements.iter().map(renumbered).collect();
        let layout = Self { elements, case_count: kept.len(), cell_index: CellIndex::default(), ..*self };
        (layout, firsts.iter().map(|&first| kept.partition_point(|&case| case < first)).collect())
    }

    pub fn has_target(&self) -> bool {
        self.elements.iter().any(|element| element.optic.kind.is_target())
    }
}
