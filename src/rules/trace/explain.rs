//! Why a target fails its case, in a player's words.

use std::fmt;

use super::{Element, Glow};
use crate::rules::optics::{Color, ColorSet};
use crate::rules::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complaint {
    NoLight { wanted: Color },
    WrongLight { wanted: Color, arrivals: ColorSet },
    MustStayDark { arrivals: ColorSet },
}

impl Complaint {
    /// What is wrong with `element` in `case`, if it is a target and something is.
    pub fn of(element: &Element, glow: Glow, case: usize) -> Option<Self> {
        let wanted = element.optic.color;
        let arrivals = glow.arrivals;
        if !element.optic.kind.is_target() || element.is_satisfied(glow, case) {
            None
        } else if element.is_named_by(case) {
            Some(Self::MustStayDark { arrivals })
        } else if arrivals.is_empty() {
            Some(Self::NoLight { wanted })
        } else {
            Some(Self::WrongLight { wanted, arrivals })
        }
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoLight { wanted: Color::DARK } => f.write_str("gets no light"),
            Self::NoLight { wanted } => write!(f, "needs {wanted}, gets no light"),
            Self::MustStayDark { arrivals } => write!(f, "must stay dark, gets {}", listed(arrivals.iter(), "and")),
            Self::WrongLight { wanted, arrivals } => {
                let others = listed(arrivals.iter().filter(|&color| color != wanted), "and");
                if arrivals.iter().any(|color| color == wanted) {
                    write!(f, "needs {wanted} alone, also gets {others}")
                } else if arrivals.mixed() == wanted {
                    write!(f, "needs {wanted}, but {others} arrive apart: mix them first")
                } else {
                    write!(f, "needs {wanted}, gets {others}")
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_colour_is_told_apart_from_unmixed_and_stray_light() {
        let say = |colors: &[Color]| {
            let arrivals = ColorSet(colors.iter().map(|&color| ColorSet::only(color).0).sum());
            Complaint::WrongLight { wanted: Color::MAGENTA, arrivals }.to_string()
        };
        assert_eq!(say(&[Color::RED]), "needs magenta, gets red");
        assert_eq!(say(&[Color::RED, Color::BLUE]), "needs magenta, but red and blue arrive apart: mix them first");
        assert_eq!(say(&[Color::RED, Color::MAGENTA]), "needs magenta alone, also gets red");
    }

    #[test]
    fn only_a_target_that_fails_its_case_has_a_complaint() {
        let rows = "sun 0 0 red; glyph 1 0 red; glyph 2 0 blue; glyph 3 0 red @x; glyph 0 1; glyph 1 1 @x";
        let layout = crate::rules::trace::Layout::new(
            &crate::rules::trace::tests::sketch([4, 2], rows, "cases = [{ dark = ['x'] }]").board,
        );
        let glows = crate::rules::trace::CpuTracer::default().light(&layout, 0).glows;
        let said = layout.elements.iter().zip(glows).map(|(element, glow)| Complaint::of(element, glow, 0));
        let said: Vec<String> = said.map(|complaint| complaint.map_or(String::new(), |it| it.to_string())).collect();
        assert_eq!(
            said,
            ["", "", "needs blue, gets red", "must stay dark, gets red", "needs white, gets no light", ""]
        );
    }
}
