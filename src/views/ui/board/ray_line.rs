//! Where a ray lies on screen, for marks that the UI draws along it.

use egui::{Pos2, Rect, Vec2, vec2};

use super::camera::Placement;
use crate::rules::board::Cell;
use crate::rules::trace::Ray;

/// A ray that ends further than this from the centre of the cell that it names has missed that cell, in cells.
const FURTHEST_HIT: f32 = 0.75;
/// A place off the board is drawn on the table's rim, this many cells beyond the board's edge.
const ON_THE_RIM: f32 = 0.16;

/// Where one ray is drawn, in points.
pub struct RayLine {
    pub start: Pos2,
    pub end: Pos2,
    /// The unit vector along it.
    pub heading: Vec2,
    /// The centre of the cell that the ray says it ends on, if it does not go there.
    pub missed: Option<Pos2>,
}

impl RayLine {
    /// The ray may be nonsense. What lies off the board is moved onto the rim.
    pub fn of(ray: &Ray, placement: &Placement) -> Self {
        let (cell, heading) = (placement.cell(), placement.heading(ray.dir));
        let bounds = placement.rect.expand(ON_THE_RIM * cell);
        // A lane is a 32nd of a cell to the right of the centre line.
        let start = bounds.clamp(placement.centre(ray.from) + right_of(heading) * cell * f32::from(ray.lane) / 32.0);
        let to_the_rim = distance_to_edge(bounds, start, heading);
        let goal = ray.to.map(|to| centre_or_rim(placement, to));
        // It ends level with the centre of its cell. Even a ray that goes nowhere gets a stub, to show its direction.
        let length = goal.map_or(to_the_rim, |goal| (goal - start).dot(heading).min(to_the_rim));
        let end = start + heading * length.max(0.3 * cell);
        let is_a_hit = ray
            .to
            .is_some_and(|to| placement.size.contains(to) && placement.centre(to).distance(end) <= FURTHEST_HIT * cell);
        Self { start, end, heading, missed: if is_a_hit { None } else { goal } }
    }
}

/// The centre of a cell, or the nearest point of the rim if the board has no such cell.
pub fn centre_or_rim(placement: &Placement, cell: Cell) -> Pos2 {
    placement.rect.expand(ON_THE_RIM * placement.cell()).clamp(placement.centre(cell))
}

/// The vector a quarter turn clockwise on screen, where `y` points down.
pub fn right_of(heading: Vec2) -> Vec2 {
    vec2(-heading.y, heading.x)
}

/// How far a line goes from `start`, which is within `bounds`, before it leaves them.
fn distance_to_edge(bounds: Rect, start: Pos2, heading: Vec2) -> f32 {
    let along_axis = |axis: usize| {
        let edge = if heading[axis] > 0.0 { bounds.max[axis] } else { bounds.min[axis] };
        if heading[axis].abs() < 1e-3 { f32::INFINITY } else { (edge - start[axis]) / heading[axis] }
    };
    along_axis(0).min(along_axis(1))
}
