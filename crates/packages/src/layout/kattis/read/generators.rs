//! `generators/generators.yaml`, from which BAPCtools makes the tests that are not committed.

use super::constants::Constants;
use super::data::{Folder, Item};
use super::yaml;
use crate::import::{Content, Input, Reading, Result, Test, file_name};
use serde_json::Value;
use sha2::{Digest, Sha512};
use std::collections::{BTreeMap, BTreeSet};

const FILE: &str = "generators/generators.yaml";
/// The most tests that BAPCtools makes from one entry.
const MAX_COUNT: usize = 100;
/// What a generator calls the input if it writes a file.
const WRITTEN_INPUT: &str = "testcase.in";
const REMEDY: &str = "run `bt generate` first";

/// Stored tests are what was judged, so only `sample` or `secret` without any is filled.
pub(super) fn fill_empty_folders(
    reading: &mut Reading<'_>,
    data: &mut Folder,
    constants: &Constants,
) -> Result<()> {
    if !reading.source.has(FILE) || data.folders().all(Folder::has_tests) {
        return Ok(());
    }
    let top: Value = reading.source.yaml(FILE)?;
    let mut walk = Walk {
        reading,
        constants,
        listed: &top["generators"],
        known: BTreeMap::new(),
        solutions: BTreeSet::new(),
        answers: 0,
    };
    let settings = Settings::default().within(&top);
    data.own.extend(
        top["test_group.yaml"]
            .as_object()
            .cloned()
            .unwrap_or_default(),
    );
    for folder in data.folders_mut() {
        let entry = &top["data"][&folder.path];
        if folder.has_tests() {
            walk.remember_stored(folder);
        } else if !entry.is_null() {
            *folder = walk.folder(folder.path.clone(), entry, &settings)?;
        }
    }
    walk.choose_answerer()
}

/// What an entry takes from those around it, unless it has its own.
#[derive(Clone, Default)]
struct Settings {
    salt: String,
    /// The program that writes the answers.
    solution: Option<String>,
}

impl Settings {
    fn within(&self, entry: &Value) -> Self {
        Self {
            salt: yaml::text(&entry["random_salt"]).unwrap_or_else(|| self.salt.clone()),
            solution: yaml::text(&entry["solution"]).or_else(|| self.solution.clone()),
        }
    }
}

struct Walk<'w, 'a> {
    reading: &'w mut Reading<'a>,
    constants: &'w Constants,
    listed: &'w Value,
    /// The tests that `include` may name, by the key of each and of the folders above it.
    known: BTreeMap<String, Vec<Test>>,
    /// The `solution` of each test that has no answer yet.
    solutions: BTreeSet<Option<String>>,
    /// How many answers of generated tests have been saved.
    answers: usize,
}

impl Walk<'_, '_> {
    /// Where several submissions write the answers, the reference stands for them all.
    fn choose_answerer(self) -> Result<()> {
        let is_submission = |path: &String| path.starts_with("/submissions/");
        if let [Some(only)] = &Vec::from_iter(&self.solutions)[..] {
            self.reading.problem.answerer = self.reading.jury_program(&locate(only))?;
        }
        let is_settled = self.reading.problem.answerer.is_some();
        if !is_settled && !self.solutions.iter().flatten().all(is_submission) {
            let what = "answers that no one program, of a known language, writes";
            return Err(self.reading.refusal(FILE, what, REMEDY));
        }
        Ok(())
    }

    fn remember_stored(&mut self, folder: &Folder) {
        for test in folder.items.iter().filter_map(Item::test) {
            // A test from a list is stored with its number before its key.
            let numbered = test.name.split_once('-');
            let numbered = numbered.filter(|(number, _)| number.parse::<u32>().is_ok());
            let key = numbered.map_or(&*test.name, |(_, key)| key);
            self.known.insert(key.into(), vec![test.clone()]);
        }
        self.remember(folder);
    }

    fn remember(&mut self, folder: &Folder) {
        self.known
            .insert(file_name(&folder.path).into(), folder.all_tests());
    }

