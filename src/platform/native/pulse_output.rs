//! Plays through PulseAudio or PipeWire. It speaks their protocol, so building needs no system headers.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource as _, Client};

use crate::platform::Frames;

const RATE: u32 = 48_000;
const FRAME_BYTES: usize = 8;
/// The server's own choice would be two seconds.
const QUEUED_MS: u32 = 40;

/// It plays for as long as the result is kept, which resumes or pauses it.
pub fn play(source: impl FnOnce(u32) -> Frames) -> Option<impl Fn(bool)> {
    let (client, mut frames) = (Client::from_env(c"Solstice").ok()?, source(RATE));
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length: RATE / 1000 * QUEUED_MS * FRAME_BYTES as u32, ..Default::default() },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let fill = move |bytes: &mut [u8]| {
        for (frame, samples) in bytes.chunks_exact_mut(FRAME_BYTES).zip(&mut frames) {
            frame.copy_from_slice(samples.map(f32::to_le_bytes).as_flattened());
        }
        bytes.len()
    };
    let stream = pollster::block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()?;
    Some(move |is_playing| {
        let _keeps_the_connection = &client;
        let _ = if is_playing { pollster::block_on(stream.uncork()) } else { pollster::block_on(stream.cork()) };
    })
}
