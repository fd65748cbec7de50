//! What the routes so far say of the gates on them: in which cases each is dark, and which port still needs light.

use super::wants::{Cases, Share};
use crate::rules::optics::{Color, Optic, Port, gate_output};

/// Of the gate in some cell.
#[derive(Clone, Copy)]
pub enum Fact {
    /// A route ends on a port. Sunlight is sure to be there in those cases, and a gate's light only may be.
    Fed { port: Port, cases: Cases, is_sure: bool },
    /// A route needs its light in some round of this case.
    Shines(Cases),
    /// Its light reaches a target with no other gate between.
    Reaches { target: usize, share: Share, dark: Cases },
}

/// By port.
pub type Ports = [bool; 2];

pub struct Duties {
    /// The cases that it ends dark in.
    pub off: Cases,
    /// A case, and the ports of which one more must get light in it. With no port, the routes cannot all be true.
    pub lack: Option<(Cases, Ports)>,
}

/// For a gate that is any of `gates`.
pub fn duties(gates: impl Iterator<Item = Optic>, facts: impl Iterator<Item = Fact>) -> Duties {
    let (mut sure, mut may, mut shines, mut dark) = ([0; 2], [0; 2], 0, 0);
    for fact in facts {
        match fact {
            Fact::Fed { port, cases, is_sure } => {
                may[port as usize] |= cases;
                sure[port as usize] |= if is_sure { cases } else { 0 };
            }
            Fact::Shines(case) => shines |= case,
            Fact::Reaches { dark: cases, .. } => dark |= cases,
        }
    }
    let (mut can_shine, mut can_end_dark, mut can_end_lit) = (0, 0, 0);
    for gate in gates {
        // A combiner's colour varies by case, so a filter may keep its light from a target that must be dark.
        if !gate.kind.has_color() {
            (can_end_dark, dark) = (Cases::MAX, 0);
        }
        for lit in [[false, false], [true, false], [false, true], [true, true]] {
            let in_both = |lit_in: [Cases; 2], unlit_in: [Cases; 2]| {
                (0..2).fold(Cases::MAX, |all, port| all & if lit[port] { lit_in[port] } else { unlit_in[port] })
            };
            let ([left, right], unsure) =
                (lit.map(|lit| if lit { Color::WHITE } else { Color::DARK }), sure.map(|it| !it));
            if gate_output(gate, left, right).is_dark() {
                can_end_dark |= in_both(may, unsure);
            } else {
                can_shine |= in_both(may, [Cases::MAX; 2]);
                can_end_lit |= in_both([Cases::MAX; 2], unsure);
            }
        }
    }
    let lacking: Cases = (dark & !can_end_dark) | (shines & !can_shine);
    let case = lacking & lacking.wrapping_neg();
    Duties { off: dark | !can_end_lit, lack: (case != 0).then(|| (case, may.map(|cases| cases & case == 0))) }
}
