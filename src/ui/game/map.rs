//! The map of the day: each chapter an arc of the sky, each level a light on it.

use std::f32::consts::PI;

use egui::{Align2, Event, Key, Modifiers, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::audio::Cue;
use crate::board::Size;
use crate::flow::{Destination, GameState};
use crate::game::{Race, Star};
use crate::level::Chapter;
use crate::render::{Orb, Scene};
use crate::text::quoted;
use crate::ui::backdrop::Backdrop;
use crate::ui::board_view::{arrows, free_hotkey, hotkey};
use crate::ui::camera::{Camera, Placement};
use crate::ui::play::header;
use crate::ui::theme::{self, DIM, GOLD, INK, MARGIN, RAISED, TEXT};
use crate::ui::traced_board::hour_of;
use crate::ui::widgets::{fitted, gold_button, panel, plain_button, region, star_row};

const TABLE: Size = Size::new(18, 9);
const CARD: Vec2 = vec2(720.0, 78.0);
/// In cells: the middle of the horizon, and the half axes of the first chapter's arc, a middle one's and the last's.
const CENTRE: Vec2 = vec2(9.0, 8.5);
const ARCS: [Vec2; 3] = [vec2(8.1, 7.7), vec2(5.7, 5.3), vec2(3.2, 2.9)];

pub struct Map {
    backdrop: Backdrop,
    selected: usize,
}

/// Where the arcs lie in the window.
struct Arcs {
    placement: Placement,
    /// From one to the next, where the first is at 0 and the last at 2.
    pitch: f32,
}

impl Arcs {
    /// `along` runs from 0 in the east to 1 in the west.
    fn point(&self, chapter: &Chapter, along: f32) -> Pos2 {
        let depth = chapter.index as f32 * self.pitch;
        let half_axes = egui::lerp(egui::lerp(ARCS[0]..=ARCS[1], depth.min(1.0))..=ARCS[2], (depth - 1.0).max(0.0));
        self.placement.to_screen(CENTRE - half_axes * Vec2::angled(PI * egui::lerp(0.025..=0.975, along)))
    }

    /// What lights and names are measured in. It shrinks where the arcs are close.
    fn unit(&self) -> f32 {
        self.placement.cell() * self.pitch
    }
}

fn along(state: &GameState, index: usize) -> f32 {
    let count =
        state.campaign.iter().filter(|entry| entry.chapter.index == state.campaign[index].chapter.index).count();
    (state.campaign[index].number - 1) as f32 / (count - 1).max(1) as f32
}

impl Map {
    pub fn new(state: &GameState) -> Self {
        Self { backdrop: Backdrop::new(TABLE), selected: state.last_played.or(state.next_level()).unwrap_or(0) }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let window = ui.max_rect().shrink(MARGIN);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
        let (room, bottom) = rest.split_top_bottom_at_y(rest.bottom() - CARD.y);
        let placement = Camera::default().placement(TABLE, room.shrink(MARGIN * 0.6));
        let before = self.selected;
        self.follow_arrows(ui, state);
        let last_chapter = state.campaign.last().map_or(0, |entry| entry.chapter.index);
        let arcs = Arcs { placement, pitch: 2.0 / last_chapter.max(2) as f32 };
        let mut orbs = paint_arcs(ui, &arcs, state);
        orbs.extend((0..state.campaign.len()).map(|index| self.level(ui, &arcs, index, state)));
        state.cues.extend((self.selected != before).then_some(Cue::Turn));
        heading(ui, top, state);
        self.card(ui, Align2::CENTER_CENTER.align_size_within_rect(CARD, bottom), state);
        Scene {
            orbs,
            ..self.backdrop.table(arcs.placement.rect, hour_of(&state.campaign[self.selected].level).in_hours())
        }
    }

    fn follow_arrows(&mut self, ui: &Ui, state: &GameState) {
        let (dx, dy) = arrows(ui);
        self.selected = self.selected.saturating_add_signed(dx as isize).min(state.campaign.len() - 1);
        let (chapter, here) = (state.campaign[self.selected].chapter.index as i32 + dy, along(state, self.selected));
        let distance = |&index: &usize| (along(state, index) - here).abs();
        let on_that_arc =
            (0..state.campaign.len()).filter(|&index| state.campaign[index].chapter.index as i32 == chapter);
        self.selected = on_that_arc.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.selected);
    }

    fn level(&mut self, ui: &Ui, arcs: &Arcs, index: usize, state: &mut GameState) -> Orb {
        let (entry, cell) = (state.campaign[index].clone(), arcs.unit());
        let (centre, stars) =
            (arcs.point(&entry.chapter, along(state, index)), state.achievements().stars_of(entry.id));
        let name = format!("{} {}", entry.chapter.title, entry.number);
        let response =
            region(ui, Rect::from_center_size(centre, Vec2::splat(1.1 * cell)), &name, Role::Button, Sense::CLICK);
        if response.hovered()
            && ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))))
        {
            self.selected = index;
        }
        if response.clicked() {
            state.go(Destination::Level(index));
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
            let inward = (arcs.placement.to_screen(CENTRE) - centre).normalized();
            star_row(ui.painter(), centre + inward * vec2(0.9, 0.68) * cell, 0.1 * cell, &stars);
        }
        if self.selected == index {
            ui.painter().circle_stroke(centre, 0.48 * cell, Stroke::new(2.0, TEXT));
        }
        let breath = if state.settings.reduced_motion { 0.0 } else { (state.motion.seconds * 2.5).sin() as f32 };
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
        let (words, side) = rect.shrink2(vec2(16.0, 9.0)).split_left_right_at_x(rect.right() - 150.0);
        let title = fitted(painter, &level.title, theme::strong(17.0), TEXT, words.width(), 1);
        let facts = [
            Some(hour_of(level).part_of_day().to_owned()),
            Some(level.word()).filter(|word| is_won && !word.is_empty()).map(|word| quoted(&word)),
            state.settings.race_the_sun.then(|| format!("{:.0} s of daylight", Race::on(level).seconds_allowed)),
            state.lock_on(self.selected).map(|key| format!("opens after {} {}", key.chapter.title, key.number)),
            achievements.race_scores.get(entry.id).map(|best| format!("best race {best}")),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
        painter.text(
            words.min + vec2(title.size().x + 14.0, 11.0),
            Align2::LEFT_CENTER,
            facts,
            theme::plain(13.0),
            GOLD,
        );
        painter.galley(words.min, title, TEXT);
        let story = fitted(
            painter,
            level.story.as_deref().unwrap_or_default(),
            theme::plain(13.0),
            DIM,
            words.width() - 12.0,
            2,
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
        if gold_button(ui, side.shrink2(vec2(0.0, 11.0)), name)
            || free_hotkey(ui, Key::Enter)
            || free_hotkey(ui, Key::Space)
        {
            state.go(Destination::Level(self.selected));
        }
    }
}

