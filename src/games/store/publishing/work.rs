//! What is published, and what a link preview says of it.

use crate::rules::level::{Level, Pack, Solutions, digest, share_code_of};
use crate::rules::text::{counted, steers_terminal};

const MOST_CHARS_OF_A_TITLE: usize = 100;
const MOST_CHARS_OF_A_DESCRIPTION: usize = 300;

pub struct Work {
    pub(super) title: String,
    pub(super) description: String,
    /// The name under which its page keeps progress. It stays the same from one version of the work to the next.
    pub(super) id: String,
    pub(super) share_code: String,
}

impl Work {
    /// The error says why it is not fit to publish.
    pub fn of_a_level(level: &Level, solutions: Solutions) -> Result<Self, String> {
        if !level.fits_in_a_file() {
            return Err(
                "written out in full, the level is past the limit of 16 MiB, or of the entries in a file".into()
            );
        }
        let what = if level.opens_in_the_workshop() { "A machine of light" } else { "A puzzle of light" };
        Ok(Self {
            title: on_one_line(&level.title, MOST_CHARS_OF_A_TITLE),
            description: description(what, level.author.as_deref(), level.story.as_deref()),
            id: id_of("level", &level.title, level.author.as_deref()),
            share_code: match solutions {
                Solutions::Kept => level.share_code(),
                Solutions::LeftOut => level.without_solution().share_code(),
            },
        })
    }

    pub fn of_a_pack(pack: &Pack, solutions: Solutions) -> Result<Self, String> {
        let manifest = &pack.manifest;
        let what = format!("{} of light", counted(pack.levels.len(), "puzzle"));
        Ok(Self {
            title: on_one_line(&manifest.title, MOST_CHARS_OF_A_TITLE),
            description: description(&what, manifest.author.as_deref(), manifest.story.as_deref()),
            // A pack's own id is meant to outlast any change to its words.
            id: id_of("pack", pack.id(), if manifest.id.is_some() { None } else { manifest.author.as_deref() }),
            share_code: share_code_of(pack.to_send(solutions)?.as_bytes()),
        })
    }
}

/// Players' progress goes by this, so it must never change.
fn id_of(sort: &str, name: &str, author: Option<&str>) -> String {
    digest(format!("{sort}\n{name}\n{}", author.unwrap_or_default()).into_bytes())
}

fn description(what: &str, author: Option<&str>, story: Option<&str>) -> String {
    let by = author.map(|author| format!(", by {author}")).unwrap_or_default();
    on_one_line(&format!("{what}{by}. {}", story.unwrap_or_default()), MOST_CHARS_OF_A_DESCRIPTION)
}

fn on_one_line(text: &str, most_chars: usize) -> String {
    let words = text.split(|c: char| c.is_ascii_whitespace() || steers_terminal(c)).filter(|word| !word.is_empty());
    let line = words.collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(most_chars) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}
