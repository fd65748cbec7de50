//! Links, and taking one's data from one place to another.

use std::path::Path;

use jiff::civil::date;

use super::{Destination, EditorSource, FilePurpose, GameState};
use crate::games::play::{Achievements, Star};
use crate::platform::Memory;
use crate::rules::level::samples;

const SAMPLE: &str = include_str!("../../../tests/saves/data-1.solstice");

fn win(state: &mut GameState, level: &str) {
    state.achieve(Achievements { stars: [(level.to_owned(), [Star::Won].into())].into(), ..Achievements::default() });
}

#[test]
fn every_place_has_an_address_that_leads_back_to_it() {
    let mut state = GameState::new(Memory::default().platform_in_a_browser()).unwrap();
    let own = Destination::Own(samples().remove(1).into());
    for (destination, address) in [
        (Destination::DailyOf(date(2027, 6, 1)), "daily=2027-06-01"),
        (Destination::DailyBombeOf(date(2027, 6, 21)), "bombe=2027-06-21"),
        (Destination::Archive, "archive"),
        (Destination::Bombe(None), "bombe"),
        (Destination::Editor(EditorSource::Blank), "edit"),
        (Destination::Level(1), "level=over-the-hill"),
        (own, &samples()[1].share_code()),
        (Destination::Title, ""),
    ] {
        state.go(destination.clone());
        assert_eq!((state.destination.take(), state.address.as_str()), (Some(destination.clone()), address));
        state.go_to_address(address);
        assert_eq!(state.destination, Some(destination));
    }
    state.go(Destination::Map);
    state.go(Destination::Guide);
    state.go_to_address("map");
    assert_eq!(state.destination, Some(Destination::Back), "the page behind the guide is still there");
}

#[test]
fn a_link_opens_the_editor_or_says_what_is_wrong_with_it() {
    let (mut state, code) =
        (GameState::new(Memory::default().platform_in_a_browser()).unwrap(), samples()[0].share_code());
    state.go_to_address(&format!("edit={code}"));
    assert_eq!(state.destination.take(), Some(Destination::Editor(EditorSource::Copy(samples().remove(0).into()))));
    for (address, words) in [(&code[..50], "cut short"), ("edit=x", "starts with"), ("level=none", "leads nowhere")] {
        state.go_to_address(address);
        assert!(state.destination.is_none() && state.notices.pop().unwrap().contains(words), "{address}");
    }
}

#[test]
fn a_link_opens_with_whatever_a_sentence_has_put_around_it() {
    let mut state = GameState::new(Memory::default().platform_in_a_browser()).unwrap();
    for (address, destination) in [
        ("daily", Destination::DailyOf(date(2027, 6, 21))),
        ("daily=2027-06-01", Destination::DailyOf(date(2027, 6, 1))),
        ("bombe=daily", Destination::DailyBombeOf(date(2027, 6, 21))),
        ("level=first-light", Destination::Level(0)),
        ("Level%3DFirst-Light", Destination::Level(0)),
        ("edit", Destination::Editor(EditorSource::Blank)),
    ] {
        for after in ["", ".", "...", ").", "!?", "/", "%22", "%3E", "**", "_", "%20have%20fun", "%E3%80%82", "です"]
        {
            state.go_to_address(&format!("{address}{after}"));
            assert_eq!(state.destination.take().as_ref(), Some(&destination), "{address}{after}");
        }
    }
    for address in ["dailyx", "level=first-lights.", "daily=2027-02-30", "日本"] {
        state.go_to_address(address);
        assert!(state.destination.is_none() && state.notices.pop().unwrap().contains("leads nowhere"), "{address}");
    }
}

#[test]
fn a_write_that_another_tab_overtook_is_made_again() {
    let machine = Memory::default();
    let mut state = GameState::new(machine.platform_in_a_browser()).unwrap();
    win(&mut state, "mine");
    machine.put("/home/saves/progress.toml", "format = 1\nstars = { theirs = ['won'] }");
    state.take_up_other_saves();
    assert!(state.achievements().has_won("theirs") && machine.text("/home/saves/progress.toml").contains("mine"));
}

#[test]
fn exported_data_is_added_to_what_is_there_and_nothing_is_lost() {
    let (here, there) = (Memory::default(), Memory::default());
    let [mut from, mut to] = [&here, &there].map(|machine| GameState::new(machine.platform_in_a_browser()).unwrap());
    win(&mut from, "first-light");
    win(&mut to, "over-the-hill");
    from.settings.bloom = 50;
    for (machine, text) in [(&here, "from here"), (&there, "from there")] {
        machine.put("/home/levels/a.toml", text);
    }
    here.put("/home/levels/c:d.toml", "");
    here.put("/home/levels/aux.toml", "a device on Windows");
    here.put("/home/drafts/e.draft", include_str!("../../../tests/levels/recovery-1.draft"));
    from.choose_a_file(FilePurpose::ExportData);
    assert!(from.use_the_chosen_file() && here.choose("/downloads/all").save_as.unwrap() == "2027-06-21.solstice");
    assert!(!from.use_the_chosen_file());
    there.put("/all", here.text("/downloads/all"));
    let said = [(); 2].map(|()| to.import_data("/all".as_ref()).unwrap());
    let first = "Imported, with 1 new star and 3 new levels. You also have its settings and 1 draft. \
                 Where a name was taken, \"a.toml\" is now \"a-2.toml\".";
    assert_eq!(said, [first, "Imported, with 0 new stars and 0 new levels."]);
    let texts = ["levels/a.toml", "levels/a-2.toml", "levels/c-d.toml"];
    assert_eq!(texts.map(|name| there.text(Path::new("/home").join(name))), ["from there", "from here", ""]);
    assert_eq!(there.text("/home/levels/aux-.toml"), "a device on Windows");
    let draft = there.text("/home/drafts/e.draft");
    assert!(draft.contains("Half done") && !draft.contains("half.toml"), "its path stays behind");
    assert_eq!((to.settings.bloom, GameState::new(there.platform()).unwrap().star_tally(&to.campaign).0), (50, 2));
}

#[test]
fn the_sample_of_format_1_imports_whole_and_a_wrong_file_changes_nothing() {
    let machine = Memory::default();
    let mut state = GameState::new(machine.platform()).unwrap();
    let mut import = |text: &str| {
        machine.put("/data", text);
        state.import_data("/data".as_ref()).map_err(|error| error.to_string())
    };
    let strays = ["../a.toml", "levels/../a.toml", "/levels/a.toml", "levels/..\\\\a.toml", "levels/a.exe", "a.toml"];
    for stray in strays {
        assert!(
            import(&SAMPLE.replace("levels/mine.toml", stray)).unwrap_err().contains("no file of the game's"),
            "{stray}"
        );
    }
    assert!(import(&SAMPLE.replacen("format = 1", "format = 3", 1)).unwrap_err().contains("newer Solstice"));
    assert!(import(&samples()[0].to_toml()).unwrap_err().contains("not a file of exported data"));
    assert!(
        import(&SAMPLE.replace("best_climb = 4", "best_climb = x")).unwrap_err().contains("its progress is damaged")
    );
    assert!(machine.platform().storage.list("/home".as_ref()).is_err());
    assert_eq!(
        import(SAMPLE).unwrap(),
        "Imported, with 2 new stars and 1 new level. You also have better records and its settings."
    );
    assert_eq!((state.achievements().best_climb, state.settings.muted, state.own_levels().len()), (4, true, 1));
}
