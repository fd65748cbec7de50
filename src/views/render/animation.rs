//! Pictures in a row as a looping GIF, which is the one kind of animation that every chat plays.
//!
//! A frame holds only the pixels that have changed, in a palette of their own. So the sky costs once, and a beam that
//! appears later still gets its true colour.

use std::collections::HashMap;

use color_quant::NeuQuant;

use super::offscreen::Picture;

/// The last of a palette's 256 places stands for a pixel that stays as it was.
const UNCHANGED: u8 = 255;
/// A pixel is drawn again once a channel is further than this from what was last drawn there, out of 255.
const TOLERANCE: u8 = 3;
/// How many pixels a palette is learned from.
const SAMPLES: usize = 40_000;
/// What is added to each pixel of a square of four by four, to break up the bands that so few colours leave in a sky.
const DITHER: [[i8; 4]; 4] = [[-4, 0, -3, 1], [2, -2, 3, -1], [-2, 2, -3, 1], [4, 0, 3, -1]];

pub struct Animation {
    size: [u16; 2],
    /// The true colour of each pixel when it was last drawn. It is empty before the first frame.
    shown: Vec<[u8; 3]>,
    frames: Vec<gif::Frame<'static>>,
}

impl Animation {
    pub const LONGEST_SIDE: u32 = 2048;

    pub fn new(size: [u32; 2]) -> Self {
        assert!(size.iter().all(|&side| side <= Self::LONGEST_SIDE));
        Self { size: size.map(|side| side as u16), shown: Vec::new(), frames: Vec::new() }
    }

    /// Shows `picture` for so many hundredths of a second.
    pub fn add(&mut self, picture: &Picture, delay: u16) {
        let is_changed = |&index: &usize| {
            let differs =
                |old: &[u8; 3]| old.iter().zip(picture.pixels[index]).any(|(old, new)| old.abs_diff(new) > TOLERANCE);
            self.shown.get(index).is_none_or(differs)
        };
        let changed: Vec<usize> = (0..picture.pixels.len()).filter(is_changed).collect();
        if changed.is_empty() {
            if let Some(last) = self.frames.last_mut() {
                last.delay = last.delay.saturating_add(delay);
            }
            return;
        }
        self.shown.resize(picture.pixels.len(), [0; 3]);
        for &index in &changed {
            self.shown[index] = picture.pixels[index];
        }
        self.frames.push(gif::Frame { delay, ..frame_of(picture, &changed) });
    }

    pub fn into_gif(self) -> Result<Vec<u8>, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(Vec::new(), self.size[0], self.size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_frame(frame))?;
        encoder.into_inner()
    }
}

/// The rows of `picture` that have any of the `changed` pixels, whose indices ascend.
fn frame_of(picture: &Picture, changed: &[usize]) -> gif::Frame<'static> {
    let width = picture.size[0] as usize;
    let (top, bottom) = (changed[0] / width, changed[changed.len() - 1] / width);
    let sample = |number: usize| {
        let [red, green, blue] =
            picture.pixels[changed[(number as u64 * changed.len() as u64 / SAMPLES as u64) as usize]];
        [red, green, blue, u8::MAX]
    };
    let palette = NeuQuant::new(1, UNCHANGED.into(), &(0..SAMPLES).flat_map(sample).collect::<Vec<_>>());
    let mut places = HashMap::new();
    let mut buffer = vec![UNCHANGED; (bottom + 1 - top) * width];
    for &index in changed {
        let nudge = DITHER[index / width % 4][index % width % 4];
        let [red, green, blue] = picture.pixels[index].map(|channel| channel.saturating_add_signed(nudge));
        let color = [red, green, blue, u8::MAX];
        buffer[index - top * width] = *places.entry(color).or_insert_with(|| palette.index_of(&color) as u8);
    }
    gif::Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some([palette.color_map_rgb(), vec![0; 3]].concat()),
        buffer: buffer.into(),
        ..Default::default()
    }
}
