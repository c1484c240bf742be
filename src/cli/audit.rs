//! `audit`

use super::console::{BAD, Column, DOUBTFUL, FAINT, STRONG, counted, paint};
use super::contest::{Conclusion, Deal, on_problem_or_contest};
use super::search::{say_unchecked, seconds};
use super::{App, Finding, holes, json_flag};
use anyhow::{Result, ensure};
use casewright_problem::jury::Jury;
use casewright_problem::names::TestName;
use casewright_problem::shard::{Receipt, Shard, Split};
use casewright_problem::suite::{Bound, Suite, Survey};
use casewright_problem::{DEFAULT_SEED, FORMAT, Problem, Verdict};
use casewright_run::digest::{Digest, key};
use casewright_search::{
    self as search, Context, Hole, MutationScore, Options, Probe, Rejection, Response,
};
use itertools::Itertools;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Subtasks often share hundreds of tests.
const SHOWN_DUPLICATES: usize = 5;

/// Show how strong the suite is; changes nothing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright audit castle-defense\n  casewright audit castle-defense --mutants --sample 100\n  casewright audit contest-archive/"
)]
#[command(arg = json_flag())]
pub(super) struct Audit {
    /// A folder, a bundled name, a contest, or another tool's package or a folder of them
    problem: PathBuf,
    /// Also search for inputs that the declared solutions fail on; always done for another tool's package
    #[arg(long)]
    holes: bool,
    /// Also test the suite against small changes to an accepted solution
    #[arg(long)]
    mutants: bool,
    /// Mutate this solution; may be repeated [default: the accepted one that is cheapest to compile]
    #[arg(long, value_name = "SOURCE", requires = "mutants")]
    source: Vec<PathBuf>,
    /// Test only this many mutants of each solution, always the same ones
    #[arg(long, value_name = "N", requires = "mutants")]
    sample: Option<usize>,
    /// How long to search for holes in each problem, and against each solution's surviving mutants
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// End the search after this many inputs, even if it has time left
    #[arg(long, value_name = "N")]
    inputs: Option<usize>,
    /// Take only every Nth package of a folder, or else every Nth mutant, from the Kth on; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Audit the suite of this seed
    #[arg(long, value_name = "S", default_value = DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
}

impl Audit {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let contest = app.contest(&self.problem)?;
        ensure!(
            self.source.is_empty() || contest.is_none(),
            "--source is for one problem, and {} is a contest",
            self.problem.display()
        );
        let is_folder_of_packages = contest.is_some_and(|it| it.is_loose);
        ensure!(
            self.shard.is_none() || self.mutants || is_folder_of_packages,
            "--shard needs --mutants or a folder of packages"
        );
        let search = (
            self.holes,
            self.mutants,
            self.sample,
            self.time,
            self.inputs,
        );
        let deal = Deal::new(self.shard, is_folder_of_packages, (search, &self.seed));
        let mut holes = Vec::new();
        let work = |problem| self.run_on(app, &problem, deal.rows(), &mut holes);
        let finding = on_problem_or_contest(app, &self.problem, deal, work)?;
        holes::show(app, holes)?;
        Ok(finding)
    }

    fn run_on(
        &self,
        app: &App,
        problem: &Problem,
        part: Option<Shard>,
        all_holes: &mut Vec<Hole>,
    ) -> Result<Conclusion> {
        let jury = Jury::new(problem, &app.env);
        let shard = part.unwrap_or(Shard::WHOLE);
        let sources = self.source.iter().map(|path| problem.source(path));
        let mut sources: Vec<_> = sources.try_collect()?;
        if self.mutants && sources.is_empty() {
            sources.extend(search::accepted_sources(&jury)?.into_iter().take(1));
            ensure!(
                !sources.is_empty(),
                "no accepted solution is in C, C++, Rust, Java or Python"
            );
        }
        if problem.format.is_none() {
            app.note(format!(
                "without an {FORMAT}, there are no bounds to check and no invalid inputs to derive"
            ));
        }
        let suite = Suite::for_judging(&jury, &self.seed)?;
        let audit = shard.is_first().then(|| search::Audit::of(&jury, &suite));
        let audit = audit.transpose()?;
        let tests = counted(suite.len(), "test");
        if let Some(audit) = &audit {
            show(app, audit, &format!("{}: {tests}", problem.name()))?;
        }
        let holes = match &audit {
            Some(audit) => self.search_holes(&jury, &suite, audit)?,
            None => Vec::new(),
        };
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
                app.say(mutants(&score, problem))?;
                scores.push(score);
            }
            say_unchecked(app, problem, "The inputs that show a mutant wrong are")?;
        }
        let mut faults = audit.as_ref().map_or(Vec::new(), search::Audit::faults);
        let misses = scores.iter().any(|score| !score.missed.is_empty());
        faults.extend(misses.then_some("missed mutants"));
        faults.extend(holes.iter().any(|it| it.confirmed).then_some("holes"));
        let finding = Finding::fine_if(faults.is_empty());
        let mut json = audit.map_or(json!({}), |audit| json!(audit));
        json["problem"] = json!(problem.name());
        json["tests"] = json!(suite.len());
        json["mutants"] = json!(scores);
        json["holes"] = json!(holes);
        all_holes.extend(holes);
        json["unchecked"] = json!(problem.unchecked);
        if part.is_some() {
            json["shard"] = json!(Receipt {
                shard,
                work: key!(
                    suite.lock.text()?,
                    mutated,
                    format!("{:?}", (self.sample, app.time_factor))
                ),
                split: Split::Rows,
                positions: Vec::new(),
                exit_code: finding.exit_code(),
            });
        }
        faults.extend(faults.is_empty().then_some("no faults"));
        let summary = format!("{tests}; {}", faults.join(", "));
        Ok(Conclusion::new(finding, summary, json))
    }

    fn search_holes(
        &self,
        jury: &Jury<'_>,
        suite: &Suite,
        audit: &search::Audit,
    ) -> Result<Vec<Hole>> {
        if !self.holes && jury.problem.folder.package().is_none() {
            return Ok(Vec::new());
        }
        let options = Options {
            defers_faults: true,
            most_inputs: self.inputs,
            ..Options::default()
        };
        Hole::search(
            &Context::new(jury, suite, options)?,
            &audit.wrong_solutions,
            self.time,
        )
    }
}

