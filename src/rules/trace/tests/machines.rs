//! Machines whose steps were worked out by hand. They run on both engines.

use std::sync::Arc;

use super::literal_machine::LiteralMachine;
use super::{agreed, sketch, sketch_chip};
use crate::gpu::GpuMachine;
use crate::rules::board::{Board, Cell};
use crate::rules::optics::Color;
use crate::rules::trace::{
    CpuMachine, CpuTracer, EngineError, Layout, Light, Limits, Machine, MachineState, Status, StepResult, Unfolded,
    step_both,
};

/// Runs every step on both engines, and gives the CPU's answers once the GPU's have been seen to be the same.
struct BothEngines {
    cpu: CpuMachine,
    gpu: GpuMachine,
}

impl Machine for BothEngines {
    fn unfolded(&self) -> &Arc<Unfolded> {
        self.cpu.unfolded()
    }

    fn set_input(&mut self, input: usize, number: u64) {
        self.cpu.set_input(input, number);
        self.gpu.set_input(input, number);
    }

    fn step(&mut self) -> Result<StepResult, EngineError> {
        let (result, difference) = step_both(&mut self.cpu, &mut self.gpu)?;
        assert_eq!(difference, None);
        Ok(result)
    }

    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError> {
        self.cpu.lights(uses)
    }

    fn state(&mut self) -> Result<MachineState, EngineError> {
        self.cpu.state()
    }

    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError> {
        self.gpu.restore(state)?;
        self.cpu.restore(state)
    }
}

fn machine_of(board: &Board) -> BothEngines {
    let unfolded = Arc::new(Unfolded::new(board));
    BothEngines { cpu: CpuMachine::new(unfolded.clone()), gpu: GpuMachine::for_tests(unfolded) }
}

fn machine(size: [u16; 2], rows: &str, chips: &str) -> BothEngines {
    machine_of(&sketch(size, rows, chips).board)
}

/// The only output in each step, for a row of inputs a step.
fn outputs<const N: usize>(machine: &mut BothEngines, rows: &[[u64; N]]) -> Vec<u64> {
    let rows: Vec<Vec<u64>> = rows.iter().map(|row| row.to_vec()).collect();
    machine.run(&rows).unwrap().iter().map(|result| result.outputs[0]).collect()
}

fn invert() -> String {
    sketch_chip("invert", [3, 1], "sun 0 0 @in; not 1 0; crystal 2 0 @out")
}

fn blinker() -> BothEngines {
    let rows =
        "chip 1 1 #invert; phosphor 3 1; splitter 5 1 135; crystal 7 1 @lamp; portal 5 2 270 ~back; portal 0 1 ~back";
    machine([8, 3], rows, &invert())
}

/// Chips from `c0`, whose board is `innermost`, up to `c{depth - 1}`. Each holds `count` of the one before, in series.
fn nested_chips(innermost: &str, depth: usize, count: u16) -> String {
    let outer = (1..depth).map(|level| {
        let chips: String = (1..=count).map(|x| format!("chip {x} 0 #c{};", level - 1)).collect();
        sketch_chip(&format!("c{level}"), [1024, 1024], &format!("sun 0 0 @in; {chips} crystal 1023 0 @out"))
    });
    sketch_chip("c0", [1024, 1024], innermost) + &outer.collect::<String>()
}

#[test]
fn a_phosphor_that_is_fed_its_own_opposite_blinks() {
    assert_eq!(outputs(&mut blinker(), &[[]; 5]), [0, 1, 0, 1, 0]);
}

#[test]
fn a_loop_of_gates_remembers_from_step_to_step_but_not_from_case_to_case() {
    // q = set or (q and not reset).
    let rows = "sun 3 0 90 @set; sun 0 5 @reset; not 1 5; and 3 5 270; or 3 3; splitter 5 3 135; mirror 5 5 45; crystal 7 3 @q";
    let level = sketch([8, 6], rows, "cases = [{ off = ['reset'] }, { off = ['set', 'reset'], dark = ['q'] }]");
    let steps = [[0, 0], [1, 0], [0, 0], [0, 0], [0, 1], [0, 0]];
    assert_eq!(outputs(&mut machine_of(&level.board), &steps), [0, 1, 1, 1, 0, 0]);
    assert!(CpuTracer::default().wins(&level.board));
}

#[test]
fn phosphors_in_a_row_all_shift_at_once_and_keep_three_bits_each() {
    let mut register =
        machine([5, 1], "sun 0 0 @in *3; phosphor 1 0; phosphor 2 0; phosphor 3 0; crystal 4 0 @out *3", "");
    assert_eq!(outputs(&mut register, &[[5], [2], [7], [0], [1], [0], [0], [0]]), [0, 0, 0, 5, 2, 7, 0, 1]);
}

