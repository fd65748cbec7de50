//! Works that a browser reaches by a short address: the one in a published page, and files that lie beside the site.
//!
//! | Address | Leads to |
//! |---|---|
//! | nothing, or `level=3` | the page's own work, or a level of it |
//! | `pack=NAME`, or `level=3&pack=NAME` | the file beside the site, or a level of it |
//!
//! Only a browser has any, but the tests reach all of this on a desktop.
#![cfg_attr(desktop, allow(dead_code))]

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::destination::Destination;
use crate::rules::level::{PACKED, Parcel, Solutions, share_code_of, text_of};
use crate::rules::text::{has_ending, quoted};

/// The address of the title screen in a published page, whose empty address is its work's.
const TITLE: &str = "title";
/// The page's own work has no file.
const OWN: &str = "";
const ESCAPED_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');

struct HostedWork {
    title: String,
    opening: Destination,
    /// What sharing it would copy if it had no short address.
    share_code: Option<String>,
}

/// Each work by its name, or else why it could not be had.
#[derive(Default)]
pub struct Hosted(BTreeMap<String, Result<HostedWork, String>>);

/// What a short address says.
struct ShortAddress {
    name: String,
    /// The number of a level, from 1.
    level: Option<usize>,
}

impl ShortAddress {
    /// Capitals count only in the name, and what a sentence puts after the address is no part of it.
    fn parse(address: &str) -> Option<Self> {
        let decoded = percent_decode_str(address).decode_utf8_lossy();
        let is_past_the_end = |c: char| !c.is_alphanumeric() && !"-_./=&".contains(c);
        let words = decoded.split(is_past_the_end).next().unwrap_or_default().trim_end_matches('.');
        let mut short = Self { name: OWN.into(), level: None };
        for setting in words.split('&').filter(|setting| !setting.is_empty()) {
            match setting.split_once('=')? {
                (key, name) if key.eq_ignore_ascii_case("pack") && !name.is_empty() => short.name = name.into(),
                (key, number) if key.eq_ignore_ascii_case("level") => short.level = Some(number.parse().ok()?),
                _ => return None,
            }
        }
        Some(short)
    }

    fn written(name: &str, level: Option<usize>) -> String {
        let level = level.map(|number| format!("level={number}"));
        let pack = (name != OWN).then(|| format!("pack={}", utf8_percent_encode(name, ESCAPED_IN_A_NAME)));
        level.into_iter().chain(pack).collect::<Vec<_>>().join("&")
    }

    /// The file's path from the site's folder. A stranger's link cannot lead out of that.
    fn file(&self) -> Option<String> {
        let name = &self.name;
        if name.split('/').any(|part| part.is_empty() || part.starts_with('.')) {
            return None;
        }
        Some(if has_ending(name, PACKED) || has_ending(name, "toml") {
            name.clone()
        } else {
            format!("{name}.{PACKED}")
        })
    }
}

impl HostedWork {
    fn of(text: &str, file: &str) -> Result<Self, String> {
        let parcel = Parcel::parse(text, file).map_err(|error| error.to_string())?;
        let (title, share_code) = match &parcel {
            Parcel::Level(level) => (&level.title, Some(level.share_code())),
            Parcel::Pack(pack) => {
                (&pack.manifest.title, pack.to_send(Solutions::Kept).ok().map(|text| share_code_of(text.as_bytes())))
            }
            Parcel::Solution(level) => (&level.title, None),
        };
        Ok(Self { title: title.clone(), opening: Destination::of(parcel, None)?, share_code })
    }
}

impl Hosted {
    /// Takes the work of a published page.
    pub fn take_the_own_work(&mut self, share_code: &str) {
        self.0.insert(OWN.into(), HostedWork::of(share_code, "this page"));
    }

    /// The title of a published page's work, and where it opens.
    pub fn own_work(&self) -> Option<(&str, &Destination)> {
        let work = self.0.get(OWN)?.as_ref().ok()?;
        Some((&work.title, &work.opening))
    }

    /// The file that must be fetched before `address` can be followed, as a link from the site's folder.
    pub fn file_wanted_by(&self, address: &str) -> Option<String> {
        let short = ShortAddress::parse(address).filter(|short| !matches!(self.0.get(&short.name), Some(Ok(_))))?;
        Some(utf8_percent_encode(&short.file()?, ESCAPED_IN_A_NAME).to_string())
    }

    /// Takes the file that `address` wanted, or the reason why it could not be fetched.
    pub fn take_the_file(&mut self, address: &str, fetched: Result<Vec<u8>, String>) {
        let Some(short) = ShortAddress::parse(address) else { return };
        let Some(file) = short.file() else { return };
        let bytes = fetched.map_err(|why| format!("{} could not be fetched: {why}", quoted(&file)));
        let text = bytes.and_then(|bytes| text_of(bytes, &file).map_err(|error| error.to_string()));
        self.0.insert(short.name, text.and_then(|text| HostedWork::of(&text, &file)));
    }

    /// Where `address` leads, if it is a short one. The error is a sentence for the player.
    pub(super) fn destination_at(&self, address: &str) -> Option<Result<Destination, String>> {
        if address.eq_ignore_ascii_case(TITLE) {
            return Some(Ok(Destination::Title));
        }
        let ShortAddress { name, level } = ShortAddress::parse(address)?;
        let opening = match self.0.get(&name) {
            Some(Ok(work)) => work.opening.clone(),
            Some(Err(why)) => return Some(Err(format!("The levels were not opened: {why}."))),
            None if name == OWN => return None,
            None => return Some(Err(format!("The link leads nowhere: {} is not beside this site.", quoted(&name)))),
        };
        Some(Ok(match (opening, level) {
            (Destination::Pack(pack), Some(number)) if (1..=pack.levels.len()).contains(&number) => {
                Destination::PackLevel(pack, number - 1)
            }
            (opening, _) => opening,
        }))
    }

    /// The short address of a destination, if it has one.
    pub(super) fn address_of(&self, destination: &Destination) -> Option<String> {
        let (whole, level) = match destination {
            Destination::Title => return self.0.contains_key(OWN).then(|| TITLE.into()),
            Destination::PackLevel(pack, index) => (&Destination::Pack(pack.clone()), Some(index + 1)),
            Destination::PackPrelude(pack) => (&Destination::Pack(pack.clone()), None),
            other => (other, None),
        };
        Some(ShortAddress::written(self.name_of(|work| work.opening == *whole)?, level))
    }

    /// The short address that leads to the same as a share code, if there is one.
    pub(super) fn address_for_the_code(&self, share_code: &str) -> Option<String> {
        Some(ShortAddress::written(self.name_of(|work| work.share_code.as_deref() == Some(share_code))?, None))
    }

    fn name_of(&self, is_wanted: impl Fn(&HostedWork) -> bool) -> Option<&str> {
        self.0.iter().find(|(_, work)| work.as_ref().is_ok_and(&is_wanted)).map(|(name, _)| name.as_str())
    }
}
