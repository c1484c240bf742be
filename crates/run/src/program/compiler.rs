//! Runs one compiler on one source, unless the cache has the result.

use super::compile::{CompileError, Compiled};
use super::job::{Job, KIT_FILE};
use super::language::Language;
use super::precompiled::{Shortcut, TESTLIB};
use super::toolchain::Tool;
use super::{Environment, Source};
use crate::Error;
use crate::cache::Files;
use crate::digest::{Digest, key};
use crate::files;
use crate::process::{self, Ending, Invocation, Limits, MachineFault, Run, Runner};
use anyhow::Result;
use casewright_generators::kit;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const COMPILE_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(180),
    memory: 4 << 30,
    output: 256 << 20,
    stack: None,
};

/// What linkers say on the many systems that have no static libraries.
const STATIC_FAILURES: [&str; 3] = ["cannot find -l", "crt0.o", "library not found"];
/// What they say, at length, of arrays that do not fit the address range of a program.
const SIZE_FAILURES: [&str; 2] = ["relocation truncated to fit", "failed to convert GOTPCREL"];

const DISK_FAILURES: [&str; 2] = ["No space left on device", "Disk quota exceeded"];

/// The compiler of one language, with its flags for one kind of build.
pub(super) struct Compiler<'a> {
    pub(super) env: &'a Environment,
    pub(super) language: &'a Language,
    pub(super) tool: Option<Tool>,
    pub(super) flags: &'a str,
    pub(super) added: AddedFlags,
    /// Covers the compiler and the runtime.
    pub(super) identity: Digest,
}

/// The flags that a search adds to a build.
#[derive(Default)]
pub(super) struct AddedFlags {
    /// Those that change how code is compiled.
    pub(super) code: String,
    /// Those that link a runtime in.
    pub(super) link: String,
}

