//! `gen`

use super::console::{Column, STRONG, paint};
use super::{App, Finding, json_flag};
use anyhow::Result;
use casewright_generators::Generator;
use casewright_packages::import::Depth;
use casewright_problem::jury::Jury;
use casewright_problem::suite;
use casewright_problem::{DEFAULT_SEED, Group, Origin, Problem, Recipe};
use serde_json::json;
use std::path::PathBuf;

/// Print one valid input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright gen castle-defense random N=max D=1..3 --seed 7
  casewright gen sum trees -n 5 -sorted --group small
  casewright gen brick-breaker --list
  casewright gen brick-breaker --test random/full")]
#[command(arg = json_flag().help("Print that list as JSON").requires("list"))]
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
}

/// A generator, as `--list` shows it.
struct Listing<'a> {
    name: &'a str,
    about: &'a str,
    /// The name of each, and what it means.
    parameters: Vec<(String, String)>,
}

impl Gen {
    pub(super) fn depth(&self) -> Depth {
        match self.test {
            Some(_) => Depth::Judging,
            None => Depth::Searching,
        }
    }

    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = app.problem(&self.problem)?;
        let group = self.group.as_ref().map(|name| problem.group_index(name));
        let group = group.transpose()?.map(|index| &problem.groups[index]);
        let jury = Jury::new(&problem, &app.env);
        if self.list {
            show(app, &listings(&problem, group))?;
        } else if let Some(name) = &self.test {
            let index = problem.test_index(name)?;
            let (origin, group) = (&problem.tests[index].origin, problem.group_of(index));
            app.data(&suite::generate(&jury, origin, Some(group), &self.seed)?)?;
        } else {
            self.print_recipe(app, &jury, group)?;
        }
        Ok(Finding::Fine)
    }

    fn print_recipe(&self, app: &App, jury: &Jury<'_>, group: Option<&Group>) -> Result<()> {
        let problem = jury.problem;
        let mut recipe = self.recipe();
        for argument in &mut recipe.arguments {
            *argument = problem.with_limits(argument, group)?;
        }
        let recipe = problem.normalise(recipe);
        app.warn_of_each(problem.recipe_warnings([(&recipe, group)]));
        // A built-in generator keeps to the format by construction, and may be printed as it goes.
        let is_program = problem.generators.contains_key(&*recipe.generator);
        if is_program || problem.validates_by_running() {
            let input = suite::generate(jury, &Origin::Recipe(recipe), group, &self.seed)?;
            return app.data(&input);
        }
        let mut written = Ok(());
        let mut write = |piece: &[u8]| {
            if written.is_ok() {
                written = app.data(piece);
            }
        };
        jury.stream(&recipe, &self.seed, group, &mut write)?;
        written
    }

    /// `gen PROBLEM N=5` means `random N=5`.
    fn recipe(&self) -> Recipe {
        let words = [std::slice::from_ref(&self.generator), &self.arguments].concat();
        match self.generator.contains('=') {
            true => Recipe::new("random", &words),
            false => Recipe::new(&self.generator, &self.arguments),
        }
    }
}

fn show(app: &App, listings: &[Listing<'_>]) -> Result<()> {
    let parameters = listings.iter().flat_map(|listing| &listing.parameters);
    let column = Column::fitting(parameters.map(|(name, _)| name));
    let mut generators = Vec::new();
    for listing in listings {
        let Listing { name, about, .. } = listing;
        app.say(format_args!("{}  {about}", paint(STRONG, name)))?;
        let mut described = Vec::new();
        for (name, about) in &listing.parameters {
            app.say(format_args!("  {}  {about}", column.pad(name)))?;
            described.push(json!({ "name": name, "about": about }));
        }
        generators.push(json!({ "name": name, "about": about, "parameters": described }));
    }
    app.json(&json!({ "generators": generators }))
}

fn listings<'a>(problem: &'a Problem, group: Option<&Group>) -> Vec<Listing<'a>> {
    let mut found = Vec::new();
    if let Some(format) = problem.format_of(group) {
        found.push(Listing {
            name: "random",
            about: "Any valid input. Narrow a value by 5, 2..7, max, 1..N/2 or weights such as 0:90,1..9:10",
            parameters: Generator::parameters(format),
        });
        let header = Generator::corner_names(format, problem.version);
        let last = (1 << header.len()) - 1;
        let sizes = header.join(", ");
        let corner = format!("0..{last}, whose bits put {sizes} at the maximum");
        found.push(Listing {
            name: "boundary",
            about: "Each size at its minimum or maximum; takes the parameters of random too",
            parameters: vec![("corner".into(), corner)],
        });
    }
    found.extend(problem.generators.iter().map(|(name, generator)| Listing {
        name,
        about: &generator.about,
        parameters: generator.parameters.clone().into_iter().collect(),
    }));
    found
}
