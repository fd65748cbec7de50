//! The goal of a route: where it must end, and what light it must bring there.

use super::gates::Ports;
use super::tables::demands::CaseSet;
use crate::rules::optics::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RouteEnd {
    /// The target with this number.
    Target(u8),
    /// The gate in this cell, at any port that is marked true.
    Gate(u8, Ports),
}

#[derive(Clone, Copy)]
pub struct RouteGoal {
    pub end: RouteEnd,
    /// The one case in which the light must arrive.
    pub case: CaseSet,
    /// The channel that the light must have. White means that any channel will do.
    pub channel: Color,
    /// The cases in which the target must be dark. Sunlight that shines in one of them is of no use.
    pub dark: CaseSet,
    /// The tools that this route must leave to later ones. It is zero except in a random restart.
    pub reserve: u8,
    /// The tools that were left when this route began.
    pub tools_at_start: u8,
}
