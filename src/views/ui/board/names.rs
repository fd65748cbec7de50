//! The names of suns and targets, on the board.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use egui::{Color32, Painter, Rect, Vec2};

use super::camera::Placement;
use crate::rules::board::{Board, Cell, Piece};
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::fitted;
use crate::views::ui::style::theme::{self, GLASS, TEXT};

/// Below this size of a cell, in points, labels would hide the pieces.
pub const SMALLEST_LABELLED: f32 = 22.0;
/// A truth table cannot be read without the names, so those are set smaller down to this size.
const SMALLEST_NAMED: f32 = 13.0;
/// A label may be this wide even over a smaller piece, if no other is in the way.
const USUAL_WIDTH: f32 = 80.0;

/// A piece's colour, pale enough to be read on glass.
pub fn ink_of(piece: &Piece) -> Color32 {
    if piece.color.is_dark() { TEXT } else { screen_color(piece.color).lerp_to_gamma(Color32::WHITE, 0.3) }
}

/// A name with the bits of its number that are meant, as Verilog writes them: `a[3]`, or `a[5:3]` for three of them.
pub fn with_bits(name: &str, bits: Range<u8>) -> String {
    match bits.len() {
        1 => format!("{name}[{}]", bits.start),
        _ => format!("{name}[{}:{}]", bits.end - 1, bits.start),
    }
}

/// Pieces of one name that stand side by side on screen.
struct LabelledGroup<'a> {
    first: &'a Piece,
    label: String,
    /// Their row on screen, and all that they cover.
    row: u16,
    squares: Rect,
    side: Side,
}

/// Where a label stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Above,
    Left,
    Right,
}

/// The runs within `view` that get a label, in the screen's reading order.
fn labelled_runs<'a>(placement: &Placement, board: &'a Board, view: Rect) -> Vec<LabelledGroup<'a>> {
    let visible =
        board.fixed.iter().filter(|piece| piece.name.is_some() && view.intersects(placement.square(piece.at)));
    let named: BTreeMap<Cell, &Piece> =
        visible.map(|piece| (placement.orientation.shown_cell(placement.size, piece.at), piece)).collect();
    let is_under_its_name = |at: Cell, piece: &Piece| {
        at.y > 0 && named.get(&Cell::new(at.x, at.y - 1)).is_some_and(|above| above.name == piece.name)
    };
    let labelled: Vec<(Cell, &Piece)> =
        named.iter().map(|(&at, &piece)| (at, piece)).filter(|&(at, piece)| !is_under_its_name(at, piece)).collect();
    let named = &named;
    // Where a number is spread over several pieces, a label says which bits its own carry, with those under them.
    let split: HashSet<_> = board.fixed.iter().filter(|piece| piece.place > 0).map(|piece| &piece.name).collect();
    let label = |run: &[(Cell, &Piece)]| {
        let name = &run[0].1.name;
        let text = name.as_deref().unwrap_or_default();
        if !split.contains(name) {
            return text.to_owned();
        }
        let column = |&(top, _): &(Cell, &Piece)| {
            let below = (top.y..).map_while(move |y| named.get(&Cell::new(top.x, y)));
            below.take_while(|piece| piece.name == *name)
        };
        let bits = run.iter().flat_map(column).map(|piece| piece.place..piece.place + piece.bits);
        with_bits(text, bits.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end)).unwrap_or(0..1))
    };
    // A label that would cover another named piece moves to the side of the nearer edge, if that side is free.
    let side_of = |at: Cell, squares: Rect| {
        let is_named =
            |x: Option<u16>, y: Option<u16>| x.zip(y).is_some_and(|(x, y)| named.contains_key(&Cell::new(x, y)));
        let (side, beside) = if squares.center().x < placement.rect.center().x {
            (Side::Left, at.x.checked_sub(1))
        } else {
            (Side::Right, Some(at.x + 1))
        };
        if is_named(Some(at.x), at.y.checked_sub(1)) && !is_named(beside, Some(at.y)) { side } else { Side::Above }
    };
    labelled
        .chunk_by(|(at, piece), (next_at, next)| piece.name == next.name && next_at.xy() == [at.x + 1, at.y])
        .map(|run| {
            let ((at, first), (_, last)) = (run[0], run[run.len() - 1]);
            let squares = placement.square(first.at).union(placement.square(last.at));
            LabelledGroup { first, label: label(run), row: at.y, squares, side: side_of(at, squares) }
        })
        .collect()
}

