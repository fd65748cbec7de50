//! Lays out every screen, with its menus and dialogs, and every level, at the sizes that players have. It fails on a
//! control that is clipped, covered or out of reach, and lists all that it found.
//!
//! A new screen or dialog needs a line in one of the tours.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Event, Id, Key, MouseWheelUnit, Rect, Role, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use super::Driver;
use super::inspection::{Snapshot, Widget, overlap};
use crate::games::bombe::Code;
use crate::games::flow::{Destination, Overlay};
use crate::platform::Memory;
use crate::rules::board::Tool;
use crate::rules::level::{SAMPLE_PACK, SAMPLE_SOLUTION, campaign, samples, share_code_of};
use crate::rules::text::quoted;
use crate::rules::trace::Reading;
use crate::rules::trace::tests::sketch;
use crate::views::render::Scene;
use crate::views::ui::controls::{menu, widgets};
use crate::views::ui::input::keys::DIGITS;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme;
use crate::views::ui::{Game, Screen};

/// A dialog must show one of these without scrolling, if it has any.
const WAYS_OUT: [&str; 8] = ["Dismiss", "Close", "Done", "Cancel", "Resume", "Go on", "Keep going", "OK"];

#[derive(Clone, Copy, PartialEq)]
enum Device {
    /// With a browser, and fingers.
    Touchscreen,
    Desktop,
}

#[test]
fn a_phone_upright() {
    check(Device::Touchscreen, vec2(390.0, 720.0), &[screens, levels]);
}

#[test]
fn a_small_phone_upright() {
    check(Device::Touchscreen, vec2(375.0, 553.0), &[screens, levels]);
}

#[test]
fn a_small_phone_on_its_side() {
    check(Device::Touchscreen, vec2(667.0, 331.0), &[screens, levels]);
}

#[test]
fn a_tablet() {
    check(Device::Touchscreen, vec2(820.0, 1106.0), &[screens, levels]);
}

/// What a desktop of 1366×768 leaves at a scale of 1.5.
#[test]
fn a_small_laptop() {
    check(Device::Desktop, vec2(910.0, 480.0), &[screens, levels]);
}

#[test]
fn a_small_desktop_window() {
    check(Device::Desktop, vec2(1024.0, 600.0), &[screens, levels]);
}

/// With no browser's bars. `phone.rs` looks at the levels at these sizes.
#[test]
fn a_phones_whole_screen() {
    for size in [super::touch::UPRIGHT, super::touch::ON_ITS_SIDE] {
        check(Device::Touchscreen, size, &[screens]);
    }
}

fn check(device: Device, size: Vec2, tours: &[fn(&mut Tour)]) {
    let mut tour = Tour { game: start(device, size), device, size, path: String::new(), faults: BTreeMap::new() };
    for part in tours {
        part(&mut tour);
    }
    let report: Vec<String> = tour.faults.iter().map(|(fault, path)| format!("{path}: {fault}")).collect();
    assert!(report.is_empty(), "at {size:?}:\n{}", report.join("\n"));
}

fn start(device: Device, size: Vec2) -> Driver<Game> {
    start_on(&Memory::default(), device, size)
}

fn start_on(machine: &Memory, device: Device, size: Vec2) -> Driver<Game> {
    let mut game = match device {
        Device::Touchscreen => Driver::on_a_phone(machine, size, ""),
        Device::Desktop => Driver::on(machine, Destination::Title, size, 1.0),
    };
    game.0.state_mut().app.state().is_system_calm = true;
    Snapshot::install(&game.0.ctx);
    game
}

fn screens(tour: &mut Tour) {
    for part in [title_and_map, playing, sharing, bombe, editor, own_levels, replaced_saves] {
        tour.game = start(tour.device, tour.size);
        part(tour);
    }
}

