//! The library of chips, on a desktop and in a browser.

use super::*;
use crate::games::store::Home;
use crate::games::workshop::chips::library::LibraryChip;
use crate::platform::Memory;

fn names<'a>(entries: impl IntoIterator<Item = &'a LibraryChip>) -> Vec<&'a str> {
    entries.into_iter().map(|entry| &*entry.chip.name).collect()
}

#[test]
fn chips_are_kept_found_renamed_deleted_and_brought_back() {
    let (full, wide) = (full_adder().chip("Full adder"), four_bit_adder().chip("Full adder"));
    for home in [Memory::default().platform(), Memory::default().platform_in_a_browser()].map(Home) {
        let (mut library, mut other_window) = (ChipLibrary::open(&home), ChipLibrary::open(&home));
        assert_eq!([library.keep(&full).unwrap(), library.keep(&full).unwrap()], [full.clone(), full.clone()]);
        assert_eq!(&*other_window.keep(&wide).unwrap().name, "Full adder2");

        let mut library = ChipLibrary::open(&home);
        assert_eq!(names(library.search("CARRY full")), ["Full adder"]);
        let path = library.entries()[1].path.clone();
        assert!(library.rename(&path, "Full adder").is_err());
        library.rename(&path, "4 bits").unwrap();
        let deletion = library.delete(&path).unwrap();
        assert_eq!(names(library.entries()), ["Full adder"]);
        assert_eq!(library.bring_back("4 bits", &deletion).unwrap(), None);
        assert_eq!(names(library.search("")), ["4 bits", "Full adder"]);

        let deletion = library.update(&wide).unwrap().unwrap();
        assert_eq!((library.entries().len(), &library.entries()[1].chip), (2, &wide));
        assert_eq!(library.update(&wide).unwrap(), None);
        library.bring_back("Full adder", &deletion).unwrap();
        assert_eq!(names(library.entries()), ["4 bits", "Full adder", "Full adder2"]);
        assert!(library.entries()[1].chip == full && library.entries()[2].chip.pieces == wide.pieces);
    }
}

#[test]
fn a_chips_link_carries_the_chips_inside_it() {
    let chip = four_bit_adder().chip("adder");
    let level = Level::from_share_code(&test_bench(&chip).unwrap().share_code()).unwrap();
    assert_eq!(shared_chip(&level), Some(&chip));
    assert_adds_four_bits(&level.board);
    assert_eq!(shared_chip(&four_bit_adder().level()), None);
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    let machine = Memory::default();
    machine.put("/home/chips/chip-1.toml", "format = 99");
    let mut library = ChipLibrary::open(&Home(machine.platform()));
    library.keep(&full_adder().chip("adder")).unwrap();
    assert!(library.faults()[0].contains("chip-1.toml: format 99 is newer") && library.entries().len() == 1);
    assert_eq!(machine.text("/home/chips/chip-1.toml"), "format = 99");
}
