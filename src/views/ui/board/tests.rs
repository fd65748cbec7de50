//! The board view alone, driven by the pointer as a screen would drive it.

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, pos2, vec2};

use super::board_view::{BoardView, Passage};
use super::camera::Placement;
use crate::rules::board::{Board, Cell};
use crate::rules::level::Level;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1000.0, 700.0));
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// The first cells of the chip on the outermost board, and of the one inside that.
const OUTER: Cell = Cell::new(2, 1);
const INNER: Cell = Cell::new(1, 0);

/// The least that a screen does to let chips be entered.
struct Screen {
    context: egui::Context,
    view: BoardView,
    outermost: Board,
    path: Vec<Cell>,
    placement: Option<Placement>,
    seconds: f64,
}

impl Screen {
    fn new() -> Self {
        let level = Level::parse(include_str!("../../../../tests/levels/format-2.toml"), "format 2").unwrap();
        let (context, view) = Default::default();
        let mut screen =
            Self { context, view, outermost: level.board, path: Vec::new(), placement: None, seconds: 0.0 };
        screen.wait();
        screen
    }

    fn frame(&mut self, events: Vec<Event>) -> Placement {
        let board = self.path.iter().fold(self.outermost.clone(), |board, &cell| {
            let chip = board.piece_at(cell).unwrap().chip.clone().unwrap();
            Board::new(chip.size, chip.pieces.clone())
        });
        self.seconds += f64::from(FRAME_SECONDS);
        let input =
            egui::RawInput { screen_rect: Some(WINDOW), time: Some(self.seconds), events, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            self.view.follow_path(&self.path);
            let mut input = self.view.interact(ui, board.size, WINDOW);
            self.view.finish(&mut input, true);
            match self.view.passage(&input, &board) {
                Some(Passage::Into(chip)) => self.path.push(chip),
                Some(Passage::Out) => _ = self.path.pop().unwrap(),
                None => {}
            }
            self.placement = Some(input.placement);
        });
        output.textures_delta.clear();
        self.placement.unwrap()
    }

    fn wait(&mut self) -> Placement {
        (0..40).map(|_| self.frame(Vec::new())).last().unwrap()
    }

    fn point_at(&mut self, cell: Cell) -> Pos2 {
        let at = self.wait().centre(cell);
        self.frame(vec![Event::PointerMoved(at)]);
        at
    }

    /// Sends `event` in each frame until the path changes, and says whether it did within 40 frames.
    fn repeat(&mut self, event: Event) -> bool {
        let before = self.path.clone();
        (0..40).any(|_| {
            self.frame(vec![event.clone()]);
            self.path != before
        })
    }

    fn double_click(&mut self, cell: Cell) {
        let pos = self.point_at(cell);
        for pressed in [true, false, true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }
}

fn wheel(notches: f32) -> Event {
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Unknown);
    Event::MouseWheel { unit, delta: vec2(0.0, notches), modifiers: Modifiers::NONE, phase, source }
}

#[test]
fn a_wheel_and_a_pinch_pass_into_chips_and_out_again() {
    for [inward, outward] in [[wheel(1.0), wheel(-1.0)], [Event::Zoom(1.1), Event::Zoom(0.9)]] {
        let mut screen = Screen::new();
        // The pointer is on the chip's second cell.
        screen.point_at(Cell::new(2, 2));
        assert!(screen.repeat(inward.clone()) && screen.path == [OUTER]);
        screen.point_at(INNER);
        assert!(screen.view.camera.is_fitted());
        assert!(screen.repeat(inward.clone()) && screen.path == [OUTER, INNER]);
        screen.point_at(Cell::new(1, 0));
        assert!(!screen.repeat(inward), "a phosphor has no inside");

        for (left, chip) in [(&[OUTER][..], INNER), (&[], OUTER)] {
            assert!(screen.repeat(outward.clone()) && screen.path == left);
            let placement = screen.wait();
            assert!(WINDOW.contains(placement.centre(chip)) && placement.cell() <= 150.1, "{placement:?}");
        }
        assert!(!screen.repeat(outward), "there is nothing outside the outermost board");
    }
}

#[test]
fn a_chips_inside_grows_out_of_its_cell_and_the_old_view_comes_back() {
    let mut screen = Screen::new();
    screen.view.camera.pan(screen.outermost.size, WINDOW, vec2(70.0, -30.0));
    let (camera, square) = (screen.view.camera, screen.wait().square(OUTER));
    screen.double_click(Cell::new(5, 3));
    assert_eq!(screen.path, []);
    screen.double_click(OUTER);
    assert_eq!(screen.path, [OUTER]);
    let rects: Vec<Rect> = (0..25).map(|_| screen.frame(Vec::new()).rect).collect();
    assert!(square.expand(0.5 * square.width()).contains_rect(rects[0]), "{square:?} {:?}", rects[0]);
    assert!(rects.is_sorted_by_key(|rect| rect.width()) && screen.view.camera.is_fitted());

    // As a breadcrumb does.
    screen.path.clear();
    assert!(screen.frame(Vec::new()).cell() > 3.0 * square.width());
    screen.wait();
    assert_eq!(screen.view.camera, camera);
}

#[test]
fn a_glide_that_is_cut_short_is_not_come_back_to_and_a_calm_view_has_none() {
    let mut screen = Screen::new();
    for path in [&[OUTER][..], &[OUTER, INNER], &[OUTER]] {
        screen.path = path.to_vec();
        screen.frame(Vec::new());
    }
    screen.wait();
    assert!(screen.view.camera.is_fitted());

    screen.view.is_calm = true;
    screen.path.clear();
    screen.frame(Vec::new());
    assert!(screen.view.camera.is_fitted());
}
