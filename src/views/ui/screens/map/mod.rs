//! The map of the campaign, the Engine or a pack. It shows one chapter at a time, with each level as a picture over a
//! light.

mod map_card;
mod map_picture;
mod map_tiles;

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, Align2, Event, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::menus::pack_menu;
use crate::games::audio::Cue;
use crate::games::flow::{Destination, GameState, PackLock, Rescoring, Series};
use crate::games::play::Star;
use crate::rules::board::Size;
use crate::rules::level::{Chapter, ChapterLevel};
use crate::views::render::{Orb, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{
    as_shown, describe, fitted, paint_focus_ring, panel, plain_button, region, sign_button, star_row, value_button,
    with_tooltip,
};
use crate::views::ui::input::actions::{Action, Arrow, steering};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch, at_least_a_finger};
use crate::views::ui::screens::play::header;
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, FAINT, GAP, GOLD, INK, MARGIN, TEXT};
use map_picture::MapPicture;
pub use map_tiles::table_in;
use map_tiles::{Tile, lay_tiles};

pub const CAMPAIGN_TITLE: &str = "The turning year";
pub const CARD_WIDTH: f32 = 720.0;
const BAR_WIDTH: f32 = 520.0;

pub struct Map {
    series: Series,
    backdrop: Backdrop,
    /// The index of the level whose card is on show.
    selected: usize,
    /// The index of the next level to be won, unless all have been.
    next: Option<usize>,
    /// The boards of the chapter on show, as the player left them.
    pictures: Vec<MapPicture>,
    /// The indices of the levels that `pictures` shows.
    pictured: Range<usize>,
    shows_pack_menu: bool,
    /// Only the Engine's map has one.
    rescoring: Option<Rescoring>,
    /// What the pack opens after, for as long as it is locked.
    lock: Option<PackLock>,
}

/// The indices of a chapter's levels.
fn span_of(levels: &[ChapterLevel], chapter: usize) -> Range<usize> {
    levels.partition_point(|it| it.chapter.index < chapter)..levels.partition_point(|it| it.chapter.index <= chapter)
}

impl Map {
    pub fn new(series: Series, state: &GameState) -> Self {
        let levels = state.levels(&series);
        let next = state.next_level(&series);
        let last_played = levels.iter().position(|entry| Some(&entry.id) == state.last_played.as_ref());
        let has_news = matches!(&series, Series::Pack(pack) if pack.faults().next().is_some()
            || ((pack.manifest.story.is_some() || pack.manifest.prelude.is_some()) && state.star_tally(levels).0 == 0));
        let lock = if let Series::Pack(pack) = &series { state.lock_on_the_pack(pack) } else { None };
        Self {
            backdrop: Backdrop::new(Size::new(1, 1)),
            selected: last_played.or(next).unwrap_or(0),
            pictures: Vec::new(),
            pictured: 0..0,
            shows_pack_menu: lock.is_some() || (has_news && last_played.is_none()),
            lock,
            rescoring: if series == Series::Engine { Some(Rescoring::new(state)) } else { None },
            series,
            next,
        }
    }

    pub fn title(&self) -> &str {
        match &self.series {
            Series::Campaign => CAMPAIGN_TITLE,
            Series::Engine => "The Engine",
            Series::Pack(pack) => &pack.manifest.title,
        }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        if let Some(rescoring) = self.rescoring.as_mut().filter(|rescoring| rescoring.is_busy()) {
            if rescoring.keep_up(state) {
                self.pictured = 0..0;
            }
            await_change(ui.ctx());
        }
        let posture = Posture::of(ui.ctx());
        let (rim, top_height) = if posture == Posture::Wide { (MARGIN, header::HEIGHT) } else { (GAP, FINGER + 4.0) };
        let window = ui.max_rect().shrink(rim);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + top_height);
        let (room, bottom) =
            rest.split_top_bottom_at_y(rest.bottom() - if window.width() < 560.0 { 150.0 } else { 78.0 });
        let mut room = room.shrink2(vec2(0.0, rim * 0.6));
        let bar = match posture {
            Posture::Upright => {
                room.max.y -= top_height + GAP;
                Rect::from_min_size(room.left_bottom() + vec2(0.0, GAP), vec2(room.width(), top_height))
            }
            _ => top
                .with_min_x(header::plate_in(top).right() + GAP)
                .with_max_x(top.right() - self.controls_width(top) - GAP),
        };
        let half_width = bar.width().min(BAR_WIDTH) / 2.0;
        let middle = pos2(top.center().x.min(bar.right() - half_width).max(bar.left() + half_width), bar.center().y);
        let selected_before = self.selected;
        self.follow_arrows(ui, state);
        self.chapter_bar(ui, Rect::from_center_size(middle, bar.size().min(Vec2::splat(BAR_WIDTH))), state);

