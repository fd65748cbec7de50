//! What each frame of a picture shows of a level.

use std::sync::Arc;

use crate::games::workshop::Run;
use crate::rules::board::{Board, Label, Numbers, Piece};
use crate::rules::level::{Domain, Level};
use crate::rules::trace::{CpuTracer, Layout, Signal, judge_steps};
use crate::views::ui::board::level_picture::Moment;

/// A solution of more tools than this is placed several at a time, and they do not fly.
const MOST_PLACINGS: usize = 12;
const FRAMES_OF_A_FLIGHT: u16 = 6;
const FRAMES_OF_A_WIN: u16 = 6;
/// A machine that is faster than this takes several steps from one frame to the next, up to a limit.
const MOST_FRAMES_A_SECOND: u32 = 10;
const MOST_STEPS_A_FRAME: u32 = 1000;
/// Times are in hundredths of a second. A frame that is briefer than this is slowed down by some viewers.
const BRIEF: u16 = 5;
const GLANCE: u16 = 45;
const LOOK: u16 = 100;
const LAST_LOOK: u16 = 250;

#[derive(Clone)]
pub struct Shot {
    pub board: Board,
    pub moment: Moment,
    /// Whether the glyphs that are lit show their letters.
    pub shows_letters: bool,
    /// Rises from 0 to 1 on a win.
    pub celebration: f32,
    /// A tool on its way from the briefcase, and how far it has come, from 0 to 1.
    pub carried: Option<(Piece, f32)>,
    /// A machine's inputs, and then its outputs.
    pub numbers: [Vec<(Label, u64)>; 2],
    /// How long it is on show, in hundredths of a second.
    pub delay: u16,
}

impl Shot {
    fn of(level: &Level, board: Board, delay: u16) -> Self {
        let moment = Moment::usual(level, &board, board.brightest_case());
        let numbers = Default::default();
        Self { board, moment, shows_letters: true, celebration: 0.0, carried: None, numbers, delay }
    }
}

/// The level as a player finds it, but with no letter read even where a glyph is lit.
pub fn puzzle(level: &Level) -> Shot {
    let first_step = if level.opens_in_the_workshop() { running(level, &level.board, 1).pop() } else { None };
    Shot { shows_letters: false, ..first_step.unwrap_or_else(|| Shot::of(level, level.board.clone(), LOOK)) }
}

/// The solution being placed, and then up to `most_steps` of the cases or steps.
pub fn animation(level: &Level, most_steps: u32) -> Vec<Shot> {
    if level.opens_in_the_workshop() {
        return running(level, &level.board, most_steps);
    }
    let solved = level.solved_board().unwrap_or_else(|| level.board.clone());
    let mut shots = placing(level, &solved);
    let last = Shot::of(level, solved.clone(), LOOK);
    if level.task.is_some() && solved.steps.is_empty() {
        shots.extend(running(level, &solved, most_steps));
        return shots;
    }
    let is_won = if solved.steps.is_empty() {
        if solved.cases.len() > 1 {
            let cases = (0..solved.cases.len()).take(most_steps as usize);
            shots.extend(cases.map(|case| Shot { moment: Moment::Case { case, round: None }, ..last.clone() }));
        }
        CpuTracer::default().reading(&Arc::new(Layout::new(&solved)), 0).verdict.won
    } else {
        let steps = (1..=most_steps).map_while(|step| Moment::of_step(level, &solved, step).ok());
        shots.extend(steps.map(|moment| Shot { moment, delay: GLANCE, ..last.clone() }));
        judge_steps(&solved).is_met()
    };
    if is_won {
        let rising = (1..FRAMES_OF_A_WIN).map(|frame| f32::from(frame) / f32::from(FRAMES_OF_A_WIN));
        shots.extend(rising.map(|celebration| Shot { celebration, delay: 2 * BRIEF, ..last.clone() }));
    }
    shots.push(Shot { celebration: f32::from(is_won), delay: LAST_LOOK, ..last });
    shots
}

