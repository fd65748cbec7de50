//! `pack.toml`: what a folder of levels says of itself.

use toml_edit::{Array, DocumentMut};

use super::format::{PACK_FORMAT, read_format};
use super::hour::hour;
use super::toml_text::string;
use super::value::{Fault, Table, Value, document};
use super::{Hour, LevelError};

pub const PACK_FILE: &str = "pack.toml";
pub const MOST_LEVELS: usize = 1000;
pub(super) const TOO_MANY: &str = "it has more than the limit of 1,000 levels";
const MOST_CHARS_OF_A_BUTTON: usize = 60;
const KEYS: &[&str] =
    &["format", "title", "id", "author", "story", "levels", "order", "opens_after", "light", "sky", "prelude"];

/// Red, green and blue, each from 0 to 1.
pub type Rgb = [f32; 3];
/// The same from 0 to 100, as the file has them.
pub type Percents = [u8; 3];

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub title: String,
    pub id: Option<String>,
    pub author: Option<String>,
    pub story: Option<String>,
    /// The names of its files, in the order of play.
    pub levels: Option<Vec<String>>,
    pub order: Option<i64>,
    /// The id of the chapter or pack whose last level must be won first.
    pub opens_after: Option<String>,
    /// Its colour on the map, as linear light.
    pub light: Option<Rgb>,
    /// Its sky by day, in sRGB: at the zenith, half way down and at the horizon.
    pub sky: Option<[Rgb; 3]>,
    pub prelude: Option<Prelude>,
}

/// What the editor can change in a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Title(String),
    Author(String),
    Story(String),
    Id(String),
    Levels(Vec<String>),
    OpensAfter(String),
    Light(Option<Percents>),
    Sky(Option<[Percents; 3]>),
    Prelude(Option<Prelude>),
}

/// A page of story before the first level of a chapter or a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prelude {
    /// The buttons that lead to the page, and on from it.
    pub invitation: String,
    pub onward: String,
    pub title: String,
    pub text: String,
    pub credit: Option<String>,
    pub hour: Hour,
}

impl Prelude {
    /// The name of the button that leads to the page.
    pub fn way_in(&self) -> String {
        name_of_a_button(&self.invitation, "The prelude")
    }

    /// The name of the button that leads on from it.
    pub fn way_on(&self) -> String {
        name_of_a_button(&self.onward, "Go on")
    }
}

/// An author's words may be blank, or far more than a button holds.
fn name_of_a_button(words: &str, otherwise: &str) -> String {
    let name: String = words.trim().chars().take(MOST_CHARS_OF_A_BUTTON).collect();
    if name.is_empty() { otherwise.into() } else { name.replace(char::is_control, " ") }
}

impl Manifest {
    /// `file` names the text in messages.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        manifest(text).map_err(|fault| fault.in_file(text, file))
    }

    /// The text that stands in for a missing one.
    pub fn text_with_title(title: &str) -> String {
        format!("format = {PACK_FORMAT}\ntitle = {}\n", string(title))
    }

    /// `text` with one entry changed, and its comments kept.
    pub fn text_with(text: &str, entry: Entry) -> Result<String, toml_edit::TomlError> {
        let mut written: DocumentMut = text.parse()?;
        let optional = |text: String| if text.is_empty() { None } else { Some(text.into()) };
        let colour = |percents: Percents| Array::from_iter(percents.map(i64::from));
        let (key, value): (_, Option<toml_edit::Value>) = match entry {
            Entry::Title(title) => ("title", Some(title.into())),
            Entry::Author(author) => ("author", optional(author)),
            Entry::Story(story) => ("story", optional(story)),
            Entry::Id(id) => ("id", optional(id)),
            Entry::OpensAfter(id) => ("opens_after", optional(id)),
            Entry::Light(light) => ("light", light.map(|light| colour(light).into())),
            Entry::Sky(sky) => ("sky", sky.map(|bands| Array::from_iter(bands.map(colour)).into())),
            Entry::Prelude(None) => ("prelude", None),
            Entry::Prelude(Some(prelude)) => {
                write_prelude(prelude, written.entry("prelude").or_insert(toml_edit::table()));
                return Ok(super::rewrite::with_every_comment(written.to_string(), text));
            }
            Entry::Levels(names) => {
                let mut list = Array::from_iter(names);
                list.iter_mut().for_each(|name| name.decor_mut().set_prefix("\n  "));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
                ("levels", Some(list.into()))
            }
        };
        match value {
            Some(value) => written[key] = value.into(),
            None => drop(written.remove(key)),
        }
        Ok(super::rewrite::with_every_comment(written.to_string(), text))
    }
}

