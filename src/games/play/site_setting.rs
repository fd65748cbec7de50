//! The site that links lead to. It is a save of its own, since it holds text and the other settings are all numbers.

use serde::{Deserialize, Serialize};

use crate::games::store::Saved;

/// What a desktop has been told of where the game is hosted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteSetting {
    /// It is empty if there is none.
    pub address: String,
}

impl Saved for SiteSetting {
    fn is_contained_in(&self, other: &Self) -> bool {
        self == other || self.address.is_empty()
    }
}
