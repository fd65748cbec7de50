//! The address of a site or a page, as its owner types it.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::rules::text::quoted;

const MOST_BYTES: usize = 2000;
/// What would end a link in a chat, or an attribute in a page.
const ESCAPED_IN_A_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\');
const ESCAPED_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// An `http` or `https` address with no query and no `#`. That of a folder ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebAddress(String);

impl WebAddress {
    /// The scheme may be left out, and whatever follows a `?` or a `#` is dropped.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let fault = || format!("{} is no web address; write one like https://example.org/solstice/", quoted(typed));
        let bare = typed.trim().split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = bare.split_once("://").unwrap_or(("https", bare));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (scheme, host) = (scheme.to_ascii_lowercase(), host.to_lowercase());
        // An `@` is refused with the rest, since a password before it would be sent along in every link.
        let is_a_host = host.starts_with(|c: char| c.is_alphanumeric() || c == '[')
            && host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c))
            && (host.ends_with(']') || host.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_ok()));
        if !is_a_host || !["http", "https"].contains(&scheme.as_str()) || bare.len() > MOST_BYTES {
            return Err(fault());
        }
        let last = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let is_whole = last.is_empty() || last.ends_with(".html") || last.ends_with(".htm");
        let slash = if is_whole { "" } else { "/" };
        Ok(Self(format!("{scheme}://{host}/{}{slash}", utf8_percent_encode(path, ESCAPED_IN_A_PATH))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The address of a file in this folder, or beside this page.
    pub fn of_the_file(&self, name: &str) -> String {
        let folder = self.0.rsplit_once('/').map_or("", |(folder, _)| folder);
        format!("{folder}/{}", utf8_percent_encode(name, ESCAPED_IN_A_NAME))
    }
}
