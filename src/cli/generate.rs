//! `gen`

use super::console::{Column, STRONG, paint};
use super::{App, Finding};
use crate::find;
use anyhow::Result;
use casewright_generators::Generator;
use casewright_problem::jury::Jury;
use casewright_problem::suite;
use casewright_problem::{DEFAULT_SEED, Group, Origin, Problem, Recipe};
use casewright_run::progress::Progress;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// Print one valid input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright gen castle-defense random N=max D=1..3 --seed 7
  casewright gen sum trees -n 5 -sorted --group small
  casewright gen brick-breaker --list
  casewright gen brick-breaker --test random/full")]
pub(super) struct Gen {
    /// A folder or a bundled name
    problem: PathBuf,
    /// A generator of the problem, or a built-in one
    #[arg(default_value = "random")]
    generator: String,
    /// Its arguments; put `--` before any that this command would take for its own
    #[arg(value_name = "KEY=VALUE")]
    arguments: Vec<String>,
    /// Any text
    #[arg(long, value_name = "S", default_value = DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
    /// Print the input of this test of the suite
    #[arg(long, value_name = "GROUP/TEST", conflicts_with = "generator")]
    test: Option<String>,
    /// Keep to the constraints of this subtask
    #[arg(long, value_name = "NAME", conflicts_with = "test")]
    group: Option<String>,
    /// Show the generators, their parameters and each variable's shapes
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
        let problem = find::problem(&self.problem)?;
        let group = self.group.as_ref().map(|name| problem.group_index(name));
        let group = group.transpose()?.map(|index| &problem.groups[index]);
        if self.list {
            return self.show(app, &listings(&problem, group));
        }
        let jury = Jury::new(&problem, &app.env);
        let Some(name) = &self.test else {
            return self.print_recipe(app, &jury, group);
        };
        let index = problem.test_index(name)?;
        let (origin, group) = (&problem.tests[index].origin, problem.group_of(index));
        let input = suite::generate(&jury, origin, Some(group), &self.seed)?;
        app.console.data(&input)?;
        Ok(Finding::Fine)
    }

    fn print_recipe(&self, app: &App, jury: &Jury<'_>, group: Option<&Group>) -> Result<Finding> {
        let problem = jury.problem;
        let recipe = problem.normalise(self.recipe());
        for warning in problem.recipe_warnings([(&recipe, group)]) {
            app.console.warn(&warning);
        }
        // A built-in generator keeps to the format by construction, and may be printed as it goes.
        let is_program = problem.generators.contains_key(&*recipe.generator);
        if is_program || !problem.validators.is_empty() {
            let input = suite::generate(jury, &Origin::Recipe(recipe), group, &self.seed)?;
            app.console.data(&input)?;
            return Ok(Finding::Fine);
        }
        let mut written = Ok(());
        let mut write = |piece: &[u8]| {
            if written.is_ok() {
                written = app.console.data(piece);
            }
        };
        jury.stream(&recipe, &self.seed, group, &mut write)?;
        written?;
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
        let parameters = listings.iter().flat_map(|listing| &listing.parameters);
        let column = Column::fitting(parameters.map(|parameter| &parameter.name));
        for listing in listings {
            let name = paint(STRONG, &listing.name);
            app.console.say(format_args!("{name}  {}", listing.about))?;
            for Parameter { name, about } in &listing.parameters {
                app.console
                    .say(format_args!("  {}  {about}", column.pad(name)))?;
            }
        }
        Ok(Finding::Fine)
    }
}

fn listings(problem: &Problem, group: Option<&Group>) -> Vec<Listing> {
    let listing = |name: &str, about: &str, parameters: Vec<(String, String)>| Listing {
        name: name.into(),
        about: about.into(),
        parameters: parameters
            .into_iter()
            .map(|(name, about)| Parameter { name, about })
            .collect(),
    };
    let mut found = Vec::new();
    if let Some(format) = problem.format_of(group) {
        found.push(listing(
            "random",
            "Any valid input. Narrow a value by 5, 2..7, max, 1..N/2 or weights such as 0:90,1..9:10",
            Generator::parameters(format),
        ));
        let header = Generator::corner_names(format, problem.version);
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
