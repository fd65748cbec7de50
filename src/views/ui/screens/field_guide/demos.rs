//! The field guide's small boards: one for each kind of piece, already at work.

use std::sync::Arc;

use crate::rules::board::{Board, Case, Cell, Chip, Piece, Size, Snap, TableStep};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir, Kind, gate_output};

fn piece(kind: Kind, x: u16, y: u16, degrees: i32) -> Piece {
    Piece::new(kind, Cell::new(x, y)).facing(Dir::new(degrees / 15))
}

fn named(name: &str, piece: Piece) -> Piece {
    Piece { name: Some(name.into()), ..piece }
}

/// The level, and its board with the pieces that the reader may handle.
pub fn demo(kind: Kind) -> (Level, Board) {
    let sun = |x, y, degrees, color| piece(Kind::Sun, x, y, degrees).colored(color);
    let crystal = |x, y, color| piece(Kind::Crystal, x, y, 0).colored(color);
    let glyph =
        |x, letter: &str, color| Piece { letter: Some(letter.into()), ..piece(Kind::Glyph, x, 2, 0).colored(color) };
    let (daylight, any) = (sun(0, 2, 0, Color::WHITE), Color::DARK);
    let own = |x, y, degrees| piece(kind, x, y, degrees);
    let mirror = |x, y, degrees| piece(Kind::Mirror, x, y, degrees);
    let (fixed, placed) = match kind {
        Kind::Sun => {
            let suns = [(0, Color::RED), (2, Color::WHITE), (4, Color::BLUE)].map(|(y, color)| sun(0, y, 0, color));
            (suns.into(), vec![mirror(3, 2, 135)])
        }
        Kind::Wall | Kind::Pit => (vec![daylight, own(4, 1, 0), own(4, 2, 0), own(4, 3, 0)], vec![mirror(2, 4, 135)]),
        Kind::Glyph => {
            let word =
                vec![daylight, glyph(2, "S", Color::WHITE), glyph(4, "U", Color::YELLOW), glyph(5, "N", Color::YELLOW)];
            (word, vec![piece(Kind::Filter, 3, 2, 0).colored(Color::YELLOW)])
        }
        Kind::Crystal => (
            vec![
                sun(0, 2, 0, Color::GREEN),
                crystal(3, 4, Color::GREEN),
                crystal(3, 0, Color::RED),
                crystal(6, 2, any),
            ],
            vec![mirror(3, 2, 135)],
        ),
        Kind::Mirror => (vec![sun(0, 2, 0, Color::YELLOW), sun(6, 2, 180, Color::CYAN)], vec![own(3, 2, 135)]),
        Kind::Splitter => (vec![daylight, crystal(6, 2, any), crystal(3, 4, any)], vec![own(3, 2, 135)]),
        Kind::Prism => (vec![daylight, crystal(6, 2, any), crystal(3, 0, any)], vec![own(3, 2, 270)]),
        Kind::Filter => (
            vec![daylight, crystal(6, 2, Color::GREEN)],
            vec![own(4, 2, 0).colored(Color::CYAN), own(2, 2, 0).colored(Color::YELLOW)],
        ),
        Kind::Combiner => (
            vec![sun(2, 0, 90, Color::RED), sun(2, 4, 270, Color::BLUE), crystal(6, 2, Color::MAGENTA)],
            vec![own(2, 2, 0)],
        ),
        Kind::Portal => {
            let ends = [own(2, 2, 180), own(5, 4, 270)].map(|end| Piece { link: Some("p1".into()), ..end });
            ((0..5).map(|y| piece(Kind::Wall, 3, y, 0)).chain([daylight, crystal(5, 0, any)]).collect(), ends.into())
        }
        Kind::Bender => (vec![daylight, crystal(2, 0, any)], vec![own(4, 2, 180)]),
        Kind::Shade => (
            vec![sun(0, 2, 0, Color::RED), sun(5, 4, 270, Color::BLUE), crystal(5, 2, Color::BLUE)],
            vec![own(3, 2, 0)],
        ),
        Kind::Phosphor => {
            let ends = [named("in", daylight), named("out", crystal(6, 2, any))];
            (ends.map(|end| Piece { bits: 3, ..end }).into(), vec![own(3, 2, 0)])
        }
        Kind::Chip => {
            let suns = [named("a", sun(0, 1, 0, Color::WHITE)), named("b", daylight)];
            let crystals = [named("x", crystal(6, 1, any)), named("y", crystal(6, 2, any))];
            ([suns, crystals].concat(), vec![Piece { chip: Some(swapping_chip()), ..own(3, 1, 0) }])
        }
        _ if kind.is_gate() && kind.facts().ports == 1 => {
            (vec![named("a", sun(0, 2, 0, Color::CYAN)), named("out", crystal(6, 2, any))], vec![own(3, 2, 0)])
        }
        _ if kind.is_gate() => {
            let inputs = [named("a", sun(2, 0, 90, Color::CYAN)), named("b", sun(2, 4, 270, Color::MAGENTA))];
            (inputs.into_iter().chain([named("out", crystal(6, 2, any))]).collect(), vec![own(2, 2, 0)])
        }
        // A kind without a board of its own stands in a sunbeam.
        _ if kind.is_tool() => (vec![daylight], vec![own(3, 2, kind.facts().icon_degrees)]),
        _ => (vec![daylight, own(3, 2, 0)], Vec::new()),
    };
    let mut board = Board::new(Size::new(7, 5), fixed);
    board.snap = Snap::Fine;
    for piece in &placed {
        match &piece.chip {
            Some(chip) => board.tools.set_chip(chip, 1),
            None => board.tools.set(piece.tool(), board.tools.count(piece.tool()) + 1),
        }
    }
    match kind {
        Kind::Phosphor => board.steps = Arc::new(one_step_late()),
        Kind::Chip => board.cases = Arc::new(swapped_cases()),
        _ if kind.is_gate() => board.cases = Arc::new(truth_table(kind)),
        _ => {}
    }
    (
        Level { story: Some(kind.facts().guide.into()), ..Level::new(kind.name(), board.clone()) },
        board.with_placed(placed),
    )
}

