//! Levels in an order of play, as a map shows them: a chapter of the campaign, or a page of a pack.

use std::sync::Arc;

use super::Level;
use super::manifest::{Manifest, Prelude, Rgb};

const PLAIN_LIGHT: Rgb = [0.9, 0.8, 0.6];

#[derive(Clone, Debug)]
pub struct Chapter {
    /// Its place among the chapters, from 0.
    pub index: usize,
    /// The name by which a pack can open after it. Only the campaign's chapters have one.
    pub id: Option<String>,
    pub title: String,
    pub story: Option<String>,
    pub light: Rgb,
    pub sky: Option<[Rgb; 3]>,
    /// The place in the campaign of the level that must be won before any of these can be played.
    pub opens_after: Option<usize>,
    pub prelude: Option<Prelude>,
}

impl Chapter {
    /// Open to all, and with no prelude.
    pub fn of(manifest: &Manifest, index: usize) -> Self {
        let (title, story) = (manifest.title.clone(), manifest.story.clone());
        let (light, sky) = (manifest.light.unwrap_or(PLAIN_LIGHT), manifest.sky);
        Self { index, id: None, title, story, light, sky, opens_after: None, prelude: None }
    }
}

#[derive(Clone, Debug)]
pub struct ChapterLevel {
    /// What saves call it. In the campaign that is its file's name without the number, and in a pack its puzzle's id.
    pub id: String,
    pub chapter: Arc<Chapter>,
    /// Within its chapter or pack, from 1.
    pub number: usize,
    pub level: Arc<Level>,
}
