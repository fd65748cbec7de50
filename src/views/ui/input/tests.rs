//! Holds the table of actions against itself and against the manual.

use std::collections::BTreeSet;

use egui::{Context, Event, Key, Modifiers, RawInput};

use super::actions::{Action, Binding, Scope, TABLE};
use super::keys::{Shortcut, set_in_a_browser};
use crate::rules::optics::Kind;

/// The scopes that are live together on each screen.
const SCREENS: [&[Scope]; 6] = [
    &[Scope::Window, Scope::Page],
    &[Scope::Window, Scope::Board, Scope::Play, Scope::Won, Scope::Trial],
    &[Scope::Window, Scope::Board, Scope::Editor],
    &[Scope::Window, Scope::Bombe],
    &[Scope::Window, Scope::BombeResult],
    &[Scope::Window, Scope::Dialog],
];

/// The headings of `docs/keys.md`, each with the scopes whose keys are listed under it.
const SECTIONS: [(&str, &[Scope]); 6] = [
    ("Everywhere", &[Scope::Window]),
    ("Menus and dialogs", &[Scope::Dialog]),
    ("The map and other pages", &[Scope::Page]),
    ("Playing a level", &[Scope::Board, Scope::Play, Scope::Won]),
    ("The editor", &[Scope::Board, Scope::Editor]),
    ("The Bombe", &[Scope::Bombe, Scope::BombeResult]),
];

fn bindings_in(scopes: &[Scope]) -> impl Iterator<Item = &'static Binding> {
    TABLE.iter().filter(|binding| binding.scopes.iter().any(|scope| scopes.contains(scope)))
}

fn press(Shortcut { held, key }: Shortcut) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: held }
}

#[test]
fn no_two_actions_that_are_live_together_share_a_key() {
    let mut clashes = Vec::new();
    for scopes in SCREENS {
        for binding in bindings_in(scopes) {
            for &shortcut in &binding.shortcuts {
                // Asking each scope what the press means also catches a key that is hidden by the rule about Shift.
                let meanings = scopes.iter().filter_map(|scope| scope.action_of(&press(shortcut)));
                clashes.extend(meanings.filter(|&other| other != binding.action).map(|other| (binding.action, other)));
            }
        }
    }
    // The one exception is meant: once a level is won, Enter goes on from it and only Space selects a piece.
    assert_eq!(clashes, [(Action::Confirm, Action::GoOn), (Action::GoOn, Action::Confirm)]);
}

#[test]
fn each_action_has_one_row_that_is_live_somewhere_and_each_kind_has_a_brush() {
    for binding in TABLE.iter() {
        assert_eq!(TABLE.iter().filter(|other| other.action == binding.action).count(), 1, "{:?}", binding.action);
        assert!(binding.scopes.iter().all(|scope| SCREENS.iter().any(|screen| screen.contains(scope))));
    }
    // A key could not say which chip.
    for kind in Kind::ALL.into_iter().filter(|&kind| kind != Kind::Chip) {
        assert!(TABLE.iter().any(|binding| binding.action == Action::Brush(Some(kind))), "{kind}");
    }
}

#[test]
fn a_key_is_named_as_this_keyboard_has_it_and_never_one_that_the_browser_keeps() {
    let context = Context::default();
    let names = || [Action::SaveAs, Action::ToggleTrial, Action::Reset].map(|action| action.key_name(&context));
    context.set_os(egui::os::OperatingSystem::Windows);
    assert_eq!(names(), ["Ctrl+Shift+S", "F5", "Ctrl+R"]);
    context.set_os(egui::os::OperatingSystem::Mac);
    set_in_a_browser(&context, true);
    assert_eq!(names(), ["Cmd+Shift+S", "Cmd+Enter", ""]);
}

#[test]
fn a_press_is_taken_once_and_the_others_are_left() {
    let keys = [(Modifiers::SHIFT, Key::N), (Modifiers::NONE, Key::H), (Modifiers::NONE, Key::N)];
    let events = keys.map(|(held, key)| press(Shortcut { held, key })).into();
    let output = Context::default().run_ui(RawInput { events, ..RawInput::default() }, |ui| {
        let rounds = |action| match action {
            Action::NextRound => Some(1),
            Action::PreviousRound => Some(-1),
            _ => None,
        };
        assert_eq!(Action::NextRound.peek(ui), 1);
        assert_eq!(Scope::Play.take(ui, rounds), [-1, 1]);
        assert_eq!([Action::NextRound, Action::Hint, Action::Hint].map(|action| action.presses(ui)), [0, 1, 0]);
    });
    output.drop_without_applying_deltas();
}

/// The keys in the first column of the table under a heading of `docs/keys.md`.
fn keys_listed_under(heading: &str) -> BTreeSet<String> {
    let (_, section) = include_str!("../../../../docs/keys.md").split_once(&format!("## {heading}\n")).unwrap();
    let cells = section.split("\n## ").next().unwrap().lines().filter_map(|line| line.split('|').nth(1));
    let keys = cells.flat_map(|cell| cell.split("<kbd>").skip(1));
    keys.map(|key| key.split_once("</kbd>").unwrap().0.replace("&#96;", "`")).collect()
}

#[test]
fn the_page_of_keys_lists_every_key_of_each_screen_and_no_other() {
    for (heading, scopes) in SECTIONS {
        let shortcuts = bindings_in(scopes).flat_map(|binding| &binding.shortcuts);
        let bound: BTreeSet<String> = shortcuts.map(|shortcut| shortcut.name(false)).collect();
        let listed = keys_listed_under(heading);
        assert_eq!(bound.symmetric_difference(&listed).collect::<Vec<_>>(), [] as [&String; 0], "{heading}");
    }
}

#[test]
fn every_shortcut_and_function_key_that_the_manual_mentions_is_in_the_table() {
    let pages = [
        include_str!("../../../../README.md"),
        include_str!("../../../../docs/playing.md"),
        include_str!("../../../../docs/editor.md"),
        include_str!("../../../../docs/packs.md"),
        include_str!("../../../../docs/bombe.md"),
        include_str!("../../../../docs/web.md"),
    ];
    let bound: BTreeSet<String> = TABLE.iter().flat_map(|row| &row.shortcuts).map(|key| key.name(false)).collect();
    let is_a_shortcut = |word: &&str| {
        let is_a_function_key = word.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
        is_a_function_key || word.starts_with("Ctrl+") || word.starts_with("Shift+")
    };
    let words = pages.iter().flat_map(|page| page.split(|letter: char| !letter.is_alphanumeric() && letter != '+'));
    let mentioned: BTreeSet<&str> = words.filter(is_a_shortcut).collect();
    assert!(mentioned.contains("Ctrl+V"));
    // Tab is egui's own key.
    let unknown: Vec<_> = mentioned.into_iter().filter(|&key| key != "Shift+Tab" && !bound.contains(key)).collect();
    assert_eq!(unknown, [] as [&str; 0]);
}
