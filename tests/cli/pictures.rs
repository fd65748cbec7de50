//! What `solstice render` draws, by its pixels.

use std::path::Path;

use crate::{level_file, project_file, run};

const WIDTH: usize = 640;
const HEIGHT: usize = 360;

/// Light takes one round to pass each gate of this row. The second gate shines in round 2, and is dark again in round 3.
const TWO_NOTS: &str = "format = 1\ntitle = 'Two nots'\nsize = [9, 1]\npieces = [
    { kind = 'not', at = [0, 0], color = 'red' },
    { kind = 'not', at = [4, 0], color = 'green' },
]";

/// The pixels, row by row, and what was said on standard error.
fn render(file: &str, options: &[&str]) -> (Vec<[u8; 3]>, String) {
    let folder = tempfile::tempdir().unwrap();
    let (png, size) = (folder.path().join("out.png"), format!("{WIDTH}x{HEIGHT}"));
    let ran = run(&[&["render", file, "-o", png.to_str().unwrap(), "--size", &size], options].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(png).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    (bytes.as_chunks().0.to_vec(), ran.err)
}

/// A pixel of the bare sky.
fn sky(file: &Path) -> [u8; 3] {
    render(file.to_str().unwrap(), &[]).0[HEIGHT / 2 * WIDTH + 2]
}

#[test]
fn render_draws_the_round_that_is_asked_for() {
    let (_folder, file) = level_file(TWO_NOTS);
    let beams = |options: &[&str]| {
        let row = &render(&file, options).0[HEIGHT / 2 * WIDTH..];
        [row[WIDTH * 5 / 18][0] > 200, row[WIDTH * 13 / 18][1] > 200]
    };
    let by_round = ["1", "2", "3"].map(|round| beams(&["--round", round]));
    assert_eq!(by_round, [[false, false], [true, true], [true, false]]);
    assert_eq!(beams(&[]), [true, false]);
    for round in ["0", "4"] {
        run(&["render", &file, "-o", "unwritten.png", "--round", round])
            .assert_refused(&format!("there is no round {round}: case 1 has 3 rounds"));
    }
}

#[test]
fn render_draws_the_name_of_a_sun_and_of_a_target_above_each() {
    let picture = |sun: &str, target: &str| {
        let pieces = format!("{{ kind = 'sun', at = [0, 1]{sun} }}, {{ kind = 'crystal', at = [8, 1]{target} }}");
        let (_folder, file) = level_file(&format!("format = 1\ntitle = 'Names'\nsize = [9, 3]\npieces = [{pieces}]"));
        render(&file, &[]).0
    };
    let bare = picture("", "");
    for (named, columns) in
        [(picture(", name = 'input'", ""), 0..WIDTH / 5), (picture("", ", name = 'output'"), WIDTH * 4 / 5..WIDTH)]
    {
        let changed: Vec<usize> = (0..bare.len()).filter(|&at| bare[at][0].abs_diff(named[at][0]) > 40).collect();
        assert!(changed.len() > 10, "{}", changed.len());
        assert!(changed.iter().all(|at| columns.contains(&(at % WIDTH)) && at / WIDTH < HEIGHT / 2));
    }
}

#[test]
fn render_puts_nothing_above_a_board_that_spells_no_word() {
    let (_folder, file) = level_file(TWO_NOTS);
    let (pixels, _) = render(&file, &[]);
    assert!((0..HEIGHT / 4).all(|row| pixels[row * WIDTH + WIDTH / 2][2] > 150), "the noon sky is blue or white");
}

#[test]
fn render_takes_the_sky_from_a_levels_pack_or_else_from_its_chapter_of_the_campaign() {
    let chapter = std::fs::read_dir(project_file("levels/4-glasshouse")).unwrap();
    let original = chapter.map(|entry| entry.unwrap().path()).min().unwrap();
    let text = std::fs::read_to_string(&original).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    };
    let copy = write("inner/copy.toml", &text);
    let other_puzzle = write("inner/other.toml", &text.replace("tools = {", "tools = { nor = 1,"));
    let (green, plain) = (sky(&original), sky(&other_puzzle));
    assert!(green[1] > green[2] && plain[2] > plain[1], "{green:?} {plain:?}");
    assert_eq!(sky(&copy), green);

    write(
        "pack.toml",
        "format = 1\ntitle = 'Red'\nlevels = ['inner/copy.toml']\nsky = [[90, 5, 5], [90, 5, 5], [90, 5, 5]]",
    );
    let red = sky(&copy);
    assert!(red[0] > red[1].max(red[2]), "{red:?}");
    assert_eq!(sky(&other_puzzle), plain, "the pack does not list it");

    write("pack.toml", "format = 1\ntitle = 'Broken'\nsky = 'red'");
    let (pixels, said) = render(copy.to_str().unwrap(), &[]);
    assert!(pixels[HEIGHT / 2 * WIDTH + 2] == green && said.contains("the pack's sky is not used"), "{said}");
}

#[test]
fn render_draws_the_step_that_is_asked_for() {
    // The light of the `not` takes one step to pass each phosphor.
    let pieces =
        "{ kind = 'not', at = [0, 0] }, { kind = 'phosphor', at = [1, 0] }, { kind = 'phosphor', at = [5, 0] }";
    let (_folder, file) = level_file(&format!("format = 2\ntitle = 'Delay'\nsize = [9, 1]\npieces = [{pieces}]"));
    let beams = |options: &[&str]| {
        let row = &render(&file, options).0[HEIGHT / 2 * WIDTH..];
        [7, 14].map(|eighteenths| row[WIDTH * eighteenths / 18][0] > 200)
    };
    let by_step = [&[][..], &["--step", "2"], &["--step", "3"]].map(beams);
    assert_eq!(by_step, [[false, false], [true, false], [true, true]]);

    let table = project_file("tests/levels/format-2-steps.toml");
    run(&["render", &table, "-o", "unwritten.png", "--step", "999"])
        .assert_refused("no step 999: the level's table has");
    run(&["render", &table, "-o", "unwritten.png", "--case", "1"]).assert_refused("choose a step with --step");
    let (_folder, restless) = level_file(
        "format = 1\ntitle = 'Restless'\nsize = [3, 1]\npieces = [{ kind = 'not', at = [1, 0] },
        { kind = 'portal', at = [2, 0], angle = 180, link = 'a' }, { kind = 'portal', at = [0, 0], link = 'a' }]",
    );
    run(&["render", &restless, "-o", "unwritten.png", "--step", "2"]).assert_refused("step 1 does not settle");
}
