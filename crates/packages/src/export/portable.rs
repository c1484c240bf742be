//! The problem's programs in the shape that other judges take: one file where possible, and a safe
//! name.

use super::includes;
use super::package::Package;
use crate::import::stem;
use anyhow::{Context, Result};
use casewright_problem::ProgramSpec;
use casewright_problem::names::Name;
use casewright_run::cache::Files;
use casewright_run::files::{shell_word, without_mark};
use casewright_run::program::{Language, Source, java_names, split};
use itertools::Itertools;
use std::borrow::Cow;

pub(crate) const TESTLIB: &str = "testlib.h";
/// The heap and the stack, in MB, of a jury program on a virtual machine.
const JURY_HEAP: &str = "512";
const JURY_STACK: &str = "256";

pub(crate) struct Portable<'a> {
    pub language: &'a Language,
    /// The name of the source without its ending, in letters that any judge allows.
    pub stem: String,
    /// What the main file is called in a folder of its own, unless its language dictates that.
    pub(crate) main_stem: &'static str,
    /// With its dot, if there is one.
    pub(crate) ending: String,
    /// Of the main file. They are the source's own, but for what an export has to rewrite.
    pub bytes: Vec<u8>,
    /// The other files that it needs, by their path from the main file.
    pub(crate) modules: Files,
    /// Those of them that the compiler has to be given.
    units: Vec<String>,
    /// The problem's own copy, if the program has been left to include it.
    pub(crate) testlib: Option<Vec<u8>>,
    /// A file that it may not find on a judge, in words.
    stray: Option<String>,
}

impl<'a> Portable<'a> {
    pub(crate) fn new(package: &Package<'a>, spec: &ProgramSpec) -> Result<Self> {
        Self::load(package, spec, None)?.self_contained(package)
    }

    /// For judges that have testlib themselves.
    pub(crate) fn beside_testlib(package: &Package<'a>, spec: &ProgramSpec) -> Result<Self> {
        Self::load(package, spec, Some(TESTLIB))?.self_contained(package)
    }

    /// Every verdict rests on the jury's programs, so they must be sure to run.
    fn self_contained(self, package: &Package<'_>) -> Result<Self> {
        match self.stray {
            Some(what) => Err(package.refusal(what, "put all that it needs in sources beside it")),
            None => Ok(self),
        }
    }

    fn load(package: &Package<'a>, spec: &ProgramSpec, kept: Option<&str>) -> Result<Self> {
        let source = package.problem.source_of(spec)?;
        let language = source.language(&package.problem.languages)?;
        let mut program = Self::of(language, source.files[&source.main].clone());
        let stem = stem(&spec.source);
        let name = Name::try_from(stem.to_owned()).unwrap_or_else(|_| Name::like(stem));
        program.stem = name.to_string();
        let main = split(&spec.main).1;
        let ending = main.rsplit_once('.').map(|(_, it)| it.to_lowercase());
        program.ending = match ending.as_deref() {
            None => String::new(),
            Some("c++") => ".cpp".into(),
            Some("c") if language.name.starts_with("cpp") => ".cpp".into(),
            Some("py2" | "pypy") => ".py".into(),
            Some(ending) => format!(".{ending}"),
        };
        // The scripts of a program keep their names.
        if let Some(script) = ["run", "build"].into_iter().find(|it| *it == main) {
            program.main_stem = script;
        }
        let mut others = source.data.clone();
        if program.is_c_or_cpp() {
            let joined = |file| includes::inline(&source, file, kept);
            program.bytes = with_macros(joined(&source.main)?, language);
            for unit in &source.units {
                others.insert(unit.clone(), with_macros(joined(unit)?, language));
            }
            let found = source.files.iter().find(|it| Some(split(it.0).1) == kept);
            program.testlib = found.map(|(_, bytes)| bytes.clone());
        } else {
            others.extend(source.files.clone());
            others.remove(&source.main);
        }
        program.add_modules(&source, others);
        // The `data` of a program of scripts is only its own folder.
        if !spec.data.is_empty() && !program.ending.is_empty() {
            program.stray = Some(format!("{}, which reads data files", spec.source));
        }
        Ok(program)
    }

    fn add_modules(&mut self, source: &Source, others: Files) {
        let main = &source.main;
        let folder = split(main).0;
        for (name, bytes) in others {
            let below = name.strip_prefix(&format!("{folder}/"));
            if below.is_none() && !folder.is_empty() {
                self.stray = Some(format!("{main}, which uses {name} from another folder"));
            }
            let place = below.unwrap_or(&name).to_owned();
            if source.units.contains(&name) {
                self.units.push(place.clone());
            }
            self.modules.insert(place, bytes);
        }
    }

    /// C++ that casewright has written.
    pub(crate) fn written(package: &Package<'a>, text: String) -> Result<Self> {
        let language = package.problem.languages.named("cpp")?;
        Ok(Self::of(language, text.into_bytes()))
    }

