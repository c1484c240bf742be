//! Adds found inputs to a problem as tests: a recipe where there is one, or else a file. An input on
//! which the accepted solutions do not agree becomes a question instead.
//!
//! `stress --save` lists its find in [`manifest`], and `harden` lists its own in [`hardened`].

mod folder_lock;
mod hardened;
mod manifest;
mod package;
mod questions;
mod vote;

pub use folder_lock::FolderLock;
pub use hardened::Undone;
pub(crate) use hardened::seal;
pub use package::PackageFiles;
pub use questions::Question;
pub(crate) use vote::is_sanitizer_report;

use super::candidates::Candidate;
use super::context::Context;
use super::deadline::Deadline;
use super::dispute::Dispute;
use super::space::{ONLY_SUMMED, counts_in, group_at, takes_tests};
use anyhow::{Context as _, Result, bail, ensure};
use casewright_problem::lock::{Entry, Lock};
use casewright_problem::names::{InnerPath, Name, TestName, first_free};
use casewright_problem::suite;
use casewright_problem::task::{Reference, needs};
use casewright_problem::{DEFAULT_SEED, FOUND, Origin, Problem};
use casewright_run::digest::Digest;
use casewright_run::files;
use std::collections::HashMap;
use std::time::Duration;
use vote::{Doubt, Voters};

const UNANSWERED: &str = "the input cannot become a test, since no solution has given its answer";
const CHANGED: &str = "the groups of problem.toml have changed since it was read";
/// Questions are shrunk for this long, even after a search's time is up.
const OVERTIME: Duration = Duration::from_secs(5);

pub struct Saver<'a> {
    context: &'a Context<'a>,
    lock: &'a FolderLock,
    /// The suite as it stands, finds included.
    entries: Vec<Entry>,
    voters: Voters<'a>,
    /// The shortest input for each cause of doubt.
    doubts: Vec<Doubt>,
    /// The questions that were open at the start.
    earlier_questions: Vec<Question>,
}

/// A test whose files are written, and which no list names yet.
struct Unlisted {
    entry: Entry,
    about: String,
}

impl<'a> Saver<'a> {
    pub fn new(context: &'a Context<'a>, lock: &'a FolderLock) -> Result<Self> {
        Ok(Self {
            context,
            lock,
            entries: context.suite.lock.tests.clone(),
            voters: Voters::of(context)?,
            doubts: Vec::new(),
            earlier_questions: questions::open(context.jury.problem, &lock.folder)?,
        })
    }

    /// Shrinks and writes the questions that have come up, and returns all that are open.
    pub fn questions(mut self) -> Result<Vec<Question>> {
        self.write_questions(Deadline::after(OVERTIME))?;
        questions::open(self.context.jury.problem, &self.lock.folder)
    }

    /// Returns the files with their inputs.
    fn write_questions(&mut self, deadline: Deadline) -> Result<Vec<InnerPath>> {
        let jury = self.context.jury;
        for deferred in self.context.faults.take() {
            self.note(Doubt::from(deferred));
        }
        jury.env.progress.begin("Shrinking questions", 0);
        let mut shrunk = Vec::new();
        for doubt in self.doubts.drain(..) {
            let overtime = deadline.max(Deadline::after(OVERTIME));
            shrunk.push(self.voters.shrink(doubt, overtime)?);
        }
        questions::write(jury.problem, &self.lock.folder, &shrunk)
    }

    /// Takes a vote on a settled test, and notes what speaks against it.
    pub(super) fn is_sure(&mut self, test: &Candidate) -> Result<bool> {
        let doubts = self.voters.vote(test)?;
        let is_sure = doubts.is_empty();
        for doubt in doubts {
            self.note(doubt);
        }
        Ok(is_sure)
    }

    /// Whether an accepted solution has given another answer to some input, or crashed on it.
    pub(super) fn has_seen_dissent(&self) -> bool {
        self.doubts.iter().any(Doubt::is_dissent)
    }

    /// If there is one, no input is sure, so a solution that is slow on one is no longer asked about.
    pub(super) fn dispute(&mut self) -> Result<Option<Dispute>> {
        let dispute = self.voters.dispute()?;
        if dispute.is_some() {
            self.doubts.retain(|doubt| !doubt.is_about_limits());
        }
        Ok(dispute)
    }

    fn note(&mut self, doubt: Doubt) {
        match self.doubts.iter_mut().find(|known| known.is_like(&doubt)) {
            Some(known) if doubt.test.input.len() < known.test.input.len() => *known = doubt,
            Some(_) => {}
            None => self.doubts.push(doubt),
        }
    }

    /// Whether a test with this input counts in its group.
    pub(super) fn has(&self, test: &Candidate) -> bool {
        let problem = self.context.jury.problem;
        let counts = |entry: &Entry| {
            let group = problem.group_index(&entry.name.group).ok();
            test.group.is_none_or(|own| counts_in(problem, group, own))
        };
        self.with_input(test).any(counts)
    }

    /// In the first subtask that it fits, since a test outside the subtasks costs nobody any points.
    pub(super) fn placed(&self, mut test: Candidate) -> Result<Candidate> {
        let (jury, problem) = (self.context.jury, self.context.jury.problem);
        let own = group_at(problem, test.group);
        let arguments = own.map(|group| group.judging_args()).unwrap_or_default();
        for (index, group) in problem.groups.iter().enumerate() {
            // Other arguments could give other verdicts.
            let is_open =
                group.is_worth_points() && takes_tests(group) && group.judging_args() == arguments;
            let admit = || jury.admit_unsolved(test.input.clone(), Some(group));
            if is_open && admit()?.is_ok() {
                // A recipe gives other bytes under other constraints.
                test.recipe.take_if(|_| test.group != Some(index));
                test.group = Some(index);
                break;
            }
        }
        Ok(test)
    }

