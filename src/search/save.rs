//! Adds found inputs to a problem as ordinary literal tests.

use super::supply::Solved;
use crate::digest::Digest;
use crate::files;
use crate::jury::Jury;
use crate::lock::{Entry, Lock};
use crate::names::{Name, TestName};
use crate::problem::{DEFAULT_SEED, MANIFEST, Origin, Problem};
use crate::suite;
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

/// Where finds go, unless they fit a subtask.
const GROUP: &str = "found";

pub(crate) struct Keeper<'a> {
    jury: &'a Jury<'a>,
    folder: &'a Path,
    /// The suite as it stands, finds included.
    lock: Lock,
}

impl<'a> Keeper<'a> {
    /// The folder that finds go to, which a bundled problem lacks.
    pub(crate) fn folder_of(problem: &Problem) -> Result<&Path> {
        problem.folder.on_disk().with_context(|| {
            format!(
                "the bundled {0} cannot be changed; make a copy with `casewright new my-{0} --from {0}`",
                problem.name()
            )
        })
    }

    pub(crate) fn new(jury: &'a Jury<'a>, lock: &Lock) -> Result<Self> {
        Ok(Self {
            jury,
            folder: Self::folder_of(jury.problem)?,
            lock: lock.clone(),
        })
    }

    /// Writes the file, then the manifest, then the lock, each in one step, so that the problem is always whole.
    /// An input that the suite has already is not added again; either way the test's name is returned.
    pub(crate) fn keep(&mut self, test: &Solved, stem: &str, about: &str) -> Result<TestName> {
        let (input, answer) = (Digest::of(&test.input), Digest::of(&test.answer));
        if let Some(entry) = self.lock.tests.iter().find(|entry| entry.input == input) {
            return Ok(entry.name.clone());
        }
        let stem = Name::like(stem);
        let taken = |name: &String| {
            self.folder
                .join(format!("tests/{GROUP}/{name}.in"))
                .exists()
                || self
                    .lock
                    .tests
                    .iter()
                    .any(|entry| entry.name.test.eq_ignore_ascii_case(name))
        };
        let mut names = (1..).map(|number| {
            format!(
                "{stem}{}",
                if number == 1 {
                    String::new()
                } else {
                    format!("-{number}")
                }
            )
        });
        let file = format!(
            "tests/{GROUP}/{}.in",
            names.find(|name| !taken(name)).unwrap_or_default()
        );

        let original = self.jury.problem.folder.text(MANIFEST)?;
        let mut manifest: DocumentMut = original.parse().context(MANIFEST)?;
        append(&mut manifest, &self.group_for(&test.input), &file, about)
            .context("the groups of problem.toml have changed")?;
        let text = manifest.to_string();
        let text = if original.contains("\r\n") {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        };
        files::write_atomically(&self.folder.join(&file), &test.input)?;
        files::write_atomically(&self.folder.join(MANIFEST), text.as_bytes())?;

        let problem = Problem::load(self.jury.problem.folder.clone())?;
        let added = problem
            .tests
            .iter()
            .find(|test| matches!(&test.origin, Origin::File(path) if **path == *file));
        let added = added.context("the new test is missing from problem.toml")?;
        self.lock.tests.push(Entry {
            name: added.name.clone(),
            origin: added.origin.clone(),
            input,
            answer,
        });
        self.lock.tests.sort_by_key(|entry| {
            problem
                .groups
                .iter()
                .position(|group| group.name == entry.name.group)
        });
        suite::record(
            &problem,
            &Lock::new(
                problem.name().clone(),
                DEFAULT_SEED,
                self.lock.tests.clone(),
            ),
        )?;
        Ok(added.name.clone())
    }

    /// The first subtask that the input fits, since a test outside the subtasks would cost no solution any points.
    fn group_for(&self, input: &[u8]) -> String {
        let mut subtasks = self
            .jury
            .problem
            .groups
            .iter()
            .filter(|group| group.points.is_some_and(|points| points.0 > 0.0));
        let found = subtasks.find(|group| {
            matches!(
                self.jury.validator().admit(input.to_vec(), Some(group)),
                Ok(crate::jury::Validity::Valid(_))
            )
        });
        found.map_or_else(|| GROUP.into(), |group| group.name.to_string())
    }
}

/// TOML has two spellings for a list of tables, and a manifest may use either at both levels.
fn append(manifest: &mut DocumentMut, group: &str, file: &str, about: &str) -> Option<()> {
    let groups = manifest.get_mut("groups")?;
    let is_group = |index: &usize| {
        groups
            .get(*index)
            .and_then(|found| found.get("name")?.as_str())
            == Some(group)
    };
    let count = (0..)
        .take_while(|&index| groups.get(index).is_some())
        .count();
    let index = (0..count).find(is_group).unwrap_or(count);
    if index == count {
        let fields = [
            ("name", value(group)),
            ("about", value("Found by search")),
            ("tests", value(Array::new())),
        ];
        push(groups, Table::from_iter(fields))?;
    }
    push(
        groups.get_mut(index)?.get_mut("tests")?,
        Table::from_iter([("file", value(file)), ("about", value(about))]),
    )
}

fn push(list: &mut Item, table: Table) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.push(table);
        return Some(());
    }
    let array = list.as_array_mut()?;
    // A comment after the last element stays on its line.
    let suffix = array
        .iter()
        .last()
        .and_then(|last| last.decor().suffix()?.as_str())
        .unwrap_or_default();
    let tail = format!("{suffix}{}", array.trailing().as_str().unwrap_or_default());
    array
        .iter_mut()
        .last()
        .into_iter()
        .for_each(|last| last.decor_mut().set_suffix(""));
    let entry: InlineTable = table.into_inline_table();
    array.push_formatted(Value::from(entry).decorated(format!("{}\n  ", tail.trim_end()), ""));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(text: &str, group: &str) -> String {
        let mut manifest = text.parse().unwrap();
        append(&mut manifest, group, "b.in", "say \"hi\"").unwrap();
        manifest.to_string()
    }

    #[test]
    fn comments_stay_where_they_were() {
        let text = "# top\n[[groups]]\nname = \"g\" # why\ntests = [\n  { file = \"a.in\" }, # first\n]\n\n[limits]\ntime = 1\n";
        let expected = text.replace(
            "# first\n",
            "# first\n  { file = \"b.in\", about = 'say \"hi\"' },\n",
        );
        assert_eq!(appended(text, "g"), expected);
    }

    #[test]
    fn every_spelling_of_a_list_takes_a_test() {
        for text in [
            "groups = [{ name = \"g\", tests = [{ file = \"a.in\" }] }]\n",
            "[[groups]]\nname = \"g\"\n[[groups.tests]]\nfile = \"a.in\"\n[limits]\ntime = 1\n",
        ] {
            for (group, index, position) in [("g", 0, 1), ("new", 1, 0)] {
                let parsed: toml::Table = appended(text, group).parse().unwrap();
                assert_eq!(
                    parsed["groups"][index]["tests"][position]["file"].as_str(),
                    Some("b.in"),
                    "{text}"
                );
            }
        }
    }
}
