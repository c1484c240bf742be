//! Starts the JVM sooner for a run whose time nobody reads, such as one that makes an answer.
//!
//! On a small input, a Java program spends most of its time on loading classes and on compiling code that will
//! hardly run. A quick start takes the classes from an archive and compiles less. Only a short, clean run is taken from it.

use super::compiler::{AddedFlags, Compiler};
use super::job::Job;
use super::run::{Call, Finished, Process};
use super::warm::Servers;
use super::{Build, Environment, Runtime, Source};
use crate::cache::Files;
use crate::digest::key;
use crate::process::{Ending, Limits};
use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// The JVM reads this variable after its command line, so it overrules that.
const OPTIONS: &str = "_JAVA_OPTIONS";
const COMPILE_LESS: &str = "-XX:TieredStopAtLevel=1 -XX:Tier3InvocationThreshold=2000 \
    -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=10000";
/// Only under G1 does every JDK take ready-made objects from an archive too.
const COLLECTOR: &str = "-XX:-UseSerialGC -XX:+UseG1GC -XX:ParallelGCThreads=1";
const CLASS_LIST: &str = "classes.txt";
const ARCHIVE: &str = "classes.jsa";
/// An archive changes the hash codes of plain objects. With these words, a program's output could show that.
const SHOWS_HASH_CODES: [&str; 5] = ["Hash", "hash", "Collectors", "Map.of", "Set.of"];

/// Beyond either of these, starting is a small part of a run.
const MAX_BYTES: usize = 128 << 10;
const MAX_TIME: Duration = Duration::from_millis(300);
/// Making the archive costs about as much as it saves in so many runs.
const RUNS_WITHOUT: usize = 32;

/// The quick forms of one program.
#[derive(Default)]
pub(super) struct QuickStart {
    plain: OnceLock<Box<Process>>,
    /// Set once the archive is made, or has turned out not to be.
    archived: OnceLock<Option<Box<Process>>>,
    runs: AtomicUsize,
    /// Whether a run was not short and clean, so that more would likely be wasted.
    has_failed: AtomicBool,
}

impl Process {
    pub(super) fn is_jvm(&self) -> bool {
        self.origin.language.run.starts_with("java ")
    }

    /// A clean run after a quick start, if there is one to be had.
    pub(super) fn start_quickly(
        &self,
        call: Call<'_>,
        limits: &Limits,
    ) -> Result<Option<Finished>> {
        let quick = &self.quick_start;
        let Some(env) = call.untimed.filter(|_| self.is_jvm()) else {
            return Ok(None);
        };
        if call.size() > MAX_BYTES || quick.has_failed.load(Relaxed) {
            return Ok(None);
        }
        let plain = || {
            &**quick
                .plain
                .get_or_init(|| self.with_options(COMPILE_LESS.into(), None))
        };
        let process = self.archived(env, limits).unwrap_or_else(plain);
        // An ordinary run may take longer, and has to be within the limit too.
        let cpu = MAX_TIME.min(limits.cpu / 2);
        let finished = process.run(call, 0, &Limits { cpu, ..*limits })?;
        let is_clean = finished.run.ending == Ending::Exited(0);
        quick.has_failed.fetch_or(!is_clean, Relaxed);
        Ok(is_clean.then_some(finished))
    }

    /// Makes the archive once that pays. Meanwhile the other threads go on without it.
    fn archived(&self, env: &Environment, limits: &Limits) -> Option<&Self> {
        let (quick, language) = (&self.quick_start, &self.origin.language);
        if let Some(settled) = quick.archived.get() {
            return settled.as_deref();
        }
        if language.name != "java" || self.origin.source.mentions(&SHOWS_HASH_CODES) {
            return quick.archived.get_or_init(|| None).as_deref();
        }
        let tool = env.tool_of(&language.run, language).ok()??;
        let key = key!("class archive", env.salt, tool.identity);
        let folder = match quick.runs.fetch_add(1, Relaxed) {
            0 => Some(env.cache.folder(key)?),
            RUNS_WITHOUT => {
                let stored = self
                    .dump(env, limits)
                    .and_then(|it| env.cache.put_folder(key, &it));
                stored.inspect_err(|error| tracing::debug!("{error}")).ok()
            }
            _ => return None,
        };
        let process = folder.and_then(|folder| {
            // The JVM splits its options at spaces, unless they are quoted.
            let archive = folder.join(ARCHIVE).into_os_string().into_string().ok()?;
            let options = format!("{COMPILE_LESS} {COLLECTOR} \"-XX:SharedArchiveFile={archive}\"");
            Some(self.with_options(options, Some(folder)))
        });
        quick.archived.get_or_init(|| process).as_deref()
    }

    /// The archive of the classes that a rehearsal loads.
    fn dump(&self, env: &Environment, limits: &Limits) -> Result<Files> {
        let rehearsal =
            Source::standalone("Rehearsal.java", include_bytes!("runtime/Rehearsal.java"));
        let mut origin = self.origin.clone();
        (origin.source, origin.build) = (rehearsal.clone(), Build::Fast);
        let program = env.compile_origin(origin, Runtime::Nothing)?;
        let listing = format!("-Xshare:off -XX:DumpLoadedClassList={CLASS_LIST}");
        let call = Call {
            variables: &[(OPTIONS.into(), listing)],
            stdin: b"1 2 3 x\n",
            results: &[CLASS_LIST],
            ..Call::default()
        };
        let listed = program.run_with_results(call, &limits.slower(10.0))?;

        let language = &self.origin.language;
        let tool = env.tool_of(&language.run, language)?;
        let tool = tool.context("Java has no tool")?;
        let mut job = Job::new(&rehearsal, language);
        job.files = listed.results;
        let compiler = Compiler {
            env,
            language,
            identity: tool.identity,
            tool: None,
            flags: "",
            added: AddedFlags::default(),
        };
        let command = format!(
            "java -Xshare:dump -Xmx256m -XX:-UsePerfData {COLLECTOR} \
             -XX:SharedClassListFile={CLASS_LIST} -XX:SharedArchiveFile={ARCHIVE}"
        );
        let (runner, run) = compiler.run(&tool, &job, &command, None)?;
        ensure!(
            run.ending == Ending::Exited(0),
            "the JVM made no archive: it {}",
            run.ending
        );
        let archive = fs::read(runner.scratch.join(ARCHIVE))?;
        Ok(Files::from([(ARCHIVE.into(), archive)]))
    }

    /// The same program under further options of the JVM, which may read `folder`.
    fn with_options(&self, options: String, folder: Option<PathBuf>) -> Box<Self> {
        let mut launch = self.launch.clone();
        // The JVM would warn on standard output, among the answer.
        let quiet = format!("{options} -Xlog:disable -XX:-PrintWarnings");
        launch.environment.push((OPTIONS.into(), quiet.into()));
        launch.readable.extend(folder.map(Into::into));
        Box::new(Self {
            launch,
            idle: Mutex::default(),
            folder: self.folder.clone(),
            origin: self.origin.clone(),
            servers: Servers::default(),
            quick_start: QuickStart::default(),
            is_traced: false,
            data: self.data.clone(),
        })
    }
}
