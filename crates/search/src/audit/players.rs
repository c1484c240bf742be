//! Broken players, which the jury of a dialogue has to reject without failing itself.
//!
//! Each says a fixed text: nonsense from the start, or a right solution's side with a damaged end.

use super::damage::{Damaged, EXTRA_TOKEN, HUGE_DIGITS, damage};
use super::probe::{Probe, Response};
use super::smallest_tests;
use crate::answers::Answers;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{self, Case};
use casewright_run::process::Side;
use casewright_run::program::{Build, Program, Source};

const PLAYER: &str = include_str!("player.c");
const SCRIPT: &str = "script";
/// How often a player says its first line, to run past any limit on queries.
const REPETITIONS: usize = 2000;

pub(super) fn probes(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Probe>> {
    let (problem, mut probes) = (jury.problem, Vec::new());
    let Some(mut player) = compile(jury)? else {
        return Ok(probes);
    };
    let right_solution = Answers::of(jury, suite, None)?.solution(jury);
    for test in smallest_tests(suite) {
        let (input, answer) = (suite.input(test)?, suite.answer(test)?);
        let group = Some(problem.group_of(test));
        let dialogue = right_solution.as_ref();
        let dialogue = dialogue.map(|it| it.dialogue(&input, Some(&answer), group));
        let right = dialogue
            .transpose()?
            .map(|it| it.first_pass_of(Side::Solution));
        for script in scripts(&right.unwrap_or_default()) {
            let name = format!("{}, {}", problem.tests[test].name, script.kind);
            player.set_data(SCRIPT, script.text);
            let case = Case::new(&input, &answer).in_group(group);
            let attempt = task::attempt(jury, &player, case, &problem.limits(""));
            let outcome = attempt.map(|attempt| attempt.outcome);
            let is_partial = outcome
                .as_ref()
                .is_ok_and(|it| it.verdict == Verdict::Partial);
            let probe = match (is_partial, script.is_surely_wrong) {
                (true, _) => Probe::new(name, Response::Doubtful, "it gets points"),
                (_, true) => Probe::new(name, Response::Failed, "it is accepted"),
                (_, false) => Probe::new(name, Response::Doubtful, "it is accepted; may it be?"),
            };
            probes.push(probe.unless_refused(outcome.map(|it| it.share > 0.0))?);
        }
    }
    Ok(probes)
}

/// With no grader, so that it speaks to the jury itself. `None` if there is no C compiler.
fn compile(jury: &Jury<'_>) -> Result<Option<Program>> {
    let problem = jury.problem;
    let source = Source::standalone("player.c", PLAYER.as_bytes());
    if let Some(lack) = jury.env.missing_tool(source.language(&problem.languages)?) {
        jury.env
            .progress
            .warn(&format!("no broken players are tried: {lack}"));
        return Ok(None);
    }
    let limits = problem.limits("");
    Ok(Some(jury.env.compile(
        &source,
        &problem.languages,
        Build::Plain,
        &limits,
    )?))
}

/// `right` is empty if no right solution is known, or if it had nothing to say.
fn scripts(right: &[u8]) -> Vec<Damaged> {
    let mut scripts = damage(right);
    scripts.extend([
        Damaged::new("a word at once", "casewright\n"),
        Damaged::new("a negative number at once", "-2000000000\n"),
        Damaged::new("a huge number at once", "9".repeat(HUGE_DIGITS) + "\n"),
    ]);
    for script in &mut scripts {
        // The jury may stop listening once it has heard enough.
        script.is_surely_wrong &= !right.is_empty() && script.kind != EXTRA_TOKEN;
    }
    let mut lines = right.split_inclusive(|&byte| byte == b'\n');
    if let (Some(first), Some(_)) = (lines.next(), lines.next()) {
        scripts.push(Damaged {
            is_surely_wrong: false,
            ..Damaged::new("its first line over and over", first.repeat(REPETITIONS))
        });
    }
    scripts
}
