//! The small parts of the state of the search by routes.

use super::tables::TargetSet;
use super::tables::stock::TypeSet;
use crate::rules::optics::Dir;

/// What the lower bounds of `new_tools.rs` need to know of a node. It is passed by value, so it needs no undoing.
#[derive(Clone, Copy)]
pub struct RouteNode {
    /// How many more tools may be committed.
    pub tools_left: u8,
    /// The types of tool that every win uses, and that no tool cell could hold when it was committed. Each of them
    /// will take one of `tools_left`.
    pub required: TypeSet,
    /// The targets that still have a demand which no route meets.
    pub unmet_targets: TargetSet,
    /// The targets that light from a source or a tool cell might reach through fixed pieces alone. Any other unmet
    /// target needs a new tool that has it in sight.
    pub in_sight: TargetSet,
}

/// Two tool cells that hold the ends of one portal pair.
#[derive(Clone, Copy)]
pub struct PortalPair {
    /// The cell that a route entered first, and the cell that it left.
    pub ends: [u8; 2],
    /// The sum of the two portals' angles. The direction in which light leaves depends on the angles only through
    /// their sum, so all pairs of angles with one sum are a single branch.
    pub angle_sum: Dir,
}
