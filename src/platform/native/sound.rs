//! The system's sound device, which may go away and come back.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::output::Output;
use crate::platform::SoundSource;
use crate::platform::desktop::SoundOutput;

/// Between looks at a stream that plays, or for a device. It is long enough for a fade to silence to leave one.
const PAUSE: Duration = Duration::from_secs(1);

/// It plays from when it is made until it is dropped.
pub trait Stream {
    fn set_playing(&self, is_playing: bool);

    /// False once it has lost its device or its server, and must be made anew.
    fn is_alive(&self) -> bool;
}

pub struct SystemSound;

impl SoundOutput for SystemSound {
    /// The device is kept on a thread of its own, so a slow sound server holds nothing up.
    fn open(&self, source: SoundSource) -> Sender<bool> {
        let (audibility, changes) = channel();
        std::thread::spawn(move || {
            let mut output = Output::default();
            keep_playing(&changes, PAUSE, || output.play(&source));
        });
        audibility
    }
}

/// Keeps a live stream while there is anything to hear. While the game is muted or hidden it is paused, since even a
/// silent one wakes the CPU many times a second.
fn keep_playing<S: Stream>(audibility: &Receiver<bool>, pause: Duration, mut open: impl FnMut() -> Option<S>) {
    let (mut stream, mut is_audible, mut is_playing) = (None::<S>, false, false);
    loop {
        match audibility.recv_timeout(if is_playing { pause } else { Duration::MAX }) {
            // A slider that is dragged sends many.
            Ok(is_now) if std::mem::replace(&mut is_audible, is_now) == is_now || is_playing => continue,
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if std::mem::replace(&mut is_playing, is_audible) != is_audible {
            stream.iter().for_each(|stream| stream.set_playing(is_audible));
        }
        if is_audible {
            stream = stream.filter(S::is_alive).or_else(&mut open);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicU32;
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;

    /// It tells of what is done to it, and lives while its device is the one that is plugged in.
    struct Mock {
        device: u32,
        plugged_in: Arc<AtomicU32>,
        told: Sender<(u32, &'static str)>,
    }

    impl Stream for Mock {
        fn set_playing(&self, is_playing: bool) {
            self.told.send((self.device, if is_playing { "resumed" } else { "paused" })).unwrap();
        }

        fn is_alive(&self) -> bool {
            self.device == self.plugged_in.load(SeqCst)
        }
    }

    #[test]
    fn the_stream_rests_in_silence_and_moves_to_each_device_that_comes() {
        let ((audibility, changes), (told, heard)) = (channel(), channel());
        let plugged_in = Arc::new(AtomicU32::new(0));
        let socket = plugged_in.clone();
        let open = move || {
            let device = socket.load(SeqCst);
            told.send((device, "opened")).ok()?;
            (device > 0).then(|| Mock { device, plugged_in: socket.clone(), told: told.clone() })
        };
        std::thread::spawn(move || keep_playing(&changes, Duration::from_millis(5), open));
        let next = || heard.recv_timeout(Duration::from_secs(60)).unwrap();
        let plug_in = |device| {
            plugged_in.store(device, SeqCst);
            assert_eq!(std::iter::repeat_with(next).find(|news| news.0 != 0), Some((device, "opened")));
        };
        audibility.send(true).unwrap();
        assert_eq!([next(), next()], [(0, "opened"); 2], "it keeps looking for a device");
        plug_in(1);
        for (is_audible, news) in [(false, "paused"), (true, "resumed")] {
            audibility.send(is_audible).unwrap();
            assert_eq!(next(), (1, news));
        }
        plug_in(2);
    }
}
