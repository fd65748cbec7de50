//! Whether two boards are one puzzle, turned, mirrored or shifted.

use std::collections::BTreeSet;

use crate::rules::board::{Board, Briefcase, Piece, Snap};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::Layout;

type Point = [i32; 2];

/// The pieces, each with its partner's place, and for each case the pieces that it names.
type Pose = (BTreeSet<(Point, Kind, usize, Color, Point)>, BTreeSet<BTreeSet<Point>>);

/// The canonical form of a board: the least of its turned and mirrored poses, without words, labels or margins. Boards
/// with equal forms are the same puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct CanonicalForm(Pose, Briefcase, Snap, Vec<Piece>);

impl CanonicalForm {
    pub fn of(board: &Board) -> Self {
        let layout = Layout::new(board);
        let mut kinds = board.pieces().map(|piece| piece.kind).chain(board.tools.iter().map(|(tool, _)| tool.kind));
        // A bender has no mirror image.
        let sides: &[i32] = if kinds.any(|kind| kind == Kind::Bender) { &[1] } else { &[1, -1] };
        let poses = sides.iter().flat_map(|&side| (0..4).map(move |quarters| (side, quarters)));
        let least_pose = poses.map(|pose| posed(&layout, pose)).min().unwrap_or_default();
        // A pose knows nothing of pins or of what is inside a chip, so two machines must have the very same pieces.
        let machine = if board.is_machine() { board.pieces().cloned().collect() } else { Vec::new() };
        Self(least_pose, board.tools.clone(), board.snap, machine)
    }
}

/// The layout mirrored if `side` is -1, turned by so many `quarters`, and shifted into the corner.
fn posed(layout: &Layout, (side, quarters): (i32, i32)) -> Pose {
    let turned = |[x, y]: [u16; 2]| (0..quarters).fold([x.into(), side * i32::from(y)], |[x, y]: Point, _| [-y, x]);
    let places: Vec<Point> = layout.elements.iter().map(|element| turned(element.at.xy())).collect();
    let corner = [0, 1].map(|axis| places.iter().map(|place| place[axis]).min().unwrap_or(0));
    let place = |index: usize| [0, 1].map(|axis| places[index][axis] - corner[axis]);
    let elements = || layout.elements.iter().enumerate();
    let pieces = elements().map(|(index, element)| {
        let (optic, angle) = (element.optic, Dir::new(side * element.optic.angle.steps() + 6 * quarters));
        (
            place(index),
            optic.kind,
            angle.index() % optic.kind.distinct_angles(),
            optic.color,
            place(element.partner as usize),
        )
    });
    let named =
        |case| elements().filter(|(_, element)| element.is_named_by(case)).map(|(index, _)| place(index)).collect();
    (pieces.collect(), (0..layout.case_count).map(named).collect())
}
