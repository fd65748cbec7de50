//! What light each target needs, and which types of tool it cannot get that light without.
//!
//! A *demand* is one channel in one case. A magenta crystal that must be lit in cases 1 and 2 has four: red and blue in
//! each. In a win, every demand is met by some route. One route may meet several.
//!
//! Two prunings rest on this file.
//!
//! - **Light that spoils a target.** A channel that the target forbids, or sunlight in a case in which it must be dark,
//!   makes it fail. Other light can only add channels and rays, so nothing mends that, and the route is dropped.
//! - **Required types.** Leave one type of tool out, and list every kind of light that the sources and the other pieces
//!   could make, ignoring where they stand and how many there are. If none meets some demand, every win uses that type.
//!   With a white sun and a red crystal, only white light is left once the red filter is out, and that spoils the
//!   crystal. So the filter is required. The list holds all the light of any real board, so no type is required
//!   wrongly.

use super::choices::exits;
use super::stock::{TypeSet, type_bit};
use crate::reasoning::solve::problem::Problem;
use crate::reasoning::solve::problem::tool_type::has_forbidden_channel;
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic};
use crate::rules::trace::Element;

/// A bit for each case.
pub type CaseSet = u16;
/// A bit for each channel in each case: the cases of red in bits 0 to 15, then those of green, then those of blue.
pub type DemandSet = u64;

/// What is known of the light on a route, apart from where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LightKind {
    pub color: Color,
    /// The cases in which its source may shine.
    pub cases: CaseSet,
    /// Whether no gate lies between it and a sun. Then it is certain to shine in all of `cases`.
    pub is_sunlight: bool,
}

impl LightKind {
    /// The light that a sun or a self-lit gate emits. None for any other piece.
    pub fn of_source(source: &Element, all: CaseSet) -> Option<Self> {
        let (color, is_sunlight) = (source.optic.color, source.optic.kind == Kind::Sun);
        let cases = all & !(source.named_by as CaseSet);
        if is_sunlight || source.optic.shines_unfed() { Some(Self { color, cases, is_sunlight }) } else { None }
    }
}

/// Each channel of `color` in each of `cases`.
#[inline]
pub fn demands(color: Color, cases: CaseSet) -> DemandSet {
    let bits = DemandSet::from(color.bits());
    // Multiplying copies the 16 bits of the cases to bit 0, 16 or 32, once for each channel that the colour has.
    DemandSet::from(cases) * ((bits & 1) | (bits & 2) << 15 | (bits & 4) << 30)
}

/// What one target needs.
#[derive(Clone, Copy)]
pub struct TargetSpec {
    pub color: Color,
    /// The cases in which no ray may end on it.
    pub dark: CaseSet,
    /// All its demands. A crystal that takes any colour has one in each lit case, which is filed under red.
    pub all: DemandSet,
}

impl TargetSpec {
    pub fn of(target: &Element, all: CaseSet) -> Self {
        let (color, dark) = (target.optic.color, target.named_by as CaseSet);
        Self { color, dark, all: demands(if color.is_dark() { Color::RED } else { color }, all & !dark) }
    }

    pub fn takes_any_color(&self) -> bool {
        self.color.is_dark()
    }

    /// The demands that this light can meet, or none if it spoils the target. A gate's light is not held against the
    /// dark cases here, since the gate may be dark in them. `gates.rs` sees to that.
    #[inline]
    pub fn demands_met_by(&self, light: LightKind) -> Option<DemandSet> {
        let lights_a_dark_case = light.is_sunlight && light.cases & self.dark != 0;
        if lights_a_dark_case || has_forbidden_channel(light.color, self.color) {
            return None;
        }
        Some(demands(if self.takes_any_color() { Color::WHITE } else { light.color }, light.cases))
    }
}

/// For each of `targets`, the types of tool without which no light could meet all its demands.
pub fn required_types(problem: &Problem, targets: &[TargetSpec], all: CaseSet) -> Vec<TypeSet> {
    let mut required = vec![0; targets.len()];
    for left_out in 0..problem.tool_types.len() {
        let lights = possible_lights(problem, left_out, all);
        for (spec, required) in targets.iter().zip(&mut required) {
            let met = lights.iter().filter_map(|&light| spec.demands_met_by(light)).fold(0, |all, met| all | met);
            if spec.all & !met != 0 {
                *required |= type_bit(left_out);
            }
        }
    }
    required
}

/// Every kind of light that could arise without the type `left_out`: the sources' light, closed under what each other
/// piece does to light from any direction.
fn possible_lights(problem: &Problem, left_out: usize, all: CaseSet) -> Vec<LightKind> {
    let tools = problem.tool_types.iter().enumerate().filter(|&(index, _)| index != left_out);
    let as_element = |optic| Element { at: Default::default(), optic, partner: 0, named_by: 0 };
    let mut pieces: Vec<Element> = tools.map(|(_, tool_type)| as_element(tool_type.optic(Dir::EAST))).collect();
    pieces.extend(problem.layout.elements.iter().filter(|element| !element.optic.kind.is_terrain()));
    let mut lights: Vec<LightKind> = pieces.iter().filter_map(|piece| LightKind::of_source(piece, all)).collect();
    let mut next = 0;
    while let Some(&light) = lights.get(next) {
        let sent =
            |optic: Optic| Dir::all().flat_map(move |dir| exits(optic, Beam { dir, lane: 0, color: light.color }));
        for exit in pieces.iter().flat_map(|piece| sent(piece.optic)) {
            let made =
                LightKind { color: exit.beam.color, is_sunlight: light.is_sunlight && exit.port.is_none(), ..light };
            if !lights.contains(&made) {
                lights.push(made);
            }
        }
        next += 1;
    }
    lights
}
