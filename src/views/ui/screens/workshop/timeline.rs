//! The timeline: the chosen signals over the last steps, as a logic analyser shows them.
//!
//! Each signal has a track, and time runs to the right. One bit is a line that is high or low. More bits are a row of
//! boxes, each with the number that the signal kept for those steps.

use egui::{Align2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::rows;
use crate::games::workshop::{PanelCommand, Run, Side};
use crate::rules::level::Panel;
use crate::rules::text::grouped;
use crate::rules::trace::Signal;
use crate::views::ui::controls::widgets::{as_shown, fitted, with_tooltip};
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, GOOD, RAISED, TEXT};

const TRACK_HEIGHT: f32 = 24.0;
/// The names take at least so many points of the width, and at most this share of it.
const LEAST_NAME_WIDTH: f32 = 40.0;
const MOST_NAME_SHARE: f32 = 0.4;
/// The width of a digit in a track, in points.
const DIGIT_WIDTH: f32 = 7.0;
/// The button of an empty timeline puts so many signals on it.
const SIGNALS_AT_FIRST: usize = 8;

struct TimelineRow<'a> {
    side: Side,
    signal: &'a Signal,
    /// The signal's number in each of the last steps, oldest first. It has none in a step that did not settle.
    numbers: Vec<Option<u64>>,
}

/// Where the steps on show lie.
#[derive(Clone, Copy)]
struct Axis {
    /// The number of the leftmost step.
    first_step: u64,
    count: usize,
    left: f32,
    /// The width of a step, in points.
    pitch: f32,
}

impl Axis {
    /// The left edge of a step, counted from the leftmost.
    fn x(self, index: usize) -> f32 {
        self.left + self.pitch * index as f32
    }
}

pub fn timeline(ui: &mut Ui, run: &Run, panel: &Panel, commands: &mut Vec<PanelCommand>) {
    let tracks = tracks_of(run, panel);
    if tracks.is_empty() {
        offer_signals(ui, run, commands);
        return;
    }
    let (_, ruler) = ui.allocate_space(vec2(ui.available_width(), 16.0));
    // Every step is wide enough for the largest number of any track, unless that would leave room for very few.
    let digits = tracks.iter().map(|track| track.signal.mask.to_string().len()).max().unwrap_or(1);
    let pitch = (DIGIT_WIDTH * digits as f32 + 8.0).min(45.0);
    let width_of = |track: &TimelineRow| {
        fitted(ui.painter(), &track.signal.name, theme::strong(12.0), TEXT, ruler.width(), 1).size().x
    };
    let name_width = (tracks.iter().map(width_of).fold(0.0, f32::max) + 8.0).min(MOST_NAME_SHARE * ruler.width());
    let name_width = name_width.max(LEAST_NAME_WIDTH);
    let fitting = (((ruler.width() - name_width) / pitch) as usize).max(1);
    let count = fitting.min(tracks[0].numbers.len());
    let first_step = (run.step_number() + 1).saturating_sub(count as u64);
    let axis = Axis { first_step, count, left: ruler.left() + name_width, pitch };
    paint_ruler(ui, ruler, axis);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for track in &tracks {
            show_track(ui, track, axis);
        }
    });
}

/// An input and an output may have one name, and then both have a track. A name that the machine lacks has none.
fn tracks_of<'a>(run: &'a Run, panel: &Panel) -> Vec<TimelineRow<'a>> {
    let mut tracks = Vec::new();
    for name in panel.timeline.iter().take(rows::MOST_ROWS) {
        for (side, signals) in [(Side::Input, run.inputs()), (Side::Output, run.outputs())] {
            if let Some(index) = Signal::position(signals, name) {
                tracks.push(TimelineRow { side, signal: &signals[index], numbers: run.history(side, name) });
            }
        }
    }
    tracks
}

fn offer_signals(ui: &mut Ui, run: &Run, commands: &mut Vec<PanelCommand>) {
    rows::note(ui, "The timeline shows signals over the last steps. A signal's options put it here.");
    let mut names = Vec::new();
    for signal in run.inputs().iter().take(SIGNALS_AT_FIRST / 2).chain(run.outputs()).take(SIGNALS_AT_FIRST) {
        if !names.contains(&signal.name) {
            names.push(signal.name.clone());
        }
    }
    if !names.is_empty() && ui.button("Show the first signals").clicked() {
        commands.push(PanelCommand::SetTimeline(names));
    }
}

