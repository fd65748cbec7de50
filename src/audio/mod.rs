//! Sound, synthesised as it plays.

mod ambience;
#[cfg(not(target_os = "linux"))]
#[path = "cpal_output.rs"]
mod output;
#[cfg(target_os = "linux")]
#[path = "pulse_output.rs"]
mod output;
mod score;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{SyncSender, sync_channel};

pub use score::Cue;
pub use synth::Mix;
use synth::{Message, Synth};

/// The way to the sound device. Without one, whatever it is told is dropped.
pub struct Speaker {
    messages: SyncSender<Message>,
    mix: Option<Mix>,
}

impl Speaker {
    /// The device opens on a thread of its own, so a slow sound server holds nothing up.
    pub fn open() -> Self {
        let (messages, inbox) = sync_channel(64);
        std::thread::spawn(move || {
            if let Some(_stream) = output::play(|rate| Synth::new(rate, inbox)) {
                loop {
                    std::thread::park();
                }
            }
        });
        Self { messages, mix: None }
    }

    pub fn play(&mut self, mix: Mix, cues: impl IntoIterator<Item = Cue>) {
        if self.mix != Some(mix) && self.messages.try_send(Message::Mix(mix)).is_ok() {
            self.mix = Some(mix);
        }
        for cue in cues {
            // A cue that cannot sound now is of no use later.
            let _ = self.messages.try_send(Message::Cue(cue));
        }
    }
}
