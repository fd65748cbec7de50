//! Names beside the pins of a machine, for cells that are too small to bear them.
//!
//! A *tag* has the same size at any zoom. A number has one tag, at its lowest bit, since a drag from there joins all of
//! it. Tags that would cover one another give way in the order of their [`Rank`].

use egui::{Color32, Painter, Pos2, Rect, Vec2};

use super::camera::Placement;
use super::chip_labels::{SMALLEST_LETTERED, paint_centred};
use super::names::{SMALLEST_LABELLED, ink_of};
use crate::rules::board::{Board, Piece};
use crate::rules::optics::Kind;
use crate::views::ui::controls::widgets::fitted;
use crate::views::ui::style::theme::{self, DIM, GLASS, GOLD, TEXT};

/// From this size of a cell on, in points, the names on the chip itself are easily read.
const LARGEST_TAGGED: f32 = 64.0;
/// With more pieces than this in view, tags would only hide the machine.
const MOST_PIECES: usize = 1000;
const WIDEST: f32 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It belongs to the chip that is pointed at.
    Pointed,
    /// It may cover other pieces.
    Needed,
    /// It shows only where the board is bare.
    Spare,
}

struct Tag<'a> {
    name: &'a str,
    color: Color32,
    /// The square of the lowest bit, and all the squares of the number.
    first: Rect,
    all: Rect,
    /// The directions from `first` in which it may stand. The last is used if none is free.
    sides: Vec<Vec2>,
    is_on_its_side: bool,
    rank: Rank,
}

/// `pointer` is over the chip whose tags come first. While a beam `is_being_drawn`, every chip's are needed.
pub fn paint(painter: &Painter, placement: &Placement, board: &Board, pointer: Option<Pos2>, is_being_drawn: bool) {
    let (cell, view) = (placement.cell(), painter.clip_rect());
    if cell >= LARGEST_TAGGED {
        return;
    }
    let bodies = board.pieces().map(|piece| (piece, placement.covered_by(piece)));
    let in_view: Vec<_> = bodies.filter(|(_, body)| view.intersects(*body)).take(MOST_PIECES + 1).collect();
    if in_view.len() > MOST_PIECES {
        return;
    }
    let mut tags = Vec::new();
    if cell < SMALLEST_LABELLED {
        tags = tags_of_the_board(placement, in_view.iter().map(|&(piece, _)| piece));
    }
    for &(piece, body) in &in_view {
        let rank = match pointer {
            Some(pointer) if body.contains(pointer) => Rank::Pointed,
            _ if is_being_drawn => Rank::Needed,
            _ => Rank::Spare,
        };
        tags.extend(tags_of_a_chip(placement, piece, rank));
    }
    tags.sort_by_key(|tag| tag.rank);

    let font = theme::strong((0.75 * cell).round().clamp(9.0, 11.0));
    let is_bare = |rect: Rect| !in_view.iter().any(|(_, body)| body.shrink(0.2 * cell).intersects(rect));
    let mut taken: Vec<Rect> = Vec::new();
    for tag in tags {
        let words = fitted(painter, tag.name, font.clone(), tag.color, WIDEST, 1);
        let size = Vec2::new(words.size().x + 5.0, font.size);
        let size = if tag.is_on_its_side { size.yx() } else { size };
        let places =
            || tag.sides.iter().map(|&side| (side, tag.place(side, size))).filter(|it| view.contains_rect(it.1));
        let forced = places().next_back().filter(|_| tag.rank != Rank::Spare);
        let Some((side, rect)) = places().find(|&(_, rect)| is_bare(rect)).or(forced) else { continue };
        if taken.iter().any(|other| other.shrink(0.5).intersects(rect)) {
            continue;
        }
        taken.push(rect);
        tag.paint_bracket(painter, side);
        painter.rect_filled(rect, 3, GLASS);
        paint_centred(painter, words, rect.center(), tag.is_on_its_side);
    }
}

impl Tag<'_> {
    /// Where there is room, it stands clear of the pin's beam.
    fn place(&self, side: Vec2, size: Vec2) -> Rect {
        let centre = self.first.center() + side * (self.first.size() + size + Vec2::splat(8.0)) / 2.0;
        let across = if side.x.abs() > 0.5 { Vec2::UP } else { Vec2::LEFT };
        let has_room = self.first.width() >= SMALLEST_LABELLED;
        Rect::from_center_size(if has_room { centre + across * (size / 2.0 + Vec2::splat(2.0)) } else { centre }, size)
    }

    /// A line beside the pins of one number, if there are several in a line.
    fn paint_bracket(&self, painter: &Painter, side: Vec2) {
        let cell = self.first.width();
        if self.all.size().max_elem() > 1.5 * cell && (self.all.size() * side).length() < 1.5 * cell {
            let middle = self.all.center() + side * (cell / 2.0 + 2.0);
            let half = side.rot90() * (self.all.size().max_elem() / 2.0 - 0.2 * cell);
            painter.line_segment([middle - half, middle + half], (1.0, DIM));
        }
    }
}

