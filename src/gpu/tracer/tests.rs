use std::sync::Arc;

use super::pipelines::{Form, SCOUT_SHADER};
use super::records::{
    CaseResult, CastParams, DirectionTable, Element, Gate, Net, Network, Node, Params, Scouting, TraceProgress,
    TraceReport, UnfoldedElement,
};
use super::work::{Work, WorkSplit};
use crate::gpu::records::{Segment, read_all};
use crate::gpu::shader::{Shader, compute_pipeline};
use crate::gpu::shader_checks::assert_twin;
use crate::gpu::{Beams, Gpu, GpuError, GpuTracer, Need, Readback, blocking};
use crate::rules::level::samples;
use crate::rules::trace::tests::{agreed, agreed_by, random_circuit, sketch};
use crate::rules::trace::{Layout, Status};
use crate::rules::verify::strains::{relay, spiral, strewn};
use crate::rules::verify::{random_board, seeded};

#[test]
fn the_computing_shaders_are_valid_and_translate() {
    for shader in [Form::OneBoard, Form::Unfolded].into_iter().flat_map(Form::shaders).chain([SCOUT_SHADER]) {
        shader.validate();
    }
}

#[test]
fn the_records_have_the_layout_of_their_twins() {
    let [_, cast, flood, side_by_side] = Form::OneBoard.shaders();
    assert_twin!(Form::Unfolded.shaders()[0], UnfoldedElement { pose, partner_and_color, named_by, node });
    assert_twin!(flood, Node { first_element, color_base, hit_base, use_index, role, link, next_sun, place_and_bits });
    assert_twin!(flood, Element { pose, partner_and_color, named_by });
    assert_twin!(flood, CaseResult { status, rounds, ray_count, passed });
    assert_twin!(flood, Segment { start, finish, beam });
    assert_twin!(flood, Gate { config, state, port_counts, incoming_feeds, pending, feeds, unused });
    assert_twin!(
        cast,
        CastParams { width, height, first_element, element_count, first_sender, sender_end, band_starts }
    );
    #[rustfmt::skip]
    assert_twin!(cast, DirectionTable {
        reaches, is_steep, is_flipped, is_backward, slope, lane_height, cos, sin, unused
    });
    #[rustfmt::skip]
    assert_twin!(flood, TraceReport {
        draw, progress, ray_count, queue_length, flags, cells_walked, wire_rays, gates_off_checkpoint,
        outer_rays, inner_rays, settled_cases, stable_cases, results
    });
    #[rustfmt::skip]
    assert_twin!(flood, TraceProgress {
        phase, job_start, job_length, phase_end, cases_done, round_number, rays_so_far, status, fuel, submission,
        has_lost, wire_rays, merges_done, has_handed_over
    });
    assert_twin!(SCOUT_SHADER, Scouting { wave_start, wave_end, queue_length, ray_count });
    assert_twin!(side_by_side, Network { junction_count, end_count, merge_count, sets, endings, ray_counts });
    #[rustfmt::skip]
    assert_twin!(side_by_side, Net {
        config, ports, listed_in, planes, reader_count, readers, port_ray_counts, ray_counts, slot, neighbor,
        onward_count, onward
    });
    #[rustfmt::skip]
    assert_twin!(flood, Params {
        element_count, source_count, case_count, shown_case, skipped_cases, pauses_after_case, ray_capacity, rays_in_a_round,
        rays_in_all, max_rounds, out_of_rounds, max_narrow_items, max_job_items, submission, fuel, mode, input_count,
        output_count, color_word_count, junction_capacity, end_capacity, directions, max_scouted_rays, casting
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
    // The sun walks to the glyph. The shade lies edge on, and stops only the glyph's middle lanes.
    for (rows, senders, cells_walked) in [("wall 900 0; wall 950 0", 2, 2), ("shade 3 0 90; wall 1000 0", 3, 3)] {
        let board = sketch([1024, 1], &format!("sun 0 0 0; glyph 1 0; {rows}"), "").board;
        blocking::reading(&mut tracer, &Arc::new(Layout::new(&board)), 0).unwrap();
        let up = 4 * size_of::<Element>() + 4 * (1 + senders) + size_of::<Params>();
        let down = size_of::<TraceReport>() + 4 * 4;
        let work = Work { submissions: 1, dispatches: 3, cells_walked, bytes_moved: up + down, cases_side_by_side: 0 };
        assert_eq!(tracer.work(), work);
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
fn a_trace_cut_into_the_smallest_submissions_gives_the_same_light() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    let (mut random, mut most_submissions) = (seeded(11), 0);
    for (max_narrow_items, wide_jobs_per_submission) in [(0, 3), (5, 1), (40, 0)].into_iter().cycle().take(24) {
        tracer.split = Some(WorkSplit {
            max_narrow_items,
            max_job_items: 40,
            wide_jobs_per_submission,
            fuel: 60,
            casts_per_submission: 1,
            min_cases_side_by_side: 2,
            scout_limits: None,
        });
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

/// A device as a user of the library would open it.
fn callers_device(required_limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = crate::platform::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    crate::platform::block_on(adapter.request_device(&descriptor)).unwrap()
}

#[test]
fn a_callers_device_traces_and_keeps_its_error_handler() {
    let (device, queue) = callers_device(wgpu::Limits::default());
    let (tell, errors) = std::sync::mpsc::channel();
    device.on_uncaptured_error(Arc::new(move |error| tell.send(error.to_string()).unwrap()));
    let gpu = Gpu::from_device(&device, &queue);
    assert!(agreed_by(&mut GpuTracer::new(&gpu).unwrap(), Layout::new(&relay(300))).1);
    assert_eq!(errors.try_recv().ok(), None);

    // The caller's own mistake reaches the caller, and does not count as the tracer's.
    let _too_large = gpu.buffer("too large", u64::MAX - 3, wgpu::BufferUsages::VERTEX);
    assert!(errors.try_recv().unwrap().contains("too large") && gpu.check().is_ok());

    let mut tracer = GpuTracer::new(&gpu).unwrap();
    device.destroy();
    assert!(blocking::reading(&mut tracer, &Arc::new(Layout::new(&relay(2))), 0).is_err());
}

#[test]
fn a_limit_that_is_too_low_is_named() {
    let tracer_within = |limits| {
        let (device, queue) = callers_device(limits);
        GpuTracer::new(&Gpu::from_device(&device, &queue))
    };
    assert_eq!(
        tracer_within(wgpu::Limits::downlevel_defaults()).err().unwrap().to_string(),
        "the GPU device's limit `max_storage_buffers_per_shader_stage` is 4, and this work needs at least 8"
    );

    // Only the boards that do not fit are refused.
    let limits = wgpu::Limits { max_storage_buffer_binding_size: 1 << 22, ..Default::default() };
    let mut tracer = tracer_within(limits).unwrap();
    let refused = blocking::reading(&mut tracer, &Arc::new(Layout::new(&relay(1000))), 0);
    assert!(matches!(refused, Err(GpuError::LimitTooLow { limit: "max_storage_buffer_binding_size", .. })));
    assert!(agreed_by(&mut tracer, Layout::new(&relay(20))).1);
}

#[test]
fn the_public_shader_code_unpacks_the_beam_buffer() {
    const UNPACK: Shader = Shader {
        label: "unpack",
        files: &[
            Beams::WGSL,
            "@group(0) @binding(0) var<storage, read> records: array<u32>;
            @group(0) @binding(1) var<storage, read_write> unpacked: array<array<f32, 8>>;
            @compute @workgroup_size(1) fn unpack(@builtin(global_invocation_id) id: vec3u) {
                let ray = solstice_ray(vec3u(records[3u * id.x], records[3u * id.x + 1u], records[3u * id.x + 2u]));
                unpacked[id.x] = array(ray.start.x, ray.start.y, ray.end.x, ray.end.y,
                    ray.color.r, ray.color.g, ray.color.b, f32(ray.leaves_board));
            }",
        ],
        constants: String::new,
    };
    UNPACK.validate();
    let gpu = Gpu::for_tests();
    let mut tracer = GpuTracer::new(gpu).unwrap();
    // The ray passes 6 lanes to the left of the glyph's centre, and goes on in that lane.
    let board = sketch([4, 2], "sun 0 0 15 yellow; glyph 3 1", "").board;
    blocking::reading(&mut tracer, &Arc::new(Layout::new(&board)), 0).unwrap();
    let Beams { segments, draw_arguments } = tracer.beams();

    let read = |mut encoder, buffer: &wgpu::Buffer, bytes| {
        let mut readback = Readback::default();
        readback.request(gpu, &mut encoder, buffer, bytes);
        blocking::run(gpu, readback.finish(gpu, encoder, <[u8]>::to_vec)).unwrap()
    };
    assert_eq!(read_all::<u32>(&read(gpu.encoder("test"), draw_arguments, 16)).collect::<Vec<_>>(), [4, 2, 0, 0]);

    let unpacked = gpu.buffer("unpacked", 64, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let pipeline = compute_pipeline(gpu, &UNPACK.compile(gpu), "unpack", &[]);
    let buffers = [(0, segments.as_entire_binding()), (1, unpacked.as_entire_binding())];
    let mut encoder = gpu.encoder("test");
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &gpu.bind("test", &pipeline.get_bind_group_layout(0), buffers), &[]);
    pass.dispatch_workgroups(2, 1, 1);
    drop(pass);
    let mut rays: Vec<[f32; 8]> = read_all(&read(encoder, &unpacked, 64)).collect();
    rays.sort_by(|a, b| a[0].total_cmp(&b[0]));

    // The glyph's centre is 3 cos 15° + sin 15° = 3.157 cells along the first ray.
    let is_near = |found: &[f32], wanted: &[f32]| found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.02);
    assert!(is_near(&rays[0], &[0.5, 0.5, 3.549, 1.317, 1.0, 1.0, 0.0, 0.0]), "{rays:?}");
    assert!(is_near(&rays[1][..2], &rays[0][2..4]) && rays[1][2] > 1024.0 && rays[1][7] == 1.0, "{rays:?}");
}
