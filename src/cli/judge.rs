//! `judge`

use super::console::{Column, FAINT, paint, printable};
use super::contest::{Conclusion, Deal, on_problem_or_contest};
use super::judge_tally::{Tally, describe};
use super::{App, Finding, json_flag, subject, watch};
use crate::find;
use anyhow::{Result, bail, ensure};
use casewright_problem::class::marks::Marks;
use casewright_problem::class::{self, Class, NameEncoding, Unjudged};
use casewright_problem::contest::Contest;
use casewright_problem::guard::Output;
use casewright_problem::judge::{
    self, Entrant, Extent, Freshness, Judgement, Member, Operand, Roster, Selection,
};
use casewright_problem::jury::Jury;
use casewright_problem::shard::{Receipt, Shard};
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, MANIFEST, Problem};
use casewright_run::digest::key;
use casewright_run::process;
use casewright_run::program::{Build, Source};
use itertools::Itertools;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How many sources are read and compiled at a time, so that a class of any size takes like memory.
const BATCH: usize = 32;

/// Run solutions on the suite
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright judge castle-defense mine.cpp Main.java
  casewright judge castle-defense
  casewright judge kattis-packages/ --time-factor 2
  casewright judge castle-defense class.zip --csv marks.csv
  casewright judge spring class.zip --csv marks.csv --encoding cp949
  casewright judge guess mine.py --test samples/sample --dialogue")]
#[command(arg = json_flag())]
pub(super) struct Judge {
    /// A folder, a bundled name, a contest, or another tool's package or a folder of them
    problem: PathBuf,
    /// Or a folder or zip: of a class, of one project, or of outputs [default: the problem's own solutions, against their expected verdicts]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Go on after the first failure in a subtask
    #[arg(long)]
    all: bool,
    /// Run everything again, and use no remembered outcome
    #[arg(long, env = "CASEWRIGHT_FRESH", hide_env_values = true, value_parser = clap::builder::FalseyValueParser::new())]
    fresh: bool,
    /// Judge again whenever a file of the problem or a source is saved
    #[arg(long, conflicts_with_all = ["csv", "shard", "json"])]
    watch: bool,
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
    /// Write a table for a spreadsheet, with one row for each student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Judge each program in a folder or zip, and not one for each student
    #[arg(long, requires = "sources")]
    each: bool,
    /// Judge only this student or file of the folder or zip, by its path as the table shows it
    #[arg(long, value_name = "PATH", requires = "sources")]
    only: Option<PathBuf>,
    /// The encoding of the names in a zip, such as cp949 [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "sources")]
    encoding: Option<NameEncoding>,
    /// Judge only every Nth row, test of one source, or package of a folder, from the Kth on; `merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl Judge {
    /// Whether it may run other people's programs by the dozen.
    pub(super) fn names_class(&self) -> bool {
        self.sources.iter().any(|path| Class::is_at(path))
    }

    pub(super) fn run(mut self, app: &App) -> Result<Finding> {
        self.problem = subject::narrowed(&self.problem, &self.sources);
        match self.watch {
            true => watch::repeat(app, || self.watched(app), || self.run_once(app)),
            false => self.run_once(app),
        }
    }

    /// The problems' folders, and the sources with the files that they include.
    fn watched(&self, app: &App) -> Vec<PathBuf> {
        let mut paths = vec![self.problem.clone()];
        let contest = app.contest(&self.problem).unwrap_or_default();
        let problems = app
            .problems(&self.problem, contest.as_ref())
            .unwrap_or_default();
        let own = problems
            .iter()
            .filter(|(_, it)| it.folder.package().is_none());
        paths.extend(own.filter_map(|(_, it)| it.folder.on_disk().map(PathBuf::from)));
        for path in &self.sources {
            let included = Source::from_path(path)
                .into_iter()
                .flat_map(|it| it.files.into_keys());
            paths.extend(included.map(|file| path.with_file_name(file)));
            paths.push(path.clone());
        }
        paths.into_iter().unique().collect()
    }

