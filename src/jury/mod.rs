//! The problem's own programs at work: generating, validating, solving and checking.
//!
//! What they find wrong with an input or an output is a value. What is wrong with them is a [`JuryFault`].

mod tidy;
mod validation;

pub(crate) use validation::Invalid;

use crate::digest::{Digest, key};
use crate::files;
use crate::names::InnerPath;
use crate::problem::{Checker, Group, Problem, Recipe};
use crate::process::{Ending, Limits, Run};
use crate::program::{Build, Call, Environment, Program, Source, quote_stderr};
use anyhow::{Context, Result, anyhow};
use casewright_generators::{Plan, kit::Rng};
use casewright_validators::{Comparison, Format};
use rayon::prelude::*;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

/// One of the problem's own programs misbehaved.
#[derive(Debug)]
pub(crate) struct JuryFault {
    pub(crate) role: Role,
    pub(crate) program: String,
    /// Continues "the checker x.cpp ...".
    pub(crate) what: String,
}

impl fmt::Display for JuryFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = ["generator", "validator", "reference solution", "checker"][self.role as usize];
        write!(out, "the {role} {} {}", self.program, self.what)
    }
}

impl std::error::Error for JuryFault {}

fn fault(role: Role, program: &Program, run: &Run) -> anyhow::Error {
    let what = format!("{}{}", run.ending, quote_stderr(&run.stderr));
    JuryFault {
        role,
        program: program.label.clone(),
        what,
    }
    .into()
}

type Slot = Arc<Mutex<Option<Arc<Program>>>>;

pub(crate) struct Jury<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) env: &'a Environment,
    programs: Mutex<HashMap<InnerPath, Slot>>,
}

impl<'a> Jury<'a> {
    pub(crate) fn new(problem: &'a Problem, env: &'a Environment) -> Self {
        Self {
            problem,
            env,
            programs: Mutex::default(),
        }
    }

