//! The search by routes: a backtracking search that builds a path of light to each target in turn.
//!
//! A *route* is a chain of rays from a source (a sun, or a *self-lit* gate, which shines with no input) to a *goal*:
//! one channel of one target in one case, or a port of a gate. Every win has a route to every goal. So a tool need only
//! be tried where it serves the present goal, and not on every beam.
//!
//! ```text
//! S . . a .      The goal is T. The search follows the ray of the sun S, and tries a tool in each cell.
//! . . . . .      At `a`, every tool that turns the ray south is one branch: a mirror, a splitter, a prism.
//! . . . T .      The two cells before `a` are narrowed to what lets the ray pass, which includes nothing.
//! ```
//!
//! No tool is placed while routes are built. As in constraint solving, each free cell has a set of [`Choices`]: the
//! tools, at their angles, that suit every route across it. A cell whose set no longer allows it to be empty is a *tool
//! cell*, and counts against the tool limit. When every goal has a route, real tools are put in the tool cells, and the
//! search by light traces the board and adds any tools that only block.
//!
//! # Why no win is lost
//!
//! Call a node *consistent* with a win if each cell's set contains what the win has in that cell. The root is
//! consistent with every win. At a consistent node, the branch that follows the win's own route is consistent too. A
//! pruning is *sound* if it never cuts that branch. The search may be too generous without harm, since each candidate
//! is traced before it counts as a win.
//!
//! | File | Job |
//! |---|---|
//! | `tables/` | what is computed once for a board |
//! | `goal_choice.rs`, `gates.rs` | which goal comes next |
//! | `following.rs` | follows one ray, and branches on what it meets |
//! | `new_tools.rs` | commits a new tool, unless a lower bound rules it out |
//! | `placing.rs` | turns the sets of choices into real tools |
//! | `flooding/` | replaces `following.rs` on boards where light has too many paths |
//! | `prefilter/` | hands the deepest levels to a GPU |
//! | `random_order.rs` | makes the search into a random restart |

mod flooding;
mod following;
mod gates;
mod goal;
mod goal_choice;
mod new_tools;
mod node;
mod placing;
mod prefilter;
mod random_order;
mod ray;
mod tables;

use flooding::FloodState;
use gates::GateFact;
use goal::{RouteEnd, RouteGoal};
use node::{PortalPair, RouteNode};
use prefilter::PrefilterQueue;
#[cfg(test)]
pub use prefilter::TablesRecord;
pub use prefilter::{BranchBatch, PackedTables, Prefilter, shader_constants};
pub use random_order::RandomOrder;
use ray::RouteRay;
use tables::choices::Choices;
use tables::demands::{DemandSet, LightKind};
use tables::stock::{Stock, TypeSet};
pub use tables::{BoardTables, MOST_TOOLS};
use tables::{MOST_CELLS, MOST_TARGETS, TargetSet};

use super::light::LightSearch;
use super::pool::{Halt, SearchResult};
use super::problem::reachability::CellBits;
use crate::rules::optics::Optic;

/// The state of one thread's depth-first search. A function that changes it restores it before it returns `Ok`. After
/// an `Err` the search is abandoned, so nothing is restored.
pub struct RouteSearch<'a, 'b> {
    tables: &'a BoardTables<'a>,
    /// Finishes each board on which every goal has a route. It also holds this thread's meter and its subtree cursor.
    light_search: &'b mut LightSearch<'a>,
    /// Present only in a random restart, which skips most of the tree and so proves nothing.
    random_order: Option<RandomOrder>,
    /// Present only if a GPU prefilters the branches.
    queue: Option<PrefilterQueue<'a>>,
    /// Whether routes are found by `flooding/` and not by `following.rs`.
    is_flooding: bool,
    flood: FloodState,
    /// Each node at which the number of tool cells reaches this is the root of a subtree that one thread searches.
    split_depth: usize,
    /// For each cell, what it may still hold. A tool cell is one whose set lacks `EMPTY_CELL`.
    choices: [Choices; MOST_CELLS],
    /// For each tool cell, the types of tool among its choices, as `stock` has counted them. Zero for other cells.
    types: [TypeSet; MOST_CELLS],
    /// The cells whose choices were narrowed, each with the choices to restore on backtracking.
    undo: Vec<(u8, Choices)>,
    stock: Stock,
    /// One cell for each tool committed so far. A portal pair is one tool, and is listed by its second end.
    tool_cells: Vec<u8>,
    /// The cells that cannot be empty: `tool_cells`, and the first end of each portal pair.
    occupied: CellBits,
    pairs: Vec<PortalPair>,
    /// The known rays: those that the fixed sources emit, and every ray of the routes so far.
    rays: Vec<RouteRay>,
    /// For each target, the demands that no sunlight on a route has met. Light from gates is recorded in `facts`.
    unmet: [DemandSet; MOST_TARGETS],
    /// What the routes imply about the gates on them. Each fact comes with its gate's cell.
    facts: Vec<(u8, GateFact)>,
}

