//! What is worked out about a board before any search begins: its types of tool, and which colours and directions light
//! can have on it.
//!
//! Colours give two prunings. The colours that the pieces could make are listed as if each piece could stand anywhere,
//! any number of times. If a target's colour is not among them, the board is unsolvable. If it is not among them once
//! some type of tool is left out, every win uses that type.

pub mod reachability;
pub mod tool_type;

use std::collections::BTreeSet;

use reachability::{CellBits, Reachability};
use tool_type::{ToolType, colors_passed, onward};

use crate::rules::board::{Board, Cell};
use crate::rules::optics::{Color, ColorSet, Dir, DirSet, Kind, Optic};
use crate::rules::trace::{Element, Layout};

pub struct Problem {
    /// The board as the tracer reads it. Tools that were placed already count as fixed, and identical cases as one.
    pub layout: Layout,
    pub tool_types: Vec<ToolType>,
    /// For each cell, whether a tool may be placed in it.
    pub is_free: Vec<bool>,
    /// The most tools that could be placed.
    pub most_tools: usize,
    /// The directions that light can ever have.
    pub dirs: DirSet,
    /// None on a board too large to tabulate.
    pub reachability: Option<Reachability>,
    /// Whether some fixed gate can be made to shine by taking light away from it.
    pub has_negating_gate: bool,
}

impl Problem {
    /// The cell's bit in a [`CellBits`]. It is zero if the cell is not free, or the board has no [`Reachability`].
    #[inline]
    pub fn bit(&self, at: Cell) -> CellBits {
        self.reachability.as_ref().map_or(0, |reachability| reachability.bit(self.layout.size.index(at)))
    }

    /// None if the board cannot be won, because it has no target or a target's colour cannot be made.
    pub fn new(board: &Board) -> Option<Self> {
        let (layout, _) = Layout::new(board).without_repeated_cases();
        let left = board.tools.iter().map(|(tool, _)| (tool, board.remaining(tool))).filter(|&(_, count)| count > 0);
        let mut tool_types: Vec<ToolType> = left.map(|(tool, count)| ToolType::new(tool, count, board.snap)).collect();

        let fixed: BTreeSet<(Optic, Dir)> = layout
            .elements
            .iter()
            .map(|element| (element.optic, layout.elements[element.partner as usize].optic.angle))
            .collect();
        let is_ever_lit = |target: &&Element| {
            target.optic.kind.is_target() && target.named_by.count_ones() < layout.case_count as u32
        };
        let wanted: BTreeSet<Color> =
            layout.elements.iter().filter(is_ever_lit).map(|target| target.optic.color).collect();
        let can_make_wanted = |tool_types: &[ToolType], left_out: Option<usize>| {
            let tools = tool_types.iter().enumerate().filter(|&(index, _)| Some(index) != left_out);
            let possible = possible_colors(
                fixed.iter().map(|&(optic, _)| optic).chain(tools.map(|(_, tool_type)| tool_type.optic(Dir::EAST))),
            );
            wanted.iter().all(|&color| possible.iter().any(|made| made == color || color.is_dark()))
        };
        if !layout.has_target() || !can_make_wanted(&tool_types, None) {
            return None;
        }
        for index in 0..tool_types.len() {
            tool_types[index].is_required = !can_make_wanted(&tool_types, Some(index));
        }

        let mut is_free = vec![true; board.size.area()];
        layout.elements.iter().for_each(|element| is_free[board.size.index(element.at)] = false);
        let room = (board.size.area().min(crate::rules::board::MAX_PIECES)).saturating_sub(layout.elements.len());
        let dirs = possible_dirs(&fixed, &tool_types);
        Some(Self {
            most_tools: tool_types.iter().map(|tool_type| tool_type.count).sum::<usize>().min(room),
            reachability: Reachability::new(&layout, &is_free, dirs),
            has_negating_gate: fixed.iter().any(|(optic, _)| optic.kind.negates()),
            layout,
            tool_types,
            is_free,
            dirs,
        })
    }
}

/// Every colour that these pieces could make, however many there were of each and wherever they stood.
fn possible_colors(pieces: impl Iterator<Item = Optic>) -> ColorSet {
    let (mut colors, mut filters) = (ColorSet::default(), ColorSet::default());
    for piece in pieces {
        if piece.kind.is_source() && piece.kind.has_color() {
            colors.insert(piece.color);
        }
        colors_passed(piece).for_each(|color| filters.insert(color));
    }
    loop {
        let before = colors;
        for color in before.iter() {
            let made = before.iter().map(|other| color | other).chain(filters.iter().map(|filter| color & filter));
            made.filter(|made| !made.is_dark()).for_each(|made| colors.insert(made));
        }
        if colors == before {
            return colors;
        }
    }
}

/// Every direction that light could have: those of the sources, closed under what each piece does at each of its
/// angles. `fixed` holds each fixed piece with its partner's angle.
fn possible_dirs(fixed: &BTreeSet<(Optic, Dir)>, tool_types: &[ToolType]) -> DirSet {
    let mut pieces: Vec<(Optic, Dir)> = fixed.iter().copied().collect();
    for tool_type in tool_types {
        let partners = if tool_type.tool.kind == Kind::Portal { tool_type.angles } else { DirSet::only(Dir::EAST) };
        pieces.extend(
            tool_type
                .angles
                .iter()
                .flat_map(|angle| partners.iter().map(move |partner| (tool_type.optic(angle), partner))),
        );
    }
    let mut dirs: DirSet =
        pieces.iter().filter(|(optic, _)| optic.kind.is_source()).map(|(optic, _)| optic.angle).collect();
    let mut fresh = dirs;
    while !fresh.is_empty() {
        let led_to = fresh.gather(|dir| {
            pieces.iter().fold(DirSet::EMPTY, |all, &(optic, partner)| all | onward(optic, partner, dir))
        });
        fresh = led_to.without(dirs);
        dirs |= fresh;
    }
    dirs
}
