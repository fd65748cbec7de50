//! The keyboard's place on the board.

use egui::{Event, Painter, Shape, Stroke, Ui, vec2};

use crate::rules::board::{Board, Cell};
use crate::views::ui::board::board_view::BoardInput;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::style::theme::GOLD;

#[derive(Default)]
pub struct Cursor {
    /// The cursor's cell. It has none while the pointer is in use.
    pub at: Option<Cell>,
}

impl Cursor {
    pub fn yield_to_pointer(&mut self, ui: &Ui) {
        let is_pointer = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
        if ui.input(|input| input.events.iter().any(is_pointer)) {
            self.at = None;
        }
    }

    fn start(&self, input: &BoardInput) -> Cell {
        let size = input.placement.size;
        self.at.or(input.hovered).unwrap_or(Cell::new(size.width / 2, size.height / 2))
    }

    pub fn seek_free_cell(&mut self, input: &BoardInput, board: &Board) {
        self.at = board.nearest_free(self.start(input));
    }

    /// Moves by so many of the board's own columns and rows, and stops at its edge.
    pub fn step(&mut self, input: &BoardInput, [dx, dy]: [i32; 2]) {
        let (from, size) = (self.start(input), input.placement.size);
        let along = |start: u16, by: i32, side: u16| (i32::from(start) + by).clamp(0, i32::from(side) - 1) as u16;
        self.at = Some(Cell::new(along(from.x, dx, size.width), along(from.y, dy, size.height)));
    }

    pub fn paint(painter: &Painter, placement: &Placement, at: Cell) {
        for corner in [vec2(0.5, 0.5), vec2(-0.5, 0.5), vec2(0.5, -0.5), vec2(-0.5, -0.5)] {
            let point = |x, y| placement.centre(at) + corner * vec2(x, y) * placement.cell();
            painter.add(Shape::line(vec![point(0.5, 1.0), point(1.0, 1.0), point(1.0, 0.5)], Stroke::new(2.5, GOLD)));
        }
    }
}
