// A piece as light sees it, and the rules that need no table.

struct Optic {
    kind: u32,
    angle: i32,
    color: u32,
}

fn turned(dir: i32, steps: i32) -> i32 {
    return i32(u32(dir + steps + 48) % 24u);
}

// How many lanes to the right of a cell the centre lane passes. `heading` is the cosine and sine.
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
        default: {
            return dir == optic.angle || !is_one_of(optic.kind, SOURCES);
        }
    }
}
