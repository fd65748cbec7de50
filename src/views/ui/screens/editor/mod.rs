//! The level editor: the same board view as in play, with panels around it.

mod action;
mod canvas;
mod cases;
mod dialogs;
mod findings;
mod form;
mod inspector;
mod marks;
mod menu_bar;
mod pack_view;
mod page;
mod palette;
mod panels;
mod perform;
mod proof_panel;
mod repair_panel;
mod settings;
pub(super) mod shelf_actions;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use egui::{Id, Key, Modifiers, Panel, Rect, Ui, ViewportCommand, vec2};

use super::play::{PlayContext, PlayScreen, Request};
use crate::games::audio::Cue;
use crate::games::edit::{Beams, Document, EditRefusal, Exit, Ghosts, LiveProof, LiveRepair, News, Question, items};
use crate::games::flow::Draft;
use crate::games::play::{Command, Play, PlayEvent};
use crate::platform::Platform;
use crate::reasoning::repair::{Change, changed};
use crate::rules::board::{Board, Cell};
use crate::rules::level::{Level, LevelError};
use crate::rules::text::{capitalised, printable};
use crate::rules::trace::{Limits, Reading, Status};
use crate::views::render::Scene;
use crate::views::ui::Screen;
use crate::views::ui::board::board_view::{BoardInput, BoardView};
use crate::views::ui::board::lettering::{Lettering, TILE_HEIGHT};
use crate::views::ui::board::level_picture::Export;
use crate::views::ui::board::status::{self, Message};
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::controls::widgets::gold_button;
use crate::views::ui::input::keys::hotkey;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::MARGIN;
use action::Action;
use canvas::Canvas;
use form::{Form, Intent};
use menu_bar::Menus;
use pack_view::PackView;
use panels::{Details, Subject};
use shelf_actions::ShelfActions;

const NOTICE_SECONDS: f64 = 6.0;

pub struct Editor {
    pub document: Document<Export>,
    platform: Platform,
    proof: LiveProof,
    repair: LiveRepair,
    view: BoardView,
    canvas: Canvas,
    traced: TracedBoard,
    lettering: Lettering,
    beams: Option<Beams>,
    details: Details,
    pack_view: PackView,
    /// For the list in the dialog that opens a level.
    shelf_actions: ShelfActions,
    /// What a reload would open, and the address that says so.
    address: Option<(Draft, String)>,
    /// The menu that is open as a card, where there is no room for a bar of them.
    open_menu: Option<usize>,
    case: usize,
    /// The round on show, if the circuit is being stepped through.
    round: Option<u32>,
    ghosts: Option<Ghosts>,
    stored_light: marks::StoredLight,
    /// The level as a player gets it. It has its own copy, so playing cannot alter the level.
    playing: Option<(Play, PlayScreen)>,
    pub patterns: bool,
    /// What playing the level has sounded, for whoever has a speaker.
    pub cues: Vec<Cue>,
    /// What the last action had to say, and until when.
    notice: Option<(Message, f64)>,
    /// Counts presses and changes of focus. What one widget changes between two of them is one gesture.
    epoch: u64,
    focused: Option<Id>,
    /// An action whose keys were pressed in a text field, with that field.
    after_typing: Option<(Action, Id)>,
    now: f64,
}

impl Editor {
    /// A `path` where there is no file yet is where the first save goes.
    pub fn new(platform: &Platform, path: Option<&Path>) -> Result<Self, LevelError> {
        let document = Document::new(platform, path)?;
        Ok(Self {
            traced: TracedBoard::new(&document.session.level().board),
            document,
            platform: platform.clone(),
            proof: LiveProof::new(platform),
            view: BoardView::default(),
            canvas: Canvas::default(),
            lettering: Lettering::all_revealed(),
            beams: None,
            details: Details::default(),
            pack_view: PackView::default(),
            shelf_actions: ShelfActions::default(),
            address: None,
            open_menu: None,
            case: 0,
            round: None,
            ghosts: None,
            stored_light: marks::StoredLight::default(),
            repair: LiveRepair::new(platform),
            playing: None,
            patterns: false,
            cues: Vec::new(),
            notice: None,
            epoch: 0,
            focused: None,
            after_typing: None,
            now: 0.0,
        })
    }

    fn tell(&mut self, sign: Option<Sign>, text: String) {
        let text = self.document.without_internal_paths(&text);
        self.notice = Some((Message { sign, text }, self.now + NOTICE_SECONDS));
    }

