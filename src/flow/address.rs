//! Addresses: what follows the `#` of a link, and where it leads.

use std::sync::Arc;

use super::destination::{Destination, Draft};
use crate::level::{CampaignLevel, Level, is_share_code};
use crate::platform::Platform;
use crate::text::quoted;

/// A level with more pieces is not worth the time that its address would take to make.
const MOST_PIECES_IN_AN_ADDRESS: usize = 4096;

const PLAIN: [(&str, Destination); 9] = [
    ("", Destination::Title),
    ("map", Destination::Map),
    ("endless", Destination::Endless),
    ("daily", Destination::Daily),
    ("guide", Destination::Guide),
    ("edit", Destination::Editor(Draft::Blank)),
    ("bombe", Destination::Bombe(None)),
    ("bombe=daily", Destination::DailyBombe),
    ("dawn", Destination::Ending),
];

/// The error is a sentence for the player.
pub fn destination_at(address: &str, campaign: &[CampaignLevel]) -> Result<Destination, String> {
    let level =
        || Level::from_share_code(address).map_err(|error| format!("The link's level was not opened: {error}."));
    let in_the_campaign =
        address.strip_prefix("level=").and_then(|id| campaign.iter().position(|entry| entry.id == id));
    match PLAIN.into_iter().find(|(plain, _)| plain.eq_ignore_ascii_case(address)) {
        Some((_, destination)) => Ok(destination),
        None if address.starts_with("edit=") => Ok(Destination::Editor(Draft::Copy(Arc::new(level()?)))),
        None if is_share_code(address) => Ok(Destination::Own(Arc::new(level()?))),
        None => in_the_campaign
            .map(Destination::Level)
            .ok_or_else(|| format!("The link leads nowhere: {} is no place in the game.", quoted(address))),
    }
}

/// None for a place that no link leads to.
pub fn address_of(destination: &Destination, campaign: &[CampaignLevel]) -> Option<String> {
    match destination {
        Destination::Level(index) => Some(format!("level={}", campaign[*index].id)),
        Destination::Own(level) if level.board.fixed.len() <= MOST_PIECES_IN_AN_ADDRESS => Some(level.share_code()),
        _ => PLAIN.into_iter().find(|(_, plain)| plain == destination).map(|(address, _)| address.into()),
    }
}

/// Copies a level as a link, or as a code where there is no site to link to. Returns what to tell the user.
pub fn share(platform: &Platform, level: &Level) -> &'static str {
    let (start, said) = match &platform.browser {
        Some(browser) => (format!("{}#", browser.site), "A link to this level is on the clipboard."),
        None => (String::new(), "The share code is on the clipboard."),
    };
    platform.clipboard.copy(start + &level.share_code());
    said
}
