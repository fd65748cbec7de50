//! Finds the cases of a layout that are alike, so that only one of them is settled.
//!
//! Two cases are alike when they switch off the same suns and need the same targets dark.

use super::{Element, Layout};

impl Layout {
    /// Bit `n` is set when case `n` is like `case`.
    pub fn cases_like(&self, case: usize) -> u64 {
        let agreeing = |element: &Element| if element.is_named_by(case) { element.named_by } else { !element.named_by };
        self.elements.iter().fold(u64::MAX >> (64 - self.case_count), |alike, element| alike & agreeing(element))
    }

    /// The cases in the order in which they are settled, ending on `last`. Each comes with any earlier one that is like
    /// it, whose result serves for both. The last has none, since its light is wanted.
    pub fn turns_ending_on(&self, last: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        let mut settled = 0;
        (1..=self.case_count).map(move |turn| {
            let case = (last + turn) % self.case_count;
            let alike = if case == last { 0 } else { settled & self.cases_like(case) };
            settled |= 1 << case;
            (case, if alike == 0 { None } else { Some(alike.trailing_zeros() as usize) })
        })
    }

    /// This layout with only the first of each set of cases that are alike, and for each of the old cases the number
    /// of the new one that stands for it.
    pub fn without_repeated_cases(&self) -> (Self, Vec<usize>) {
        let firsts: Vec<usize> =
            (0..self.case_count).map(|case| self.cases_like(case).trailing_zeros() as usize).collect();
        let kept: Vec<usize> = (0..self.case_count).filter(|&case| firsts[case] == case).collect();
        let mut layout = self.clone();
        layout.case_count = kept.len();
        for element in &mut layout.elements {
            let bits = kept.iter().enumerate().map(|(number, &case)| u64::from(element.is_named_by(case)) << number);
            element.named_by = bits.sum();
        }
        (layout, firsts.iter().map(|&first| kept.partition_point(|&case| case < first)).collect())
    }
}
