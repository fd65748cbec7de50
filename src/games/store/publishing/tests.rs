//! What a published page holds, with a small stand-in for the built site.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::platform::Memory;
use crate::rules::level::{Level, Parcel, Solutions, sample_pack, samples};

const TEMPLATE: &str = "<html><head>{{about}}</head><body>{{data}}</body></html>\n";
const PROGRAM: &[u8] = b"\xfd7zXZ\0 program YZ";
const RELEASE: &str = "/site/release-0a1b";

/// Puts a site where the tests' platform looks for one.
pub fn put_a_site(machine: &Memory) {
    machine.put("/site/index.html", "<script src=\"release-0a1b/main.js\"></script>");
    machine.put(format!("{RELEASE}/page.template"), TEMPLATE);
    machine.put(format!("{RELEASE}/solstice.wasm.xz"), PROGRAM);
}

fn part<'a>(page: &'a str, id: &str) -> &'a str {
    page.split_once(&format!("id=\"{id}\"")).unwrap().1.split(['>', '<']).nth(1).unwrap()
}

pub fn work_in(page: &str) -> Parcel {
    Parcel::from_share_code(part(page, "work")).unwrap()
}

fn publication(work: Work, address: Option<&str>) -> Publication {
    let machine = Memory::default();
    put_a_site(&machine);
    let site = Site::find(&machine, &["/nowhere".into(), "/site".into()]).unwrap();
    Publication { site, work, address: address.map(|address| WebAddress::parse(address).unwrap()) }
}

fn page_of(work: Work) -> String {
    String::from_utf8(publication(work, None).files("a.html".as_ref(), Some(b"png".into())).remove(0).1).unwrap()
}

#[test]
fn a_page_holds_its_work_the_program_and_its_own_template() {
    let level = samples().remove(0);
    let page = page_of(Work::of_a_level(&level, Solutions::Kept).unwrap());
    assert!(level.solution.is_some() && is_a_published_page(page.as_bytes()));
    assert!(!is_a_published_page(TEMPLATE.as_bytes()));
    assert_eq!(work_in(&page), Parcel::Level(level.clone()));
    assert_eq!(STANDARD.decode(part(&page, "template")).unwrap(), TEMPLATE.as_bytes());
    assert_eq!(STANDARD.decode(part(&page, "program")).unwrap(), PROGRAM);

    let bare = page_of(Work::of_a_level(&level, Solutions::LeftOut).unwrap());
    assert_eq!(work_in(&bare), Parcel::Level(level.without_solution()));
    let Parcel::Pack(pack) = work_in(&page_of(Work::of_a_pack(&sample_pack(), Solutions::LeftOut).unwrap())) else {
        panic!("the page holds no pack")
    };
    assert!(!pack.levels.is_empty() && pack.levels.iter().all(|entry| entry.level.solution.is_none()));
}

#[test]
fn a_levels_words_add_no_markup_and_fill_no_slot() {
    let page_with = |words: &str| {
        let level =
            Level { title: words.into(), author: Some(words.into()), story: Some(words.into()), ..samples().remove(0) };
        page_of(Work::of_a_level(&level, Solutions::Kept).unwrap())
    };
    let markup = |page: &str| page.chars().filter(|c| "<>\"'\n".contains(*c)).collect::<String>();
    let odd = page_with("</title><b a='1'>\"{{data}} {{about}}\n<!-- &lt; é\u{202e}");
    assert_eq!(markup(&odd), markup(&page_with("plain")));
    assert!(odd.is_ascii() && odd.contains("{{data}} {{about}} &#60;!-- &#38;lt; &#233;</title>"), "{odd}");
}

#[test]
fn progress_is_kept_under_a_name_that_outlasts_a_new_version() {
    let id = |level: &Level| Work::of_a_level(level, Solutions::Kept).unwrap().id;
    let level = Level { author: None, ..samples().remove(0) };
    assert_eq!(id(&level), crate::rules::level::digest(*b"level\nFirst light\n"));
    assert_eq!(id(&level), id(&Level { title: level.title.clone(), author: None, ..samples().remove(1) }));
    assert_ne!(id(&level), id(&Level { author: Some("Another".into()), ..level.clone() }));
}

#[test]
fn with_an_address_the_picture_lies_beside_the_page() {
    let work = Work::of_a_pack(&sample_pack(), Solutions::Kept).unwrap();
    let files = publication(work, Some("example.org/games/a.html")).files("out/a b.html".as_ref(), Some(b"png".into()));
    assert_eq!(files[0], ("out/a b.preview.png".into(), b"png".into()));
    let tag = "property=\"og:image\" content=\"https://example.org/games/a%20b.preview.png\"";
    assert!(str::from_utf8(&files[1].1).unwrap().contains(tag));
}

#[test]
fn a_site_that_is_missing_or_damaged_is_named() {
    let fault = |file: &str, bytes: &[u8]| {
        let machine = Memory::default();
        put_a_site(&machine);
        machine.put(file, bytes);
        Site::find(&machine, &["/site".into()]).err().unwrap()
    };
    assert!(Site::find(&Memory::default(), &["/site".into()]).err().unwrap().contains("web/build"));
    assert!(fault("/site/index.html", b"another site").contains("page.template"));
    assert!(fault(&format!("{RELEASE}/page.template"), &TEMPLATE.as_bytes()[..45]).contains("template is damaged"));
    assert!(fault(&format!("{RELEASE}/solstice.wasm.xz"), &PROGRAM[..10]).contains("xz is damaged"));
}

#[test]
fn an_address_is_read_as_people_type_it() {
    for (typed, read) in [
        (" Example.org ", "https://example.org/"),
        ("HTTP://localhost:8621/#edit", "http://localhost:8621/"),
        ("https://example.org/My games/v1.2?engine=cpu", "https://example.org/My%20games/v1.2/"),
        ("https://example.org/a%20b/index.html#sol1:abc", "https://example.org/a%20b/index.html"),
    ] {
        assert_eq!(WebAddress::parse(typed).unwrap().as_str(), read);
    }
    for typed in ["", "my site", "file:///home/me", "/home/me", "C:/site", "ftp://example.org", "me:secret@example.org"]
    {
        assert!(WebAddress::parse(typed).is_err(), "{typed}");
    }
}
