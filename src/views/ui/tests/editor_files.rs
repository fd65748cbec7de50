//! Each way in which work could be lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers};

use super::Driver;
use super::editor::CTRL;
use super::editor::Editor;
use crate::platform::JobContext;
use crate::platform::Memory;
use crate::reasoning::generate::{TIERS, generate};
use crate::rules::level::{Level, samples};
use crate::views::ui::Screen as _;

const FILE: &str = "/work/mine.toml";
const WRITTEN: &str =
    "# mine\nformat = 1\ntitle = 'Mine'\nsize = [6, 4]\npieces = [\n  { kind = 'sun', at = [0, 0] }, # the sun\n]\n";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only its path is used".into())
    }
}

/// An editor on a file that a person wrote, with one wall added and not saved.
fn with_unsaved_wall() -> (Driver<Editor>, Memory) {
    let machine = Memory::default();
    machine.put(FILE, WRITTEN);
    let mut editor = Driver::editing(&machine, Some(Path::new(FILE)));
    editor.stamp(Key::W, &[(3, 2)]);
    (editor, machine)
}

impl Driver<Editor> {
    fn has_the_wall_unsaved(&self) -> bool {
        self.level().board.fixed.len() == 2 && self.app().window_title().ends_with("(unsaved)")
    }

    fn drop_file(&mut self, name: &str, text: &str) {
        let path = Path::new("/dropped").join(name);
        self.1.put(&path, text);
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }
}

#[test]
fn whatever_would_replace_unsaved_work_asks_first() {
    type Attempt = fn(&mut Driver<Editor>);
    let generated = generate(&TIERS[2], 1, &JobContext::on_threads(1)).unwrap();
    let attempts: [(Attempt, &str); 5] = [
        (|editor| editor.press(CTRL, Key::N), "Untitled"),
        (|editor| editor.drop_file("high-noon.toml", &samples()[2].to_toml()), "High noon"),
        (|editor| editor.send(Event::Paste(samples()[3].share_code())), "Afterglow"),
        (
            |editor| {
                editor.press(CTRL, Key::O);
                editor.click_on("Over the hill");
            },
            "Over the hill",
        ),
        (
            |editor| {
                editor.press(CTRL, Key::G);
                editor.click_on("Generate it");
            },
            &generated.title,
        ),
    ];
    for (attempt, title) in attempts {
        for answer in ["Save first", "Discard the changes"] {
            let (mut editor, machine) = with_unsaved_wall();
            for answer in ["Cancel", answer] {
                assert!(editor.has_the_wall_unsaved(), "{title}");
                attempt(&mut editor);
                editor.wait_for("will be lost unless you save it");
                editor.click_on(answer);
            }
            assert_eq!(
                (editor.level().title.as_str(), machine.text(FILE).contains("wall")),
                (title, answer == "Save first")
            );
        }
    }
}

#[test]
fn closing_asks_first_and_a_discarded_draft_is_not_offered_again() {
    let (mut editor, machine) = with_unsaved_wall();
    assert!(!editor.0.state_mut().app.may_close());
    editor.settle();
    editor.key(Key::Escape);
    assert!(editor.has_the_wall_unsaved() && !editor.says("will be lost"));
    editor.press(CTRL, Key::Q);
    editor.click_on("Discard the changes");
    assert!(editor.0.state_mut().app.may_close());
    drop(editor);
    assert_eq!(machine.platform().storage.list(Path::new("/home/drafts")).unwrap(), [] as [PathBuf; 0]);
}

#[test]
fn a_recovery_copy_is_offered_after_an_abrupt_end_and_not_while_its_editor_runs() {
    let (editor, machine) = with_unsaved_wall();
    assert!(!Driver::editing(&machine, None).says("Unsaved work was found"));
    drop(editor);
    Driver::editing(&machine, None).click_on("Later");
    let mut editor = Driver::editing(&machine, None);
    editor.click_on("Restore it");
    assert!(editor.has_the_wall_unsaved());
    editor.press(CTRL, Key::S);
    assert_eq!(machine.text(FILE), WRITTEN.replace("sun\n]", "sun\n  { kind = \"wall\", at = [3, 2] },\n]"));
    drop(editor);
    assert!(!Driver::editing(&machine, None).says("Unsaved work was found"));
}

#[test]
fn a_file_changed_on_disk_is_noticed_and_an_unreadable_one_is_never_overwritten() {
    let (mut editor, machine) = with_unsaved_wall();
    machine.put(FILE, "format = 2");
    editor.press(CTRL, Key::S);
    assert!(
        editor.says("so it is not overwritten") && editor.has_the_wall_unsaved() && machine.text(FILE) == "format = 2"
    );
    editor.click_on("OK");

    machine.put(FILE, WRITTEN.replace("Mine", "Theirs"));
    editor.press(CTRL, Key::S);
    assert!(editor.says("The file has changed on disk") && machine.text(FILE).contains("Theirs"));
    editor.click_on("Overwrite");
    assert_eq!(&Level::parse(&machine.text(FILE), FILE).unwrap(), editor.level());
}

