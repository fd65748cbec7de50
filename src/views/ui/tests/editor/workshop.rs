//! The Workshop's canvas: building machines by drags, in few actions, by mouse and by finger.

use std::path::Path;

use egui::{Event, Key, MouseWheelUnit, TouchPhase, vec2};

use super::super::Driver;
use super::{CTRL, Editor};
use crate::games::edit::{Command, Editing, Tone, WorkshopCommand, blank_machine};
use crate::games::store::Home;
use crate::games::workshop::{ChipLibrary, PanelCommand, chip_of_board};
use crate::platform::Memory;
use crate::rules::optics::Kind;
use crate::rules::trace::tests::sketch;

/// One thing that the user does.
#[derive(Debug)]
enum Act {
    Press(Key),
    Button(&'static str),
    Click(u16, u16),
    Drag([u16; 2], [u16; 2]),
}
use Act::*;

impl Driver<Editor> {
    fn in_the_workshop() -> Self {
        let machine = Memory::default();
        machine.put("/machine.toml", blank_machine().to_toml());
        Self::editing(&machine, Some(Path::new("/machine.toml")))
    }

    fn model(&self) -> &Editing {
        &self.app().page.editing
    }

    /// Does each, and says how many they were.
    #[track_caller]
    fn act(&mut self, acts: &[Act]) -> usize {
        for act in acts {
            match *act {
                Press(key) => self.key(key),
                Button(name) => self.click_on(name),
                Click(x, y) => self.click_cell(x, y),
                Drag([x, y], [to_x, to_y]) => self.drag(self.cell(x, y), self.cell(to_x, to_y)),
            }
            let notice = self.model().notice();
            assert!(notice.is_none_or(|(_, notice)| notice.tone != Tone::Refusal), "{act:?}: {notice:?}");
        }
        acts.len()
    }

    /// Draws a beam to each flank of a gate that faces east.
    fn feed(&mut self, [x, y]: [u16; 2], sources: [[u16; 2]; 2]) {
        let quarter = (self.cell(0, 1) - self.cell(0, 0)) / 4.0;
        for ([from_x, from_y], side) in sources.into_iter().zip([-quarter, quarter]) {
            self.drag(self.cell(from_x, from_y), self.cell(x, y) + side);
        }
    }

    fn make_a_chip_and_start_anew(&mut self, name: &str) {
        self.act(&[Press(Key::V), Press(Key::Escape), Press(Key::H)]);
        self.fill("Name", name);
        self.press(CTRL, Key::N);
        assert!(self.says("This machine has unsaved changes"));
        self.click_on("Discard the changes");
        assert_eq!(self.model().document().name(), "new machine");
    }

    fn set(&mut self, name: &str, number: u64) {
        let command = WorkshopCommand::Panel(PanelCommand::SetInput(name.into(), number));
        self.0.state_mut().app.page.editing.apply(Command::Workshop(command));
    }

    fn output(&self, name: &str) -> u64 {
        self.model().run().unwrap().output(name).unwrap()
    }

