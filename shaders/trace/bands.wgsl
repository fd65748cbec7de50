// Bits that say where a piece may be in the way of a ray: the twin of `src/rules/trace/bands.rs`.
//
// A band is four words of summary and then its own words, each eight columns of four rows.

struct Course {
    // One byte for each outline: a plate's angle less any half turn, then a block and a disc.
    reaches: vec4u,
    is_steep: u32,
    is_flipped: u32,
    is_backward: u32,
    slope: i32,
    lane_height: i32,
    cos: i32,
    sin: i32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> courses: array<Course, 24>;

const ONE = 65536;
const ROWS_BELOW = 2;
const SUMMARY_WORDS = 4u;

// The board as one course sees it.
struct Shear {
    is_steep: bool,
    is_flipped: bool,
    slope: i32,
    // The last column and row.
    last: vec2i,
}

fn shear_of(course: Course) -> Shear {
    let last = vec2i(i32(params.width), i32(params.height)) - 1;
    let is_steep = course.is_steep != 0u;
    return Shear(is_steep, course.is_flipped != 0u, course.slope, select(last, last.yx, is_steep));
}

fn reach_of(course: Course, outline: u32) -> i32 {
    let pair = select(course.reaches.xy, course.reaches.zw, outline >= 8u);
    return i32((select(pair.x, pair.y, (outline & 4u) != 0u) >> (8u * (outline & 3u))) & 255u);
}

fn floor_of(shear: Shear, column: i32) -> i32 {
    return ROWS_BELOW * ONE + (shear.last.x - column) * shear.slope;
}

fn flipped(shear: Shear, row: i32) -> i32 {
    return select(row, shear.last.y - row, shear.is_flipped);
}

// A cell's column and height.
fn sheared(shear: Shear, cell: vec2i) -> vec2i {
    let at = select(cell, cell.yx, shear.is_steep);
    return vec2i(at.x, floor_of(shear, at.x) + flipped(shear, at.y) * ONE);
}

// The number of a cell's bit, counted along the whole band.
fn bit_of(band: i32, at: vec2i) -> u32 {
    return u32(4 * at.x + (at.y >> 16u) - band + ROWS_BELOW);
}

fn cell_at(shear: Shear, band: i32, bit: u32) -> vec2i {
    let column = i32(bit >> 2u);
    let at = vec2i(column, flipped(shear, band - ROWS_BELOW + i32(bit & 3u) - (floor_of(shear, column) >> 16u)));
    return select(at, at.yx, shear.is_steep);
}

// A direction shares its bands with its opposite.
fn start_of_band(dir: u32, shear: Shear, band: i32) -> u32 {
    return params.band_starts[dir % 12u / 4u][dir % 4u] + u32(band) * (SUMMARY_WORDS + u32(shear.last.x) / 8u + 1u);
}