fn title_and_map(tour: &mut Tour) {
    tour.game.0.state_mut().app.state().is_on_a_home_screen = Some(true);
    tour.open("");
    tour.press(&["Settings", "Done"]);

    // The day with the longest name.
    let machine = Memory::default();
    machine.step_clock(Duration::from_secs(101 * 24 * 3600));
    machine.put("/home/saves/progress.toml", "format = 1\nstars = { daily-2027-09-30 = ['won'] }");
    tour.game = start_on(&machine, tour.device, tour.size);
    tour.open("archive");
    tour.press(&["Earlier"]);
    tour.open("");
    assert!(Snapshot::latest(&tour.game.0.ctx).shows_whole("30 September, solved", Rect::EVERYTHING));
    tour.press(&["Settings", "Replaced saves", "Close"]);
    tour.press(&["Your levels", "Close", "Map of the year"]);
    for _ in 1..10 {
        tour.press(&["Next chapter"]);
    }
    tour.open("guide");
    for _ in 1..crate::rules::optics::Kind::ALL.len() {
        tour.key(Key::ArrowDown);
    }
    tour.open("dawn");
    tour.open("daily");
    tour.open("nowhere");
    tour.press(&["Go on"]);

    let state = tour.game.0.state_mut().app.state();
    let chapter_starts = state.campaign.iter().enumerate().filter(|(_, entry)| entry.number == 1);
    let preludes = chapter_starts.filter_map(|(index, entry)| Some((entry.chapter.prelude.clone()?, index)));
    for (prelude, index) in preludes.collect::<Vec<_>>() {
        tour.go(&prelude.title.clone(), Destination::Prelude(prelude, index));
    }
}

fn playing(tour: &mut Tour) {
    tour.open("level=carried-forward");
    tour.press(&["Hint", "Show the hint", "Hint", "More", "Close", "Put the hint away"]);
    tour.press(&["Pause", "Your solutions", "Close"]);
    tour.key(Key::F1);
    tour.key(Key::F1);

    tour.open("level=first-light");
    let mirror = tour.game.app().play().level().solution.clone().unwrap()[0].at;
    tour.press(&["Mirror"]);
    tour.game.click_or_tap(tour.device, tour.game.cell(mirror.x, mirror.y));
    assert!(tour.game.is_won());
    tour.inspect("won");
    tour.press(&["Keep or share this solution", "Keep this one", "Close"]);

    tour.open("map");
    tour.key(Key::R);
    tour.open("level=over-the-hill");
    tour.key(Key::Num1);
    tour.key(Key::Enter);
    tour.press(&["Pause", "Start again", "Keep going"]);
    // A race counts only so much of one long frame.
    for _ in 0..400 {
        if !tour.offers("Try again") {
            tour.game.skip(10.0);
        }
    }
    tour.game.settle();
    tour.inspect("dusk");
    tour.press(&["Try again"]);
    tour.game.0.state_mut().app.state().settings.race_the_sun = false;

    // The most that a level's file may ask of the panels.
    let tools: Vec<String> = Tool::all().take(8).map(|tool| format!("{} = 99", tool.key())).collect();
    let suns: String = (0..32).map(|n| format!("sun {} {} @s{n};", n % 8, n / 8)).collect();
    let rest = format!("tools = {{ {} }}\ncases = [{}]", tools.join(", "), "{ off = ['s0'] },".repeat(64));
    tour.go("a table of 64 by 32", Destination::Own(sketch([9, 6], &suns, &rest).into()));
    tour.press(&["Later cases", "Names", "Pause", "Resume"]);
}

fn sharing(tour: &mut Tour) {
    tour.open(&share_code_of(SAMPLE_PACK.as_bytes()));
    tour.press(&["To the levels"]);
    tour.open(SAMPLE_SOLUTION.trim());
    tour.press(&["Watch it"]);
}

fn bombe(tour: &mut Tour) {
    tour.open("bombe");
    tour.press(&["Menu", "About", "Close", "Menu", "Give up and start anew", "Keep going"]);
    // The third round has the longest codes and the most guesses.
    for _ in 0..2 {
        tour.guess(tour.game.app().run().round().secret());
        tour.inspect("broken");
        tour.press(&["Next round"]);
    }
    // The first few narrow the code down, or the machine would ponder each of the others for long.
    let secret = tour.game.app().run().round().secret();
    let mut guesses: Vec<Code> = Code::all(6).filter(|&guess| guess != secret).step_by(3299).take(14).collect();
    let last = guesses.pop().unwrap();
    guesses.into_iter().for_each(|guess| tour.guess(guess));
    tour.inspect("one guess left");
    tour.guess(last);
    tour.game.wait_until(|game| game.says("Night has fallen"));
    tour.inspect("lost");
    tour.press(&[if tour.device == Device::Desktop { "Review (R)" } else { "Review" }]);
    assert!(tour.game.says("The machine's guess 14"));
    tour.press(&["Close"]);

    tour.open("bombe=daily");
    tour.guess(tour.game.app().run().round().secret());
    tour.press(&["Copy the result"]);
}

