//! The built-in generators: one entry point for both versions.

use crate::kit::Rng;
use crate::multicase::Cases;
use crate::recipe::{self, RecipeError, Settings, ValueError};
use crate::rules::Rules;
use crate::sample::{Drain, DrawError, Job, MAX_BYTES};
use crate::slots::Slots;
use crate::v1;
use casewright_validators::InputFormat;
use std::collections::BTreeSet;

/// The version of a problem, which decides the bytes of its built-in generators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Draws and then repairs. A recipe that it does not know or cannot meet goes to version 2.
    One,
    /// Builds what the rules ask for, and draws evenly under them.
    Two,
}

/// `random` or `boundary` with its arguments, ready to make any number of inputs.
#[derive(Clone, Debug)]
pub struct Generator<'a> {
    format: &'a InputFormat,
    method: Method<'a>,
    max_bytes: usize,
}

#[derive(Clone, Debug)]
enum Method<'a> {
    /// With the generator's name and arguments, so that version 2 can take over if this fails.
    V1(Box<v1::Plan<'a>>, String, Vec<String>),
    /// With the rules of earlier releases, where those differ.
    V2(Settings, Box<Rules<'a>>, Option<Box<Rules<'a>>>),
}

impl<'a> Generator<'a> {
    /// The names of the built-in generators.
    pub const NAMES: [&'static str; 2] = ["random", "boundary"];

    /// Checks a recipe. Whether any input meets it shows only when one is drawn.
    pub fn new(
        format: &'a InputFormat,
        version: Version,
        name: &str,
        arguments: &[&str],
    ) -> Result<Self, RecipeError> {
        let plan = match (version, name) {
            (Version::One, "random") => v1::Plan::random(format, arguments),
            (Version::One, "boundary") => v1::Plan::boundary(format, arguments),
            _ => None,
        };
        let method = if let Some(plan) = plan {
            let arguments = arguments.iter().map(|&it| it.to_owned()).collect();
            Method::V1(Box::new(plan), name.into(), arguments)
        } else {
            let settings = match name {
                "random" => Settings::random(format, arguments)?,
                "boundary" => Settings::boundary(format, arguments)?,
                _ => return Err(RecipeError::UnknownGenerator(name.into())),
            };
            let rules = Rules::of(format, &settings);
            let released = Rules::as_released(format, &settings);
            Method::V2(settings, Box::new(rules), released.map(Box::new))
        };
        Ok(Self {
            format,
            method,
            max_bytes: MAX_BYTES,
        })
    }

    /// This generator, of version 2, giving up on any input longer than `max_bytes`.
    pub fn limited_to(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// What version 1 does with this recipe that its author is unlikely to mean.
    pub fn warnings(&self) -> Vec<String> {
        let Method::V1(plan, ..) = &self.method else {
            return Vec::new();
        };
        let warn = |(argument, reason): &(String, ValueError)| {
            format!(
                "a form of `choose` ignores `{argument}`, since {reason}; under `version = 2` every form keeps to it"
            )
        };
        plan.ignored.iter().map(warn).collect()
    }

    /// Whether it can be proved that no input meets the recipe. This draws nothing, and takes a
    /// bounded amount of work. Version 1 proves nothing.
    pub fn is_impossible(&self) -> bool {
        match &self.method {
            Method::V1(..) => false,
            Method::V2(settings, rules, _) => {
                Job::new(self.format, rules, settings).disproof().is_some()
            }
        }
    }

    /// One valid input. `stop` is asked often, and ends the draw by saying true.
    pub fn generate(&self, rng: &mut Rng, stop: &dyn Fn() -> bool) -> Result<Vec<u8>, DrawError> {
        self.run(rng, stop, None)
    }

    /// [`generate`](Self::generate), handing the input to `write` in pieces so that a long last
    /// array needs no memory. Only an interruption can follow the first piece.
    pub fn stream(
        &self,
        rng: &mut Rng,
        stop: &dyn Fn() -> bool,
        write: &mut dyn FnMut(&[u8]),
    ) -> Result<(), DrawError> {
        let rest = self.run(rng, stop, Some(write))?;
        write(&rest);
        Ok(())
    }

    fn run(
        &self,
        rng: &mut Rng,
        stop: &dyn Fn() -> bool,
        mut drain: Option<Drain<'_>>,
    ) -> Result<Vec<u8>, DrawError> {
        let (plan, name, arguments) = match &self.method {
            Method::V1(plan, name, arguments) => (plan, name, arguments),
            Method::V2(settings, rules, released) => {
                let mut job = Job::new(self.format, rules, settings);
                job.stop = stop;
                job.max_bytes = self.max_bytes;
                job.patience = job.patience.min(64 * self.max_bytes as u64);
                // What a release could draw keeps its bytes.
                if let Some(rules) = released {
                    let start = rng.clone();
                    if let Ok(input) = (Job { rules, ..job }).attempt(rng) {
                        return Ok(input);
                    }
                    *rng = start;
                }
                return job.run(rng, drain);
            }
        };
        let start = rng.clone();
        let obstacle = match plan.run(rng, stop, drain.as_mut().map(|drain| drain as _)) {
            Ok(input) => return Ok(input),
            Err(_) if stop() => return Err(DrawError::Interrupted),
            Err(obstacle) => obstacle,
        };
        // No lock can hold an input that version 1 failed to make.
        *rng = start;
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        match Self::new(self.format, Version::Two, name, &arguments) {
            Ok(second) => second.run(rng, stop, drain),
            Err(_) => Err(DrawError::GaveUp(obstacle.to_string())),
        }
    }

    /// The keys that both generators take for `format`, each with the values that it allows.
    pub fn parameters(format: &InputFormat) -> Vec<(String, String)> {
        let mut found: Vec<(String, String)> = Vec::new();
        let keys = recipe::keys(format);
        let owner = |key: &recipe::Key<'_>| Slots::of(format).owner(key.slot);
        for key in &keys {
            // A single letter in a list has two kinds of shapes under one name.
            let is_twin = |it: &&recipe::Key<'_>| it.name == key.name && owner(it) == owner(key);
            let twins: Vec<_> = keys.iter().filter(is_twin).collect();
            let about = match twins[..] {
                [letter, column] if matches!(column.role, recipe::Role::ColumnShape(..)) => {
                    format!("{}, {}", letter.describe(), column.describe())
                }
                _ => key.describe(),
            };
            let name = match (found.iter().find(|(name, _)| *name == key.name), &key.form) {
                (None, _) => key.name.clone(),
                (Some((_, known)), Some(form)) if *known != about => format!("{form}.{}", key.name),
                _ => continue,
            };
            found.push((name, about));
        }
        found
    }

    /// The words that the value of a key may be, such as its shapes.
    pub fn choices(format: &InputFormat, key: &str) -> BTreeSet<String> {
        let keys = recipe::keys(format).into_iter();
        keys.filter(|it| it.name == key)
            .flat_map(|it| it.choices())
            .collect()
    }

    /// The names of the values that the bits of `boundary`'s corner stand for, lowest bit first.
    pub fn corner_names(format: &InputFormat, version: Version) -> Vec<&str> {
        let header = if version == Version::One && v1::covers(format) {
            v1::header(format)
        } else {
            recipe::header(format, Cases::stated(format))
        };
        let name = |slot: usize| format.names[slot].as_str();
        header.into_iter().map(name).collect()
    }
}
