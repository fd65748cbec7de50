//! The tables that the search by routes computes once for a board, and that all its threads share.
//!
//! Nothing is pruned here, but the lower bounds of `new_tools.rs` rest on two of the tables. `required` holds the types
//! of tool that every win uses. `fewest_cells` solves a set cover: a cell *sees* a target if light from it could get
//! there through fixed pieces alone, and the last tool or source on a route always sees its target. So targets that
//! nothing sees yet need at least as many new tool cells as it takes to see them all.
//!
//! Both tables may underestimate and never overestimate, which is what makes a lower bound sound.

pub mod choices;
pub mod demands;
pub mod stock;
pub mod tracks;

use choices::{Catalogue, Choices};
use demands::{CaseSet, TargetSpec, required_types};
use stock::{Stock, TypeSet, type_bit};
use tracks::Tracks;

use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::problem::reachability::{Reachability, has_slanted_rays};
use crate::reasoning::solve::problem::tool_type::{colors_passed, onward};
use crate::rules::optics::{Beam, Color, Dir, DirSet, Kind, Optic};

/// A bit for each target, numbered in the order of the layout.
pub type TargetSet = u16;
pub const MOST_TARGETS: usize = TargetSet::BITS as usize;
/// `fewest_cells` has an entry for each subset of the first so many targets. Ignoring the rest only weakens the bound.
pub const BOUNDED_TARGETS: usize = 12;
/// A cell's index is one byte.
pub const MOST_CELLS: usize = 256;
/// The stock counts tools in signed bytes. A deeper search is left to the search by light.
pub const MOST_TOOLS: usize = 100;

pub struct BoardTables<'a> {
    pub problem: &'a Problem,
    pub reachability: &'a Reachability,
    pub catalogue: Catalogue,
    pub tracks: Tracks,
    /// The stock before any tool is committed.
    pub stock: Stock,
    /// All the board's cases.
    pub cases: CaseSet,
    pub targets: Vec<TargetSpec>,
    /// For each element of the layout, its number among the targets, if it is one.
    pub target_of: Vec<Option<usize>>,
    /// The targets, in the order in which they are given routes.
    pub order: Vec<usize>,
    /// The channels, in the order in which one target's are given routes.
    pub channels: [Color; 3],
    /// The types of tool that every win uses.
    pub required: TypeSet,
    /// The types of tool that never send light in a new direction, such as filters and shades.
    pub straight_types: TypeSet,
    /// Whether the board or the briefcase has a *relay*: a gate or combiner that shines only when it is fed.
    pub has_relays: bool,
    /// The tools that shine with no input, and so can start a route.
    pub self_lit: Choices,
    /// The tools that send light in one direction only, however it arrives: gates, combiners and benders.
    pub one_way: Choices,
    /// How many portal pairs the briefcase holds.
    pub portal_pairs: usize,
    pub free_cells: Vec<u8>,
    /// For each cell, the targets that it sees.
    pub sight: Vec<TargetSet>,
    /// For each set of targets, the fewest free cells that see them all between them.
    pub fewest_cells: Vec<u8>,
}

impl<'a> BoardTables<'a> {
    /// None for a board with too many cells, targets, cases or choices for these tables.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (layout, tool_types) = (&problem.layout, &problem.tool_types);
        let elements: Vec<usize> = layout.indices_of(Kind::is_target).map(|index| index as usize).collect();
        if layout.size.area() > MOST_CELLS
            || elements.len() > MOST_TARGETS
            || layout.case_count > CaseSet::BITS as usize
        {
            return None;
        }
        let (reachability, catalogue) = (problem.reachability.as_ref()?, Catalogue::new(tool_types)?);
        let cases = CaseSet::MAX >> (CaseSet::BITS as usize - layout.case_count);
        let targets: Vec<TargetSpec> =
            elements.iter().map(|&index| TargetSpec::of(&layout.elements[index], cases)).collect();
        let required = required_types(problem, &targets, cases);

        let reach = |cell, dir| reachability.reach(cell, dir).targets as TargetSet;
        let sight = |cell| problem.dirs.iter().fold(0, |all, dir| all | reach(cell, dir));
        let sight: Vec<TargetSet> = (0..layout.size.area()).map(sight).collect();
        let free_cells: Vec<u8> =
            (0..layout.size.area()).filter(|&cell| problem.is_free[cell]).map(|cell| cell as u8).collect();
        let sights: Vec<TargetSet> = free_cells.iter().map(|&cell| sight[usize::from(cell)]).collect();

