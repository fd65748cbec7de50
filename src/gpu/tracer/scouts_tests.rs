//! Scouted boards have the CPU's light, whether the scouts finish or give up.

use std::sync::Arc;

use super::scout_limits::ScoutLimits;
use super::work::WorkSplit;
use crate::gpu::records::{OPPOSED, Segment, read_all};
use crate::gpu::{Gpu, GpuTracer, blocking};
use crate::rules::board::Board;
use crate::rules::trace::Layout;
use crate::rules::trace::tests::{agreed_by, random_circuit, sketch};
use crate::rules::verify::strains::{scattered, spiral};
use crate::rules::verify::{random_board, seeded};

const AMPLE: ScoutLimits = ScoutLimits { rays: 3000, waves: 24 };

fn limit_scouts(tracer: &mut GpuTracer, scout_limits: Option<ScoutLimits>) {
    tracer.split = Some(WorkSplit { scout_limits, min_cases_side_by_side: 2, ..WorkSplit::suited_to(1) });
}

fn counting_tracer() -> GpuTracer {
    GpuTracer::counting(Gpu::for_tests()).unwrap()
}

/// The cells that are walked to find the light of a board, which is checked against the CPU's.
fn cells_walked(tracer: &mut GpuTracer, board: &Board, limits: Option<ScoutLimits>) -> u32 {
    limit_scouts(tracer, limits);
    agreed_by(tracer, Layout::new(board));
    tracer.work().cells_walked
}

#[test]
fn random_boards_have_the_same_light_within_any_limits() {
    // One tracer takes them all, so each board finds the hits and colours of others in the table.
    let (mut tracer, mut random) = (GpuTracer::new(Gpu::for_tests()).unwrap(), seeded(31));
    let limits = [AMPLE, AMPLE, ScoutLimits { rays: 6, ..AMPLE }, AMPLE, ScoutLimits { waves: 1, ..AMPLE }];
    for limits in limits.into_iter().cycle().take(100) {
        limit_scouts(&mut tracer, Some(limits));
        agreed_by(&mut tracer, Layout::new(&random_circuit(&mut random)));
        agreed_by(&mut tracer, Layout::new(&random_board(&mut random)));
    }
}

#[test]
fn scouts_that_finish_spare_the_cast_and_those_that_give_up_do_not() {
    // The spiral is one beam of 39 rays, and each ray's band has no piece before its hit.
    let (mut tracer, board) = (counting_tracer(), spiral(20));
    let cast = cells_walked(&mut tracer, &board, None);
    assert_eq!(cells_walked(&mut tracer, &board, Some(AMPLE)), 39);
    // A wave follows it through 15 pieces. The sun's own ray is not counted against the limit.
    assert_eq!(cells_walked(&mut tracer, &board, Some(ScoutLimits { waves: 3, rays: 30 })), 39);
    assert_eq!(cells_walked(&mut tracer, &board, Some(ScoutLimits { waves: 2, ..AMPLE })), 30 + cast);
    assert_eq!(cells_walked(&mut tracer, &board, Some(ScoutLimits { rays: 14, ..AMPLE })), 15 + cast);
}

#[test]
fn scouts_give_up_early_on_light_that_spreads() {
    let (mut tracer, board) = (counting_tracer(), scattered(64, 1024, [3, 60]));
    let cast = cells_walked(&mut tracer, &board, None);
    let rays = agreed_by(&mut tracer, Layout::new(&board)).0[0].outcome.ray_count;
    // The limit would let them walk 20,000 rays, each of which takes about a cell or more.
    let scouted = cells_walked(&mut tracer, &board, Some(ScoutLimits { rays: 20_000, ..AMPLE })) - cast;
    assert!(rays > 20_000 && (1..10_000).contains(&scouted), "{scouted} cells, and {rays} rays");
}

#[test]
fn an_earlier_boards_beam_does_not_oppose_a_scouted_one() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    limit_scouts(&mut tracer, Some(AMPLE));
    let mut opposed_rays = |rows: &str| {
        let layout = Arc::new(Layout::new(&sketch([5, 2], rows, "").board));
        let count = blocking::reading(&mut tracer, &layout, 0).unwrap().outcome().ray_count;
        let count_opposed = |bytes: &[u8]| read_all::<Segment>(bytes).filter(|ray| ray.beam & OPPOSED != 0).count();
        blocking::run(Gpu::for_tests(), tracer.read_segments(count, count_opposed)).unwrap()
    };
    assert_eq!(opposed_rays("sun 0 0 0 red; glyph 2 0; sun 4 0 180 blue"), 4);
    // The blue sun has moved, so no scout passes the glyph's ray to the west. That still holds the blue of before.
    assert_eq!(opposed_rays("sun 0 0 0 red; glyph 2 0; sun 4 1 180 blue"), 0);
}

#[test]
fn a_large_board_with_little_light_is_scouted_on_a_software_adapter_only() {
    let (mut tracer, board) = (counting_tracer(), scattered(512, 8192, [10, 15]));
    agreed_by(&mut tracer, Layout::new(&board));
    let by_default = tracer.work().cells_walked;
    tracer.split = Some(WorkSplit::suited_to(8192));
    agreed_by(&mut tracer, Layout::new(&board));
    let cast = tracer.work().cells_walked;
    if tracer.gpu().is_software() {
        assert!(10 * by_default < cast, "{by_default} cells, and the cast walks {cast}");
    } else {
        assert_eq!(by_default, cast);
    }
}
