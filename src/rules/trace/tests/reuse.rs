//! What the solver and the renderer ask of a trace beyond its light.

use std::sync::Arc;

use super::{sketch, sketch_chip};
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::{CpuMachine, CpuTracer, Layout, Limits, Status, Unfolded};

#[test]
fn tools_that_are_put_on_a_loaded_board_and_taken_off_act_as_if_it_were_loaded_anew() {
    let all = Layout::new(&sketch([6, 4], "sun 0 0; crystal 3 3; mirror 3 0 135; not 5 3 180", "").board);
    let mut layout = Layout::new(&sketch([6, 4], "sun 0 0; crystal 3 3", "").board);
    let mut tracer = CpuTracer::default();
    let state = |tracer: &mut CpuTracer, layout: &Layout| {
        tracer.settle(layout, 0, |_| true);
        let mut senders: Vec<usize> = tracer.senders().collect();
        senders.sort_unstable();
        (senders, tracer.target_glows().map(|(index, glow)| (index, glow.lit)).collect::<Vec<_>>())
    };
    tracer.load(&layout);
    (2..4).for_each(|index| tracer.put_tool(&mut layout, index, all.elements[index]));
    assert_eq!(state(&mut tracer, &layout), (vec![0, 2, 3], vec![(1, true)]));
    (2..4).for_each(|_| tracer.pop_tool(&mut layout));
    assert_eq!(state(&mut tracer, &layout), (vec![0], vec![(1, false)]));
}

#[test]
fn a_ray_that_is_reached_again_passes_on_only_what_it_gained() {
    let layout = Layout::new(&sketch([6, 6], "sun 0 2 0 red; sun 2 0 90 yellow; splitter 2 2 135", "").board);
    let (mut tracer, mut eastward) = (CpuTracer::default(), Vec::new());
    tracer.load(&layout);
    tracer.settle(&layout, 0, |gain| {
        if gain.from == 2 && gain.beam.dir.degrees() == 0 {
            eastward.push(gain.beam.color);
        }
        true
    });
    assert_eq!(eastward, [Color::RED, Color::GREEN]);
}

#[test]
fn a_gain_costs_more_the_more_sources_a_round_must_visit() {
    let (suns, mut tracer) = ((0..200).map(|x| format!("sun {x} 0 90;")).collect::<String>(), CpuTracer::default());
    tracer.load(&Layout::new(&sketch([200, 1], &suns, "").board));
    assert_eq!(tracer.work_per_gain(), 4);
}

#[test]
fn a_verdict_leaves_the_light_of_the_last_case() {
    let cases = "cases = [{ off = ['a'] }, {}]";
    let (layout, mut tracer) = (Layout::new(&sketch([3, 1], "sun 0 0 @a", cases).board), CpuTracer::default());
    tracer.verdict(&layout);
    assert_eq!(tracer.rays(&layout).len(), 1);
}

#[test]
fn a_ray_is_opposed_by_another_colour_that_runs_back_along_its_line() {
    let opposed = |rows| {
        let rays = CpuTracer::default().light(&Layout::new(&sketch([9, 9], rows, "").board), 0).rays;
        rays.iter().filter(|ray| ray.is_opposed_among(&rays)).count()
    };
    assert_eq!(opposed("sun 1 2 0 red; sun 6 2 180 green"), 2);
    assert_eq!(opposed("sun 1 2 0 red; sun 6 2 180 red; sun 3 0 90 green"), 0);
    // The filter is met off its centre, so the way back from it is a side lane.
    assert_eq!(opposed("sun 1 1 30; filter 6 4 red; mirror 8 5 210"), 2);
}

#[test]
fn a_revision_knows_its_board_through_every_change() {
    let [one, other] = [(); 2].map(|()| Layout::new(&sketch([1, 1], "", "").board).revision);
    let later = one.next().next();
    assert!(later != one && later != one.next() && later.is_of_same_board(one) && !later.is_of_same_board(other));
}

