// Unpacks a record of Solstice's beam buffer. Use this in place of the record's bits, which may change.

// Lengths are in cells. The board's top left corner is (0, 0), x runs to the right, and y runs down.
struct SolsticeRay {
    // Level with the centre of the piece that the ray leaves, and as far to one side of it as the ray's lane says.
    start: vec2f,
    // Level with the centre of the piece that the ray ends on, or far outside the board if it ends on none.
    end: vec2f,
    // The unit vector along which the light travels.
    direction: vec2f,
    // Red, green and blue, each 0 or 1.
    color: vec3f,
    leaves_board: bool,
}

fn solstice_cell_center(piece: u32) -> vec2f {
    return vec2f(f32(piece & 1023u), f32((piece >> 10u) & 1023u)) + 0.5;
}

fn solstice_ray(record: vec3u) -> SolsticeRay {
    let angle = radians(15.0 * f32((record.z >> 5u) & 31u));
    let direction = vec2f(cos(angle), sin(angle));
    let lane = f32(record.z & 31u) - 15.0;
    let start = solstice_cell_center(record.x) + vec2f(-direction.y, direction.x) * lane / 32.0;
    let leaves_board = record.y == 0xffffffffu;
    // No two points of the largest board are 2048 cells apart.
    let travelled = select(dot(solstice_cell_center(record.y) - start, direction), 2048.0, leaves_board);
    let color = vec3f((vec3u(record.z) >> vec3u(10u, 11u, 12u)) & vec3u(1u));
    return SolsticeRay(start, start + direction * travelled, direction, color, leaves_board);
}
