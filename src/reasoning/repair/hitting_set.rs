//! The hitting set problem: choose few items so that each of many sets holds one of them.
//!
//! A greedy choice comes first. Local search with weights on the sets then looks for smaller ones. Neither is sure to
//! find the smallest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// How long the search for a smaller choice goes on.
const MOST_SWAPS: usize = 400;

pub struct HittingSet<T> {
    /// Each item's index in `items`. The sets hold those indexes.
    numbers: BTreeMap<T, usize>,
    items: Vec<T>,
    sets: BTreeSet<Vec<usize>>,
    banned: Vec<T>,
}

impl<T> Default for HittingSet<T> {
    fn default() -> Self {
        Self { numbers: BTreeMap::new(), items: Vec::new(), sets: BTreeSet::new(), banned: Vec::new() }
    }
}

impl<T: Copy + Ord> HittingSet<T> {
    pub fn need_one_of(&mut self, set: Vec<T>) {
        let number = |item| {
            *self.numbers.entry(item).or_insert_with(|| {
                self.items.push(item);
                self.items.len() - 1
            })
        };
        self.sets.insert(set.into_iter().map(number).collect());
    }

    /// Removes an item from every set, so that it is never chosen again.
    pub fn ban(&mut self, item: T) {
        let number = self.numbers.get(&item).copied();
        let without = |set: Vec<usize>| set.into_iter().filter(|&own| Some(own) != number).collect();
        self.sets = std::mem::take(&mut self.sets).into_iter().map(without).collect();
        self.banned.push(item);
    }

    /// Extends `start` greedily, each time by the item that hits the most sets that are left. None if some set is
    /// empty.
    pub fn completed(&self, start: &[T]) -> Option<Vec<T>> {
        let (mut chosen, weights) = (self.numbered(start), vec![1; self.sets.len()]);
        loop {
            let (score, unmet) = self.weigh(&chosen, &weights);
            if unmet.is_empty() {
                return Some(self.named(&chosen));
            }
            chosen.push(self.best_scoring(unmet.iter().flat_map(|(_, set)| *set).copied(), &score)?);
        }
    }

    /// Looks for a choice of fewer than `size` items by swapping items in and out of `start`. A set that stays unhit
    /// gains weight, which leads the search out of a local minimum. The newest move is not undone at once.
    pub fn smaller_than(&self, size: usize, start: &[T]) -> Option<Vec<T>> {
        let (mut chosen, mut weights) = (self.numbered(start), vec![1; self.sets.len()]);
        let mut newest = None;
        for _ in 0..MOST_SWAPS {
            let (score, unmet) = self.weigh(&chosen, &weights);
            if chosen.len() >= size {
                let place =
                    (0..chosen.len()).min_by_key(|&place| (Some(chosen[place]) == newest, score[chosen[place]]))?;
                newest = Some(chosen.remove(place));
                continue;
            }
            let Some((_, set)) = unmet.iter().max_by_key(|&&(index, _)| weights[index]) else {
                return Some(self.named(&chosen));
            };
            let others = set.iter().copied().filter(|&item| Some(item) != newest || set.len() == 1);
            newest = Some(self.best_scoring(others, &score)?);
            chosen.extend(newest);
            unmet.iter().for_each(|&(index, _)| weights[index] += 1);
        }
        None
    }

    /// Each item's score, and the sets that no chosen item hits. A chosen item scores the weight of the sets that it
    /// alone hits, and any other item the weight of the unhit sets that it would.
    fn weigh(&self, chosen: &[usize], weights: &[u64]) -> (Vec<u64>, Vec<(usize, &[usize])>) {
        let (mut score, mut is_chosen, mut unmet) =
            (vec![0; self.items.len()], vec![false; self.items.len()], Vec::new());
        chosen.iter().for_each(|&item| is_chosen[item] = true);
        for (index, set) in self.sets.iter().enumerate() {
            let mut meeting = set.iter().filter(|&&item| is_chosen[item]);
            match (meeting.next(), meeting.next()) {
                (Some(&only), None) => score[only] += weights[index],
                (Some(_), Some(_)) => {}
                (None, _) => {
                    set.iter().for_each(|&item| score[item] += weights[index]);
                    unmet.push((index, &set[..]));
                }
            }
        }
        (score, unmet)
    }

    fn best_scoring(&self, among: impl Iterator<Item = usize>, score: &[u64]) -> Option<usize> {
        among.max_by_key(|&item| (score[item], Reverse(self.items[item])))
    }

    fn numbered(&self, items: &[T]) -> Vec<usize> {
        items
            .iter()
            .filter(|item| !self.banned.contains(item))
            .filter_map(|item| self.numbers.get(item).copied())
            .collect()
    }

    fn named(&self, numbers: &[usize]) -> Vec<T> {
        numbers.iter().map(|&number| self.items[number]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greedy_choice_is_bettered_down_to_the_least_and_no_further() {
        // `x` meets the most, yet `a` and `b` do without it.
        let mut hitting_set = HittingSet::default();
        ["ax1", "ax2", "a3", "bx4", "bx5", "b6"]
            .into_iter()
            .for_each(|set| hitting_set.need_one_of(set.chars().collect()));
        let greedy = hitting_set.completed(&[]).unwrap();
        assert_eq!(greedy, ['x', '3', '6']);
        let least = hitting_set.smaller_than(3, &greedy).unwrap();
        assert_eq!(least.iter().copied().collect::<BTreeSet<_>>(), ['a', 'b'].into());
        assert_eq!(hitting_set.smaller_than(2, &least), None);
        hitting_set.ban('a');
        assert!(!hitting_set.completed(&least).unwrap().contains(&'a'));
        hitting_set.ban('3');
        assert_eq!(hitting_set.completed(&least), None);
    }
}
