//! Finds the rules that a validator program insists on.
//!
//! Inputs are drawn from the format. While the validator refuses some, the [candidate](candidates)
//! that explains most of those is added, if every file meets it. Files alone cannot tell a rule from
//! a habit, such as round sizes that are all even. So a rule stays only if the validator also
//! refuses what breaks that rule alone.

pub(super) mod candidates;
pub(super) mod patterns;
mod rule;

pub(super) use rule::{Adjacency, Demand, Habit, Rule, Use};

use super::guess::{Domain, round};
use super::probe::Validator;
use super::{Inference, Sample};
use casewright_validators::InputFormat;
use std::cmp::Reverse;

/// A trial draws this many inputs, or fewer once they hold `TRIAL_BYTES`.
const TRIAL_DRAWS: u64 = 40;
const TRIAL_BYTES: usize = 8 << 20;
/// Every candidate is tried on this much of the files and of a trial. Only the best meet the rest.
const SCREENED_BYTES: usize = 256 << 10;
/// The best meet this much of the smallest files and as much of the largest. Only the rules that the validator
/// insists on meet them all.
const WITNESS_BYTES: u64 = 4 << 20;
const MAX_TRIALS: usize = 16;
/// If this many rules make no input valid, the real one is not among the candidates.
const MAX_BLIND_RULES: usize = 6;
/// If a smaller share of the inputs is accepted in the end, some rule has not been found.
const EXPLAINED: f64 = 0.5;
/// How many inputs are drawn without a rule, in search of some that break it.
const BREAKING_DRAWS: u64 = 120;
/// The validator is asked about at most this many of those, and has to refuse each.
const REFUSALS: usize = 12;

/// Some drawn inputs, by the validator's answer.
#[derive(Default)]
struct Answers {
    accepted: Vec<Vec<u8>>,
    refused: Vec<Vec<u8>>,
}

impl Answers {
    fn accepted_share(&self) -> f64 {
        self.accepted.len() as f64 / (self.accepted.len() + self.refused.len()).max(1) as f64
    }
}

/// A rule, and the format that has no other.
struct Candidate {
    rule: Rule,
    format: InputFormat,
}

struct Search<'a> {
    inference: &'a Inference,
    /// The smallest first.
    samples: Vec<&'a Sample<'a>>,
    /// What inputs are drawn from.
    domains: &'a [Domain],
    proposals: &'a [Rule],
    rules: Vec<Rule>,
    /// How many of `rules` were settled before this search.
    settled: usize,
}

impl Inference {
    /// Adds the rules that make the validator accept more of what is drawn from `domains`.
    /// Returns whether it accepts any of that.
    pub(super) fn probe_rules(
        &mut self,
        samples: &[Sample<'_>],
        domains: &[Domain],
        accepts: Validator<'_>,
    ) -> Option<bool> {
        let proposals = candidates::all(self);
        let mut rules = self.rules.clone();
        let samples = samples.iter().collect();
        let accepts_any = self.add_rules(&mut rules, &proposals, samples, domains, accepts)?;
        self.rules = rules;
        Some(accepts_any)
    }

    /// Like [`Self::probe_rules`], but it adds some of `proposals` to `rules`.
    pub(super) fn add_rules(
        &self,
        rules: &mut Vec<Rule>,
        proposals: &[Rule],
        mut samples: Vec<&Sample<'_>>,
        domains: &[Domain],
        accepts: Validator<'_>,
    ) -> Option<bool> {
        samples.sort_by_key(|sample| sample.size);
        let mut search = Search {
            inference: self,
            samples,
            domains,
            proposals,
            rules: rules.clone(),
            settled: rules.len(),
        };
        let first = search.trial(accepts)?;
        let before = first.accepted_share();
        if first.refused.is_empty() {
            return Some(before > 0.0);
        }
        let after = search.run(first, accepts)?;
        if after > before {
            // While the real rule is unknown, a formula may only make it likelier to hold, as `N % 2 == 0` can.
            if after < EXPLAINED {
                let is_formula = |rule: &mut Rule| matches!(rule.demand, Demand::Require(_));
                search
                    .rules
                    .extract_if(search.settled.., is_formula)
                    .for_each(drop);
            }
            search.fit_to_every_file();
            *rules = search.rules;
        }
        Some(after.max(before) > 0.0)
    }
}

impl Search<'_> {
    /// Returns the share of inputs that are accepted under the rules that it ends with.
    fn run(&mut self, mut trial: Answers, accepts: Validator<'_>) -> Option<f64> {
        let mut candidates = self.candidates();
        for _ in 0..MAX_TRIALS {
            if trial.accepted.is_empty() && self.rules.len() >= self.settled + MAX_BLIND_RULES {
                return Some(0.0);
            }
            for input in screened(&trial.accepted) {
                candidates.retain_mut(|candidate| self.fit_to_input(candidate, input));
            }
            if let Some(rule) = self.take_best(&mut candidates, &trial.refused) {
                self.rules.push(rule);
            } else if trial.accepted.is_empty() || !self.drop_habits(&trial, accepts)? {
                return Some(trial.accepted_share());
            }
            trial = self.trial(accepts)?;
        }
        self.drop_habits(&trial, accepts)?;
        Some(self.trial(accepts)?.accepted_share())
    }

