//! Plays through PulseAudio or PipeWire. It speaks their protocol, so building needs no system headers. Either server
//! moves a stream to a new default device by itself.

use pollster::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource as _, Client, PlaybackStream};

use super::sound::Stream;
use crate::platform::SoundSource;

const RATE: u32 = 48_000;
const FRAME_BYTES: usize = 8;
/// The server's own choice would be two seconds.
const QUEUED_MS: u32 = 40;

/// The connection is kept for as long as the server answers, since its thread ends only when that hangs up.
#[derive(Default)]
pub struct Output(Option<Client>);

impl Output {
    pub fn play(&mut self, source: &SoundSource) -> Option<PlaybackStream> {
        let answering = self.0.take().filter(|client| block_on(client.stat()).is_ok());
        let client = self.0.insert(answering.or_else(|| Client::from_env(c"Solstice").ok())?);
        let target_length = RATE / 1000 * QUEUED_MS * FRAME_BYTES as u32;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length, ..Default::default() },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        };
        let mut frames = source(RATE);
        let fill = move |bytes: &mut [u8]| {
            for (frame, samples) in bytes.as_chunks_mut::<FRAME_BYTES>().0.iter_mut().zip(&mut frames) {
                frame.copy_from_slice(samples.map(f32::to_le_bytes).as_flattened());
            }
            bytes.len()
        };
        block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()
    }
}

impl Stream for PlaybackStream {
    fn set_playing(&self, is_playing: bool) {
        let _ = if is_playing { block_on(self.uncork()) } else { block_on(self.cork()) };
    }

    fn is_alive(&self) -> bool {
        block_on(self.timing_info()).is_ok()
    }
}
