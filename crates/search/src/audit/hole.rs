//! An input that tells more about a declared solution than was known, and the command that shows it again.

use crate::candidates::Candidate;
use crate::context::Context;
use crate::faults::keep_input;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::judge::{Entrant, Extent, Freshness, Judge};
use casewright_run::files::shell_word;
use serde::Serialize;

/// A command spells out an input of up to this many bytes.
const SPELLED_BYTES: usize = 200;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HoleKind {
    /// An accepted solution gives a wrong answer or crashes.
    AcceptedFails,
    /// Accepted solutions do so on many random inputs, which then most likely break the statement.
    RuleMissing,
    /// The reference crashes, or the checker breaks down.
    JuryFails,
    /// A solution that is declared wrong does too well on the suite.
    WrongPasses,
    /// An accepted solution is over the time or memory limit.
    AcceptedOverLimit,
}

impl HoleKind {
    pub(super) fn of_accepted(verdict: Verdict) -> Self {
        match verdict.is_over_limit() {
            true => Self::AcceptedOverLimit,
            false => Self::AcceptedFails,
        }
    }
}

/// A valid input that shows something which the suite does not.
#[derive(Debug, Serialize)]
pub struct Hole {
    pub kind: HoleKind,
    pub what: String,
    /// Whether the problem's own format or validators vouch for the input, and not just a guess.
    pub confirmed: bool,
    /// The length of the input.
    pub bytes: usize,
    /// The input, if it is short.
    pub input: Option<String>,
    /// Shows the hole again.
    pub command: String,
    /// The label of the program that it speaks against.
    #[serde(skip)]
    pub(super) culprit: String,
}

impl Hole {
    /// The least is the most worth a look.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.confirmed, self.kind, self.bytes)
    }

    /// One for each accepted solution that fails a test which the suite already has.
    pub(super) fn in_suite(context: &Context<'_>) -> Result<Vec<Self>> {
        let (jury, suite) = (context.jury, context.suite);
        let mut accepted = Entrant::declared(jury)?;
        accepted.retain(|it| it.declared.is_some_and(|it| it.must_be_accepted()));
        accepted.retain(|it| it.source().is_some() && it.missing_tool(jury).is_none());
        let judge = Judge {
            freshness: Freshness::Remembered,
            ..Judge::new(jury, suite, Extent::UntilFailure)
        };
        let mut holes = Vec::new();
        for (entrant, judgement) in accepted.iter().zip(judge.judge_all(&accepted)?) {
            let failure = judgement.first_failure();
            let Some((test, outcome)) = failure.filter(|_| !judgement.is_as_expected()) else {
                continue;
            };
            let (label, input) = (entrant.label(), suite.input(test)?);
            holes.push(Self {
                kind: HoleKind::of_accepted(outcome.verdict),
                what: format!(
                    "{label} is declared to be accepted, but gets {} on the test {}: {}",
                    outcome.verdict, jury.problem.tests[test].name, outcome.reason
                ),
                confirmed: true,
                bytes: input.len(),
                input: if_short(&input).map(String::from),
                command: judge.command(entrant, test),
                culprit: label.into(),
            });
        }
        Ok(holes)
    }

    pub(super) fn new(
        context: &Context<'_>,
        kind: HoleKind,
        what: String,
        solution: &str,
        test: &Candidate,
    ) -> Result<Self> {
        let problem = context.jury.problem;
        let mut command = format!(
            "casewright stress {} {}",
            problem.handle,
            shell_word(solution)
        );
        if let Some(group) = group_at(problem, test.group)
            && test.group != context.widest().group
        {
            command += &format!(" --group {}", group.name);
        }
        let text = if_short(&test.input);
        // These would mean something else to the shell or to `printf`.
        let is_plain = |text: &&str| !text.contains(['\'', '\\', '%']);
        command = match text.filter(is_plain) {
            Some(text) => format!(
                "printf -- '{}' | {command} --input -",
                text.replace('\n', "\\n")
            ),
            None => format!(
                "{command} --input {}",
                keep_input(context.jury, &test.input)?
            ),
        };
        Ok(Self {
            kind,
            what,
            confirmed: problem.confirms_inputs(),
            bytes: test.input.len(),
            input: text.map(String::from),
            command,
            culprit: solution.into(),
        })
    }
}

fn if_short(input: &[u8]) -> Option<&str> {
    str::from_utf8(input)
        .ok()
        .filter(|it| it.len() <= SPELLED_BYTES)
}
