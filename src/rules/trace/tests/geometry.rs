//! Every expected ray here was worked out from the rules with pencil trigonometry.

use super::{light_of, sketch};

/// Each ray as "x,y angle lane colour > x,y", on a 9×9 board.
#[track_caller]
fn check(rows: &str, expected: &[&str]) {
    let rays = light_of(&sketch([9, 9], rows, "").board).rays.into_iter().map(|ray| {
        let to = ray.to.map_or("out".into(), |cell| format!("{},{}", cell.x, cell.y));
        format!("{},{} {} {} {} > {to}", ray.from.x, ray.from.y, ray.dir.degrees(), ray.lane, ray.color)
    });
    assert_eq!(rays.collect::<Vec<_>>(), expected);
}

#[test]
fn suns_walls_shades_and_crystals_absorb_and_pits_do_not() {
    check("sun 0 0 0 red; pit 1 0; sun 4 0 90 blue", &["0,0 0 0 red > 4,0", "4,0 90 0 blue > out"]);
    for kind in ["wall", "shade", "crystal"] {
        check(&format!("sun 0 0; {kind} 3 0; mirror 5 0"), &["0,0 0 0 white > 3,0"]);
    }
}

#[test]
fn each_shape_is_hit_up_to_its_reach() {
    // At 15°, the cell (2, 1) is passed 32·(2·sin 15° − cos 15°) = −14.3 off centre: past a disc's 12, within a
    // wall's 19, and within a plate's 14 only if the plate is no more than 15° from square.
    check("sun 0 0 15; crystal 2 1", &["0,0 15 0 white > out"]);
    check("sun 0 0 15; wall 2 1", &["0,0 15 0 white > 2,1"]);
    check("sun 0 0 15; shade 2 1 30", &["0,0 15 0 white > 2,1"]);
    check("sun 0 0 15; shade 2 1 45", &["0,0 15 0 white > out"]);
}

#[test]
fn light_slips_between_corners_but_never_between_sides() {
    check("sun 0 0 45; wall 1 0; wall 0 1", &["0,0 45 0 white > out"]);
    let column: String = (0..9).map(|y| format!("wall 5 {y};")).collect();
    for angle in [-45, -30, -15, 0, 15, 30, 45] {
        let light = light_of(&sketch([9, 9], &format!("sun 2 4 {angle}; {column}"), "").board);
        assert_eq!(light.rays[0].to.map(|cell| cell.x), Some(5), "{angle}°");
    }
}

#[test]
fn a_mirror_reflects_on_both_faces_from_where_it_is_hit() {
    check("sun 0 0; mirror 3 0 135", &["0,0 0 0 white > 3,0", "3,0 90 0 white > out"]);
    check("sun 0 0; mirror 3 0 315", &["0,0 0 0 white > 3,0", "3,0 90 0 white > out"]);
    check("sun 0 0; mirror 3 0 90", &["0,0 0 0 white > 3,0"]);
    // 32·(2·sin 30° − cos 30°) = 4.3 to the right of the centre going in, so 4 to the left going out.
    check("sun 0 0 30; mirror 2 1 0", &["0,0 30 0 white > 2,1", "2,1 150 -4 white > out"]);
}

#[test]
fn a_splitter_forks_and_mixes() {
    check("sun 0 0 30; splitter 2 1 0", &["0,0 30 0 white > 2,1", "2,1 30 4 white > out", "2,1 150 -4 white > out"]);
    check(
        "sun 2 0 90 blue; sun 0 2 0 red; splitter 2 2 135",
        &["2,0 90 0 blue > 2,2", "0,2 0 0 red > 2,2", "2,2 0 0 magenta > out", "2,2 90 0 magenta > out"],
    );
}

#[test]
fn a_prism_copies_from_its_centre_to_the_side_it_points_to() {
    check("sun 0 0 30; prism 2 1 90", &["0,0 30 0 white > 2,1", "2,1 30 4 white > out", "2,1 120 0 white > out"]);
    check("sun 0 1; prism 2 1 345", &["0,1 0 0 white > 2,1", "2,1 0 0 white > out", "2,1 270 0 white > out"]);
    check("sun 0 1; prism 2 1 180", &["0,1 0 0 white > 2,1", "2,1 0 0 white > out"]);
}

#[test]
fn a_bender_takes_light_from_the_front_only() {
    check("sun 0 0 30; bender 2 1 180", &["0,0 30 0 white > 2,1", "2,1 225 0 white > out"]);
    check("sun 0 1; bender 2 1 90", &["0,1 0 0 white > 2,1"]);
}

#[test]
fn filters_and_glyphs_keep_the_lane() {
    check("sun 0 0 30 yellow; filter 2 1 cyan", &["0,0 30 0 yellow > 2,1", "2,1 30 4 green > out"]);
    check("sun 0 0 0 yellow; filter 2 0 blue", &["0,0 0 0 yellow > 2,0"]);
    check("sun 0 0 30 red; glyph 2 1 blue", &["0,0 30 0 red > 2,1", "2,1 30 4 red > out"]);
}

#[test]
fn a_portal_acts_as_a_mirror_whose_far_side_is_elsewhere() {
    // In at 30°, 150° short of the mouth's 180°; out at 90° + 180° + 150° = 60°.
    check("sun 0 0 30; portal 2 1 180 ~a; portal 6 4 90 ~a", &["0,0 30 0 white > 2,1", "6,4 60 -4 white > out"]);
    check("sun 0 1; portal 2 1 0 ~a; portal 6 4 90 ~a", &["0,1 0 0 white > 2,1"]);
}

#[test]
fn a_loop_of_mirrors_ends() {
    let rays =
        light_of(&sketch([9, 9], "sun 0 1; splitter 2 1 45; mirror 4 1 135; mirror 4 3 45; mirror 2 3 135", "").board)
            .rays;
    assert_eq!(rays.len(), 6);
}

#[test]
fn a_target_needs_every_ray_in_exactly_its_colour() {
    let is_lit = |rows: &str| light_of(&sketch([9, 9], rows, "").board).glows[0].lit;
    assert!(is_lit("glyph 2 2 magenta; sun 0 2 0 magenta"));
    assert!(!is_lit("glyph 2 2 magenta; sun 0 2"));
    assert!(!is_lit("glyph 2 2 magenta; sun 0 2 0 red; sun 2 0 90 blue"));
    assert!(!is_lit("crystal 2 2 red; sun 0 2 0 red; sun 2 0 90 blue"));
    assert!(is_lit("crystal 2 2; sun 0 2 0 red; sun 2 0 90 blue"));
    assert!(!is_lit("crystal 2 2"));
    assert!(is_lit("crystal 4 2 magenta; sun 0 2 0 red; sun 2 0 90 blue; splitter 2 2 135"));
}
