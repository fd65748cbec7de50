use super::*;
use crate::platform::Memory;

const RATE: u32 = Memory::SAMPLE_RATE;
const EFFECTS_ONLY: Mix = Mix { effects: 1.0, ambience: 0.0 };
const FULL: Mix = Mix { effects: 1.0, ambience: 1.0 };
const CUES: [Cue; 12] = {
    use Cue::*;
    [Choose, Place, Turn, Take, Refuse, Chime(0), Chime(9), Win, Dusk, Orb(5), Miss, Beacon]
};

struct Rig(Speaker, Memory);

impl Rig {
    fn at(mix: Mix) -> Self {
        let machine = Memory::default();
        let mut rig = Self(Speaker::open(&machine.platform()), machine);
        rig.hear(mix, [], 0.1);
        rig
    }

    fn hear(&mut self, mix: Mix, cues: impl IntoIterator<Item = Cue>, seconds: f32) -> Vec<f32> {
        self.0.play(mix, cues);
        self.1.hear((seconds * RATE as f32) as usize).into_iter().map(|[left, _]| left).collect()
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// A click is a corner in the wave, which its second difference shows.
fn sharpest_corner(samples: &[f32]) -> f32 {
    peak(&samples.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect::<Vec<_>>())
}

#[test]
fn every_cue_is_audible_and_dies_away_to_silence() {
    for cue in CUES {
        let samples = Rig::at(EFFECTS_ONLY).hear(EFFECTS_ONLY, [cue], 10.0);
        assert!((0.05..0.6).contains(&peak(&samples)), "{cue:?} peaks at {}", peak(&samples));
        assert!(samples[0].abs() < 1e-3 && peak(&samples[samples.len() - 100..]) == 0.0, "{cue:?}");
    }
}

#[test]
fn a_crowd_of_cues_does_not_clip() {
    let samples = Rig::at(FULL).hear(FULL, [Cue::Win; 60], 1.0);
    assert!((0.5..=0.9).contains(&peak(&samples)));
}

#[test]
fn overlapping_cues_and_a_sudden_mute_make_no_click() {
    let mut rig = Rig::at(FULL);
    let mut samples: Vec<f32> = (0..12).flat_map(|turn| rig.hear(FULL, [Cue::Orb(turn % 3)], 0.0371)).collect();
    samples.extend(rig.hear(Mix::default(), [], 0.2));
    assert!(peak(&samples) > 0.15 && sharpest_corner(&samples) < 0.01, "{}", sharpest_corner(&samples));
}

#[test]
fn mute_is_exact_silence_and_each_volume_is_its_own() {
    let mut rig = Rig::at(FULL);
    rig.hear(Mix::default(), [], 0.1);
    assert_eq!(peak(&rig.hear(Mix::default(), CUES, 1.0)), 0.0);
    let ambience_only = Mix { effects: 0.0, ambience: 1.0 };
    let [alone, with_cues] =
        [0, CUES.len()].map(|count| Rig::at(ambience_only).hear(ambience_only, CUES[..count].to_vec(), 2.0));
    assert!(alone == with_cues && (0.01..0.1).contains(&peak(&alone)));
}

#[test]
fn the_chimes_rise_through_the_word() {
    let crossings = |place| {
        let samples = Rig::at(EFFECTS_ONLY).hear(EFFECTS_ONLY, [Cue::Chime(place)], 1.5);
        samples[RATE as usize..].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    };
    assert!(crossings(0).abs_diff(220) <= 1, "the first is the A of 440 Hz, and this is half a second");
    assert!((0..8).map(crossings).is_sorted_by(|lower, higher| lower < higher));
}

#[test]
fn the_device_is_told_of_silence_and_sound_returns_with_no_cue_left_over() {
    let mut rig = Rig::at(EFFECTS_ONLY);
    rig.0.play(Mix::default(), [Cue::Win; 100]);
    assert_eq!(peak(&rig.hear(EFFECTS_ONLY, [], 0.5)), 0.0);
    assert_eq!(rig.1.audibility(), [true, false, true]);
}

#[test]
fn a_new_device_plays_at_the_same_volumes_and_none_of_the_cues_that_found_no_device() {
    let rig = &mut Rig::at(FULL);
    rig.0.play(FULL, [Cue::Win; 100]);
    let heard: Vec<f32> =
        Synth::new(RATE, rig.0.orders.clone()).take(2 * RATE as usize).map(|[left, _]| left).collect();
    assert!((0.01..0.1).contains(&peak(&heard)), "the ambience alone, not {}", peak(&heard));
}
