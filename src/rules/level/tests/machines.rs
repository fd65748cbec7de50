//! Format 2: phosphors, numbers and chips.

use crate::rules::board::{Cell, Move, Refusal, Tool};
use crate::rules::level::{Display, Level};
use crate::rules::optics::{Dir, Kind};

pub const FORMAT_2: &str = include_str!("../../../../tests/levels/format-2.toml");
pub const WITH_STEPS: &str = include_str!("../../../../tests/levels/format-2-steps.toml");

fn read(text: &str) -> Level {
    Level::parse(text, "f").unwrap()
}

fn refusal(text: &str) -> String {
    Level::parse(text, "f").unwrap_err().to_string()
}

fn changed(old: &str, new: &str) -> String {
    assert!(FORMAT_2.contains(old), "{old}");
    FORMAT_2.replacen(old, new, 1)
}

/// A board with one chip `c1`, where each chip up to `c{depth}` holds so many `uses` of the next, beside a pin.
fn nested(depth: usize, uses: usize) -> String {
    let use_of = |level: usize, x: usize| format!("{{ kind = 'chip', chip = 'c{level}', at = [{x}, 0] }},");
    let mut text = format!("format = 2\ntitle = 'Nested'\nsize = [2, 1]\npieces = [{}]\n", use_of(1, 0));
    for level in 1..=depth {
        let uses = if level < depth { uses } else { 0 };
        let inner: String = (1..=uses).map(|x| use_of(level + 1, x)).collect();
        let pin = "{ kind = 'sun', at = [0, 0], name = 'in' }";
        text += &format!("[chips.c{level}]\nsize = [9, 1]\npieces = [{inner} {pin}]\n");
    }
    text
}

#[test]
fn the_sample_of_format_2_is_read_whole_and_written_as_it_was() {
    let level = read(FORMAT_2);
    let [sun, chip, ..] = &level.board.fixed[..] else { panic!() };
    assert_eq!((sun.bits, sun.place), (3, 3));
    let chip = chip.chip.as_ref().unwrap();
    let outputs: Vec<_> = chip.outputs.iter().map(|pin| (&*pin.name, pin.bits)).collect();
    assert_eq!((chip.inputs.len(), &outputs[..]), (1, &[("out", 3), ("half way", 1)][..]));
    let panel = level.panel.as_ref().unwrap();
    assert_eq!((panel.rate, panel.inputs["wide"], panel.displays["late"]), (2, u64::MAX, Display::Grid { columns: 3 }));
    assert_eq!(level.to_toml(), FORMAT_2);
    assert_eq!(Level::from_share_code(&level.share_code()).unwrap(), level);
    assert_eq!(read(&format!("\u{feff}{}", FORMAT_2.replace('\n', "\r\n").replace("\"chip\"", "'Chip'"))), level);
    assert_eq!(postcard::from_bytes::<Level>(&postcard::to_allocvec(&level).unwrap()).unwrap(), level);
}

#[test]
fn a_level_that_is_no_machine_is_written_as_format_1() {
    let level = read("format = 2\ntitle = ''\nsize = [1, 1]\npieces = [{ kind = 'sun', at = [0, 0], bits = 1 }]");
    assert!(level.to_toml().starts_with("format = 1\n"));
}

#[test]
fn a_chip_covers_a_line_of_cells_to_the_right_of_where_it_faces() {
    for (angle, second) in [(0, [2, 2]), (90, [1, 1]), (180, [2, 0]), (270, [3, 1])] {
        let text = changed("at = [2, 1], angle = 0", &format!("at = [2, 1], angle = {angle}"));
        let board = read(&text.replacen("snap = 15", "tools = { mirror = 1 }", 1)).board;
        let second = Cell::new(second[0], second[1]);
        assert!(board.fixed[1].cells().eq([Cell::new(2, 1), second]), "{angle}");
        let onto_it = Move::Place { tool: Tool::new(Kind::Mirror), at: second, angle: Dir::EAST };
        assert_eq!(board.apply(onto_it), Err(Refusal::Occupied(Kind::Chip)));
        assert_eq!(board.free_cells().count(), 8 * 4 - 5);
    }
}