/// Adds `new`, or else makes it a further bit of the tag that has its name and its sides.
fn gather<'a>(tags: &mut Vec<(u8, Tag<'a>)>, place: u8, new: Tag<'a>) {
    match tags.iter_mut().find(|(_, tag)| tag.name == new.name && tag.sides == new.sides) {
        Some((lowest, tag)) => {
            tag.all = tag.all.union(new.all);
            if place < *lowest {
                (*lowest, tag.first) = (place, new.first);
            }
        }
        None => tags.push((place, new)),
    }
}

/// Those of the named suns and targets, which stand toward the board's edge if they can.
fn tags_of_the_board<'a>(placement: &Placement, pieces: impl Iterator<Item = &'a Piece>) -> Vec<Tag<'a>> {
    let mut tags = Vec::new();
    for piece in pieces {
        let Some(name) = &piece.name else { continue };
        let first = placement.square(piece.at);
        let sides = if piece.kind == Kind::Sun { vec![Vec2::LEFT, Vec2::RIGHT] } else { vec![Vec2::RIGHT, Vec2::LEFT] };
        let tag =
            Tag { name, color: ink_of(piece), first, all: first, sides, is_on_its_side: false, rank: Rank::Needed };
        gather(&mut tags, piece.place, tag);
    }
    tags.into_iter().map(|(_, tag)| tag).collect()
}

fn tags_of_a_chip<'a>(placement: &Placement, piece: &'a Piece, rank: Rank) -> Vec<Tag<'a>> {
    let Some(chip) = &piece.chip else { return Vec::new() };
    let forward = placement.heading(piece.angle).round();
    let is_on_its_side = forward.x == 0.0;
    let mut tags = Vec::new();
    for (pins, side) in [(&chip.inputs, -forward), (&chip.outputs, forward)] {
        for (pin, at) in pins.iter().zip(piece.cells()) {
            let first = placement.square(at);
            let tag = Tag { name: &pin.name, color: TEXT, first, all: first, sides: vec![side], is_on_its_side, rank };
            gather(&mut tags, pin.place, tag);
        }
    }
    if placement.cell() < SMALLEST_LETTERED {
        let first = placement.square(piece.at);
        let sides = vec![forward.rot90()];
        tags.push((0, Tag { name: &chip.name, color: GOLD, first, all: first, sides, is_on_its_side: false, rank }));
    }
    tags.into_iter().map(|(_, tag)| tag).collect()
}

#[cfg(test)]
mod tests {
    use egui::{Shape, pos2};

    use super::*;
    use crate::rules::trace::tests::{sketch, sketch_chip};

    /// Each tag on cells of that size, with the cell in which its middle lies.
    fn tags(cell: f32, pointer: Option<Pos2>) -> Vec<(String, [i32; 2])> {
        let chip = "sun 0 0 @a ^1; sun 0 1 @a; sun 0 2 @c; crystal 1 0 @s";
        let rows = "sun 2 7 @in; chip 6 3 #add; mirror 5 5";
        let board = sketch([12, 9], rows, &sketch_chip("add", [2, 3], chip)).board;
        let placement = Placement::new(board.size, Rect::from_min_size(Pos2::ZERO, cell * Vec2::new(12.0, 9.0)));
        let context = egui::Context::default();
        theme::install(&context);
        let mut output =
            context.run_ui(Default::default(), |ui| paint(ui.painter(), &placement, &board, pointer, false));
        output.textures_delta.clear();
        let text = |shape: Shape| {
            let Shape::Text(text) = shape else { return None };
            let middle = placement.to_board(text.pos + text.galley.size() / 2.0);
            Some((text.galley.text().to_owned(), [middle.x as i32, middle.y as i32]))
        };
        output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect()
    }

    #[test]
    fn a_number_is_tagged_at_its_lowest_bit_and_a_tag_covers_a_piece_only_when_its_chip_is_pointed_at() {
        let [input, a, c, s, name] = [("in", [1, 7]), ("a", [5, 4]), ("c", [5, 5]), ("s", [7, 3]), ("add", [6, 2])]
            .map(|(text, at)| (text.to_owned(), at));
        assert_eq!(tags(13.0, None), [input, a.clone(), s.clone(), name]);
        assert_eq!(tags(30.0, Some(pos2(195.0, 105.0))), [a, c, s]);
        assert_eq!(tags(80.0, None), []);
    }
}
