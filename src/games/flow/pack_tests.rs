//! Progress in packs and loose levels, and keeping what arrives.

use std::path::Path;

use super::boards::checksum_name;
use super::tests::Visit;
use super::{Destination, EditorSource, Page, Series};
use crate::games::play::{Arrangement, Command, Star};
use crate::games::store::{Saves, unpack};
use crate::platform::{Memory, Storage as _};
use crate::rules::board::Cell;
use crate::rules::level::{Level, SAMPLE_PACK, SAMPLE_SOLUTION, campaign, sample_pack, share_code_of};

fn with_the_pack_in(folder: &str) -> Memory {
    let machine = Memory::default();
    unpack(&machine, &sample_pack(), folder.as_ref()).unwrap();
    machine
}

impl Visit {
    fn playing(machine: &Memory, path: &str) -> Self {
        let mut visit = Self::at(machine, Destination::Title);
        visit.state.play_file(path.as_ref());
        visit.pages.arrive(&mut visit.state);
        visit
    }

    fn series(&self) -> Series {
        let Page::Map(series) = &self.pages.open else { panic!("no map is open: {:?}", self.state.notices) };
        series.clone()
    }

    fn in_the_pack(machine: &Memory, folder: &str, index: usize) -> Self {
        let mut visit = Self::playing(machine, folder);
        visit.go(visit.series().level(index));
        visit
    }

    /// The tools that stand, and whether the player is told of a change.
    fn found(&mut self) -> (usize, bool) {
        (self.placed().len(), self.level().0.interruption.is_some())
    }
}

fn stars_in(machine: &Memory, folder: &str) -> usize {
    let visit = Visit::playing(machine, folder);
    visit.state.star_tally(visit.state.levels(&visit.series())).0
}

#[test]
fn a_pack_leads_from_level_to_level_and_back_to_its_map_and_leaves_the_campaign_alone() {
    let machine = with_the_pack_in("/p");
    let mut visit = Visit::in_the_pack(&machine, "/p/pack.toml", 0);
    visit.win_and_go_on(1);
    assert_eq!(visit.level().0.caption, "First circuits 2");
    visit.win_and_go_on(0);
    assert_eq!((visit.state.next_level(&visit.series()), visit.state.star_tally(&visit.state.campaign).0), (None, 0));
    assert_eq!(stars_in(&machine, "/p"), 5);
}

#[test]
fn stars_and_boards_outlive_renaming_moving_and_retitling() {
    let machine = with_the_pack_in("/p");
    Visit::in_the_pack(&machine, "/p", 0).win(0);
    let retitled = machine.text("/p/up.toml").replace("Round the corner", "New").replace("\"U\"", "\"O\"");
    machine.put("/elsewhere/other.toml", retitled);
    assert_eq!(
        (stars_in(&machine, "/elsewhere"), Visit::in_the_pack(&machine, "/elsewhere", 0).found()),
        (3, (1, false))
    );
    assert_eq!(Visit::playing(&machine, "/elsewhere/other.toml").found(), (1, false));
}

#[test]
fn a_changed_puzzle_is_told_of_once_and_its_old_stars_and_board_return_with_it() {
    let opens: [fn(&Memory) -> Visit; 2] =
        [|machine| Visit::in_the_pack(machine, "/p", 0), |machine| Visit::playing(machine, "/p/up.toml")];
    for open in opens {
        let machine = with_the_pack_in("/p");
        let old = machine.text("/p/up.toml");
        open(&machine).win(0);
        machine.put("/p/up.toml", old.replace("[6, 4]", "[7, 4]"));
        assert_eq!([(); 2].map(|()| open(&machine).found()), [(0, true), (0, false)]);
        assert_eq!(stars_in(&machine, "/p"), 0);
        machine.put("/p/up.toml", old);
        assert_eq!((stars_in(&machine, "/p"), open(&machine).found()), (3, (1, false)));
    }
}

