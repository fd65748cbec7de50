//! The campaign, the Engine and someone's pack, which are played alike.

use std::sync::Arc;

use super::destination::Destination;
use crate::rules::level::{Pack, digest};

#[derive(Clone, Debug, PartialEq)]
pub enum Series {
    Campaign,
    Engine,
    Pack(Arc<Pack>),
}

impl Series {
    pub fn map(&self) -> Destination {
        match self {
            Self::Campaign => Destination::Map,
            Self::Engine => Destination::Engine,
            Self::Pack(pack) => Destination::Pack(pack.clone()),
        }
    }

    pub fn level(&self, index: usize) -> Destination {
        match self {
            Self::Campaign => Destination::Level(index),
            Self::Engine => Destination::EngineLevel(index),
            Self::Pack(pack) => Destination::PackLevel(pack.clone(), index),
        }
    }

    /// The id of a level's file in a pack, for the player's progress. It stays the same whatever puzzle the file holds.
    pub fn place_of(&self, index: usize) -> Option<String> {
        let Self::Pack(pack) = self else { return None };
        Some(format!("{}/{}", digest(pack.id().bytes()), digest(pack.file_names[index].bytes())))
    }
}
