//! Edits, their notes and their undoing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::seq::{IndexedRandom as _, IteratorRandom as _};

use super::clipboard::{Clip, clip_text};
use crate::games::edit::*;
use crate::rules::board::{Case, Cell, Piece, Refusal, Snap, Tool};
use crate::rules::level::rewrite::merged;
use crate::rules::level::{Hour, Level};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::tests::sketch;
use crate::rules::verify::{Random, seeded};

const SAMPLE: &str = include_str!("../../../../tests/levels/format-1.toml");

fn sample() -> EditSession {
    EditSession::new(Level::parse(SAMPLE, "sample").unwrap(), true)
}

pub fn cells(places: &[[u16; 2]]) -> BTreeSet<Cell> {
    places.iter().map(|&[x, y]| Cell::new(x, y)).collect()
}

#[test]
fn what_an_edit_breaks_is_mended_in_the_same_step_and_said() {
    for (edit, said) in [
        (Edit::Erase(cells(&[[0, 0]])), "The cases no longer mention \"lamp\"."),
        (Edit::Erase(cells(&[[3, 2]])), "Removed 1 piece more, since portals come in pairs."),
        (Edit::Erase(cells(&[[0, 2]])), "The briefcase now holds 2 red filters and 1 portal pair."),
        (Edit::Set(Setting::Snap(Snap::Square)), "Turned 1 piece of the solution onto the snap of 90°."),
        (
            Edit::Set(Setting::Tools(Tool::new(Kind::Mirror), 0)),
            "Removed 1 piece from the stored solution, to fit the briefcase.",
        ),
        (Edit::Resize(Margins { right: -1, ..Margins::default() }), "Removed 2 pieces from beyond the new edge."),
    ] {
        let mut session = sample();
        assert_eq!(session.edit(edit, None).unwrap(), [said]);
        session.undo();
        assert!(!session.is_unsaved() && !session.history().can_undo());
    }
}

#[test]
fn retyping_a_name_carries_the_cases_along() {
    let mut session = sample();
    for typed in ["lam", "", "s", "sun"] {
        session.revise(Edit::Change(cells(&[[0, 0]]), Attribute::Name(typed.into())), 1).unwrap();
    }
    assert_eq!(session.level().board.cases[1].off, ["sun".into()]);
    session.undo();
    assert!(!session.is_unsaved());
}

#[test]
fn a_shared_name_renamed_piece_by_piece_keeps_its_column() {
    let mut session = sample();
    for glyph in [[2, 2], [6, 4]] {
        session.edit(Edit::Change(cells(&[glyph]), Attribute::Name("out".into())), None).unwrap();
    }
    assert_eq!(session.level().board.cases[1].dark, ["out".into()]);
}

#[test]
fn a_level_cannot_grow_past_what_a_file_may_hold() {
    let size = crate::rules::board::Size::new(200, 100);
    let suns = crate::rules::board::Board::new(size, size.cells().map(|at| Piece::new(Kind::Sun, at)).collect());
    let renamed =
        Edit::Change(size.cells().collect(), Attribute::Name("n".repeat(1000))).apply(&Level::new("Suns", suns));
    assert_eq!(renamed.map(drop), Err(EditRefusal::TooLarge));
}

#[test]
fn a_move_or_paste_that_does_not_fit_is_refused_whole() {
    let mut session = sample();
    let shift = |by| Edit::Transform(cells(&[[2, 2], [6, 4]]), Transform::Shift(by));
    let clip = Clip::parse(&clip_text(session.level(), &cells(&[[0, 0], [2, 2]]))).unwrap();
    assert_eq!(
        session.edit(shift([1, 0]), None),
        Err(EditRefusal::At(Refusal::Occupied(Kind::Portal), Some(Cell::new(3, 2))))
    );
    assert_eq!(session.edit(shift([0, 1]), None), Err(EditRefusal::At(Refusal::OffBoard, None)));
    assert!(session.edit(Edit::Paste(clip, [1, 0]), None).is_err() && !session.is_unsaved());
}

#[test]
fn a_copied_portal_brings_its_partner_and_the_pasted_pair_has_its_own_link() {
    let mut session = sample();
    let clip = Clip::parse(&clip_text(session.level(), &cells(&[[3, 2]]))).unwrap();
    session.edit(Edit::Paste(clip, [5, 0]), None).unwrap();
    let pasted: Vec<_> = session.selected().map(|(piece, _)| (piece.at.xy(), piece.link.as_deref().unwrap())).collect();
    assert_eq!(pasted, [([5, 0], "p1"), ([6, 2], "p1")]);
    let relink = Edit::Change(cells(&[[5, 0]]), Attribute::Link("gate".into()));
    assert_eq!(session.edit(relink, None), Err(EditRefusal::LinkTaken("gate".into())));
}