#[test]
fn each_fault_of_a_machine_is_refused_with_its_line_and_cause() {
    let faults = [
        ("format = 2", "format = 1", "`chips` needs `format = 2`"),
        ("chip = \"two steps\"", "chip = \"three\"", "f:8: the chip \"three\" is missing"),
        ("chip = \"two steps\", ", "", "f:8: the chip at [2, 1] needs a `chip`"),
        ("[2, 1], angle = 0", "[2, 1], angle = 45", "f:8: the chip at [2, 1] has angle 45"),
        (
            "[2, 1], angle = 0",
            "[2, 3], angle = 0",
            "f:8: the chip \"two steps\" at [2, 3] covers 2 cells, and runs off",
        ),
        ("[2, 1], angle = 0", "[2, 0], angle = 180", "runs off the board"),
        ("rate = 2", "rate = 0", "f:14: `rate` must be from 1"),
        ("in = 40", "in = -1", "f:15: `in` needs a number from 0 to"),
        ("grid-3", "grid-65", "f:17: unknown display \"grid-65\""),
        ("at = [7, 1]", "at = [2, 2]", "f:9: two pieces in cell [2, 2]"),
        ("bits = 3, place = 3", "bits = 2", "f:7: `bits` must be 1 or 3"),
        ("bits = 3, place = 3", "bits = 3, color = 'red'", "f:7: the sun \"in\" at [0, 1] cannot have 3 bits"),
        ("place = 1", "bits = 3", "f:10: the glyph \"A\" at [7, 2] cannot have 3 bits"),
        ("place = 3", "place = 62", "f:7: a number has 64 bits, so `place` must be 0 to 61"),
        ("place = 1", "place = -1", "must be 0 to 63"),
        ("\"phosphor\",", "\"phosphor\", bits = 1,", "f:24: the phosphor at [1, 0] cannot have a `bits`"),
        ("\"phosphor\",", "\"chip\", chip = 'delay',", "f:20: the chip \"delay\" holds itself"),
        ("\"phosphor\",", "\"chip\", chip = 'two steps',", "\"delay\" holds itself, by way of \"two steps\""),
        ("[0, 0], name = \"out\"", "[0, 0]", "f:28: the chip \"spare\" has no input and no output"),
        ("size = [1, 1]", "size = [1, 1]\nsolution = []", "f:30: `solution` fell under `[chips.spare]`"),
        ("size = [1, 1]", "sise = [1, 1]", "f:29: unknown key \"sise\"; a chip takes size, pieces, program and draft"),
    ];
    for (old, new, expected) in faults {
        let message = refusal(&changed(old, new));
        assert!(message.contains(expected), "{message}");
    }
    for piece in ["kind = 'phosphor'", "kind = 'sun', bits = 3", "kind = 'sun', place = 1"] {
        let message = refusal(&format!("format = 1\ntitle = ''\nsize = [1, 1]\npieces = [{{ at = [0, 0], {piece} }}]"));
        assert!(message.starts_with("f:4:") && message.contains("needs `format = 2`"), "{message}");
    }
}

#[test]
fn a_machine_past_the_limits_of_depth_or_of_pieces_is_refused() {
    assert_eq!(read(&nested(16, 2)).chips.len(), 16);
    for too_deep in [nested(17, 1), nested(20, 2), nested(5000, 1)] {
        assert!(refusal(&too_deep).contains("past the limit of 16 chips one inside another"));
    }
    // The last chip has 1 piece, and each before it 9 and eight times what the next unfolds to.
    assert!(refusal(&nested(7, 8)).contains("unfolds to 599185 pieces"));
    let empty = |number| {
        format!("[chips.e{number}]\nsize = [1024, 1024]\npieces = [{{ kind = 'sun', at = [0, 0], name = 'a' }}]\n")
    };
    assert!(refusal(&(nested(1, 0) + &(0..16).map(empty).collect::<String>())).contains("16777225 cells in all"));
    let twice = "[{ kind = 'chip', chip = 'c1', at = [1, 0] }, ";
    assert!(
        refusal(&nested(11, 3).replacen("pieces = [", &format!("pieces = {twice}"), 1))
            .contains("this machine unfolds to 354292")
    );
}