#[test]
fn the_samples_of_format_1_keep_a_packs_stars_a_trail_and_solutions() {
    let (machine, id) = (with_the_pack_in("/p"), &sample_pack().levels[0].id);
    machine.put("/home/saves/progress.toml", include_str!("../../../tests/saves/progress-packs-1.toml"));
    machine.put(format!("/home/saves/boards/{id}.toml"), include_str!("../../../tests/saves/board-trail-1.toml"));
    machine
        .put(format!("/home/saves/boards/{id}.solutions.toml"), include_str!("../../../tests/saves/solutions-1.toml"));
    machine.put("/p/up.toml", machine.text("/p/up.toml").replace("[6, 4]", "[7, 4]"));
    assert!(Visit::in_the_pack(&machine, "/p", 0).found().1);
    machine.put("/p/up.toml", machine.text("/p/up.toml").replace("[7, 4]", "[6, 4]\nhints = ['One.', 'Two.']"));
    let mut visit = Visit::in_the_pack(&machine, "/p", 0);
    let (level, state) = visit.level();
    assert_eq!((level.play.hints().read_count(), level.play.attempt().hints()), (1, 3));
    let columns = [Command::Redo, Command::Undo, Command::Undo, Command::Undo].map(|command| {
        level.play.apply(command);
        level.play.board().placed.first().map(|piece| piece.at.x)
    });
    assert!(columns == [Some(4), Some(3), Some(2), None] && !level.play.can_undo());
    assert_eq!((level.solutions(state).boards[0].placed[0].at, stars_in(&machine, "/p")), (Cell::new(4, 0), 2));
}

#[test]
fn a_board_that_the_first_release_saved_under_a_levels_checksum_still_opens() {
    let (machine, level) = (with_the_pack_in("/p"), &sample_pack().levels[1].level);
    Saves::new(&machine.platform()).save(&checksum_name(level), Arrangement::of(level.solution.as_ref().unwrap(), 0));
    assert_eq!(Visit::playing(&machine, "/p/more/on.toml").found(), (2, false));
}

#[test]
fn without_a_stored_solution_the_second_star_waits_for_the_solver() {
    let [least, longer] = [0, 1].map(|spare| {
        let (machine, solved) = (Memory::default(), sample_pack().levels[0].level.solved_board().unwrap());
        let bare = Level { solution: None, ..Level::clone(&sample_pack().levels[0].level) };
        let spare = (0..spare).map(|_| crate::rules::board::Piece { at: Cell::new(1, 2), ..solved.placed[0].clone() });
        let board = solved.with_placed(solved.placed.iter().cloned().chain(spare).collect());
        let mut visit = Visit::at(&machine, Destination::Own(bare.into()));
        visit.build(&board.placed);
        let (level, state) = visit.level();
        assert!(level.is_proving() && !level.reward.as_ref().unwrap().stars.contains(&Star::Fewest));
        machine.run_jobs();
        level.keep_up(state);
        level.reward.take().map(|reward| (reward.stars.len(), reward.remark)).unwrap()
    });
    assert_eq!(
        [least, longer],
        [(3, "1 tool, the proven least.".into()), (2, "2 tools; the proven least is 1.".into())]
    );
}

#[test]
fn what_arrives_is_kept_once_under_a_name_of_ours_listed_by_title_and_exported() {
    let machine = Memory::default();
    let (mut visit, pack) = (Visit::at(&machine, Destination::Title), sample_pack());
    machine.put("/home/levels/level-10.toml", pack.files().nth(1).unwrap().1);
    machine.put("/home/levels/level-1.toml", "format = 1\ntitle = ");
    let evil = Level { title: "../../evil".into(), ..Level::clone(&pack.levels[0].level) };
    for _ in 0..2 {
        visit.state.keep_pack(&pack);
        visit.state.keep_level(&evil);
    }
    let listed = |visit: &Visit| {
        let line = |path: &Path| format!("{} {}", path.file_name().unwrap().display(), visit.state.shelved(path).title);
        visit.state.own_levels().iter().map(|path| line(path)).collect::<Vec<_>>()
    };
    let expected =
        ["pack-1 First circuits", "level-1.toml level-1.toml", "level-2.toml ../../evil", "level-10.toml And back"];
    assert_eq!(listed(&visit), expected);

    let other = Memory::default();
    other.put("/data", visit.state.exported_data().unwrap());
    let mut there = Visit::at(&other, Destination::Title);
    let said = [(); 2].map(|()| there.state.import_data("/data".as_ref()).unwrap());
    assert!(said[0].ends_with("5 new levels.") && said[1].ends_with("0 new levels.") && listed(&there) == expected);
}

#[test]
fn unpacking_writes_every_file_or_none() {
    let machine = Memory::default();
    machine.put("/p/pack.toml", "mine");
    assert!(unpack(&machine, &sample_pack(), "/p".as_ref()).unwrap_err().to_string().contains("there already"));
    assert_eq!((machine.list("/p".as_ref()).unwrap().len(), machine.text("/p/pack.toml")), (1, "mine".into()));
}

