//! Whole frames, drawn without a window.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2};

use super::input::EventQueue;
use super::{FramePipeline, TracerChoice};
use crate::games::flow::Destination;
use crate::gpu::{Gpu, Pass, blocking};
use crate::platform::{ClipboardRequest, Memory};
use crate::rules::level::{Level, samples};
use crate::rules::verify::strains::relay;
use crate::views::render::Offscreen;
use crate::views::ui::style::motion::take_awaited_change;
use crate::views::ui::style::theme;
use crate::views::ui::{Comparison, Game};

const SIZE: [u32; 2] = [800, 500];

struct Rig {
    pipeline: FramePipeline,
    context: egui::Context,
    game: Game,
    screen: Offscreen,
    machine: Memory,
}

impl Rig {
    fn new(level: Level, engine: TracerChoice) -> Self {
        let screen = Offscreen::new(Gpu::for_tests(), SIZE).unwrap();
        let machine = Memory::default();
        let platform = machine.platform();
        let pipeline = FramePipeline::new(Gpu::for_tests(), &platform, screen.target.format(), engine).unwrap();
        let context = egui::Context::default();
        theme::install(&context);
        Self { pipeline, context, game: Game::new(platform, Destination::Own(level.into())).unwrap(), screen, machine }
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame_at(None, events);
    }

    fn frame_at(&mut self, time: Option<f64>, events: impl IntoIterator<Item = Event>) {
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(SIZE[0] as f32, SIZE[1] as f32)));
        let input = egui::RawInput { screen_rect, time, events: events.into_iter().collect(), ..Default::default() };
        self.pipeline.frame(&self.context, input, &mut self.game, &self.screen.target).unwrap();
        blocking::wait(Gpu::for_tests()).unwrap();
        self.machine.run_jobs();
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        assert!((0..200).any(|_| {
            self.frame([]);
            is_done(self)
        }));
    }

    fn red_at(&self, at: Pos2) -> u8 {
        blocking::run(Gpu::for_tests(), self.screen.read()).unwrap().pixels
            [at.y as usize * SIZE[0] as usize + at.x as usize][0]
    }
}