    /// Up to `count` inputs that meet `rules`. They end at the first that cannot be drawn, since
    /// finding that out is slow.
    fn draws(&self, rules: &[Rule], count: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        let format = self.inference.format_of(self.domains, rules);
        let work = self.inference.work();
        let mut bytes = 0;
        let inputs = (0..count).map_while(move |seed| work.draw(format.as_ref()?, seed));
        inputs.take_while(move |input| {
            let has_room = bytes < TRIAL_BYTES;
            bytes += input.len();
            has_room
        })
    }

    fn trial(&self, accepts: Validator<'_>) -> Option<Answers> {
        let mut trial = Answers::default();
        for input in self.draws(&self.rules, TRIAL_DRAWS) {
            if accepts(&input)? {
                trial.accepted.push(input);
            } else {
                trial.refused.push(input);
            }
        }
        Some(trial)
    }

    fn candidate(&self, rule: Rule) -> Option<Candidate> {
        let alone = std::slice::from_ref(&rule);
        let format = self.inference.format_of(&self.inference.domains, alone)?;
        Some(Candidate { rule, format })
    }

    /// Those that the small files meet.
    fn candidates(&self) -> Vec<Candidate> {
        let rules = self.proposals.iter().cloned();
        let mut candidates: Vec<_> = rules.filter_map(|rule| self.candidate(rule)).collect();
        let mut bytes = 0;
        for sample in &self.samples {
            bytes += sample.size;
            if bytes > SCREENED_BYTES as u64 {
                break;
            }
            let input = sample.bytes().unwrap_or_default();
            candidates.retain_mut(|candidate| self.fit_to_input(candidate, &input));
        }
        candidates
    }

    /// The smallest files, and then the largest.
    fn witnesses(&self) -> Vec<&Sample<'_>> {
        let fitting = |files: &mut dyn Iterator<Item = &&Sample<'_>>| {
            let mut bytes = 0;
            let has_room = |file: &&&Sample<'_>| {
                bytes += file.size;
                bytes - file.size < WITNESS_BYTES
            };
            files.take_while(has_room).count()
        };
        let (small, rest) = self.samples.split_at(fitting(&mut self.samples.iter()));
        let large = rest.iter().rev().take(fitting(&mut rest.iter().rev()));
        small.iter().chain(large).copied().collect()
    }

    /// Raises the limits of the new rules, or drops them, where a file that was no witness breaks them.
    fn fit_to_every_file(&mut self) {
        let inference = self.inference;
        let witnesses = self.witnesses();
        let mut others = self.samples.clone();
        others.retain(|&file| !witnesses.iter().any(|&it| std::ptr::eq(it, file)));
        for file in others {
            if self.rules.len() == self.settled {
                return;
            }
            let format = inference.format_of(&inference.domains, &self.rules[self.settled..]);
            if format.is_some_and(|it| inference.work.file_meets(&it, file)) {
                continue;
            }
            let new = self.rules.split_off(self.settled).into_iter();
            let mut candidates: Vec<_> = new.filter_map(|rule| self.candidate(rule)).collect();
            candidates.retain_mut(|candidate| self.fit_to_file(candidate, file));
            self.rules.extend(candidates.into_iter().map(|it| it.rule));
        }
    }

    fn fit_to_input(&self, candidate: &mut Candidate, input: &[u8]) -> bool {
        self.fit(candidate, |it| self.inference.work.meets(it, input))
    }

    fn fit_to_file(&self, candidate: &mut Candidate, file: &Sample<'_>) -> bool {
        self.fit(candidate, |it| self.inference.work.file_meets(it, file))
    }

    /// Whether a valid input `meets` the candidate, once its limit is raised as far as that takes.
    fn fit(&self, candidate: &mut Candidate, meets: impl Fn(&InputFormat) -> bool) -> bool {
        if meets(&candidate.format) {
            return true;
        }
        let Some(&mut limit) = candidate.rule.limit() else {
            return false;
        };
        let raised_to = |limit| {
            let mut rule = candidate.rule.clone();
            *rule.limit()? = limit;
            self.candidate(rule)
        };
        let steps: Vec<_> = round::ladder().filter(|&step| step > limit).collect();
        let too_low =
            steps.partition_point(|&step| raised_to(step).is_some_and(|it| !meets(&it.format)));
        let Some(raised) = steps.get(too_low).copied().and_then(raised_to) else {
            return false;
        };
        *candidate = raised;
        true
    }

    /// The candidate that most of the `refused` inputs break, among those that every witness meets.
    fn take_best(&self, candidates: &mut Vec<Candidate>, refused: &[Vec<u8>]) -> Option<Rule> {
        let work = &self.inference.work;
        let refused = screened(refused);
        let explained = |candidate: &Candidate| {
            let breaks = |input: &&&[u8]| !work.meets(&candidate.format, input);
            refused.iter().filter(breaks).count()
        };
        let mut scores: Vec<_> = candidates.iter().map(explained).collect();
        loop {
            // Of equals the first is taken, since plainer rules are proposed first.
            let best = (0..scores.len()).min_by_key(|&position| Reverse(scores[position]))?;
            if scores[best] == 0 || work.left() == 0 {
                return None;
            }
            let mut candidate = candidates.remove(best);
            let score = scores.remove(best);
            let mut witnesses = self.witnesses().into_iter();
            if !witnesses.all(|file| work.left() > 0 && self.fit_to_file(&mut candidate, file)) {
                continue;
            }
            // The large files may have raised its limit.
            let left = explained(&candidate);
            if left < score {
                candidates.insert(best, candidate);
                scores.insert(best, left);
                continue;
            }
            let rules = [&self.rules[..], &[candidate.rule.clone()]].concat();
            if self.draws(&rules, 2).count() == 2 {
                return Some(candidate.rule);
            }
        }
    }

    /// Drops the new rules that the validator does not insist on, and says whether there were any.
    fn drop_habits(&mut self, trial: &Answers, accepts: Validator<'_>) -> Option<bool> {
        // Where an unknown rule refuses most inputs, a few refusals are chance. Only a rule that
        // half of the inputs break is then worth the risk of being wrong.
        let (draws, least) = match trial.accepted.len() < trial.refused.len() {
            true => (2 * REFUSALS as u64, REFUSALS),
            false => (BREAKING_DRAWS, 1),
        };
        let count = self.rules.len();
        for position in self.settled..count {
            let position = position - (count - self.rules.len());
            let rule = self.rules.remove(position);
            if self.refusals(&rule, draws, accepts)? >= least {
                self.rules.insert(position, rule);
            }
        }
        Some(self.rules.len() < count)
    }

    /// How many inputs the validator refuses that meet the other rules and break this one; 0 if it
    /// accepts any.
    fn refusals(&self, rule: &Rule, draws: u64, accepts: Validator<'_>) -> Option<usize> {
        let Some(Candidate { format, .. }) = self.candidate(rule.clone()) else {
            return Some(0);
        };
        let drawn = self.draws(&self.rules, draws);
        let mut refusals = 0;
        let breaking = drawn.filter(|input| !self.inference.work.meets(&format, input));
        for input in breaking.take(REFUSALS) {
            if accepts(&input)? {
                return Some(0);
            }
            refusals += 1;
        }
        Some(refusals)
    }
}

