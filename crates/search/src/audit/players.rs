//! Broken players, which the jury of a dialogue has to reject without failing itself.
//!
//! Each says a fixed text: nonsense from the start, or a right solution's side with a damaged end.

use super::damage::{Damaged, EXTRA_TOKEN, HUGE_DIGITS, damage};
use super::probe::{Probe, on_smallest_tests};
use crate::answers::Answers;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{self, Case, needs};
use casewright_run::process::Side;
use casewright_run::program::{Build, Program, Source};

const PLAYER: &str = include_str!("player.c");
const SCRIPT: &str = "script";
/// How often a player says its first line, to run past any limit on queries.
const REPETITIONS: usize = 2000;

pub(super) fn probes(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Probe>> {
    let Some(mut player) = compile(jury)? else {
        return Ok(Vec::new());
    };
    let right_solution = Answers::of(jury, suite, None)?.solution(jury);
    let words = [
        "it gets points",
        "it is accepted",
        "it is accepted; may it be?",
    ];
    let scripts = |case: Case<'_>| match &right_solution {
        Some(right) => Ok(scripts(
            &right.dialogue(case)?.first_pass_of(Side::Solution),
        )),
        None => Ok(scripts(&[])),
    };
    on_smallest_tests(jury, suite, words, scripts, |case, script| {
        player.set_data(SCRIPT, script);
        let attempt = task::attempt(jury, &player, case, &jury.problem.limits(""))?;
        Ok(attempt.outcome.verdict)
    })
}

/// With no grader, so that it speaks to the jury itself. `None` if it cannot be used here.
fn compile(jury: &Jury<'_>) -> Result<Option<Program>> {
    let (env, languages) = (jury.env, &jury.problem.languages);
    if !needs::speaks_with_one_voice(jury.problem) {
        let warning = "no broken players are tried, since each is one process on standard streams";
        jury.env.progress.warn(warning);
        return Ok(None);
    }
    let source = Source::standalone("player.c", PLAYER.as_bytes());
    if let Some(lack) = env.missing_tool(source.language(languages)?) {
        let warning = format!("no broken players are tried: {lack}");
        env.progress.warn(&warning);
        return Ok(None);
    }
    let player = env.compile(&source, languages, Build::Plain, &jury.problem.limits(""))?;
    Ok(Some(player))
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
