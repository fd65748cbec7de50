//! The pages between levels: a wait for the generator, a chapter's prelude, and the ending.

use std::f32::consts::TAU;

use egui::{Align, Align2, Key, Layout, Modifiers, Pos2, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use crate::games::flow::{Destination, GameState};
use crate::rules::board::Size;
use crate::rules::level::Prelude;
use crate::views::render::{Orb, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::controls::menu::button;
use crate::views::ui::controls::widgets::glass;
use crate::views::ui::input::keys::hotkey;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::bombe::HUE_LIGHTS;
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, DIM, EDGE, GOLD, TEXT};

const SUNRISE_SECONDS: f32 = 14.0;

pub enum Story {
    Making,
    Prelude(Prelude, usize),
    Ending,
}

pub struct StoryScreen {
    story: Story,
    backdrop: Backdrop,
    seconds: f32,
}

impl StoryScreen {
    pub fn new(story: Story) -> Self {
        Self { story, backdrop: Backdrop::new(Size::new(16, 9)), seconds: 0.0 }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut GameState) -> Scene {
        self.seconds = if state.is_calm() { SUNRISE_SECONDS } else { self.seconds + state.motion.step };
        let line = |text: &str, font, color| RichText::new(text).font(font).color(color);
        let heading = |text: &str| line(text, theme::strong(24.0), GOLD);
        let (lines, height, (name, destination), hour) = match &self.story {
            Story::Making => {
                await_change(ui.ctx());
                let lines =
                    vec![heading("Making a level"), line("The solver is proving it fair.", theme::plain(15.0), DIM)];
                (lines, 156.0, ("Back", Destination::Title), 4.3)
            }
            Story::Prelude(prelude, index) => {
                let credit = prelude.credit.iter().map(|credit| line(credit, theme::plain(13.0), DIM));
                let lines = [heading(&prelude.title), line(&prelude.text, theme::plain(21.0), TEXT)];
                let way_on = (&*prelude.onward, Destination::Level(*index));
                (lines.into_iter().chain(credit).collect(), 220.0, way_on, prelude.hour.in_hours())
            }
            Story::Ending => {
                let read = state.campaign.iter().filter(|entry| state.achievements().has_won(&entry.id));
                let (words, (stars, all_stars)) =
                    (read.map(|entry| entry.level.word()).collect::<Vec<_>>(), state.star_tally(&state.campaign));
                let tally =
                    format!("{} of {} words, and {stars} of {all_stars} stars", words.len(), state.campaign.len());
                let lines = vec![
                    heading("The light comes back"),
                    line(
                        "You carried one sunbeam from the longest day to the end of the longest night.",
                        theme::plain(15.0),
                        TEXT,
                    ),
                    line(&words.join("   "), theme::strong(13.0), GOLD),
                    line(&tally, theme::plain(13.0), DIM),
                ];
                (
                    lines,
                    270.0,
                    ("To the title", Destination::Title),
                    3.9 + 1.6 * (self.seconds / SUNRISE_SECONDS).min(1.0),
                )
            }
        };
        let window = ui.max_rect();
        let size = vec2(window.width().min(644.0) - 24.0, height * if window.width() < 560.0 { 1.4 } else { 1.0 });
        let foot = window.bottom() - (0.14 * window.height()).min((window.height() - size.y) / 4.0);
        let card = Align2::CENTER_BOTTOM.align_size_within_rect(size, window.with_max_y(foot));
        glass(ui.painter(), card, EDGE);
        let rect = Align2::CENTER_BOTTOM
            .align_size_within_rect(vec2(200.0, at_least_a_finger(ui.ctx(), 38.0)), card.shrink(16.0));
        let mut inside = ui.new_child(UiBuilder::new().max_rect(card.shrink(18.0).with_max_y(rect.top() - 4.0)));
        egui::ScrollArea::vertical().show(&mut inside, |ui| {
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.y = 12.0;
                lines.into_iter().for_each(|line| drop(ui.label(line)));
            });
        });
        if button(ui, rect, (name, ""), true).clicked() || hotkey(ui, Modifiers::NONE, Key::Escape) {
            state.go(destination);
        }
        let sky = if let Story::Prelude(_, index) = self.story { state.campaign[index].chapter.sky } else { None };
        Scene { orbs: self.eye(window.with_max_y(card.top())), tint: Tint::of(sky), ..self.backdrop.sky(window, hour) }
    }

    /// A wheel of the six colours that opens about a white pupil.
    fn eye(&self, room: Rect) -> Vec<Orb> {
        let radius = 0.36 * room.size().min_elem().min(400.0) * (1.0 - (-1.5 * self.seconds).exp());
        let spoke = |n: u8, reach: f32| -> Pos2 {
            room.center() + reach * radius * Vec2::angled(TAU * f32::from(n) / 24.0 + 0.12 * self.seconds)
        };
        let lights = (0..24).flat_map(|n: u8| {
            let (light, wave) = (HUE_LIGHTS[usize::from(n / 4)], (1.6 * self.seconds - f32::from(n) * TAU / 8.0).sin());
            let reach = if n.is_multiple_of(2) { 1.0 } else { 0.72 };
            [
                Orb::streak([spoke(n, 0.36), spoke(n, reach)], 0.012 * radius, light, 0.7 + 0.4 * wave),
                Orb::ball(spoke(n, reach), 0.07 * reach * radius, light, 1.6 + 0.8 * wave),
            ]
        });
        lights.chain([Orb::ball(room.center(), 0.2 * radius, [1.0, 0.85, 0.6], 3.0)]).collect()
    }
}
