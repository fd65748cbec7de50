//! The field guide: every kind of piece, on a small board that can be handled.

mod demos;

use std::sync::Arc;

use egui::{Align2, Color32, Key, Modifiers, Rect, Role, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::games::audio::Cue;
use crate::games::flow::{Destination, GameState};
use crate::games::play::PlayEvent;
use crate::rules::board::Tool;
use crate::rules::optics::Kind;
use crate::rules::text::capitalised;
use crate::rules::trace::Reading;
use crate::views::render::{Icon, Scene};
use crate::views::ui::controls::widgets::{backing, fitted, panel, plain_button, region, sign_button};
use crate::views::ui::input::keys::{arrows, hotkey};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger, by_hand_or_finger};
use crate::views::ui::screens::play::{PlayContext, PlayScreen};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, GAP, GOLD, MARGIN, TEXT};
use demos::demo;

const WIDTH: f32 = 252.0;
const ROWS: usize = Kind::ALL.len().div_ceil(2);
const SECONDS_A_CASE: f32 = 1.6;

pub struct FieldGuide {
    chosen: usize,
    screen: PlayScreen,
    /// A truth table runs through its rows by itself, until the reader takes over.
    touring_for: Option<f32>,
}

impl FieldGuide {
    pub fn open_at(chosen: usize, state: &GameState) -> Self {
        let (level, board) = demo(Kind::ALL[chosen]);
        let first = board.placed.first().map(|piece| piece.at);
        let mut screen = PlayScreen::new(&state.platform, Arc::new(level), (board, 0));
        screen.select(first);
        Self { chosen, screen, touring_for: Some(0.0) }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let ((dx, dy), window) = (arrows(ui), ui.max_rect());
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
        let is_taken_over = ui.input(|input| {
            input.pointer.any_pressed() || [Key::PageUp, Key::PageDown].into_iter().any(|key| input.key_pressed(key))
        });
        self.touring_for.take_if(|_| is_taken_over || state.is_calm());
        if let Some(seconds) = &mut self.touring_for {
            *seconds += state.motion.step;
            self.screen.play.case = (*seconds / SECONDS_A_CASE) as usize % self.screen.play.board().cases.len();
        }
        // No tool can be put away here, since there is no briefcase to take it from again.
        if self.screen.play.board().placed.len() < demo(Kind::ALL[chosen]).1.placed.len() {
            self.screen.play.history.undo();
        }
        let around = PlayContext {
            is_calm: state.is_calm(),
            may_turn_the_board: state.settings.turns_the_board,
            ..PlayContext::default()
        };
        let (scene, events) = self.screen.show(&mut ui.new_child(UiBuilder::new().max_rect(rest)), reading, &around);
        let is_handled = self.touring_for.is_none();
        state.cues.extend(events.into_iter().filter_map(|event| match event {
            PlayEvent::Heard(cue) if is_handled => Some(cue),
            _ => None,
        }));
        Scene { hour: 21.0, glory: 0.0, ..scene }
    }

    /// In place of the list, where that would not fit. Returns the kind that was stepped to.
    fn stepper(&self, ui: &Ui, bar: Rect, state: &mut GameState) -> Option<usize> {
        panel(ui, bar, "Field guide");
        let (back, rest) = bar.shrink(2.0).split_left_right_at_x(bar.left() + 76.0);
        if plain_button(ui, back, "Back") || hotkey(ui, Modifiers::NONE, Key::Escape) {
            state.go(Destination::Back);
        }
        let count = Kind::ALL.len();
        let name = format!("{}  ·  {} of {count}", capitalised(Kind::ALL[self.chosen].name()), self.chosen + 1);
        ui.painter().text(rest.center(), Align2::CENTER_CENTER, name, theme::strong(15.0), GOLD);
        let steps = [
            (Align2::LEFT_CENTER, Sign::Left, "Previous piece", count - 1),
            (Align2::RIGHT_CENTER, Sign::Right, "Next piece", 1),
        ];
        steps.into_iter().fold(None, |chosen, (align, sign, name, step)| {
            let rect = align.align_size_within_rect(vec2(56.0, FINGER), rest);
            chosen.or(sign_button(ui, rect, sign, (name, ""), true).then_some((self.chosen + step) % count))
        })
    }

    /// Returns the kind that was clicked.
    fn list(&self, ui: &Ui, rect: Rect, state: &mut GameState) -> Option<usize> {
        panel(ui, rect, "Field guide");
        let (painter, inner) = (ui.painter(), rect.shrink(10.0));
        painter.text(inner.min + vec2(6.0, 4.0), Align2::LEFT_TOP, "Field guide", theme::strong(20.0), GOLD);
        let advice = by_hand_or_finger(
            ui.ctx(),
            "The arrows choose. Drag a piece, or turn it with the wheel or Q and E.",
            "Drag a piece, or tap it to turn it.",
        );
        let back = inner.with_min_y(inner.bottom() - at_least_a_finger(ui.ctx(), 34.0));
        painter.galley(
            inner.min + vec2(6.0, 32.0),
            fitted(painter, advice, theme::plain(12.0), DIM, inner.width() - 12.0, 2),
            DIM,
        );
        if plain_button(ui, back, "Back") || hotkey(ui, Modifiers::NONE, Key::Escape) {
            state.go(Destination::Back);
        }
        let grid = inner.with_min_y(inner.top() + 72.0).with_max_y(back.top() - 8.0);
        let pitch = vec2(grid.width() / 2.0, (grid.height() / ROWS as f32).min(58.0));
        let entry = |(index, kind): (usize, Kind)| {
            let slot =
                Rect::from_min_size(grid.min + pitch * vec2((index / ROWS) as f32, (index % ROWS) as f32), pitch)
                    .shrink(1.0);
            let name = capitalised(kind.name());
            let response = region(ui, slot, &name, Role::Button, Sense::CLICK);
            backing(ui, &response, Color32::TRANSPARENT, index == self.chosen);
            let picture = Rect::from_center_size(
                slot.left_center() + vec2(21.0, 0.0),
                Vec2::splat((slot.height() - 4.0).min(36.0)),
            );
            painter.add(Icon { optic: Tool::new(kind).icon(None), faded: false }.shape(picture));
            painter.text(slot.left_center() + vec2(44.0, 0.0), Align2::LEFT_CENTER, name, theme::plain(13.0), TEXT);
            response.clicked().then_some(index)
        };
        Kind::ALL.into_iter().enumerate().filter_map(entry).reduce(|first, _| first)
    }
}
