//! One leg of a route.

use super::choices::Exit;
use super::wants::{Cases, Light};
use crate::rules::optics::{Beam, Dir};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ray {
    pub cell: u8,
    pub beam: Beam,
    /// Those in which the route's source may shine.
    pub cases: Cases,
    /// The cell of the last gate on the route so far.
    pub gate: Option<u8>,
}

impl Ray {
    pub const fn light(self) -> Light {
        Light { color: self.beam.color, cases: self.cases, is_sunlight: self.gate.is_none() }
    }

    /// As it arrives in a cell, or leaves it unchanged.
    pub const fn at(self, cell: u8, offset: i8) -> Self {
        Self { cell, beam: Beam { lane: offset, ..self.beam }, ..self }
    }

    pub const fn leaving(self, exit: Exit) -> Self {
        Self { beam: exit.beam, gate: if exit.port.is_some() { Some(self.cell) } else { self.gate }, ..self }
    }

    /// [`crate::rules::optics::Optic::exit_portal`], for any two angles that add up to `sum`.
    pub const fn teleported(self, cell: u8, sum: Dir) -> Self {
        let Beam { dir, lane, color } = self.beam;
        Self { cell, beam: Beam { dir: sum.turned(12 - dir.steps()), lane: -lane, color }, ..self }
    }
}
