//! The panel beside the board, or under it in an upright window: the task, and the Workshop's tabs for running a machine.

use egui::{Panel, RichText, ScrollArea, Ui};

use super::lamps::Pictures;
use super::requests::{Leave, Request, Surroundings};
use super::table::Table;
use super::words::paragraph;
use super::{help, program, scores, verdict};
use crate::games::edit::{BuildCommand, Building, Standing};
use crate::reasoning::judge::TableShape;
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::form::{Form, aside, heading, panel_frame};
use crate::views::ui::screens::editor::panels::machine_tabs;
use crate::views::ui::screens::workshop::Panels;
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT};

/// From this width on, an upright window has room for the task and the board together.
const TABLET_WIDTH: f32 = 700.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Task,
    Program,
    Signals,
    Timeline,
}

#[derive(Default)]
pub struct Side {
    tab: Tab,
    is_closed: bool,
    /// Whether the player has opened or closed it, after which it stays as they say.
    is_set_by_hand: bool,
    /// How many hints were on show in the last frame.
    hints_shown: usize,
}

impl Side {
    pub fn is_open(&self) -> bool {
        !self.is_closed
    }

    /// Whether the verdict is beside the board, and so need not be under it too.
    pub fn shows_the_verdict(&self, ui: &Ui) -> bool {
        self.is_open() && self.tab == Tab::Task && Posture::of(ui.ctx()) == Posture::Wide
    }

    pub fn toggle(&mut self) {
        self.is_closed = !self.is_closed;
        self.is_set_by_hand = true;
    }

    pub fn open_the_task(&mut self) {
        self.is_closed = false;
        self.tab = Tab::Task;
    }

    /// On a phone the task is read first, and makes way for the board when the player takes a part.
    pub fn make_way(&mut self, ui: &Ui) {
        let is_small =
            Posture::of(ui.ctx()) != Posture::Wide && ui.ctx().content_rect().size().min_elem() < TABLET_WIDTH;
        self.is_closed |= is_small && !self.is_set_by_hand;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        requests: &mut Vec<Request>,
        (building, around): (&Building, &Surroundings),
        panels: &mut Panels,
    ) {
        if self.is_closed {
            return;
        }
        let panel = match Posture::of(ui.ctx()) {
            Posture::Upright => {
                let share = if ui.ctx().text_edit_focused() { 0.75 } else { 0.5 };
                Panel::bottom("task below").exact_size((share * ui.available_height()).min(400.0))
            }
            _ => Panel::right("task").exact_size(if Touch::of(ui.ctx()).is_roomy { 330.0 } else { 316.0 }),
        };
        let mut tabs = vec![(Tab::Task, "Task"), (Tab::Signals, "Signals")];
        if program::place(ui, building) == Some(program::Place::Tab) {
            tabs.insert(1, (Tab::Program, "Program"));
        } else if self.tab == Tab::Program {
            self.tab = Tab::Task;
        }
        if building.wanted().shape.has_memory() {
            tabs.push((Tab::Timeline, "Timeline"));
        }
        panel.frame(panel_frame()).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.spacing_mut().button_padding.x = if tabs.len() > 3 { 7.0 } else { 9.0 };
                for (tab, name) in tabs {
                    ui.selectable_value(&mut self.tab, tab, name);
                }
            });
            ui.separator();
            let (scroll, editing) =
                (ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false), building.editing());
            match self.tab {
                Tab::Task => scroll.show(ui, |ui| self.task(ui, requests, building, around)).inner,
                Tab::Program => machine_tabs::program(ui, form, editing, panels),
                Tab::Signals => scroll.show(ui, |ui| machine_tabs::signals(ui, form, editing, panels)).inner,
                Tab::Timeline => scroll.show(ui, |ui| machine_tabs::timeline(ui, form, editing)).inner,
            }
        });
    }

    fn task(&mut self, ui: &mut Ui, requests: &mut Vec<Request>, building: &Building, around: &Surroundings) {
        ui.spacing_mut().item_spacing.y = 8.0;
        if Posture::of(ui.ctx()) == Posture::Upright {
            ui.label(RichText::new(as_shown(&building.level().title)).font(theme::strong(16.0)).color(GOLD));
        }
        if let Some(story) = &building.level().story {
            paragraph(ui, story, 12.5, DIM);
        }
        paragraph(ui, &building.task().text, 14.5, TEXT);
        verdict::show(ui, requests, building, around);
        self.hints(ui, requests, building);
        tables(ui, requests, building);
        if building.best().is_some() && !matches!(building.standing(), Standing::Won(..)) {
            heading(ui, "You have won this level");
            scores::show(ui, building, None);
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Start again").clicked() {
                requests.push(BuildCommand::StartAgain.into());
            }
            if building.best().is_some() && around.has_next && !matches!(building.standing(), Standing::Won(..)) {
                if ui.button("Next level").clicked() {
                    requests.push(Request::Leave(Leave::Next));
                }
            } else if around.can_skip && building.best().is_none() && ui.button("Skip this level").clicked() {
                requests.push(Request::Leave(Leave::Skip));
            }
        });
    }

    fn hints(&mut self, ui: &mut Ui, requests: &mut Vec<Request>, building: &Building) {
        let (shown, count) = (building.hints_shown(), building.level().hints.len());
        for (hint, number) in shown.iter().zip(1..) {
            paragraph(ui, &format!("`Hint {number}.` {hint}"), 13.5, TEXT);
        }
        if std::mem::replace(&mut self.hints_shown, shown.len()) < shown.len() {
            ui.scroll_to_cursor(None);
        }
        ui.horizontal_wrapped(|ui| {
            let name = if shown.is_empty() { "Hint" } else { "Another hint" };
            if shown.len() < count && ui.button(Action::Hint.label(ui.ctx(), name)).clicked() {
                requests.push(BuildCommand::NextHint.into());
            }
            if ui.button(help::title(building)).clicked() {
                requests.push(Request::Help);
            }
        });
    }
}

