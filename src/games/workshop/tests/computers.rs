//! The Engine's computer at work: the examples, and what the console shows of a run.

use crate::games::workshop::{Console, Run};
use crate::rules::level::{Engine, Level, example};

struct Computer {
    level: Level,
    run: Run,
    console: Console,
}

impl Computer {
    fn of(level: Level) -> Self {
        let board = level.solved_board().unwrap_or_else(|| level.board.clone());
        let mut run = Run::new(&board, &level.panel.as_ref().unwrap().inputs);
        let mut console = Console::default();
        console.follow(&level, &mut run);
        Self { level, run, console }
    }

    fn example(name: &str) -> Self {
        Self::of(example(name).unwrap().unwrap())
    }

    fn go_on(&mut self, steps: u32) {
        self.run.set_rate(steps);
        self.run.set_running(true);
        self.run.advance(1.0, || true);
        self.console.follow(&self.level, &mut self.run);
    }

    fn output(&self, name: &str) -> u64 {
        self.run.output(name).unwrap()
    }

    fn row(&self, row: u32) -> u64 {
        self.output("screen") >> (9 * row) & 511
    }

    fn picture(&self) -> Vec<String> {
        let lamp = |row, column: u32| if self.row(row) >> column & 1 == 1 { '#' } else { '.' };
        (1..6).map(|row| (0..9).map(|column| lamp(row, column)).collect()).collect()
    }

    fn hold(&mut self, key: &str, steps: u32) {
        self.run.set_input(key, 1);
        self.go_on(steps);
        self.run.set_input(key, 0);
    }
}

#[test]
fn the_clock_keeps_time_at_its_rate_and_passes_midnight() {
    let mut clock = Computer::example("clock");
    let second = clock.level.panel.as_ref().unwrap().rate;
    clock.run.set_input("set hours", 23);
    clock.run.set_input("set minutes", 59);
    // It takes most of a second to store its digits. After that, each is drawn by the middle of its second.
    clock.go_on(second * 3 / 2);
    assert_eq!(clock.picture(), [".###.###.", ".#.#.#.#.", ".#.#.#.#.", ".#.#.#.#.", ".###.###."]);
    clock.go_on(47 * second);
    assert_eq!(clock.picture(), [".#.#.###.", ".#.#...#.", ".###...#.", "...#...#.", "...#...#."]);
    clock.go_on(12 * second);
    assert_eq!([clock.output("hours"), clock.output("minutes")], [23, 59]);
    clock.go_on(second);
    assert_eq!([clock.output("hours"), clock.output("minutes")], [0, 0]);
}

#[test]
fn the_calculator_works_out_what_is_keyed_in() {
    let mut calculator = Computer::example("calculator");
    calculator.go_on(20);
    for (keys, shown) in [
        ("1 2 0", 120),
        ("plus 3 9 equals", 159),
        ("minus 1 3 6 times", 23),
        ("minus times 1 9 equals", 437),
        ("over 5 8 equals", 7),
        ("over 0 equals", 0),
        ("4 minus 5 equals", 511),
        ("9 plus clear 6 equals", 6),
    ] {
        for key in keys.split(' ') {
            calculator.hold(key, 5);
            calculator.go_on(120);
        }
        assert_eq!(calculator.output("number"), shown, "{keys}");
    }
}

#[test]
fn catch_scores_for_a_player_who_follows_the_spark_and_ends_for_one_who_flees() {
    let mut game = Computer::example("catch");
    game.go_on(30);
    let title = game.picture();
    game.hold("left", 30);
    let play = |game: &mut Computer, follows: bool| {
        let (spark, tray) = ((0..6).fold(0, |lamps, row| lamps | game.row(row)), game.row(6));
        match (spark & tray != 0, spark > tray) {
            (true, _) if follows => game.go_on(50),
            (true, _) => game.hold(if tray < 56 { "right" } else { "left" }, 50),
            (false, is_to_the_right) if follows => game.hold(if is_to_the_right { "right" } else { "left" }, 50),
            (false, _) => game.go_on(50),
        }
    };
    while game.output("number") < 3 {
        play(&mut game, true);
        assert!(game.run.step_number() < 6000 && game.row(6).count_ones() == 3, "{:?}", game.picture());
    }
    while game.row(6) != 511 {
        play(&mut game, false);
        assert!(game.run.step_number() < 12_000);
    }
    assert!(game.picture() == title && game.output("number") >= 3);
}

#[test]
fn the_last_level_types_a_message_that_its_file_does_not_hold() {
    let level = Level::clone(&Engine::built_in().unwrap().levels.last().unwrap().level);
    assert!(!level.to_toml().contains("SUNRISE"));
    let mut bombe = Computer::of(level);
    let typed = |bombe: &Computer| bombe.console.typed(&bombe.run).unwrap();
    while typed(&bombe).is_empty() {
        bombe.go_on(1);
    }
    assert_eq!((typed(&bombe).as_str(), bombe.output("number")), ("S", 41));
    bombe.run.back();
    bombe.console.follow(&bombe.level, &mut bombe.run);
    assert_eq!(typed(&bombe), "");

    bombe.go_on(500);
    assert_eq!(typed(&bombe), "SUNRISE AT LAST. YOU BUILT THIS OUT OF LIGHT.");
    assert!(bombe.console.has_halted(&bombe.run) && !bombe.run.is_running());
    // It is paused in the very step of the halt, however far the frame went.
    bombe.run.back();
    assert!(!bombe.console.has_halted(&bombe.run));

    bombe.run.reset();
    bombe.console.follow(&bombe.level, &mut bombe.run);
    bombe.go_on(u32::MAX);
    assert_eq!(typed(&bombe).len(), 45);
}

#[test]
fn an_example_is_written_with_all_its_chips() {
    let level = example("clock").unwrap().unwrap();
    let text = level.to_toml();
    assert!(text.contains("[chips.processor]") && !text.contains("uses ="));
    assert_eq!(Level::parse(&text, "").unwrap(), level);
}
