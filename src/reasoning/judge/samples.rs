//! Inputs that count in a level. Scores are measured on these, so the same level must always get the same ones.

use rand::{Rng as _, SeedableRng as _};
use rand_pcg::Pcg64Mcg;

use crate::rules::board::Numbers;
use crate::rules::level::Domain;
use crate::rules::trace::Signal;

/// A level may rule out most inputs, so this many are drawn for each that is needed before giving up.
const DRAWS_FOR_EACH: usize = 64;

/// At most `count` rows: the least inputs, the greatest, and then seeded ones.
pub fn sample_inputs(inputs: &[Signal], domain: &Domain, count: usize) -> Vec<Numbers> {
    let mut random = Pcg64Mcg::seed_from_u64(21);
    let mut row = |draw: usize| -> Numbers {
        let mut number_for = |input: &Signal| {
            let [least, greatest] = domain.ranges.get(&input.name).copied().unwrap_or([0, input.mask]);
            let greatest = greatest.min(input.mask).max(least);
            let span = u128::from(greatest - least) + 1;
            match draw {
                0 => least,
                1 => greatest,
                _ => least + (u128::from(random.next_u64()) % span) as u64,
            }
        };
        inputs.iter().map(|input| (input.name.clone(), number_for(input) & input.mask)).collect()
    };
    (0..count * DRAWS_FOR_EACH).map(&mut row).filter(|row| domain.admits(row)).take(count).collect()
}

/// Every row that counts, if there are at most `most`. The last input changes fastest, as in a truth table.
pub fn all_inputs(inputs: &[Signal], domain: &Domain, most: usize) -> Option<Vec<Numbers>> {
    const MOST_ROWS_LISTED: usize = 1024;
    let mut rows = vec![Numbers::new()];
    for input in inputs {
        // With the bits between its own set, the carry passes over them.
        let next = |number: &u64| (*number != input.mask).then(|| (number | !input.mask).wrapping_add(1) & input.mask);
        let greatest = domain.ranges.get(&input.name).map_or(input.mask, |&[_, greatest]| greatest);
        let numbers = std::iter::successors(Some(0), next).take_while(|&number| number <= greatest);
        let numbers: Vec<u64> = numbers.take(MOST_ROWS_LISTED + 1).collect();
        if rows.len() * numbers.len() > MOST_ROWS_LISTED {
            return None;
        }
        let mut longer = Vec::new();
        for row in &rows {
            for &number in &numbers {
                let mut row = row.clone();
                row.insert(input.name.clone(), number);
                longer.push(row);
            }
        }
        rows = longer;
    }
    rows.retain(|row| domain.admits(row));
    if rows.len() <= most { Some(rows) } else { None }
}
