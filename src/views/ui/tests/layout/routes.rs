//! Where the tours go: a route for each part of the game.

use std::time::Duration;

use egui::{Event, Key, Rect, Role, vec2};

use super::tour::{Device, Tour};
use crate::games::bombe::Code;
use crate::games::flow::{Destination, Overlay};
use crate::games::store::publishing::put_a_site;
use crate::platform::Memory;
use crate::rules::board::Tool;
use crate::rules::level::{Engine, Level, SAMPLE_PACK, SAMPLE_SOLUTION, campaign, samples, share_code_of};
use crate::rules::text::quoted;
use crate::rules::trace::tests::{sketch, sketch_chip};
use crate::views::ui::tests::Driver;
use crate::views::ui::tests::inspection::{Snapshot, Widget, overlap};

pub fn screens(tour: &mut Tour) {
    for part in
        [title_and_map, playing, sharing, bombe, editor, editor_files, workshop, computer, own_levels, replaced_saves]
    {
        tour.start_on(&Memory::default());
        part(tour);
    }
}

fn title_and_map(tour: &mut Tour) {
    tour.game.0.state_mut().app.state().is_on_a_home_screen = Some(true);
    tour.open("");
    tour.press(&["Settings", "Done"]);
    if tour.device == Device::Desktop {
        tour.press(&["Settings", "Site for links", "Cancel"]);
    }

    // The day with the longest name.
    let machine = Memory::default();
    machine.step_clock(Duration::from_secs(101 * 24 * 3600));
    machine.put("/home/saves/progress.toml", "format = 1\nstars = { daily-2027-09-30 = ['won'] }");
    tour.start_on(&machine);
    tour.open("archive");
    tour.press(&["Earlier"]);
    tour.open("");
    assert!(Snapshot::latest(&tour.game.0.ctx).shows_whole("30 September, solved", Rect::EVERYTHING));
    tour.press(&["Settings", "Replaced saves", "Close"]);
    tour.press(&["Your levels", "Close", "Map of the year", "The Cipher"]);
    for _ in 1..10 {
        tour.press(&["Next chapter"]);
    }
    tour.open("engine");
    tour.press(&["Next chapter", "Next chapter", "Next chapter", "Back"]);
    tour.open("guide");
    for _ in 1..crate::rules::optics::Kind::ALL.len() {
        tour.key(Key::ArrowDown);
    }
    tour.open("dawn");
    tour.go("The Engine's ending", Destination::EngineEnding);
    tour.open("daily");
    tour.game.wait_until(|game| game.app().is_playing());
    tour.game.0.state_mut().app.lay_out_the_solution();
    tour.game.wait_until(|game| game.says("Your result"));
    tour.press(&["Your result", "Close"]);
    tour.open("nowhere");
    tour.press(&["Go on"]);

    let state = tour.game.0.state_mut().app.state();
    let chapter_starts = state.campaign.iter().enumerate().filter(|(_, entry)| entry.number == 1);
    let preludes = chapter_starts.filter_map(|(index, entry)| Some((entry.chapter.prelude.clone()?, index)));
    for (prelude, index) in preludes.collect::<Vec<_>>() {
        tour.go(&prelude.title.clone(), Destination::Prelude(prelude, index));
    }
    for (index, entry) in Engine::built_in().unwrap().levels.iter().enumerate().filter(|(_, entry)| entry.number == 1) {
        tour.go(&entry.chapter.title, Destination::EnginePrelude(index));
    }
}

fn playing(tour: &mut Tour) {
    tour.open("level=carried-forward");
    tour.press(&["Hint", "Show the hint", "Hint", "More", "Close", "Put the hint away"]);
    tour.press(&["Pause", "Your solutions", "Close"]);
    tour.key(Key::F1);
    tour.key(Key::F1);

    tour.open("level=first-light");
    let mirror = tour.game.app().play().level().solution.clone().unwrap()[0].at;
    tour.press(&["Mirror"]);
    tour.click_or_tap(tour.game.cell(mirror.x, mirror.y));
    assert!(tour.game.is_won());
    tour.inspect("won");
    tour.press(&["Keep or share this solution", "Keep this one", "Close"]);
    tour.open("");
    tour.press(&["Statistics", "Close"]);

    tour.open("map");
    tour.key(Key::R);
    tour.open("level=over-the-hill");
    tour.key(Key::Num1);
    tour.key(Key::Enter);
    tour.press(&["Pause", "Start again", "Keep going"]);
    // A race counts only so much of one long frame.
    for _ in 0..400 {
        if !tour.offers("Try again") {
            tour.game.skip(10.0);
        }
    }
    tour.game.settle();
    tour.inspect("dusk");
    tour.press(&["Try again"]);
    tour.game.0.state_mut().app.state().settings.race_the_sun = false;

    // The most that a level's file may ask of the panels.
    let tools: Vec<String> = Tool::all().take(8).map(|tool| format!("{} = 99", tool.key())).collect();
    let suns: String = (0..32).map(|n| format!("sun {} {} @s{n};", n % 8, n / 8)).collect();
    let rest = format!("tools = {{ {} }}\ncases = [{}]", tools.join(", "), "{ off = ['s0'] },".repeat(64));
    tour.go("a table of 64 by 32", Destination::Own(sketch([9, 6], &suns, &rest).into()));
    tour.press(&["Later cases", "Names", "Pause", "Resume"]);
}

