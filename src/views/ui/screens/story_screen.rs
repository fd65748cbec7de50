//! The pages between levels: a wait for the generator, the prelude of a chapter or a pack, and the ending.

use std::f32::consts::TAU;

use egui::{Align, Align2, Layout, Pos2, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use crate::games::flow::{Destination, GameState, Series, leads_to_the_engine};
use crate::rules::board::Size;
use crate::rules::level::Prelude;
use crate::views::render::{Orb, Scene, Tint};
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::controls::menu::button;
use crate::views::ui::controls::widgets::{as_shown, glass};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::bombe::HUE_LIGHTS;
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, DIM, EDGE, GOLD, TEXT};

const SUNRISE_SECONDS: f32 = 14.0;
/// A pack's prelude may be of any length, and laying all of it out would stall the frame.
const MOST_CHARS_OF_A_PRELUDE: usize = 4000;

pub enum Story {
    /// The generator is making a level.
    Making,
    /// The prelude of a chapter or a pack, and the level that follows it.
    Prelude(Prelude, Series, usize),
    Ending,
    EngineEnding,
}

pub struct StoryScreen {
    story: Story,
    backdrop: Backdrop,
    /// How long the page has been on show, in seconds.
    seconds: f32,
}

/// What the card of a story says, and where its one button leads.
struct Card {
    lines: Vec<RichText>,
    /// The card's height in a wide window, in points.
    height: f32,
    button: String,
    destination: Destination,
    /// The hour of the sky behind the card.
    hour: f32,
}

impl StoryScreen {
    pub fn new(story: Story) -> Self {
        Self { story, backdrop: Backdrop::new(Size::new(16, 9)), seconds: 0.0 }
    }

    fn card(&self, state: &GameState) -> Card {
        let line = |text: &str, font, color| RichText::new(text).font(font).color(color);
        let heading = |text: &str| line(text, theme::strong(24.0), GOLD);
        let dawn = 3.9 + 1.6 * (self.seconds / SUNRISE_SECONDS).min(1.0);
        match &self.story {
            Story::Making => Card {
                lines: vec![heading("Making a level"), line("The solver is proving it fair.", theme::plain(15.0), DIM)],
                height: 156.0,
                button: "Back".into(),
                destination: Destination::Title,
                hour: 4.3,
            },
            Story::Prelude(prelude, series, index) => {
                let is_shown = |&c: &char| c == '\n' || !c.is_control();
                let text: String = prelude.text.chars().take(MOST_CHARS_OF_A_PRELUDE).filter(is_shown).collect();
                let mut lines = vec![heading(&as_shown(&prelude.title)), line(&text, theme::plain(21.0), TEXT)];
                if let Some(credit) = &prelude.credit {
                    lines.push(line(&as_shown(credit), theme::plain(13.0), DIM));
                }
                let destination = series.level(*index);
                Card { lines, height: 220.0, button: prelude.way_on(), destination, hour: prelude.hour.in_hours() }
            }
            Story::Ending => {
                let won = state.campaign.iter().filter(|entry| state.achievements().has_won(&entry.id));
                let words: Vec<String> = won.map(|entry| entry.level.word()).collect();
                let (stars, all_stars) = state.star_tally(&state.campaign);
                let tally =
                    format!("{} of {} words, and {stars} of {all_stars} stars", words.len(), state.campaign.len());
                let farewell = "You carried one sunbeam from the longest day to the end of the longest night.";
                let lines = vec![
                    heading("The light comes back"),
                    line(farewell, theme::plain(15.0), TEXT),
                    line(&words.join("   "), theme::strong(13.0), GOLD),
                    line(&tally, theme::plain(13.0), DIM),
                ];
                Card {
                    lines,
                    height: 270.0,
                    button: "To the title".into(),
                    destination: Destination::Title,
                    hour: dawn,
                }
            }
            Story::EngineEnding => {
                let levels = state.levels(&Series::Engine);
                let won = levels.iter().filter(|entry| state.achievements().has_won(&entry.id)).count();
                let (stars, all_stars) = state.star_tally(levels);
                let tally = format!("{won} of {} levels, and {stars} of {all_stars} stars", levels.len());
                let farewell = "Nobody gave it the key. It tried them one by one, with nothing but sunlight, in a machine \
                                that began as a single gate. Every chip that you have won is now in the Workshop.";
                let lines = vec![
                    heading("The message is read"),
                    line(farewell, theme::plain(15.0), TEXT),
                    line(&tally, theme::plain(13.0), DIM),
                ];
                Card { lines, height: 220.0, button: "To the map".into(), destination: Destination::Engine, hour: dawn }
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut GameState) -> Scene {
        self.seconds = if state.is_calm() { SUNRISE_SECONDS } else { self.seconds + state.motion.step };
        if matches!(self.story, Story::Making) {
            await_change(ui.ctx());
        }
        let Card { lines, height, button: name, destination, hour } = self.card(state);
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
                for line in lines {
                    ui.label(line);
                }
            });
        });
        let follows_the_oracle = matches!(self.story, Story::Prelude(_, Series::Campaign, index @ 1..)
            if leads_to_the_engine(&state.campaign[index - 1]));
        let (mut onward, mut aside) = (rect, None);
        if follows_the_oracle {
            let row = rect.expand2(vec2(105.0, 0.0)).intersect(card.shrink(12.0));
            (onward, aside) = (row.with_max_x(row.center().x - 5.0), Some(row.with_min_x(row.center().x + 5.0)));
        }
        if button(ui, onward, (&name, ""), true).clicked() || Action::Cancel.pressed(ui) {
            state.go(destination);
        }
        if aside.is_some_and(|rect| button(ui, rect, ("Build the Engine", ""), false).clicked()) {
            state.go(Destination::Engine);
        }
        let sky = match &self.story {
            Story::Prelude(_, series, index) => state.levels(series)[*index].chapter.sky,
            _ => None,
        };
        Scene { orbs: self.eye(window.with_max_y(card.top())), tint: Tint::of(sky), ..self.backdrop.sky(window, hour) }
    }

    /// A wheel of the six colours that opens about a white pupil.
    fn eye(&self, room: Rect) -> Vec<Orb> {
        let radius = 0.36 * room.size().min_elem().min(400.0) * (1.0 - (-1.5 * self.seconds).exp());
        let spoke = |n: u8, reach: f32| -> Pos2 {
            room.center() + reach * radius * Vec2::angled(TAU * f32::from(n) / 24.0 + 0.12 * self.seconds)
        };
        let lights = (0..24).flat_map(|n: u8| {
            let light = HUE_LIGHTS[usize::from(n / 4)];
            let wave = (1.6 * self.seconds - f32::from(n) * TAU / 8.0).sin();
            let reach = if n.is_multiple_of(2) { 1.0 } else { 0.72 };
            [
                Orb::streak([spoke(n, 0.36), spoke(n, reach)], 0.012 * radius, light, 0.7 + 0.4 * wave),
                Orb::ball(spoke(n, reach), 0.07 * reach * radius, light, 1.6 + 0.8 * wave),
            ]
        });
        lights.chain([Orb::ball(room.center(), 0.2 * radius, [1.0, 0.85, 0.6], 3.0)]).collect()
    }
}
