//! The verdict on the player's machine, as a box beside the board and as one line under it.

use egui::{Frame, ProgressBar, Ui};

use super::requests::{Leave, Request, Surroundings};
use super::scores;
use super::words::{paragraph, plain};
use crate::games::edit::{BuildCommand, Building, Standing};
use crate::reasoning::judge::Fault;
use crate::views::ui::board::status::Message;
use crate::views::ui::controls::widgets::{gold_button, speak};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{BAD, DIM, GOOD, RAISED, TEXT, WELL};

/// What is wrong on the board just now comes before what the judge has found elsewhere.
fn sentence(building: &Building) -> String {
    match building.standing() {
        Standing::Judging(share) => format!("Judging your machine: {:.0}%", 100.0 * share.min(1.0)),
        Standing::Unjudged => "Your machine has not been judged.".into(),
        Standing::Draft => "Your program has a mistake, and cannot run until that is mended.".into(),
        Standing::Bare => "Nothing is built yet.".into(),
        Standing::Unjoined(output) => {
            let pieces = building.level().board.fixed.iter();
            match pieces.filter(|piece| piece.kind.is_target() && piece.name.as_ref() == Some(output)).count() {
                1 => format!("No beam leads to `{output}` yet."),
                count => format!("Not all {count} crystals of `{output}` have a beam yet."),
            }
        }
        Standing::Wrong(failure) => {
            let on_show = building.showing().failure().filter(|_| matches!(failure.fault, Fault::Wrong { .. }));
            on_show.unwrap_or(failure).sentence(building.wanted())
        }
        Standing::Won(_, certainty) => format!("It works. {}", certainty.sentence()),
    }
}

/// The line under the board. A machine that is half built has none, which leaves room to say how to go on.
pub fn message(building: &Building) -> Option<Message> {
    let sign = match building.standing() {
        Standing::Bare | Standing::Unjoined(_) => return None,
        Standing::Judging(_) | Standing::Unjudged | Standing::Draft => Sign::Note,
        Standing::Wrong(_) => Sign::Cross,
        Standing::Won(..) => Sign::Sun,
    };
    Some(Message { sign: Some(sign), text: plain(&sentence(building)) })
}

pub fn show(ui: &mut Ui, requests: &mut Vec<Request>, building: &Building, around: &Surroundings) {
    let standing = building.standing();
    let (edge, ink) = match standing {
        Standing::Wrong(_) => (BAD, TEXT),
        Standing::Won(..) => (GOOD, TEXT),
        _ => (RAISED, DIM),
    };
    let text = sentence(building);
    let frame = Frame::new().fill(WELL).stroke((1.0, edge)).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        paragraph(ui, &text, 14.0, ink);
        let mut offer = |ui: &mut Ui, name: &str, command: BuildCommand| {
            if ui.button(name).clicked() {
                requests.push(command.into());
            }
        };
        match standing {
            Standing::Judging(share) => {
                ui.add(ProgressBar::new(share).desired_height(6.0));
                offer(ui, "Stop judging", BuildCommand::StopJudging);
            }
            Standing::Unjudged => offer(ui, "Judge it", BuildCommand::JudgeAgain),
            Standing::Wrong(_) if building.showing().failure().is_none() => {
                offer(ui, "Show me", BuildCommand::ShowTheFailure)
            }
            Standing::Draft | Standing::Bare | Standing::Wrong(_) | Standing::Unjoined(_) | Standing::Won(..) => {}
        }
        if let Standing::Won(now, _) = standing {
            scores::stars(ui, building.stars(), 9.0);
            scores::show(ui, building, Some(now));
            if around.has_next {
                let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), at_least_a_finger(ui.ctx(), 32.0)));
                if gold_button(ui, rect, "Next level") {
                    requests.push(Request::Leave(Leave::Next));
                }
            }
        }
    });
    if !matches!(standing, Standing::Judging(_)) {
        speak(ui, "verdict", frame.response.rect, || format!("Verdict: {}", plain(&text)));
    }
}
