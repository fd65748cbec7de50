//! Works out which inputs a gate on a route still needs. Each becomes the goal of another route.
//!
//! ```text
//! A . . v . . .      A route from the sun A enters one port of the `and` gate, and goes on to T.
//! . . . & . . T      So the gate must shine, which its truth table allows only with both ports lit.
//! B . . . . . .      The next goal is the other port, in the same case.
//! ```
//!
//! A gate may also have to be dark. If the light of a `not` reaches a target that must be dark in case 2, its port
//! becomes a goal in case 2.
//!
//! This prunes in three ways. A route through a gate survives only if the gate's missing inputs get routes too. A
//! branch ends if the gate cannot do what it must and no port is left to light, as with an `and` that must end dark and
//! has sunlight at both ports. And a gate that is known to end a case dark meets no target's demand in that case.
//!
//! All three are sound because every doubt is settled in the win's favour. Only sunlight is taken as certain. A gate's
//! light may be there or not in any round, and a tool cell may act as a different one of its choices in each case.

use super::tables::demands::{CaseSet, DemandSet};
use crate::rules::optics::{Color, Optic, Port, gate_output};

/// Something that a route implies about one gate or combiner.
#[derive(Clone, Copy)]
pub enum GateFact {
    /// A route ends on this port, and its source may shine in `cases`. If it `is_sure` it is sunlight, which lights the
    /// port in every round of those cases. Otherwise it is another gate's light, which only may.
    Fed { port: Port, cases: CaseSet, is_sure: bool },
    /// A route passes through the gate, so the gate must shine in some round of this case.
    Shines(CaseSet),
    /// The gate's light reaches `target` with no other gate between, and meets these `demands` whenever the gate ends
    /// lit. The target must be dark in the cases `dark`.
    Reaches { target: usize, demands: DemandSet, dark: CaseSet },
}

/// A flag for the left port and one for the right.
pub type Ports = [bool; 2];

/// What follows from all the facts about one gate.
pub struct GateNeeds {
    /// The cases in whose last round the gate is dark in every win that has these routes.
    pub ends_dark: CaseSet,
    /// A case in which the known inputs cannot make the gate do what it must, and the ports that have no route in that
    /// case. One of those ports must get one. If both are false, no further light can help, and the branch is dead.
    pub missing_input: Option<(CaseSet, Ports)>,
}

impl GateNeeds {
    /// `gates` is the fixed gate, or each choice of a tool cell. A thing counts as possible if any of them can do it.
    pub fn of(gates: impl Iterator<Item = Optic>, facts: impl Iterator<Item = GateFact>) -> Self {
        // Every variable below is a set of cases, so all the cases are worked out at once. The arrays are by port.
        let (mut surely_lit, mut maybe_lit): ([CaseSet; 2], [CaseSet; 2]) = ([0; 2], [0; 2]);
        let (mut must_shine, mut must_end_dark) = (0, 0);
        for fact in facts {
            match fact {
                GateFact::Fed { port, cases, is_sure } => {
                    maybe_lit[port as usize] |= cases;
                    if is_sure {
                        surely_lit[port as usize] |= cases;
                    }
                }
                GateFact::Shines(case) => must_shine |= case,
                GateFact::Reaches { dark, .. } => must_end_dark |= dark,
            }
        }
        let maybe_unlit = surely_lit.map(|cases| !cases);
        let always = [CaseSet::MAX; 2];

        let (mut can_shine, mut can_end_dark, mut can_end_lit) = (0, 0, 0);
        for gate in gates {
            // A combiner's colour varies by case, so a filter may keep its light from a target that must be dark.
            // The combiner itself therefore need not be dark.
            if !gate.kind.has_color() {
                can_end_dark = CaseSet::MAX;
                must_end_dark = 0;
            }
            // Each row of the gate's truth table is possible in the cases in which both ports can be as the row says.
            for row in [[false, false], [true, false], [false, true], [true, true]] {
                let cases_of_row = |lit_in: [CaseSet; 2], unlit_in: [CaseSet; 2]| {
                    (0..2).fold(CaseSet::MAX, |all, port| all & if row[port] { lit_in[port] } else { unlit_in[port] })
                };
                let [left, right] = row.map(|is_lit| if is_lit { Color::WHITE } else { Color::DARK });
                if gate_output(gate, left, right).is_dark() {
                    // A lit port needs a known route, and an unlit one must be free of sunlight.
                    can_end_dark |= cases_of_row(maybe_lit, maybe_unlit);
                } else {
                    // To shine in some round, the lit ports need known routes. Nothing is asked of the unlit ones.
                    can_shine |= cases_of_row(maybe_lit, always);
                    // Routes that are not known yet may light any port, but none can take sunlight away.
                    can_end_lit |= cases_of_row(always, maybe_unlit);
                }
            }
        }

        let ends_dark = must_end_dark | !can_end_lit;
        let failing: CaseSet = (must_end_dark & !can_end_dark) | (must_shine & !can_shine);
        if failing == 0 {
            return Self { ends_dark, missing_input: None };
        }
        // In a win the gate does what it must, by some row. The known routes allow no such row, so the win lights a
        // port that has no route yet.
        let case: CaseSet = 1 << failing.trailing_zeros();
        Self { ends_dark, missing_input: Some((case, maybe_lit.map(|cases| cases & case == 0))) }
    }
}