    /// Builds a chip of five gates, with the inputs a, b and c, and the outputs "out" for the sum and "out2" for the carry.
    fn make_a_full_adder(&mut self) {
        let (a, b, c) = ([0, 2], [0, 6], [0, 13]);
        let (half_sum, both, sum, carried, carry) = ([6, 4], [6, 9], [13, 5], [13, 11], [19, 8]);
        for (brush, cells) in [
            ("Sun brush", &[a, b, c][..]),
            ("Crystal brush", &[[25, 3], [25, 10]]),
            ("Xor brush", &[half_sum, sum]),
            ("And brush", &[both, carried]),
            ("Or brush", &[carry]),
        ] {
            self.click_on(brush);
            cells.iter().for_each(|&[x, y]| self.click_cell(x, y));
        }
        for (gate, sources) in [
            (half_sum, [a, b]),
            (both, [a, b]),
            (sum, [half_sum, c]),
            (carried, [half_sum, c]),
            (carry, [both, carried]),
        ] {
            self.feed(gate, sources);
        }
        self.act(&[Drag(sum, [25, 3]), Drag(carry, [25, 10])]);
        self.make_a_chip_and_start_anew("full adder");
    }
}

#[test]
fn a_four_bit_adder_takes_under_25_actions_and_a_counter_made_of_that_under_15() {
    let mut workshop = Driver::in_the_workshop();
    workshop.make_a_full_adder();
    #[rustfmt::skip]
    let actions = workshop.act(&[
        Button("Crystal brush"), Click(31, 27), Button("Numbers of 4 bits"), Click(31, 0),
        Press(Key::S), Click(0, 0), Click(0, 26),
        Button("Chips"), Button("Place full adder"), Click(18, 6), Click(18, 11), Click(18, 16), Click(18, 21),
        Press(Key::A), Drag([17, 5], [19, 24]),
        Drag([0, 0], [18, 6]), Drag([0, 26], [18, 7]), Drag([18, 6], [31, 0]),
        Drag([18, 7], [18, 13]), Drag([18, 12], [18, 18]), Drag([18, 17], [18, 23]), Drag([18, 22], [31, 27]),
    ]);
    assert!(actions < 25);
    for (a, b) in (0..256).map(|both| (both % 16, both / 16)) {
        workshop.set("a", a);
        workshop.set("b", b);
        assert_eq!(workshop.output("out2") + 16 * workshop.output("out"), a + b);
    }

    workshop.make_a_chip_and_start_anew("adder");
    workshop.click_on("Signals");
    #[rustfmt::skip]
    let actions = workshop.act(&[
        // A gate with nothing at its port is a constant 1.
        Press(Key::Num4), Click(3, 20),
        Button("Chips"), Button("Place adder"), Click(12, 10),
        Button("Numbers of 4 bits"), Button("Crystal brush"), Click(31, 19), Press(Key::Num7), Click(21, 5),
        Drag([12, 10], [21, 5]), Drag([21, 5], [12, 10]), Drag([21, 5], [31, 19]), Drag([3, 20], [12, 14]),
    ]);
    assert!(actions < 15);
    let mut counted = Vec::new();
    for _ in 0..18 {
        counted.push(workshop.output("out"));
        workshop.key(Key::Period);
    }
    assert_eq!(counted, Vec::from_iter((0..18).map(|step| step % 16)));
}

#[test]
fn a_latch_remembers_which_sun_was_clicked_last_even_while_a_gate_is_moved() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[Press(Key::S), Click(1, 4), Click(1, 18), Button("Crystal brush"), Click(26, 8)]);
    workshop.act(&[Button("Nor brush"), Click(10, 8), Click(10, 14)]);
    // With the reset on, the loop settles as soon as it is closed.
    workshop.set("a", 1);
    workshop.feed([10, 8], [[1, 4], [10, 14]]);
    workshop.feed([10, 14], [[10, 8], [1, 18]]);
    workshop.act(&[Drag([10, 8], [26, 8]), Press(Key::V), Click(1, 4)]);
    for (sun, held) in [(18, 1), (4, 0), (18, 1)] {
        workshop.act(&[Click(1, sun), Click(1, sun)]);
        assert_eq!(workshop.output("out"), held);
    }
    workshop.act(&[Drag([10, 14], [16, 22])]);
    assert!(workshop.cells_of(Kind::Nor).contains(&[16, 22]) && workshop.output("out") == 1);
}

#[test]
fn a_beam_is_previewed_drawn_asked_about_and_cut() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[Button("Crystal brush"), Click(9, 8), Press(Key::S), Click(1, 2), Press(Key::A), Click(1, 2)]);
    workshop.carry(workshop.cell(1, 2), workshop.cell(9, 8));
    assert!(workshop.scene().ghosts.len() == 1 && workshop.cells_of(Kind::Mirror).is_empty());
    workshop.release(workshop.cell(9, 8));
    assert!(workshop.cells_of(Kind::Mirror) == [[9, 2]] && workshop.output("out") == 1);
    workshop.point(workshop.cell(9, 5));
    workshop.settle();
    assert!(workshop.says("White light, which is 7, from the sun \"a\" at [1, 2]."));
    workshop.set("a", 0);
    workshop.settle();
    assert!(workshop.says("A dark beam, which is 0, from the sun \"a\" at [1, 2]."));
    workshop.set("a", 1);
    workshop.act(&[Button("Cut beam brush"), Click(9, 8)]);
    assert_eq!(workshop.output("out"), 0);
}

#[test]
fn a_finger_draws_a_beam_and_flips_a_sun() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[Button("Crystal brush"), Click(9, 8), Press(Key::S), Click(1, 2)]);
    workshop.0.set_size(vec2(1024.0, 1366.0));
    workshop.travel();
    workshop.tap_on("Beam brush");
    let (sun, crystal) = (workshop.cell(1, 2), workshop.cell(9, 8));
    workshop.finger(0, TouchPhase::Start, sun);
    (1..=4).for_each(|quarter| workshop.finger(0, TouchPhase::Move, sun.lerp(crystal, quarter as f32 / 4.0)));
    workshop.finger(0, TouchPhase::End, crystal);
    workshop.settle();
    workshop.tap(sun);
    assert_eq!(workshop.output("out"), 1);
}

