//! The field guide: every kind of piece, on a small board that can be handled.

mod demos;

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Role, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::games::audio::Cue;
use crate::games::flow::{Destination, GameState};
use crate::games::play::{Command, Play, PlayEvent};
use crate::rules::board::Tool;
use crate::rules::optics::Kind;
use crate::rules::text::capitalised;
use crate::rules::trace::Reading;
use crate::views::render::{Icon, Scene};
use crate::views::ui::controls::widgets::{backing, fitted, panel, plain_button, region, sign_button};
use crate::views::ui::input::actions::{Action, steering};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger, by_hand_or_finger};
use crate::views::ui::screens::play::{PlayContext, PlayScreen};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, GAP, GOLD, MARGIN, TEXT};
use demos::demo;

const WIDTH: f32 = 252.0;
const ROWS: usize = Kind::ALL.len().div_ceil(2);
const SECONDS_A_ROW: f32 = 1.6;

pub struct FieldGuide {
    /// The index of the kind on show.
    chosen: usize,
    play: Play,
    screen: PlayScreen,
    /// How many pieces of the demonstration can be handled.
    loose_pieces: usize,
    /// The seconds for which a truth table has run through its rows by itself. None once the reader has taken over.
    touring_for: Option<f32>,
}

impl FieldGuide {
    pub fn open_at(chosen: usize, state: &GameState) -> Self {
        let (level, board) = demo(Kind::ALL[chosen]);
        let play = Play::on(&state.platform, Arc::new(level), board);
        let mut screen = PlayScreen::new(&play);
        screen.select(play.board().placed.first().map(|piece| piece.at));
        Self { chosen, loose_pieces: play.board().placed.len(), play, screen, touring_for: Some(0.0) }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let (dx, dy) = steering(ui);
        let window = ui.max_rect();
        let stepped = (self.chosen as i32 + dy + dx * ROWS as i32).clamp(0, Kind::ALL.len() as i32 - 1) as usize;
        let has_list = Posture::of(ui.ctx()) == Posture::Wide
            && at_least_a_finger(ui.ctx(), 0.0) * ROWS as f32 + 180.0 < window.height();
        let (chosen, rest) = if has_list {
            let (side, rest) = window.split_left_right_at_x(window.left() + WIDTH + MARGIN);
            (self.list(ui, side.with_min_x(side.left() + MARGIN).shrink2(vec2(0.0, MARGIN)), state), rest)
        } else {
            let (rest, bar) = window.split_top_bottom_at_y(window.bottom() - FINGER - 4.0 - GAP);
            let bar =
                Align2::CENTER_TOP.align_size_within_rect(vec2(bar.width().min(500.0) - 2.0 * GAP, FINGER + 4.0), bar);
            (self.stepper(ui, bar, state), rest)
        };
        let chosen = chosen.unwrap_or(stepped);
        if chosen != self.chosen {
            *self = Self::open_at(chosen, state);
            state.cues.push(Cue::Choose);
        }
        self.tour_the_rows(ui, state);
        // No tool can be put away here, since there is no briefcase to take it from again.
        if self.play.board().placed.len() < self.loose_pieces {
            self.play.apply(Command::Undo);
        }
        let context = PlayContext {
            is_calm: state.is_calm(),
            may_turn_the_board: state.settings.turns_the_board,
            ..PlayContext::default()
        };
        let board_ui = &mut ui.new_child(UiBuilder::new().max_rect(rest));
        let (scene, _) = self.screen.show(board_ui, &mut self.play, reading, &context);
        let events = self.play.take_events();
        // The tour is silent.
        if self.touring_for.is_none() {
            state.cues.extend(events.into_iter().filter_map(PlayEvent::cue));
        }
        Scene { hour: 21.0, celebration: 0.0, ..scene }
    }

