//! Playing a pack, and putting one together.

use egui::{Event, Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use super::phone::assert_fit_for_fingers;
use super::touch::{ON_ITS_SIDE, UPRIGHT};
use crate::games::flow::Destination;
use crate::platform::Memory;
use crate::rules::level::{Manifest, Pack, SAMPLE_PACK, SAMPLE_SOLUTION, share_code_of};
use crate::views::render::Tint;

#[test]
fn a_pasted_pack_names_its_bad_level_plays_the_rest_and_is_kept_with_its_stars() {
    let mut game = Driver::opening(Destination::Title);
    let with_a_gap = SAMPLE_PACK.replace("levels = [", "levels = [\\\"gone.toml\\\", ");
    game.send(Event::Paste(share_code_of(with_a_gap.as_bytes())));
    game.travel();
    assert!(game.says("by A sample") && game.says("Two corners.") && game.says("gone.toml: is not in the pack"));
    game.click_on("Keep it");
    game.click_on("To the levels");
    assert_eq!(game.title(), "Solstice: First circuits");
    game.go("First circuits 1");
    game.build_the_solution();
    game.wait_until(|game| game.says("1 tool, the proven least.") && game.says("3 stars"));
    game.go("Next level");
    assert_eq!(game.title(), "Solstice: And back");

    let mut game = game.restart(Destination::Title, |_| {});
    game.click_on("Your levels");
    game.go("First circuits");
    game.key(Key::Escape);
    game.go("First circuits 1");
    assert!(game.is_won());
    game.click_on("Pause");
    game.go("Map of the pack");
    game.click_on("Menu");
    game.go("Edit it");
    assert!(game.says("2. Round the corner") && game.says("Level 1: gone.toml"));
}

#[test]
fn the_editor_sets_a_packs_look_and_opening_and_plays_it() {
    let mut game = Driver::opening(Destination::Title).restart(Destination::Title, |machine| {
        crate::games::store::unpack(machine, &crate::rules::level::sample_pack(), "/home/levels/p".as_ref()).unwrap();
    });
    let manifest = |game: &Driver<_>| Manifest::parse(&game.1.text("/home/levels/p/pack.toml"), "").unwrap();
    game.click_on("Your levels");
    game.go("First circuits");
    game.go("Edit it");
    for button in ["Sky and light", "The look of The Glasshouse", "Horizon"] {
        game.click_on(button);
    }
    game.click(game.0.get_by_role_and_label(Role::Slider, "Red").rect().left_center() + vec2(1.0, 0.0));
    let sky = Some([[0.05, 0.52, 0.58], [0.36, 0.76, 0.62], [0.0, 0.93, 0.58]]);
    assert_eq!((manifest(&game).sky, manifest(&game).light), (sky, Some([0.35, 0.9, 0.3])));

    game.click_on("Opening");
    for (choice, id) in [("The Cipher", Some("cipher")), ("Nothing: it is open to all", None)] {
        game.click(game.0.get_by_role_and_label(Role::ComboBox, "After").rect().center());
        game.click_on(choice);
        assert_eq!(manifest(&game).opens_after.as_deref(), id);
    }
    game.click_on("A prelude before the first level");
    for (field, words) in [("Id of the earlier pack", "elsewhere"), ("Text of the prelude", "Once \"upon\" a time")] {
        game.click_on(field);
        game.send(Event::Text(words.into()));
    }
    for _ in 0..2 {
        game.click_on("A prelude before the first level");
    }
    game.go("Play the pack");
    game.go("Begin");
    assert!(game.says("Once \"upon\" a time"), "switching it off and on loses no words");
    game.go("Go on");
    game.wait_until(|game| game.scene().tint == Tint::of(sky));
    assert!(game.app().is_playing(), "its lock does not hold up its designer");

    let mut game = game.restart(Destination::Title, |_| {});
    game.click_on("Your levels");
    game.go("First circuits");
    assert!(game.says("once you have won the last level of \"elsewhere\"") && game.says("Locked"));
    game.click_on("Play it anyway");
    assert!(!game.says("Locked"));
}

#[test]
fn a_level_that_arrives_is_kept_and_opened_in_the_editor() {
    let level = crate::rules::level::samples().remove(1);
    let mut game = Driver::playing(level.clone());
    game.click_on("Pause");
    game.click_on("Keep this level");
    assert_eq!(game.1.text("/home/levels/level-1.toml"), level.to_toml());
    game.click_on("Edit a copy");
    assert!(game.says("The editor shows this level's solution."));
    game.go("Edit it");
    assert_eq!(game.app().edited_level(), Some(&level));
}

#[test]
fn a_pack_is_put_together_checked_and_sent_without_its_solutions() {
    let (machine, samples) = (Memory::default(), crate::rules::level::samples());
    let mut editor = Driver::editing(&machine, None);
    let mut unfair = samples[0].clone();
    unfair.solution = None;
    for (index, level) in [&samples[1], &unfair].into_iter().enumerate() {
        editor.send(Event::Paste(level.share_code()));
        editor.settle();
        editor.press(Modifiers::COMMAND, Key::B);
        if index == 0 {
            editor.click_on("New pack");
            editor.fill("Author of the pack", "Me");
        }
        editor.click_on("Add the open level");
        editor.click_on("Close");
    }
    editor.press(Modifiers::COMMAND, Key::B);
    editor.click_on(&format!("2. {}", unfair.title));
    ["Move up", "Duplicate", "Check all"].into_iter().for_each(|button| editor.click_on(button));
    editor.wait_until(|editor| editor.says("3 levels, 1 proven fair"));
    assert!(editor.says("Level 1: Difficulty") && editor.says("Level 2: The same puzzle") && editor.says("Fair, with"));
    ["Leave out the solutions", "As one file…", "Export it"].into_iter().for_each(|button| editor.click_on(button));
    let sent = Pack::unpacked(&machine.text("/user/pack-1.solpack"), "").unwrap();
    let levels: Vec<_> = sent.levels.iter().map(|entry| (&entry.level.title, entry.level.solution.is_some())).collect();
    assert_eq!(levels, [(&unfair.title, false), (&unfair.title, false), (&samples[1].title, false)]);
    assert_eq!(sent.manifest.author.as_deref(), Some("Me"));
    assert_eq!(machine.text("/home/levels/pack-1/level-1.toml"), samples[1].to_toml());
}

#[test]
fn a_packs_map_a_won_level_and_a_replay_fit_a_phone() {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        let mut game = Driver::on_a_phone(&Memory::default(), size, &share_code_of(SAMPLE_PACK.as_bytes()));
        assert_fit_for_fingers(&game, false, "a pack's card");
        game.tap_on("To the levels");
        assert_fit_for_fingers(&game, false, "a pack's map");
        let mut game = Driver::on_a_phone(&Memory::default(), size, SAMPLE_SOLUTION.trim());
        assert_fit_for_fingers(&game, false, "the warning");
        game.tap_on("Watch it");
        game.0.run_steps(130);
        assert!(game.is_won());
    }
}

#[test]
fn a_chapters_sky_comes_with_its_page_of_the_map_and_stays_in_its_levels() {
    let mut game = Driver::opening(Destination::Map);
    assert_eq!(game.scene().tint, Tint::default());
    (0..3).for_each(|_| game.click_on("Next chapter"));
    game.go("The Glasshouse 1");
    game.0.run_steps(60);
    assert_eq!(game.scene().tint, Tint::of(crate::rules::level::campaign().unwrap()[30].chapter.sky));
    assert_ne!(game.scene().tint, Tint::default());
}

#[test]
fn the_editor_does_not_show_a_solution_that_is_pasted_into_it() {
    let mut editor = Driver::editing(&Memory::default(), None);
    editor.send(Event::Paste(SAMPLE_SOLUTION.into()));
    editor.settle();
    assert!(editor.level().word() == "ON" && editor.level().solution.is_none());
}
