//! Keeps a solution that is only just within a tolerance from being the reference.
//!
//! Juries write such solutions to test their checkers. Their answers to new inputs would be so far
//! off that a right solution, which errs a little to the other side, is rejected.

use super::study::Study;
use anyhow::Result;
use casewright_infer::SMALL;
use casewright_problem::judge::Entrant;
use casewright_problem::jury::{Case, Jury};
use casewright_problem::task::{self, needs};
use casewright_problem::{Origin, Problem, Solution};

/// So many small tests are compared.
const TESTS: usize = 8;
/// A smaller error is a matter of rounding.
const NEGLIGIBLE: f64 = 1e-10;
/// Another solution has to be this many times as exact to take the reference's place.
const GAIN: f64 = 10.0;

/// A stored test whose answer has reals.
struct Solved {
    index: usize,
    input: Vec<u8>,
    answer: String,
}

impl Study<'_> {
    pub(super) fn prefer_exact_reference(&mut self) -> Result<()> {
        if !self.may_run || !self.outline.has_chosen_reference {
            return Ok(());
        }
        let problem = self.load()?;
        let tests = tests_with_reals(&problem);
        let Some(reference) = problem.reference().filter(|_| !tests.is_empty()) else {
            return Ok(());
        };
        let jury = Jury::new(&problem, self.env);
        let Some(error @ NEGLIGIBLE..) = error_of(&jury, reference, &tests)? else {
            return Ok(());
        };
        for (index, listed) in self.outline.solutions.iter().enumerate() {
            let mut solutions = problem.solutions.iter();
            let Some(solution) = solutions.find(|it| *it.program.source == *listed.program.source)
            else {
                continue;
            };
            // One in another language might be far slower.
            let is_alike = solution.program.language == reference.program.language
                && language(&problem, solution) == language(&problem, reference);
            if is_alike
                && listed.expect.is_right()
                && self.outline.earns_everything(listed)
                && error_of(&jury, solution, &tests)?.is_some_and(|it| GAIN * it < error)
            {
                self.notes.push(format!(
                    "{} is the reference, since it is nearer to the stored answers than {}",
                    solution.program.source, reference.program.source
                ));
                if let Some(reference) = &mut self.outline.reference {
                    std::mem::swap(reference, &mut self.outline.solutions[index].program);
                }
                break;
            }
        }
        Ok(())
    }
}

fn language<'a>(problem: &'a Problem, solution: &Solution) -> Option<&'a str> {
    let language = problem.languages.of(&solution.program.main).ok()?;
    Some(&language.name)
}

fn tests_with_reals(problem: &Problem) -> Vec<Solved> {
    let solved = |index: usize| {
        let Origin::File(file) = &problem.tests[index].origin else {
            return None;
        };
        let answer = problem.file_beside(file, &["ans"])?;
        let answer = String::from_utf8(problem.folder.read(&answer, SMALL).ok()?).ok()?;
        answer.split_whitespace().find_map(real)?;
        let input = problem.folder.read(file, SMALL).ok()?;
        Some(Solved {
            index,
            input,
            answer,
        })
    };
    if !needs::has_single_output(problem) {
        return Vec::new();
    }
    (0..problem.tests.len())
        .filter_map(solved)
        .take(TESTS)
        .collect()
}

/// A token with a decimal point, and what its last digit is worth.
fn real(token: &str) -> Option<(f64, f64)> {
    let (_, decimals) = token.split_once('.')?;
    Some((token.parse().ok()?, 0.1_f64.powi(decimals.len() as i32)))
}

/// The greatest relative error beyond the rounding of the stored answers. `None` if it fails a test.
fn error_of(jury: &Jury<'_>, solution: &Solution, tests: &[Solved]) -> Result<Option<f64>> {
    let entrant = Entrant::own(jury.problem, solution)?;
    let Some(program) = entrant.program(jury)? else {
        return Ok(None);
    };
    let limits = jury.problem.limits(&program.language);
    let mut greatest = 0.0_f64;
    for test in tests {
        let case = Case::unanswered(&test.input, Some(jury.problem.group_of(test.index)));
        let attempt = match task::attempt(jury, &program, case, &limits) {
            Ok(attempt) if !attempt.outcome.is_rejected() => attempt,
            Ok(_) => return Ok(None),
            Err(error) => return error.into_fault().map(|_| None),
        };
        let output = String::from_utf8_lossy(&attempt.output);
        for (found, wanted) in output
            .split_whitespace()
            .zip(test.answer.split_whitespace())
        {
            if let (Ok(found), Some((wanted, rounding))) = (found.parse::<f64>(), real(wanted)) {
                let error = (found - wanted).abs() - rounding;
                greatest = greatest.max(error / wanted.abs().max(1.0));
            }
        }
    }
    Ok(Some(greatest))
}