#[test]
fn a_pack_its_levels_and_a_solution_each_have_a_link() {
    let (machine, code) = (Memory::default(), share_code_of(SAMPLE_PACK.as_bytes()));
    let mut state = super::GameState::new(machine.platform_in_a_browser()).unwrap();
    let (series, solved) = (Series::Pack(sample_pack().into()), Level::from_share_code(SAMPLE_SOLUTION).unwrap());
    for destination in [series.map(), series.level(1), Destination::Replay(solved.clone().into())] {
        state.go(destination.clone());
        let address = std::mem::take(&mut state.address);
        state.destination = None;
        state.go_to_address(&address);
        assert_eq!(state.destination, Some(destination));
    }
    state.go_to_address(&format!("level=3&{code}"));
    assert_eq!(state.destination, Some(series.map()));
    state.go_to_address(&format!("edit={code}"));
    assert_eq!(state.destination, Some(Destination::Editor(EditorSource::Pack(sample_pack().into()))));
    assert!(matches!(state.place_to_play(&solved), Destination::Own(level) if level.solution.is_none()));
    assert_eq!(state.place_to_play(&campaign().unwrap()[4].level), Destination::Level(4));
}

#[test]
fn a_stored_solution_that_loses_is_no_measure() {
    let (machine, true_one) = (Memory::default(), sample_pack().levels[1].level.clone());
    let stale = Level { solution: sample_pack().levels[0].level.solution.clone(), ..Level::clone(&true_one) };
    let mut visit = Visit::at(&machine, Destination::Own(stale.into()));
    visit.build(true_one.solution.as_ref().unwrap());
    machine.run_jobs();
    let (level, state) = visit.level();
    level.keep_up(state);
    let reward = level.reward.take().unwrap();
    assert_eq!((reward.stars.len(), &*reward.remark), (3, "2 tools, the proven least."));
}

#[test]
fn a_new_level_in_a_renamed_ones_file_is_no_change_but_a_change_after_the_renaming_is() {
    let (machine, pack) = (Memory::default(), sample_pack());
    let texts: Vec<&str> = pack.files().map(|(_, text)| text).collect();
    machine.put("/p/1.toml", texts[0]);
    Visit::in_the_pack(&machine, "/p", 0).win(0);
    machine.put("/p/2.toml", texts[0]);
    machine.put("/p/1.toml", texts[1]);
    assert_eq!(Visit::in_the_pack(&machine, "/p", 0).found(), (0, false));
    machine.put("/p/2.toml", texts[0].replace("[6, 4]", "[7, 4]"));
    assert_eq!(Visit::in_the_pack(&machine, "/p", 1).found(), (0, true));
}

#[test]
fn every_file_of_a_broken_pack_is_exported_and_kept_solutions_are_added_together() {
    let (here, there) = (Memory::default(), Memory::default());
    let files = ["p/pack.toml", "p/unlisted.toml", "p/deep/er/x.toml"];
    files.into_iter().for_each(|name| here.put(format!("/home/levels/{name}"), name));
    there.put("/home/levels/p/pack.toml", "another");
    for (machine, x) in [(&here, 1), (&there, 2)] {
        let solutions = format!("format = 1\nsolutions = [[{{ tool = 'mirror', stands = [[{x}, 2, 45]] }}]]");
        machine.put("/home/saves/boards/first-light.solutions.toml", solutions);
    }
    let data = Visit::at(&here, Destination::Title).state.exported_data().unwrap();
    let mut visit = Visit::at(&there, Destination::Level(0));
    for stray in ["p/../../x.toml", "p/.git/x.toml", "p//x.toml", "p/c:x.toml", "p/x.sh"] {
        there.put("/data", data.replace("levels/p/unlisted.toml", &format!("levels/{stray}")));
        assert!(visit.state.import_data("/data".as_ref()).is_err(), "{stray}");
    }
    there.put("/data", data);
    (0..2).for_each(|_| drop(visit.state.import_data("/data".as_ref()).unwrap()));
    assert_eq!(files.map(|name| there.text(format!("/home/levels/p-2{}", &name[1..]))), files);
    assert_eq!((there.text("/home/levels/p/pack.toml"), visit.state.own_levels().len()), ("another".into(), 2));
    let (level, state) = visit.level();
    assert_eq!(level.solutions(state).boards.iter().map(|board| board.placed[0].at.x).collect::<Vec<_>>(), [2, 1]);
}
