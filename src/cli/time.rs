//! `time`

use super::console::{BAD, DOUBTFUL, GOOD, STRONG, paint};
use super::contest::{Conclusion, Deal, on_problem_or_contest};
use super::{App, Finding, json_flag};
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_problem::judge::{Proposal, Separation, Timed, Timing};
use casewright_problem::task::needs;
use itertools::Itertools;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Propose a time limit from the declared solutions; changes nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright time castle-defense")]
#[command(arg = json_flag())]
pub(super) struct Time {
    /// A folder, a bundled name, a contest, or another tool's package or a folder of them
    problem: PathBuf,
}

impl Time {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        on_problem_or_contest(app, &self.problem, Deal::Whole, |it| Self::run_on(app, it))
    }

    fn run_on(app: &App, problem: Problem) -> Result<Conclusion> {
        let name = problem.name.clone();
        let present = problem.stated_limits.clone();
        let known_languages = problem.languages.clone();
        if !needs::is_timed(&problem) {
            let summary = "an output-only task needs no time limit";
            app.say(summary)?;
            return Ok(Conclusion::fine(summary.into(), json!({ "problem": name })));
        }
        let timing = Timing::measure(problem, &app.env)?;
        timing.failures.iter().for_each(|it| app.error(it));
        let overall = timing.overall();
        let languages = timing.by_language();
        let mut limits = None;
        if timing.failures.is_empty() {
            ensure!(overall.is_some(), "{name} has no accepted solution to time");
            limits = timing.limits();
        }
        let now = as_keys(present.time, &present.time_factors);
        let summary = match &limits {
            _ if !timing.failures.is_empty() => "an accepted solution fails".into(),
            Some((time, factors)) => format!("proposed: {} (now {now})", as_keys(*time, factors)),
            None => "no limit separates the accepted solutions from the too slow".into(),
        };
        if app.time_factor != 1.0 {
            let factor = app.time_factor;
            app.say(format_args!(
                "Times are divided by {factor}, to stand for the judge's machine"
            ))?;
        }
        for proposal in &languages {
            app.say(describe(proposal))?;
        }
        if let Some(together) = &overall
            && languages.len() > 1
        {
            app.say(describe(together))?;
        }
        app.say(paint(STRONG, &summary))?;
        let untimed = timing.untimed(&known_languages);
        if let Some((time, _)) = &limits
            && !untimed.is_empty()
        {
            app.note(format!(
                "the other languages would get {time} s, though no accepted solution shows that this is enough for them: {}",
                untimed.join(", ")
            ));
        }
        let finding = match timing.left_out {
            0 => Finding::fine_if(limits.is_some()),
            _ => Finding::Incomplete,
        };
        let (time, factors) = limits.unzip();
        let json = json!({
            "problem": name, "time_limit": present.time, "time": time, "time_factors": factors,
            "languages": languages, "overall": overall, "failures": timing.failures,
            "untimed_languages": untimed,
        });
        Ok(Conclusion::new(finding, summary, json))
    }
}

/// As `[limits]` has them.
fn as_keys(time: f64, factors: &BTreeMap<String, f64>) -> String {
    let mut factors = factors.iter().map(|(name, it)| format!("{name} = {it}"));
    match factors.join(", ") {
        none if none.is_empty() => format!("time = {time}"),
        factors => format!("time = {time}, time_factors = {{ {factors} }}"),
    }
}

fn describe(proposal: &Proposal) -> String {
    let limit = proposal.limit.unwrap_or_default();
    let verdict = match proposal.separation {
        Separation::Wide => paint(GOOD, format_args!("{limit} s")),
        Separation::Narrow => paint(DOUBTFUL, format_args!("{limit} s, with narrow margins")),
        Separation::None => paint(BAD, "no limit separates them"),
    };
    let line = |timed: &Timed| {
        let over = if timed.stopped { "over " } else { "" };
        let percent = |limit| format!(", {over}{:.0}% of the limit", 100.0 * timed.seconds / limit);
        let share = proposal.limit.map(percent).unwrap_or_default();
        let place = format!("{} on {}", timed.source, timed.test);
        format!("{over}{:.2} s{share} ({place})", timed.seconds)
    };
    let too_slow = proposal.fastest_too_slow.as_ref();
    format!(
        "{}: {verdict}\n  slowest accepted: {}\n  fastest too slow: {}",
        proposal.language.as_deref().unwrap_or("all languages"),
        line(&proposal.slowest_accepted),
        too_slow.map_or("none".into(), line),
    )
}
