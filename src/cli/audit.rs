//! `audit`

use super::console::{BAD, DOUBTFUL, FAINT, STRONG, counted, paint};
use super::search_options::seconds;
use super::{App, Finding};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED, FORMAT, Verdict};
use crate::progress::Progress;
use crate::search::{self, MutationScore, Probe, Rejection, Response};
use crate::suite::{Bound, Suite, Survey};
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Show how strong the suite is; changes nothing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright audit castle-defense\n  casewright audit castle-defense --mutants --sample 100"
)]
pub(super) struct Audit {
    /// A folder or a bundled name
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
    /// Audit the suite of this seed
    #[arg(long, value_name = "S", default_value = DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Audit {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        let jury = Jury::new(&problem, &app.env);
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
        let audit = search::Audit::of(&jury, &suite)?;
        if !self.json {
            show(
                app,
                &audit,
                &format!("{}: {}", problem.name(), counted(suite.len(), "test")),
            )?;
        }
        let mut scores = Vec::new();
        for source in sources {
            let score = MutationScore::of(&jury, &suite, source, self.sample, self.time)?;
            if !self.json {
                show_mutants(app, &score, &problem.handle)?;
            }
            scores.push(score);
        }
        let faulty = audit.has_faults() || scores.iter().any(|score| !score.missed.is_empty());
        if self.json {
            let mut report = json!(audit);
            (report["problem"], report["tests"], report["mutants"]) =
                (json!(problem.name()), json!(suite.len()), json!(scores));
            app.console.json(&report)?;
        }
        Ok(Finding::fine_if(!faulty))
    }
}

fn show(app: &App, audit: &search::Audit, title: &str) -> Result<()> {
    let duplicates = audit.duplicates.iter().map(|same| {
        paint(
            DOUBTFUL,
            format_args!(
                "{} have the same input",
                same.iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        )
    });
    let sections = [
        ("Bounds", bounds(&audit.survey.bounds)),
        ("Answers", answers(&audit.survey)),
        ("Duplicates", duplicates.collect()),
        ("Wrong solutions", rejections(&audit.wrong_solutions)),
        ("Invalid inputs", probes(&audit.invalid_inputs)),
        ("Damaged outputs", probes(&audit.damaged_outputs)),
    ];
    app.console.say(paint(STRONG, title))?;
    for (heading, lines) in sections {
        let lines = if lines.is_empty() {
            "none".into()
        } else {
            lines.join("\n  ")
        };
        app.console
            .say(format_args!("\n{}\n  {lines}", paint(STRONG, heading)))?;
    }
    Ok(())
}

fn bounds(bounds: &[Bound]) -> Vec<String> {
    let label = |bound: &Bound| format!("{} = {}", bound.name(), bound.value);
    let width = bounds
        .iter()
        .map(|bound| label(bound).len())
        .max()
        .unwrap_or(0);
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
        format!("{:width$}  {state}", label(bound))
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
    let width = solutions
        .iter()
        .map(|solution| solution.source.chars().count())
        .max()
        .unwrap_or(0);
    let line = |solution: &Rejection| {
        let first: Vec<_> = solution
            .rejected_by
            .iter()
            .take(2)
            .map(ToString::to_string)
            .collect();
        let state = match (solution.rejected_by.len(), solution.complete) {
            _ if solution.verdict == Verdict::CompileError => paint(BAD, "does not compile"),
            (0, _) => paint(BAD, "passes every test"),
            (1, true) => paint(DOUBTFUL, format_args!("rejected only by {}", first[0])),
            (_, false) => format!("rejected by {}; not run on every test after that", first[0]),
            (count, true) => format!(
                "rejected by {count}: {}{}",
                first.join(", "),
                if count > 2 { ", …" } else { "" }
            ),
        };
        format!(
            "{:width$}  {:3}  {state}",
            solution.source, solution.verdict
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
    let line = |Probe {
                    name,
                    result,
                    detail,
                }: &Probe| match result {
        Response::Refused => None,
        Response::NotTried => Some(paint(
            FAINT,
            format_args!("{name}: no such input found; other rules may imply this one"),
        )),
        Response::Doubtful => Some(paint(DOUBTFUL, format_args!("{name}: {detail}"))),
        Response::Failed => Some(paint(BAD, format_args!("{name}: {detail}"))),
    };
    (!probes.is_empty())
        .then_some(summary)
        .into_iter()
        .chain(probes.iter().filter_map(line))
        .collect()
}

fn show_mutants(app: &App, score: &MutationScore, handle: &str) -> Result<()> {
    let MutationScore {
        source,
        made,
        not_compiling,
        rejected,
        missed,
        flaky,
        no_difference_found,
    } = score;
    let flaky_count = if flaky.is_empty() {
        String::new()
    } else {
        format!("{} flaky, ", flaky.len())
    };
    app.console.say(format_args!(
        "\n{}\n  {made} made, {rejected} rejected, {} missed, {flaky_count}{} with no difference found ({not_compiling} more do not compile)",
        paint(STRONG, format_args!("Mutants of {source}")),
        missed.len(),
        no_difference_found.len()
    ))?;
    let lists = [
        (
            BAD,
            &*format!("Wrong, but the suite passes them; `casewright harden {handle}` adds tests:"),
            missed,
        ),
        (
            DOUBTFUL,
            "Flaky: the suite passed them, and they fail on another input in some runs only:",
            flaky,
        ),
        (FAINT, "No difference found:", no_difference_found),
    ];
    for (style, heading, mutants) in lists
        .into_iter()
        .filter(|(.., mutants)| !mutants.is_empty())
    {
        app.console.say(paint(style, format_args!("  {heading}")))?;
        mutants
            .iter()
            .try_for_each(|mutant| app.console.say(format_args!("    {mutant}")))?;
    }
    Ok(())
}
