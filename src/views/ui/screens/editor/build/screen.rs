//! One frame of a build level: the keys, the panels, the canvas, and any card over them.

use std::sync::Arc;

use egui::Ui;

use super::kit::{self, Part};
use super::requests::{Leave, Request, Surroundings};
use super::side::Side;
use super::words::paragraph;
use super::{help, program, scores, top_bar, verdict};
use crate::games::edit::{BeamTool, BuildCommand, Building, Command, Editing, Standing, Transform, WorkshopCommand};
use crate::rules::optics::Kind;
use crate::rules::text::printable;
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::board::status;
use crate::views::ui::controls::menu::{items, scrolling, side_card};
use crate::views::ui::input::actions::{Action, Scope};
use crate::views::ui::screens::editor::canvas::{Canvas, Judged};
use crate::views::ui::screens::editor::form::{Form, aside};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::screens::editor::keyboard::Keyboard;
use crate::views::ui::screens::editor::notices::NoticeTimer;
use crate::views::ui::screens::editor::panels::machine_bar;
use crate::views::ui::screens::workshop::{Panels, show_paper};
use crate::views::ui::style::motion::{await_change, keep_moving};
use crate::views::ui::style::theme::TEXT;

/// The machine is seen to work for so long before the card covers it.
const SECONDS_BEFORE_THE_CARD: f64 = 0.9;

#[derive(Default)]
pub struct BuildScreen {
    keyboard: Keyboard,
    canvas: Canvas,
    side: Side,
    panels: Panels,
    notice_timer: NoticeTimer,
    shows_the_help: bool,
    /// The time in seconds from which the card of a win is on show.
    card_from: Option<f64>,
}

