//! Saving over what a person wrote.

use super::parse;
use crate::rules::board::{Cell, Tool};
use crate::rules::optics::{Color, Kind};

const COMMENTED: &str = r#"# A level with a history.
title   = 'Notes'   # aligned by hand
format  = 1
# who made it
author = "Someone"
size = [6, 3]
pieces = [ # the board
    # the light
    { at = [0, 0], kind = "Sun", colour = "red" }, # keep it red
    # obstacles
    { kind = "wall", at = [5, 0] }, # goes
    { kind = "wall", at = [5, 1], angle = 45.0 }   # stays
]

[tools]   # the briefcase
Mirror = 2 # one is spare
"#;

#[test]
fn saving_keeps_the_comments_order_and_spelling_of_what_did_not_change() {
    let mut level = parse(COMMENTED).unwrap();
    assert_eq!(level.to_toml_like(COMMENTED), COMMENTED);
    let pieces = std::sync::Arc::make_mut(&mut level.board.fixed);
    (pieces[0].color, pieces[0].at) = (Color::BLUE, Cell::new(0, 1));
    pieces.remove(1);
    pieces.push(crate::rules::board::Piece::new(Kind::Pit, Cell::new(2, 2)));
    level.board.tools.set(Tool::new(Kind::Mirror), 3);
    (level.title, level.author, level.story) = ("Changed".into(), None, Some("New.".into()));
    let expected = r#"# A level with a history.
title   = "Changed"   # aligned by hand
format  = 1
size = [6, 3]
pieces = [ # the board
    # the light
    { at = [0, 1], kind = "Sun", colour = "blue" }, # keep it red
    # obstacles
    { kind = "wall", at = [5, 1], angle = 45.0 },   # stays
  { kind = "pit", at = [2, 2] },
]
story = "New."

[tools]   # the briefcase
Mirror = 3 # one is spare
# who made it
# goes
"#;
    assert_eq!(level.to_toml_like(COMMENTED), expected);
    assert_eq!(level.to_toml_like(&COMMENTED.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
}

#[test]
fn a_comment_stays_with_its_piece_when_all_shift_and_a_new_kind_does_not_inherit_keys() {
    let file = |x: u16, last: &str| {
        let wall = |x, note| format!("  {{ kind = 'wall', at = [{x}, 0] }}, # {note}\n");
        format!(
            "format = 1\ntitle = ''\nsize = [9, 2]\npieces = [\n{}{}  {last},\n]\n",
            wall(x, "one"),
            wall(x + 1, "two")
        )
    };
    let sun = "{ kind = 'sun', at = [0, 1], color = 'white' }";
    for changed in [file(4, sun), file(3, "{ kind = \"pit\", at = [0, 1] }")] {
        assert_eq!(parse(&changed).unwrap().to_toml_like(&file(3, sun)), changed);
    }
}

const HEAD: &str = "format = 1\ntitle = ''\nsize = [9, 2]\n";

/// Asserts that saving the level of `after` over `before` gives just that text.
#[track_caller]
fn assert_becomes(before: &str, after: &str) {
    let [before, after] = [before, after].map(|text| format!("{HEAD}{text}"));
    assert_eq!(parse(&after).unwrap().to_toml_like(&before), after);
}

#[test]
fn pieces_written_as_sections_stay_sections_for_as_long_as_there_are_any() {
    let wall = |x: u16| format!("[[pieces]] # stone\nkind = 'wall'\nat = [{x}, 0]\n");
    assert_becomes(&wall(1), &wall(2));
    assert_becomes(&wall(1), &(wall(1) + "\n[[pieces]]\nkind = \"pit\"\nat = [0, 1]\n"));
    let emptied = parse(&format!("{HEAD}pieces = []")).unwrap().to_toml_like(&format!("{HEAD}{}", wall(1)));
    assert!(emptied.contains("title = ''") && emptied.ends_with("]\n# stone\n"), "{emptied}");
}

#[test]
fn a_piece_is_spaced_anew_only_if_its_keys_change() {
    let sun = |keys: &str| format!("pieces = [\n  {keys},\n]\n");
    assert_becomes(&sun("{kind='sun',at=[0, 0]}"), &sun("{kind='sun',at=[1, 0]}"));
    assert_becomes(&sun("{kind='sun',at=[0, 0]}"), &sun("{ kind = 'sun', at = [0, 0], color = \"red\" }"));
}

#[test]
fn a_changed_piece_is_known_by_its_cell_before_its_kind() {
    let sun = |x: u16, color: &str, note: &str| {
        format!("  {{ kind = 'sun', at = [{x}, 0], color = \"{color}\" }}, # {note}\n")
    };
    let before = format!("pieces = [\n{}{}]\n", sun(0, "red", "first"), sun(1, "red", "second"));
    assert_becomes(&before, &format!("pieces = [\n{}]\n# first\n", sun(1, "blue", "second")));
}

#[test]
fn a_last_line_gets_an_end_only_where_a_comment_must_follow() {
    let saved = |story: &str| {
        let text = super::super::rewrite::with_every_comment("a = 1".into(), story);
        text.replace('\n', "|")
    };
    assert_eq!([saved("b = 2"), saved("b = 2 # gone")], ["a = 1", "a = 1|# gone|"]);
}
