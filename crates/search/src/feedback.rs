//! What one run says about an input, beyond whether it passes.

use super::answer_kinds::kinds_of;
use super::candidates::Candidate;
use super::solver::Solver;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::task::{self, needs};
use casewright_run::process;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;
use std::time::Duration;

/// A run that takes longer is simply among the costliest.
const MAX_TIME: Duration = Duration::from_millis(500);
/// What a basic block is taken to cost.
const BLOCK_SECONDS: f64 = 1e-9;

/// Something that a run did, or that an input has. Only whether two are equal means anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Feature(u64);

impl Feature {
    pub(super) fn of(what: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        what.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub(super) struct Feedback {
    /// Its edges with their rough hit counts, or else what its output was like.
    pub(super) features: Vec<Feature>,
    /// In seconds. For a traced program it is counted in blocks, and the same in every run.
    pub(super) cost: f64,
    pub(super) comparisons: Vec<[i64; 2]>,
}

/// Runs a solution for its feedback: traced where its language allows, and as it is otherwise.
pub(super) struct Tracer {
    solver: Solver,
    traced: OnceLock<Option<Solver>>,
}

impl Tracer {
    pub(super) fn new(solver: &Solver) -> Self {
        Self {
            solver: solver.clone(),
            traced: OnceLock::new(),
        }
    }

    /// The first call builds it.
    pub(super) fn traced(&self, jury: &Jury<'_>) -> Option<&Solver> {
        let build = || {
            if !needs::has_single_output(jury.problem) {
                return None;
            }
            match self.solver.program.traced(jury.env)? {
                Ok(program) => Some(Solver::new(jury, program)),
                Err(_) if process::interrupted() => None,
                Err(error) => {
                    tracing::debug!("{error:#}");
                    jury.env.progress.note(&format!(
                        "{} cannot be built for tracing, which needs GCC 12 or Clang, so only its \
                         output guides the search; --verbose says more",
                        self.solver.program.label
                    ));
                    None
                }
            }
        };
        self.traced.get_or_init(build).as_ref()
    }

    /// For an input that this solution has answered. Without tracing, that answer is all there is to see.
    pub(super) fn features(&self, jury: &Jury<'_>, test: &Candidate) -> Result<Vec<Feature>> {
        match (self.traced(jury), &test.answer) {
            (None, Some(answer)) if needs::has_single_output(jury.problem) => {
                Ok(of_output(answer, &test.input))
            }
            _ => Ok(self.feedback(jury, test)?.features),
        }
    }

    pub(super) fn feedback(&self, jury: &Jury<'_>, candidate: &Candidate) -> Result<Feedback> {
        let solver = self.traced(jury).unwrap_or(&self.solver);
        let mut limits = solver.limits;
        limits.cpu = limits.cpu.min(MAX_TIME);
        let mut case = candidate.case(jury);
        case.answer = None;
        let attempt = task::attempt(&jury.warm(), &solver.program, case, &limits);
        let attempt = match attempt {
            Ok(attempt) => attempt,
            // Feedback is only a hint. The run that judges this input meets the fault too.
            Err(error) => return error.into_fault().map(|_| Feedback::default()),
        };
        let Some(trace) = attempt.trace else {
            return Ok(Feedback {
                features: of_output(&attempt.output, &candidate.input),
                cost: attempt.outcome.seconds,
                comparisons: Vec::new(),
            });
        };
        // Once, twice and three times are worth telling apart; beyond that, only each doubling.
        let feature = |(edge, hits): (_, u32)| Feature::of((edge, hits.min(2 + hits.ilog2())));
        Ok(Feedback {
            features: trace.edges.into_iter().map(feature).collect(),
            cost: trace.blocks as f64 * BLOCK_SECONDS,
            comparisons: trace.comparisons,
        })
    }
}

fn of_output(output: &[u8], input: &[u8]) -> Vec<Feature> {
    let sizes = [output, input].map(|text| text.len().checked_ilog2());
    let kinds = kinds_of(output, input).into_iter();
    kinds.map(|kind| Feature::of((kind, sizes))).collect()
}
