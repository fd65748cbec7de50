//! The lines that the proof's panel is made of.

use egui::{Color32, Label, RichText, Sense, Ui, Vec2};

use crate::games::edit::{Command, Ghosts, Setting};
use crate::rules::level::Level;
use crate::views::ui::controls::widgets::with_tooltip;
use crate::views::ui::screens::editor::form::{Form, small_button};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{BAD, DIM, GOLD, GOOD, TEXT};

/// The sign and the colour that begin a line.
pub type Look = (Sign, Color32);
pub const PENDING: Look = (Sign::Ring, DIM);
pub const UNPROVEN: Look = (Sign::Warning, DIM);
pub const PASSED: Look = (Sign::Tick, GOOD);
pub const FAILED: Look = (Sign::Cross, BAD);
pub const NOTABLE: Look = (Sign::Note, GOLD);
pub const MINOR: Look = (Sign::Note, DIM);

pub struct Findings<'a> {
    pub form: &'a mut Form,
    pub level: &'a Level,
    /// The ghosts that are on the board.
    pub shown: Option<&'a Ghosts>,
    /// Whether some line so far has a button that hides the ghosts on the board.
    pub has_listed_the_shown: bool,
}

impl Findings<'_> {
    pub fn line(&mut self, ui: &mut Ui, look: Look, text: &str) {
        self.line_with(ui, look, text, false, |_, _| {});
    }

    /// A line with a row of buttons below it, if it `has_buttons`.
    pub fn line_with(
        &mut self,
        ui: &mut Ui,
        (sign, color): Look,
        text: &str,
        has_buttons: bool,
        buttons: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::new(14.0, 17.0), Sense::hover());
            sign.paint(ui.painter(), rect.center(), 6.5, color);
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(text).size(13.0).color(if color == DIM { DIM } else { TEXT })).wrap());
                if has_buttons {
                    ui.horizontal_wrapped(|ui| buttons(self, ui));
                }
            });
        });
    }

    /// `name` is its accessible name, which tells it from others with the same caption.
    pub fn button(&mut self, ui: &mut Ui, (caption, name): (&str, &str), command: impl FnOnce() -> Command) {
        if ui.add(small_button(ui, caption)).accessible_name(name).clicked() {
            self.form.ask(command());
        }
    }

    /// The buttons that show and adopt a win, which they call `name`.
    pub fn evidence(&mut self, ui: &mut Ui, name: &str, ghosts: Ghosts) {
        let is_shown = self.shown == Some(&ghosts);
        self.has_listed_the_shown |= is_shown;
        let show = small_button(ui, if is_shown { "Hide" } else { "Show" }).selected(is_shown);
        if ui.add(show).accessible_name(format!("Show {name}")).clicked() {
            self.form.ask(Command::ShowGhosts(if is_shown { None } else { Some(ghosts.clone()) }));
        }
        if ghosts.without.is_none()
            && !ghosts.placement.is_empty()
            && self.level.solution.as_ref() != Some(&ghosts.placement)
        {
            let adopt = ui.add(small_button(ui, "Adopt")).accessible_name(format!("Adopt {name}"));
            if with_tooltip(adopt, "Make this the stored solution.").clicked() {
                self.form.set(Setting::Solution(ghosts.placement));
            }
        }
    }
}
