//! Fills the site's template with a work. `web/src/published.ts` reads what is written here.

use std::path::{Path, PathBuf};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::site::{SLOTS, Site};
use super::web_address::WebAddress;
use super::work::Work;
use crate::rules::text::name_of;

const GENERATOR: &str = "<meta name=\"generator\" content=\"Solstice\" />";
/// The shape that link previews have, at their usual size and at the least that they show large.
const PREVIEW_BESIDE: [u32; 2] = [1200, 630];
const PREVIEW_INSIDE: [u32; 2] = [600, 315];

/// A page that is about to be written.
pub struct Publication {
    pub site: Site,
    pub work: Work,
    /// Where it will be hosted, if that is known. Its picture is then a file beside it, since most link previews take
    /// only a picture's whole address. Otherwise the picture is inside it.
    pub address: Option<WebAddress>,
}

impl Publication {
    pub const fn preview_size(&self) -> [u32; 2] {
        if self.address.is_some() { PREVIEW_BESIDE } else { PREVIEW_INSIDE }
    }

    /// The files to write, with the page last. `preview` is a PNG file, if one could be drawn.
    pub fn files(&self, page: &Path, preview: Option<Vec<u8>>) -> Vec<(PathBuf, Vec<u8>)> {
        let mut files = Vec::new();
        let picture = preview.map(|png| match &self.address {
            Some(address) => {
                let beside = preview_beside(page);
                let link = address.of_the_file(&name_of(&beside));
                files.push((beside, png));
                link
            }
            None => format!("data:image/png;base64,{}", STANDARD.encode(png)),
        });
        files.push((page.to_owned(), self.page(picture.as_deref()).into_bytes()));
        files
    }

    fn page(&self, picture: Option<&str>) -> String {
        let Self { site, work, .. } = self;
        // The template goes in as well, so that the page's own editor can publish.
        let parts = [
            (format!("id=\"work\" data-id=\"{}\"", work.id), work.share_code.clone()),
            ("id=\"template\"".into(), STANDARD.encode(&site.template)),
            ("id=\"program\"".into(), STANDARD.encode(&site.program)),
        ];
        let data = parts.map(|(names, text)| format!("<script type=\"text/plain\" {names}>{text}</script>\n")).concat();
        // The user's words go in last, so that they cannot be taken for a slot.
        let [about_slot, data_slot] = SLOTS;
        site.template.replacen(data_slot, &data, 1).replacen(about_slot, &self.about(picture), 1)
    }

    /// The title, and what link previews show. The picture is last, since they read only the start of a page.
    fn about(&self, picture: Option<&str>) -> String {
        let Work { title, description, .. } = &self.work;
        let mut tags = vec![
            ("name=\"description\"", description.as_str()),
            ("property=\"og:type\"", "website"),
            ("property=\"og:site_name\"", "Solstice"),
            ("property=\"og:title\"", title),
            ("property=\"og:description\"", description),
        ];
        if let Some(picture) = picture {
            tags.extend([("name=\"twitter:card\"", "summary_large_image"), ("property=\"og:image\"", picture)]);
        }
        let tag = |(name, content): (&str, &str)| format!("\n    <meta {name} content=\"{}\" />", escaped(content));
        let tags: String = tags.into_iter().map(tag).collect();
        format!("{GENERATOR}\n    <title>Solstice: {}</title>{tags}", escaped(title))
    }
}

/// Where the picture for link previews goes, if the page has an address.
pub fn preview_beside(page: &Path) -> PathBuf {
    page.with_extension("preview.png")
}

/// `text` as HTML, for an element or an attribute. It is all ASCII, so it reads the same whatever encoding a host names.
fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii() && !"&<>\"'".contains(c) { html.push(c) } else { html += &format!("&#{};", u32::from(c)) }
    }
    html
}

pub fn is_a_published_page(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]).contains(GENERATOR)
}
