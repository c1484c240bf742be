//! Turns sources into programs, by way of the cache.

use super::compiler::Compiler;
use super::job::{Job, PYTHON_SITE};
use super::language::{Language, Languages};
use super::precompiled::TESTLIB;
use super::quick_start::QuickStart;
use super::runtime::{Runtime, ServerKind};
use super::toolchain::{MissingTool, Tool, words};
use super::warm::Servers;
use super::{Body, Environment, Process, Program, Source};
use crate::Error;
use crate::cache::Files;
use crate::digest::{Digest, key};
use crate::process::{Launch, Limits};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::Arc;

/// In MB. The JVM refuses a larger stack.
const MAX_JAVA_STACK: u64 = 1024;

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// To start quickly, many times.
    Fast,
    /// To link quickly and take little room.
    Plain,
    Sanitized,
    /// With symbols, and not optimised.
    Debug,
    /// As `Fast`, with assertions switched on: for validators, checkers and interactors.
    Jury,
    /// As `Fast`, and optimised less: for many mutants in one build.
    Schema,
}

/// A program, or why there is none.
pub type Compiled<T = Program> = Result<T, Error<CompileError>>;

/// A source does not compile.
#[derive(Debug, thiserror::Error)]
#[error("{label} does not compile\n{said}")]
pub struct CompileError {
    pub label: String,
    /// What the compiler said.
    pub said: String,
}

/// All that a program was built from, so that it can be built again with a runtime.
#[derive(Clone)]
pub(super) struct Origin {
    pub(super) source: Source,
    pub(super) language: Language,
    pub(super) build: Build,
    limits: Limits,
    pub(super) server: Option<ServerKind>,
}

impl Origin {
    pub(super) fn can_trace(&self) -> bool {
        self.server == Some(ServerKind::Native) && !self.language.trace_flags.is_empty()
    }
}

impl Environment {
    /// The copy of a bundled program that is linked into the binary, if `source` is still the same.
    pub fn linked(&self, source: &Source) -> Option<Program> {
        let body = Body::Linked(source.linked(self.bundles)?);
        let identity = key!(self.salt, source.digest());
        Some(Program::new(&source.label, "rust", identity, body))
    }

    /// A virtual machine has to be told the `limits`.
    pub fn compile(
        &self,
        source: &Source,
        languages: &Languages,
        build: Build,
        limits: &Limits,
    ) -> Compiled {
        self.compile_with(source, languages, build, limits, Runtime::Nothing)
    }

    /// [`Self::compile`] with a runtime, if the language takes one.
    pub fn compile_with(
        &self,
        source: &Source,
        languages: &Languages,
        build: Build,
        limits: &Limits,
        runtime: Runtime,
    ) -> Compiled {
        let language = source.language(languages)?;
        let origin = Origin {
            source: source.clone(),
            language: language.clone(),
            build,
            limits: *limits,
            server: ServerKind::of(source, language),
        };
        self.compile_origin(origin, runtime)
    }

