// The rules of light for one ray and one piece: the twin of `src/optics/rules.rs`.

struct Direction {
    cos: i32,
    sin: i32,
    block_reach: i32,
    plate_reach: i32,
}

@group(0) @binding(0) var<uniform> directions: array<Direction, 24>;

struct Optic {
    kind: u32,
    angle: i32,
    color: u32,
}

// A dark beam is no beam.
struct Beam {
    dir: i32,
    lane: i32,
    color: u32,
}

struct Scatter {
    first: Beam,
    second: Beam,
    left: u32,
    right: u32,
    // `first` has yet to pass through `exit_portal`.
    teleports: bool,
}

fn turned(dir: i32, steps: i32) -> i32 {
    return i32(u32(dir + steps + 48) % 24u);
}

fn sideways(dir: i32, away: vec2i) -> i32 {
    let across = away.x * directions[dir].sin - away.y * directions[dir].cos;
    return sign(across) * ((abs(across) + 1024) >> 11u);
}

fn reach(optic: Optic, dir: i32) -> i32 {
    if is_one_of(optic.kind, BLOCKS) {
        return directions[dir].block_reach;
    }
    if is_one_of(optic.kind, PLATES) {
        return directions[turned(dir, -optic.angle)].plate_reach;
    }
    return select(DISC_REACH, -1, is_one_of(optic.kind, HOLES));
}

fn scatter(optic: Optic, beam: Beam) -> Scatter {
    let relative = turned(beam.dir, -optic.angle);
    let front = directions[relative].cos < 0;
    let edge_on = directions[relative].cos == 0;
    let reflected = Beam(turned(optic.angle, 12 - relative), -beam.lane, beam.color);
    var out = Scatter();
    switch optic.kind {
        case GLYPH: {
            out.first = beam;
        }
        case MIRROR: {
            if !edge_on {
                out.first = reflected;
            }
        }
        case SPLITTER: {
            if !edge_on {
                out.first = beam;
                out.second = reflected;
            }
        }
        case PRISM: {
            out.first = beam;
            let side = sign(directions[relative].sin);
            if side != 0 {
                out.second = Beam(turned(beam.dir, -6 * side), 0, beam.color);
            }
        }
        case FILTER: {
            out.first = Beam(beam.dir, beam.lane, beam.color & optic.color);
        }
        case BENDER: {
            if front {
                out.first = Beam(turned(optic.angle, 3), 0, beam.color);
            }
        }
        case PORTAL: {
            if front {
                out.first = beam;
                out.teleports = true;
            }
        }
        case NOT: {
            out.left = select(0u, beam.color, relative <= 3 || relative >= 21);
        }
        case COMBINER, AND, OR, XOR, NAND, NOR: {
            out.left = select(0u, beam.color, relative >= 3 && relative <= 9);
            out.right = select(0u, beam.color, relative >= 15 && relative <= 21);
        }
        default: {}
    }
    return out;
}

fn exit_portal(optic: Optic, partner_angle: i32, beam: Beam) -> Beam {
    return Beam(turned(partner_angle, 12 - (beam.dir - optic.angle)), -beam.lane, beam.color);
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

fn gate_output(gate: Optic, left: u32, right: u32) -> u32 {
    let a = left != 0u;
    let b = right != 0u;
    var open = false;
    switch gate.kind {
        case COMBINER, AND: { open = a && b; }
        case OR: { open = a || b; }
        case XOR: { open = a != b; }
        case NOT: { open = !a; }
        case NAND: { open = !(a && b); }
        case NOR: { open = !(a || b); }
        default: {}
    }
    return select(0u, select(gate.color, left | right, gate.kind == COMBINER), open);
}

fn is_lit(wanted: u32, arrivals: u32) -> bool {
    return select(arrivals == (1u << wanted), arrivals != 0u, wanted == 0u);
}
