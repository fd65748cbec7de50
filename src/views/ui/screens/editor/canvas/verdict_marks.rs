//! What a build level's verdict writes on the board.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::games::edit::WrongOutput;
use crate::rules::board::{Board, Piece};
use crate::rules::text::counted;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::cell_marks::mark_cell;
use crate::views::ui::board::status::Message;
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, GLASS, TEXT};

/// No more outputs than this are marked, since their labels would hide the board.
const MOST_MARKED: usize = 8;
const MOST_CHARS_OF_A_NAME: usize = 16;
/// The room for the cross at the left of a label, in points.
const CROSS_WIDTH: f32 = 13.0;

/// What the judge has to show on the canvas.
pub struct Judged {
    pub is_won: bool,
    pub wrong: Vec<WrongOutput>,
    /// It stands under the board while there is nothing more pressing.
    pub message: Option<Message>,
}

/// Frames each target that carries a wrong bit, and says under the last of an output's targets what is wanted.
pub fn mark_wrong_outputs(painter: &Painter, placement: &Placement, board: &Board, wrong: &[WrongOutput]) {
    let mut labels: Vec<Rect> = Vec::new();
    for WrongOutput { name, wanted, got } in wrong.iter().take(MOST_MARKED) {
        let targets = || board.fixed.iter().filter(|piece| piece.kind.is_target() && piece.name.as_ref() == Some(name));
        let is_wrong = |target: &&Piece| (wanted ^ got) & target.carried_bits() != 0;
        for target in targets().filter(is_wrong) {
            mark_cell(painter, placement, target.at, BAD);
        }
        let Some(all) = targets().map(|target| placement.square(target.at)).reduce(Rect::union) else { continue };
        if !painter.clip_rect().intersects(all) {
            continue;
        }
        let shown = as_shown(&name.chars().take(MOST_CHARS_OF_A_NAME).collect::<String>());
        let words = match u32::try_from(wanted | got) {
            Ok(_) => format!("{shown} is {got}, should be {wanted}"),
            // Nobody could compare two numbers that long.
            Err(_) => format!("{shown} has {} wrong", counted((wanted ^ got).count_ones() as usize, "bit")),
        };
        let words = painter.layout_no_wrap(words, theme::strong(11.5), TEXT);
        let size = words.size() + vec2(12.0 + CROSS_WIDTH, 5.0);
        let mut label = Align2::CENTER_TOP.anchor_size(all.center_bottom() + vec2(0.0, 3.0), size);
        let view = painter.clip_rect().shrink(2.0);
        label =
            label.translate(vec2((view.left() - label.left()).max(0.0) + (view.right() - label.right()).min(0.0), 0.0));
        // Under it there may be another output, or that one's label. Then there is room at its left.
        let covers_a_piece = board.fixed.iter().any(|piece| placement.square(piece.at).shrink(2.0).intersects(label));
        if covers_a_piece || labels.iter().any(|other| other.intersects(label)) {
            label = Align2::RIGHT_CENTER.anchor_size(all.left_center() - vec2(12.0, 0.0), size);
        }
        painter.rect(label, 6, GLASS, Stroke::new(1.0, BAD), StrokeKind::Inside);
        Sign::Cross.paint(painter, label.left_center() + vec2(10.0, 0.0), 5.0, BAD);
        painter.galley(label.center() + (vec2(CROSS_WIDTH, 0.0) - words.size()) / 2.0, words, TEXT);
        labels.push(label);
    }
}
