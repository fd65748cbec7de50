//! Which colours each gate of a machine can ever emit.
//!
//! A phosphor holds three bits, but one that only white gates shine on is white or dark, and one bit is enough for it.
//! Most machines are built so, and would otherwise be three times the work.

use std::collections::VecDeque;

use super::order::Feeders;
use crate::rules::optics::Color;
use crate::rules::trace::{Netlist, Rule};

/// A set of colours, in which darkness counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(u8);

impl Palette {
    pub const EVERY_COLOR: Self = Self(u8::MAX);

    pub fn dark_or(colors: impl IntoIterator<Item = Color>) -> Self {
        Self(colors.into_iter().fold(1, |set, color| set | 1 << color.bits()))
    }

    pub const fn has(self, color: Color) -> bool {
        self.0 >> color.bits() & 1 == 1
    }

    pub fn colors(self) -> impl Iterator<Item = Color> {
        (0..8).map(Color::from_bits).filter(move |&color| self.has(color))
    }
}

/// Grows the palette of each gate from the one given, until it has all that the gate's ports can make of it.
pub fn spread(netlist: &Netlist, feeders: &Feeders, palettes: &mut [Palette]) {
    let mut is_due = vec![true; palettes.len()];
    let mut due: VecDeque<u32> = (0..netlist.gate_count()).collect();
    while let Some(gate) = due.pop_front() {
        is_due[gate as usize] = false;
        let grown = Palette(palettes[gate as usize].0 | reachable(netlist, feeders, palettes, gate).0);
        if grown != palettes[gate as usize] {
            palettes[gate as usize] = grown;
            for feed in netlist.feeds_of(gate) {
                if !std::mem::replace(&mut is_due[feed.gate as usize], true) {
                    due.push_back(feed.gate);
                }
            }
        }
    }
}

fn reachable(netlist: &Netlist, feeders: &Feeders, palettes: &[Palette], gate: u32) -> Palette {
    let rule = netlist.rule(gate);
    match rule {
        Rule::Passive => return Palette::dark_or([]),
        Rule::TruthTable(rows) => return Palette::dark_or(rows),
        _ => {}
    }
    let mut ports = [Palette::dark_or([]); 2];
    for &(feeder, feed) in feeders.of(gate) {
        let before = ports[feed.port as usize];
        let arriving = palettes[feeder as usize].colors().map(|color| color & feed.channels);
        ports[feed.port as usize] =
            Palette::dark_or(arriving.flat_map(|new| before.colors().map(move |old| old | new)));
    }
    let [left, right] = ports;
    if rule == Rule::Phosphor {
        return left;
    }
    Palette::dark_or(left.colors().flat_map(|left| right.colors().filter_map(move |right| rule.output(left, right))))
}
