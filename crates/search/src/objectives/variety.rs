//! Few small inputs that differ as much as possible: in what is special about them, in the kind of
//! their answers, and in the ways that they take through the reference.

use crate::answer_kinds::kinds_of;
use crate::candidates::Candidate;
use crate::context::Context;
use crate::deadline::Deadline;
use crate::engine::{Engine, Round};
use crate::feedback::{Feature, Tracer};
use anyhow::Result;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// How many inputs the choice is made from.
const INPUTS: usize = 2000;
/// What a new feature of each sort is worth.
const ANSWER_WEIGHT: usize = 20;
const TRAIT_WEIGHT: usize = 4;
const OTHER_WEIGHT: usize = 1;
/// An input stays in the running if it has a feature that fewer earlier ones have.
const RIVALS: usize = 4;
/// How many of its new features a test's line names.
const NAMED: usize = 3;

/// A solved input with its features.
struct Profile {
    test: Candidate,
    /// Each with its weight, and with words if it has any.
    features: Vec<(Feature, usize, Option<String>)>,
    /// What is special about the input, new or not.
    traits: Vec<String>,
}

/// The `wanted` inputs that add most to the `known` tests and to each other.
/// Each comes with a line on what it adds.
pub(crate) fn most_varied(
    mut engine: Engine<'_>,
    tracer: Option<&Tracer>,
    known: impl Iterator<Item = usize>,
    wanted: usize,
    deadline: Deadline,
) -> Result<Vec<(Candidate, String)>> {
    let context = engine.context;
    let observe = |candidate| Profile::of(context, tracer, candidate);
    let mut covered = HashSet::new();
    let early = deadline.share(0.5);
    for test in known.take_while(|_| !early.has_passed()) {
        let profile = observe(context.test(test)?)?;
        covered.extend(profile.iter().flat_map(Profile::features));
    }
    let mut counts: HashMap<Feature, usize> = HashMap::new();
    let (mut rivals, mut seen) = (Vec::new(), 0);
    while seen < INPUTS
        && let Some(round) = engine.next_round(&Round::of(100), deadline, observe)?
    {
        seen += round.len();
        for profile in round {
            let mut rarest = usize::MAX;
            for feature in profile.features() {
                let count = counts.entry(feature).or_default();
                rarest = rarest.min(*count);
                *count += 1;
            }
            let structure = context.space_of(profile.test.group).structure.as_ref();
            if let Some(structure) = structure.filter(|it| rarest == 0 && it.cases.is_none()) {
                engine.corpus.add_cases(structure, &profile.test.input);
            }
            rivals.extend((rarest < RIVALS).then_some(profile));
        }
    }
    let mut chosen = Vec::new();
    while chosen.len() < wanted
        && let Some(best) = take_best(&mut rivals, &covered)
    {
        covered.extend(best.features());
        chosen.push(best.described(&counts));
    }
    Ok(chosen)
}

/// The one that adds most, with only its new features left.
fn take_best(rivals: &mut Vec<Profile>, covered: &HashSet<Feature>) -> Option<Profile> {
    for rival in rivals.iter_mut() {
        (rival.features).retain(|(feature, ..)| !covered.contains(feature));
    }
    rivals.retain(|rival| !rival.features.is_empty());
    let best = rivals.iter().position_max_by_key(|rival| {
        let weight: usize = rival.features.iter().map(|(_, weight, _)| weight).sum();
        (weight, Reverse(rival.test.input.len()))
    })?;
    Some(rivals.swap_remove(best))
}

impl Profile {
    fn of(context: &Context<'_>, tracer: Option<&Tracer>, test: Candidate) -> Result<Option<Self>> {
        let Some(test) = context.solve(test)? else {
            return Ok(None);
        };
        let structure = context.space_of(test.group).structure.as_ref();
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
        if let Some(tracer) = tracer {
            let ways = tracer.feedback(context.jury, &test)?.features;
            features.extend(ways.into_iter().map(|it| (it, OTHER_WEIGHT, None)));
        }
        Ok(Some(Self {
            test,
            features,
            traits,
        }))
    }

    fn features(&self) -> impl Iterator<Item = Feature> {
        self.features.iter().map(|(feature, ..)| *feature)
    }

    /// Where its features have no words, its rarest traits stand in.
    fn described(mut self, counts: &HashMap<Feature, usize>) -> (Candidate, String) {
        let mut phrases: Vec<_> = self.features.into_iter().filter_map(|it| it.2).collect();
        if phrases.is_empty() {
            (self.traits).sort_by_key(|it| counts.get(&Feature::of(it)).copied());
            phrases.push("a new way through the reference".into());
            phrases.extend(self.traits);
        }
        (self.test, phrases.iter().take(NAMED).join("; "))
    }
}
