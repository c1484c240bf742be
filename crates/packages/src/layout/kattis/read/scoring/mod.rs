//! Turns the tree of folders into groups and totals, by the rules of the package's judge.

mod domjudge;
mod legacy;
mod of_2025;

use super::data::{Folder, Item};
use super::metadata::Metadata;
use super::{validators, yaml};
use crate::import::{Group, ImportError, Outline, Reading, Result, Scoring, Test, Total};
use crate::layout::kattis::Dialect;
use casewright_problem::{Branch, VerdictRule, is_default};
use serde_json::Value;

/// Whose rules give the verdict and the score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judge {
    Legacy,
    Of2025,
    Domjudge,
}

impl Judge {
    fn of(data: &Folder, metadata: &Metadata, dialect: Dialect) -> Self {
        // Drafts of the later version still score as the legacy one does.
        let has_legacy_keys =
            |it: &Folder| !it.own("accept_score").is_null() || !it.own("grader_flags").is_null();
        match dialect {
            Dialect::Of2025 if !data.any(&has_legacy_keys) => Self::Of2025,
            Dialect::Domjudge if !metadata.is("scoring") || domjudge::can_score(data) => {
                Self::Domjudge
            }
            _ => Self::Legacy,
        }
    }
}

/// Adds the groups, the totals and the scorer to the problem.
pub(super) fn read(
    reading: &mut Reading<'_>,
    data: &Folder,
    metadata: &Metadata,
    dialect: Dialect,
) -> Result<Judge> {
    let judge = Judge::of(data, metadata, dialect);
    let mut builder = Builder {
        gives_scores: validators::gives_scores(reading, metadata, dialect)?,
        inherits_flags: judge != Judge::Domjudge || super::has_kattis_statement(reading.source),
        reading,
        metadata,
    };
    let nodes = match judge {
        Judge::Legacy => builder.legacy(data)?,
        Judge::Domjudge if metadata.is("scoring") => builder.domjudge(data)?,
        Judge::Of2025 if metadata.is("scoring") => builder.of_2025(data)?,
        _ => {
            let mut groups = builder.joined(data.sample())?;
            groups.extend(builder.unscored(data.secret())?);
            groups.into_iter().map(Node::Group).collect()
        }
    };
    for node in nodes {
        node.add_at_top(&mut reading.problem);
    }
    Ok(judge)
}

enum Node {
    Group(Group),
    /// With the nodes that become its parts.
    Total(Total, Vec<Node>),
    /// Tests that change neither the verdict nor the score.
    Uncounted(Vec<Group>),
}

impl Node {
    /// A problem adds up whatever no total includes, so a total that does only that is left out.
    fn add_at_top(self, problem: &mut Outline) {
        match self {
            Self::Total(total, parts) if only_adds_up(&total) => {
                for part in parts {
                    part.add_at_top(problem);
                }
            }
            node => _ = node.add(problem),
        }
    }

    /// Returns what a total calls it, if it counts.
    fn add(self, problem: &mut Outline) -> Option<Branch> {
        match self {
            Self::Group(group) => {
                problem.groups.push(group);
                Some(Branch::Group(problem.groups.len() - 1))
            }
            Self::Total(mut total, parts) => {
                total.parts = parts.into_iter().filter_map(|it| it.add(problem)).collect();
                problem.totals.push(total);
                Some(Branch::Total(problem.totals.len() - 1))
            }
            Self::Uncounted(groups) => {
                for mut group in groups {
                    group.rules.verdict = VerdictRule::Accepted;
                    problem.groups.push(group);
                }
                None
            }
        }
    }

    /// Whether a program decides its points, so that only the package can say what the most is.
    fn is_open(&self) -> bool {
        match self {
            Self::Group(group) => group.each_test.from_checker || group.scoring == Scoring::Program,
            Self::Total(total, parts) => {
                total.scoring == Scoring::Program || parts.iter().any(Self::is_open)
            }
            Self::Uncounted(_) => false,
        }
    }

    /// A total for a folder, with the top of the folder's `range` where that tells something.
    fn total(mut total: Total, parts: Vec<Self>, range: &Value) -> Self {
        if total.scoring == Scoring::Program || parts.iter().any(Self::is_open) {
            total.points = top_of(range);
        }
        Self::Total(total, parts)
    }
}

fn only_adds_up(total: &Total) -> bool {
    total.scoring == Scoring::Sum && is_default(&total.rules) && total.points.is_none()
}

/// The second number of a `range`, if it is finite.
fn top_of(range: &Value) -> Option<f64> {
    let top = yaml::number(&yaml::words(range).get(1)?.as_str().into())?;
    Some(top.max(0.0))
}

