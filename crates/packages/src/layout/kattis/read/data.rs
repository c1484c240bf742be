//! `data/`: the tree of folders, with their tests and settings.

use super::constants::Constants;
use super::metadata::Metadata;
use super::{generators, yaml};
use crate::import::{LEADS_OUT, Reading, Result, Source, Test, file_name, stem};
use crate::layout::kattis::Dialect;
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
            "no_errors",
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
    /// In the order in which they are judged.
    pub(super) items: Vec<Item>,
    /// Whether one of its tests has arguments of its own for the input validators.
    pub(super) has_test_arguments: bool,
}

pub(super) enum Item {
    Test(Test),
    Folder(Folder),
}

impl Item {
    pub(super) fn test(&self) -> Option<&Test> {
        match self {
            Self::Test(test) => Some(test),
            Self::Folder(_) => None,
        }
    }

    fn folder(&self) -> Option<&Folder> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Test(_) => None,
        }
    }
}

impl Folder {
    pub(super) fn setting(&self, key: &str) -> &Value {
        self.settings.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn own(&self, key: &str) -> &Value {
        self.own.get(key).unwrap_or(&Value::Null)
    }

    /// A setting that the versions of the format name in two ways.
    pub(super) fn either(&self, newer: &str, older: &str) -> &Value {
        match self.setting(newer) {
            Value::Null => self.setting(older),
            value => value,
        }
    }

    pub(super) fn folders(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.items.iter().filter_map(Item::folder)
    }

    pub(super) fn folders_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.items.iter_mut().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Test(_) => None,
        })
    }

    /// `data/` always has this folder first.
    pub(super) fn sample(&self) -> &Self {
        self.folders().next().unwrap_or(self)
    }

    /// `data/` always has this folder last.
    pub(super) fn secret(&self) -> &Self {
        self.folders().next_back().unwrap_or(self)
    }

    /// Whether it or a folder below it passes a test.
    pub(super) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.folders().any(|inner| inner.any(test))
    }

    pub(super) fn has_tests(&self) -> bool {
        self.any(&|folder| folder.items.iter().any(|item| item.test().is_some()))
    }

    /// The tests in and below it.
    pub(super) fn all_tests(&self) -> Vec<Test> {
        let tests = |item: &Item| match item {
            Item::Test(test) => vec![test.clone()],
            Item::Folder(folder) => folder.all_tests(),
        };
        self.items.iter().flat_map(tests).collect()
    }

    /// Adds a test, with what its `NAME.yaml` says.
    pub(super) fn add(
        &mut self,
        reading: &mut Reading<'_>,
        mut test: Test,
        own: &Map<String, Value>,
    ) {
        self.has_test_arguments |= own.contains_key("input_validator_args");
        let mut alone = Self::default();
        for (key, value) in own {
            match &**key {
                "description" => test.about = yaml::text(value).unwrap_or_default().trim().into(),
                "output_validator_args" | "args" => {
                    _ = alone.own.insert(key.clone(), value.clone())
                }
                _ => reading.lose(format!("the key `{key}` of single tests")),
            }
        }
        if alone.own.is_empty() {
            self.items.push(Item::Test(test));
            return;
        }
        // Arguments belong to a group, so the test gets a folder of its own.
        alone.path = format!("{}/{}", self.path, test.name);
        alone.items.push(Item::Test(test));
        self.items.push(Item::Folder(alone));
    }

    fn check_words(&self, source: &Source) -> Result<()> {
        for (key, known) in WORDS {
            let is_free = key == "grader_flags" && self.setting("grading") == "custom";
            if let Some(reason) = yaml::unknown_word(key, self.own(key), known).filter(|_| !is_free)
            {
                return Err(source.malformed(&format!("data/{}", self.path), reason));
            }
        }
        for key in ["accept_score", "reject_score"] {
            let value = self.setting(key);
            if !value.is_null() && yaml::number(value).is_none() {
                let reason = format!("`{key}` is {value}, which is not a finite number");
                return Err(source.malformed(&format!("data/{}", self.path), reason));
            }
        }
        self.folders().try_for_each(|it| it.check_words(source))
    }

    /// `fixed` are the settings that `problem.yaml` makes for every folder.
    fn inherit(&mut self, above: &Map<String, Value>, fixed: &Map<String, Value>) {
        let mut settings = above.clone();
        settings.extend(self.own.clone());
        settings.extend(fixed.clone());
        for folder in self.folders_mut() {
            folder.inherit(&settings, fixed);
        }
        self.settings = settings;
    }
}

/// `data/` itself, with `sample` and `secret` as its folders.
pub(super) fn read(
    reading: &mut Reading<'_>,
    metadata: &Metadata,
    constants: &Constants,
    dialect: Dialect,
) -> Result<Folder> {
    let refused = reading.source.refused();
    let mut outside = refused.get(LEADS_OUT).into_iter().flatten();
    if let Some(link) = outside.find(|name| name.starts_with("data/secret")) {
        let what = "a link to tests outside the package";
        return Err(reading.refusal(link, what, "copy them in"));
    }
    let mut data = settings(reading, "data", constants)?;
    for path in ["data/sample", "data/secret"] {
        let folder = folder(reading, path, constants, dialect)?;
        data.items.push(Item::Folder(folder));
    }
    generators::fill_empty_folders(reading, &mut data, constants)?;
    data.inherit(&Map::new(), &metadata.settings_of_folders());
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

fn folder(
    reading: &mut Reading<'_>,
    path: &str,
    constants: &Constants,
    dialect: Dialect,
) -> Result<Folder> {
    let source = reading.source;
    if path.matches('/').count() > MAX_DEPTH {
        let reason = format!("folders may nest {MAX_DEPTH} deep");
        return Err(source.malformed(path, reason));
    }
    let mut this = settings(reading, path, constants)?;
    let mut entries = source.entries_in(path);
    entries.sort_by_cached_key(|entry| judging_order(source, entry, dialect));
    for entry in entries {
        if !source.has(&entry) {
            if entry.ends_with(".files") {
                let what = "the files that a test puts beside a solution";
                return Err(reading.refusal(&entry, what, "move their contents into the input"));
            }
            let inner = folder(reading, &entry, constants, dialect)?;
            this.items.push(Item::Folder(inner));
        } else if let Some(base) = entry.strip_suffix(".in") {
            let file = format!("{base}.yaml");
            let is_of_folder = ["testdata", "test_group"].contains(&file_name(base));
            let own = if dialect == Dialect::Of2025 && !is_of_folder && source.has(&file) {
                source.parse_yaml(&file, &constants.fill(&source.text(&file)?))?
            } else {
                Map::new()
            };
            let test = test(reading, base)?;
            this.add(reading, test, &own);
        } else if let Some(base) = entry.strip_suffix(".ans")
            && !source.has(&format!("{base}.in"))
        {
            reading.lose(format!("tests of {path} that have an answer but no input"));
        }
    }
    Ok(this)
}

/// What each judge sorts the tests and folders of a folder by. It decides whether `a` or `a-b` is first.
fn judging_order(source: &Source, entry: &str, dialect: Dialect) -> String {
    match (dialect, entry.strip_suffix(".in")) {
        (Dialect::Domjudge, _) if !source.has(entry) => format!("{entry}/"),
        (Dialect::Domjudge, Some(base)) => base.into(),
        (Dialect::Legacy, Some(base)) => format!("{base}.ans"),
        _ => entry.into(),
    }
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
