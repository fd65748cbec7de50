//! An export holds everything or fails, and an import is whole or nothing and loses no progress.

use std::collections::HashMap;
use std::io::ErrorKind;

use super::Destination;
use super::backup::{export, import};
use super::tests::Visit;
use crate::games::play::{Arrangement, Climb};
use crate::games::store::{Saves, load_pack};
use crate::platform::Memory;
use crate::rules::level::{Pack, samples, toml_string};

fn exported(machine: &Memory) -> Result<String, String> {
    export(&machine.platform(), HashMap::new()).map_err(|error| error.to_string())
}

fn imported(machine: &Memory, text: impl AsRef<[u8]>) -> Result<String, String> {
    machine.put("/data", text);
    import(&machine.platform(), "/data".as_ref()).map_err(|error| error.to_string())
}

fn of_format_1(files: &[(&str, &str)]) -> String {
    let lines = files.iter().map(|(path, text)| format!("{} = {}\n", toml_string(path), toml_string(text)));
    format!("format = 1\n[files]\n{}", lines.collect::<String>())
}

fn titles(pack: &Pack) -> Vec<&str> {
    assert_eq!(pack.faults().count(), 0);
    pack.levels.iter().map(|entry| entry.level.title.as_str()).collect()
}

fn level_titled(title: &str) -> String {
    crate::rules::level::Level { title: title.into(), ..samples().remove(0) }.to_toml()
}

#[test]
fn an_export_changes_nothing_and_holds_the_progress_of_a_read_only_home() {
    let machine = Memory::default();
    machine.put("/home/saves/progress.toml", include_str!("../../../tests/saves/progress-1.toml"));
    machine.put("/home/saves/settings.toml", "damaged, and so carried as it is");
    machine.put("/home/levels/._a.toml", b"\0\x05\x16\x07\xff");
    machine.put("/home/levels/.first try.toml", level_titled("Hidden"));
    let (before, text) = (machine.contents(), exported(&machine).unwrap());
    assert!(
        machine.contents() == before && ["best_climb = 12", "carried", "Hidden"].iter().all(|it| text.contains(it))
    );
    machine.fail_writes(Some(ErrorKind::ReadOnlyFilesystem));
    assert_eq!(exported(&machine), Ok(text));
}

#[test]
fn an_export_that_would_lack_something_names_it_and_fails() {
    let faults: [(&str, &[u8], &str); 4] = [
        ("saves/progress.toml", b"format = 1\nstars = 3", "your progress is damaged at line 2"),
        ("saves/progress.toml", b"format = 2", "progress.toml (it was saved by a newer Solstice"),
        ("levels/latin.toml", b"caf\xe9", "latin.toml (it is not UTF-8 text)"),
        ("levels/p/deep/latin.toml", b"caf\xe9", "deep/latin.toml (it is not UTF-8 text)"),
    ];
    for (name, bytes, words) in faults {
        let machine = Memory::default();
        machine.put(format!("/home/{name}"), bytes);
        let (before, refusal) = (machine.contents(), exported(&machine).unwrap_err());
        assert!(refusal.replace('\\', "/").contains(words) && machine.contents() == before, "{refusal}");
    }
}

#[test]
fn a_game_that_cannot_save_still_exports_what_it_holds() {
    let (machine, other) = (Memory::default(), Memory::default());
    machine.fail_writes(Some(ErrorKind::StorageFull));
    let mut visit = Visit::at(&machine, Destination::Level(0));
    visit.win(0);
    let said = imported(&other, visit.state.exported_data().unwrap()).unwrap();
    assert_eq!(said, "Imported, with 3 new stars and 0 new levels. You also have 1 board and times for 1 level.");
}

#[test]
fn names_that_some_system_forbids_or_confuses_all_arrive_and_their_pack_still_plays() {
    let (here, there) = (Memory::default(), Memory::default());
    let long = format!("{}.toml", "é".repeat(200));
    let names = ["what?.toml", "what*.toml", "what-.toml", "a.toml", "A.toml", "so?/b.toml", &long];
    for name in names {
        here.put(format!("/home/levels/p:1/{name}"), level_titled(name));
        here.put(format!("/home/levels/{name}"), level_titled(name));
    }
    let list = names.map(toml_string).join(", ");
    here.put("/home/levels/p:1/pack.toml", format!("format = 1\n# Mine\ntitle = 'P'\nlevels = [{list}]"));
    let text = exported(&here).unwrap();
    assert_eq!(imported(&there, &text).unwrap(), "Imported, with 0 new stars and 14 new levels.");
    let pack = load_pack(&there, "/home/levels/p-1".as_ref()).unwrap();
    assert!(titles(&pack) == names && pack.manifest_text.contains("# Mine"));
    assert!(pack.file_names.iter().all(|name| name.len() <= 255));
    for machine in [&here, &there] {
        assert_eq!(imported(machine, &text).unwrap(), "Imported, with 0 new stars and 0 new levels.");
    }
}

