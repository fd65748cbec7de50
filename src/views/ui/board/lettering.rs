//! What is written on the pieces: the names on chips, and the glyphs' letters, which are also spelled in a word above
//! the board. A glyph shows a cipher sign until it is lit, and then turns over to its letter.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::camera::Placement;
use super::chip_labels;
use crate::rules::board::{Board, Cell, Label, Piece};
use crate::rules::optics::Color;
use crate::rules::trace::Reading;
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::glass;
use crate::views::ui::style::theme::{self, DIM, EDGE, GLASS, GOLD, INK, TEXT};

const REVEAL_SECONDS: f32 = 0.35;
pub const TILE_HEIGHT: f32 = 48.0;
/// Below this, in points, a sign or a tile could not be read.
const SMALLEST_LEGIBLE: f32 = 12.0;

struct Glyph {
    letter: Label,
    at: Cell,
    color: Color,
    is_lit: bool,
    /// How far it has turned over on the board, from 0 for the cipher sign to 1 for the letter.
    on_board: f32,
    /// The same for its tile in the word.
    in_word: f32,
}

/// The glyphs in the order of the word, each somewhere between its sign and its letter.
#[derive(Default)]
pub struct Lettering {
    glyphs: Vec<Glyph>,
    chips: Vec<Piece>,
    reveals_all: bool,
}

impl Lettering {
    /// For the editor, where the word is no secret.
    pub fn all_revealed() -> Self {
        Self { reveals_all: true, ..Self::default() }
    }

    /// Moves each glyph `seconds` further toward what `reading` says of it. A win spells the whole word.
    pub fn update(&mut self, board: &Board, reading: Option<&Reading>, won: bool, seconds: f32) {
        self.chips = board.pieces().filter(|piece| piece.chip.is_some()).cloned().collect();
        // A glyph turns back twice as fast as it turned over.
        let step =
            |value: f32, up: bool| (value + seconds / REVEAL_SECONDS * if up { 1.0 } else { -2.0 }).clamp(0.0, 1.0);
        let mut before = std::mem::take(&mut self.glyphs).into_iter().map(|glyph| (glyph.on_board, glyph.in_word));
        for piece in board.fixed.iter() {
            let Some(letter) = piece.letter.clone() else { continue };
            let is_lit = reading.is_some_and(|reading| {
                let found = reading.element_at(piece.at);
                found.is_some_and(|(element, glow)| glow.lit && !element.is_named_by(reading.case))
            });
            let (on_board, in_word) = before.next().unwrap_or_default();
            let on_board = step(on_board, is_lit || self.reveals_all);
            let in_word = step(in_word, is_lit || won || self.reveals_all);
            self.glyphs.push(Glyph { letter, at: piece.at, color: piece.color, is_lit, on_board, in_word });
        }
    }

    /// Puts each glyph where `reading` would leave it in the end, for a still picture.
    pub fn settle(&mut self, board: &Board, reading: &Reading, won: bool) {
        self.update(board, Some(reading), won, REVEAL_SECONDS);
    }

    /// Turns every glyph back to its sign, lit or not.
    pub fn hide_the_letters(&mut self) {
        for glyph in &mut self.glyphs {
            (glyph.on_board, glyph.in_word) = (0.0, 0.0);
        }
    }

    /// The word so far, with "·" for each letter that is still hidden.
    pub fn spelled(&self) -> String {
        self.glyphs.iter().take(100).map(|glyph| if glyph.in_word > 0.0 { &*glyph.letter } else { "·" }).collect()
    }

    pub fn paint_on_board(&self, painter: &Painter, placement: &Placement) {
        for chip in &self.chips {
            chip_labels::paint(painter, placement, chip);
        }
        let visible = |glyph: &&Glyph| {
            placement.cell() >= SMALLEST_LEGIBLE && painter.clip_rect().intersects(placement.square(glyph.at))
        };
        for glyph in self.glyphs.iter().filter(visible) {
            // A lit face is bright, except that pure blue is too dark for dark ink.
            let on_light = if glyph.color == Color::BLUE { Color32::WHITE } else { INK };
            let ink = if glyph.is_lit { on_light } else { TEXT.gamma_multiply(0.85) };
            let centre = placement.centre(glyph.at) - vec2(0.0, 0.015 * placement.cell());
            paint_turning(painter, &glyph.letter, centre, 0.43 * placement.cell(), glyph.on_board, [ink; 2]);
        }
    }