/// The smallest of `inputs`: one, and as many more as fit into `SCREENED_BYTES`.
fn screened(inputs: &[Vec<u8>]) -> Vec<&[u8]> {
    let mut inputs: Vec<_> = inputs.iter().map(Vec::as_slice).collect();
    inputs.sort_by_key(|input| input.len());
    let mut bytes = 0;
    let fitting = inputs.iter().take_while(|input| {
        bytes += input.len();
        bytes <= SCREENED_BYTES
    });
    inputs.truncate(fitting.count().max(1));
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::infer;

    #[test]
    fn a_tree_is_built_as_its_text_is_parsed() {
        for file in [
            "3 2\n10 70 25\n4 5 6\n",
            "5\n1 1 2 3\n0.5 -1.25 abba\n",
            "4 4\n2 1 7\n2 3 9\n3 4 1\n4 2 8\n",
            "4\n0 1\n1 2\n1 3\n",
            "2 4\n.S#-\n#.'.\n",
            "2\n31/12 a 3 4\n07/01 bc 5 6\n",
            "2 3\nab cd ef\ngh ij kl\n",
            "2\n2\n90 10 20 30\n50 60 70 80\nab\n1\n11 12 13 14\nba\n",
            "4\npush 50\npush 70\npop\npush 20\n",
            "70 20\n30 40 50\n55\n0\n",
        ] {
            let inference = infer(&[Sample::from_bytes("", file.into())]).unwrap();
            let mut sound = 0;
            for rule in candidates::all(&inference) {
                let tree = crate::tree::build(&inference, &inference.domains, &[rule]);
                let built = &tree.format;
                let text = tree.format.source();
                let parsed = InputFormat::parse(text);
                assert_eq!(parsed.is_ok(), tree.is_sound, "{text}");
                let shape = |it: &InputFormat| format!("{:?}", (&it.body, &it.names, &it.indexed));
                if let Ok(parsed) = parsed {
                    assert_eq!(shape(&parsed), shape(built), "{text}");
                    sound += 1;
                }
            }
            assert!(sound > 0, "{file}");
        }
    }
}