/// The last of the flags that say how scores are combined, as each judge takes it.
fn scoring_by(flags: &[String]) -> Scoring {
    let scoring = |flag: &String| match flag.as_str() {
        "sum" => Some(Scoring::Sum),
        "avg" => Some(Scoring::Mean),
        "min" => Some(Scoring::Min),
        "max" => Some(Scoring::Max),
        _ => None,
    };
    flags.iter().rev().find_map(scoring).unwrap_or(Scoring::Sum)
}

fn name_of(path: &str) -> String {
    match path.strip_prefix("secret/").unwrap_or(path) {
        _ if path == "sample" => Group::SAMPLES.into(),
        "" => "data".into(),
        Group::SAMPLES => "secret-samples".into(),
        name => name.into(),
    }
}

struct Builder<'b, 'a> {
    reading: &'b mut Reading<'a>,
    metadata: &'b Metadata,
    /// Whether the output validator says what a test earns.
    gives_scores: bool,
    /// DOMjudge gives the validator a folder's own flags, in place of those of the problem.
    inherits_flags: bool,
}

impl Builder<'_, '_> {
    fn refusal(&self, folder: &Folder, what: &str, remedy: &'static str) -> ImportError {
        self.reading
            .refusal(&format!("data/{}", folder.path), what, remedy)
    }

    /// Some of the tests that lie directly in a folder. Unless they are its first items, the group is
    /// named after the first of them too.
    fn group(&mut self, folder: &Folder, tests: Vec<Test>, is_first: bool) -> Result<Group> {
        let name = match tests.first() {
            Some(test) if !is_first => name_of(&format!("{}/{}", folder.path, test.name)),
            _ => name_of(&folder.path),
        };
        let mut group = Group::new(&name, tests);
        let input = folder.either("input_validator_args", "input_validator_flags");
        group.validator_args = self.validator_arguments(input);
        group.checker_args = self.checker_arguments(folder)?;
        if !self.metadata.is_legacy() {
            group.solution_args = yaml::words(folder.setting("args"));
        }
        Ok(group)
    }

    fn checker_arguments(&self, folder: &Folder) -> Result<Vec<String>> {
        let common = yaml::words(&self.metadata.validator_flags);
        if !self.inherits_flags {
            let own = yaml::words(folder.own("output_validator_flags"));
            return Ok(if own.is_empty() { common } else { own });
        }
        let own = folder.either("output_validator_args", "output_validator_flags");
        if own.is_object() {
            let what = "flags for only one of the output validators";
            return Err(self.refusal(folder, what, "write them as a string"));
        }
        Ok([common, yaml::words(own)].concat())
    }

    /// A table gives each validator arguments of its own, where a group has one list for all.
    fn validator_arguments(&mut self, value: &Value) -> Vec<String> {
        let Some(table) = value.as_object() else {
            return yaml::words(value);
        };
        let validators = self.reading.source.entries_in("input_validators");
        match table.values().next() {
            Some(only) if table.len() == 1 && validators.len() == 1 => yaml::words(only),
            _ => {
                self.reading
                    .lose("arguments that a group gives to only some of the input validators");
                Vec::new()
            }
        }
    }

    /// The nodes of a folder's items, in order. `of_tests` gets a group for each run of tests, or
    /// for each test if they have to be `apart`.
    fn items<T>(
        &mut self,
        folder: &Folder,
        apart: bool,
        of_tests: impl Fn(&mut Self, Group) -> Result<T>,
        of_folder: impl Fn(&mut Self, &Folder) -> Result<T>,
    ) -> Result<Vec<T>> {
        let are_together = |a: &Item, b: &Item| !apart && a.test().is_some() && b.test().is_some();
        let mut nodes = Vec::new();
        for run in folder.items.chunk_by(are_together) {
            if let [Item::Folder(inner)] = run {
                if inner.has_tests() {
                    nodes.push(of_folder(self, inner)?);
                }
                continue;
            }
            let tests = run.iter().filter_map(Item::test).cloned().collect();
            let group = self.group(folder, tests, nodes.is_empty() && !apart)?;
            nodes.push(of_tests(self, group)?);
        }
        Ok(nodes)
    }

    /// The tests in and below a folder, with a group for each folder.
    fn unscored(&mut self, folder: &Folder) -> Result<Vec<Group>> {
        let groups = self.items(folder, false, |_, group| Ok(vec![group]), Self::unscored)?;
        Ok(groups.concat())
    }

    /// The same in as few groups as their arguments allow.
    fn joined(&mut self, folder: &Folder) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        for mut group in self.unscored(folder)? {
            match groups.last_mut() {
                Some(last) if has_same_arguments(last, &group) => last.tests.extend(group.tests),
                Some(_) => groups.push(group),
                None => {
                    group.name = name_of(&folder.path);
                    groups.push(group);
                }
            }
        }
        Ok(groups)
    }
}

fn has_same_arguments(first: &Group, second: &Group) -> bool {
    first.checker_args == second.checker_args
        && first.solution_args == second.solution_args
        && first.validator_args == second.validator_args
}