    /// One file, with the name that a checker in C++ has.
    fn of(language: &'a Language, bytes: Vec<u8>) -> Self {
        Self {
            language,
            stem: "checker".into(),
            main_stem: "main",
            ending: ".cpp".into(),
            bytes,
            modules: Files::new(),
            units: Vec::new(),
            testlib: None,
            stray: None,
        }
    }

    /// A solution, which the judge compiles with commands of its own.
    pub(crate) fn solution(package: &mut Package<'a>, spec: &ProgramSpec) -> Result<Self> {
        let program = Self::load(package, spec, None)?;
        if let Some(stray) = &program.stray {
            package.warn(format!("check that the judge can run {stray}"));
        }
        if program.is_java() && program.text().contains("ONLINE_JUDGE") {
            let source = &spec.source;
            package.warn(format!(
                "{source} asks for ONLINE_JUDGE, which few judges set"
            ));
        }
        if program.language.compile.contains("--edition 2024") {
            package.warn(
                "Rust solutions were compiled as edition 2024, and judges use 2015 to 2021; \
                 to try them so, set `compile` under [languages.rust]",
            );
        }
        Ok(program)
    }

    /// For searching.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub(crate) fn append(&mut self, text: &str) {
        self.bytes.extend(format!("\n{text}").bytes());
    }

    pub(crate) fn is_c_or_cpp(&self) -> bool {
        [".c", ".cc", ".cpp", ".cxx"].contains(&&*self.ending)
    }

    pub(crate) fn is_java(&self) -> bool {
        self.ending == ".java"
    }

    /// Adds a line that a judge reads and the compiler does not.
    pub(crate) fn append_comment(&mut self, comment: &str) {
        let is_script = [".py", ".rb", ".sh", ".pl"].contains(&&*self.ending);
        let start = if is_script { "#" } else { "//" };
        self.append(&format!("{start} {comment}\n"));
    }

    /// What the main file is called in a folder of its own, where judges look for `main`.
    pub(crate) fn main_file(&self) -> String {
        if self.is_java() {
            return java_names(&self.text()).file + &self.ending;
        }
        let mut name = format!("{}{}", self.main_stem, self.ending);
        while self.modules.contains_key(&name) {
            name.insert(0, '_');
        }
        name
    }

    /// Every file of such a folder.
    pub(crate) fn files(&self) -> Files {
        let mut files = self.modules.clone();
        files.insert(self.main_file(), self.bytes.clone());
        files
    }

    /// Adds it under `folder`: as a file, or as a folder if it has modules or Java demands another
    /// name.
    pub(crate) fn add_to(&self, package: &mut Package<'_>, folder: &str) -> String {
        let file = package.vacant(folder, &self.stem, &self.ending);
        let misnamed = self.is_java() && split(&file).1 != self.main_file();
        if self.modules.is_empty() && !misnamed {
            package.add(&file, self.bytes.clone());
            return file;
        }
        let own = package.vacant(folder, &self.stem, "");
        package.add_folder(&own, self.files());
        own
    }

    /// The shell command that compiles [`Self::files`] in the current folder.
    pub(crate) fn compile_command(&self) -> Result<String> {
        self.command(&self.language.compile, &self.units, "")
    }

    /// The shell command that runs it as a jury program, where `$here` is that folder.
    pub(crate) fn run_command(&self) -> Result<String> {
        self.command(&self.language.run, &[], &self.language.jury_flags)
    }

    fn command(&self, template: &str, units: &[String], flags: &str) -> Result<String> {
        let words = shlex::split(&template.replace("{flags}", flags));
        let words = words.with_context(|| format!("`{template}` has an unclosed quote"))?;
        let class = self.is_java().then(|| java_names(&self.text()).main_class);
        let main = self.main_file();
        let mut command = Vec::new();
        for word in words {
            let filled = word
                .replace("{source}", &main)
                .replace("{class}", class.as_deref().unwrap_or_default())
                .replace("{memory}", JURY_HEAP)
                .replace("{stack}", JURY_STACK);
            let quote = |part| match part {
                "" => String::new(),
                _ => shell_word(part),
            };
            command.push(filled.split("{build}").map(quote).join("\"$here\""));
            if word == "{source}" {
                command.extend(units.iter().map(|unit| shell_word(unit)));
            }
        }
        Ok(command.join(" "))
    }
}

/// Defines the macros that the source tests and that it was compiled with here, such as
/// `ONLINE_JUDGE`. A judge has macros of its own.
fn with_macros(source: Vec<u8>, language: &Language) -> Vec<u8> {
    let mut definitions = String::new();
    for flag in shlex::split(&language.compile).unwrap_or_default() {
        let Some(definition) = flag.strip_prefix("-D") else {
            continue;
        };
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        if !name.is_empty() && String::from_utf8_lossy(&source).contains(name) {
            definitions += &format!("#ifndef {name}\n#define {name} {value}\n#endif\n");
        }
    }
    if definitions.is_empty() {
        return source;
    }
    [definitions.into_bytes(), without_mark(source)].concat()
}
