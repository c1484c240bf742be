//! Chooses cases greedily, each time the one that adds the most.

use super::candidates::{Candidates, Case};
use casewright_run::digest::Digest;
use casewright_validators::Int;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Rejects(usize),
    Bound(usize),
    Group(usize),
    Answer(Digest),
    Test(usize),
}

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

struct Choice<'a> {
    candidates: &'a Candidates<'a>,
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
    let Some(padding) = (0..candidates.cases.len()).min_by_key(|&case| {
        (
            &candidates.cases[case].uses,
            candidates.cases[case].text.len(),
        )
    }) else {
        return Vec::new();
    };
    let (fewest, most) = candidates.structure.capacity();
    let room = candidates.totals.clone();
    let (chosen, texts, counts) = Default::default();
    let mut choice = Choice {
        candidates,
        chosen,
        texts,
        counts,
        room,
        padding,
        fewest,
        most,
    };
    for run in pinned {
        choice.take(
            &run.clone()
                .filter(|case| !choice.chosen.contains(case))
                .collect::<Vec<_>>(),
        );
    }
    // Gains only fall, so a case whose fresh gain is what the heap remembers is the best one.
    let entry =
        |choice: &Choice<'_>, case: usize| (choice.gain(&candidates.cases[case]), Reverse(case));
    let mut heap: BinaryHeap<_> = (0..candidates.cases.len())
        .map(|case| entry(&choice, case))
        .collect();
    while let Some(remembered @ (gain, Reverse(case))) =
        heap.pop().filter(|_| choice.chosen.len() < most)
    {
        let fresh = entry(&choice, case);
        if fresh != remembered {
            heap.push(fresh);
        } else if gain.solutions == 0 && choice.chosen.len() >= wanted {
            break;
        } else if !choice.texts.contains(&candidates.cases[case].text[..]) {
            choice.take(&[case]);
        }
    }
    let missing = fewest.saturating_sub(choice.chosen.len());
    choice
        .chosen
        .into_iter()
        .chain(std::iter::repeat_n(padding, missing))
        .collect()
}

impl Choice<'_> {
    fn count(&self, feature: Feature) -> usize {
        self.counts.get(&feature).copied().unwrap_or(0)
    }

    fn gain(&self, case: &Case) -> Gain {
        let rejects = || case.rejects.iter().copied().map(Feature::Rejects);
        let is_new = |feature: &Feature| self.count(*feature) == 0;
        Gain {
            solutions: rejects().filter(is_new).count(),
            bounds: case
                .bounds
                .iter()
                .copied()
                .map(Feature::Bound)
                .filter(is_new)
                .count(),
            group: is_new(&Feature::Group(case.group)),
            answer: case
                .answer
                .is_some_and(|answer| is_new(&Feature::Answer(answer))),
            depth: rejects()
                .chain([Feature::Test(case.test)])
                .map(|feature| 1024 >> self.count(feature).min(11))
                .sum(),
        }
    }

    /// Takes all of `run`, or nothing if it does not fit beside the padding that may still be needed.
    fn take(&mut self, run: &[usize]) {
        let (cases, count) = (&self.candidates.cases, self.chosen.len() + run.len());
        let spend = |(total, room): (usize, &Int)| {
            run.iter().fold(*room, |room, &case| {
                room.saturating_sub(cases[case].uses[total])
            })
        };
        let room: Vec<_> = self.room.iter().enumerate().map(spend).collect();
        let reserve = |uses: &Int| uses.saturating_mul(self.fewest.saturating_sub(count) as Int);
        if count > self.most
            || room
                .iter()
                .zip(&cases[self.padding].uses)
                .any(|(room, uses)| *room < reserve(uses))
        {
            return;
        }
        self.room = room;
        for &index in run {
            let case = &cases[index];
            self.chosen.insert(index);
            self.texts.insert(&case.text);
            let features = (case.rejects.iter().copied().map(Feature::Rejects))
                .chain(case.bounds.iter().copied().map(Feature::Bound))
                .chain(case.answer.map(Feature::Answer))
                .chain([Feature::Group(case.group), Feature::Test(case.test)]);
            features.for_each(|feature| *self.counts.entry(feature).or_default() += 1);
        }
    }
}
