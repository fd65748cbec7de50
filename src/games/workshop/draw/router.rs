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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("There is no room for the beam from {0}. Move the parts further apart, or make the board larger.")]
    NoRoom(Cell),
    #[error("The part at {0} shines at a slant. Turn it to a right angle, and a beam can be drawn from it.")]
    Slanted(Cell),
    #[error("The beam from {0} passes a filter, a portal or a shared mirror, so it must be changed by hand.")]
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
}

/// What is wanted of each output, by its cell. An output that is left out keeps its fittings, wherever they lead.
pub type Circuit = BTreeMap<Cell, Wanted>;

/// The circuit that `nets` are, as far as they could be laid again.
pub fn circuit_of(nets: &[Net]) -> Circuit {
    let wanted = |net: &Net| Wanted { inlets: net.inlets.clone(), fittings: Some(net.fittings.clone()) };
    nets.iter().filter(|net| net.can_be_laid_again).map(|net| (net.source, wanted(net))).collect()
}

fn is_wrong(net: &Net, circuit: &Circuit) -> bool {
    circuit.get(&net.source).is_some_and(|wanted| wanted.inlets != net.inlets)
}

pub fn route(size: Size, pieces: &[Piece], circuit: &Circuit) -> Result<Rerouting, DrawError> {
    let mut job = Job::new(size, pieces, circuit)?;
    if job.order.is_empty() {
        return Ok(Rerouting::default());
    }
    let first_try = job.try_orders();
    if !matches!(first_try, Err(DrawError::NoRoom(_))) {
        return first_try;
    }
    // An output that is joined to nothing shines right across the board, and no mirror may stand in that light. Shades
    // in front of such outputs make room.
    let is_idle = |net: &&Net| net.inlets.is_empty() && net.fittings.is_empty() && circuit.contains_key(&net.source);
    let idle: Vec<Cell> = job.nets.iter().filter(is_idle).map(|net| net.source).collect();
    for source in idle {
        if !job.order.contains(&source) {
            job.order.push(source);
        }
    }
    job.try_orders()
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
    /// Takes up the nets that are wrong. That can let other light through to where it should not go, so it is repeated.
    fn new(size: Size, pieces: &[Piece], circuit: &'a Circuit) -> Result<Self, DrawError> {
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
            for net in job.nets.iter().filter(|net| is_wrong(net, circuit)) {
                if !job.order.contains(&net.source) {
                    job.order.push(net.source);
                    fittings.extend(circuit[&net.source].fittings.iter().flatten().copied());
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
            if !goals.into_iter().all(|goal| lay_branch(&mut floor, source, &mut legs, goal)) {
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
