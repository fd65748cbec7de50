//! The circuits of the Engine, built as a player would who has the idea: by placing the parts and dragging the beams.

use super::*;
use crate::rules::level::Engine;

/// So many placings and drags leave over twenty seconds for each, in ten minutes.
const MOST_ACTIONS: usize = 25;

type Joins = BTreeSet<(Cell, Inlet)>;

/// Which output reaches which inlet. A prism only merges beams, so what it passes on counts for the output that feeds it.
fn joins_through_prisms(size: Size, pieces: &[Piece]) -> Joins {
    let nets = nets_of(size, pieces).unwrap();
    let is_a_prism = |cell: Cell| pieces.iter().any(|piece| piece.at == cell && piece.kind == Kind::Prism);
    let mut joins = Joins::new();
    for net in nets.iter().filter(|net| !is_a_prism(net.source)) {
        let mut waiting: Vec<Inlet> = net.inlets.iter().copied().collect();
        while let Some(inlet) = waiting.pop() {
            if is_a_prism(inlet.cell) {
                waiting.extend(nets.iter().filter(|prism| prism.source == inlet.cell).flat_map(|prism| &prism.inlets));
            } else {
                joins.insert((net.source, inlet));
            }
        }
    }
    joins
}

impl Bench {
    /// Draws a beam that is missing, or else cuts one that is not wanted. Says whether there was anything to do.
    fn work_towards(&mut self, wanted: &Joins) -> Result<bool, DrawError> {
        let present = joins_through_prisms(self.size, &self.pieces);
        let rerouting = if let Some(&(from, to)) = wanted.difference(&present).next() {
            let mut beams = parallel_beams(&self.pieces, &[], from, to);
            if !beams.iter().all(|beam| wanted.contains(beam)) {
                beams = vec![(from, to)];
            }
            let has_a_right_beam = wanted.intersection(&present).any(|&(_, inlet)| inlet == to);
            self.drawing().draw(&beams, if has_a_right_beam { Joining::Merges } else { Joining::Replaces })?
        } else if let Some(&(_, inlet)) = present.difference(wanted).next() {
            self.drawing().erase(inlet)?
        } else {
            return Ok(false);
        };
        self.pieces = rerouting.applied_to(&self.pieces);
        Ok(true)
    }
}

/// How many actions it takes to build the machine of the `placed` pieces, with its parts where they stand there.
fn actions_to_build(level: &Level, placed: &[Piece]) -> Result<usize, DrawError> {
    let size = level.board.size;
    let mut pieces: Vec<Piece> = level.board.pieces().chain(placed).cloned().collect();
    let wanted = joins_through_prisms(size, &pieces);
    pieces.retain(|piece| !is_fitting(piece) && piece.kind != Kind::Prism);
    let mut bench = Bench { size, pieces, locked: level.board.pieces().flat_map(Piece::cells).collect() };
    let mut actions = bench.pieces.len() - level.board.pieces().count();
    while actions <= MOST_ACTIONS && bench.work_towards(&wanted)? {
        actions += 1;
    }
    Ok(actions)
}

#[test]
fn every_circuit_of_the_engine_can_be_drawn_in_a_few_actions() {
    for entry in Engine::built_in().unwrap().levels {
        let (level, task) = (&entry.level, entry.level.task.as_ref().unwrap());
        if task.finish.is_some() {
            continue;
        }
        // A machine that is packed tightly for a record may need its mirrors laid by hand.
        let mut outcomes = level.solution.iter().chain(&task.rivals).map(|placed| actions_to_build(level, placed));
        assert!(outcomes.any(|outcome| outcome.is_ok_and(|actions| actions <= MOST_ACTIONS)), "{}", entry.id);
    }
}
