//! Help with a recipe in `problem.toml`. The file is often no TOML while it is typed, so only the line is read.

use crate::{Completion, example};
use casewright_generators::{Generator, Version};
use casewright_problem::{Recipe, expand_braces};
use casewright_validators::InputFormat;

/// The recipe that the cursor is in, up to the cursor.
fn typed(before: &str) -> Option<&str> {
    let (_, rest) = before.rsplit_once("generate")?;
    let recipe = rest
        .trim_start()
        .strip_prefix('=')?
        .trim_start()
        .strip_prefix(['"', '\''])?;
    (!recipe.contains(['"', '\''])).then_some(recipe)
}

/// The built-in generators, then their keys, and after a key its shapes or words.
pub(crate) fn completions(format: &InputFormat, before: &str) -> Vec<Completion> {
    let Some(recipe) = typed(before) else {
        return Vec::new();
    };
    let plain = |word: &str, detail: &str| Completion {
        word: word.into(),
        detail: detail.into(),
    };
    let Some((generator, arguments)) = recipe.split_once(' ') else {
        return Generator::NAMES
            .map(|name| plain(name, "A built-in generator"))
            .into();
    };
    if !Generator::NAMES.contains(&generator) {
        return Vec::new();
    }
    match arguments
        .rsplit(' ')
        .next()
        .and_then(|it| it.split_once('='))
    {
        Some((key, _)) => {
            let choices = Generator::choices(format, key).into_iter();
            choices.map(|word| plain(&word, key)).collect()
        }
        None => {
            let keys = Generator::parameters(format).into_iter();
            keys.map(|(word, detail)| Completion { word, detail })
                .collect()
        }
    }
}

/// How much of `before` a completion replaces. Keys have points in them, and shapes hyphens and colons.
pub(crate) fn unfinished(before: &str) -> &str {
    let ends_word = [' ', '=', ',', '{', '"', '\''];
    before.rsplit(ends_word).next().unwrap_or_default()
}

/// In Markdown: an input of the recipe under the cursor. Where braces give several, it is the first.
pub(crate) fn hover(format: &InputFormat, (before, after): (&str, &str)) -> Option<String> {
    let text = format!("{}{}", typed(before)?, after.split(['"', '\'']).next()?);
    let recipe = Recipe::parse(expand_braces(&text).ok()?.first()?).ok()?;
    if !Generator::NAMES.contains(&recipe.generator.as_str()) {
        return None;
    }
    let arguments: Vec<_> = recipe.arguments.iter().map(String::as_str).collect();
    Some(
        match Generator::new(format, Version::Two, &recipe.generator, &arguments) {
            Ok(generator) => example::of_generator(generator),
            Err(error) => example::shown("This recipe is refused:", error.to_string().as_bytes()),
        },
    )
}
