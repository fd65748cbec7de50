//! The levels that are built into the program.

use std::sync::Arc;

use super::{Level, LevelError};

/// Each file's chapter, name and text, in the order of the folders and files of `levels/`.
const FILES: &[(usize, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Cipher,
    Oracle,
    Midnight,
}

impl Chapter {
    pub const ALL: [Self; 3] = [Self::Cipher, Self::Oracle, Self::Midnight];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Cipher => "The Cipher",
            Self::Oracle => "The Oracle",
            Self::Midnight => "Midnight",
        }
    }
}

#[derive(Clone)]
pub struct CampaignLevel {
    /// What saves call it: its file's name without the number, so that levels can change places.
    pub id: &'static str,
    pub chapter: Chapter,
    /// Within the chapter, from 1.
    pub number: usize,
    pub level: Arc<Level>,
}

/// In the order of play.
pub fn campaign() -> Result<Vec<CampaignLevel>, LevelError> {
    let read = |(index, &(chapter, name, text)): (usize, &(usize, &'static str, &str))| {
        Ok(CampaignLevel {
            id: name.split_once('-').map_or(name, |(_, id)| id),
            chapter: Chapter::ALL[chapter],
            number: FILES[..=index].iter().filter(|file| file.0 == chapter).count(),
            level: Arc::new(Level::parse(text, name)?),
        })
    };
    FILES.iter().enumerate().map(read).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{Board, Snap, tools_used};
    use crate::optics::Kind::{self, *};
    use crate::solve::{Answer, Effort, Query, solve};

    fn chapter(chapter: Chapter) -> Vec<Arc<Level>> {
        campaign().unwrap().into_iter().filter(|entry| entry.chapter == chapter).map(|entry| entry.level).collect()
    }

    fn tools(level: &Level) -> usize {
        tools_used(level.solution.as_ref().unwrap())
    }

    fn count(levels: &[Arc<Level>], test: impl Fn(&Level) -> bool) -> usize {
        levels.iter().filter(|level| test(level)).count()
    }

    fn places(level: &Level, kind: Kind) -> usize {
        level.solution.iter().flatten().filter(|piece| piece.kind == kind).count()
    }

    #[test]
    fn every_level_is_dressed_and_the_day_runs_forward() {
        let all = campaign().unwrap();
        for CampaignLevel { id, level, .. } in &all {
            assert!(level.story.is_some() && !level.hints.is_empty() && !level.teaches.is_empty(), "{id}");
        }
        assert_eq!(all.iter().map(|entry| entry.id).collect::<HashSet<_>>().len(), all.len());
        assert!(all.iter().map(|entry| (entry.level.hour.unwrap().in_hours() - 4.5).rem_euclid(24.0)).is_sorted());

        let levels: Vec<_> = all.into_iter().map(|entry| entry.level).collect();
        assert!(count(&levels, |level| tools(level) == 1) <= 3);
        assert!(count(&levels, |level| tools(level) >= 4) >= 12);
        assert!(count(&levels, |level| level.board.tools.iter().map(|(_, n)| n).sum::<usize>() > tools(level)) >= 10);
    }

    #[test]
    fn the_cipher_needs_each_of_its_tools_twice_and_uses_the_fine_angles() {
        let levels = chapter(Chapter::Cipher);
        assert_eq!((levels.len(), count(&levels, |level| level.word().len() >= 3)), (15, 15));
        for kind in [Mirror, Prism, Filter, Combiner, Shade, Bender, Portal] {
            assert!(count(&levels, |level| level.teaches.contains(&kind)) >= 2, "{kind}");
        }
        let needs_fine_angles = |level: &Level| {
            let coarse = Board { snap: Snap::Diagonal, ..level.board.clone() };
            let query = Query { most_tools: Some(tools(level)), ..Query::default() };
            solve(&coarse, query, &Effort::for_boards(u64::MAX)) == Answer::Unsolvable
        };
        assert!(count(&levels, needs_fine_angles) >= 10);
        assert!(levels.iter().any(|l| places(l, Prism) > 0 && places(l, Filter) > 1 && places(l, Combiner) > 0));
    }

    #[test]
    fn the_oracle_needs_every_gate_and_ends_on_a_half_adder() {
        let levels = chapter(Chapter::Oracle);
        assert!(levels.len() == 10 && count(&levels, |level| level.board.cases.len() > 1) >= 7);
        for kind in [Splitter, And, Or, Xor, Not, Nand, Nor] {
            assert!(levels.iter().any(|level| level.teaches.contains(&kind)), "{kind}");
        }
        assert!(levels.iter().any(|level| places(level, Nand) >= 2));
        let adder = &levels[9];
        assert!(places(adder, Xor) == 1 && places(adder, And) == 1 && tools(adder) >= 4);
        for case in adder.board.cases.iter() {
            let is_lit = |name: &str| usize::from(!case.dark.contains(&name.into()));
            assert_eq!(is_lit("sum") + 2 * is_lit("carry"), 2 - case.off.len());
        }
    }

    #[test]
    fn midnight_joins_portals_and_logic_in_five_tools_or_more() {
        let levels = chapter(Chapter::Midnight);
        assert!(levels.len() >= 5);
        for level in levels {
            let has_logic = level.teaches.iter().any(|kind| kind.is_gate()) && level.board.cases.len() > 1;
            assert!(tools(&level) >= 5 && level.teaches.contains(&Portal) && has_logic, "{}", level.title);
        }
    }
}