    fn run_once(&self, app: &App) -> Result<Finding> {
        let contest = app.contest(&self.problem)?;
        // Otherwise each package of a folder is opened in its turn, so that results come early.
        let mut problems = Vec::new();
        if self.csv.is_some() || !self.sources.is_empty() {
            self.ensure_class_for(contest.as_ref())?;
            problems = app.problems(&self.problem, contest.as_ref())?;
        }
        if let Some(csv) = &self.csv {
            let guard = find::guard(&problems).and(&self.sources);
            guard
                .and_packages_of(contest.as_ref())
                .check(csv, Output::Marks)?;
        }
        let operands = self.operands(&problems, contest.as_ref())?;
        let mut marks = BTreeMap::new();
        // A class is dealt out by student, since its marks are joined across the problems.
        let deals_packages = contest.as_ref().is_some_and(|it| it.is_loose) && operands.is_empty();
        let options = ("judge", self.all, self.sanitize, &self.group);
        let deal = Deal::new(self.shard, deals_packages, options);
        let work = |problem: Problem| {
            let (conclusion, its_marks) = self.run_on(app, &problem, &operands, deal.rows())?;
            if let (Some(csv), None) = (&self.csv, &contest) {
                its_marks.write(csv)?;
            }
            marks.insert(problem.name, its_marks);
            Ok(conclusion)
        };
        let finding = on_problem_or_contest(app, &self.problem, deal, work)?;
        if let (Some(csv), Some(contest)) = (&self.csv, &contest) {
            let mut columns = Vec::new();
            for entry in &contest.entries {
                let loaded = problems.iter().find(|(label, _)| *label == entry.label);
                let its_marks = loaded.and_then(|(_, problem)| marks.remove(&problem.name));
                columns.push((entry.label.clone(), its_marks.unwrap_or_default()));
            }
            Marks::write_contest(&columns, csv)?;
        }
        Ok(finding)
    }

    fn ensure_class_for(&self, contest: Option<&Contest>) -> Result<()> {
        let Some(contest) = contest else {
            return Ok(());
        };
        let place = self.problem.display();
        ensure!(
            !contest.is_loose || self.names_class(),
            "{place} holds {} problems; name one of them, such as {}",
            contest.entries.len(),
            contest.entries[0].path.display()
        );
        ensure!(
            self.sources.len() == 1 && !self.each,
            "{place} is a contest, which takes one folder or zip of a class, without --each"
        );
        Ok(())
    }

    /// A class is unpacked once for all the problems.
    fn operands(
        &self,
        problems: &[(String, Problem)],
        contest: Option<&Contest>,
    ) -> Result<Vec<Operand>> {
        let names = problems.iter().map(|(_, it)| it.name.to_lowercase());
        if contest.is_some_and(|it| it.is_loose)
            && let Some(name) = names.duplicates().next()
        {
            bail!("two problems are called {name}, so a class's work cannot be told apart");
        }
        let options = class::Options {
            encoding: self.encoding,
            each: self.each,
            only: self.only.clone(),
            is_contest: contest.is_some(),
        };
        let problems: Vec<_> = problems.iter().map(|(label, it)| (&**label, it)).collect();
        let open = |path: &PathBuf| Operand::open(path, &problems, options.clone());
        self.sources.iter().map(open).collect()
    }