/// Neighbours in a row or a column of the screen that share a name share its label, which stands by the first.
pub fn paint(painter: &Painter, placement: &Placement, board: &Board) {
    if placement.cell() < SMALLEST_NAMED {
        return;
    }
    let runs = labelled_runs(placement, board, painter.clip_rect());
    let font = theme::strong(if placement.cell() < SMALLEST_LABELLED { 10.0 } else { 11.5 });
    for (index, &LabelledGroup { first: piece, ref label, row, squares, side }) in runs.iter().enumerate() {
        // The runs are in reading order, so only the one before and the one after can be in the way.
        let beside = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| runs.get(index));
        let in_this_row = beside.filter(|other| other.row == row);
        let free = in_this_row.map(|other| (other.squares.center().x - squares.center().x).abs() - 6.0);
        let width = free.fold(USUAL_WIDTH, f32::min).max(squares.width() + 12.0);
        let label = fitted(painter, label, font.clone(), ink_of(piece), width, 1);
        let view = painter.clip_rect();
        let aside = Vec2::X * (label.size().x / 2.0 + 5.0);
        // Past the board's frame a panel could hide it.
        let room = view.intersect(placement.rect.expand(aside.x));
        let center = match side {
            Side::Left if squares.left() - 2.0 * aside.x >= room.left() => squares.left_center() - aside,
            Side::Right if squares.right() + 2.0 * aside.x <= room.right() => squares.right_center() + aside,
            _ => squares.center_top() - Vec2::Y * 2.0,
        };
        let mut rect = Rect::from_center_size(center, label.size());
        if view.contains_rect(squares) {
            rect = rect
                .translate(Vec2::X * ((view.left() - rect.left()).max(0.0) + (view.right() - rect.right()).min(0.0)));
        }
        painter.rect_filled(rect.expand2(Vec2::new(4.0, 0.5)), 5, GLASS);
        painter.galley(rect.min, label, TEXT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::tests::sketch;
    use crate::views::render::Orientation;
    use crate::views::ui::board::camera::Camera;

    #[test]
    fn a_label_says_which_bits_of_a_number_its_pieces_carry() {
        let mut board = sketch([9, 4], "sun 0 0 @a; sun 0 1 @a; sun 0 3 @a; crystal 4 3 @a; sun 8 3 @b", "").board;
        for (piece, (place, bits)) in
            std::sync::Arc::make_mut(&mut board.fixed).iter_mut().zip([(0, 1), (1, 3), (4, 1)])
        {
            piece.place = place;
            piece.bits = bits;
        }
        let room = Rect::from_x_y_ranges(0.0..=800.0, 0.0..=400.0);
        let runs = labelled_runs(&Camera::default().placement(board.size, room), &board, room);
        assert_eq!(runs.iter().map(|run| &*run.label).collect::<Vec<_>>(), ["a[3:0]", "a[4]", "a[0]", "b"]);
    }

    #[test]
    fn a_label_stands_aside_rather_than_cover_the_piece_above() {
        let rows = "sun 1 0 @a; sun 1 1 @b; sun 1 3 @c; crystal 7 0 @sum; crystal 7 1 @carry";
        let (board, room) = (sketch([9, 4], rows, "").board, Rect::from_x_y_ranges(0.0..=800.0, 0.0..=400.0));
        let runs = labelled_runs(&Camera::default().placement(board.size, room), &board, room);
        let aside: Vec<_> =
            runs.iter().filter(|run| run.side != Side::Above).map(|run| (&*run.label, run.side)).collect();
        assert_eq!(aside, [("b", Side::Left), ("carry", Side::Right)]);
    }

    #[test]
    fn a_turned_camera_puts_the_labels_where_a_turned_board_has_them() {
        let rows = "sun 0 0 @a; sun 0 1 @a; sun 0 2 @b; crystal 4 3 @sum; crystal 5 3 @sum; crystal 6 3 @sum";
        let (board, room) = (sketch([9, 4], rows, "").board, Rect::from_x_y_ranges(0.0..=400.0, 0.0..=800.0));
        let labels = |board: &Board, orientation| -> Vec<(String, [i32; 2])> {
            let placement = Camera::fitted(orientation).placement(board.size, room);
            let label = |run: LabelledGroup| {
                let anchor = (run.squares.center_top() - placement.rect.min) / placement.cell();
                let in_half_cells = [anchor.x, anchor.y].map(|cells| (2.0 * cells).round() as i32);
                (run.label, in_half_cells)
            };
            labelled_runs(&placement, board, room).into_iter().map(label).collect()
        };
        let expected = [("b", [3, 0]), ("a", [6, 0]), ("sum", [1, 8])].map(|(name, at)| (name.to_owned(), at));
        assert_eq!(labels(&board, Orientation::Turned), expected);
        assert_eq!(labels(&board.turned(1), Orientation::AsDrawn), expected);
    }
}
