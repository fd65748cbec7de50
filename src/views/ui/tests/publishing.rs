//! Publishing and pictures in the editor, and the site for links.

use std::path::Path;

use egui::{Event, Key};

use super::Driver;
use super::editor::{CTRL, Editor};
use crate::games::flow::Destination;
use crate::games::store::publishing::{put_a_site, work_in};
use crate::platform::Memory;
use crate::rules::level::{Parcel, samples};

/// Draws two levels from nothing, each won by one mirror at [3, 1], and publishes them as a pack.
fn publish_a_new_pack(machine: &Memory) -> String {
    let mut editor = Driver::editing(machine, None);
    for (title, word, row) in [("Down <b>the</b> well", "GO", 4), ("Deeper", "ON", 5)] {
        editor.press(CTRL, Key::N);
        editor.fill("Word", word);
        editor.stamp(Key::S, &[(0, 1)]);
        editor.stamp(Key::G, &[(3, row), (3, row + 1)]);
        editor.stamp(Key::M, &[(3, 1)]);
        editor.wait_for("The machine works");
        editor.key(Key::V);
        editor.click_cell(3, 1);
        editor.key(Key::K);
        editor.wait_for("Fair.");
        editor.press(CTRL, Key::S);
        editor.fill("Name", &title.replace('/', ""));
        editor.press(CTRL, Key::B);
        if editor.says("New pack") {
            editor.click_on("New pack");
            editor.fill("Title of the pack", "Wells </title><script>document.title = 'run'</script>");
        }
        editor.click_on("Add the open level");
        editor.click_on("Close");
    }
    editor.press(CTRL, Key::B);
    for button in ["Leave out the solutions", "Publish as a page…", "Publish it"] {
        editor.click_on(button);
    }
    editor.wait_for("Published");
    machine.text("/user/pack-1.html")
}

#[test]
fn a_pack_is_drawn_and_published_without_its_solutions() {
    let machine = Memory::default();
    put_a_site(&machine);
    let page = publish_a_new_pack(&machine);
    let Parcel::Pack(pack) = work_in(&page) else { panic!("the page holds no pack") };
    let levels: Vec<_> = pack.levels.iter().map(|entry| (entry.level.word(), entry.level.solution.is_some())).collect();
    assert_eq!(levels, [("GO".into(), false), ("ON".into(), false)]);
    assert!(page.contains("2 puzzles of light") && page.contains("content=\"data:image/png;base64,iVBOR"));
}

#[test]
#[ignore = "tests/run runs it once the site is built, for web/tests/publishing.test.ts to play its page"]
fn a_pack_is_published_from_the_built_site() {
    let (machine, target) = (Memory::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("target"));
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let site = target.join("web");
    for file in entries(&site).into_iter().flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] }) {
        machine.put(Path::new("/site").join(file.strip_prefix(&site).unwrap()), std::fs::read(&file).unwrap());
    }
    std::fs::create_dir_all(target.join("tmp")).unwrap();
    std::fs::write(target.join("tmp/made-in-the-editor.html"), publish_a_new_pack(&machine)).unwrap();
}

fn on_the_first_sample(machine: &Memory) -> Driver<Editor> {
    machine.put("/work/first.toml", samples()[0].to_toml());
    Driver::editing(machine, Some(Path::new("/work/first.toml")))
}

#[test]
fn a_level_is_published_with_its_picture_beside_it_once_there_is_a_site() {
    let machine = Memory::default();
    let mut editor = on_the_first_sample(&machine);
    ["File", "Publish as a page…"].into_iter().for_each(|button| editor.click_on(button));
    assert!(editor.says("the built site is not in /site"));
    put_a_site(&machine);
    ["OK", "File", "Publish as a page…"].into_iter().for_each(|button| editor.click_on(button));
    editor.fill("Address", "no address");
    editor.click_on("Publish it");
    assert!(editor.says("is no web address") && machine.bytes("/work/first.html").is_none());
    editor.click_on("OK");
    editor.fill("Address", "example.org/games");
    machine.put("/work/first.preview.png", "the designer's own");
    editor.click_on("Publish it");
    assert!(editor.says("first.preview.png is there already"));
    editor.click_on("Overwrite");
    editor.wait_for("Published");
    let page = machine.text("/work/first.html");
    assert_eq!(work_in(&page), Parcel::Level(samples().remove(0)));
    assert!(page.contains("https://example.org/games/first.preview.png"));
    assert!(machine.bytes("/work/first.preview.png").unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn choosing_an_animation_changes_the_ending_and_writes_a_gif() {
    let machine = Memory::default();
    let mut editor = on_the_first_sample(&machine);
    editor.press(CTRL, Key::E);
    assert!(editor.says("It spoils nothing"));
    ["Animation", "Export it"].into_iter().for_each(|button| editor.click_on(button));
    editor.wait_for("Exported");
    let gif = machine.bytes("/work/first.gif").unwrap();
    assert!(gif.starts_with(b"GIF89a") && gif.len() < 1_000_000, "{}", gif.len());
}

#[test]
fn the_settings_take_a_sites_address_and_sharing_then_copies_a_link() {
    let mut game = Driver::opening(Destination::Level(0));
    ["Pause", "Settings", "Site for links"].into_iter().for_each(|button| game.click_on(button));
    game.send(Event::Text("my site".into()));
    game.key(Key::Enter);
    assert!(game.says("is no web address"));
    game.click_on("The site's address");
    game.press(CTRL, Key::A);
    game.send(Event::Paste(format!("https://example.org/play/#{}", samples()[1].share_code())));
    game.click_on("Use it");
    game.click_on("Share this level");
    let level = game.app().play().level().clone();
    assert_eq!(game.app().play().level().title, "First light");
    assert_eq!(game.copied(), format!("https://example.org/play/#{}", level.share_code()));
}