    fn run_on(
        &self,
        app: &App,
        problem: &Problem,
        given: &[Operand],
        shard: Option<Shard>,
    ) -> Result<(Conclusion, Marks)> {
        let jury = Jury::new(problem, &app.env);
        let selection = match (&self.test, &self.group) {
            (Some(test), _) => Selection::Test(problem.test_index(test)?),
            (_, Some(group)) => Selection::Group(problem.group_index(group)?),
            (None, None) => Selection::Suite,
        };
        let roster = Roster::new(problem, given, self.language.as_deref())?;
        if given.is_empty() && problem.folder.package().is_none() {
            for file in problem.undeclared_solutions() {
                let file = printable(&problem.folder.show(&file));
                app.note(format!(
                    "{file} is not judged, since `solutions` in {MANIFEST} does not list it"
                ));
            }
        }
        let deals_tests = matches!(roster.members[..], [Member::Named(_)])
            && self.test.is_none()
            && problem.goes_by_worst_test();
        let part = shard.unwrap_or(Shard::WHOLE);
        let (of_rows, of_tests) = match deals_tests {
            true => (Shard::WHOLE, part),
            false => (part, Shard::WHOLE),
        };
        let everyone = 0..roster.members.len();
        let ours = everyone.filter(|&it| of_rows.has(it)).collect_vec();
        let build = match self.sanitize {
            true => Build::Sanitized,
            false => Build::Fast,
        };
        let prepare = || Suite::for_judging(&jury, DEFAULT_SEED);
        let suite = roster.compiling_beside(&ours, &jury, build, prepare)?;
        let extent = match self.all {
            true => Extent::All,
            false => Extent::UntilFailure,
        };
        // Marks are final, and one test is run alone to see it happen.
        let freshness = match self.fresh || roster.has_class() || self.test.is_some() {
            true => Freshness::Fresh,
            false => Freshness::Remembered,
        };
        let judge = judge::Judge {
            freshness,
            build,
            selection,
            shard: of_tests,
            ..judge::Judge::new(&jury, &suite, extent)
        };
        let names = Column::fitting(roster.members.iter().map(Member::name));
        let mut sitting = Sitting {
            command: self,
            app,
            judge: &judge,
            roster: &roster,
            names,
            tally: Tally::default(),
        };
        for batch in ours.chunks(BATCH) {
            sitting.judge_batch(batch, ours.len())?;
        }
        sitting.conclude(shard)
    }
}

/// The judging of one roster on one problem.
pub(super) struct Sitting<'a> {
    command: &'a Judge,
    pub(super) app: &'a App,
    pub(super) judge: &'a judge::Judge<'a>,
    pub(super) roster: &'a Roster<'a>,
    /// The first column of its table.
    pub(super) names: Column,
    tally: Tally,
}

impl<'a> Sitting<'a> {
    /// `batch` holds positions in the roster.
    fn judge_batch(&mut self, batch: &[usize], total: usize) -> Result<()> {
        let mut entrants = Vec::new();
        let mut places = Vec::new();
        for &position in batch {
            let entrant = self.read(&self.roster.members[position])?;
            places.push(entrant.map(|entrant| {
                entrants.push(entrant);
                entrants.len() - 1
            }));
        }
        let rows = batch.iter().copied().zip(places).collect();
        let judge = self.judge;
        judge.judge_each(&entrants, |judgements| {
            self.take_rows(rows, &entrants, judgements, total)
        })
    }