#[test]
fn a_typed_word_is_in_the_file_only_while_glyphs_are_missing() {
    let place_a_glyph = |session: &mut EditSession, x| {
        let glyph = Piece { letter: session.next_letter(), ..Piece::new(Kind::Glyph, Cell::new(x, 0)) };
        session.edit(Edit::Place(glyph), None).unwrap();
    };
    let mut session = EditSession::new(blank_level(), true);
    session.edit(Edit::Spell("DUSK".into()), None).unwrap();
    assert!(session.is_unsaved());
    (0..2).for_each(|x| place_a_glyph(&mut session, x));

    let mut session = EditSession::new(Level::parse(&session.level().to_toml(), "").unwrap(), true);
    assert_eq!([session.word(), session.level().word()], ["DUSK", "DU"]);
    (2..4).for_each(|x| place_a_glyph(&mut session, x));
    assert!(session.level().word() == "DUSK" && !session.level().to_toml().contains("planned_word"));
    session.edit(Edit::Erase(cells(&[[3, 0]])), None).unwrap();
    assert_eq!(session.next_letter().as_deref(), Some("K"));

    session.edit(Edit::Spell("DUSTY".into()), None).unwrap();
    session.undo();
    place_a_glyph(&mut session, 3);
    assert_eq!(session.word(), "DUSK");
}

fn half_adder() -> Level {
    let entry = crate::rules::level::campaign().unwrap().into_iter().find(|entry| entry.id == "one-and-one").unwrap();
    Level::clone(&entry.level)
}

/// The rows of the truth table, with the names in each in no order.
fn rows(level: &Level) -> Vec<[BTreeSet<&str>; 2]> {
    level
        .board
        .cases
        .iter()
        .map(|case| [&case.off, &case.dark].map(|names| names.iter().map(|it| &**it).collect()))
        .collect()
}

#[test]
fn any_piece_that_is_cut_and_pasted_keeps_its_place_in_the_truth_table_and_the_word() {
    let level = half_adder();
    for piece in level.board.fixed.iter().filter(|piece| piece.link.is_none()) {
        let mut session = EditSession::new(level.clone(), true);
        session.select([piece.at].into());
        let text = session.remember_cut();
        session.edit(Edit::Erase([piece.at].into()), None).unwrap();
        session.edit(Edit::Paste(session.clip_of(&text).unwrap(), piece.at.xy().map(i32::from)), None).unwrap();
        assert_eq!(
            (&session.level().board.fixed, rows(session.level())),
            (&level.board.fixed, rows(&level)),
            "{piece}"
        );
    }
}

#[test]
fn a_pasted_circuit_brings_its_truth_table_unless_the_level_has_another() {
    let level = half_adder();
    let clip = Clip::parse(&clip_text(&level, &level.board.size.cells().collect())).unwrap();
    let pasted_on = |rest| Edit::Paste(clip.clone(), [0, 0]).apply(&sketch([40, 40], "sun 39 39", rest)).unwrap();
    assert_eq!(rows(&pasted_on("").level), rows(&level));
    let onto_another = pasted_on("cases = [{}, {}]");
    assert_eq!(*onto_another.level.board.cases, [Case::default(), Case::default()]);
    assert!(onto_another.notes[0].ends_with("they came from one of 4 rows, and this has 2."));
}

#[test]
fn flips_and_turns_come_back_and_a_flipped_bender_is_warned_of() {
    let mut session = EditSession::new(sketch([9, 9], "sun 3 3 30; bender 6 3 15; glyph 4 4", ""), true);
    session.select(cells(&[[3, 3], [6, 3], [4, 4]]));
    for (how, times) in [(Transform::FlipLeftRight, 2), (Transform::FlipTopBottom, 2), (Transform::Rotate, 4)] {
        for time in 1..=times {
            let notes = session.edit(Edit::Transform(session.selection().clone(), how), None).unwrap();
            assert_eq!(notes.concat().contains("keeps its hand"), how != Transform::Rotate);
            assert_eq!(session.is_unsaved(), time < times, "{how:?}");
        }
    }
    session.edit(Edit::Transform(session.selection().clone(), Transform::FlipLeftRight), None).unwrap();
    assert_eq!(session.selected().next().map(|(sun, _)| (sun.at.xy(), sun.angle.degrees())), Some(([6, 3], 150)));
}

#[test]
fn a_stroke_has_no_gaps_even_at_the_corners() {
    for to in [[7, 3], [-2, 9], [0, -4], [5, 5], [0, 0]] {
        let line: Vec<[i32; 2]> = std::iter::once([0, 0]).chain(cells_between([0, 0], to)).collect();
        assert!(line.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() + (pair[0][1] - pair[1][1]).abs() == 1));
        assert_eq!(line.last(), Some(&to));
    }
}

