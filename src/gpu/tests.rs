use std::sync::Arc;

use super::records::{Course, Direction, Element, Gate, Outcome, Params, Plan, Report, Segment};
use super::shader::{CAST, FILL_BANDS, FLOOD};
use super::shader_checks::assert_twin;
use super::tracer::{Pace, Work};
use super::{Gpu, GpuError, GpuTracer, Need, blocking};
use crate::rules::level::samples;
use crate::rules::trace::tests::{agreed, agreed_by, random_circuit, sketch};
use crate::rules::trace::{Layout, Status};
use crate::rules::verify::strains::{relay, spiral, strewn};
use crate::rules::verify::{random_board, seeded};

#[test]
fn the_computing_shaders_are_valid_and_translate() {
    [FILL_BANDS, CAST, FLOOD].iter().for_each(|shader| shader.validate());
}

#[test]
fn the_records_have_the_layout_of_their_twins() {
    assert_twin!(FLOOD, Direction { cos, sin, block_reach, plate_reach });
    assert_twin!(FLOOD, Element { place, partner_and_color, named_by });
    assert_twin!(FLOOD, Outcome { status, rounds, ray_count, passed });
    assert_twin!(FLOOD, Segment { start, finish, beam });
    assert_twin!(FLOOD, Gate { facts, latch, last_change, fed_by, inboxes, feeds, unused });
    assert_twin!(CAST, Course { reaches, is_steep, is_flipped, is_backward, slope, lane_height, cos, sin, unused });
    #[rustfmt::skip]
    assert_twin!(FLOOD, Report {
        draw, plan, ray_count, queue_length, findings, cells_walked, wire_rays, away_from_memory, unused,
        outcomes
    });
    #[rustfmt::skip]
    assert_twin!(FLOOD, Plan {
        phase, first, count, end, cases_done, round_number, rays_so_far, status, fuel, submission, won, wire_rays
    });
    #[rustfmt::skip]
    assert_twin!(FLOOD, Params {
        width, height, element_count, source_count, case_count, shown_case, pause_after_case, ray_capacity,
        rays_in_a_round, rays_in_all, most_rounds, narrow, widest, first_to_cast, submission, fuel, out_of_rounds,
        unused, repeats, band_starts
    });
}

#[test]
fn an_ordinary_level_takes_one_submission_with_all_its_cases() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    for level in samples() {
        let reading =
            blocking::reading(&mut tracer, &Arc::new(Layout::new(&level.solved_board().unwrap())), 0).unwrap();
        assert_eq!((reading.verdict.won, tracer.work().submissions), (true, 1), "{}", level.title);
    }
}

#[test]
fn the_work_of_each_trace_is_counted_afresh_and_empty_cells_cost_none() {
    let mut tracer = GpuTracer::counting(Gpu::for_tests()).unwrap();
    // The shade lies edge on, and stops only the middle lanes.
    for (rows, cells_walked) in [("wall 900 0; wall 950 0", 1), ("shade 3 0 90; wall 1000 0", 2)] {
        let board = sketch([1024, 1], &format!("sun 0 0 0; {rows}"), "").board;
        blocking::reading(&mut tracer, &Arc::new(Layout::new(&board)), 0).unwrap();
        let (up, down) = (3 * size_of::<Element>() + 4 + size_of::<Params>(), size_of::<Report>() + 3 * 4);
        assert_eq!(tracer.work(), Work { submissions: 1, dispatches: 3, cells_walked, bytes_moved: up + down });
    }
}

#[test]
fn a_chain_of_a_thousand_gates_takes_few_submissions_and_counts_no_cells_unasked() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    let reading = blocking::reading(&mut tracer, &Arc::new(Layout::new(&relay(1000))), 0).unwrap();
    assert!(
        reading.verdict.won && tracer.work().submissions <= 8 && tracer.work().cells_walked == 0,
        "{:?}",
        tracer.work()
    );
}

#[test]
fn a_trace_cut_into_the_smallest_steps_gives_the_same_light() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    let (mut random, mut most_submissions) = (seeded(11), 0);
    for (narrow, wide_jobs_a_submission) in [(0, 3), (5, 1), (40, 0)].into_iter().cycle().take(24) {
        tracer.pace = Some(Pace { narrow, widest: 40, wide_jobs_a_submission, fuel: 60, casts_a_submission: 1 });
        agreed_by(&mut tracer, Layout::new(&random_circuit(&mut random)));
        agreed_by(&mut tracer, Layout::new(&random_board(&mut random)));
        most_submissions = most_submissions.max(tracer.work().submissions);
    }
    assert!(most_submissions > 20);
}

#[test]
fn wide_deep_and_long_boards_are_traced_whole() {
    let rays = agreed(Layout::new(&strewn(96, 2300))).0[0].outcome.ray_count;
    assert!(rays > 20_000, "only {rays} rays: too few to need a wide dispatch");
    let (lights, won) = agreed(Layout::new(&spiral(200)));
    assert_eq!((lights[0].outcome.ray_count, won), (399, true));
    let (lights, won) = agreed(Layout::new(&relay(1000)));
    assert_eq!((lights[0].outcome.status, lights[0].outcome.rounds, won), (Status::Stable, 1000, true));
}

#[test]
fn a_ray_crosses_the_largest_board_from_corner_to_corner() {
    let rows = "sun 0 0 45; crystal 1023 1023; sun 1023 0 135; crystal 0 1023; not 5 6 15";
    let (lights, won) = agreed(Layout::new(&sketch([1024, 1024], rows, "").board));
    assert!(won && lights[0].rays.iter().filter(|ray| ray.to.is_none()).count() == 1);
}

#[test]
fn a_destroyed_device_is_an_error_and_no_panic() {
    let gpu = blocking::open(Need::Computing).unwrap();
    let mut tracer = GpuTracer::new(&gpu).unwrap();
    gpu.device.destroy();
    let traced = blocking::reading(&mut tracer, &Arc::new(Layout::new(&relay(2))), 0);
    assert!(matches!(traced, Err(GpuError::Lost(_) | GpuError::Failed(_))), "{traced:?}");
}

#[test]
fn a_trace_is_a_future_that_waits_for_nothing_and_is_woken_by_its_readback() {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::task::{Context, Poll, Wake, Waker};
    struct Bell(AtomicBool);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.store(true, SeqCst);
        }
    }
    // A device of its own, which no other test polls.
    let (gpu, layout) = (blocking::open(Need::Computing).unwrap(), Arc::new(Layout::new(&relay(200))));
    let (mut tracer, bell) = (GpuTracer::new(&gpu).unwrap(), Arc::new(Bell(false.into())));
    let (mut trace, waker) = (std::pin::pin!(tracer.reading(&layout, 0)), Waker::from(bell.clone()));
    assert!(trace.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
    blocking::wait(&gpu).unwrap();
    assert!(bell.0.load(SeqCst));
    assert!(matches!(trace.poll(&mut Context::from_waker(&waker)), Poll::Ready(Ok(reading)) if reading.verdict.won));
}