    /// Paints the word as a row of tiles in the middle of `room`, and returns the row. `celebration` rises from 0 to 1
    /// on a win.
    pub fn paint_word(&self, painter: &Painter, room: Rect, celebration: f32) -> Rect {
        let count = self.glyphs.len() as f32;
        let height = room.height().min(TILE_HEIGHT);
        if self.glyphs.is_empty() {
            return Rect::from_center_size(room.center(), vec2(0.0, height));
        }
        let pitch = (room.width() / count).min(height);
        if pitch < SMALLEST_LEGIBLE {
            let summary =
                format!("{} of {count} letters", self.glyphs.iter().filter(|glyph| glyph.in_word > 0.0).count());
            let rect = Rect::from_center_size(room.center(), vec2(room.width().min(200.0), 36.0));
            glass(painter, rect, EDGE);
            painter.text(rect.center(), Align2::CENTER_CENTER, summary, theme::strong(15.0), TEXT);
            return rect;
        }
        let row = Rect::from_center_size(room.center(), vec2(pitch * count, height));
        for (index, glyph) in self.glyphs.iter().enumerate() {
            // The gold of a win runs through the word from left to right, lifting each tile as it passes.
            let gilt = (celebration * 2.0 - index as f32 / count).clamp(0.0, 1.0);
            let centre = pos2(row.left() + pitch * (index as f32 + 0.5), row.center().y - 24.0 * gilt * (1.0 - gilt));
            let tile = Rect::from_center_size(centre, vec2(pitch * 0.88, height.min(1.7 * pitch)));
            let halo = egui::Shadow { offset: [0, 0], blur: 22, spread: 2, color: GOLD.gamma_multiply(0.55 * gilt) };
            painter.add(halo.as_shape(tile, 9));
            let edge = Stroke::new(1.0, EDGE.lerp_to_gamma(GOLD, glyph.in_word));
            painter.rect(tile, 9, GLASS.lerp_to_gamma(GOLD, gilt), edge, StrokeKind::Inside);
            let underline = Rect::from_center_size(tile.center_bottom() - vec2(0.0, 6.5), vec2(pitch * 0.42, 2.5));
            painter.rect_filled(
                underline,
                1,
                screen_color(glyph.color).gamma_multiply((0.45 + 0.55 * glyph.in_word) * (1.0 - gilt)),
            );
            let inks = [DIM.gamma_multiply(0.75), Color32::WHITE.lerp_to_gamma(INK, gilt)];
            paint_turning(
                painter,
                &glyph.letter,
                centre - vec2(0.0, 3.0 - 3.0 * gilt),
                (pitch * 0.56).max(0.7 * pitch.min(24.0)),
                glyph.in_word,
                inks,
            );
        }
        row
    }
}

/// The cipher sign folds away like a card, and the letter appears in its place.
fn paint_turning(
    painter: &Painter,
    letter: &str,
    centre: Pos2,
    height: f32,
    turned: f32,
    [sign_ink, letter_ink]: [Color32; 2],
) {
    let sign_left = 1.0 - (turned * 2.0).min(1.0);
    if sign_left > 0.0 {
        let stroke = Stroke::new(height * 0.085, sign_ink.gamma_multiply(sign_left));
        let to_screen = |point: Vec2| centre + point * vec2(0.26 * sign_left, 0.38) * height;
        for line in cipher_sign(letter) {
            painter.add(Shape::line_segment(line.map(to_screen), stroke));
            for end in line {
                painter.circle_filled(to_screen(end), stroke.width / 2.0, stroke.color);
            }
        }
    }
    if turned > 0.3 {
        let ink = letter_ink.gamma_multiply((turned - 0.3) / 0.7);
        painter.text(centre, Align2::CENTER_CENTER, letter, theme::strong(height.round()), ink);
    }
}

/// A stave with twigs on either side. Each letter of an alphabet gets its own pair.
fn cipher_sign(letter: &str) -> Vec<[Vec2; 2]> {
    // Each twig is some lines, each as x and y of one end and then of the other.
    const TWIGS: [&[[f32; 4]]; 7] = [
        &[[0.0, -1.0, 1.0, -0.4]],
        &[[0.0, 0.3, 1.0, -0.3], [1.0, -0.3, 1.0, -0.9]],
        &[[0.0, -0.5, 1.0, 0.0], [1.0, 0.0, 0.0, 0.5]],
        &[[0.0, 1.0, 1.0, 0.4], [0.95, -0.4, 1.0, -0.4]],
        &[[0.0, -0.3, 1.0, 0.3], [1.0, 0.3, 1.0, 0.9]],
        &[[0.0, -0.1, 1.0, -0.7], [0.0, 0.6, 1.0, 0.0]],
        &[[0.0, 0.0, 1.0, 0.0], [0.95, 0.7, 1.0, 0.7]],
    ];
    // There are 49 pairs of twigs. Multiplying by 19, which has no factor in common with that, keeps any 49 letters in
    // a row distinct, and makes neighbours in the alphabet look unlike.
    let code = letter.to_uppercase().chars().map(|c| c as usize).sum::<usize>() * 19 % 49;
    let side = |twig: usize, x: f32| {
        TWIGS[twig].iter().map(move |line| [vec2(line[0] * x, line[1]), vec2(line[2] * x, line[3])])
    };
    std::iter::once([vec2(0.0, -1.0), vec2(0.0, 1.0)]).chain(side(code % 7, 1.0)).chain(side(code / 7, -1.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::cipher_sign;

    #[test]
    fn no_two_letters_share_a_sign() {
        let signs: Vec<_> = ('A'..='Z').map(|letter| cipher_sign(&letter.to_string())).collect();
        assert!(signs.iter().enumerate().all(|(index, sign)| !signs[..index].contains(sign)));
        assert_eq!(cipher_sign("é"), cipher_sign("É"));
    }
}
