//! Builds a machine from a list of gates, for tests and benchmarks that need a circuit of known behaviour.
//!
//! Each part gets a tile three cells high, and every wire is a pair of portals. Here a gate `G` is fed by the portals
//! `p`, and its beam passes a splitter `\` for each port that it feeds, which sends a copy into a portal `o`.
//!
//! ```text
//! . p . . .
//! . G \ \ #
//! . p o o .
//! ```

use super::circuits::{EAST_TO_SOUTH, NORTH, SOUTH};
use super::random::add_portal_pair;
use crate::rules::board::{Board, Cell, Piece, Size};
use crate::rules::optics::{Dir, Kind};

const BOARD_WIDTH: u16 = 512;

/// What one part emits.
#[derive(Clone, Copy, Debug)]
pub struct Net(usize);

/// The parts, each with the nets that feed its ports.
#[derive(Default)]
pub struct Schematic(Vec<(Piece, Vec<Net>)>);

impl Schematic {
    /// The bits of a new input, from the lowest.
    pub fn input(&mut self, name: &str, bits: u8) -> Vec<Net> {
        (0..bits).map(|place| self.add(terminal(Kind::Sun, name, place), &[])).collect()
    }

    pub fn output(&mut self, name: &str, bits: &[Net]) {
        for (place, &bit) in (0..).zip(bits) {
            self.add(terminal(Kind::Crystal, name, place), &[bit]);
        }
    }

    /// A gate or a phosphor. One that is part of a loop is given no feeds here, but later by [`Self::feed`].
    pub fn gate(&mut self, kind: Kind, feeds: &[Net]) -> Net {
        self.add(Piece::new(kind, Cell::default()), feeds)
    }

    pub fn feed(&mut self, part: Net, feeds: &[Net]) {
        self.0[part.0].1 = feeds.to_vec();
    }

    /// The sum of two numbers, which has one bit more than the longer.
    pub fn sum(&mut self, a: &[Net], b: &[Net]) -> Vec<Net> {
        let dark = self.gate(Kind::Or, &[]);
        let mut carry = dark;
        let mut sum = Vec::new();
        for place in 0..a.len().max(b.len()) {
            let pair = [a, b].map(|number| number.get(place).copied().unwrap_or(dark));
            let (one, both) = (self.gate(Kind::Xor, &pair), self.gate(Kind::And, &pair));
            sum.push(self.gate(Kind::Xor, &[one, carry]));
            let passed_on = self.gate(Kind::And, &[one, carry]);
            carry = self.gate(Kind::Or, &[both, passed_on]);
        }
        sum.push(carry);
        sum
    }

    /// Long multiplication, with a row for each bit of `b`. So `b` times `a` shares hardly a gate with it.
    pub fn product(&mut self, a: &[Net], b: &[Net]) -> Vec<Net> {
        let mut product = Vec::new();
        for (place, &bit) in b.iter().enumerate() {
            let row: Vec<Net> = a.iter().map(|&of_a| self.gate(Kind::And, &[of_a, bit])).collect();
            let upper = product.split_off(place);
            product.extend(self.sum(&upper, &row));
        }
        product
    }

    fn add(&mut self, piece: Piece, feeds: &[Net]) -> Net {
        self.0.push((piece, feeds.to_vec()));
        Net(self.0.len() - 1)
    }

    pub fn board(&self) -> Board {
        let mut ports_fed = vec![0; self.0.len()];
        for feed in self.0.iter().flat_map(|(_, feeds)| feeds) {
            ports_fed[feed.0] += 1;
        }
        let mut pieces = Vec::new();
        let mut places = Vec::new();
        let (mut x, mut y) = (1, 1);
        for ((piece, _), count) in self.0.iter().zip(ports_fed) {
            if x + count + 2 > BOARD_WIDTH {
                (x, y) = (1, y + 3);
            }
            places.push(Cell::new(x, y));
            pieces.push(Piece { at: Cell::new(x, y), ..piece.clone() });
            pieces.push(Piece::new(Kind::Wall, Cell::new(x + count + 1, y)));
            x += count + 3;
        }
        let portal = |x, y, angle| Piece::new(Kind::Portal, Cell::new(x, y)).facing(angle);
        let mut last_splitters = places.clone();
        for ((_, feeds), at) in self.0.iter().zip(&places) {
            for (port, feed) in feeds.iter().enumerate() {
                let exit = match (feeds.len(), port) {
                    (1, _) => portal(at.x - 1, at.y, Dir::EAST),
                    (_, 0) => portal(at.x, at.y - 1, SOUTH),
                    _ => portal(at.x, at.y + 1, NORTH),
                };
                let splitter = &mut last_splitters[feed.0];
                splitter.x += 1;
                pieces.push(Piece::new(Kind::Splitter, *splitter).facing(EAST_TO_SOUTH));
                add_portal_pair(&mut pieces, [portal(splitter.x, splitter.y + 1, NORTH), exit]);
            }
        }
        Board::new(Size::new(BOARD_WIDTH, y + 2), pieces)
    }
}

fn terminal(kind: Kind, name: &str, place: u8) -> Piece {
    Piece { name: Some(name.into()), place, ..Piece::new(kind, Cell::default()) }
}