    /// Compiles it on first use.
    fn program(&self, role: Role, path: &InnerPath) -> Result<Arc<Program>> {
        let slot = self
            .programs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.clone())
            .or_default()
            .clone();
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(program) = &*slot {
            return Ok(program.clone());
        }
        let source = Source::in_folder(&self.problem.folder, path)?;
        let limits = if role == Role::Reference {
            self.problem.limits("")
        } else {
            self.problem.jury_limits()
        };
        let program = match self.env.linked(&source) {
            Some(program) => program,
            None => {
                (self
                    .env
                    .compile(&source, &self.problem.languages, Build::Fast, limits.memory))
                .with_context(|| format!("cannot compile {}", source.label))?
                .map_err(|said| JuryFault {
                    role,
                    program: source.label,
                    what: format!("does not compile\n{said}"),
                })?
            }
        };
        Ok(slot
            .insert(Arc::new(if role == Role::Reference {
                program
            } else {
                program.trusted()
            }))
            .clone())
    }

    fn reference(&self) -> Result<Arc<Program>> {
        self.program(Role::Reference, self.problem.manifest.reference.get_ref())
    }

    fn generator_path(&self, name: &str) -> Option<&'a InnerPath> {
        let found = self
            .problem
            .manifest
            .generators
            .iter()
            .find(|(other, _)| ***other == *name);
        found.map(|(_, generator)| generator.program.get_ref())
    }

    /// The program behind a recipe; `None` for a built-in generator.
    pub(crate) fn generator(&self, recipe: &Recipe) -> Result<Option<Arc<Program>>> {
        self.generator_path(&recipe.generator)
            .map(|path| self.program(Role::Generator, path))
            .transpose()
    }

    /// Compiles the programs that these recipes and their tests need, side by side. The result covers all that
    /// decides whether an input is valid, what its answer is, and whether that passes.
    pub(crate) fn prepare<'r>(&self, recipes: impl Iterator<Item = &'r Recipe>) -> Result<Digest> {
        let manifest = &self.problem.manifest;
        let mut wanted = vec![(Role::Reference, manifest.reference.get_ref())];
        wanted.extend(
            manifest
                .validator
                .as_ref()
                .map(|path| (Role::Validator, path.get_ref())),
        );
        if let Checker::Program(path) = &self.problem.checker {
            wanted.push((Role::Checker, path));
        }
        let judges = wanted.len();
        for path in recipes.filter_map(|recipe| self.generator_path(&recipe.generator)) {
            wanted.extend(
                (!wanted.contains(&(Role::Generator, path))).then_some((Role::Generator, path)),
            );
        }
        let progress = &self.env.progress;
        progress.begin("Compiling", wanted.len());
        let compile = |&(role, path): &(Role, &InnerPath)| {
            self.program(role, path).inspect(|_| progress.step())
        };
        let programs = wanted
            .par_iter()
            .with_max_len(1)
            .map(compile)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let settings = format!(
            "{:?} {:?}",
            self.problem.checker,
            self.problem.limits(&programs[0].language)
        );
        let identities =
            Digest::of_parts(programs[..judges].iter().map(|program| program.identity));
        Ok(key!(
            self.env.salt,
            self.problem.format_text,
            settings,
            identities
        ))
    }

    /// The format that inputs of `group` keep to.
    pub(crate) fn format(&self, group: Option<&'a Group>) -> Option<&'a Format> {
        group.map_or(self.problem.format.as_ref(), |group| group.format.as_ref())
    }

    /// What a recipe makes. A program's output is as it came, and still has to be admitted.
    pub(crate) fn generate(
        &self,
        recipe: &Recipe,
        seed: &str,
        group: Option<&'a Group>,
    ) -> Result<Vec<u8>> {
        let Some(program) = self.generator(recipe)? else {
            return self.built_in(recipe, seed, group, Plan::generate);
        };
        self.plan(recipe, group)?;
        let call = Call {
            arguments: &recipe.command_line(seed),
            ..Call::default()
        };
        output(Role::Generator, &program, call, &self.problem.jury_limits())
    }

    /// Has `make` run the built-in generator of a recipe.
    pub(crate) fn built_in<T>(
        &self,
        recipe: &Recipe,
        seed: &str,
        group: Option<&'a Group>,
        make: impl FnOnce(&Plan<'a>, &mut Rng) -> Result<T, String>,
    ) -> Result<T> {
        let plan = self
            .plan(recipe, group)?
            .context("there is no such generator")?;
        let made = make(&plan, &mut Rng::from_key(recipe.key(seed).0));
        Ok(made.map_err(|reason| JuryFault {
            role: Role::Generator,
            program: format!("`{recipe}`"),
            what: format!("cannot be satisfied: {reason}"),
        })?)
    }

    /// Checks the arguments of a recipe, whoever makes it.
    fn plan(&self, recipe: &Recipe, group: Option<&'a Group>) -> Result<Option<Plan<'a>>> {
        self.problem
            .manifest
            .plan(recipe, self.format(group))
            .map_err(|reason| anyhow!(reason))
    }

    /// The contents of a literal input.
    pub(crate) fn literal(&self, file: &InnerPath) -> Result<Vec<u8>> {
        self.problem.folder.read(file, files::MAX_DATA)
    }

    /// The answer to a valid, canonical input.
    pub(crate) fn solve(&self, input: &[u8]) -> Result<Vec<u8>> {
        let reference = self.reference()?;
        let call = Call {
            stdin: input,
            ..Call::default()
        };
        let answer = output(
            Role::Reference,
            &reference,
            call,
            &self.problem.limits(&reference.language),
        )?;
        let exact = matches!(self.problem.checker, Checker::BuiltIn(Comparison::Exact));
        Ok(if exact { answer } else { tidy::tidy(answer) })
    }

    /// [`Self::solve`], by way of the cache.
    pub(crate) fn recall_answer(&self, input: &[u8], digest: Digest) -> Result<Vec<u8>> {
        let reference = self.reference()?;
        if reference.is_linked() {
            return self.solve(input);
        }
        let exact = matches!(self.problem.checker, Checker::BuiltIn(Comparison::Exact));
        let settings = format!("{exact} {:?}", self.problem.limits(&reference.language));
        self.env.cache.bytes(
            key!(
                "answer",
                self.env.salt,
                reference.identity,
                settings,
                digest
            ),
            || self.solve(input),
        )
    }

    /// Accepts `output`, or gives the reason not to.
    pub(crate) fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Result<(), String>> {
        let checker = match &self.problem.checker {
            Checker::BuiltIn(comparison) => return Ok(comparison.compare(output, answer)),
            Checker::Program(path) => self.program(Role::Checker, path)?,
        };
        let files = [("input", input), ("output", output), ("answer", answer)];
        let call = Call {
            arguments: &files.map(|(name, _)| name.into()),
            files: &files,
            stdin: &[],
        };
        let run = checker.run(call, &self.problem.jury_limits())?;
        match run.ending {
            Ending::Exited(0) => Ok(Ok(())),
            // testlib's wrong answer, wrong format, trailing output and early end.
            Ending::Exited(1 | 2 | 4 | 8) if !checker.crashed(&run) => Ok(Err(reason(&run))),
            _ => Err(fault(Role::Checker, &checker, &run)),
        }
    }
}

fn output(role: Role, program: &Program, call: Call<'_>, limits: &Limits) -> Result<Vec<u8>> {
    let run = program.run(call, limits)?;
    if run.ending == Ending::Exited(0) {
        Ok(run.stdout)
    } else {
        Err(fault(role, program, &run))
    }
}

/// The last thing that a checker or validator said, which for a Python assertion is its message.
fn reason(run: &Run) -> String {
    let said = String::from_utf8_lossy(if run.stderr.trim_ascii().is_empty() {
        &run.stdout
    } else {
        &run.stderr
    });
    let line = said
        .trim()
        .lines()
        .next_back()
        .map(|line| line.chars().filter(|c| !c.is_control()).take(300).collect());
    line.unwrap_or_else(|| format!("it {}, and gave no reason", run.ending))
}
