//! Chooses cases greedily, each time the one that adds the most.

use super::candidates::{Candidates, Case, Feature};
use casewright_validators::Int;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};
use std::ops::Range;

/// What a case adds to those already chosen, the most important first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    solutions: usize,
    bounds: usize,
    group: bool,
    answer: bool,
    /// Favours tests and solutions that few chosen cases stand for: a mistake nobody listed may resemble one.
    depth: usize,
}

#[derive(Default)]
struct Choice<'a> {
    cases: &'a [Case],
    chosen: BTreeSet<usize>,
    texts: HashSet<&'a [u8]>,
    counts: HashMap<Feature, usize>,
    /// What is left of each total.
    room: Vec<Int>,
    /// The smallest case, which is repeated if the format demands more cases than fit otherwise.
    padding: usize,
    fewest: usize,
    most: usize,
}

/// The cases, in the order of the suite. Each of the `pinned` runs stays whole. Beyond `wanted` cases, only those
/// that reject another solution are taken.
pub(super) fn choose(
    candidates: &Candidates<'_>,
    pinned: &[Range<usize>],
    wanted: usize,
) -> Vec<usize> {
    let cases = &candidates.cases;
    let sizes = cases.iter().map(|case| (&case.uses, case.text.len()));
    let Some(padding) = sizes.position_min() else {
        return Vec::new();
    };
    let (fewest, most) = candidates.structure.capacity();
    let mut choice = Choice {
        cases,
        room: candidates.totals.clone(),
        padding,
        fewest,
        most,
        ..Choice::default()
    };
    for run in pinned {
        let new = run.clone().filter(|case| !choice.chosen.contains(case));
        choice.take(&new.collect::<Vec<_>>());
    }
    // Gains only fall, so a case whose fresh gain is what the heap remembers is the best one.
    let entry = |choice: &Choice<'_>, case: usize| (choice.gain(&cases[case]), Reverse(case));
    let mut heap: BinaryHeap<_> = (0..cases.len()).map(|case| entry(&choice, case)).collect();
    while choice.chosen.len() < most
        && let Some(remembered @ (gain, Reverse(case))) = heap.pop()
    {
        let fresh = entry(&choice, case);
        if fresh != remembered {
            heap.push(fresh);
        } else if gain.solutions == 0 && choice.chosen.len() >= wanted {
            break;
        } else if !choice.texts.contains(&cases[case].text[..]) {
            choice.take(&[case]);
        }
    }
    let mut chosen = Vec::from_iter(choice.chosen);
    chosen.resize(chosen.len().max(fewest), padding);
    chosen
}

impl Choice<'_> {
    fn gain(&self, case: &Case) -> Gain {
        let mut gain = Gain::default();
        for feature in &case.features {
            let count = self.counts.get(feature).copied().unwrap_or(0);
            let is_new = count == 0;
            if let Feature::Rejects(_) | Feature::Test(_) = feature {
                gain.depth += 1024 >> count.min(11);
            }
            match feature {
                Feature::Rejects(_) if is_new => gain.solutions += 1,
                Feature::Bound(_) if is_new => gain.bounds += 1,
                Feature::Group(_) => gain.group = is_new,
                Feature::Answer(_) => gain.answer = is_new,
                _ => {}
            }
        }
        gain
    }

    /// Takes all of `run`, or nothing if it does not fit beside the padding that may still be needed.
    fn take(&mut self, run: &[usize]) {
        let count = self.chosen.len() + run.len();
        let mut room = self.room.clone();
        for &case in run {
            for (room, uses) in room.iter_mut().zip(&self.cases[case].uses) {
                *room = room.saturating_sub(*uses);
            }
        }
        let missing = self.fewest.saturating_sub(count) as Int;
        let mut padded = room.iter().zip(&self.cases[self.padding].uses);
        if count > self.most || padded.any(|(room, uses)| *room < uses.saturating_mul(missing)) {
            return;
        }
        self.room = room;
        for &case in run {
            self.chosen.insert(case);
            self.texts.insert(&self.cases[case].text);
            for feature in &self.cases[case].features {
                *self.counts.entry(*feature).or_default() += 1;
            }
        }
    }
}
