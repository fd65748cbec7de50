//! The map of the campaign or of a pack, a chapter at a time: each level a picture over a light.

mod map_card;
mod map_tiles;

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, Align2, Event, Key, Modifiers, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::menus::pack_menu;
use crate::games::audio::Cue;
use crate::games::flow::{Destination, GameState, Series};
use crate::games::play::Star;
use crate::rules::board::Size;
use crate::rules::level::{Chapter, ChapterLevel};
use crate::views::render::{Orb, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{as_shown, fitted, panel, plain_button, region, sign_button, star_row};
use crate::views::ui::input::keys::{arrows, hotkey};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch, at_least_a_finger, by_hand_or_finger};
use crate::views::ui::screens::play::header;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, FAINT, GAP, GOLD, INK, MARGIN, TEXT};
use map_tiles::{Tile, lay_tiles};

const CARD_WIDTH: f32 = 720.0;
const BAR_WIDTH: f32 = 520.0;

pub struct Map {
    series: Series,
    backdrop: Backdrop,
    selected: usize,
    next: Option<usize>,
    /// The boards of the chapter on show as the player left them, and the place of its first level.
    pictures: (Vec<Thumbnail>, usize),
    tells_of_the_pack: bool,
}

/// The places of a chapter's levels.
fn span_of(levels: &[ChapterLevel], chapter: usize) -> Range<usize> {
    levels.partition_point(|it| it.chapter.index < chapter)..levels.partition_point(|it| it.chapter.index <= chapter)
}

impl Map {
    pub fn new(series: Series, state: &GameState) -> Self {
        let (levels, next) = (state.levels(&series), state.next_level(&series));
        let last_played = levels.iter().position(|entry| Some(&entry.id) == state.last_played.as_ref());
        let has_news = matches!(&series, Series::Pack(pack) if pack.faults().next().is_some()
            || (pack.manifest.story.is_some() && state.star_tally(levels).0 == 0));
        Self {
            backdrop: Backdrop::new(Size::new(1, 1)),
            selected: last_played.or(next).unwrap_or(0),
            pictures: (Vec::new(), usize::MAX),
            tells_of_the_pack: has_news && last_played.is_none(),
            series,
            next,
        }
    }

    pub fn title(&self) -> &str {
        if let Series::Pack(pack) = &self.series { &pack.manifest.title } else { "The turning year" }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let posture = Posture::of(ui.ctx());
        let (rim, top_height) = if posture == Posture::Wide { (MARGIN, header::HEIGHT) } else { (GAP, FINGER + 4.0) };
        let window = ui.max_rect().shrink(rim);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + top_height);
        let (room, bottom) =
            rest.split_top_bottom_at_y(rest.bottom() - if window.width() < 560.0 { 150.0 } else { 78.0 });
        let (before, mut room) = (self.selected, room.shrink2(vec2(0.0, rim * 0.6)));
        let bar = match posture {
            Posture::Upright => {
                room.max.y -= top_height + GAP;
                Rect::from_min_size(room.left_bottom() + vec2(0.0, GAP), vec2(room.width(), top_height))
            }
            _ => {
                top.with_min_x(header::plate_in(top).right() + GAP).with_max_x(top.right() - controls_width(top) - GAP)
            }
        };
        let middle = pos2(top.center().x.min(bar.right() - bar.width().min(BAR_WIDTH) / 2.0), bar.center().y);
        self.follow_arrows(ui, state);
        self.turn_the_page(ui, Rect::from_center_size(middle, bar.size().min(Vec2::splat(BAR_WIDTH))), state);

