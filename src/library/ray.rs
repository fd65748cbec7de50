//! One ray of a trace.

use std::fmt;

use super::error::{Error, error};
use crate::rules::board::Cell;
use crate::rules::optics::{Color, Dir};
use crate::rules::text::quoted;
use crate::rules::trace;

/// Light on its way from one piece to the next. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray(pub(super) trace::Ray);

impl Ray {
    /// A ray that your own tracer has found. It fails on an angle that is no multiple of 15, on a colour that a level
    /// file does not know, and on a lane past ±127. A lane past ±15 is let through, to show as a difference.
    ///
    /// ```
    /// use solstice::Ray;
    ///
    /// let ray = Ray::new([0, 0], 90, -3, "red", Some([0, 2]))?;
    /// assert_eq!(ray.to_string(), "a red ray from [0, 0] at 90° in lane -3 to [0, 2]");
    /// assert!(Ray::new([0, 0], 91, 0, "red", None).is_err() && Ray::new([0, 0], 90, 0, "pink", None).is_err());
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn new(start: [u16; 2], degrees: i32, lane: i32, color: &str, end: Option<[u16; 2]>) -> Result<Self, Error> {
        let dir = Dir::from_degrees(degrees.into());
        Ok(Self(trace::Ray {
            from: Cell::new(start[0], start[1]),
            dir: dir.ok_or_else(|| error(format!("the angle {degrees} is not a multiple of 15")))?,
            lane: lane.try_into().map_err(|_| error(format!("{lane} is no possible lane")))?,
            color: Color::from_name(color).ok_or_else(|| error(format!("{} is no colour", quoted(color))))?,
            to: end.map(|[x, y]| Cell::new(x, y)),
        }))
    }

    /// The `[x, y]` of the piece that it leaves.
    pub fn start(self) -> [u16; 2] {
        self.0.from.xy()
    }

    /// The `[x, y]` of the piece that it ends on, unless it leaves the board.
    pub fn end(self) -> Option<[u16; 2]> {
        self.0.to.map(|cell| cell.xy())
    }

    /// Its direction, clockwise from east. That is a multiple of 15 below 360.
    pub fn degrees(self) -> i32 {
        self.0.dir.steps() * 15
    }

    /// How far it runs to the right of the centre of its first cell, in 32nds of a cell, from -15 to 15.
    pub fn lane(self) -> i32 {
        self.0.lane.into()
    }

    /// Its colour, as a level file spells it.
    pub fn color(self) -> &'static str {
        self.0.color.name()
    }
}

impl fmt::Display for Ray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
