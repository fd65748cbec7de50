//! Probes the pixels of pictures of differences.

use super::*;
use crate::gpu::blocking;
use crate::rules::optics::{Color, Dir};
use crate::rules::trace::tests::sketch;

const SIZE: [u32; 2] = [1280, 720];

fn ray([x, y]: [u16; 2], degrees: i64, to: Option<[u16; 2]>) -> Ray {
    let (from, to) = (Cell::new(x, y), to.map(|[x, y]| Cell::new(x, y)));
    Ray { from, dir: Dir::from_degrees(degrees).unwrap(), lane: 0, color: Color::RED, to }
}

struct Drawn(Still, Picture);

impl Drawn {
    fn of(rays: [&[Ray]; 2], marked_ray: Option<Ray>, marked_cell: Option<Cell>) -> Self {
        let (gpu, level) = (Gpu::for_tests(), sketch([9, 6], "sun 0 1 0 red; mirror 4 1 135", ""));
        let comparison =
            Comparison { names: ["ours", "theirs"], rays, marked_ray, marked_cell, caption: "They differ" };
        let picture = blocking::run(gpu, difference_picture(gpu, &level, &level.board, 0, &comparison, SIZE));
        Self(Still::new(SIZE, level.board.size, HEADER_HEIGHT), picture.unwrap())
    }

    /// The pixels of the middle half of a cell.
    fn pixels_in(&self, [x, y]: [u16; 2]) -> impl Iterator<Item = [u8; 3]> {
        let offsets = (0..50 * 50u16).map(|n| vec2((n % 50 + 25).into(), (n / 50 + 25).into()) / 100.0);
        offsets.map(move |offset| self.0.pixel_at(&self.1, vec2(x.into(), y.into()) + offset))
    }

    /// Whether each tracer's colour is in a cell.
    fn tracers_in(&self, cell: [u16; 2]) -> [bool; 2] {
        TRACER_COLORS.map(|color| self.pixels_in(cell).any(|pixel| pixel == [color.r(), color.g(), color.b()]))
    }

    fn is_white_at(&self, x: f32, y: f32) -> bool {
        self.0.pixel_at(&self.1, vec2(x, y)).into_iter().all(|channel| channel > 230)
    }
}

#[test]
fn rays_are_grouped_by_who_has_them_in_any_order_and_with_repeats() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|x| ray([x, 0], 0, None));
    let blue = Ray { color: Color::BLUE, ..b };
    let groups = RayGroups::of([&[a, b, c], &[d, c, blue, a, c]]);
    assert_eq!(groups, RayGroups { shared: vec![a, c], unshared: [vec![b], vec![blue, c, d]] });
}

#[test]
fn each_ray_has_the_colour_of_who_has_it_and_the_first_difference_is_ringed() {
    let (shared, down, up) = (ray([0, 1], 0, Some([4, 1])), ray([4, 1], 90, None), ray([4, 1], 270, None));
    let drawn = Drawn::of([&[shared, down], &[shared, up]], Some(down), None);
    assert_eq!([[2, 1], [4, 4], [4, 0]].map(|cell| drawn.tracers_in(cell)), [[false; 2], [true, false], [false, true]]);
    let has_red = |cell| drawn.pixels_in(cell).any(|[red, green, _]| red > 110 && green < red / 2);
    assert!(has_red([2, 1]) && !has_red([2, 3]) && !has_red([6, 1]));
    assert!(drawn.is_white_at(4.5 - 0.396, 1.5 + 0.396) && !drawn.is_white_at(0.5 + 0.396, 1.5 + 0.396));
}

#[test]
fn rays_that_differ_only_in_colour_both_show() {
    let red = ray([0, 1], 0, Some([4, 1]));
    let drawn = Drawn::of([&[red], &[Ray { color: Color::GREEN, ..red }]], Some(red), None);
    assert_eq!(drawn.tracers_in([2, 1]), [true; 2]);
}

#[test]
fn a_piece_is_ringed_where_the_rays_agree() {
    let drawn = Drawn::of([&[], &[]], None, Some(Cell::new(0, 1)));
    assert!(drawn.is_white_at(0.5 + 0.396, 1.5 + 0.396));
}

#[test]
fn nonsense_is_drawn_as_near_as_it_can_be() {
    let from_afar = ray([u16::MAX, 3], 180, None);
    let theirs = [
        from_afar,
        ray([1, 5], 0, Some([u16::MAX; 2])),
        ray([7, 0], 0, Some([1, 0])),
        Ray { lane: i8::MIN, color: Color::DARK, ..ray([0, 0], 45, Some([0, 0])) },
    ];
    let drawn = Drawn::of([&[], &theirs], Some(from_afar), None);
    assert_eq!([[2, 3], [5, 5], [2, 4]].map(|cell| drawn.tracers_in(cell)[1]), [true, true, false]);

    let placement = &drawn.0.placement;
    let backward = RayLine::of(&theirs[2], placement);
    assert!(backward.end.x > backward.start.x && backward.missed == Some(placement.centre(Cell::new(1, 0))));
    assert_eq!(RayLine::of(&ray([0, 1], 0, Some([4, 1])), placement).missed, None);
}

#[test]
fn a_positive_lane_lies_to_the_right_as_a_beam_does() {
    let placement = Still::new(SIZE, crate::rules::board::Size::new(9, 6), 0.0).placement;
    let line = RayLine::of(&Ray { lane: 8, ..ray([2, 2], 0, None) }, &placement);
    assert!((placement.to_board(line.start) - vec2(2.5, 2.75)).length() < 1e-3);
}
