//! A proposed repair, to accept singly or as a whole.

use egui::Ui;

use super::findings::{FAILED, Findings, NOTABLE, PASSED, PENDING};
use crate::games::edit::{Command, Ghosts, LiveRepair};
use crate::rules::text::{capitalised, counted};
use crate::views::ui::screens::editor::form::aside;

pub fn show(ui: &mut Ui, findings: &mut Findings, repair: &LiveRepair) {
    let dismiss = |findings: &mut Findings, ui: &mut Ui| {
        findings.button(ui, ("Dismiss", "Dismiss the repair"), || Command::DismissRepair)
    };
    match repair.proposal() {
        None if !repair.is_searching() => return,
        None => findings.line_with(ui, PENDING, "Looking for the fewest changes…", true, |findings, ui| {
            findings.button(ui, ("Stop", "Stop the repair"), || Command::DismissRepair)
        }),
        Some(Err(why)) => findings.line_with(ui, FAILED, &format!("No repair: {why}."), true, |findings, ui| {
            if let Some(win) = why.evidence() {
                findings.evidence(ui, "the win that stays", Ghosts::of(win));
            }
            dismiss(findings, ui);
        }),
        Some(Ok(changes)) if changes.is_empty() => findings.line_with(ui, PASSED, "It needs no change.", true, dismiss),
        Some(Ok(changes)) => {
            let text = format!("A repair in {}:", counted(changes.len(), "change"));
            findings.line_with(ui, NOTABLE, &text, true, |findings, ui| {
                findings.button(ui, ("Accept all", "Accept all"), || {
                    Command::Edit(changes.iter().map(|&change| change.into()).collect())
                });
                dismiss(findings, ui);
            });
            for &change in changes {
                ui.horizontal(|ui| {
                    ui.add_space(14.0 + ui.spacing().item_spacing.x);
                    findings.button(ui, ("Accept", &format!("Accept {change}")), || Command::Edit(vec![change.into()]));
                    aside(ui, capitalised(&change.to_string()));
                });
            }
        }
    }
    ui.separator();
}
