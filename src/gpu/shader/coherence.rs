//! A test's search for words that threads could read stale.
//!
//! naga does not mark storage buffers as coherent on Vulkan and OpenGL. A plain word that one thread writes before a
//! barrier may therefore still look unchanged to another thread after it. A software adapter never shows that, so the
//! shaders' text is searched instead.

use std::collections::BTreeSet;

use naga::{AddressSpace, Block, Expression, Function, Handle, Module, Statement, TypeInner};

use super::Shader;

#[derive(Default)]
struct Accesses {
    has_barrier: bool,
    /// Plain places in storage buffers, such as `gates.latch`. The elements of an array count as one place.
    read: BTreeSet<String>,
    written: BTreeSet<String>,
}

/// The plain places in storage that `module` both writes and reads, if it has any barrier. It must have been cut down
/// to one entry point.
pub fn plain_words_that_cross_a_barrier(module: &Module) -> BTreeSet<String> {
    let mut accesses = Accesses::default();
    let functions = module.functions.iter().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter().map(|entry| &entry.function)) {
        for (_, expression) in function.expressions.iter() {
            if let Expression::Load { pointer } = *expression {
                accesses.read.extend(plain_place(module, function, pointer));
            }
        }
        note_statements(module, function, &function.body, &mut accesses);
    }
    if !accesses.has_barrier {
        return BTreeSet::new();
    }
    // A whole struct may be written where one of its members is read, or the other way round.
    let holds = |outer: &str, inner: &str| inner == outer || inner.starts_with(&format!("{outer}."));
    let is_read = |written: &String| accesses.read.iter().any(|read| holds(read, written) || holds(written, read));
    accesses.written.iter().filter(|written| is_read(written)).cloned().collect()
}

fn note_statements(module: &Module, function: &Function, block: &Block, accesses: &mut Accesses) {
    for statement in block {
        let inner_blocks = match statement {
            Statement::Block(inner) => vec![inner],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Statement::Store { pointer, .. } => {
                accesses.written.extend(plain_place(module, function, *pointer));
                continue;
            }
            Statement::ControlBarrier(_) | Statement::WorkGroupUniformLoad { .. } => {
                accesses.has_barrier = true;
                continue;
            }
            _ => continue,
        };
        for inner in inner_blocks {
            note_statements(module, function, inner, accesses);
        }
    }
}

/// The name of the place that `pointer` leads to, if that is in a storage buffer and is not atomic.
fn plain_place(module: &Module, function: &Function, pointer: Handle<Expression>) -> Option<String> {
    match place_and_type(module, function, pointer)? {
        (_, TypeInner::Atomic(_)) => None,
        (name, _) => Some(name),
    }
}

fn place_and_type<'a>(
    module: &'a Module,
    function: &Function,
    pointer: Handle<Expression>,
) -> Option<(String, &'a TypeInner)> {
    let (base, index) = match function.expressions[pointer] {
        Expression::GlobalVariable(global) => {
            let global = &module.global_variables[global];
            let AddressSpace::Storage { .. } = global.space else { return None };
            return Some((global.name.clone()?, &module.types[global.ty].inner));
        }
        Expression::AccessIndex { base, index } => (base, index as usize),
        Expression::Access { base, .. } => (base, 0),
        _ => return None,
    };
    let (name, outer) = place_and_type(module, function, base)?;
    Some(match outer {
        TypeInner::Struct { members, .. } => {
            (format!("{name}.{}", members[index].name.as_ref()?), &module.types[members[index].ty].inner)
        }
        TypeInner::Array { base, .. } => (name, &module.types[*base].inner),
        // The parts of a vector count as one place too.
        _ => (name, outer),
    })
}

#[test]
fn a_plain_word_that_is_written_and_read_round_a_barrier_is_found() {
    const SOURCE: &str = "
        struct Cell { plain: vec2u, safe: atomic<u32>, fixed: u32, result: u32 }
        @group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
        fn pass_on(me: u32) { if me > 0u { cells[me].plain.y = 1u; } atomicStore(&cells[me].safe, 1u); }
        fn take(me: u32) { cells[me].result = cells[0].plain.y + atomicLoad(&cells[0].safe) + cells[me].fixed; }
        @compute @workgroup_size(2) fn together(@builtin(local_invocation_index) me: u32) {
            pass_on(me); storageBarrier(); take(me);
        }
        @compute @workgroup_size(1) fn alone() { pass_on(0u); take(0u); }";
    let shader = Shader { label: "racy", files: &[SOURCE], constants: String::new };
    let found = |entry_point| Vec::from_iter(plain_words_that_cross_a_barrier(&shader.reached_from(entry_point)));
    assert_eq!((found("together"), found("alone")), (vec!["cells.plain".to_owned()], vec![]));
}
