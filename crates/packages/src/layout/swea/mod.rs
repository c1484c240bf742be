//! The SW Expert Academy style: a single input, which has room for only some of the suite's cases.

mod candidates;
mod choice;
mod trial;

use crate::export::Package;
use anyhow::{Context, Result, bail};
use candidates::{Candidates, Feature};
use casewright_generators::Cases;
use casewright_problem::Verdict;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::Reference;
use itertools::{Itertools, izip};
use rayon::prelude::*;
use std::collections::HashSet;
use trial::{Contestant, Evidence};

/// The cases to choose from, and the solutions that a choice is tried on.
struct Selector<'a> {
    jury: &'a Jury<'a>,
    candidates: Candidates<'a>,
    contestants: Vec<Contestant<'a>>,
}

/// A choice of cases, and how the solutions do on it.
struct Selection {
    cases: Vec<usize>,
    input: Vec<u8>,
    answer: Vec<u8>,
    /// By contestant.
    verdicts: Vec<Verdict>,
}

pub(super) fn write(package: &mut Package<'_>) -> Result<()> {
    let format = package.problem.format_for("the swea format")?;
    let structure = Cases::stated(format).or_else(|| Cases::guessed(format));
    let name = package.problem.name();
    let structure = structure.with_context(|| {
        format!("the swea format needs a count of cases followed by the cases, and {name} has one case a file")
    })?;
    let mut selector = Selector {
        jury: package.jury,
        candidates: Candidates::gather(package, format, structure)?,
        contestants: Contestant::all(package.jury)?,
    };
    let evidence = selector.find_rejections(package.suite)?;
    let selection = selector.settle(evidence)?;
    selector.review(package, &selection)?;
    package.add("input.txt", selection.input);
    package.add("output.txt", selection.answer);
    package.holds_only_tests();
    super::plain::add_checker(package)
}

impl Selector<'_> {
    /// Works on all contestants in parallel, with a step of progress for each.
    fn with_each<T: Send>(
        &self,
        activity: &str,
        work: impl Fn(&Contestant<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let progress = &self.jury.env.progress;
        progress.begin(activity, self.contestants.len());
        let results = self.contestants.par_iter().with_max_len(1).map(&work);
        results.inspect(|_| progress.step()).collect()
    }

    /// Marks each case with the wrong solutions that it rejects.
    fn find_rejections(&mut self, suite: &Suite) -> Result<Vec<Evidence>> {
        let evidence =
            self.with_each("Weighing cases", |it| it.examine(suite, &self.candidates))?;
        let cases = &mut self.candidates.cases;
        for (index, found) in evidence.iter().enumerate() {
            for &case in &found.cases {
                cases[case].features.push(Feature::Rejects(index));
            }
        }
        Ok(evidence)
    }

    /// Chooses again while a wrong solution passes that could be stopped, or a right one is too slow and cases can go.
    fn settle(&self, mut evidence: Vec<Evidence>) -> Result<Selection> {
        let mut pinned = Vec::new();
        let mut wanted = self.candidates.structure.capacity().1;
        for (contestant, found) in self.contestants.iter().zip(&mut evidence) {
            if found.cases.is_empty()
                && let Some(test) = found.first_test.take()
            {
                pinned.push(contestant.narrow(&self.candidates, test)?);
            }
        }
        loop {
            pinned.sort_by_key(|run| run.len());
            let selection = self.try_out(choice::choose(&self.candidates, &pinned, wanted))?;
            let pins = pinned.len();
            let mut too_slow = false;
            for (contestant, &verdict, found) in
                izip!(&self.contestants, &selection.verdicts, &mut evidence)
            {
                too_slow |= verdict == Verdict::TimeLimit && contestant.must_pass();
                if verdict == Verdict::Accepted
                    && let Some(test) = found.first_test.take()
                {
                    pinned.push(contestant.narrow(&self.candidates, test)?);
                }
            }
            if too_slow && wanted > 0 && selection.cases.len() <= wanted.max(1) {
                wanted = selection.cases.len() * 2 / 3;
            } else if pinned.len() == pins {
                return Ok(selection);
            }
        }
    }

    fn try_out(&self, cases: Vec<usize>) -> Result<Selection> {
        let input = self.candidates.join(cases.iter().copied());
        let validity = self.jury.validate_strictly(&input)?;
        if let Err(invalid) = validity {
            let reason = invalid.message();
            bail!("the cases do not make a valid input together: {reason}");
        }
        let answer = Reference::of(self.jury)?.solve(&input, None)?;
        Ok(Selection {
            verdicts: self.with_each("Trying the file", |it| it.verdict(&input, &answer))?,
            cases,
            input,
            answer,
        })
    }

    /// Refuses a file that a right solution fails on, and says what else it lacks of the suite.
    fn review(&self, package: &mut Package<'_>, selection: &Selection) -> Result<()> {
        let mut wrong = 0;
        let mut rejected = 0;
        for (contestant, &verdict) in self.contestants.iter().zip(&selection.verdicts) {
            let declared = contestant.declared;
            let source = &declared.program.source;
            let passes = verdict == Verdict::Accepted;
            if contestant.must_pass() && !passes {
                let what = format!("these tests as one file, on which {source} gets {verdict}");
                return Err(package.refusal(what, "mend that solution, or raise the limits"));
            }
            wrong += usize::from(!declared.is_right());
            rejected += usize::from(!declared.is_right() && !passes);
            if declared.is_right() != passes && !declared.expect.contains(&verdict) {
                package.warn(format!(
                    "{source} gets {verdict} on input.txt, against its declared verdict"
                ));
            }
        }
        self.report_gaps(package, selection);
        let kept = selection.cases.iter().unique().count();
        let all = self.candidates.cases.len();
        if kept < all {
            package.warn(format!(
                "input.txt keeps {kept} of the suite's {all} cases, and rejects {rejected} of {wrong} wrong solutions"
            ));
        }
        Ok(())
    }

    /// Names the bounds and the groups that no chosen case stands for.
    fn report_gaps(&self, package: &mut Package<'_>, selection: &Selection) {
        let candidates = &self.candidates;
        let coverage = candidates.format.validate(&selection.input).ok();
        let bounds = candidates.bounds.iter();
        let missed = bounds.filter(|bound| !coverage.iter().any(|it| bound.is_reached_by(it)));
        let missed = missed.map(|bound| bound.name()).join(", ");
        if !missed.is_empty() {
            package.warn(format!(
                "input.txt misses bounds that the suite reaches: {missed}"
            ));
        }
        let cases = selection.cases.iter().map(|&case| &candidates.cases[case]);
        let features: HashSet<_> = cases.flat_map(|case| &case.features).collect();
        for (index, group) in package.problem.groups.iter().enumerate() {
            if !features.contains(&Feature::Group(index)) {
                package.warn(format!("input.txt has no case of the group {}", group.name));
            }
        }
    }
}
