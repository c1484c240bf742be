//! Few small inputs that differ as much as possible: in what is special about them, in the kind of
//! their answers, and in the ways that they take through the reference.

use super::{Objective, Round};
use crate::answer_kinds::kinds_of;
use crate::candidates::{Candidate, Corpus};
use crate::context::Context;
use crate::feedback::{Feature, Tracer};
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// What a new feature of each sort is worth.
const ANSWER_WEIGHT: usize = 20;
const TRAIT_WEIGHT: usize = 4;
const OTHER_WEIGHT: usize = 1;
/// An input stays in the running if it has a feature that fewer earlier ones have.
const RIVALS: usize = 4;
/// How many of its new features a test's line names.
const NAMED: usize = 3;

/// A solved input with its features.
pub(crate) struct Profile {
    test: Candidate,
    /// Each with its weight, and with words if it has any.
    features: Vec<(Feature, usize, Option<String>)>,
    /// What is special about the input, new or not.
    traits: Vec<String>,
}

pub(crate) struct Variety<'a> {
    context: &'a Context<'a>,
    tracer: Option<&'a Tracer>,
    /// How many more inputs to look at.
    left: usize,
    /// The features that the suite has.
    covered: HashSet<Feature>,
    counts: HashMap<Feature, usize>,
    profiles: Vec<Profile>,
}

impl<'a> Variety<'a> {
    pub(crate) fn new(context: &'a Context<'a>, tracer: Option<&'a Tracer>, inputs: usize) -> Self {
        Self {
            context,
            tracer,
            left: inputs,
            covered: HashSet::new(),
            counts: HashMap::new(),
            profiles: Vec::new(),
        }
    }

    /// Takes the features of a test for granted.
    pub(crate) fn cover(&mut self, test: Candidate) -> Result<()> {
        let features = self.observe(test)?.into_iter().flat_map(|it| it.features);
        self.covered.extend(features.map(|(feature, ..)| feature));
        Ok(())
    }

    /// The input that adds most, with a line on what that is.
    pub(crate) fn take_best(&mut self) -> Option<(Candidate, String)> {
        for profile in &mut self.profiles {
            (profile.features).retain(|(feature, ..)| !self.covered.contains(feature));
        }
        self.profiles.retain(|profile| !profile.features.is_empty());
        let gain = |&index: &usize| {
            let Profile { test, features, .. } = &self.profiles[index];
            let weight: usize = features.iter().map(|(_, weight, _)| weight).sum();
            (weight, std::cmp::Reverse(test.input.len()))
        };
        let best = self
            .profiles
            .swap_remove((0..self.profiles.len()).max_by_key(gain)?);
        self.covered
            .extend(best.features.iter().map(|(feature, ..)| feature));
        let mut phrases: Vec<_> = best.features.into_iter().filter_map(|it| it.2).collect();
        if phrases.is_empty() {
            let mut traits = best.traits;
            traits.sort_by_key(|it| self.counts.get(&Feature::of(it)).copied());
            phrases.push("a new way through the reference".into());
            phrases.extend(traits);
        }
        phrases.truncate(NAMED);
        Some((best.test, phrases.join("; ")))
    }
}

impl Objective for Variety<'_> {
    type Observation = Profile;
    /// It has seen enough.
    type Find = ();

    fn round(&self) -> Round {
        Round::of(100)
    }

    fn observe(&self, candidate: Candidate) -> Result<Option<Profile>> {
        let Some(test) = self.context.solve(candidate)? else {
            return Ok(None);
        };
        let structure = self.context.space_of(test.group).structure.as_ref();
        let traits =
            structure.and_then(|it| Some(it.explorer.traits(&it.format.record(&test.input).ok()?)));
        let (traits, answer) = (traits.unwrap_or_default(), test.answer.as_deref());
        let kinds = kinds_of(answer.unwrap_or_default(), &test.input);
        let named = |weight, words: String| (Feature::of(&words), weight, Some(words));
        let (first, later) = (&kinds[0], kinds[1..].iter());

        let mut features = vec![named(ANSWER_WEIGHT, format!("the answer is {first}"))];
        features.extend(later.map(|kind| named(TRAIT_WEIGHT, format!("a later answer is {kind}"))));
        features.extend(traits.iter().map(|it| named(TRAIT_WEIGHT, it.clone())));
        let with_answer = |it| named(OTHER_WEIGHT, format!("{it}, and the answer is {first}"));
        features.extend(traits.iter().map(with_answer));
        if let Some(tracer) = self.tracer {
            let ways = tracer.feedback(self.context.jury, &test)?.features;
            features.extend(ways.into_iter().map(|it| (it, OTHER_WEIGHT, None)));
        }
        Ok(Some(Profile {
            test,
            features,
            traits,
        }))
    }

    fn review(&mut self, round: Vec<Profile>, corpus: &mut Corpus) -> Result<Option<()>> {
        self.left = self.left.saturating_sub(round.len());
        for profile in round {
            let mut rarest = usize::MAX;
            for (feature, ..) in &profile.features {
                let count = self.counts.entry(*feature).or_default();
                (rarest, *count) = (rarest.min(*count), *count + 1);
            }
            let structure = self.context.space_of(profile.test.group).structure.as_ref();
            if let Some(structure) = structure.filter(|it| rarest == 0 && it.cases.is_none()) {
                corpus.add_cases(structure, &profile.test.input);
            }
            self.profiles.extend((rarest < RIVALS).then_some(profile));
        }
        Ok((self.left == 0).then_some(()))
    }
}
