//! Holds the source to the shape that `docs/architecture.md` gives it.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Module, Name, Source};

/// Each module may use only those before it.
const ORDER: &str = "rules::text rules::optics rules::board rules::program rules::trace rules::circuit rules::compiled \
    rules::level rules::verify rules::verilog \
    platform gpu reasoning::solve reasoning::wide reasoning::tabulate reasoning::equal library reasoning::repair reasoning::rate reasoning::generate reasoning::judge \
    games::store games::audio games::play games::workshop games::bombe games::edit games::flow \
    views::render views::ui::input views::ui::style views::ui::controls views::ui::board views::ui \
    edges::app edges::bench edges::cli edges::web";

/// Each row has some names, and then the only modules that may use them.
const RESERVED: &[(&str, &str)] = &[
    ("std::fs std::env std::process", "platform edges::cli"),
    (
        "std::thread std::time::Instant std::time::SystemTime web_time",
        "platform edges::app::window edges::bench edges::cli",
    ),
    ("pollster rfd directories cpal pulseaudio windows_sys jiff::ZonedDateTime::now", "platform"),
    ("crate::platform::block_on", "platform gpu::blocking edges::app edges::cli"),
    ("crate::platform::Disk crate::platform::Platform::native", "platform edges::bench edges::cli"),
    (
        "crate::gpu::blocking",
        "reasoning::solve::gpu reasoning::equal::gpu library views::ui::pictures::job edges::app edges::bench edges::cli",
    ),
    ("crate::games::store", "games edges::cli"),
    ("wgpu", "gpu library reasoning::solve::gpu reasoning::equal::gpu views::render edges::app edges::web"),
    ("egui_wgpu", "views::render"),
    ("egui", "views edges::app edges::bench edges::web"),
    ("egui::Key", "views::ui::input edges::app::input edges::web::input edges::bench"),
    ("winit egui_winit muda", "edges::app"),
    (
        "wasm_bindgen web_sys crate::platform::browser",
        "platform gpu::browser views::ui::style::system_fonts edges::web",
    ),
];

fn name(text: &str) -> Name {
    text.split("::").map(str::to_owned).collect()
}

fn is_within(module: &[String], parents: &str) -> bool {
    parents.split_whitespace().any(|parent| module[1..].starts_with(&name(parent)))
}

/// The module's place in [`ORDER`]. A folder that only groups modules has none.
fn rank(module: &[String]) -> Option<usize> {
    ORDER.split_whitespace().position(|layer| is_within(module, layer))
}

fn is_forbidden(user: &[String], used: &[String]) -> bool {
    if used[0] == "crate" {
        let own_rank = rank(user).expect("every module that uses another has its place in the order");
        if rank(used).is_none_or(|rank| rank > own_rank) {
            return true;
        }
    }
    RESERVED.iter().any(|(names, users)| {
        names.split_whitespace().any(|reserved| used.starts_with(&name(reserved))) && !is_within(user, users)
    })
}

fn breaches(source: &Source) -> BTreeSet<String> {
    let mut breaches = BTreeSet::new();
    for (user, module) in source.0.iter().filter(|(name, _)| name.len() > 1) {
        for used in &module.uses {
            if is_forbidden(user, used) {
                breaches.insert(format!("{} uses {}", user.join("::"), used.join("::")));
            }
        }
    }
    breaches
}

/// The modules that `start` imports, directly or by way of others.
fn reached_from<'a>(start: &'a Name, imports: &BTreeMap<&'a Name, BTreeSet<&'a Name>>) -> BTreeSet<&'a Name> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(module) = waiting.pop() {
        for &used in &imports[module] {
            if reached.insert(used) {
                waiting.push(used);
            }
        }
    }
    reached
}

/// Each group of files that all import one another, as one line of names.
fn circles(source: &Source) -> BTreeSet<String> {
    let mut imports: BTreeMap<&Name, BTreeSet<&Name>> = BTreeMap::new();
    for (user, module) in &source.0 {
        let homes = module.uses.iter().filter_map(|used| source.home_of(used));
        imports.insert(user, homes.filter(|home| *home != user).collect());
    }
    let reached: BTreeMap<&Name, BTreeSet<&Name>> =
        imports.keys().map(|&module| (module, reached_from(module, &imports))).collect();
    let mut circles = BTreeSet::new();
    for (module, others) in reached.iter().filter(|(module, others)| others.contains(*module)) {
        let members = others.iter().filter(|other| reached[*other].contains(module));
        circles.insert(members.map(|member| member[1..].join("::")).collect::<Vec<_>>().join(" "));
    }
    circles
}

#[test]
fn modules_use_only_those_before_them_and_reach_the_system_through_the_platform() {
    let source = Source::of_the_crate();
    assert!(source.0.len() > 150 && source.0[&name("crate::edges::cli::trace")].uses.len() > 10);
    assert_eq!(breaches(&source), BTreeSet::new());
}

#[test]
fn no_files_import_each_other() {
    assert_eq!(circles(&Source::of_the_crate()), BTreeSet::new());
}

#[test]
fn a_web_worker_can_run_every_job() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let text_of = |module: &Name| std::fs::read_to_string(root.join(module[1..].join("/")).with_extension("rs"));
    let texts: String = Source::of_the_crate().0.keys().filter_map(|module| text_of(module).ok()).collect();
    let jobs: BTreeSet<&str> = texts.split("impl Job for ").skip(1).filter_map(|rest| rest.split(' ').next()).collect();
    let worker = text_of(&name("crate::edges::web::worker")).unwrap();
    let listed = worker.split(['(', ')']).skip_while(|part| !part.ends_with("run_any_of!")).nth(1).unwrap();
    assert_eq!(jobs, listed.split(',').map(str::trim).collect());
}

fn source_of(files: &[(&str, &str)]) -> Source {
    Source(files.iter().map(|&(module, text)| (name(module), Module::read(name(module), text))).collect())
}

#[test]
fn a_breach_is_seen_however_it_is_written() {
    let is_breach = |text| !breaches(&source_of(&[("crate::rules::board::cell", text)])).is_empty();
    let breaches = [
        "use crate::{rules::optics::Dir, views::ui::Game};",
        "use super::super::level;",
        "pub use crate::rules::level::Level;",
        "use crate::*;",
        "fn f() { super::super::super::edges::cli::run(); }",
        "fn f() { println!(\"{}\", vec![crate::views::ui::NAME]); }",
        "use std::{fmt, time::{self, Duration}}; fn f() { time::Instant::now(); }",
        "use std::fs as files;",
        "struct S(Option<wgpu::Device>);",
        "#[cfg(test)] mod tests {} use egui::Ui;",
    ];
    for text in breaches {
        assert!(is_breach(text), "{text}");
    }
    assert!(!is_breach(
        "use super::{Piece, super::optics}; // crate::views::ui\n#[cfg(test)] mod tests { use crate::views::ui; }"
    ));
}

#[test]
fn a_circle_is_seen_through_an_export() {
    let with = |second| {
        let parent = ("crate::edit", "mod a; mod b; pub use a::A; pub use b::B;");
        circles(&source_of(&[parent, ("crate::edit::a", "use super::B;"), ("crate::edit::b", second)]))
    };
    assert_eq!(with("use crate::edit::A;"), ["edit::a edit::b".to_owned()].into());
    assert!(with("use crate::board::A;").is_empty());
}
