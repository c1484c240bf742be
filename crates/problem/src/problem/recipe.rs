//! Recipes: a generator, its arguments and a repetition, which together with the suite's seed fix one input.

use super::Version;
use crate::names::InnerPath;
use anyhow::{Context, Result, bail, ensure};
use casewright_generators::kit::Rng;
use casewright_run::digest::{Digest, key};
use casewright_run::files::shell_word;
use itertools::Itertools;
use std::fmt;

/// The most tests that a problem may have.
pub(super) const MAX_TESTS: usize = 100_000;

pub(super) fn check_count(tests: usize) -> Result<()> {
    if tests > MAX_TESTS {
        bail!("a problem may have at most {MAX_TESTS} tests");
    }
    Ok(())
}

/// Where the input of a test comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(InnerPath),
    Recipe(Recipe),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub generator: String,
    pub arguments: Vec<String>,
    pub repetition: usize,
    /// What the input and its answer must meet: the `where` of a test.
    pub condition: Option<String>,
    /// The draw, from 1, that met the condition; `None` until it has been found.
    pub attempt: Option<usize>,
}

impl Recipe {
    pub fn new(generator: &str, arguments: &[String]) -> Self {
        Self {
            generator: generator.into(),
            arguments: arguments.to_vec(),
            repetition: 0,
            condition: None,
            attempt: None,
        }
    }

    /// Words as a shell would split them.
    pub fn parse(text: &str) -> Result<Self> {
        let words = shlex::split(text).context("a quote in this recipe is never closed")?;
        let empty = "a recipe starts with the name of a generator";
        let (generator, arguments) = words.split_first().context(empty)?;
        Ok(Self::new(generator, arguments))
    }

    /// Sorted by key if all arguments are `KEY=VALUE`, so that reordering them changes nothing.
    pub fn sorted(mut self) -> Self {
        if self.arguments.iter().all(|word| word.contains('=')) {
            let key = |word: &String| word.split('=').next().map(String::from);
            self.arguments.sort_by_cached_key(key);
        }
        self
    }

    /// Depends on nothing else, so that adding, moving or renaming a test changes no other.
    pub fn key(&self, seed: &str) -> Digest {
        let arguments = Digest::of_parts(self.clone().sorted().arguments);
        let first = key!(seed, self.generator, arguments, self.repetition.to_string());
        match self.attempt {
            None | Some(1) => first,
            Some(attempt) => key!(first, attempt.to_string()),
        }
    }

    /// The random numbers of a built-in generator.
    pub fn rng(&self, seed: &str) -> Rng {
        Rng::from_key(self.key(seed).0)
    }

    /// The seed of a generator program, which fits a 32-bit `int`.
    pub fn number(&self, seed: &str) -> String {
        let [a, b, c, d, ..] = self.key(seed).0;
        (u32::from_le_bytes([a, b, c, d]) >> 1).to_string()
    }

    /// The arguments of a generator program. The seed replaces `{seed}`; under version 1 it comes
    /// last otherwise.
    pub(crate) fn command_line(&self, seed: &str, version: Version) -> Vec<String> {
        let (number, mut words) = (self.number(seed), self.arguments.clone());
        if version == Version::One {
            words = self.clone().sorted().arguments;
            if !words.iter().any(|word| word.contains("{seed}")) {
                words.push(number.clone());
            }
        }
        let fill = |word: &String| word.replace("{seed}", &number);
        words.iter().map(fill).collect()
    }
}

impl Origin {
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Recipe(recipe) => Some(recipe),
            Self::File(_) => None,
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "=.,:_-+/".contains(c);
        out.write_str(&shell_word(&self.generator))?;
        for word in &self.arguments {
            if !word.is_empty() && word.chars().all(is_plain) {
                write!(out, " {word}")?;
            } else {
                write!(out, " {}", shell_word(word))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(file) => file.fmt(out),
            Self::Recipe(recipe) => recipe.fmt(out),
        }
    }
}

/// Every text that `{a,b}` and `{1..9}` stand for, the last brace varying fastest. Other braces stay.
pub fn expand_braces(text: &str) -> Result<Vec<String>> {
    let mut results = vec![String::new()];
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((inside, after)) = opened.split_once('}')
    {
        let options = options_of(inside)?;
        check_count(results.len() * options.len())?;
        let pairs = results.iter().cartesian_product(&options);
        let longer = pairs.map(|(start, option)| format!("{start}{before}{option}"));
        results = longer.collect();
        rest = after;
    }
    Ok(results.into_iter().map(|start| start + rest).collect())
}

/// What one pair of braces stands for.
fn options_of(inside: &str) -> Result<Vec<String>> {
    if let Some((first, last)) = inside.split_once("..")
        && let (Ok(first), Ok(last)) = (first.parse::<i64>(), last.parse())
    {
        ensure!(first <= last, "{{{inside}}} is empty");
        let numbers = (first..=last).take(MAX_TESTS + 1);
        Ok(numbers.map(|number| number.to_string()).collect())
    } else if inside.contains(',') {
        Ok(inside.split(',').map(|it| it.trim().into()).collect())
    } else {
        Ok(vec![format!("{{{inside}}}")])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_multiply_and_the_seed_stays() {
        assert_eq!(
            expand_braces("g {a,b}{1..2} {seed}").unwrap(),
            ["g a1 {seed}", "g a2 {seed}", "g b1 {seed}", "g b2 {seed}"]
        );
        let error = expand_braces("g {1..1000} {1..1000}").unwrap_err();
        assert!(error.to_string().contains("at most 100000 tests"));
    }

    #[test]
    fn only_named_arguments_may_be_reordered() {
        let key = |text| Recipe::parse(text).unwrap().key("seed");
        assert_eq!(key("g a=1  b=2"), key("g b=2 a=1"));
        assert_ne!(key("g 1 2"), key("g 2 1"));
        assert_ne!(key("g '1 2'"), key("g 1 2"));
    }

    #[test]
    fn a_recipe_survives_being_written_down() {
        let recipe = Recipe::parse("g 'a b' '#' maze=.:3,#:1 '' \"it's\" 'x #y'").unwrap();
        assert_eq!(
            recipe.arguments,
            ["a b", "#", "maze=.:3,#:1", "", "it's", "x #y"]
        );
        assert_eq!(Recipe::parse(&recipe.to_string()).unwrap(), recipe);
    }
}
