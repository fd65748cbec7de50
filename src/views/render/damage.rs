//! Finds which parts of the UI have changed since the last frame, and which hold anything at all.
//!
//! egui builds the whole UI anew in every frame and does not say what changed. So the picture is cut into square tiles,
//! and each tile gets a hash of all the triangles that may touch it, in the order in which they are painted. A tile whose
//! hash is the same as in the last frame looks the same.

use egui::epaint::util::hash;
use egui::epaint::{Mesh, Primitive};
use egui::{ClippedPrimitive, Color32, Rect};

use super::region::Region;
use super::{Icon, Overlay};

/// The side of a tile, in pixels.
const TILE: u32 = 32;
/// The hash of a tile that nothing touches.
const EMPTY: u64 = 0;
/// Each changed region costs one run through all the UI's triangles, so more than this many are joined into one.
const MOST_CHANGED_REGIONS: usize = 4;

pub struct TileHashes {
    /// The picture's size in pixels.
    size: [u32; 2],
    columns: u32,
    /// The hash of each tile, row by row.
    hashes: Vec<u64>,
}

impl TileHashes {
    pub fn of(overlay: &Overlay, size: [u32; 2]) -> Self {
        let [columns, rows] = size.map(|side| side.div_ceil(TILE));
        let mut tiles = Self { size, columns, hashes: vec![EMPTY; (columns * rows) as usize] };
        for ClippedPrimitive { clip_rect, primitive } in &overlay.primitives {
            let clip = Region::touched_by(overlay.in_pixels(*clip_rect), size);
            let (rect, icon) = match primitive {
                Primitive::Mesh(mesh) => {
                    tiles.add_mesh(mesh, clip, overlay.pixels_per_point);
                    continue;
                }
                Primitive::Callback(callback) => (callback.rect, callback.callback.downcast_ref::<Icon>()),
                Primitive::Clear(rect) => (*rect, None),
            };
            let rect = overlay.in_pixels(rect);
            let edges = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::to_bits);
            tiles.add(Region::touched_by(rect, size).within(clip), hash((edges, clip, icon.map(|icon| icon.word()))));
        }
        tiles
    }

    fn add_mesh(&mut self, mesh: &Mesh, clip: Region, pixels_per_point: f32) {
        let shared = hash((mesh.texture_id, clip, pixels_per_point.to_bits()));
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            if corners.iter().all(|corner| corner.color == Color32::TRANSPARENT) {
                continue;
            }
            let bounds = Rect::from_points(&corners.map(|corner| corner.pos)) * pixels_per_point;
            self.add(Region::touched_by(bounds, self.size).within(clip), hash((shared, bytemuck::bytes_of(&corners))));
        }
    }

    /// Mixes `item` into the hash of every tile that `region` touches.
    fn add(&mut self, region: Region, item: u64) {
        let columns = region.left / TILE..region.right.div_ceil(TILE);
        for row in region.top / TILE..region.bottom.div_ceil(TILE) {
            let [first, end] = [columns.start, columns.end].map(|column| (row * self.columns + column) as usize);
            for tile in &mut self.hashes[first..end] {
                // The rotation makes the order count, and the odd factor spreads each bit over the higher ones.
                *tile = (tile.rotate_left(23) ^ item).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
    }

    /// The pixels of the tiles `first..end` of a row.
    fn pixels_of(&self, row: u32, first: u32, end: u32) -> Region {
        let tiles = Region { left: first * TILE, top: row * TILE, right: end * TILE, bottom: (row + 1) * TILE };
        tiles.within(Region::whole(self.size))
    }

    fn rows(&self) -> impl Iterator<Item = (u32, &[u64])> {
        (0..).zip(self.hashes.chunks(self.columns as usize))
    }

    /// A few regions that hold every tile that differs from `before`, which has the same size.
    pub fn changed_since(&self, before: &Self) -> Vec<Region> {
        debug_assert_eq!(self.size, before.size);
        let mut regions: Vec<Region> = Vec::new();
        for ((row, now), (_, then)) in self.rows().zip(before.rows()) {
            let differs = |&column: &u32| now[column as usize] != then[column as usize];
            let (Some(first), Some(last)) = ((0..self.columns).find(differs), (0..self.columns).rfind(differs)) else {
                continue;
            };
            // A row's changes are one span, which joins the span of the row above if that changed too.
            let changed = self.pixels_of(row, first, last + 1);
            match regions.last_mut() {
                Some(above) if above.bottom == changed.top => *above = above.joined_with(changed),
                _ => regions.push(changed),
            }
        }
        if regions.len() > MOST_CHANGED_REGIONS {
            return regions.into_iter().reduce(Region::joined_with).into_iter().collect();
        }
        regions
    }

    /// Each unbroken run, along a row, of the tiles that hold anything.
    pub fn occupied(&self) -> Vec<Region> {
        let mut runs = Vec::new();
        for (row, hashes) in self.rows() {
            let mut column = 0;
            for run in hashes.chunk_by(|&one, &next| (one == EMPTY) == (next == EMPTY)) {
                let end = column + run.len() as u32;
                if run[0] != EMPTY {
                    runs.push(self.pixels_of(row, column, end));
                }
                column = end;
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    /// Squares of ten pixels in a picture of 300×200, each by its top left corner.
    fn squares(squares: &[(f32, f32, Color32)]) -> TileHashes {
        let mut mesh = Mesh::default();
        for &(x, y, color) in squares {
            mesh.add_colored_rect(Rect::from_min_max(pos2(x, y), pos2(x + 10.0, y + 10.0)), color);
        }
        let primitives = vec![ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) }];
        TileHashes::of(&Overlay { primitives, pixels_per_point: 1.0 }, [300, 200])
    }

    const fn region(left: u32, top: u32, right: u32, bottom: u32) -> Region {
        Region { left, top, right, bottom }
    }

    #[test]
    fn only_the_tiles_that_something_left_or_entered_have_changed() {
        let still = (290.0, 5.0, Color32::RED);
        let before = squares(&[still, (5.0, 70.0, Color32::BLUE)]);
        assert_eq!(squares(&[still, (5.0, 70.0, Color32::BLUE)]).changed_since(&before), []);
        let after = squares(&[still, (60.0, 195.0, Color32::BLUE), (100.0, 100.0, Color32::TRANSPARENT)]);
        assert_eq!(after.changed_since(&before), [region(0, 64, 32, 96), region(32, 192, 96, 200)]);
        assert_eq!(after.occupied(), [region(288, 0, 300, 32), region(32, 192, 96, 200)]);
    }

    #[test]
    fn the_order_of_painting_counts() {
        let (red, blue) = ((5.0, 5.0, Color32::RED), (8.0, 8.0, Color32::BLUE));
        assert_eq!(squares(&[red, blue]).changed_since(&squares(&[blue, red])), [region(0, 0, 32, 32)]);
    }
}
