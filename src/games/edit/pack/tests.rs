//! Changing a pack, with no screen.

use crate::games::edit::{OpenPack, PackEdit};
use crate::games::store::{Home, unpack};
use crate::platform::Memory;
use crate::rules::level::{Entry, sample_pack};

fn opened() -> (OpenPack, Memory) {
    let machine = Memory::default();
    unpack(&machine, &sample_pack(), "/p".as_ref()).unwrap();
    (OpenPack::open(&Home(machine.platform()), "/p".into()).unwrap(), machine)
}

#[test]
fn each_change_is_saved_with_the_comments_kept_and_no_file_removed() {
    let (mut draft, machine) = opened();
    let edits = [
        PackEdit::Duplicate(0),
        PackEdit::Swap(1, 2),
        PackEdit::Unlist(0),
        PackEdit::Set(Entry::Title("\"Hi\"".into())),
    ];
    edits.into_iter().for_each(|edit| draft.edit(edit).unwrap());
    let again = OpenPack::open(&Home(machine.platform()), "/p".into()).unwrap().pack;
    assert_eq!((&*again.manifest.title, again.file_names.join(" ")), ("\"Hi\"", "more/on.toml level-1.toml".into()));
    assert!(again.manifest_text.starts_with("# Two to begin with.") && again.id() == "first-circuits");
    assert_eq!(machine.text("/p/up.toml"), machine.text("/p/level-1.toml"));
}

#[test]
fn a_level_that_is_taken_out_is_still_offered_and_goes_back_to_its_place() {
    let home = Home(Memory::default().platform_in_a_browser());
    let mut draft = OpenPack::open(&home, home.keep_pack(&sample_pack()).unwrap()).unwrap();
    draft.edit(PackEdit::Unlist(0)).unwrap();
    assert_eq!(draft.just_taken_out().unwrap().title, "Round the corner");
    draft.edit(PackEdit::Add("up.toml".into())).unwrap();
    assert!(draft.pack.file_names == ["up.toml", "more/on.toml"] && draft.taken_out.is_empty());

    draft.edit(PackEdit::Unlist(1)).unwrap();
    let again = OpenPack::open(&home, draft.folder.clone()).unwrap();
    assert!(again.taken_out.iter().map(|level| &level.name).eq(["more/on.toml"]));
}

#[test]
fn a_file_is_left_out_only_if_no_listed_name_means_it() {
    let (mut draft, machine) = opened();
    for name in ["UP.toml", "cafe\u{301}.toml"] {
        machine.put(format!("/p/{name}"), machine.text("/p/up.toml"));
    }
    machine.put("/p/pack.toml", "format = 1\ntitle = 'P'\nlevels = ['up.toml', 'Café.toml']");
    draft.reload().unwrap();
    assert!(draft.taken_out.iter().map(|level| &level.name).eq(["UP.toml"]));
}

#[test]
fn a_manifest_that_was_changed_or_broken_meanwhile_is_not_overwritten() {
    let (mut draft, machine) = opened();
    let shorter = machine.text("/p/pack.toml").replace("\"up.toml\", ", "");
    machine.put("/p/pack.toml", &shorter);
    assert!(draft.edit(PackEdit::Swap(0, 1)).unwrap_err().to_string().contains("changed on disk"));
    assert_eq!((machine.text("/p/pack.toml"), draft.pack.members.len()), (shorter, 1));
    for broken in ["format = 2\ntitle = 'Newer'", "title = "] {
        machine.put("/p/pack.toml", broken);
        assert!(
            [PackEdit::Unlist(0), PackEdit::Set(Entry::Author("Me".into()))]
                .map(|edit| draft.edit(edit))
                .iter()
                .all(Result::is_err)
        );
        assert_eq!(machine.text("/p/pack.toml"), broken);
    }
}
