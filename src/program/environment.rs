//! Turns sources into programs.

use super::language::{Language, Languages};
use super::toolchain::{Tool, stamp, words};
use super::{Engine, Program, Source, java_names};
use crate::cache::{Cache, Files};
use crate::digest::{Digest, key};
use crate::files;
use crate::process::{self, Ending, Launch, Limits, Runner};
use crate::progress::Progress;
use anyhow::{Result, anyhow};
use casewright_generators::kit;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const COMPILE_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(180),
    memory: 4 << 30,
    output: 256 << 20,
};

/// Room for a runtime that is told the memory limit, and lets garbage fill a heap of that size before collecting it.
const RUNTIME_MEMORY: u64 = 64 << 20;

const KIT_FILE: &str = "casewright-kit.rs";

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    /// To start quickly, many times.
    Fast,
    /// To link quickly and take little room.
    Plain,
    Sanitized,
}

/// A program, or what the compiler said.
pub(crate) type Compiled = Result<Program, String>;

/// What every command needs in order to run programs.
pub(crate) struct Environment {
    pub(crate) cache: Cache,
    pub(crate) progress: Arc<dyn Progress + Send>,
    /// Changes with the binary, so that results of its own code are not kept across releases.
    pub(crate) salt: Digest,
    contained: bool,
    tools: Mutex<HashMap<String, Tool>>,
}

/// A source laid out for one language's commands.
struct Job<'a> {
    language: &'a Language,
    files: Files,
    main: String,
    class: String,
}

impl Environment {
    pub(crate) fn new(progress: Arc<dyn Progress + Send>, contained: bool) -> Result<Self> {
        let salt = key!(
            env!("CARGO_PKG_VERSION"),
            stamp(&std::env::current_exe().unwrap_or_default())
        );
        Ok(Self {
            cache: Cache::open()?,
            progress,
            salt,
            contained,
            tools: Mutex::default(),
        })
    }

    /// The copy of a bundled program that is linked into the binary, if `source` is still the same.
    pub(crate) fn linked(&self, source: &Source) -> Option<Program> {
        let (label, identity) = (source.label.clone(), key!(self.salt, source.digest()));
        Some(Program {
            label,
            language: "rust".into(),
            identity,
            crash: String::new(),
            engine: Engine::Linked(source.linked()?),
        })
    }

    /// `memory` is the limit in bytes, which a virtual machine has to be told.
    pub(crate) fn compile(
        &self,
        source: &Source,
        languages: &Languages,
        build: Build,
        memory: u64,
    ) -> Result<Compiled> {
        let job = Job::new(source, languages.of(&source.main)?);
        let language = job.language;
        if self.contained {
            process::containment_available().map_err(|reason| {
                anyhow!("programs cannot be contained here: {reason}\nto run them anyway, pass --uncontained")
            })?;
        }
        let sanitized = build == Build::Sanitized && language.has_sanitizer();
        let flags = match build {
            _ if sanitized => &language.sanitize_flags,
            Build::Plain => "",
            Build::Fast | Build::Sanitized => &language.fast_flags,
        };
        let compiler = words(&language.compile)?
            .first()
            .map(|name| self.tool(name, language))
            .transpose()?;
        let runtime = words(&language.run)?
            .first()
            .filter(|name| !name.contains('{'))
            .map(|name| self.tool(name, language));
        let runtime = runtime.transpose()?;
        let tools = Digest::of_parts(compiler.iter().chain(&runtime).map(|tool| tool.identity));
        let kit = if job.files.contains_key(KIT_FILE) {
            kit::SOURCE
        } else {
            ""
        };
        let key = key!(
            "program",
            source.digest(),
            kit,
            language.compile,
            flags,
            tools
        );
        let folder = match self.cache.folder(key, process::make_executable) {
            Some(folder) => folder,
            None => match self.build(&job, compiler.as_ref(), flags)? {
                Ok(outputs) => self
                    .cache
                    .put_folder(key, &outputs, process::make_executable)?,
                Err(complaint) => return Ok(Err(complaint)),
            },
        };
        // The JVM refuses a stack of more than 1 GB.
        let [heap, stack] = [u64::MAX, 1024].map(|most| (memory >> 20).clamp(8, most).to_string());
        let run = language
            .run
            .replace("{memory}", &heap)
            .replace("{stack}", &stack);
        let mut launch = self.launch(job.command(&run, &folder)?, runtime.as_ref());
        launch.readable.push(folder.clone());
        launch.reserves_address_space = language.virtual_machine || sanitized;
        let allowance = if language.run.contains("{memory}") {
            RUNTIME_MEMORY
        } else {
            0
        };
        Ok(Ok(Program {
            label: source.label.clone(),
            language: language.name.clone(),
            identity: key!(key, run),
            crash: language.crash.clone(),
            engine: Engine::Process {
                launch,
                idle: Mutex::default(),
                folder,
                allowance,
            },
        }))
    }

