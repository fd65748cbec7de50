//! Where the levels of one chapter lie on the map.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::rules::board::Size;
use crate::views::ui::board::camera::{Camera, Placement};

/// The largest size of a tile, in points. It is also the shape that suits a tile best.
const LARGEST_TILE: Vec2 = vec2(330.0, 264.0);
/// About so many points make a cell of the table.
const TABLE_CELL: f32 = 56.0;
/// The table's two rims together are this many cells wide.
const TABLE_RIMS: f32 = 0.72;
/// A tile that is narrower than this gives its title two rows.
const ONE_ROW_OF_TITLE: f32 = 116.0;

/// A level's picture, and under it its light and its title.
#[derive(Clone, Copy)]
pub struct Tile {
    pub rect: Rect,
    pub picture: Rect,
    /// The centre of the level's light, whose `radius` is in points.
    pub centre: Pos2,
    pub radius: f32,
    pub title: Rect,
    pub title_rows: usize,
}

impl Tile {
    fn new(rect: Rect) -> Self {
        let inner = rect.shrink(0.05 * rect.size().min_elem());
        let radius = (0.085 * rect.height()).clamp(8.0, 18.0);
        let title_rows = if inner.width() < ONE_ROW_OF_TITLE { 2 } else { 1 };
        let title_height = title_rows as f32 * (1.1 * radius).max(12.0);
        let (upper, title) = inner.split_top_bottom_at_y(inner.bottom() - title_height);
        let centre = pos2(rect.center().x, upper.bottom() - 1.2 * radius);
        Self { rect, picture: upper.with_max_y(centre.y - 1.35 * radius), centre, radius, title, title_rows }
    }
}

/// An empty table that fills `room`.
pub fn table_in(room: Rect) -> Placement {
    let cells = (room.size() / TABLE_CELL).round().max(Vec2::splat(1.0));
    let cell = (room.height() / (cells.y + TABLE_RIMS)).max(1.0);
    let table = Size::new((room.width() / cell - TABLE_RIMS).clamp(1.0, 200.0) as u16, cells.y.min(200.0) as u16);
    Camera::default().placement(table, room)
}

/// The table that fills `room`, and on it rows of tiles that are as large as they can be.
pub fn lay_tiles(count: usize, room: Rect) -> (Placement, Vec<Tile>) {
    let placement = table_in(room);
    let field = placement.rect.shrink(2.0);
    let pitch = |columns: usize| field.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    // The number of columns is the one that gives the largest tiles, with a bonus for leaving no row short. Of
    // two that are as good it is the smaller, whose rows are more even.
    let merit = |columns: &usize| {
        (pitch(*columns) / LARGEST_TILE).min_elem() * if count.is_multiple_of(*columns) { 1.12 } else { 1.0 }
    };
    let columns = (1..=count).rev().max_by(|one, other| merit(one).total_cmp(&merit(other))).unwrap_or(1);
    let pitch = pitch(columns).min(LARGEST_TILE);
    let rows = count.div_ceil(columns);
    let tile = |place: usize| {
        let (row, column) = (place / columns, place % columns);
        let in_this_row = columns.min(count - row * columns);
        let from_the_middle =
            vec2(column as f32 - (in_this_row - 1) as f32 / 2.0, row as f32 - (rows - 1) as f32 / 2.0);
        Tile::new(Rect::from_center_size(
            field.center() + from_the_middle * pitch,
            pitch.min(vec2(pitch.x, 0.95 * pitch.x)),
        ))
    };
    (placement, (0..count).map(tile).collect())
}