#[test]
fn the_sample_of_each_format_imports_whole_also_with_a_byte_order_mark_and_crlf() {
    // The first was written by the release before format 2, which renamed `Why?.toml` and not its line in the manifest.
    let samples = [
        include_str!("../../../tests/saves/data-1-full.solstice"),
        include_str!("../../../tests/saves/data-2.solstice"),
    ];
    for text in samples.into_iter().flat_map(|text| [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]) {
        let machine = Memory::default();
        assert_eq!(
            imported(&machine, text).unwrap(),
            "Imported, with 3 new stars and 2 new levels. You also have better records, its settings, its Endless \
             climb, its Bombe run, 1 daily code, 1 board, solutions to 1 level and 1 draft."
        );
        assert_eq!(titles(&load_pack(&machine, "/home/levels/questions".as_ref()).unwrap()), ["Why?"]);
        assert_eq!(Visit::at(&machine, Destination::DailyBombe).guesses(), 1);
        assert_eq!(Visit::at(&machine, Destination::Bombe(None)).bombe().0.run().score(), 285);
        let mut visit = Visit::at(&machine, Destination::Endless);
        visit.settle(&machine);
        assert_eq!((visit.state.settings.bloom, visit.level().0.level().title.as_str()), (50, "Kept"));
    }
}

#[test]
fn an_export_that_is_cut_short_anywhere_is_refused() {
    let (machine, text) = (Memory::default(), include_str!("../../../tests/saves/data-2.solstice").trim_end());
    let ends_of_lines = text.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
    for length in ("format = 2".len()..text.len()).step_by(37).chain(ends_of_lines).chain([text.len() - 1]) {
        assert!(imported(&machine, &text.as_bytes()[..length]).unwrap_err().contains("cut short"), "{length}");
    }
    assert_eq!(machine.contents().0.len(), 1, "only the file itself");
}

#[test]
fn an_older_export_sets_nothing_back() {
    let machine = Memory::default();
    let (mut saves, mut bombe) = (Saves::new(&machine.platform()), Visit::at(&machine, Destination::Bombe(None)));
    let (mut code, mut level) =
        (Visit::at(&machine, Destination::DailyBombe), Visit::at(&machine, Destination::Level(1)));
    saves.save("endless", Climb { seed: 5, levels_won: 1 });
    [&mut bombe, &mut code].into_iter().for_each(|visit| visit.guess_wrong(0));
    level.place(0);
    let older = exported(&machine).unwrap();

    saves.save("endless", Climb { seed: 5, levels_won: 9 });
    [&mut bombe, &mut code].into_iter().for_each(|visit| visit.guess_wrong(1));
    // The later board has no history, so undo does not lead back to the exported one.
    let later = Arrangement::of(&level.level().0.level().solution.as_ref().unwrap()[1..2], 0);
    saves.load::<Arrangement>("boards/over-the-hill");
    saves.save("boards/over-the-hill", later);
    let (before, _) = machine.contents();
    assert!(imported(&machine, older).unwrap().contains("It differed from yours in 1 save."));
    assert!(before.iter().all(|(path, bytes)| machine.bytes(path).as_ref() == Some(bytes)));
    assert_eq!(level.state.replaced_saves()[0].title, "Over the hill", "the older board is to be had");
}

#[test]
fn of_two_climbs_the_further_stays_in_play_and_the_other_is_kept() {
    for (own, theirs, is_taken) in [(9, 2, false), (2, 9, true)] {
        let machine = Memory::default();
        Saves::new(&machine.platform()).save("endless", Climb { seed: 1, levels_won: own });
        let data = of_format_1(&[("saves/endless.toml", &format!("format = 1\nseed = 2\nlevels_won = {theirs}"))]);
        assert_eq!(imported(&machine, data).unwrap().contains("its Endless climb"), is_taken);
        assert!(machine.text("/home/saves/endless.toml").contains("levels_won = 9"));
        assert_eq!(Visit::at(&machine, Destination::Title).state.replaced_saves()[0].detail, "2 levels won");
    }
}

#[test]
fn the_level_of_a_climb_that_gives_way_is_not_put_beside_the_users_climb() {
    let machine = Memory::default();
    Saves::new(&machine.platform()).save("endless", Climb { seed: 1, levels_won: 9 });
    imported(&machine, include_str!("../../../tests/saves/data-2.solstice")).unwrap();
    assert_eq!(machine.bytes("/home/saves/endless-level.toml"), None, "the first release's climb would lose its level");
}

#[test]
fn a_save_that_cannot_be_used_displaces_nothing_and_a_damaged_one_of_the_users_is_kept() {
    let (machine, good) = (Memory::default(), "format = 1\nmuted = true");
    machine.put("/home/saves/settings.toml", good);
    machine.put("/home/saves/progress.toml", "damaged");
    let data =
        of_format_1(&[("saves/settings.toml", "format = 2"), ("saves/progress.toml", "format = 1\nbest_climb = 3")]);
    let said = imported(&machine, data).unwrap();
    assert!(said.contains("Its settings.toml was saved by a newer") && said.contains("Your progress.toml is damaged"));
    let texts = ["settings.toml", "settings.toml.kept-1", "progress.toml.kept-1"];
    assert_eq!(texts.map(|name| machine.text(format!("/home/saves/{name}"))), [good, "format = 2", "damaged"]);
    assert_eq!(Visit::at(&machine, Destination::Title).state.achievements().best_climb, 3);
}

