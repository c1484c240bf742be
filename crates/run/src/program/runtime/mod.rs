//! The code that is built into a program for a search: a server, and the calls that trace it.

use super::Source;
use super::imports::{ending, is_python};
use super::language::Language;
use std::time::Duration;

const NATIVE_FILE: &str = "casewright-runtime.c";
const SERVER: &str = concat!(
    include_str!("common.c"),
    include_str!("snapshot.c"),
    include_str!("server.c")
);
const TRACING: &str = include_str!("trace.c");
const PYTHON_FILE: &str = "casewright_server.py";
const JAVA_FILE: &str = "CasewrightServer.java";

/// A search that has gone on for so long is likely to go on for much longer.
const MAX_COLD_RUNS: usize = 500;

/// With these, a Java program reaches state that a new class loader does not reset.
const BEYOND_RESET: [&str; 4] = ["System.exit", "Runtime.", "FileDescriptor", "/dev/std"];

/// What a program is built with beyond its own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Nothing,
    Server,
    /// The server too.
    Tracing,
}

/// How the programs of a language stay warm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ServerKind {
    Native,
    Python,
    Java,
}

impl ServerKind {
    /// `None` where the language's commands leave no place for a server.
    pub(super) fn of(source: &Source, language: &Language) -> Option<Self> {
        let can_reset = || {
            let mut texts = source.files.values().map(|it| String::from_utf8_lossy(it));
            !texts.any(|text| BEYOND_RESET.iter().any(|sign| text.contains(sign)))
        };
        if !cfg!(target_os = "linux") {
            None
        } else if !language.link_flags.is_empty() && language.compile.contains("{flags}") {
            Some(Self::Native)
        } else if is_python(&source.main) && language.run.contains(" {build}/{source}") {
            Some(Self::Python)
        } else {
            let is_java = ending(&source.main) == "java" && language.run.contains(" {class}");
            (is_java && can_reset()).then_some(Self::Java)
        }
    }

    /// After so many ordinary runs, the time that they have lost is about that of another build.
    pub(super) fn runs_worth_a_build(self, build_time: Option<Duration>) -> usize {
        match (self, build_time) {
            // Each loses about a millisecond.
            (Self::Native, Some(time)) => (time.as_millis() as usize).min(MAX_COLD_RUNS),
            (Self::Native, None) => MAX_COLD_RUNS,
            (Self::Python, _) => 5,
            (Self::Java, _) => 20,
        }
    }

    /// Adds the runtime to `source`, and gives the further flags for the compiler.
    pub(super) fn add(self, runtime: Runtime, source: &mut Source, language: &Language) -> String {
        let (file, text) = match (self, runtime) {
            (Self::Native, Runtime::Tracing) => (NATIVE_FILE, &*[SERVER, TRACING].concat()),
            (Self::Native, _) => (NATIVE_FILE, SERVER),
            (Self::Python, _) => (PYTHON_FILE, include_str!("casewright_server.py")),
            (Self::Java, _) => (JAVA_FILE, include_str!("CasewrightServer.java")),
        };
        source.files.insert(file.into(), text.into());
        source
            .units
            .extend((self == Self::Java).then(|| file.into()));
        let link = language.link_flags.replace("{file}", file);
        match (self, runtime) {
            (Self::Native, Runtime::Tracing) => format!("{} {link}", language.trace_flags),
            (Self::Native, _) => link,
            _ => String::new(),
        }
    }

    /// The command of the server, from that of an ordinary run.
    pub(super) fn command(self, run: &str) -> String {
        match self {
            Self::Native => run.into(),
            Self::Python => run.replacen(
                " {build}/{source}",
                &format!(" {{build}}/{PYTHON_FILE} {{build}}/{{source}}"),
                1,
            ),
            Self::Java => run.replacen(
                " {class}",
                " --add-opens java.base/java.io=ALL-UNNAMED CasewrightServer {build} {class}",
                1,
            ),
        }
    }
}