    fn report(&mut self, outcome: Result<Vec<String>, EditRefusal>) {
        match outcome {
            Ok(notes) if notes.is_empty() => self.notice = None,
            Ok(notes) => self.tell(Some(Sign::Note), notes.join(" ")),
            Err(refusal) => self.tell(Some(Sign::Cross), refusal.sentence()),
        }
    }

    /// Shows any question or error, and says whether another level has taken the open one's place.
    fn ask(&mut self, context: &egui::Context) -> bool {
        let document = &mut self.document;
        if let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            document.open(path);
        }
        document.take_late_replies();
        if !self.canvas.is_dragging() {
            document.follow_the_file();
        }
        self.pack_view.show(context, document, &self.platform);
        let was_replaced = document.take_replacement();
        if !matches!(document.question, Some(Question::Open { .. })) {
            self.shelf_actions.close_form();
        }
        if let Some(reply) = dialogs::ask(context, document, &mut self.shelf_actions) {
            document.reply(reply);
        }
        if document
            .errors
            .first()
            .is_some_and(|error| dialogs::show_error(context, &document.without_internal_paths(error)))
        {
            document.errors.remove(0);
        }
        let is_replaced = document.take_replacement();
        if document.exit() == Some(&Exit::Quit) {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        was_replaced || is_replaced
    }

