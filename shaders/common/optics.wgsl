// The rules of light for one ray and one piece: the twin of `src/rules/optics/rules.rs`.

struct Direction {
    cos: i32,
    sin: i32,
    block_reach: i32,
    plate_reach: i32,
}

@group(0) @binding(0) var<uniform> directions: array<Direction, 24>;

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

fn sideways(dir: i32, away: vec2i) -> i32 {
    return lanes_aside(away, vec2i(directions[dir].cos, directions[dir].sin));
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
    let front = relative > 6 && relative < 18;
    let edge_on = relative == 6 || relative == 18;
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
            let side = sign(relative) * sign(12 - relative);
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
