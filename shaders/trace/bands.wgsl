// An index of the board that lets a ray skip empty space. `src/rules/trace/bands.rs` is the twin.
//
// An orientation is a direction together with its opposite. For each one the board is sheared until its rays run
// level, and is then cut into horizontal bands, each one cell high. A ray stays in the band in which it starts. A band
// has four bits for each column, one for each cell that a ray in the band could touch there. A bit is set if a piece in
// that cell may stop such a ray, so a ray need test only the set bits, which lie in the order in which it meets them.
//
// In memory a band is four words of summary, and then its own words, each of which holds eight columns. The summary has
// a bit for each of those words that is not zero.

// The height of one cell. Heights are fixed-point numbers with 16 bits of fraction.
const ONE = 65536;
// How many of a band's four rows of cells lie below it.
const ROWS_BELOW = 2;

// An outline is the shape that a piece shows to light. 0 to 11 are a plate at each angle, less any half turn.
const BLOCK_OUTLINE = 12u;
const DISC_OUTLINE = 13u;

fn outline_of(pose: u32) -> u32 {
    let kind = kind_of(pose);
    let unturned = select(DISC_OUTLINE, BLOCK_OUTLINE, is_one_of(kind, BLOCKS));
    return select(unturned, u32(angle_of(pose)) % 12u, is_one_of(kind, PLATES));
}

// The lowest member of a set of directions, after so many have been skipped.
fn nth_direction(directions: u32, skipped: u32) -> u32 {
    var rest = directions;
    for (var number = 0u; number < skipped; number++) {
        rest &= rest - 1u;
    }
    return firstTrailingBit(rest);
}

// The shear that makes one orientation level on the board that is being cast.
struct Shear {
    is_steep: bool,
    is_flipped: bool,
    slope: i32,
    // The last column and the last row.
    last: vec2i,
}

fn shear_of(table: DirectionTable) -> Shear {
    let last = vec2i(i32(params.casting.width), i32(params.casting.height)) - 1;
    let is_steep = table.is_steep != 0u;
    return Shear(is_steep, table.is_flipped != 0u, table.slope, select(last, last.yx, is_steep));
}

fn reach_of(table: DirectionTable, outline: u32) -> i32 {
    let pair = select(table.reaches.xy, table.reaches.zw, outline >= 8u);
    let word = select(pair.x, pair.y, (outline & 4u) != 0u);
    return i32((word >> (8u * (outline & 3u))) & 255u);
}

// The height of a column's first row. Each column is lifted by as much as a ray has yet to rise before the last.
fn floor_of(shear: Shear, column: i32) -> i32 {
    return ROWS_BELOW * ONE + (shear.last.x - column) * shear.slope;
}

fn flipped(shear: Shear, row: i32) -> i32 {
    return select(row, shear.last.y - row, shear.is_flipped);
}

// A cell's column, and its height on the sheared board.
fn sheared(shear: Shear, cell: vec2i) -> vec2i {
    let at = select(cell, cell.yx, shear.is_steep);
    return vec2i(at.x, floor_of(shear, at.x) + flipped(shear, at.y) * ONE);
}

// The number of the bit for the sheared cell `at`, counted along the whole band.
fn bit_of(band: i32, at: vec2i) -> u32 {
    return u32(4 * at.x + (at.y >> 16u) - band + ROWS_BELOW);
}

// The cell that a bit of a band stands for. This undoes `bit_of` and `sheared`.
fn cell_at(shear: Shear, band: i32, bit: u32) -> vec2i {
    let column = i32(bit >> 2u);
    let whole_height = band - ROWS_BELOW + i32(bit & 3u);
    let at = vec2i(column, flipped(shear, whole_height - (floor_of(shear, column) >> 16u)));
    return select(at, at.yx, shear.is_steep);
}

// The index in `bands` of a band's summary. A direction shares its bands with its opposite.
fn start_of_band(dir: u32, shear: Shear, band: i32) -> u32 {
    let words_per_band = SUMMARY_WORDS + u32(shear.last.x) / 8u + 1u;
    return params.casting.band_starts[dir % 12u / 4u][dir % 4u] + u32(band) * words_per_band;
}
