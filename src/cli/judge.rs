//! `judge`

use super::console::{FAINT, paint, printable};
use super::contest::{Conclusion, on_problem_or_contest};
use super::judge_roster::{Member, Roster};
use super::judge_table::Table;
use super::judge_tally::{Tally, describe};
use super::{App, Finding};
use anyhow::{Result, ensure};
use casewright_packages::import::Submissions;
use casewright_problem::contest::Contest;
use casewright_problem::judge::{self, Entrant, Extent, Judgement, Selection};
use casewright_problem::jury::Jury;
use casewright_problem::shard::{Receipt, Shard};
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, Problem};
use casewright_run::digest::key;
use casewright_run::files;
use casewright_run::process;
use casewright_run::program::Build;
use casewright_run::progress::Progress;
use serde_json::json;
use std::path::PathBuf;

/// How many sources are read and compiled at a time, so that a class of any size takes like memory.
const BATCH: usize = 32;

/// Run solutions on the suite
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright judge castle-defense mine.cpp Main.java
  casewright judge castle-defense
  casewright judge castle-defense class.zip --csv marks.csv
  casewright judge guess mine.py --test samples/sample --dialogue")]
pub(super) struct Judge {
    /// A folder, a bundled name or a contest
    problem: PathBuf,
    /// Or a folder or zip of sources, or a folder of outputs in an output-only task [default: the problem's own solutions, against their expected verdicts]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Go on after the first failure in a subtask
    #[arg(long)]
    all: bool,
    /// Compile C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    sanitize: bool,
    /// Run this test alone
    #[arg(
        long,
        value_name = "GROUP/TEST",
        requires = "sources",
        conflicts_with = "all"
    )]
    test: Option<String>,
    /// Run this group alone
    #[arg(long, value_name = "NAME", conflicts_with = "test")]
    group: Option<String>,
    /// The language of the sources, such as pypy [default: by their endings]
    #[arg(long, value_name = "NAME", requires = "sources")]
    language: Option<String>,
    /// Show what the solution and the jury said, on the first test that fails or else the first
    #[arg(long)]
    dialogue: bool,
    /// Write a table for a spreadsheet, with one row for each source
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Judge only every Nth source, from the Kth on; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Judge {
    /// Whether it may run other people's programs by the dozen.
    pub(super) fn names_class(&self) -> bool {
        self.sources.iter().any(|path| Submissions::are_at(path))
    }

    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let is_for_one = !self.sources.is_empty() || self.csv.is_some();
        ensure!(
            !is_for_one || Contest::find(&self.problem)?.is_none(),
            "sources and --csv are for one problem, and {} is a contest",
            self.problem.display()
        );
        if let Some(csv) = &self.csv {
            files::ensure_ending(csv, "csv")?;
        }
        let work = |problem| self.run_on(app, &problem);
        on_problem_or_contest(app, &self.problem, self.json, self.shard, work)
    }

    fn run_on(&self, app: &App, problem: &Problem) -> Result<Conclusion> {
        let (jury, selection) = (Jury::new(problem, &app.env), self.selection(problem)?);
        let roster = Roster::new(problem, &self.sources, self.language.as_deref())?;
        let suite = Suite::prepare(&jury, DEFAULT_SEED)?;
        let extent = if self.all {
            Extent::All
        } else {
            Extent::UntilFailure
        };
        let judge = judge::Judge {
            build: if self.sanitize {
                Build::Sanitized
            } else {
                Build::Fast
            },
            selection,
            ..judge::Judge::new(&jury, &suite, extent)
        };
        let names: Vec<_> = roster.members.iter().map(|it| roster.name(it)).collect();
        let (table, mut tally) = (Table::new(&app.console, &judge, &names), Tally::default());
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let ours: Vec<_> = (0..names.len()).filter(|&it| shard.has(it)).collect();
        for batch in ours.chunks(BATCH) {
            let (positions, entrants) = self.read(app, &jury, &roster, batch, &mut tally)?;
            let mut judgements = judge.judge_each(&entrants);
            for (position, entrant) in positions.into_iter().zip(&entrants) {
                if roster.has_class() {
                    let number = tally.positions.len() + tally.unjudged.len() + 1;
                    app.console.set_stage(format!("[{number}/{}] ", ours.len()));
                }
                let judgement = match judgements.next() {
                    Some(Ok(judgement)) => judgement,
                    Some(Err(error)) if !roster.has_class() || process::interrupted() => {
                        return Err(error);
                    }
                    Some(Err(error)) => {
                        tally.leave_out(app, entrant.label(), format!("{error:#}"));
                        continue;
                    }
                    None => break,
                };
                tally.positions.push(position);
                self.record(&judge, &table, entrant, &judgement, &mut tally)?;
            }
        }
        self.conclude(app, &judge, &table, &roster, tally)
    }

    /// Those of `batch` that this machine can run, with their positions.
    fn read<'a>(
        &self,
        app: &App,
        jury: &Jury<'a>,
        roster: &Roster<'a>,
        batch: &[usize],
        tally: &mut Tally,
    ) -> Result<(Vec<usize>, Vec<Entrant<'a>>)> {
        let mut able = Vec::new();
        for &position in batch {
            let member = &roster.members[position];
            let entrant = match (roster.entrant(member), member) {
                (Err(error), Member::OfClass { label, .. }) => {
                    tally.leave_out(app, label, format!("{error:#}"));
                    continue;
                }
                (entrant, _) => entrant?,
            };
            match entrant.missing_tool(jury) {
                Some(lack) if !matches!(member, Member::Named(_)) => {
                    tally.leave_out(app, entrant.label(), lack.to_string());
                }
                _ => {
                    self.remark(app, jury.problem, member, &entrant)?;
                    able.push((position, entrant));
                }
            }
        }
        Ok(able.into_iter().unzip())
    }

    fn remark(
        &self,
        app: &App,
        problem: &Problem,
        member: &Member<'_>,
        entrant: &Entrant<'_>,
    ) -> Result<()> {
        let Some(source) = entrant.source().filter(|_| entrant.declared.is_none()) else {
            return Ok(());
        };
        let (label, language) = (&source.label, source.language(&problem.languages)?);
        let note = |text: String| app.console.note(&printable(&text));
        if self.sanitize && !language.has_sanitizer() {
            note(format!(
                "{label} is in a language with no sanitizer, and runs as usual"
            ));
        }
        // The other file may be a helper of the same author, or a classmate's work.
        let others = source.files.keys().filter(|file| **file != source.main);
        if matches!(member, Member::OfClass { .. }) {
            for other in others.filter(|file| language.claims(file)) {
                note(format!(
                    "{label} uses {other}, which is also judged on its own"
                ));
            }
        }
        Ok(())
    }

    fn record<'a>(
        &self,
        judge: &judge::Judge<'a>,
        table: &Table<'_>,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'a>,
        tally: &mut Tally,
    ) -> Result<()> {
        tally.surprises += usize::from(!judgement.is_as_expected());
        tally.margins.include(judgement);
        let dialogue = self.dialogue(judge, entrant, judgement)?;
        if !self.json {
            table.row(entrant, judgement)?;
            if let Some((test, text)) = &dialogue {
                table.dialogue(*test, text)?;
            }
        }
        if self.json || self.csv.is_some() {
            let described = describe(judge, judgement, dialogue);
            tally.gradebook.add(&described)?;
            tally.described.extend(self.json.then_some(described));
        }
        Ok(())
    }

    fn conclude(
        &self,
        app: &App,
        judge: &judge::Judge<'_>,
        table: &Table<'_>,
        roster: &Roster<'_>,
        mut tally: Tally,
    ) -> Result<Conclusion> {
        let (finding, summary) = (tally.finding(), tally.summary(roster.has_class()));
        tally
            .unjudged
            .sort_by_cached_key(|it| it["source"].to_string());
        if let Some(csv) = &self.csv {
            for unjudged in &tally.unjudged {
                tally.gradebook.add(unjudged)?;
            }
            tally.gradebook.write(csv)?;
        }
        if !self.json && self.sources.is_empty() {
            table.margins(&tally.margins)?;
            app.console.say(&summary)?;
        } else if !self.json && roster.has_class() {
            for skipped in roster.skipped() {
                let line = format!("skipped {}: {}", skipped.file, skipped.reason);
                app.console.say(paint(FAINT, printable(&line)))?;
            }
            app.console.say(format_args!("\n{summary}"))?;
        }
        let mut json = json!({
            "problem": judge.jury.problem.name,
            "solutions": tally.described,
            "unjudged": tally.unjudged,
            "skipped": roster.skipped(),
            "slowest_accepted": tally.margins.slowest_accepted,
            "fastest_too_slow": tally.margins.fastest_too_slow,
        });
        if let Some(shard) = self.shard {
            let limits = &judge.jury.problem.stated_limits;
            let options = (
                judge.extent,
                judge.build,
                judge.selection,
                &self.language,
                limits,
            );
            json["shard"] = json!(Receipt {
                shard,
                work: key!(
                    judge.suite.lock.text()?,
                    roster.digest(),
                    format!("{options:?}")
                ),
                positions: tally.positions,
                exit_code: finding.exit_code(),
            });
        }
        Ok(Conclusion {
            finding,
            summary,
            json,
        })
    }

    fn selection(&self, problem: &Problem) -> Result<Selection> {
        match (&self.test, &self.group) {
            (Some(test), _) => problem.test_index(test).map(Selection::Test),
            (_, Some(group)) => problem.group_index(group).map(Selection::Group),
            (None, None) => Ok(Selection::Suite),
        }
    }

    /// The test that is shown, and what was said on it in a further run.
    fn dialogue<'a>(
        &self,
        judge: &judge::Judge<'a>,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'_>,
    ) -> Result<Option<(usize, String)>> {
        let failed = judgement.first_failure().map(|(test, _)| test);
        let test = failed.or(judgement.outcomes.iter().position(Option::is_some));
        let replay = |test| Ok((test, judge.replay(entrant, test)?.dialogue.text()));
        test.filter(|_| self.dialogue).map(replay).transpose()
    }
}