fn sharing(tour: &mut Tour) {
    tour.open(&share_code_of(SAMPLE_PACK.as_bytes()));
    tour.press(&["To the levels", "Menu", "Edit it", "Sky and light", "Opening", "A prelude before the first level"]);
    tour.press(&["Play the pack", "Begin"]);
    tour.open(SAMPLE_SOLUTION.trim());
    tour.press(&["Watch it"]);
}

fn bombe(tour: &mut Tour) {
    tour.open("bombe");
    tour.press(&["Menu", "About", "Close", "Menu", "Give up and start anew", "Keep going"]);
    // The third round has the longest codes and the most guesses.
    for _ in 0..2 {
        tour.guess(tour.game.app().run().round().secret());
        tour.inspect("broken");
        tour.press(&["Next round"]);
    }
    // The first few narrow the code down, or the machine would ponder each of the others for long.
    let secret = tour.game.app().run().round().secret();
    let mut guesses: Vec<Code> = Code::all(6).filter(|&guess| guess != secret).step_by(3299).take(14).collect();
    let last = guesses.pop().unwrap();
    for guess in guesses {
        tour.guess(guess);
    }
    tour.inspect("one guess left");
    tour.guess(last);
    tour.game.wait_until(|game| game.says("Night has fallen"));
    tour.inspect("lost");
    tour.press(&[if tour.device == Device::Desktop { "Review (R)" } else { "Review" }]);
    assert!(tour.game.says("The machine's guess 14"));
    tour.press(&["Close"]);

    tour.open("bombe=daily");
    tour.guess(tour.game.app().run().round().secret());
    tour.press(&["Copy the result"]);
}

fn editor(tour: &mut Tour) {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "carried-forward").unwrap().level;
    tour.open(&format!("edit={}", level.share_code()));
    let has_details = tour.offers("Pieces");
    if !has_details {
        tour.press(&["Details and proof"]);
    }
    tour.press(&["Level", "Truth table"]);
    if tour.offers("Proof") {
        tour.press(&["Proof"]);
    }
    tour.press(&["Pieces"]);
    tour.menu("Edit", "Select all");
    if !has_details {
        tour.press(&["Details and proof"]);
    }
    tour.menu("View", "Stop and deselect");
    tour.menu("Arrange", "Resize the board…");
    tour.press(&["Cancel"]);
    put_a_site(&tour.game.1);
    for dialog in ["Save as…", "Export a picture…", "Publish as a page…"] {
        tour.menu("File", dialog);
        tour.press(&["Cancel"]);
    }
    tour.menu("Edit", "Select all");
    tour.menu("Edit", "Cut");
    tour.menu("File", "New");
    tour.press(&["Cancel"]);
    tour.menu("View", "Play the level");

    tour.start_on(&Memory::default());
    tour.open("edit");
    for dialog in ["Open…", "Generate…", "Open a share code…"] {
        tour.menu("File", dialog);
        tour.press(&["Cancel"]);
    }
    tour.menu("File", "Find unsaved work…");
}

/// The dialogs that guard the editor's work: an error, a name that is taken, a file that has changed, and a recovery.
fn editor_files(tour: &mut Tour) {
    let title = "Where warm moons meet".to_owned();
    let level = Level { title: title.clone(), ..samples().remove(0) };
    let address = format!("edit={}", level.share_code());
    let cut_everything = |tour: &mut Tour| {
        tour.menu("Edit", "Select all");
        tour.menu("Edit", "Cut");
    };
    let save_as = |tour: &mut Tour| {
        tour.menu("File", "Save as…");
        tour.retype(&title);
        tour.press(&["Save it"]);
    };

    tour.open(&address);
    tour.game.send(Event::Paste("sol1:AAAA".into()));
    tour.arrive_at("That did not work");
    tour.press(&["OK"]);
    save_as(tour);

    let machine = tour.game.1.clone();
    tour.start_on(&machine);
    tour.open(&address);
    cut_everything(tour);
    save_as(tour);
    tour.arrive_at("That name is taken");
    tour.press(&["Overwrite"]);

    tour.menu("Edit", "Undo");
    let file = machine.contents().0.into_keys().find(|path| path.starts_with("/home/levels")).unwrap();
    machine.put(file, samples()[1].to_toml());
    tour.menu("File", "Save");
    tour.arrive_at("The file has changed on disk");
    tour.press(&["Cancel"]);

    tour.start_on(&machine);
    tour.open("edit");
    tour.arrive_at("Unsaved work was found");
    tour.press(&["Restore it"]);
}

