//! The names on a chip: its own down the middle, and each pin's beside that pin.
//!
//! A chip is one cell wide, so each kind of name has a strip that runs along the chip. On a chip that stands upright the
//! names are set on their side to fit those strips, unless they are short enough to stand level.

use std::collections::HashSet;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::epaint::TextShape;
use egui::{Color32, Galley, Painter, Pos2, Vec2};

use super::camera::Placement;
use super::names::with_bits;
use crate::rules::board::{Chip, Piece};
use crate::views::ui::controls::widgets::{fitted, squeezed};
use crate::views::ui::style::theme::{self, GOLD, TEXT};

/// The height of the chip's name and of a pin's, in cells.
const NAME_SIZE: f32 = 0.19;
const PIN_SIZE: f32 = 0.16;
/// How far the middle of a pin's strip is from the middle of the chip, and how wide it is, in cells.
const PIN_OFFSET: f32 = 0.238;
const PIN_STRIP: f32 = 0.22;
/// Smaller text could not be read, in points.
const SMALLEST_TEXT: f32 = 7.5;
/// Where the pins' names would be too small, the chip's own has the whole width, and is at most this high, in cells.
const LONE_NAME_SIZE: f32 = 0.55;

/// Below this size of a cell, in points, a chip has no lettering at all.
pub(super) const SMALLEST_LETTERED: f32 = SMALLEST_TEXT / LONE_NAME_SIZE;

pub fn paint(painter: &Painter, placement: &Placement, piece: &Piece) {
    let Some(chip) = &piece.chip else { return };
    let (cell, body) = (placement.cell(), placement.covered_by(piece));
    if cell < SMALLEST_LETTERED || !painter.clip_rect().intersects(body) {
        return;
    }
    let forward = placement.heading(piece.angle);
    let is_upright = forward.x.abs() > 0.5;
    let has_pin_names = PIN_SIZE * cell >= SMALLEST_TEXT;

    let size = if has_pin_names { NAME_SIZE * cell } else { (LONE_NAME_SIZE * cell).min(11.0) };
    let length = (chip.length() as f32 - 0.24) * cell;
    let name = squeezed(painter, &chip.name, theme::strong(text_size(size)), GOLD, length);
    paint_centred(painter, name, body.center(), is_upright);
    if !has_pin_names {
        return;
    }

    let font = theme::plain(text_size(PIN_SIZE * cell));
    for (labels, side) in pin_labels(chip).into_iter().zip([-1.0, 1.0]) {
        // All the names on one side stand the same way.
        let fits_level = |label: &String| !fitted(painter, label, font.clone(), TEXT, PIN_STRIP * cell, 1).elided;
        let is_on_its_side = is_upright && !labels.iter().all(fits_level);
        for (label, at) in labels.iter().zip(piece.cells()) {
            if painter.clip_rect().intersects(placement.square(at)) {
                let galley = squeezed(painter, label, font.clone(), TEXT, 0.72 * cell);
                paint_centred(
                    painter,
                    galley,
                    placement.centre(at) + side * PIN_OFFSET * cell * forward,
                    is_on_its_side,
                );
            }
        }
    }
}

/// Sizes are rounded to half a point, so that a zoom does not fill egui's atlas with every size in between.
fn text_size(points: f32) -> f32 {
    (2.0 * points).round() / 2.0
}

/// Text that is on its side reads from the bottom up, as in a circuit diagram.
pub(super) fn paint_centred(painter: &Painter, galley: Arc<Galley>, centre: Pos2, is_on_its_side: bool) {
    let half = galley.size() / 2.0;
    if is_on_its_side {
        // It turns about its top left corner, which so comes to lie at the bottom left.
        let corner = centre + Vec2::new(-half.y, half.x);
        painter.add(TextShape::new(corner, galley, Color32::WHITE).with_angle(-FRAC_PI_2));
    } else {
        painter.galley(centre - half, galley, Color32::WHITE);
    }
}

/// What the inputs and the outputs are called. A pin that carries only a part of its number says which bits.
fn pin_labels(chip: &Chip) -> [Vec<String>; 2] {
    [&chip.inputs, &chip.outputs].map(|pins| {
        let split: HashSet<_> = pins.iter().filter(|pin| pin.place > 0).map(|pin| &pin.name).collect();
        let labels = pins.iter().map(|pin| {
            if split.contains(&pin.name) {
                with_bits(&pin.name, pin.place..pin.place + pin.bits)
            } else {
                pin.name.to_string()
            }
        });
        labels.collect()
    })
}

#[cfg(test)]
mod tests {
    use egui::{Rect, Shape, pos2};

    use super::*;
    use crate::rules::level::Level;
    use crate::views::render::Orientation;

    const LEVEL: &str = "format = 2\ntitle = 'Chip'\nsize = [3, 3]
        pieces = [{ kind = 'chip', chip = 'adder', at = [1, 0] }]
        [chips.adder]\nsize = [2, 3]
        pieces = [
            { kind = 'sun', at = [0, 0], name = 'a' }, { kind = 'sun', at = [0, 1], name = 'a', place = 1, bits = 3 },
            { kind = 'sun', at = [0, 2], name = 'c' }, { kind = 'crystal', at = [1, 0], name = 'sum' },
        ]";

    /// Each text that is painted on cells of that size, with where its middle is on the board, in tenths of a cell.
    fn texts(cell: f32, orientation: Orientation) -> Vec<(String, [i32; 2])> {
        let board = Level::parse(LEVEL, "chip").unwrap().board;
        let rect = Rect::from_min_size(pos2(10.0, 10.0), Vec2::splat(3.0 * cell));
        let placement = Placement { size: board.size, rect, orientation };
        let context = egui::Context::default();
        theme::install(&context);
        let mut output = context.run_ui(Default::default(), |ui| paint(ui.painter(), &placement, &board.fixed[0]));
        output.textures_delta.clear();
        let text = |shape: Shape| {
            let Shape::Text(text) = shape else { return None };
            let middle = text.pos + egui::emath::Rot2::from_angle(text.angle) * (text.galley.size() / 2.0);
            let on_board = placement.to_board(middle) * 10.0;
            Some((text.galley.text().to_owned(), [on_board.x.round() as i32, on_board.y.round() as i32]))
        };
        output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect()
    }

    #[test]
    fn a_chip_has_its_name_in_the_middle_and_each_pins_beside_it_while_there_is_room() {
        let all = [("adder", [15, 15]), ("a[0]", [13, 5]), ("a[3:1]", [13, 15]), ("c", [13, 25]), ("sum", [17, 5])]
            .map(|(text, at)| (text.to_owned(), at));
        for orientation in [Orientation::AsDrawn, Orientation::Turned] {
            assert_eq!(texts(80.0, orientation), all);
            assert_eq!(texts(25.0, orientation), all[..1]);
            assert_eq!(texts(9.0, orientation), []);
        }
    }
}