#[test]
fn a_phosphor_takes_only_the_last_round_and_only_at_its_back() {
    // The second not gate flashes in round 2 alone, and the sun shines on the phosphor's flank.
    let mut machine = machine([4, 2], "not 0 0; not 1 0; phosphor 2 0; sun 2 1 270; crystal 3 0 @out", "");
    assert_eq!(outputs(&mut machine, &[[]; 3]), [0, 0, 0]);
}

#[test]
fn the_pieces_of_one_name_carry_one_number_up_to_its_highest_bit() {
    let suns = "sun 0 0 @n *3 ^61; sun 0 1 @n ^1 blue; sun 0 2 @other; sun 0 3 green;";
    let targets = "crystal 1 0 @m *3; crystal 1 1 @m ^63 red; crystal 1 2 @m ^1; crystal 1 3 @m *3 ^8";
    let mut machine = machine([2, 4], &format!("{suns} {targets}"), "");
    let masks: Vec<(&str, u64)> = machine.unfolded().inputs.iter().map(|input| (&*input.name, input.mask)).collect();
    assert_eq!(masks, [("n", 7 << 61 | 2), ("other", 1)]);
    // The sun with no name always gives green, which is 2, at place 8. Blue light counts at a red target.
    assert_eq!(outputs(&mut machine, &[[0, 0], [5 << 61, 0], [3, 0], [1 << 61, 1]]), [512, 517, 1 << 63 | 512, 515]);
    assert!(machine.set_input_named("other", 0) && !machine.set_input_named("m", 1));
    assert_eq!(machine.step().unwrap().outputs, [513]);
}

#[test]
fn a_pin_of_three_bits_passes_a_colour_and_one_of_one_bit_does_not() {
    let through = |inside| {
        let chip = sketch_chip("c", [2, 1], inside);
        outputs(&mut machine([3, 1], "sun 0 0 @in *3; chip 1 0 #c; crystal 2 0 @out *3", &chip), &[[0], [1], [6]])
    };
    assert_eq!(through("sun 0 0 @in *3; crystal 1 0 @out *3"), [0, 1, 6]);
    assert_eq!(through("sun 0 0 @in *3; crystal 1 0 @out"), [0, 7, 7]);
    assert_eq!(through("sun 0 0 @in green; crystal 1 0 @out *3"), [0, 2, 2]);
}

#[test]
fn pins_lie_to_the_right_of_where_a_chip_faces_in_the_order_of_its_pieces() {
    // Input 0 is "b" and input 1 is "a". Both suns of "a" follow it, and it is the only way to the outputs.
    let inside = "sun 0 2 @b; sun 0 0 @a; sun 0 1 @a; crystal 1 0 @x; crystal 1 1 @x ^1";
    let rows = "chip 1 1 90 #c; sun 1 0 90 @in; sun 0 0 90 @in ^1; crystal 1 2 @out; crystal 0 2 @out ^1";
    let mut machine = machine([2, 3], rows, &sketch_chip("c", [2, 3], inside));
    assert_eq!(outputs(&mut machine, &[[1], [2]]), [0, 3]);
}

#[test]
fn each_pin_takes_one_round_at_any_depth() {
    for depth in [1, 2, 16] {
        let chips = nested_chips("sun 0 0 @in; crystal 1 0 @out", depth, 1);
        let mut machine = machine([3, 1], &format!("sun 0 0 @in; chip 1 0 #c{}; crystal 2 0 @out", depth - 1), &chips);
        let results = machine.run(&[vec![0], vec![1], vec![1], vec![0]]).unwrap();
        // A change passes a pin on the way in and one on the way out of each chip. One more round sees it rest.
        let passing = 2 * depth as u32 + 1;
        let seen: Vec<_> = results.iter().map(|result| (result.rounds, result.outputs[0])).collect();
        assert_eq!(seen, [(1, 0), (passing, 1), (1, 1), (passing, 0)]);
    }
}