#[test]
fn a_failed_save_says_why_keeps_both_and_stops_what_was_to_follow() {
    let (mut editor, machine) = with_unsaved_wall();
    machine.fail_writes(Some(std::io::ErrorKind::PermissionDenied));
    editor.press(CTRL, Key::N);
    editor.click_on("Save first");
    assert!(editor.says("was not saved: permission denied"));
    editor.click_on("OK");
    assert!(editor.has_the_wall_unsaved() && machine.text(FILE) == WRITTEN && !editor.says("will be lost"));

    editor.press(CTRL | Modifiers::SHIFT, Key::S);
    editor.fill("Name", "/no/such/folder");
    assert!(editor.says("was not saved") && editor.has_the_wall_unsaved());
}

#[test]
fn a_damaged_file_or_code_leaves_the_open_level_alone() {
    let (mut editor, _) = with_unsaved_wall();
    editor.drop_file("bad.toml", &WRITTEN.replace("'sun'", "'moon'"));
    assert!(editor.says("bad.toml:6: unknown kind"));
    editor.click_on("OK");
    editor.send(Event::Paste("sol1:AAAA".into()));
    editor.settle();
    assert!(editor.says("damaged or cut short") && editor.has_the_wall_unsaved() && !editor.says("will be lost"));
}

#[test]
fn a_built_in_level_opens_as_a_copy_that_can_be_shared_exported_and_found_again() {
    let machine = Memory::default();
    let mut editor = Driver::editing(&machine, None);
    editor.press(CTRL, Key::O);
    editor.click_on("First light");
    let code =
        editor.copied_by(Event::Key { key: Key::K, physical_key: None, pressed: true, repeat: false, modifiers: CTRL });
    assert_eq!(Level::from_share_code(&code).unwrap(), *crate::rules::level::campaign().unwrap()[0].level);

    editor.press(CTRL, Key::E);
    editor.click_on("Export it");
    editor.wait_for("Exported");
    assert!(machine.bytes("/home/levels/level-1.png").unwrap().starts_with(b"\x89PNG"));

    editor.press(CTRL, Key::S);
    editor.click_on("Save it");
    editor.press(CTRL, Key::N);
    editor.press(CTRL, Key::O);
    editor.click_on("Recent: First light.toml");
    assert_eq!(editor.level().title, "First light");
}

#[test]
fn saving_from_inside_a_field_saves_what_was_typed_and_typing_goes_on() {
    let (mut editor, machine) = with_unsaved_wall();
    editor.click_on("Level");
    editor.click_on("Title");
    editor.send(Event::Text(" too".into()));
    editor.press(CTRL, Key::S);
    assert!(machine.text(FILE).contains("Mine too") && !editor.app().window_title().ends_with("(unsaved)"));
    editor.send(Event::Text("!".into()));
    assert_eq!(editor.level().title, "Mine too!");
}

#[test]
fn a_tool_that_is_hidden_behind_the_solvers_is_shown_before_anything_can_happen_to_it() {
    let solution = "{ kind = 'mirror', at = [2, 0], angle = 135 }, { kind = 'shade', at = [4, 2] }";
    let rest = format!("snap = 45\ntools = {{ mirror = 1, shade = 1 }}\nsolution = [{solution}]");
    let level = crate::rules::trace::tests::sketch([6, 4], "sun 0 0; glyph 2 3", &rest);
    let touches: [fn(&mut Driver<Editor>); 4] = [
        |editor| editor.click_with(editor.cell(4, 2), egui::PointerButton::Secondary),
        |editor| editor.stamp(Key::W, &[(4, 2)]),
        |editor| editor.press(CTRL, Key::A),
        |editor| {
            editor.button(editor.cell(5, 2), egui::PointerButton::Secondary, true);
            editor.button(editor.cell(3, 2), egui::PointerButton::Secondary, false);
        },
    ];
    for touch in touches {
        let machine = Memory::default();
        machine.put(FILE, level.to_toml());
        let mut editor = Driver::editing(&machine, Some(Path::new(FILE)));
        editor.wait_for("Show the shortcut");
        editor.click_on("Show the shortcut");
        assert_eq!(editor.scene().layout.elements.len(), 3);
        touch(&mut editor);
        editor.settle();
        assert!(*editor.level() == level && editor.says("A tool of the stored solution stands there"));
        assert_eq!(editor.scene().layout.elements.len(), 4);
    }
}
