//! `pack.toml`: what makes a folder of levels a chapter.

use super::read::{format, hour};
use super::value::{Fault, Table, Value, document};
use super::{Hour, LevelError};

pub const PACK_FILE: &str = "pack.toml";
const KEYS: &[&str] =
    &["format", "title", "id", "author", "story", "levels", "order", "opens_after", "light", "prelude"];

#[derive(Debug, Default)]
pub struct Pack {
    pub title: String,
    pub id: Option<String>,
    /// The names of its files, in the order of play.
    pub levels: Option<Vec<String>>,
    pub order: Option<i64>,
    /// The id of the chapter whose last level must be won first.
    pub opens_after: Option<String>,
    /// Its colour on the map, as linear light.
    pub light: Option<[f32; 3]>,
    pub prelude: Option<Prelude>,
}

/// A page of story between the chapter before and this one.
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

impl Pack {
    /// `file` names the text in messages.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        pack(text).map_err(|fault| fault.in_file(text, file))
    }
}

fn owned(value: Value) -> Result<String, Fault> {
    value.text().map(str::to_owned)
}

fn pack(text: &str) -> Result<Pack, Fault> {
    let document = document(text)?;
    let root = Table::root(document.get_ref(), "a pack");
    format(root.require("format")?)?;
    root.allow_only(KEYS)?;
    root.refuse_strays(&KEYS.iter().copied().filter(|&key| key != "title").collect::<Vec<_>>(), text)?;
    Ok(Pack {
        title: owned(root.require("title")?)?,
        id: root.optional("id", owned)?,
        levels: root.optional("levels", |list| list.list()?.map(owned).collect())?,
        order: root.optional("order", Value::whole)?,
        opens_after: root.optional("opens_after", owned)?,
        light: root.optional("light", light)?,
        prelude: root.optional("prelude", prelude)?,
    })
}

fn light(value: Value) -> Result<[f32; 3], Fault> {
    let percents = value.list()?.map(Value::whole).collect::<Result<Vec<_>, _>>()?;
    let percents = <[i64; 3]>::try_from(percents).ok().filter(|all| all.iter().all(|part| (0..=100).contains(part)));
    let percents = percents.ok_or_else(|| value.fault("`light` needs red, green and blue, each from 0 to 100"))?;
    Ok(percents.map(|percent| percent as f32 / 100.0))
}

fn prelude(value: Value) -> Result<Prelude, Fault> {
    let table = value.table("a prelude")?;
    table.allow_only(&["invitation", "title", "text", "credit", "hour", "onward"])?;
    let text = |key| owned(table.require(key)?);
    Ok(Prelude {
        invitation: text("invitation")?,
        onward: text("onward")?,
        title: text("title")?,
        text: text("text")?,
        credit: table.optional("credit", owned)?,
        hour: hour(table.require("hour")?)?,
    })
}