    fn folder(&mut self, path: String, entry: &Value, above: &Settings) -> Result<Folder> {
        let settings = entry["test_group.yaml"].as_object();
        let mut folder = Folder {
            path,
            own: settings.cloned().unwrap_or_default(),
            is_group: settings.is_some(),
            ..Folder::default()
        };
        for key in yaml::words(&entry["include"]) {
            match self.known.get(&key) {
                Some(tests) => folder.items.extend(tests.iter().cloned().map(Item::Test)),
                None => {
                    let what = format!("`{key}`, which {} includes", folder.path);
                    return Err(self.reading.refusal(FILE, what, REMEDY));
                }
            }
        }
        let within = above.within(entry);
        let listed = entry["data"]
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![entry["data"].clone()]);
        for (name, inner) in listed.iter().filter_map(Value::as_object).flatten() {
            if inner.get("data").or(inner.get("include")).is_some() {
                let path = format!("{}/{name}", folder.path);
                folder
                    .items
                    .push(Item::Folder(self.folder(path, inner, &within)?));
            } else {
                let Settings { salt, solution } = within.within(inner);
                let tests = self.tests(name, inner, &salt)?;
                if !tests.iter().all(has_answer) {
                    self.solutions.insert(solution);
                }
                self.known.insert(name.clone(), tests.clone());
                let own = inner["yaml"].as_object().cloned().unwrap_or_default();
                for test in tests {
                    folder.add(self.reading, test, &own);
                }
            }
        }
        self.remember(&folder);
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
            let what = format!("the test `{name}`, which has no `in`, `copy` or `generate`");
            return Err(self.reading.refusal(FILE, what, REMEDY));
        };
        let command = self.constants.fill(command);
        let answer = literal("ans").map(|answer| {
            let path = format!("answers/{}.ans", self.answers);
            self.answers += 1;
            self.reading.put(&path, answer);
            path
        });
        let Some(numbers) = numbers(&entry["count"]) else {
            let reason = format!(
                "the `count` of `{name}` must give 1 to {MAX_COUNT} numbers, as in 5, [2, 3] or 0..=4"
            );
            return Err(self.reading.source.malformed(FILE, reason));
        };
        let mut tests = Vec::new();
        for number in numbers {
            let command = command.replace("{count}", &number.to_string());
            let mut test = self.generated(name, &command, &seed(salt, &command, number))?;
            test.answer.clone_from(&answer);
            tests.push(test);
        }
        Ok(tests)
    }

    fn generated(&mut self, name: &str, command: &str, seed: &str) -> Result<Test> {
        let Some(mut words) = shlex::split(command) else {
            let reason = format!("a quote in the command of `{name}` is never closed");
            return Err(self.reading.source.malformed(FILE, reason));
        };
        if words.is_empty() || command.contains("{name}") || self.writes_file(&words[0])? {
            let what = format!("the test `{name}`, whose generator does not print it");
            return Err(self.reading.refusal(FILE, what, REMEDY));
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
        let Some(program) = self.reading.jury_program(&self.path_of(&words[0]))? else {
            let what = format!("the test `{name}`, whose generator cannot be run");
            return Err(self.reading.refusal(FILE, what, REMEDY));
        };
        Ok(self.reading.generated_test(name, &program, &words[1..]))
    }

    /// A generator is named by its path, or by a key that lists its files with the main one first.
    fn path_of(&self, generator: &str) -> String {
        locate(self.listed[generator][0].as_str().unwrap_or(generator))
    }

    fn writes_file(&self, generator: &str) -> Result<bool> {
        let (source, path) = (self.reading.source, self.path_of(generator));
        Ok(source.has(&path) && source.lossy_text(&path)?.contains(WRITTEN_INPUT))
    }
}

fn has_answer(test: &Test) -> bool {
    test.answer.is_some() || matches!(&test.input, Input::Stored { answer, .. } if answer.is_some())
}

/// What `{count}` stands for in each of an entry's tests.
fn numbers(count: &Value) -> Option<Vec<i32>> {
    let up_to = |first: i32, last| (first..=last).take(MAX_COUNT + 1).collect();
    let number = |value: &Value| value.as_i64()?.try_into().ok();
    let numbers: Vec<_> = match count {
        Value::Null => vec![1],
        Value::Array(items) => items.iter().map(number).collect::<Option<_>>()?,
        Value::String(range) => {
            let (first, last) = range.split_once("..=")?;
            up_to(first.trim().parse().ok()?, last.trim().parse().ok()?)
        }
        _ => up_to(1, number(count)?),
    };
    (1..=MAX_COUNT).contains(&numbers.len()).then_some(numbers)
}

/// A path that starts with a slash starts at the top of the package.
fn locate(path: &str) -> String {
    path.strip_prefix('/')
        .map_or_else(|| format!("generators/{path}"), String::from)
}

/// The hash of the salt and the command, modulo 2^31.
fn seed(salt: &str, command: &str, number: i32) -> String {
    let repetition = if number != 1 {
        format!(":{}", i64::from(number) - 1)
    } else {
        String::new()
    };
    let hash = Sha512::digest(format!("{salt}{repetition}{}", command.trim()));
    let last = u32::from_be_bytes([hash[60], hash[61], hash[62], hash[63]]);
    (last & 0x7fff_ffff).to_string()
}
