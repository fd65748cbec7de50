//! Saving and replacing the open level, with no screen.

use std::io::ErrorKind;

use super::document::Replacement;
use crate::games::edit::*;
use crate::games::play::LevelRequest;
use crate::games::store::{Home, unpack};
use crate::platform::{Job, JobContext, Memory};
use crate::rules::board::{Cell, Piece};
use crate::rules::level::{Level, Pack, Solutions, sample_pack, samples};
use crate::rules::optics::Kind;

const FILE: &str = "/work/mine.toml";

/// Its picture is the title and the case.
#[derive(serde::Serialize, serde::Deserialize)]
struct Caption(String);

impl PictureJob for Caption {
    fn of(order: PictureOrder) -> Self {
        let Subject::Solved(level, case) = order.subject else { panic!("another picture was asked for") };
        Self(format!("{} {case}", level.title))
    }
}

impl Job for Caption {
    type Answer = Result<Vec<u8>, String>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        Ok(self.0.into())
    }
}

impl Document {
    /// Asks to quit, and says whether nothing stood in the way.
    fn may_close(&mut self) -> bool {
        self.replace(Replacement::Exit(Exit::Quit));
        self.take_replacement();
        self.keep_up();
        self.exit().is_some()
    }
}

fn with_unsaved_pit() -> (Document, Memory) {
    let machine = Memory::default();
    machine.put(FILE, samples()[0].to_toml());
    let mut document = Document::new(&machine.platform(), Some(FILE.as_ref())).unwrap();
    document.session.edit(Edit::Place(Piece::new(Kind::Pit, Cell::new(5, 5))), None).unwrap();
    (document, machine)
}

#[test]
fn a_full_disk_stops_a_save_the_recovery_copy_and_the_exit_and_says_so() {
    let (mut document, machine) = with_unsaved_pit();
    machine.fail_writes(Some(ErrorKind::StorageFull));
    assert!(
        matches!(document.keep_up(), Some(Notice { tone: Tone::Warning, text }) if text.contains("No recovery copy"))
    );
    assert!(!document.may_close() && document.question == Some(Question::Unsaved));
    document.reply(Reply::Accept);
    assert!(!document.take_replacement() && document.exit().is_none() && document.session.is_unsaved());
    assert!(document.errors[0].contains("no storage space") && machine.text(FILE) == samples()[0].to_toml());
    machine.fail_writes(None);
    document.save();
    assert!(document.may_close() && machine.text(FILE).contains("pit"));
}

#[test]
fn a_name_from_the_systems_dialog_is_asked_about_unless_that_dialog_has_asked() {
    for (chosen, is_written) in [("/work/other.toml", true), ("/work/other", false)] {
        let (mut document, machine) = with_unsaved_pit();
        machine.put("/work/other.toml", samples()[1].to_toml());
        document.ask_for_name(FilePurpose::Level);
        document.reply(Reply::Browse);
        let request = machine.choose(chosen);
        assert_eq!((request.folder, request.save_as), ("/work".into(), Some("mine.toml".into())));
        document.take_background_replies();
        assert_eq!(machine.text("/work/other.toml").contains("First light"), is_written);
        assert_eq!(matches!(document.question, Some(Question::Overwrite { is_own: false, .. })), !is_written);
    }
}

#[test]
fn a_cancelled_draft_never_arrives_and_another_asks_before_it_replaces_work() {
    let (mut document, machine) = with_unsaved_pit();
    for is_cancelled in [true, false] {
        document.question = Some(Question::Generate(LevelRequest { tier: 1, seed: 1 }));
        document.reply(Reply::Accept);
        if is_cancelled {
            document.reply(Reply::Cancel);
        }
        machine.run_jobs();
        document.take_background_replies();
        assert!(!document.take_replacement());
        assert_eq!(document.question, if is_cancelled { None } else { Some(Question::Unsaved) });
    }
    document.reply(Reply::Discard);
    assert!(document.take_replacement() && document.name() == "new level");
}

#[test]
fn leaving_waits_for_a_picture_that_is_being_drawn() {
    let (mut document, machine) = with_unsaved_pit();
    document.save();
    document.ask_for_name(FilePurpose::Picture {
        kind: PictureKind::Solved,
        case: 0,
        renderer: PictureRenderer::of::<Caption>(),
    });
    document.reply(Reply::Accept);
    document.keep_up();
    assert!(document.is_busy() && machine.bytes("/work/mine.png").is_none());
    assert!(document.may_close() && machine.text("/work/mine.png") == "First light 0");
}

