//! Medians of work that takes anything from nanoseconds to seconds.

use std::hint::black_box;
use std::time::Duration;

use web_time::Instant;

const FEWEST_SAMPLES: usize = 5;
const MOST_SAMPLES: usize = 301;
const TIME_TO_SPEND: Duration = Duration::from_millis(600);
/// Quicker work is repeated within a sample, so that reading the clock does not count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(50);

/// The median time of `work` in milliseconds, after two runs that are not counted.
pub fn median_ms<T, E>(mut work: impl FnMut() -> Result<T, E>) -> Result<f64, E> {
    let mut time = |repeats: u32| {
        let start = Instant::now();
        (0..repeats).try_for_each(|_| black_box(work()).map(drop))?;
        Ok(start.elapsed())
    };
    time(1)?;
    let repeats = (SHORTEST_SAMPLE.as_nanos() / time(1)?.as_nanos().max(50)).max(1) as u32;
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < FEWEST_SAMPLES || (samples.len() < MOST_SAMPLES && start.elapsed() < TIME_TO_SPEND) {
        samples.push(time(repeats)?.as_secs_f64() * 1000.0 / f64::from(repeats));
    }
    samples.sort_by(f64::total_cmp);
    Ok(samples[samples.len() / 2])
}
