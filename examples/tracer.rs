//! A tracer in Rust, written from docs/rules.md, and the test that holds it against Solstice's own.
//!
//!     cargo test --no-default-features --example tracer
//!     cargo run --no-default-features --example tracer

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use solstice::{Board, Case, CaseTrace, Engine, Piece, Ray, Status, Trace};

/// A colour is three bits: red 1, green 2 and blue 4.
const COLORS: [&str; 8] = ["dark", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// The rays of a round. Each is the index of the piece that it leaves, a direction and a lane, with its colour and the
/// index of the piece that it ends on.
type Rays = BTreeMap<(usize, i32, i32), (usize, Option<usize>)>;

struct MyTracer;

impl Engine for MyTracer {
    fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn Error>> {
        let pieces = board.pieces();
        let targets: Vec<usize> =
            (0..pieces.len()).filter(|&i| matches!(pieces[i].kind(), "glyph" | "crystal")).collect();
        let mut is_won = !targets.is_empty();
        let mut cases = Vec::new();
        for case in board.cases() {
            let (status, rounds, rays) = settle(&pieces, &case);
            is_won &= status == Status::Stable;
            let mut lit = Vec::new();
            for &index in &targets {
                let target = &pieces[index];
                let arrivals: BTreeSet<usize> =
                    rays.values().filter(|(_, end)| *end == Some(index)).map(|&(color, _)| color).collect();
                let wanted = color_of(target);
                let is_lit = !arrivals.is_empty() && (wanted == 0 || arrivals.iter().all(|&color| color == wanted));
                is_won &= if is_named(target, case.dark()) { arrivals.is_empty() } else { is_lit };
                if is_lit {
                    lit.push(target.at());
                }
            }
            let mut listed = Vec::new();
            for ((start, d, lane), (color, end)) in rays {
                listed.push(Ray::new(pieces[start].at(), 15 * d, lane, COLORS[color], end.map(|i| pieces[i].at()))?);
            }
            cases.push(CaseTrace::new(status, rounds, lit, listed));
        }
        Ok(Trace::new(is_won, cases))
    }
}

/// The status, the number of rounds, and the last round's rays.
fn settle(pieces: &[Piece], case: &Case) -> (Status, u32, Rays) {
    // A sun is treated as a gate that is open from the start and never changes.
    let shines = |piece: &Piece| piece.kind() == "sun" && !is_named(piece, case.off());
    let mut outputs: Vec<usize> = pieces.iter().map(|piece| if shines(piece) { color_of(piece) } else { 0 }).collect();
    let mut remembered = Vec::new();
    let mut rays_in_all = 0;
    for round in 1..=4096u32 {
        let rays = flood(pieces, &outputs);
        rays_in_all += rays.len();
        if rays.len() > 4_194_304 || rays_in_all > 33_554_432 {
            return (Status::Overloaded, round, Rays::new());
        }
        let mut ports = vec![[0, 0]; pieces.len()];
        for (&(_, d, _), &(color, end)) in &rays {
            let Some(end) = end else { continue };
            match (pieces[end].kind() == "not", (d - angle_of(&pieces[end])).rem_euclid(24)) {
                (true, 0..=3 | 21..=23) | (false, 3..=9) => ports[end][0] |= color,
                (false, 15..=21) => ports[end][1] |= color,
                _ => {}
            }
        }
        let following: Vec<usize> =
            (0..pieces.len()).map(|i| output(&pieces[i], ports[i]).unwrap_or(outputs[i])).collect();
        if following == outputs {
            return (Status::Stable, round, rays);
        }
        if following == remembered {
            return (Status::Unstable, round, rays);
        }
        if round.is_power_of_two() {
            remembered = following.clone();
        }
        outputs = following;
    }
    (Status::Overloaded, 4096, Rays::new())
}

/// What a piece emits in the next round, if it is a gate or a combiner.
fn output(piece: &Piece, [left, right]: [usize; 2]) -> Option<usize> {
    let (a, b) = (left != 0, right != 0);
    let is_open = match piece.kind() {
        "combiner" => return Some(if a && b { left | right } else { 0 }),
        "and" => a && b,
        "or" => a || b,
        "xor" => a != b,
        "not" => !a,
        "nand" => !(a && b),
        "nor" => !(a || b),
        _ => return None,
    };
    Some(if is_open { color_of(piece) } else { 0 })
}

/// Follows the light that each piece emits, until no ray is new or gains a channel.
fn flood(pieces: &[Piece], outputs: &[usize]) -> Rays {
    let mut rays = Rays::new();
    let mut waiting: Vec<_> = (0..pieces.len()).map(|i| ((i, angle_of(&pieces[i]), 0), outputs[i])).collect();
    while let Some((ray, color)) = waiting.pop() {
        let held = rays.get(&ray).map_or(0, |&(held, _)| held);
        if color & !held == 0 {
            continue;
        }
        let (start, d, lane) = ray;
        let hit = cast(pieces, pieces[start].at(), d, lane);
        rays.insert(ray, (held | color, hit.map(|(end, _)| end)));
        let Some((end, offset)) = hit else { continue };
        let (piece, a) = (&pieces[end], angle_of(&pieces[end]));
        let mut send = |from, d: i32, lane, color| waiting.push(((from, d.rem_euclid(24), lane), color));
        match piece.kind() {
            "glyph" => send(end, d, offset, color),
            "filter" => send(end, d, offset, color & color_of(piece)),
            "mirror" if cos(d - a) != 0 => send(end, 2 * a + 12 - d, -offset, color),
            "splitter" if cos(d - a) != 0 => {
                send(end, d, offset, color);
                send(end, 2 * a + 12 - d, -offset, color);
            }
            "prism" => {
                send(end, d, offset, color);
                if let Some(side) = [d - 6, d + 6].into_iter().find(|side| cos(side - a) > 0) {
                    send(end, side, 0, color);
                }
            }
            "bender" if cos(d - a) < 0 => send(end, a + 3, 0, color),
            "portal" if cos(d - a) < 0 => {
                if let Some(partner) = (0..pieces.len()).find(|&i| i != end && pieces[i].link() == piece.link()) {
                    send(partner, angle_of(&pieces[partner]) + 12 - (d - a), -offset, color);
                }
            }
            _ => {}
        }
    }
    rays
}

/// The index of the piece that a ray ends on, and the offset at which it arrives.
fn cast(pieces: &[Piece], from: [u16; 2], d: i32, lane: i32) -> Option<(usize, i32)> {
    let (cos_d, sin_d) = (cos(d), cos(d - 6));
    let hits = pieces.iter().enumerate().filter_map(|(index, piece)| {
        let [dx, dy] = [0, 1].map(|axis| i32::from(piece.at()[axis]) - i32::from(from[axis]));
        let (ahead, cross) = (dx * cos_d + dy * sin_d, dx * sin_d - dy * cos_d);
        let offset = lane + cross.signum() * ((cross.abs() + 1024) / 2048);
        if ahead > 0 && offset.abs() <= reach(piece, d) { Some((ahead, index, offset)) } else { None }
    });
    hits.min().map(|(_, index, offset)| (index, offset))
}

/// The greatest offset at which a ray in direction `d` hits the piece.
fn reach(piece: &Piece, d: i32) -> i32 {
    match piece.kind() {
        "pit" => -1,
        "wall" => [15, 19, 21, 22, 21, 19][d as usize % 6],
        "mirror" | "splitter" | "shade" | "portal" => {
            [15, 14, 12, 10, 7, 3, 1, 3, 7, 10, 12, 14][(d - angle_of(piece)).rem_euclid(12) as usize]
        }
        _ => 12,
    }
}

/// The cosine of so many steps of 15°, times 65,536.
fn cos(d: i32) -> i32 {
    (65536.0 * f64::from(15 * d).to_radians().cos()).round() as i32
}

fn angle_of(piece: &Piece) -> i32 {
    piece.degrees() / 15
}

fn color_of(piece: &Piece) -> usize {
    COLORS.iter().position(|&name| Some(name) == piece.color()).unwrap_or(0)
}

fn is_named(piece: &Piece, names: &[String]) -> bool {
    names.iter().any(|name| Some(name.as_str()) == piece.name())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(mismatch) = solstice::compare(&mut MyTracer, 500, 1)? {
        println!("{mismatch}");
        std::process::exit(1);
    }
    println!("No difference.");
    Ok(())
}

#[test]
fn my_tracer_follows_the_rules() {
    solstice::assert_agrees(&mut MyTracer, 500);
}
