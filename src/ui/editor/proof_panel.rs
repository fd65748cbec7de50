//! What the live proof has found, with the evidence a click away.

use egui::{Color32, Label, RichText, Sense, Ui, Vec2};

use super::action::Action;
use super::form::{Form, Intent, aside, small_button};
use crate::board::tools_used;
use crate::edit::{Ghosts, LiveProof, ProofReport, Setting};
use crate::level::Level;
use crate::solve::{Answer, Flaw};
use crate::text::{capitalised, counted};
use crate::ui::motion::await_change;
use crate::ui::signs::Sign;
use crate::ui::theme::{self, BAD, DIM, GOLD, GOOD, TEXT};

struct Lines<'a> {
    form: &'a mut Form,
    level: &'a Level,
    shown: Option<&'a Ghosts>,
}

pub fn show(ui: &mut Ui, form: &mut Form, level: &Level, proof: &LiveProof, shown: Option<&Ghosts>) {
    let report = proof.report();
    ui.horizontal(|ui| {
        ui.label(RichText::new("Proof").font(theme::strong(13.0)).color(GOLD));
        if !report.is_finished {
            await_change(ui.ctx());
            aside(ui, counted(proof.progress().steps(), "board"));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            form.intents
                .extend(ui.add(small_button(ui, "Generate…")).clicked().then_some(Intent::Act(Action::Generate)));
        });
    });
    let mut lines = Lines { form, level, shown };
    lines.answer(ui, report, proof.progress().stage());
    if report.answer.as_ref().is_some_and(|answer| *answer != Answer::Unsolvable) {
        if !matches!(&report.answer, Some(Answer::Solved { solution, .. }) if solution.is_empty()) {
            lines.fairness(ui, report);
        }
        lines.needs(ui, report);
    }
}

impl Lines<'_> {
    /// One finding. `name` tells its buttons from those of the others.
    fn line(&mut self, ui: &mut Ui, (sign, color): (Sign, Color32), text: &str, evidence: Option<(&str, Ghosts)>) {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::new(14.0, 17.0), Sense::hover());
            sign.paint(ui.painter(), rect.center(), 6.5, color);
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(text).size(13.0).color(if color == DIM { DIM } else { TEXT })).wrap());
                evidence.into_iter().for_each(|(name, ghosts)| self.buttons(ui, name, ghosts));
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui, name: &str, ghosts: Ghosts) {
        ui.horizontal(|ui| {
            let is_shown = self.shown == Some(&ghosts);
            let show = small_button(ui, if is_shown { "Hide" } else { "Show" }).selected(is_shown);
            if ui.add(show).accessible_name(format!("Show {name}")).clicked() {
                self.form.intents.push(Intent::ShowGhosts((!is_shown).then(|| ghosts.clone())));
            }
            if ghosts.without.is_none()
                && !ghosts.placement.is_empty()
                && self.level.solution.as_ref() != Some(&ghosts.placement)
            {
                let adopt = ui.add(small_button(ui, "Adopt")).accessible_name(format!("Adopt {name}"));
                if adopt.on_hover_text("Make this the stored solution.").clicked() {
                    self.form.set(Setting::Solution(ghosts.placement));
                }
            }
        });
    }

    fn answer(&mut self, ui: &mut Ui, report: &ProofReport, depth: usize) {
        let has_target = || self.level.board.fixed.iter().any(|piece| piece.kind.is_target());
        match &report.answer {
            None => self.line(
                ui,
                (Sign::Ring, DIM),
                &format!("Still searching. It takes {} or more, if it can be won.", counted(depth, "tool")),
                None,
            ),
            Some(Answer::Unknown { at_least }) => {
                self.line(
                    ui,
                    (Sign::Warning, DIM),
                    &format!("Not proven: the search gave up at {}. Pits make it shorter.", counted(*at_least, "tool")),
                    None,
                );
            }
            Some(Answer::Unsolvable) if !has_target() => {
                self.line(ui, (Sign::Ring, DIM), "Nothing to win yet: place a glyph or a crystal.", None)
            }
            Some(Answer::Unsolvable) => self.line(ui, (Sign::Cross, BAD), "Cannot be won with this briefcase.", None),
            Some(Answer::Solved { solution, .. }) if solution.is_empty() => {
                self.line(
                    ui,
                    (Sign::Tick, GOOD),
                    "The machine works, but is won before any move. Select the pieces that the player is to place, and give them to the player (K).",
                    None,
                );
            }
            Some(Answer::Solved { solution, layouts }) => {
                let layouts = layouts.map_or(String::new(), |count| format!(", in {}", counted(count, "layout")));
                let text = format!("Can be won with {} at the fewest{layouts}.", counted(tools_used(solution), "tool"));
                let is_listed_below = report.flaws.iter().flatten().any(|flaw| matches!(flaw, Flaw::Shortcut { .. }));
                self.line(
                    ui,
                    (Sign::Tick, GOOD),
                    &text,
                    (!is_listed_below).then(|| ("the solution", Ghosts::of(solution))),
                );
            }
        }
    }

    fn fairness(&mut self, ui: &mut Ui, report: &ProofReport) {
        match report.flaws.as_deref() {
            None => self.line(ui, (Sign::Ring, DIM), "Still checking whether it is fair.", None),
            Some([]) => self.line(ui, (Sign::Tick, GOOD), "Fair.", None),
            Some(flaws) => {
                for flaw in flaws {
                    let name = if let Flaw::NotNeeded { kind, .. } = flaw {
                        format!("the way round the {kind}")
                    } else {
                        "the shortcut".into()
                    };
                    let ghosts = match flaw {
                        Flaw::NotNeeded { kind, bypass } => Some(Ghosts::bypassing(*kind, bypass)),
                        other => other.evidence().map(Ghosts::of),
                    };
                    let (look, text) = match flaw {
                        Flaw::Unproven { .. } => ((Sign::Warning, DIM), capitalised(&format!("{flaw}."))),
                        _ => ((Sign::Cross, BAD), format!("Not fair: {flaw}.")),
                    };
                    self.line(ui, look, &text, ghosts.map(|ghosts| (name.as_str(), ghosts)));
                }
            }
        }
    }

    fn needs(&mut self, ui: &mut Ui, report: &ProofReport) {
        let needed = report.needs.iter().filter(|(_, found)| matches!(found, Ok(None)));
        let needed = needed.map(|(kind, _)| kind.to_string()).collect::<Vec<_>>().join(", ");
        if !needed.is_empty() {
            self.line(ui, (Sign::Note, GOLD), &format!("Really needed: {needed}."), None);
        }
        // What the level teaches has had its line among the flaws.
        for (kind, found) in report.needs.iter().filter(|(kind, _)| !self.level.teaches.contains(kind)) {
            match found {
                Ok(Some(bypass)) => {
                    let evidence = Some((format!("a win without the {kind}"), Ghosts::bypassing(*kind, bypass)));
                    self.line(
                        ui,
                        (Sign::Note, DIM),
                        &format!("Not needed: {kind}."),
                        evidence.as_ref().map(|(name, ghosts)| (name.as_str(), ghosts.clone())),
                    );
                }
                Err(_) => self.line(ui, (Sign::Warning, DIM), &format!("Not proven needed: {kind}."), None),
                Ok(None) => {}
            }
        }
    }
}
