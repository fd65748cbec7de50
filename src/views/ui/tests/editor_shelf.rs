//! The user's own levels: naming, renaming and deleting them, and finding them again after a reload.

use std::io::ErrorKind;

use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::Driver;
use super::editor::CTRL;
use super::phone::assert_fit_for_fingers;
use super::touch::{ON_ITS_SIDE, UPRIGHT};
use crate::edges::app::EventQueue;
use crate::games::flow::Destination;
use crate::games::store::unpack;
use crate::platform::Memory;
use crate::rules::level::{Level, SAMPLE_PACK, sample_pack, samples, share_code_of};
use crate::views::ui::Game;

impl Driver<Game> {
    fn in_a_tab(machine: &Memory, address: &str) -> Self {
        let platform = machine.platform_in_a_browser();
        let mut game = Game::new(platform.clone(), Destination::Title).unwrap();
        game.start_at_address(address);
        game.state().is_system_calm = true;
        Self::new(game, (machine, platform))
    }

    fn address_bar(&mut self) -> String {
        self.0.state_mut().app.state().address.clone()
    }

    fn reloaded(mut self) -> Self {
        let (machine, address) = (self.1.clone(), self.address_bar());
        drop(self);
        Self::in_a_tab(&machine, &address)
    }

    fn press_back_to(&mut self, address: &str) {
        self.0.state_mut().app.state().go_to_address(address);
        self.settle();
    }

    /// Clicks a button, late enough after the last click to be no double click.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        self.travel();
        self.click_on(label);
    }

    /// Replaces the text of a field by pasting, and presses Enter.
    fn fill_in(&mut self, label: &str, text: &str) {
        self.click(self.0.get_by_role_and_label(Role::TextInput, label).rect().center());
        self.press(CTRL, Key::A);
        self.send(Event::Paste(text.into()));
        self.key(Key::Enter);
    }

    fn add_a_wall(&mut self) {
        self.key(Key::W);
        self.click_cell(1, 2);
    }

    fn edited(&self) -> &Level {
        self.app().edited_level().expect("the editor is not open")
    }

    #[track_caller]
    fn assert_shows_no_path(&self) {
        for node in self.0.query_all_by(|_| true) {
            let node = node.accesskit_node();
            let words = format!("{:?} {:?}", node.label(), node.value());
            assert!(!words.contains("/home") && !words.contains("/downloads") && !words.contains("pack-1"), "{words}");
        }
    }
}

fn with_a_level_and_a_pack() -> Memory {
    let machine = Memory::default();
    machine.put("/home/levels/level-1.toml", samples()[0].to_toml());
    unpack(&machine, &sample_pack(), "/home/levels/pack-1".as_ref()).unwrap();
    machine
}

#[test]
fn a_reload_finds_a_copy_a_saved_level_and_a_pack_again() {
    let mut game = Driver::in_a_tab(&Memory::default(), &samples()[1].share_code());
    ["Pause", "Edit a copy", "Edit it"].into_iter().for_each(|button| game.choose(button));
    let mut game = game.reloaded();
    assert_eq!(game.edited(), &samples()[1]);

    game.add_a_wall();
    game.press(CTRL, Key::S);
    game.fill_in("Name", "50% dusk & #1.");
    let saved = game.edited().clone();
    let game = game.reloaded();
    assert!(*game.edited() == saved && saved.title == "50% dusk & #1." && !game.says("Unsaved work was found"));

    let game = Driver::in_a_tab(&Memory::default(), &format!("edit={}", share_code_of(SAMPLE_PACK.as_bytes())));
    let mut game = game.reloaded();
    ["2. And back", "Edit it"].into_iter().for_each(|button| game.choose(button));
    assert_eq!(game.reloaded().edited().title, "And back");
}

#[test]
fn an_address_opens_nothing_outside_the_users_levels() {
    let machine = with_a_level_and_a_pack();
    machine.put("/home/other.toml", samples()[0].to_toml());
    for name in ["gone.toml", "../other.toml", "/home/other.toml", ""] {
        let game = Driver::in_a_tab(&machine, &format!("edit=saved:{name}"));
        assert!(game.says("not kept in this browser") && game.edited().title == "Untitled", "{name}");
    }
}

#[test]
fn a_half_spelled_word_outlives_a_reload() {
    let mut game = Driver::in_a_tab(&Memory::default(), "edit");
    game.fill_in("Word", "DUSK");
    game.key(Key::G);
    (1..3).for_each(|x| game.click_cell(x, 1));
    let mut game = game.reloaded();
    game.choose("Restore it");
    game.key(Key::G);
    (3..5).for_each(|x| game.click_cell(x, 1));
    assert_eq!(game.edited().word(), "DUSK");
}

#[test]
fn back_asks_first_when_storage_is_too_full_for_a_recovery_copy() {
    let machine = Memory::default();
    let mut game = Driver::in_a_tab(&machine, "edit");
    machine.fail_writes(Some(ErrorKind::StorageFull));
    assert!(!game.app().would_lose_work());
    game.add_a_wall();
    assert!(game.app().would_lose_work());
    game.press_back_to("map");
    game.choose("Cancel");
    assert!(game.edited().board.fixed.len() == 1 && game.address_bar() == "edit");
    game.press_back_to("map");
    game.choose("Discard the changes");
    assert!(game.app().edited_level().is_none() && game.address_bar() == "map" && game.says("Next chapter"));

    machine.fail_writes(None);
    game.press_back_to("edit");
    game.add_a_wall();
    assert!(!game.app().would_lose_work());
    game.press_back_to("");
    assert!(game.app().edited_level().is_none());
    game.press_back_to("edit");
    assert!(game.says("Unsaved work was found"));
}