    /// Each row has its position in the roster, and its place among the `entrants` unless it is left out.
    fn take_rows(
        &mut self,
        rows: Vec<(usize, Result<usize, Unjudged>)>,
        entrants: &[Entrant<'a>],
        judgements: &mut dyn Iterator<Item = Result<Judgement<'a>>>,
        total: usize,
    ) -> Result<()> {
        for (position, place) in rows {
            let member = &self.roster.members[position];
            if self.roster.has_class() {
                let number = self.tally.positions.len() + self.tally.unjudged.len() + 1;
                self.app.console.set_stage(format!("[{number}/{total}] "));
            }
            let entrant = match place {
                Ok(place) => &entrants[place],
                Err(why) => {
                    self.leave_out(member, &why)?;
                    continue;
                }
            };
            match judgements.next().transpose() {
                Ok(Some(judgement)) => self.record(position, entrant, &judgement)?,
                Ok(None) => break,
                Err(error) if !self.roster.has_class() || process::interrupted() => {
                    return Err(error);
                }
                Err(error) => self.leave_out(member, &error.into())?,
            }
        }
        Ok(())
    }

    /// The inner error costs only this member a verdict.
    fn read(&self, member: &Member<'a>) -> Result<Result<Entrant<'a>, Unjudged>> {
        let entrant = match self.roster.entrant(member) {
            Err(why) if member.student().is_some() => return Ok(Err(why)),
            entrant => entrant?,
        };
        let jury = self.judge.jury;
        if let Some(lack) = entrant.missing_tool(jury)
            && !matches!(member, Member::Named(_))
        {
            return Ok(Err(Unjudged::Because(lack.to_string())));
        }
        if let Some(source) = entrant.source()
            && self.command.sanitize
            && entrant.declared.is_none()
            && !source.language(&jury.problem.languages)?.has_sanitizer()
        {
            let label = printable(&source.label);
            let note = format!("{label} is in a language with no sanitizer, and runs as usual");
            self.app.note(&note);
        }
        Ok(Ok(entrant))
    }

    fn leave_out(&mut self, member: &Member<'_>, why: &Unjudged) -> Result<()> {
        let label = match member {
            Member::Declared(it) => self.judge.jury.problem.folder.show(&it.program.source),
            _ => member.name(),
        };
        self.tally.leave_out(&label, member, why);
        if member.student().is_some() && !self.app.is_json {
            return self.show_unjudged(&label, why);
        }
        if !matches!(why, Unjudged::Absent) {
            self.app
                .warn(printable(&format!("{label} is left out: {why}")));
        }
        Ok(())
    }

    fn record(
        &mut self,
        position: usize,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'a>,
    ) -> Result<()> {
        self.tally.positions.push(position);
        if self.judge.shard != Shard::WHOLE {
            self.tally.was_needed = judgement.outcomes.iter().map(Option::is_some).collect();
        }
        self.tally.surprises += usize::from(!judgement.is_as_expected());
        self.tally.margins.include(judgement);
        self.tally.has_remembered_times |= judgement.is_time_remembered();
        let dialogue = self.dialogue(entrant, judgement)?;
        self.show_row(entrant, judgement)?;
        if let Some((test, text)) = &dialogue {
            self.show_dialogue(*test, text)?;
        }
        let is_json = self.app.is_json;
        if is_json || self.command.csv.is_some() {
            let mut described = describe(self.judge, entrant, judgement, dialogue);
            described["student"] = json!(self.roster.members[position].student());
            self.tally.marks.add(&described)?;
            self.tally.described.extend(is_json.then_some(described));
        }
        Ok(())
    }

    /// The test that is shown, and what was said on it in a further run.
    fn dialogue(
        &self,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'_>,
    ) -> Result<Option<(usize, String)>> {
        if !self.command.dialogue {
            return Ok(None);
        }
        let failed = judgement.first_failure().map(|(test, _)| test);
        let test = failed.or(judgement.outcomes.iter().position(Option::is_some));
        let replay = |test| Ok((test, self.judge.replay(entrant, test)?.dialogue.text()));
        test.map(replay).transpose()
    }

    fn show_summary(&self, summary: &str) -> Result<()> {
        if self.tally.has_remembered_times {
            self.app.say(paint(
                FAINT,
                "* remembered from an earlier run; --fresh runs everything again",
            ))?;
        }
        if self.command.sources.is_empty() {
            self.show_margins(&self.tally.margins)?;
            self.app.say(summary)?;
        } else if self.roster.has_class() {
            for skipped in self.roster.skipped() {
                let line = format!("skipped {}: {}", skipped.file, skipped.reason);
                self.app.say(paint(FAINT, printable(&line)))?;
            }
            self.app.say(format_args!("\n{summary}"))?;
        }
        Ok(())
    }

    fn conclude(mut self, shard: Option<Shard>) -> Result<(Conclusion, Marks)> {
        let finding = self.tally.finding();
        let summary = self.tally.summary(self.roster.has_class());
        // Shards that are merged come in this order too.
        (self.tally.unjudged).sort_by_cached_key(|it| it["source"].to_string());
        for unjudged in &self.tally.unjudged {
            self.tally.marks.add(unjudged)?;
        }
        self.show_summary(&summary)?;
        let Self { judge, tally, .. } = self;
        let mut json = json!({
            "problem": judge.jury.problem.name,
            "solutions": tally.described,
            "unjudged": tally.unjudged,
            "skipped": self.roster.skipped(),
            "slowest_accepted": tally.margins.slowest_accepted,
            "fastest_too_slow": tally.margins.fastest_too_slow,
        });
        if let Some(shard) = shard {
            let (split, positions) = tally.share(judge.shard);
            let limits = &judge.jury.problem.stated_limits;
            let language = &self.command.language;
            let options = (judge.extent, judge.build, judge.selection, language, limits);
            let options = format!("{options:?}");
            json["shard"] = json!(Receipt {
                shard,
                work: key!(judge.suite.lock.text()?, self.roster.digest()?, options),
                split,
                positions,
                exit_code: finding.exit_code(),
            });
        }
        Ok((Conclusion::new(finding, summary, json), tally.marks))
    }
}
