//! The review of a round: each guess beside the one that the machine would have made.

use egui::{Align2, Color32, Pos2, Rect, Role, Sense, Ui, vec2};

use super::orbs::paint_flat;
use crate::games::bombe::{Code, Remark};
use crate::rules::text::{counted, grouped};
use crate::views::ui::controls::menu::{card, item, scrolling};
use crate::views::ui::controls::widgets::region;
use crate::views::ui::style::theme::{self, DIM, GOLD, GOOD, TEXT};

const LINE: f32 = 21.0;
const ORB_PITCH: f32 = 19.0;
/// A card this wide has the machine's guess beside the player's. A narrower one has it underneath.
const SIDE_BY_SIDE: f32 = 560.0;
/// The width of the first column, which holds the number of codes, or in a narrow card whose guess it is.
const FIRST_COLUMN: f32 = 58.0;
const NUMBER_COLUMN: f32 = 66.0;

/// `remarks` is None while they are being worked out. Says whether the card is to close.
pub fn show(ui: &Ui, remarks: Option<&[Remark]>) -> bool {
    let mut is_done = false;
    let is_escaped = card(ui, "The Bombe's review", 620.0, |ui| {
        match remarks {
            Some(remarks) => table(ui, remarks),
            None => {
                ui.label("The drums are turning…");
            }
        }
        is_done = item(ui, "Close", true);
    });
    is_done || is_escaped
}

fn table(ui: &mut Ui, remarks: &[Remark]) {
    // The scroll bar is left its room whether or not it shows, so that the rows stay under their headings.
    let width = ui.available_width() - 12.0;
    let is_side_by_side = width >= SIDE_BY_SIDE;
    let (_, top) = ui.allocate_space(vec2(width, 28.0));
    let (first, rest) = top.split_left_right_at_x(top.left() + FIRST_COLUMN);
    if is_side_by_side {
        write(ui, first.left_bottom(), Align2::LEFT_BOTTOM, "Codes", DIM);
        let (yours, machines) = halves(rest);
        headings(ui, yours, "Your guess");
        headings(ui, machines, "The machine's");
    } else {
        headings(ui, rest, "Guess");
    }
    scrolling(ui, 1, |ui| {
        ui.spacing_mut().item_spacing.y = if is_side_by_side { 1.0 } else { 6.0 };
        for (number, remark) in (1..).zip(remarks) {
            let (id, rect) = ui.allocate_space(vec2(width, if is_side_by_side { LINE } else { 3.0 * LINE }));
            let row = ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect));
            show_remark(&row, rect, number, remark, is_side_by_side);
        }
        ui.add_space(6.0);
        let key = "Green marks a guess whose worst case was as small as the machine's.";
        ui.label(egui::RichText::new(key).size(12.0).color(DIM));
    });
}

fn show_remark(ui: &Ui, rect: Rect, number: usize, remark: &Remark, is_side_by_side: bool) {
    let Remark { fitted, player, machine } = remark;
    let line = |index: f32| Rect::from_min_size(rect.min + vec2(0.0, index * LINE), vec2(rect.width(), LINE));
    let after_the_first_column = |line: Rect| line.with_min_x(line.left() + FIRST_COLUMN);
    let (yours, machines) = if is_side_by_side {
        write(ui, rect.left_center(), Align2::LEFT_CENTER, &grouped(*fitted as u64), TEXT);
        halves(after_the_first_column(rect))
    } else {
        let heading = format!("Guess {number}, with {} left", counted(*fitted, "code"));
        write(ui, line(0.0).left_center(), Align2::LEFT_CENTER, &heading, GOLD);
        write(ui, line(1.0).left_center(), Align2::LEFT_CENTER, "You", DIM);
        write(ui, line(2.0).left_center(), Align2::LEFT_CENTER, "Machine", DIM);
        (after_the_first_column(line(1.0)), after_the_first_column(line(2.0)))
    };
    let is_as_good = player.worst_case <= machine.worst_case && *fitted > 1;
    let sides =
        [("Your", player, yours, if is_as_good { GOOD } else { TEXT }), ("The machine's", machine, machines, TEXT)];
    for (whose, quality, place, ink) in sides {
        let [ruled_out, at_worst] = [quality.ruled_out, quality.worst_case].map(|count| grouped(count as u64));
        paint_code(ui, place.left_center(), quality.guess);
        write(ui, place.right_center() - vec2(NUMBER_COLUMN, 0.0), Align2::RIGHT_CENTER, &ruled_out, TEXT);
        write(ui, place.right_center(), Align2::RIGHT_CENTER, &at_worst, ink);
        let said =
            format!("{whose} guess {number}, {}: {ruled_out} ruled out, {at_worst} left at worst", quality.guess);
        region(ui, place, &said, Role::Label, Sense::hover());
    }
}

/// The player's side and the machine's, with a gap between them.
fn halves(rect: Rect) -> (Rect, Rect) {
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    (left.with_max_x(left.right() - 14.0), right.with_min_x(right.left() + 14.0))
}

fn headings(ui: &Ui, rect: Rect, guess: &str) {
    write(ui, rect.left_bottom(), Align2::LEFT_BOTTOM, guess, DIM);
    for (inset, upper, lower) in [(NUMBER_COLUMN, "Ruled", "out"), (0.0, "Left at", "worst")] {
        write(ui, rect.right_bottom() - vec2(inset, 14.0), Align2::RIGHT_BOTTOM, upper, DIM);
        write(ui, rect.right_bottom() - vec2(inset, 0.0), Align2::RIGHT_BOTTOM, lower, DIM);
    }
}

fn write(ui: &Ui, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    ui.painter().text(at, anchor, text, theme::plain(13.0), color);
}

fn paint_code(ui: &Ui, left: Pos2, code: Code) {
    for (place, hue) in code.hues().enumerate() {
        paint_flat(ui.painter(), left + vec2(ORB_PITCH * (place as f32 + 0.5), 0.0), 9.0, hue);
    }
}
