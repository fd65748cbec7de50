//! Plays through the system's default device.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use super::sound::Stream;
use crate::platform::SoundSource;

pub struct Output(cpal::Host);

impl Default for Output {
    fn default() -> Self {
        Self(cpal::default_host())
    }
}

pub struct DeviceStream {
    stream: cpal::Stream,
    is_alive: Arc<AtomicBool>,
}

impl Output {
    pub fn play(&mut self, source: &SoundSource) -> Option<DeviceStream> {
        let device = self.0.default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let (mut frames, channels) = (source(config.sample_rate), usize::from(config.channels));
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for (frame, pair) in samples.chunks_mut(channels).zip(&mut frames) {
                frame.fill(0.0);
                frame.iter_mut().zip(pair).for_each(|(sample, value)| *sample = value);
            }
        };
        let is_alive = Arc::new(AtomicBool::new(true));
        let lives_on = is_alive.clone();
        // macOS moves the stream to a new default device. Windows ends it, with an error of another kind.
        let note = move |error: cpal::Error| {
            lives_on.fetch_and(matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun), Relaxed);
        };
        let stream = device.build_output_stream(config, fill, note, None).ok()?;
        stream.play().ok().map(|()| DeviceStream { stream, is_alive })
    }
}

impl Stream for DeviceStream {
    fn set_playing(&self, is_playing: bool) {
        let done = if is_playing { self.stream.play() } else { self.stream.pause() };
        self.is_alive.fetch_and(done.is_ok(), Relaxed);
    }

    fn is_alive(&self) -> bool {
        self.is_alive.load(Relaxed)
    }
}
