//! The sky's colours and the places of sun and moon, from the time of day and the chapter.

use std::f32::consts::PI;

/// The hours at which the sun crosses the horizon.
const SUNRISE: f32 = 5.0;
const SUNSET: f32 = 19.75;
/// The share of the sky's colour that a tint gives. The rest is the hour's, so that dusk can still be told from noon.
const TINT_SHARE: f32 = 0.88;
/// The horizon, as a fraction of the picture's height.
pub const HORIZON_Y: f32 = 0.85;
/// No land stands higher than this.
pub const SKYLINE: f32 = HORIZON_Y - 0.05;
/// The side of the square that each star has to itself, in picture heights.
pub const STAR_SPACING: f32 = 0.034;
/// How many rows of those squares lie wholly above the land.
pub const STAR_ROWS: u32 = (SKYLINE / STAR_SPACING) as u32;

/// The hour, then sRGB at the zenith, half way down, and at the horizon. Blue and gold are never neighbours: the
/// way between them leads through rose, since the straight one leads through grey.
const STOPS: [(f32, [u32; 3]); 14] = [
    (0.0, [0x04051a, 0x0b0f38, 0x1f2266]),
    (3.3, [0x060924, 0x141850, 0x382a7c]),
    (4.5, [0x121852, 0x53368c, 0xdc5f7c]),
    (5.4, [0x243c8e, 0xb05ea0, 0xff9a5c]),
    (6.4, [0x2858b4, 0xa87cd4, 0xffac8c]),
    (7.3, [0x2164c8, 0x6c94ee, 0xe8a8f0]),
    (8.5, [0x1866d2, 0x46a0f4, 0x9cccff]),
    (12.0, [0x0f5cd0, 0x3498f2, 0x8cdcff]),
    (16.0, [0x1758c4, 0x4694ec, 0xa0c0ff]),
    (17.0, [0x2150b2, 0x8480e0, 0xfca4cc]),
    (18.0, [0x28429c, 0xc46ca4, 0xffb450]),
    (19.0, [0x222a7c, 0xac4a8a, 0xff8838]),
    (20.2, [0x131552, 0x5c2a84, 0xd84862]),
    (21.5, [0x070928, 0x1a1654, 0x462880]),
];

/// Colours are linear light, and places are fractions of the picture.
#[derive(Clone, Copy, Debug)]
pub struct Sky {
    pub zenith: [f32; 3],
    pub middle: [f32; 3],
    pub horizon: [f32; 3],
    pub sunlight: [f32; 3],
    pub daylight: f32,
    pub stars: f32,
    pub sun: [f32; 2],
    pub moon: [f32; 2],
}

/// A chapter's own colours, laid over those of the hour. They are linear light, each times `share`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tint {
    bands: [[f32; 3]; 3],
    share: f32,
}

impl Tint {
    /// `sky` is in sRGB, as it is by day.
    pub fn of(sky: Option<[[f32; 3]; 3]>) -> Self {
        let band = |band: [f32; 3]| band.map(|channel| TINT_SHARE * egui::ecolor::linear_from_gamma(channel));
        sky.map_or_else(Self::default, |sky| Self { bands: sky.map(band), share: TINT_SHARE })
    }

    /// Goes `amount` of the way to `goal`. It arrives once it is near, so that the sky is not painted anew for ever.
    pub fn toward(self, goal: Self, amount: f32) -> Self {
        let mut next = Self { share: egui::lerp(self.share..=goal.share, amount), ..self };
        let mut gap = (next.share - goal.share).abs();
        for (channel, goal) in next.bands.as_flattened_mut().iter_mut().zip(goal.bands.as_flattened()) {
            *channel = egui::lerp(*channel..=*goal, amount);
            gap = gap.max((*channel - goal).abs());
        }
        if gap < 0.004 { goal } else { next }
    }
}

impl Sky {
    /// This sky in a chapter's colours. The hour still says how bright each band is.
    pub fn tinted(self, tint: Tint) -> Self {
        let (noon, brightness) = (Self::at(12.0), |band: [f32; 3]| band.iter().sum::<f32>());
        let [zenith, middle, horizon] = [0, 1, 2].map(|index| {
            let [own, at_noon] = [self, noon].map(|sky| [sky.zenith, sky.middle, sky.horizon][index]);
            let dimming = (brightness(own) / brightness(at_noon)).min(1.0);
            [0, 1, 2].map(|channel| own[channel] * (1.0 - tint.share) + tint.bands[index][channel] * dimming)
        });
        Self { zenith, middle, horizon, ..self }
    }

