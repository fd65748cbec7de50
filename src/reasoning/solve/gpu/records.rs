//! A puzzle and a batch of candidates, in the form that `shaders/solve/` reads.

use bytemuck::{Pod, Zeroable};

use crate::gpu::records::{Element, place};
use crate::gpu::shader::{Shader, shader, unsigned_constants};
use crate::reasoning::solve::Batch;
use crate::reasoning::solve::tool_type::alike;
use crate::rules::board::{Cell, MAX_CASES};
use crate::rules::optics::{Color, Dir, Kind, MAX_LANE, Optic};
use crate::rules::trace::{Layout, walk};

/// A board past any of these three is searched by the CPU alone.
const MOST_CELLS: usize = 1024;
const MOST_SOURCES: usize = 16;
const MOST_TARGETS: usize = 32;
/// A candidate past either of these goes back to the CPU. Lavapipe counts the loops of eight threads as one, and ends
/// them at 65,535.
const MOST_RAYS: u32 = 64;
const TRIAL_FUEL: u32 = 7000;

/// Room for a full batch, and for the board that filled it.
pub const MOST_TASK_RECORDS: usize = Batch::MOST_TASKS + 64;
pub const MOST_WORDS: usize =
    MOST_CELLS + 3 * Batch::MOST_PIECES_PLACED * Batch::MOST_TASKS + 2 * Batch::MOST_CROSSINGS;

pub const SIFT: Shader = Shader {
    constants: || {
        unsigned_constants([
            ("MOST_PLACED", Batch::MOST_PIECES_PLACED as u32),
            ("MOST_SOURCES", MOST_SOURCES as u32),
            ("MOST_RAYS", MOST_RAYS),
            ("TRIAL_FUEL", TRIAL_FUEL),
        ])
    },
    ..shader!("sift": "common/place", "common/optic", "common/optics", "common/element", "common/rounds",
        "solve/trial", "solve/sift")
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Puzzle {
    pub width: u32,
    pub fixed_count: u32,
    pub source_count: u32,
    pub target_count: u32,
    pub case_count: u32,
    pub free_count: u32,
    pub task_count: u32,
    pub first_thread: u32,
    pub wanted: [u32; MAX_CASES],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Task {
    pub first_thread: u32,
    pub board: u32,
    pub first_tool: u32,
    pub tool_count: u32,
    pub first_crossing: u32,
    pub crossing_count: u32,
    pub kind_and_color: u32,
    pub angles: u32,
    pub first_case: u32,
}

/// What every candidate of one search shares.
pub struct Tables {
    pub puzzle: Puzzle,
    pub elements: Vec<Element>,
    pub hits: Vec<[u16; 32]>,
    free_cells: Vec<u32>,
}

/// The table that `trial.wgsl` calls `alike`.
pub fn alike_angles() -> Vec<u32> {
    let optics =
        Kind::ALL.into_iter().flat_map(|kind| Dir::all().map(move |angle| Optic { kind, angle, color: Color::WHITE }));
    optics.flat_map(|optic| Dir::all().map(move |dir| alike(optic, dir).bits())).collect()
}

fn cell_word(at: Cell) -> u32 {
    u32::from(at.x) | u32::from(at.y) << 10
}

impl Tables {
    pub fn new(fixed: &Layout) -> Option<Self> {
        let [sources, targets] = [Kind::is_source, Kind::is_target].map(|test| fixed.indices_of(test).count());
        if fixed.size.area() > MOST_CELLS || sources > MOST_SOURCES || targets > MOST_TARGETS {
            return None;
        }
        let mut sorted = fixed.elements.clone();
        sorted.sort_by_key(|element| (!element.optic.kind.is_source(), !element.optic.kind.is_target()));
        let mut numbers = vec![None; fixed.size.area()];
        (0u16..).zip(&sorted).for_each(|(number, element)| numbers[fixed.size.index(element.at)] = Some(number));
        let number_at = |at: Cell| numbers[fixed.size.index(at)];
        for element in &mut sorted {
            element.partner = number_at(fixed.elements[element.partner as usize].at)?.into();
        }

        let hits_of = |(from, dir): (Cell, Dir)| {
            let mut lanes = [0; 32];
            for (number, sideways) in
                walk(fixed.size, from, dir).filter_map(|(at, sideways)| Some((number_at(at)?, sideways)))
            {
                let reach = sorted[usize::from(number)].optic.reach(dir);
                let stopped =
                    (-MAX_LANE..).zip(&mut lanes).filter(|(lane, hit)| **hit == 0 && (lane + sideways).abs() <= reach);
                stopped.for_each(|(_, hit)| *hit = number + 1);
            }
            lanes
        };
        let wanted =
            |case| (0..targets).map(|target| u32::from(!sorted[sources + target].is_named_by(case)) << target).sum();
        let free_cells: Vec<u32> = fixed.size.cells().filter(|&at| number_at(at).is_none()).map(cell_word).collect();
        Some(Self {
            puzzle: Puzzle {
                width: fixed.size.width.into(),
                fixed_count: sorted.len() as u32,
                source_count: sources as u32,
                target_count: targets as u32,
                case_count: fixed.case_count as u32,
                free_count: free_cells.len() as u32,
                wanted: std::array::from_fn(wanted),
                ..Puzzle::zeroed()
            },
            elements: sorted.iter().map(Element::from).collect(),
            hits: fixed.size.cells().flat_map(|at| Dir::all().map(move |dir| (at, dir))).map(hits_of).collect(),
            free_cells,
        })
    }

    /// A free cell reads as a crossing through its centre, which any tool meets.
    pub fn encode(&self, batch: &Batch) -> (Vec<Task>, Vec<u32>) {
        let (first_tool, first_crossing) = (self.free_cells.len(), self.free_cells.len() + 3 * batch.tools.len());
        let tools = batch.tools.iter().flat_map(|tool| {
            let partner = self.puzzle.fixed_count + tool.partner as u32;
            [place(tool.at, tool.optic), partner | tool.optic.color.bits() << 16, tool.angles.bits()]
        });
        let crossings = batch
            .crossings
            .iter()
            .map(|light| cell_word(light.at) | (light.dir.index() as u32) << 20 | u32::from(light.offset) << 25);
        let (mut tasks, mut first_thread) = (Vec::with_capacity(batch.tasks.len() + 1), 0);
        for task in &batch.tasks {
            tasks.push(Task {
                first_thread,
                board: task.board as u32,
                first_tool: (first_tool + 3 * task.tools.start) as u32,
                tool_count: task.tools.len() as u32,
                first_crossing: task.crossings.as_ref().map_or(0, |range| first_crossing + range.start) as u32,
                crossing_count: task.crossings.as_ref().map_or(self.free_cells.len(), |range| range.len()) as u32,
                kind_and_color: task.optic.kind as u32 | task.optic.color.bits() << 16,
                angles: task.angles.bits(),
                first_case: task.case as u32,
            });
            first_thread += task.candidates as u32;
        }
        tasks.push(Task { first_thread, ..Task::zeroed() });
        (tasks, self.free_cells.iter().copied().chain(tools).chain(crossings).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader_checks::assert_twin;

    #[test]
    fn the_shader_is_valid_and_its_records_have_the_layout_of_their_twins() {
        SIFT.validate();
        #[rustfmt::skip]
        assert_twin!(SIFT, Puzzle {
            width, fixed_count, source_count, target_count, case_count, free_count, task_count, first_thread, wanted
        });
        #[rustfmt::skip]
        assert_twin!(SIFT, Task {
            first_thread, board, first_tool, tool_count, first_crossing, crossing_count, kind_and_color, angles, first_case
        });
    }
}
