//! The JSON that tracers exchange: a request with a level, and an answer in the shape of `trace --json`.
//!
//! Whatever is read here may come from any program. Keys that are not known are ignored, and an error names the cause.

use std::io::{self, Write};

use anyhow::{Context as _, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::rules::board::{Cell, Numbers};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Dir};
use crate::rules::text::quoted;
use crate::rules::trace::{CpuTracer, Layout, Light, Ray, Status, TableVerdict};
use crate::rules::verify::{CaseResult, NamedStep, Suite, TraceResult, Trial, gates_by_round};

/// One line of `solstice boards`, and of a tracer's input.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with the key `level`")]
pub struct Request {
    #[serde(skip_deserializing)]
    pub name: String,
    /// The text of a level file.
    pub level: String,
    /// The inputs of each step, if the level is also to be run as a machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Vec<Numbers>>,
}

impl Request {
    /// The request for a trial, which is the one of this `number` in its suite or was shrunk from that.
    pub fn of(trial: &Trial, suite: Suite, number: u64) -> Self {
        let name = format!("{}-{number}", suite.noun());
        let level = Level::new(&name, trial.board.clone()).to_toml();
        let inputs = if suite == Suite::Machines { Some(trial.inputs.clone()) } else { None };
        Self { name, level, inputs }
    }