/// A machine with a long name and the widest number there is, and with every kind of display.
fn workshop(tour: &mut Tour) {
    tour.open("");
    tour.press(&["Workshop"]);
    tour.arrive_at("Next step");

    let pieces = "sun 0 0 @go; chip 1 0 #invert; crystal 2 0 @lamp; \
                  sun 0 1 @a_rather_long_name *3; sun 0 2 @a_rather_long_name *3 ^61; \
                  crystal 2 1 @wide *3; crystal 2 2 @wide *3 ^61; sun 0 3 @n *3; crystal 2 3 @pixels *3 ^6";
    let panel = "[panel]\ninputs = { a_rather_long_name = '16140901064495857671', n = 5 }\nkeys = { go = 'G' }\n\
                 displays = { pixels = 'grid-3' }\ntimeline = ['go', 'lamp', 'n', 'wide']\n";
    let chip = sketch_chip("invert", [3, 1], "sun 0 0 @in; not 1 0; crystal 2 0 @out");
    tour.start_on(&Memory::default());
    tour.open(&format!("edit={}", sketch([6, 5], pieces, &format!("{panel}{chip}")).share_code()));
    tour.press(&["Pause", "Next step", "Rate", "As fast as it can"]);
    if !tour.offers("Signals") {
        tour.press(&["Details and proof"]);
    }
    tour.press(&["Input go", "Options of input go", "Raise n", "Options of output pixels", "Letter"]);
    if tour.offers("Timeline") {
        tour.press(&["Timeline"]);
    }
    tour.press(&["Setup", "Chips", "Options of chip invert", "Keep in the library", "Delete it", "Bring it back"]);
    tour.menu("Arrange", "Make a chip…");
    tour.press(&["Cancel"]);
    tour.menu("View", "Truth table of the machine…");
    tour.game.wait_until(|game| game.says("go 0, "));
    tour.press(&["Later", "Last", "Save as CSV…", "Cancel", "Close"]);
}

fn computer(tour: &mut Tour) {
    tour.open("workshop");
    tour.menu("File", "Example: the game Catch");
    tour.press(&["Pause"]);
    if !tour.offers("Program") {
        tour.press(&["Details and proof"]);
    }
    tour.arrive_at("Register A");
    tour.press(&["Signals", "Program"]);
}

fn own_levels(tour: &mut Tour) {
    let samples = samples();
    for (number, level) in samples.iter().enumerate() {
        tour.game.1.put(format!("/home/levels/level-{number}.toml"), level.to_toml());
    }
    let pencil = format!("Rename or delete {}", quoted(&samples[0].title));
    tour.open("");
    tour.press(&["Your levels", &pencil, "Delete the level", "Close"]);
    tour.open("edit");
    tour.menu("File", "Open…");
    tour.press(&[&format!("Rename or delete {}", quoted(&samples[1].title)), "Back", "Cancel"]);
    tour.menu("File", "Pack…");
    tour.press(&["New pack", "Add the open level", "1. Untitled", "Take out", "Another pack…"]);
}

/// Two windows change the same board, so that one version of it is replaced.
fn replaced_saves(tour: &mut Tour) {
    let mut other = Driver::on(&tour.game.1, Destination::Level(0), vec2(1280.0, 760.0), 1.0);
    tour.open("level=first-light");
    other.place("Mirror", 5, 4);
    tour.game.key(Key::Num1);
    tour.game.key(Key::Enter);
    tour.game.0.state_mut().app.state().overlay = Some(Overlay::ReplacedSaves);
    tour.arrive("replaced saves");
    tour.press(&["Discard 1", "Keep 1 after all", "Restore 1"]);
}

pub fn levels(tour: &mut Tour) {
    tour.start_on(&Memory::default());
    for entry in campaign().unwrap() {
        tour.game.0.state_mut().app.start_at_address(&format!("level={}", entry.id));
        tour.game.0.run_steps(2);
        tour.path = entry.id.clone();
        tour.inspect("");

        let board = tour.game.scene().rect;
        let snapshot = Snapshot::latest(&tour.game.0.ctx);
        let is_a_panel = |widget: &&Widget| matches!(widget.role, Role::Pane | Role::Status);
        for panel in snapshot.widgets.iter().filter(is_a_panel).filter(|panel| overlap(panel.rect, board)) {
            tour.note(format!("{:?} covers the board", panel.name));
        }
        if tour.offers("Later cases") || tour.offers("Names") {
            tour.note("the truth table is not all in view".into());
        }
        for name in entry.level.board.fixed.iter().filter_map(|piece| piece.name.as_deref()) {
            if !snapshot.shows_whole(name, board.expand(12.0)) {
                tour.note(format!("the name {name:?} cannot be read on the board"));
            }
        }
    }
}
