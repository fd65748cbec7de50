//! Changes a board's fittings until each output reaches just the inlets that are wanted of it.
//!
//! The nets that are wrong are taken up, and laid again one after another. An early net can bar the way of a later one,
//! so the net that found no way is moved to the front, and all are tried again. The result is then read back by the
//! tracer, so that a wrong circuit is never handed out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::floor::Floor;
use super::lay::{is_cap_needed, lay_branch, lay_cap};
use crate::games::workshop::nets::{Inlet, Net, TooMuchLight, is_fitting, nets_of, square_directions};
use crate::rules::board::{Cell, Piece, Size};

/// How many orders of the nets are tried.
const MAX_ORDERS: usize = 12;
/// A fitting within this distance of a port or an output may be what bars the way to it.
const NEAR_CELLS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("There is no room for the beam from {0}. Move the parts further apart, or make the board larger.")]
    NoRoom(Cell),
    #[error("The part at {0} shines at a slant. Turn it to a right angle, and a beam can be drawn from it.")]
    Slanted(Cell),
    #[error(
        "The beam from {0} passes a portal or a locked mirror, or crosses a filter, so it must be changed by hand."
    )]
    LaidByHand(Cell),
    #[error("There is no output at {0}.")]
    NoOutput(Cell),
    #[error(transparent)]
    TooMuchLight(#[from] TooMuchLight),
}

/// The fittings to take off a board, and those to put on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rerouting {
    pub removed: Vec<Cell>,
    pub added: Vec<Piece>,
}

impl Rerouting {
    pub fn applied_to(&self, pieces: &[Piece]) -> Vec<Piece> {
        let removed: BTreeSet<&Cell> = self.removed.iter().collect();
        pieces.iter().filter(|piece| !removed.contains(&piece.at)).chain(&self.added).cloned().collect()
    }
}

/// What one output is to reach.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub inlets: BTreeSet<Inlet>,
    /// The fittings to take up if it does not. With none given, its light stays as it is, and only gains branches.
    pub fittings: Option<BTreeSet<Cell>>,
    /// Those of its mirrors that may not become the splitter of such a branch.
    pub locked: BTreeSet<Cell>,
}

impl Wanted {
    pub fn new(inlets: BTreeSet<Inlet>, fittings: BTreeSet<Cell>) -> Self {
        Self { inlets, fittings: Some(fittings), locked: BTreeSet::new() }
    }
}

/// What is wanted of each output, by its cell. An output that is left out keeps its fittings, wherever they lead.
pub type Circuit = BTreeMap<Cell, Wanted>;

/// The circuit that `nets` are, as far as they could be laid again.
pub fn circuit_of(nets: &[Net]) -> Circuit {
    let wanted = |net: &Net| Wanted::new(net.inlets.clone(), net.fittings.clone());
    nets.iter().filter(|net| net.can_be_laid_again).map(|net| (net.source, wanted(net))).collect()
}

pub fn route(size: Size, pieces: &[Piece], circuit: &Circuit) -> Result<Rerouting, DrawError> {
    let mut job = Job::new(size, pieces, circuit, &[])?;
    if job.order.is_empty() {
        return Ok(Rerouting::default());
    }
    // Where there is no room, ever more of the nets that were right are laid again too, to make some.
    let mut result = job.try_orders();
    let mut in_the_way = Vec::new();
    for more in [job.idle_outputs(), job.neighbours()] {
        if matches!(result, Err(DrawError::NoRoom(_))) && !more.is_empty() {
            in_the_way.extend(more);
            result = Job::new(size, pieces, circuit, &in_the_way)?.try_orders();
        }
    }
    result
}

struct Job<'a> {
    size: Size,
    circuit: &'a Circuit,
    /// The fittings that have been taken up, the pieces that are left, and their nets.
    taken_up: BTreeSet<Cell>,
    pieces: Vec<Piece>,
    nets: Vec<Net>,
    /// The outputs whose nets are to be laid.
    order: Vec<Cell>,
}

impl<'a> Job<'a> {
    /// Takes up the nets that are wrong, and those of the outputs `in_the_way`. That can let other light through to where
    /// it should not go, so it is repeated.
    fn new(size: Size, pieces: &[Piece], circuit: &'a Circuit, in_the_way: &[Cell]) -> Result<Self, DrawError> {
        let mut job = Self {
            size,
            circuit,
            taken_up: BTreeSet::new(),
            pieces: pieces.to_vec(),
            nets: Vec::new(),
            order: Vec::new(),
        };
        loop {
            job.nets = nets_of(size, &job.pieces)?;
            let mut fittings = BTreeSet::new();
            let is_wrong = |net: &&Net| circuit.get(&net.source).is_some_and(|wanted| wanted.inlets != net.inlets);
            for source in job.nets.iter().filter(is_wrong).map(|net| net.source).chain(in_the_way.iter().copied()) {
                if !job.order.contains(&source) {
                    job.order.push(source);
                    fittings.extend(circuit[&source].fittings.iter().flatten().copied());
                }
            }
            let taken_up = job.pieces.extract_if(.., |piece| is_fitting(piece) && fittings.contains(&piece.at));
            let cells: Vec<Cell> = taken_up.map(|piece| piece.at).collect();
            if cells.is_empty() {
                return Ok(job);
            }
            job.taken_up.extend(cells);
        }
    }

