//! Saving and replacing the open level, with no screen.

use std::io::ErrorKind;

use super::*;
use crate::board::{Cell, Piece};
use crate::game::LevelRequest;
use crate::level::{Level, samples};
use crate::optics::Kind;
use crate::platform::{Job, JobContext, Memory};

const FILE: &str = "/work/mine.toml";

/// Its picture is the title and the case.
#[derive(serde::Serialize, serde::Deserialize)]
struct Caption(String);

impl PictureJob for Caption {
    fn of(level: Level, case: usize) -> Self {
        Self(format!("{} {case}", level.title))
    }
}

impl Job for Caption {
    type Answer = Result<Vec<u8>, String>;

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        Ok(self.0.into())
    }
}

fn with_unsaved_pit() -> (Document<Caption>, Memory) {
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
    assert!(matches!(document.keep_up(), Some(News::Warning(text)) if text.contains("No recovery copy")));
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
        document.ask_for_name(Purpose::Level);
        document.reply(Reply::Browse);
        let request = machine.choose(chosen);
        assert_eq!((request.folder, request.save_as), ("/work".into(), Some("mine.toml".into())));
        document.take_late_replies();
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
        document.take_late_replies();
        assert!(!document.take_replacement());
        assert_eq!(document.question, (!is_cancelled).then_some(Question::Unsaved));
    }
    document.reply(Reply::Discard);
    assert!(document.take_replacement() && document.name() == "new level");
}

#[test]
fn leaving_waits_for_a_picture_that_is_being_drawn() {
    let (mut document, machine) = with_unsaved_pit();
    document.save();
    document.ask_for_name(Purpose::Picture { case: 0 });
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
        document.question = Some(Question::Name { purpose: Purpose::Level, name: typed.into() });
        document.reply(Reply::Accept);
        assert!(machine.text(path).contains("pit"), "{typed}");
    }
}

#[test]
fn another_programs_change_is_loaded_or_else_told_of_and_nothing_is_lost() {
    let (mut document, machine) = with_unsaved_pit();
    let news_after = |document: &mut Document<Caption>, text: String| {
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

#[test]
fn a_file_with_a_code_opens_as_a_copy() {
    let machine = Memory::default();
    machine.put(FILE, format!("Try this: {}!", samples()[1].share_code()));
    let document = Document::<Caption>::new(&machine.platform(), Some(FILE.as_ref())).unwrap();
    assert_eq!((document.session.level(), document.name().as_str()), (&samples()[1], "new level"));
}