/// The run that fails, unless that is in the wanted table, and then that table.
fn tables(ui: &mut Ui, requests: &mut Vec<Request>, building: &Building) {
    let (wanted, showing) = (building.wanted(), building.showing());
    let failure = match building.standing() {
        Standing::Wrong(failure) => Some(failure),
        _ => None,
    };
    if let Some(failure) = failure.filter(|failure| failure.row.is_none() && wanted.shape == TableShape::Sequence) {
        heading(ui, "Steps that go wrong");
        let table = Table {
            noun: "Failing step",
            rows: &failure.steps,
            given: &failure.given,
            on_show: showing.step_of_the_failure(),
            failing: Some(failure.steps.len() - 1),
            is_numbered: true,
        };
        requests.extend(table.show(ui, building).map(|step| BuildCommand::ShowStepOfTheFailure(step).into()));
    }
    let (title, noun) = match wanted.shape {
        TableShape::Whole => ("Wanted", "Row"),
        TableShape::Samples => ("Wanted, for example", "Row"),
        TableShape::Sequence => ("Wanted, step by step", "Step"),
        TableShape::Runs if wanted.rows.iter().all(|row| row.outputs.is_empty()) => ("Runs", "Run"),
        TableShape::Runs => ("Wanted at the end of a run", "Run"),
    };
    heading(ui, title);
    let table = Table {
        noun,
        rows: &wanted.rows,
        given: building.given_rows(),
        on_show: showing.row(),
        failing: failure.and_then(|failure| failure.row),
        is_numbered: wanted.shape.has_memory(),
    };
    let chosen = match Pictures::of(wanted) {
        Some(pictures) => pictures.show(ui, building),
        None => table.show(ui, building),
    };
    requests.extend(chosen.map(|row| BuildCommand::ShowRow(row).into()));
    if wanted.shape != TableShape::Whole {
        aside(ui, "Other inputs are tried too.");
    }
}
