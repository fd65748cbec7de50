//! A page's sound. The page asks for samples once the user has let it play.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::platform::desktop::{Frames, SoundOutput, SoundSource};

struct Stream {
    /// The source waits here until the device's rate is known.
    source: Option<SoundSource>,
    frames: Frames,
    changes: Receiver<bool>,
    is_audible: bool,
}

thread_local! {
    static STREAM: RefCell<Option<Stream>> = RefCell::default();
}

pub struct PageSound;

impl SoundOutput for PageSound {
    fn open(&self, source: SoundSource) -> Sender<bool> {
        let (audibility, changes) = channel();
        STREAM.set(Some(Stream {
            source: Some(source),
            frames: Box::new(std::iter::empty()),
            changes,
            is_audible: false,
        }));
        audibility
    }
}

pub fn is_audible() -> bool {
    STREAM.with_borrow_mut(|stream| {
        stream.as_mut().is_some_and(|stream| {
            stream.is_audible = stream.changes.try_iter().last().unwrap_or(stream.is_audible);
            stream.is_audible
        })
    })
}

/// Returns `count` samples for the left speaker, followed by as many for the right.
pub fn next_samples(rate: u32, count: usize) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * count];
    STREAM.with_borrow_mut(|stream| {
        let Some(stream) = stream else { return };
        if let Some(source) = stream.source.take() {
            stream.frames = source(rate);
        }
        for (index, [left, right]) in stream.frames.by_ref().take(count).enumerate() {
            samples[index] = left;
            samples[count + index] = right;
        }
    });
    samples
}
