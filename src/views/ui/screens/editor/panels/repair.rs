//! A proposed repair, to accept singly or as a whole, or to turn down for another.

use egui::Ui;

use super::findings::{FAILED, Findings, MINOR, NOTABLE, PASSED, PENDING};
use crate::games::edit::{Command, Ghosts, LiveRepair, RepairWish};
use crate::reasoning::repair::{Change, KeepFree, NoRepair};
use crate::rules::text::{capitalised, counted, listed};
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
        Some(Err(NoRepair::NoOther)) => {
            findings.line_with(ui, MINOR, "No other repair was found.", true, |findings, ui| {
                wish(findings, ui, ("Back to the first", "Back to the first repair"), RepairWish::StartOver);
                dismiss(findings, ui);
            })
        }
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
                wish(findings, ui, ("Another", "Another repair"), RepairWish::Another);
                dismiss(findings, ui);
            });
            for &change in changes {
                ui.horizontal(|ui| {
                    ui.add_space(14.0 + ui.spacing().item_spacing.x);
                    ui.vertical(|ui| show_a_change(ui, findings, repair, change));
                });
            }
        }
    }
    let kept = &repair.wishes().kept_free;
    if !kept.is_empty() {
        findings.line_with(ui, MINOR, &format!("Repairs keep {} free.", listed(kept, "and")), true, |findings, ui| {
            wish(findings, ui, ("Forget that", "Keep nothing free"), RepairWish::KeepNothing);
        });
    }
    ui.separator();
}

fn show_a_change(ui: &mut Ui, findings: &mut Findings, repair: &LiveRepair, change: Change) {
    let excuse =
        if change.shuts_in_a_sun(findings.level) { ", in front of a sun for want of a better place" } else { "" };
    aside(ui, capitalised(&format!("{change}{excuse}")));
    ui.horizontal_wrapped(|ui| {
        findings.button(ui, ("Accept", &format!("Accept {change}")), || Command::Edit(vec![change.into()]));
        let Change::Add(_, at) = change else { return };
        let mut keep =
            |caption, place| wish(findings, ui, (caption, &format!("Keep {place} free")), RepairWish::Keep(place));
        keep("Not here", KeepFree::Cell(at));
        if repair.is_on_a_beam(at) {
            keep("Not on this beam", KeepFree::Beam(at));
        }
    });
}

fn wish(findings: &mut Findings, ui: &mut Ui, words: (&str, &str), wish: RepairWish) {
    findings.button(ui, words, || Command::ReviseRepair(wish));
}
