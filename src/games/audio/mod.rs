//! Sound, synthesised as it plays.

mod ambience;
mod score;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

pub use score::Cue;
pub use synth::Mix;
use synth::{Orders, Synth};

use crate::platform::Platform;

/// The most cues that may wait for a sound device.
const MOST_WAITING: usize = 64;

/// The way to the sound device, which may come and go.
pub struct Speaker {
    orders: Arc<Mutex<Orders>>,
    audibility: Sender<bool>,
}

impl Speaker {
    pub fn open(platform: &Platform) -> Self {
        let orders = Arc::<Mutex<Orders>>::default();
        let shared = orders.clone();
        Self {
            orders,
            audibility: platform.sound.open(Box::new(move |rate| Box::new(Synth::new(rate, shared.clone())))),
        }
    }

    pub fn play(&mut self, mix: Mix, cues: impl IntoIterator<Item = Cue>) {
        let mut orders = self.orders.lock().unwrap_or_else(PoisonError::into_inner);
        let is_audible = mix != Mix::default();
        if orders.mix.replace(mix) != Some(mix) {
            let _ = self.audibility.send(is_audible);
        }
        if is_audible {
            orders.cues.extend(cues);
        }
        orders.cues.truncate(MOST_WAITING);
    }
}
