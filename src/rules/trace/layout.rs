//! A board as the tracers read it, with links and names resolved to numbers.
//!
//! A layout's elements are those of one board, the one that is shown. The boards inside its chips are kept beside
//! them as plans: one for each distinct chip, however often it is used.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::element::Hit;
use super::{Element, Limits, Terminal};
use crate::rules::board::{Board, Case, Cell, Chip, Piece, Size};
use crate::rules::optics::{Beam, Color, Kind, Scatter};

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
    fixed_count: usize,
    #[serde(skip)]
    cell_index: CellIndex,
    pub(super) chips: Option<Arc<ChipPlans>>,
    /// This is set if the layout is a picture of one moment of a machine.
    pub held: Option<Arc<HeldOutputs>>,
}

/// What the sources of a board emit at one moment. That decides all of the board's light, so a layout that has this
/// is traced in a single round, in which each source emits its colour from here and none is updated.
#[derive(Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct HeldOutputs {
    /// There is a colour for each element. Only those of the sources count.
    pub outputs: Vec<Color>,
    /// Pictures that have the same revision here have the same elements, so their rays need not be cast again.
    pub geometry: Revision,
}

/// One distinct board of a machine, with all that joins it to the boards around it and inside it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    /// The plan of a chip is only its geometry: tracing this layout alone would leave the chips on it dark.
    pub layout: Arc<Layout>,
    /// Its named suns.
    pub inputs: Vec<Terminal>,
    /// Its named targets.
    pub outputs: Vec<Terminal>,
    /// The chips that stand on it, in the order of their elements.
    pub sockets: Vec<Socket>,
}

/// The place of a chip on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Socket {
    /// The index of the element that is the chip's cell 0. Its other cells follow.
    pub first_cell: u32,
    /// The number of the chip's plan. Plans are numbered from 1, since 0 is the outermost board's.
    pub plan: u32,
}

/// All that lies inside the chips of a layout.
#[derive(Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ChipPlans {
    /// The plan with number `n` is at index `n - 1`.
    pub(super) plans: Vec<Plan>,
    /// The chips on the outermost board.
    pub(super) sockets: Vec<Socket>,
    /// The number of elements inside them all, counted again for each use.
    element_count: usize,
}

/// Makes one plan for each distinct chip that it meets.
#[derive(Default)]
struct Planner<'a> {
    plans: Vec<Plan>,
    /// For each chip that has a plan, the plan's number and how many elements one use of it unfolds to.
    planned: HashMap<&'a Chip, (u32, usize)>,
}

impl<'a> Planner<'a> {
    /// The sockets of the chips among `pieces`, and the number of elements inside them.
    fn sockets(&mut self, pieces: impl Iterator<Item = &'a Piece>) -> (Vec<Socket>, usize) {
        let mut sockets = Vec::new();
        let mut element_count = 0;
        for (first_cell, piece) in with_first_elements(pieces) {
            if let Some(chip) = &piece.chip {
                let (plan, unfolded_size) = self.plan(chip);
                sockets.push(Socket { first_cell, plan });
                element_count += unfolded_size;
            }
        }
        (sockets, element_count)
    }

    /// The recursion ends, and soon, since a chip's depth was checked when it was made.
    fn plan(&mut self, chip: &'a Chip) -> (u32, usize) {
        if let Some(&known) = self.planned.get(chip) {
            return known;
        }
        let (sockets, inner_size) = self.sockets(chip.pieces.iter());
        let layout = Layout::of_pieces(chip.size, &chip.pieces, &[], &[Case::default()]);
        let unfolded_size = layout.elements.len() + inner_size;
        // A chip has one pin for each pair of a name and a place.
        let [inputs, outputs] = terminals(chip.pieces.iter(), |piece| piece.place);
        self.plans.push(Plan { layout: Arc::new(layout), inputs, outputs, sockets });
        let planned = (self.plans.len() as u32, unfolded_size);
        self.planned.insert(chip, planned);
        planned
    }
}

/// Each of a board's pieces, after the index of its first element.
fn with_first_elements<'a>(pieces: impl Iterator<Item = &'a Piece>) -> impl Iterator<Item = (u32, &'a Piece)> {
    let mut next = 0;
    pieces.map(move |piece| {
        let first = next;
        next += piece.cells().len() as u32;
        (first, piece)
    })
}

/// The named suns and the named targets among a board's pieces. Those that agree in their name and in `key` share a
/// signal, and signals are numbered in the order in which they first appear.
pub(super) fn terminals<'a>(pieces: impl Iterator<Item = &'a Piece>, key: impl Fn(&Piece) -> u8) -> [Vec<Terminal>; 2] {
    let mut terminals = [Vec::new(), Vec::new()];
    let mut signals = [HashMap::new(), HashMap::new()];
    for (element, piece) in with_first_elements(pieces) {
        if let Some(name) = &piece.name
            && piece.kind.takes_name()
        {
            let side = usize::from(piece.kind.is_target());
            let unused = signals[side].len() as u32;
            let signal = *signals[side].entry((name, key(piece))).or_insert(unused);
            terminals[side].push(Terminal { element, signal, place: piece.place, bits: piece.bits });
        }
    }
    terminals
}

