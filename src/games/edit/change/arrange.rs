//! Edits of geometry: moving, turning and flipping pieces, and resizing the board.

use std::collections::BTreeSet;

use super::parts::{Bounds, EditRefusal, EditorPiece, LevelParts, Occupancy, touches};
use crate::games::workshop::is_fitting;
use crate::rules::board::{Cell, Piece, Size, Snap};
use crate::rules::level::Level;
use crate::rules::optics::{Dir, Kind, MAX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Moves the group by so many columns and rows.
    Shift([i32; 2]),
    /// Turns each piece clockwise where it stands, by so many steps. A step is the level's snap for a piece of the
    /// player's, 90° for a chip or a part in the Workshop, and the snap or 45°, whichever is less, for any other fixed
    /// piece.
    Turn(i32),
    /// Like `Turn`, but a fixed piece other than a chip turns by steps of 15°.
    TurnFinely(i32),
    /// Turns each piece to this angle. A chip takes the nearest right angle.
    Face(Dir),
    /// Turns the group as a whole by a right angle, clockwise.
    Rotate,
    FlipLeftRight,
    FlipTopBottom,
}

/// How many columns or rows each side of the board gains. A negative number crops that side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Margins {
    fn new_size(self, old: Size) -> Option<Size> {
        let side = |old: u16, gain: i32| {
            u16::try_from(i32::from(old) + gain).ok().filter(|side| (1..=MAX_SIDE).contains(side))
        };
        Some(Size::new(side(old.width, self.left + self.right)?, side(old.height, self.top + self.bottom)?))
    }
}

/// A line of cells that share sides, from just after `from` to `to`. Light cannot slip through a wall painted so.
pub fn cells_between(from: [i32; 2], to: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let offset = [to[0] - from[0], to[1] - from[1]];
    let [across, down] = offset.map(|steps| i64::from(steps.abs()));
    let mut taken = [0, 0];
    (0..across + down).map(move |_| {
        // Step along the axis whose next cell border the true line crosses first. It crosses the next column's border
        // at (taken[0] + ½) / across of its length, and the next row's at (taken[1] + ½) / down.
        let is_row_next = (2 * i64::from(taken[0]) + 1) * down > (2 * i64::from(taken[1]) + 1) * across;
        taken[usize::from(is_row_next)] += 1;
        [0, 1].map(|axis| from[axis] + taken[axis] * offset[axis].signum())
    })
}

/// How far the wheel turns a fixed piece of `level`, in steps of 15°. Beams are drawn only along rows and columns, so
/// the Workshop's parts turn by right angles.
pub fn turning_step(piece: &Piece, level: &Level) -> i32 {
    if piece.kind == Kind::Chip || (level.panel.is_some() && !is_fitting(piece)) {
        Snap::Square.steps()
    } else {
        level.board.snap.steps().min(Snap::Diagonal.steps())
    }
}

impl Transform {
    const fn is_a_flip(self) -> bool {
        matches!(self, Self::FlipLeftRight | Self::FlipTopBottom)
    }

    /// The position and the angle that this gives one piece of a group that fills `group`.
    fn pose_of(self, entry: &EditorPiece, group: Bounds, level: &Level) -> ([i32; 2], Dir) {
        let [left, top, right, bottom] = [group.left, group.top, group.right, group.bottom].map(i32::from);
        let Piece { at, angle, kind, .. } = entry.piece;
        let snap = level.board.snap;
        // A chip cannot be mirrored: its cells always run to the right of its beams. To cover the mirror image of its
        // cells, it must begin where the image of its last cell is.
        let anchor = if self.is_a_flip() { entry.piece.cells().last().unwrap_or(at) } else { at };
        let [x, y] = anchor.xy().map(i32::from);
        let turned = |steps: i32, step_if_fixed: i32| match kind {
            Kind::Chip => angle.turned(steps * Snap::Square.steps()),
            _ if entry.is_players && level.task.is_none() => angle.turned(steps * snap.steps()),
            _ => angle.turned(steps * step_if_fixed),
        };
        match self {
            Self::Shift([dx, dy]) => ([x + dx, y + dy], angle),
            Self::Turn(steps) => ([x, y], turned(steps, turning_step(&entry.piece, level))),
            Self::Face(angle) if kind == Kind::Chip => ([x, y], Snap::Square.nearest(angle.radians())),
            Self::Face(angle) => ([x, y], angle),
            Self::TurnFinely(steps) => ([x, y], turned(steps, Snap::Fine.steps())),
            Self::Rotate => {
                // The turned rectangle is centred on the old one, as nearly as whole cells allow. Rounding toward zero
                // makes four right angles come back to the start.
                let centring = ((right - left) - (bottom - top)) / 2;
                ([left + centring + bottom - y, top - centring + x - left], angle.turned(6))
            }
            Self::FlipLeftRight => ([left + right - x, y], Dir::new(12 - angle.steps())),
            Self::FlipTopBottom => ([x, top + bottom - y], Dir::new(-angle.steps())),
        }
    }
}

