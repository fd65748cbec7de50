//! Chooses few items so that each of many sets holds one of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// How long the search for a smaller choice goes on.
const MOST_SWAPS: usize = 400;

pub struct Cover<T> {
    numbers: BTreeMap<T, usize>,
    items: Vec<T>,
    sets: BTreeSet<Vec<usize>>,
    banned: Vec<T>,
}

impl<T> Default for Cover<T> {
    fn default() -> Self {
        Self { numbers: BTreeMap::new(), items: Vec::new(), sets: BTreeSet::new(), banned: Vec::new() }
    }
}

impl<T: Copy + Ord> Cover<T> {
    pub fn need_one_of(&mut self, set: Vec<T>) {
        let number = |item| {
            *self.numbers.entry(item).or_insert_with(|| {
                self.items.push(item);
                self.items.len() - 1
            })
        };
        self.sets.insert(set.into_iter().map(number).collect());
    }

    /// It is never chosen again.
    pub fn ban(&mut self, item: T) {
        let number = self.numbers.get(&item).copied();
        let without = |set: Vec<usize>| set.into_iter().filter(|&own| Some(own) != number).collect();
        self.sets = std::mem::take(&mut self.sets).into_iter().map(without).collect();
        self.banned.push(item);
    }

    /// `start` and, one by one, whatever meets the most sets that are left. None if a set is empty.
    pub fn completed(&self, start: &[T]) -> Option<Vec<T>> {
        let (mut chosen, weights) = (self.numbered(start), vec![1; self.sets.len()]);
        loop {
            let (worth, unmet) = self.weigh(&chosen, &weights);
            if unmet.is_empty() {
                return Some(self.named(&chosen));
            }
            chosen.push(self.worthiest(unmet.iter().flat_map(|(_, set)| *set).copied(), &worth)?);
        }
    }

    /// Swaps items in and out of `start`. A set that stays unmet gains weight, which leads the search out of a rut.
    pub fn smaller_than(&self, size: usize, start: &[T]) -> Option<Vec<T>> {
        let (mut chosen, mut weights) = (self.numbered(start), vec![1; self.sets.len()]);
        let mut newest = None;
        for _ in 0..MOST_SWAPS {
            let (worth, unmet) = self.weigh(&chosen, &weights);
            if chosen.len() >= size {
                let place =
                    (0..chosen.len()).min_by_key(|&place| (Some(chosen[place]) == newest, worth[chosen[place]]))?;
                newest = Some(chosen.remove(place));
                continue;
            }
            let Some((_, set)) = unmet.iter().max_by_key(|&&(index, _)| weights[index]) else {
                return Some(self.named(&chosen));
            };
            let others = set.iter().copied().filter(|&item| Some(item) != newest || set.len() == 1);
            newest = Some(self.worthiest(others, &worth)?);
            chosen.extend(newest);
            unmet.iter().for_each(|&(index, _)| weights[index] += 1);
        }
        None
    }

    /// By item: the weight of the sets that it alone meets, or would. And the sets that none meets.
    fn weigh(&self, chosen: &[usize], weights: &[u64]) -> (Vec<u64>, Vec<(usize, &[usize])>) {
        let (mut worth, mut is_chosen, mut unmet) =
            (vec![0; self.items.len()], vec![false; self.items.len()], Vec::new());
        chosen.iter().for_each(|&item| is_chosen[item] = true);
        for (index, set) in self.sets.iter().enumerate() {
            let mut meeting = set.iter().filter(|&&item| is_chosen[item]);
            match (meeting.next(), meeting.next()) {
                (Some(&only), None) => worth[only] += weights[index],
                (Some(_), Some(_)) => {}
                (None, _) => {
                    set.iter().for_each(|&item| worth[item] += weights[index]);
                    unmet.push((index, &set[..]));
                }
            }
        }
        (worth, unmet)
    }

    fn worthiest(&self, among: impl Iterator<Item = usize>, worth: &[u64]) -> Option<usize> {
        among.max_by_key(|&item| (worth[item], Reverse(self.items[item])))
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
        let mut cover = Cover::default();
        ["ax1", "ax2", "a3", "bx4", "bx5", "b6"].into_iter().for_each(|set| cover.need_one_of(set.chars().collect()));
        let greedy = cover.completed(&[]).unwrap();
        assert_eq!(greedy, ['x', '3', '6']);
        let least = cover.smaller_than(3, &greedy).unwrap();
        assert_eq!(least.iter().copied().collect::<BTreeSet<_>>(), ['a', 'b'].into());
        assert_eq!(cover.smaller_than(2, &least), None);
        cover.ban('a');
        assert!(!cover.completed(&least).unwrap().contains(&'a'));
        cover.ban('3');
        assert_eq!(cover.completed(&least), None);
    }
}
