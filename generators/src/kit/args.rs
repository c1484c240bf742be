//! The command line of a generator program: `KEY=VALUE` words, and a seed.

use super::rng::Rng;
use std::ops::RangeInclusive;

/// A generator's arguments. Every error is a sentence for the person who wrote the recipe.
#[derive(Debug)]
pub struct Args<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    seed: u64,
}

impl<'a> Args<'a> {
    /// Reads `words`, and refuses any key that is not in `keys`. The seed is a last word that is
    /// not `KEY=VALUE`, or else the variable `CASEWRIGHT_SEED`.
    pub fn parse(words: &'a [String], keys: &[&str]) -> Result<Self, String> {
        let (seed, words) = match words.split_last() {
            Some((last, others)) if !last.contains('=') => (Some(last.clone()), others),
            _ => (std::env::var("CASEWRIGHT_SEED").ok(), words),
        };
        let seed = seed.ok_or("the last argument must be the seed")?;
        let seed = seed
            .parse()
            .map_err(|_| format!("the seed `{seed}` is not a number"))?;
        let pair = |word: &'a String| match word.split_once('=') {
            Some((key, value)) if keys.contains(&key) => Ok((key, value)),
            _ => Err(format!(
                "`{word}` is not KEY=VALUE with one of the keys {}",
                keys.join(", ")
            )),
        };
        Ok(Self {
            pairs: words.iter().map(pair).collect::<Result<_, _>>()?,
            seed,
        })
    }

    /// The stream of this run's seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }

    /// `key=5` or `key=2..7`, which must lie inside `allowed`; all of `allowed` if the key is absent.
    pub fn range(
        &self,
        key: &str,
        allowed: RangeInclusive<usize>,
    ) -> Result<RangeInclusive<usize>, String> {
        let Some(text) = self.text(key) else {
            return Ok(allowed);
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (low.parse(), high.parse()) {
            (Ok(low), Ok(high))
                if low <= high && allowed.contains(&low) && allowed.contains(&high) =>
            {
                Ok(low..=high)
            }
            _ => Err(format!(
                "{key} is {text}, not a number or range within {}..{}",
                allowed.start(),
                allowed.end()
            )),
        }
    }

    /// `key=5`, which must lie inside `allowed`; `default` if the key is absent.
    pub fn number(
        &self,
        key: &str,
        allowed: RangeInclusive<usize>,
        default: usize,
    ) -> Result<usize, String> {
        let Some(text) = self.text(key) else {
            return Ok(default);
        };
        let number = text.parse().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            format!(
                "{key} is {text}, not a number within {}..{}",
                allowed.start(),
                allowed.end()
            )
        })
    }

    /// The option that `key=NAME` names; the first one if the key is absent.
    pub fn choice<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<T, String> {
        let text = self.text(key);
        let found = options
            .iter()
            .find(|(name, _)| text.is_none_or(|text| text == *name));
        found.map(|&(_, option)| option).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|&(name, _)| name).collect();
            format!(
                "{key} is {}, not one of {}",
                text.unwrap_or_default(),
                names.join(", ")
            )
        })
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.pairs
            .iter()
            .find(|(name, _)| *name == key)
            .map(|&(_, value)| value)
    }
}

/// The `main` of a generator: prints what `generate` makes of the command line, or its error.
pub fn run(generate: fn(&[String]) -> Result<String, String>) -> std::process::ExitCode {
    match generate(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(input) => {
            print!("{input}");
            std::process::ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("{reason}");
            std::process::ExitCode::FAILURE
        }
    }
}