/// From the bare board to `solved`.
fn placing(level: &Level, solved: &Board) -> Vec<Shot> {
    let mut shots = vec![Shot::of(level, level.board.clone(), LOOK)];
    let is_one_at_a_time = solved.placed.len() <= MOST_PLACINGS;
    let pieces = if is_one_at_a_time { along_the_light(solved) } else { solved.placed.clone() };
    let mut placed = Vec::new();
    for batch in pieces.chunks(pieces.len().div_ceil(MOST_PLACINGS).max(1)) {
        // A build level has no briefcase for a piece to fly from.
        if is_one_at_a_time && level.task.is_none() {
            let before = Shot::of(level, solved.with_placed(placed.clone()), BRIEF);
            let ways = (1..=FRAMES_OF_A_FLIGHT).map(|frame| f32::from(frame) / f32::from(FRAMES_OF_A_FLIGHT + 1));
            shots.extend(ways.map(|way| Shot { carried: Some((batch[0].clone(), way)), ..before.clone() }));
        }
        placed.extend_from_slice(batch);
        shots.push(Shot::of(level, solved.with_placed(placed.clone()), GLANCE));
    }
    shots
}

/// The placed tools in the order in which a player might find them: where it can, each catches light that is there already.
fn along_the_light(solved: &Board) -> Vec<Piece> {
    let (mut ordered, mut waiting) = (Vec::new(), solved.placed.clone());
    while !waiting.is_empty() {
        let catches_light = |piece: &Piece| {
            let board = solved.with_placed([&ordered[..], std::slice::from_ref(piece)].concat());
            let light = CpuTracer::default().light(&Layout::new(&board), board.brightest_case());
            light.rays.iter().any(|ray| ray.to.is_some_and(|cell| piece.covers(cell)))
        };
        let next = waiting.iter().position(catches_light).unwrap_or(0);
        ordered.push(waiting.remove(next));
    }
    ordered
}

/// A machine's steps, at about its panel's rate, up to any that does not settle. A machine that stands still under its
/// panel's inputs has them varied instead.
fn running(level: &Level, board: &Board, most_steps: u32) -> Vec<Shot> {
    let panel = level.panel.clone().unwrap_or_default();
    let domain = level.task.as_ref().map(|task| task.domain(&[])).unwrap_or_default();
    let film = |varies_the_inputs: bool| {
        let mut run = Run::new(board, &panel.inputs);
        let (stride, delay) = if varies_the_inputs { (1, GLANCE) } else { pace_for(panel.rate) };
        let mut shots = Vec::new();
        for step in 1..=most_steps {
            let picture = run.picture(&[]).expect("every machine has an outermost board");
            let read = |signals: &[Signal], number_of: fn(&Run, &str) -> Option<u64>| {
                signals
                    .iter()
                    .filter_map(|signal| Some((signal.name.clone(), number_of(&run, &signal.name)?)))
                    .collect()
            };
            shots.push(Shot {
                board: board.clone(),
                moment: Moment::Step(picture),
                shows_letters: true,
                celebration: 0.0,
                carried: None,
                numbers: [read(run.inputs(), Run::input), read(run.outputs(), Run::output)],
                delay,
            });
            if run.trouble().is_some() || step == most_steps {
                break;
            }
            for _ in 0..stride {
                run.step();
            }
            if varies_the_inputs {
                vary(&mut run, step, &domain);
            }
        }
        shots
    };
    let shots = film(false);
    if shots.len() > 1 && stands_still(&shots) { film(true) } else { shots }
}

/// The steps that each frame takes, and how long it is on show, for a machine of `rate` steps a second.
fn pace_for(rate: u32) -> (u32, u16) {
    let rate = rate.clamp(1, MOST_FRAMES_A_SECOND * MOST_STEPS_A_FRAME);
    let stride = rate.div_ceil(MOST_FRAMES_A_SECOND);
    (stride, (100 * stride / rate) as u16)
}

