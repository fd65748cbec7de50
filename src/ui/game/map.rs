//! The map of the day: each chapter an arc of the sky, each level a light on it.

use egui::{Align2, Event, Key, Modifiers, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::map_paths::{Paths, REACH, Stop, along};
use crate::audio::Cue;
use crate::board::Size;
use crate::flow::{Destination, GameState};
use crate::game::{Race, Star};
use crate::level::Chapter;
use crate::render::{Orb, Scene};
use crate::text::quoted;
use crate::ui::backdrop::Backdrop;
use crate::ui::keys::{arrows, free_hotkey, hotkey};
use crate::ui::play::header;
use crate::ui::posture::Posture;
use crate::ui::signs::Sign;
use crate::ui::theme::{self, DIM, FAINT, GAP, GOLD, INK, MARGIN, TEXT};
use crate::ui::touch::{FINGER, Touch, at_least_a_finger, by_hand_or_finger};
use crate::ui::traced_board::hour_of;
use crate::ui::widgets::{fitted, gold_button, panel, plain_button, region, sign_button, star_row};

const CARD_WIDTH: f32 = 720.0;

pub struct Map {
    backdrop: Backdrop,
    selected: usize,
}

impl Map {
    pub fn new(state: &GameState) -> Self {
        Self {
            backdrop: Backdrop::new(Size::new(1, 1)),
            selected: state.last_played.or(state.next_level()).unwrap_or(0),
        }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let posture = Posture::of(ui.ctx());
        let (rim, top_height) = if posture == Posture::Wide { (MARGIN, header::HEIGHT) } else { (GAP, FINGER + 4.0) };
        let window = ui.max_rect().shrink(rim);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + top_height);
        let (room, bottom) =
            rest.split_top_bottom_at_y(rest.bottom() - if window.width() < 560.0 { 150.0 } else { 78.0 });
        let (before, mut room) = (self.selected, room.shrink2(vec2(0.0, rim * 0.6)));
        self.follow_arrows(ui, state);
        let mut paths = Paths::arcs(&state.campaign, room);
        if paths.is_crowded() || REACH * paths.unit < at_least_a_finger(ui.ctx(), 24.0) {
            let bar = match posture {
                Posture::Upright => {
                    room.max.y -= top_height + GAP;
                    Rect::from_min_size(room.left_bottom() + vec2(0.0, GAP), vec2(room.width(), top_height))
                }
                _ => top
                    .with_min_x(header::plate_in(top).right() + GAP)
                    .with_max_x(top.right() - controls_width(top) - GAP),
            };
            self.turn_the_page(ui, bar, state);
            paths = Paths::winding(&state.campaign, state.campaign[self.selected].chapter.index, room);
        }
        if self.backdrop.size() != paths.placement.size {
            self.backdrop = Backdrop::new(paths.placement.size);
        }
        let mut orbs = paint_paths(ui, &paths, state);
        orbs.extend(paths.stops.iter().map(|stop| self.level(ui, stop, paths.unit, state)));
        state.cues.extend((self.selected != before).then_some(Cue::Turn));
        heading(ui, top, state);
        self.card(ui, Rect::from_center_size(bottom.center(), bottom.size().min(Vec2::splat(CARD_WIDTH))), state);
        Scene {
            orbs,
            ..self.backdrop.table(paths.placement.rect, hour_of(&state.campaign[self.selected].level).in_hours())
        }
    }

    /// The name of the one chapter on show, between buttons to those beside it.
    fn turn_the_page(&mut self, ui: &Ui, bar: Rect, state: &GameState) {
        let chapter = &state.campaign[self.selected].chapter;
        panel(ui, bar, &chapter.title);
        ui.painter().text(bar.center(), Align2::CENTER_CENTER, &chapter.title, theme::strong(16.0), ink_of(chapter));
        for (align, sign, name, step) in [
            (Align2::LEFT_CENTER, Sign::Left, "Previous chapter", -1),
            (Align2::RIGHT_CENTER, Sign::Right, "Next chapter", 1),
        ] {
            let first =
                state.campaign.iter().position(|entry| entry.chapter.index as i32 == chapter.index as i32 + step);
            let rect = align.align_size_within_rect(vec2(FINGER + 4.0, FINGER), bar.shrink(2.0));
            if sign_button(ui, rect, sign, (name, ""), first.is_some()) {
                self.selected = first.unwrap_or(self.selected);
            }
        }
    }

    fn follow_arrows(&mut self, ui: &Ui, state: &GameState) {
        let (dx, dy) = arrows(ui);
        self.selected = self.selected.saturating_add_signed(dx as isize).min(state.campaign.len() - 1);
        let (chapter, here) =
            (state.campaign[self.selected].chapter.index as i32 + dy, along(&state.campaign, self.selected));
        let distance = |&index: &usize| (along(&state.campaign, index) - here).abs();
        let on_that_arc =
            (0..state.campaign.len()).filter(|&index| state.campaign[index].chapter.index as i32 == chapter);
        self.selected = on_that_arc.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.selected);
    }

    /// A finger has no hover, so its first tap shows a level's card and its second plays.
    fn level(
        &mut self,
        ui: &Ui,
        &Stop { index, centre, stars: under }: &Stop,
        cell: f32,
        state: &mut GameState,
    ) -> Orb {
        let entry = state.campaign[index].clone();
        let (name, stars) =
            (format!("{} {}", entry.chapter.title, entry.number), state.achievements().stars_of(entry.id));
        let response =
            region(ui, Rect::from_center_size(centre, Vec2::splat(REACH * cell)), &name, Role::Button, Sense::CLICK);
        let has_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
        let is_finger = Touch::of(ui.ctx()).is_in_use;
        if response.clicked() && (!is_finger || self.selected == index) {
            state.go(Destination::Level(index));
        } else if response.clicked() || (response.hovered() && has_moved && !is_finger) {
            self.selected = index;
        }
        let (is_won, is_next) = (stars.contains(&Star::Won), state.next_level() == Some(index));
        let ink = if is_won {
            INK
        } else if is_next {
            TEXT
        } else {
            DIM
        };
        ui.painter().text(centre, Align2::CENTER_CENTER, entry.number, theme::strong((0.34 * cell).round()), ink);
        if is_won {
            star_row(ui.painter(), under, 0.1 * cell, &stars);
        }
        if self.selected == index {
            ui.painter().circle_stroke(centre, 0.48 * cell, Stroke::new(2.0, TEXT));
        }
        let breath = if state.is_calm() { 0.0 } else { (state.motion.seconds * 2.5).sin() as f32 };
        let (strength, glow) = if is_won {
            (1.0, 1.0)
        } else if is_next {
            (0.2, 3.0 + 1.5 * breath)
        } else {
            (0.025, 0.0)
        };
        Orb::ball(centre, 0.38 * cell, entry.chapter.light.map(|channel| channel * strength), glow)
    }

    fn card(&self, ui: &Ui, rect: Rect, state: &mut GameState) {
        let (entry, painter, achievements) = (&state.campaign[self.selected], ui.painter(), state.achievements());
        let (level, is_won) = (&entry.level, achievements.has_won(entry.id));
        panel(ui, rect, &level.title);
        let (inner, is_high) = (rect.shrink2(vec2(16.0, 9.0)), rect.height() > 100.0);
        let (words, side) = match is_high {
            true => inner.split_top_bottom_at_y(inner.bottom() - FINGER),
            false => inner.split_left_right_at_x(rect.right() - 150.0),
        };
        let title = fitted(painter, &level.title, theme::strong(17.0), TEXT, words.width(), 1);
        let facts = [
            Some(hour_of(level).part_of_day().to_owned()),
            Some(level.word()).filter(|word| is_won && !word.is_empty()).map(|word| quoted(&word)),
            state.settings.race_the_sun.then(|| format!("{:.0} s of daylight", Race::on(level).seconds_allowed)),
            state.lock_on(self.selected).map(|key| format!("opens after {} {}", key.chapter.title, key.number)),
            achievements.race_scores.get(entry.id).map(|best| format!("best race {best}")),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
        let facts =
            fitted(painter, &facts, theme::plain(13.0), GOLD, (words.width() - title.size().x - 14.0).max(0.0), 1);
        painter.galley(words.min + vec2(title.size().x + 14.0, 3.0), facts, GOLD);
        painter.galley(words.min, title, TEXT);
        let story = fitted(
            painter,
            level.story.as_deref().unwrap_or_default(),
            theme::plain(13.0),
            DIM,
            words.width() - 12.0,
            if is_high { 3 } else { 2 },
        );
        painter.galley(words.min + vec2(0.0, 26.0), story, DIM);

        let is_ahead = !is_won && state.next_level().is_some_and(|next| self.selected > next);
        let name = if state.lock_on(self.selected).is_some() {
            "Locked"
        } else if is_ahead {
            "Skip ahead"
        } else if state.settings.race_the_sun {
            "Race"
        } else {
            "Play"
        };
        if gold_button(
            ui,
            Rect::from_center_size(side.center(), vec2(side.width(), at_least_a_finger(ui.ctx(), 38.0))),
            name,
        ) || free_hotkey(ui, Key::Enter)
            || free_hotkey(ui, Key::Space)
        {
            state.go(Destination::Level(self.selected));
        }
    }
}