impl BuildScreen {
    pub fn window_title(building: &Building) -> String {
        let won = if matches!(building.standing(), Standing::Won(..)) { " (won)" } else { "" };
        format!("Solstice: {}{won}", printable(&building.level().title.chars().take(80).collect::<String>()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        building: &mut Building,
        around: &Surroundings,
    ) -> (Scene, Option<Leave>) {
        self.keyboard.begin_frame(ui);
        if building.editing().run().is_some_and(|run| run.is_running()) {
            let seconds = f64::from(ui.input(|input| input.unstable_dt));
            building.apply(BuildCommand::Edit(Command::Workshop(WorkshopCommand::Advance { seconds })));
            keep_moving(ui.ctx());
        }
        building.update();
        self.canvas.set_calm(around.is_calm);

        let mut requests = Vec::new();
        self.show_cards(ui, &mut requests, building, around);
        for intent in self.show_panels(ui, &mut requests, building, around) {
            self.perform(ui, intent, building);
        }
        let mut leave = None;
        for request in requests {
            match request {
                Request::Build(_) if self.canvas.is_dragging() => {}
                Request::Build(command) => building.apply(command),
                Request::Leave(way) => leave = Some(way),
                Request::Help => self.shows_the_help = true,
            }
        }

        let standing = building.standing();
        let is_half_built = matches!(standing, Standing::Bare | Standing::Unjoined(_));
        let judged = Judged {
            is_won: matches!(standing, Standing::Won(..)),
            wrong: if is_half_built { Vec::new() } else { building.showing().wrong_outputs().to_vec() },
            message: if self.side.shows_the_verdict(ui) { None } else { verdict::message(building) },
        };
        let canvas = |ui: &mut Ui| self.canvas.show_judged(ui, reading, building.editing_mut(), Some(judged));
        let scene = egui::CentralPanel::no_frame().show(ui, canvas).inner;
        status::show_whole_text(ui);
        building.update();

        self.notice_timer.follow(ui, building.editing_mut());
        let is_judging = matches!(building.standing(), Standing::Judging(_));
        if is_judging || building.editing().notice().is_some() || self.keyboard.is_waiting() {
            await_change(ui.ctx());
        }
        (scene, leave)
    }

    /// Returns what the keys and the panels ask of the editor.
    fn show_panels(
        &mut self,
        ui: &mut Ui,
        requests: &mut Vec<Request>,
        building: &Building,
        around: &Surroundings,
    ) -> Vec<Intent> {
        let (mut form, editing) = (Form::new(self.keyboard.interaction()), building.editing());
        // A key that is bound to an input of the machine comes first, but Enter is the cursor's while that is on show.
        self.canvas.read_cursor_keys(ui, editing);
        if let Some((run, panel)) = editing.run().zip(editing.level().panel.as_ref()) {
            form.ask_for_each(|commands| self.panels.read_keys(ui, run, panel, commands));
        }
        self.read_own_keys(ui, &mut form, requests, building);
        let has_phosphor = editing.level().solution.iter().flatten().any(|piece| piece.kind == Kind::Phosphor);
        self.keyboard.around(ui, |ui| {
            top_bar::show(ui, &mut form, requests, (building, around), self.side.is_open());
            if building.wanted().shape.has_memory() || has_phosphor {
                machine_bar::show(ui, &mut form, editing);
            } else {
                machine_bar::show_open_chips(ui, &mut form, editing);
            }
            if program::place(ui, building) == Some(program::Place::OwnPanel) {
                program::show_panel(ui, &mut form, building, &mut self.panels);
            } else if !program::is_all_there_is_to_do(building) {
                kit::show(ui, &mut form, building);
            }
            self.side.show(ui, &mut form, requests, (building, around), &mut self.panels);
            form.ask_for_each(|commands| self.panels.finish_hidden_numbers(ui, editing.run(), commands));
            form.into_intents()
        })
    }

    /// The keys that mean here what they mean in a puzzle, and not what they mean in the editor.
    fn read_own_keys(&mut self, ui: &Ui, form: &mut Form, requests: &mut Vec<Request>, building: &Building) {
        let is_own = |action: Action| matches!(action, Action::Tool(_) | Action::Hint | Action::Help).then_some(action);
        for action in Scope::Play.take(ui, is_own) {
            match action {
                Action::Tool(slot) => {
                    if let Some(part) = Part::all_of(building).get(slot) {
                        form.ask(part.take());
                    }
                }
                Action::Hint => {
                    self.side.open_the_task();
                    requests.push(BuildCommand::NextHint.into());
                }
                _ => requests.push(Request::Help),
            }
        }
    }

    fn perform(&mut self, ui: &Ui, intent: Intent, building: &mut Building) {
        let command = match intent {
            Intent::Command(Command::Undo | Command::Cancel) if self.canvas.is_dragging() => {
                return self.canvas.call_off();
            }
            Intent::Command(command @ (Command::Revise { .. } | Command::Workshop(WorkshopCommand::Panel(_)))) => {
                command
            }
            // Anything else could change the pieces that are in the hand.
            _ if self.canvas.is_dragging() => return,
            Intent::Command(Command::Cancel) => cancelling(building.editing()),
            Intent::Command(command) => command,
            Intent::Turn(steps) => match self.canvas.ghost_angle(building.editing()) {
                Some(from) => Command::TurnBrush { from, steps },
                None => Command::Transform(Transform::Turn(steps)),
            },
            Intent::PickUp => match self.canvas.hovered() {
                Some(cell) => Command::PickUp(cell),
                None => return,
            },
            Intent::Fit => return self.canvas.fit(),
            Intent::ToggleDetails => return self.side.toggle(),
            _ => return,
        };
        if matches!(command, Command::Workshop(WorkshopCommand::TakeTool(_) | WorkshopCommand::TakeChip(_))) {
            self.side.make_way(ui);
        }
        building.apply(BuildCommand::Edit(command));
    }

    fn show_cards(&mut self, ui: &Ui, requests: &mut Vec<Request>, building: &mut Building, around: &Surroundings) {
        if self.shows_the_help && help::show(ui, building) {
            self.shows_the_help = false;
        }
        let now = ui.input(|input| input.time);
        if building.take_new_stars() {
            self.card_from = Some(now + SECONDS_BEFORE_THE_CARD);
        }
        if let Some(from) = &mut self.card_from
            && building.is_running_a_program()
        {
            *from = now + SECONDS_BEFORE_THE_CARD;
        }
        let (Some(from), Standing::Won(scores, certainty)) = (self.card_from, building.standing()) else {
            self.card_from = None;
            return;
        };
        if now < from || self.canvas.is_dragging() || self.shows_the_help {
            return ui.ctx().request_repaint();
        }
        let (onward, way) = if around.has_next { ("Next level", Leave::Next) } else { ("Done", Leave::Back) };
        let mut pressed = None;
        let is_dismissed = side_card(ui, "It works", 300.0, |ui| {
            scrolling(ui, 1, |ui| {
                scores::stars(ui, building.stars(), 16.0);
                if let Some(typed) = building.typed().filter(|typed| !typed.is_empty()) {
                    show_paper(ui, &typed);
                }
                let gift = building.task().gives.as_ref().filter(|_| around.keeps_the_chip);
                let gift = gift.map(|name| format!(" Your machine is now the chip `{name}`.")).unwrap_or_default();
                paragraph(ui, &format!("{}{gift}", certainty.sentence()), 14.0, TEXT);
                scores::show(ui, building, Some(scores));
                if building.stars() < 3 {
                    let has_chips = building.editing().level().solution.iter().flatten().any(|it| it.chip.is_some());
                    let about_chips = if around.keeps_the_chip && has_chips { scores::ABOUT_CHIPS } else { "" };
                    aside(ui, format!("{} {about_chips}", scores::ABOUT_STARS));
                }
            });
            pressed = items(ui, &["Stay here", onward], Some(1));
        });
        if pressed == Some(1) {
            requests.push(Request::Leave(way));
        }
        if is_dismissed || pressed.is_some() {
            self.card_from = None;
        }
    }
}

/// Esc leaves a chip at once, and a part that is put down leaves the beam in hand, which a player needs most.
fn cancelling(editing: &Editing) -> Command {
    match editing.path().len().checked_sub(1) {
        _ if editing.has_floating() => Command::Cancel,
        Some(depth) => Command::Workshop(WorkshopCommand::LeaveTo(depth)),
        None if editing.brush().kind.is_some() => Command::Workshop(WorkshopCommand::TakeBeamTool(BeamTool::Draw)),
        None => Command::Cancel,
    }
}
