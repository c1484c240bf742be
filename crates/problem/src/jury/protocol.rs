//! How checkers and interactors are called and what they answer, under each judge's conventions.

use super::{Case, Jury, JuryFault, JuryResult};
use crate::problem::{Group, ProgramSpec, Protocol, Role, TestPoints, Verdict};
use casewright_run::cache::Files;
use casewright_run::process::{Ending, Run};
use casewright_run::program::Program;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

const FEEDBACK: &str = "feedback/";
const NEXT_INPUT: &str = "nextpass.in";
/// A share this close to 1 is 1, since a checker's points may have been rounded.
const ROUNDING: f64 = 1e-6;

/// What a checker or interactor made of a solution's output.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Check {
    /// From 0 for a wrong answer to 1 for a right one.
    pub share: f64,
    /// The points that it wrote, in a group where they count as they are.
    pub(crate) points: Option<f64>,
    /// Whether it accepted an output that has no share, as it may in such a group.
    is_accepted_for_nothing: bool,
    /// Empty for a right answer.
    pub reason: String,
    #[serde(skip)]
    pub(crate) next_pass: Option<NextPass>,
}

/// The jury wants the solution run again.
#[derive(Debug)]
pub(crate) struct NextPass {
    pub input: Vec<u8>,
    /// What it has noted for itself in its feedback folder.
    pub notes: Files,
}

impl Check {
    pub fn accepted() -> Self {
        Self {
            share: 1.0,
            ..Self::default()
        }
    }

    pub fn rejected(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.share {
            1.0 => Verdict::Accepted,
            0.0 if !self.is_accepted_for_nothing => Verdict::WrongAnswer,
            _ => Verdict::Partial,
        }
    }

    pub fn is_rejected(&self) -> bool {
        self.verdict() == Verdict::WrongAnswer && self.next_pass.is_none()
    }
}

/// The share that a program has given; `None` for a rejection.
type Share = Result<Option<f64>, JuryFault>;

/// One call of a checker or interactor.
pub(crate) struct Request<'a> {
    role: Role,
    spec: &'a ProgramSpec,
    pub program: Arc<Program>,
    pub case: Case<'a>,
    /// How the program's numbers are meant. An input with no group goes by the last one.
    each_test: TestPoints,
}

impl<'a> Request<'a> {
    pub(crate) fn new(
        jury: &Jury<'_>,
        role: Role,
        spec: &'a ProgramSpec,
        case: Case<'a>,
    ) -> JuryResult<Self> {
        let program = jury.program(role, spec)?;
        let group = case.group.or(jury.problem.groups.last());
        Ok(Self {
            role,
            spec,
            program,
            case,
            each_test: group.map(|group| group.each_test).unwrap_or_default(),
        })
    }

