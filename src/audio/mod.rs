//! Sound, synthesised as it plays.

mod ambience;
mod score;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{Sender, SyncSender, sync_channel};

pub use score::Cue;
pub use synth::Mix;
use synth::{Message, Synth};

use crate::platform::Platform;

/// The way to the sound device. Without one, whatever it is told is dropped.
pub struct Speaker {
    messages: SyncSender<Message>,
    audibility: Sender<bool>,
    mix: Option<Mix>,
}

impl Speaker {
    pub fn open(platform: &Platform) -> Self {
        let (messages, inbox) = sync_channel(64);
        let audibility = platform.sound.open(Box::new(|rate| Box::new(Synth::new(rate, inbox))));
        Self { messages, audibility, mix: None }
    }

    pub fn play(&mut self, mix: Mix, cues: impl IntoIterator<Item = Cue>) {
        let is_audible = mix != Mix::default();
        if self.mix != Some(mix) && self.messages.try_send(Message::Mix(mix)).is_ok() {
            self.mix = Some(mix);
            let _ = self.audibility.send(is_audible);
        }
        for cue in cues.into_iter().filter(|_| is_audible) {
            // A cue that cannot sound now is of no use later.
            let _ = self.messages.try_send(Message::Cue(cue));
        }
    }
}
