//! Addresses: what follows the `#` of a link, and where it leads.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::destination::{Destination, EditorSource};
use crate::rules::level::{ChapterLevel, Level, Pack, Parcel, engine_names, example, is_share_code, share_code_of};
use crate::rules::text::quoted;

/// A level with more pieces is not worth the time that its address would take to make.
const MOST_PIECES_IN_AN_ADDRESS: usize = 4096;
const MOST_BYTES_OF_A_PACK_IN_AN_ADDRESS: usize = 256 << 10;
/// What comes before the name of a level or pack that is kept in this browser and open in the editor.
const EDIT_SAVED: &str = "edit=saved:";
const ESCAPED_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'/');

const PLAIN: [(&str, Destination); 13] = [
    ("", Destination::Title),
    ("map", Destination::Map),
    ("year", Destination::Year),
    ("engine", Destination::Engine),
    ("endless", Destination::Endless),
    ("daily", Destination::Daily),
    ("archive", Destination::Archive),
    ("guide", Destination::Guide),
    ("edit", Destination::Editor(EditorSource::Blank)),
    ("workshop", Destination::Editor(EditorSource::Workshop)),
    ("bombe", Destination::Bombe(None)),
    ("bombe=daily", Destination::DailyBombe),
    ("dawn", Destination::Ending),
];

/// Where an address leads. The error is a sentence for the player.
pub fn destination_at(address: &str, campaign: &[ChapterLevel]) -> Result<Destination, String> {
    if let Some(name) = address.strip_prefix(EDIT_SAVED) {
        return Ok(Destination::Editor(EditorSource::Saved(percent_decode_str(name).decode_utf8_lossy().into_owned())));
    }
    let unopened = |why: String| format!("The link's level was not opened: {why}.");
    let parcel = || Parcel::from_share_code(address).map_err(|error| unopened(error.to_string()));
    let words = leading_words(address);
    let (place, setting) = words.split_once('=').unwrap_or((&words, ""));
    let has_a_code = is_share_code(address);
    if place == "edit" && (has_a_code || !setting.is_empty()) {
        return Ok(Destination::Editor(match parcel()? {
            Parcel::Level(level) => EditorSource::Copy(level.into()),
            Parcel::Solution(level) => EditorSource::Copy(level.without_solution().into()),
            Parcel::Pack(pack) => EditorSource::Pack(pack.into()),
        }));
    }
    if has_a_code {
        return Ok(match (Destination::of(parcel()?, None).map_err(unopened)?, place, setting.parse::<usize>()) {
            (Destination::Pack(pack), "level", Ok(number)) if (1..=pack.levels.len()).contains(&number) => {
                Destination::PackLevel(pack, number - 1)
            }
            (destination, ..) => destination,
        });
    }
    let plain = PLAIN.into_iter().find(|(plain, _)| *plain == words).map(|(_, destination)| destination);
    let with_a_setting = || match place {
        "level" => campaign.iter().position(|entry| entry.id.eq_ignore_ascii_case(setting)).map(Destination::Level),
        "engine" => {
            engine_names().iter().position(|name| name.eq_ignore_ascii_case(setting)).map(Destination::EngineLevel)
        }
        "example" => Some(Destination::Editor(EditorSource::Copy(example(setting)?.ok()?.into()))),
        "daily" => setting.parse().ok().map(Destination::DailyOf),
        "bombe" => setting.parse().ok().map(Destination::DailyBombeOf),
        _ => None,
    };
    plain
        .or_else(with_a_setting)
        .ok_or_else(|| format!("The link leads nowhere: {} is no place in the game.", quoted(address)))
}

/// The address itself, in small letters, without what a sentence or a chat has put around it. For example,
/// `Level=first-light).%20Enjoy` gives `level=first-light`.
fn leading_words(address: &str) -> String {
    let is_a_joint = |c: char| matches!(c, '-' | '=');
    let decoded = percent_decode_str(address).decode_utf8_lossy().to_lowercase();
    let start = decoded.trim_start_matches(|c: char| !c.is_alphanumeric());
    // Chinese and Japanese go on with no space, so the first letter of another script also ends an address.
    let is_ascii = start.starts_with(|c: char| c.is_ascii());
    let is_past_the_end = |c: char| !(c.is_alphanumeric() || is_a_joint(c)) || c.is_ascii() != is_ascii;
    start.split(is_past_the_end).next().unwrap_or_default().trim_end_matches(is_a_joint).into()
}

/// The address of a destination, unless no link leads there.
pub fn address_of(destination: &Destination, campaign: &[ChapterLevel]) -> Option<String> {
    let is_small = |level: &Level| level.board.fixed.len() <= MOST_PIECES_IN_AN_ADDRESS;
    let code_of = |pack: &Pack| {
        let is_small = pack.files().map(|(_, text)| text.len()).sum::<usize>() <= MOST_BYTES_OF_A_PACK_IN_AN_ADDRESS;
        if is_small { Some(share_code_of(pack.packed().as_bytes())) } else { None }
    };
    match destination {
        Destination::Level(index) => Some(format!("level={}", campaign[*index].id)),
        Destination::EngineLevel(index) => Some(format!("engine={}", engine_names().get(*index)?)),
        Destination::DailyOf(day) => Some(format!("daily={day}")),
        Destination::DailyBombeOf(day) => Some(format!("bombe={day}")),
        Destination::Own(level) | Destination::File(level, _) if is_small(level) => Some(level.share_code()),
        Destination::Replay(level) if is_small(level) => Some(level.solution_code(level.solution.as_ref()?)),
        Destination::Pack(pack) | Destination::PackPrelude(pack) => code_of(pack),
        Destination::PackLevel(pack, index) => Some(format!("level={}&{}", index + 1, code_of(pack)?)),
        // A machine that came by a link may be kept nowhere else, so its address is made however large it is.
        Destination::Editor(EditorSource::Copy(level)) if level.opens_in_the_workshop() => Some(level.share_code()),
        Destination::Editor(EditorSource::Workshop) => Some("workshop".into()),
        Destination::Editor(EditorSource::Copy(level)) if is_small(level) => {
            Some(format!("edit={}", level.share_code()))
        }
        Destination::Editor(EditorSource::Saved(name)) => {
            Some(format!("{EDIT_SAVED}{}", utf8_percent_encode(name, ESCAPED_IN_A_NAME)))
        }
        Destination::Editor(_) => Some("edit".into()),
        _ => PLAIN.into_iter().find(|(_, plain)| plain == destination).map(|(address, _)| address.into()),
    }
}
