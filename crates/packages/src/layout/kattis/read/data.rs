//! `data/`: the tree of folders, with their tests and settings.

use super::constants::Constants;
use super::{generators, yaml};
use crate::import::{LEADS_OUT, Reading, Result, Source, Test, file_name, stem};
use serde_json::{Map, Value};

/// Folders nest no deeper than this.
const MAX_DEPTH: usize = 32;

/// The settings that are made of fixed words, each with those words.
const WORDS: [(&str, &[&str]); 4] = [
    ("on_reject", &["break", "continue"]),
    ("grading", &["default", "custom"]),
    ("score_aggregation", &["pass-fail", "sum", "min"]),
    (
        "grader_flags",
        &[
            "sum",
            "avg",
            "min",
            "max",
            "worst_error",
            "first_error",
            "always_accept",
            "accept_if_any_accepted",
            "ignore_sample",
        ],
    ),
];

#[derive(Default)]
pub(super) struct Folder {
    /// From `data/`, such as `secret/small`.
    pub(super) path: String,
    /// What its own `testdata.yaml` or `test_group.yaml` says.
    pub(super) own: Map<String, Value>,
    /// The same, over what the folders above it say.
    pub(super) settings: Map<String, Value>,
    /// Whether it has a `test_group.yaml`, which makes it a group in version 2025-09.
    pub(super) is_group: bool,
    pub(super) tests: Vec<Test>,
    pub(super) folders: Vec<Folder>,
}

impl Folder {
    pub(super) fn setting(&self, key: &str) -> &Value {
        self.settings.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn own(&self, key: &str) -> &Value {
        self.own.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn has_tests(&self) -> bool {
        !self.tests.is_empty() || self.folders.iter().any(Self::has_tests)
    }

    /// Its own tests, and then those of the folders below.
    pub(super) fn all_tests(&self) -> Vec<Test> {
        let inner = self.folders.iter().flat_map(Self::all_tests);
        self.tests.iter().cloned().chain(inner).collect()
    }

    /// Adds a test, with what its `NAME.yaml` says.
    pub(super) fn add(
        &mut self,
        reading: &mut Reading<'_>,
        mut test: Test,
        own: &Map<String, Value>,
    ) {
        let mut alone = Self::default();
        for (key, value) in own {
            match &**key {
                "description" => test.about = yaml::text(value).unwrap_or_default().trim().into(),
                "input_validator_args" | "output_validator_args" | "args" => {
                    _ = alone.own.insert(key.clone(), value.clone())
                }
                _ => reading.lose(format!("the key `{key}` of single tests")),
            }
        }
        if alone.own.is_empty() {
            self.tests.push(test);
            return;
        }
        // Arguments belong to a group, so the test gets a folder of its own.
        alone.path = format!("{}/{}", self.path, test.name);
        alone.tests.push(test);
        self.folders.push(alone);
    }

    fn check_words(&self, source: &Source) -> Result<()> {
        for (key, known) in WORDS {
            let is_free = key == "grader_flags" && self.setting("grading") == "custom";
            if let Some(reason) = yaml::unknown_word(key, self.own(key), known).filter(|_| !is_free)
            {
                return Err(source.malformed(&format!("data/{}", self.path), reason));
            }
        }
        self.folders
            .iter()
            .try_for_each(|it| it.check_words(source))
    }

    pub(super) fn inherit(&mut self, above: &Map<String, Value>) {
        self.settings = above.clone();
        self.settings.extend(self.own.clone());
        for folder in &mut self.folders {
            folder.inherit(&self.settings);
        }
    }
}

/// `data/` itself, with `sample` and `secret` as its folders.
pub(super) fn read(reading: &mut Reading<'_>, constants: &Constants) -> Result<Folder> {
    let refused = reading.source.refused();
    let mut outside = refused.get(LEADS_OUT).into_iter().flatten();
    if let Some(link) = outside.find(|name| name.starts_with("data/secret")) {
        let what = "a link to tests outside the package";
        return Err(reading.refusal(link, what, "copy them in"));
    }
    let mut data = settings(reading, "data", constants)?;
    for path in ["data/sample", "data/secret"] {
        data.folders.push(folder(reading, path, constants)?);
    }
    generators::fill_empty_folders(reading, &mut data, constants)?;
    data.inherit(&Map::new());
    data.check_words(reading.source)?;
    for folder in ["data/invalid_input", "data/invalid_inputs"] {
        let files = reading.source.files_below(folder);
        // An input with settings of its own may be invalid only under those.
        let has_settings = files.iter().any(|file| file.ends_with("/test_group.yaml"));
        for file in files
            .iter()
            .filter(|file| file.ends_with(".in") && !has_settings)
        {
            let path = format!("invalid{}", &file[folder.len()..]);
            reading.put(&path, reading.source.take(file)?);
            reading.problem.invalid.push(path);
        }
    }
    Ok(data)
}

fn settings(reading: &Reading<'_>, path: &str, constants: &Constants) -> Result<Folder> {
    let (source, mut own) = (reading.source, Map::new());
    let files = ["testdata.yaml", "test_group.yaml"].map(|name| format!("{path}/{name}"));
    for file in files.iter().filter(|file| source.has(file)) {
        let text = constants.fill(&source.text(file)?);
        own.extend(source.parse_yaml::<Map<_, _>>(file, &text)?);
    }
    Ok(Folder {
        path: path["data".len()..].trim_start_matches('/').into(),
        own,
        is_group: source.has(&files[1]),
        ..Folder::default()
    })
}

fn folder(reading: &mut Reading<'_>, path: &str, constants: &Constants) -> Result<Folder> {
    if path.matches('/').count() > MAX_DEPTH {
        let reason = format!("folders may nest {MAX_DEPTH} deep");
        return Err(reading.source.malformed(path, reason));
    }
    let mut this = settings(reading, path, constants)?;
    for file in reading.source.files_in(path) {
        if let Some(base) = file.strip_suffix(".in") {
            let test = test(reading, base)?;
            let own = match file_name(base) {
                "testdata" | "test_group" => Map::new(),
                _ => reading.source.yaml(&format!("{base}.yaml"))?,
            };
            this.add(reading, test, &own);
        } else if file
            .strip_suffix(".ans")
            .is_some_and(|base| !reading.source.has(&format!("{base}.in")))
        {
            reading.lose(format!("tests of {path} that have an answer but no input"));
        }
    }
    for inner in reading.source.folders_in(path) {
        if inner.ends_with(".files") {
            let what = "the files that a test puts beside a solution";
            return Err(reading.refusal(&inner, what, "move their contents into the input"));
        }
        this.folders.push(folder(reading, &inner, constants)?);
    }
    Ok(this)
}

fn test(reading: &Reading<'_>, base: &str) -> Result<Test> {
    let source = reading.source;
    let input = format!("{base}.in");
    let mut test = reading.stored_test(stem(&input), &input, &format!("{base}.ans"))?;
    // Statements show the dialogue of the reference instead.
    if source.has(&format!("{base}.interaction")) {
        for ending in ["interaction", "in.download", "ans.download"] {
            source.pass_over(&format!("{base}.{ending}"));
        }
    }
    let description = format!("{base}.desc");
    if source.has(&description) {
        test.about = source.lossy_text(&description)?.trim().into();
    }
    Ok(test)
}
