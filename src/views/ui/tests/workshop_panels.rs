//! Works the Workshop's panels beside a real running machine, with the least that an editor must do between them.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, ScrollArea, Shape, Ui, vec2};

use super::Driver;
use crate::games::store::Home;
use crate::games::workshop::{ChipLibrary, PanelCommand, Run};
use crate::platform::Memory;
use crate::rules::board::{Chip, Size};
use crate::rules::level::{Display, Panel};
use crate::rules::trace::Reading;
use crate::rules::trace::tests::sketch;
use crate::views::render::Scene;
use crate::views::ui::Screen;
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::input::actions::Action;
use crate::views::ui::screens::workshop::{ChipRequest, Panels, timeline, transport};
use crate::views::ui::style::theme::GOLD;

struct Bench {
    panels: Panels,
    run: Run,
    panel: Panel,
    library: ChipLibrary,
    own_chips: Vec<Arc<Chip>>,
    chip_requests: Vec<ChipRequest>,
    /// How many presses of the editor's key for fitting the board have got past the panels.
    fits: usize,
}

impl Screen for Bench {
    fn show(&mut self, ui: &mut Ui, _: Option<&Arc<Reading>>) -> Scene {
        let mut commands = Vec::new();
        self.panels.read_keys(ui, &self.run, &self.panel, &mut commands);
        self.fits += Action::Fit.presses(ui);
        transport(ui, &self.run, &self.panel, &mut commands);
        ScrollArea::vertical().show(ui, |ui| {
            self.panels.signals(ui, &self.run, &self.panel, &mut commands);
            timeline(ui, &self.run, &self.panel, &mut commands);
            self.chip_requests.extend(self.panels.chips(ui, &self.library, [&self.own_chips, &[]], None, None));
        });
        for command in commands {
            match command {
                PanelCommand::Step => self.run.step(),
                PanelCommand::Back => self.run.back(),
                PanelCommand::Reset => self.run.reset(),
                PanelCommand::SetRunning(is_running) => self.run.set_running(is_running),
                PanelCommand::SetRate(rate) => self.panel.rate = rate,
                PanelCommand::SetInput(name, number) => self.run.set_input(&name, number),
                PanelCommand::BindKey(name, Some(key)) => drop(self.panel.keys.insert(name, key)),
                PanelCommand::BindKey(name, None) => drop(self.panel.keys.remove(&name)),
                PanelCommand::SetDisplay(name, display) => drop(self.panel.displays.insert(name, display)),
                PanelCommand::SetTimeline(names) => self.panel.timeline = names,
            }
        }
        Backdrop::new(Size::new(1, 1)).sky(ui.max_rect(), 12.0)
    }

    fn window_title(&self) -> String {
        String::new()
    }
}

/// The output `late` is the input `go` of the step before, and `copy` is the nine bits of `n` at once.
fn bench() -> Driver<Bench> {
    let mut rows = "sun 0 0 @go; phosphor 1 0; crystal 2 0 @late".to_owned();
    for (row, place) in [(1, 0), (2, 3), (3, 6)] {
        rows += &format!("; sun 0 {row} @n *3 ^{place}; crystal 2 {row} @copy *3 ^{place}");
    }
    let machine = Memory::default();
    let platform = machine.platform();
    let bench = Bench {
        panels: Panels::default(),
        run: Run::new(&sketch([3, 4], &rows, "").board, &Default::default()),
        panel: Panel::default(),
        library: ChipLibrary::open(&Home(platform.clone())),
        own_chips: Vec::new(),
        chip_requests: Vec::new(),
        fits: 0,
    };
    Driver::sized(bench, (&machine, platform), vec2(375.0, 1100.0), 1.0)
}

impl Driver<Bench> {
    fn type_into(&mut self, field: &str, text: &str) {
        self.click_on(field);
        self.press(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
    }

    fn set_key(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE });
        self.settle();
    }
}

#[test]
fn the_transport_moves_the_machine_through_time_and_the_timeline_follows() {
    let mut bench = bench();
    bench.click_on("Show the first signals");
    bench.click_on("Input go");
    assert!(bench.says("Output late: dark") && bench.says("Step 1"));
    bench.click_on("Next step");
    bench.click_on("Input go");
    assert!(bench.says("Output late: lit"));
    bench.key(Key::Period);
    assert!(bench.says("Timeline of go: 1 0 0") && bench.says("Timeline of late: 0 1 0") && bench.says("Step 3"));
    bench.click_on("Back a step");
    assert!(bench.says("Output late: lit") && bench.says("Step 2"));

    bench.click_on("Run");
    assert!(bench.app().run.is_running());
    bench.key(Key::Enter);
    assert!(!bench.app().run.is_running());
    bench.click_on("Rate");
    bench.click_on("30 steps a second");
    bench.click_on("Reset the machine");
    assert_eq!((bench.app().panel.rate, bench.app().run.step_number()), (30, 1));

    bench.click_on("Options of input go");
    bench.click_on("Show on the timeline");
    assert!(!bench.says("Timeline of go") && bench.says("Timeline of late"));
}

