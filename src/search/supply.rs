//! An endless, numbered series of valid inputs. The same seed and number always give the same one.

use crate::digest::key;
use crate::jury::Jury;
use crate::problem::{Origin, Recipe};
use crate::suite::Suite;
use anyhow::{Result, anyhow};
use casewright_generators::kit::Rng;
use casewright_generators::{cases, explore, explore_largest, mutate};
use casewright_validators::{Format, Record};

/// Inputs up to this size cost little more than starting a program.
pub(super) const SMALL: usize = 32 << 10;
/// The most cases that share one run.
const BATCH: usize = 100;

/// An input with its answer.
#[derive(Clone, Debug)]
pub(crate) struct Solved {
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Vec<u8>,
}

impl Solved {
    /// `None` if the problem's validator program refuses an input that keeps to the format.
    pub(super) fn new(jury: &Jury<'_>, input: Vec<u8>) -> Result<Option<Self>> {
        if !jury.validator().run_programs(&input, None)?.is_valid() {
            return Ok(None);
        }
        match crate::task::Reference::of(jury)?.solve(&input, None) {
            Ok(answer) => Ok(Some(Self { input, answer })),
            Err(error) if error.is::<crate::jury::JuryFault>() => {
                let (cache, digest) = (&jury.env.cache, crate::digest::Digest::of(&input));
                cache.put_blob(digest, &input)?;
                let file = crate::files::shell_word(&cache.blob_path(digest).to_string_lossy());
                Err(anyhow!(
                    "on a valid input, {error}\nreproduce: casewright solve {} {file}",
                    jury.problem.handle
                ))
            }
            Err(error) => Err(error),
        }
    }
}

pub(super) struct Supply<'a> {
    jury: &'a Jury<'a>,
    seed: &'a str,
    /// The suite's recipes, each with the size of what it made.
    recipes: Vec<(&'a Recipe, usize)>,
    /// The cases of the suite's small tests, each as an input of its own.
    parents: Vec<Record>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(jury: &'a Jury<'a>, suite: &Suite, seed: &'a str) -> Result<Self> {
        let (mut recipes, mut parents) = (Vec::new(), Vec::new());
        for (index, test) in jury.problem.tests.iter().enumerate() {
            let size = suite.input_size(index) as usize;
            if let Origin::Recipe(recipe @ Recipe { repetition: 0, .. }) = &test.origin {
                recipes.push((recipe, size));
            }
            if let Some(format) = jury
                .problem
                .released_format
                .as_ref()
                .filter(|_| size <= SMALL && parents.len() < 5000)
            {
                let alone = |case: &Vec<u8>| {
                    format
                        .record(&cases::join(format, &vec![case; cases::capacity(format).0]))
                        .ok()
                };
                parents.extend(
                    cases::split(format, &suite.input(index)?)
                        .iter()
                        .filter_map(alone),
                );
            }
        }
        anyhow::ensure!(
            jury.problem.released_format.is_some() || !recipes.is_empty(),
            "a search needs an input.format or a generator, and the problem has neither"
        );
        Ok(Self {
            jury,
            seed,
            recipes,
            parents,
        })
    }

    pub(super) fn rng(&self, number: usize) -> Rng {
        Rng::from_key(key!("search", self.seed, number.to_string()).0)
    }

    /// Mostly small inputs, since they are cheap and find most mistakes; `None` where a draw came to nothing.
    pub(super) fn draw(&self, number: usize) -> Result<Option<Vec<u8>>> {
        let rng = &mut self.rng(number);
        let Some(format) = &self.jury.problem.released_format else {
            return self.run_recipe(rng, usize::MAX);
        };
        if rng.chance(4) {
            let affordable = SMALL << rng.bits().trailing_zeros().min(16);
            return self.run_recipe(rng, affordable);
        }
        Ok(match rng.below(1000) {
            0 => explore_largest(format, 16 << 20, rng),
            1..5 => explore(format, 1 << 20, rng),
            _ => self.batch(format, rng),
        })
    }

    /// One of the problem's recipes under a new seed, unless it makes inputs larger than `affordable`.
    pub(super) fn run_recipe(&self, rng: &mut Rng, affordable: usize) -> Result<Option<Vec<u8>>> {
        let Some(&(recipe, _)) = self
            .recipes
            .get(rng.below(self.recipes.len()))
            .filter(|(_, size)| *size <= affordable)
        else {
            return Ok(None);
        };
        // A recipe may be meant for one subtask, or fail for a rare seed; neither is a reason to stop searching.
        let Ok(output) = self
            .jury
            .generator()
            .generate(recipe, &rng.bits().to_string(), None)
        else {
            return Ok(None);
        };
        Ok(self
            .jury
            .validator()
            .admit(output, None)?
            .valid()
            .map(|admitted| admitted.bytes))
    }

    /// An input with as few cases as the format allows.
    pub(super) fn single(&self, format: &Format, rng: &mut Rng) -> Option<Vec<u8>> {
        if self.parents.is_empty() || rng.chance(55) {
            return explore(
                format,
                *rng.pick(&[300, 300, 300, 1000, 1000, 4000, SMALL]),
                rng,
            );
        }
        mutate(format, rng.pick(&self.parents), SMALL, rng)
    }

    /// Many unlike cases in a row, which also exposes state that one case leaves to the next.
    fn batch(&self, format: &Format, rng: &mut Rng) -> Option<Vec<u8>> {
        let (least, most) = cases::capacity(format);
        if most == 1 {
            return self.single(format, rng);
        }
        let (wanted, mut parts, mut size) = (most.min(BATCH).max(least), Vec::new(), 0);
        for _ in 0..wanted {
            let Some(input) = self
                .single(format, rng)
                .filter(|_| size < SMALL || parts.len() < least)
            else {
                continue;
            };
            size += input.len();
            parts.extend(cases::split(format, &input));
        }
        fit(format, &parts)
    }
}

/// The longest start of `parts` found that makes a valid input, which totals may keep short.
pub(super) fn fit(format: &Format, parts: &[impl AsRef<[u8]>]) -> Option<Vec<u8>> {
    let counts = std::iter::successors(Some(parts.len().min(cases::capacity(format).1)), |count| {
        Some(count * 2 / 3)
    });
    let mut inputs = counts
        .take_while(|&count| count > 0)
        .map(|count| cases::join(format, &parts[..count]));
    inputs.find(|input| format.validate(input).is_ok())
}
