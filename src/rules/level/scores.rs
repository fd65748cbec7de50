//! The numbers by which a winning machine is scored. In each of them less is better.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The gates, combiners and phosphors that the player has placed, with those inside the chips.
    Gates,
    /// The cells that the player's pieces cover.
    Area,
    /// The most rounds that a step takes to settle.
    Rounds,
    /// The length of the player's programs.
    Words,
    /// The most steps that a run takes to finish.
    Steps,
}

impl Measure {
    pub const OF_A_CIRCUIT: [Self; 3] = [Self::Gates, Self::Area, Self::Rounds];
    pub const OF_A_PROGRAM: [Self; 2] = [Self::Words, Self::Steps];

    /// Its key in a level's `records`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gates => "gates",
            Self::Area => "area",
            Self::Rounds => "rounds",
            Self::Words => "words",
            Self::Steps => "steps",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores(pub BTreeMap<Measure, u64>);

impl Scores {
    pub fn get(&self, measure: Measure) -> Option<u64> {
        self.0.get(&measure).copied()
    }

    /// The better of the two in each measure.
    pub fn best_with(&self, other: &Self) -> Self {
        let mut best = self.clone();
        for (&measure, &score) in &other.0 {
            best.0.entry(measure).and_modify(|own| *own = score.min(*own)).or_insert(score);
        }
        best
    }

    /// Whether it is as good as the record in one measure.
    pub fn meets(&self, records: &Self, measure: Measure) -> bool {
        self.get(measure).zip(records.get(measure)).is_some_and(|(own, record)| own <= record)
    }

    /// A win has one star, two if it meets a record, and three if it meets them all.
    pub fn stars(&self, records: &Self) -> u8 {
        match records.0.keys().filter(|&&measure| self.meets(records, measure)).count() {
            met if met == records.0.len() => 3,
            0 => 1,
            _ => 2,
        }
    }

    /// As a level file has it: `{ gates = 5, area = 14 }`.
    pub fn inline_table(&self) -> String {
        let entries: Vec<String> =
            self.0.iter().map(|(measure, score)| format!("{} = {score}", measure.name())).collect();
        format!("{{ {} }}", entries.join(", "))
    }
}
