//! What a tile of the map shows of its level: the board as the player left it, or the chip that waits to be built.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use crate::games::flow::GameState;
use crate::rules::board::{Chip, Pin};
use crate::rules::level::{ChapterLevel, Scores};
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::controls::widgets::squeezed;
use crate::views::ui::style::theme::{self, DIM, FAINT, RAISED, TEXT};

const PAPER: Color32 = Color32::from_rgb(14, 20, 46);
/// In a picture that is narrower than this, in points, the pins' names could not be read.
const NARROWEST_WITH_NAMES: f32 = 150.0;

pub struct MapPicture {
    subject: Subject,
    /// The player's best scores, if it is a build level that they have won.
    pub best: Option<Scores>,
}

enum Subject {
    Board(Thumbnail),
    /// Only the outline and the pins of the chip that the level gives.
    Blueprint(Arc<Chip>),
}

impl MapPicture {
    pub fn of(entry: &ChapterLevel, state: &GameState) -> Self {
        let level = &entry.level;
        let Some(task) = &level.task else {
            return Self { subject: Subject::Board(Thumbnail::lit(state.saved_board(entry))), best: None };
        };
        let work = state.workpiece(entry);
        let subject = match (work.placed, level.chip_of(&[])) {
            (None, Some(Ok(chip))) => Subject::Blueprint(chip.into()),
            (placed, _) => {
                let board = level.board.with_placed(placed.unwrap_or_else(|| task.start.clone()));
                Subject::Board(Thumbnail::wired(board))
            }
        };
        Self { subject, best: work.best }
    }

    /// Fits it into `room`, and returns where it lies. A blueprint is drawn in `ink`.
    pub fn paint(&self, painter: &Painter, room: Rect, ink: Color32) -> Rect {
        match &self.subject {
            Subject::Board(thumbnail) => thumbnail.paint(painter, room),
            Subject::Blueprint(chip) => paint_blueprint(painter, room, chip, ink),
        }
    }
}

fn paint_blueprint(painter: &Painter, room: Rect, chip: &Chip, ink: Color32) -> Rect {
    let size = room.size().min(vec2(1.6 * room.height(), 0.8 * room.width())).max(Vec2::ZERO);
    let sheet = Rect::from_center_size(room.center(), size);
    painter.rect(sheet, 3, PAPER, Stroke::new(1.0, RAISED), StrokeKind::Outside);
    let has_names = sheet.width() >= NARROWEST_WITH_NAMES;
    let body = Rect::from_center_size(sheet.center(), size * vec2(if has_names { 0.42 } else { 0.72 }, 0.72));
    let corners = [body.left_top(), body.right_top(), body.right_bottom(), body.left_bottom(), body.left_top()];
    painter.rect_filled(body, 2, ink.gamma_multiply(0.08));
    painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, ink.gamma_multiply(0.7)), 4.0, 3.0));

    let reach = body.left() - sheet.left() - 0.035 * size.x;
    for (pins, edge, outwards, align) in [
        (&chip.inputs, body.left(), -1.0, Align2::RIGHT_BOTTOM),
        (&chip.outputs, body.right(), 1.0, Align2::LEFT_BOTTOM),
    ] {
        let signals: Vec<&[Pin]> = pins.chunk_by(|one, other| one.name == other.name).collect();
        let pitch = body.height() / signals.len() as f32;
        for (row, signal) in signals.iter().enumerate() {
            let at = pos2(
                edge,
                body.top() + pitch * (row as f32 + 0.5) + if has_names { 0.2 * pitch.min(20.0) } else { 0.0 },
            );
            // A signal of several bits is drawn as a thicker line.
            let width = if signal.len() > 1 || signal[0].bits > 1 { 2.5 } else { 1.0 };
            painter.line_segment(
                [at, at + vec2(outwards * reach, 0.0)],
                Stroke::new(width, FAINT.lerp_to_gamma(ink, 0.4)),
            );
            if has_names && pitch >= 14.0 {
                let name = squeezed(painter, &signal[0].name, theme::plain(10.0), DIM, reach - 3.0);
                if !name.elided {
                    painter.galley(align.anchor_size(at + vec2(3.0 * outwards, -1.0), name.size()).min, name, DIM);
                }
            }
        }
    }

    let font = theme::strong((0.075 * size.x).clamp(9.0, 14.0).round());
    let words: Vec<_> =
        chip.name.split(' ').map(|word| squeezed(painter, word, font.clone(), TEXT, body.width() - 4.0)).collect();
    let height: f32 = words.iter().map(|word| word.size().y).sum();
    if height <= body.height() && words.iter().all(|word| !word.elided) {
        let mut top = body.center().y - height / 2.0;
        for word in words {
            let size = word.size();
            painter.galley(pos2(body.center().x - size.x / 2.0, top), word, TEXT);
            top += size.y;
        }
    }
    sheet
}
