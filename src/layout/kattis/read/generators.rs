//! `generators/generators.yaml`, from which BAPCtools makes the tests that are not committed.

use super::constants::Constants;
use super::data::Folder;
use super::yaml;
use crate::import::{Content, Input, Reading, Result, Test};
use serde_json::Value;
use sha2::{Digest, Sha512};

const FILE: &str = "generators/generators.yaml";
/// The most tests that BAPCtools makes from one entry.
const MAX_COUNT: u64 = 100;

/// Stored tests are what was judged, so only `sample` or `secret` without any is filled.
pub(super) fn fill_empty_folders(
    reading: &mut Reading<'_>,
    data: &mut Folder,
    constants: &Constants,
) -> Result<()> {
    if !reading.source.has(FILE) || data.folders.iter().all(Folder::has_tests) {
        return Ok(());
    }
    let top: Value = reading.source.yaml(FILE)?;
    let mut walk = Walk { reading, constants };
    let salt = yaml::text(&top["random_salt"]).unwrap_or_default();
    data.own.extend(
        top["test_group.yaml"]
            .as_object()
            .cloned()
            .unwrap_or_default(),
    );
    for folder in data.folders.iter_mut().filter(|folder| !folder.has_tests()) {
        let entry = &top["data"][&folder.path];
        if !entry.is_null() {
            *folder = walk.folder(folder.path.clone(), entry, &salt)?;
        }
    }
    Ok(())
}

struct Walk<'w, 'a> {
    reading: &'w mut Reading<'a>,
    constants: &'w Constants,
}

impl Walk<'_, '_> {
    fn folder(&mut self, path: String, entry: &Value, salt: &str) -> Result<Folder> {
        let settings = entry["test_group.yaml"].as_object();
        let mut folder = Folder {
            path,
            own: settings.cloned().unwrap_or_default(),
            is_group: settings.is_some(),
            ..Folder::default()
        };
        if !entry["include"].is_null() {
            self.reading.lose(format!(
                "{FILE}: the tests that {} includes from others",
                folder.path
            ));
        }
        let salt = entry["random_salt"].as_str().unwrap_or(salt);
        let listed = entry["data"]
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![entry["data"].clone()]);
        for (name, inner) in listed.iter().filter_map(Value::as_object).flatten() {
            if inner.get("data").or(inner.get("include")).is_some() {
                let path = format!("{}/{name}", folder.path);
                folder.folders.push(self.folder(path, inner, salt)?);
            } else {
                folder.tests.extend(self.tests(name, inner, salt)?);
            }
        }
        Ok(folder)
    }

    fn tests(&mut self, name: &str, entry: &Value, salt: &str) -> Result<Vec<Test>> {
        let literal = |key: &str| {
            let text = yaml::text(&entry[key])?;
            let end = if text.is_empty() || text.ends_with('\n') {
                ""
            } else {
                "\n"
            };
            Some(Content::Made((text + end).into_bytes()))
        };
        if let Some(input) = literal("in") {
            let input = Input::Stored {
                input,
                answer: literal("ans"),
            };
            return Ok(vec![Test::new(name, input)]);
        }
        if let Some(path) = entry["copy"].as_str() {
            let [input, answer] = ["in", "ans"].map(|ending| format!("{}.{ending}", locate(path)));
            return Ok(vec![self.reading.stored_test(name, &input, &answer)?]);
        }
        let Some(command) = entry.as_str().or(entry["generate"].as_str()) else {
            self.reading.lose(format!(
                "{FILE}: the test `{name}`, which has no `in`, `copy` or `generate`"
            ));
            return Ok(Vec::new());
        };
        let command = self.constants.fill(command);
        let salt = entry["random_salt"].as_str().unwrap_or(salt);
        let count = entry["count"].as_u64().unwrap_or(1).min(MAX_COUNT);
        let mut tests = Vec::new();
        for number in 1..=count {
            let command = command.replace("{count}", &number.to_string());
            tests.extend(self.generated(name, &command, &seed(salt, &command, number))?);
        }
        Ok(tests)
    }

    fn generated(&mut self, name: &str, command: &str, seed: &str) -> Result<Option<Test>> {
        let mut words: Vec<_> = command.split_whitespace().map(String::from).collect();
        if words.is_empty() || command.contains("{name}") {
            self.reading.lose(format!(
                "{FILE}: the test `{name}`, whose generator does not print it"
            ));
            return Ok(None);
        }
        // `{seed:7}` differs from `{seed}` only in the hash of the command.
        for word in &mut words {
            let placeholder = word
                .find("{seed")
                .and_then(|start| Some(start..=start + word[start..].find('}')?));
            placeholder
                .into_iter()
                .for_each(|range| word.replace_range(range, seed));
        }
        self.reading.copy_folder("generators")?;
        let program = self.reading.jury_program(&locate(&words[0]))?;
        Ok(program.map(|program| self.reading.generated_test(name, &program, &words[1..])))
    }
}

/// A path that starts with a slash starts at the top of the package.
fn locate(path: &str) -> String {
    path.strip_prefix('/')
        .map_or_else(|| format!("generators/{path}"), String::from)
}

/// The hash of the salt and the command, modulo 2^31.
fn seed(salt: &str, command: &str, number: u64) -> String {
    let repetition = if number > 1 {
        format!(":{}", number - 1)
    } else {
        String::new()
    };
    let hash = Sha512::digest(format!("{salt}{repetition}{}", command.trim()));
    let last = u32::from_be_bytes([hash[60], hash[61], hash[62], hash[63]]);
    (last & 0x7fff_ffff).to_string()
}