/// Paints the paths and the chapters' names, and returns the light that runs from each level won to the next.
fn paint_arcs(ui: &Ui, arcs: &Arcs, state: &GameState) -> Vec<Orb> {
    let (cell, mut streaks) = (arcs.unit(), Vec::new());
    for (index, pair) in state.campaign.windows(2).enumerate().filter(|(_, pair)| pair[1].number > 1) {
        let chapter = &pair[0].chapter;
        let [from, to] = [index, index + 1].map(|index| arcs.point(chapter, along(state, index)));
        let inset = (to - from).normalized() * 0.56 * cell;
        if state.achievements().has_won(pair[0].id) {
            streaks.push(Orb::streak([from, to], 0.03 * cell, chapter.light, 1.0));
        } else {
            ui.painter().extend(Shape::dotted_line(&[from + inset, to - inset], RAISED, 0.14 * cell, 0.028 * cell));
        }
    }
    for chapter in state.campaign.iter().filter(|entry| entry.number == 1).map(|entry| &entry.chapter) {
        let [red, green, blue] = chapter.light.map(|channel| 0.15 + 0.85 * channel);
        let (under_the_apex, font) =
            (arcs.point(chapter, 0.5) + vec2(0.0, 1.2 * cell), theme::strong((0.34 * cell).round()));
        ui.painter().text(
            under_the_apex,
            Align2::CENTER_CENTER,
            &chapter.title,
            font,
            egui::Rgba::from_rgb(red, green, blue).into(),
        );
    }
    streaks
}

fn heading(ui: &Ui, band: Rect, state: &mut GameState) {
    let (stars, all_stars) = state.star_tally();
    header::nameplate(ui, band, "The longest day", &format!("{stars} of {all_stars} stars"), "");
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(290.0, 48.0), band);
    panel(ui, bar, "Controls");
    let (race, back) = bar.shrink(7.0).split_left_right_at_x(bar.right() - 90.0);
    let switch = format!("Race the sun (R): {}", if state.settings.race_the_sun { "on" } else { "off" });
    if plain_button(ui, race.with_max_x(race.right() - 6.0), &switch) || hotkey(ui, Modifiers::NONE, Key::R) {
        state.settings.race_the_sun ^= true;
        state.cues.push(Cue::Choose);
    }
    if plain_button(ui, back, "Back") || hotkey(ui, Modifiers::NONE, Key::Escape) {
        state.go(Destination::Title);
    }
}