#[test]
fn each_gain_names_the_one_that_it_came_of() {
    let layout = Layout::new(&sketch([4, 1], "sun 0 0; glyph 1 0; glyph 2 0", "cases = [{}, {}]").board);
    let (mut tracer, mut causes) = (CpuTracer::default(), Vec::new());
    tracer.load(&layout);
    tracer.settle(&layout, 0, |gain| {
        causes.push(gain.cause);
        true
    });
    assert_eq!((causes, layout.cases_like(1)), (vec![None, Some(0), Some(1)], 0b11));
}

#[test]
fn the_lit_targets_are_listed_by_row() {
    let layout = Layout::new(&sketch([3, 3], "sun 1 2 270; glyph 1 1; crystal 1 0; crystal 0 0", "").board);
    let lit = CpuTracer::default().light(&layout, 0).lit(&layout);
    assert!(lit.into_iter().map(|at| at.xy()).eq([[1, 0], [1, 1]]));
}

#[test]
fn a_piece_is_found_by_its_cell_though_a_chip_before_it_has_several_elements() {
    let chip = sketch_chip("wide", [1, 3], "sun 0 0 @a; sun 0 1 @b; sun 0 2 @c");
    // The walls make the second board large enough to get an index of its cells.
    for wall_count in [0, 100] {
        let walls: String = (0..wall_count).map(|x| format!("wall {x} 5;")).collect();
        let board = sketch([100, 6], &format!("chip 0 0 #wide; {walls} sun 1 0 red; crystal 4 0"), &chip).board;
        let board = board.with_placed(vec![Piece::new(Kind::Filter, Cell::new(2, 0)).colored(Color::YELLOW)]);
        let reading = CpuTracer::default().reading(&Arc::new(Layout::new(&board)), 0);
        for cell in board.size.cells().chain([Cell::new(100, 6)]) {
            let found = reading.layout.index_at(cell);
            assert_eq!(found.map(|index| reading.layout.elements[index].optic), board.piece_at(cell).map(Piece::optic));
            assert_eq!(found.is_some_and(|index| reading.layout.is_placed(index)), cell == Cell::new(2, 0));
        }
        assert_eq!(reading.glow_at(Cell::new(1, 0)).unwrap().output, Color::RED);
        assert!(reading.glow_at(Cell::new(4, 0)).unwrap().lit);
    }
}

#[test]
fn each_round_shows_the_ports_and_the_outputs_that_they_give() {
    let rounds = |rows, rest: &str| {
        let mut seen = Vec::new();
        CpuTracer::default().each_round(&Layout::new(&sketch([4, 1], rows, rest).board), 0, |round, gates| {
            seen.push((round, gates[1].ports[0], gates[1].output));
        });
        seen
    };
    let [dark, red, white] = [Color::DARK, Color::RED, Color::WHITE];
    assert_eq!(rounds("not 0 0 red; not 1 0", ""), [(1, dark, white), (2, red, dark), (3, red, dark)]);
    let pass = sketch_chip("pass", [2, 1], "sun 0 0 @in; crystal 1 0 @out");
    assert_eq!(rounds("sun 0 0 red; chip 1 0 #pass", &pass), [(1, red, dark), (2, red, white), (3, red, white)]);
}

#[test]
fn a_loop_is_blamed_when_the_rounds_run_out_but_not_when_the_rays_do() {
    let board = sketch([3, 2], "not 1 0; mirror 2 0 135; mirror 2 1 45; mirror 0 1 135; mirror 0 0 45", "").board;
    let blamed = |limits| {
        let mut machine = CpuMachine::new(Arc::new(Unfolded::with_limits(&board, limits)));
        assert_eq!(machine.run_step().status, Status::Overloaded);
        machine.restless_loops()
    };
    assert_eq!(blamed(Limits { rounds: 3, ..Limits::OF_A_MACHINE }), [(0, Cell::new(1, 0))]);
    assert_eq!(blamed(Limits { rays_in_a_round: 4, ..Limits::OF_A_MACHINE }), []);
}