fn press(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

#[test]
fn either_engine_traces_and_draws_a_drag_in_the_frame_of_the_move() {
    [TracerChoice::Gpu, TracerChoice::Cpu].into_iter().for_each(drag_and_look);
}

#[test]
fn a_board_that_is_too_much_for_a_frame_gets_its_true_verdict_from_a_job() {
    let mut rig = Rig::new(Level::new("Relay", relay(1022)), TracerChoice::Cpu);
    rig.frame([]);
    assert!(rig.pipeline.is_tracing());
    rig.run_until(|rig| rig.game.play().is_won());
}

fn drag_and_look(engine: TracerChoice) {
    let mut rig = Rig::new(samples().remove(0), engine);
    (0..2).for_each(|_| rig.frame([]));
    // The first level's board is 9×6 cells of 54 points, about the middle of the room between the bars.
    let cell = |x: f32, y: f32| pos2(400.0 + (x - 4.0) * 53.8, 256.0 + (y - 2.5) * 53.8);
    let mirror = pos2(56.0, 256.0);
    rig.frame([Event::PointerMoved(mirror), button(mirror, true)]);
    rig.frame([Event::PointerMoved(cell(2.0, 0.0))]);
    assert!(rig.red_at(cell(1.0, 0.0)) > 240 && rig.red_at(cell(7.0, 2.0)) < 100);
    rig.frame([Event::PointerMoved(cell(1.0, 2.0))]);
    assert!(rig.red_at(cell(1.0, 0.0)) < 100 && rig.red_at(cell(7.0, 2.0)) > 240);
    rig.frame([Event::PointerMoved(cell(1.1, 2.1))]);
    assert_eq!(rig.pipeline.boards_traced(), 3, "a board that has not changed is not traced again");
}

#[test]
fn animations_keep_time_at_any_refresh_rate() {
    let (mut rig, mut now) = (Rig::new(samples().remove(0), TracerChoice::Gpu), 0.0);
    for period in [1.0, 1.0, 1.0, 1.0, 1.0 / 360.0, 1.0 / 30.0] {
        now += period;
        rig.frame_at(Some(now), []);
        let step = f64::from(rig.context.input(|input| input.stable_dt));
        assert!(period == 1.0 || (step - period).abs() < 1e-5, "{step} for {period}");
    }
}

#[test]
fn a_long_trace_takes_more_steps_a_frame_while_they_fit() {
    let frames_to_win = |seconds_tracing: f32| {
        let mut rig = Rig::new(Level::new("Relay", relay(1022)), TracerChoice::Gpu);
        (1..200).find(|&frame| {
            rig.frame([]);
            rig.pipeline.note_pace(if frame == 1 { 0.01 } else { seconds_tracing });
            rig.game.play().is_won()
        })
    };
    assert!(frames_to_win(0.01).unwrap() < frames_to_win(1.0).unwrap());
}

#[test]
fn at_rest_the_picture_stands_still_and_nothing_asks_for_frames() {
    let mut rig = Rig::new(samples().remove(0), TracerChoice::Gpu);
    let picture_at = |rig: &mut Rig, start: f64| {
        (0..45).for_each(|frame| rig.frame_at(Some(start + f64::from(frame) / 15.0), []));
        blocking::run(Gpu::for_tests(), rig.screen.read()).unwrap().pixels
    };
    assert!(picture_at(&mut rig, 0.0) != picture_at(&mut rig, 3.0));
    rig.game.liveliness = 0.0;
    assert!(picture_at(&mut rig, 6.0) == picture_at(&mut rig, 9.0));
    assert!(!rig.pipeline.is_tracing() && take_awaited_change(&rig.context).is_none());
}

#[test]
fn f3_compares_the_engines_whichever_lights_the_board() {
    for engine in [TracerChoice::Gpu, TracerChoice::Cpu] {
        let mut rig = Rig::new(Level::new("Relay", relay(600)), engine);
        rig.frame([press(Key::F3)]);
        rig.run_until(|rig| rig.pipeline.diagnostics.comparison != Comparison::Pending && rig.game.play().is_won());
        let diagnostics = &rig.pipeline.diagnostics;
        assert!(matches!(diagnostics.comparison, Comparison::Same { .. }), "{diagnostics:?}");
        assert_eq!(diagnostics.ray_count, Some(301));
        let has_clock = Gpu::for_tests().device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        assert_eq!(diagnostics.pass_ms.iter().any(|&(pass, ms)| pass == Pass::Trace && ms > 0.0), has_clock);
    }
}

#[test]
fn f3_offers_a_report_and_says_that_it_is_copied_only_if_it_is() {
    let mut rig = Rig::new(Level::new("Relay", relay(600)), TracerChoice::Gpu);
    rig.run_until(|rig| rig.game.play().is_won());
    [0.004, 0.005, 0.020].into_iter().for_each(|seconds| rig.pipeline.note_pace(seconds));
    rig.frame([press(Key::F3)]);
    rig.run_until(|rig| rig.pipeline.diagnostics.comparison != Comparison::Pending);
    (0..3).for_each(|_| rig.frame([]));
    let clipboard = rig.game.platform().clipboard.clone();
    for (was_copied, remark) in [(true, "The report is on the clipboard."), (false, "The system refused to copy that.")]
    {
        let at = rig.context.memory(|memory| memory.area_rect(egui::Id::unique("report button"))).unwrap().center();
        rig.frame([Event::PointerMoved(at), button(at, true)]);
        rig.frame([button(at, false)]);
        let [ClipboardRequest::Copy(report)] = &clipboard.take_requests()[..] else { panic!("nothing was copied") };
        let adapter = format!("Adapter: {}", Gpu::for_tests().name());
        let frames = "median 5.00 ms, 99th percentile 20.00 ms\n  of 3 frames";
        for part in [&adapter, "Parity: No difference", frames, "800×500", "301 rays; CPU ", " ms; GPU "] {
            assert!(report.contains(part), "no {part} in {report}");
        }
        assert_eq!(clipboard.take_remark(), None);
        clipboard.note_outcome(was_copied);
        assert_eq!(clipboard.take_remark().as_deref(), Some(remark));
    }
}

#[test]
fn the_automatic_scale_blurs_only_while_the_camera_moves() {
    let (mut rig, mut now) = (Rig::new(samples().remove(0), TracerChoice::Gpu), 0.0);
    let mut scale_after = |frames: u32, seconds: f32, zoom: Option<f32>| {
        for _ in 0..frames {
            now += f64::from(seconds);
            let pointer = Event::PointerMoved(pos2(400.0, 250.0));
            rig.frame_at(Some(now), [pointer].into_iter().chain(zoom.map(Event::Zoom)));
            rig.pipeline.note_pace(seconds);
        }
        rig.pipeline.diagnostics.render_scale
    };
    assert_eq!(scale_after(12, 0.2, None), 100, "however slow the frames are");
    assert_eq!(scale_after(16, 0.016, None), 100);
    assert!(scale_after(9, 0.2, Some(1.02)) < 100);
    assert_eq!(scale_after(1, 0.2, None), 100);
}

#[test]
fn a_drag_repaints_little_of_the_ui_and_a_still_pointer_none() {
    let mut rig = Rig::new(samples().remove(0), TracerChoice::Gpu);
    let mirror = pos2(56.0, 256.0);
    (0..3).for_each(|second| rig.frame_at(Some(second.into()), []));
    rig.frame([Event::PointerMoved(mirror), button(mirror, true)]);
    let mut share_repainted = |places: &[f32]| {
        let before = rig.pipeline.ui_pixels_painted();
        places.iter().for_each(|&x| rig.frame([Event::PointerMoved(pos2(x, 340.0))]));
        (rig.pipeline.ui_pixels_painted() - before) as f32 / (SIZE[0] * SIZE[1]) as f32 / places.len() as f32
    };
    share_repainted(&[300.0; 60]);
    assert_eq!(share_repainted(&[300.0; 3]), 0.0);
    let in_a_drag = share_repainted(&[350.0, 400.0, 450.0, 500.0]);
    assert!(in_a_drag > 0.0 && in_a_drag < 0.1, "{in_a_drag}");
}

#[test]
fn a_whole_drag_between_two_frames_is_spread_over_three() {
    let (from, to) = (pos2(1.0, 1.0), pos2(90.0, 1.0));
    let mut events = vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)];
    let (mut queue, all) = (EventQueue::default(), events.clone());
    for expected in [&all[..2], &all[2..3], &all[3..], &[]] {
        queue.pace(&mut events);
        assert_eq!(std::mem::take(&mut events), expected);
    }
}

