//! The Workshop's commands, and how the running machine follows the level.
//!
//! The level is the one truth. After each command the run is handed the level's board and its panel's inputs, and keeps
//! the state of every part that was not touched. So undo, a paste and a file that changed on disk all reach the machine
//! by the same way.

use super::brush::BeamTool;
use super::command::WorkshopCommand;
use super::state::{Editing, LiveMachine};
use crate::games::edit::change::edit::{Edit, Setting};
use crate::games::edit::change::parts::{built_board, piece_covering};
use crate::games::edit::files::notice::Notice;
use crate::games::edit::files::question::Question;
use crate::games::workshop::{Console, PanelCommand, Run};
use crate::reasoning::judge::Wanted;
use crate::rules::board::{Board, Cell, Numbers};
use crate::rules::level::{Measure, Panel, Scores, Task};
use crate::rules::optics::Kind;
use crate::rules::text::counted;

/// How near to a beam a point must be to mean that beam, in cells.
const POINTING_DISTANCE: f32 = 0.25;

impl Editing {
    pub(super) fn allows_in_the_workshop(&self, command: &WorkshopCommand) -> bool {
        match command {
            _ if !self.is_in_the_workshop() => false,
            WorkshopCommand::Enter(cell) => {
                piece_covering(self.shown(), *cell).is_some_and(|(piece, _)| piece.chip.is_some())
            }
            // Inside a chip a sun is a pin, and shines as the board around it says.
            WorkshopCommand::Flip(_) => self.path().is_empty(),
            WorkshopCommand::MakeLevel | WorkshopCommand::MakePuzzle => self.level().task.is_none(),
            WorkshopCommand::AskToMakeChip => !self.shown().board.fixed.is_empty(),
            _ => true,
        }
    }

    pub(super) fn carry_out_in_the_workshop(&mut self, command: WorkshopCommand) {
        let Some(LiveMachine { run, console, pointer, library, .. }) = &mut self.workspace.machine else { return };
        let session = &mut self.document.session;
        match command {
            WorkshopCommand::Advance { seconds } => {
                let clock = &self.platform.clock;
                let deadline = clock.now() + run.time_for_steps_after(seconds);
                run.advance(seconds, || clock.now() < deadline);
            }
            WorkshopCommand::Panel(PanelCommand::SetRunning(true)) if console.has_halted(run) => {
                run.reset();
                run.set_running(true);
            }
            WorkshopCommand::Panel(command) => session.change_the_panel(|panel| operate(run, panel, command)),
            WorkshopCommand::Flip(cell) => {
                if let Some((piece, _)) = piece_covering(session.level(), cell)
                    && piece.kind == Kind::Sun
                {
                    run.flip(piece);
                    session.change_the_panel(|panel| store_inputs(run, panel));
                }
            }
            WorkshopCommand::Replay { steps, held } => {
                replay(run, &built_board(session.level()), &steps, held);
                session.change_the_panel(|panel| store_inputs(run, panel));
            }

            WorkshopCommand::PointAt(point) => *pointer = point,
            WorkshopCommand::TakeBeamTool(tool) => {
                self.take_brush(None);
                self.workspace.brush.beam_tool = Some(tool);
            }
            WorkshopCommand::SetBrushBits(bits) => self.workspace.brush.bits = bits.clamp(1, 64),
            WorkshopCommand::TakeChip(chip) => {
                self.take_brush(Some(Kind::Chip));
                self.workspace.brush.chip = Some(chip);
            }
            WorkshopCommand::TakeTool(tool) => {
                self.take_brush(Some(tool.kind));
                self.workspace.brush.color = if tool.kind == Kind::Filter { Some(tool.color) } else { None };
            }

            WorkshopCommand::Enter(cell) => self.enter(cell),
            WorkshopCommand::LeaveTo(depth) => self.leave_to(depth),
            WorkshopCommand::AskToMakeChip => {
                self.document.question = Some(Question::ChipName(self.suggested_chip_name()))
            }
            WorkshopCommand::Library(command) => self.carry_out_in_the_library(command),
            WorkshopCommand::ReadLibraryAgain => library.read_again(),
            WorkshopCommand::MakeLevel => self.make_level(),
            WorkshopCommand::MakePuzzle => self.make_puzzle(),
        }
    }

    /// Sets a machine going that has just been opened. An empty board has nothing to show, and waits, and so does a
    /// build level.
    pub(super) fn start_the_machine(&mut self) {
        self.follow_the_machine();
        if let Some(machine) = &mut self.workspace.machine {
            let level = self.document.session.level();
            machine.run.set_running(!level.board.fixed.is_empty() && level.task.is_none());
        }
    }