fn show(app: &App, audit: &search::Audit, title: &str) -> Result<()> {
    let duplicate = |same: &Vec<TestName>| {
        let tests = same.iter().join(", ");
        paint(DOUBTFUL, format_args!("{tests} have the same input"))
    };
    let shown = audit.duplicates.iter().take(SHOWN_DUPLICATES);
    let mut duplicates: Vec<_> = shown.map(duplicate).collect();
    if let more @ 1.. = audit.duplicates.len() - duplicates.len() {
        duplicates.push(format!("and {more} more, which --json lists"));
    }
    let always = [
        ("Bounds", bounds(&audit.survey.bounds)),
        ("Answers", answers(&audit.survey)),
        ("Duplicates", duplicates),
        ("Wrong solutions", rejections(&audit.wrong_solutions)),
    ];
    let if_any = [
        ("Generators", unrepeatable(&audit.unrepeatable)),
        ("Invalid inputs", probes(&audit.invalid_inputs, "refused")),
        ("Damaged outputs", probes(&audit.damaged_outputs, "refused")),
        (
            "Listed outputs",
            probes(&audit.listed_outputs, "as expected"),
        ),
        ("Broken players", probes(&audit.broken_players, "refused")),
    ];
    let if_any = if_any.into_iter().filter(|(_, lines)| !lines.is_empty());
    app.say(paint(STRONG, title))?;
    for (heading, mut lines) in always.into_iter().chain(if_any) {
        lines.extend(lines.is_empty().then(|| "none".into()));
        let (heading, lines) = (paint(STRONG, heading), lines.join("\n  "));
        app.say(format_args!("\n{heading}\n  {lines}"))?;
    }
    Ok(())
}

fn unrepeatable(tests: &[TestName]) -> Vec<String> {
    let what = "its generator is not deterministic: a later run gives another input";
    let question = "is it seeded from the clock?";
    let line = |test| paint(BAD, format_args!("{test}: {what}; {question}"));
    tests.iter().map(line).collect()
}

fn bounds(bounds: &[Bound]) -> Vec<String> {
    let label = |bound: &Bound| format!("{} = {}", bound.name(), bound.value);
    let column = Column::fitting(bounds.iter().map(label));
    let line = |bound: &Bound| {
        let state = match (bound.tests, &bound.waiver, &bound.closest) {
            (0, Some(reason), _) => paint(FAINT, format_args!("waived: {reason}")),
            (0, None, Some(value)) => paint(BAD, format_args!("missed; the closest is {value}")),
            (0, None, None) => paint(BAD, "missed"),
            (tests, ..) => format!("reached by {}", counted(tests, "test")),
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
    let share = |(answer, times): &(_, usize)| format!("`{answer}` {}%", 100 * times / count);
    let common = survey.answers.iter().take(5).map(share).join(", ");
    let different = survey.answers.len();
    let spread = format!("{different} different among {count}; most often {common}");
    let mut lines = vec![spread];
    if let Some((answer, share)) = survey.dominant_answer() {
        let warning = format!("warning: `{answer}` dominates, with {share}% of the answers");
        lines.push(paint(DOUBTFUL, warning));
    }
    lines
}

fn rejections(solutions: &[Rejection]) -> Vec<String> {
    let column = Column::fitting(solutions.iter().map(|solution| &solution.source));
    let line = |solution: &Rejection| {
        let tests = &solution.rejected_by;
        let first = |count: usize| tests.iter().take(count).join(", ");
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
        let name = column.pad(&solution.source);
        format!("{name}  {:3}  {state}", solution.verdict)
    };
    solutions.iter().map(line).collect()
}

/// `well` says of a probe that it went as it should.
fn probes(probes: &[Probe], well: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let count = |wanted| probes.iter().filter(|probe| probe.result == wanted).count();
    if !probes.is_empty() {
        let tried = probes.len() - count(Response::NotTried);
        let fine = count(Response::Refused) + count(Response::AsExpected);
        lines.push(format!("{fine} of {tried} {well}"));
    }
    for probe in probes {
        let (style, detail) = match probe.result {
            Response::Refused | Response::AsExpected => continue,
            Response::NotTried => (FAINT, "no such input found; other rules may imply this one"),
            Response::Doubtful => (DOUBTFUL, &*probe.detail),
            Response::Failed => (BAD, &*probe.detail),
        };
        lines.push(paint(style, format_args!("{}: {detail}", probe.name)));
    }
    lines
}

fn mutants(score: &MutationScore, problem: &Problem) -> String {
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

    let remedy = match problem.folder.package() {
        Some(_) => String::new(),
        None => format!("; `casewright harden {}` adds tests", problem.handle),
    };
    let missed = format!("Wrong, but the suite passes them{remedy}:");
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
