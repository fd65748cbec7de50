//! The system's sound device.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::output;
use crate::platform::Frames;
use crate::platform::desktop::SoundOutput;

/// Long enough for a fade to silence to leave the device.
const LAST_FADE: Duration = Duration::from_millis(500);

pub struct SystemSound;

impl SoundOutput for SystemSound {
    /// The device opens on a thread of its own, so a slow sound server holds nothing up.
    fn open(&self, source: Box<dyn FnOnce(u32) -> Frames + Send>) -> Sender<bool> {
        let (audibility, changes) = channel();
        std::thread::spawn(move || output::play(source).map(|set_playing| rest_in_silence(&changes, set_playing)));
        audibility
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_rests_in_silence_and_wakes_to_sound() {
        let ((audibility, changes), (orders, heard)) = (channel(), channel());
        std::thread::spawn(move || rest_in_silence(&changes, |is_playing| orders.send(is_playing).unwrap()));
        for is_audible in [false, true] {
            audibility.send(is_audible).unwrap();
            assert_eq!(heard.recv_timeout(Duration::from_secs(60)), Ok(is_audible));
        }
    }
}