/// Numbers the steps, as many as have room.
fn paint_ruler(ui: &Ui, ruler: Rect, axis: Axis) {
    let font = theme::plain(11.0);
    ui.painter().text(ruler.left_center(), Align2::LEFT_CENTER, "Step", font.clone(), DIM);
    let label_width = DIGIT_WIDTH * (axis.first_step + axis.count as u64).to_string().len() as f32 + 6.0;
    let every = [1, 2, 5, 10].into_iter().find(|&steps| steps as f32 * axis.pitch >= label_width).unwrap_or(20);
    for index in 0..axis.count {
        let step = axis.first_step + index as u64;
        let centre = pos2(axis.x(index) + axis.pitch / 2.0, ruler.center().y);
        let has_room =
            centre.x + label_width / 2.0 - 3.0 <= ruler.right() && centre.x - label_width / 2.0 > ruler.left() + 28.0;
        if step.is_multiple_of(every) && has_room {
            ui.painter().text(centre, Align2::CENTER_CENTER, step, font.clone(), DIM);
        }
    }
}

fn show_track(ui: &mut Ui, track: &TimelineRow, axis: Axis) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), TRACK_HEIGHT), Sense::hover());
    let numbers = &track.numbers[track.numbers.len().saturating_sub(axis.count)..];
    let name = as_shown(&track.signal.name);
    let spelled = |number: &Option<u64>| number.map_or("?".into(), |number| number.to_string());
    response.widget_info(|| {
        let numbers: Vec<String> = numbers.iter().map(spelled).collect();
        WidgetInfo::labeled(Role::Label, true, format!("Timeline of {name}: {}", numbers.join(" ")))
    });
    if !ui.is_rect_visible(rect) {
        return;
    }
    let painter = ui.painter();
    let color = if track.side == Side::Input { GOOD } else { GOLD };
    let galley = fitted(painter, &name, theme::strong(12.0), color, axis.left - rect.left() - 6.0, 1);
    painter.galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, color);
    // The step on show is the last, and has a band behind it.
    let now = Rect::from_x_y_ranges(axis.x(axis.count.saturating_sub(1))..=axis.x(axis.count), rect.y_range());
    painter.rect_filled(now, 0, RAISED);

    let band = rect.shrink2(vec2(0.0, 4.0));
    let stroke = Stroke::new(1.5, color);
    let mut start = 0;
    for stretch in numbers.chunk_by(|one, next| one == next) {
        let span = Rect::from_x_y_ranges(axis.x(start)..=axis.x(start + stretch.len()), band.y_range());
        match stretch[0] {
            None => {
                painter.text(span.center(), Align2::CENTER_CENTER, "?", theme::strong(12.0), BAD);
            }
            Some(number) if track.signal.mask.count_ones() == 1 => {
                if number != 0 {
                    painter.rect_filled(span, 0, color.gamma_multiply(0.18));
                }
                if start > 0 {
                    painter.vline(span.left(), span.y_range(), stroke);
                }
                painter.hline(span.x_range(), if number == 0 { span.bottom() } else { span.top() }, stroke);
            }
            Some(number) => {
                painter.add(Shape::rect_stroke(span.shrink2(vec2(0.5, 0.0)), 4, (1.0, color), StrokeKind::Inside));
                let digits = number.to_string();
                if DIGIT_WIDTH * digits.len() as f32 + 4.0 <= span.width() {
                    painter.text(span.center(), Align2::CENTER_CENTER, digits, theme::plain(11.0), TEXT);
                }
            }
        }
        start += stretch.len();
    }

    if let Some(pointer) = response.hover_pos()
        && pointer.x >= axis.left
    {
        let index = ((pointer.x - axis.left) / axis.pitch) as usize;
        if let Some(number) = numbers.get(index) {
            let step = grouped(axis.first_step + index as u64);
            with_tooltip(response, format!("Step {step}: {name} = {}", spelled(number)));
        }
    }
}
