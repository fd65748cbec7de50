//! One frame of the editor: the dialogs, and under them either the test play or the panels and the canvas.

use std::sync::Arc;

use egui::{Ui, ViewportCommand};

use super::canvas::Canvas;
use super::dialogs::{MachineTable, PackDialog, Questions};
use super::form::Form;
use super::intent::Intent;
use super::keyboard::Keyboard;
use super::notices::NoticeTimer;
use super::panels::{Details, MenuBar, Verdicts, machine_bar, palette};
use super::trial::TestPlay;
use crate::games::edit::{Command, Editing, Exit, FileCommand, Transform, WorkshopCommand};
use crate::games::flow::GameState;
use crate::games::workshop::test_bench;
use crate::rules::level::{Solutions, share_code_of};
use crate::rules::text::printable;
use crate::rules::trace::Reading;
use crate::views::render::{Scene, Tint};
use crate::views::ui::screens::workshop::Panels;
use crate::views::ui::style::motion::{await_change, keep_moving};

#[derive(Default)]
pub struct EditorScreen {
    keyboard: Keyboard,
    canvas: Canvas,
    menu_bar: MenuBar,
    details: Details,
    workshop_panels: Panels,
    questions: Questions,
    pack_dialog: PackDialog,
    machine_table: MachineTable,
    trial: TestPlay,
    /// The value of [`Editing::levels_opened`] for which the canvas was made.
    levels_opened: u64,
    notice_timer: NoticeTimer,
}

impl EditorScreen {
    pub fn window_title(editing: &Editing) -> String {
        let unsaved = if editing.session().is_unsaved() { " (unsaved)" } else { "" };
        let mode = if editing.is_in_the_workshop() { "workshop" } else { "editor" };
        format!("Solstice {mode}: {}{unsaved}", printable(&editing.document().name()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        editing: &mut Editing,
        state: &mut GameState,
    ) -> Scene {
        self.keyboard.begin_frame(ui);
        editing.apply(Command::Poll { is_dragging: self.canvas.is_dragging() });
        if editing.run().is_some_and(|run| run.is_running()) {
            let seconds = f64::from(ui.input(|input| input.unstable_dt));
            editing.apply(Command::Workshop(WorkshopCommand::Advance { seconds }));
            keep_moving(ui.ctx());
        }
        self.menu_bar.copies_links.get_or_insert_with(|| state.site().is_some());
        self.canvas.set_calm(state.is_calm());
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            editing.apply(Command::File(FileCommand::Open(path)));
        }
        let intents = self.pack_dialog.show(ui.ctx(), editing.document(), state);
        self.perform_all(intents, editing, state);
        let intents = self.machine_table.show(ui.ctx(), editing.document());
        self.perform_all(intents, editing, state);
        let intents = self.questions.show(ui.ctx(), editing.document());
        self.perform_all(intents, editing, state);

        let scene = self.trial.show(ui, reading, editing, state).unwrap_or_else(|| {
            let intents = self.show_panels(ui, editing);
            self.perform_all(intents, editing, state);
            egui::CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, reading, editing)).inner
        });

        self.notice_timer.follow(ui, editing);
        if editing.document().exit() == Some(&Exit::Quit) {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        if editing.is_busy() || editing.notice().is_some() || self.keyboard.is_waiting() {
            await_change(ui.ctx());
        }
        // A level of the open pack is shown under that pack's sky, and so is any level while the sky can be set.
        let document = editing.document();
        let pack = document.pack.as_ref().filter(|_| document.shows_the_pack || document.is_in_the_pack());
        Scene { tint: pack.map_or(scene.tint, |open| Tint::of(open.pack.manifest.sky)), ..scene }
    }

    /// Returns what the keys and the panels ask for.
    fn show_panels(&mut self, ui: &mut Ui, editing: &Editing) -> Vec<Intent> {
        let mut form = Form::new(self.keyboard.interaction());
        // The light of a single round passes no verdict on the cases.
        let reading = if editing.stepping().round().is_none() { self.canvas.latest_reading() } else { None };
        let verdicts = Verdicts { of_cases: reading, of_steps: self.canvas.verdict_of_the_steps() };
        // A key that is bound to an input of the machine is no shortcut.
        if let Some((run, panel)) = editing.run().zip(editing.level().panel.as_ref()) {
            form.ask_for_each(|commands| self.workshop_panels.read_keys(ui, run, panel, commands));
        }
        self.keyboard.around(ui, |ui| {
            self.menu_bar.show(ui, &mut form, editing);
            machine_bar::show(ui, &mut form, editing);
            palette::show(ui, &mut form, editing);
            self.details.show(ui, &mut form, editing, verdicts, &mut self.workshop_panels);
            form.ask_for_each(|commands| self.workshop_panels.finish_hidden_numbers(ui, editing.run(), commands));
            form.into_intents()
        })
    }

    fn perform_all(&mut self, intents: Vec<Intent>, editing: &mut Editing, state: &mut GameState) {
        for intent in intents {
            self.perform(intent, editing, state);
        }
        if self.levels_opened != editing.levels_opened() {
            self.levels_opened = editing.levels_opened();
            self.canvas.reset();
            self.workshop_panels = Panels::default();
        }
    }

    fn perform(&mut self, intent: Intent, editing: &mut Editing, state: &mut GameState) {
        match intent {
            Intent::Command(Command::Undo | Command::Cancel) if self.canvas.is_dragging() => self.canvas.call_off(),
            // A field may give up its text at the very press that begins a drag, and a dialog may open during one.
            // The machine can be worked all the while.
            Intent::Command(
                command @ (Command::Revise { .. }
                | Command::File(FileCommand::Reply(_))
                | Command::Workshop(WorkshopCommand::Panel(_))),
            ) => editing.apply(command),
            // Anything else could change the pieces that are in the hand.
            _ if self.canvas.is_dragging() => {}
            Intent::Command(command) => editing.apply(command),
            Intent::Turn(steps) => editing.apply(match self.canvas.ghost_angle(editing) {
                Some(from) => Command::TurnBrush { from, steps },
                None => Command::Transform(Transform::Turn(steps)),
            }),
            Intent::PickUp => {
                if let Some(cell) = self.canvas.hovered() {
                    editing.apply(Command::PickUp(cell));
                }
            }
            Intent::StepRound(by) => editing.apply(Command::StepRound { by, outcome: self.canvas.outcome() }),
            Intent::Fit => self.canvas.fit(),
            Intent::ToggleDetails => self.details.toggle(),
            Intent::TogglePatterns => state.settings.beam_patterns ^= true,
            Intent::ShareLevel(Solutions::Kept) => state.share(&editing.level().share_code(), "level"),
            Intent::ShareLevel(Solutions::LeftOut) => {
                state.share(&editing.level().without_solution().share_code(), "level")
            }
            Intent::ShareChip(chip) => match test_bench(&chip) {
                Ok(bench) => state.share(&bench.share_code(), "chip"),
                Err(fault) => editing.apply(Command::File(FileCommand::ShowError(fault.to_string()))),
            },
            Intent::SharePack(solutions) => match editing.document().packed(solutions) {
                Ok(text) => state.share(&share_code_of(text.as_bytes()), "pack"),
                Err(why) => {
                    editing.apply(Command::File(FileCommand::ShowError(format!("The pack cannot be sent: {why}."))))
                }
            },
        }
    }
}
