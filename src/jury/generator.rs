//! Makes the input of a recipe, by a program or by a built-in generator.

use super::{Jury, JuryFault, Role};
use crate::problem::{Group, Recipe};
use crate::process::Ending;
use crate::program::{Call, Program};
use anyhow::{Context, Result};
use casewright_generators::{Plan, kit::Rng};
use std::sync::Arc;

const SEED_VARIABLE: &str = "CASEWRIGHT_SEED";

#[derive(Clone, Copy)]
pub(crate) struct Generator<'a>(pub(super) &'a Jury<'a>);

impl<'a> Generator<'a> {
    /// The program behind a recipe; `None` for a built-in generator.
    pub(crate) fn program(self, recipe: &Recipe) -> Result<Option<Arc<Program>>> {
        let generator = self.0.problem.generators.get(&*recipe.generator);
        let program = generator.map(|it| self.0.program(Role::Generator, &it.program));
        program.transpose()
    }

    /// What a recipe makes. A program's output is as it came, and still has to be admitted.
    pub(crate) fn generate(
        self,
        recipe: &Recipe,
        seed: &str,
        group: Option<&'a Group>,
    ) -> Result<Vec<u8>> {
        let problem = self.0.problem;
        let Some(program) = self.program(recipe)? else {
            return self.built_in(recipe, seed, group, Plan::generate);
        };
        problem.plan(recipe, None)?;
        let fixed = &problem.generators[&*recipe.generator].program.args;
        let call = Call {
            arguments: &[fixed.clone(), recipe.command_line(seed, problem.version)].concat(),
            variables: &[(SEED_VARIABLE.into(), recipe.number(seed))],
            ..Call::default()
        };
        let run = program.run(call, &problem.jury_limits())?;
        match run.ending {
            Ending::Exited(0) => Ok(run.stdout),
            _ => Err(JuryFault::of_run(Role::Generator, &program, &run).into()),
        }
    }

    /// Has `make` run the built-in generator of a recipe.
    pub(crate) fn built_in<T>(
        self,
        recipe: &Recipe,
        seed: &str,
        group: Option<&'a Group>,
        make: impl FnOnce(&Plan<'a>, &mut Rng) -> Result<T, String>,
    ) -> Result<T> {
        let problem = self.0.problem;
        let format = group.map_or(&problem.released_format, |group| &group.released_format);
        let plan = problem.plan(recipe, format.as_ref())?;
        let plan = plan.context("there is no such generator")?;
        make(&plan, &mut Rng::from_key(recipe.key(seed).0)).map_err(|reason| {
            let what = format!("cannot be satisfied: {reason}");
            JuryFault::new(Role::Generator, format!("`{recipe}`"), what).into()
        })
    }
}
