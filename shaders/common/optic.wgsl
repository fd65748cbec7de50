// A piece as light sees it, and the geometry that casting needs too. `optics.wgsl` has the other rules of light.

struct Optic {
    kind: u32,
    angle: i32,
    color: u32,
}

// The direction that lies `steps` of 15 degrees clockwise from `dir`. Their sum must be at least -48.
fn turned(dir: i32, steps: i32) -> i32 {
    return i32(u32(dir + steps + 48) % 24u);
}

// How many lanes to the right of a piece's centre a ray in lane 0 passes, when the piece is `away` cells from the ray's
// start. `heading` is the ray's cosine and sine, times 65,536. A lane is a 32nd of a cell, and halves round away from zero.
fn lanes_aside(away: vec2i, heading: vec2i) -> i32 {
    let across = away.x * heading.y - away.y * heading.x;
    return sign(across) * ((abs(across) + 1024) >> 11u);
}

// False when no ray can ever leave this piece in `dir`.
fn can_send(optic: Optic, dir: i32) -> bool {
    switch optic.kind {
        case WALL, PIT, CRYSTAL, SHADE: {
            return false;
        }
        case BENDER: {
            return dir == turned(optic.angle, 3);
        }
        case MIRROR, SPLITTER: {
            return turned(dir, -optic.angle) % 12 != 6;
        }
        case PORTAL: {
            // Light comes only out of its mouth.
            return turned(dir, 5 - optic.angle) <= 10;
        }
        default: {
            // A source shines only where it points. Anything else may pass light on in any direction.
            return dir == optic.angle || !is_one_of(optic.kind, SOURCES);
        }
    }
}
