//! What the live proof has found, with the evidence a click away.

use egui::{RichText, Ui};

use super::findings::{FAILED, Findings, MINOR, NOTABLE, PASSED, PENDING, UNPROVEN};
use super::repair;
use crate::games::edit::{Command, Editing, FileCommand, Ghosts, ProofReport};
use crate::reasoning::rate::{Band, openness};
use crate::reasoning::repair::Aim;
use crate::reasoning::solve::{Answer, Flaw, NOT_SEARCHED, is_searched};
use crate::rules::board::tools_used;
use crate::rules::text::{capitalised, counted, quoted};
use crate::views::ui::input::actions::Action;
use crate::views::ui::screens::editor::form::{Form, aside, small_button};
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, GOLD};

pub fn show(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let (level, proof, shown) = (editing.level(), editing.proof(), editing.ghosts());
    let report = proof.report();
    ui.horizontal(|ui| {
        ui.label(RichText::new("Proof").font(theme::strong(13.0)).color(GOLD));
        if !report.is_finished {
            await_change(ui.ctx());
            aside(ui, counted(proof.progress().steps(), "board"));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.add(small_button(ui, "Generate…")).clicked() {
                form.ask(FileCommand::AskToGenerate);
            }
        });
    });
    let findings = &mut Findings { form, level, shown, has_listed_the_shown: false };
    if is_searched(&level.board) {
        repair::show(ui, findings, editing.repair());
        answer(ui, findings, report);
    } else {
        unsearched(ui, findings, report);
    }
    if report.frontier.best.as_ref().is_some_and(|best| !best.is_empty()) {
        fairness(ui, findings, report);
        ideas(ui, findings, report);
        measures(ui, findings, report);
    }
    needs(ui, findings, report);
    if shown.is_some() && !findings.has_listed_the_shown {
        findings.line_with(ui, MINOR, "The board shows a win that was found earlier.", true, |findings, ui| {
            findings.button(ui, ("Hide", "Hide the earlier win"), || Command::ShowGhosts(None))
        });
    }
}

/// Says what is known of a level that the solver does not search, and what is not.
fn unsearched(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let text = format!("{}. The fewest tools, fairness and difficulty are not proven.", capitalised(NOT_SEARCHED));
    findings.line(ui, UNPROVEN, &text);
    match (report.wins_as_built, findings.level.solution.is_some()) {
        (None, _) => {}
        (Some(true), true) => findings.line(ui, PASSED, "The stored solution wins."),
        (Some(false), true) => findings.line(ui, FAILED, "The stored solution does not win."),
        (Some(true), false) => findings.line(ui, MINOR, "It is won before any move."),
        (Some(false), false) => findings.line(ui, MINOR, "No solution is stored, and it is not won as it stands."),
    }
}

/// Says whether the level can be won, and with how few tools.
fn answer(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let (best, at_least) = (report.frontier.best.as_deref(), counted(report.frontier.at_least, "tool"));
    let won = best.map(|best| format!("Can be won with {}", counted(tools_used(best), "tool")));
    let has_target = findings.level.board.fixed.iter().any(|piece| piece.kind.is_target());
    let (look, text) = match (&report.answer, won) {
        _ if best.is_some_and(<[_]>::is_empty) => (
            PASSED,
            format!(
                "The machine works, but is won before any move. Select the pieces that the player is to place, and {}.",
                Action::TogglePlayers.label(ui.ctx(), "give them to the player")
            ),
        ),
        (Some(Answer::Solved { layouts, .. }), Some(won)) => {
            let layouts = layouts.map_or(String::new(), |count| format!(", in {}", counted(count, "layout")));
            (PASSED, format!("{won} at the fewest{layouts}."))
        }
        (Some(Answer::Unsolvable), _) if !has_target => {
            (PENDING, "Nothing to win yet: place a glyph or a crystal.".into())
        }
        (Some(Answer::Unsolvable), _) => (FAILED, "Cannot be won with this briefcase.".into()),
        (Some(_), won) => {
            let won = won.map_or(String::new(), |won| format!("{won}. "));
            (UNPROVEN, format!("{won}Not proven: the search rests at {at_least}. Pits make it shorter."))
        }
        (None, Some(won)) => (PENDING, format!("{won}. Still searching for fewer: it takes {at_least} or more.")),
        (None, None) if report.stored.is_none() => (PENDING, "Still searching.".into()),
        (None, None) => (PENDING, format!("Still searching. It takes {at_least} or more, if it can be won.")),
    };
    // A win is offered here only if the stored solution is missing or loses. Otherwise it is a shortcut, or no news.
    let unlisted = best.filter(|best| !best.is_empty() && report.stored.is_some() && report.stored_idea().is_none());
    let can_go_on = look == UNPROVEN && report.is_finished;
    findings.line_with(ui, look, &text, unlisted.is_some() || can_go_on, |findings, ui| {
        if let Some(win) = unlisted {
            findings.evidence(ui, "the solution", Ghosts::of(win));
        }
        if can_go_on {
            findings.button(ui, ("Search on", "Search on"), || Command::ProveFurther);
        }
    });
}

fn fairness(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let flaws = report.flaws(findings.level);
    if report.is_fair(findings.level) {
        findings.line(ui, PASSED, "Fair.");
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
            _ => (FAILED, format!("Not fair: {flaw}.")),
        };
        findings.line_with(ui, look, &text, evidence.is_some(), |findings, ui| {
            if let Some((name, ghosts)) = evidence {
                findings.evidence(ui, &name, ghosts);
            }
            if std::mem::take(&mut offers_repair) {
                findings.button(ui, ("Repair", "Repair"), || Command::Repair(Aim::Fair));
            }
        });
    }
}

/// Counts the ideas, and pages through them. The stored solution stands for its own idea, and is the first page.
fn ideas(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    let Some(ideas) = &report.ideas else { return };
    let mine = if report.shortcut(findings.level).is_none() { report.stored_idea() } else { None };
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
            findings.button(ui, name, || Command::ShowGhosts(pages[place % pages.len()].clone()));
        }
        if mine.is_some() {
            findings.button(ui, ("Only mine", "Leave only mine"), || Command::Repair(Aim::OnlyMine));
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
            findings.button(ui, ("Select", "Select what does nothing"), || Command::Select(report.idle.clone()))
        });
    }
}

fn needs(ui: &mut Ui, findings: &mut Findings, report: &ProofReport) {
    if report.frontier.best.is_none() {
        return;
    }
    let needs = report.needs.iter();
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
