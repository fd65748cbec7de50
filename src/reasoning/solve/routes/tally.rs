//! What the routes so far have spent, and what they still want.

use super::atlas::TargetSet;
use super::stock::Types;
use crate::rules::optics::Dir;

/// What the routes so far have come to.
#[derive(Clone, Copy)]
pub struct Tally {
    pub tools_left: u8,
    /// The required types that no cell can be yet.
    pub owed: Types,
    pub wanting: TargetSet,
    /// The targets that light from a source or a tool can reach by the fixed pieces alone.
    pub in_sight: TargetSet,
}

#[derive(Clone, Copy)]
pub struct PortalPair {
    /// Light met the first one first.
    pub ends: [u8; 2],
    /// Of their angles. Where light leaves depends on nothing else.
    pub sum: Dir,
}
