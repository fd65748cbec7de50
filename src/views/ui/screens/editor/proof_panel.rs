//! What the live proof has found, with the evidence a click away.

use egui::{RichText, Ui};

use super::action::Action;
use super::findings::{AMISS, Findings, MINOR, NOTABLE, PENDING, UNPROVEN, WELL};
use super::form::{Form, Intent, aside, small_button};
use super::repair_panel;
use crate::games::edit::{Ghosts, LiveProof, LiveRepair, ProofReport};
use crate::reasoning::rate::{Band, openness};
use crate::reasoning::repair::Aim;
use crate::reasoning::solve::{Answer, Flaw};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::{capitalised, counted, quoted};
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, GOLD};

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    level: &Level,
    (proof, repair): (&LiveProof, &LiveRepair),
    shown: Option<&Ghosts>,
) {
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
    let findings = &mut Findings { form, level, shown, has_listed_the_shown: false };
    repair_panel::show(ui, findings, repair);
    answer(ui, findings, report);
    if report.frontier.best.as_ref().is_some_and(|best| !best.is_empty()) {
        fairness(ui, findings, report);
        ideas(ui, findings, report);
        measures(ui, findings, report);
    }
    needs(ui, findings, report);
    if shown.is_some() && !findings.has_listed_the_shown {
        findings.line_with(ui, MINOR, "The board shows a win that was found earlier.", true, |findings, ui| {
            findings.button(ui, ("Hide", "Hide the earlier win"), || Intent::ShowGhosts(None))
        });
    }
}

fn answer(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let (best, at_least) = (report.frontier.best.as_deref(), counted(report.frontier.at_least, "tool"));
    let won = best.map(|best| format!("Can be won with {}", counted(tools_used(best), "tool")));
    let has_target = findings.level.board.fixed.iter().any(|piece| piece.kind.is_target());
    let (look, text) = match (&report.answer, won) {
        _ if best.is_some_and(<[_]>::is_empty) => (
            WELL,
            "The machine works, but is won before any move. Select the pieces that the player is to place, and give them to the player (K).".into(),
        ),
        (Some(Answer::Solved { layouts, .. }), Some(won)) => {
            let layouts = layouts.map_or(String::new(), |count| format!(", in {}", counted(count, "layout")));
            (WELL, format!("{won} at the fewest{layouts}."))
        }
        (Some(Answer::Unsolvable), _) if !has_target => (PENDING, "Nothing to win yet: place a glyph or a crystal.".into()),
        (Some(Answer::Unsolvable), _) => (AMISS, "Cannot be won with this briefcase.".into()),
        (Some(_), won) => {
            let won = won.map_or(String::new(), |won| format!("{won}. "));
            (UNPROVEN, format!("{won}Not proven: the search rests at {at_least}. Pits make it shorter."))
        }
        (None, Some(won)) => (PENDING, format!("{won}. Still searching for fewer: it takes {at_least} or more.")),
        (None, None) if report.stored.is_none() => (PENDING, "Still searching.".into()),
        (None, None) => (PENDING, format!("Still searching. It takes {at_least} or more, if it can be won.")),
    };
    let unlisted = best.filter(|best| !best.is_empty() && report.stored.is_some() && report.stored_idea().is_none());
    let can_go_on = look == UNPROVEN && report.is_finished;
    findings.line_with(ui, look, &text, unlisted.is_some() || can_go_on, |findings, ui| {
        unlisted.into_iter().for_each(|win| findings.evidence(ui, "the solution", Ghosts::of(win)));
        if can_go_on {
            findings.button(ui, ("Search on", "Search on"), || Intent::ProveFurther);
        }
    });
}

fn fairness(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let flaws = report.flaws(findings.level);
    if report.is_fair(findings.level) {
        findings.line(ui, WELL, "Fair.");
    } else if flaws.is_empty() {
        findings.line(ui, PENDING, "Still checking whether it is fair.");
    }
    let mut offers_repair = report.stored_idea().is_some();
    for flaw in &flaws {
        let evidence = match flaw {
            Flaw::NotNeeded { kind, bypass } => {
                Some((format!("the way round the {kind}"), Ghosts::bypassing(*kind, bypass)))
            }
            other => other.evidence().map(|win| ("the shortcut".into(), Ghosts::of(win))),
        };
        let (look, text) = match flaw {
            Flaw::Unproven { kind: None, .. } => continue,
            Flaw::Unproven { .. } => (UNPROVEN, capitalised(&format!("{flaw}."))),
            _ => (AMISS, format!("Not fair: {flaw}.")),
        };
        findings.line_with(ui, look, &text, evidence.is_some(), |findings, ui| {
            evidence.into_iter().for_each(|(name, ghosts)| findings.evidence(ui, &name, ghosts));
            if std::mem::take(&mut offers_repair) {
                findings.button(ui, ("Repair", "Repair"), || Intent::Repair(Some(Aim::Fair)));
            }
        });
    }
}