#[test]
fn each_use_of_a_chip_has_its_own_phosphors_and_its_own_light() {
    let chips = nested_chips("sun 0 0 @in; phosphor 1 0; crystal 2 0 @out", 2, 2);
    let mut machine = machine([4, 1], "sun 0 0 @in; chip 1 0 #c1; chip 2 0 #c1; crystal 3 0 @out", &chips);
    let unfolded = machine.unfolded().clone();
    assert_eq!((unfolded.plans.len(), unfolded.uses.len()), (3, 7));
    assert_eq!(outputs(&mut machine, &[[1], [0], [0], [0]]), [0; 4]);
    // In the fourth step the third of the four phosphors shines.
    for (path, is_shining) in [([1, 1], false), ([1, 2], false), ([2, 1], true), ([2, 2], false)] {
        let path = path.map(|x| Cell::new(x, 0));
        let use_index = unfolded.use_at(&path).unwrap();
        let light = machine.light(use_index).unwrap();
        assert_eq!(light.rays.iter().any(|ray| ray.from == Cell::new(1, 0)), is_shining, "{path:?}");
        assert_eq!(unfolded.path_to(use_index), path);
    }
    assert_eq!(outputs(&mut machine, &[[0], [0]]), [1, 0]);
    assert_eq!([0, 3].map(|x| unfolded.use_at(&[Cell::new(x, 0)])), [None, None]);
}

#[test]
fn a_machine_of_the_largest_size_runs_with_one_plan_for_each_chip() {
    // 5,832 uses of a chip of 42 pieces, in series, each of which inverts its input.
    let walls: String = (0..39).map(|x| format!("wall {x} 1;")).collect();
    let chips = nested_chips(&format!("sun 0 0 @in; not 1 0; crystal 1023 0 @out; {walls}"), 4, 18);
    let mut machine = machine([3, 1], "sun 0 0 @in; chip 1 0 #c3; crystal 2 0 @out", &chips);
    assert!(
        machine.unfolded().node_count > 250_000
            && machine.unfolded().plans.len() == 5
            && machine.cpu.netlist().is_some()
    );
    // Starting dark, every inverter would switch thousands of times. So it starts from rest, as a longer run would.
    let mut state = MachineState::dark(machine.unfolded());
    let unfolded = machine.unfolded().clone();
    let inverters = unfolded.uses.iter().filter(|used| used.plan == unfolded.uses.last().unwrap().plan);
    for (turn, used) in inverters.enumerate() {
        if turn % 2 == 0 {
            state.0[used.first_node as usize + 1] = Color::WHITE;
            state.0[used.first_cell_node as usize] = Color::WHITE;
        } else {
            state.0[used.first_node as usize] = Color::WHITE;
        }
    }
    machine.restore(&state).unwrap();
    let results = machine.run(&[vec![0], vec![1]]).unwrap();
    // A change passes 5,832 gates, and two pins for each of the 1 + 18 + 324 + 5,832 chips.
    let seen: Vec<_> = results.iter().map(|result| (result.rounds, result.outputs[0])).collect();
    assert_eq!(seen, [(1, 0), (5832 + 2 * 6175 + 1, 1)]);
}

#[test]
fn a_step_that_does_not_settle_gives_no_outputs_and_changes_no_state() {
    // While its input is lit, the nand gate feeds itself its own opposite.
    let ring = "sun 1 0 90 @in; nand 1 1; mirror 2 1 135; mirror 2 2 45; mirror 1 2 135";
    let rows = "sun 0 0 @go; chip 1 0 #ring; sun 0 1 @n *3; phosphor 1 1; crystal 2 1 @out *3";
    let mut machine = machine([3, 2], rows, &sketch_chip("ring", [3, 3], ring));
    assert_eq!(outputs(&mut machine, &[[0, 5]]), [0]);
    let before = machine.state().unwrap();
    let results = machine.run(&[vec![1, 2], vec![0, 3]]).unwrap();
    assert_eq!((results.len(), results[0].status, results[0].outputs.len()), (1, Status::Unstable, 0));
    assert!(machine.light(1).unwrap().glow_at(machine.unfolded().layout_of(1), Cell::new(1, 1)).unwrap().flickers);
    assert_eq!(machine.state().unwrap(), before);
    assert_eq!(outputs(&mut machine, &[[0, 0]]), [5]);
}

#[test]
fn a_state_can_be_put_back_into_the_same_machine_or_a_new_one_but_not_into_another() {
    let mut first = blinker();
    outputs(&mut first, &[[]]);
    let state = first.state().unwrap();
    outputs(&mut first, &[[]]);
    for mut machine in [first, blinker()] {
        machine.restore(&state).unwrap();
        assert_eq!(outputs(&mut machine, &[[]; 2]), [1, 0]);
    }
    let refusal = machine([1, 1], "sun 0 0", "").restore(&state).unwrap_err();
    assert_eq!(refusal.to_string(), "this state was taken from another machine");
}

