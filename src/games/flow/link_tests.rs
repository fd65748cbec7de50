//! Short addresses, the links that are copied, and what an embedding page hears.

use super::tests::Visit;
use super::*;
use crate::platform::{ClipboardRequest, Memory, Platform};
use crate::rules::level::{Solutions, sample_pack, samples, share_code_of};

fn on(platform: Platform) -> Visit {
    let mut state = GameState::new(platform).unwrap();
    Visit { pages: Pages::starting_at(Destination::Title, &mut state).unwrap(), state }
}

fn follow(visit: &mut Visit, address: &str) {
    visit.state.go_to_address(address);
    visit.pages.arrive(&mut visit.state);
}

fn copied(state: &GameState, code: &str) -> String {
    state.share(code, "level");
    let Some(ClipboardRequest::Copy(text)) = state.platform.clipboard.take_requests().pop() else { panic!("no copy") };
    text
}

fn packed() -> String {
    sample_pack().to_send(Solutions::Kept).unwrap()
}

#[test]
fn a_published_pack_opens_at_the_empty_address_and_its_wins_are_told() {
    let (mut visit, code) = (on(Memory::default().platform_in_a_browser()), share_code_of(packed().as_bytes()));
    visit.state.hosted.take_the_own_work(&code);
    follow(&mut visit, "");
    let Page::Map(series @ Series::Pack(_)) = &visit.pages.open else { panic!("the pack is not open") };
    let series = series.clone();
    for (destination, address) in [(series.level(1), "level=2"), (Destination::Title, "title"), (series.map(), "")] {
        visit.go(destination.clone());
        assert_eq!(visit.state.address, address);
        visit.state.go_to_address(address);
        assert_eq!(visit.state.destination, Some(destination));
    }
    let Destination::Pack(pack) = series.map() else { panic!("the map is no pack's") };
    assert_eq!(visit.state.address_of(&Destination::PackPrelude(pack)).unwrap(), "");
    assert_eq!(copied(&visit.state, &code), "https://example.org/play/");

    follow(&mut visit, "level=1");
    let level = visit.level().0.level().clone();
    assert!(visit.state.latest_win.is_none());
    visit.build(level.solution.as_ref().unwrap());
    let levels = sample_pack().levels.len();
    assert_eq!(visit.state.latest_win, Some(WinNews { title: level.title.clone(), levels_won: 1, levels }));
    follow(&mut visit, "level=first-light");
    assert!(matches!(visit.level().0.mode, Mode::Series(Series::Campaign, 0)));
}

#[test]
fn a_short_link_names_a_file_beside_the_site_and_nowhere_else() {
    let hosted = &on(Memory::default().platform_in_a_browser()).state.hosted;
    for (address, file) in [
        ("pack=circuits", Some("circuits.solpack")),
        ("Pack=packs/Circuits_2).%20Enjoy", Some("packs/Circuits_2.solpack")),
        ("level=3&pack=v1.2.solpack.", Some("v1.2.solpack")),
        ("pack=%C3%A9t%C3%A9.toml", Some("%C3%A9t%C3%A9.toml")),
        ("pack=../above", None),
        ("pack=a/%2e%2e/%2e%2e/above", None),
        ("pack=//example.com/a", None),
        ("pack=https://example.com/a", Some("https.solpack")),
        ("level=3", None),
        ("", None),
    ] {
        assert_eq!(hosted.file_wanted_by(address).as_deref(), file, "{address}");
    }
}

#[test]
fn a_hosted_pack_keeps_its_short_address_and_a_missing_one_is_asked_for_again() {
    let mut visit = on(Memory::default().platform_in_a_browser());
    visit.state.hosted.take_the_file("pack=mine", Err("the host answered 404".into()));
    follow(&mut visit, "pack=mine");
    assert!(visit.state.notices[0].contains("\"mine.solpack\" could not be fetched: the host answered 404"));
    assert!(visit.state.hosted.file_wanted_by("pack=mine").is_some());

    visit.state.hosted.take_the_file("pack=mine", Ok(format!("\u{feff}{}", packed().replace('\n', "\r\n")).into()));
    assert!(visit.state.hosted.file_wanted_by("level=2&pack=mine").is_none());
    follow(&mut visit, "level=2&pack=mine");
    let Mode::Series(series, 1) = visit.level().0.mode.clone() else { panic!("another level is open") };
    visit.go(series.level(0));
    assert_eq!(visit.state.address, "level=1&pack=mine");
    assert_eq!(copied(&visit.state, &share_code_of(packed().as_bytes())), "https://example.org/play/#pack=mine");
    visit.go(Destination::Title);
    assert_eq!(visit.state.address, "");
}

#[test]
fn a_desktop_copies_links_once_it_is_told_a_site_and_an_export_carries_that() {
    let (machine, code) = (Memory::default(), samples()[0].share_code());
    let mut state = on(machine.platform()).state;
    assert_eq!(copied(&state, &code), code);
    assert!(state.set_the_site("my site").is_err());
    state.set_the_site("example.com").unwrap();
    state.set_the_site("example.org/play").unwrap();
    let mut state = on(machine.platform()).state;
    assert_eq!(copied(&state, &code), format!("https://example.org/play/#{code}"));
    assert_eq!(machine.text("/home/saves/site.toml"), include_str!("../../../tests/saves/site-1.toml"));

    let other = Memory::default();
    other.put("/data.solstice", state.exported_data().unwrap());
    backup::import(&other.platform(), "/data.solstice".as_ref()).unwrap();
    assert_eq!(on(other.platform()).state.site().unwrap(), "https://example.org/play/");

    state.set_the_site(" ").unwrap();
    assert_eq!(copied(&state, &code), code);
    assert!(state.saves.names_in(crate::games::store::REPLACED).is_empty());
}
