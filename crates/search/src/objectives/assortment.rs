//! Random inputs with as many different answers as possible.
//!
//! Tiny inputs are too plain for many mistakes, and at full size most inputs of a problem have the
//! same kind of answer. Those in between catch what nobody has thought of.

use crate::answer_kinds::kinds_of;
use crate::candidates::Candidate;
use crate::deadline::Deadline;
use crate::engine::{Engine, Round};
use anyhow::Result;
use casewright_run::digest::Digest;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// An answer that a test has already counts as so many turns of its kind, since it says less.
const TURNS_OF_REPEAT: usize = 4;
/// So many inputs of each long size come before one of a short size.
const TURNS_OF_SHORT: usize = 3;
/// In bytes.
const FEW_NUMBERS: usize = 24;

/// Solved inputs, the most telling first. The kinds of answer take turns, so a rare one gets as many as a usual one.
/// A kind that is one answer, such as 0, gets fewer than one that holds many.
pub(crate) fn assortment(mut engine: Engine<'_>, deadline: Deadline) -> Result<Vec<Candidate>> {
    let context = engine.context;
    let mut by_kind: BTreeMap<String, Vec<Candidate>> = BTreeMap::new();
    let mut inputs = HashSet::new();
    let solve = |candidate| context.solve(candidate);
    while let Some(round) = engine.next_round(&Round::of(50), deadline, solve)? {
        for test in round
            .into_iter()
            .filter(|it| inputs.insert(Digest::of(&it.input)))
        {
            let answer = test.answer.as_deref().unwrap_or_default();
            let alike = by_kind.entry(kinds_of(answer, &test.input).remove(0));
            let alike = alike.or_default();
            // Changing the longest of each kind grows inputs that a validator or chance seldom allows.
            let is_longest = alike.iter().all(|it| it.input.len() < test.input.len());
            if is_longest && let Some(structure) = &context.space_of(test.group).structure {
                engine.corpus.add_cases(structure, &test.input);
            }
            alike.push(test);
        }
    }
    let turns = by_kind.into_values().flat_map(with_turns);
    let tests = turns.sorted_by_key(|(turn, _)| *turn);
    Ok(tests.map(|(_, test)| test).collect())
}

/// The tests of one kind, each with the turn at which it is taken.
fn with_turns(tests: Vec<Candidate>) -> Vec<(usize, Candidate)> {
    let mut answers = HashSet::new();
    let mut turn = 0;
    let with_turn = |test: Candidate| {
        let is_new = answers.insert(test.answer.clone());
        turn += if is_new { 1 } else { TURNS_OF_REPEAT };
        (turn, test)
    };
    in_order_of_worth(tests)
        .into_iter()
        .map(with_turn)
        .collect()
}

/// Those with a new answer come first. Among them the sizes take turns, and the longer half gets more.
fn in_order_of_worth(tests: Vec<Candidate>) -> Vec<Candidate> {
    let lengths = tests.iter().map(|it| it.input.len()).sorted().collect_vec();
    let median = lengths[lengths.len() / 2];
    let mut answers = HashMap::new();
    let mut sizes = HashMap::new();
    let mut rank = |test: &Candidate| {
        let is_long = test.input.len() >= median;
        let repeats = answers.entry((is_long, test.answer.clone())).or_insert(0);
        *repeats += 1;
        let turn = sizes.entry((*repeats, size_class(test))).or_insert(0);
        *turn += if is_long { 1 } else { TURNS_OF_SHORT };
        (*repeats, *turn, Reverse(is_long))
    };
    let ranked = tests.into_iter().map(|test| (rank(&test), test));
    let sorted = ranked.sorted_by_key(|(rank, _)| *rank);
    sorted.map(|(_, test)| test).collect()
}

/// In an input of a few numbers, each further byte is a further digit, and so another magnitude.
fn size_class(test: &Candidate) -> usize {
    match test.input.len() {
        bytes @ ..=FEW_NUMBERS => bytes,
        bytes => bytes.next_power_of_two(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_number_comes_in_every_magnitude() {
        let numbers = (0..100)
            .map(|it| 900_000 + it)
            .chain([7, 70, 700, 7000, 70_000]);
        let test = |number: u32| Candidate {
            input: number.to_string().into(),
            answer: Some(number.to_string().into()),
            ..Candidate::default()
        };
        let ordered = in_order_of_worth(numbers.map(test).collect());
        let digits = ordered.iter().take(10).map(|it| it.input.len());
        assert_eq!(
            digits.sorted().collect_vec(),
            [1, 2, 3, 4, 5, 6, 6, 6, 6, 6]
        );
    }
}
