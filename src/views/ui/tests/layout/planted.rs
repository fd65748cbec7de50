//! Tests the inspection itself, on screens in which each kind of fault is planted.

use std::sync::Arc;

use egui::{Rect, Role, ScrollArea, Sense, Ui, pos2, vec2};

use super::faults;
use crate::platform::Memory;
use crate::rules::board::Size;
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::Screen;
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::controls::{menu, widgets};
use crate::views::ui::style::theme;
use crate::views::ui::tests::Driver;
use crate::views::ui::tests::inspection::Snapshot;

type Painting = fn(&mut Ui);

/// A screen that is laid out by a function, over an empty board.
struct Planted(Painting);

impl Screen for Planted {
    fn show(&mut self, ui: &mut Ui, _: Option<&Arc<Reading>>) -> Scene {
        (self.0)(ui);
        Backdrop::new(Size::new(1, 1)).sky(ui.max_rect(), 12.0)
    }

    fn window_title(&self) -> String {
        String::new()
    }
}

fn showing(screen: Painting) -> Driver<Planted> {
    let machine = Memory::default();
    let mut driver = Driver::sized(Planted(screen), (&machine, machine.platform()), vec2(375.0, 553.0), 1.0);
    Snapshot::install(&driver.0.ctx);
    driver.settle();
    driver
}

fn button(ui: &Ui, name: &str, x: f32, y: f32) {
    widgets::plain_button(ui, Rect::from_min_size(pos2(x, y), vec2(90.0, 44.0)), name);
}

#[test]
fn a_control_that_tab_skips_and_one_that_keeps_the_focus_are_found() {
    let plant = |screen: Painting| faults::of_the_tab_order(&mut showing(screen));
    let skipped = plant(|ui| {
        button(ui, "Play", 20.0, 20.0);
        widgets::region(
            ui,
            Rect::from_min_size(pos2(20.0, 90.0), vec2(90.0, 44.0)),
            "Tile",
            Role::Button,
            Sense::CLICK,
        );
    });
    assert_eq!(skipped, ["Tab does not reach \"Tile\"", "Shift+Tab does not reach \"Tile\""]);
    let trapped = plant(|ui| {
        button(ui, "Play", 20.0, 200.0);
        ui.add(egui::TextEdit::multiline(&mut String::new()).lock_focus(true)).accessible_name("Notes");
    });
    assert!(trapped.contains(&"Tab does not go round".to_owned()), "{trapped:?}");
}

#[test]
fn each_kind_of_fault_is_found_where_it_is_planted() {
    fn long_list(ui: &mut Ui) {
        for number in 0..30 {
            menu::item(ui, &format!("Entry {number}"), false);
        }
    }
    let plant = |screen: Painting| faults::of_the_layout(&mut showing(screen)).join("\n");
    let planted: [(&str, Painting); 10] = [
        ("\"Play\" is clipped or out of reach", |ui| button(ui, "Play", 320.0, 20.0)),
        ("\"Entry 29\" is clipped or out of reach", |ui| _ = ScrollArea::horizontal().show(ui, long_list)),
        ("\"Under\" is covered by \"Over\"", |ui| {
            button(ui, "Under", 20.0, 20.0);
            button(ui, "Over", 20.0, 60.0);
        }),
        ("\"Under\" is covered by \"Panel\"", |ui| {
            button(ui, "Under", 20.0, 20.0);
            widgets::panel(ui, Rect::from_min_size(pos2(100.0, 20.0), vec2(99.0, 99.0)), "Panel");
        }),
        ("too small for a finger", |ui| {
            widgets::region(
                ui,
                Rect::from_min_size(pos2(20.0, 20.0), vec2(90.0, 30.0)),
                "Thin",
                Role::Button,
                Sense::click(),
            );
        }),
        ("\"30 September, solved\" is cut short", |ui| {
            let rect = Rect::from_min_size(pos2(20.0, 20.0), vec2(90.0, 50.0));
            menu::button(ui, rect, ("Daily", "30 September, solved"), false);
        }),
        ("runs over the edge of", |ui| button(ui, "A name that is too long", 100.0, 20.0)),
        ("runs into", |ui| {
            button(ui, "Name", 20.0, 20.0);
            ui.painter().text(pos2(70.0, 42.0), egui::Align2::CENTER_CENTER, "Value", theme::plain(14.0), theme::TEXT);
        }),
        ("the way out, \"Close\", is out of view", |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                long_list(ui);
                menu::item(ui, "Close", true);
            });
        }),
        ("is clipped", |ui| {
            let wide = |ui: &mut Ui| ui.horizontal(|ui| ui.label("A table that is far too wide. ".repeat(3)));
            button(ui, "Play", 20.0, 200.0);
            ScrollArea::horizontal().show(ui, wide);
        }),
    ];
    for (expected, screen) in planted {
        let found = plant(screen);
        assert!(found.contains(expected), "{expected} is not among:\n{found}");
    }
    assert_eq!(
        plant(|ui| _ = menu::card(ui, "Long", 300.0, |ui| {
            long_list(ui);
            menu::item(ui, "Close", true);
        })),
        ""
    );
    assert_eq!(plant(|ui| _ = menu::page(ui, "Long", 300.0, "Close", long_list)), "");
}
