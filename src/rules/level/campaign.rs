//! The levels that are built into the program: each folder of `levels/` is a chapter.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::LevelError;
use super::chapter::{Chapter, ChapterLevel};
use super::manifest::{Manifest, PACK_FILE};
use super::pack::{Pack, is_a_manifest};
use crate::rules::text::quoted;

/// A folder, a file's name in it, and its text.
type File = (&'static str, &'static str, &'static str);

const FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// The campaign's levels, in the order of play.
pub fn campaign() -> Result<Vec<ChapterLevel>, LevelError> {
    read_campaign(FILES)
}

/// The first three chapters. Every release has them, so benchmarks on them can be compared.
pub fn first_day() -> Result<Vec<ChapterLevel>, LevelError> {
    Ok(campaign()?.into_iter().filter(|entry| entry.chapter.index < 3).collect())
}

pub fn read_campaign(files: &[File]) -> Result<Vec<ChapterLevel>, LevelError> {
    let mut folders: Vec<&str> = files.iter().map(|&(folder, ..)| folder).collect();
    alphanumeric_sort::sort_str_slice(&mut folders);
    folders.dedup();
    let mut packs =
        folders.into_iter().map(|folder| Ok((folder, pack_of(files, folder)?))).collect::<Result<Vec<_>, _>>()?;
    packs.sort_by_key(|(_, pack)| pack.manifest.order.unwrap_or(i64::MAX));

    let (mut campaign, mut last_levels) = (Vec::<ChapterLevel>::new(), BTreeMap::new());
    for (index, (folder, pack)) in packs.into_iter().enumerate() {
        let error = |cause| LevelError { file: format!("{folder}/{PACK_FILE}"), line: None, cause };
        let last_level_of = |id: &String| {
            let unknown = || error(format!("`opens_after` names {}, which is no earlier chapter's id", quoted(id)));
            last_levels.get(id).copied().ok_or_else(unknown)
        };
        let opens_after = pack.manifest.opens_after.as_ref().map(last_level_of).transpose()?;
        let chapter_id = pack.manifest.id.clone().unwrap_or(folder.into());
        let chapter = Arc::new(Chapter {
            id: Some(chapter_id.clone()),
            opens_after,
            prelude: pack.manifest.prelude.clone(),
            ..Chapter::of(&pack.manifest, index)
        });
        for (name, ChapterLevel { number, level, .. }) in pack.file_names.iter().zip(pack.levels) {
            let id = id_of(name);
            if campaign.iter().any(|earlier| earlier.id == id) {
                return Err(error(format!("saves could not tell {name} from another level called {}", quoted(id))));
            }
            campaign.push(ChapterLevel { id: id.into(), chapter: chapter.clone(), number, level });
        }
        last_levels.insert(chapter_id, campaign.len() - 1);
    }
    Ok(campaign)
}

/// Reads a chapter as any other pack is read, except that one fault fails it.
fn pack_of(files: &[File], folder: &str) -> Result<Pack, LevelError> {
    let own = files.iter().filter(|file| file.0 == folder);
    let texts: BTreeMap<String, &str> = own.map(|&(_, name, text)| (name.into(), text)).collect();
    let manifest = match texts.iter().find(|(name, _)| is_a_manifest(name.as_ref())) {
        Some((_, &text)) => text.into(),
        None => Manifest::text_with_title(folder),
    };
    let pack = Pack::of_texts(manifest, folder, &texts)?;
    if let Some(fault) = pack.faults().next() {
        return Err(fault.within(folder.as_ref()));
    }
    if pack.members.is_empty() {
        return Err(LevelError { file: folder.into(), line: None, cause: "the chapter has no level".into() });
    }
    Ok(pack)
}

pub(super) fn id_of(file_name: &str) -> &str {
    let stem = file_name.trim_end_matches(".toml");
    stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()).map_or(stem, |(_, id)| id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reasoning::solve::{Answer, Effort, Query, solve};
    use crate::rules::board::{Board, Snap, tools_used};
    use crate::rules::level::Level;
    use crate::rules::optics::Kind::{self, *};

    fn chapter(title: &str) -> Vec<Arc<Level>> {
        campaign().unwrap().into_iter().filter(|entry| entry.chapter.title == title).map(|entry| entry.level).collect()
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

    const BARE: &str = "format = 1\ntitle = 'Bare'\nsize = [1, 1]\npieces = []";

    #[test]
    fn every_level_that_a_save_of_format_1_can_name_is_still_there() {
        let ids: Vec<String> = campaign().unwrap().into_iter().map(|entry| entry.id).collect();
        for id in include_str!("../../../tests/saves/level-ids-1.txt").lines() {
            assert!(ids.contains(&id.into()), "{id}");
        }
    }

    #[test]
    fn chapters_take_their_order_names_and_locks_from_their_packs() {
        let files = [
            (
                "a",
                "pack.toml",
                "format = 1\ntitle = 'Late'\norder = 2\nopens_after = 'b'\nlevels = ['./Y.toml', 'x.toml']",
            ),
            ("a", "x.toml", BARE),
            ("b", ".hidden.toml", BARE),
            ("a", "y.toml", BARE),
            ("a", "unlisted.toml", BARE),
            ("b", "pack.toml", "format = 1\ntitle = 'Early'\norder = 1\nlight = [100, 50, 0]"),
            ("b", "10-ten.toml", BARE),
            ("b", "2-two.toml", BARE),
            ("10-loose", "far-out.toml", BARE),
            ("9-loose", "near.toml", BARE),
        ];
        let read = read_campaign(&files).unwrap();
        let row = |entry: &ChapterLevel| {
            format!("{} {} {} {}", entry.chapter.index, entry.chapter.title, entry.number, entry.id)
        };
        let expected =
            ["0 Early 1 two", "0 Early 2 ten", "1 Late 1 y", "1 Late 2 x", "2 9-loose 1 near", "3 10-loose 1 far-out"];
        assert_eq!(read.iter().map(row).collect::<Vec<_>>(), expected);
        assert_eq!((read[0].chapter.light, read[0].chapter.opens_after), ([1.0, 0.5, 0.0], None));
        assert_eq!((read[2].chapter.light, read[2].chapter.opens_after), ([0.9, 0.8, 0.6], Some(1)));
    }

    #[test]
    fn a_faulty_pack_is_named_with_its_cause() {
        let faults = [
            ("format = 2", "a/pack.toml:1: format 2 is newer"),
            ("format = 1", "a pack needs `title`"),
            ("format = 1\ntitle = 'A'\nlvels = []", "a/pack.toml:3: unknown key"),
            ("format = 1\ntitle = 'A'\nlevels = []", "has no level"),
            ("format = 1\ntitle = 'A'\nlevels = ['../x.toml']", "leads out of the pack's folder"),
            ("format = 1\ntitle = 'A'\nlevels = ['y.toml']", "y.toml: is not in the pack"),
            ("format = 1\ntitle = 'A'\nlevels = ['x.toml', 'x.toml']", "could not tell"),
            ("format = 1\ntitle = 'A'\nopens_after = 'a'", "no earlier chapter"),
            ("format = 1\ntitle = 'A'\nlight = [0, 0, 101]", "from 0 to 100"),
            ("format = 1\ntitle = 'A'\n[prelude]\ntitle = 'B'", "a prelude needs `invitation`"),
        ];
        for (pack, words) in faults {
            let error = read_campaign(&[("a", "pack.toml", pack), ("a", "x.toml", BARE)]).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn every_level_is_dressed_and_the_first_day_runs_forward() {
        let all = campaign().unwrap();
        for ChapterLevel { id, level, .. } in &all {
            assert!(level.story.is_some() && !level.hints.is_empty() && !level.teaches.is_empty(), "{id}");
        }
        let all = first_day().unwrap();
        assert!(all.iter().map(|entry| (entry.level.hour.unwrap().in_hours() - 4.5).rem_euclid(24.0)).is_sorted());

        let levels: Vec<_> = all.into_iter().map(|entry| entry.level).collect();
        assert!(count(&levels, |level| tools(level) == 1) <= 3);
        assert!(count(&levels, |level| tools(level) >= 4) >= 12);
        assert!(count(&levels, |level| level.board.tools.iter().map(|(_, n)| n).sum::<usize>() > tools(level)) >= 10);
    }

    #[test]
    fn the_cipher_needs_each_of_its_tools_twice_and_uses_the_fine_angles() {
        let levels = chapter("The Cipher");
        assert!(levels.len() >= 15 && levels.iter().all(|level| level.word().len() >= 3));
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
        let levels = chapter("The Oracle");
        assert!(levels.len() >= 10 && count(&levels, |level| level.board.cases.len() > 1) >= 7);
        for kind in [Splitter, And, Or, Xor, Not, Nand, Nor] {
            assert!(levels.iter().any(|level| level.teaches.contains(&kind)), "{kind}");
        }
        assert!(levels.iter().any(|level| places(level, Nand) >= 2));
        let adder = &levels[levels.len() - 1];
        assert!(places(adder, Xor) == 1 && places(adder, And) == 1 && tools(adder) >= 4);
        for case in adder.board.cases.iter() {
            let is_lit = |name: &str| usize::from(!case.dark.contains(&name.into()));
            assert_eq!(is_lit("sum") + 2 * is_lit("carry"), 2 - case.off.len());
        }
    }

    #[test]
    fn midnight_joins_portals_and_logic_in_five_tools_or_more() {
        let levels = chapter("Midnight");
        assert!(levels.len() >= 5);
        for level in levels {
            let has_logic = level.teaches.iter().any(|kind| kind.is_gate()) && level.board.cases.len() > 1;
            assert!(tools(&level) >= 5 && level.teaches.contains(&Portal) && has_logic, "{}", level.title);
        }
    }
}
