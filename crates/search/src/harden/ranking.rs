//! Orders the worst cases of a subtask by what each adds to those before it.
//!
//! A format has far more worst cases than a suite has room for. Each is run at a small scale, and
//! those come first on which the reference does something new.

use super::Hardener;
use crate::answer_kinds::kinds_of;
use crate::deadline::Deadline;
use crate::feedback::Feature;
use crate::space::Space;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_generators::kit::Rng;
use casewright_problem::Problem;
use itertools::Itertools;
use rayon::prelude::*;
use regex_lite::Regex;
use std::cmp::Reverse;
use std::collections::HashSet;

/// What a pattern gains by a new kind of answer, by a new answer and by a new argument.
const KIND_GAIN: usize = 20;
const ANSWER_GAIN: usize = 4;
const SHAPE_GAIN: usize = 4;
/// The most that it gains by new ways through the reference, one for each.
const WAYS_GAIN: usize = 6;
/// The most that it gains by coming early among the classic cases.
const PLACE_GAIN: usize = 8;

/// Each attack by the name of its patterns, with the signs in a source of what it attacks.
const ATTACKS: [(&str, &str); 2] = [
    (
        "anti-hash",
        r"(?i)hash|dict|\bcounter\(|\bunique\b|(map|set)\s*<|\bset\(|=\s*\{\}\s*\n",
    ),
    ("anti-quicksort", r"(?i)quick|pivot|Arrays\.sort"),
];
/// At most one worst case in so many is an attack.
const ATTACK_SPACING: usize = 5;

/// What a pattern is like at a small scale.
struct Sketch {
    pattern: Pattern,
    place_gain: usize,
    /// Each with its gain. It is gained once, if any of the features is new.
    marks: Vec<(Vec<Feature>, usize)>,
    ways: Vec<Feature>,
}

impl Sketch {
    fn gain(&self, seen: &HashSet<Feature>) -> usize {
        let is_new = |feature: &&Feature| !seen.contains(feature);
        let marks = self.marks.iter();
        let new_marks = marks.filter(|(features, _)| features.iter().any(|it| is_new(&it)));
        let new_ways = self.ways.iter().filter(is_new).count();
        new_marks.map(|(_, gain)| gain).sum::<usize>() + new_ways.min(WAYS_GAIN)
    }

    fn features(&self) -> impl Iterator<Item = &Feature> {
        let marks = self.marks.iter().flat_map(|(features, _)| features);
        marks.chain(&self.ways)
    }
}

impl Hardener<'_> {
    /// The patterns after the first `taken`, the most telling first. Those that add nothing are left out.
    pub(super) fn ranked(
        &self,
        space: &Space<'_>,
        patterns: Vec<Pattern>,
        taken: usize,
        deadline: Deadline,
    ) -> Result<Vec<Pattern>> {
        let name = |pattern: &Pattern| space.patterns().map_or("", |it| it.name(pattern));
        let is_attack = |pattern: &Pattern| ATTACKS.iter().any(|it| it.0 == name(pattern));
        let (mut attacks, plain): (Vec<_>, Vec<_>) = patterns.into_iter().partition(is_attack);
        let apt = apt_attacks(self.context.jury.problem)?;
        attacks.retain(|pattern| apt.contains(&name(pattern)));

        let count = plain.len();
        let sketch = |(place, pattern)| {
            self.sketch(
                space,
                pattern,
                PLACE_GAIN * (count - place) / count,
                deadline,
            )
        };
        let sketches = plain.into_par_iter().enumerate().map(sketch);
        let mut sketches = sketches.collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        for sketch in sketches.drain(..taken.min(count)) {
            seen.extend(sketch.features());
        }
        let mut attacks = attacks.into_iter();
        let mut ranked = Vec::new();
        while let Some(best) = take_best(&mut sketches, &seen) {
            if ranked.len() % ATTACK_SPACING == 1 {
                ranked.extend(attacks.next());
            }
            seen.extend(best.features());
            ranked.push(best.pattern);
        }
        Ok(ranked)
    }

    /// A pattern that cannot be tried is known by its arguments alone.
    fn sketch(
        &self,
        space: &Space<'_>,
        pattern: Pattern,
        place_gain: usize,
        deadline: Deadline,
    ) -> Result<Sketch> {
        let arguments = space.patterns().map(|it| it.arguments(&pattern, None));
        let shapes = arguments.iter().flatten().map(Feature::of).collect();
        let drawn = space.scaled_down(&pattern, &mut Rng::new(0), deadline);
        let mut sketch = Sketch {
            pattern,
            place_gain,
            marks: vec![(shapes, SHAPE_GAIN)],
            ways: Vec::new(),
        };
        let Some(drawn) = drawn.filter(|it| !self.context.timeouts.rule_out(&it.input)) else {
            return Ok(sketch);
        };
        let Some(test) = self.context.solve_new(space, drawn.input)? else {
            return Ok(sketch);
        };
        let answer = test.answer.as_deref().unwrap_or_default();
        let kinds = kinds_of(answer, &test.input).into_iter().map(Feature::of);
        sketch.marks.push((kinds.collect(), KIND_GAIN));
        sketch.marks.push((vec![Feature::of(answer)], ANSWER_GAIN));
        if let Some(tracer) = self.tracer {
            sketch.ways = tracer.features(self.context.jury, &test)?;
        }
        Ok(sketch)
    }
}

fn take_best(sketches: &mut Vec<Sketch>, seen: &HashSet<Feature>) -> Option<Sketch> {
    sketches.retain(|sketch| sketch.gain(seen) > 0);
    let worth = |sketch: &&Sketch| Reverse(sketch.gain(seen) + sketch.place_gain);
    let best = sketches.iter().position_min_by_key(worth)?;
    Some(sketches.remove(best))
}

/// An attack is worth a test only if some solution of the problem uses what it attacks, or its like.
fn apt_attacks(problem: &Problem) -> Result<Vec<&'static str>> {
    let mut texts = String::new();
    for solution in &problem.solutions {
        let source = problem.source_of(&solution.program)?;
        texts.extend(source.files.keys().map(|path| source.text_of(path)));
    }
    let mut apt = Vec::new();
    for (name, signs) in ATTACKS {
        if Regex::new(signs)?.is_match(&texts) {
            apt.push(name);
        }
    }
    Ok(apt)
}
