//! What the editor does with a proof: repairs, ideas, ratings and idle walls.

use egui::Key;

use super::Driver;
use super::editor::CTRL;
use super::editor::Editor;
use crate::rules::board::Cell;

/// Two mirrors bring the light round to the crystal, where one would do.
const LONG_WAY: &str =
    "solution = [{ kind = 'mirror', at = [4, 0], angle = 135 }, { kind = 'mirror', at = [4, 2], angle = 45 }]";

fn long_way(pieces: &str, tools: &str) -> Driver<Editor> {
    Driver::on_sketch(&format!("sun 0 0; crystal 2 2; {pieces}"), &format!("snap = 45\ntools = {tools}\n{LONG_WAY}"))
}

fn terrain(editor: &Driver<Editor>) -> Vec<[u16; 2]> {
    editor.level().board.fixed.iter().filter(|piece| piece.kind.is_terrain()).map(|piece| piece.at.xy()).collect()
}

#[test]
fn a_repair_is_shown_as_ghosts_and_accepted_singly_or_in_one_step() {
    for is_singly in [true, false] {
        let mut editor = long_way("", "{ mirror = 2, nor = 1 }");
        let draft = editor.level().clone();
        editor.wait_for("Show the shortcut");
        editor.click_on("Repair");
        editor.wait_for("A repair in 2 changes");
        assert!(editor.scene().ghosts == [Cell::new(2, 1)].into() && *editor.level() == draft);
        if is_singly {
            editor.click_on("Accept a wall at [2, 1]");
            assert!(editor.says("A repair in 1 change") && editor.scene().ghosts.is_empty());
            editor.click_on("Accept no nor gate in the briefcase");
        } else {
            editor.click_on("Accept all");
        }
        editor.wait_for("Fair.");
        assert!(terrain(&editor) == [[2, 1]] && editor.level().solution == draft.solution && !editor.says("A repair"));
        editor.press(CTRL, Key::Z);
        assert_eq!(*editor.level() == draft, !is_singly);
    }
}

#[test]
fn a_repair_gives_way_to_another_and_keeps_a_cell_or_a_beam_free() {
    let mut editor = long_way("", "{ mirror = 2 }");
    editor.wait_for("Show the shortcut");
    let mut ask = |button, answer| {
        editor.click_on(button);
        editor.wait_for(answer);
    };
    ask("Repair", "Accept a wall at [2, 1]");
    ask("Another repair", "Accept a pit at [2, 0]");
    ask("Another repair", "No other repair was found.");
    ask("Back to the first repair", "Accept a wall at [2, 1]");
    ask("Keep the cell [2, 1] free", "Accept a pit at [2, 0]");
    ask("Dismiss the repair", "Show the shortcut");
    ask("Repair", "Accept a pit at [2, 0]");
    ask("Keep the beam at [2, 0] free", "needs a cell that is to be kept free");
    assert!(editor.says("Repairs keep the cell [2, 1] and the beam at [2, 0] free."));
    editor.click_on("Keep nothing free");
    editor.wait_for("Accept a wall at [2, 1]");
    assert_eq!(terrain(&editor), [[0; 2]; 0]);
}

#[test]
fn any_other_edit_puts_a_repair_away_and_a_hopeless_one_names_the_idle_tool() {
    let mut editor = long_way("", "{ mirror = 2 }");
    editor.wait_for("Show the shortcut");
    editor.click_on("Repair");
    editor.wait_for("A repair in 1 change");
    editor.stamp(Key::W, &[(9, 6)]);
    editor.key(Key::V);
    assert!(!editor.says("A repair") && editor.scene().ghosts.is_empty());

    let stored = "solution = [{ kind = 'mirror', at = [2, 0], angle = 135 }, { kind = 'mirror', at = [7, 5] }]";
    let mut editor =
        Driver::on_sketch("sun 0 0; crystal 2 2", &format!("snap = 45\ntools = {{ mirror = 2 }}\n{stored}"));
    editor.wait_for("Show the shortcut");
    editor.click_on("Repair");
    editor.wait_for("No repair: the mirror at [7, 5] is idle");
}

#[test]
fn a_shortcut_stays_on_show_across_edits_until_it_is_hidden() {
    let mut editor = long_way("", "{ mirror = 2 }");
    editor.wait_for("Show the shortcut");
    editor.click_on("Show the shortcut");
    for (at, is_won) in [((9, 6), true), ((2, 1), false)] {
        editor.stamp(Key::W, &[at]);
        editor.key(Key::V);
        editor.wait_until(|editor| editor.0.state().reading.as_ref().is_some_and(|it| it.verdict.won == is_won));
        assert_eq!(editor.scene().ghosts, [Cell::new(2, 0)].into());
    }
    editor.wait_for("Fair.");
    editor.click_on("Hide the earlier win");
    assert!(editor.scene().ghosts.is_empty());
}

#[test]
fn ideas_are_counted_paged_through_and_repaired_away() {
    // From the left or from the right, and from either sun.
    let mut editor = long_way("wall 2 1; wall 2 3; pit 1 7; sun 11 7 180", "{ mirror = 2 }");
    editor.wait_for("4 ideas win with so few.");
    let shown: std::collections::BTreeSet<_> = (0..4)
        .map(|_| {
            editor.click_on("The next idea");
            editor.scene().ghosts.clone()
        })
        .collect();
    assert!(shown.len() == 4 && editor.says("Yours") && editor.scene().ghosts.is_empty());
    editor.click_on("Leave only mine");
    editor.wait_for("A repair in");
    editor.click_on("Accept all");
    editor.wait_for("Only your idea wins");
    assert!(editor.says("Fair."));
}

#[test]
fn the_rating_a_twin_in_the_campaign_and_idle_walls_are_pointed_out() {
    let mut editor = long_way("wall 2 1; wall 9 6; pit 10 6", "{ mirror = 2 }");
    editor.wait_for("2 walls or pits do nothing.");
    assert!(
        editor.says("Difficulty: probably very easy, ") && editor.says("97% open") && !editor.says("The same puzzle")
    );
    editor.click_on("Select what does nothing");
    editor.key(Key::Delete);
    assert_eq!(terrain(&editor), [[2, 1]]);

    let (machine, mut level) =
        (crate::platform::Memory::default(), (*crate::rules::level::campaign().unwrap()[0].level).clone());
    (level.board, level.solution) = (level.board.turned(1), None);
    machine.put("/turned.toml", level.to_toml());
    Driver::editing(&machine, Some("/turned.toml".as_ref())).wait_for("The same puzzle as \"First light\"");
}