fn ink_of(chapter: &Chapter) -> egui::Color32 {
    let [red, green, blue] = chapter.light.map(|channel| 0.15 + 0.85 * channel);
    egui::Rgba::from_rgb(red, green, blue).into()
}

/// Paints the paths and the chapters' names, and returns the light that runs from each level won to the next.
fn paint_paths(ui: &Ui, paths: &Paths, state: &GameState) -> Vec<Orb> {
    let (cell, mut streaks) = (paths.unit, Vec::new());
    for pair in paths.stops.windows(2).filter(|pair| state.campaign[pair[1].index].number > 1) {
        let (entry, from, to) = (&state.campaign[pair[0].index], pair[0].centre, pair[1].centre);
        let inset = (to - from).normalized() * 0.56 * cell;
        if state.achievements().has_won(entry.id) {
            streaks.push(Orb::streak([from, to], 0.03 * cell, entry.chapter.light, 1.0));
        } else {
            ui.painter().extend(Shape::dotted_line(
                &[from + inset, to - inset],
                FAINT,
                (0.14 * cell).max(1.0),
                0.028 * cell,
            ));
        }
    }
    for &(first, centre) in &paths.names {
        let (chapter, font) = (&state.campaign[first].chapter, theme::strong((0.34 * cell).round()));
        ui.painter().text(centre, Align2::CENTER_CENTER, &chapter.title, font, ink_of(chapter));
    }
    streaks
}