    fn with_input(&self, test: &Candidate) -> impl Iterator<Item = &Entry> {
        let input = Digest::of(&test.input);
        self.entries.iter().filter(move |it| it.input == input)
    }

    /// Writes the files of a solved input for its own group, unless it is in doubt. The caller then
    /// lists it and [enters](Self::enter) it, each in one step, so that the problem is always whole.
    fn write(&mut self, test: &Candidate, stem: &str, about: &str) -> Result<Option<Unlisted>> {
        let problem = self.context.jury.problem;
        let group = group_at(problem, test.group);
        ensure!(group.is_none_or(takes_tests), ONLY_SUMMED);
        ensure!(test.answer.is_some(), UNANSWERED);
        let test = &self.context.settle(test.clone())?.context(UNANSWERED)?;
        let answer = test.answer.as_ref().context(UNANSWERED)?;
        let is_asked = |question: &Question| question.input == test.input;
        if self.earlier_questions.iter().any(is_asked) || !self.is_sure(test)? {
            return Ok(None);
        }
        let name = self.free_name(stem);
        let path = format!("tests/{FOUND}/{name}");
        let beside = self.context.stores_answers().then_some("ans");
        let origin = match &test.recipe {
            Some(recipe) if self.takes_recipe(test) => Origin::Recipe(recipe.clone()),
            _ => Origin::File(unlisted_file(problem, &path, beside)?),
        };
        if let Origin::File(file) = &origin {
            files::write_atomically(&self.lock.folder.join(&**file), &test.input)?;
        }
        if let Some(ending) = beside {
            files::write_atomically(&self.lock.folder.join(format!("{path}.{ending}")), answer)?;
        }
        let entry = Entry {
            name: TestName {
                group: group.map_or_else(|| Name::like(FOUND), |it| it.name.clone()),
                test: name.try_into()?,
            },
            origin,
            input: Digest::of(&test.input),
            answer: self.locked_answer(test, answer),
        };
        let about = match problem.unchecked.is_empty() && problem.unchecked_rules().is_empty() {
            true => about.to_owned(),
            false => format!("{about} (its input is unchecked)"),
        };
        Ok(Some(Unlisted { entry, about }))
    }

    /// Puts a test that is listed now into the lock.
    fn enter(&mut self, entry: Entry) -> Result<TestName> {
        let name = entry.name.clone();
        self.entries.push(entry);
        self.record_lock()?;
        Ok(name)
    }

    pub(super) fn record_lock(&self) -> Result<()> {
        let problem = self.context.jury.problem.reload()?;
        let names = problem.tests.iter().map(|test| &test.name);
        let positions: HashMap<_, _> = names.zip(0..).collect();
        let mut entries = self.entries.clone();
        entries.sort_by_key(|entry| positions.get(&entry.name).copied().unwrap_or(0));
        let lock = Lock::new(problem.name.clone(), DEFAULT_SEED, entries);
        suite::record(&problem, &lock).map(drop)
    }

    /// Whether its recipe would give the same test again.
    fn takes_recipe(&self, test: &Candidate) -> bool {
        let problem = self.context.jury.problem;
        let is_narrow = |group: usize| !problem.groups[group].constraints.is_empty();
        let is_narrowed = test.group.is_none() && problem.group_index(FOUND).is_ok_and(is_narrow);
        !self.context.stores_answers() && !is_narrowed
    }

    /// Version 1 ships the reference's output, even where an answer is stored.
    fn locked_answer(&self, test: &Candidate, answer: &[u8]) -> Digest {
        let (jury, problem) = (self.context.jury, self.context.jury.problem);
        let ships_output = needs::ships_reference_output(problem);
        let solve = || Reference::of(jury)?.solve(&test.input, group_at(problem, test.group));
        // A reference that fails here is for `build` to report.
        let output = (ships_output && self.context.replaces_answers()).then(|| solve().ok());
        Digest::of(output.flatten().as_deref().unwrap_or(answer))
    }

    fn free_name(&self, stem: &str) -> String {
        let folder = self.lock.folder.join("tests").join(FOUND);
        first_free(stem, |name| {
            let has_file = |ending| folder.join(format!("{name}.{ending}")).exists();
            let mut tests = self.entries.iter().map(|entry| &entry.name.test);
            !["in", "input", "ans", "out"].into_iter().any(has_file)
                && !tests.any(|test| test.eq_ignore_ascii_case(name))
        })
    }
}

/// A path for a new input that no `files` pattern of the manifest takes, since that would make a
/// test of it unasked. `beside` is the ending of a file that goes with it.
fn unlisted_file(problem: &Problem, stem: &str, beside: Option<&str>) -> Result<InnerPath> {
    let pattern_for = |ending: &str| problem.pattern_taking(&format!("{stem}.{ending}"));
    let ending = match pattern_for("in") {
        None => "in",
        Some(_) => "input",
    };
    if let Some(pattern) = pattern_for(ending).or_else(|| beside.and_then(pattern_for)) {
        bail!(
            "{} cannot be saved, since `files = \"{pattern}\"` would make a further test of it; \
             narrow that pattern",
            problem.folder.show(stem)
        );
    }
    format!("{stem}.{ending}").try_into()
}