#[test]
fn a_chips_name_stays_text() {
    for name in ["size", "a.b", "\\\"]\\n[x", "\\u001b[2J", "加法器", ""] {
        let level = read(&FORMAT_2.replace("\"two steps\"", &format!("\"{name}\"")));
        let written = level.to_toml();
        assert!(read(&written) == level && !written.contains('\u{1b}'), "{name}");
    }
}

#[test]
fn a_change_inside_a_chip_keeps_the_files_comments_in_place_and_changes_the_puzzle() {
    let original = changed("[chips.delay]\n", "# One step late.\n[chips.delay] # It has a phosphor.\n");
    let wanted = original.replacen("size = [3, 1]", "size = [4, 1]", 1);
    assert_eq!(read(&wanted).to_toml_like(&original), wanted);
    assert_ne!(read(&wanted).puzzle_id(), read(&original).puzzle_id());
}

#[test]
fn the_sample_with_a_table_of_steps_and_chips_in_its_briefcase_is_read_whole() {
    let level = read(WITH_STEPS);
    assert_eq!(level.to_toml(), WITH_STEPS);
    assert_eq!((level.board.steps[1].inputs["in"], level.board.steps[1].outputs["late out"]), (2, 5));
    assert!(!level.opens_in_the_workshop() && read(FORMAT_2).opens_in_the_workshop());
    let faults = [
        ("{ in = 5 }", "{ inn = 5 }", "f:13: `in` names \"inn\", but no sun has that name"),
        ("\"late out\" = 5", "in = 5", "f:14: `out` names \"in\", but no target"),
        ("steps = [", "cases = [{ off = ['in'] }]\nsteps = [", "`cases` or `steps`, not both"),
        ("steps = [", &format!("steps = [{}", "{},".repeat(1022)), "1025 steps are past the limit"),
        ("{ in = 5 }", "{ in = 13 }", "f:13: 13 does not fit \"in\": no sun has its bit at place 3"),
        ("chip-just a wire", "chip-wire", "f:5: the chip \"wire\" is missing"),
        ("wire\" = 2", "wire\" = 0", "does not fit the briefcase"),
    ];
    for (old, new, expected) in faults {
        let message = refusal(&WITH_STEPS.replacen(old, new, 1));
        assert!(message.contains(expected), "{message}");
    }
    assert_ne!(read(&WITH_STEPS.replacen("in = 5", "in = 4", 1)).puzzle_id(), level.puzzle_id());
}

#[test]
fn a_chip_from_the_briefcase_needs_all_its_cells_and_turns_by_quarters() {
    let level = read(&changed("snap = 15", "tools = { 'chip-two steps' = 1 }"));
    let tool = Tool::chip(&level.chips["two steps"]);
    let place = |x, y, steps| level.board.apply(Move::Place { tool, at: Cell::new(x, y), angle: Dir::new(steps) });
    assert_eq!(place(4, 3, 0), Err(Refusal::OffBoard));
    assert_eq!(place(2, 0, 0), Err(Refusal::Occupied(Kind::Chip)));
    assert_eq!(place(4, 1, 1), Err(Refusal::OffSnap(90)));
    let board = place(4, 1, 0).unwrap();
    assert_eq!((board.remaining(tool), board.placed[0].chip.as_ref()), (0, level.chips.get("two steps")));
    // It may slide onto a cell that it covers itself, and be lifted by any of its cells.
    let slid = board.apply(Move::Adjust { from: Cell::new(4, 2), to: Cell::new(4, 2), angle: Dir::EAST }).unwrap();
    assert_eq!(slid.apply(Move::Take { at: Cell::new(4, 3) }), Ok(level.board));
}
