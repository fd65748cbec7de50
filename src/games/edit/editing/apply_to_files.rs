//! Carries out the commands about the level's file and about the pack, by handing each to the document.

use super::command::{FileCommand, PackCommand};
use super::state::Editing;
use crate::games::edit::change::arrange::Margins;
use crate::games::edit::change::session::{blank_level, blank_machine};
use crate::games::edit::files::document::Replacement;
use crate::games::edit::files::question::{FilePurpose, Question};
use crate::games::play::LevelRequest;

impl Editing {
    pub(super) fn carry_out_on_the_file(&mut self, command: FileCommand) {
        let document = &mut self.document;
        match command {
            FileCommand::New if document.session.level().panel.is_some() => {
                document.replace(Replacement::Copy(Box::new(blank_machine())))
            }
            FileCommand::New => document.replace(Replacement::Copy(Box::new(blank_level()))),
            FileCommand::Open(path) => document.open(path),
            FileCommand::Save => document.save(),
            FileCommand::Revert => document.revert(),
            FileCommand::Download => document.download(),
            FileCommand::Leave(exit) => document.replace(Replacement::Exit(exit)),
            FileCommand::FindUnsavedWork => document.look_for_drafts(),

            FileCommand::AskWhatToOpen => document.ask_what_to_open(),
            FileCommand::AskForName => document.ask_for_name(FilePurpose::Level),
            FileCommand::AskForShareCode => document.question = Some(Question::ShareCode(String::new())),
            FileCommand::AskToGenerate => {
                document.question = Some(Question::Generate(LevelRequest { tier: 3, seed: 1 }))
            }
            FileCommand::AskToResize => document.question = Some(Question::Resize(Margins::default())),
            FileCommand::AskToExport(mut purpose) => {
                if let FilePurpose::Picture { case, .. } = &mut purpose {
                    *case = self.workspace.case;
                }
                match document.obstacle_to(purpose) {
                    Some(obstacle) => document.errors.push(obstacle),
                    None => document.ask_for_name(purpose),
                }
            }
            FileCommand::Table(command) => document.carry_out_on_the_table(command),
            FileCommand::ChangePurpose(purpose) => document.change_the_purpose(purpose),
            FileCommand::SetPageAddress(typed) => document.page_address = typed,
            FileCommand::Fill(field) => {
                if let Some(question) = &mut document.question {
                    question.fill(field);
                }
            }
            FileCommand::Reply(reply) => document.reply(reply),

            FileCommand::ShowError(error) => document.errors.push(error),
            FileCommand::DismissError => {
                if !document.errors.is_empty() {
                    document.errors.remove(0);
                }
            }
            FileCommand::FollowShelfChange(change) => {
                document.follow_shelf_change(&change);
                // That question lists the user's levels, and so is out of date.
                if matches!(document.question, Some(Question::Open { .. })) {
                    document.ask_what_to_open();
                }
            }
        }
    }

    pub(super) fn carry_out_on_the_pack(&mut self, command: PackCommand) {
        let document = &mut self.document;
        match (command, &mut document.pack) {
            (PackCommand::Show, _) => document.show_the_pack(),
            (PackCommand::Hide, _) => document.shows_the_pack = false,
            (PackCommand::New, _) => document.start_a_pack(),
            (PackCommand::Open(pack), _) => document.open_pack(&pack),
            (PackCommand::Close, _) => document.pack = None,
            (PackCommand::Edit(edit), _) => document.edit_the_pack(edit),
            (PackCommand::AddTheOpenLevel, _) => document.add_to_the_pack(),
            (PackCommand::AskToExport(solutions), _) => match document.packed(solutions) {
                Ok(_) => document.ask_for_name(FilePurpose::Pack(solutions)),
                Err(why) => document.errors.push(format!("The pack cannot be sent: {why}.")),
            },
            (PackCommand::Check(level), Some(open)) => open.checks.ask(&level),
            (PackCommand::CheckAll, Some(open)) => {
                for entry in &open.pack.levels {
                    open.checks.ask(&entry.level);
                }
            }
            (PackCommand::StopChecking, Some(open)) => open.checks.stop(),
            (PackCommand::Check(_) | PackCommand::CheckAll | PackCommand::StopChecking, None) => {}
        }
    }
}