    /// What the keys and the panels ask for.
    fn take_intents(&mut self, ui: &mut Ui, was_typing: bool) -> Vec<Intent> {
        let (mut form, field) = (Form::new(self.epoch), self.focused.filter(|_| ui.ctx().text_edit_focused()));
        // The Esc that leaves a text field has done its work, though the focus is gone before the frame begins.
        let is_meant = |action: &Action| !(was_typing && *action == Action::Cancel);
        let mut actions: Vec<Action> = action::pressed(ui).into_iter().filter(is_meant).collect();
        form.intents.extend(actions.extract_if(.., |_| field.is_none()).map(Intent::Act));
        self.panels(ui, &mut form);
        if let Some((action, field)) = self.after_typing.take() {
            ui.memory_mut(|memory| (action == Action::Save).then(|| memory.request_focus(field)));
            form.intents.push(Intent::Act(action));
        }
        // Some fields give up what was typed only with the focus, so the action waits a frame for that.
        self.after_typing = actions.into_iter().next().zip(field);
        if self.after_typing.is_some() {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        form.intents
    }

    fn panels(&mut self, ui: &mut Ui, form: &mut Form) {
        let mut open_menu = self.open_menu;
        let margin = vec2(if Posture::of(ui.ctx()) == Posture::Wide { 10.0 } else { 4.0 }, 4.0);
        Panel::top("menus").frame(panels::frame().inner_margin(margin)).show(ui, |ui| {
            let menus = Menus {
                is_enabled: &|action| self.is_enabled(action),
                document: &self.document,
                platform: &self.platform,
            };
            menus.show(ui, form, &mut open_menu);
        });
        self.open_menu = open_menu;
        panels::show_palette(ui, form, &self.canvas.brush);
        let subject = Subject {
            session: &self.document.session,
            proof: &self.proof,
            repair: &self.repair,
            ghosts: self.ghosts.as_ref(),
            reading: self.traced.latest().filter(|_| self.round.is_none()),
            case: &mut self.case,
        };
        self.details.show(ui, form, subject);
    }

    fn board(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>) -> Scene {
        let window = ui.max_rect().shrink(MARGIN / 2.0);
        let (word_room, rest) =
            window.split_top_bottom_at_y(window.top() + if window.height() < 420.0 { 30.0 } else { TILE_HEIGHT });
        let (room, status_room) = rest.split_top_bottom_at_y(rest.bottom() - status::height(ui.ctx()));
        let mut input = self.view.interact(ui, self.document.session.level().board.size, room.shrink(MARGIN / 2.0));
        let hidden = self.ghosts.as_ref().map_or_else(BTreeSet::new, |_| stored_cells(self.document.session.level()));
        let mut has_met_one =
            input.hovered.is_some_and(|at| hidden.contains(&at)) && ui.input(|input| input.pointer.any_pressed());
        if has_met_one {
            self.canvas.cancel();
        }
        let (finished, pending) =
            self.canvas.update(ui, &mut self.view, &mut input, &mut self.document.session, self.case);
        if let Some((edit, gesture)) = finished {
            let spared = edit.clone().sparing(&hidden);
            has_met_one |= spared != edit;
            let outcome = self.document.session.edit(spared, gesture);
            self.report(outcome);
        }
        if has_met_one || !self.document.session.selection().is_disjoint(&hidden) {
            self.ghosts = None;
            self.tell(Some(Sign::Note), "A tool of the stored solution stands there, so that is shown again.".into());
        }
        self.follow_level();

        let preview = pending.map(|edit| edit.sparing(&hidden).apply(self.document.session.level()));
        let edited = preview.as_ref().and_then(|preview| preview.as_ref().ok());
        let level = edited.map_or(self.document.session.level(), |edited| &edited.level);
        let proposed = self.repair.changes().iter().filter_map(|change| match change {
            Change::Add(_, at) => Some((change, *at))
                .filter(|_| level.board.size.contains(*at) && items(level).all(|(piece, _)| piece.at != *at)),
            Change::Leave(..) => None,
        });
        let (proposed, proposed_cells): (Vec<&Change>, Vec<Cell>) = proposed.unzip();
        let board =
            if proposed.is_empty() { self.board_on_show(level) } else { self.board_on_show(&changed(level, proposed)) };
        let mut ghosts: BTreeSet<Cell> =
            board.placed.iter().filter(|_| self.ghosts.is_some()).map(|piece| piece.at).chain(proposed_cells).collect();
        ghosts.extend(
            edited
                .filter(|_| !self.canvas.is_dragging())
                .and_then(|edited| edited.landed.as_ref())
                .into_iter()
                .flatten(),
        );
        let stepping = |rounds| Limits { rounds, out_of_rounds: Status::Unstable, ..Limits::OF_THE_RULES };
        self.traced.set_until(&board, self.round.map_or(Limits::OF_THE_RULES, stepping));
        reading.into_iter().for_each(|reading| self.traced.receive(reading));

        let is_won = self.traced.latest().is_some_and(|reading| reading.verdict.won);
        let glory = ui.ctx().animate_bool_with_time(Id::unique("editor glory"), is_won, 0.5);
        self.lettering.update(&board, self.traced.latest(), is_won, 1.0);
        self.lettering.paint_on_board(ui.painter(), &input.placement);
        let selection = edited.filter(|_| self.canvas.is_dragging()).and_then(|edited| edited.landed.as_ref());
        let refusal = preview.as_ref().and_then(|preview| preview.as_ref().err());
        marks::paint(
            ui.painter(),
            &input.placement,
            &board,
            selection.unwrap_or(self.document.session.selection()),
            &ghosts,
        );
        marks::paint_idle(ui.painter(), &input.placement, self.proof.report().idle.iter().filter(|_| edited.is_none()));
        if self.ghosts.is_some() {
            self.stored_light.paint(ui.painter(), &input.placement, level, self.case);
            marks::paint_hidden(ui.painter(), &input.placement, level.solution.iter().flatten(), &ghosts);
        }
        self.canvas.paint(ui.painter(), &input, level, self.document.session.selection(), refusal);
        self.lettering.paint_word(ui.painter(), word_room, glory);

        let scene = Scene { ghosts, glory: 0.6 * glory, ..self.traced.scene(level, self.case, &input.placement) };
        let message = refusal.map(|refusal| Message { sign: Some(Sign::Cross), text: refusal.sentence() });
        status::show(ui, status_room, message.or_else(|| self.message(&input, Touch::of(ui.ctx()).is_in_use)));
        scene
    }

    /// The level with its stored solution, or with the ghosts in its place.
    fn board_on_show(&self, level: &Level) -> Board {
        match &self.ghosts {
            Some(ghosts) => ghosts.on(&level.board),
            None => level.solved_board().unwrap_or_else(|| level.board.clone()),
        }
    }

    /// Brings everything that depends on the level up to date with it.
    fn follow_level(&mut self) {
        let level = self.document.session.level();
        if self.proof.follow(level) {
            self.ghosts.take_if(|ghosts| level.solution.as_ref() == Some(&ghosts.placement));
        }
        self.repair.follow(level);
        self.case = self.case.min(level.board.cases.len() - 1);
    }

    fn beams(&mut self) -> &Beams {
        let (layout, case) = (self.traced.layout(), self.case);
        self.beams.take_if(|beams| beams.layout.revision != layout.revision || beams.case != case);
        self.beams.get_or_insert_with(|| Beams::new(layout, case))
    }

    fn message(&mut self, input: &BoardInput, is_finger: bool) -> Option<Message> {
        let plain = |text| Message { sign: None, text };
        let is_selecting = self.canvas.brush.kind.is_none() && !self.canvas.is_dragging();
        let pointed = input.hovered.zip(input.pointer).filter(|_| is_selecting).and_then(|(at, pointer)| {
            status::about(&self.traced, at).or_else(|| {
                let beams = self.beams();
                beams.near(input.placement.to_board(pointer).into()).map(|ray| capitalised(&beams.describe(ray)))
            })
        });
        let standing = match (self.round, self.traced.latest()) {
            (Some(round), Some(reading)) => {
                let settled = if reading.outcome().status == Status::Stable {
                    "The circuit has settled."
                } else {
                    "The marked gates are changing."
                };
                Some(plain(format!(
                    "Round {}. {settled} N and Shift+N step; Esc ends.",
                    reading.outcome().rounds.min(round)
                )))
            }
            (None, Some(reading)) => status::trouble(reading).map(|text| Message { sign: Some(Sign::Warning), text }),
            (_, None) => None,
        };
        let notice = self.notice.clone().map(|(message, _)| message);
        notice
            .or(pointed.map(plain))
            .or(standing)
            .or_else(|| Some(plain(self.canvas.hint(self.ghosts.is_some(), is_finger))))
    }

    fn play(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Option<Scene> {
        let around = PlayContext { caption: Some("Trying it out"), is_a_trial: true, ..PlayContext::default() };
        let (play, screen) = self.playing.as_mut()?;
        let (scene, requests) = screen.show(ui, play, reading, &around);
        if requests.contains(&Request::Hint) {
            play.apply(Command::AskForHint);
        }
        self.cues.extend(play.take_events().into_iter().filter_map(PlayEvent::cue));
        self.patterns ^= requests.contains(&Request::Patterns);
        if requests.contains(&Request::Menu) {
            self.playing = None;
        }
        let button = Rect::from_min_size(ui.max_rect().left_bottom() + vec2(MARGIN, -MARGIN - 38.0), vec2(96.0, 32.0));
        let name = if self.platform.browser.is_some() { "Edit (Esc)" } else { "Edit (F5)" };
        let is_pressed = !Touch::of(ui.ctx()).is_roomy && gold_button(ui, button, name);
        if is_pressed || hotkey(ui, Modifiers::NONE, Key::F5) || hotkey(ui, Modifiers::COMMAND, Key::Enter) {
            self.playing = None;
        }
        Some(scene)
    }
}

fn stored_cells(level: &Level) -> BTreeSet<Cell> {
    level.solution.iter().flatten().map(|piece| piece.at).collect()
}

impl Screen for Editor {
    fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>) -> Scene {
        let (now, is_pressed) = ui.input(|input| (input.time, input.pointer.any_pressed()));
        let focused = ui.memory(|memory| memory.focused());
        self.epoch += u64::from(is_pressed || (focused.is_some() && focused != self.focused));
        let was_typing = self.focused.is_some();
        (self.now, self.focused) = (now, focused);
        self.notice.take_if(|(_, until)| *until < now);

        if self.ask(ui.ctx()) {
            (self.playing, self.view, self.canvas) = (None, BoardView::default(), Canvas::default());
            (self.case, self.round, self.notice, self.ghosts) = (0, None, None, None);
        }
        let scene = self.play(ui, reading).unwrap_or_else(|| {
            self.take_intents(ui, was_typing).into_iter().for_each(|intent| self.perform(intent));
            egui::CentralPanel::no_frame().show(ui, |ui| self.board(ui, reading)).inner
        });
        match self.document.keep_up() {
            Some(News::Note(text)) => self.tell(Some(Sign::Note), text),
            Some(News::Warning(text)) => self.tell(Some(Sign::Warning), text),
            None => {}
        }
        if self.document.is_busy() || self.repair.is_searching() || self.notice.is_some() || self.after_typing.is_some()
        {
            await_change(ui.ctx());
        }
        Scene { seconds: now, patterns: self.patterns, ..scene }
    }

    fn window_title(&self) -> String {
        format!(
            "Solstice editor: {}{}",
            printable(&self.document.name()),
            if self.document.session.is_unsaved() { " (unsaved)" } else { "" }
        )
    }

    fn has_outside_news(&self) -> Option<bool> {
        self.document.has_a_file().then(|| self.document.question.is_none() && self.document.has_file_changed())
    }

    fn may_close(&mut self) -> bool {
        self.document.may_close()
    }
}
