//! What a designer can ask of a repair besides its aim, and the search that heeds that.
//!
//! Each wish comes down to changes that are *banned*. A repair is then sought among the others.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use super::{Aim, Change, NoRepair, Repair};
use crate::reasoning::solve::Effort;
use crate::rules::board::{Board, Cell};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind, block_reach};
use crate::rules::trace::{CpuTracer, Layout, Ray, walk};

/// How long someone who has a repair may be kept waiting for a smaller one.
const TIME_TO_REDUCE: Duration = Duration::from_secs(6);
/// How long they may be kept waiting for one that leaves the suns in the open.
const TIME_TO_CLEAR_THE_SUNS: Duration = Duration::from_secs(20);

/// Where a repair must put neither a wall nor a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum KeepFree {
    Cell(Cell),
    /// Each straight stretch of light that starts in this cell or crosses it, on the bare board or the solved one.
    Beam(Cell),
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Wishes {
    pub aim: Aim,
    pub kept_free: Vec<KeepFree>,
    /// Earlier proposals. The next lacks at least one change of each.
    pub declined: Vec<Vec<Change>>,
}

impl From<Aim> for Wishes {
    fn from(aim: Aim) -> Self {
        Self { aim, kept_free: Vec::new(), declined: Vec::new() }
    }
}

impl KeepFree {
    /// The cells that it stands for. There are none for a beam that is not there.
    pub fn cells(self, level: &Level) -> BTreeSet<Cell> {
        let at = match self {
            Self::Cell(at) => return [at].into(),
            Self::Beam(at) => at,
        };
        let (mut tracer, mut cells) = (CpuTracer::default(), BTreeSet::new());
        for board in [Some(level.board.clone()), level.solved_board()].into_iter().flatten() {
            let layout = Layout::new(&board);
            for case in 0..board.cases.len() {
                for ray in tracer.light(&layout, case).rays {
                    let crossed: Vec<Cell> = crossed_by(&ray, &board).collect();
                    if ray.from == at || crossed.contains(&at) {
                        cells.extend(crossed);
                    }
                }
            }
        }
        cells
    }
}

impl fmt::Display for KeepFree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(at) => write!(f, "the cell {at}"),
            Self::Beam(at) => write!(f, "the beam at {at}"),
        }
    }
}

/// The cells in which a wall would stop a ray.
fn crossed_by(ray: &Ray, board: &Board) -> impl Iterator<Item = Cell> {
    let to = ray.to;
    blocking(board, ray.from, ray.dir, ray.lane)
        .take_while(move |&(at, _)| Some(at) != to)
        .filter_map(only_if_it_blocks)
}

/// The cells along a line of light, each with whether a wall there would stop it.
fn blocking(board: &Board, from: Cell, dir: Dir, lane: i8) -> impl Iterator<Item = (Cell, bool)> + use<> {
    let blocks = move |at, sideways: i32| at != from && (sideways + i32::from(lane)).abs() <= block_reach(dir);
    walk(board.size, from, dir).map(move |(at, sideways)| (at, blocks(at, sideways)))
}

fn only_if_it_blocks((at, blocks): (Cell, bool)) -> Option<Cell> {
    if blocks { Some(at) } else { None }
}

impl Change {
    /// Whether it is a wall that touches a sun and stops its light. Nobody is misled by a decoy that is walled in so.
    pub fn shuts_in_a_sun(self, level: &Level) -> bool {
        let Some(wall) = self.wall() else { return false };
        let touches = |at: Cell| at.x.abs_diff(wall.x) <= 1 && at.y.abs_diff(wall.y) <= 1;
        let mut suns = level.board.fixed.iter().filter(|piece| piece.kind == Kind::Sun && touches(piece.at));
        suns.any(|sun| blocking(&level.board, sun.at, sun.angle, 0).any(|place| place == (wall, true)))
    }
}

/// The changes that meet `wishes`, as few as can be found in a few seconds more.
pub fn propose(level: &Level, wishes: &Wishes, effort: &Effort) -> Result<Vec<Change>, NoRepair> {
    let kept: BTreeSet<Cell> = wishes.kept_free.iter().flat_map(|keep| keep.cells(level)).collect();
    let banned = kept.iter().flat_map(|&at| [Kind::Wall, Kind::Pit].map(|kind| Change::Add(kind, at))).collect();
    let search = Search { level, wishes };
    match search.unlike_the_declined(&banned, effort) {
        Ok(changes) => Ok(search.with_the_suns_clear(changes, banned, &effort.within(TIME_TO_CLEAR_THE_SUNS))),
        Err(NoRepair::Unfinished) => Err(NoRepair::Unfinished),
        Err(_) if !wishes.declined.is_empty() => Err(NoRepair::NoOther),
        // Under a ban, an exploit that cannot be spoiled says nothing of the level. So it is asked again without any.
        Err(_) if !kept.is_empty() => Repair::find(level, wishes.aim, effort).and(Err(NoRepair::KeptFree)),
        Err(why) => Err(why),
    }
}

struct Search<'a> {
    level: &'a Level,
    wishes: &'a Wishes,
}

impl Search<'_> {
    /// A repair is new once some change of each declined one is banned. This tries each choice of those in turn.
    fn unlike_the_declined(&self, banned: &BTreeSet<Change>, effort: &Effort) -> Result<Vec<Change>, NoRepair> {
        let is_possible = |proposal: &Vec<Change>| proposal.iter().all(|change| !banned.contains(change));
        let Some(index) = self.wishes.declined.iter().position(is_possible) else {
            let mut repair = Repair::find_without(self.level, self.wishes.aim, banned.clone(), effort)?;
            repair.reduce(&effort.within(TIME_TO_REDUCE));
            return Ok(repair.changes());
        };
        // Each proposal starts at another of its changes, or only the first would ever move.
        let declined = &self.wishes.declined[index];
        for &change in declined.iter().cycle().skip(index).take(declined.len()) {
            match self.unlike_the_declined(&banned.iter().copied().chain([change]).collect(), effort) {
                Err(why) if why != NoRepair::Unfinished => {}
                outcome => return outcome,
            }
        }
        Err(NoRepair::NoOther)
    }

    /// Bans each wall of `changes` that shuts in a sun, if there is a repair without it.
    fn with_the_suns_clear(
        &self,
        mut changes: Vec<Change>,
        mut banned: BTreeSet<Change>,
        effort: &Effort,
    ) -> Vec<Change> {
        let mut needed = BTreeSet::new();
        while let Some(&wall) = changes.iter().find(|it| it.shuts_in_a_sun(self.level) && !needed.contains(*it)) {
            banned.insert(wall);
            match self.unlike_the_declined(&banned, effort) {
                Ok(better) => changes = better,
                Err(_) => {
                    banned.remove(&wall);
                    needed.insert(wall);
                }
            }
        }
        changes
    }
}