    /// A testlib interactor writes `output`, where a checker reads it.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let files = match self.spec.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => ["input", "answer", FEEDBACK],
            Protocol::Cms => ["input", "answer", "output"],
        };
        [files.map(String::from).into(), self.further_arguments()].concat()
    }

    /// Those that follow the protocol's own.
    pub(crate) fn further_arguments(&self) -> Vec<String> {
        let of_group = self.case.group.iter().flat_map(|it| &it.checker_args);
        self.spec.args.iter().chain(of_group).cloned().collect()
    }

    /// The files of its working folder, apart from the output.
    pub(crate) fn files(&self) -> Vec<(&'a str, &'a [u8])> {
        let Case { input, notes, .. } = self.case;
        let answer = self.case.answer.unwrap_or_default();
        let mut files = vec![("input", input), ("answer", answer)];
        if self.spec.protocol == Protocol::Kattis {
            files.push((FEEDBACK, &[]));
        }
        files.extend(notes.iter().map(|(name, bytes)| (&**name, &**bytes)));
        files
    }

    /// The files that it may leave.
    pub(crate) fn results(&self) -> &'static [&'static str] {
        match (self.spec.protocol, self.role) {
            (Protocol::Kattis, _) => &[FEEDBACK],
            (_, Role::Interactor) => &[NEXT_INPUT, "output"],
            _ => &[NEXT_INPUT],
        }
    }

    /// Whether an interactor that ends so has found nothing wrong, as far as its exit code says.
    pub(crate) fn is_content(&self, ending: Ending) -> bool {
        match self.spec.protocol {
            Protocol::Kattis => ending == Ending::Exited(42),
            _ => matches!(ending, Ending::Exited(code) if ![1, 2, 3, 4, 8].contains(&code)),
        }
    }

    /// What a finished run means. The files that belong to the protocol are taken from `results`.
    pub(crate) fn read(&self, run: &Run, results: &mut Files) -> Result<Check, JuryFault> {
        let Ending::Exited(code) = run.ending else {
            return Err(self.failed(run));
        };
        let points = self.free_points(run, results)?;
        let share = match self.spec.protocol {
            Protocol::Testlib => self.testlib_share(code, run, points)?,
            Protocol::Kattis => self.kattis_share(code, run, results, points)?,
            Protocol::Cms => self.cms_share(code, run)?,
        };
        let mut take = |name: &str| {
            let kattis = results.remove(&format!("{FEEDBACK}{name}"));
            kattis.or_else(|| results.remove(name))
        };
        let message = ["judgemessage.txt", "teammessage.txt"].map(&mut take);
        let message = message.iter().flatten().find_map(|text| last_line(text));
        let said = || message.or_else(|| said_last(run));
        let Some(share) = share else {
            let (role, label) = (self.role, &self.program.label);
            let unexplained = || format!("the {role} {label} rejected it, and gave no reason");
            let check = Check::rejected(said().unwrap_or_else(unexplained));
            return Ok(Check { points, ..check });
        };
        let next_pass = take(NEXT_INPUT).map(|input| NextPass {
            input,
            notes: results
                .extract_if(.., |name, _| name.starts_with(FEEDBACK))
                .collect(),
        });
        let reason = if share < 1.0 {
            said().unwrap_or_else(|| format!("it earns {:.0}% of the test's points", share * 100.0))
        } else {
            String::new()
        };
        Ok(Check {
            share,
            points,
            is_accepted_for_nothing: self.takes_free_points(),
            reason,
            next_pass,
        })
    }

    fn testlib_share(&self, code: i32, run: &Run, free_points: Option<f64>) -> Share {
        // `_pc(n)` exits with n, which may be any of the codes below, so its words come first.
        let partial = said_after(run, "partially correct (").unwrap_or_default();
        if let Some((percent, _)) = partial.split_once(')') {
            return self.share(percent, 100.0).map(Some);
        }
        match code {
            0 => Ok(Some(1.0)),
            // Wrong answer, wrong format, output after the end, and an early end.
            1 | 2 | 4 | 8 if !self.program.crashed(run) => Ok(None),
            7 => match (free_points, said_after(run, "points")) {
                (Some(points), _) => Ok(Some(self.share_of_worth(points))),
                (_, Some(text)) if self.each_test.percent => self.share(&text, 100.0).map(Some),
                (_, Some(text)) => self.share(&text, 1.0).map(Some),
                (_, None) => Err(self.fault("exited with code 7, but printed no `points`")),
            },
            _ => Err(self.failed(run)),
        }
    }

    fn takes_free_points(&self) -> bool {
        self.each_test.from_checker
    }

    /// What the test is worth, if that is a number above 0.
    fn worth(&self) -> Option<f64> {
        let worth = self.case.group.and_then(Group::points_of_test);
        worth.filter(|worth| *worth > 0.0 && worth.is_finite())
    }

    fn share_of_worth(&self, points: f64) -> f64 {
        match self.worth() {
            Some(worth) if points / worth < 1.0 - ROUNDING => (points / worth).max(0.0),
            _ => 1.0,
        }
    }

    /// What `score.txt` holds or `quitp` says, in a group where that counts as it is.
    fn free_points(&self, run: &Run, results: &Files) -> Result<Option<f64>, JuryFault> {
        let written = match (self.spec.protocol, run.ending) {
            (Protocol::Testlib, Ending::Exited(7)) => said_after(run, "points").map(Cow::Owned),
            _ => feedback(results, "score.txt"),
        };
        match written {
            Some(text) if self.takes_free_points() => self.number(&text).map(Some),
            _ => Ok(None),
        }
    }

    fn kattis_share(
        &self,
        code: i32,
        run: &Run,
        results: &Files,
        free_points: Option<f64>,
    ) -> Share {
        match code {
            42 => {}
            43 => return Ok(None),
            _ => return Err(self.failed(run)),
        }
        let worth = self.worth();
        let multiplier = feedback(results, "score_multiplier.txt");
        let share = match (free_points, multiplier, worth) {
            (_, _, None) if self.takes_free_points() => 1.0,
            (Some(points), ..) => self.share_of_worth(points),
            (_, Some(multiplier), _) => self.share(&multiplier, 1.0)?,
            _ => match feedback(results, "score.txt").zip(worth) {
                Some((points, worth)) => self.share(&points, worth)?,
                None => 1.0,
            },
        };
        Ok(Some(share))
    }

    fn cms_share(&self, code: i32, run: &Run) -> Share {
        if code != 0 {
            return Err(self.failed(run));
        }
        let printed = String::from_utf8_lossy(&run.stdout);
        if let Some(threshold) = self.each_test.threshold {
            let value = self.number(&printed)?;
            return Ok((value > 0.0 && value <= threshold).then_some(1.0));
        }
        let share = self.share(&printed, 1.0)?;
        Ok((share > 0.0).then_some(share))
    }

    /// The number that starts `text`.
    fn number(&self, text: &str) -> Result<f64, JuryFault> {
        let word = text.split_whitespace().next().unwrap_or_default();
        let number = word.parse().ok().filter(|it: &f64| it.is_finite());
        number.ok_or_else(|| {
            let word: String = word.chars().take(40).collect();
            self.fault(format!("gave the score {word:?}, which is not a number"))
        })
    }

    /// The number that starts `text`, as a share of `whole`.
    fn share(&self, text: &str, whole: f64) -> Result<f64, JuryFault> {
        let word = text.split_whitespace().next().unwrap_or_default();
        match word.parse::<f64>().map(|number| number / whole) {
            Ok(share) if (share - 1.0).abs() <= ROUNDING => Ok(1.0),
            Ok(share) if (0.0..1.0).contains(&share) => Ok(share.abs()),
            _ => {
                let word: String = word.chars().take(40).collect();
                let what =
                    format!("gave the score {word:?}, which is not a number from 0 to {whole}");
                Err(self.fault(what))
            }
        }
    }

    fn fault(&self, what: impl Into<String>) -> JuryFault {
        JuryFault::new(self.role, &self.program.label, what)
    }

    fn failed(&self, run: &Run) -> JuryFault {
        JuryFault::of_run(self.role, &self.program, run)
    }
}

fn feedback<'r>(results: &'r Files, name: &str) -> Option<Cow<'r, str>> {
    let bytes = results.get(&format!("{FEEDBACK}{name}"))?;
    Some(String::from_utf8_lossy(bytes))
}

/// The rest of the last line of standard error that starts so.
fn said_after(run: &Run, start: &str) -> Option<String> {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let rest = stderr.lines().rev().find_map(|it| it.strip_prefix(start));
    rest.map(String::from)
}

fn last_line(text: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(text);
    let line = text.trim().lines().next_back()?;
    Some(line.chars().filter(|c| !c.is_control()).take(300).collect())
}

/// The last thing that a program said, which for a failed assertion is its message.
fn said_last(run: &Run) -> Option<String> {
    let stderr = String::from_utf8_lossy(&run.stderr);
    // Java follows the message with its stack.
    let message = stderr.split("\n\tat ").next().unwrap_or_default();
    last_line(message.as_bytes()).or_else(|| last_line(&run.stdout))
}

pub(super) fn last_words(run: &Run) -> String {
    said_last(run).unwrap_or_else(|| format!("it {}, and gave no reason", run.ending))
}