impl LevelParts {
    /// Transforms the pieces that touch `cells`, as one group.
    pub fn transform(&mut self, cells: &BTreeSet<Cell>, how: Transform) -> Result<(), EditRefusal> {
        let before = self.plain_pieces();
        let group: Vec<usize> = (0..before.len()).filter(|&index| touches(&before[index], cells)).collect();
        let bounds = Bounds::of(group.iter().map(|&index| &before[index]));
        if how.is_a_flip() {
            self.note_what_is_not_mirrored(group.iter().map(|&index| &before[index]));
        }

        // The group is lifted as a whole, so that one of its pieces may land where another stood.
        let displaceable = self.displaceable_fittings(cells);
        let obstacles = before.iter().filter(|piece| !touches(piece, cells) && !displaceable.contains(&piece.at));
        let mut occupancy = Occupancy::of(self.size(), obstacles);
        let mut moved = Vec::new();
        for index in group {
            let entry = &mut self.pieces[index];
            let (position, angle) = how.pose_of(entry, bounds, &self.level);
            occupancy.put(&mut entry.piece, position, angle)?;
            moved.push((before[index].clone(), entry.piece.clone()));
        }
        self.landed = Some(moved.iter().map(|(_, new)| new.at).collect());
        if !self.is_in_the_workshop() {
            return Ok(());
        }

        // The list still has the order of `before`, which tells a fitting from the part that now shares its cell.
        let is_displaced = |old: &Piece| displaceable.contains(&old.at) && !occupancy.is_free(old.at);
        let pieces = std::mem::take(&mut self.pieces).into_iter().zip(&before);
        self.pieces = pieces.filter(|(_, old)| !is_displaced(old)).map(|(entry, _)| entry).collect();
        self.lay_beams_again(&before, &moved, before.iter().find(|old| is_displaced(old)))
    }

    fn note_what_is_not_mirrored<'a>(&mut self, mut flipped: impl Iterator<Item = &'a Piece> + Clone) {
        if flipped.clone().any(|piece| piece.kind == Kind::Bender) {
            let note = "A bender keeps its hand: it still turns light clockwise, so its beam is not mirrored.";
            self.notes.push(note.into());
        }
        if flipped.any(|piece| piece.cells().len() > 1) {
            self.notes.push("A chip is not mirrored: its first pin stays at its left, seen along its beams.".into());
        }
    }

    /// A piece is removed unless all of it is still on the board.
    pub fn resize(&mut self, margins: Margins) -> Result<(), EditRefusal> {
        let size = margins.new_size(self.size()).ok_or(EditRefusal::Size)?;
        let moved = |cell: Cell| size.cell(i32::from(cell.x) + margins.left, i32::from(cell.y) + margins.top);
        self.level.board.size = size;
        self.remove("from beyond the new edge", |entry| entry.piece.cells().any(|cell| moved(cell).is_none()));
        for entry in &mut self.pieces {
            entry.piece.at = moved(entry.piece.at).unwrap_or_default();
        }
        self.landed = Some(BTreeSet::new());
        Ok(())
    }
}
