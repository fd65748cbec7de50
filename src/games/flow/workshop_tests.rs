//! The ways into the Workshop, and coming back to the same machine after a reload.

use super::tests::Visit;
use super::{Destination, GameState, Page, Pages};
use crate::games::edit::{Command, Edit, Editing, FileCommand, Reply, Setting, blank_machine};
use crate::games::workshop::test_bench;
use crate::platform::Memory;
use crate::rules::level::Level;

fn machine_to_share() -> Level {
    let level = Level::parse(include_str!("../../../tests/levels/format-2-steps.toml"), "the sample").unwrap();
    Level { title: "Mine".into(), ..test_bench(level.board.tools.chips().next().unwrap()).unwrap() }
}

impl Visit {
    /// Loads the site at an address, and runs a frame.
    fn loading(machine: &Memory, address: &str) -> Self {
        let mut state = GameState::new(machine.platform_in_a_browser()).unwrap();
        let mut visit = Self { pages: Pages::starting_at(Destination::Title, &mut state).unwrap(), state };
        visit.state.go_to_address(address);
        visit.pages.arrive(&mut visit.state);
        let Page::Editor(page) = &mut visit.pages.open else { panic!("the editor is not open") };
        page.keep_up_with(&mut visit.state);
        visit
    }

    /// Has the editor carry out a command, and runs a frame.
    fn command_the_editor(&mut self, command: Command) {
        let Page::Editor(page) = &mut self.pages.open else { panic!("the editor is not open") };
        page.editing.apply(command);
        page.keep_up_with(&mut self.state);
    }

    fn editing(&self) -> &Editing {
        let Page::Editor(page) = &self.pages.open else { panic!("the editor is not open") };
        &page.editing
    }
}

#[test]
fn the_workshops_address_opens_a_blank_machine_and_stays() {
    let visit = Visit::loading(&Memory::default(), "workshop");
    assert!(visit.editing().run().is_some() && *visit.editing().level() == blank_machine());
    assert_eq!(visit.state.address, "workshop");
}

#[test]
fn a_shared_machine_opens_running_by_link_code_and_file_and_a_reload_finds_it_again() {
    let (machine, shared) = (Memory::default(), machine_to_share());
    machine.put("/mine.toml", shared.to_toml());
    let by_link = Visit::loading(&machine, &shared.share_code());
    let reloaded = Visit::loading(&machine, &by_link.state.address);
    let [mut by_code, mut by_file] = [(); 2].map(|()| Visit::at(&machine, Destination::Title));
    by_code.state.play_code(&shared.share_code());
    by_file.state.play_file("/mine.toml".as_ref());
    for mut visit in [by_link, reloaded, by_code, by_file] {
        visit.pages.arrive(&mut visit.state);
        assert!(visit.editing().run().unwrap().is_running() && *visit.editing().level() == shared);
        assert!(visit.state.offered_chip.is_none(), "it is a machine, and not a chip's link");
    }
}

#[test]
fn a_restored_machine_keeps_the_workshops_address() {
    let machine = Memory::default();
    Visit::loading(&machine, "workshop")
        .command_the_editor(Command::Edit(vec![Edit::Set(Setting::Title("Mine".into()))]));
    let mut reloaded = Visit::loading(&machine, "workshop");
    reloaded.command_the_editor(Command::File(FileCommand::Reply(Reply::Accept)));
    assert_eq!((&*reloaded.editing().level().title, &*reloaded.state.address), ("Mine", "workshop"));
}

#[test]
fn a_chip_that_is_pasted_or_opened_in_the_workshop_is_offered_once_and_then_listed() {
    let bench = test_bench(machine_to_share().board.fixed[0].chip.as_ref().unwrap()).unwrap();
    for command in [Command::Paste(bench.share_code()), Command::File(FileCommand::Open("/chip.toml".into()))] {
        let mut visit = Visit::loading(&Memory::default(), "workshop");
        visit.state.platform.storage.write("/chip.toml".as_ref(), bench.to_toml().as_bytes()).unwrap();
        visit.command_the_editor(command);
        assert_eq!(visit.state.offered_chip, bench.board.fixed[0].chip);
        visit.state.answer_the_offer_of_a_chip(true);
        visit.command_the_editor(Command::Poll { is_dragging: false });
        assert!(visit.state.offered_chip.is_none() && visit.editing().library().unwrap().0.entries().len() == 1);
    }
}