    pub(super) fn compile_origin(&self, origin: Origin, runtime: Runtime) -> Compiled {
        let (language, build) = (&origin.language, origin.build);
        self.ensure_containment()?;
        let sanitized = build == Build::Sanitized && language.has_sanitizer();
        let flags = match build {
            _ if sanitized => &language.sanitize_flags,
            Build::Plain => "",
            Build::Debug => &language.debug_flags,
            Build::Fast | Build::Sanitized | Build::Jury | Build::Schema => &language.fast_flags,
        };
        let tool = self.tool_of(&language.compile, language)?;
        let interpreter = self.tool_of(&language.run, language)?;
        let mut source = origin.source.clone();
        source.search_libraries(language)?;
        let server = origin.server.filter(|_| runtime != Runtime::Nothing);
        let added = server.map(|it| it.add(runtime, &mut source, language));
        let mut added = added.unwrap_or_default();
        if build == Build::Schema {
            added.code = format!("{} {}", language.mutant_flags, added.code);
        }
        if build == Build::Jury && runtime != Runtime::Tracing && can_trim(&origin.source) {
            added.code.clone_from(&language.testlib_flags);
        }
        let compiler = Compiler {
            env: self,
            language,
            identity: Digest::of_parts(tool.iter().chain(&interpreter).map(|tool| tool.identity)),
            tool,
            flags,
            added,
        };
        let folder = compiler.build_with_imports(&mut source)?;

        let job = Job::new(&source, language);
        let run = run_template(language, build, &origin.limits);
        let mut launch = self.launch(job.run_command(&run, &folder)?, interpreter.as_ref());
        launch.readable.push(folder.clone().into());
        launch.reserves_address_space = language.virtual_machine || sanitized;
        if job.files.keys().any(|file| file.starts_with(PYTHON_SITE)) {
            let site = folder.join(PYTHON_SITE);
            launch.environment.push(("PYTHONPATH".into(), site.into()));
        }
        let mut servers = Servers::default();
        if let Some(server) = server {
            let mut command = job.run_command(&server.command(&run), &folder)?;
            command[0].clone_from(&launch.command[0]);
            servers = Servers::of(Launch {
                command,
                serving: server.serving(),
                ..launch.clone()
            });
        }
        let identity = key!(compiler.key(&source), run);
        let name = language.name.clone();
        let body = Body::Process(Arc::new(Process {
            servers,
            quick_start: QuickStart::default(),
            is_traced: runtime == Runtime::Tracing,
            launch,
            idle: Mutex::default(),
            folder,
            data: data_in_working_folder(&source),
            origin,
        }));
        Ok(Program::new(&source.label, &name, identity, body))
    }

    /// The compiler or interpreter of this language that is not installed, if there is one.
    pub fn missing_tool(&self, language: &Language) -> Option<MissingTool> {
        let commands = [&language.compile, &language.run];
        let mut names = commands.into_iter().filter_map(|it| tool_name(it).ok()?);
        names.find_map(|name| self.tool(&name, language).err()?.downcast().ok())
    }

    /// The program that a command starts with, unless it is one that was compiled.
    pub(super) fn tool_of(&self, command: &str, language: &Language) -> Result<Option<Tool>> {
        let name = tool_name(command)?;
        name.map(|name| self.tool(&name, language)).transpose()
    }
}

/// Half of the time of a build with testlib goes to optimising functions that are never called. The compiler can
/// drop those first if nothing outside the file needs them, as the standard library needs a program's own allocator.
fn can_trim(source: &Source) -> bool {
    let replaces_library = |name: &String| {
        let text = source.text_of(name);
        let signs = ["operator new", "operator delete", "extern \"C\""];
        super::split(name).1 != TESTLIB && signs.iter().any(|sign| text.contains(sign))
    };
    source.units.is_empty()
        && source.text().contains(TESTLIB)
        && !source.files.keys().any(replaces_library)
}

fn tool_name(command: &str) -> Result<Option<String>> {
    let first = words(command)?.into_iter().next();
    Ok(first.filter(|name| !name.contains('{')))
}

fn run_template(language: &Language, build: Build, limits: &Limits) -> String {
    let heap = (limits.memory >> 20).max(8);
    let stack = limits.stack.map_or(heap, |stack| stack >> 20);
    let flags = match build {
        Build::Jury => &language.jury_flags,
        _ => "",
    };
    (language.run.replace("{flags}", flags))
        .replace("{memory}", &heap.to_string())
        .replace("{stack}", &stack.clamp(1, MAX_JAVA_STACK).to_string())
}

/// A program may expect to be run from the top folder, or from its own.
fn data_in_working_folder(source: &Source) -> Files {
    let own = format!("{}/", super::split(&source.main).0);
    let beside = source.data.iter();
    let beside = beside.filter_map(|(name, bytes)| Some((name.strip_prefix(&own)?, bytes)));
    let mut data = source.data.clone();
    data.extend(beside.map(|(name, bytes)| (name.to_owned(), bytes.clone())));
    data
}