fn editor(tour: &mut Tour) {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "carried-forward").unwrap().level;
    tour.open(&format!("edit={}", level.share_code()));
    let has_details = tour.offers("Pieces");
    if !has_details {
        tour.press(&["Details and proof"]);
    }
    tour.press(&["Level", "Truth table"]);
    if tour.offers("Proof") {
        tour.press(&["Proof"]);
    }
    tour.press(&["Pieces"]);
    tour.menu("Edit", "Select all");
    if !has_details {
        tour.press(&["Details and proof"]);
    }
    tour.menu("View", "Stop and deselect");
    tour.menu("Arrange", "Resize the board…");
    tour.press(&["Cancel"]);
    for dialog in ["Save as…", "Export a picture…"] {
        tour.menu("File", dialog);
        tour.press(&["Cancel"]);
    }
    tour.menu("Edit", "Select all");
    tour.menu("Edit", "Cut");
    tour.menu("File", "New");
    tour.press(&["Cancel"]);
    tour.menu("View", "Play the level");

    tour.game = start(tour.device, tour.size);
    tour.open("edit");
    for dialog in ["Open…", "Generate…", "Open a share code…"] {
        tour.menu("File", dialog);
        tour.press(&["Cancel"]);
    }
    tour.menu("File", "Find unsaved work…");
}

fn own_levels(tour: &mut Tour) {
    let samples = samples();
    for (number, level) in samples.iter().enumerate() {
        tour.game.1.put(format!("/home/levels/level-{number}.toml"), level.to_toml());
    }
    let pencil = format!("Rename or delete {}", quoted(&samples[0].title));
    tour.open("");
    tour.press(&["Your levels", &pencil, "Delete the level", "Close"]);
    tour.open("edit");
    tour.menu("File", "Open…");
    tour.press(&[&format!("Rename or delete {}", quoted(&samples[1].title)), "Back", "Cancel"]);
    tour.menu("File", "Pack…");
    tour.press(&["New pack", "Add the open level", "1. Untitled", "Take out", "Another pack…"]);
}

/// Two windows change the same board, so that one version of it is replaced.
fn replaced_saves(tour: &mut Tour) {
    let mut other = Driver::on(&tour.game.1, Destination::Level(0), vec2(1280.0, 760.0), 1.0);
    tour.open("level=first-light");
    other.place("Mirror", 5, 4);
    tour.game.key(Key::Num1);
    tour.game.key(Key::Enter);
    tour.game.0.state_mut().app.state().overlay = Some(Overlay::ReplacedSaves);
    tour.arrive("replaced saves");
    tour.press(&["Discard 1", "Keep 1 after all", "Restore 1"]);
}

fn levels(tour: &mut Tour) {
    tour.game = start(tour.device, tour.size);
    for entry in campaign().unwrap() {
        tour.game.0.state_mut().app.start_at_address(&format!("level={}", entry.id));
        tour.game.0.run_steps(2);
        tour.path = entry.id.clone();
        tour.inspect("");

        let (board, snapshot) = (tour.game.scene().rect, Snapshot::latest(&tour.game.0.ctx));
        let is_a_panel = |widget: &&Widget| matches!(widget.role, Role::Pane | Role::Status);
        for panel in snapshot.widgets.iter().filter(is_a_panel).filter(|panel| overlap(panel.rect, board)) {
            tour.note(format!("{:?} covers the board", panel.name));
        }
        if tour.offers("Later cases") || tour.offers("Names") {
            tour.note("the truth table is not all in view".into());
        }
        for name in entry.level.board.fixed.iter().filter_map(|piece| piece.name.as_deref()) {
            if !snapshot.shows_whole(name, board.expand(12.0)) {
                tour.note(format!("the name {name:?} cannot be read on the board"));
            }
        }
    }
}

/// A walk through the game, which inspects every screen that it comes to.
struct Tour {
    game: Driver<Game>,
    device: Device,
    size: Vec2,
    /// How it got to where it is.
    path: String,
    /// Each with the path to where it was first seen.
    faults: BTreeMap<String, String>,
}

impl Tour {
    fn note(&mut self, fault: String) {
        self.faults.entry(fault).or_insert_with(|| self.path.clone());
    }

    fn inspect(&mut self, step: &str) {
        self.path = format!("{} > {step}", self.path.split(" > ").next().unwrap());
        for fault in self.game.layout_faults() {
            self.note(fault);
        }
    }