    fn tool(&self, name: &str, language: &Language) -> Result<Tool> {
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if !tools.contains_key(name) {
            tools.insert(name.into(), Tool::find(name, language, &self.cache)?);
        }
        Ok(tools[name].clone())
    }

    fn launch(&self, mut command: Vec<OsString>, tool: Option<&Tool>) -> Launch {
        tool.into_iter()
            .for_each(|tool| command[0] = tool.path.clone().into());
        // Python would otherwise order its sets differently in every run.
        let environment = vec![("PYTHONHASHSEED".into(), "0".into())];
        let readable = tool.map(|tool| tool.readable.clone()).unwrap_or_default();
        Launch {
            command,
            environment,
            readable,
            contained: self.contained,
            ..Launch::default()
        }
    }

    /// All the files that compiling leaves behind, the sources among them.
    fn build(
        &self,
        job: &Job<'_>,
        compiler: Option<&Tool>,
        flags: &str,
    ) -> Result<Result<Files, String>> {
        let Some(compiler) = compiler else {
            return Ok(Ok(job.files.clone()));
        };
        let command = job.command(
            &job.language.compile.replace("{flags}", flags),
            Path::new("."),
        )?;
        let mut launch = Launch {
            may_fork: true,
            reserves_address_space: true,
            ..self.launch(command, Some(compiler))
        };
        // `include!` looks beside the file that says it.
        let kit = format!("{}{KIT_FILE}", "../".repeat(job.main.matches('/').count()));
        let search_path = compiler
            .path
            .parent()
            .into_iter()
            .chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
        launch.environment.extend([
            ("CASEWRIGHT_KIT".into(), kit.into()),
            ("PATH".into(), std::env::join_paths(search_path)?),
        ]);
        let mut runner = Runner::start(&launch)?;
        for (name, bytes) in &job.files {
            files::write_atomically(&runner.scratch().join(name), bytes)?;
        }
        let run = runner.run(&[], &[], &COMPILE_LIMITS)?;
        let said = String::from_utf8_lossy(&[run.stderr, run.stdout].concat())
            .trim_end()
            .to_owned();
        match run.ending {
            Ending::Exited(0) => collect(runner.scratch()).map(Ok),
            // Many systems have no static libraries.
            _ if !flags.is_empty()
                && flags == job.language.fast_flags
                && STATIC_FAILURES.iter().any(|sign| said.contains(sign)) =>
            {
                self.build(job, Some(compiler), "")
            }
            Ending::Exited(_) if said.contains("testlib.h: No such file") => Ok(Err(format!(
                "{said}\nput your copy of testlib.h beside the source, or in the problem's folder"
            ))),
            Ending::Exited(_) if !said.is_empty() => Ok(Err(said)),
            ending => Ok(Err(format!("the compiler {ending}\n{said}"))),
        }
    }
}

const STATIC_FAILURES: [&str; 3] = ["cannot find -l", "crt0.o", "library not found"];

fn collect(folder: &Path) -> Result<Files> {
    let mut found = Files::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            found.insert(
                entry
                    .path()
                    .strip_prefix(folder)?
                    .to_string_lossy()
                    .into_owned(),
                fs::read(entry.path())?,
            );
        }
    }
    Ok(found)
}

impl<'a> Job<'a> {
    fn new(source: &Source, language: &'a Language) -> Self {
        let (mut files, mut class) = (source.files.clone(), String::new());
        let (folder, file) = source
            .main
            .rsplit_once('/')
            .map_or((".", source.main.as_str()), |parts| parts);
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        // Compilers read meaning into a leading `-` or `@`, and into the case of an extension.
        let mut main = format!("{folder}/{stem}.{}", extension.to_lowercase());
        if language.run.contains("{class}") {
            let names = java_names(source.text());
            (main, class) = (format!("./{}.java", names.file), names.main_class);
        }
        let main = main.trim_start_matches("./").to_owned();
        let text = files.remove(&source.main).unwrap_or_default();
        files.insert(main.clone(), text);
        if source.text().contains("CASEWRIGHT_KIT") {
            files.insert(KIT_FILE.into(), kit::SOURCE.into());
        }
        Self {
            language,
            files,
            main,
            class,
        }
    }

    /// Placeholders are filled after the words are split, so that no name can add an argument.
    fn command(&self, template: &str, build: &Path) -> Result<Vec<OsString>> {
        let source = if self.main.starts_with(['-', '@']) {
            format!("./{}", self.main)
        } else {
            self.main.clone()
        };
        let fill = |word: String| {
            word.replace("{build}", &build.to_string_lossy())
                .replace("{class}", &self.class)
                .replace("{source}", &source)
                .into()
        };
        Ok(words(template)?.into_iter().map(fill).collect())
    }
}
