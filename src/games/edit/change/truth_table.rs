//! Writes parts of a truth table for the designer: names for the pieces, a row for each combination of the suns, and
//! what each row asks of the targets.

use std::collections::BTreeSet;

use super::edit::{Attribute, Edit};
use super::parts::built_board;
use crate::rules::board::{Case, Label, MAX_CASES};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout, Limits, Status};

/// More light than this in a row would stall the frame.
const LIMITS_WITHIN_A_FRAME: Limits = Limits { rays_in_a_round: 50_000, rays_in_all: 100_000, ..Limits::OF_THE_RULES };

/// The combinations of more suns than this would not fit in a level's cases.
pub const MOST_SUNS_TO_COMBINE: usize = MAX_CASES.ilog2() as usize;
/// How many pieces one request names. Each is an edit of its own, and many would stall the frame.
const MOST_NAMED_AT_ONCE: usize = 24;

/// The edits that name the pieces which have no name. Suns become a, b, c, crystals x, y, z, and all glyphs "word".
pub fn names_for_the_rest(level: &Level) -> Vec<Edit> {
    let nameable = || level.board.fixed.iter().filter(|piece| piece.kind.takes_name());
    let mut taken: BTreeSet<String> = nameable().filter_map(|piece| piece.name.as_deref().map(String::from)).collect();
    let mut unused_name = |letters: &str| {
        let numbered = (1..).map(|number| format!("{}{number}", &letters[..1]));
        letters.chars().map(String::from).chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    let mut edits = Vec::new();
    for piece in nameable().filter(|piece| piece.name.is_none()).take(MOST_NAMED_AT_ONCE) {
        let name = match piece.kind {
            Kind::Sun => unused_name("abcdef"),
            Kind::Crystal => unused_name("xyz"),
            _ => "word".into(),
        };
        edits.push(Edit::Change([piece.at].into(), Attribute::Name(name)));
    }
    edits
}

/// A case for each way to switch the named suns, with all on first. A case that the level has already keeps what it
/// asks of the targets. The error is a sentence.
pub fn all_combinations(level: &Level) -> Result<Vec<Case>, String> {
    let mut suns: Vec<&Label> = Vec::new();
    for name in level.board.fixed.iter().filter(|piece| piece.kind == Kind::Sun).filter_map(|sun| sun.name.as_ref()) {
        if !suns.contains(&name) {
            suns.push(name);
        }
        if suns.len() > MOST_SUNS_TO_COMBINE {
            return Err("All combinations takes at most six names of suns.".into());
        }
    }
    // The rows count upward in binary, with a set bit for a sun that is off, and the last sun as the lowest bit.
    let case_of = |row: usize| {
        let is_off = |index: &usize| row >> (suns.len() - 1 - index) & 1 == 1;
        let off: Vec<Label> = (0..suns.len()).filter(is_off).map(|index| suns[index].clone()).collect();
        let is_same = |case: &&Case| BTreeSet::from_iter(&case.off) == BTreeSet::from_iter(&off);
        level.board.cases.iter().find(is_same).cloned().unwrap_or(Case { off, dark: Vec::new() })
    };
    Ok((0..1 << suns.len()).map(case_of).collect())
}

/// The level's cases, in which a name must be dark if no light reaches any target of that name, with the stored
/// solution in place. The error is a sentence.
pub fn cases_as_traced(level: &Level) -> Result<Vec<Case>, String> {
    let board = built_board(level);
    let (layout, mut tracer) = (Layout::new(&board).with_limits(LIMITS_WITHIN_A_FRAME), CpuTracer::default());
    let filled = |(index, case): (usize, &Case)| {
        let light = tracer.light(&layout, index);
        match light.outcome.status {
            Status::Stable => {}
            Status::Unstable => return Err(format!("The machine never settles in case {}.", index + 1)),
            Status::Overloaded => return Err(format!("Case {} has too much light to be read off.", index + 1)),
        }
        let elements = light.elements(&layout);
        let reached: BTreeSet<_> =
            elements.filter(|(_, glow)| !glow.arrivals.is_empty()).map(|(it, _)| it.at).collect();
        let names = |is_reached: bool| -> BTreeSet<Label> {
            let targets = board.fixed.iter().filter(|it| it.kind.is_target() && reached.contains(&it.at) == is_reached);
            targets.filter_map(|target| target.name.clone()).collect()
        };
        Ok(Case { off: case.off.clone(), dark: names(false).difference(&names(true)).cloned().collect() })
    };
    board.cases.iter().enumerate().map(filled).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::level::campaign;

    #[test]
    fn a_half_adder_gives_its_sum_and_its_carry() {
        let adder = campaign().unwrap().into_iter().find(|entry| entry.id == "one-and-one").unwrap().level;
        let mut blank = Level::clone(&adder);
        Arc::make_mut(&mut blank.board.cases).iter_mut().for_each(|case| case.dark.clear());
        let rows = cases_as_traced(&blank).unwrap().into_iter().map(|case| [case.off.join(" "), case.dark.join(" ")]);
        assert_eq!(rows.collect::<Vec<_>>(), [["", "sum"], ["b", "carry"], ["a", "carry"], ["a b", "carry sum"]]);
    }

    #[test]
    fn a_gate_that_puts_itself_out_fills_nothing() {
        let ring = "format = 1\ntitle = ''\nsize = [3, 1]\npieces = [{ kind = 'portal', at = [0, 0], link = 'p' }, \
                    { kind = 'not', at = [1, 0] }, { kind = 'portal', at = [2, 0], angle = 180, link = 'p' }]";
        assert_eq!(
            cases_as_traced(&Level::parse(ring, "").unwrap()).unwrap_err(),
            "The machine never settles in case 1."
        );
    }
}
