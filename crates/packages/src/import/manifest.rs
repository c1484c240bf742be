//! Writes an [`Outline`] as a `problem.toml` that is pleasant to edit: one line for each test.

use super::outline::{Checker, Group, Input, Number, Outline, ProgramOutline, Test, Total};
use super::reading::stem;
use casewright_problem::{Branch, Scoring, is_default};
use serde::Serialize;

/// For a package that gives no limits.
pub(super) const DEFAULT_TIME: f64 = 2.0;
pub(super) const DEFAULT_MEMORY: f64 = 256.0;

/// A program that needs no table is written as its path.
#[derive(Serialize)]
#[serde(untagged)]
enum Brief<'a> {
    Path(&'a str),
    Table(&'a ProgramOutline),
}

fn brief(program: &ProgramOutline) -> Brief<'_> {
    if *program == ProgramOutline::at(&program.source) {
        Brief::Path(&program.source)
    } else {
        Brief::Table(program)
    }
}

#[derive(Serialize)]
struct Tolerance {
    absolute: f64,
    relative: f64,
}

#[derive(Default, Serialize)]
struct TestEntry<'a> {
    name: Option<&'a str>,
    file: Option<&'a str>,
    generate: Option<&'a str>,
    about: Option<&'a str>,
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn value(&mut self, value: impl Serialize) {
        value
            .serialize(toml::ser::ValueSerializer::new(&mut self.0))
            .expect("an outline holds only text, numbers, lists and tables");
    }

    fn key(&mut self, key: &str, value: impl Serialize) {
        self.0 += &format!("{key} = ");
        self.value(value);
        self.0 += "\n";
    }

    fn optional(&mut self, key: &str, value: Option<impl Serialize>) {
        value.into_iter().for_each(|value| self.key(key, value));
    }

    fn unless_default<T: Default + PartialEq + Serialize>(&mut self, key: &str, value: &T) {
        self.optional(key, (!is_default(value)).then_some(value));
    }

    fn short_list(&mut self, key: &str, items: &[String]) {
        self.optional(key, (!items.is_empty()).then_some(items));
    }

    fn long_list(&mut self, key: &str, items: &[impl Serialize]) {
        if items.is_empty() {
            return;
        }
        self.0 += &format!("{key} = [\n");
        for item in items {
            self.0 += "  ";
            self.value(item);
            self.0 += ",\n";
        }
        self.0 += "]\n";
    }

    fn header(&mut self, header: &str) {
        self.0 += &format!("\n{header}\n");
    }
}

pub(super) fn text(problem: &Outline) -> String {
    let mut text = Text(format!(
        "#:schema ./{}\n",
        casewright_problem::scaffold::SCHEMA
    ));
    text.key("version", 2);
    text.key("name", &problem.name);
    text.optional(
        "title",
        (!problem.title.is_empty()).then_some(&problem.title),
    );
    text.optional("source", problem.source.as_ref());
    text.optional("author", problem.author.as_ref());
    text.optional("license", problem.license.as_ref());
    text.0 += "\n";
    task(&mut text, problem);
    text.optional("reference", problem.reference.as_ref().map(brief));
    text.long_list("solutions", &problem.solutions);

    let limits = &problem.limits;
    text.header("[limits]");
    text.key("time", Number(limits.time.unwrap_or(DEFAULT_TIME)));
    text.key("memory", Number(limits.memory.unwrap_or(DEFAULT_MEMORY)));
    text.optional("output", limits.output.map(Number));
    text.optional("jury_time", limits.jury_time.map(Number));
    for (name, row) in &problem.languages {
        text.header(&format!("[languages.{name}]"));
        text.0 += row;
    }
    for (name, program) in &problem.generators {
        text.header(&format!("[generators.{name}]"));
        text.key("program", brief(program));
    }
    problem
        .groups
        .iter()
        .for_each(|each| group(&mut text, each));
    for each in &problem.totals {
        total(&mut text, problem, each);
    }
    text.0
}

/// The keys that say how a solution runs and is checked.
fn task(text: &mut Text, problem: &Outline) {
    match &problem.checker {
        Checker::Tokens => {}
        Checker::Named(name) => text.key("checker", name),
        &Checker::Floats { absolute, relative } => {
            text.key("checker", "floats");
            text.key("tolerance", Tolerance { absolute, relative });
        }
        Checker::Program(only) if problem.further_checkers.is_empty() => {
            text.key("checker", brief(only));
        }
        Checker::Program(first) => {
            let all = [first].into_iter().chain(&problem.further_checkers);
            text.long_list("checker", &Vec::from_iter(all.map(brief)));
        }
    }
    text.optional("scorer", problem.scorer.as_ref().map(brief));
    text.optional("interactor", problem.interactor.as_ref().map(brief));
    text.optional("passes", problem.passes);
    text.short_list("graders", &problem.graders);
    text.optional("files", problem.named_files.as_ref());
    text.optional("output_only", problem.output_only.then_some(true));
    text.short_list("include", &problem.include);
    match &problem.validators[..] {
        [only] => text.key("validator", brief(only)),
        several => text.long_list("validator", &Vec::from_iter(several.iter().map(brief))),
    }
    text.long_list("invalid", &problem.invalid);
}

fn group(text: &mut Text, group: &Group) {
    text.header("[[groups]]");
    text.key("name", &group.name);
    text.optional("points", group.points.map(Number));
    text.unless_default("scoring", &group.scoring);
    text.unless_default("rules", &group.rules);
    text.unless_default("each_test", &group.each_test);
    text.short_list("constraints", &group.constraints);
    text.short_list("depends", &group.depends);
    text.short_list("validator_args", &group.validator_args);
    text.short_list("checker_args", &group.checker_args);
    text.long_list("tests", &Vec::from_iter(group.tests.iter().map(test)));
}

fn total(text: &mut Text, problem: &Outline, total: &Total) {
    let name = |part: &Branch| match *part {
        Branch::Group(index) => &problem.groups[index].name,
        Branch::Total(index) => &problem.totals[index].name,
    };
    text.header("[[totals]]");
    text.key("name", &total.name);
    text.key("of", Vec::from_iter(total.parts.iter().map(name)));
    text.optional("points", total.points.map(Number));
    let scoring = total.scoring;
    text.optional("scoring", (scoring != Scoring::Sum).then_some(scoring));
    text.unless_default("rules", &total.rules);
}

fn test(test: &Test) -> TestEntry<'_> {
    let mut entry = TestEntry {
        name: Some(&test.name),
        about: Some(test.about.as_str()).filter(|about| !about.is_empty()),
        ..TestEntry::default()
    };
    match &test.input {
        Input::File(file) => {
            entry.file = Some(file);
            entry.name.take_if(|name| *name == stem(file));
        }
        Input::Generated(recipe) => entry.generate = Some(recipe),
        Input::Stored { .. } => {}
    }
    entry
}