#[test]
fn the_rays_inside_every_use_count_towards_the_limit_but_not_in_a_case() {
    // Once all is lit there are three rays outside, and two inside each chip.
    let chip = sketch_chip("c", [3, 1], "sun 0 0 @in; filter 1 0 red; crystal 2 0 @out");
    let board = sketch([4, 1], "sun 0 0; chip 1 0 #c; chip 2 0 #c; crystal 3 0", &chip).board;
    let ending = |rays_in_a_round| {
        let layout = Layout::new(&board).with_limits(Limits { rays_in_a_round, ..Limits::OF_A_MACHINE });
        let outcome = agreed(layout).0[0].outcome;
        (outcome.status, outcome.rounds, outcome.ray_count, outcome.passed)
    };
    assert_eq!([ending(7), ending(6)], [(Status::Stable, 5, 3, true), (Status::Overloaded, 5, 0, false)]);
}

#[test]
fn only_a_board_with_a_chip_or_a_phosphor_has_the_limits_of_a_machine_in_its_cases() {
    let limits = |rows| Layout::new(&sketch([1, 1], rows, &invert()).board).limits;
    assert_eq!([limits("chip 0 0 #invert"), limits("phosphor 0 0")], [Limits::OF_A_MACHINE; 2]);
    assert_eq!(limits("sun 0 0 @a *3"), Limits::OF_THE_RULES);
}

#[test]
fn the_cases_of_a_board_with_chips_switch_only_its_own_suns_and_each_starts_dark() {
    let cases = "cases = [{ dark = ['out'] }, { off = ['in'] }, { dark = ['out'] }, {}]\n";
    let board =
        sketch([3, 1], "sun 0 0 @in; chip 1 0 #invert; crystal 2 0 @out", &(cases.to_owned() + &invert())).board;
    let verdict = CpuTracer::default().verdict(&Layout::new(&board));
    let seen: Vec<_> = verdict.cases.iter().map(|case| (case.passed, case.rounds)).collect();
    assert_eq!(seen, [(true, 4), (true, 3), (true, 4), (false, 4)]);
}

#[test]
fn a_long_bus_is_wired_and_a_crowd_of_gates_on_one_is_flooded_to_the_same_end() {
    // Each not gate shines down on a splitter, which sends its light east through all the later splitters.
    for (count, is_fully_wired) in [(80, true), (200, false)] {
        let taps: String =
            (0..count).map(|x| format!("sun {x} 0 90 @in ^{}; not {x} 1 90; splitter {x} 2 135;", x % 2)).collect();
        let unfolded =
            Arc::new(Unfolded::new(&sketch([count + 1, 3], &format!("{taps} crystal {count} 2 @out"), "").board));
        let mut machine = CpuMachine::new(unfolded.clone());
        let mut literal = LiteralMachine::new(unfolded);
        assert_eq!(machine.netlist().is_some(), is_fully_wired);
        for (input, output) in [(0, 1), (3, 0), (1, 1), (2, 1), (3, 0)] {
            machine.set_input(0, input);
            literal.set_input(0, input);
            let (result, difference) = step_both(&mut machine, &mut literal).unwrap();
            assert_eq!((result.outputs, difference), (vec![output], None));
        }
    }
}

#[test]
fn a_difference_is_found_inside_a_chip_in_an_output_and_in_the_state() {
    let said = |[ours, theirs]: [[&str; 2]; 2]| {
        let build = |[inside, outside]: [&str; 2]| {
            let chips = nested_chips(&format!("sun 0 0 @in; {inside}"), 2, 1);
            machine([3, 1], &format!("sun 0 0; {outside}; chip 2 0 #c1"), &chips)
        };
        let difference = step_both(&mut build(ours), &mut build(theirs)).unwrap().1;
        difference.map_or(String::new(), |difference| difference.between(["CPU", "GPU"]))
    };
    let plain = ["filter 1 0 red", "glyph 1 0 @g"];
    assert_eq!(said([plain, plain]), "");
    assert_eq!(
        said([plain, ["filter 1 0 blue", plain[1]]]),
        "in the chip at [1, 0], in the chip at [2, 0], the CPU has a red ray from [1, 0] at 0° in lane 0 off the board, \
         but the GPU has a blue ray from [1, 0] at 0° in lane 0 off the board"
    );
    assert_eq!(said([plain, [plain[0], "glyph 1 0 @g ^2"]]), "the CPU gives 1 for \"g\", but the GPU gives 4");
    assert_eq!(
        said([["sun 0 1 0; phosphor 1 1", plain[1]], ["sun 0 1 0; not 1 1", plain[1]]]),
        "in the chip at [1, 0], in the chip at [2, 0], the CPU keeps white in the piece at [1, 1], but the GPU keeps dark"
    );
}
