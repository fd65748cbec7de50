//! One straight part of a route.

use super::tables::choices::BeamExit;
use super::tables::demands::{CaseSet, LightKind};
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic};

/// Light that leaves a cell or arrives in one, with what is known of where it came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RouteRay {
    /// The cell's index on the board, row by row.
    pub cell: u8,
    pub beam: Beam,
    /// The cases in which the source at the start of its route may shine.
    pub cases: CaseSet,
    /// The cell of the last gate on its route. With none it is *sunlight*, which is certain to be there in every round
    /// of all its `cases`. A gate's light only may be.
    pub gate: Option<u8>,
}

impl RouteRay {
    pub const fn light(self) -> LightKind {
        LightKind { color: self.beam.color, cases: self.cases, is_sunlight: self.gate.is_none() }
    }

    /// The same light as it arrives in `cell`, `offset` lanes from the centre.
    pub const fn at(self, cell: u8, offset: i8) -> Self {
        Self { cell, beam: Beam { lane: offset, ..self.beam }, ..self }
    }

    /// The ray that leaves this ray's cell by `exit`. If the light fed a port, the piece becomes the route's last gate.
    pub const fn leaving(self, exit: BeamExit) -> Self {
        Self { beam: exit.beam, gate: if exit.port.is_some() { Some(self.cell) } else { self.gate }, ..self }
    }

    /// The ray that leaves a portal in `cell` when this one enters its partner.
    ///
    /// Turning one portal of a pair clockwise and the other as far anticlockwise does not change where light leaves.
    /// So a pair at the angles 0 and `angle_sum` stands for every pair with that sum.
    #[inline]
    pub fn teleported(self, cell: u8, angle_sum: Dir) -> Self {
        let entry = Optic { kind: Kind::Portal, angle: Dir::EAST, color: Color::DARK };
        Self { cell, beam: entry.exit_portal(angle_sum, self.beam), ..self }
    }
}
