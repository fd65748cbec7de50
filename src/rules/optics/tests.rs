use super::*;

#[test]
fn the_table_is_the_rounded_cosine() {
    for dir in Dir::all() {
        let radians = f64::from(dir.degrees()).to_radians();
        assert_eq!(dir.cos(), (65536.0 * radians.cos()).round() as i32);
        assert_eq!(dir.sin(), (65536.0 * radians.sin()).round() as i32);
    }
}

#[test]
fn reach_is_the_outline_as_the_ray_sees_it() {
    for dir in Dir::all() {
        let (sin, cos) = f64::from(dir.degrees()).to_radians().sin_cos();
        let half_square = 16.0 * (sin.abs() + cos.abs());
        assert_eq!(block_reach(dir), (half_square - 1e-9).floor() as i32, "{dir:?}");
        let half_plate = 15.0 * cos.abs();
        assert_eq!(plate_reach(dir), ((half_plate + 1e-9).floor() as i32).max(1), "{dir:?}");
    }
}

#[test]
fn a_path_lists_every_cell_in_reach_on_the_largest_board() {
    let far = i32::from(MAX_SIDE) - 1;
    for dir in [0, 1, 2, 3, 10, 17].map(Dir::new) {
        let cells = (-far..=far).flat_map(|dx| (-far..=far).map(move |dy| (dx, dy)));
        let in_reach =
            cells.filter(|&(dx, dy)| dir.ahead(dx, dy) > 0 && dir.sideways(dx, dy).abs() <= 15 + block_reach(dir));
        let listed = path(dir).iter().filter(|step| i32::from(step.dx.abs().max(step.dy.abs())) <= far);
        assert_eq!(listed.count(), in_reach.count(), "{dir:?}");
    }
}

#[test]
fn a_path_never_steps_back_by_more_than_the_margin() {
    for dir in Dir::all() {
        for (axis, heading) in [dir.cos(), dir.sin()].into_iter().enumerate() {
            let mut furthest = 0;
            for step in path(dir) {
                let along = i32::from([step.dx, step.dy][axis]) * if heading < 0 { -1 } else { 1 };
                furthest = furthest.max(along);
                assert!(furthest - along <= PATH_MARGIN, "{dir:?} {step:?}");
            }
        }
        let last = path(dir).last().unwrap();
        assert!(i32::from(last.dx.abs().max(last.dy.abs())) >= i32::from(MAX_SIDE) + PATH_MARGIN);
    }
}

#[test]
fn a_mirror_reflects_as_a_vector_does() {
    for (angle, dir) in Dir::all().flat_map(|angle| Dir::all().map(move |dir| (angle, dir))) {
        let mirror = Optic { kind: Kind::Mirror, angle, color: Color::DARK };
        let (normal, ray) = (angle.radians().sin_cos(), dir.radians().sin_cos());
        let dot = normal.0 * ray.0 + normal.1 * ray.1;
        match mirror.scatter(Beam { dir, lane: 1, color: Color::RED }) {
            Scatter::One(out) => {
                let (sin, cos) = out.dir.radians().sin_cos();
                assert!((sin - (ray.0 - 2.0 * dot * normal.0)).abs() < 1e-4);
                assert!((cos - (ray.1 - 2.0 * dot * normal.1)).abs() < 1e-4);
                assert_eq!((out.lane, out.color), (-1, Color::RED));
            }
            other => assert!(other == Scatter::Absorbed && dot.abs() < 1e-4),
        }
    }
}

#[test]
fn angles_wrap_both_ways() {
    assert_eq!(Dir::from_degrees(-45), Dir::from_degrees(315));
    assert_eq!(Dir::from_degrees(405), Some(Dir::new(3)));
    assert_eq!(Dir::from_degrees(i64::MIN), None);
    assert_eq!(Dir::from_degrees(20), None);
}

#[test]
fn sets_of_directions_and_of_colours_are_sets() {
    let set = |steps: &[i32]| steps.iter().map(|&steps| Dir::new(steps)).collect::<DirSet>();
    let (one, other) = (set(&[2, 5, 5, 23]), set(&[5, 7]));
    let mut both = one;
    both |= other;
    assert_eq!(
        (one.bits(), one.len(), one.first(), one.is_empty()),
        (1 << 2 | 1 << 5 | 1 << 23, 3, Dir::new(2), false)
    );
    assert_eq!(
        [both, one | other, one & other, one.without(other)].map(DirSet::bits),
        [0x80_00a4, 0x80_00a4, 0x20, 0x80_0004]
    );
    assert!(one.iter().take(9).eq([2, 5, 23].map(Dir::new)) && DirSet::EMPTY.first() == Dir::EAST);
    assert_eq!(one.gather(|dir| DirSet::only(dir.turned(1)) | other).bits(), 0b1110_1001);

    let mut colors = ColorSet::only(Color::YELLOW);
    [Color::RED, Color::RED].into_iter().for_each(|color| colors.insert(color));
    assert!(colors.iter().eq([Color::RED, Color::YELLOW]) && colors.mixed() == Color::YELLOW);
    assert_eq!(Color::YELLOW.without(Color::CYAN), Color::RED);
}

#[test]
fn a_prism_copies_to_the_side_that_it_points_to() {
    let beam = Beam { dir: Dir::EAST, lane: 2, color: Color::RED };
    let copy_at = |steps| match (Optic { kind: Kind::Prism, angle: Dir::new(steps), color: Color::DARK }).scatter(beam)
    {
        Scatter::Two(_, copy) => Some(copy.dir.degrees()),
        _ => None,
    };
    assert_eq!([0, 1, 11, 12, 13].map(copy_at), [None, Some(90), Some(90), None, Some(270)]);
}

#[test]
fn there_are_as_many_lanes_and_families_as_their_tables_have_room_for() {
    assert_eq!(LANES, (-MAX_LANE..=MAX_LANE).count());
    let family = |kind: Kind| kind.facts().family as usize;
    let one_of_each = [Kind::Wall, Kind::Glyph, Kind::Mirror, Kind::Prism, Kind::Sun, Kind::And, Kind::Chip];
    assert!(one_of_each.map(family).into_iter().eq(0..Family::COUNT));
    assert_eq!(Kind::Mirror.facts().icon_degrees, 45, "a plate that faces east is seen edge on");
}