pub fn random_edit(session: &EditSession, random: &mut Random) -> Edit {
    let level = session.level();
    let cell = |random: &mut Random| {
        Cell::new(random.random_range(0..=level.board.size.width), random.random_range(0..level.board.size.height))
    };
    let count = random.random_range(1..4);
    let some: BTreeSet<Cell> = pieces_of(level).map(|(piece, _)| piece.at).sample(random, count).into_iter().collect();
    let offset = [random.random_range(-2..3), random.random_range(-2..3)];
    let text =
        (*["", "a", "word", "lamp", "gate", "p1", "é", "\"\\\n\u{1b}", "光 x"].choose(random).unwrap()).to_owned();
    let (angle, color) = (Dir::new(random.random_range(0..24)), Color::from_bits(random.random()));
    let (kind, tool) = (
        Kind::ALL.into_iter().filter(|&kind| kind != Kind::Chip).choose(random).unwrap(),
        Tool::all().choose(random).unwrap(),
    );
    let transforms = [
        Transform::Shift(offset),
        Transform::Turn(1),
        Transform::Rotate,
        Transform::FlipLeftRight,
        Transform::FlipTopBottom,
    ];
    let names = || vec![text.as_str().into(), "word".into(), "lamp".into()];
    let attributes = [
        Attribute::Angle(angle),
        Attribute::Color(color),
        Attribute::Letter(text.clone()),
        Attribute::Name(text.clone()),
        Attribute::Link(text.clone()),
        Attribute::IsPlayers(true),
        Attribute::IsPlayers(true),
        Attribute::IsPlayers(false),
        Attribute::Bits(1),
        Attribute::Bits(3),
        Attribute::Place(random.random_range(58..66)),
    ];
    let settings = [
        Setting::Title(text.clone()),
        Setting::Author(text.clone()),
        Setting::Story(text.clone()),
        Setting::Hour(Hour::new(0, random.random_range(0..1440))),
        Setting::Hints(vec![text.clone(); count - 1]),
        Setting::Snap(*Snap::ALL.choose(random).unwrap()),
        Setting::Tools(tool, 50 * (count - 1)),
        Setting::Tools(level.board.tools.iter().choose(random).map_or(tool, |(held, _)| held), count - 1),
        Setting::Teaches(vec![kind; count - 1]),
        Setting::Cases(vec![Case { off: names(), dark: names() }; count - 1]),
        Setting::Solution(
            vec![tool.piece(cell(random), angle)].into_iter().filter(|piece| piece.kind != Kind::Portal).collect(),
        ),
    ];
    match random.random_range(0..20) {
        0..4 => Edit::Place(Piece::new(kind, cell(random)).facing(angle)),
        4 => Edit::Paint(Kind::Wall, [cell(random), cell(random)].into()),
        5 => Edit::Erase(some),
        6 => Edit::Paste(Clip::parse(&clip_text(level, &some)).unwrap(), offset.map(i32::abs)),
        7..10 => Edit::Transform(some, *transforms.choose(random).unwrap()),
        10..14 => Edit::Change(some, attributes.choose(random).unwrap().clone()),
        14 => Edit::Resize(Margins { left: offset[0], top: offset[1], right: 1, bottom: 0 }),
        15 => [Edit::Spell(text), Edit::Reorder(some.into_iter().rev().collect())].choose(random).unwrap().clone(),
        _ => Edit::Set(settings.choose(random).unwrap().clone()),
    }
}

/// The sample as people write files: as it is, with comments, and in sections.
fn styles() -> [String; 3] {
    let sections = toml::to_string(&toml::from_str::<toml::Table>(SAMPLE).unwrap()).unwrap();
    [SAMPLE.to_owned(), format!("# heading\n{}", SAMPLE.replace(",\n", ", # note\n")), format!("# heading\n{sections}")]
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(24))]

    #[test]
    fn every_state_saves_and_reads_back_and_undoing_all_restores_the_start(seed: u64, style in 0..3usize) {
        let (mut session, mut random, mut file) = (sample(), seeded(seed), styles()[style].clone());
        let mut states = vec![session.level().clone()];
        for _ in 0..60 {
            let edit = random_edit(&session, &mut random);
            let is_refused = session.edit(edit, None).is_err();
            let level = session.level();
            prop_assert!(!is_refused || Some(level) == states.last());
            prop_assert_eq!(&Level::parse(&level.to_toml(), "plain").unwrap(), level);
            let merged = merged(&file, &level.to_toml()).unwrap();
            file = level.to_toml_like(&file);
            prop_assert_eq!(&Level::parse(&merged, "merged").unwrap_or_else(|error| panic!("{error}\n{merged}")), level);
            prop_assert_eq!(session.selected().count(), session.selection().len());
            if Some(level) != states.last() {
 states.push(level.clone());
 }
        }
        prop_assert_eq!(file.contains("# heading"), style > 0);
        for state in states.iter().rev() {
            prop_assert_eq!(session.level(), state);
            session.undo();
            prop_assert_eq!(session.selected().count(), session.selection().len());
        }
        prop_assert!(!session.is_unsaved());
        (0..states.len()).for_each(|_| session.redo());
        prop_assert_eq!(Some(session.level()), states.last());
    }
}
