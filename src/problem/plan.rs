//! Checks a recipe against the generator that it names.

use super::{GeneratorSpec, Problem, Recipe, RecipeError, Version};
use casewright_generators::Plan;
use casewright_validators::{AnswerCondition, Diagnostic, Format, did_you_mean};

/// The generators that every problem with a format has.
const BUILT_IN: [&str; 2] = ["random", "boundary"];

impl Problem {
    /// A recipe as the lock keeps it. Only a program under version 2 can tell the order of its
    /// arguments.
    pub(crate) fn normalise(&self, recipe: Recipe) -> Recipe {
        let is_program = self.generators.contains_key(&*recipe.generator);
        if is_program && self.version == Version::Two {
            recipe
        } else {
            recipe.sorted()
        }
    }

    /// The `where` of a test.
    pub(crate) fn answer_condition(&self, text: &str) -> Result<AnswerCondition, Diagnostic> {
        AnswerCondition::parse(self.format.as_ref(), text)
    }

    /// The built-in generator of a recipe; `None` if a program makes it. Either way its arguments
    /// are checked.
    pub(crate) fn plan<'f>(
        &self,
        recipe: &Recipe,
        format: Option<&'f Format>,
    ) -> Result<Option<Plan<'f>>, RecipeError> {
        let name = recipe.generator.as_str();
        if let Some(generator) = self.generators.get(name) {
            return check_parameters(generator, recipe).map(|()| None);
        }
        if !BUILT_IN.contains(&name) {
            let own = self.generators.keys().map(|name| &**name);
            return Err(RecipeError::NoGenerator {
                name: name.into(),
                advice: did_you_mean(name, BUILT_IN.into_iter().chain(own)),
            });
        }
        let format = format.ok_or_else(|| RecipeError::NoFormat(name.into()))?;
        let arguments: Vec<_> = recipe.arguments.iter().map(String::as_str).collect();
        let plan = match name {
            "random" => Plan::random(format, &arguments),
            _ => Plan::boundary(format, &arguments),
        };
        plan.map(Some)
            .map_err(|reason| braced_range(recipe).unwrap_or(RecipeError::Arguments(reason)))
    }
}

fn check_parameters(generator: &GeneratorSpec, recipe: &Recipe) -> Result<(), RecipeError> {
    let known = &generator.parameters;
    let words = recipe.arguments.iter();
    let mut keys = words.filter_map(|word| Some(word.split_once('=')?.0));
    match keys.find(|key| !known.is_empty() && !known.contains_key(*key)) {
        None => Ok(()),
        Some(key) => Err(RecipeError::NoParameter {
            generator: recipe.generator.clone(),
            key: key.into(),
            advice: did_you_mean(key, known.keys().map(String::as_str)),
        }),
    }
}

/// Braces that were not expanded, as in `N={1..10^9}`, explain a refusal better than its own words.
fn braced_range(recipe: &Recipe) -> Option<RecipeError> {
    recipe.arguments.iter().find_map(|word| {
        let inside = word.split_once('{')?.1.split_once('}')?.0;
        let is_range = inside.contains("..");
        is_range.then(|| RecipeError::BracedRange(inside.into()))
    })
}