    pub fn at(hour: f32) -> Self {
        let hour = hour.rem_euclid(24.0);
        // The colours are blended between the stops on either side. After the last stop comes the first again.
        let next = STOPS.iter().position(|&(stop, _)| stop > hour);
        let (before, from) = STOPS[next.unwrap_or(STOPS.len()) - 1];
        let (after, to) = next.map_or((24.0, STOPS[0].1), |next| STOPS[next]);
        let [zenith, middle, horizon] = [0, 1, 2].map(|band| blend(from[band], to[band], ramp(before, after, hour)));

        // These run from 0 to 1 through the day and through the night. `hours_up` is negative while the sun is down.
        let day = (hour - SUNRISE) / (SUNSET - SUNRISE);
        let night = (hour - SUNSET).rem_euclid(24.0) / (24.0 - SUNSET + SUNRISE);
        let hours_up = (hour - SUNRISE).min(SUNSET - hour);
        let daylight = ramp(-0.3, 3.0, hours_up);
        Self {
            zenith,
            middle,
            horizon,
            sunlight: blend(0xff9a30, 0xfff0c8, daylight).map(|channel| channel * ramp(-0.9, -0.1, hours_up)),
            daylight,
            stars: 1.0 - ramp(-1.4, 0.2, hours_up),
            sun: on_arc(day),
            moon: on_arc(if night <= 1.0 { night * 0.6 } else { -1.0 }),
        }
    }
}

/// A place on the way from the eastern horizon, at 0, to the western, at 1. The arc is a superellipse, whose square
/// shoulders pass round the table and not behind it.
fn on_arc(progress: f32) -> [f32; 2] {
    // It hurries through the middle, where it is behind the word.
    let progress = progress.clamp(-0.2, 1.2);
    let (sin, cos) = ((progress - 0.075 * (2.0 * PI * progress).sin()) * PI).sin_cos();
    let radius = (sin.powi(8) + cos.powi(8)).powf(-1.0 / 8.0);
    [0.5 - 0.44 * radius * cos, HORIZON_Y - (HORIZON_Y - 0.06) * radius * sin]
}

/// Rises evenly from 0 at `from` to 1 at `to`, and stays level outside them.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Mixes two sRGB colours, each written as `0xrrggbb`, and returns linear light.
fn blend(from: u32, to: u32, amount: f32) -> [f32; 3] {
    let channel = |color: u32, shift: u32| (color >> shift & 0xff) as f32 / 255.0;
    [16, 8, 0]
        .map(|shift| egui::ecolor::linear_from_gamma(egui::lerp(channel(from, shift)..=channel(to, shift), amount)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sky_is_never_grey_and_never_jumps() {
        let bands = |minute: u32| {
            let sky = Sky::at(minute as f32 / 60.0);
            [sky.zenith, sky.middle, sky.horizon].map(|band| band.map(egui::ecolor::gamma_from_linear))
        };
        for minute in 0..24 * 60 {
            for (now, soon) in bands(minute).into_iter().zip(bands(minute + 1)) {
                let (low, high) = (now.into_iter().fold(1.0, f32::min), now.into_iter().fold(0.0, f32::max));
                assert!((high - low) / high > 0.18, "grey at minute {minute}: {now:?}");
                assert!(now.into_iter().zip(soon).all(|(a, b)| (a - b).abs() < 0.02), "a jump at minute {minute}");
            }
        }
    }

    #[test]
    fn a_tint_gives_the_hue_and_the_hour_the_brightness_and_a_change_of_tint_comes_to_an_end() {
        let green = Tint::of(Some([[0.0, 0.8, 0.2]; 3]));
        let [noon, night] = [12.0, 0.0].map(|hour| Sky::at(hour).tinted(green).middle);
        assert!(noon[1] > 3.0 * noon[2] && night[1] > 2.0 * night[2] && noon[1] > 10.0 * night[1]);
        assert_eq!(Sky::at(7.0).tinted(Tint::of(None)).horizon, Sky::at(7.0).horizon);
        let mut steps = std::iter::successors(Some(Tint::default()), |tint| Some(tint.toward(green, 0.08)));
        assert!((20..90).contains(&steps.position(|tint| tint == green).unwrap()));
    }

    #[test]
    fn the_sun_rises_in_the_east_and_the_stars_wait_for_night() {
        let (dawn, noon, dusk, night) = (Sky::at(6.0), Sky::at(12.4), Sky::at(19.0), Sky::at(0.0));
        assert!(dawn.sun[0] < 0.2 && dusk.sun[0] > 0.8 && noon.sun[1] < 0.1 && night.sun[1] > HORIZON_Y);
        assert!(noon.stars == 0.0 && night.stars == 1.0 && night.moon[1] < 0.3);
    }
}
