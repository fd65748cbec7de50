// The rules of light for one ray and one piece, which `docs/rules.md` states. `src/rules/optics/rules.rs` is the twin.

// Light as it arrives at a piece or leaves it. The lane is measured from that piece's centre. A dark beam is no beam.
struct Beam {
    dir: i32,
    lane: i32,
    color: u32,
}

// What becomes of a beam that meets a piece. All zero means that it is absorbed.
struct Scatter {
    // The beams that leave the piece.
    first: Beam,
    second: Beam,
    // The colours that feed a gate's ports. A piece that has only a back port counts it as its left.
    left: u32,
    right: u32,
    // Whether `first` has yet to pass through `exit_portal`.
    teleports: bool,
}

fn scatter(optic: Optic, beam: Beam) -> Scatter {
    // The beam's direction as the piece sees it: 0 is the way that the piece points, and 12 is straight at its front.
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
            // The copy leaves at a right angle, on the side to which the prism points. A beam along its axis has none.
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
        case NOT, PHOSPHOR, CHIP: {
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

// How a beam that has entered the portal `optic` leaves its partner.
fn exit_portal(optic: Optic, partner_angle: i32, beam: Beam) -> Beam {
    return Beam(turned(partner_angle, 12 - (beam.dir - optic.angle)), -beam.lane, beam.color);
}

// What a gate or combiner emits in the next round, given the colours at its ports.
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

// Whether a target is lit. `arrivals` has a bit for each colour of ray that ends on it. A `wanted` of zero takes any.
fn is_lit(wanted: u32, arrivals: u32) -> bool {
    return select(arrivals == (1u << wanted), arrivals != 0u, wanted == 0u);
}
