//! `audit`

use super::console::{BAD, Column, DOUBTFUL, FAINT, STRONG, counted, paint};
use super::contest::{Conclusion, on_problem_or_contest};
use super::search_options::seconds;
use super::{App, Finding};
use anyhow::{Result, ensure};
use casewright_problem::contest::Contest;
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::shard::{Receipt, Shard};
use casewright_problem::suite::{Bound, Suite, Survey};
use casewright_problem::{DEFAULT_SEED, FORMAT, Problem, Verdict};
use casewright_run::digest::{Digest, key};
use casewright_run::progress::Progress;
use casewright_search::{
    self as search, Context, MutationScore, Options, Probe, Rejection, Response,
};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Show how strong the suite is; changes nothing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright audit castle-defense\n  casewright audit castle-defense --mutants --sample 100"
)]
pub(super) struct Audit {
    /// A folder, a bundled name or a contest
    problem: PathBuf,
    /// Also test the suite against small changes to an accepted solution
    #[arg(long)]
    mutants: bool,
    /// Mutate this solution; may be repeated [default: the accepted one that is cheapest to compile]
    #[arg(long, value_name = "SOURCE", requires = "mutants")]
    source: Vec<PathBuf>,
    /// Test only this many mutants of each solution, always the same ones
    #[arg(long, value_name = "N", requires = "mutants")]
    sample: Option<usize>,
    /// How long to search for inputs that tell survivors from each solution
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, requires = "mutants")]
    time: Duration,
    /// End the search after this many inputs, even if it has time left
    #[arg(long, value_name = "N", requires = "mutants")]
    inputs: Option<usize>,
    /// Test only every Nth mutant, from the Kth on; part 1 does the rest of the audit too
    #[arg(long, value_name = "K/N", requires = "mutants")]
    shard: Option<Shard>,
    /// Audit the suite of this seed
    #[arg(long, value_name = "S", default_value = DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Audit {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        ensure!(
            self.source.is_empty() || Contest::find(&self.problem)?.is_none(),
            "--source is for one problem, and {} is a contest",
            self.problem.display()
        );
        let work = |problem| self.run_on(app, &problem);
        on_problem_or_contest(app, &self.problem, self.json, self.shard, work)
    }

    fn run_on(&self, app: &App, problem: &Problem) -> Result<Conclusion> {
        let jury = Jury::new(problem, &app.env);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut sources = self
            .source
            .iter()
            .map(|path| problem.source(path))
            .collect::<Result<Vec<_>>>()?;
        if self.mutants && sources.is_empty() {
            sources.extend(search::accepted_sources(&jury)?.into_iter().take(1));
            ensure!(
                !sources.is_empty(),
                "no accepted solution is in C, C++, Rust, Java or Python"
            );
        }
        if problem.format.is_none() {
            app.console.note(&format!(
                "without an {FORMAT}, there are no bounds to check and no invalid inputs to derive"
            ));
        }
        let suite = Suite::prepare(&jury, &self.seed)?;
        let audit = shard.is_first().then(|| search::Audit::of(&jury, &suite));
        let audit = audit.transpose()?;
        let tests = counted(suite.len(), "test");
        if let Some(audit) = &audit
            && !self.json
        {
            show(app, audit, &format!("{}: {tests}", problem.name()))?;
        }
        let mutated = Digest::of_parts(sources.iter().map(|source| source.digest()));
        let mut scores = Vec::new();
        if self.mutants {
            let options = Options {
                most_inputs: self.inputs,
                ..Options::default()
            };
            let context = Context::new(&jury, &suite, options)?;
            let is_tested = |index| index < self.sample.unwrap_or(usize::MAX) && shard.has(index);
            for source in sources {
                let score = MutationScore::of(&context, source, is_tested, self.time)?;
                if !self.json {
                    app.console.say(mutants(&score, &problem.handle))?;
                }
                scores.push(score);
            }
        }
        let mut faults = audit.as_ref().map_or(Vec::new(), search::Audit::faults);
        let misses = scores.iter().any(|score| !score.missed.is_empty());
        faults.extend(misses.then_some("missed mutants"));
        let finding = Finding::fine_if(faults.is_empty());
        let mut json = audit.map_or(json!({}), |audit| json!(audit));
        json["problem"] = json!(problem.name());
        json["tests"] = json!(suite.len());
        json["mutants"] = json!(scores);
        if self.shard.is_some() {
            json["shard"] = json!(Receipt {
                shard,
                work: key!(suite.lock.text()?, mutated, format!("{:?}", self.sample)),
                positions: Vec::new(),
                exit_code: finding.exit_code(),
            });
        }
        faults.extend(faults.is_empty().then_some("no faults"));
        let summary = format!("{tests}; {}", faults.join(", "));
        Ok(Conclusion {
            finding,
            summary,
            json,
        })
    }
}

fn show(app: &App, audit: &search::Audit, title: &str) -> Result<()> {
    let duplicates = audit.duplicates.iter();
    let duplicates = duplicates.map(|same| format!("{} have the same input", listed(same)));
    let always = [
        ("Bounds", bounds(&audit.survey.bounds)),
        ("Answers", answers(&audit.survey)),
        (
            "Duplicates",
            duplicates.map(|it| paint(DOUBTFUL, it)).collect(),
        ),
        ("Wrong solutions", rejections(&audit.wrong_solutions)),
    ];
    let if_any = [
        ("Generators", unrepeatable(&audit.unrepeatable)),
        ("Invalid inputs", probes(&audit.invalid_inputs)),
        ("Damaged outputs", probes(&audit.damaged_outputs)),
        ("Broken players", probes(&audit.broken_players)),
    ];
    let if_any = if_any.into_iter().filter(|(_, lines)| !lines.is_empty());
    app.console.say(paint(STRONG, title))?;
    for (heading, mut lines) in always.into_iter().chain(if_any) {
        lines.extend(lines.is_empty().then(|| "none".into()));
        let (heading, lines) = (paint(STRONG, heading), lines.join("\n  "));
        app.console.say(format_args!("\n{heading}\n  {lines}"))?;
    }
    Ok(())
}

