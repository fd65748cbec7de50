//! Puts a board or a machine in the tracer's buffers, and lists the casts that it needs.

use super::buffers::Capacity;
use super::casts::Casts;
use super::nodes::NodeList;
use super::pipelines::Form;
use super::records::Element;
use super::resources::Resources;
use super::scout_limits::ScoutLimits;
use super::side_by_side::NetRoom;
use super::work::WorkSplit;
use crate::gpu::{Gpu, GpuError};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::{self, Layout, Unfolded};

/// The shaders number elements in 19 bits. That is enough for every machine that the rules allow.
const MAX_UNFOLDED_ELEMENTS: u32 = 1 << 19;

/// What the buffers hold. Several traces may run on one upload, and only the first of them casts.
pub struct Upload {
    pub form: Form,
    pub element_count: u32,
    pub source_count: u32,
    /// How many words of the table of rays hold colours.
    pub color_word_count: u32,
    pub needs_wires: bool,
    /// This is set if the cases are to be settled side by side.
    pub net_room: Option<NetRoom>,
    /// This is set if scouts go before the cast, and may make it needless.
    pub scout_limits: Option<ScoutLimits>,
    pub split: WorkSplit,
    pub casts: Casts,
    /// Whether the counters, gates and colours of whatever was there before have been cleared.
    pub is_cleared: bool,
    /// The bytes that were written.
    pub bytes: usize,
}

impl Upload {
    /// Uploads a layout that has no chips. `split` overrides the one that suits it.
    pub fn of_one_board(
        gpu: &Gpu,
        resources: &mut Resources,
        layout: &Layout,
        split: Option<WorkSplit>,
    ) -> Result<Self, GpuError> {
        debug_assert!(!layout.has_chips());
        resources.prepare(gpu, Form::OneBoard, Capacity::for_one_board(layout))?;
        let element_count = layout.elements.len() as u32;
        let suited_to = if layout.held.is_some() { WorkSplit::suited_to_a_picture } else { WorkSplit::suited_to };
        let given_split = split;
        let split = given_split.unwrap_or_else(|| suited_to(element_count));
        let mut lists: Vec<u32> = layout.indices_of(Kind::is_source).collect();
        let source_count = lists.len() as u32;
        let casts = Casts::of(&[(layout, 0)], split.casts_per_submission, &mut lists);
        let scout_limits = match given_split {
            Some(split) => split.scout_limits,
            None => ScoutLimits::suited_to(gpu, element_count, source_count, casts.directions),
        };
        if scout_limits.is_some() {
            resources.prepare_scouts(gpu);
        }
        gpu.write(&resources.buffers.lists, 0, &lists);
        Ok(Self {
            form: Form::OneBoard,
            element_count,
            source_count,
            color_word_count: element_count * Dir::COUNT as u32 * 4,
            needs_wires: layout.held.is_none() && layout.indices_of(Kind::has_ports).next().is_some(),
            net_room: None,
            scout_limits,
            split,
            casts,
            is_cleared: false,
            bytes: size_of_val(&*lists) + write_elements(gpu, resources, layout),
        })
    }

    /// Uploads a machine, with room for `number_bytes` of its steps' inputs and outputs.
    pub fn of_machine(
        gpu: &Gpu,
        resources: &mut Resources,
        unfolded: &Unfolded,
        number_bytes: u64,
        split: Option<WorkSplit>,
    ) -> Result<Self, GpuError> {
        if unfolded.node_count > MAX_UNFOLDED_ELEMENTS {
            return Err(GpuError::MachineTooLarge { cells: unfolded.node_count, limit: MAX_UNFOLDED_ELEMENTS });
        }
        let nodes = NodeList::of(unfolded);
        resources.prepare(gpu, Form::Unfolded, Capacity::for_machine(unfolded, &nodes, number_bytes))?;
        gpu.write(&resources.buffers.elements, 0, &nodes.elements);
        let split = split.unwrap_or_else(|| WorkSplit::suited_to(unfolded.node_count));
        let boards: Vec<_> = unfolded.plans.iter().map(|plan| &*plan.layout).zip(nodes.first_elements).collect();
        let mut lists = nodes.sources;
        let source_count = lists.len() as u32;
        let casts = Casts::of(&boards, split.casts_per_submission, &mut lists);
        gpu.write(&resources.buffers.lists, 0, &lists);
        Ok(Self {
            form: Form::Unfolded,
            element_count: unfolded.node_count,
            source_count,
            color_word_count: nodes.color_words,
            needs_wires: true,
            net_room: None,
            scout_limits: None,
            split,
            casts,
            is_cleared: false,
            bytes: size_of_val(&*nodes.elements) + size_of_val(&*lists),
        })
    }

    /// Has the cases of what was just uploaded settled side by side, if there are enough of them for that to pay.
    pub fn plan_for_cases(&mut self, gpu: &Gpu, resources: &mut Resources, layout: &Layout) {
        if layout.held.is_none() && layout.case_count >= self.split.min_cases_side_by_side {
            self.net_room = NetRoom::for_elements(self.element_count);
        }
        if self.net_room.is_some() {
            resources.prepare_side_by_side(gpu);
        }
    }

    /// Gives the sources of an uploaded layout the outputs that `layout` holds. The two must have the same geometry.
    pub fn with_outputs_of(self, gpu: &Gpu, resources: &Resources, layout: &Layout) -> Self {
        debug_assert_eq!(self.element_count as usize, layout.elements.len());
        Self { bytes: write_elements(gpu, resources, layout), ..self }
    }
}

/// Writes the elements of one board, and returns their size in bytes. A source that is held has its output as its colour.
fn write_elements(gpu: &Gpu, resources: &Resources, layout: &Layout) -> usize {
    let record = |(index, &(mut element)): (usize, &trace::Element)| {
        if let Some(held) = &layout.held
            && element.optic.kind.is_source()
        {
            element.optic.color = held.outputs[index];
        }
        Element::from(&element)
    };
    let elements: Vec<Element> = layout.elements.iter().enumerate().map(record).collect();
    gpu.write(&resources.buffers.elements, 0, &elements);
    size_of_val(&*elements)
}
