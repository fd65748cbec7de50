//! Each way in which work could be lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use tempfile::TempDir;

use super::Driver;
use super::editor::CTRL;
use crate::level::{Level, samples};
use crate::ui::{Editor, Screen as _};

const WRITTEN: &str =
    "# mine\nformat = 1\ntitle = 'Mine'\nsize = [6, 4]\npieces = [\n  { kind = 'sun', at = [0, 0] }, # the sun\n]\n";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// An editor on a file that a person wrote, with one wall added and not saved.
fn with_unsaved_wall() -> (Driver<Editor>, TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("work/mine.toml");
    std::fs::create_dir(home.path().join("work")).unwrap();
    std::fs::write(&path, WRITTEN).unwrap();
    let mut editor = Driver::editing(&home, Some(&path));
    editor.stamp(Key::W, &[(3, 2)]);
    (editor, home, path)
}

impl Driver<Editor> {
    fn has_the_wall_unsaved(&self) -> bool {
        self.level().board.fixed.len() == 2 && self.app().window_title().ends_with("(unsaved)")
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn whatever_would_replace_unsaved_work_asks_first() {
    type Attempt = fn(&mut Driver<Editor>);
    let attempts: [(Attempt, &str); 5] = [
        (|editor| editor.press(CTRL, Key::N), "Untitled"),
        (
            |editor| {
                editor.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/levels/samples/03-high-noon.toml").into())
            },
            "High noon",
        ),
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
            "A change of colour",
        ),
    ];
    for (attempt, title) in attempts {
        for answer in ["Save first", "Discard the changes"] {
            let (mut editor, _home, path) = with_unsaved_wall();
            for answer in ["Cancel", answer] {
                assert!(editor.has_the_wall_unsaved(), "{title}");
                attempt(&mut editor);
                editor.wait_for("will be lost unless you save it");
                editor.click_on(answer);
            }
            assert_eq!((editor.level().title.as_str(), read(&path).contains("wall")), (title, answer == "Save first"));
        }
    }
}

#[test]
fn closing_asks_first_and_a_discarded_draft_is_not_offered_again() {
    let (mut editor, home, _) = with_unsaved_wall();
    assert!(!editor.0.state_mut().app.may_close());
    editor.settle();
    editor.key(Key::Escape);
    assert!(editor.has_the_wall_unsaved() && !editor.says("will be lost"));
    editor.press(CTRL, Key::Q);
    editor.click_on("Discard the changes");
    assert!(editor.0.state_mut().app.may_close());
    drop(editor);
    assert_eq!(home.path().join("drafts").read_dir().unwrap().count(), 0);
}

#[test]
fn a_recovery_copy_is_offered_after_an_abrupt_end_and_not_while_its_editor_runs() {
    let (editor, home, path) = with_unsaved_wall();
    assert!(!Driver::editing(&home, None).says("Unsaved work was found"));
    drop(editor);
    Driver::editing(&home, None).click_on("Later");
    let mut editor = Driver::editing(&home, None);
    editor.click_on("Restore it");
    assert!(editor.has_the_wall_unsaved());
    editor.press(CTRL, Key::S);
    assert_eq!(read(&path), WRITTEN.replace("sun\n]", "sun\n  { kind = \"wall\", at = [3, 2] },\n]"));
    drop(editor);
    assert!(!Driver::editing(&home, None).says("Unsaved work was found"));
}

#[test]
fn a_file_changed_on_disk_is_noticed_and_an_unreadable_one_is_never_overwritten() {
    let (mut editor, _home, path) = with_unsaved_wall();
    std::fs::write(&path, "format = 2").unwrap();
    editor.press(CTRL, Key::S);
    assert!(editor.says("so it is not overwritten") && editor.has_the_wall_unsaved() && read(&path) == "format = 2");
    editor.click_on("OK");

    std::fs::write(&path, WRITTEN.replace("Mine", "Theirs")).unwrap();
    editor.press(CTRL, Key::S);
    assert!(editor.says("The file has changed on disk") && read(&path).contains("Theirs"));
    editor.click_on("Overwrite");
    assert_eq!(&crate::store::load_level(&path).unwrap(), editor.level());
}

#[test]
fn a_failed_save_says_why_keeps_both_and_stops_what_was_to_follow() {
    let (mut editor, home, path) = with_unsaved_wall();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    editor.press(CTRL, Key::N);
    editor.click_on("Save first");
    assert!(editor.says("was not saved: it is read-only"));
    editor.click_on("OK");
    assert!(editor.has_the_wall_unsaved() && read(&path) == WRITTEN && !editor.says("will be lost"));

    editor.press(CTRL | Modifiers::SHIFT, Key::S);
    editor.fill("File", home.path().join("no/such/folder").to_str().unwrap());
    assert!(editor.says("was not saved") && editor.has_the_wall_unsaved());
}

#[test]
fn a_damaged_file_or_code_leaves_the_open_level_alone() {
    let (mut editor, home, _) = with_unsaved_wall();
    std::fs::write(home.path().join("bad.toml"), WRITTEN.replace("'sun'", "'moon'")).unwrap();
    editor.drop_file(home.path().join("bad.toml"));
    assert!(editor.says("bad.toml:6: unknown kind"));
    editor.click_on("OK");
    editor.send(Event::Paste("sol1:AAAA".into()));
    editor.settle();
    assert!(editor.says("damaged or cut short") && editor.has_the_wall_unsaved() && !editor.says("will be lost"));
}

#[test]
fn a_built_in_level_opens_as_a_copy_that_can_be_shared_exported_and_found_again() {
    let home = tempfile::tempdir().unwrap();
    let mut editor = Driver::editing(&home, None);
    editor.press(CTRL, Key::O);
    editor.click_on("First light");
    let code =
        editor.copied_by(Event::Key { key: Key::K, physical_key: None, pressed: true, repeat: false, modifiers: CTRL });
    assert_eq!(Level::from_share_code(&code).unwrap(), *crate::level::campaign().unwrap()[0].level);

    editor.press(CTRL, Key::E);
    editor.click_on("Export it");
    editor.wait_for("Exported");
    assert!(std::fs::read(home.path().join("levels/level-1.png")).unwrap().starts_with(b"\x89PNG"));

    editor.press(CTRL, Key::S);
    editor.click_on("Save it");
    editor.press(CTRL, Key::N);
    editor.press(CTRL, Key::O);
    editor.click_on("Recent: level-1.toml");
    assert_eq!(editor.level().title, "First light");
}
