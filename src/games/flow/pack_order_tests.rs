//! A pack's prelude, and the chapter or pack that it opens after.

use std::sync::Arc;

use super::tests::Visit;
use super::{Destination, Page};
use crate::platform::Memory;
use crate::rules::level::{Pack, Parcel, samples, share_code_of};

const PRELUDE: &str =
    "[prelude]\ninvitation = 'Listen'\ntitle = 'Before'\ntext = 'Once.'\nhour = '05:00'\nonward = 'Begin'";

/// A folder with the sample level of this index, altered so that it is none of the campaign's.
fn put_a_pack(machine: &Memory, folder: &str, sample: usize, keys: &str) {
    let mut level = samples().remove(sample);
    level.board.size.width += 1;
    machine.put(format!("{folder}/pack.toml"), format!("format = 1\ntitle = 'Part {sample}'\n{keys}"));
    machine.put(format!("{folder}/level.toml"), level.to_toml());
}

fn at_the_map(machine: &Memory, path: &str) -> (Visit, Arc<Pack>) {
    let mut visit = Visit::at(machine, Destination::Title);
    visit.state.play_file(path.as_ref());
    let Some(Destination::Pack(pack)) = visit.state.destination.clone() else { panic!("{:?}", visit.state.notices) };
    visit.settle(machine);
    (visit, pack)
}

fn opens(visit: &mut Visit, pack: &Arc<Pack>) -> bool {
    visit.go(Destination::PackLevel(pack.clone(), 0));
    matches!(visit.pages.open, Page::Level(_))
}

#[test]
fn a_pack_waits_for_the_last_level_of_another_in_each_of_its_forms() {
    let machine = Memory::default();
    put_a_pack(&machine, "/one", 0, "id = 'one'");
    put_a_pack(&machine, "/two", 1, "opens_after = 'one'");
    let packed = at_the_map(&machine, "/two").1.packed();
    machine.put("/two.solpack", packed.clone());
    let link = format!("level=1&{}", share_code_of(packed.as_bytes()));
    for is_open in [false, true] {
        for path in ["/two", "/two.solpack"] {
            let (mut visit, pack) = at_the_map(&machine, path);
            assert_eq!(opens(&mut visit, &pack), is_open, "{path}");
        }
        let mut visit = Visit::at(&machine, Destination::Title);
        visit.state.go_to_address(&link);
        visit.settle(&machine);
        assert_eq!(matches!(visit.pages.open, Page::Map(super::Series::Pack(_))), !is_open);

        let (mut visit, first) = at_the_map(&machine, "/one");
        assert!(opens(&mut visit, &first));
        visit.win(0);
    }
}

#[test]
fn a_pack_waits_for_a_chapter_of_the_campaign() {
    let machine = Memory::default();
    put_a_pack(&machine, "/p", 0, "opens_after = 'cipher'");
    let (mut visit, pack) = at_the_map(&machine, "/p");
    let lock = visit.state.lock_on_the_pack(&pack).unwrap();
    assert!(lock.name == "The Cipher" && !opens(&mut visit, &pack));
    visit.go(lock.way.unwrap());
    visit.win(0);
    assert!(opens(&mut visit, &pack));
}

#[test]
fn no_pack_that_opened_in_an_earlier_release_is_locked_for_good() {
    let machine = Memory::default();
    put_a_pack(&machine, "/home/levels/a", 0, "id = 'a'\nopens_after = 'c'");
    put_a_pack(&machine, "/home/levels/b", 1, "id = 'b'\nopens_after = 'a'");
    put_a_pack(&machine, "/home/levels/c", 1, "id = 'c'\nopens_after = 'b'");
    put_a_pack(&machine, "/lost", 2, "opens_after = 'nowhere'");
    for path in ["/home/levels/a", "/lost"] {
        let (mut visit, pack) = at_the_map(&machine, path);
        assert!(visit.state.lock_on_the_pack(&pack).unwrap().way.is_none(), "{path}");
        visit.state.waive_the_lock(&pack);
        assert!(opens(&mut visit, &pack));
        visit.win(0);
        assert!(opens(&mut at_the_map(&machine, path).0, &pack), "a star keeps it open");
    }

    // That release noted stars, and not which packs were finished.
    let (_, first) = at_the_map(&machine, "/home/levels/a");
    machine.put("/home/saves/progress.toml", format!("format = 1\nstars = {{ '{}' = ['won'] }}", first.levels[0].id));
    let (mut visit, second) = at_the_map(&machine, "/home/levels/b");
    assert!(opens(&mut visit, &second));
}

#[test]
fn a_packs_last_level_leads_to_the_prelude_of_the_one_that_it_opens() {
    let machine = Memory::default();
    put_a_pack(&machine, "/home/levels/one", 0, "id = 'one'");
    put_a_pack(&machine, "/home/levels/two", 1, &format!("opens_after = 'one'\n{PRELUDE}"));
    let (mut visit, second) = at_the_map(&machine, "/home/levels/two");
    let choices = visit.state.choices_to_open_after(&second);
    assert_eq!(choices[..2], [("one".into(), "Part 0".into()), ("cipher".into(), "The Cipher".into())]);
    let lock = visit.state.lock_on_the_pack(&second).unwrap();
    let Some(Destination::Pack(first)) = lock.way else { panic!("{} is out of reach", lock.name) };
    assert!(opens(&mut visit, &first));
    visit.win(0);
    let (level, state) = visit.level();
    assert_eq!(level.reward.as_ref().unwrap().onward, "Listen");
    level.go_onward(state);
    assert_eq!(state.destination, Some(Destination::PackPrelude(second)));
}

#[test]
fn the_prelude_comes_once_before_the_first_level_also_from_a_code() {
    let machine = Memory::default();
    put_a_pack(&machine, "/p", 0, PRELUDE);
    let (mut visit, folder) = at_the_map(&machine, "/p");
    let Ok(Parcel::Pack(pack)) = Parcel::from_share_code(&share_code_of(folder.packed().as_bytes())) else { panic!() };
    let pack = Arc::new(*pack);
    assert!(!opens(&mut visit, &pack) && matches!(visit.pages.open, Page::Prelude(..)));
    assert!(opens(&mut visit, &pack));
    visit.win(0);
    assert!(opens(&mut at_the_map(&machine, "/p").0, &pack));
}