    fn open(&mut self, address: &str) {
        self.game.0.state_mut().app.start_at_address(address);
        self.arrive(&format!("#{address:.24}"));
    }

    fn go(&mut self, name: &str, destination: Destination) {
        self.game.0.state_mut().app.state().go(destination);
        self.arrive(name);
    }

    fn arrive(&mut self, name: &str) {
        self.game.settle();
        self.path = name.into();
        self.inspect("");
    }

    fn find(&self, name: &str) -> Option<Widget> {
        // An entry of a menu has its keys after its name.
        let snapshot = Snapshot::latest(&self.game.0.ctx);
        let exact = snapshot.controls().find(|control| control.name == name);
        exact.or_else(|| snapshot.controls().find(|control| control.name.starts_with(&format!("{name} ")))).cloned()
    }

    fn offers(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn press(&mut self, names: &[&str]) {
        for name in names {
            let Some(control) = self.find(name) else {
                return self.note(format!("there is no {name:?} to press"));
            };
            self.game.bring_into_view(control.id);
            // Two presses in quick succession would count as a double click.
            self.game.skip(1.0);
            self.game.click_or_tap(self.device, self.find(name).unwrap().rect.center());
            self.inspect(name);
        }
    }

    fn key(&mut self, key: Key) {
        self.game.key(key);
        self.inspect(key.name());
    }

    /// Chooses from one of the editor's menus.
    fn menu(&mut self, title: &str, entry: &str) {
        if Touch::of(&self.game.0.ctx).is_roomy {
            self.press(&["Menus"]);
        }
        self.press(&[title, entry]);
    }

    fn guess(&mut self, code: Code) {
        let keys = code.hues().map(|hue| DIGITS[usize::from(hue)]).chain([Key::Enter]);
        for key in keys {
            let press =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() };
            self.game.0.input_mut().events.extend([press(true), press(false)]);
        }
        self.game.0.run_steps(2);
    }
}

impl<T: Screen + 'static> Driver<T> {
    fn click_or_tap(&mut self, device: Device, at: egui::Pos2) {
        match device {
            Device::Touchscreen => self.tap(at),
            Device::Desktop => self.click(at),
        }
    }

    /// Runs one frame that comes so many `seconds` after the last.
    fn skip(&mut self, seconds: f64) {
        self.0.input_mut().time = Some(self.0.ctx.input(|input| input.time) + seconds);
        self.0.step();
        self.0.input_mut().time = None;
    }

    /// Asks as a screen reader would, which moves only what can scroll.
    fn scroll_to(&mut self, id: Id) {
        let (action, target_node) = (Action::ScrollIntoView, id.accesskit_id());
        self.send(Event::AccessKitActionRequest(ActionRequest {
            action,
            target_node,
            target_tree: TreeId::ROOT,
            data: None,
        }));
        self.0.run_steps(2);
    }

    fn bring_into_view(&mut self, id: Id) {
        let out_of_view = |driver: &Self| {
            Snapshot::latest(&driver.0.ctx).controls().find(|now| now.id == id && !now.is_whole()).map(|now| now.rect)
        };
        if out_of_view(self).is_some() {
            self.scroll_to(id);
        }
        // That moves only the innermost of nested lists. The wheel goes on to the outer one.
        let (middle, was_touched) = (self.0.ctx.content_rect().center(), Touch::of(&self.0.ctx).is_in_use);
        for _ in 0..12 {
            let Some(rect) = out_of_view(self) else { break };
            self.point(middle);
            self.scroll(MouseWheelUnit::Point, 40.0 * (middle.y - rect.center().y).signum());
            self.0.run_steps(8);
        }
        if was_touched {
            Touch::expect(&self.0.ctx);
        }
    }

    /// What is wrong with the screen, which is scrolled until every control has been in view.
    fn layout_faults(&mut self) -> Vec<String> {
        let first = Snapshot::latest(&self.0.ctx);
        let mut faults = [first.faults_of_controls(), first.faults_of_text()].concat();
        if first.is_blank() {
            faults.push("there is nothing to see".into());
        }
        let ways_out: Vec<&Widget> = first.controls().filter(|control| WAYS_OUT.contains(&&*control.name)).collect();
        if !ways_out.is_empty() && !ways_out.iter().any(|control| control.is_whole()) {
            faults.push(format!("the way out, {:?}, is out of view", ways_out[0].name));
        }

        let mut seen: HashSet<Id> = first.controls().filter(|control| control.is_whole()).map(|it| it.id).collect();
        for control in first.controls() {
            if seen.contains(&control.id) {
                continue;
            }
            self.bring_into_view(control.id);
            let scrolled = Snapshot::latest(&self.0.ctx);
            seen.extend(scrolled.controls().filter(|control| control.is_whole()).map(|it| it.id));
            faults.extend(scrolled.faults_of_controls());
            if !seen.contains(&control.id) {
                faults.push(format!("{:?} is clipped or out of reach, at {:?}", control.name, control.rect));
            }
        }
        faults
    }
}

