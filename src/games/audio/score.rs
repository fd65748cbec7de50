//! What each event sounds like. Nearly all is in one pentatonic scale, so that whatever overlaps agrees.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Choose,
    Place,
    Turn,
    Take,
    Refuse,
    /// The target at this place in the word has lit.
    Chime(usize),
    Win,
    Dusk,
    /// One of the Bombe's colours is set.
    Orb(u8),
    Miss,
    Beacon,
}

/// Each partial's pitch, as a multiple of the note's, and its share of the loudness.
pub type Timbre = [(f32, f32); 3];

const BELL: Timbre = [(1.0, 0.72), (2.0, 0.2), (4.01, 0.08)];
const WOOD: Timbre = [(1.0, 0.7), (2.76, 0.22), (5.4, 0.08)];
const BUZZ: Timbre = [(1.0, 0.5), (3.02, 0.3), (5.05, 0.2)];

#[derive(Clone, Copy)]
pub struct Note {
    pub timbre: Timbre,
    pub hertz: f32,
    pub loudness: f32,
    /// The seconds until the note starts.
    pub delay: f32,
    /// The seconds in which its sound falls to 1/e.
    pub decay: f32,
}

/// A degree of D major pentatonic, 0 being the D above middle C.
pub fn pitch(degree: i32) -> f32 {
    let semitones = 12 * degree.div_euclid(5) + [0, 2, 4, 7, 9][degree.rem_euclid(5) as usize];
    293.66 * (semitones as f32 / 12.0).exp2()
}

impl Cue {
    pub fn notes(self) -> Vec<Note> {
        let phrase = |timbre, degrees: &[i32], pace: f32, loudness, decay| -> Vec<Note> {
            let note =
                |(beat, &degree)| Note { timbre, hertz: pitch(degree), loudness, delay: f32::from(beat) * pace, decay };
            (0u8..).zip(degrees).map(note).collect()
        };
        match self {
            Self::Choose => phrase(WOOD, &[5], 0.0, 0.14, 0.04),
            Self::Place => phrase(WOOD, &[-2, 3], 0.012, 0.22, 0.05),
            Self::Turn => phrase(WOOD, &[9], 0.0, 0.12, 0.018),
            Self::Take => phrase(WOOD, &[3, 0], 0.06, 0.16, 0.04),
            Self::Refuse => phrase(BUZZ, &[-5, -6], 0.09, 0.16, 0.05),
            Self::Chime(place) => vec![Note {
                delay: 0.045 * (place % 10) as f32,
                ..phrase(BELL, &[3 + (place % 10) as i32], 0.0, 0.17, 0.35)[0]
            }],
            Self::Win => {
                [phrase(BELL, &[0, 3, 5, 7, 8, 10], 0.1, 0.15, 0.7), phrase(BELL, &[-5], 0.0, 0.22, 1.1)].concat()
            }
            Self::Dusk => phrase(BELL, &[4, 2, -1, -3, -6], 0.24, 0.22, 0.8),
            Self::Orb(hue) => phrase(BELL, &[2 + i32::from(hue)], 0.0, 0.17, 0.12),
            Self::Miss => {
                [phrase(WOOD, &[7, 6, 7, 6, 7], 0.07, 0.07, 0.012), phrase(BUZZ, &[-9], 0.0, 0.24, 0.2)].concat()
            }
            Self::Beacon => phrase(BELL, &[-5, 0, 2, 3, 5, 7, 8, 10, 12, 13, 15], 0.075, 0.14, 0.6),
        }
    }
}