fn controls_width(band: Rect) -> f32 {
    if band.width() < 900.0 { 190.0 } else { 290.0 }
}

fn heading(ui: &Ui, band: Rect, state: &mut GameState) {
    let (stars, all_stars) = state.star_tally();
    header::nameplate(ui, header::plate_in(band), "The longest day", &format!("{stars} of {all_stars} stars"), "");
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(controls_width(band), 48.0), band);
    panel(ui, bar, "Controls");
    let inner = bar.shrink((bar.height() - at_least_a_finger(ui.ctx(), 34.0)) / 2.0);
    let (race, back) = inner.split_left_right_at_fraction(0.66);
    let name =
        if bar.width() < 200.0 { "Race" } else { by_hand_or_finger(ui.ctx(), "Race the sun (R)", "Race the sun") };
    let switch = format!("{name}: {}", if state.settings.race_the_sun { "on" } else { "off" });
    if plain_button(ui, race.with_max_x(race.right() - 4.0), &switch) || hotkey(ui, Modifiers::NONE, Key::R) {
        state.settings.race_the_sun ^= true;
        state.cues.push(Cue::Choose);
    }
    if plain_button(ui, back, "Back") || hotkey(ui, Modifiers::NONE, Key::Escape) {
        state.go(Destination::Title);
    }
}
