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

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

pub use score::Cue;
pub use synth::Mix;
use synth::{Message, Synth};

/// Long enough for a fade to silence to leave the device.
const LAST_FADE: Duration = Duration::from_millis(500);

/// The way to the sound device. Without one, whatever it is told is dropped.
pub struct Speaker {
    messages: SyncSender<Message>,
    audibility: Sender<bool>,
    mix: Option<Mix>,
}

impl Speaker {
    /// The device opens on a thread of its own, so a slow sound server holds nothing up.
    pub fn open() -> Self {
        let ((messages, inbox), (audibility, changes)) = (sync_channel(64), channel());
        std::thread::spawn(move || {
            if let Some(set_playing) = output::play(|rate| Synth::new(rate, inbox)) {
                rest_in_silence(&changes, set_playing);
            }
        });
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

/// Pauses the stream while the game is muted or hidden, since even a silent one wakes the CPU many times a second.
fn rest_in_silence(audibility: &Receiver<bool>, set_playing: impl Fn(bool)) {
    let mut patience = Duration::MAX;
    loop {
        match audibility.recv_timeout(std::mem::replace(&mut patience, Duration::MAX)) {
            Ok(true) => set_playing(true),
            Ok(false) => patience = LAST_FADE,
            Err(RecvTimeoutError::Timeout) => set_playing(false),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
