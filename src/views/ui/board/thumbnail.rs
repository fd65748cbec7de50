//! A board as a small picture, which shows no letter.

use std::collections::BTreeSet;

use egui::{Color32, Painter, Rect, Stroke, StrokeKind};

use super::camera::{Placement, extent};
use crate::games::play::rays_of_a_small_board;
use crate::games::workshop::nets_around;
use crate::rules::board::{Board, Piece};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::{Layout, Ray};
use crate::views::render::screen_color;
use crate::views::ui::style::theme::{DIM, GOLD, RAISED};

/// Of a board with more pieces than this, an even sample is drawn.
const MOST_PIECES: usize = 400;
const MOST_RAYS: usize = 300;
const MOST_ELEMENTS_TRACED: usize = 2000;
const TABLE: Color32 = Color32::from_rgb(17, 21, 44);
const WALL: Color32 = Color32::from_rgb(74, 80, 112);
const PIT: Color32 = Color32::from_rgb(2, 3, 10);
const CHIP: Color32 = Color32::from_rgb(52, 44, 78);
const PHOSPHOR: Color32 = Color32::from_rgb(84, 132, 112);

pub struct Thumbnail {
    board: Board,
    rays: Vec<Ray>,
}

impl Thumbnail {
    pub fn unlit(board: Board) -> Self {
        Self { board, rays: Vec::new() }
    }

    pub fn lit(board: Board) -> Self {
        // A small board can hold large chips, which would take longer than a frame to trace.
        if board.is_machine() && Layout::new(&board).unfolded_size() > MOST_ELEMENTS_TRACED {
            return Self::unlit(board);
        }
        Self { rays: rays_of_a_small_board(&board, board.brightest_case()), board }
    }

    /// A machine with a line for each beam that leads somewhere, whether or not it is lit. No chip is looked into.
    pub fn wired(board: Board) -> Self {
        let pieces: Vec<Piece> = board.pieces().cloned().collect();
        let mut rays = Vec::new();
        for net in nets_around(board.size, &pieces, &BTreeSet::new()).unwrap_or_default() {
            let source = pieces.iter().find(|piece| piece.at == net.source);
            let color = source.map(|piece| piece.color).filter(|color| !color.is_dark()).unwrap_or(Color::WHITE);
            let legs = net.legs.iter().filter(|leg| leg.to.is_some() && !net.inlets.is_empty());
            rays.extend(legs.map(|leg| Ray { from: leg.from, dir: leg.dir, lane: leg.lane, color, to: leg.to }));
        }
        Self { board, rays }
    }

    /// Fits it into `room`, and returns where it lies.
    pub fn paint(&self, painter: &Painter, room: Rect) -> Rect {
        let (size, board) = (self.board.size, &self.board);
        let extent = extent(size);
        let cell = (room.size() / extent).min_elem().max(0.0);
        let placement = Placement::new(size, Rect::from_center_size(room.center(), extent * cell));
        painter.rect(placement.rect, 3, TABLE, Stroke::new(1.0, RAISED), StrokeKind::Outside);
        let painter = painter.with_clip_rect(placement.rect);
        let step = board.pieces().count().div_ceil(MOST_PIECES).max(1);
        let (terrain, pieces): (Vec<_>, Vec<_>) = board.pieces().step_by(step).partition(|it| it.kind.is_terrain());
        for piece in terrain {
            painter.rect_filled(placement.square(piece.at), 0, if piece.kind == Kind::Wall { WALL } else { PIT });
        }
        for ray in self.rays.iter().take(MOST_RAYS) {
            let (start, along) = (placement.centre(ray.from), placement.heading(ray.dir));
            let end = ray.to.map_or(start + along * placement.rect.size().length(), |to| placement.centre(to));
            // A wide faint line stands in for the halo, under a thin one for the core.
            for (width, opacity) in [(0.34, 0.16), (0.1, 0.95)] {
                painter.line_segment(
                    [start, end],
                    Stroke::new(width * cell, screen_color(ray.color).gamma_multiply(opacity)),
                );
            }
        }
        for piece in pieces {
            paint_piece(&painter, &placement, piece);
        }
        placement.rect
    }
}

fn paint_piece(painter: &Painter, placement: &Placement, piece: &Piece) {
    let square = placement.square(piece.at);
    let (centre, cell) = (square.center(), square.width());
    let color = if piece.color.is_dark() { DIM } else { screen_color(piece.color) };
    match piece.kind {
        Kind::Chip => {
            let body = placement.covered_by(piece).shrink(0.12 * cell);
            painter.rect(body, 1, CHIP, Stroke::new(0.1 * cell, GOLD), StrokeKind::Inside)
        }
        Kind::Phosphor => painter.circle(centre, 0.3 * cell, PHOSPHOR, Stroke::new(0.08 * cell, DIM)),
        Kind::Sun => painter.circle_filled(centre, 0.42 * cell, color),
        kind if kind.is_target() => painter.circle(centre, 0.3 * cell, TABLE, Stroke::new(0.12 * cell, color)),
        Kind::Mirror | Kind::Splitter | Kind::Shade | Kind::Portal => {
            let half = placement.heading(piece.angle).rot90() * 0.45 * cell;
            painter.line_segment([centre - half, centre + half], Stroke::new(0.2 * cell, GOLD))
        }
        kind => painter.rect_filled(square.shrink(0.2 * cell), 1, if kind == Kind::Filter { color } else { GOLD }),
    };
}
