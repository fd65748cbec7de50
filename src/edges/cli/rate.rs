//! `solstice rate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::levels::visit_levels;
use super::solve::Timeout;
use super::{ExitStatus, notice, progress};
use crate::reasoning::rate::{Band, CanonicalForm, TIME_TO_RATE, openness, rate, wins_to_rate};
use crate::reasoning::solve::{Effort, GpuSolver, NOT_SEARCHED, ideas, is_searched};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::{counted, printable};

#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.default_value("10")))]
pub struct Args {
    /// Level files, packs, or folders to search for .toml files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    time: Timeout,
    /// Print the ratings as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct RatedLevel {
    file: String,
    difficulty: Option<f64>,
    same_as: Option<String>,
    openness: f64,
    near_misses: Option<usize>,
    /// Of the smallest win that is known.
    tools: Option<usize>,
    /// None unless the search has ended.
    ideas: Option<usize>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitStatus> {
    let (mut rows, mut forms, mut status) = (Vec::<RatedLevel>::new(), Vec::new(), ExitStatus::Done);
    visit_levels(&args.paths, |found| {
        let Ok((level, file)) = found.map_err(|error| notice(format!("{error:#}"))) else {
            status = ExitStatus::BadInput;
            return Ok(());
        };
        let form = CanonicalForm::of(&level.board);
        // What a build level asks for is no part of its board.
        let twin = forms.iter().position(|known| *known == form && level.task.is_none());
        let same_as = twin.map(|earlier| rows[earlier].file.clone());
        let row = RatedLevel { same_as, ..rated(&level, file.display().to_string(), args) };
        if !args.json {
            writeln!(out, "{}", printable(&row.in_words(level.task.is_none() && is_searched(&level.board))))?;
            out.flush()?;
        }
        forms.push(form);
        rows.push(row);
        Ok(())
    })?;
    if args.json {
        writeln!(out, "{}", serde_json::json!({ "levels": rows }))?;
    }
    Ok(status)
}

fn rated(level: &Level, file: String, args: &Args) -> RatedLevel {
    let effort = Effort::for_time(args.time.timeout).on(GpuSolver::if_faster());
    let frontier = progress::watching("rating", &effort.budget, || wins_to_rate(level, &effort));
    let rating = rate(&level.board, &frontier, &Effort::for_time(TIME_TO_RATE));
    RatedLevel {
        file,
        difficulty: rating.map(|rating| rating.difficulty),
        same_as: None,
        openness: (1000.0 * openness(&level.board)).round() / 1000.0,
        near_misses: rating.map(|rating| rating.near_misses),
        tools: frontier.best.as_ref().map(tools_used),
        ideas: if frontier.has_every_win { Some(ideas(&level.board, &frontier.wins).len()) } else { None },
    }
}

impl RatedLevel {
    fn in_words(&self, is_searched: bool) -> String {
        let rating = match (self.difficulty, self.tools) {
            _ if !is_searched => format!("not rated, since {NOT_SEARCHED}"),
            (Some(difficulty), Some(tools)) => {
                let ideas = self.ideas.map_or("by one win only".into(), |ideas| counted(ideas, "idea"));
                let near_misses = self.near_misses.unwrap_or(0);
                let (band, tools) = (Band::of(difficulty), counted(tools, "tool"));
                format!("probably {band}; {tools}, {ideas}; near misses: {near_misses}")
            }
            (None, Some(_)) => "too large to rate".into(),
            (_, None) => "not rated, since no win is known".into(),
        };
        let twin = self.same_as.as_ref().map_or(String::new(), |other| format!(" The same puzzle as {other}."));
        format!("{}: {rating}; {:.0}% open.{twin}", self.file, 100.0 * self.openness)
    }
}