#[test]
fn levels_and_packs_are_renamed_and_deleted_and_that_is_undone_from_any_list() {
    let machine = with_a_level_and_a_pack();
    let mut game = Driver::in_a_tab(&machine, "");
    game.choose("Your levels");
    game.choose("Rename or delete \"First light\"");
    game.fill_in("Name", "Dawn");
    assert!(machine.text("/home/levels/Dawn.toml").contains("title = \"Dawn\""));
    game.choose("Rename or delete \"First circuits\"");
    game.choose("Delete the pack");
    assert!(
        game.0.query_by_label("First circuits").is_none() && machine.bytes("/home/levels/pack-1/up.toml").is_none()
    );

    ["Close", "Editor"].into_iter().for_each(|button| game.choose(button));
    game.press(CTRL, Key::O);
    game.choose("Undo: Deleted \"First circuits\".");
    game.press(CTRL, Key::Z);
    game.choose("Your levels: First light");
    assert_eq!(game.edited(), &samples()[0]);
    game.press(CTRL, Key::O);
    game.choose("Your levels: First circuits");
    assert!(game.says("2 levels"));
}

#[test]
fn a_level_that_is_taken_out_of_a_pack_can_be_put_back_edited_or_deleted() {
    let machine = with_a_level_and_a_pack();
    let mut game = Driver::in_a_tab(&machine, "edit=saved:pack-1");
    for button in
        ["1. Round the corner", "Take out", "Undo: Took out \"Round the corner\".", "1. Round the corner", "Take out"]
    {
        game.choose(button);
    }
    let mut game = game.reloaded();
    game.choose("Delete: Round the corner");
    assert!(machine.bytes("/home/levels/pack-1/up.toml").is_none());
    game.choose("Undo: Deleted \"Round the corner\".");
    game.choose("Put back: Round the corner");
    assert!(game.says("2. Round the corner"));
    game.choose("Delete the pack");
    game.choose("Undo: Deleted \"First circuits\".");
    assert!(game.says("Your levels: First circuits"));
}

#[test]
fn a_double_click_on_delete_deletes_one_level() {
    let machine = with_a_level_and_a_pack();
    machine.put("/home/levels/pack-1/pack.toml", "format = 1\ntitle = 'None'\nlevels = []");
    let mut game = Driver::in_a_tab(&machine, "edit=saved:pack-1");
    game.travel();
    let delete = game.widget("Delete: And back");
    (0..2).for_each(|_| game.click(delete));
    assert!(machine.bytes("/home/levels/pack-1/more/on.toml").is_none() && game.says("Delete: Round the corner"));
}

#[test]
fn a_browser_shows_no_internal_path() {
    let machine = with_a_level_and_a_pack();
    machine.put("/home/levels/broken.toml", "format = ");
    machine.put("/home/drafts/draft-1.draft", "format = 9");
    let mut game = Driver::in_a_tab(&machine, "edit=saved:pack-1/up.toml");
    game.assert_shows_no_path();
    game.add_a_wall();
    let mut game = game.reloaded();
    assert!(game.says("from \"Round the corner\""));
    game.choose("Restore it");
    for (button, says) in [("Pack…", "2 levels"), ("Open…", "Built in"), ("Save as…", "kept in this browser")] {
        game.choose("File");
        game.click(game.0.get_by_label_contains(button).rect().center());
        assert!(game.says(says), "{button}");
        game.assert_shows_no_path();
        game.key(Key::Escape);
    }
    game.press(CTRL, Key::O);
    game.choose("Your levels: broken.toml");
    assert!(game.says("broken.toml:1"));
    game.assert_shows_no_path();

    let mut game = Driver::in_a_tab(&machine, "");
    ["Your levels", "broken.toml"].into_iter().for_each(|button| game.choose(button));
    assert!(game.says("broken.toml:1"));
    game.assert_shows_no_path();
}

#[test]
fn the_forms_for_renaming_and_putting_back_fit_a_phone() {
    for size in [UPRIGHT, ON_ITS_SIDE, vec2(375.0, 553.0)] {
        let machine = with_a_level_and_a_pack();
        let mut game = Driver::on_a_phone(&machine, size, "");
        for button in ["Your levels", "Rename or delete \"First circuits\"", "Delete the pack"] {
            game.travel();
            game.tap_on(button);
            assert_fit_for_fingers(&game, false, button);
        }
        game.tap_on("Undo: Deleted \"First circuits\".");
        machine.put("/home/levels/pack-1/spare.toml", samples()[0].to_toml());
        assert_fit_for_fingers(&Driver::on_a_phone(&machine, size, "edit=saved:pack-1"), true, "a pack");
    }
}

#[test]
fn what_is_typed_just_before_leaving_a_field_is_kept_however_slow_the_frames_are() {
    let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    for way_out in [None, Some(Key::Escape), Some(Key::Tab)] {
        let mut editor = Driver::editing(&Memory::default(), None);
        editor.click_on("Level");
        editor.click(editor.0.get_by_role_and_label(Role::TextInput, "Author").rect().center());
        let pos = editor.cell(1, 1);
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        let mut events: Vec<Event> = "the last word".chars().map(|letter| Event::Text(letter.into())).collect();
        match way_out {
            Some(way_out) => events.push(key(way_out)),
            None => events.extend([Event::PointerMoved(pos), button(true), button(false)]),
        }
        let mut queue = EventQueue::default();
        while !(events.is_empty() && queue.is_empty()) {
            queue.pace(&mut events);
            editor.0.input_mut().events.append(&mut events);
            editor.0.step();
        }
        assert_eq!(editor.level().author.as_deref(), Some("the last word"), "{way_out:?}");
    }
}
