//! `solstice publish` with a stand-in for the built site, and the pictures of `render` that are made to be shown.

use std::path::Path;

use crate::{level_file, project_file, run};

const LEVEL: &str = "tests/levels/samples/01-first-light.toml";

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A folder that has a site in `site`.
fn with_a_site() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let release = folder.path().join("site/release-0a");
    std::fs::create_dir_all(&release).unwrap();
    std::fs::write(folder.path().join("site/index.html"), "<script src=\"release-0a/main.js\">").unwrap();
    std::fs::write(release.join("page.template"), "<html>{{about}}\n{{data}}</html>").unwrap();
    std::fs::write(release.join("solstice.wasm.xz"), b"\xfd7zXZ\0 program YZ").unwrap();
    folder
}

#[test]
fn a_level_a_machine_and_a_pack_are_published_over_one_another_and_come_out_again() {
    let folder = with_a_site();
    let (site, page) = (folder.path().join("site"), folder.path().join("page.html"));
    let published = |work: &str, options: &[&str]| {
        let ran = run(&[&["publish", &project_file(work), "-o", text(&page), "--site", text(&site)], options].concat());
        assert!(ran.status == 0 && !ran.err.contains("no picture"), "{}", ran.err);
        crate::run_on(&["unshare"], &std::fs::read(&page).unwrap()).out
    };
    assert!(published(LEVEL, &[]).contains("solution = "));
    assert!(published("tests/levels/format-2.toml", &[]).contains("[panel]"));
    assert!(published("engine/2-mill/05-adder.toml", &[]).contains("colour adder"));
    let pack = published("tests/levels/samples", &["--no-solutions", "--address", "example.org/a/"]);
    assert!(pack.contains("Night watch") && !pack.contains("solution = "), "{pack}");
    let mut names: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["page.html", "page.preview.png", "site"]);
}

#[test]
fn publishing_names_what_is_wrong_and_writes_nothing() {
    let folder = with_a_site();
    let (site, page) = (folder.path().join("site"), folder.path().join("page.html"));
    let publish = |work: &str, to: &Path, site: &Path| run(&["publish", work, "-o", text(to), "--site", text(site)]);
    let (_kept, broken) = level_file("format = 1\ntitle = 'Broken'");
    publish(&broken, &page, &site).assert_refused("size");
    publish(text(&site), &page, &site).assert_refused("holds no level");
    publish(&project_file(LEVEL), &page, folder.path()).assert_refused("--site names its folder");
    publish(&project_file(LEVEL), &page.with_extension("toml"), &site).assert_refused("end it in .html");
    run(&["publish", &project_file(LEVEL), "-o", text(&site), "--site", text(&site), "--address", "example.org"])
        .assert_refused("is a folder");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

fn render(file: &str, name: &str, options: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join(name);
    let ran = run(&[&["render", file, "-o", text(&picture), "--size", "400x225"], options].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    std::fs::read(picture).unwrap()
}

/// One mirror at [2, 0] turns the red light down through both glyphs. The first is lit on the bare board too.
fn puzzle(title: &str, tools: &str, letters: [char; 2], solution: &str) -> String {
    let [first, second] = letters;
    format!(
        "format = 1\ntitle = '{title}'\nsize = [5, 4]\ntools = {{ {tools} }}\n{solution}\npieces = [
        {{ kind = 'sun', at = [0, 0], color = 'red' }},
        {{ kind = 'glyph', at = [1, 0], letter = '{first}', color = 'red' }},
        {{ kind = 'glyph', at = [2, 2], letter = '{second}', color = 'red' }}]"
    )
}

const SOLUTION: &str = "solution = [{ kind = 'mirror', at = [2, 0], angle = 135 }]";

#[test]
fn a_puzzles_picture_and_a_cover_depend_on_the_title_and_not_on_the_solution_or_the_letters() {
    for (option, is_of_the_folder) in [("--puzzle", false), ("--cover", true)] {
        let picture = |level: String| {
            let (folder, file) = level_file(&level);
            std::fs::write(folder.path().join("pack.toml"), "format = 1\ntitle = 'Pack'").unwrap();
            render(if is_of_the_folder { text(folder.path()) } else { &file }, "out.png", &[option])
        };
        let plain = picture(puzzle("Well", "mirror = 1", ['A', 'B'], SOLUTION));
        // These letters are 49 places further on in Unicode, and so have the same cipher signs.
        let others = ['A', 'B'].map(|letter| char::from_u32(letter as u32 + 49 * 20).unwrap());
        assert!(plain == picture(puzzle("Well", "mirror = 1", others, "")), "{option}");
        assert!(plain != picture(puzzle("Tower", "mirror = 1", ['A', 'B'], SOLUTION)), "{option}");
        assert_eq!(plain == picture(puzzle("Well", "mirror = 2", ['A', 'B'], SOLUTION)), is_of_the_folder);
    }
}

#[test]
fn an_animation_loops_from_the_bare_board_to_the_lit_one() {
    let (_folder, file) = level_file(&puzzle("Well", "mirror = 1", ['A', 'B'], SOLUTION));
    let bytes = render(&file, "out.gif", &[]);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let (mut screen, mut red_pixels) = (vec![[0; 4]; 400 * 225], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let rows = screen.iter_mut().skip(400 * usize::from(frame.top));
        for (shown, drawn) in rows.zip(frame.buffer.as_chunks::<4>().0).filter(|(_, drawn)| drawn[3] > 0) {
            *shown = *drawn;
        }
        let is_red = |pixel: &&[u8; 4]| pixel[0] > 200 && pixel[1] < 130 && pixel[2] < 130;
        red_pixels.push(screen[400 * 225 / 2..].iter().filter(is_red).count());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let (first, last) = (red_pixels[0], red_pixels[red_pixels.len() - 1]);
    assert!(red_pixels.len() > 5 && last > 2 * first + 50, "the lower half is lit only at the end: {red_pixels:?}");
}

#[test]
fn render_refuses_a_picture_that_the_file_does_not_have() {
    let (folder, unsolved) = level_file(&puzzle("Well", "mirror = 1", ['A', 'B'], ""));
    let refusal = |name: &str, options: &[&str], words: &str| {
        run(&[&["render", &unsolved, "-o", text(&folder.path().join(name))], options].concat()).assert_refused(words);
    };
    refusal("a.gif", &[], "stores no `solution`");
    refusal("a.png", &["--cover"], "only a pack has a cover");
    refusal("a.png", &["--animate"], "end its name in .gif");
    refusal("a.gif", &["--puzzle"], "a GIF is an animation");
    refusal("a.gif", &["--size", "4000x100"], "limit is 2048");
    refusal("a.png", &["--puzzle", "--solution"], "cannot be used with");
}