#[test]
fn typing_waits_for_the_dialog_that_a_shortcut_opens() {
    let save =
        Event::Key { key: Key::S, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    let (mut queue, mut events) = (EventQueue::default(), vec![save, Event::Text("a".into()), Event::Text("b".into())]);
    let counts = [0; 4].map(|_| {
        queue.pace(&mut events);
        std::mem::take(&mut events).len()
    });
    assert_eq!(counts, [1, 0, 0, 2]);
}

#[test]
fn tab_waits_until_a_screen_reader_has_entered_a_field_and_filled_it() {
    use egui::accesskit::{Action, ActionRequest, NodeId, TreeId};
    let request = |action| {
        Event::AccessKitActionRequest(ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: NodeId(1),
            data: None,
        })
    };
    let mut events =
        vec![request(Action::Focus), request(Action::SetValue), request(Action::SetValue), press(Key::Tab)];
    let mut queue = EventQueue::default();
    let counts = [0; 5].map(|_| {
        queue.pace(&mut events);
        std::mem::take(&mut events).len()
    });
    assert_eq!(counts, [1, 0, 0, 2, 1]);
}

#[test]
fn a_frame_cap_keeps_its_rate_through_late_wake_ups_and_never_runs_to_catch_up() {
    let (due, ms) = (std::time::Duration::from_secs(9), std::time::Duration::from_millis);
    assert_eq!(super::frame_loop::next_frame(due, due + ms(3), 100), due + ms(10));
    assert_eq!(super::frame_loop::next_frame(due, due + ms(500), 100), due + ms(500));
}

#[test]
fn keys_whose_order_matters_get_a_frame_each() {
    let keys = [Key::Num1, Key::Num2, Key::ArrowUp, Key::ArrowUp, Key::Tab, Key::Tab, Key::Enter];
    let (mut queue, mut events) = (EventQueue::default(), keys.map(press).to_vec());
    let counts = [0; 5].map(|_| {
        queue.pace(&mut events);
        std::mem::take(&mut events).len()
    });
    assert_eq!(counts, [2, 2, 1, 1, 1]);
}
