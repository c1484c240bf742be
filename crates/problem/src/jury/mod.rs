//! The problem's own programs, one module for each role.
//!
//! What they find wrong with an input or an output is a value. What is wrong with them is a
//! [`JuryFault`].

mod case;
mod checker;
mod fault;
mod generator;
mod guarantee;
mod memory;
mod protocol;
mod scorer;
mod tidy;
mod validator;

pub use case::Case;
pub use fault::{JuryFault, JuryResult};
pub use guarantee::Breach;
pub use memory::Freshness;
pub(crate) use memory::{Memory, OVERTIME, is_far_from, is_far_past};
pub use protocol::Check;
pub(crate) use protocol::{NextPass, Request};
pub(crate) use tidy::tidy;
pub use validator::{Invalid, Validity};

use crate::problem::{Problem, ProgramSpec, Recipe, Role, Version};
use casewright_run::Error;
use casewright_run::digest::{Digest, key};
use casewright_run::program::{
    Build, CompileError, Compiled, Environment, Program, Runtime, Source,
};
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

/// Holds one program, and makes all who want it wait for a single compile.
type Slot = Arc<Mutex<Option<Arc<Program>>>>;

/// A problem's programs, each compiled on first use.
pub struct Jury<'a> {
    pub problem: &'a Problem,
    pub env: &'a Environment,
    /// What builds the servers, if its programs may run on them.
    pub warm: Option<&'a Environment>,
    /// When it was called together, which tells its own runs from those of earlier commands.
    sitting: SystemTime,
    programs: Arc<Mutex<HashMap<(Role, ProgramSpec), Slot>>>,
}

impl<'a> Jury<'a> {
    pub fn new(problem: &'a Problem, env: &'a Environment) -> Self {
        Self {
            problem,
            env,
            warm: None,
            sitting: SystemTime::now(),
            programs: Arc::default(),
        }
    }

    /// Whether a server has made any run of its programs.
    pub fn has_run_warm(&self) -> bool {
        let slots: Vec<Slot> = self.programs.lock().values().cloned().collect();
        let is_warm = |slot: &Slot| slot.lock().as_ref().is_some_and(|it| it.is_warm());
        slots.iter().any(is_warm)
    }

    /// The same jury, under which programs may run on servers. That is quicker, and good enough to tell
    /// that an input is of no interest.
    pub fn warm(&self) -> Self {
        Self {
            warm: Some(self.env),
            programs: self.programs.clone(),
            ..*self
        }
    }

    pub fn program(&self, role: Role, spec: &ProgramSpec) -> JuryResult<Arc<Program>> {
        let mut slots = self.programs.lock();
        let slot = slots.entry((role, spec.clone())).or_default().clone();
        drop(slots);
        let mut slot = slot.lock();
        if let Some(program) = &*slot {
            return Ok(program.clone());
        }
        let program = self.compile(role, spec).map_err(|error| match error {
            Error::Fault(CompileError { label, said }) => {
                JuryFault::new(role, label, format!("does not compile\n{said}")).into()
            }
            Error::Tool(error) => {
                let shown = self.problem.folder.show(&spec.source);
                Error::Tool(error.context(format!("cannot compile {shown}")))
            }
        })?;
        Ok(slot.insert(Arc::new(program)).clone())
    }

    fn compile(&self, role: Role, spec: &ProgramSpec) -> Compiled {
        let (problem, env) = (self.problem, self.env);
        let source = problem.source_of(spec)?;
        if let Some(program) = self.linked(role, &source) {
            return Ok(program);
        }
        let build = match role {
            Role::Reference => {
                let (source, limits) = (problem.with_grader(&source)?, problem.limits(""));
                return env.compile(&source, &problem.languages, Build::Fast, &limits);
            }
            Role::Generator | Role::Answerer => Build::Fast,
            Role::Validator | Role::Checker | Role::Interactor | Role::Scorer => Build::Jury,
        };
        let limits = problem.jury_limits();
        let compile =
            |runtime| env.compile_with(&source, &problem.languages, build, &limits, runtime);
        // Every search and every import wants a validator's server, which would otherwise take a second build.
        if role == Role::Validator
            && source.language(&problem.languages)?.is_native()
            && let Ok(program) = compile(Runtime::Server)
        {
            return Ok(program.trusted());
        }
        Ok(compile(Runtime::Nothing)?.trusted())
    }

    /// A linked program has arguments and standard streams, and nothing else.
    fn linked(&self, role: Role, source: &Source) -> Option<Program> {
        let suits = match role {
            Role::Reference => self.problem.task.is_plain(),
            Role::Generator => self.problem.version == Version::One,
            _ => false,
        };
        suits.then(|| self.env.linked(source))?
    }

    /// Compiles the programs that these recipes and their tests need, side by side. The result
    /// covers all that decides whether an input is valid, what its answer is, and what passes.
    pub fn prepare<'r>(&self, recipes: impl Iterator<Item = &'r Recipe>) -> JuryResult<Digest> {
        self.prepare_with(self.problem.judging_programs(), recipes)
    }

    /// Covers all of the jury's part in a verdict on a given input and answer.
    pub(crate) fn verdict_identity(&self) -> JuryResult<Digest> {
        let problem = self.problem;
        let mut identities = vec![self.env.salt];
        for (role, spec) in problem.judging_programs() {
            if matches!(role, Role::Checker | Role::Interactor) {
                identities.push(self.program(role, spec)?.identity);
            }
        }
        let roles = (&problem.checker, &problem.further_checkers, &problem.task);
        let settings = format!("{:?}", (problem.version, &problem.stated_limits, roles));
        Ok(key!(settings, Digest::of_parts(identities)))
    }

    /// [`Self::prepare`], where only the `wanted` programs judge.
    pub(crate) fn prepare_with<'r>(
        &self,
        mut wanted: Vec<(Role, &'a ProgramSpec)>,
        recipes: impl Iterator<Item = &'r Recipe>,
    ) -> JuryResult<Digest> {
        let (problem, progress) = (self.problem, &self.env.progress);
        let judging = wanted.len();
        for generator in recipes.filter_map(|recipe| problem.generators.get(&*recipe.generator)) {
            let entry = (Role::Generator, &generator.program);
            if !wanted.contains(&entry) {
                wanted.push(entry);
            }
        }
        progress.begin("Compiling", wanted.len());
        let compile = |&(role, spec): &(Role, &ProgramSpec)| {
            self.program(role, spec).inspect(|_| progress.step())
        };
        let programs: Vec<_> = wanted.par_iter().with_max_len(1).map(compile).collect();
        let programs = programs.into_iter().collect::<JuryResult<Vec<_>>>()?;
        let identities = Digest::of_parts(programs[..judging].iter().map(|it| it.identity));
        let checkers = (&problem.checker, &problem.further_checkers);
        let roles = (checkers, &problem.validators, &problem.task);
        let guarantee = problem.guarantee.as_ref().map(|it| it.text());
        let terms = (problem.version, &problem.stated_limits, guarantee);
        let settings = format!("{:?}", (terms, roles));
        let salt = self.env.salt;
        Ok(key!(salt, problem.format_text, settings, identities))
    }
}
