//! What each target wants, and what light can give it.

use super::choices::exits;
use super::stock::{Types, type_bit};
use crate::reasoning::solve::problem::Problem;
use crate::rules::optics::{Beam, Color, Dir, Kind, Optic};
use crate::rules::trace::Element;

pub type Cases = u16;
/// A bit for each channel in each case.
pub type Share = u64;

/// What is known of the light on a route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Light {
    pub color: Color,
    /// The cases in which its source may shine.
    pub cases: Cases,
    /// Whether no gate lies between it and a sun, so that it does shine in all of those.
    pub is_sunlight: bool,
}

impl Light {
    /// None of a piece that needs light to give any.
    pub fn of_source(source: &Element, all: Cases) -> Option<Self> {
        let (color, is_sunlight) = (source.optic.color, source.optic.kind == Kind::Sun);
        let cases = all & !(source.named_by as Cases);
        (is_sunlight || source.optic.shines_unfed()).then_some(Self { color, cases, is_sunlight })
    }
}

#[inline]
pub fn share(color: Color, cases: Cases) -> Share {
    let bits = Share::from(color.bits());
    Share::from(cases) * ((bits & 1) | (bits & 2) << 15 | (bits & 4) << 30)
}

#[derive(Clone, Copy)]
pub struct Want {
    pub color: Color,
    pub dark: Cases,
    pub all: Share,
}

impl Want {
    pub fn of(target: &Element, all: Cases) -> Self {
        let (color, dark) = (target.optic.color, target.named_by as Cases);
        Self { color, dark, all: share(if color.is_dark() { Color::RED } else { color }, all & !dark) }
    }

    pub fn takes_any_color(&self) -> bool {
        self.color.is_dark()
    }

    /// None if that light spoils it.
    #[inline]
    pub fn gets(&self, light: Light) -> Option<Share> {
        let is_stray = light.is_sunlight && light.cases & self.dark != 0;
        let color = if self.takes_any_color() { Color::WHITE } else { light.color };
        (!is_stray && (self.takes_any_color() || color.without(self.color).is_dark()))
            .then(|| share(color, light.cases))
    }
}

/// For each of `wants`, the types of tool without which no light could meet it.
pub fn required_types(problem: &Problem, wants: &[Want], all: Cases) -> Vec<Types> {
    let mut required = vec![0; wants.len()];
    for left_out in 0..problem.tool_types.len() {
        let lights = possible_lights(problem, left_out, all);
        for (want, required) in wants.iter().zip(&mut required) {
            let met = lights.iter().filter_map(|&light| want.gets(light)).fold(0, |all, share| all | share);
            *required |= if want.all & !met == 0 { 0 } else { type_bit(left_out) };
        }
    }
    required
}

fn possible_lights(problem: &Problem, left_out: usize, all: Cases) -> Vec<Light> {
    let tools = problem.tool_types.iter().enumerate().filter(|&(index, _)| index != left_out);
    let as_element = |optic| Element { at: Default::default(), optic, partner: 0, named_by: 0 };
    let mut pieces: Vec<Element> = tools.map(|(_, tool_type)| as_element(tool_type.optic(Dir::EAST))).collect();
    pieces.extend(problem.layout.elements.iter().filter(|element| !element.optic.kind.is_terrain()));
    let mut lights: Vec<Light> = pieces.iter().filter_map(|piece| Light::of_source(piece, all)).collect();
    let mut next = 0;
    while let Some(&light) = lights.get(next) {
        let sent =
            |optic: Optic| Dir::all().flat_map(move |dir| exits(optic, Beam { dir, lane: 0, color: light.color }));
        for exit in pieces.iter().flat_map(|piece| sent(piece.optic)) {
            let made = Light { color: exit.beam.color, is_sunlight: light.is_sunlight && exit.port.is_none(), ..light };
            lights.extend((!lights.contains(&made)).then_some(made));
        }
        next += 1;
    }
    lights
}