fn write_prelude(prelude: Prelude, table: &mut toml_edit::Item) {
    let Some(table) = table.as_table_like_mut() else { return };
    let Prelude { invitation, onward, title, text, credit, hour } = prelude;
    let hour = hour.to_string();
    for (key, words) in
        [("invitation", invitation), ("title", title), ("text", text), ("hour", hour), ("onward", onward)]
    {
        *table.entry(key).or_insert(toml_edit::Item::None) = toml_edit::value(words);
    }
    match credit {
        Some(credit) => *table.entry("credit").or_insert(toml_edit::Item::None) = toml_edit::value(credit),
        None => drop(table.remove("credit")),
    }
}

fn manifest(text: &str) -> Result<Manifest, Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a pack");
    read_format(root.require("format")?, PACK_FORMAT)?;
    root.allow_only(KEYS)?;
    // The prelude has a title of its own.
    let only_of_the_top: Vec<&str> = KEYS.iter().copied().filter(|&key| key != "title").collect();
    for value in root.values() {
        value.refuse_strays(&only_of_the_top, text)?;
    }
    Ok(Manifest {
        title: root.require("title")?.owned()?,
        id: root.optional("id", Value::owned)?,
        author: root.optional("author", Value::owned)?,
        story: root.optional("story", Value::owned)?,
        levels: root.optional("levels", names)?,
        order: root.optional("order", Value::whole)?,
        opens_after: root.optional("opens_after", Value::owned)?,
        light: root.optional("light", light)?,
        sky: root.optional("sky", sky)?,
        prelude: root.optional("prelude", prelude)?,
    })
}

fn names(value: Value) -> Result<Vec<String>, Fault> {
    let names = value.list()?;
    if names.len() > MOST_LEVELS { Err(value.fault(TOO_MANY)) } else { names.map(Value::owned).collect() }
}

fn light(value: Value) -> Result<Rgb, Fault> {
    let percents = value.list()?.map(Value::whole).collect::<Result<Vec<_>, _>>()?;
    let percents = <[i64; 3]>::try_from(percents).ok().filter(|all| all.iter().all(|part| (0..=100).contains(part)));
    let wrong = || value.fault(format!("`{}` needs red, green and blue, each from 0 to 100", value.key));
    Ok(percents.ok_or_else(wrong)?.map(|percent| percent as f32 / 100.0))
}

fn sky(value: Value) -> Result<[Rgb; 3], Fault> {
    let bands = value.list()?.map(light).collect::<Result<Vec<_>, _>>()?;
    bands.try_into().map_err(|_| value.fault("`sky` needs three colours: the zenith, the middle and the horizon"))
}

fn prelude(value: Value) -> Result<Prelude, Fault> {
    let table = value.table("a prelude")?;
    table.allow_only(&["invitation", "title", "text", "credit", "hour", "onward"])?;
    let text = |key| table.require(key)?.owned();
    Ok(Prelude {
        invitation: text("invitation")?,
        onward: text("onward")?,
        title: text("title")?,
        text: text("text")?,
        credit: table.optional("credit", Value::owned)?,
        hour: hour(table.require("hour")?)?,
    })
}
