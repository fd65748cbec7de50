use std::sync::Arc;

use rand::RngExt as _;

use super::{Bit, Circuit, Graph, NoCircuit, Node};
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::tests::random_machine;
use crate::rules::trace::{CpuMachine, Machine, Unfolded};
use crate::rules::verify::seeded;

/// Works out every gate in 64 cases at once, from the values of the variables.
fn work_out(graph: &Graph, values: &mut [u64]) {
    for (index, node) in graph.nodes().iter().enumerate() {
        match *node {
            Node::And(a, b) => values[index] = value_of(values, a) & value_of(values, b),
            Node::Xor(a, b) => values[index] = value_of(values, a) ^ value_of(values, b),
            Node::Zero | Node::Variable => {}
        }
    }
}

fn value_of(values: &[u64], bit: Bit) -> u64 {
    if bit.is_inverted() { !values[bit.node()] } else { values[bit.node()] }
}

#[test]
fn simplified_gates_keep_their_truth_tables() {
    const VARIABLES: [u64; 3] = [0xAAAA_AAAA_AAAA_AAAA, 0xCCCC_CCCC_CCCC_CCCC, 0xF0F0_F0F0_F0F0_F0F0];
    for seed in 0..200 {
        let mut random = seeded(seed);
        let mut graph = Graph::default();
        let mut known = vec![(Bit::ZERO, 0)];
        known.extend(VARIABLES.map(|table| (graph.variable(), table)));
        for _ in 0..40 {
            let [(a, of_a), (b, of_b)] = [(); 2].map(|()| known[random.random_range(0..known.len())]);
            let rows: [bool; 4] = random.random();
            let minterms = [!of_a & !of_b, of_a & !of_b, !of_a & of_b, of_a & of_b];
            let table = (0..4).filter(|&row| rows[row]).map(|row| minterms[row]).sum();
            known.push((graph.table(rows, a, b), table));
        }
        let mut values = vec![0; graph.nodes().len()];
        values[1..4].copy_from_slice(&VARIABLES);
        work_out(&graph, &mut values);
        assert!(known.iter().all(|&(bit, table)| value_of(&values, bit) == table), "seed {seed}");
    }
}

#[test]
fn four_nands_are_seen_to_be_one_xor() {
    let mut graph = Graph::default();
    let (a, b) = (graph.variable(), graph.variable());
    let middle = !graph.and(a, b);
    let (upper, lower) = (!graph.and(a, middle), !graph.and(b, middle));
    assert_eq!(!graph.and(upper, lower), graph.xor(a, b));
}

#[test]
fn the_logic_of_a_random_machine_gives_the_tracers_numbers() {
    let mut with_registers = 0;
    for seed in 0..1000 {
        let mut random = seeded(seed);
        let mut machine = CpuMachine::new(Arc::new(Unfolded::new(&random_machine(&mut random))));
        let Ok(circuit) = Circuit::of(&machine) else { continue };
        with_registers += usize::from(!circuit.registers.is_empty());
        let mut values = vec![0; circuit.graph.nodes().len()];
        for _ in 0..6 {
            for (input, bits) in circuit.inputs.iter().enumerate() {
                let number: u64 = random.random();
                machine.set_input(input, number);
                for &(place, bit) in bits {
                    values[bit.node()] = number >> place & 1;
                }
            }
            work_out(&circuit.graph, &mut values);
            let number_of = |bits: &Vec<(u8, Bit)>| -> u64 {
                bits.iter().map(|&(place, bit)| (value_of(&values, bit) & 1) << place).sum()
            };
            let outputs: Vec<u64> = circuit.outputs.iter().map(number_of).collect();
            assert_eq!(outputs, machine.run_step().outputs, "seed {seed}");
            let before = values.clone();
            for register in &circuit.registers {
                values[register.now.node()] = value_of(&before, register.next);
            }
        }
    }
    assert!(with_registers > 30, "{with_registers}");
}

#[test]
fn a_loop_is_named_by_its_own_gates_and_not_by_those_that_lead_to_it() {
    let piece = |kind, x, y, angle| Piece::new(kind, Cell::new(x, y)).facing(Dir::new(angle));
    // A NOT shines down on the left port of an OR, whose light goes round to its own right port.
    let pieces = vec![
        piece(Kind::Not, 0, 0, 6),
        piece(Kind::Or, 0, 1, 0),
        piece(Kind::Mirror, 1, 1, 9),
        piece(Kind::Mirror, 1, 2, 3),
        piece(Kind::Mirror, 0, 2, 9),
    ];
    let machine = CpuMachine::new(Arc::new(Unfolded::new(&Board::new(Size::new(2, 3), pieces))));
    assert_eq!(Circuit::of(&machine).unwrap_err(), NoCircuit::Loop(vec![(0, Cell::new(0, 1))]));
    assert_eq!(Circuit::around_loops(&machine).unwrap().timed_gates.len(), 2);
}
