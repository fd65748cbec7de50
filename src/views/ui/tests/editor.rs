//! Editing, and the live proof.

mod machine_table;
mod programs;
mod workshop;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Role};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use crate::games::edit::pieces_of;
use crate::games::flow::{EditorPage, EditorSource, GameState};
use crate::platform::{Memory, Platform};
use crate::rules::board::{Cell, Tool};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::Reading;
use crate::rules::trace::tests::sketch;
use crate::views::render::Scene;
use crate::views::ui::Screen;
use crate::views::ui::screens::editor::EditorScreen;

pub const CTRL: Modifiers = Modifiers::COMMAND;

/// The editor's page and its screen, without the rest of the game around them.
pub struct Editor {
    pub page: EditorPage,
    screen: EditorScreen,
    state: GameState,
}

impl Editor {
    fn new(platform: &Platform, file: Option<&Path>) -> Self {
        let page = EditorPage::open(file.map_or(EditorSource::Blank, |path| EditorSource::File(path.into())), platform)
            .unwrap();
        Self { page, screen: EditorScreen::default(), state: GameState::new(platform.clone()).unwrap() }
    }
}

impl Screen for Editor {
    fn show(&mut self, ui: &mut egui::Ui, reading: Option<&Arc<Reading>>) -> Scene {
        self.screen.show(ui, reading, &mut self.page.editing, &mut self.state)
    }

    fn window_title(&self) -> String {
        EditorScreen::window_title(&self.page.editing)
    }

    fn may_close(&mut self) -> bool {
        self.page.editing.may_close()
    }
}

impl Driver<Editor> {
    pub fn editing(machine: &Memory, file: Option<&Path>) -> Self {
        let platform = machine.platform();
        Self::new(Editor::new(&platform, file), (machine, platform))
    }

    pub fn on_sketch(rows: &str, rest: &str) -> Self {
        let machine = Memory::default();
        machine.put("/sketch.toml", sketch([12, 8], rows, rest).to_toml());
        Self::editing(&machine, Some(Path::new("/sketch.toml")))
    }

    pub fn level(&self) -> &Level {
        self.app().page.editing.session().level()
    }

    pub fn cells_of(&self, kind: Kind) -> Vec<[u16; 2]> {
        pieces_of(self.level()).filter(|(piece, _)| piece.kind == kind).map(|(piece, _)| piece.at.xy()).collect()
    }

    fn selection(&self) -> Vec<[u16; 2]> {
        self.app().page.editing.session().selection().iter().map(|at| at.xy()).collect()
    }

    pub fn stamp(&mut self, brush: Key, cells: &[(u16, u16)]) {
        self.key(brush);
        cells.iter().for_each(|&(x, y)| self.click_cell(x, y));
    }

    /// Replaces the text of a field, and presses Enter.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(self.0.get_by_role_and_label(Role::TextInput, label).rect().center());
        self.press(CTRL, Key::A);
        text.chars().for_each(|letter| self.send(Event::Text(letter.into())));
        self.key(Key::Enter);
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(|editor| editor.says(words));
    }

    /// What `event` puts on the clipboard.
    pub fn copied_by(&mut self, event: Event) -> String {
        self.send(event);
        self.copied()
    }
}

