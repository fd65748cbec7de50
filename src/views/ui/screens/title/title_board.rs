//! The game's name in living light: a real board, traced like any other, that builds itself and then sweeps the sky.

use std::sync::Arc;

use egui::{Rect, Ui, pos2, vec2};

use crate::games::flow::GameState;
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::lettering::Lettering;
use crate::views::ui::board::traced_board::TracedBoard;

const NAME: [(&str, Color); 8] = [
    ("S", Color::WHITE),
    ("O", Color::RED),
    ("L", Color::YELLOW),
    ("S", Color::GREEN),
    ("T", Color::CYAN),
    ("I", Color::BLUE),
    ("C", Color::MAGENTA),
    ("E", Color::WHITE),
];
/// The board is larger than any window, so that no beam is seen to end.
const SIZE: Size = Size::new(64, 24);
const FIRST_COLUMN: u16 = 28;
const SECONDS_A_LETTER: f32 = 0.22;
const SECONDS_A_SWEEP: f32 = 0.45;

pub struct TitleBoard {
    traced: TracedBoard,
    lettering: Lettering,
    seconds: f32,
}

impl Default for TitleBoard {
    fn default() -> Self {
        Self { traced: TracedBoard::new(&board_at(0.0)), lettering: Lettering::default(), seconds: 0.0 }
    }
}

/// A sunbeam along the foot, and for each letter a prism, a filter, its glyph, and a mirror that fans the light out.
fn board_at(seconds: f32) -> Board {
    let piece = |kind, x, rise: u16, dir| Piece::new(kind, Cell::new(x, SIZE.height - 1 - rise)).facing(Dir::new(dir));
    let mut fixed = vec![piece(Kind::Sun, FIRST_COLUMN - 1, 0, 0), piece(Kind::Crystal, FIRST_COLUMN + 8, 0, 0)];
    let mut placed = Vec::new();
    for (index, (letter, color)) in (0..).zip(NAME) {
        let x = FIRST_COLUMN + index;
        fixed.push(Piece { letter: Some(letter.into()), ..piece(Kind::Glyph, x, 2, 0).colored(color) });
        // From the middle outward, each mirror in turn tips its beam further, and later back.
        let (from_middle, side) = if index < 4 { (3 - index, -1) } else { (index - 4, 1) };
        let is_tipped = ((seconds / SECONDS_A_SWEEP) as i32 + i32::from(from_middle)) % 12 >= 8;
        placed.push(piece(Kind::Mirror, x, 3, side * (1 + i32::from(is_tipped))));
        placed.push(piece(Kind::Filter, x, 1, 0).colored(color));
        // The prisms appear one after another, and each lights its letter.
        if seconds > f32::from(index + 1) * SECONDS_A_LETTER {
            placed.push(piece(Kind::Prism, x, 0, 18));
        }
    }
    Board::new(SIZE, fixed).with_placed(placed)
}

impl TitleBoard {
    /// Shows the name so that it stands on the bottom of `room`.
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, room: Rect, hour: f32, state: &GameState) -> Scene {
        let is_calm = state.is_calm();
        let elapsed = if is_calm { 1.0 } else { ui.input(|input| input.stable_dt.min(0.1)) };
        self.seconds = if is_calm { 12.0 * SECONDS_A_SWEEP } else { self.seconds + state.motion.step };
        self.traced.set(&board_at(self.seconds));
        if let Some(reading) = reading {
            self.traced.receive(reading);
        }

        let extent = vec2(SIZE.width.into(), SIZE.height.into()) * (room.size() / vec2(10.4, 5.4)).min_elem();
        let corner = pos2(room.center().x - extent.x / 2.0, room.bottom() - extent.y);
        let placement = Placement::new(SIZE, Rect::from_min_size(corner, extent));
        self.lettering.update(self.traced.board(), self.traced.latest(), false, elapsed);
        self.lettering.paint_on_board(ui.painter(), &placement);
        Scene { has_table: false, ..Scene::new(self.traced.layout().clone(), placement.rect, hour) }
    }
}
