//! A machine with every use of every chip listed, which is what both engines run.
//!
//! A plan is one distinct board, and a use is one place where that board stands in the machine. Light never passes
//! from one use to another, only pins do, so all the uses of a plan share its geometry and each has only its own light.
//! A node is one element of one use.

use std::sync::Arc;

use crate::rules::board::{Board, Cell, Label, Numbers};
use crate::rules::optics::Kind;
use crate::rules::trace::layout::terminals;
use crate::rules::trace::{Layout, Limits, Plan, Terminal};

/// An input or an output of a machine: the number that all its suns, or all its targets, of one name carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    pub name: Label,
    /// The bits of the number that some piece carries.
    pub mask: u64,
}

impl Signal {
    /// Where the signal called `name` is among `signals`.
    pub fn position(signals: &[Self], name: &str) -> Option<usize> {
        signals.iter().position(|signal| &*signal.name == name)
    }
}

/// The outermost board, or the board inside one placed chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub plan: u32,
    /// The node of its first element. Those of its other elements follow.
    pub first_node: u32,
    /// The use that this chip stands on. The outermost board has 0 here.
    pub parent: u32,
    /// The node of this chip's cell 0, which is one of its parent's. Pin `i` is at the node `i` after it.
    pub first_cell_node: u32,
    /// The use in the first socket of its plan. Those in the other sockets follow.
    pub first_child: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfolded {
    /// The first plan is the outermost board's.
    pub plans: Vec<Plan>,
    /// The uses are in breadth-first order from the outermost board, and so are their nodes.
    pub uses: Vec<Use>,
    pub node_count: u32,
    /// The inputs are in the order in which their names first appear among the suns.
    pub inputs: Vec<Signal>,
    /// The outputs are in the order in which their names first appear among the targets.
    pub outputs: Vec<Signal>,
}

impl Unfolded {
    /// The machine that `board` is, with the limits of a step.
    pub fn new(board: &Board) -> Self {
        Self::with_limits(board, Limits::OF_A_MACHINE)
    }

    pub fn with_limits(board: &Board, limits: Limits) -> Self {
        let mut unfolded = Self::of_layout(&Arc::new(Layout::new(board).with_limits(limits)));
        // On the outermost board a name alone makes a signal, whatever the places of its pieces.
        let [suns, targets] = terminals(board.pieces(), |_| 0);
        let names = |of_targets: bool| {
            let pieces =
                board.pieces().filter(move |piece| piece.kind.takes_name() && piece.kind.is_target() == of_targets);
            pieces.filter_map(|piece| piece.name.as_ref())
        };
        unfolded.inputs = signals(&suns, names(false));
        unfolded.outputs = signals(&targets, names(true));
        unfolded.plans[0].inputs = suns;
        unfolded.plans[0].outputs = targets;
        unfolded
    }

    /// What settles the cases of `layout`. It has no inputs and outputs, since the cases switch the suns.
    pub fn of_layout(layout: &Arc<Layout>) -> Self {
        let mut plans =
            vec![Plan { layout: layout.clone(), inputs: Vec::new(), outputs: Vec::new(), sockets: Vec::new() }];
        if let Some(chips) = &layout.chips {
            plans[0].sockets.clone_from(&chips.sockets);
            plans.extend_from_slice(&chips.plans);
        }
        let mut uses = vec![Use { plan: 0, first_node: 0, parent: 0, first_cell_node: 0, first_child: 0 }];
        let mut node_count = layout.elements.len() as u32;
        // The list is its own queue: each use in turn appends the chips that stand on it.
        let mut parent = 0;
        while let Some(&Use { plan, first_node, .. }) = uses.get(parent) {
            uses[parent].first_child = uses.len() as u32;
            for socket in &plans[plan as usize].sockets {
                uses.push(Use {
                    plan: socket.plan,
                    first_node: node_count,
                    parent: parent as u32,
                    first_cell_node: first_node + socket.first_cell,
                    first_child: 0,
                });
                node_count += plans[socket.plan as usize].layout.elements.len() as u32;
            }
            parent += 1;
        }
        debug_assert_eq!(node_count as usize, layout.unfolded_size());
        Self { plans, uses, node_count, inputs: Vec::new(), outputs: Vec::new() }
    }

    /// The layout of the outermost board.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.plans[0].layout
    }

    pub fn limits(&self) -> Limits {
        self.layout().limits
    }

    /// A number for each input, which is 0 for one that `numbers` leaves out. Bits that no sun carries are dropped.
    pub fn input_row(&self, numbers: &Numbers) -> Vec<u64> {
        self.inputs.iter().map(|input| numbers.get(&input.name).map_or(0, |number| number & input.mask)).collect()
    }

    pub fn plan_of(&self, use_index: u32) -> &Plan {
        &self.plans[self.uses[use_index as usize].plan as usize]
    }

    pub fn layout_of(&self, use_index: u32) -> &Arc<Layout> {
        &self.plan_of(use_index).layout
    }

    /// The use that is reached by entering, from the outermost board inwards, the chip that covers each cell of `path`.
    pub fn use_at(&self, path: &[Cell]) -> Option<u32> {
        path.iter().try_fold(0, |use_index, &cell| self.use_in(use_index, cell))
    }

    /// The use inside the chip that covers `cell` of the use `parent`.
    pub fn use_in(&self, parent: u32, cell: Cell) -> Option<u32> {
        let plan = self.plan_of(parent);
        let element = plan.layout.index_at(cell)?;
        if plan.layout.elements[element].optic.kind != Kind::Chip {
            return None;
        }
        let socket = plan.sockets.partition_point(|socket| socket.first_cell as usize <= element) - 1;
        Some(self.uses[parent as usize].first_child + socket as u32)
    }

    /// The node that stands in `cell` of a use.
    pub fn node_at(&self, use_index: u32, cell: Cell) -> Option<u32> {
        Some(self.uses[use_index as usize].first_node + self.layout_of(use_index).index_at(cell)? as u32)
    }

    /// The cell 0 of each chip that must be entered to reach a use, from the outermost board inwards.
    pub fn path_to(&self, mut use_index: u32) -> Vec<Cell> {
        let mut path = Vec::new();
        while use_index != 0 {
            let Use { parent, first_cell_node, .. } = self.uses[use_index as usize];
            path.push(self.cell_of(parent, first_cell_node));
            use_index = parent;
        }
        path.reverse();
        path
    }

    /// The use that a node belongs to.
    pub fn use_of(&self, node: u32) -> u32 {
        self.uses.partition_point(|used| used.first_node <= node) as u32 - 1
    }

    /// Where a node of some use stands on that use's board.
    pub fn cell_of(&self, use_index: u32, node: u32) -> Cell {
        self.layout_of(use_index).elements[(node - self.uses[use_index as usize].first_node) as usize].at
    }
}

/// The signals of some terminals, given the name of each terminal.
fn signals<'a>(terminals: &[Terminal], names: impl Iterator<Item = &'a Label>) -> Vec<Signal> {
    let mut signals: Vec<Signal> = Vec::new();
    for (terminal, name) in terminals.iter().zip(names) {
        match signals.get_mut(terminal.signal as usize) {
            Some(signal) => signal.mask |= terminal.mask(),
            None => signals.push(Signal { name: name.clone(), mask: terminal.mask() }),
        }
    }
    signals
}