        let levels = state.levels(&self.series);
        let entry = levels[self.selected].clone();
        let span = span_of(levels, entry.chapter.index);
        if self.pictures.1 != span.start {
            self.pictures =
                (levels[span.clone()].iter().map(|it| Thumbnail::lit(state.saved_board(it))).collect(), span.start);
        }
        let (placement, tiles) = lay_tiles(span.len(), room);
        if self.backdrop.size() != placement.size {
            self.backdrop = Backdrop::new(placement.size);
        }
        let mut orbs = paint_paths(ui, &tiles, &levels[span.clone()], state);
        orbs.extend(span.zip(&tiles).map(|(index, tile)| self.level(ui, index, tile, state)));
        state.cues.extend((self.selected != before).then_some(Cue::Turn));
        self.heading(ui, top, state);
        let card = Rect::from_center_size(bottom.center(), bottom.size().min(Vec2::splat(CARD_WIDTH)));
        map_card::show(
            ui,
            card,
            (&self.series, self.selected),
            self.next.is_some_and(|next| self.selected > next),
            state,
        );
        if let Series::Pack(pack) = &self.series
            && self.tells_of_the_pack
            && !state.is_covered()
        {
            self.tells_of_the_pack = !pack_menu::show(ui, pack, state);
        }
        let table = self.backdrop.table(placement.rect, hour_of(&entry.level).in_hours());
        Scene { orbs, tint: Tint::of(entry.chapter.sky), ..table }
    }

    /// The name of the chapter on show, between buttons to those beside it.
    fn turn_the_page(&mut self, ui: &Ui, bar: Rect, state: &GameState) {
        let levels = state.levels(&self.series);
        let (chapter, count) = (&levels[self.selected].chapter, levels[levels.len() - 1].chapter.index + 1);
        let span = span_of(levels, chapter.index);
        let (stars, all_stars) = state.star_tally(&levels[span.clone()]);
        let (title, place) = match &self.series {
            Series::Campaign => (chapter.title.clone(), "Chapter"),
            Series::Pack(_) => (format!("Levels {} to {}", span.start + 1, span.end), "Page"),
        };
        let place = format!("{place} {} of {count}", chapter.index + 1);
        let response = panel(ui, bar, &title);
        chapter.story.iter().for_each(|story| drop(response.clone().on_hover_text(as_shown(story))));
        for (text, font, color, drop) in [
            (&title, theme::strong(16.0), ink_of(chapter), -9.0),
            (&format!("{place}  ·  {stars} of {all_stars} stars"), theme::plain(12.0), DIM, 11.0),
        ] {
            let galley = fitted(ui.painter(), text, font, color, (bar.width() - 2.0 * FINGER - 16.0).max(0.0), 1);
            ui.painter().galley(bar.center() + vec2(0.0, drop) - galley.size() / 2.0, galley, color);
        }
        for (align, sign, name, step) in [
            (Align2::LEFT_CENTER, Sign::Left, ("Previous chapter", "Up"), -1),
            (Align2::RIGHT_CENTER, Sign::Right, ("Next chapter", "Down"), 1),
        ] {
            let other = chapter.index.checked_add_signed(step).filter(|&other| other < count);
            let rect = align.align_size_within_rect(vec2(FINGER + 4.0, FINGER), bar.shrink(2.0));
            if sign_button(ui, rect, sign, name, other.is_some()) {
                self.selected = other.map_or(self.selected, |other| span_of(levels, other).start);
            }
        }
    }

    fn follow_arrows(&mut self, ui: &Ui, state: &GameState) {
        let (levels, (dx, dy)) = (state.levels(&self.series), arrows(ui));
        self.selected = self.selected.saturating_add_signed(dx as isize).min(levels.len() - 1);
        let chapter = levels[self.selected].chapter.index;
        let (from, to) = (span_of(levels, chapter), span_of(levels, chapter.saturating_add_signed(dy as isize)));
        if !to.is_empty() {
            self.selected = (to.start + self.selected - from.start).min(to.end - 1);
        }
    }

    /// A finger has no hover, so its first tap shows a level's card and its second plays.
    fn level(&mut self, ui: &Ui, index: usize, tile: &Tile, state: &mut GameState) -> Orb {
        let (entry, painter) = (state.levels(&self.series)[index].clone(), ui.painter());
        let name = format!("{} {}", as_shown(&entry.chapter.title), entry.number);
        let response = region(ui, tile.rect, &name, Role::Button, Sense::CLICK);
        let has_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
        let is_finger = Touch::of(ui.ctx()).is_in_use;
        if response.clicked() && (!is_finger || self.selected == index) {
            state.go(self.series.level(index));
        } else if response.clicked() || (response.hovered() && has_moved && !is_finger) {
            self.selected = index;
        }
        let stars = state.achievements().stars_of(&entry.id);
        let (is_won, is_selected) = (stars.contains(&Star::Won), self.selected == index);
        let breath = if state.is_calm() { 0.0 } else { (state.motion.seconds * 2.5).sin() as f32 };
        let (ink, strength, glow) = match is_won {
            true => (INK, 1.0, 1.0),
            false if self.next == Some(index) => (TEXT, 0.2, 3.0 + 1.5 * breath),
            false => (DIM, 0.025, 0.0),
        };
        let picture = self.pictures.0[index - self.pictures.1].paint(painter, tile.picture);
        if is_selected {
            painter.rect_stroke(picture.expand(2.0), 5, Stroke::new(2.0, GOLD), StrokeKind::Outside);
        }
        let digits = theme::strong((tile.radius * if entry.number < 100 { 0.95 } else { 0.72 }).round());
        painter.text(tile.centre, Align2::CENTER_CENTER, entry.number, digits, ink);
        if is_won {
            let size = (0.33 * tile.radius).max(4.2);
            star_row(painter, tile.centre + vec2(1.4 * tile.radius + 3.8 * size, -1.4 * size), size, &stars);
        }
        let (font, color) =
            (theme::strong((0.8 * tile.radius).round().max(10.0)), if is_selected { TEXT } else { DIM });
        let title = fitted(painter, &entry.level.title, font, color, tile.title.width(), tile.title_rows);
        let centred = LayoutJob { halign: Align::Center, ..LayoutJob::clone(&title.job) };
        painter.galley(tile.title.center_top(), painter.layout_job(centred), color);
        Orb::ball(tile.centre, tile.radius, entry.chapter.light.map(|channel| channel * strength), glow)
    }

    fn heading(&mut self, ui: &Ui, band: Rect, state: &mut GameState) {
        let (stars, all_stars) = state.star_tally(state.levels(&self.series));
        let author = if let Series::Pack(pack) = &self.series { pack.manifest.author.as_deref() } else { None };
        let caption =
            author.map_or_else(|| format!("{stars} of {all_stars} stars"), |it| format!("by {}", as_shown(it)));
        header::nameplate(ui, header::plate_in(band), self.title(), &caption, "");
        let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(controls_width(band), 48.0), band);
        panel(ui, bar, "Controls");
        let inner = bar.shrink((bar.height() - at_least_a_finger(ui.ctx(), 34.0)) / 2.0);
        let (race, last) = inner.split_left_right_at_fraction(0.66);
        let name =
            if bar.width() < 200.0 { "Race" } else { by_hand_or_finger(ui.ctx(), "Race the sun (R)", "Race the sun") };
        let switch = format!("{name}: {}", if state.settings.race_the_sun { "on" } else { "off" });
        if plain_button(ui, race.with_max_x(race.right() - 4.0), &switch) || hotkey(ui, Modifiers::NONE, Key::R) {
            state.settings.race_the_sun ^= true;
            state.cues.push(Cue::Choose);
        }
        let is_a_pack = self.series != Series::Campaign;
        if plain_button(ui, last, if is_a_pack { "Menu" } else { "Back" }) || hotkey(ui, Modifiers::NONE, Key::Escape) {
            if is_a_pack { self.tells_of_the_pack = true } else { state.go(Destination::Title) }
        }
    }
}

fn controls_width(band: Rect) -> f32 {
    if band.width() < 900.0 { 190.0 } else { 290.0 }
}

fn ink_of(chapter: &Chapter) -> egui::Color32 {
    let [red, green, blue] = chapter.light.map(|channel| 0.15 + 0.85 * channel);
    egui::Rgba::from_rgb(red, green, blue).into()
}

/// Paints the way along each row, and returns the light that runs from each level won to the next.
fn paint_paths(ui: &Ui, tiles: &[Tile], levels: &[ChapterLevel], state: &GameState) -> Vec<Orb> {
    let mut streaks = Vec::new();
    for (pair, entry) in tiles.windows(2).zip(levels).filter(|(pair, _)| pair[0].centre.x < pair[1].centre.x) {
        let (from, to, radius) = (pair[0].centre, pair[1].centre, pair[0].radius);
        if state.achievements().has_won(&entry.id) {
            streaks.push(Orb::streak([from, to], 0.07 * radius, entry.chapter.light, 1.0));
        } else {
            let ends = [from + Vec2::X * 1.5 * radius, to - Vec2::X * 1.5 * radius];
            ui.painter().extend(Shape::dotted_line(&ends, FAINT, 0.5 * radius, 0.08 * radius));
        }
    }
    streaks
}