fn stands_still(shots: &[Shot]) -> bool {
    let rays_of = |shot: &Shot| match &shot.moment {
        Moment::Step(picture) => CpuTracer::default().light(picture, 0).rays,
        Moment::Case { .. } => Vec::new(),
    };
    let first = rays_of(&shots[0]);
    shots.iter().all(|shot| shot.numbers == shots[0].numbers && rays_of(shot) == first)
}

/// Sets the inputs for a step, unless they are outside `domain`. Multiplying by an odd number goes through every value of
/// the low bits, so a machine of few inputs shows its whole truth table, and a wide one shows numbers that look unrelated.
fn vary(run: &mut Run, step: u32, domain: &Domain) {
    let mut bits = u64::from(step).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut inputs = Numbers::new();
    for Signal { name, mask } in run.inputs() {
        inputs.insert(name.clone(), bits & mask);
        bits = bits.rotate_right(mask.count_ones());
    }
    if domain.admits(&inputs) {
        inputs.iter().for_each(|(name, &number)| run.set_input(name, number));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn machine(pieces: &str) -> Level {
        Level::parse(&format!("format = 2\ntitle = 'M'\nsize = [9, 3]\npieces = [{pieces}]\n[panel]"), "").unwrap()
    }

    #[test]
    fn tools_are_placed_in_the_order_that_the_light_meets_them_and_only_a_win_is_celebrated() {
        let text = "format = 1\ntitle = 'T'\nsize = [5, 5]\ntools = { mirror = 2 }
            pieces = [{ kind = 'sun', at = [0, 0] }, { kind = 'glyph', at = [4, 3], letter = 'A' }]
            solution = [{ kind = 'mirror', at = [2, 3], angle = 135 }, { kind = 'mirror', at = [2, 0], angle = 135 }]";
        let mut level = Level::parse(text, "").unwrap();
        let shots = animation(&level, 8);
        let mut carried: Vec<_> = shots.iter().filter_map(|shot| Some(shot.carried.as_ref()?.0.at.xy())).collect();
        carried.dedup();
        assert_eq!(carried, [[2, 0], [2, 3]]);
        assert!(shots[0].board.placed.is_empty() && shots.last().unwrap().celebration == 1.0);
        level.solution.as_mut().unwrap().pop();
        assert!(animation(&level, 8).iter().all(|shot| shot.celebration == 0.0));
    }

    #[test]
    fn a_machine_that_moves_keeps_its_inputs_and_one_that_stands_still_goes_through_them() {
        let outputs = |level: &Level| -> Vec<Vec<u64>> {
            animation(level, 4).iter().map(|shot| shot.numbers[1].iter().map(|&(_, number)| number).collect()).collect()
        };
        let delay =
            "{ kind = 'not', at = [0, 0] }, { kind = 'phosphor', at = [1, 0] }, { kind = 'phosphor', at = [2, 0] },
            { kind = 'crystal', at = [5, 0], name = 'late' }, { kind = 'sun', at = [0, 1], name = 'a' },
            { kind = 'crystal', at = [5, 1], name = 'same' }";
        assert_eq!(outputs(&machine(delay)), [[0, 0], [0, 0], [1, 0], [1, 0]]);
        let mut faster = machine(delay);
        faster.panel.as_mut().unwrap().rate = 20;
        assert_eq!(outputs(&faster), [[0, 0], [1, 0], [1, 0], [1, 0]], "a frame takes two steps");
        let wires = "{ kind = 'sun', at = [0, 0], name = 'a' }, { kind = 'crystal', at = [5, 0], name = 'x' },
            { kind = 'sun', at = [0, 1], name = 'b' }, { kind = 'crystal', at = [5, 1], name = 'y' }";
        assert_eq!(BTreeSet::from_iter(outputs(&machine(wires))).len(), 4);
    }
}
