//! The whole year at a glance: every chapter on a wheel, ringed by a spark for each of its levels, and the Engine at the
//! hub.

mod wheel;

use std::f32::consts::TAU;

use egui::{Align2, Color32, Event, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::map::{CAMPAIGN_TITLE, CARD_WIDTH, ink_of, table_in};
use super::play::header;
use crate::games::audio::Cue;
use crate::games::flow::{Destination, GameState, Series, leads_to_the_engine};
use crate::rules::board::Size;
use crate::rules::level::{Chapter, ChapterLevel};
use crate::views::render::{Orb, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{
    fitted, gold_button, paint_focus_ring, panel, plain_button, region, squeezed,
};
use crate::views::ui::input::actions::{Action, steering};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch, at_least_a_finger};
use crate::views::ui::style::theme::{self, DIM, FAINT, GAP, GOLD, INK, MARGIN, TEXT};
use wheel::Wheel;

/// The table's own colour, which hides the rim where that passes behind a name.
const BEHIND_A_NAME: Color32 = Color32::from_rgba_premultiplied(12, 15, 33, 225);

pub struct Year {
    backdrop: Backdrop,
    /// The chapters of the campaign, and then the Engine.
    stations: Vec<Station>,
    selected: usize,
    /// The station with the next level to be won.
    next: Option<usize>,
}

/// A chapter of the campaign, or the whole Engine.
struct Station {
    series: Series,
    chapter: Chapter,
    levels: Vec<ChapterLevel>,
}

impl Station {
    fn is_the_engine(&self) -> bool {
        self.series == Series::Engine
    }

    fn levels_won(&self, state: &GameState) -> usize {
        self.levels.iter().filter(|entry| state.achievements().has_won(&entry.id)).count()
    }

    /// Opens its map. That of a chapter begins at its first level that is not won.
    fn enter(&self, state: &mut GameState) {
        if !self.is_the_engine() {
            let open = self.levels.iter().find(|entry| !state.achievements().has_won(&entry.id));
            state.last_played = open.or(self.levels.first()).map(|entry| entry.id.clone());
        }
        state.go(self.series.map());
    }
}

/// The centre and the radius of the light in a station's `place`. Its name stands below that.
fn light_in(place: Rect) -> (Pos2, f32) {
    let room = place.height() - name_size(place) - 6.0;
    (pos2(place.center().x, place.top() + room / 2.0 + 1.0), 0.25 * room)
}

fn name_size(place: Rect) -> f32 {
    (0.13 * place.height()).clamp(11.0, 20.0).round()
}

impl Year {
    pub fn new(state: &GameState) -> Self {
        let station = |levels: &[ChapterLevel]| Station {
            series: Series::Campaign,
            chapter: Chapter::clone(&levels[0].chapter),
            levels: levels.to_vec(),
        };
        let chapters = state.campaign.chunk_by(|one, other| one.chapter.index == other.chapter.index);
        let mut stations: Vec<Station> = chapters.map(station).collect();
        stations.extend(state.engine().map(|engine| Station {
            series: Series::Engine,
            chapter: Chapter::of(&engine.manifest, stations.len()),
            levels: engine.levels.clone(),
        }));
        let was_last_played = |entry: &ChapterLevel| Some(&entry.id) == state.last_played.as_ref();
        let last_played = stations.iter().position(|station| station.levels.iter().any(was_last_played));
        let next = state.next_level(&Series::Campaign).map(|index| state.campaign[index].chapter.index);
        Self { backdrop: Backdrop::new(Size::new(1, 1)), stations, selected: last_played.or(next).unwrap_or(0), next }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let posture = Posture::of(ui.ctx());
        let (rim, top_height) = if posture == Posture::Wide { (MARGIN, header::HEIGHT) } else { (GAP, FINGER + 4.0) };
        let window = ui.max_rect().shrink(rim);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + top_height);
        // A finger has no hover to read a card by, and a small window needs the room.
        let has_a_card = window.size().min_elem() >= 580.0 && !Touch::of(ui.ctx()).is_in_use;
        let (room, bottom) =
            rest.split_top_bottom_at_y(rest.bottom() - if has_a_card { 78.0 + rim * 0.6 } else { 0.0 });
        let table = table_in(room.with_min_y(room.top() + rim * 0.6));
        if self.backdrop.size() != table.size {
            self.backdrop = Backdrop::new(table.size);
        }

        let selected_before = self.selected;
        self.follow_arrows(ui);
        let wheel = Wheel::of(self.stations.len() - 1, table.rect.shrink(0.02 * table.rect.size().min_elem()));
        let mut orbs = self.paint_ways(ui, &wheel, state);
        for (index, &place) in wheel.places.iter().chain([&wheel.hub]).enumerate() {
            self.station(ui, index, place, state, &mut orbs);
        }
        if self.selected != selected_before {
            state.cues.push(Cue::Turn);
        }
        heading(ui, top, state);
        let station = &self.stations[self.selected];
        let card = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(bottom.width().min(CARD_WIDTH), 78.0), bottom);
        if (has_a_card && show_card(ui, card, station, state)) || Action::Confirm.pressed(ui) {
            station.enter(state);
        }
        let hour = hour_of(&station.levels[station.levels.len() / 2].level).in_hours();
        Scene { orbs, tint: Tint::of(station.chapter.sky), ..self.backdrop.table(table.rect, hour) }
    }

    /// Left and Right go round the wheel, by way of the hub. Down goes to the hub, and Up back to the rim.
    fn follow_arrows(&mut self, ui: &Ui) {
        let (count, (dx, dy)) = (self.stations.len(), steering(ui));
        self.selected = match dy.signum() {
            1 => count - 1,
            -1 if self.selected == count - 1 => self.next.unwrap_or(0),
            _ => (self.selected as i32 + dx).rem_euclid(count as i32) as usize,
        };
    }

    /// Paints the ways that are not yet travelled, and returns the light of those that are. They run round the rim, and
    /// from the Oracle to the hub.
    fn paint_ways(&self, ui: &Ui, wheel: &Wheel, state: &GameState) -> Vec<Orb> {
        let Some(&place) = wheel.places.first() else { return Vec::new() };
        let (centre, radius) = light_in(place);
        let lift = centre - place.center();
        let mut ways: Vec<(&Station, Vec<Pos2>, f32)> = Vec::new();
        for (station, arc) in self.stations.iter().zip(&wheel.arcs) {
            ways.push((station, arc.iter().map(|&point| point + lift).collect(), radius));
        }
        if let Some(oracle) = self.stations.iter().position(|station| station.levels.iter().any(leads_to_the_engine)) {
            let (from, (to, hub_radius)) = (light_in(wheel.places[oracle]).0, light_in(wheel.hub));
            let line = (0..=60u8).map(|step| from.lerp(to, f32::from(step) / 60.0)).collect();
            ways.push((&self.stations[oracle], line, hub_radius));
        }

        let mut streaks = Vec::new();
        for (station, mut points, radius_at_the_end) in ways {
            // A way keeps clear of the ring of sparks at each of its ends.
            let (start, end) = (points[0], points[points.len() - 1]);
            points
                .retain(|point| point.distance(start) > 2.1 * radius && point.distance(end) > 2.1 * radius_at_the_end);
            if station.levels.last().is_some_and(|last| state.achievements().has_won(&last.id)) {
                let streak = |pair: &[Pos2]| Orb::streak([pair[0], pair[1]], 0.06 * radius, station.chapter.light, 0.5);
                let corners: Vec<Pos2> = points.iter().step_by(6).chain(points.last()).copied().collect();
                streaks.extend(corners.windows(2).map(streak));
            } else {
                ui.painter().extend(Shape::dotted_line(
                    &points,
                    FAINT,
                    (0.4 * radius).max(6.0),
                    (0.06 * radius).max(1.0),
                ));
            }
        }
        streaks
    }

    /// Shows one station, and adds its light to `orbs`.
    fn station(&mut self, ui: &Ui, index: usize, place: Rect, state: &mut GameState, orbs: &mut Vec<Orb>) {
        let (station, painter) = (&self.stations[index], ui.painter());
        let response = region(ui, place, &station.chapter.title, Role::Button, Sense::click());
        paint_focus_ring(ui, &response, 8);
        let has_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
        if response.clicked() {
            station.enter(state);
        }
        if response.clicked() || response.gained_focus() || (response.hovered() && has_moved) {
            self.selected = index;
        }

        let (centre, radius) = light_in(place);
        let seconds = if state.is_calm() { 0.0 } else { state.motion.seconds };
        let spark = (1.62 * radius * TAU / station.levels.len() as f32 * 0.27).min(0.16 * radius);
        // The Engine's ring turns, as a wheel of it would.
        let turned = if station.is_the_engine() { (0.02 * seconds).fract() as f32 } else { 0.0 };
        for (number, entry) in station.levels.iter().enumerate() {
            let bearing = TAU * (number as f32 / station.levels.len() as f32 - 0.25 + turned);
            let at = centre + 1.62 * radius * Vec2::angled(bearing);
            match state.achievements().stars_of(&entry.id).len() {
                0 => drop(painter.circle_filled(at, 0.62 * spark, FAINT.lerp_to_gamma(ink_of(&entry.chapter), 0.3))),
                stars => orbs.push(Orb::ball(at, spark, entry.chapter.light, 0.4 * stars as f32)),
            }
        }
        let share = station.levels_won(state) as f32 / station.levels.len() as f32;
        let breath = (seconds * 2.5).sin() as f32;
        let (strength, glow) = match (self.next == Some(index) || station.is_the_engine(), share < 1.0) {
            (true, true) => (0.25 + 0.75 * share, 1.8 + 0.7 * breath - share),
            _ => (0.06 + 0.94 * share, share),
        };
        orbs.push(Orb::ball(centre, radius, station.chapter.light.map(|channel| channel * strength), glow));
        if !station.is_the_engine() {
            let ink = if strength > 0.45 { INK } else { TEXT };
            painter.text(centre, Align2::CENTER_CENTER, index + 1, theme::strong((0.95 * radius).round()), ink);
        }

        let is_selected = self.selected == index;
        let color = if is_selected { TEXT } else { ink_of(&station.chapter) };
        let name =
            squeezed(painter, &station.chapter.title, theme::strong(name_size(place)), color, place.width() - 2.0);
        let row = Align2::CENTER_BOTTOM.align_size_within_rect(name.size(), place);
        let edge = if is_selected { Stroke::new(1.5, GOLD) } else { Stroke::NONE };
        painter.rect(row.expand2(vec2(7.0, 2.0)), 9, BEHIND_A_NAME, edge, StrokeKind::Inside);
        painter.galley(row.min, name, color);
    }
}