#[test]
fn however_little_room_there_is_an_import_is_whole_or_nothing() {
    let data = include_str!("../../../tests/saves/data-2.solstice");
    let with_room = |room| {
        let machine = Memory::default();
        machine.put("/data", data);
        machine.put("/home/saves/settings.toml", "format = 1\nbloom = 200");
        machine.put("/home/saves/progress.toml", "format = 1\nbest_climb = 1");
        machine.put("/home/saves/bombe.toml", "damaged");
        machine.leave_room_for(room);
        (machine.contents(), imported(&machine, data), machine.contents())
    };
    let ((_, said, whole), mut refusals) = (with_room(1 << 20), 0);
    for room in (0..4000).step_by(40) {
        match with_room(room) {
            (before, Err(refusal), after) => {
                assert!(refusal.contains("no storage space") && before == after, "{room}: {refusal}");
                refusals += 1;
            }
            (_, outcome, after) => assert!(outcome == said && after == whole),
        }
    }
    assert!((20..100).contains(&refusals), "{refusals}");
}

const FIRST_EXPORT: &str = include_str!("../../../tests/saves/data-1-full.solstice");

/// The text of one of the files in [`FIRST_EXPORT`].
fn file_of_the_first_export(path: &str) -> String {
    FIRST_EXPORT.parse::<toml::Table>().unwrap()["files"][path].as_str().unwrap().to_owned()
}

fn is_among_the_replaced(machine: &Memory, words: &str) -> bool {
    let files = machine.contents().0;
    let mut replaced = files.iter().filter(|(path, _)| path.starts_with("/home/saves/replaced"));
    replaced.any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(words))
}

#[test]
fn a_daily_code_in_the_one_file_of_earlier_releases_stays_in_play() {
    let (machine, theirs) = (Memory::default(), file_of_the_first_export("saves/bombe-daily.toml"));
    machine.put("/home/saves/bombe-daily.toml", theirs.replace("11223", "33445"));
    assert!(!imported(&machine, FIRST_EXPORT).unwrap().contains("daily code"));
    assert!(is_among_the_replaced(&machine, "11223") && !is_among_the_replaced(&machine, "33445"));
}

#[test]
fn a_cleared_board_whose_work_is_an_undo_away_is_not_lost() {
    let (machine, path) = (Memory::default(), "/home/saves/boards/first-light.toml");
    machine.put(path, "format = 1\nhints = 0\nplaced = []\nundo = [[{ tool = 'mirror', stands = [[7, 4, 165]] }]]");
    imported(&machine, FIRST_EXPORT).unwrap();
    assert!(machine.text(path).contains("165") && is_among_the_replaced(&machine, "boards/first-light"));
}

#[test]
fn a_save_beside_a_newer_releases_is_imported_into_and_outlives_that_file() {
    let (machine, path) = (Memory::default(), "/home/saves/progress.toml");
    machine.put(path, "format = 2");
    assert!(imported(&machine, FIRST_EXPORT).unwrap().contains("3 new stars") && machine.text(path) == "format = 2");
    machine.platform().storage.remove(path.as_ref()).unwrap();
    assert_eq!(Visit::at(&machine, Destination::Title).state.achievements().star_count(), 3);
    assert!(imported(&Memory::default(), exported(&machine).unwrap()).unwrap().contains("3 new stars"));
}

#[test]
fn a_level_with_a_macs_prefix_and_a_pack_that_spells_its_file_otherwise_arrive_whole() {
    let (here, there) = (Memory::default(), Memory::default());
    here.put("/home/levels/._mine.toml", level_titled("Mine"));
    here.put("/home/levels/p/straße?.toml", level_titled("Street"));
    here.put("/home/levels/p/pack.toml", "format = 1\ntitle = 'P'\nlevels = ['STRASSE?.toml']");
    assert!(imported(&there, exported(&here).unwrap()).unwrap().contains("2 new levels"));
    assert_eq!(titles(&load_pack(&there, "/home/levels/p".as_ref()).unwrap()), ["Street"]);
}

#[test]
fn the_librarys_chips_travel_in_an_export_and_are_counted_once() {
    let (here, there) = (Memory::default(), Memory::default());
    Visit::at(&here, Destination::Title).state.keep_as_a_chip("Mine", &samples()[0].solved_board().unwrap());
    let data = exported(&here).unwrap();
    assert_eq!([(); 2].map(|()| imported(&there, &data).unwrap().contains("1 chip")), [true, false]);
    let library = crate::games::workshop::ChipLibrary::open(&crate::games::store::Home(there.platform()));
    assert_eq!(Vec::from_iter(library.entries().iter().map(|entry| &*entry.chip.name)), ["Mine"]);
}
