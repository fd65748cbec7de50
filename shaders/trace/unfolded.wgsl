// Makes the form of the shaders that traces a machine. `one_board.wgsl` makes the other, and describes the fields that
// the two share. Here `elements` has those of every use of every chip, after those of the outermost board.

const IS_MACHINE = true;

struct UnfoldedElement {
    pose: u32,
    partner_and_color: u32,
    named_by: vec2u,
    node: Node,
}

alias Element = UnfoldedElement;

fn node_at(element: u32) -> Node {
    return elements[element].node;
}
