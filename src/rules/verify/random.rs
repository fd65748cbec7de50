//! Random boards that exercise every rule.

use std::sync::Arc;

use rand::seq::{IndexedRandom as _, SliceRandom as _};
use rand::{RngExt as _, SeedableRng as _};

use crate::rules::board::{Board, Case, Cell, Label, Piece, Size};
use crate::rules::optics::{Color, Dir, Kind};

/// A generator that gives the same numbers on every machine.
pub type Random = rand_pcg::Pcg64;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// Mostly small boards, of every mix of kinds, with now and then a long or a crowded one.
pub fn random_board(random: &mut Random) -> Board {
    let (width, height, percent_full) = match random.random_range(0..40u32) {
        0 => (random.random_range(24..=48), random.random_range(24..=48), random.random_range(20..50u32)),
        1 => (random.random_range(100..=300), random.random_range(2..=40), 2),
        _ => (random.random_range(1..=18), random.random_range(1..=18), random.random_range(10..80)),
    };
    let size = Size::new(width, height);
    let mut cells: Vec<Cell> = size.cells().collect();
    cells.shuffle(random);
    cells.truncate(1 + size.area() * percent_full as usize / 100);

    // Right angles make long chains of hits, and so circuits; an uneven mix of kinds makes each rule matter.
    let step = *[1, 1, 3, 6].choose(random).unwrap_or(&1);
    let mut bag = vec![Kind::Sun, Kind::Mirror, Kind::Splitter];
    for kind in Kind::ALL {
        bag.extend(std::iter::repeat_n(kind, *[0, 0, 1, 1, 2, 5].choose(random).unwrap_or(&1)));
    }
    let mut pieces = Vec::new();
    while let Some(at) = cells.pop() {
        let kind = *bag.choose(random).unwrap_or(&Kind::Sun);
        let mut piece = random_piece(random, kind, at, step);
        if kind == Kind::Portal {
            let Some(other) = cells.pop() else { break };
            piece.link = Some(format!("p{}", pieces.len()).into());
            pieces.push(Piece { link: piece.link.clone(), ..random_piece(random, kind, other, step) });
        }
        pieces.push(piece);
    }
    let case_count = if random.random_ratio(1, 50) { 40 } else { *[1, 1, 1, 2, 4].choose(random).unwrap_or(&1) };
    let cases = (0..case_count).map(|_| random_case(random, &pieces)).collect();
    Board { cases: Arc::new(cases), ..Board::new(size, pieces) }
}

fn random_piece(random: &mut Random, kind: Kind, at: Cell, step: i32) -> Piece {
    let step = if kind.shape() == crate::rules::optics::Shape::Plate { step.min(3) } else { step };
    let mut piece = Piece::new(kind, at).facing(Dir::new(random.random_range(0..24) * step));
    if random.random_ratio(2, 3) {
        piece = piece.colored(Color::from_bits(random.random_range(1..8)));
    }
    piece.letter = (kind == Kind::Glyph).then(|| random.random_range('A'..='Z').to_string().into());
    piece.name = NAMES.choose(random).filter(|_| kind.takes_name()).map(|&name| name.into());
    piece
}

fn random_case(random: &mut Random, pieces: &[Piece]) -> Case {
    let mut some_names = |of_suns: bool| -> Vec<Label> {
        let bears = |piece: &Piece, name| (piece.kind == Kind::Sun) == of_suns && piece.name.as_deref() == Some(name);
        let borne = NAMES.into_iter().filter(|&name| pieces.iter().any(|piece| bears(piece, name)));
        borne.filter(|_| random.random_ratio(1, 4)).map(Label::from).collect()
    };
    Case { off: some_names(true), dark: some_names(false) }
}
