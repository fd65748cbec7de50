//! What the search by routes knows of a board before it begins.

use super::choices::{Catalogue, Choices};
use super::flights::Flights;
use super::ray::Ray;
use super::stock::{Stock, Types, type_bit};
use super::wants::{Cases, Want, required_types};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::reachability::Reachability;
use crate::reasoning::solve::tool_type::{colors_passed, onward};
use crate::rules::optics::{Color, Dir, DirSet, Kind, Optic};

pub type TargetSet = u16;
pub const MOST_TARGETS: usize = TargetSet::BITS as usize;
/// The bound on the tools still needed has a table by set of these first targets.
pub const BOUNDED_TARGETS: usize = 12;
pub const MOST_CELLS: usize = 256;
/// The stock counts in bytes.
pub const MOST_TOOLS: usize = 100;

pub struct Atlas<'a> {
    pub problem: &'a Problem,
    pub reachability: &'a Reachability,
    pub catalogue: Catalogue,
    pub flights: Flights,
    pub stock: Stock,
    pub cases: Cases,
    pub wants: Vec<Want>,
    /// By element: its number among the targets.
    pub target_of: Vec<Option<usize>>,
    /// The targets and the channels in the order in which they are given routes.
    pub order: Vec<usize>,
    pub channels: [Color; 3],
    pub required: Types,
    /// The types that send no light anywhere new.
    pub blind: Types,
    /// Whether some gate can answer light with other light.
    pub has_relays: bool,
    pub shiners: Choices,
    /// The tools that send light one way only, however it comes.
    pub one_way: Choices,
    pub portal_pairs: usize,
    pub free_cells: Vec<u8>,
    /// By cell: the targets that light from there can reach by the fixed pieces alone.
    pub sight: Vec<TargetSet>,
    /// By set of targets: how few cells have them all in sight.
    pub fewest_cells: Vec<u8>,
}

impl<'a> Atlas<'a> {
    /// None for a board past what its tables hold.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (layout, tool_types) = (&problem.layout, &problem.tool_types);
        let targets: Vec<usize> = layout.indices_of(Kind::is_target).map(|index| index as usize).collect();
        if layout.size.area() > MOST_CELLS || targets.len() > MOST_TARGETS || layout.case_count > Cases::BITS as usize {
            return None;
        }
        let (reachability, catalogue) = (problem.reachability.as_ref()?, Catalogue::new(tool_types)?);
        let cases = Cases::MAX >> (Cases::BITS as usize - layout.case_count);
        let wants: Vec<Want> = targets.iter().map(|&target| Want::of(&layout.elements[target], cases)).collect();
        let required = required_types(problem, &wants, cases);

        let reach = |cell, dir| reachability.reach(cell, dir).targets as TargetSet;
        let sight = |cell| problem.dirs.iter().fold(0, |all, dir| all | reach(cell, dir));
        let sight: Vec<TargetSet> = (0..layout.size.area()).map(sight).collect();
        let free_cells: Vec<u8> = (0..=u8::MAX).zip(&problem.is_free).filter(|it| *it.1).map(|it| it.0).collect();
        let sights: Vec<TargetSet> = free_cells.iter().map(|&cell| sight[usize::from(cell)]).collect();

        let mut order: Vec<usize> = (0..wants.len()).collect();
        order.sort_by_key(|&target| (required[target].count_ones(), reachability.seeing_target[target].count_ones()));
        let mut channels = [Color::RED, Color::GREEN, Color::BLUE];
        channels.sort_by_key(|&channel| {
            let passes = |optic| colors_passed(optic).any(|color| !(color & channel).is_dark());
            tool_types.iter().filter(|tool_type| passes(tool_type.optic(Dir::EAST))).count()
        });

        let has_lanes = problem.dirs.iter().any(|dir| dir.steps() % 3 != 0);
        let mut blind = if has_lanes { 0 } else { Types::MAX };
        for (index, tool_type) in tool_types.iter().enumerate() {
            let ahead = DirSet::only(Dir::EAST);
            let turns = !tool_type.onward(tool_type.angles, ahead).without(ahead).is_empty();
            let kind = tool_type.tool.kind;
            blind &= !if turns || kind.has_ports() || kind == Kind::Portal { type_bit(index) } else { 0 };
        }
        let optics = layout.elements.iter().map(|element| element.optic);
        let mut optics = optics.chain(catalogue.tools(Choices::MAX).map(|(_, optic)| optic));
        let has_relays = optics.any(|optic| optic.kind.has_ports() && !optic.shines_unfed());
        drop(optics);
        Some(Self {
            problem,
            reachability,
            flights: Flights::new(problem),
            stock: Stock::new(tool_types, &catalogue),
            cases,
            target_of: (0..layout.elements.len()).map(|index| targets.binary_search(&index).ok()).collect(),
            order,
            channels,
            required: required.iter().fold(0, |all, types| all | types),
            blind,
            has_relays,
            portal_pairs: tool_types.iter().filter(|it| it.tool.kind == Kind::Portal).map(|it| it.count).sum(),
            shiners: catalogue
                .tools(Choices::MAX)
                .filter(|(_, optic)| optic.shines_unfed())
                .map(|(choice, _)| choice)
                .sum(),
            one_way: catalogue
                .tools(Choices::MAX)
                .filter(|&(_, optic)| is_one_way(optic))
                .map(|(choice, _)| choice)
                .sum(),
            fewest_cells: fewest_covering(sights, wants.len().min(BOUNDED_TARGETS)),
            catalogue,
            wants,
            free_cells,
            sight,
        })
    }

    /// The ray that leaves the partner of the fixed portal `element`, which `arrival` has entered.
    pub fn out_of_fixed_portal(&self, element: usize, arrival: Ray) -> Ray {
        let layout = &self.problem.layout;
        let portal = &layout.elements[element];
        let partner = &layout.elements[portal.partner as usize];
        let beam = portal.optic.exit_portal(partner.optic.angle, arrival.beam);
        Ray { cell: layout.size.index(partner.at) as u8, beam, ..arrival }
    }

    #[inline]
    pub fn cells_to_see(&self, targets: TargetSet) -> usize {
        self.fewest_cells[targets as usize & (self.fewest_cells.len() - 1)].into()
    }
}

fn is_one_way(optic: Optic) -> bool {
    optic.kind != Kind::Portal
        && Dir::all().fold(DirSet::EMPTY, |all, dir| all | onward(optic, Dir::EAST, dir)).len() == 1
}

/// By set of the first `targets`: how few of `sights` hold it together.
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
