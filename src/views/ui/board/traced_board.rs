//! Joins a screen to the tracer: the board goes out as a layout, and readings of it come back a little later.

use std::sync::Arc;

use super::camera::Placement;
use crate::games::workshop::all_shining;
use crate::rules::board::{Board, Piece};
use crate::rules::level::{Hour, Level};
use crate::rules::trace::{CpuTracer, Layout, Limits, Ray, Reading, Status};
use crate::views::render::Scene;

pub struct TracedBoard {
    board: Board,
    /// The round at which the trace is stopped, if it is not to run until the board settles.
    round: Option<u32>,
    layout: Arc<Layout>,
    chips: Arc<[Piece]>,
    /// These are known only while the layout is the picture of a machine.
    dark_beams: Arc<[Ray]>,
    latest: Option<Arc<Reading>>,
}

impl TracedBoard {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            round: None,
            layout: Arc::new(Layout::new(board)),
            chips: chips_on(board),
            dark_beams: Arc::default(),
            latest: None,
        }
    }

    /// A board that has not changed keeps its layout, and so is not traced again.
    pub fn set(&mut self, board: &Board) {
        self.set_to_round(board, None);
    }

    /// As [`Self::set`], but the light is that of `round`, from 1. A case that has not settled by then is unstable.
    pub fn set_to_round(&mut self, board: &Board, round: Option<u32>) {
        let was_a_picture = self.layout.held.is_some();
        if *board == self.board && round == self.round && !was_a_picture {
            return;
        }
        let mut layout = self.layout.revised(board);
        if let Some(rounds) = round {
            let limits = Limits { rounds, out_of_rounds: Status::Unstable, ..layout.limits };
            layout = layout.with_limits(limits);
        }
        if was_a_picture {
            self.dark_beams = Arc::default();
            self.latest = None;
        }
        self.board = board.clone();
        self.chips = chips_on(board);
        self.round = round;
        self.layout = Arc::new(layout);
    }

    /// Shows one moment of a machine. `picture` is a layout of `board` whose sources are held, and has one case.
    pub fn set_picture(&mut self, board: &Board, picture: Arc<Layout>) {
        debug_assert!(picture.held.is_some() && picture.size == board.size);
        let was_a_picture = self.layout.held.is_some();
        // From one step to the next only the light changes, and all that follows from the pieces can be kept.
        if !was_a_picture || Scene::geometry_of(&picture) != Scene::geometry_of(&self.layout) {
            if !was_a_picture || board.size != self.board.size {
                self.latest = None;
            }
            self.chips = chips_on(board);
            self.dark_beams = dark_beams_of(&picture, &self.chips);
        }
        self.board = board.clone();
        self.layout = picture;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Keeps `reading` if it is of this board, now or earlier.
    pub fn receive(&mut self, reading: &Arc<Reading>) {
        if Scene::geometry_of(&reading.layout).is_of_same_board(Scene::geometry_of(&self.layout)) {
            self.latest = Some(reading.clone());
        }
    }

    /// The newest reading, which may be a frame or two behind the board.
    pub fn latest(&self) -> Option<&Reading> {
        self.latest.as_deref()
    }

    /// The reading of exactly the present board.
    pub fn current(&self) -> Option<&Reading> {
        self.latest().filter(|reading| reading.layout.revision == self.layout.revision)
    }

    pub fn scene(&self, level: &Level, case: usize, placement: &Placement) -> Scene {
        Scene {
            case: if self.layout.held.is_some() { 0 } else { case },
            chips: self.chips.clone(),
            dark_beams: self.dark_beams.clone(),
            orientation: placement.orientation,
            ray_count: self.latest().map_or(0, |reading| reading.outcome().ray_count),
            ..Scene::new(self.layout.clone(), placement.rect, hour_of(level).in_hours())
        }
    }
}

fn chips_on(board: &Board) -> Arc<[Piece]> {
    board.pieces().filter(|piece| piece.chip.is_some()).cloned().collect()
}

/// Every path that light could take.
fn dark_beams_of(picture: &Layout, chips: &[Piece]) -> Arc<[Ray]> {
    CpuTracer::default().light(&all_shining(picture, chips), 0).rays.into()
}

pub fn hour_of(level: &Level) -> Hour {
    level.hour.unwrap_or(Hour::NOON)
}

#[cfg(test)]
mod tests {
    use egui::Rect;

    use super::*;
    use crate::rules::optics::Color;
    use crate::rules::trace::tests::sketch;

    #[test]
    fn no_dark_beam_leaves_a_cell_of_a_chip_that_has_no_output() {
        let text = "format = 2\ntitle = 'Chip'\nsize = [3, 2]\npieces = [{ kind = 'chip', chip = 'c', at = [0, 0] }]
            [chips.c]\nsize = [2, 2]\npieces = [{ kind = 'crystal', at = [1, 0], name = 'o' },
            { kind = 'sun', at = [0, 0], name = 'a' }, { kind = 'sun', at = [0, 1], name = 'b' }]";
        let board = Level::parse(text, "chip").unwrap().board;
        let rays = dark_beams_of(&Layout::new(&board).holding(vec![Color::DARK; 2]), &chips_on(&board));
        assert_eq!(rays.iter().map(|ray| ray.from.xy()).collect::<Vec<_>>(), [[0, 0]]);
    }

    #[test]
    fn a_picture_has_dark_beams_takes_a_late_reading_and_gives_way_to_a_plain_board() {
        let level = sketch([5, 3], "and 0 0; mirror 3 0 135; crystal 3 2", "");
        let (board, plain) = (&level.board, Layout::new(&level.board));
        let [dark, lit] = [Color::DARK, Color::RED].map(|color| Arc::new(plain.holding(vec![color; 3])));
        let dark_beams =
            |traced: &TracedBoard| traced.scene(&level, 0, &Placement::new(board.size, Rect::ZERO)).dark_beams;

        let mut traced = TracedBoard::new(board);
        traced.set_picture(board, dark.clone());
        let first = dark_beams(&traced);
        assert_eq!(first.iter().map(|ray| ray.to.unwrap().xy()).collect::<Vec<_>>(), [[3, 0], [3, 2]]);
        traced.set_picture(board, lit);
        assert!(Arc::ptr_eq(&first, &dark_beams(&traced)), "they are not traced again for each step");
        traced.receive(&Arc::new(CpuTracer::default().reading(&dark, 0)));
        assert!(traced.latest().is_some() && traced.current().is_none());

        traced.set(board);
        assert!(traced.layout().held.is_none() && dark_beams(&traced).is_empty() && traced.latest().is_none());
    }
}
