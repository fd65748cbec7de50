//! The campaign and someone's pack, which are played alike.

use std::sync::Arc;

use super::destination::Destination;
use crate::rules::level::{Pack, digest};

#[derive(Clone, Debug, PartialEq)]
pub enum Series {
    Campaign,
    Pack(Arc<Pack>),
}

impl Series {
    pub fn map(&self) -> Destination {
        match self {
            Self::Campaign => Destination::Map,
            Self::Pack(pack) => Destination::Pack(pack.clone()),
        }
    }

    pub fn level(&self, index: usize) -> Destination {
        match self {
            Self::Campaign => Destination::Level(index),
            Self::Pack(pack) => Destination::PackLevel(pack.clone(), index),
        }
    }

    /// What progress calls a level's place in a pack, whatever puzzle stands there.
    pub fn place_of(&self, index: usize) -> Option<String> {
        let Self::Pack(pack) = self else { return None };
        Some(format!("{}/{}", digest(pack.id().bytes()), digest(pack.file_names[index].bytes())))
    }
}
