//! The problem's programs in the shape that other judges take: one file where possible, and a safe name.

use super::includes;
use super::package::Package;
use crate::cache::Files;
use crate::files::shell_word;
use crate::names::{InnerPath, Name};
use crate::program::{Language, Source, java_names};
use anyhow::{Context, Result};

pub(super) const TESTLIB: &str = "testlib.h";

pub(super) struct Portable<'a> {
    pub(super) language: &'a Language,
    /// The name of the source without its ending, in letters that any judge allows.
    pub(super) stem: String,
    /// With its dot.
    pub(super) ending: String,
    pub(super) text: String,
    /// The modules that it needs, by their path from the main file.
    pub(super) modules: Files,
    /// The problem's own copy, if the program has been left to include it.
    pub(super) testlib: Option<Vec<u8>>,
}

impl<'a> Portable<'a> {
    pub(super) fn new(package: &mut Package<'a>, path: &InnerPath) -> Result<Self> {
        Self::load(package, path, None)
    }

    /// For judges that have testlib themselves.
    pub(super) fn beside_testlib(package: &mut Package<'a>, path: &InnerPath) -> Result<Self> {
        Self::load(package, path, Some(TESTLIB))
    }

    fn load(package: &mut Package<'a>, path: &InnerPath, kept: Option<&str>) -> Result<Self> {
        let source = Source::in_folder(&package.problem.folder, path)?;
        let language = package.problem.languages.of(path)?;
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        let mut program = Self {
            language,
            stem: if Name::try_from(stem.to_owned()).is_ok() {
                stem.into()
            } else {
                Name::like(stem).to_string()
            },
            ending: format!(".{}", ending.to_lowercase().replace("c++", "cpp")),
            text: source.text().replace("\r\n", "\n"),
            modules: Files::new(),
            testlib: None,
        };
        if program.is_c_or_cpp() {
            program.text = includes::inline(&source, kept)?;
            let found = source
                .files
                .into_iter()
                .find(|(name, _)| name.rsplit('/').next() == kept);
            program.testlib = found.map(|(_, bytes)| bytes);
            return Ok(program);
        }
        for (name, bytes) in source.files.into_iter().filter(|(name, _)| *name != **path) {
            let below = name
                .strip_prefix(&format!("{folder}/"))
                .or(folder.is_empty().then_some(&name));
            if below.is_none() {
                package.warn(format!(
                    "{path} uses {name} from another folder; check that it finds the copy beside it"
                ));
            }
            program.modules.insert(below.unwrap_or(&name).into(), bytes);
        }
        Ok(program)
    }

    pub(super) fn is_c_or_cpp(&self) -> bool {
        ["c", "cpp"].contains(&&*self.language.name)
    }

    /// What the main file is called in a folder of its own, where judges look for `main`.
    pub(super) fn main_file(&self) -> String {
        let stem = if self.language.name == "java" {
            java_names(&self.text).file
        } else {
            "main".into()
        };
        stem + &self.ending
    }

    /// Every file of such a folder.
    pub(super) fn files(&self) -> Files {
        self.modules
            .clone()
            .into_iter()
            .chain([(self.main_file(), self.text.clone().into_bytes())])
            .collect()
    }

    /// Adds it under `folder`: as a file, or as a folder if it has modules or Java demands another name.
    pub(super) fn add_to(&self, package: &mut Package<'_>, folder: &str) -> String {
        let file = package.vacant(folder, &self.stem, &self.ending);
        let misnamed =
            self.language.name == "java" && !file.ends_with(&format!("/{}", self.main_file()));
        if self.modules.is_empty() && !misnamed {
            package.add(&file, self.text.clone());
            return file;
        }
        let own = package.vacant(folder, &self.stem, "");
        self.files()
            .into_iter()
            .for_each(|(name, bytes)| package.add(format!("{own}/{name}"), bytes));
        own
    }

    /// The shell command that compiles [`Self::files`] in the current folder.
    pub(super) fn compile_command(&self) -> Result<String> {
        self.command(&self.language.compile)
    }

    /// The shell command that runs it, where `$here` is that folder.
    pub(super) fn run_command(&self) -> Result<String> {
        self.command(&self.language.run)
    }

    fn command(&self, template: &str) -> Result<String> {
        let words = shlex::split(template)
            .with_context(|| format!("`{template}` has an unclosed quote"))?;
        let class = if template.contains("{class}") {
            java_names(&self.text).main_class
        } else {
            String::new()
        };
        let fill = |word: &String| {
            let word = word
                .replace("{source}", &self.main_file())
                .replace("{class}", &class)
                .replace("{memory}", "512");
            let quote = |part: &str| {
                if part.is_empty() {
                    String::new()
                } else {
                    shell_word(part)
                }
            };
            word.split("{build}")
                .map(quote)
                .collect::<Vec<_>>()
                .join("\"$here\"")
        };
        Ok(words
            .iter()
            .filter(|word| *word != "{flags}")
            .map(fill)
            .collect::<Vec<_>>()
            .join(" "))
    }
}