#[test]
fn a_double_click_opens_a_chip_with_its_own_light_and_the_bar_leads_back() {
    let machine = Memory::default();
    machine.put("/machine.toml", include_str!("../../../../../tests/levels/format-2.toml"));
    let mut workshop = Driver::editing(&machine, Some(Path::new("/machine.toml")));
    for ((x, y), inner_size) in [((2, 2), [5, 2]), ((1, 0), [3, 1])] {
        workshop.act(&[Click(x, y), Click(x, y)]);
        (0..2).for_each(|_| workshop.travel());
        let size = workshop.scene().layout.size;
        assert_eq!([size.width, size.height], inner_size);
    }
    // The input is 40, whose three bits from place 3 are magenta.
    let light = workshop.0.state().reading.clone().unwrap();
    assert_eq!(light.glow_at(crate::rules::board::Cell::new(0, 0)).unwrap().output.bits(), 5);
    workshop.click_on("Back to Machine");
    assert!(workshop.model().path().is_empty() && workshop.scene().layout.size.width == 8);
}

#[test]
fn a_loop_that_does_not_settle_pauses_the_machine_and_is_told_of() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[Press(Key::Num4), Click(8, 8), Press(Key::Enter)]);
    assert!(workshop.model().run().unwrap().is_running());
    workshop.carry(workshop.cell(8, 8), workshop.cell(12, 12));
    workshop.point(workshop.cell(8, 8));
    workshop.release(workshop.cell(8, 8));
    let run = workshop.model().run().unwrap();
    assert!(!run.is_running() && workshop.says(&run.trouble().unwrap().to_string()));
}

#[test]
fn a_machine_is_made_a_level_whose_table_and_proof_say_what_is_known() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[Press(Key::S), Click(1, 2), Button("Crystal brush"), Click(9, 2), Press(Key::Num7), Click(5, 2)]);
    workshop.act(&[Click(1, 2), Press(Key::Period), Button("Setup"), Button("Make this a puzzle")]);
    workshop.act(&[Click(5, 2), Press(Key::K), Button("Steps")]);
    workshop.wait_for("The stored solution wins.");
    assert!(workshop.says("are not proven") && workshop.says("gives these outputs in every step"));
    workshop.key(Key::Delete);
    workshop.wait_for("0, not 1");
}

#[test]
fn the_wheel_zooms_into_a_chip_and_turns_nothing_on_its_way() {
    let machine = Memory::default();
    machine.put("/machine.toml", include_str!("../../../../../tests/levels/format-2.toml"));
    let mut workshop = Driver::editing(&machine, Some(Path::new("/machine.toml")));
    workshop.click_cell(2, 2);
    for _ in 0..15 {
        workshop.scroll(MouseWheelUnit::Line, 1.0);
        workshop.settle();
    }
    assert!(!workshop.model().path().is_empty() && !workshop.model().session().is_unsaved());
}

#[test]
fn a_typed_number_is_applied_when_another_tab_is_clicked() {
    let mut workshop = Driver::in_the_workshop();
    workshop.act(&[
        Button("Crystal brush"),
        Button("Numbers of 4 bits"),
        Press(Key::S),
        Click(1, 2),
        Button("Input a"),
    ]);
    workshop.send(Event::Text("11".into()));
    assert_eq!(workshop.model().run().unwrap().input("a"), Some(0));
    workshop.click_on("Chips");
    assert_eq!(workshop.model().run().unwrap().input("a"), Some(11));
}

#[test]
fn a_chip_from_another_window_is_listed_when_the_tab_is_opened_or_the_focus_comes_back() {
    let machine = Memory::default();
    machine.put("/machine.toml", blank_machine().to_toml());
    let mut workshop = Driver::editing(&machine, Some(Path::new("/machine.toml")));
    let board = sketch([2, 1], "sun 0 0 @a; crystal 1 0 @out", "").board;
    let keep = |name| ChipLibrary::open(&Home(machine.platform())).keep(&chip_of_board(name, &board).unwrap()).unwrap();
    keep("first");
    workshop.click_on("Chips");
    assert!(workshop.says("Place first"));
    keep("second");
    workshop.settle();
    assert!(!workshop.says("Place second"), "the library is not read in every frame");
    workshop.send(Event::WindowFocused(true));
    workshop.settle();
    assert!(workshop.says("Place second"));
}