impl Compiler<'_> {
    pub(super) fn key(&self, source: &Source) -> Digest {
        let kit = if source.uses_kit() { kit::SOURCE } else { "" };
        let command = &self.language.compile;
        let flags = format!("{}{}{}", self.flags, self.added.code, self.added.link);
        key!("build", source.digest(), kit, command, flags, self.identity)
    }

    /// If it fails, the compiler is asked which included files it lacks. Those are remembered, so
    /// that they are part of the key from then on.
    pub(super) fn build_with_imports(&self, source: &mut Source) -> Compiled<PathBuf> {
        let cache = &self.env.cache;
        let imports_key = key!("imports", self.key(source));
        let mut imports: Vec<String> = cache.fact(imports_key).unwrap_or_default();
        for file in &imports {
            source.add_import(file)?;
        }
        loop {
            let error = match self.build(source) {
                Err(error @ Error::Fault(_)) => error,
                result => return result,
            };
            let known = imports.len();
            for file in self.dependencies(source)? {
                if source.add_import(&file)? {
                    imports.push(file);
                }
            }
            if imports.len() == known {
                return Err(error);
            }
            cache.remember(imports_key, &imports);
        }
    }

    fn dependencies(&self, source: &Source) -> Result<Vec<String>> {
        let template = &self.language.dependencies;
        // A row whose compiler was changed keeps a command that speaks of another one.
        let Ok(Some(tool)) = self.env.tool_of(template, self.language) else {
            return Ok(Vec::new());
        };
        let (_, run) = self.run(&tool, &Job::new(source, self.language), template, None)?;
        let rule = String::from_utf8_lossy(&run.stdout).replace("\\\n", " ");
        Ok(shlex::split(&rule).unwrap_or_default())
    }

    /// The folder that holds all that compiling leaves behind, the sources among them.
    fn build(&self, source: &Source) -> Compiled<PathBuf> {
        let (cache, key) = (&self.env.cache, self.key(source));
        if let Some(folder) = cache.folder(key) {
            tracing::debug!("cache hit: the build of {}", source.label);
            return Ok(folder);
        }
        let failure = |said| {
            let label = source.label.clone();
            Error::Fault(CompileError { label, said })
        };
        if let Some(said) = self.env.complaints.lock().get(&key) {
            return Err(failure(said.clone()));
        }
        let job = Job::new(source, self.language);
        let Some(tool) = &self.tool else {
            return Ok(cache.put_folder(key, &job.files)?);
        };
        let compile = |flags, shortcut: Option<&Shortcut>| {
            let all = format!("{flags} {} {}", self.added.code, self.added.link);
            let command = self.language.compile.replace("{flags}", all.trim());
            self.run(tool, &job, &command, shortcut)
        };
        let first_try =
            |shortcut: Option<Shortcut>| (compile(self.flags, shortcut.as_ref()), shortcut);
        let (tried, shortcut) = self.with_shortcut(tool, source, first_try);
        let (mut runner, mut run) = tried?;
        let is_static = !self.flags.is_empty() && self.flags == self.language.fast_flags;
        if is_static && run.ending != Ending::Exited(0) && says_any(&run, &STATIC_FAILURES) {
            (runner, run) = compile("", None)?;
        }
        // The user's message must not depend on what the cache holds.
        let is_mentioned = |it: Shortcut| {
            let folder = it.folder.to_string_lossy();
            says_any(&run, &[&folder]) || it.replaces.is_some_and(|_| says_any(&run, &[TESTLIB]))
        };
        if run.ending != Ending::Exited(0) && shortcut.is_some_and(is_mentioned) {
            (runner, run) = compile(self.flags, None)?;
        }
        if run.ending != Ending::Exited(0) {
            // A compiler removes its files before it ends, so only its words show that the disk was full.
            let is_own_word = |sign: &&str| said(&run).contains(sign) && !source.mentions(&[sign]);
            if DISK_FAILURES.iter().any(is_own_word) {
                return Err(MachineFault::full_scratch().raise().into());
            }
            // A compiler that was stopped may do better next time.
            if matches!(run.ending, Ending::Exited(_)) {
                self.env.complaints.lock().insert(key, complaint(&run));
            }
            return Err(failure(complaint(&run)));
        }
        let mut files = job.files;
        files.extend(collect(&runner.scratch)?);
        let folder = cache.put_folder(key, &files)?;
        cache.remember(build_time_key(&folder), &run.cpu);
        Ok(folder)
    }

    pub(super) fn run(
        &self,
        tool: &Tool,
        job: &Job,
        template: &str,
        shortcut: Option<&Shortcut>,
    ) -> Result<(Runner, Run)> {
        let mut launch = self.env.launch(job.compile_command(template)?, Some(tool));
        (launch.may_fork, launch.reserves_address_space) = (true, true);
        if let Some(Shortcut { folder, .. }) = shortcut {
            launch.command.extend(["-isystem".into(), folder.into()]);
            launch.readable.push(folder.into());
        }
        // `include!` looks beside the file that says it.
        let kit = format!("{}{KIT_FILE}", "../".repeat(job.main.matches('/').count()));
        let system = process::search_path();
        let beside = tool.path.parent().map(PathBuf::from);
        let search_path = beside.into_iter().chain(std::env::split_paths(&system));
        launch.environment.extend([
            ("CASEWRIGHT_KIT".into(), kit.into()),
            ("PATH".into(), std::env::join_paths(search_path)?),
        ]);
        let mut runner = Runner::start(&launch)?;
        let replaced = shortcut.and_then(|it| it.replaces.as_ref());
        for (name, bytes) in job.files.iter().filter(|(name, _)| Some(*name) != replaced) {
            let written = files::write_atomically(&runner.scratch.join(name), bytes);
            written.or_else(|error| runner.scratch.try_writing().and(Err(error)))?;
        }
        let run = runner.run(&Invocation::default(), &[], &COMPILE_LIMITS)?;
        Ok((runner, run))
    }
}

/// Of the processor time that the build in this folder took.
pub(super) fn build_time_key(folder: &Path) -> Digest {
    key!("build time", folder.as_os_str().as_encoded_bytes())
}

fn said(run: &Run) -> String {
    let both = [&run.stderr[..], &run.stdout].concat();
    String::from_utf8_lossy(&both).trim_end().to_owned()
}

fn says_any(run: &Run, signs: &[&str]) -> bool {
    let said = said(run);
    signs.iter().any(|sign| said.contains(sign))
}

fn complaint(run: &Run) -> String {
    let said = said(run);
    match run.ending {
        Ending::Exited(_) if says_any(run, &SIZE_FAILURES) => {
            "its static arrays take more than 2 GB, which is more than can be linked".into()
        }
        Ending::Exited(_) if said.contains("testlib.h: No such file") => format!(
            "{said}\nput your copy of testlib.h beside the source, or in the problem's folder"
        ),
        Ending::Exited(_) if !said.is_empty() => said,
        ending => format!("the compiler {ending}\n{said}"),
    }
}

fn collect(folder: &Path) -> Result<Files> {
    let mut found = Files::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy();
            found.insert(name.into_owned(), fs::read(entry.path())?);
        }
    }
    Ok(found)
}
