//! Copying a link to a level, and the site that a desktop's links lead to.

use super::save_names::SITE;
use super::state::GameState;
use crate::games::play::SiteSetting;
use crate::games::store::publishing::WebAddress;

impl GameState {
    /// The address that links start with, if there is one. A page that was opened from the disk has none of its own.
    pub fn site(&self) -> Option<String> {
        let told = || WebAddress::parse(&self.saves.peek::<SiteSetting>(SITE)?.address).ok();
        let own = self.platform.browser.as_ref().and_then(|browser| browser.site.clone());
        own.or_else(|| Some(told()?.as_str().into()))
    }

    /// Takes an address as it was typed, or forgets the site if nothing was. The error says what is wrong with it.
    pub fn set_the_site(&mut self, typed: &str) -> Result<(), String> {
        let address = if typed.trim().is_empty() { String::new() } else { WebAddress::parse(typed)?.as_str().into() };
        // Loading it first makes the new value the successor of the old one, and not its rival.
        if self.saves.load::<SiteSetting>(SITE).unwrap_or_default().address != address {
            self.saves.save(SITE, SiteSetting { address });
            self.saves.finish_writing();
        }
        Ok(())
    }

    /// Copies a link to a code, or the code itself where there is no site to link to. Once it is on the clipboard the
    /// user is told so, and `what` names the thing in it for them.
    pub fn share(&self, code: &str, what: &str) {
        let clipboard = &self.platform.clipboard;
        let Some(site) = self.site() else {
            return clipboard.copy_and_confirm(code.into(), "The share code is on the clipboard.");
        };
        let is_this_site = self.platform.browser.as_ref().is_some_and(|browser| browser.site.is_some());
        let link = match self.hosted.address_for_the_code(code).filter(|_| is_this_site) {
            Some(short) if short.is_empty() => site,
            Some(short) => format!("{site}#{short}"),
            None => format!("{site}#{code}"),
        };
        clipboard.copy_and_confirm(link, &format!("A link to this {what} is on the clipboard."));
    }
}