    /// Brings the run, its picture and the beam under the pointer up to date with the level.
    pub(super) fn follow_the_machine(&mut self) {
        let session = &self.document.session;
        let Some(panel) = &session.level().panel else {
            self.workspace.machine = None;
            self.workspace.brush.beam_tool = None;
            return;
        };
        let board = built_board(session.level());
        let machine = self.workspace.machine.get_or_insert_with(|| LiveMachine {
            run: Run::new(&board, &panel.inputs),
            console: Console::default(),
            picture: None,
            pointer: None,
            pointed_beam: None,
            library: self.document.chip_library(),
            deleted_chips: Vec::new(),
        });
        machine.run.set_board(&board, &panel.inputs);
        machine.run.set_rate(panel.rate);
        machine.console.follow(session.level(), &mut machine.run);
        machine.picture = machine.run.picture(session.path());
        machine.pointed_beam =
            machine.pointer.and_then(|point| machine.run.beam_at(session.path(), point, POINTING_DISTANCE));
    }

    fn enter(&mut self, cell: Cell) {
        if let Some((chip, _)) = piece_covering(self.shown(), cell) {
            let path = [self.path(), &[chip.at]].concat();
            self.document.session.go_to(path);
            // A player can place nothing here, and with an empty hand can point at the beams.
            if self.session().is_for_a_player() && self.brush().kind.is_some() {
                self.carry_out_in_the_workshop(WorkshopCommand::TakeBeamTool(BeamTool::Draw));
            }
        }
    }

    pub(super) fn leave_to(&mut self, depth: usize) {
        if depth < self.path().len() {
            let path = self.path()[..depth].to_vec();
            self.document.session.go_to(path);
        }
    }

    fn make_level(&mut self) {
        let Some(run) = self.run() else { return };
        if run.outputs().is_empty() {
            return self.tell(Notice::refusal("A level needs an output to ask for. Place a crystal first."));
        }
        let recorded = run.record_table();
        if recorded.is_empty() {
            return self.tell(Notice::refusal("The first step does not settle, so there is nothing to ask for."));
        }
        // The records take their numbers from the machine, now and whenever it changes.
        let records = Scores(Measure::OF_A_CIRCUIT.map(|measure| (measure, 0)).into());
        let task =
            Task { text: "Build a machine that gives the outputs of the table.".into(), records, ..Task::default() };
        let mut edits = vec![Edit::Set(Setting::Task(Some(Box::new(task))))];
        if recorded.len() > 1 && Wanted::of(self.level()).shape.has_memory() {
            edits.push(Edit::Set(Setting::Steps(recorded)));
        }
        self.leave_to(0);
        self.edit_all(edits);
        if self.level().task.is_some() {
            self.tell(Notice::note("The player is to build a machine like this one. Write the task on the tab Setup."));
        }
    }

    fn make_puzzle(&mut self) {
        let Some(run) = self.run() else { return };
        if run.outputs().is_empty() {
            return self.tell(Notice::refusal("A level needs an output to ask for. Place a crystal first."));
        }
        let steps = run.record_table();
        if steps.is_empty() {
            return self.tell(Notice::refusal("The first step does not settle, so there is nothing to record."));
        }
        let recorded = counted(steps.len(), "step");
        self.edit_all(vec![Edit::Set(Setting::Steps(steps)), Edit::Set(Setting::InTheWorkshop(false))]);
        if !self.is_in_the_workshop() {
            self.take_brush(None);
            self.tell(Notice::note(format!(
                "The level asks for the {recorded} since the last reset. Now select the parts that the player is to \
                 place, and give them to the player."
            )));
        }
    }
}

fn replay(run: &mut Run, board: &Board, steps: &[Numbers], held: u32) {
    run.set_running(false);
    for (index, inputs) in steps.iter().enumerate() {
        if index == 0 {
            run.reset();
        } else {
            run.step();
        }
        // This runs the step again with all its inputs at once. One after another, they could upset a latch.
        run.set_board(board, inputs);
    }
    if held > 0 {
        run.set_rate(held);
        run.set_running(true);
        run.advance(1.0, || true);
        run.set_running(false);
    }
}

fn operate(run: &mut Run, panel: &mut Panel, command: PanelCommand) {
    match command {
        PanelCommand::Step => {
            run.set_running(false);
            run.step();
        }
        PanelCommand::Back => {
            run.back();
            store_inputs(run, panel);
        }
        PanelCommand::Reset => run.reset(),
        PanelCommand::SetRunning(is_running) => run.set_running(is_running),
        PanelCommand::SetRate(rate) => panel.rate = rate.max(1),
        PanelCommand::SetInput(name, number) => {
            run.set_input(&name, number);
            store_inputs(run, panel);
        }
        PanelCommand::BindKey(name, Some(key)) => drop(panel.keys.insert(name, key)),
        PanelCommand::BindKey(name, None) => drop(panel.keys.remove(&name)),
        PanelCommand::SetDisplay(name, display) => {
            panel.displays.insert(name, display);
        }
        PanelCommand::SetTimeline(names) => panel.timeline = names,
    }
}

/// Has `panel` start the machine with the inputs that `run` has now. An input of 0 needs no entry.
fn store_inputs(run: &Run, panel: &mut Panel) {
    for (name, number) in run.input_numbers() {
        if number != 0 {
            panel.inputs.insert(name, number);
        } else if panel.inputs.get(&name) != Some(&0) {
            panel.inputs.remove(&name);
        }
    }
}
