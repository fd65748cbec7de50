//! Walks through every screen, with its menus and dialogs, and through every level, at the sizes that players have. It
//! fails on a control that is clipped, covered, or out of reach of a finger or of Tab, and lists all that it found.
//!
//! `routes` and `build_routes` say where the tours go, and a new screen or dialog needs a line there.
//! `tour` does the walking, and `faults` looks at each screen that it comes to.

mod build_routes;
mod faults;
mod planted;
mod routes;
mod tour;

use egui::{Vec2, vec2};

use build_routes::{building, engine_levels};
use routes::{levels, screens};
use tour::{Device, Inspector, Tour};

#[test]
fn a_phone_upright() {
    check(Device::Touchscreen, vec2(390.0, 720.0), &[screens, levels]);
}

#[test]
fn a_small_phone_upright() {
    check(Device::Touchscreen, vec2(375.0, 553.0), &[screens, levels]);
}

#[test]
fn a_small_phone_on_its_side() {
    check(Device::Touchscreen, vec2(667.0, 331.0), &[screens, levels]);
}

#[test]
fn a_tablet() {
    check(Device::Touchscreen, vec2(820.0, 1106.0), &[screens, levels]);
}

/// What a desktop of 1366×768 leaves at a scale of 1.5.
#[test]
fn a_small_laptop() {
    check(Device::Desktop, vec2(910.0, 480.0), &[screens, levels]);
}

#[test]
fn a_small_desktop_window() {
    check(Device::Desktop, vec2(1024.0, 600.0), &[screens, levels]);
}

/// With no browser's bars. `phone.rs` looks at the levels at these sizes.
#[test]
fn a_phones_whole_screen() {
    for size in [super::touch::UPRIGHT, super::touch::ON_ITS_SIDE] {
        check(Device::Touchscreen, size, &[screens]);
    }
}

#[test]
fn build_levels_on_phones_and_desktops() {
    for size in [vec2(375.0, 553.0), vec2(667.0, 331.0), vec2(820.0, 1106.0)] {
        check(Device::Touchscreen, size, &[building]);
    }
    check(Device::Desktop, vec2(910.0, 480.0), &[building]);
    walk(Device::Desktop, vec2(1024.0, 600.0), faults::of_the_tab_order, &[building]);
}

#[test]
fn the_engines_levels_on_a_small_phone_and_a_small_laptop() {
    check(Device::Touchscreen, vec2(375.0, 553.0), &[engine_levels]);
    check(Device::Desktop, vec2(910.0, 480.0), &[engine_levels]);
}

#[test]
fn tab_reaches_every_control_of_every_screen_and_goes_round() {
    walk(Device::Desktop, vec2(1024.0, 600.0), faults::of_the_tab_order, &[screens]);
}

fn check(device: Device, size: Vec2, routes: &[fn(&mut Tour)]) {
    walk(device, size, faults::of_the_layout, routes);
}

fn walk(device: Device, size: Vec2, inspector: Inspector, routes: &[fn(&mut Tour)]) {
    let mut tour = Tour::new(device, size, inspector);
    for route in routes {
        route(&mut tour);
    }
    let report = tour.report();
    assert!(report.is_empty(), "at {size:?}:\n{report}");
}