    /// Shows each row of the table in turn, until the reader presses something.
    fn tour_the_rows(&mut self, ui: &Ui, state: &GameState) {
        let is_taken_over = ui.input(|input| input.pointer.any_pressed())
            || [Action::NextCase, Action::PreviousCase].into_iter().any(|action| action.peek(ui) > 0);
        if is_taken_over || state.is_calm() {
            self.touring_for = None;
        }
        if let Some(seconds) = &mut self.touring_for {
            *seconds += state.motion.step;
            let row = (*seconds / SECONDS_A_ROW) as usize % self.play.row_count();
            self.play.apply(Command::ShowRow(row));
        }
    }

    /// Shows two arrows in place of the list, where that would not fit. Returns the kind that was stepped to.
    fn stepper(&self, ui: &Ui, bar: Rect, state: &mut GameState) -> Option<usize> {
        panel(ui, bar, "Field guide");
        let (back, rest) = bar.shrink(2.0).split_left_right_at_x(bar.left() + 76.0);
        if plain_button(ui, back, "Back") || Action::Cancel.pressed(ui) {
            state.go(Destination::Back);
        }
        let count = Kind::ALL.len();
        let name = format!("{}  ·  {} of {count}", capitalised(Kind::ALL[self.chosen].name()), self.chosen + 1);
        ui.painter().text(rest.center(), Align2::CENTER_CENTER, name, theme::strong(15.0), GOLD);
        let steps = [
            (Align2::LEFT_CENTER, Sign::Left, "Previous piece", count - 1),
            (Align2::RIGHT_CENTER, Sign::Right, "Next piece", 1),
        ];
        let mut chosen = None;
        for (align, sign, name, step) in steps {
            if sign_button(ui, align.align_size_within_rect(vec2(56.0, FINGER), rest), sign, (name, ""), true) {
                chosen = Some((self.chosen + step) % count);
            }
        }
        chosen
    }

    /// Shows the list of kinds, and returns the one that was clicked or reached with Tab.
    fn list(&self, ui: &Ui, rect: Rect, state: &mut GameState) -> Option<usize> {
        panel(ui, rect, "Field guide");
        let (painter, inner) = (ui.painter(), rect.shrink(10.0));
        painter.text(inner.min + vec2(6.0, 4.0), Align2::LEFT_TOP, "Field guide", theme::strong(20.0), GOLD);
        let [left, right] = [Action::TurnAnticlockwise, Action::TurnClockwise].map(|turn| turn.key_name(ui.ctx()));
        let with_keys = format!("The arrows choose. Drag a piece, or turn it with the wheel or {left} and {right}.");
        let advice = by_hand_or_finger(ui.ctx(), with_keys.as_str(), "Drag a piece, or tap it to turn it.");
        let back = inner.with_min_y(inner.bottom() - at_least_a_finger(ui.ctx(), 34.0));
        painter.galley(
            inner.min + vec2(6.0, 32.0),
            fitted(painter, advice, theme::plain(12.0), DIM, inner.width() - 12.0, 2),
            DIM,
        );
        if plain_button(ui, back, "Back") || Action::Cancel.pressed(ui) {
            state.go(Destination::Back);
        }
        let grid = inner.with_min_y(inner.top() + 72.0).with_max_y(back.top() - 8.0);
        let pitch = vec2(grid.width() / 2.0, (grid.height() / ROWS as f32).min(58.0));
        let mut clicked = None;
        for (index, kind) in Kind::ALL.into_iter().enumerate() {
            let slot =
                Rect::from_min_size(grid.min + pitch * vec2((index / ROWS) as f32, (index % ROWS) as f32), pitch)
                    .shrink(1.0);
            let name = capitalised(kind.name());
            let response = region(ui, slot, &name, Role::Button, Sense::click());
            backing(ui, &response, Color32::TRANSPARENT, index == self.chosen);
            let picture = Rect::from_center_size(
                slot.left_center() + vec2(21.0, 0.0),
                Vec2::splat((slot.height() - 4.0).min(36.0)),
            );
            painter.add(Icon { optic: Tool::new(kind).icon(None), faded: false }.shape(picture));
            painter.text(slot.left_center() + vec2(44.0, 0.0), Align2::LEFT_CENTER, name, theme::plain(13.0), TEXT);
            if response.clicked() {
                clicked = Some(index);
            }
        }
        clicked
    }
}