#[test]
fn a_typed_name_may_start_at_home_or_lead_into_a_new_folder() {
    for (typed, path) in [
        ("~/a.toml", "/user/a.toml"),
        (" new-folder/01", "/home/levels/new-folder/01.toml"),
        ("\"/x/~y\"", "/x/~y.toml"),
    ] {
        let (mut document, machine) = with_unsaved_pit();
        document.question = Some(Question::Name { purpose: FilePurpose::Level, name: typed.into() });
        document.reply(Reply::Accept);
        assert!(machine.text(path).contains("pit"), "{typed}");
    }
}

#[test]
fn another_programs_change_is_loaded_or_else_told_of_and_nothing_is_lost() {
    let (mut document, machine) = with_unsaved_pit();
    let news_after = |document: &mut Document, text: String| {
        machine.put(FILE, text);
        machine.step_clock(std::time::Duration::from_secs(1));
        document.follow_the_file();
        assert!(!document.has_file_changed());
        format!("{:?}", document.keep_up())
    };
    let (mine, [first, second, third]) = (document.session.level().clone(), [0, 1, 2].map(|n| samples().remove(n)));
    assert_eq!(news_after(&mut document, first.to_toml()), "None");
    assert!(news_after(&mut document, second.to_toml()).contains("Revert") && *document.session.level() == mine);
    document.revert();
    assert!(*document.session.level() == second && !document.session.is_unsaved());
    assert!(news_after(&mut document, "format =".into()).contains("no longer reads") && document.session.is_unsaved());
    assert!(news_after(&mut document, third.to_toml()).contains("loaded again"));
    assert!(*document.session.level() == third && !document.session.is_unsaved());
    (0..2).for_each(|_| document.session.undo());
    assert!(*document.session.level() == mine && document.session.is_unsaved());
}

fn save_as(document: &mut Document, typed: &str) {
    document.question = Some(Question::Name { purpose: FilePurpose::Level, name: typed.into() });
    document.reply(Reply::Accept);
}

fn listed(home: &Home) -> Vec<String> {
    let mut titles: Vec<String> = home.shelf().iter().map(|path| home.title_at(path)).collect();
    titles.sort();
    titles
}

#[test]
fn a_level_is_listed_under_whatever_name_it_was_saved_as() {
    let names = [".first try", "Pack", "What*", "What?", "dusk", "first try", "pack level"];
    for platform in [Memory::default().platform(), Memory::default().platform_in_a_browser()] {
        for name in names {
            let mut document = Document::new(&platform, None).unwrap();
            save_as(&mut document, name);
            assert!(document.session.level().title == name && !document.session.is_unsaved(), "{name}");
        }
        assert_eq!(listed(&Home(platform)), names);
    }
}

#[test]
fn a_typed_path_names_an_untitled_level_and_never_makes_a_manifest() {
    let (mut titled, machine) = with_unsaved_pit();
    save_as(&mut titled, "pack.toml");
    save_as(&mut Document::new(&machine.platform(), None).unwrap(), ".first try.toml");
    assert_eq!(listed(&Home(machine.platform())), [".first try", "First light"]);
    assert!(
        ["pack level", "first try"].iter().all(|stem| machine.bytes(format!("/home/levels/{stem}.toml")).is_some())
    );
}

#[test]
fn a_name_that_is_taken_is_asked_about_and_a_strangers_title_chooses_no_folder() {
    let machine = Memory::default();
    let mut document = Document::new(&machine.platform(), None).unwrap();
    document.session = EditSession::new(Level { title: "~/evil.toml".into(), ..samples().remove(0) }, true);
    document.save();
    document.reply(Reply::Accept);
    assert_eq!(document.stored_path(), Some("/home/levels/~-evil.toml.toml".as_ref()));

    save_as(&mut document, "Dusk");
    let mut other = Document::new(&machine.platform(), None).unwrap();
    save_as(&mut other, "Dusk");
    assert!(matches!(other.question, Some(Question::Overwrite { .. })) && other.session.level().title == "Untitled");
    other.reply(Reply::Accept);
    assert_eq!(machine.text("/home/levels/Dusk.toml"), Level { title: "Dusk".into(), ..blank_level() }.to_toml());
}

