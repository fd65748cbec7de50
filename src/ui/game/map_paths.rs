//! Where the levels lie on the map.

use std::f32::consts::PI;

use egui::{Pos2, Rect, Vec2, vec2};

use crate::board::Size;
use crate::level::CampaignLevel;
use crate::ui::camera::{Camera, Placement};

const TABLE: Size = Size::new(18, 9);
/// In cells: the middle of the horizon, and the half axes of the first chapter's arc, a middle one's and the last's.
const CENTRE: Vec2 = vec2(9.0, 8.5);
const ARCS: [Vec2; 3] = [vec2(8.1, 7.7), vec2(5.7, 5.3), vec2(3.2, 2.9)];
/// A level's light answers to a square of so many units.
pub const REACH: f32 = 1.1;

/// A level on show.
pub struct Stop {
    /// Its place in the campaign.
    pub index: usize,
    pub centre: Pos2,
    pub stars: Pos2,
}

pub struct Paths {
    pub placement: Placement,
    /// What lights and names are measured in.
    pub unit: f32,
    pub stops: Vec<Stop>,
    /// Where each chapter's name stands, by the place of its first level.
    pub names: Vec<(usize, Pos2)>,
}

/// How far through its chapter a level is, from 0 to 1.
pub fn along(campaign: &[CampaignLevel], index: usize) -> f32 {
    let count = campaign.iter().filter(|entry| entry.chapter.index == campaign[index].chapter.index).count();
    (campaign[index].number - 1) as f32 / (count - 1).max(1) as f32
}

impl Paths {
    /// Every chapter, each an arc of the sky from east to west.
    pub fn arcs(campaign: &[CampaignLevel], room: Rect) -> Self {
        let placement = Camera::default().placement(TABLE, room);
        // From one arc to the next, where the first is at 0 and the last at 2.
        let pitch = 2.0 / campaign.last().map_or(0, |entry| entry.chapter.index).max(2) as f32;
        let unit = placement.cell() * pitch;
        let point = |index: usize, along: f32| {
            let depth = campaign[index].chapter.index as f32 * pitch;
            let half_axes = egui::lerp(egui::lerp(ARCS[0]..=ARCS[1], depth.min(1.0))..=ARCS[2], (depth - 1.0).max(0.0));
            placement.to_screen(CENTRE - half_axes * Vec2::angled(PI * egui::lerp(0.025..=0.975, along)))
        };
        let stop = |index| {
            let centre = point(index, along(campaign, index));
            let inward = (placement.to_screen(CENTRE) - centre).normalized();
            Stop { index, centre, stars: centre + inward * vec2(0.9, 0.68) * unit }
        };
        let firsts = (0..campaign.len()).filter(|&index| campaign[index].number == 1);
        let names = firsts.map(|index| (index, point(index, 0.5) + vec2(0.0, 1.2 * unit))).collect();
        Self { placement, unit, stops: (0..campaign.len()).map(stop).collect(), names }
    }

    /// Whether the lights of two levels in a row would touch.
    pub fn is_crowded(&self) -> bool {
        self.stops.windows(2).any(|pair| pair[0].centre.distance(pair[1].centre) < self.unit)
    }

    /// One chapter, winding down the table with its lights as large as they can be.
    pub fn winding(campaign: &[CampaignLevel], chapter: usize, room: Rect) -> Self {
        let levels: Vec<usize> =
            (0..campaign.len()).filter(|&index| campaign[index].chapter.index == chapter).collect();
        let table = |columns: usize| Size::new(2 * columns as u16, 2 * levels.len().div_ceil(columns) as u16);
        let fitted = |columns| (columns, Camera::default().placement(table(columns), room));
        let largest = (1..=levels.len()).map(fitted).max_by(|one, other| one.1.cell().total_cmp(&other.1.cell()));
        let (columns, placement) = largest.unwrap_or_else(|| fitted(1));
        let unit = (1.45 * placement.cell()).min(90.0);
        let stop = |(place, index): (usize, usize)| {
            let (row, column) = (place / columns, place % columns);
            let column = if row.is_multiple_of(2) { column } else { columns - 1 - column };
            let centre = placement.to_screen(vec2(2.0 * column as f32 + 1.0, 2.0 * row as f32 + 0.9));
            Stop { index, centre, stars: centre + vec2(0.0, 0.62 * unit) }
        };
        Self { placement, unit, stops: levels.into_iter().enumerate().map(stop).collect(), names: Vec::new() }
    }
}