#[test]
fn a_level_is_built_from_nothing_proven_mended_saved_reopened_and_won() {
    let machine = Memory::default();
    let mut editor = Driver::editing(&machine, None);
    editor.fill("Word", "GO");
    editor.stamp(Key::S, &[(0, 1)]);
    editor.click_on("Red");
    editor.click_on("New pieces in green");
    editor.click_cell(0, 6);
    editor.stamp(Key::U, &[(2, 6)]);
    editor.key(Key::V);
    editor.drag(editor.cell(2, 5), editor.cell(5, 7));
    (0..2).for_each(|_| editor.key(Key::Q));
    // The red beam goes the long way to the gate, though one mirror at [5, 1] would do.
    editor.stamp(Key::M, &[(3, 1)]);
    editor.click_cell(3, 2);
    editor.click_cell(5, 2);
    editor.click_on("New pieces in yellow");
    editor.stamp(Key::Num1, &[(5, 4)]);
    editor.stamp(Key::G, &[(7, 4), (8, 4)]);
    editor.wait_for("The machine works");

    editor.click_on("Truth table");
    editor.click_on("Name the rest");
    editor.click_on("All combinations");
    assert!(editor.says("Case 1 passes") && editor.says("Case 2 fails"));
    (2..=4).for_each(|case| editor.click_on(&format!("word lit in case {case}")));
    assert!((1..=4).all(|case| editor.says(&format!("Case {case} passes"))));
    let by_hand = editor.level().board.cases.clone();
    [1, 3].into_iter().for_each(|case| editor.click_on(&format!("word lit in case {case}")));
    editor.click_on("Fill from the machine");
    assert_eq!(editor.level().board.cases, by_hand);

    editor.key(Key::V);
    editor.drag(editor.cell(2, 0), editor.cell(6, 2));
    editor.key(Key::K);
    editor.wait_for("can be won with 1 tool, but the stored solution uses 3");
    editor.click_on("Show the shortcut");
    assert_eq!(editor.scene().ghosts, [Cell::new(5, 1)].into());
    editor.stamp(Key::W, &[(4, 1)]);
    editor.wait_for("Fair.");
    editor.wait_for("Really needed: mirror, portal, and gate.");
    editor.click_on("Hide the earlier win");

    editor.press(CTRL, Key::S);
    editor.fill("Name", "go");
    assert_eq!(editor.app().window_title(), "Solstice editor: go.toml");
    let built = editor.level().clone();
    let mut editor = Driver::editing(&machine, None);
    editor.press(CTRL, Key::O);
    editor.click_on("Your levels: go");
    assert_eq!((editor.level(), built.word().as_str()), (&built, "GO"));

    editor.key(Key::F5);
    for (x, y) in [(3, 1), (3, 2), (5, 2)] {
        editor.drag(editor.widget("Mirror"), editor.cell(x, y));
    }
    assert!(editor.says("Solved. The word is \"GO\".") && editor.says("Row 4 passes"));
    editor.key(Key::F5);
    assert!(editor.level() == &built && !editor.app().page.editing.session().is_unsaved(), "playing alters nothing");
}

#[test]
fn a_brush_shows_its_ghost_and_light_before_the_click() {
    let mut editor = Driver::on_sketch("sun 0 1; glyph 4 5", "snap = 45");
    editor.key(Key::M);
    editor.point(editor.cell(4, 1));
    editor.settle();
    assert!(
        editor.scene().ghosts == [Cell::new(4, 1)].into() && editor.0.state().reading.as_ref().unwrap().verdict.won
    );
    assert!(!editor.app().page.editing.session().is_unsaved());
    editor.scroll(MouseWheelUnit::Line, -2.0);
    editor.click_cell(4, 1);
    assert_eq!(editor.level().board.fixed[2].angle.degrees(), 225);
    editor.point(editor.cell(0, 1));
    editor.key(Key::I);
    editor.click_cell(6, 6);
    assert_eq!(editor.cells_of(Kind::Sun), [[0, 1], [6, 6]]);
}

#[test]
fn a_fast_stroke_paints_or_erases_without_gaps_and_is_one_step() {
    let mut editor = Driver::on_sketch("sun 3 2", "");
    editor.key(Key::W);
    editor.button(editor.cell(0, 2), PointerButton::Primary, true);
    editor.release(editor.cell(6, 2));
    assert_eq!(editor.cells_of(Kind::Wall), [0, 1, 2, 4, 5, 6].map(|x| [x, 2]));
    editor.button(editor.cell(5, 2), PointerButton::Secondary, true);
    editor.button(editor.cell(1, 2), PointerButton::Secondary, false);
    assert_eq!(pieces_of(editor.level()).count(), 2);
    (0..2).for_each(|_| editor.press(CTRL, Key::Z));
    assert!(!editor.app().window_title().contains("unsaved"));
}

#[test]
fn selecting_and_copying_change_nothing_and_a_clip_pastes_in_another_editor() {
    let mut editor = Driver::on_sketch("sun 1 1; mirror 2 1; wall 6 5", "");
    editor.drag(editor.cell(0, 0), editor.cell(3, 2));
    editor.send(Event::ModifiersChanged(Modifiers::SHIFT));
    editor.click_cell(6, 5);
    editor.click_cell(1, 1);
    editor.send(Event::ModifiersChanged(Modifiers::NONE));
    assert_eq!(editor.selection(), [[2, 1], [6, 5]]);
    let clip = editor.copied_by(Event::Copy);
    assert!(!editor.app().page.editing.session().is_unsaved());

    let mut other = Driver::on_sketch("pit 2 2", "");
    other.send(Event::Paste(clip));
    other.click_cell(4, 4);
    assert!(other.says("at [2, 2], the pit is in the way") && !other.app().page.editing.session().is_unsaved());
    other.click_cell(5, 4);
    assert_eq!((other.selection(), other.cells_of(Kind::Wall)), (vec![[3, 2], [7, 6]], vec![[7, 6]]));
    other.copied_by(Event::Cut);
    assert!(other.selection().is_empty() && pieces_of(other.level()).count() == 1);
}

