//! Edits of a level that has chips, phosphors and numbers.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::clipboard::{Clip, clip_text};
use super::tests::{cells, random_edit};
use crate::games::edit::*;
use crate::rules::board::{Cell, Piece, Refusal, Tool};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::verify::seeded;

/// A puzzle whose chip "two steps" covers [2, 1] and [2, 2], and holds the chip "delay". No piece uses its chip "spare".
pub fn sample() -> Level {
    let mut level = Level::parse(include_str!("../../../../tests/levels/format-2.toml"), "sample").unwrap();
    level.panel = None;
    level.board.tools.set(Tool::new(Kind::Mirror), 1);
    level
}

/// The cells of each chip, from its first pin on.
fn chip_cells(level: &Level) -> Vec<Vec<[u16; 2]>> {
    let chips = level.board.fixed.iter().filter(|piece| piece.kind == Kind::Chip);
    chips.map(|chip| chip.cells().map(Cell::xy).collect()).collect()
}

fn after(edit: Edit) -> Result<Level, EditRefusal> {
    edit.apply(&sample()).map(|edited| edited.level)
}

#[test]
fn a_chip_is_moved_turned_and_flipped_by_any_of_its_cells() {
    for (how, covered, degrees) in [
        (Transform::Shift([0, 1]), [[2, 2], [2, 3]], 0),
        (Transform::Turn(1), [[2, 1], [1, 1]], 90),
        (Transform::TurnFinely(-1), [[2, 1], [3, 1]], 270),
        (Transform::Rotate, [[3, 1], [2, 1]], 90),
        (Transform::FlipLeftRight, [[2, 2], [2, 1]], 180),
        (Transform::FlipTopBottom, [[2, 1], [2, 2]], 0),
    ] {
        let level = after(Edit::Transform(cells(&[[2, 2]]), how)).unwrap();
        assert_eq!(
            (chip_cells(&level), level.board.fixed[1].angle.degrees()),
            (vec![covered.to_vec()], degrees),
            "{how:?}"
        );
    }
    let faced = after(Edit::Change(cells(&[[2, 1]]), Attribute::Angle(Dir::new(11)))).unwrap();
    assert_eq!(chip_cells(&faced), [[[2, 1], [2, 0]]]);
}

#[test]
fn no_cell_of_a_chip_overlaps_another_piece_or_leaves_the_board() {
    let shifted = |by| after(Edit::Transform(cells(&[[2, 1]]), Transform::Shift(by)));
    let in_the_way = |kind, x, y| Err(EditRefusal::At(Refusal::Occupied(kind), Some(Cell::new(x, y))));
    assert_eq!(shifted([-2, -1]), in_the_way(Kind::Sun, 0, 1));
    assert_eq!(shifted([0, 2]), Err(EditRefusal::At(Refusal::OffBoard, None)));
    assert_eq!(after(Edit::Place(Piece::new(Kind::Phosphor, Cell::new(2, 2)))), in_the_way(Kind::Chip, 2, 2));
    assert_eq!(after(Edit::Paint(Kind::Wall, cells(&[[2, 2]]))), Ok(sample()));

    let turned_over_the_top = Edit::Transform(cells(&[[2, 0]]), Transform::Turn(2)).apply(&shifted([0, -1]).unwrap());
    assert_eq!(turned_over_the_top.map(drop), Err(EditRefusal::At(Refusal::OffBoard, None)));
}

#[test]
fn erasing_or_cropping_one_cell_removes_the_whole_chip_and_keeps_its_definition() {
    for edit in [Edit::Erase(cells(&[[2, 2]])), Edit::Resize(Margins { bottom: -2, ..Margins::default() })] {
        let level = Level::parse(&after(edit).unwrap().to_toml(), "").unwrap();
        assert!(chip_cells(&level).is_empty() && level.chips == sample().chips);
    }
}

