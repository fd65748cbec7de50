//! Edits of geometry: moving, turning and flipping pieces, and resizing the board.

use std::collections::BTreeSet;

use super::parts::{EditRefusal, LevelParts};
use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, Kind, MAX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Shift([i32; 2]),
    /// Turns each piece where it stands, by steps of the snap, or of 45° at most if it is fixed.
    Turn(i32),
    /// The same, but a fixed piece turns by steps of 15°.
    TurnFinely(i32),
    /// Turns the group as a whole by a right angle, clockwise.
    Rotate,
    FlipLeftRight,
    FlipTopBottom,
}

/// How many columns or rows each side gains; negative to lose some.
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

    /// Where a cell of a board of size `old` ends up, if it is kept.
    pub fn carry(self, old: Size, at: Cell) -> Option<Cell> {
        self.new_size(old)?.cell(i32::from(at.x) + self.left, i32::from(at.y) + self.top)
    }
}

/// A line of cells that share sides, from just after `from` to `to`. Light cannot slip through a wall painted so.
pub fn cells_between(from: [i32; 2], to: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let away = [to[0] - from[0], to[1] - from[1]];
    let ([across, down], mut done) = (away.map(|steps| i64::from(steps.abs())), [0, 0]);
    (0..across + down).map(move |_| {
        done[usize::from((2 * i64::from(done[0]) + 1) * down > (2 * i64::from(done[1]) + 1) * across)] += 1;
        [0, 1].map(|axis| from[axis] + done[axis] * away[axis].signum())
    })
}

impl LevelParts {
    pub fn transform(&mut self, cells: &BTreeSet<Cell>, how: Transform) -> Result<(), EditRefusal> {
        let span = |along: fn(&Cell) -> u16| {
            [cells.iter().map(along).min(), cells.iter().map(along).max()].map(|end| i32::from(end.unwrap_or(0)))
        };
        let ([left, right], [top, bottom]) = (span(|at| at.x), span(|at| at.y));
        // Truncating toward zero makes four right angles come back to the start.
        let slack = ((right - left) - (bottom - top)) / 2;
        let (size, snap, mut occupants) = (self.size(), self.level.board.snap, self.occupants());
        cells.iter().filter(|&&at| size.contains(at)).for_each(|&at| occupants[size.index(at)] = None);
        let (mut items, mut landed, mut has_bender) = (std::mem::take(&mut self.items), BTreeSet::new(), false);
        for item in items.iter_mut().filter(|item| cells.contains(&item.piece.at)) {
            let (x, y, angle) = (i32::from(item.piece.at.x), i32::from(item.piece.at.y), item.piece.angle);
            let (to, angle) = match how {
                Transform::Shift([dx, dy]) => ([x + dx, y + dy], angle),
                Transform::Turn(steps) => {
                    ([x, y], angle.turned(steps * if item.is_players { snap.steps() } else { snap.steps().min(3) }))
                }
                Transform::TurnFinely(steps) => {
                    ([x, y], angle.turned(steps * if item.is_players { snap.steps() } else { 1 }))
                }
                Transform::Rotate => ([left + slack + bottom - y, top - slack + x - left], angle.turned(6)),
                Transform::FlipLeftRight => ([left + right - x, y], Dir::new(12 - angle.steps())),
                Transform::FlipTopBottom => ([x, top + bottom - y], Dir::new(-angle.steps())),
            };
            item.piece = item.piece.clone().facing(angle);
            item.piece.at = self.claim(&mut occupants, to, item.piece.kind)?;
            landed.insert(item.piece.at);
            has_bender |= item.piece.kind == Kind::Bender;
        }
        if has_bender && matches!(how, Transform::FlipLeftRight | Transform::FlipTopBottom) {
            self.notes
                .push("A bender keeps its hand: it still turns light clockwise, so its beam is not mirrored.".into());
        }
        (self.items, self.landed) = (items, Some(landed));
        Ok(())
    }

    pub fn resize(&mut self, margins: Margins) -> Result<(), EditRefusal> {
        let old = self.size();
        self.level.board.size = margins.new_size(old).ok_or(EditRefusal::Size)?;
        self.remove("from beyond the new edge", |item| margins.carry(old, item.piece.at).is_none());
        for item in &mut self.items {
            item.piece.at = margins.carry(old, item.piece.at).unwrap_or_default();
        }
        self.landed = Some(BTreeSet::new());
        Ok(())
    }
}
