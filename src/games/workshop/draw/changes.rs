//! The changes that a user makes to beams: drawing some, erasing one, and moving the parts that they join.

use std::collections::{BTreeSet, HashMap};

use super::router::{Circuit, DrawError, Rerouting, Wanted, circuit_of, route};
use crate::games::workshop::nets::{Inlet, Net, TooMuchLight, is_fitting, nets_around};
use crate::rules::board::{Cell, Piece, Size};
use crate::rules::optics::Kind;

/// What a new beam does about the light that its inlet has already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    Replaces,
    Merges,
}

/// A board whose beams are to be changed.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub size: Size,
    pub pieces: &'a [Piece],
    /// The cells of the pieces that must stay as they are.
    pub locked: &'a BTreeSet<Cell>,
}

impl Drawing<'_> {
    fn nets(self) -> Result<Vec<Net>, TooMuchLight> {
        nets_around(self.size, self.pieces, self.locked)
    }

    /// Takes the light of each output to its inlet.
    pub fn draw(self, beams: &[(Cell, Inlet)], joining: Joining) -> Result<Rerouting, DrawError> {
        let nets = self.nets()?;
        let mut circuit = circuit_of(&nets);
        if joining == Joining::Replaces {
            // A prism is placed in order to merge beams, so it always keeps those that it has.
            let is_a_prism = |inlet: &Inlet| self.pieces.iter().any(|it| it.at == inlet.cell && it.kind == Kind::Prism);
            for &(source, inlet) in beams.iter().filter(|(_, inlet)| !is_a_prism(inlet)) {
                take_off(&mut circuit, nets.iter().filter(|net| net.source != source), inlet)?;
            }
        }
        // An output that keeps all its inlets keeps its fittings too, and gains a branch. Only if there is no room for
        // that is it laid anew.
        let mut branching = circuit.clone();
        for &(source, inlet) in beams {
            let net = nets.iter().find(|net| net.source == source).ok_or(DrawError::NoOutput(source))?;
            if !net.legs[0].is_plain {
                return Err(DrawError::Slanted(source));
            }
            let as_it_is = Wanted { inlets: net.inlets.clone(), fittings: None, locked: &net.fittings & self.locked };
            for circuit in [&mut circuit, &mut branching] {
                circuit.entry(source).or_insert_with(|| as_it_is.clone()).inlets.insert(inlet);
            }
            if let Some(wanted) = branching.get_mut(&source)
                && !net.inlets.is_empty()
                && net.inlets.is_subset(&wanted.inlets)
            {
                wanted.fittings = None;
            }
        }
        route(self.size, self.pieces, &branching).or_else(|_| route(self.size, self.pieces, &circuit))
    }

    /// Takes all light off `inlet`, and leaves every other inlet its own.
    pub fn erase(self, inlet: Inlet) -> Result<Rerouting, DrawError> {
        let nets = self.nets()?;
        let mut circuit = circuit_of(&nets);
        take_off(&mut circuit, &nets, inlet)?;
        route(self.size, self.pieces, &circuit)
    }

    /// Joins the parts of `after` as they are joined here, before some were `moved`, each from an old piece to a new one.
    ///
    /// If no part that moved was joined to anything, it changes nothing. So a gate can be dropped into a beam, and a
    /// mirror moved by hand.
    pub fn lay_again(self, after: &[Piece], moved: &[(Piece, Piece)]) -> Result<Rerouting, DrawError> {
        let nets = self.nets()?;
        let parts: BTreeSet<Cell> =
            moved.iter().filter(|(old, _)| !is_fitting(old)).flat_map(|(old, _)| old.cells()).collect();
        let joins_a_part =
            |net: &Net| net.inlets.iter().any(|inlet| parts.contains(&inlet.cell) || parts.contains(&net.source));
        if !nets.iter().any(joins_a_part) {
            return Ok(Rerouting::default());
        }
        let mut displacement = Displacement::default();
        for (old, new) in moved {
            displacement.note_move(old, new);
        }
        route(self.size, after, &displacement.circuit_of(&nets))
    }
}

fn take_off<'a>(circuit: &mut Circuit, nets: impl IntoIterator<Item = &'a Net>, inlet: Inlet) -> Result<(), DrawError> {
    for net in nets.into_iter().filter(|net| net.inlets.contains(&inlet)) {
        circuit.get_mut(&net.source).ok_or(DrawError::LaidByHand(net.source))?.inlets.remove(&inlet);
    }
    Ok(())
}

/// Where the cells of a board have gone. A cell that is not listed has stayed, and one that leads to none is gone.
#[derive(Default)]
pub struct Displacement {
    /// The cells of outputs and of fittings.
    pub outputs: HashMap<Cell, Option<Cell>>,
    /// The cells of inlets. They go elsewhere than the outputs in them when a chip's pins change their order.
    pub inlets: HashMap<Cell, Option<Cell>>,
}

impl Displacement {
    /// Notes that every cell of `old` is now that cell of `new`.
    pub fn note_move(&mut self, old: &Piece, new: &Piece) {
        for (from, to) in old.cells().zip(new.cells()) {
            self.outputs.insert(from, Some(to));
            self.inlets.insert(from, Some(to));
        }
    }

    pub fn output(&self, cell: Cell) -> Option<Cell> {
        self.outputs.get(&cell).copied().unwrap_or(Some(cell))
    }

    pub fn inlet(&self, inlet: Inlet) -> Option<Inlet> {
        let cell = self.inlets.get(&inlet.cell).copied().unwrap_or(Some(inlet.cell))?;
        Some(Inlet { cell, ..inlet })
    }

    /// What `net` is to reach from now on.
    pub fn wanted_of(&self, net: &Net) -> Wanted {
        let inlets = net.inlets.iter().filter_map(|&inlet| self.inlet(inlet)).collect();
        let fittings = net.fittings.iter().filter_map(|&cell| self.output(cell)).collect();
        Wanted::new(inlets, fittings)
    }

    /// The same joins as `nets` make, between the parts where they now are.
    pub fn circuit_of(&self, nets: &[Net]) -> Circuit {
        let nets = nets.iter().filter(|net| net.can_be_laid_again);
        nets.filter_map(|net| Some((self.output(net.source)?, self.wanted_of(net)))).collect()
    }
}
