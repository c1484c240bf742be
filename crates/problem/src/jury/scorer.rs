//! Asks the scorer what the results of some parts add up to. It is called as Kattis calls a grader.

use super::{Jury, JuryFault, JuryResult};
use crate::problem::{Grade, Role, Verdict};
use anyhow::Context;
use casewright_run::process::Ending;
use casewright_run::program::Call;

/// The codes that a scorer may print.
const CODES: [(&str, Verdict); 6] = [
    ("AC", Verdict::Accepted),
    ("WA", Verdict::WrongAnswer),
    ("TLE", Verdict::TimeLimit),
    ("RTE", Verdict::RuntimeError),
    ("MLE", Verdict::MemoryLimit),
    ("OLE", Verdict::OutputLimit),
];

impl Jury<'_> {
    /// The verdict and the points of the whole.
    pub(crate) fn ask_scorer(
        &self,
        parts: &[Grade],
        arguments: &[String],
    ) -> JuryResult<(Verdict, f64)> {
        let spec = self.problem.scorer.as_ref();
        let spec = spec.context("the problem has no `scorer`")?;
        let program = self.program(Role::Scorer, spec)?;
        let lines: String = parts.iter().map(line).collect();
        let call = Call {
            arguments: &[&spec.args, arguments].concat(),
            stdin: lines.as_bytes(),
            ..Call::default()
        };
        let run = program.run(call, &self.problem.jury_limits())?;
        if run.ending != Ending::Exited(0) {
            return Err(JuryFault::of_run(Role::Scorer, &program, &run).into());
        }
        let reply = String::from_utf8_lossy(&run.stdout);
        parse(&reply).ok_or_else(|| {
            let start: String = reply.trim().chars().take(60).collect();
            let what = format!("printed {start:?}, which is not a verdict and a number");
            JuryFault::new(Role::Scorer, &program.label, what).into()
        })
    }
}

fn line(part: &Grade) -> String {
    let code = match part.verdict {
        // Kattis has no verdict for memory.
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE".into(),
        verdict => verdict.to_string(),
    };
    format!("{code} {:?}\n", part.points)
}

fn parse(reply: &str) -> Option<(Verdict, f64)> {
    let (code, points) = reply.trim().split_once(char::is_whitespace)?;
    let &(_, verdict) = CODES.iter().find(|(known, _)| *known == code)?;
    let points: f64 = points.trim().parse().ok()?;
    points.is_finite().then_some((verdict, points))
}
