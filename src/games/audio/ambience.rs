//! The quiet under everything: a low chord that breathes, and wind.

use std::f32::consts::TAU;

use super::score::pitch;

/// Each tone's degree, and the seconds that one swell of it takes. No two swell together for long.
const CHORD: [(i32, f32); 4] = [(-5, 13.0), (-2, 17.0), (1, 23.0), (2, 29.0)];

pub struct Ambience {
    /// For each tone and then its swell: the phase, and its step a sample, in turns.
    waves: [[(f64, f64); 2]; 4],
    noise: u32,
    wind: [f32; 2],
    wind_step: f32,
}

impl Ambience {
    pub fn new(rate: f32) -> Self {
        let wave = |hertz: f32| (0.0, f64::from(hertz / rate));
        let waves = CHORD.map(|(degree, swell)| [wave(pitch(degree)), wave(1.0 / swell)]);
        Self { waves, noise: 1, wind: [0.0; 2], wind_step: TAU * 160.0 / rate }
    }

    pub fn next_frame(&mut self) -> [f32; 2] {
        let mut frame = [0.0; 2];
        for (index, waves) in self.waves.iter_mut().enumerate() {
            let [tone, swell] = waves.each_mut().map(|(phase, step)| {
                *phase = (*phase + *step).fract();
                (TAU * *phase as f32).sin()
            });
            let sample = 0.012 * tone * (1.0 + 0.8 * swell);
            frame[index % 2] += sample;
            frame[1 - index % 2] += 0.5 * sample;
        }
        for (sample, wind) in frame.iter_mut().zip(&mut self.wind) {
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            *wind += (self.noise as i32 as f32 / i32::MAX as f32 - *wind) * self.wind_step;
            *sample += 0.05 * *wind;
        }
        frame
    }
}