        let levels = state.levels(&self.series);
        let entry = levels[self.selected].clone();
        let span = span_of(levels, entry.chapter.index);
        if self.pictured != span {
            self.pictures = levels[span.clone()].iter().map(|level| MapPicture::of(level, state)).collect();
            self.pictured = span.clone();
        }
        let (placement, tiles) = lay_tiles(span.len(), room);
        if self.backdrop.size() != placement.size {
            self.backdrop = Backdrop::new(placement.size);
        }
        let mut orbs = paint_paths(ui, &tiles, &levels[span.clone()], state);
        orbs.extend(span.zip(&tiles).map(|(index, tile)| self.level(ui, index, tile, state)));
        if self.selected != selected_before {
            state.cues.push(Cue::Turn);
        }
        self.heading(ui, top, state);
        let card = Rect::from_center_size(bottom.center(), bottom.size().min(Vec2::splat(CARD_WIDTH)));
        let is_ahead = self.next.is_some_and(|next| self.selected > next);
        let best = self.pictures.get(self.selected.wrapping_sub(self.pictured.start)).and_then(|it| it.best.as_ref());
        map_card::show(ui, card, (&self.series, self.selected), is_ahead, best, state);
        if let Series::Pack(pack) = &self.series
            && self.shows_pack_menu
            && !state.is_covered()
        {
            self.lock.take_if(|_| state.awaited_by(pack).is_none());
            self.shows_pack_menu = !pack_menu::show(ui, pack, self.lock.as_ref(), state);
        }
        let table = self.backdrop.table(placement.rect, hour_of(&entry.level).in_hours());
        Scene { orbs, tint: Tint::of(entry.chapter.sky), ..table }
    }

    /// The name of the chapter on show, between buttons to those beside it.
    fn chapter_bar(&mut self, ui: &Ui, bar: Rect, state: &GameState) {
        let levels = state.levels(&self.series);
        let chapter = &levels[self.selected].chapter;
        let count = levels[levels.len() - 1].chapter.index + 1;
        let span = span_of(levels, chapter.index);
        let (stars, all_stars) = state.star_tally(&levels[span.clone()]);
        let (title, place) = match &self.series {
            Series::Campaign | Series::Engine => (chapter.title.clone(), "Chapter"),
            Series::Pack(_) => (format!("Levels {} to {}", span.start + 1, span.end), "Page"),
        };
        let place = format!("{place} {} of {count}", chapter.index + 1);
        let response = panel(ui, bar, &title);
        if let Some(story) = &chapter.story {
            with_tooltip(response, as_shown(story));
        }
        for (text, font, color, offset) in [
            (&title, theme::strong(16.0), ink_of(chapter), -9.0),
            (&format!("{place}  ·  {stars} of {all_stars} stars"), theme::plain(12.0), DIM, 11.0),
        ] {
            let galley = fitted(ui.painter(), text, font, color, (bar.width() - 2.0 * FINGER - 16.0).max(0.0), 1);
            ui.painter().galley(bar.center() + vec2(0.0, offset) - galley.size() / 2.0, galley, color);
        }
        for (align, sign, name, arrow, step) in [
            (Align2::LEFT_CENTER, Sign::Left, "Previous chapter", Arrow::Up, -1),
            (Align2::RIGHT_CENTER, Sign::Right, "Next chapter", Arrow::Down, 1),
        ] {
            let other = chapter.index.checked_add_signed(step).filter(|&other| other < count);
            let rect = align.align_size_within_rect(vec2(FINGER + 4.0, FINGER), bar.shrink(2.0));
            let key = Action::Steer(arrow).key_name(ui.ctx());
            if sign_button(ui, rect, sign, (name, &key), other.is_some())
                && let Some(other) = other
            {
                self.selected = span_of(levels, other).start;
            }
        }
    }

    /// Left and Right step through the levels. Up and Down go to the same place in the chapter before or after.
    fn follow_arrows(&mut self, ui: &Ui, state: &GameState) {
        let levels = state.levels(&self.series);
        let (dx, dy) = steering(ui);
        self.selected = self.selected.saturating_add_signed(dx as isize).min(levels.len() - 1);
        let chapter = levels[self.selected].chapter.index;
        let from = span_of(levels, chapter);
        let to =
            span_of(levels, chapter.saturating_add_signed(dy as isize).min(levels[levels.len() - 1].chapter.index));
        if !to.is_empty() {
            self.selected = (to.start + self.selected - from.start).min(to.end - 1);
        }
    }

    /// Shows one level's tile, and returns its light. A finger has no hover, so its first tap shows the level's card and
    /// its second plays.
    fn level(&mut self, ui: &Ui, index: usize, tile: &Tile, state: &mut GameState) -> Orb {
        let entry = state.levels(&self.series)[index].clone();
        let painter = ui.painter();
        let name = format!("{} {}", as_shown(&entry.chapter.title), entry.number);
        let response = region(ui, tile.rect, &name, Role::Button, Sense::click());
        paint_focus_ring(ui, &response, 8);
        let has_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
        let is_finger = Touch::of(ui.ctx()).is_in_use;
        if response.clicked() && (!is_finger || self.selected == index) {
            state.go(state.way_into(&self.series, index));
        } else if response.clicked() || (response.hovered() && has_moved && !is_finger) {
            self.selected = index;
        }
        let stars = state.achievements().stars_of(&entry.id);
        let is_won = stars.contains(&Star::Won);
        describe(&response, || format!("{}, {} of 3 stars", as_shown(&entry.level.title), stars.len()));
        let is_selected = self.selected == index;
        let breath = if state.is_calm() { 0.0 } else { (state.motion.seconds * 2.5).sin() as f32 };
        let (ink, strength, glow) = match is_won {
            true => (INK, 1.0, 1.0),
            false if self.next == Some(index) => (TEXT, 0.2, 3.0 + 1.5 * breath),
            false => (DIM, 0.025, 0.0),
        };
        let picture = self.pictures[index - self.pictured.start].paint(painter, tile.picture, ink_of(&entry.chapter));
        if is_selected {
            painter.rect_stroke(picture.expand(2.0), 5, Stroke::new(2.0, GOLD), StrokeKind::Outside);
        }
        let digits = theme::strong((tile.radius * if entry.number < 100 { 0.95 } else { 0.72 }).round());
        painter.text(tile.centre, Align2::CENTER_CENTER, entry.number, digits, ink);
        if is_won {
            let size = (0.33 * tile.radius).max(4.2);
            star_row(painter, tile.centre + vec2(1.4 * tile.radius + 3.8 * size, -1.4 * size), size, &stars);
        }
        let font = theme::strong((0.8 * tile.radius).round().max(10.0));
        let color = if is_selected { TEXT } else { DIM };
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
        let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(self.controls_width(band), 48.0), band);
        panel(ui, bar, "Controls");
        let inner = bar.shrink((bar.height() - at_least_a_finger(ui.ctx(), 34.0)) / 2.0);
        let mut last = inner;
        if self.series != Series::Engine {
            let race;
            (race, last) = inner.split_left_right_at_fraction(0.66);
            race_switch(ui, race.with_max_x(race.right() - 4.0), bar.width() < 200.0, state);
        }
        let is_a_pack = matches!(self.series, Series::Pack(_));
        if plain_button(ui, last, if is_a_pack { "Menu" } else { "Back" }) || Action::Cancel.pressed(ui) {
            if is_a_pack { self.shows_pack_menu = true } else { state.go(Destination::Year) }
        }
    }

    /// Nothing in the Engine is raced, so its map has only the button that leads back.
    fn controls_width(&self, band: Rect) -> f32 {
        match self.series {
            Series::Engine => 104.0,
            _ if band.width() < 900.0 => 190.0,
            _ => 290.0,
        }
    }
}