#[test]
fn a_pasted_chip_brings_what_it_holds_and_is_renamed_only_if_its_name_means_another() {
    let clip = Clip::parse(&clip_text(&sample(), &cells(&[[2, 2]]))).unwrap();
    let pasted_on = |level: &Level, x| Edit::Paste(clip.clone(), [x, 0]).apply(level).unwrap();
    let names = |level: &Level| level.chips.keys().map(|name| name.to_string()).collect::<Vec<_>>();
    assert_eq!(names(&pasted_on(&blank_level(), 4).level), ["delay", "two steps"]);
    assert_eq!(pasted_on(&sample(), 4).level.chips, sample().chips);

    let other = Level::parse(&sample().to_toml().replace("\"phosphor\"", "\"not\""), "").unwrap();
    let once = pasted_on(&other, 4);
    assert_eq!(
        once.notes[0],
        "This level has a different chip \"two steps\", so the new one is called \"two steps2\"."
    );
    let twice = Level::parse(&pasted_on(&once.level, 5).level.to_toml(), "").unwrap();
    assert_eq!(names(&twice), ["delay", "delay2", "spare", "two steps", "two steps2"]);
    let kind_inside = |outer: &str| twice.chips[outer].pieces[1].chip.as_ref().unwrap().pieces[1].kind;
    assert_eq!([kind_inside("two steps"), kind_inside("two steps2")], [Kind::Not, Kind::Phosphor]);
}

#[test]
fn bits_place_and_colour_always_agree() {
    let sun_after = |level: &Level, attribute| Edit::Change(cells(&[[0, 1]]), attribute).apply(level);
    assert_eq!(sun_after(&sample(), Attribute::Place(61)).unwrap().level.board.fixed[0].place, 61);
    assert_eq!(sun_after(&sample(), Attribute::Place(62)).map(drop), Err(EditRefusal::Place));
    let red = sun_after(&sample(), Attribute::Color(Color::RED)).unwrap();
    assert!(red.level.board.fixed[0].bits == 1 && red.notes[0].contains("carries one bit"));
    let wide = sun_after(&red.level, Attribute::Bits(3)).unwrap();
    assert!(wide.level == sample() && wide.notes[0].contains("no colour of its own"));
}

fn with_steps() -> Level {
    Level::parse(include_str!("../../../../tests/levels/format-2-steps.toml"), "steps").unwrap()
}

#[test]
fn a_table_of_steps_follows_a_renamed_sun_and_forgets_an_erased_one() {
    let level = with_steps();
    let name = level.board.steps.iter().flat_map(|step| step.inputs.keys()).next().unwrap();
    let suns = level.board.fixed.iter().filter(|piece| piece.kind == Kind::Sun && piece.name.as_ref() == Some(name));
    let suns: BTreeSet<Cell> = suns.map(|sun| sun.at).collect();
    let column = |level: &Level, name: &str| -> Vec<_> {
        level.board.steps.iter().map(|step| step.inputs.get(name).copied()).collect()
    };
    let renamed = Edit::Change(suns.clone(), Attribute::Name("renamed".into())).apply(&level).unwrap();
    assert_eq!(column(&renamed.level, "renamed"), column(&level, name));
    let narrowed =
        Edit::Change(suns.clone(), Attribute::Color(crate::rules::optics::Color::RED)).apply(&level).unwrap();
    assert_eq!(column(&narrowed.level, name), [Some(5 & 1), Some(2 & 1), None]);
    let erased = Edit::Erase(suns).apply(&level).unwrap();
    assert!(
        column(&erased.level, name).iter().all(Option::is_none) && erased.notes[0].starts_with("The steps no longer")
    );
}

#[test]
fn a_chip_that_is_given_to_the_player_goes_into_the_briefcase() {
    let given = Edit::Change(cells(&[[2, 2]]), Attribute::IsPlayers(true)).apply(&sample()).unwrap();
    assert_eq!(given.notes, ["The briefcase now holds 1 mirror and 1 two steps chip."]);
    assert_eq!(Level::parse(&given.level.to_toml(), "").unwrap(), given.level);
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(16))]

    #[test]
    fn after_any_edits_nothing_overlaps_and_the_file_holds_everything(seed: u64, has_steps: bool) {
        let start = if has_steps { with_steps() } else { sample() };
        let (mut session, mut random) = (EditSession::new(start.clone(), true), seeded(seed));
        let mut file = format!("# heading\n{}", start.to_toml());
        for _ in 0..60 {
            drop(session.edit(random_edit(&session, &mut random), None));
            let level = session.level();
            let covered: Vec<Cell> = pieces_of(level).flat_map(|(piece, _)| piece.cells()).collect();
            prop_assert_eq!(BTreeSet::from_iter(&covered).len(), covered.len());
            file = level.to_toml_like(&file);
            prop_assert_eq!(&Level::parse(&file, "saved").unwrap(), level);
            prop_assert_eq!(&level.chips, &start.chips);
        }
        prop_assert!(file.starts_with("# heading"));
    }
}