#[test]
fn a_machine_that_runs_too_fast_to_follow_shows_the_rate_that_it_reaches() {
    let mut bench = bench();
    bench.click_on("Run");
    for (rate, is_shown) in [(30, false), (10_000, true)] {
        let Bench { panel, run, .. } = &mut bench.0.state_mut().app;
        panel.rate = rate;
        run.set_rate(rate);
        run.advance(1.0, || true);
        bench.settle();
        assert_eq!(bench.says("steps/s"), is_shown);
    }
    assert!(bench.says("10,000 steps/s") && bench.says("Step 10,031"));
    bench.click_on("Pause");
    assert!(!bench.says("steps/s"));
}

#[test]
fn a_number_reaches_the_machine_only_when_it_is_finished_and_valid() {
    let mut bench = bench();
    bench.click_on("Input n");
    bench.send(Event::Text("0x4".into()));
    bench.send(Event::Text("1".into()));
    assert!(bench.says("Output copy: 0"));
    bench.key(Key::Enter);
    assert!(bench.says("Output copy: 65") && !bench.app().run.is_running());

    bench.type_into("Input n", "7");
    bench.key(Key::Escape);
    bench.type_into("Input n", "512");
    bench.key(Key::Enter);
    assert!(bench.says("This input holds 0 to 511.") && bench.says("Output copy: 65"));
    bench.click_on("Raise n");
    assert!(bench.says("Output copy: 66") && !bench.says("This input holds"));
}

#[test]
fn an_output_shows_as_a_letter_or_as_pixels_from_the_top_left() {
    let mut bench = bench();
    bench.0.state_mut().app.run.set_input("n", 0b001_000_010);
    bench.click_on("Options of output copy");
    bench.click_on("Letter");
    assert!(bench.says("Output copy: B"));
    bench.click_on("Grid");
    assert_eq!(bench.app().panel.displays["copy"], Display::Grid { columns: 3 });

    // Bit 1 is the middle of the top row, and bit 6 the left of the third.
    let lit_pixel = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
        Shape::Rect(shape) if shape.fill == GOLD => Some(shape.rect.center()),
        _ => None,
    };
    let lit: Vec<_> = bench.0.output().shapes.iter().filter_map(lit_pixel).collect();
    assert_eq!(lit.len(), 2);
    assert!((lit[1] - lit[0] - 22.0 * vec2(-1.0, 2.0)).length() < 0.1, "{lit:?}");
}

#[test]
fn a_bound_key_sets_its_input_while_it_is_held_and_does_nothing_else() {
    let mut bench = bench();
    bench.click_on("Options of input go");
    bench.click_on("Bind a key");
    bench.key(Key::Escape);
    bench.key(Key::F);
    assert_eq!((bench.app().panel.keys.len(), bench.app().fits), (0, 1));

    bench.click_on("Bind a key");
    bench.key(Key::F);
    assert_eq!(bench.app().panel.keys["go"], "F");
    let go = |bench: &Driver<Bench>| bench.app().run.input("go").unwrap();
    for pressed in [true, true, false] {
        bench.set_key(Key::F, pressed);
        assert_eq!(go(&bench), u64::from(pressed));
    }
    assert_eq!(bench.app().fits, 1);

    // The window is not told of a release that happens while another window has the keyboard.
    bench.set_key(Key::F, true);
    bench.0.input_mut().focused = false;
    bench.settle();
    assert_eq!(go(&bench), 0);
    bench.0.input_mut().focused = true;

    bench.click_on("Input n");
    bench.set_key(Key::F, true);
    assert_eq!(go(&bench), 0, "typing into a field works no input");
}

#[test]
fn a_chip_is_found_placed_kept_renamed_shared_and_deleted() {
    let chip = |name: &str| {
        let board = sketch([3, 1], "sun 0 0 @in; not 1 0; crystal 2 0 @out", "").board;
        Arc::new(Chip::new(name.into(), board.size, board.fixed.to_vec()).unwrap())
    };
    let [adder, latch, own] = ["adder", "latch", "own"].map(chip);
    let mut bench = bench();
    let app = &mut bench.0.state_mut().app;
    app.library.keep(&adder).unwrap();
    app.library.keep(&latch).unwrap();
    app.own_chips = vec![latch.clone(), own.clone()];
    let path = app.library.entries()[1].path.clone();
    bench.settle();

    bench.click_on("Options of chip own");
    bench.click_on("Keep in the library");
    bench.type_into("Find a chip", "LAT");
    bench.settle();
    assert!(!bench.says("Place adder") && !bench.says("Place own"));
    for button in ["Place latch", "Options of chip latch", "Share", "Delete it"] {
        bench.click_on(button);
    }
    bench.type_into("Name of the chip", " memory ");
    bench.key(Key::Enter);
    let wanted = [
        ChipRequest::Keep(own),
        ChipRequest::Take(latch.clone()),
        ChipRequest::Share(latch),
        ChipRequest::Delete(path.clone()),
        ChipRequest::Rename(path, "memory".into()),
    ];
    assert_eq!(bench.app().chip_requests, wanted);
}
