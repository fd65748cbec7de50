//! What judging a machine finds, and the sentences that say it. In these a name stands between backticks.

use serde::{Deserialize, Serialize};

use super::wanted::Wanted;
use crate::rules::board::{Label, Numbers, TableStep};
use crate::rules::level::{Display, Scores};
use crate::rules::text::{capitalised, counted, grouped, letter_of, listed, printable};
use crate::rules::trace::{Signal, Status};

/// A sentence names no more inputs than this.
const MOST_INPUTS_TOLD: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// What the machine gave in the rows of the wanted table. They end early at one that gave nothing.
    pub rows: Vec<Numbers>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Won { scores: Scores, certainty: Certainty },
    Failed(Failure),
    Cancelled,
}

/// How sure a win is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Certainty {
    Proven,
    /// It was right in so many steps.
    Stepped(u64),
    /// It was right at the end of so many runs.
    Ran(usize),
}

impl Certainty {
    pub fn sentence(self) -> String {
        match self {
            Self::Proven => "Proven right for every input.".into(),
            Self::Stepped(steps) => {
                format!("Right in all {} steps that were tried, which is no proof.", grouped(steps))
            }
            Self::Ran(runs) => format!("Right in the {} tried, which is no proof.", counted(runs, "run")),
        }
    }
}

/// A run from dark that shows a machine to be wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The inputs of each step, with the outputs that are wanted in it. There is at least one.
    pub steps: Vec<TableStep>,
    /// What the machine gave in those steps, as far as it settled.
    pub given: Vec<Numbers>,
    /// The fault shows once the last inputs have been held for so many steps more.
    pub held: u32,
    /// The row of the wanted table, if the fault is in one.
    pub row: Option<usize>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    Wrong {
        output: Label,
        wanted: u64,
        got: u64,
    },
    Unsettled(Status),
    /// The output `when` was still dark after so many steps.
    Unfinished {
        when: Label,
        within: u32,
    },
    /// The machine said the wrong thing after `index` right ones. `None` is the end of what is said.
    Said {
        output: Label,
        index: usize,
        wanted: Option<u64>,
        got: Option<u64>,
    },
}

impl Fault {
    pub fn output(&self) -> Option<&Label> {
        match self {
            Self::Wrong { output, .. } | Self::Said { output, .. } | Self::Unfinished { when: output, .. } => {
                Some(output)
            }
            Self::Unsettled(_) => None,
        }
    }

    /// The end of a sentence. It speaks of the output as that is displayed.
    fn clause(&self, display: Option<Display>) -> String {
        let noun = if display == Some(Display::Letter) { "letter" } else { "number" };
        let told = |number: u64| match letter_of(number) {
            // A backtick would be taken for the start of a name.
            Some(letter) if display == Some(Display::Letter) && letter != '`' => format!("'{letter}' ({number})"),
            _ => number.to_string(),
        };
        match self {
            Self::Wrong { output, wanted, got } => match display {
                Some(Display::Grid { columns }) => wrong_lamp(output, columns.into(), *wanted, *got),
                _ => format!("`{output}` is {}, and should be {}", told(*got), told(*wanted)),
            },
            Self::Unsettled(Status::Overloaded) => "there is more light than the board can carry".into(),
            Self::Unsettled(_) => "the machine does not settle".into(),
            Self::Unfinished { when, within } => {
                format!("`{when}` is still dark after {} steps", grouped(u64::from(*within)))
            }
            Self::Said { output, index, wanted, got } => {
                let mut this = format!("the {} {noun}", ordinal(index + 1));
                if **output != *noun {
                    this += &format!(" on `{output}`");
                }
                match (got.map(told), wanted.map(told)) {
                    (Some(got), Some(wanted)) => format!("{this} is {got}, and should be {wanted}"),
                    (Some(got), None) => format!("{this}, {got}, is one too many"),
                    (None, _) => {
                        format!("the machine finishes when `{output}` has given only {}", counted(*index, noun))
                    }
                }
            }
        }
    }
}

/// For example: "1st", "12th" or "23rd".
fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// Tells the first lamp of a grid that is wrong. Rows and columns count from 0.
fn wrong_lamp(output: &Label, columns: u32, wanted: u64, got: u64) -> String {
    let bit = (wanted ^ got).trailing_zeros();
    let states =
        if (wanted & !got).trailing_zeros() == bit { "dark, and should be lit" } else { "lit, and should be dark" };
    format!("the lamp in row {} and column {} of `{output}` is {states}", bit / columns, bit % columns)
}

impl Failure {
    /// For example: "With `a` = 1 and `b` = 0, `out` is 1, and should be 0." It gives the step too if the machine
    /// has memory.
    pub fn sentence(&self, wanted: &Wanted) -> String {
        let (inputs, has_memory) = (&wanted.machine.inputs, wanted.shape.has_memory());
        let number_of =
            |input: &Signal| self.steps.last().and_then(|last| last.inputs.get(&input.name)).copied().unwrap_or(0);
        let settings = inputs.iter().map(|input| format!("`{}` = {}", input.name, number_of(input)));
        let step = self.steps.len() as u64 + u64::from(self.held);
        let mut parts = Vec::new();
        if has_memory && !matches!(self.fault, Fault::Unfinished { .. }) {
            parts.push(format!("in step {}", grouped(step)));
        }
        if (1..=MOST_INPUTS_TOLD).contains(&inputs.len()) {
            parts.push(format!("with {}", listed(settings, "and")));
        }
        parts.push(self.fault.clause(self.fault.output().and_then(|output| wanted.displays.get(output).copied())));
        printable(&capitalised(&format!("{}.", parts.join(", "))))
    }
}

/// The first output, in the order of `outputs`, that is not as `wanted`. One that `wanted` leaves out may be anything.
pub fn first_wrong(outputs: &[Signal], wanted: &Numbers, given: &Numbers) -> Option<Fault> {
    outputs.iter().find_map(|Signal { name, .. }| {
        let (wanted, got) = (*wanted.get(name)?, given.get(name).copied().unwrap_or(0));
        if got == wanted { None } else { Some(Fault::Wrong { output: name.clone(), wanted, got }) }
    })
}