fn race_switch(ui: &Ui, rect: Rect, is_narrow: bool, state: &mut GameState) {
    let name = if is_narrow { "Race".into() } else { Action::ToggleRace.label(ui.ctx(), "Race the sun") };
    let switch = if state.settings.race_the_sun { "on" } else { "off" };
    if value_button(ui, rect, &name, switch) || Action::ToggleRace.pressed(ui) {
        state.settings.race_the_sun ^= true;
        state.cues.push(Cue::Choose);
    }
}

/// The colour of a chapter's light, made pale enough to read as text.
pub fn ink_of(chapter: &Chapter) -> egui::Color32 {
    let [red, green, blue] = chapter.light.map(|channel| 0.15 + 0.85 * channel);
    egui::Rgba::from_rgb(red, green, blue).into()
}

/// Paints the way along each row, and returns the light that runs from each level won to the next.
fn paint_paths(ui: &Ui, tiles: &[Tile], levels: &[ChapterLevel], state: &GameState) -> Vec<Orb> {
    let mut streaks = Vec::new();
    for (pair, entry) in tiles.windows(2).zip(levels).filter(|(pair, _)| pair[0].centre.x < pair[1].centre.x) {
        let Tile { centre: from, radius, .. } = pair[0];
        let to = pair[1].centre;
        if state.achievements().has_won(&entry.id) {
            streaks.push(Orb::streak([from, to], 0.07 * radius, entry.chapter.light, 1.0));
        } else {
            let ends = [from + Vec2::X * 1.5 * radius, to - Vec2::X * 1.5 * radius];
            ui.painter().extend(Shape::dotted_line(&ends, FAINT, 0.5 * radius, 0.08 * radius));
        }
    }
    streaks
}
