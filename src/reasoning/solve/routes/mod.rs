//! The search by routes: it gives each target in turn a way from a source, and chooses only what that way needs.
//!
//! No tool is placed. A free cell keeps the [`Choices`] that suit every route across it, and costs a tool once it
//! cannot be empty. When all the targets have routes, [`Search`] tries those choices and adds whatever else it takes.
//!
//! A route is followed path by path (`flying.rs`), or on a crowded board by flooding (`flooding.rs`).

mod atlas;
mod branch;
mod choices;
mod choosing;
mod filling;
mod flights;
mod flood;
mod flooding;
mod flying;
mod gates;
mod goal;
mod paying;
mod ray;
mod sifting;
mod stock;
mod tables;
mod tally;
mod wants;
mod whim;

pub use atlas::{Atlas, MOST_TOOLS};
use atlas::{MOST_CELLS, MOST_TARGETS, TargetSet};
use branch::SieveQueue;
pub use branch::{RouteBatch, RouteSieve};
use choices::Choices;
use flood::Flood;
use gates::Fact;
use goal::{Aim, Goal};
use ray::Ray;
use stock::{Stock, Types};
#[cfg(test)]
pub use tables::AtlasRecord;
pub use tables::{RouteTables, shader_constants};
use tally::{PortalPair, Tally};
use wants::{Light, Share};
pub use whim::Whim;

use super::pool::Halt;
use super::reachability::Cells;
use super::search::Search;
use crate::rules::optics::Optic;

pub struct RouteSearch<'a, 'b> {
    atlas: &'a Atlas<'a>,
    search: &'b mut Search<'a>,
    /// In a hunt.
    whim: Option<Whim>,
    sieve_queue: Option<SieveQueue<'a>>,
    /// Whether routes are found by flooding, and the floods of the nodes that are open.
    is_flooding: bool,
    flood: Flood,
    /// Threads share out the subtrees below this many tools.
    shared_below: usize,
    /// By cell.
    choices: [Choices; MOST_CELLS],
    /// By cell: the types that the stock has set aside for it.
    types: [Types; MOST_CELLS],
    /// The cells that were narrowed for light to pass, and what they had.
    undo: Vec<(u8, Choices)>,
    stock: Stock,
    /// The cells that cost a tool. Of a portal pair that is the second end.
    paid: Vec<u8>,
    /// Those, and the first ends.
    taken: Cells,
    pairs: Vec<PortalPair>,
    /// The rays of the sources and of all routes.
    rays: Vec<Ray>,
    /// By target: what no sunlight has brought.
    missing: [Share; MOST_TARGETS],
    /// Each with its gate's cell.
    facts: Vec<(u8, Fact)>,
}

type Walked = Result<(), Halt>;

impl<'a, 'b> RouteSearch<'a, 'b> {
    pub fn new(atlas: &'a Atlas<'a>, search: &'b mut Search<'a>, whim: Option<Whim>) -> Self {
        let layout = &atlas.problem.layout;
        let ray = |source| {
            let Light { color, cases, is_sunlight } = Light::of_source(source, atlas.cases)?;
            let cell = layout.size.index(source.at) as u8;
            Some(Ray { cell, beam: source.optic.emit(color), cases, gate: (!is_sunlight).then_some(cell) })
        };
        Self {
            atlas,
            search,
            is_flooding: false,
            flood: Flood::default(),
            whim,
            sieve_queue: None,
            shared_below: 2,
            choices: [Choices::MAX; MOST_CELLS],
            types: [0; MOST_CELLS],
            undo: Vec::new(),
            stock: atlas.stock.clone(),
            paid: Vec::new(),
            taken: 0,
            pairs: Vec::new(),
            rays: layout.elements.iter().filter_map(ray).collect(),
            missing: std::array::from_fn(|target| atlas.wants.get(target).map_or(0, |want| want.all)),
            facts: Vec::new(),
        }
    }

    /// The tally before any route, for a search with so many `tools`.
    fn first_tally(&self, tools: usize) -> Tally {
        let reach = |ray: &Ray| self.atlas.reachability.reach(ray.cell.into(), ray.beam.dir).targets as TargetSet;
        Tally {
            tools_left: tools as u8,
            owed: self.atlas.required,
            wanting: (0..MOST_TARGETS).map(|target| TargetSet::from(self.missing[target] != 0) << target).sum(),
            in_sight: self.rays.iter().fold(0, |all, ray| all | reach(ray)),
        }
    }

    pub fn run(&mut self, tools: usize) -> Walked {
        let walked = self.next_goal(self.first_tally(tools));
        match walked {
            Err(Halt::Spent) => walked,
            // What still waits comes before any win that ended the walk.
            _ => self.send_batch().and(walked),
        }
    }

    fn next_goal(&mut self, tally: Tally) -> Walked {
        let Some(goal) = self.choose_goal(&tally) else {
            let is_mine = self.paid.len() >= self.shared_below || self.search.share.claims_next();
            return if is_mine { self.go_on(None, tally) } else { Ok(()) };
        };
        self.search.was_cut_short |= tally.tools_left == 0;
        if matches!(goal.aim, Aim::Gate(_, [false, false])) {
            return Ok(());
        } else if self.whim.is_none() {
            return self.route(&goal, tally);
        }
        let mut lengths = 0..=tally.tools_left.min(Whim::LONGEST_ROUTE);
        lengths.try_for_each(|length| self.route(&Goal { reserve: tally.tools_left - length, ..goal }, tally))
    }

    /// Tries every route to `goal`. Each leaves a ray that is known already, or starts at a new gate.
    fn route(&mut self, goal: &Goal, tally: Tally) -> Walked {
        for index in 0..self.rays.len() {
            let ray = self.rays[index];
            if self.could_serve(ray, goal) {
                self.fly(ray, goal, tally)?;
            }
        }
        if tally.tools_left > goal.reserve { self.start_at_a_new_gate(goal, tally) } else { Ok(()) }
    }

    fn end_route(&mut self, goal: &Goal, tally: Tally) -> Walked {
        let is_passed_over = |whim: &mut Whim| {
            tally.tools_left > goal.reserve || whim.skips(goal.tools - tally.tools_left, tally.tools_left)
        };
        if self.whim.as_mut().is_some_and(is_passed_over) { Ok(()) } else { self.next_goal(tally) }
    }

    #[inline]
    fn could_serve(&self, ray: Ray, goal: &Goal) -> bool {
        let is_stray = ray.gate.is_none() && ray.cases & goal.dark != 0;
        ray.cases & goal.case != 0
            && (self.atlas.has_relays || !(is_stray || (ray.beam.color & goal.channel).is_dark()))
    }

    /// The fixed piece of a cell, or else each tool that it could hold.
    fn optics_at(&self, cell: u8) -> impl Iterator<Item = Optic> {
        let fixed = self.atlas.flights.fixed_at(cell);
        let choices = if fixed.is_some() { 0 } else { self.choices[usize::from(cell)] };
        fixed.into_iter().chain(self.atlas.catalogue.optics(choices))
    }
}
