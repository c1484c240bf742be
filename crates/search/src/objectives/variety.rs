//! Few small inputs that differ as much as possible: in what is special about them, in the kind of
//! their answers, and in the ways that they take through the reference.

use crate::answer_kinds::{about_rest, about_start};
use crate::candidates::Candidate;
use crate::context::Context;
use crate::deadline::Deadline;
use crate::engine::{Engine, Round};
use crate::feedback::{Feature, Tracer};
use anyhow::Result;
use itertools::Itertools;
use std::cmp::Reverse;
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
struct Profile {
    test: Candidate,
    /// Each with its weight, and with the phrases that say it, if any.
    features: Vec<(Feature, usize, Vec<String>)>,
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
    for test in known.take_while(|_| !deadline.has_passed()) {
        let profile = observe(context.test(test)?)?;
        covered.extend(profile.iter().flat_map(Profile::features));
    }
    let mut counts: HashMap<Feature, usize> = HashMap::new();
    let mut rivals = Vec::new();
    while let Some(round) = engine.next_round(&Round::of(100), deadline, observe)? {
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
    let mut said = HashSet::new();
    while chosen.len() < wanted
        && let Some(best) = take_best(&mut rivals, &covered)
    {
        covered.extend(best.features());
        chosen.push(best.described(&counts, &mut said));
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
        let named = |weight, phrases: Vec<String>| (Feature::of(&phrases), weight, phrases);
        let mut features = Vec::new();
        features.extend(
            traits
                .iter()
                .map(|it| named(TRAIT_WEIGHT, vec![it.clone()])),
        );
        // A dialogue may have no answer to speak of.
        if let Some(answer) = answer.filter(|it| !it.is_empty()) {
            let first = about_start(answer, &test.input);
            features.insert(0, named(ANSWER_WEIGHT, vec![first.clone()]));
            let later = about_rest(answer, &test.input).into_iter();
            features.extend(later.map(|it| named(TRAIT_WEIGHT, vec![it])));
            let with_answer = |it: &String| named(OTHER_WEIGHT, vec![it.clone(), first.clone()]);
            features.extend(traits.iter().map(with_answer));
        }
        if let Some(tracer) = tracer {
            let ways = tracer.features(context.jury, &test)?;
            features.extend(ways.into_iter().map(|it| (it, OTHER_WEIGHT, Vec::new())));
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

    /// Where its new features have few words, its traits stand in: the rarest of those not `said` yet.
    fn described(
        mut self,
        counts: &HashMap<Feature, usize>,
        said: &mut HashSet<String>,
    ) -> (Candidate, String) {
        let count = |it: &String| counts.get(&Feature::of([it].as_slice())).copied();
        self.traits.sort_by_key(|it| (said.contains(it), count(it)));
        let features = self.features.into_iter();
        let new = features.flat_map(|(.., phrases)| phrases).collect_vec();
        let start = match new.is_empty() {
            true => "A small case that the reference treats differently",
            false => "A small case",
        };
        let phrases = new.into_iter().chain(self.traits).unique();
        let phrases = phrases.take(NAMED).collect_vec();
        let about = match &phrases[..] {
            [] => start.into(),
            [only] => format!("{start}, where {only}"),
            [most @ .., last] => format!("{start}, where {} and {last}", most.join(", ")),
        };
        said.extend(phrases);
        (self.test, about)
    }
}
