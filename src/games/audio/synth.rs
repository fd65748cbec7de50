//! Turns cues into samples. Every note and every change of volume ramps, so nothing clicks.

use std::f32::consts::TAU;
use std::sync::{Arc, Mutex, PoisonError};

use super::Cue;
use super::ambience::Ambience;
use super::score::Note;

/// Further notes are not started, since cutting one short would click.
const MOST_VOICES: usize = 48;
const ATTACK_SECONDS: f32 = 0.005;
const FADE_SECONDS: f32 = 0.08;
const INAUDIBLE: f32 = 1e-4;

/// Volumes from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix {
    pub effects: f32,
    pub ambience: f32,
}

/// What the game has asked for, and the sound's thread has yet to take up.
#[derive(Default)]
pub struct Orders {
    pub mix: Option<Mix>,
    pub cues: Vec<Cue>,
}

struct Voice {
    note: Note,
    /// Samples since it began; negative while it waits.
    age: i32,
}

impl Voice {
    /// The note's next sample, or none once it has died away.
    fn next_sample(&mut self, rate: f32) -> Option<f32> {
        self.age += 1;
        let (Note { timbre, hertz, loudness, decay, .. }, time) = (self.note, self.age.max(0) as f32 / rate);
        let fading = (-time / decay).exp();
        if loudness * fading <= INAUDIBLE {
            return None;
        }
        // The upper partials die first, as a struck thing's do.
        let partial = |(multiple, share): (f32, f32)| {
            share * if multiple > 1.0 { fading } else { 1.0 } * (TAU * (hertz * multiple * time).fract()).sin()
        };
        let envelope = loudness * fading * (time / ATTACK_SECONDS).min(1.0);
        Some(envelope * timbre.into_iter().map(partial).sum::<f32>())
    }
}

pub struct Synth {
    rate: f32,
    orders: Arc<Mutex<Orders>>,
    voices: Vec<Voice>,
    ambience: Ambience,
    wanted: Mix,
    mix: Mix,
}

impl Synth {
    pub fn new(rate: u32, orders: Arc<Mutex<Orders>>) -> Self {
        // A cue that found no device is of no use later.
        orders.lock().unwrap_or_else(PoisonError::into_inner).cues.clear();
        let (rate, silent) = (rate as f32, Mix::default());
        Self { rate, orders, voices: Vec::new(), ambience: Ambience::new(rate), wanted: silent, mix: silent }
    }

    /// It never waits for the game's thread.
    fn take_orders(&mut self) {
        let Ok(mut orders) = self.orders.try_lock() else { return };
        self.wanted = orders.mix.unwrap_or_default();
        for cue in orders.cues.drain(..) {
            let voice = |note: Note| Voice { note, age: -(note.delay * self.rate) as i32 };
            self.voices.extend(cue.notes().into_iter().map(voice));
            self.voices.truncate(MOST_VOICES);
        }
    }

    fn next_frame(&mut self) -> [f32; 2] {
        let step = 1.0 / (FADE_SECONDS * self.rate);
        self.mix.effects += (self.wanted.effects - self.mix.effects).clamp(-step, step);
        self.mix.ambience += (self.wanted.ambience - self.mix.ambience).clamp(-step, step);
        let mut effects = 0.0;
        self.voices.retain_mut(|voice| voice.next_sample(self.rate).map(|sample| effects += sample).is_some());
        let ambience = if self.mix.ambience > 0.0 { self.ambience.next_frame() } else { [0.0; 2] };
        // Squared volumes sound evenly spaced. The soft limit is nearly straight for all but a crowd of notes.
        ambience.map(|sample| 0.9 * (effects * self.mix.effects.powi(2) + sample * self.mix.ambience.powi(2)).tanh())
    }
}

/// Left and right samples, without end.
impl Iterator for Synth {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        self.take_orders();
        Some(self.next_frame())
    }
}
