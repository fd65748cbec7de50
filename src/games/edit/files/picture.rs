//! What a picture is to show. Drawing belongs to the views, which lie above this module, so whoever asks for a picture
//! also says which job draws it.

use serde::{Deserialize, Serialize};

use super::export::{Exported, PendingFile, start_export};
use crate::platform::{Job, Platform};
use crate::rules::level::{Level, Pack};

/// The pictures that the editor offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Puzzle,
    Solved,
    Animation,
    /// The cover of the open pack.
    Cover,
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    /// The level as a player finds it, with its title and its briefcase.
    Puzzle(Level),
    /// A case of the level, from 0, with the solution in place.
    Solved(Level, usize),
    /// The solution being placed, and then up to so many cases or steps.
    Animation(Level, u32),
    Cover(Cover),
}

/// What a pack's cover shows.
#[derive(Serialize, Deserialize)]
pub struct Cover {
    pub title: String,
    pub author: Option<String>,
    pub story: Option<String>,
    /// The title of every level.
    pub titles: Vec<String>,
    pub first_levels: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
pub struct PictureOrder {
    pub subject: Subject,
    /// The sky of the pack that it belongs to.
    pub sky: Option<[[f32; 3]; 3]>,
    /// The width and height in pixels.
    pub size: [u32; 2],
}

impl Subject {
    pub const USUAL_STEPS: u32 = 32;
    const MOST_LEVELS_ON_A_COVER: usize = 6;

    pub fn cover_of(pack: &Pack) -> Self {
        let (manifest, first) = (&pack.manifest, pack.levels.iter().take(Self::MOST_LEVELS_ON_A_COVER));
        Self::Cover(Cover {
            title: manifest.title.clone(),
            author: manifest.author.clone(),
            story: manifest.story.clone(),
            titles: pack.levels.iter().map(|entry| entry.level.title.clone()).collect(),
            first_levels: first.map(|entry| entry.level.without_solution()).collect(),
        })
    }

    /// Whether anything would move in an animation of `level`.
    pub fn can_animate(level: &Level) -> bool {
        level.solution.is_some()
            || level.opens_in_the_workshop()
            || (level.board.tools.is_empty() && level.board.cases.len() > 1)
    }

    /// An animation is small, so that a chat takes it.
    pub const fn usual_size(&self) -> [u32; 2] {
        if matches!(self, Self::Animation(..)) { [800, 450] } else { [1920, 1080] }
    }
}

/// A job that makes a PNG file, or the GIF file of an animation.
pub trait PictureJob: Job<Answer = Exported> {
    fn of(order: PictureOrder) -> Self;
}

/// Starts jobs of one type of [`PictureJob`], without having that type in its own.
#[derive(Clone, Copy, Debug)]
pub struct PictureRenderer(fn(&Platform, PictureOrder) -> PendingFile);

impl PictureRenderer {
    pub fn of<J: PictureJob>() -> Self {
        Self(|platform, order| start_export(platform, J::of(order)))
    }

    pub fn start(self, platform: &Platform, order: PictureOrder) -> PendingFile {
        self.0(platform, order)
    }
}

impl PartialEq for PictureRenderer {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}
