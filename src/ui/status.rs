//! The line under the board, which says the one thing that matters most just now.

use egui::{Align2, Key, Modifiers, Rect, Role, Sense, Ui, vec2};

use super::play::Itinerary;
use crate::board::{Cell, Refusal};
use crate::game::Play;
use crate::text::{capitalised, counted, quoted};
use crate::trace::{Complaint, Reading, Status};
use crate::ui::board_view::hotkey;
use crate::ui::guide;
use crate::ui::signs::Sign;
use crate::ui::stage::Stage;
use crate::ui::theme::{self, BAD, EDGE, GOLD, TEXT};
use crate::ui::widgets::{fitted, glass, gold_button, region};

pub const HEIGHT: f32 = 44.0;

#[derive(Clone)]
pub struct Message {
    pub sign: Option<Sign>,
    pub text: String,
}

pub fn in_play(
    play: &Play,
    stage: &Stage,
    won: bool,
    refusal: Option<Refusal>,
    pointed: Option<Cell>,
) -> Option<Message> {
    let signed = |sign, text| Some(Message { sign: Some(sign), text });
    let plain = |text| Message { sign: None, text };
    if let Some(refusal) = refusal {
        return signed(Sign::Cross, format!("{}.", capitalised(&refusal.to_string())));
    }
    if won {
        let word = play.level.word();
        return signed(
            Sign::Sun,
            if word.is_empty() { "Solved.".into() } else { format!("Solved. The word is {}.", quoted(&word)) },
        );
    }
    if let Some(trouble) = stage.latest().and_then(trouble) {
        return signed(Sign::Warning, trouble);
    }
    pointed.and_then(|at| about(stage, at)).or_else(|| play.level.story.clone()).map(plain)
}

/// Why the light of the case on show cannot be taken at face value.
pub fn trouble(reading: &Reading) -> Option<String> {
    match reading.outcome().status {
        Status::Stable => None,
        Status::Unstable => {
            let gates = counted(reading.glows.iter().filter(|glow| glow.flickers).count(), "marked gate");
            Some(format!("Unstable: the circuit never settles. Look at the {gates}."))
        }
        Status::Overloaded => {
            Some("Overloaded: this is more light than the table can carry. Take something away.".into())
        }
    }
}

/// What is wrong with the fixed piece in a cell, or else what it does.
pub fn about(stage: &Stage, at: Cell) -> Option<String> {
    let kind = stage.board().piece_at(at)?.kind;
    let complaint = stage.latest().and_then(|reading| {
        let (element, &glow) =
            reading.layout.elements.iter().zip(&reading.glows).find(|(element, _)| element.at == at)?;
        Complaint::of(element, glow, reading.case)
    });
    let described = (stage.board().placed_at(at).is_none()).then(|| guide::describe(kind).to_owned());
    complaint.map(|complaint| format!("This {kind} {complaint}.")).or(described)
}

/// `onward` is given once the level is won.
pub fn show(ui: &Ui, band: Rect, message: Option<Message>, onward: Option<&mut Itinerary>) {
    const BUTTON_WIDTH: f32 = 112.0;
    let Some(Message { sign, text }) = message else { return };
    let (color, font) = match sign {
        Some(Sign::Sun) => (GOLD, theme::strong(17.0)),
        Some(Sign::Note) | None => (TEXT, theme::plain(14.0)),
        Some(_) => (BAD, theme::strong(14.0)),
    };
    let next = onward.and_then(|itinerary| Some((itinerary.next()?, itinerary)));
    let (left, right) =
        (if sign.is_some() { 44.0 } else { 18.0 }, if next.is_some() { BUTTON_WIDTH + 24.0 } else { 18.0 });
    let galley = fitted(ui.painter(), &text, font, color, (band.width() - left - right).clamp(0.0, 900.0), 2);
    let rect = Rect::from_center_size(band.center(), vec2(left + galley.size().x + right, HEIGHT));
    glass(ui.painter(), rect, if color == TEXT { EDGE } else { color });
    region(ui, rect, galley.text(), Role::Status, Sense::hover());
    sign.into_iter().for_each(|sign| sign.paint(ui.painter(), rect.left_center() + vec2(24.0, 0.0), 9.0, color));
    ui.painter().galley(rect.left_center() + vec2(left, -galley.size().y / 2.0), galley, color);
    if let Some((level, itinerary)) = next {
        let button = Align2::RIGHT_CENTER.align_size_within_rect(vec2(BUTTON_WIDTH, HEIGHT - 12.0), rect.shrink(6.0));
        if gold_button(ui, button, "Next level") || hotkey(ui, Modifiers::NONE, Key::Enter) {
            itinerary.current = level;
        }
    }
}