#[test]
fn levels_that_an_earlier_release_saved_untitled_or_under_a_hidden_name_are_listed_by_that_name() {
    let machine = Memory::default();
    for name in ["pack", ".first try", "dusk"] {
        machine.put(format!("/home/levels/{name}.toml"), blank_level().to_toml());
    }
    machine.put("/home/levels/._dusk.toml", b"\0\x05\x16\x07");
    assert_eq!(listed(&Home(machine.platform())), [".first try", "dusk", "pack"]);
    let mut document = Document::new(&machine.platform(), None).unwrap();
    document.open("/home/levels/pack.toml".into());
    assert!(document.take_replacement());
    document.show_the_pack();
    assert!(document.name() == "pack.toml" && document.pack.is_none() && document.errors.is_empty());
}

#[test]
fn each_abandoned_draft_is_offered_by_some_editor_whatever_the_first_one_answers() {
    let offer = |document: &Document| match &document.question {
        Some(Question::Recover { title, .. }) => title.clone(),
        _ => "nothing".into(),
    };
    for (reply, offered_next) in [(None, "Older"), (Some(Reply::Accept), "Older"), (Some(Reply::Cancel), "Newer")] {
        let platform = Memory::default().platform();
        let abandoned = ["Older", "Newer"].map(|title| {
            let mut document = Document::new(&platform, None).unwrap();
            document.session.edit(Edit::Set(Setting::Title(title.into())), None).unwrap();
            document.keep_up();
            document
        });
        drop(abandoned);
        let mut first = Document::new(&platform, None).unwrap();
        assert_eq!(offer(&first), "Newer");
        reply.into_iter().for_each(|reply| first.reply(reply));
        first.take_replacement();
        first.keep_up();
        assert_eq!(offer(&Document::new(&platform, None).unwrap()), offered_next);
        if first.question.is_none() {
            first.look_for_drafts();
            assert_eq!(offer(&first), offered_next);
        }
    }
}

#[test]
fn the_open_level_follows_a_renaming_of_its_file_and_outlives_its_deletion() {
    let (mut document, machine) = with_unsaved_pit();
    save_as(&mut document, "Old");
    document.session.edit(Edit::Place(Piece::new(Kind::Wall, Cell::new(4, 5))), None).unwrap();
    let edited = document.session.level().board.clone();
    let renamed = document.shelf().rename("/home/levels/Old.toml".as_ref(), "New").unwrap();
    document.follow_shelf_change(&renamed);
    assert!(document.name() == "New.toml" && document.session.is_unsaved());
    document.save();
    let saved = Level::parse(&machine.text("/home/levels/New.toml"), "").unwrap();
    assert_eq!((&*saved.title, &saved.board, &document.question), ("New", &edited, &None));

    let deleted = document.shelf().delete("/home/levels/New.toml".as_ref()).unwrap();
    document.follow_shelf_change(&deleted);
    assert!(!document.has_a_file() && *document.session.level() == saved);
}

#[test]
fn a_pack_is_sent_with_the_open_levels_edits_even_if_they_cannot_be_saved() {
    let machine = Memory::default();
    unpack(&machine, &sample_pack(), "/p".as_ref()).unwrap();
    let mut document = Document::new(&machine.platform(), Some("/p/up.toml".as_ref())).unwrap();
    document.session.edit(Edit::Place(Piece::new(Kind::Pit, Cell::new(5, 3))), None).unwrap();
    document.show_the_pack();
    document.edit_the_pack(PackEdit::Swap(0, 1));
    machine.fail_writes(Some(ErrorKind::StorageFull));
    for solutions in [Solutions::Kept, Solutions::LeftOut] {
        let sent = Pack::unpacked(&document.packed(solutions).unwrap(), "").unwrap();
        assert_eq!(sent.levels[1].level.board, document.session.level().board);
    }
    assert!(document.session.is_unsaved() && !machine.text("/p/up.toml").contains("pit"));
}

#[test]
fn a_file_with_a_code_opens_as_a_copy() {
    let machine = Memory::default();
    machine.put(FILE, format!("Try this: {}!", samples()[1].share_code()));
    let document = Document::new(&machine.platform(), Some(FILE.as_ref())).unwrap();
    assert_eq!((document.session.level(), document.name().as_str()), (&samples()[1], "new level"));
}

#[test]
fn saving_under_its_own_title_never_aims_at_another_level_of_that_title() {
    let (machine, own) = (Memory::default(), "/home/levels/New-2.toml");
    for path in ["/home/levels/New.toml", own] {
        machine.put(path, Level { title: "New".into(), ..samples().remove(0) }.to_toml());
    }
    let document = Document::new(&machine.platform(), Some(own.as_ref())).unwrap();
    assert_eq!(document.target_named("New", FilePurpose::Level).path, std::path::Path::new(own));
}