type Painting = fn(&mut Ui);

/// A screen that is laid out by a function, over an empty board.
struct Planted(Painting);

impl Screen for Planted {
    fn show(&mut self, ui: &mut Ui, _: Option<&Arc<Reading>>) -> Scene {
        (self.0)(ui);
        crate::views::ui::board::backdrop::Backdrop::new(crate::rules::board::Size::new(1, 1)).sky(ui.max_rect(), 12.0)
    }

    fn window_title(&self) -> String {
        String::new()
    }
}

#[test]
fn each_kind_of_fault_is_found_where_it_is_planted() {
    fn button(ui: &Ui, name: &str, x: f32, y: f32) {
        widgets::plain_button(ui, Rect::from_min_size(pos2(x, y), vec2(90.0, 44.0)), name);
    }
    fn long_list(ui: &mut Ui) {
        for number in 0..30 {
            menu::item(ui, &format!("Entry {number}"), false);
        }
    }
    let plant = |screen: Painting| {
        let machine = Memory::default();
        let mut driver = Driver::sized(Planted(screen), (&machine, machine.platform()), vec2(375.0, 553.0), 1.0);
        Snapshot::install(&driver.0.ctx);
        driver.settle();
        driver.layout_faults().join("\n")
    };
    let planted: [(&str, Painting); 10] = [
        ("\"Play\" is clipped or out of reach", |ui| button(ui, "Play", 320.0, 20.0)),
        ("\"Entry 29\" is clipped or out of reach", |ui| _ = ScrollArea::horizontal().show(ui, long_list)),
        ("\"Under\" is covered by \"Over\"", |ui| {
            button(ui, "Under", 20.0, 20.0);
            button(ui, "Over", 20.0, 60.0);
        }),
        ("\"Under\" is covered by \"Panel\"", |ui| {
            button(ui, "Under", 20.0, 20.0);
            widgets::panel(ui, Rect::from_min_size(pos2(100.0, 20.0), vec2(99.0, 99.0)), "Panel");
        }),
        ("too small for a finger", |ui| {
            widgets::region(
                ui,
                Rect::from_min_size(pos2(20.0, 20.0), vec2(90.0, 30.0)),
                "Thin",
                Role::Button,
                Sense::click(),
            );
        }),
        ("\"30 September, solved\" is cut short", |ui| {
            let rect = Rect::from_min_size(pos2(20.0, 20.0), vec2(90.0, 50.0));
            menu::button(ui, rect, ("Daily", "30 September, solved"), false);
        }),
        ("runs over the edge of", |ui| button(ui, "A name that is too long", 100.0, 20.0)),
        ("runs into", |ui| {
            button(ui, "Name", 20.0, 20.0);
            ui.painter().text(pos2(70.0, 42.0), egui::Align2::CENTER_CENTER, "Value", theme::plain(14.0), theme::TEXT);
        }),
        ("the way out, \"Close\", is out of view", |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                long_list(ui);
                menu::item(ui, "Close", true);
            });
        }),
        ("is clipped", |ui| {
            let wide = |ui: &mut Ui| ui.horizontal(|ui| ui.label("A table that is far too wide. ".repeat(3)));
            button(ui, "Play", 20.0, 200.0);
            ScrollArea::horizontal().show(ui, wide);
        }),
    ];
    for (expected, screen) in planted {
        let found = plant(screen);
        assert!(found.contains(expected), "{expected} is not among:\n{found}");
    }
    assert_eq!(
        plant(|ui| _ = menu::card(ui, "Long", 300.0, |ui| {
            long_list(ui);
            menu::item(ui, "Close", true);
        })),
        ""
    );
    assert_eq!(plant(|ui| _ = menu::page(ui, "Long", 300.0, "Close", long_list)), "");
}
