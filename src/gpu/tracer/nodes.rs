//! Lays an unfolded machine out as one list of elements, and gives each its room in the tables of colours and hits.
//!
//! Every use of a chip needs colours of its own. Hits depend only on geometry, so all uses of one plan share theirs, and
//! only the first use is cast.

use super::records::{Element, Node, TerminalRole, UnfoldedElement};
use crate::rules::optics::{Dir, Optic, Shape};
use crate::rules::trace::{Terminal, Unfolded};

/// A direction has 32 slots, and a word holds the colours of eight.
const COLOR_WORDS_PER_DIRECTION: u32 = 4;
/// Lane 0 is slot 15 of its direction, which lies in this word.
const WORD_OF_LANE_ZERO: u32 = 1;

pub struct NodeList {
    pub elements: Vec<UnfoldedElement>,
    /// The indices of the elements that are sources.
    pub sources: Vec<u32>,
    /// For each plan, the first element of its first use.
    pub first_elements: Vec<u32>,
    pub color_words: u32,
    /// A row is the hits of all lanes of one direction.
    pub hit_rows: u32,
}

impl NodeList {
    pub fn of(unfolded: &Unfolded) -> Self {
        let mut elements: Vec<UnfoldedElement> = Vec::with_capacity(unfolded.node_count as usize);
        let mut sources = Vec::new();
        let mut first_elements = vec![None; unfolded.plans.len()];
        let mut color_words = 0;
        let mut hit_rows = 0;
        for (use_index, used) in (0..).zip(&unfolded.uses) {
            debug_assert_eq!(used.first_node as usize, elements.len());
            let plan = &unfolded.plans[used.plan as usize];
            let first_use = *first_elements[used.plan as usize].get_or_insert(used.first_node);
            for (index, element) in (0..).zip(&plan.layout.elements) {
                let optic = element.optic;
                let hit_base = if first_use == used.first_node {
                    allot(&mut hit_rows, optic, 1, 0)
                } else {
                    elements[(first_use + index) as usize].node.hit_base
                };
                let color_base = allot(&mut color_words, optic, COLOR_WORDS_PER_DIRECTION, WORD_OF_LANE_ZERO);
                if optic.kind.is_source() {
                    sources.push(used.first_node + index);
                }
                let Element { pose, partner_and_color, named_by } = element.into();
                let node = Node { first_element: used.first_node, color_base, hit_base, use_index, ..Node::default() };
                elements.push(UnfoldedElement { pose, partner_and_color, named_by, node });
            }

            // Join the named suns and targets to the machine's numbers, or to the cells of their chip. Those cells belong
            // to the parent, which is already in the list.
            let is_outermost = use_index == 0;
            let first_link = if is_outermost { 0 } else { used.first_cell_node };
            let (input, output) = if is_outermost {
                (TerminalRole::MachineInput, TerminalRole::MachineOutput)
            } else {
                (TerminalRole::InputPin, TerminalRole::OutputPin)
            };
            for (terminals, role) in [(&plan.inputs, input), (&plan.outputs, output)] {
                for &Terminal { element, signal, place, bits } in terminals {
                    let (index, link) = (used.first_node + element, first_link + signal);
                    let mut next_sun = 0;
                    if role == TerminalRole::InputPin {
                        next_sun = std::mem::replace(&mut elements[link as usize].node.next_sun, index);
                    }
                    let place_and_bits = u32::from(place) | u32::from(bits) << 8;
                    let node = &mut elements[index as usize].node;
                    *node = Node { role: role as u32, link, next_sun, place_and_bits, ..*node };
                }
            }
        }
        debug_assert!(first_elements.iter().all(Option::is_some), "every plan has a use");
        Self {
            elements,
            sources,
            first_elements: first_elements.into_iter().flatten().collect(),
            color_words,
            hit_rows,
        }
    }
}

/// Takes an element's entries from a table that has `length` so far, and `per_direction` for each direction of a piece that
/// passes light on. Returns the base to which a shader adds `per_direction * direction`, and then the entry within those.
fn allot(length: &mut u32, optic: Optic, per_direction: u32, entry_of_lane_zero: u32) -> u32 {
    let start = *length;
    if optic.kind.is_source() {
        // A source has one ray, so it gets only that entry. The base may wrap, and the shader's sum then wraps back.
        *length += 1;
        return start.wrapping_sub(per_direction * optic.angle.index() as u32 + entry_of_lane_zero);
    }
    // A wall and a pit send nothing.
    if !matches!(optic.kind.shape(), Shape::Block | Shape::Hole) {
        *length += per_direction * Dir::COUNT as u32;
    }
    start
}