/// Each colour comes out in the step after the one in which it went in.
fn one_step_late() -> Vec<TableStep> {
    let step = |(now, before): (u64, u64)| TableStep {
        inputs: [("in".into(), now)].into(),
        outputs: [("out".into(), before)].into(),
    };
    [(1, 0), (2, 1), (4, 2), (0, 4)].map(step).into()
}

/// Its first input goes to its second output, and its second to its first.
fn swapping_chip() -> Arc<Chip> {
    let suns = [("a", 0), ("b", 1)].map(|(name, y)| named(name, piece(Kind::Sun, 0, y, 0)));
    let crystals = [("x", 1), ("y", 0)].map(|(name, y)| named(name, piece(Kind::Crystal, 1, y, 0)));
    Arc::new(Chip::new("swap".into(), Size::new(2, 2), [suns, crystals].concat()).expect("it has pins, and is small"))
}

fn swapped_cases() -> Vec<Case> {
    let case = |(off, dark): (&str, &str)| Case { off: vec![off.into()], dark: vec![dark.into()] };
    [("b", "x"), ("a", "y")].map(case).into()
}

fn truth_table(gate: Kind) -> Vec<Case> {
    let inputs = if gate.facts().ports == 1 {
        &[[false, true], [true, true]][..]
    } else {
        &[[false, false], [false, true], [true, false], [true, true]]
    };
    let case = |&[a, b]: &[bool; 2]| {
        let light = |is_on| if is_on { Color::WHITE } else { Color::DARK };
        let is_dark = gate_output(piece(gate, 0, 0, 0).optic(), light(a), light(b)).is_dark();
        let names = |wanted: &[(&str, bool)]| wanted.iter().filter(|name| name.1).map(|name| name.0.into()).collect();
        Case { off: names(&[("a", !a), ("b", !b)]), dark: names(&[("out", is_dark)]) }
    };
    inputs.iter().map(case).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::{CpuTracer, Layout};

    #[test]
    fn each_demo_shows_its_kind_at_work() {
        for kind in Kind::ALL {
            let (_, board) = demo(kind);
            let layout = Layout::new(&board);
            assert!(board.pieces().any(|piece| piece.kind == kind), "{kind}");
            // The crystals' board shows some dark on purpose.
            assert_eq!(CpuTracer::default().wins(&board), layout.has_target() && kind != Kind::Crystal, "{kind}");
        }
    }
}