impl<'a, 'b> RouteSearch<'a, 'b> {
    pub fn new(
        tables: &'a BoardTables<'a>,
        light_search: &'b mut LightSearch<'a>,
        random_order: Option<RandomOrder>,
    ) -> Self {
        let layout = &tables.problem.layout;
        let emitted = |source| {
            let LightKind { color, cases, is_sunlight } = LightKind::of_source(source, tables.cases)?;
            let cell = layout.size.index(source.at) as u8;
            let gate = if is_sunlight { None } else { Some(cell) };
            Some(RouteRay { cell, beam: source.optic.emit(color), cases, gate })
        };
        Self {
            tables,
            light_search,
            is_flooding: false,
            flood: FloodState::default(),
            random_order,
            queue: None,
            split_depth: 2,
            choices: [Choices::MAX; MOST_CELLS],
            types: [0; MOST_CELLS],
            undo: Vec::new(),
            stock: tables.stock.clone(),
            tool_cells: Vec::new(),
            occupied: 0,
            pairs: Vec::new(),
            rays: layout.elements.iter().filter_map(emitted).collect(),
            unmet: std::array::from_fn(|target| tables.targets.get(target).map_or(0, |spec| spec.all)),
            facts: Vec::new(),
        }
    }

    /// The node before any route, in a search that may use so many `tools`.
    fn root(&self, tools: usize) -> RouteNode {
        debug_assert!(tools <= MOST_TOOLS);
        let seen_by =
            |ray: &RouteRay| self.tables.reachability.reach(ray.cell.into(), ray.beam.dir).targets as TargetSet;
        RouteNode {
            tools_left: tools as u8,
            required: self.tables.required,
            unmet_targets: (0..MOST_TARGETS).map(|target| TargetSet::from(self.unmet[target] != 0) << target).sum(),
            in_sight: self.rays.iter().fold(0, |all, ray| all | seen_by(ray)),
        }
    }

    /// Reports the wins with at most so many `tools` to the work pool.
    pub fn run(&mut self, tools: usize) -> SearchResult {
        match self.next_goal(self.root(tools)) {
            Err(Halt::OutOfBudget) => Err(Halt::OutOfBudget),
            // Branches that still wait for the prefilter come earlier in the tree than any win that ended the search,
            // so they are searched even then.
            result => self.send_batch().and(result),
        }
    }

    /// Gives one more goal a route, or places the tools if no goal is left.
    ///
    /// Pruning: only one goal is branched on, never the order of the goals. A win has a route to every goal, so it is
    /// found in whatever order they are taken.
    fn next_goal(&mut self, node: RouteNode) -> SearchResult {
        let Some(goal) = self.choose_goal(&node) else {
            // Every thread gets to a leaf that lies above the split depth, so such a leaf is dealt out as a subtree.
            let is_mine = self.tool_cells.len() >= self.split_depth || self.light_search.cursor.claims_next();
            return if is_mine { self.continue_or_queue(None, node) } else { Ok(()) };
        };
        self.light_search.hit_tool_limit |= node.tools_left == 0;
        // Pruning: a gate needs light at one more port, and has no such port. The routes contradict each other.
        if matches!(goal.end, RouteEnd::Gate(_, [false, false])) {
            return Ok(());
        }
        if self.random_order.is_none() {
            return self.try_routes(&goal, node);
        }
        // A random restart tries the routes with no new tool, then those with one, and so on. Cheap routes leave the
        // most tools for the other goals.
        for new_tools in 0..=node.tools_left.min(RandomOrder::LONGEST_ROUTE) {
            self.try_routes(&RouteGoal { reserve: node.tools_left - new_tools, ..goal }, node)?;
        }
        Ok(())
    }

    /// Tries every route to `goal`. A route either branches off a known ray, or starts at a new self-lit gate.
    fn try_routes(&mut self, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        for index in 0..self.rays.len() {
            let ray = self.rays[index];
            if self.could_serve(ray, goal) {
                self.follow_ray(ray, goal, node)?;
            }
        }
        if node.tools_left > goal.reserve { self.start_at_a_new_gate(goal, node) } else { Ok(()) }
    }

    /// Goes on to the next goal, now that a route has reached `goal`.
    fn end_route(&mut self, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        if let Some(random_order) = &mut self.random_order {
            // A route that spent less than it might was met already, when fewer new tools were allowed.
            let was_tried = node.tools_left > goal.reserve;
            if was_tried || random_order.skips(goal.tools_at_start - node.tools_left, node.tools_left) {
                return Ok(());
            }
        }
        self.next_goal(node)
    }

    /// Whether `ray` could be part of a route to `goal`. Three prunings say no:
    ///
    /// - Its source is switched off in the goal's case, so it does not exist there.
    /// - It lacks the goal's channel. Along a route light can only lose channels, so a blue ray never becomes red.
    /// - It is sunlight, and its sun also shines in a case in which the goal's target must be dark. Sunlight takes the
    ///   same path in every case, so the route would light the target then too.
    ///
    /// The last two are skipped if the board or the briefcase has a relay, which is a gate that needs input to shine.
    /// The ray might then only trigger the relay, whose own light may have another colour and be dark in other cases.
    #[inline]
    fn could_serve(&self, ray: RouteRay, goal: &RouteGoal) -> bool {
        let would_spoil = ray.gate.is_none() && ray.cases & goal.dark != 0;
        let lacks_channel = (ray.beam.color & goal.channel).is_dark();
        ray.cases & goal.case != 0 && (self.tables.has_relays || !(would_spoil || lacks_channel))
    }

    /// The fixed piece in a cell, or else each tool that the cell may still hold.
    fn optics_at(&self, cell: u8) -> impl Iterator<Item = Optic> {
        let fixed = self.tables.tracks.fixed_at(cell);
        let choices = if fixed.is_some() { 0 } else { self.choices[usize::from(cell)] };
        fixed.into_iter().chain(self.tables.catalogue.optics(choices))
    }
}
