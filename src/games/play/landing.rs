//! Chooses the angle at which a new piece lands, so that it does something at once.
//!
//! It looks only at the light that crosses the cell, never at the targets: it must not play the level.

use super::quick_trace::quick_trace;
use crate::rules::board::{Board, Cell, Size, Snap, Tool};
use crate::rules::optics::{Beam, Dir, Kind, Optic, Scatter};
use crate::rules::trace::{Light, Ray, Status, walk};

pub struct Landing {
    size: Size,
    snap: Snap,
    rays: Vec<Ray>,
    /// Whether `rays` is all of the light, and not only as much as a quick trace allows.
    pub(super) has_all_the_light: bool,
}

impl Landing {
    pub fn new(board: &Board, case: usize) -> Self {
        let Light { rays, outcome, .. } = quick_trace(board, case);
        Self { size: board.size, snap: board.snap, rays, has_all_the_light: outcome.status == Status::Stable }
    }

    /// The angle that does most with the light in the cell. Where nothing decides, a mirror or splitter rests at 45°, and
    /// any other tool at the smallest angle.
    pub fn angle(&self, tool: Tool, at: Cell) -> Dir {
        let beams = self.crossing(at);
        let merit = |angle: Dir| {
            let optic = tool.piece(at, angle).optic();
            let met = beams.iter().filter(|beam| i32::from(beam.lane).abs() <= optic.reach(beam.dir));
            let resting = matches!(tool.kind, Kind::Mirror | Kind::Splitter) && angle == Dir::new(3);
            (met.map(|&beam| self.merit(optic, at, beam)).sum::<i32>(), resting, -angle.steps())
        };
        let snap = if tool.kind == Kind::Chip { Snap::Square } else { self.snap };
        snap.angles().max_by_key(|&angle| merit(angle)).unwrap_or_default()
    }

    /// The light that passes a cell, as it would arrive there.
    pub(super) fn crossing(&self, at: Cell) -> Vec<Beam> {
        let passing = |ray: &Ray| {
            let (dx, dy) = (i32::from(at.x) - i32::from(ray.from.x), i32::from(at.y) - i32::from(ray.from.y));
            let offset = i32::from(ray.lane) + ray.dir.sideways(dx, dy);
            let flight =
                || walk(self.size, ray.from, ray.dir).map(|(cell, _)| cell).take_while(|&cell| Some(cell) != ray.to);
            // The offset is in 32nds of a cell, so a ray that is 16 or more from the middle misses the cell.
            if offset.abs() < 16 && flight().any(|cell| cell == at) {
                Some(Beam { dir: ray.dir, lane: offset as i8, color: ray.color })
            } else {
                None
            }
        };
        self.rays.iter().filter_map(passing).collect()
    }

    /// How well `optic` uses one beam. Doing anything with it is worth 1000. The smaller terms break ties in favour of
    /// turning it by a right angle, and of sending it where it has the most cells to cross.
    fn merit(&self, optic: Optic, at: Cell, beam: Beam) -> i32 {
        let head_on = -beam.dir.relative_to(optic.angle).cos() / 128;
        let room = |dir| walk(self.size, at, dir).filter(|(_, sideways)| sideways.abs() < 16).take(20).count() as i32;
        match optic.scatter(beam) {
            Scatter::Absorbed if optic.kind == Kind::Shade => head_on.abs(),
            Scatter::Absorbed => 0,
            Scatter::Teleports => 1000 + head_on,
            Scatter::Feeds(_) if optic.kind == Kind::Not || optic.kind.is_machine_part() => 1000 - head_on,
            Scatter::Feeds(_) => 1000 - head_on.abs() + room(optic.angle),
            Scatter::One(out) | Scatter::Two(_, out) => {
                let squareness = out.dir.relative_to(beam.dir).sin().abs() / 64;
                let prism_points_along = if optic.kind == Kind::Prism { -head_on.abs() } else { 0 };
                1000 + squareness + prism_points_along + room(out.dir)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::{Move, Piece};
    use crate::rules::trace::{CpuTracer, Layout};

    /// Where the light of an eastward sun in row 1 of five goes from a new tool in its way.
    fn turned_to(kind: Kind, snap: Snap) -> Vec<u32> {
        let (tool, at) = (Tool::new(kind), Cell::new(2, 1));
        let bare = Board::new(Size::new(5, 5), vec![Piece::new(Kind::Sun, Cell::new(0, 1))]);
        let board = Board { snap, tools: [(tool, 1)].into_iter().collect(), ..bare };
        let angle = Landing::new(&board, 0).angle(tool, at);
        let light = CpuTracer::default().light(&Layout::new(&board.apply(Move::Place { tool, at, angle }).unwrap()), 0);
        light.rays.iter().filter(|ray| ray.from == at).map(|ray| ray.dir.degrees()).collect()
    }

    #[test]
    fn a_new_tool_turns_the_beam_square_toward_the_open_side() {
        for snap in [Snap::Fine, Snap::Diagonal] {
            assert_eq!(turned_to(Kind::Mirror, snap), [90]);
            assert_eq!(turned_to(Kind::Splitter, snap), [0, 90]);
            assert_eq!(turned_to(Kind::Prism, snap), [0, 90]);
            assert_eq!(turned_to(Kind::Or, snap), [90]);
            assert_eq!(turned_to(Kind::Bender, snap).len(), 1);
        }
        assert_eq!(turned_to(Kind::Mirror, Snap::Square), [180]);
        assert_eq!(turned_to(Kind::Not, Snap::Fine), [0; 0]);
    }
}
