//! The archive: the Daily and the daily code of past days, a week at a time.

use egui::{Align2, Rect, Role, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use jiff::ToSpan as _;
use jiff::civil::Date;

use crate::games::flow::{Destination, FIRST_DAY, GameState, Standing};
use crate::rules::board::Size;
use crate::views::render::Scene;
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::controls::menu::button;
use crate::views::ui::controls::widgets::{announce, glass, squeezed};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::style::theme::{self, DIM, EDGE, FAINT, GOLD, GOOD, TEXT};

/// This is the title screen's hour too, so that the sky stays as it is.
const HOUR: f32 = 4.3;
const GAP: f32 = 8.0;
const PADDING: f32 = 14.0;
const HEADING_HEIGHT: f32 = 36.0;
/// The room for a day's name: beside its buttons on an upright screen, and above them on any other.
const LABEL_SIZE: Vec2 = vec2(64.0, 42.0);

pub struct Archive {
    backdrop: Backdrop,
    week: Week,
}

struct Week {
    monday: Date,
    /// The day on which the week was read from the saves.
    today: Date,
    /// For each day, how its Daily and its code stand, or None if it is not on offer.
    days: [Option<[Standing; 2]>; 7],
    /// Whether the week after this one has any day on offer.
    has_a_next: bool,
}

impl Week {
    fn of(day: Date, state: &GameState) -> Self {
        let monday = day.saturating_sub(day.weekday().to_monday_zero_offset().days());
        let standings = |place: usize| {
            let day = monday.saturating_add((place as i8).days());
            if !state.is_in_the_archive(day) {
                return None;
            }
            Some([state.daily_standing(day), state.daily_code_standing(day)])
        };
        let has_a_next = (7..14).any(|place| state.is_in_the_archive(monday.saturating_add(place.days())));
        Self { monday, today: state.today(), days: std::array::from_fn(standings), has_a_next }
    }

    fn day(&self, place: usize) -> Date {
        self.monday.saturating_add((place as i8).days())
    }
}

impl Archive {
    /// The archive opens on the week of the day that was played last.
    pub fn new(state: &GameState) -> Self {
        let week = Week::of(state.last_day.unwrap_or_else(|| state.today()), state);
        Self { backdrop: Backdrop::new(Size::new(16, 9)), week }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut GameState) -> Scene {
        if self.week.today != state.today() {
            self.week = Week::of(self.week.monday, state);
        }
        let window = ui.max_rect();
        let is_upright = Posture::of(ui.ctx()) == Posture::Upright;
        let wanted = if is_upright { vec2(420.0, 580.0) } else { vec2(760.0, 292.0) };
        let card = Rect::from_center_size(window.center(), wanted.min(window.size() - Vec2::splat(2.0 * GAP)));
        glass(ui.painter(), card, EDGE);
        let inside = card.shrink(PADDING);
        let (heading, rest) = inside.split_top_bottom_at_y(inside.top() + HEADING_HEIGHT);
        let (days, footing) = rest.split_top_bottom_at_y(rest.bottom() - FINGER);

        self.heading(ui, heading);
        let days = days.with_max_y(days.bottom() - 1.5 * GAP);
        for (place, rect) in divided(days, 7, is_upright).enumerate() {
            self.day(ui, place, rect, is_upright, state);
        }
        self.footing(ui, footing, state);
        self.backdrop.sky(window, HOUR)
    }

    fn heading(&self, ui: &Ui, band: Rect) {
        let (monday, sunday) = (self.week.monday, self.week.day(6));
        let start = monday.strftime(if monday.year() == sunday.year() { "%-d %b" } else { "%-d %b %Y" });
        let span = format!("{start} to {}", sunday.strftime("%-d %b %Y"));
        let line = band.with_max_y(band.bottom() - GAP);
        let title = ui.painter().text(line.left_center(), Align2::LEFT_CENTER, "Past days", theme::strong(20.0), GOLD);
        announce(ui, title, "Past days");
        let galley = squeezed(ui.painter(), &span, theme::plain(14.0), TEXT, line.width() - title.width() - GAP);
        let rect = Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), line);
        ui.painter().galley(rect.min, galley, TEXT);
        announce(ui, rect, &span);
    }

    fn day(&self, ui: &mut Ui, place: usize, rect: Rect, is_upright: bool, state: &mut GameState) {
        let day = self.week.day(place);
        let standings = self.week.days[place];
        let (label, buttons) = if is_upright {
            rect.split_left_right_at_x(rect.left() + LABEL_SIZE.x)
        } else {
            rect.split_top_bottom_at_y(rect.top() + LABEL_SIZE.y)
        };
        let (name, colors) = match standings {
            _ if day == self.week.today => ("Today".into(), [GOLD, GOLD]),
            Some(_) => (day.strftime("%a").to_string(), [TEXT, DIM]),
            None => (day.strftime("%a").to_string(), [FAINT, FAINT]),
        };
        let (anchor, align) = if is_upright {
            (label.left_center(), Align2::LEFT_CENTER)
        } else {
            (label.center(), Align2::CENTER_CENTER)
        };
        ui.painter().text(anchor - vec2(0.0, 9.0), align, name, theme::strong(14.0), colors[0]);
        ui.painter().text(anchor + vec2(0.0, 8.0), align, day.strftime("%-d %b"), theme::plain(12.0), colors[1]);

        let Some(standings) = standings else { return };
        // Every day has buttons of the same names, which must not share an id.
        let ui = ui.new_child(UiBuilder::new().id_salt(day));
        let games = [("Daily", Destination::DailyOf(day)), ("Code", Destination::DailyBombeOf(day))];
        for (((name, destination), standing), rect) in
            games.into_iter().zip(standings).zip(divided(buttons, 2, !is_upright))
        {
            let detail = match standing {
                Standing::Unplayed => "",
                Standing::Begun => "begun",
                Standing::Solved => "solved",
                Standing::Lost => "lost",
            };
            let response = button(&ui, rect, (name, detail), false);
            let spoken = format!("{name} of {} {detail}", day.strftime("%-d %B"));
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken.trim_end()));
            if let Standing::Solved | Standing::Begun = standing {
                let color = if standing == Standing::Solved { GOOD } else { GOLD };
                ui.painter().circle_filled(rect.right_top() + vec2(-10.0, 10.0), 3.0, color);
            }
            if response.clicked() {
                state.go(destination);
            }
        }
    }

    fn footing(&mut self, ui: &Ui, band: Rect, state: &mut GameState) {
        let band = Rect::from_center_size(band.center(), vec2(band.width().min(420.0), band.height()));
        let places: Vec<Rect> = divided(band, 3, false).collect();
        let turns =
            [("Earlier", places[0], -7, self.week.monday > FIRST_DAY), ("Later", places[2], 7, self.week.has_a_next)];
        for (name, rect, days, is_possible) in turns {
            if !is_possible {
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, theme::strong(15.0), FAINT);
            } else if button(ui, rect, (name, ""), false).clicked() {
                self.week = Week::of(self.week.monday.saturating_add(days.days()), state);
            }
        }
        if button(ui, places[1], ("Back", ""), true).clicked() || Action::Cancel.pressed(ui) {
            state.go(Destination::Title);
        }
    }
}

/// Cuts `rect` into equal rows or columns, with gaps between them.
fn divided(rect: Rect, count: usize, is_in_rows: bool) -> impl Iterator<Item = Rect> {
    let axis = usize::from(is_in_rows);
    let pitch = (rect.size()[axis] + GAP) / count as f32;
    (0..count).map(move |place| {
        let mut part = rect;
        part.min[axis] += pitch * place as f32;
        part.max[axis] = part.min[axis] + pitch - GAP;
        part
    })
}