/// The stored solution stands for its own idea, and comes first.
fn ideas(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let Some(ideas) = &report.ideas else { return };
    let mine = report.stored_idea().filter(|_| report.shortcut(findings.level).is_none());
    let others = ideas.first.iter().filter(|idea| Some(idea.signature) != mine);
    let others = others.map(|idea| Some(Ghosts::of(&idea.example)));
    let pages: Vec<Option<Ghosts>> = mine.map(|_| None).into_iter().chain(others).collect();
    if ideas.count == 1 && ideas.are_all {
        return findings.line(
            ui,
            MINOR,
            if mine.is_some() { "Only your idea wins with so few." } else { "One idea wins with so few." },
        );
    }
    let place = pages.iter().position(|page| page.as_ref() == findings.shown);
    let shown = match place {
        Some(0) if mine.is_some() => "Yours".into(),
        Some(place) => format!("No. {}", place + 1),
        None => String::new(),
    };
    findings.has_listed_the_shown |= place.is_some();
    let text = format!("{}{} ideas win with so few.", if ideas.are_all { "" } else { "At least " }, ideas.count);
    findings.line_with(ui, NOTABLE, &text, true, |findings, ui| {
        let [back, on] = [place.unwrap_or(0) + pages.len() - 1, place.map_or(0, |place| place + 1)];
        for (name, place) in [(("Back", "The idea before"), back), (("Next", "The next idea"), on)] {
            findings.button(ui, name, || Intent::ShowGhosts(pages[place % pages.len()].clone()));
        }
        if mine.is_some() {
            findings.button(ui, ("Only mine", "Leave only mine"), || Intent::Repair(Some(Aim::OnlyMine)));
        }
        aside(ui, shown);
    });
}

fn measures(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    if let Some(rating) = report.rating {
        let (band, open) = (Band::of(rating.difficulty), 100.0 * openness(&findings.level.board));
        let near_misses =
            format!("{} near miss{}", rating.near_misses, if rating.near_misses == 1 { "" } else { "es" });
        findings.line(ui, MINOR, &format!("Difficulty: probably {band}, {near_misses}, {open:.0}% open."));
    }
    if let Some(title) = &report.twin {
        findings.line(ui, NOTABLE, &format!("The same puzzle as {} of the campaign.", quoted(title)));
    }
    if !report.idle.is_empty() {
        let text = match report.idle.len() {
            1 => "One wall or pit does nothing.".into(),
            count => format!("{count} walls or pits do nothing."),
        };
        findings.line_with(ui, NOTABLE, &text, true, |findings, ui| {
            findings.button(ui, ("Select", "Select what does nothing"), || Intent::Select(report.idle.clone()))
        });
    }
}

fn needs(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let needs = report.needs.iter().filter(|_| report.frontier.best.is_some());
    let needed = needs.clone().filter(|(_, found)| matches!(found, Ok(None)));
    let needed = needed.map(|(kind, _)| kind.to_string()).collect::<Vec<_>>().join(", ");
    if !needed.is_empty() {
        findings.line(ui, NOTABLE, &format!("Really needed: {needed}."));
    }
    // What the level teaches has had its line among the flaws.
    for (&kind, found) in needs.filter(|(kind, _)| !findings.level.teaches.contains(kind)) {
        match found {
            Ok(Some(bypass)) => findings.line_with(ui, MINOR, &format!("Not needed: {kind}."), true, |findings, ui| {
                findings.evidence(ui, &format!("a win without the {kind}"), Ghosts::bypassing(kind, bypass))
            }),
            Err(_) => findings.line(ui, UNPROVEN, &format!("Not proven needed: {kind}.")),
            Ok(None) => {}
        }
    }
}
