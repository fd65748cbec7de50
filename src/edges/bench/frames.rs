//! Times whole frames while a tool is carried over a board, so that each has a new board to trace.

use std::time::Duration;

use anyhow::Result;
use egui::{Event, Key, vec2};

use super::headless::{HeadlessGame, keystroke};
use crate::games::flow::Destination;
use crate::gpu::Gpu;
use crate::platform::Clock;
use crate::rules::level::first_day;

pub const FRAME_SIZES: [[u32; 2]; 2] = [[2560, 1440], [3840, 2160]];
const FRAMES: std::ops::Range<usize> = 5..1000;
/// With no clock in its input, egui takes each frame to last a 60th of a second.
const FRAMES_OF_A_FADE: usize = 16;
const TIME_TO_SPEND: Duration = Duration::from_secs(4);

#[derive(serde::Serialize)]
pub struct FrameTimes {
    pub name: String,
    pub frames: usize,
    /// From the input to the finished picture, with no overlap between the host and the GPU.
    pub median_ms: f64,
    pub p99_ms: f64,
    /// The median of one plain pass that copies a picture of this size.
    pub floor_ms: f64,
    /// By the GPU's own clock, in later frames. Empty if it has none.
    pub pass_ms: serde_json::Map<String, serde_json::Value>,
    /// The buffers and textures that the timed frames made.
    pub allocations: u64,
}

async fn ms_for(work: impl Future<Output = Result<()>>) -> Result<f64> {
    let start = Clock::System.now();
    work.await.map(|()| (Clock::System.now() - start).as_secs_f64() * 1000.0)
}

/// The sorted times of `work`, done again and again for about `time`.
async fn sample(time: Duration, mut work: impl AsyncFnMut() -> Result<()>) -> Result<Vec<f64>> {
    let (end, mut times) = (Clock::System.now() + time, Vec::new());
    while times.len() < FRAMES.start || (times.len() < FRAMES.end && Clock::System.now() < end) {
        times.push(ms_for(work()).await?);
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}

pub async fn time_frames(gpu: &Gpu, size: [u32; 2]) -> Result<FrameTimes> {
    let level = first_day()?.pop().map_or(Destination::Title, |finale| Destination::Own(finale.level));
    let (mut headless, mut step) = (HeadlessGame::new(gpu, level, size)?, 0u16);
    headless.frame(Vec::new()).await?;
    headless.frame(keystroke(Key::Num1)).await?;
    let mut carry = async |headless: &mut HeadlessGame| {
        step = step.wrapping_add(1);
        let place = vec2(0.3 + 0.06 * f32::from(step % 7), 0.25 + 0.1 * f32::from(step % 5));
        headless.frame(vec![Event::PointerMoved(headless.window.lerp_inside(place))]).await
    };
    // Once over every place, so that the fonts have each letter that a message needs.
    for _ in 0..7 * 5 {
        carry(&mut headless).await?;
    }
    let allocations = gpu.allocations();
    let times = sample(TIME_TO_SPEND, async || carry(&mut headless).await).await?;
    let allocations = gpu.allocations() - allocations;
    headless.frame(keystroke(Key::F3)).await?;
    // The panel fades in, and is painted anew in each of those frames, which a drag's own frames are not.
    for _ in 0..FRAMES_OF_A_FADE {
        carry(&mut headless).await?;
    }
    headless.pipeline.diagnostics.pass_ms.clear();
    for _ in 0..2 + times.len() / 10 {
        carry(&mut headless).await?;
    }
    let floors = sample(TIME_TO_SPEND / 6, async || headless.plain_pass().await).await?;
    Ok(FrameTimes {
        name: format!("drag-{}x{}", size[0], size[1]),
        frames: times.len(),
        median_ms: times[times.len() / 2],
        p99_ms: times[times.len() * 99 / 100],
        floor_ms: floors[floors.len() / 2],
        pass_ms: headless
            .pipeline
            .diagnostics
            .pass_ms
            .iter()
            .map(|&(pass, ms)| (pass.name().into(), ms.into()))
            .collect(),
        allocations,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn frames_with_a_tool_in_hand_make_no_buffer_or_texture() {
        // A device of its own, since the count is the device's.
        let gpu = crate::gpu::blocking::open(crate::gpu::Need::Computing).unwrap();
        let times = crate::gpu::blocking::run(&gpu, super::time_frames(&gpu, [320, 190])).unwrap();
        assert!(times.allocations == 0 && gpu.allocations() > 20, "{}", times.allocations);
    }
}
