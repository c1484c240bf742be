//! `gen`

use super::console::{STRONG, paint};
use super::{App, Finding};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED, Origin, Problem, Recipe};
use crate::suite;
use anyhow::Result;
use casewright_generators::{Plan, parameters};
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// Print one valid input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright gen castle-defense random N=max D=1..3 --seed 7
  casewright gen brick-breaker --list
  casewright gen brick-breaker --test random/full")]
pub(super) struct Gen {
    /// A folder or a bundled name
    problem: PathBuf,
    /// A generator of the problem, or a built-in one
    #[arg(default_value = "random")]
    generator: String,
    /// Its arguments; put `--` before any that start with a dash
    #[arg(value_name = "KEY=VALUE")]
    arguments: Vec<String>,
    /// Any text
    #[arg(long, value_name = "S", default_value = DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
    /// Print the input of this test of the suite
    #[arg(long, value_name = "GROUP/TEST", conflicts_with = "generator")]
    test: Option<String>,
    /// Show the generators and their parameters
    #[arg(long, conflicts_with = "test")]
    list: bool,
    /// Print that list as JSON
    #[arg(long, requires = "list")]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    name: String,
    about: String,
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    about: String,
}

impl Gen {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        if self.list {
            return self.show(app, &listings(&problem));
        }
        let (jury, recipe) = (
            Jury::new(&problem, &app.env),
            problem.normalise(self.recipe()),
        );
        let input = match &self.test {
            Some(name) => {
                let test = &problem.tests[problem.test_index(name)?];
                suite::generate(
                    &jury,
                    &test.origin,
                    problem.group(&test.name.group),
                    &self.seed,
                )?
            }
            // A built-in generator keeps to the format by construction.
            None if jury.generator().program(&recipe)?.is_none()
                && problem.validators.is_empty() =>
            {
                let mut written = Ok(());
                let mut write = |piece: &[u8]| {
                    if written.is_ok() {
                        written = app.console.data(piece);
                    }
                };
                jury.generator()
                    .built_in(&recipe, &self.seed, None, |plan, rng| {
                        plan.stream(rng, &mut write)
                    })?;
                return Ok(written.map(|()| Finding::Fine)?);
            }
            None => suite::generate(&jury, &Origin::Recipe(recipe), None, &self.seed)?,
        };
        app.console.data(&input)?;
        Ok(Finding::Fine)
    }

    /// `gen PROBLEM N=5` means `random N=5`.
    fn recipe(&self) -> Recipe {
        if self.generator.contains('=') {
            Recipe::new(
                "random",
                &[std::slice::from_ref(&self.generator), &self.arguments].concat(),
            )
        } else {
            Recipe::new(&self.generator, &self.arguments)
        }
    }

    fn show(&self, app: &App, listings: &[Listing]) -> Result<Finding> {
        if self.json {
            return app
                .console
                .json(&json!({ "generators": listings }))
                .map(|()| Finding::Fine);
        }
        let width = listings
            .iter()
            .flat_map(|listing| &listing.parameters)
            .map(|parameter| parameter.name.len())
            .max()
            .unwrap_or(0);
        for Listing {
            name,
            about,
            parameters,
        } in listings
        {
            app.console
                .say(format_args!("{}  {about}", paint(STRONG, name)))?;
            parameters
                .iter()
                .try_for_each(|Parameter { name, about }| {
                    app.console.say(format_args!("  {name:width$}  {about}"))
                })?;
        }
        Ok(Finding::Fine)
    }
}

fn listings(problem: &Problem) -> Vec<Listing> {
    let listing = |name: &str, about: &str, parameters: Vec<(String, String)>| Listing {
        name: name.into(),
        about: about.into(),
        parameters: parameters
            .into_iter()
            .map(|(name, about)| Parameter { name, about })
            .collect(),
    };
    let mut found = Vec::new();
    if let Some(format) = &problem.released_format {
        found.push(listing(
            "random",
            "Any valid input. Narrow a value by 5, 2..7, min, max or weights such as 0:90,1..9:10",
            parameters(format),
        ));
        let header: Vec<_> = Plan::header(format)
            .into_iter()
            .map(|slot| format.names[slot].as_str())
            .collect();
        let corner = format!(
            "0..{}, whose bits put {} at the maximum",
            (1 << header.len()) - 1,
            header.join(", ")
        );
        found.push(listing(
            "boundary",
            "Each size at its minimum or maximum; takes the parameters of random too",
            vec![("corner".into(), corner)],
        ));
    }
    let own = problem.generators.iter();
    found.extend(own.map(|(name, generator)| {
        listing(
            name,
            &generator.about,
            generator.parameters.clone().into_iter().collect(),
        )
    }));
    found
}
