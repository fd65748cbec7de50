//! The field guide: every kind of piece, on a small board that can be handled.

use std::sync::Arc;

use egui::{Align2, Color32, Key, Modifiers, Rect, Role, Sense, Ui, UiBuilder, Vec2, vec2};

use super::demos::demo;
use crate::audio::Cue;
use crate::board::Tool;
use crate::flow::{Destination, GameState};
use crate::game::PlayEvent;
use crate::optics::Kind;
use crate::render::{Icon, Scene};
use crate::text::capitalised;
use crate::trace::Reading;
use crate::ui::board_view::{arrows, hotkey};
use crate::ui::play::{PlayContext, PlayScreen};
use crate::ui::theme::{self, DIM, GOLD, MARGIN, TEXT};
use crate::ui::widgets::{backing, fitted, panel, plain_button, region};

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
        let (side, rest) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + WIDTH + MARGIN);
        let (dx, dy) = arrows(ui);
        let stepped = (self.chosen as i32 + dy + dx * ROWS as i32).clamp(0, Kind::ALL.len() as i32 - 1) as usize;
        let chosen =
            self.list(ui, side.with_min_x(side.left() + MARGIN).shrink2(vec2(0.0, MARGIN)), state).unwrap_or(stepped);
        if chosen != self.chosen {
            *self = Self::open_at(chosen, state);
            state.cues.push(Cue::Choose);
        }
        let is_taken_over = ui.input(|input| {
            input.pointer.any_pressed() || [Key::PageUp, Key::PageDown].into_iter().any(|key| input.key_pressed(key))
        });
        self.touring_for.take_if(|_| is_taken_over || state.settings.reduced_motion);
        if let Some(seconds) = &mut self.touring_for {
            *seconds += state.motion.step;
            self.screen.play.case = (*seconds / SECONDS_A_CASE) as usize % self.screen.play.board().cases.len();
        }
        // No tool can be put away here, since there is no briefcase to take it from again.
        if self.screen.play.board().placed.len() < demo(Kind::ALL[chosen]).1.placed.len() {
            self.screen.play.history.undo();
        }
        let around = PlayContext { is_calm: state.settings.reduced_motion, ..PlayContext::default() };
        let (scene, events) = self.screen.show(&mut ui.new_child(UiBuilder::new().max_rect(rest)), reading, &around);
        let is_handled = self.touring_for.is_none();
        state.cues.extend(events.into_iter().filter_map(|event| match event {
            PlayEvent::Heard(cue) if is_handled => Some(cue),
            _ => None,
        }));
        Scene { hour: 21.0, glory: 0.0, ..scene }
    }

    /// Returns the kind that was clicked.
    fn list(&self, ui: &Ui, rect: Rect, state: &mut GameState) -> Option<usize> {
        panel(ui, rect, "Field guide");
        let (painter, inner) = (ui.painter(), rect.shrink(10.0));
        painter.text(inner.min + vec2(6.0, 4.0), Align2::LEFT_TOP, "Field guide", theme::strong(20.0), GOLD);
        let advice = "The arrows choose. Drag a piece, or turn it with the wheel or Q and E.";
        painter.galley(
            inner.min + vec2(6.0, 32.0),
            fitted(painter, advice, theme::plain(12.0), DIM, inner.width() - 12.0, 2),
            DIM,
        );
        if plain_button(ui, inner.with_min_y(inner.bottom() - 34.0), "Back") || hotkey(ui, Modifiers::NONE, Key::Escape)
        {
            state.go(Destination::Back);
        }
        let grid = inner.with_min_y(inner.top() + 72.0).with_max_y(inner.bottom() - 42.0);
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
