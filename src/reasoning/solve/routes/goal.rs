//! What the next route is for.

use super::gates::Ports;
use super::wants::Cases;
use crate::rules::optics::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Target(u8),
    Gate(u8, Ports),
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub aim: Aim,
    pub case: Cases,
    /// The light must have it. All three stand for any.
    pub channel: Color,
    /// Sunlight that shines in these cases would spoil the aim.
    pub dark: Cases,
    /// The tools that the route must leave to later ones, and those that it began with.
    pub reserve: u8,
    pub tools: u8,
}