        // The order changes only the size of the tree. Targets that require the fewest types of tool come first, and
        // among those the ones that the fewest cells see. So do the channels that the fewest types of tool let pass.
        let mut order: Vec<usize> = (0..targets.len()).collect();
        order.sort_by_key(|&target| (required[target].count_ones(), reachability.seeing_target[target].count_ones()));
        let mut channels = [Color::RED, Color::GREEN, Color::BLUE];
        channels.sort_by_key(|&channel| {
            let passes = |optic| colors_passed(optic).any(|color| !(color & channel).is_dark());
            tool_types.iter().filter(|tool_type| passes(tool_type.optic(Dir::EAST))).count()
        });

        let is_relay = |optic: Optic| optic.kind.has_ports() && !optic.shines_unfed();
        let has_relays = layout.elements.iter().any(|element| is_relay(element.optic))
            || catalogue.optics(Choices::MAX).any(is_relay);
        let portals = tool_types.iter().filter(|tool_type| tool_type.tool.kind == Kind::Portal);
        Some(Self {
            problem,
            reachability,
            tracks: Tracks::new(problem),
            stock: Stock::new(tool_types, &catalogue),
            cases,
            target_of: (0..layout.elements.len()).map(|index| elements.binary_search(&index).ok()).collect(),
            order,
            channels,
            required: required.iter().fold(0, |all, types| all | types),
            straight_types: straight_types(problem),
            has_relays,
            portal_pairs: portals.map(|tool_type| tool_type.count).sum(),
            self_lit: catalogue.those(Optic::shines_unfed),
            one_way: catalogue.those(is_one_way),
            fewest_cells: fewest_covering(sights, targets.len().min(BOUNDED_TARGETS)),
            catalogue,
            targets,
            free_cells,
            sight,
        })
    }

    /// The cell and the beam that leave the partner of the fixed portal `element`, when `beam` has entered it.
    pub fn out_of_fixed_portal(&self, element: usize, beam: Beam) -> (u8, Beam) {
        let layout = &self.problem.layout;
        let portal = &layout.elements[element];
        let partner = &layout.elements[portal.partner as usize];
        (layout.size.index(partner.at) as u8, portal.optic.exit_portal(partner.optic.angle, beam))
    }

    /// A lower bound on the number of cells that it takes to see all of `targets`.
    #[inline]
    pub fn cells_to_see(&self, targets: TargetSet) -> usize {
        self.fewest_cells[targets as usize & (self.fewest_cells.len() - 1)].into()
    }
}

/// The types of tool that send light nowhere that it would not have gone without them.
fn straight_types(problem: &Problem) -> TypeSet {
    // A slanted ray that starts anew from a tool may round to another lane, and so reach something new.
    if has_slanted_rays(problem.dirs) {
        return 0;
    }
    // Several types may share a bit, so the bits of the turning types are cleared, not those of the others set.
    let mut straight = TypeSet::MAX;
    for (index, tool_type) in problem.tool_types.iter().enumerate() {
        let (ahead, kind) = (DirSet::only(Dir::EAST), tool_type.tool.kind);
        let turns = !tool_type.onward(tool_type.angles, ahead).without(ahead).is_empty();
        if turns || kind.has_ports() || kind == Kind::Portal {
            straight &= !type_bit(index);
        }
    }
    straight
}

fn is_one_way(optic: Optic) -> bool {
    optic.kind != Kind::Portal
        && Dir::all().fold(DirSet::EMPTY, |all, dir| all | onward(optic, Dir::EAST, dir)).len() == 1
}

/// For each set of the first so many `targets`, the fewest of `sights` whose union contains it, or 255 if none does.
///
/// This is exact set cover by dynamic programming. One of the sights must contain the set's lowest target. Each such
/// sight is tried, and what it leaves is a smaller set, whose answer is known already.
fn fewest_covering(mut sights: Vec<TargetSet>, targets: usize) -> Vec<u8> {
    sights.sort_unstable();
    sights.dedup();
    let mut fewest = vec![0u8; 1 << targets];
    for set in 1..fewest.len() {
        let with_first = sights.iter().filter(|&&sight| sight >> set.trailing_zeros() & 1 == 1);
        fewest[set] = with_first.map(|&sight| fewest[set & !sight as usize].saturating_add(1)).min().unwrap_or(u8::MAX);
    }
    fewest
}