    pub fn read(line: &[u8]) -> Result<Self> {
        let text = str::from_utf8(line).context("the line is not UTF-8 text")?;
        // Serde would also take a list of the fields' values.
        if !text.starts_with('{') {
            bail!(r#"the line is not a JSON object, such as {{"level": TEXT}}"#);
        }
        serde_json::from_str(text).context(r#"the line is not of the form {"level": TEXT}"#)
    }
}

#[derive(Serialize)]
struct WrittenRay {
    from: [u16; 2],
    angle: u32,
    lane: i8,
    color: &'static str,
    to: Option<[u16; 2]>,
}

/// Writes one entry of `cases`. With a `gate_tracer`, that settles the case again to give the key `gates`.
pub fn write_case(
    out: &mut impl Write,
    layout: &Layout,
    case: usize,
    light: &Light,
    gate_tracer: Option<&mut CpuTracer>,
) -> io::Result<()> {
    // All of this is ASCII, so it may reach the output in large parts that are cut anywhere.
    let mut out = io::BufWriter::new(out);
    let outcome = light.outcome;
    let (status, rounds, passed) = (outcome.status.name(), outcome.rounds, outcome.passed);
    write!(out, r#"{{"status":"{status}","rounds":{rounds},"passed":{passed},"lit":"#)?;
    write_list(&mut out, light.lit(layout).into_iter().map(Cell::xy))?;
    write!(out, r#","rays":"#)?;
    let written = |ray: &Ray| WrittenRay {
        from: ray.from.xy(),
        angle: ray.dir.degrees(),
        lane: ray.lane,
        color: ray.color.name(),
        to: ray.to.map(Cell::xy),
    };
    write_list(&mut out, light.rays.iter().map(written))?;
    if let Some(tracer) = gate_tracer {
        write!(out, r#","gates":"#)?;
        write_gates(&mut out, tracer, layout, case)?;
    }
    write!(out, "}}")?;
    // Flushing would pass through to standard output, and send half an answer.
    out.into_inner()?;
    Ok(())
}

fn write_list(out: &mut impl Write, items: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
    Ok(serde::Serializer::collect_seq(&mut serde_json::Serializer::new(out), items)?)
}

/// Writes a list with an entry for each round, which lists the gates and combiners.
fn write_gates(out: &mut impl Write, tracer: &mut CpuTracer, layout: &Layout, case: usize) -> io::Result<()> {
    let mut written = write!(out, "[");
    gates_by_round(tracer, layout, case, |round, gates| {
        let entries = gates.iter().map(
            |gate| serde_json::json!({ "at": gate.at.xy(), "ports": gate.port_names(), "output": gate.output_name() }),
        );
        if written.is_ok() {
            written = write!(out, "{}", if round == 1 { "" } else { "," }).and_then(|()| write_list(out, entries));
        }
    });
    written.and_then(|()| write!(out, "]"))
}

pub fn write_steps(out: &mut impl Write, steps: &[NamedStep]) -> io::Result<()> {
    let written = |step: &NamedStep| serde_json::json!({ "status": step.status.name(), "rounds": step.rounds, "outputs": step.outputs });
    write_list(out, steps.iter().map(written))
}

/// Writes what a machine gave in the steps of its level's table, and the first thing that is wrong with that.
pub fn write_table(out: &mut impl Write, TableVerdict { steps, outputs, fault }: TableVerdict) -> io::Result<()> {
    write!(out, r#"{{"fault":{},"steps":"#, serde_json::json!(fault.map(|fault| fault.to_string())))?;
    write_steps(out, &steps.into_iter().map(|step| NamedStep::of(&outputs, step)).collect::<Vec<_>>())?;
    write!(out, "}}")
}

/// A foreign tracer's answer.
pub struct Response {
    pub trace: TraceResult,
    /// This is absent if the tracer runs no steps.
    pub steps: Option<Vec<NamedStep>>,
}

#[derive(Deserialize)]
struct ReadError {
    error: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the keys `won` and `cases`")]
struct ReadResponse {
    won: bool,
    cases: Vec<ReadCase>,
    steps: Option<Vec<ReadStep>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a case, with the keys `status`, `rounds`, `lit` and `rays`")]
struct ReadCase {
    status: String,
    rounds: f64,
    lit: Vec<[f64; 2]>,
    rays: Vec<ReadRay>,
}

/// Numbers are read as floats, since many languages print a whole number as `45.0`.
#[derive(Deserialize)]
#[serde(expecting = "a ray, with the keys `from`, `angle`, `lane`, `color` and `to`")]
struct ReadRay {
    from: [f64; 2],
    angle: f64,
    lane: f64,
    #[serde(alias = "colour")]
    color: String,
    to: Option<[f64; 2]>,
}

#[derive(Deserialize)]
#[serde(expecting = "a step, with the keys `status`, `rounds` and `outputs`")]
struct ReadStep {
    status: String,
    rounds: f64,
    #[serde(default)]
    outputs: Numbers,
}

impl Response {
    /// An error completes "the tracer …".
    pub fn read(line: &[u8]) -> Result<Self> {
        let cause = match serde_json::from_slice::<ReadResponse>(line) {
            Ok(response) => return response.checked().context("gave an answer that makes no sense"),
            Err(cause) => cause,
        };
        if let Ok(ReadError { error }) = serde_json::from_slice(line) {
            bail!("answered with an error: {}", shortened(&error.to_string()));
        }
        let start = quoted(&String::from_utf8_lossy(line));
        if cause.is_data() {
            bail!("printed {start}, which is not in the shape of `trace --json`: {}", shortened(&cause.to_string()));
        }
        bail!("printed {start}, which is not one whole line of JSON: {cause}. Other output belongs on standard error")
    }
}

/// A message may quote any amount of the tracer's text.
fn shortened(message: &str) -> String {
    const MOST_CHARS: usize = 400;
    match message.char_indices().nth(MOST_CHARS) {
        Some((cut, _)) => format!("{}…", &message[..cut]),
        None => message.to_owned(),
    }
}

impl ReadResponse {
    fn checked(self) -> Result<Response> {
        let cases = self.cases.into_iter().map(ReadCase::checked).collect::<Result<_>>()?;
        let steps = self.steps.map(|steps| steps.into_iter().map(ReadStep::checked).collect()).transpose()?;
        Ok(Response { trace: TraceResult { won: self.won, cases }, steps })
    }
}

impl ReadCase {
    fn checked(self) -> Result<CaseResult> {
        let lit = self.lit.into_iter().map(cell).collect::<Result<_>>()?;
        let rays = self.rays.into_iter().map(ReadRay::checked).collect::<Result<_>>()?;
        Ok(CaseResult::new(status(&self.status)?, whole(self.rounds, "number of rounds")?, lit, rays))
    }
}

impl ReadRay {
    /// A lane past 15 or a cell with no piece is let through, so that it is shrunk and drawn like any difference.
    fn checked(self) -> Result<Ray> {
        let degrees = whole(self.angle, "angle")?;
        Ok(Ray {
            from: cell(self.from)?,
            dir: Dir::from_degrees(degrees).with_context(|| format!("the angle {degrees} is not a multiple of 15"))?,
            lane: whole(self.lane, "lane")?,
            color: Color::from_name(&self.color).with_context(|| format!("{} is no colour", quoted(&self.color)))?,
            to: self.to.map(cell).transpose()?,
        })
    }
}

impl ReadStep {
    fn checked(self) -> Result<NamedStep> {
        let rounds = whole(self.rounds, "number of rounds")?;
        Ok(NamedStep { status: status(&self.status)?, rounds, outputs: self.outputs })
    }
}

fn whole<T: TryFrom<i64>>(number: f64, what: &str) -> Result<T> {
    match T::try_from(number as i64) {
        Ok(whole) if number.fract() == 0.0 => Ok(whole),
        _ => Err(anyhow!("{number:?} is no possible {what}")),
    }
}

fn cell([x, y]: [f64; 2]) -> Result<Cell> {
    Ok(Cell::new(whole(x, "column")?, whole(y, "row")?))
}

fn status(name: &str) -> Result<Status> {
    let found = Status::ALL.into_iter().find(|status| status.name().eq_ignore_ascii_case(name));
    found.with_context(|| format!("the status {} is not stable, unstable or overloaded", quoted(name)))
}
