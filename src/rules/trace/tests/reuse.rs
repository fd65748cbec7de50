//! What the solver and the renderer ask of a trace beyond its light.

use super::sketch;
use crate::rules::optics::Color;
use crate::rules::trace::{CpuTracer, Layout};

#[test]
fn tools_that_are_put_on_a_loaded_board_and_taken_off_act_as_if_it_were_loaded_anew() {
    let all = Layout::new(&sketch([6, 4], "sun 0 0; crystal 3 3; mirror 3 0 135; not 5 3 180", "").board);
    let (mut layout, mut tracer) =
        (Layout { elements: all.elements[..2].to_vec(), ..all.clone() }, CpuTracer::default());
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
        eastward.extend((gain.from == 2 && gain.beam.dir.degrees() == 0).then_some(gain.beam.color));
        true
    });
    assert_eq!(eastward, [Color::RED, Color::GREEN]);
}

#[test]
fn a_gain_costs_more_the_more_sources_a_round_must_visit() {
    let (suns, mut tracer) = ((0..200).map(|x| format!("sun {x} 0 90;")).collect::<String>(), CpuTracer::default());
    tracer.load(&Layout::new(&sketch([200, 1], &suns, "").board));
    assert_eq!(tracer.work_a_gain(), 4);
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
