//! Which of a problem's solutions and graders go into a package.

use super::{Package, Portable};
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge};
use casewright_problem::{ProgramSpec, Solution};
use casewright_run::cache::Files;
use casewright_run::program::split;

impl<'a> Package<'a> {
    /// Those that are programs, and not folders of outputs.
    pub(crate) fn solutions(&mut self) -> Vec<&'a Solution> {
        let problem = self.problem;
        let is_program = |solution: &&Solution| problem.folder.has(&solution.program.main);
        let (programs, outputs): (Vec<_>, Vec<_>) = problem.solutions.iter().partition(is_program);
        for solution in outputs {
            let source = &solution.program.source;
            self.warn(format!("the folder of outputs {source} is left out"));
        }
        programs
    }

    /// The points that a solution gets on the suite.
    pub(crate) fn points_of(&self, solution: &'a Solution) -> Result<f64> {
        let judge = Judge::new(self.jury, self.suite, Extent::UntilFailure);
        let entrant = Entrant::own(self.problem, solution)?;
        let judgement = judge.judge_all(&[entrant])?.pop();
        let score = judgement.and_then(|judgement| judgement.score);
        Ok(score.map_or(0.0, |score| score.points.0))
    }

    /// The graders, and by their names the headers that contestants may include.
    pub(crate) fn graders(&self) -> Result<(Vec<Portable<'a>>, Files)> {
        let problem = self.problem;
        let mut graders = Vec::new();
        let mut headers = Files::new();
        for path in &self.task.graders {
            if problem.languages.of(path).is_err() {
                headers.insert(split(path).1.into(), problem.read(path)?);
                continue;
            }
            let spec = ProgramSpec::file(path.clone());
            let grader = Portable::new(self, &spec)?;
            if grader.is_c_or_cpp() {
                let mut included = problem.source_of(&spec)?.files;
                included.remove(&**path);
                for (name, text) in included {
                    headers.insert(split(&name).1.into(), text);
                }
            }
            graders.push(grader);
        }
        Ok((graders, headers))
    }
}