fn heading(ui: &Ui, band: Rect, state: &mut GameState) {
    let (stars, all_stars) = state.star_tally(&state.campaign);
    header::nameplate(ui, header::plate_in(band), CAMPAIGN_TITLE, &format!("{stars} of {all_stars} stars"), "");
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(104.0, 48.0), band);
    panel(ui, bar, "Controls");
    let button = bar.shrink((bar.height() - at_least_a_finger(ui.ctx(), 34.0)) / 2.0);
    if plain_button(ui, button, "Back") || Action::Cancel.pressed(ui) {
        state.go(Destination::Title);
    }
}

/// Shows a station's words, and says whether its button was pressed.
fn show_card(ui: &Ui, rect: Rect, station: &Station, state: &GameState) -> bool {
    let (painter, chapter) = (ui.painter(), &station.chapter);
    panel(ui, rect, &format!("About {}", chapter.title));
    let (words, side) = rect.shrink2(vec2(16.0, 9.0)).split_left_right_at_x(rect.right() - 150.0);
    let (stars, all_stars) = state.star_tally(&station.levels);
    let (won, levels) = (station.levels_won(state), station.levels.len());
    let facts = format!("{won} of {levels} levels  ·  {stars} of {all_stars} stars");
    let title = fitted(painter, &chapter.title, theme::strong(17.0), TEXT, words.width(), 1);
    let facts = fitted(painter, &facts, theme::plain(13.0), GOLD, (words.width() - title.size().x - 14.0).max(0.0), 1);
    painter.galley(words.min + vec2(title.size().x + 14.0, 3.0), facts, GOLD);
    painter.galley(words.min, title, TEXT);
    let story = chapter.story.as_deref().or(station.levels[0].level.story.as_deref()).unwrap_or_default();
    painter.galley(
        words.min + vec2(0.0, 26.0),
        fitted(painter, story, theme::plain(13.0), DIM, words.width() - 12.0, 2),
        DIM,
    );
    gold_button(ui, Rect::from_center_size(side.center(), vec2(side.width(), 38.0)), "Open")
}