fn listed(tests: &[TestName]) -> String {
    let names: Vec<_> = tests.iter().map(ToString::to_string).collect();
    names.join(", ")
}

fn unrepeatable(tests: &[TestName]) -> Vec<String> {
    let line = |test| {
        let what = "its generator is not deterministic: a later run gives another input";
        paint(
            BAD,
            format_args!("{test}: {what}; is it seeded from the clock?"),
        )
    };
    tests.iter().map(line).collect()
}

fn bounds(bounds: &[Bound]) -> Vec<String> {
    let label = |bound: &Bound| format!("{} = {}", bound.name(), bound.value);
    let column = Column::fitting(bounds.iter().map(label));
    let line = |bound: &Bound| {
        let closest = bound
            .closest
            .as_ref()
            .map(|value| format!("; the closest is {value}"))
            .unwrap_or_default();
        let state = match (&bound.waiver, bound.tests) {
            (Some(reason), 0) => paint(FAINT, format_args!("waived: {reason}")),
            (None, 0) => paint(BAD, format_args!("missed{closest}")),
            (_, tests) => format!("reached by {}", counted(tests, "test")),
        };
        format!("{}  {state}", column.pad(&label(bound)))
    };
    bounds.iter().map(line).collect()
}

fn answers(survey: &Survey) -> Vec<String> {
    let count = survey.answer_count();
    if count == 0 {
        return Vec::new();
    }
    let common: Vec<_> = survey
        .answers
        .iter()
        .take(5)
        .map(|(answer, times)| format!("`{answer}` {}%", 100 * times / count))
        .collect();
    let spread = format!(
        "{} different among {count}; most often {}",
        survey.answers.len(),
        common.join(", ")
    );
    let warning = survey.dominant_answer().map(|(answer, share)| {
        paint(
            DOUBTFUL,
            format_args!("warning: `{answer}` dominates, with {share}% of the answers"),
        )
    });
    [spread].into_iter().chain(warning).collect()
}

fn rejections(solutions: &[Rejection]) -> Vec<String> {
    let column = Column::fitting(solutions.iter().map(|solution| &solution.source));
    let line = |solution: &Rejection| {
        let tests = &solution.rejected_by;
        let first = |count: usize| listed(&tests[..count.min(tests.len())]);
        let state = match (&solution.overrated, tests.len()) {
            _ if solution.verdict == Verdict::CompileError => paint(BAD, "does not compile"),
            (_, 0) => paint(BAD, "passes every test"),
            (Some(what), _) => paint(BAD, what),
            _ if !solution.complete => {
                format!("rejected by {}; not run on every test after that", first(1))
            }
            (_, 1) => paint(DOUBTFUL, format_args!("rejected only by {}", first(1))),
            (_, 2) => format!("rejected by 2: {}", first(2)),
            (_, count) => format!("rejected by {count}: {}, …", first(2)),
        };
        format!(
            "{}  {:3}  {state}",
            column.pad(&solution.source),
            solution.verdict
        )
    };
    solutions.iter().map(line).collect()
}

fn probes(probes: &[Probe]) -> Vec<String> {
    let count = |wanted| probes.iter().filter(|probe| probe.result == wanted).count();
    let summary = format!(
        "{} of {} refused",
        count(Response::Refused),
        probes.len() - count(Response::NotTried)
    );
    let line = |probe: &Probe| {
        let (style, detail) = match probe.result {
            Response::Refused => return None,
            Response::NotTried => (FAINT, "no such input found; other rules may imply this one"),
            Response::Doubtful => (DOUBTFUL, &*probe.detail),
            Response::Failed => (BAD, &*probe.detail),
        };
        Some(paint(style, format_args!("{}: {detail}", probe.name)))
    };
    (!probes.is_empty())
        .then_some(summary)
        .into_iter()
        .chain(probes.iter().filter_map(line))
        .collect()
}

fn mutants(score: &MutationScore, handle: &str) -> String {
    let mut counts = vec![
        format!("{} made", score.made),
        format!("{} rejected", score.rejected),
        format!("{} missed", score.missed.len()),
    ];
    counts.extend((!score.flaky.is_empty()).then(|| format!("{} flaky", score.flaky.len())));
    let (same, broken) = (score.no_difference_found.len(), score.not_compiling);
    counts.push(format!(
        "{same} with no difference found ({broken} more do not compile)"
    ));
    let title = paint(STRONG, format_args!("Mutants of {}", score.source));
    let mut lines = vec![format!("\n{title}\n  {}", counts.join(", "))];

    let missed =
        format!("Wrong, but the suite passes them; `casewright harden {handle}` adds tests:");
    let flaky = "Flaky: the suite passed them, and they fail on another input in some runs only:";
    let lists = [
        (BAD, &*missed, &score.missed),
        (DOUBTFUL, flaky, &score.flaky),
        (FAINT, "No difference found:", &score.no_difference_found),
    ];
    for (style, heading, mutants) in lists {
        lines.extend((!mutants.is_empty()).then(|| paint(style, format_args!("  {heading}"))));
        lines.extend(mutants.iter().map(|mutant| format!("    {mutant}")));
    }
    lines.join("\n")
}
