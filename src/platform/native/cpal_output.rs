//! Plays through the system's default device.

use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use crate::platform::Frames;

/// It plays for as long as the result is kept, which resumes or pauses it.
pub fn play(source: impl FnOnce(u32) -> Frames) -> Option<impl Fn(bool)> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (mut frames, channels) = (source(config.sample_rate), usize::from(config.channels));
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for (frame, pair) in samples.chunks_mut(channels).zip(&mut frames) {
            frame.fill(0.0);
            frame.iter_mut().zip(pair).for_each(|(sample, value)| *sample = value);
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None).ok()?;
    stream.play().ok()?;
    Some(move |is_playing| drop(if is_playing { stream.play() } else { stream.pause() }))
}