    /// An output that is joined to nothing shines right across the board, and no mirror may stand in that light. A shade
    /// in front of it makes room.
    fn idle_outputs(&self) -> Vec<Cell> {
        let is_idle = |wanted: &Wanted| wanted.inlets.is_empty() && wanted.fittings == Some(BTreeSet::new());
        self.circuit.iter().filter(|(_, wanted)| is_idle(wanted)).map(|(&source, _)| source).collect()
    }

    /// The outputs whose fittings stand near an end of a net that is to be laid, and so may hem it in.
    fn neighbours(&self) -> Vec<Cell> {
        let inlets = self.order.iter().flat_map(|source| &self.circuit[source].inlets).map(|inlet| inlet.cell);
        let ends: Vec<Cell> = inlets.chain(self.order.iter().copied()).collect();
        let is_near = |fitting: &Cell| ends.iter().any(|end| end.distance_squared(*fitting) <= NEAR_CELLS.pow(2));
        let near = self.circuit.iter().filter(|(_, wanted)| wanted.fittings.iter().flatten().any(is_near));
        near.map(|(&source, _)| source).collect()
    }

    fn try_orders(&mut self) -> Result<Rerouting, DrawError> {
        let starts_anew: BTreeSet<Cell> =
            self.order.iter().copied().filter(|source| self.circuit[source].fittings.is_some()).collect();
        let mut floor = Floor::new(self.size, &self.pieces);
        for net in &self.nets {
            if !starts_anew.contains(&net.source) {
                net.legs.iter().for_each(|&leg| floor.add_light(leg));
            } else if !square_directions().contains(&net.legs[0].dir) {
                return Err(DrawError::Slanted(net.source));
            }
        }
        let mut tries_left = MAX_ORDERS;
        loop {
            let stuck = match self.lay_in_order(floor.clone()) {
                Ok(laid) => return self.checked(laid),
                Err(stuck) => stuck,
            };
            tries_left -= 1;
            if tries_left == 0 || self.order[0] == stuck {
                return Err(DrawError::NoRoom(stuck));
            }
            self.order.retain(|&source| source != stuck);
            self.order.insert(0, stuck);
        }
    }

    /// The fittings for all the nets, or else the output of the first that finds no way.
    fn lay_in_order(&self, mut floor: Floor) -> Result<BTreeMap<Cell, Piece>, Cell> {
        let idle = self.order.iter().filter(|source| self.circuit[source].inlets.is_empty());
        let caps: Vec<Cell> = idle.filter_map(|&source| lay_cap(&mut floor, source)).collect();
        for &source in &self.order {
            let wanted = &self.circuit[&source];
            let mut legs = Vec::new();
            let mut goals: Vec<Inlet> = wanted.inlets.iter().copied().collect();
            if wanted.fittings.is_none()
                && let Some(net) = self.nets.iter().find(|net| net.source == source)
            {
                legs.clone_from(&net.legs);
                goals.retain(|goal| !net.inlets.contains(goal));
            }
            // The way to the furthest inlet makes a trunk, from which the nearer ones branch.
            goals.sort_by_key(|goal| Reverse(goal.cell.distance_squared(source)));
            if !goals.into_iter().all(|goal| lay_branch(&mut floor, source, &mut legs, &wanted.locked, goal)) {
                return Err(source);
            }
        }
        for cap in caps {
            if !is_cap_needed(&floor, cap) {
                floor.take_up(cap);
            }
        }
        Ok(floor.laid)
    }

    /// The change that lays these fittings, if the tracer agrees that it makes the circuit and alters no other net.
    fn checked(&self, laid: BTreeMap<Cell, Piece>) -> Result<Rerouting, DrawError> {
        let replaced = self.pieces.iter().map(|piece| piece.at).filter(|cell| laid.contains_key(cell));
        let rerouting = Rerouting { removed: replaced.collect(), added: laid.values().cloned().collect() };
        // No source is added or removed, so the nets come in the same order as before.
        for (net, before) in nets_of(self.size, &rerouting.applied_to(&self.pieces))?.iter().zip(&self.nets) {
            let wanted = self.circuit.get(&net.source).map_or(&before.inlets, |wanted| &wanted.inlets);
            if net.inlets != *wanted {
                return Err(DrawError::NoRoom(net.source));
            }
        }
        Ok(Rerouting { removed: self.taken_up.iter().chain(&rerouting.removed).copied().collect(), ..rerouting })
    }
}