#[test]
fn a_move_that_does_not_fit_or_is_cancelled_destroys_nothing() {
    let mut editor = Driver::on_sketch("sun 1 1; wall 6 5", "");
    editor.drag(editor.cell(1, 1), editor.cell(6, 5));
    assert!(editor.says("the wall is in the way"));
    editor.carry(editor.cell(1, 1), editor.cell(3, 3));
    editor.key(Key::Escape);
    editor.release(editor.cell(3, 3));
    assert!(!editor.app().page.editing.session().is_unsaved());
    editor.press(CTRL, Key::D);
    editor.click_cell(8, 2);
    assert_eq!(editor.cells_of(Kind::Sun), [[1, 1], [8, 2]]);
}

#[test]
fn keys_never_fire_in_a_text_field_and_digits_work_on_any_layout() {
    let mut editor = Driver::on_sketch("sun 1 1", "");
    editor.click_cell(1, 1);
    editor.click(editor.0.get_by_role_and_label(Role::TextInput, "Name").rect().center());
    [Key::Delete, Key::W, Key::E, Key::F5].into_iter().for_each(|key| editor.key(key));
    editor.key(Key::Escape);
    assert!(
        !editor.app().page.editing.session().is_unsaved() && editor.selection() == [[1, 1]],
        "Esc only left the field"
    );
    editor.click(editor.0.get_by_role_and_label(Role::TextInput, "Word").rect().center());
    editor.drag(editor.cell(0, 0), editor.cell(2, 2));
    editor.key(Key::Delete);
    assert!(editor.cells_of(Kind::Sun).is_empty(), "a drag on the board takes the keyboard back");
    // On a French keyboard the key in the place of 4 types an apostrophe.
    editor.send(Event::Key {
        key: Key::Quote,
        physical_key: Some(Key::Num4),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    editor.click_cell(4, 4);
    assert_eq!(editor.cells_of(Kind::Not), [[4, 4]]);
}

#[test]
fn glyphs_keep_their_place_when_moved_and_are_reordered_by_hand_or_along_the_light() {
    let mut editor = Driver::on_sketch("sun 0 1; glyph 6 1; glyph 2 1; glyph 4 1", "");
    editor.fill("Word", "SUN");
    editor.drag(editor.cell(6, 1), editor.cell(8, 1));
    assert_eq!((editor.level().word().as_str(), editor.cells_of(Kind::Glyph)[0]), ("SUN", [8, 1]));
    editor.click_on("Later");
    assert_eq!(editor.level().word(), "USN");
    editor.fill("Word", "RAY");
    editor.click_on("Along the light");
    assert_eq!((editor.level().word().as_str(), editor.cells_of(Kind::Glyph)), ("RAY", vec![[2, 1], [4, 1], [8, 1]]));
}

#[test]
fn resizing_warns_before_pieces_are_lost() {
    let mut editor = Driver::on_sketch("sun 0 1; wall 6 5", "");
    editor.click_on("Level");
    editor.click_on("Resize…");
    editor.click_on("Grow top");
    editor.click_on("Shrink left");
    assert!(editor.says("At 11×9, 1 piece would be lost.") && !editor.app().page.editing.session().is_unsaved());
    editor.click_on("Resize, and lose them");
    assert_eq!((editor.cells_of(Kind::Wall), editor.cells_of(Kind::Sun)), (vec![[5, 6]], vec![]));
}

#[test]
fn a_circuit_is_stepped_round_by_round_and_a_beam_tells_its_source() {
    let mut editor = Driver::on_sketch("not 0 1 red; not 3 1 blue; crystal 6 1", "");
    let shining = |editor: &mut Driver<Editor>, modifiers| {
        editor.press(modifiers, Key::N);
        editor.0.state().reading.as_ref().unwrap().elements().filter(|(_, glow)| !glow.output.is_dark()).count()
    };
    assert_eq!([0; 4].map(|_| shining(&mut editor, Modifiers::NONE)), [0, 2, 1, 1]);
    assert!(editor.says("Round 3. The circuit has settled."));
    assert_eq!(shining(&mut editor, Modifiers::SHIFT), 2);
    editor.point(editor.cell(5, 1));
    assert!(editor.says("Blue light at 0°, from the not gate at [3, 1]."));
}

#[test]
fn a_long_search_is_never_shown_as_a_verdict_and_an_edit_cancels_it() {
    let glyphs: String = (0..8).map(|n| format!("glyph {} {};", 1 + n * 5 % 11, n)).collect();
    let machine = Memory::default();
    // The search runs on between frames, so only what lasts is sure to be seen. One beam cannot end on two crystals, so
    // it never meets a win, and it is far too long to finish.
    let pieces = format!("sun 0 0 15; {glyphs} crystal 0 7; crystal 11 7");
    let long = sketch([12, 8], &pieces, "tools = { mirror = 9, portal = 2 }");
    machine.put("/long.toml", long.to_toml());
    let platform = machine.platform_with_threads();
    let mut editor = Driver::new(Editor::new(&platform, Some(Path::new("/long.toml"))), (&machine, platform));
    let watch_for = |editor: &mut Driver<Editor>, words: &str| {
        let start = Instant::now();
        while !editor.says(words) {
            assert!(start.elapsed() < Duration::from_secs(120), "never said {words:?}");
            std::thread::sleep(Duration::from_millis(5));
            editor.0.step();
        }
    };
    watch_for(&mut editor, "tools or more, if it can be won.");
    assert!(editor.says("Still searching. It takes"));
    assert!(!editor.says("Can be won") && !editor.says("Cannot be won") && !editor.says("Fair"));
    editor.press(CTRL, Key::A);
    editor.key(Key::Delete);
    watch_for(&mut editor, "Nothing to win yet");
}

#[test]
fn the_solvers_solution_can_be_adopted() {
    let mut editor = Driver::on_sketch("sun 0 1; glyph 4 5", "snap = 45\ntools = { mirror = 2 }");
    editor.wait_for("Can be won with 1 tool at the fewest, in 1 layout.");
    editor.wait_for("no solution is stored");
    editor.click_on("Adopt the solution");
    editor.wait_for("Fair.");
    assert_eq!((editor.cells_of(Kind::Mirror), editor.level().board.tools.iter().next().unwrap().1), (vec![[4, 1]], 2));
}

#[test]
fn the_palette_keeps_its_two_columns_in_and_after_a_window_that_makes_it_scroll() {
    let mut editor = Driver::on_sketch("sun 0 0 0", "");
    for height in [400.0, 760.0] {
        editor.0.set_size(egui::vec2(1280.0, height));
        editor.travel();
        assert_eq!(editor.widget("Select brush").y, editor.widget("Sun brush").y, "{height} high");
    }
    assert!(editor.widget("New pieces in white").y < 760.0);
}

#[test]
fn escape_closes_an_open_menu_or_list_and_does_nothing_else() {
    let mut editor = Driver::on_sketch("sun 1 1", "");
    editor.click_cell(1, 1);
    editor.click_on("Level");
    for opener in ["File", "Add a tool"] {
        editor.click_on(opener);
        assert!(egui::Popup::is_any_open(&editor.0.ctx), "{opener}");
        editor.key(Key::Escape);
        assert!(!egui::Popup::is_any_open(&editor.0.ctx) && editor.selection() == [[1, 1]], "{opener}");
    }
    editor.key(Key::Escape);
    assert!(editor.selection().is_empty());

    editor.0.set_size(egui::vec2(390.0, 700.0));
    editor.travel();
    editor.click_on("Menus");
    assert!(editor.says("Save as…"));
    editor.key(Key::Escape);
    assert!(!editor.says("Save as…"));
}

#[test]
fn a_machine_is_edited_with_its_chips_and_is_said_not_to_be_searched() {
    let (machine, file) = (Memory::default(), "/machine.toml");
    let mut puzzle = Level::parse(include_str!("../../../../tests/levels/format-2.toml"), file).unwrap();
    puzzle.panel = None;
    puzzle.board.tools.set(Tool::new(Kind::Mirror), 1);
    machine.put(file, puzzle.to_toml());
    let mut editor = Driver::editing(&machine, Some(Path::new(file)));
    editor.wait_for("The solver does not search a board with chips, phosphors");
    editor.drag(editor.cell(2, 2), editor.cell(4, 3));
    assert!(editor.cells_of(Kind::Chip) == [[4, 2]] && editor.says("\"two steps\" has 1 input: \"in\"."));
    editor.click_cell(7, 1);
    ["1 bit", "Raise the place", "Raise the place", "Phosphor brush"]
        .into_iter()
        .for_each(|name| editor.click_on(name));
    editor.click_cell(1, 1);
    editor.press(CTRL, Key::S);
    let saved = Level::parse(&machine.text(file), file).unwrap();
    let (crystal, last) = (&saved.board.fixed[2], &saved.board.fixed[4]);
    assert_eq!((crystal.bits, crystal.place, last.kind, saved.chips.len()), (1, 2, Kind::Phosphor, 3));
}
