//! Finds the cheapest way for one beam: an A* search whose states are a cell and the direction in which light leaves it.
//!
//! Beams cross freely, so only a turn needs room: its mirror must stand in a cell that no other light passes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::floor::{Floor, Stop};
use super::junctions::junctions_before;
use crate::games::workshop::nets::{Inlet, square_directions};
use crate::rules::board::Cell;
use crate::rules::optics::Dir;

/// Costs, against 1 for each cell of the way. They prefer few mirrors, and leave other parts' doorways free.
const TURN_COST: u32 = 6;
const DOORWAY_COST: u32 = 4;
const CROSSING_COST: u32 = 1;
/// How many cells a way may stray outside the rectangle round its ends.
const MARGIN: u16 = 24;

/// Light as it leaves a cell along a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    pub cell: Cell,
    pub dir: Dir,
}

/// The way of one beam.
pub struct Way {
    /// The start that it takes, and then each of its turns.
    pub turns: Vec<Heading>,
    /// Where it merges with the goal's other light, and the direction of that. Without this it goes all the way itself.
    pub junction: Option<Heading>,
}

/// The rectangle of the board that is searched. It numbers the headings within it.
struct SearchArea {
    first: Cell,
    last: Cell,
}

impl SearchArea {
    fn around(floor: &Floor, starts: &[Heading], goal: Cell) -> Self {
        let (mut first, mut last) = (goal, goal);
        for Heading { cell, .. } in starts {
            first = Cell::new(first.x.min(cell.x), first.y.min(cell.y));
            last = Cell::new(last.x.max(cell.x), last.y.max(cell.y));
        }
        Self {
            first: Cell::new(first.x.saturating_sub(MARGIN), first.y.saturating_sub(MARGIN)),
            last: Cell::new((last.x + MARGIN).min(floor.size.width - 1), (last.y + MARGIN).min(floor.size.height - 1)),
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    fn width(&self) -> usize {
        usize::from(self.last.x - self.first.x) + 1
    }

    fn number(&self, Heading { cell, dir }: Heading) -> usize {
        4 * (usize::from(cell.y - self.first.y) * self.width() + usize::from(cell.x - self.first.x)) + dir.index() / 6
    }

    fn heading(&self, number: usize) -> Heading {
        let [x, y] = [number / 4 % self.width(), number / 4 / self.width()];
        let cell = Cell::new(self.first.x + x as u16, self.first.y + y as u16);
        Heading { cell, dir: square_directions()[number % 4] }
    }

    fn heading_count(&self) -> usize {
        4 * self.width() * (usize::from(self.last.y - self.first.y) + 1)
    }
}

/// A lower bound on the cost that is left: the distance, and a turn unless the goal lies straight ahead.
fn least_cost(Heading { cell, dir }: Heading, goal: Cell) -> u32 {
    let [dx, dy] = [i32::from(goal.x) - i32::from(cell.x), i32::from(goal.y) - i32::from(cell.y)];
    let is_straight_ahead = [dx.signum(), dy.signum()] == [dir.cos().signum(), dir.sin().signum()];
    dx.unsigned_abs() + dy.unsigned_abs() + if is_straight_ahead { 0 } else { TURN_COST }
}

/// The cheapest way from any of `starts` to `goal`.
pub fn cheapest_way(floor: &Floor, starts: &[Heading], goal: Inlet) -> Option<Way> {
    let junctions = junctions_before(floor, goal);
    // The cheapest merging so far: its cost, the heading that leads to it, and the junction.
    let mut merging: Option<(u32, usize, Heading)> = None;
    let window = SearchArea::around(floor, starts, goal.cell);
    let mut costs = vec![u32::MAX; window.heading_count()];
    let mut previous: Vec<Option<u32>> = vec![None; window.heading_count()];
    // Among ways with the same estimate, the one that has come furthest is taken first. In open space that goes straight
    // to the goal, where any other order would fill the rectangle between.
    let mut queue = BinaryHeap::new();
    for &start in starts {
        let cost = DOORWAY_COST * u32::from(floor.tile(start.cell).doorways);
        costs[window.number(start)] = cost;
        queue.push((Reverse(cost + least_cost(start, goal.cell)), cost, window.number(start)));
    }
    while let Some((Reverse(estimate), cost, number)) = queue.pop() {
        if merging.is_some_and(|(least, ..)| least <= estimate) {
            break;
        } else if cost > costs[number] {
            continue;
        }
        let Heading { cell, dir } = window.heading(number);
        let Some(cell) = floor.next(cell, dir) else { continue };
        if cell == goal.cell && floor.can_arrive(goal, dir) {
            return Some(Way { turns: turns_before(number, &window, &previous), junction: None });
        }
        if let Some(&onward) = junctions.get(&cell)
            && onward.relative_to(dir).cos() == 0
            && let Some(stop) = floor.stop_for(cell, dir)
        {
            let junction = Heading { cell, dir: onward };
            let doorways =
                floor.tile(cell).doorways + if let Stop::Shade(shade) = stop { floor.tile(shade).doorways } else { 0 };
            let cost = cost + 1 + TURN_COST + DOORWAY_COST * u32::from(doorways) + least_cost(junction, goal.cell);
            if merging.is_none_or(|(least, ..)| cost < least) {
                merging = Some((cost, number, junction));
            }
        }
        let tile = floor.tile(cell);
        if tile.is_solid || !window.contains(cell) {
            continue;
        }
        let mut reach = |dir: Dir, added_cost: u32| {
            let (heading, cost) = (Heading { cell, dir }, cost + 1 + added_cost);
            let next = window.number(heading);
            if cost < costs[next] {
                costs[next] = cost;
                previous[next] = Some(number as u32);
                queue.push((Reverse(cost + least_cost(heading, goal.cell)), cost, next));
            }
        };
        reach(dir, if tile.light > 0 { CROSSING_COST } else { 0 });
        if floor.is_clear(cell) {
            for quarter in [6, -6] {
                reach(dir.turned(quarter), TURN_COST + DOORWAY_COST * u32::from(tile.doorways));
            }
        }
    }
    let (_, last, junction) = merging?;
    Some(Way { turns: turns_before(last, &window, &previous), junction: Some(junction) })
}

/// Walks back from the heading `last` to its start, and keeps the start and the turns.
fn turns_before(last: usize, window: &SearchArea, previous: &[Option<u32>]) -> Vec<Heading> {
    let mut way = Vec::new();
    let mut number = last;
    while let Some(before) = previous[number] {
        if window.heading(before as usize).dir != window.heading(number).dir {
            way.push(window.heading(number));
        }
        number = before as usize;
    }
    way.push(window.heading(number));
    way.reverse();
    way
}