/// Up to this many fixed elements, looking at each is quicker than making a [`CellIndex`].
const MAX_ELEMENTS_SCANNED: usize = 64;

/// For each cell, one more than the index of the fixed element there, or 0. It is made when it is first needed. It
/// leaves out the placed elements, which the solver changes in place.
#[derive(Clone, Debug, Default)]
struct CellIndex(OnceLock<Vec<u32>>);

/// An index follows from the elements, so it never makes two layouts differ.
impl PartialEq for CellIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CellIndex {}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let mut layout = Self::of_pieces(board.size, &board.fixed, &board.placed, &board.cases);
        // Only a board with a machine's limits can have a chip, so other boards are spared the search for one.
        if layout.limits == Limits::OF_A_MACHINE {
            let mut planner = Planner::default();
            let (sockets, element_count) = planner.sockets(board.pieces());
            if !sockets.is_empty() {
                layout.chips = Some(Arc::new(ChipPlans { plans: planner.plans, sockets, element_count }));
            }
        }
        layout
    }

    /// Lays out one board, and looks inside none of its chips.
    pub fn of_pieces(size: Size, fixed: &[Piece], placed: &[Piece], cases: &[Case]) -> Self {
        // A sun and a target may share a name, so the key also says whether the name is a sun's.
        let mut cases_naming: HashMap<(bool, &str), u64> = HashMap::new();
        for (number, case) in cases.iter().enumerate() {
            for (of_suns, names) in [(true, &case.off), (false, &case.dark)] {
                for name in names {
                    *cases_naming.entry((of_suns, name)).or_default() |= 1 << number;
                }
            }
        }
        let mut first_ends: HashMap<&str, u32> = HashMap::new();
        let mut elements: Vec<Element> = Vec::with_capacity(fixed.len() + placed.len());
        let mut limits = Limits::OF_THE_RULES;
        for piece in fixed.iter().chain(placed) {
            let index = elements.len() as u32;
            if matches!(piece.kind, Kind::Chip | Kind::Phosphor) {
                limits = Limits::OF_A_MACHINE;
                let optic = piece.optic();
                elements.extend((index..).zip(piece.cells()).map(|(partner, at)| Element {
                    at,
                    optic,
                    partner,
                    named_by: 0,
                }));
                continue;
            }
            // The first portal of a pair is its own partner until the second is reached.
            let partner = piece.link.as_deref().map_or(index, |link| *first_ends.entry(link).or_insert(index));
            if partner != index {
                elements[partner as usize].partner = index;
            }
            let named_by = piece.name.as_deref().and_then(|name| cases_naming.get(&(piece.kind == Kind::Sun, name)));
            let named_by = named_by.copied().unwrap_or(0);
            elements.push(Element { at: piece.at, optic: piece.optic(), partner, named_by });
        }
        let placed_count: usize = placed.iter().map(|piece| piece.cells().len()).sum();
        Self {
            revision: Revision::of_a_new_board(),
            size,
            fixed_count: elements.len() - placed_count,
            elements,
            case_count: cases.len(),
            limits,
            cell_index: CellIndex::default(),
            chips: None,
            held: None,
        }
    }

    /// The layout of `board`, as the next revision of this one's board.
    pub fn revised(&self, board: &Board) -> Self {
        Self { revision: self.revision.next(), ..Self::new(board) }
    }

    /// A picture of this board while its sources emit `outputs`, which has a colour for each element.
    pub fn holding(&self, outputs: Vec<Color>) -> Self {
        debug_assert_eq!(outputs.len(), self.elements.len());
        Self {
            revision: Revision::of_a_new_board(),
            elements: self.elements.iter().map(|&element| Element { named_by: 0, ..element }).collect(),
            case_count: 1,
            cell_index: CellIndex::default(),
            chips: None,
            held: Some(Arc::new(HeldOutputs { outputs, geometry: self.revision })),
            ..*self
        }
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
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
        self.elements.len() + self.chips.as_ref().map_or(0, |chips| chips.element_count)
    }

    #[inline]
    pub const fn has_chips(&self) -> bool {
        self.chips.is_some()
    }

    /// The indices of the elements whose kind passes `test`.
    pub fn indices_of(&self, test: impl Fn(Kind) -> bool) -> impl Iterator<Item = u32> {
        (0..).zip(&self.elements).filter(move |(_, element)| test(element.optic.kind)).map(|(index, _)| index)
    }

    /// What becomes of a beam where it ends, and at which element. One that teleports comes out of the partner.
    #[inline(always)]
    pub fn scatter(&self, hit: Hit, beam: Beam) -> (u32, Scatter) {
        let met = &self.elements[hit.element as usize];
        let beam = Beam { lane: hit.offset, ..beam };
        match met.optic.scatter(beam) {
            Scatter::Teleports => {
                let partner_angle = self.elements[met.partner as usize].optic.angle;
                (met.partner, Scatter::One(met.optic.exit_portal(partner_angle, beam)))
            }
            scatter => (hit.element, scatter),
        }
    }

    pub fn has_target(&self) -> bool {
        self.elements.iter().any(|element| element.optic.kind.is_target())
    }
}
